"""Spoken words on their way into the story.

Dots keep their place from the first sound, in an entry or a draft. So they are moved, undone and
set aside just as typing would be, and the words replace the dots wherever those have got to.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from coldopen.engine.offers import Offer
from coldopen.errors import InvalidInput
from coldopen.service.box import LAPTOP, JournalBox
from coldopen.service.changes import Change
from coldopen.service.destinations import Destination
from coldopen.service.drafts import Drafts
from coldopen.service.forms import Forms
from coldopen.service.writer import Writer
from coldopen.storage.clip_rows import ClipRow, ClipRows, ClipState
from coldopen.storage.families import Families
from coldopen.storage.step_rows import StepRows
from coldopen.story.awaited_texts import AwaitedTexts
from coldopen.story.story import Story
from coldopen.words import EVERYONE, NAME_LIMIT, TextId, Who, clean
from coldopen.words.awaited import AWAITED, has_place, with_heard, with_place


class Dictation:
    def __init__(self, story: Story, writer: Writer, drafts: Drafts, forms: Forms) -> None:
        self._story, self._writer, self._drafts, self._forms = story, writer, drafts, forms
        self._rows, self._texts = ClipRows(story.file), AwaitedTexts(story)
        self._box = JournalBox(story, writer, drafts, LAPTOP)

    def to_journal(self, who: Who) -> Destination:
        return Destination(speaker=self._story.person(who), scene=self._story.entries.open_scene())

    def to_box(self, who: Who) -> Destination:
        """The laptop's."""
        return self.to_journal(who).model_copy(update={"draft": self._box.key})

    def to_field(
        self, who: Who, offer: Offer, selected: str, name: str, shown: str, box: JournalBox
    ) -> Destination:
        """`shown` is what the field has in it, which the words will follow."""
        draft = self._forms.draft(who, offer, selected, box)
        wanted = draft.words.get(name)
        if not wanted or wanted.player_name:
            raise InvalidInput("There is no box here that can be spoken into.")
        if not self._drafts.get(key := draft.key_of(name)):
            self._drafts.set(key, shown.removesuffix(AWAITED))  # those dots are another clip's
        field = {
            "draft": key,
            "form": self._forms.key(who, offer),
            "mover": who,
            "limit": wanted.limit,
            "secret": offer.secret or wanted.audience != EVERYONE,
        }
        return self.to_journal(box.speaker if who is None else who).model_copy(update=field)

    @property
    def used(self) -> bool:
        return self._rows.any()

    def awaited(self) -> list[str]:
        """The clips whose places are being kept."""
        return [row.id for row in self._rows.that_are("awaited")]

    def wants(self, clip: str) -> bool:
        """False once its words have arrived, or their passage has been struck."""
        row = self._rows.get(clip)
        return not row or row.state == "awaited"

    def knows(self, clip: str) -> bool:
        return self._rows.get(clip) is not None

    def was_just_taken(self, clip: str) -> bool:
        """Whether the last step was made with this clip's words."""
        row, file = self._rows.get(clip), self._story.file
        family = Families(file).of(row.text) if row and row.text else []
        inputs = StepRows(file).inputs(self._story.steps.head.id) if family else {}
        return any(value in family for value in inputs.values())

    def expect(self, clip: str, to: Destination, after: str = "") -> None:
        """Keep a clip's place. `after` is one that it goes on from, if that is still unchecked."""
        last = self._rows.get(after)
        with self._writing(to):
            if last and last.text and last.state != "done":
                self._texts.keep_place(last.text)
                row = ClipRow(clip, "awaited", last.text, None)
            elif to.draft:
                if not self._awaited_in(to.draft):
                    self._write_draft(to, with_place(self._drafts.get(to.draft)))
                row = ClipRow(clip, "awaited", None, to.draft)
            else:
                row = ClipRow(clip, "awaited", self._add_entry(to, AWAITED), None)
            self._rows.write(row)
        self._announce(to, row)

    def arrive(self, clip: str, to: Destination, words: str) -> None:
        """No words means that it was noise. One clip never counts twice."""
        if not self.wants(clip):
            return
        row = self._rows.get(clip) or ClipRow(clip, "awaited", None, to.draft or None)
        words = clean(words).strip()
        if to.limit <= NAME_LIMIT:
            words = words.removesuffix(".")
        with self._writing(to):
            self._rows.finish([row])
            fits = self._has_room(row, to, words)
            self._fill(row, to, words if fits else "")
            placed = row if fits or not words else self._find_room(row, to, words)
            self._rows.write(placed._replace(state=self._state_of(placed, to, words)))
        self._settled(to, row, words if fits else "")
        if placed != row:
            self._announce(to, placed)

    def give_up(self, *clips: str) -> None:
        """Their words will not come. Should one turn up after all, it is a new clip."""
        for row in filter(None, map(self._rows.get, clips)):
            if row.state == "awaited":
                to = self.to_journal(None).model_copy(update={"draft": row.draft or ""})
                with self._writing(to):
                    self._rows.remove(row.id)
                    self._fill(row, to, "")
                self._settled(to, row, "")

    @contextmanager
    def _writing(self, to: Destination) -> Iterator[None]:
        """A draft's typing is saved first, so that the transaction reads and writes it alone."""
        self._drafts.save(to.draft)
        with self._writer.saving(), self._story.file.transaction():
            yield
        self._drafts.flush()

    def _has_room(self, row: ClipRow, to: Destination, words: str) -> bool:
        if row.text:  # a box takes any number, and its form says if they are too many
            return len(with_heard(self._story.texts.body(row.text), words)) <= to.limit
        if row.draft and to.form and row.draft != self._box.key:
            offers = self._story.offers(to.mover)
            on_offer = any(self._forms.key(to.mover, offer) == to.form for offer in offers)
            return on_offer and bool(self._drafts.get(row.draft))
        return bool(row.draft)

    def _fill(self, row: ClipRow, to: Destination, words: str) -> None:
        if row.text:
            self._texts.fill(row.text, words)
        elif row.draft and (words or has_place(self._drafts.get(row.draft))):
            more = self._awaited_in(row.draft)
            self._write_draft(to, with_heard(self._drafts.get(row.draft), words, more))

    def _find_room(self, row: ClipRow, to: Destination, words: str) -> ClipRow:
        """Their form has gone, or they had no place. A secret waits for its form to come back."""
        if not to.secret:
            return row._replace(text=self._add_entry(to, words), draft=None)
        self._write_draft(to, with_heard(self._drafts.get(to.draft), words))
        return row._replace(text=None, draft=to.draft)

    def _state_of(self, row: ClipRow, to: Destination, words: str) -> ClipState:
        deleted = row.text and Families(self._story.file).deleted(row.text)
        return "unchecked" if words and to.is_checked_later and not deleted else "done"

    def _awaited_in(self, draft: str) -> bool:
        return any(row.state == "awaited" for row in self._rows.in_draft(draft))

    def _add_entry(self, to: Destination, words: str) -> TextId:
        """A story that went back to a backup may know neither the speaker nor the scene."""
        story, entries = self._story, self._story.entries
        known = to.speaker in story.state.cast.seats or to.speaker in story.steps.people()
        opened = to.scene.partition(".")[0]
        scene = to.scene if opened.isdecimal() and int(opened) <= story.steps.newest_id else None
        return entries.text_of(entries.add(to.speaker if known else None, words, scene=scene))

    def _write_draft(self, to: Destination, text: str) -> None:
        if to.draft == self._box.key and not self._box.waiting:
            seats = self._story.state.cast.seats
            seat = seats.index(to.speaker) if to.speaker in seats else None
            self._box.begin(seat, to.scene)
        self._story.entries.save_draft(to.draft, text)

    def _settled(self, to: Destination, row: ClipRow, words: str) -> None:
        if row.text and not words:
            self._story.reload()
        elif row.draft:
            self._drafts.note_heard(row.draft, words)
        self._announce(to, row)

    def _announce(self, to: Destination, row: ClipRow) -> None:
        if row.draft:
            self._writer.announce(Change("dictated", seat=to.mover))
        else:
            self._writer.announce(
                Change("secret", seat=to.mover) if to.secret else Change("journal")
            )
