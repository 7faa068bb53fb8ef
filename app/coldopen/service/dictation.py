"""Spoken words on their way into the story.

From its first sound a clip belongs to a passage or a box, which is drawn with dots until its words
come. If the box is sent meanwhile, the clip goes with it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, Protocol

from pydantic import ConfigDict

from coldopen.engine.events import Told
from coldopen.engine.model import Frozen
from coldopen.engine.state import Person
from coldopen.journal.entries import Moment
from coldopen.journal.scenes import SceneId
from coldopen.service.boards import Boards, place_of
from coldopen.service.changes import Change, Writer
from coldopen.service.drafts import LAPTOP, Drafts, Typing
from coldopen.service.editing import Editing
from coldopen.storage.clips import ClipRow, ClipRows, ClipState
from coldopen.storage.drafts import Draft
from coldopen.storage.entries import EntryRow
from coldopen.storage.texts import new_passage
from coldopen.story.story import Story
from coldopen.words import ENTRY_LIMIT, EVERYONE, NAME_LIMIT, TABLE, TextId, Who, clean
from coldopen.words.merge import merged, spaced


class Destination(Frozen):
    """Where spoken words are to go. It is settled as they begin, and saved with their clip."""

    model_config = ConfigDict(extra="ignore")

    speaker: Person | None
    scene: SceneId
    draft: str = ""
    """The key of a box. Without one, they become a passage."""
    limit: int = ENTRY_LIMIT
    secret: bool = False
    tellers: tuple[Person, ...] | None = None
    """Whom the game had asked to tell, if the speaker is to be found by their voice."""
    step: int | None = None
    """The newest as they were spoken, if that was before they were known to be a clip."""

    @property
    def is_checked_later(self) -> bool:
        """A name or a secret is no passage of the journal, so its recording is not kept."""
        return self.limit == ENTRY_LIMIT and not self.secret


class Dictation:
    def __init__(
        self, story: Story, writer: Writer, drafts: Drafts, editing: Editing, boards: Boards
    ) -> None:
        self._story, self._writer, self._drafts, self._editing = story, writer, drafts, editing
        self._rows, self._boards = ClipRows(story.file), boards
        self._follows: dict[str, str] = {}
        """What each awaited clip's box had as it began, so that later typing stays after it."""

    def to_journal(self, who: Who) -> Destination:
        return Destination(speaker=self._story.person(who), scene=self._story.entries.open_scene())

    def to_voices(self, tellers: Iterable[int]) -> Destination:
        """A passage that is doubtful until `attribute` says whose it is."""
        people = tuple(filter(None, map(self._story.person, tellers)))
        return self.to_journal(None).model_copy(update={"tellers": people})

    def to_box(
        self, box: Draft, device: str, speaker: Person | None, limit: int = ENTRY_LIMIT
    ) -> Destination:
        """The words will follow whatever the box shows."""
        speaker = box.speaker if box.live and box.has_words else speaker
        self._drafts.type(Typing(box, box.text), device, speaker, box)
        scene = self._story.entries.open_scene()
        return Destination(
            speaker=speaker, scene=scene, draft=box.key, limit=limit, secret=box.secret
        )

    def awaited(self) -> list[str]:
        return [row.id for row in self._rows.that_are("awaited")]

    def wants(self, clip: str) -> bool:
        """False once its words have arrived, or their passage has been struck."""
        row = self._rows.get(clip)
        return not row or row.state == "awaited"

    def knows(self, clip: str) -> bool:
        return self._rows.get(clip) is not None

    def place_of(self, clip: str) -> TextId | str | None:
        """The text that has its words, or else the key of its box."""
        row = self._rows.get(clip)
        return (row.text or row.draft) if row else None

    def withdrawn(self) -> set[str]:
        return {row.id for row in self._rows.withdrawn()}

    def step_of(self, clip: str) -> int | None:
        row = self._rows.get(clip)
        entry = self._story.entries.rows.of_text(row.text) if row and row.text else None
        return entry.step if entry else None

    def name_on(self, text: TextId) -> str | None:
        """Its speaker's, which is empty while that is in doubt. None if it is no passage."""
        if not (entry := self._story.entries.rows.of_text(text)):
            return None
        name = self._story.reader(None).name
        return "" if entry.doubtful else name(entry.speaker) if entry.speaker else TABLE

    def speaker_of(self, to: Destination) -> Person | None:
        """A story that went back to a backup may not know them."""
        story = self._story
        known = to.speaker in story.state.cast.seats or to.speaker in story.steps.people()
        return to.speaker if known else None

    def was_just_taken(self, clip: str) -> bool:
        """Whether the last step told this clip's words."""
        row, events = self._rows.get(clip), self._story.steps.head.events
        return bool(
            row and row.text and any(isinstance(e, Told) and e.text == row.text for e in events)
        )

    def expect(
        self, clip: str, to: Destination, after: str = "", text: TextId | None = None
    ) -> None:
        """Keep a clip's place, in `text`, or with `after` if that is still unchecked."""
        last = self._rows.get(after)
        with self._changing(to) as changed:
            going_on = last.text if last and last.state != "done" else text
            changed.append(row := self._place(clip, to, going_on))
        if row.draft:
            self._follows[clip] = self._drafts.get(row.draft).text

    def attribute(
        self,
        clip: str,
        to: Destination,
        speaker: Person | None,
        likely: Sequence[Person],
        after: str,
    ) -> None:
        """Say whose an awaited clip is, or None for doubt. It may go on with `after`'s passage.

        Words that a move has taken meanwhile stay that teller's.
        """
        if not self.wants(clip):
            return
        entries = self._story.entries
        with self._changing(to) as changed:
            changed.append(row := self._rows.get(clip) or self._place(clip, to))
            if not (entry := entries.rows.of_text(row.text) if row.text else None):
                return
            if entry.likely is not None:
                entries.rows.write(entry := entry._replace(speaker=speaker, likely=tuple(likely)))
            last = self._open_passage(after)
            if not last or last.speaker != entry.speaker or not self._is_untouched(entry):
                return
            if entries.is_told(entry):
                self._editing.join_entries(entry, last, self._story.texts.body(last.text))
            else:
                self._rows.write(row._replace(text=last.text))

    def give_back(self, clip: str, speaker: Person, interrupted: bool) -> TextId | None:
        """A move took this clip before its voice was known, and it is surely another's.

        The move gets its teller's line before. If the clip was interrupted it gets the next one
        instead, and the text that is to have that is given. With neither, it keeps this one.
        """
        entries, row = self._story.entries, self._rows.get(clip)
        taken = entries.rows.of_text(row.text) if row and row.text else None
        if not (row and taken and taken.standing == "free" and taken.speaker != speaker):
            return None
        line = entries.last_line(taken.speaker, Moment(taken.scene, taken.step), before=taken.id)
        if not ((line or interrupted) and entries.is_told(taken) and self._is_untouched(taken)):
            return None
        with self._changing(self.to_journal(None)) as changed:
            text = self._story.texts.add("", EVERYONE)
            entries.rows.write(taken._replace(text=text, speaker=speaker, likely=()))
            entries.rows.write(taken._replace(id=0))  # so that it comes second
            self._rows.write(row._replace(text=text))
            changed.append(row)
            if not interrupted:
                self._take_the_line_before(taken.text)
        return taken.text if interrupted else None

    def _open_passage(self, clip: str) -> EntryRow | None:
        """The clip's, if more can be added: nobody has mended, struck or played it."""
        row, entries = self._rows.get(clip), self._story.entries
        entry = entries.rows.of_text(row.text) if row and row.text and row.state != "done" else None
        return entry if entry and not (entry.deleted or entries.is_told(entry)) else None

    def _is_untouched(self, entry: EntryRow) -> bool:
        """Whether it has no words yet, and nobody has begun to type any."""
        typed = any(draft.edits == entry.text for draft in self._drafts.with_words())
        return not (typed or self._story.texts.body(entry.text))

    def arrive(self, clip: str, to: Destination, words: str) -> None:
        """No words means that it was noise. One clip never counts twice."""
        if not self.wants(clip):
            return
        words = clean(words).strip()
        if to.limit <= NAME_LIMIT:
            words = words.removesuffix(".")
        with self._changing(to) as changed:
            row = self._rows.get(clip) or self._place(clip, to)
            if row.text and len(spaced(self._story.texts.body(row.text), words)) > to.limit:
                changed.append(row)
                row = self._place(clip, to.model_copy(update={"draft": to.draft * to.secret}))
            deleted = row.text and self._story.texts.get(row.text).deleted
            to_check = words and to.is_checked_later and not deleted
            state: ClipState = "unchecked" if to_check else "done"
            self._rows.write(row._replace(state=state))
            self._append(row, words)
            changed.append(row)
        begun = self._follows.pop(clip, None)
        for other, text in self._follows.items():
            if (later := self._rows.get(other)) and (later.text, later.draft) == (
                row.text,
                row.draft,
            ):
                self._follows[other] = _heard(words, begun, text)

    def give_up(self, *clips: str) -> None:
        """Their words will not come. Should one turn up after all, it is a new clip."""
        for row in filter(None, map(self._rows.get, clips)):
            if row.state == "awaited":
                with self._changing(self.to_journal(None)) as changed:
                    self._rows.remove(row.id)
                    self._append(row, "")
                    changed.append(row)

    @contextmanager
    def _changing(self, to: Destination) -> Iterator[list[ClipRow]]:
        rows: list[ClipRow] = []
        with self._editing.transaction():
            yield rows
        for row in rows:
            if row.draft:
                self._drafts.announce(row.draft)
                if row.draft.startswith("board/"):
                    self._boards.write_drafts(place_of(row.draft)[0])
            else:
                self._writer.announce(Change("secret" if to.secret else "journal"))

    def _place(self, clip: str, to: Destination, text: TextId | None = None) -> ClipRow:
        story = self._story
        speaker, begun = (
            self.speaker_of(to),
            Moment(to.scene, story.steps.newest_id if to.step is None else to.step),
        )
        if not (text or to.draft):
            likely = None if to.tellers is None else ()
            story.entries.add(speaker, text := story.texts.add("", EVERYONE), begun, likely)
        elif not text and not (box := self._drafts.get(to.draft)).has_words:
            box = replace(box, live=True, speaker=speaker, device=box.device or LAPTOP.key)
            self._drafts.put(
                replace(box, passage=new_passage(), scene=begun.scene, step=begun.step)
            )
        row = ClipRow(clip, "awaited", text, None if text else to.draft)
        self._rows.write(row)
        return row

    def _append(self, row: ClipRow, words: str) -> None:
        begun = self._follows.get(row.id)
        if row.draft and words:
            box = self._drafts.get(row.draft)
            self._drafts.put(replace(box, text=_heard(words, begun, box.text), live=True))
        elif row.text and words:
            body = self._story.texts.body(row.text)
            self._drafts.reword(row.text, _heard(words, begun, body), revision=False)
        elif row.text:
            self._take_the_line_before(row.text)

    def _take_the_line_before(self, text: TextId) -> None:
        """If a cough came between a line and its move, the move gets what it would have had."""
        entries, texts = self._story.entries, self._story.texts
        noise = entries.rows.of_text(text)
        if not noise or texts.body(text) or not texts.withdrawn(text) or noise.standing != "free":
            return
        line = entries.last_line(noise.speaker, Moment(noise.scene, noise.step), before=noise.id)
        if line and entries.is_told(noise):
            self._editing.join_entries(noise, line, texts.body(line.text))


