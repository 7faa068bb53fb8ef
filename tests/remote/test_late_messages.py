"""Messages that arrive late, or twice, because a link dropped."""

import pytest

from coldopen.errors import SaveFailed
from coldopen.journal.scenes import passages
from coldopen.storage.drafts import DraftRows
from coldopen.story.story import Story
from tests.remote.rig import Rig
from tests.service.stories import hangover_at, times_told, told


@pytest.fixture
def restart():
    stories = []

    def again(table, phone):
        table.story.close()
        stories.append(Story.open(table.story.path))
        table = Rig(stories[-1], table.folder)
        return table, table.phone(phone.token)

    yield again
    for story in stories:
        story.close()


@pytest.fixture
def narrating(new_story, tmp_path):
    story, seat = hangover_at(new_story, "buy:event")
    table = Rig(story, tmp_path / "settings")
    return table, table.seat(seat)


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 1000.0

    monkeypatch.setattr("coldopen.remote.seats.time", Clock)
    Clock.time = lambda: Clock.now
    return Clock


def unsent(phone):
    return [
        draft["text"] for drafts in phone.latest["unsent"]["drafts"].values() for draft in drafts
    ]


@pytest.mark.parametrize("restarted", [False, True])
def test_a_pause_is_spent_once_the_table_has_gone_on_since_its_tap(rig, clock, restart, restarted):
    table = rig()
    phone = table.seat(0)
    assert not phone.say(phone.seated("pause", age=5))
    assert table.laptop.paused
    clock.now += 60
    table.laptop.pause(False)
    clock.now += 10
    if restarted:
        table, phone = restart(table, phone)
    assert not phone.say(phone.seated("pause", age=75))
    assert not table.laptop.paused
    assert not phone.say(phone.seated("pause", age=9))
    assert table.laptop.paused


def test_a_clock_that_is_put_back_turns_no_pause_away(rig, clock):
    table = rig()
    phone = table.seat(0)
    table.laptop.pause()
    table.laptop.pause(False)
    clock.now -= 500
    phone.say(phone.seated("pause", age=1))
    assert table.laptop.paused


def test_a_move_resent_after_a_restart_is_answered_as_made_and_counts_once(narrating, restart):
    table, phone = narrating
    tell = phone.moves("buy:event", {"words": "Told once"})
    assert not phone.says(tell)
    step = table.story.step
    table, phone = restart(table, phone)
    assert not phone.says(tell)
    assert (table.story.step, times_told(table.story, "Told once")) == (step, 1)
    assert not table.laptop.drafts.with_words()


def test_a_move_that_never_arrived_before_a_restart_is_made_after_it(narrating, restart):
    table, phone = narrating
    tell = phone.moves("buy:event", {"words": "Told late"})
    table, phone = restart(table, phone)
    assert not phone.says(tell)
    assert times_told(table.story, "Told late") == 1


def test_it_is_refused_and_kept_if_the_table_has_moved_since_the_restart(narrating, restart):
    table, phone = narrating
    tell = phone.moves("buy:event", {"words": "Never told"})
    table, phone = restart(table, phone)
    table.laptop.play(phone.screen["seat"], "buy:detail")
    assert "moved on" in phone.says(tell)
    assert times_told(table.story, "Never told") == 0
    assert phone.form("buy:event")["boxes"]["words"]["text"] == "Never told"


@pytest.mark.parametrize("arrives", ["as it is typed", "after the next scene has opened"])
def test_late_words_go_in_the_scene_where_they_were_begun(rig, arrives):
    table = rig()
    phone = table.seat(0)
    begun = phone.typing("A sh", **phone.latest["journal"]["moment"])
    if arrives == "as it is typed":
        phone.say(begun)
    table.laptop.play(0, "fall")
    if arrives != "as it is typed":
        phone.say(begun)
    first, _ = table.story.journal(None).scenes()
    assert phone.latest["box"]["earlier_scene"] == first.heading
    for words in ("A shot.", "Darkness."):
        assert not phone.says(phone.telling(words, **phone.latest["journal"]["moment"]))
    scenes = table.story.journal(None).scenes()
    assert [[p.text for p in passages([s])] for s in scenes] == [["A shot."], ["Darkness."]]


