"""Messages that arrive late, or twice, because a link dropped."""

import pytest

from coldopen.errors import SaveFailed
from coldopen.journal.scenes import passages
from coldopen.storage.drafts import Drafts
from coldopen.story.story import Story
from tests.remote.rig import Rig
from tests.service.stories import hangover_at, times_told

STRUCK = "Those words were not kept, because of a strike."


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


def kept(phone, form):
    assert not phone.say(phone.seated("form", form=form))
    return phone.latest["reply"]["form"]["sheets"][""]["kept"]


def strike(table, words):
    table.laptop.narrate(0, words)
    table.laptop.strike(list(passages(table.story.journal(None).scenes()))[-1].text_id)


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
    tell = phone.move("buy:event", {"words": "Told once"})
    assert not phone.say(tell)
    step = table.story.step
    table, phone = restart(table, phone)
    assert not phone.say(tell)
    assert (table.story.step, times_told(table.story, "Told once")) == (step, 1)


def test_a_move_that_never_arrived_before_a_restart_is_refused_and_kept(narrating, restart):
    table, phone = narrating
    tell = phone.move("buy:event", {"words": "Never told"})
    table, phone = restart(table, phone)
    assert "moved on" in phone.say(tell)
    assert times_told(table.story, "Never told") == 0
    assert kept(phone, tell["form"])["words"] == "Never told"


@pytest.mark.parametrize("arrives", ["as it is typed", "after the next scene has opened"])
def test_late_words_go_in_the_scene_where_they_were_begun(rig, arrives):
    table = rig()
    phone = table.seat(0)
    begun = phone.latest["journal"]["scenes"][-1]["id"]
    if arrives == "as it is typed":
        phone.say(phone.seated("draft", text="A sh"))
    table.laptop.play(0, "fall")
    if arrives != "as it is typed":
        phone.say(phone.seated("draft", text="A sh", scene=begun))
    first, second = table.story.journal(None).scenes()
    assert phone.latest["box"]["earlier_scene"] == first.heading
    phone.say(phone.seated("narrate", text="A shot.", scene=second.id, receipt="late"))
    phone.say(phone.seated("narrate", text="Darkness.", scene=second.id, receipt="next"))
    scenes = table.story.journal(None).scenes()
    assert [[p.text for p in passages([s])] for s in scenes] == [["A shot."], ["Darkness."]]


def test_words_begun_before_a_strike_are_kept_unless_they_hold_what_was_struck(narrating):
    table, phone = narrating
    form = phone.form_key("buy:event")
    strike(table, "a nest of spiders")

    def messages(words):
        filled = {"values": {"words": words}, "typed": ["words"]}
        return (
            phone.seated("keep", form=form, **filled),
            phone.seated("draft", text=words),
            phone.seated("narrate", text=words, receipt="r"),
            phone.move("buy:event") | filled,
        )

    for message in messages("Under it, a nest of spiders."):
        assert (phone.say(message), phone.latest["reply"]["struck"]) == (STRUCK, True)
    assert b"spiders" not in table.story.path.read_bytes()
    assert not any(map(phone.say, messages("A quiet lagoon")))


def test_after_a_restart_words_begun_before_a_strike_are_all_dropped(rig, restart):
    table = rig()
    phone = table.seat(0)
    strike(table, "a nest of spiders")
    table, phone = restart(table, phone)
    assert phone.say(phone.seated("draft", text="a nest of spiders")) == STRUCK
    strikes = phone.latest["seated"]["strikes"]
    assert not phone.say(phone.seated("draft", text="Begun since", strikes=strikes))


def test_the_words_of_a_move_that_has_gone_can_go_in_the_journal_once(narrating):
    table, phone = narrating
    form, seat = phone.form_key("buy:event"), phone.screen["seat"]
    kept(phone, form)
    table.laptop.play(seat, "done")
    assert form not in [move["form"] for move in phone.screen["moves"]]
    rescue = phone.seated("rescue", form=form, values={"words": "Too late"}, receipt="r")
    assert not any(map(phone.say, (rescue, rescue)))
    assert times_told(table.story, "Too late") == 1


def test_a_form_opens_only_for_its_own_seat_and_the_tables_has_a_draft_for_each(rig, new_story):
    table = rig("dtyb", 2)
    table.laptop.play(1, "enlist")
    control, agent = table.seat_everyone()
    desk = control.form_key("orders")
    assert not control.say(control.seated("form", form=desk))
    for kind in ("form", "keep"):
        assert "moved on" in agent.say(agent.seated(kind, form=desk))

    story, seat = hangover_at(new_story, "buy:detail")
    story.play(seat, "buy:detail")
    table.open(story)
    ann, bo = table.phone(control.token), table.phone(agent.token)
    form = ann.form_key("caption")
    assert not ann.say(ann.seated("keep", form=form, values={"words": "Ann’s \ud800"}))
    assert (kept(ann, form)["words"], kept(bo, form)) == ("Ann’s \ufffd", {})


def test_a_phone_holds_on_to_a_draft_until_it_is_on_the_disk(rig, monkeypatch):
    def full(*_):
        raise SaveFailed("The disk is full.")

    table = rig()
    phone = table.seat(0)
    with monkeypatch.context() as failing:
        failing.setattr(Drafts, "save", full)
        phone.say(phone.seated("draft", text="Half a thought"))
        assert phone.latest["reply"]["retry"]
    phone.say(phone.seated("draft", text="Half a thought"))
    assert "retry" not in phone.latest["reply"]
    assert b"Half a thought" in table.story.path.read_bytes()
