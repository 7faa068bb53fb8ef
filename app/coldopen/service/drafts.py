"""Every box's unsent words. Front ends send edits, and draw what they are given."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError
from coldopen.journal.entries import Moment, accept_entry
from coldopen.journal.scenes import Scene
from coldopen.service.changes import Change, Writer
from coldopen.storage.clips import ClipRows
from coldopen.storage.corrections import carry
from coldopen.storage.drafts import Draft, DraftRows, Receipts
from coldopen.storage.entries import EntryRow
from coldopen.storage.owed import Correction
from coldopen.storage.texts import Text, new_passage
from coldopen.story.story import Story
from coldopen.words import EVERYONE, Audience, TextId, accept
from coldopen.words.merge import merged, spaced

CHOICES = "(choices)"
"""Stands for an input's name in the key of the box that keeps a form's other values."""
_LIMIT = 1_000_000
"""Far over an entry's, so that words which are too many to send are still not lost."""


def holds_choices(key: str) -> bool:
    return CHOICES in key


@dataclass(frozen=True)
class Typing:
    """An edit: the box as its typist last saw it, and what they have made of it."""

    seen: Draft
    text: str = field(repr=False)
    afresh: bool = False
    """They typed over all that it had."""
    begun: Moment | None = None
    """Where play stood on their screen, if the edit may have been slow to arrive."""
    receipt: str = ""


class Drafts:
    """Typing changes memory alone, and whoever owns a timer calls `flush` soon after."""

    def __init__(self, story: Story, writer: Writer) -> None:
        self.on_unsaved: Callable[[], None] = lambda: None
        self._story, self._writer = story, writer
        self._rows, self._clips = DraftRows(story.file), ClipRows(story.file)
        self._all = self._rows.all()
        self._unsaved: set[str] = set()
        self._corrected: dict[TextId, Text] = {}
        """As each was, until the change has been saved."""
        writer.listeners.append(self._carry_corrections)

    def get(
        self, key: str, source: TextId | None = None, default: str = "", *, deleted: bool = False
    ) -> Draft:
        """What a box shows: what was put in it, or else the text or default that fills it.

        A text that has been deleted fills it only if `deleted`.
        """
        draft, texts = self._all.get(key) or Draft(key), self._story.texts
        filling = texts.get(source) if source else None
        if filling and (filling.body is None or (filling.deleted and not deleted)):
            source = None
        awaited = bool(self._clips.in_draft(key, "awaited"))
        if not (draft.text.strip() or awaited or (draft.live and draft.source == source)):
            text = texts.body(source) if source else default
            draft = Draft(key, text, version=draft.version, source=source, receipt=draft.receipt)
        edits = draft.edits
        return replace(draft, awaited=awaited or bool(edits and texts.get(edits).awaited))

    def is_live(self, key: str) -> bool:
        return key in self._all and self._all[key].live

    def with_words(self) -> list[Draft]:
        """Those that someone has typed or spoken in, the oldest box first."""
        return [draft for draft in self._all.values() if draft.text.strip()]

    @property
    def has_secrets(self) -> bool:
        """Whether any secret words are unsent, so that a board is still needed after the end."""
        return any(draft.secret and not holds_choices(draft.key) for draft in self.with_words())

    def type(
        self, typing: Typing, device: str, speaker: Person | None, now: Draft | None = None
    ) -> Draft:
        """Merge an edit with whatever the box has had since. `now` is that box, if it is known.

        If the box has been sent or struck meanwhile, only the words that the edit added are left.
        """
        seen, text = typing.seen, accept(typing.text, "The draft", _LIMIT)
        stored = self._all.get(seen.key) or Draft(seen.key)
        if typing.receipt and typing.receipt == stored.receipt:
            return self.get(seen.key, stored.source)
        if not now:
            current = seen.version == stored.version
            source = seen.source if current else stored.source
            now = self.get(seen.key, source, seen.text if current and not source else "")
        if typing.afresh:  # none of its words is an old one, however alike
            text = spaced(merged(seen.text, now.text, "").strip(), text)
        else:
            text = merged(seen.text, now.text, text)
        over = bool(now.edits) and (typing.afresh or not text.strip())
        draft = replace(now, text=text, live=True, device=device, speaker=speaker)
        draft = replace(draft, afresh=now.afresh or over, receipt=typing.receipt or now.receipt)
        if over or typing.afresh or not (now.live and now.has_words):
            scene, step = typing.begun or self._story.entries.now()
            passage = self._story.texts.passage(draft.edits) if draft.edits else new_passage()
            draft = replace(draft, passage=passage, scene=scene, step=step)
        self.put(draft)
        self.announce(seen.key)
        return self.get(seen.key, draft.source)

    def put(self, draft: Draft) -> None:
        stored = self._all.get(draft.key) or Draft(draft.key)
        self._all[draft.key] = replace(draft, version=stored.version + 1, awaited=False)
        self._unsaved.add(draft.key)
        self.on_unsaved()

    def announce(self, key: str) -> None:
        self._writer.announce(Change("draft", key=key))

    def clear(self, key: str, turning_down: TextId | None = None) -> None:
        """The box stays empty of the text that is turned down, though that would fill it."""
        receipt = self._all[key].receipt if key in self._all else ""
        over = turning_down is not None
        self.put(Draft(key, live=over, source=turning_down, afresh=over, receipt=receipt))

    def discard(self, key: str, turning_down: TextId | None = None) -> None:
        """With whatever is still to be heard into it."""
        with self.transaction():
            self._clips.finish(self._clips.in_draft(key, "awaited"))
            self.clear(key, turning_down)
        self.announce(key)

    def take(self, draft: Draft, words: str, audience: Audience = EVERYONE) -> TextId:
        """In a transaction: make a box's words a text, and empty it.

        A passage that is in the journal, and that no move has taken, is reworded where it stands.
        """
        texts, source = self._story.texts, draft.edits
        if audience == EVERYONE and (row := self._rewordable(draft)):
            return self._mend(draft, row.text, words)
        self.clear(draft.key)
        text = texts.add(words, audience, texts.passage(source) if source else draft.passage)
        self.hand_on_clips(draft.key, text)
        return text

    def add_to_journal(self, draft: Draft) -> None:
        """In a transaction: make a box's words an entry, at the moment when they were begun."""
        entries = self._story.entries
        words = draft.text if draft.awaited and not draft.text.strip() else accept_entry(draft.text)
        row = entries.rows.of_text(draft.edits) if draft.edits else None
        if row and not (row.standing == "move" and entries.is_told(row)):
            self._mend(draft, row.text, words)  # wherever play has got to, it is still that line
            entries.restore(row.id)
        else:
            entries.add(draft.speaker, self.take(draft, words), Moment(draft.scene, draft.step))

    def _mend(self, draft: Draft, text: TextId, words: str) -> TextId:
        self.clear(draft.key)
        self.reword(text, words)
        self.hand_on_clips(draft.key, text)
        return text

    def hand_on_clips(self, key: str, text: TextId) -> None:
        self._clips.hand_on(self._clips.in_draft(key, "awaited", "unchecked"), text)

    def reword(self, text: TextId, words: str, *, revision: bool = True) -> None:
        """In a transaction: change a text, and merge that into each box that was filled from it.

        Without a `revision` it is a correction, as if the text had always been so.
        """
        texts = self._story.texts
        before = texts.body(text)
        if not (revision or self._story.entries.rows.of_text(text)):
            self._corrected.setdefault(text, texts.get(text))
        (texts.revise if revision else texts.overwrite)(text, words)
        for draft in list(self._all.values()):
            if draft.edits == text and draft.live and words != before:
                self.put(replace(draft, text=merged(before, draft.text, words)))

    def _carry_corrections(self, change: Change) -> None:
        if change.kind == "journal" and self._corrected:
            before, self._corrected = self._corrected, {}
            if made := {
                Correction(now.passage, old, now.body)
                for text, now in self._story.texts.get_all(list(before)).items()
                if now.body and (old := before[text].body) and old != now.body
                if now.audience == EVERYONE and now.passage == before[text].passage
            }:
                carry(self._story.file, made)

    def _rewordable(self, draft: Draft) -> EntryRow | None:
        entries = self._story.entries
        row = entries.rows.of_text(draft.edits) if draft.edits else None
        if not row or row.deleted or entries.is_told(row):
            return None
        if row.standing == "move":  # which has been undone
            return row
        return row if row.may_be_by(draft.speaker) and row.scene == entries.open_scene() else None

    # Saving.

    def flush(self) -> bool:
        """False if some words are still in memory alone."""
        if self._unsaved:
            with suppress(ColdOpenError), self.transaction():
                pass
        return not self._unsaved

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """A change to the story and its drafts, which are saved together or not at all."""
        with self.around_a_transaction(), self._story.file.transaction():
            yield
            self.write()

    @contextmanager
    def around_a_transaction(self) -> Iterator[None]:
        """For one that calls `write` itself."""
        before = dict(self._all), set(self._unsaved)
        with self._writer.saving():
            try:
                yield
            except BaseException:
                self._all, self._unsaved = before
                raise

    def write(self) -> None:
        for key in sorted(self._unsaved):
            self._rows.write(draft := self._all[key])
            if not draft.text.strip():  # whatever was heard into it has been thrown away
                self._clips.finish(self._clips.in_draft(key, "unchecked"))
        self._unsaved = set()

    def read_again(self) -> None:
        """After a strike, which has emptied in the file each box that held a wording of it."""
        before, self._all = self._all, self._rows.all()
        for key, draft in before.items():
            if draft.edits and self._story.texts.get(draft.edits).body is None:
                self.clear(key)


