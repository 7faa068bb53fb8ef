"""Mending, joining and dropping what was heard, with no recogniser."""

import pytest

from coldopen.errors import InvalidInput
from coldopen.journal.journal import strikable
from coldopen.journal.scenes import passages
from coldopen.service import LAPTOP, StoryService, Typing
from coldopen.service.checking import loose_ends
from coldopen.service.editing import Seen
from coldopen.speech.clips import ClipStore
from coldopen.words import ENTRY_LIMIT
from tests.service.hands import edit_entry, press
from tests.service.stories import hangover_at, told
from tests.service.test_heard import hear

FIRST, SECOND = "The parrot knew the combination,", "and wanted paying in olives."
BOTH = f"{FIRST} {SECOND}"


def heard(service, who=0, words=FIRST):
    clip = hear(service, who, words)
    return Seen.of(next(p for p in service.heard.unchecked() if clip in p.clips))


def clip_of(service, seen):
    return next(p.clips[-1] for p in service.heard.unchecked() if p.entry == seen.entry)


def buy(service, who):
    press(service, who, "buy:detail")


def slips(service):
    return [slip.text for scene in service.view.timeline for slip in scene.elements]


def said(service):
    return [text for _, text in told(service.story)]


@pytest.fixture
def service(new_story):
    return StoryService(new_story("agent-down", ["Ann", "Bo", "Cy"]))


@pytest.fixture
def narrating(new_story):
    story, who = hangover_at(new_story, "buy:detail")
    return StoryService(story), who


def test_another_speaker_leaves_it_unchecked_and_a_mend_does_not(service):
    seen = heard(service)
    service.editing.give_to(seen.entry, service.people[2])
    assert service.heard.recordings() == [clip_of(service, seen)]
    for _ in range(2):  # as when a phone sends it again
        edit_entry(service, seen.entry, "The carrot.")
    assert told(service.story) == [("Cy", "The carrot.")]
    assert service.heard.unchecked() == service.heard.recordings() == []


def test_a_drop_loses_its_recording_and_can_be_brought_back(service):
    seen = heard(service)
    service.editing.drop(seen)
    assert (said(service), service.heard.recordings()) == ([], [])
    for _ in range(2):
        service.editing.restore(seen.entry)
    assert said(service) == [FIRST]


def test_a_join_takes_the_speaker_and_scene_of_the_last_and_happens_once(service, restart):
    service.narrate(0, "Before.")
    first = heard(service)
    service.play(0, "fall")
    second = heard(service, 1, SECOND)
    clips = clip_of(service, first), clip_of(service, second)
    service.editing.join(second)
    with pytest.raises(InvalidInput, match="no longer"):
        service.editing.join(second)
    service = restart(service)
    journal = service.story.journal(None)
    (_, joined) = passages(journal.scenes()[:1])
    assert (joined.speaker, joined.text, joined.clips) == ("Ann", BOTH, clips)
    assert (said(service), journal.set_aside()) == (["Before.", BOTH], [])
    assert list(strikable(journal).values()) == [f"Ann: {BOTH}", "Ann: Before."]
    assert journal.other_wordings(joined.text_id) == [FIRST, SECOND]


def test_a_strike_of_a_joined_passage_leaves_none_of_its_words(service):
    heard(service)
    service.editing.join(heard(service, 1, SECOND))
    edit_entry(service, service.heard.unchecked()[0].entry, "Nothing like it.")
    clip = clip_of(service, third := heard(service, 2, "A gondola sank."))
    service.editing.join(third)
    service.strike(passages(service.story.journal(None).scenes())[0].text_id)
    service.story.close()
    files = [path for path in service.story.path.parent.rglob("*") if path.is_file()]
    for word in (b"parrot", b"olives", b"gondola", b"Nothing like"):
        assert not [path for path in files if word in path.read_bytes()]
    assert not ClipStore().has(clip)


def test_what_cannot_be_joined_is_refused_and_left_as_it_was(service):
    def refused(seen, why):
        before = said(service)
        with pytest.raises(InvalidInput, match=why):
            service.editing.join(seen)
        assert said(service) == before

    refused(heard(service, 0, "x" * (ENTRY_LIMIT - len(SECOND))), "no passage just before")
    second = heard(service, 0, SECOND)
    refused(second, "over 20,000")
    service.strike(service.heard.unchecked()[0].text_id)
    refused(second, "struck")
    service.dictation.expect(
        "coming", service.dictation.to_journal(0), after=clip_of(service, second)
    )
    refused(heard(service), "on their way")
    service.play(0, "fall")
    service.play(1, "deal")
    refused(heard(service), "no passage just before")