def _heard(words: str, begun: str | None, now: str) -> str:
    """A text with the words in their place, which is its end unless it has changed since."""
    return spaced(now, words) if begun is None else merged(begun, spaced(begun, words), now)


class TalkButton(Protocol):
    """`holder` is whatever holds it: a phone's connection, or the laptop."""

    def hold(self, holder: object, to: Destination) -> None: ...

    def release(self, holder: object) -> None: ...

    def is_held_by(self, holder: object) -> bool: ...


class Password(NamedTuple):
    """What a player is being asked to read out, so that their voice will be known."""

    name: str
    line: str
    cleared: str
    """The player before, once theirs has been accepted."""
    missed: bool


class MicrophoneSign:
    def __init__(self, writer: Writer) -> None:
        self.button: TalkButton | None = None
        """There is one while the table has voice switched on."""
        self.password: Password | None = None
        self._writer = writer
        self._uses: dict[object, str] = {}

    @property
    def caption(self) -> str:
        """Empty only while the microphone is closed. Anyone may read it."""
        return next(iter(self._uses.values()), "")

    def show(self, user: object, caption: str) -> None:
        """Whatever has the microphone open says so, and says "" once it has closed it."""
        if caption != self._uses.get(user, ""):
            self._uses = {u: c for u, c in (self._uses | {user: caption}).items() if c}
            self.changed()

    def ask_for(self, password: Password | None) -> None:
        if password != self.password:
            self.password = password
            self.changed()

    def changed(self) -> None:
        self._writer.announce(Change("microphone"))
