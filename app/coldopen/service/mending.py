"""Putting heard passages right, and giving words to elements that have none."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from coldopen.engine.state import Person
from coldopen.errors import InvalidInput
from coldopen.journal.heard import Placed, placed
from coldopen.journal.scenes import Passage
from coldopen.service.drafts import Drafts
from coldopen.service.loose_ends import key_of
from coldopen.service.writer import Writer
from coldopen.storage.clip_rows import ClipRows
from coldopen.storage.families import Families
from coldopen.story.element_words import Wordless, catch_up, wordless
from coldopen.story.story import Story

_GONE = "That passage is no longer in the journal."
_CHANGED = "That passage has just changed. Read it again."


class Seen(NamedTuple):
    """A heard passage as someone read it. It may since have grown, or become an element."""

    clip: str
    text: str

    @classmethod
    def of(cls, passage: Passage) -> "Seen":
        return cls(passage.clips[0], passage.text)


class Mending:
    """`by` is a phone's player, who may touch only their own. The laptop may touch any."""

    def __init__(self, story: Story, writer: Writer, drafts: Drafts) -> None:
        self._story, self._writer, self._drafts = story, writer, drafts
        self._entries, self._clips = story.entries, ClipRows(story.file)

    def find(self, clip: str) -> Placed | None:
        """The passage that has this clip's words, checked or not."""
        family, journal = self._family(clip), self._story.journal(None)
        for last in (3, None) if family else ():
            scenes = journal.scenes(last)
            # Of a few scenes, the first does not know what came before it.
            first = scenes[0].step if len(scenes) == last else -1
            found = [one for one in placed(scenes) if one.passage.text_id in family]
            if found and found[-1].scene_step > first:
                return None if found[-1].passage.struck else found[-1]
        return None

    def keep(self, seen: Seen, by: Person | None = None) -> None:
        passage = self._as_seen(seen, by).passage
        with self.changing():
            self._entries.check(passage.entry)

    def keep_all(self, ends: Iterable[Placed | Wordless]) -> None:
        """Those that were offered, unless they have grown since."""
        with self.changing():
            for passage in (end.passage for end in ends if isinstance(end, Placed)):
                if self._story.texts.body(passage.text_id) == passage.text:
                    self._entries.check(passage.entry)

    def mend(self, seen: Seen, words: str, by: Person | None = None) -> None:
        """Whatever has been heard since `seen` stays after the words, and is still unchecked."""
        passage = self._own(self.find(seen.clip), by)
        if not words.strip():
            raise InvalidInput("There are no words left. Drop the passage instead.")
        if passage.text != words and not passage.text.startswith(seen.text):
            raise InvalidInput(_CHANGED)
        since = "" if passage.text == words else passage.text.removeprefix(seen.text)
        with self.changing(draft := f"entry/{passage.entry}"):
            self._entries.reword(passage.text_id, words + since)
            if not since:
                self._entries.check(passage.entry)
            self._entries.hand_on_clips(draft, passage.text_id)

    def give_to(self, seen: Seen, speaker: Person | None) -> None:
        """It stays unchecked, since its words may be wrong as well."""
        passage = self._own(self.find(seen.clip), None)
        if speaker is not None and speaker not in self._story.state.cast.seats:
            raise InvalidInput("That player is not at the table.")
        with self.changing():
            self._entries.give_to(passage.entry, speaker)

    def join(self, seen: Seen, by: Person | None = None) -> None:
        """The two take the place and speaker of the first, or of the one that came with a move."""
        found = self._as_seen(seen, by)
        if blocked := found.join_blocked(by):
            raise InvalidInput(blocked)
        assert found.last
        stays, goes = found.last, found.passage
        if goes.of_a_move:
            stays, goes = goes, stays
        with self.changing(f"entry/{stays.entry}", f"entry/{goes.entry}"):
            self._entries.join(stays.entry, goes.entry, found.joined)

    def drop(self, seen: Seen, by: Person | None = None) -> None:
        """An element stays in the game, without words."""
        passage = self._as_seen(seen, by).passage
        with self.changing():
            self._entries.delete(passage.entry)

    def bring_back(self, clip: str, by: Person | None = None) -> None:
        family, aside = self._family(clip), self._story.journal(None).set_aside()
        dropped = [passage for passage in aside if passage.deleted and passage.text_id in family]
        if not dropped and self.find(clip):
            return
        if not dropped:
            raise InvalidInput("That passage cannot be brought back.")
        _refuse_anothers(dropped[-1], by)
        with self.changing():
            self._story.restore(dropped[-1].entry)

    def give_words(self, element: Wordless, words: str) -> None:
        if key_of(element) not in map(key_of, wordless(self._story)):
            raise InvalidInput("That element has words already, or no longer stands.")
        with self.changing(key_of(element)):
            place = element.scene, element.step, element.event
            text = self._entries.add_late(element.person, words, *place)
            self._entries.hand_on_clips(key_of(element), text)

    @contextmanager
    def changing(self, *drafts: str) -> Iterator[None]:
        """A change to entries, which elements follow. It uses up these drafts."""
        story = self._story
        with self._writer.journal():
            with story.file.transaction():
                yield
                self._drafts.write_empty(drafts)
                state = story.state_at(story.step)
                if changed := catch_up(story, state, story.step):
                    story.steps.write_state(story.step, state)
            self._drafts.forget(drafts)
            if changed:
                story.reload()

    def _family(self, clip: str) -> list[int]:
        row = self._clips.get(clip)
        return Families(self._story.file).of(row.text) if row and row.text else []

    def _own(self, found: Placed | None, by: Person | None) -> Passage:
        if not found:
            raise InvalidInput(_GONE)
        _refuse_anothers(found.passage, by)
        return found.passage

    def _as_seen(self, seen: Seen, by: Person | None) -> Placed:
        """So a second press, or a late one, never acts on words that nobody has read."""
        found = self.find(seen.clip)
        if self._own(found, by).text != seen.text:
            raise InvalidInput(_CHANGED)
        assert found
        return found


def _refuse_anothers(passage: Passage, by: Person | None) -> None:
    if by is not None and passage.person != by:
        raise InvalidInput("That passage is someone else’s.")
