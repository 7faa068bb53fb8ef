"""Hold to talk: the words go where typing would."""

from dataclasses import replace

import pytest

from coldopen.errors import IllegalMove
from coldopen.service import LAPTOP, Typing
from tests.listening.table import Table
from tests.service.hands import to_box
from tests.service.stories import journal_text

SECRET = "The ambassador is the mole."


@pytest.fixture
def mission(new_story):
    story = new_story("dtyb", 2)
    story.play(1, "enlist", {"name": "Natasha"})
    return Table(story, "hold")


@pytest.mark.parametrize("crashes", [False, True])
def test_words_land_among_the_typing_in_the_box_and_are_marked(table, crash, crashes):
    table.box.type("Before", person := table.service.people[2])
    table.dictate(to_box(table.service, 2))
    table.box.type(f"{table.box.text} after", person)
    if crashes:  # the place is forgotten, and the words are not
        table.service.flush()
        table = crash(table)
    table.transcribe("spoken")
    both = "Before after spoken" if crashes else "Before spoken after"
    assert (table.box.text, table.told()) == (both, [])
    table.box.add()
    assert table.told() == [(2, both)]
    assert len(table.service.heard.unchecked()) == 1


def test_a_box_can_be_added_while_a_long_hold_goes_on(table):
    table.listener.hold(table, to_box(table.service, 1))
    table.start()
    table.box.add()
    table.start()
    table.listener.release(table)
    table.transcribe("One.", "Two.", "Three.")
    assert (table.told(), table.box.text) == ([(1, "One. Two. Three.")], "")


def test_emptying_the_box_lets_go_of_its_recording(table):
    table.dictate(to_box(table.service, 0))
    table.transcribe("Rubbish.")
    table.box.type("")
    table.service.flush()
    assert table.service.heard.recordings() == []
    table.box.type("Typed.")
    table.box.add()
    assert table.service.heard.unchecked() == table.service.heard.recordings() == []


@pytest.mark.parametrize("written_down", [False, True])
def test_a_strike_takes_what_was_being_spoken_to_mend_its_passage(table, written_down):
    table.say("Something awful.")
    (passage,) = table.service.heard.unchecked()
    box = table.service.editing.box(passage.entry)
    table.dictate(table.service.dictation.to_box(box, LAPTOP.key, None))
    if written_down:
        table.transcribe("Worse.")
    table.service.strike(passage.text_id)
    assert table.voice.unfinished() == table.service.heard.recordings() == []
    assert table.service.drafts.get(box.key).text == ""


@pytest.mark.parametrize("struck", ["never", "before its words", "after its words"])
def test_the_pause_holds_words_for_a_box_and_a_strike_leaves_the_typing(table, struck):
    table.box.type("Typed")
    table.listener.hold(table, to_box(table.service, 0))
    table.service.pause()
    if struck != "before its words":
        table.transcribe("spoken")
    (held,) = table.listener.unwritten
    assert (table.box.text, held.text) == ("Typed", None)
    if struck != "never":
        table.listener.strike_from_box(held)
        assert table.voice.store.ids(table.story.uuid) == table.voice.unfinished() == []
    table.service.pause(False)
    assert table.box.text == ("Typed spoken" if struck == "never" else "Typed")
    assert not table.box.draft.awaited


def test_the_pause_keeps_a_secret_without_offering_it(mission):
    mission.dictate(mission.field(0, "orders", "goal"))
    mission.service.pause()
    assert mission.listener.unwritten == ()
    mission.transcribe(SECRET)
    assert mission.listener.unwritten == ()
    mission.service.pause(False)
    assert mission.shown(0, "orders")["goal"] == SECRET


def test_one_holds_at_a_time_and_only_with_voice_on(table):
    to = table.service.dictation.to_journal(1)
    table.listener.hold("a phone", to)
    assert table.service.microphone.caption == f"Listening to {table.story.players[1]}"
    with pytest.raises(IllegalMove, match="Someone else"):
        table.listener.hold("another", to)
    table.listener.release("another")
    assert table.voice.speaking
    table.listener.switch("off")
    with pytest.raises(IllegalMove, match="Voice is off"):
        table.listener.hold("another", to)
    table.transcribe("Still written down.")
    assert table.told() == [(1, "Still written down.")]


def test_a_secret_field_keeps_its_secret(mission):
    mission.dictate(mission.field(0, "orders", "goal"))
    assert mission.service.microphone.caption == "Microphone on"
    assert mission.voice.unfinished()[0].context.secret
    mission.transcribe(SECRET)
    assert mission.shown(0, "orders")["goal"] == SECRET
    public = journal_text(mission.story), mission.service.view, mission.story.journal(None).typed()
    assert "mole" not in repr((public, mission.set_aside()))
    assert mission.service.heard.recordings() == []


def test_words_whose_form_has_gone_are_listed_as_unsent(new_story):
    table = Table(new_story("dtyb", 2), "hold")
    table.dictate(table.field(1, "enlist", "cover"))
    table.service.play(1, "enlist", {"name": "Natasha"})
    table.transcribe("A piano tuner.")
    assert [draft.text for draft in table.service.unsent(LAPTOP)] == ["A piano tuner."]


@pytest.mark.parametrize("heard", ["Natasha.", "Natasha. [?]"])
def test_a_name_sent_before_it_was_transcribed_gets_its_words(new_story, heard):
    table = Table(new_story("dtyb", 2), "hold")
    table.dictate(table.field(1, "enlist", "name"))
    table.press(1, "enlist")
    table.transcribe(heard)
    assert table.service.view.pieces.agents[0].name == "Natasha"


def test_typing_from_a_phone_that_has_not_seen_the_words_loses_nothing(mission):
    to = mission.field(0, "orders", "goal")
    mission.dictate(to)
    seen = mission.service.drafts.get(to.draft)
    mission.transcribe(SECRET)
    for base, typed in (("", "A"), ("A", "And")):
        typing = Typing(replace(seen, text=base), typed)
        mission.service.drafts.type(typing, LAPTOP.key, None)
    assert mission.shown(0, "orders")["goal"] == f"{SECRET} And"


def test_a_box_is_let_go_once_its_words_have_come(table):
    heard = []
    for words in ("One.", "Two.", "Three."):
        table.dictate(lambda said, words=words: heard.append((words, said)))
    table.transcribe("One.", "Two.")
    table.dictate(heard.append)
    assert len(table.listener._boxes) == 2
    table.transcribe("Three.", "Four.")
    assert heard == [("One.", "One."), ("Two.", "Two."), ("Three.", "Three."), "Four."]
