"""A heard passage's speaker, and its recording, which lasts until its words are mended."""

import pytest

from coldopen.errors import InvalidInput
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.export.layout import lay_out
from coldopen.service import StoryService
from coldopen.service.editing import Seen
from coldopen.speech.clips import Clip, ClipStore, Context
from coldopen.speech.sound import Speech
from coldopen.storage import library
from coldopen.story.story import Story
from tests.service.hands import delete_entry, edit_entry, press
from tests.service.stories import hangover_at, told

SAID = "A parrot knows the combination."


def hear(service, who=0, words=SAID):
    clip = Clip.new(Context(service.story.uuid))
    ClipStore().save(clip, Speech(bytes(1024), "1"))
    service.heard.add(who, {clip.id: words})
    return clip.id


@pytest.fixture
def service(new_story):
    return StoryService(new_story("agent-down"))


def test_a_heard_passage_is_marked_and_a_typed_one_is_not(service, restart):
    service.narrate(1, "Typed.")
    clip = hear(service)
    service = restart(service)
    service.heard.add(0, {clip: SAID})
    (passage,) = service.heard.unchecked()
    assert (passage.text, passage.clips) == (SAID, (clip,))
    assert service.heard.recordings(passage) == [clip]
    assert [text for _, text in told(service.story)] == ["Typed.", SAID]


def test_a_book_says_what_was_not_made_out(service):
    def book():
        return lay_out(gather(service.story, Choices())).blocks

    service.narrate(1, "Typed.")
    assert "[?]" not in book()[-1].text
    service.heard.add(None, {"clip": "A carrot. [?]"}, likely=service.people[:2])
    assert [b.lead for b in book() if getattr(b, "text", "") == "A carrot. [?]"] == ["Someone"]
    assert "Words before [?] were hard to hear." in book()[-1].text


CHECKS = {
    "split": lambda service, passage: service.editing.split(passage.entry, 8),
    "mended": lambda service, passage: edit_entry(service, passage.entry, "A carrot.", None),
    "deleted": lambda service, passage: delete_entry(service, passage.entry),
    "struck": lambda service, passage: service.strike(passage.text_id),
}


@pytest.mark.parametrize("crash", [False, True])
@pytest.mark.parametrize("how", CHECKS)
def test_a_recording_goes_with_its_mark(service, restart, monkeypatch, how, crash):
    clip, other = hear(service), hear(service, 1, "Something else entirely.")
    with monkeypatch.context() as patch:
        if crash:
            patch.setattr(ClipStore, "remove", lambda *_: None)
        CHECKS[how](service, service.heard.unchecked()[0])
    assert ClipStore().has(clip) == crash
    service = restart(service)
    assert service.heard.recordings() == [other]
    assert [passage.clips for passage in service.heard.unchecked()] == [(other,)]


def test_the_mark_follows_words_into_a_move_and_back(new_story):
    story, who = hangover_at(new_story, "buy:detail")
    service = StoryService(story)
    clip = hear(service, who)
    press(service, who, "buy:detail")
    (element,) = service.heard.unchecked()
    assert (element.label, element.clips) == ("Detail", (clip,))
    edit_entry(service, element.entry, SAID)
    service.undo()
    assert told(story)[-1][1] == SAID
    assert service.heard.unchecked() == service.heard.recordings() == []


def test_discarding_the_recordings_leaves_the_passages_to_be_checked(service, new_story):
    hear(service)
    another_story = hear(StoryService(new_story("agent-down")))
    service.heard.discard_recordings()
    (passage,) = service.heard.unchecked()
    assert service.heard.recordings(passage) == []
    assert ClipStore().has(another_story)


def test_a_copy_cannot_delete_its_originals_recordings_and_removal_does(service):
    clip, path = hear(service), service.story.path
    service.story.close()
    with Story.open(library.duplicate(path)) as copy:
        other = StoryService(copy)
        delete_entry(other, other.heard.unchecked()[0].entry)
    assert ClipStore().has(clip)

    def crash(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        library.remove(path, crash, ClipStore().remove_story)
    assert not ClipStore().has(clip)


def test_a_seat_or_an_entry_that_is_not_there_is_refused(service):
    with pytest.raises(InvalidInput):
        service.heard.add(9, {"clip": SAID})
    with pytest.raises(InvalidInput):
        service.editing.drop(Seen(99, SAID))


def test_a_doubtful_passage_has_no_name_until_someone_gives_it_one(service, restart):
    _, second, third = service.people[:3]
    service.heard.add(None, {"clip": SAID}, likely=[second, third])
    service = restart(service)
    (passage,) = service.heard.unchecked()
    assert (passage.doubtful, passage.likely, passage.byline) == (True, (second, third), [""])
    assert service.heard.unsure() == ["clip"]

    assert service.heard.attribute("clip", third)
    assert service.heard.unsure() == []
    service.editing.give_to(passage.entry, second)
    assert not service.heard.attribute("clip", third)
    (passage,) = service.heard.unchecked()
    assert (passage.doubtful, passage.person) == (False, second)