@pytest.mark.parametrize("how", ["drop", "join", "save"])
def test_a_phones_player_can_touch_only_their_own(service, how):
    ann, bo, _ = service.people
    heard(service, 0)
    seen, act = heard(service, 0, SECOND), getattr(service.editing, how)
    value = seen.entry if how == "save" else seen
    with pytest.raises(InvalidInput, match="someone else’s"):
        act(value, by=bo)
    before = service.heard.unchecked()
    assert [passage.text for passage in before] == [FIRST, SECOND]
    act(value, by=ann)
    assert len(service.heard.unchecked()) == 1


def test_a_phone_can_neither_join_to_anothers_passage_nor_undo_anothers_edit(service):
    service.editing.drop(heard(service, 0, "Pass the crisps."))
    heard(service, 0)
    with pytest.raises(InvalidInput, match="someone else’s"):
        service.editing.join(heard(service, 1, SECOND), by=service.people[1])
    with pytest.raises(InvalidInput, match="no edit to undo"):
        service.editing.undo(service.people[1])
    assert said(service) == [FIRST, SECOND]


def test_words_heard_during_a_mend_follow_it_and_nothing_unread_is_dropped(service):
    seen, to = heard(service), service.dictation.to_journal(0)
    box = service.editing.box(seen.entry)
    service.dictation.expect("more", to, after=clip_of(service, seen))
    service.dictation.arrive("more", to, SECOND)
    with pytest.raises(InvalidInput, match="just changed"):
        service.editing.drop(seen)
    assert len(service.heard.unchecked()) == 1
    service.editing.type(seen.entry, Typing(box, "The carrot knew,"), LAPTOP.key)
    service.editing.save(seen.entry)
    assert said(service) == [f"The carrot knew, {SECOND}"]


@pytest.mark.parametrize("words", [" ", "x" * (ENTRY_LIMIT + 1)], ids=["empty", "too long"])
def test_a_bad_mend_changes_nothing(service, words):
    with pytest.raises(InvalidInput):
        edit_entry(service, heard(service).entry, words)
    assert [passage.text for passage in service.heard.unchecked()] == [FIRST]


@pytest.mark.parametrize("bought", ["first", "second", "joined"])
def test_a_join_with_an_element_is_the_element_through_undo_and_redo(narrating, bought):
    service, who = narrating
    before = said(service)
    heard(service, who)
    if bought == "first":
        buy(service, who)
    second = heard(service, who, SECOND)
    if bought == "second":
        buy(service, who)
    service.editing.join(second)
    if bought == "joined":
        buy(service, who)
    for step, label in ((lambda: None, "Detail"), (service.undo, ""), (service.redo, "Detail")):
        step()
        assert said(service) == [*before, BOTH]
        assert service.heard.unchecked()[0].label == label
        assert slips(service).count(BOTH) == bool(label)


def test_two_elements_are_not_joined_and_the_refusal_says_what_will_do(narrating):
    service, who = narrating
    for words in (FIRST, SECOND):
        seen = heard(service, who, words)
        buy(service, who)
    with pytest.raises(InvalidInput, match=r"move of its own.*undone.*Copy.*leave the second out"):
        service.editing.join(seen)
    first = passages(service.story.journal(None).scenes())[-2]
    edit_entry(service, first.entry, BOTH)
    service.editing.drop(seen)
    assert (said(service)[-1], slips(service)) == (BOTH, [BOTH, ""])


def test_a_mend_begun_before_its_line_became_an_element_outlasts_an_undo(narrating):
    service, who = narrating
    seen = heard(service, who)
    buy(service, who)
    edit_entry(service, seen.entry, "A carrot.")
    assert slips(service)[-1] == "A carrot."
    service.undo()
    assert said(service)[-1] == "A carrot."


def test_an_element_whose_words_are_dropped_stands_without_any(narrating):
    service, who = narrating
    seen = heard(service, who)
    buy(service, who)
    buy(service, who)
    service.editing.drop(seen)
    assert slips(service) == ["", ""]
    service.undo()
    assert slips(service) == [""]
    assert [end.element for end in loose_ends(service.story)] == [
        f"#{len(service.story.state.elements)}"
    ]
    assert "tells a detail" in service.story.journal(None).scenes()[-1].items[-1].text
    service.editing.restore(seen.entry)
    service.redo()
    assert slips(service) == [FIRST, ""]