def test_an_edit_made_before_a_strike_brings_back_only_what_it_added(narrating):
    table, phone = narrating
    assert not phone.says(phone.telling("a nest of spiders"))
    box = phone.form("buy:event")["boxes"]["words"]
    (line,) = (p for p in passages(table.story.journal(None).scenes()) if "nest" in p.text)
    table.laptop.strike(line.text_id)
    assert not phone.say(phone.typing(box["text"] + " A quiet lagoon", box))
    assert phone.form("buy:event")["boxes"]["words"]["text"] == "A quiet lagoon"
    assert b"spiders" not in table.story.path.read_bytes()


def test_a_mend_that_was_away_during_a_strike_goes_with_its_passage(narrating):
    table, phone = narrating
    assert not phone.says(phone.telling("a nest of spiders"))
    (line,) = (p for p in passages(table.story.journal(None).scenes()) if "nest" in p.text)
    assert not phone.say(phone.seated("read", boxes=[{"key": f"entry/{line.entry}"}]))
    (box,) = phone.latest["reply"]["drafts"]
    table.laptop.strike(line.text_id)
    assert not phone.say(phone.typing("a nest of hairy spiders", box))
    assert phone.latest["reply"]["draft"]["text"] == ""
    assert b"hairy" not in table.story.path.read_bytes()


def test_enter_at_the_end_of_a_forms_words_is_no_part_of_them(narrating):
    table, phone = narrating
    assert not phone.says(phone.moves("buy:event", {"words": "The lift stops.\n"}))
    assert told(table.story)[-1][1] == "The lift stops."


def test_the_words_of_a_move_that_has_gone_can_go_in_the_journal_once(narrating):
    table, phone = narrating
    box = phone.form("buy:event")["boxes"]["words"]
    table.laptop.play(phone.screen["seat"], "done")
    assert not phone.say(phone.typing("Too late", box))
    assert unsent(phone) == ["Too late"]
    assert not phone.says([phone.adding(box["key"])] * 2)
    assert (times_told(table.story, "Too late"), unsent(phone)) == (1, [])


def test_words_on_their_way_as_the_next_story_opens_go_in_their_own(rig, new_story):
    table = rig(players=["Ann", "Bo", "Cy"])
    first, phone = table.story, table.seat(0)
    typing, adding = phone.telling("Last words")
    first.close()
    table.open(new_story("agent-down", ["Bo", "Ann", "Cy"]))
    assert not phone.say(typing)
    assert (phone.draft, unsent(phone)) == ("", ["Last words"])
    assert table.seat(0).say(adding) == "This phone does not have that seat."
    assert not phone.say(adding)
    assert (told(table.story), unsent(phone)) == ([], [])
    with Story.open(first.path) as story:
        assert told(story) == [("Ann", "Last words")]


def test_a_form_opens_only_for_its_own_seat_and_its_box_takes_broken_text(rig, new_story):
    table = rig("dtyb", 2)
    table.laptop.play(1, "enlist")
    control, agent = table.seat_everyone()
    assert control.form("orders")
    assert "moved on" in agent.say(agent.seated("form", form=control.form_key("orders")))

    story, seat = hangover_at(new_story, "buy:detail")
    table.open(story)
    ann = table.phone((control, agent)[seat].token)
    assert not ann.say(ann.typing("Ann’s \ud800", ann.form("buy:detail")["boxes"]["words"]))
    assert ann.form("buy:detail")["boxes"]["words"]["text"] == "Ann’s \ufffd"


def test_a_phone_holds_on_to_an_edit_until_it_is_on_the_disk(rig, monkeypatch):
    def full(*_):
        raise SaveFailed("The disk is full.")

    table = rig()
    phone = table.seat(0)
    edit = phone.typing("Half a thought")
    with monkeypatch.context() as failing:
        failing.setattr(DraftRows, "write", full)
        phone.say(edit)
        assert phone.latest["reply"]["retry"]
    phone.say(edit)
    assert "retry" not in phone.latest["reply"]
    assert phone.draft == "Half a thought"
    assert b"Half a thought" in table.story.path.read_bytes()