class Device(NamedTuple):
    key: str
    owner: Person | None = None
    """The only one who speaks through it, if it is not shared."""


LAPTOP = Device("laptop")


def phone_of(person: Person) -> Device:
    return Device(f"phone:{person}", person)


class JournalBox:
    def __init__(self, story: Story, writer: Writer, drafts: Drafts, device: Device) -> None:
        self.key, self.owner = device
        self._story, self._writer, self._drafts = story, writer, drafts

    @property
    def draft(self) -> Draft:
        return self._drafts.get(self.key)

    @property
    def text(self) -> str:
        return self.draft.text

    @property
    def waiting(self) -> bool:
        return self.draft.has_words

    def type(self, text: str, speaker: Person | None = None, afresh: bool = False) -> None:
        """For a front end that always has the box as it is."""
        self._drafts.type(Typing(self.draft, text, afresh), self.key, self.owner or speaker)

    def earlier_scene(self) -> Scene | None:
        """The one in which its words were begun, if another has opened since."""
        draft = self.draft
        if not draft.has_words or draft.scene == self._story.entries.open_scene():
            return None
        journal = self._story.journal(None)
        scenes = (scene for last in (3, None) for scene in journal.scenes(last))
        return next((scene for scene in scenes if scene.id == draft.scene), None)

    def add(self, *keys: str, receipt: str | None = None) -> None:
        """Put its words in the journal, or those of other boxes whose move has gone."""
        with self._writer.journal(), self._drafts.transaction():
            Receipts(self._story.file).add(receipt)
            for key in keys or [self.key]:
                self._drafts.add_to_journal(self._drafts.get(key))
