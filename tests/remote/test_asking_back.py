"""A player who has moved to another browser, and finds their own seat taken."""

import pytest

from tests.remote.rig import Rig


@pytest.fixture
def table(rig):
    return rig(players=["Ann", "Bo", "Cy"], bots=[2])


def test_a_seat_can_be_asked_back_only_while_its_phone_is_away(table):
    old, new = table.seat(0), table.phone()
    old.say(old.typing("Half a thought"))
    second_tab = table.phone(old.token)
    for page in (old, second_tab):
        assert new.ask_for(0) == "That seat is not free."
        assert not any(seat["away"] for seat in new.screen["seats"])
        page.hang_up()
    assert [seat["away"] for seat in new.screen["seats"]] == [True, False, False]
    assert table.phone().say({"type": "ask", "seat": 0}) == "Give the join code first."

    assert not new.ask_for(0)
    (request,) = table.room.requests
    assert (request.replaces, new.screen["screen"], table.states[0]) == (True, "asking", "away")
    table.room.approve(request)
    assert (new.screen["seat"], new.draft, table.states[0]) == (0, "Half a thought", "connected")
    assert table.phone(old.token).screen["screen"] == "code"


def test_the_old_token_is_void_in_earlier_stories_too(table, new_story):
    old, first = table.seat(0), table.story
    table.open(new_story("agent-down", ["Ann", "Di", "Ed"]))
    old.hang_up()
    table.seat(0)
    assert Rig(first, table.folder).phone(old.token).screen["screen"] == "code"


@pytest.mark.parametrize("ending", ["declined", "came back", "came and went", "handed over"])
def test_a_request_that_has_ended_takes_nothing(table, ending):
    old, new = table.seat(0), table.phone()
    old.hang_up()
    new.ask_for(0)
    (request,) = table.room.requests
    if ending == "declined":
        table.room.decline(request)
    elif ending == "handed over":
        table.laptop.play(None, "hand_over", {"seat": "0", "name": "Newcomer"})
    else:
        back = table.phone(old.token)
        if ending == "came and went":
            back.hang_up()
    table.room.approve(request)
    assert (new.screen["screen"], table.room.requests) == ("seats", [])
    assert new.screen["forestalled"] == ending.startswith("came")
    assert ("seat" in table.phone(old.token).screen) == (ending != "handed over")


def test_of_two_that_ask_only_the_first_approved_gets_it(table):
    table.seat(0).hang_up()
    first, second = table.phone(), table.phone()
    first.ask_for(0)
    second.ask_for(0)
    for request in list(table.room.requests):
        table.room.approve(request)
    assert (first.screen["seat"], second.screen["screen"]) == (0, "seats")
