import json
import logging

import pytest

from coldopen.errors import InvalidInput
from coldopen.remote.joining import JoinCode
from coldopen.remote.seats import SeatBook
from coldopen.story.story import Story
from tests.remote.rig import Rig

NO_SEAT = "This phone does not have that seat."


def test_without_the_code_a_phone_learns_nothing_whatever_happens_at_the_table(rig):
    table = rig()
    stranger, seated = table.phone("not-a-token"), table.seat(0)
    assert stranger.say({"type": "ask", "seat": 1}) == "Give the join code first."
    assert stranger.say(seated.move("fall")) == NO_SEAT
    assert stranger.say(seated.seated("pause")) == NO_SEAT
    table.laptop.play(0, "fall")
    table.laptop.narrate(0, "A shot.")
    table.laptop.pause()
    sent = [message for message in map(json.loads, stranger.raw) if message["type"] != "reply"]
    assert sent == [{"type": "screen", "screen": "code"}]


def test_the_code_gives_the_seat_names_alone_and_a_bots_seat_is_not_free(rig):
    table = rig(players=["Ann", "Bo", "Cy"], bots=[2])
    table.seat(0)
    phone = table.phone()
    assert not phone.say({"type": "code", "code": f" {table.room.code.text.lower()} "})
    seats = [{"name": name, "free": name == "Bo", "away": False} for name in ("Ann", "Bo", "Cy")]
    unanswered = {"declined": False, "forestalled": False, "no_room": "", "refusal": None}
    assert phone.screen == {"type": "screen", "screen": "seats", "seats": seats, **unanswered}
    for seat in (0, 2, 3, -2, 10**30):
        assert phone.ask_for(seat) == "That seat is not free."
    assert set(phone.latest) == {"screen", "colours", "reply"}


def test_guesses_are_limited_for_each_device_and_for_all_together():
    now = 0
    code = JoinCode(lambda: now)

    def refusal(typed, device):
        with pytest.raises(InvalidInput) as raised:
            code.check(typed, device)
        return str(raised.value)

    assert all("not the code" in refusal("é", "a") for _ in range(5))
    assert "Wait a minute" in refusal(code.text, "a")
    code.check(code.text, "b")
    assert all("not the code" in refusal("AAAAA", str(device)) for device in range(25))
    assert "Wait a minute" in refusal(code.text, "b")
    now = 60
    code.check(code.text, "a")


def test_reconnecting_does_not_buy_more_guesses(rig):
    table = rig()
    refusals = [table.phone().say({"type": "code", "code": "A"}) for _ in range(6)]
    assert ["Too many" in refusal for refusal in refusals] == [False] * 5 + [True]


def test_a_seat_is_given_only_on_approval_and_only_to_the_phone_approved(rig):
    table = rig()
    first, second = table.phone(), table.phone()
    first.ask_for(1)
    second.ask_for(1)
    asked = table.room.requests
    assert [request.number for request in asked] == [p.screen["number"] for p in (first, second)]
    assert asked[0].number != asked[1].number
    assert "token" not in second.latest
    for request in reversed(asked):
        table.room.approve(request)
    assert (second.screen["seat"], len(second.token)) == (1, 43)
    assert first.screen["screen"] == "seats"
    assert "token" not in first.latest
    assert (table.room.requests, table.states) == ([], ["laptop", "connected", "laptop", "laptop"])
    assert second.ask_for(2) == "This phone has a seat already."


def test_a_request_ends_when_it_is_declined_withdrawn_or_cut_off(rig):
    table = rig()
    phone = table.phone()
    phone.ask_for(0)
    table.room.decline(table.room.requests[0])
    assert phone.screen["declined"]
    for end in (lambda: phone.ask_for(None), phone.hang_up):
        phone.ask_for(0)
        (request,) = table.room.requests
        end()
        table.room.approve(request)
        assert (table.room.requests, table.states[0]) == ([], "laptop")


@pytest.mark.parametrize("how", ["released", "left", "handed over"])
def test_a_phone_that_loses_its_seat_gets_no_more_and_its_token_is_void(rig, how):
    table = rig()
    phone = table.seat(0)
    fall = phone.move("fall")
    if how == "released":
        table.room.release(0)
    elif how == "left":
        phone.say(phone.seated("leave"))
    else:
        table.laptop.play(None, "hand_over", {"seat": "0", "name": "Newcomer"})
        assert not any('"view"' in text and "Newcomer" in text for text in phone.raw)
        table.laptop.undo()
    assert (phone.screen["screen"], table.states[0]) == ("seats", "laptop")
    assert phone.say(fall) == NO_SEAT
    assert table.phone(phone.token).screen["screen"] == "code"
    assert Rig(table.story, table.folder).phone(phone.token).screen["screen"] == "code"


def test_a_renamed_player_keeps_their_phone(rig):
    table = rig()
    phone = table.seat(2)
    table.laptop.play(None, "rename", {"seat": "2", "name": "Zed"})
    assert phone.screen["view"]["seats"][phone.screen["seat"]]["name"] == "Zed"


def test_after_a_restart_a_phone_is_back_in_its_seat_with_its_draft(rig):
    table = rig()
    phone = table.seat(2)
    phone.say(phone.typing("Half a thought"))
    table.story.close()
    with Story.open(table.story.path) as story:
        again = Rig(story, table.folder)
        assert again.states[2] == "away"
        back = again.phone(phone.token)
        assert (back.screen["seat"], back.draft) == (2, "Half a thought")
        assert again.seat(1).draft == ""


def test_a_sleeping_phone_keeps_its_seat_but_one_that_never_came_back_does_not_block_it(rig):
    table = rig()
    first, second = table.seat(0), table.seat(1)
    first.hang_up()
    assert not table.room.statuses[0].free

    later = Rig(table.story, table.folder)
    assert later.seat(0).screen["seat"] == 0
    assert later.phone(first.token).screen["screen"] == "code"
    assert not later.phone().ask_for(1)
    (request,) = later.room.requests
    assert not request.replaces
    back = later.phone(second.token)
    later.room.approve(request)
    assert back.screen["seat"] == 1


def test_phones_follow_the_same_names_into_the_next_game(rig, new_story):
    table = rig(players=["Ann", "Bo", "Cy"])
    first = table.story
    ann, bo, cy = table.seat_everyone()
    late = ann.move("fall")
    table.room.attach(None)
    assert ann.screen["screen"] == "idle"
    table.open(new_story("agent-down", ["Di", "ann", "Cy"], bots=[2]))
    assert [phone.screen.get("seat") for phone in (ann, bo, cy)] == [1, None, None]
    assert ann.say(late) == "That story has been closed."

    bo.ask_for(0)
    table.room.approve(table.room.requests[0])
    table.open(first)
    assert [table.phone(phone.token).screen["seat"] for phone in (ann, bo, cy)] == [0, 1, 2]


def test_a_released_phone_does_not_follow(rig, new_story):
    table = rig()
    phone = table.seat(0)
    table.open(new_story("agent-down"))
    table.room.release(0)
    table.open(new_story("agent-down"))
    assert phone.screen["screen"] == "seats"


def test_a_name_from_another_evening_does_not_bring_its_phone(rig):
    token = rig().seat(0).token
    assert rig().phone(token).screen["screen"] == "code"


def test_a_token_is_written_nowhere(rig, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    table = rig()
    phone = table.seat(0)
    phone.say(phone.move("fall"))
    assert not phone.says(phone.telling("Words"))
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {table.story.path, table.folder / "phones.json"} <= set(files)
    assert not any(phone.token.encode() in path.read_bytes() for path in files)
    assert phone.token not in caplog.text
    # Nor does what is stored work as a token.
    stored = json.loads((table.folder / "phones.json").read_text())
    (digest,) = stored["stories"][table.story.uuid]["phones"].values()
    assert digest.encode() not in table.story.path.read_bytes()
    assert table.phone(digest).screen["screen"] == "code"


@pytest.mark.parametrize("stored", [b"", b"[]", b"\xff", b'{"stories": {"a": 1}}'])
def test_a_damaged_seat_book_only_means_joining_again(rig, tmp_path, stored):
    (tmp_path / "settings").mkdir()
    (tmp_path / "settings" / "phones.json").write_bytes(stored)
    table = rig()
    assert table.seat(0).screen["seat"] == 0
    assert SeatBook(table.folder).was_on(table.story.uuid)


def test_seats_hold_for_the_run_when_the_seat_book_cannot_be_written(rig, tmp_path):
    (tmp_path / "settings").write_text("a file where the folder should be")
    table = rig()
    assert table.phone(table.seat(3).token).screen["seat"] == 3
