"""Every change to an open story, and the word of it that goes out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from coldopen.engine.events import SceneOpened
from coldopen.engine.inputs import Values
from coldopen.engine.state import HouseRules, Person
from coldopen.engine.views import View
from coldopen.errors import IllegalMove, SaveFailed
from coldopen.journal.entries import Moment
from coldopen.service.boards import Boards, place_of
from coldopen.service.changes import Change, Listener, Writer
from coldopen.service.checking import HeardPassages
from coldopen.service.dictation import Dictation, MicrophoneSign
from coldopen.service.drafts import Device, Drafts, JournalBox, holds_choices, phone_of
from coldopen.service.editing import Editing
from coldopen.service.figures import PREFIX, Figures
from coldopen.service.forms import Forms, Submission
from coldopen.service.manuscript import BLURB_KEY, Manuscript
from coldopen.service.pictures import Pictures
from coldopen.service.presses import Press, Presses
from coldopen.service.recap import Recaps
from coldopen.storage.drafts import Draft, Receipts
from coldopen.storage.story_row import StoryRow
from coldopen.storage.striking import Reach
from coldopen.story.element_words import wordless
from coldopen.story.story import Story
from coldopen.story.whos_who import WhosWho
from coldopen.words import EVERYONE, TextId, Who


class LastStep(NamedTuple):
    id: int
    """No other step of this story has it, made or undone."""
    seat: Who
    label: str
    forced: bool


class StoryService:
    """A method that raises ColdOpenError has changed nothing. `story` is there to be read."""

    def __init__(self, story: Story, *, heed_pause: bool = True) -> None:
        """A script has no way to end a pause, so it neither heeds nor clears a stored one."""
        self.story = story
        self._row, self._receipts = StoryRow(story.file), Receipts(story.file)
        self._writer = Writer(story)
        self._heed_pause, self._finished_before = heed_pause, story.finished
        self.paused = heed_pause and self._row.paused
        self.drafts = Drafts(story, self._writer)
        self.forms = Forms(story, self.drafts, self._make)
        self.figures = Figures(story, self._writer, self.drafts, lambda: self.whos_who)
        self.boards = Boards(story, self._writer, self.drafts, self.figures)
        self.presses = Presses()
        self.recaps = Recaps(story, self._writer)
        self.listen(self._catch_up)
        self.listen(self.recaps.catch_up)
        self.pictures = Pictures(story, self._writer, self.figures, lambda: self.paused)
        self.listen(self.pictures.catch_up)
        self.heard = HeardPassages(story, self._writer)
        self.editing = Editing(story, self._writer, self.drafts)
        self.manuscript = Manuscript(story, self.drafts, self.editing)
        self.listen(self.manuscript.forget)
        self.dictation = Dictation(story, self._writer, self.drafts, self.editing, self.boards)
        self.microphone = MicrophoneSign(self._writer)

    def listen(self, listener: Listener) -> None:
        self._writer.listeners.append(listener)

    def unlisten(self, listener: Listener) -> None:
        self._writer.listeners.remove(listener)

    @cached_property
    def view(self) -> View:
        """The public view."""
        return self.story.view(None)

    @cached_property
    def whos_who(self) -> WhosWho:
        return self.story.whos_who()

    @property
    def save_problem(self) -> str:
        return self._writer.problem

    @property
    def is_saved(self) -> bool:
        """False if the story's file has gone or been swapped. It reads the disk."""
        return self.story.file.is_saved()

    @property
    def seats(self) -> range:
        return self.story.state.seats

    @property
    def people(self) -> Sequence[Person]:
        """Who has each seat."""
        return tuple(self.story.state.cast.seats)

    @property
    def options(self) -> HouseRules:
        options: HouseRules = self.story.rules.options
        return options

    @property
    def last_step(self) -> LastStep:
        """The one that undo would take back, along with any that it forced."""
        last = self.story.steps[self._cause()]
        label = self.story.reader(None).phrase(last.label, last.seats)
        return LastStep(last.id, last.seat, label, last.forced)

    @property
    def can_redo(self) -> bool:
        return self.story.steps.ahead is not None

    @property
    def moment(self) -> Moment:
        return self.story.entries.now()

    def has_receipt(self, receipt: str) -> bool:
        return receipt in self._receipts

    def box(self, device: Device) -> JournalBox:
        return JournalBox(self.story, self._writer, self.drafts, device)

    def unsent(self, device: Device) -> list[Draft]:
        """Words from this device whose box has gone, as when someone else's move came first.

        The laptop also has those of a phone that is not expected back.
        """
        phones = {phone_of(person).key for person in self.people if not self._finished_before}
        drafts = [
            draft
            for draft in self.drafts.with_words()
            if draft.key != device.key and not holds_choices(draft.key)
            if draft.device == device.key or not (device.owner or draft.device in phones)
        ]
        return [draft for draft in drafts if not self._has_a_box(draft.key, device)]

    def is_open_to(self, key: str, seat: int, source: TextId | None = None) -> bool:
        """Whether that seat's phone may read and type in a box, filled from that text."""
        story = self.story
        if source and not (source in story.texts and story.reader(seat).may_read(source)):
            return False
        person = self.people[seat]
        kind, _, rest = key.partition("/")
        owner = rest.partition("/")[0]
        if kind == "entry" and owner.isdecimal():
            row = story.entries.rows.get(int(owner))
            return (row or self.drafts.get(key)).speaker == person
        if kind in ("form", "secret"):
            return owner in (str(person), phone_of(person).key)
        return (kind, owner) == ("board", str(seat)) or key == phone_of(person).key

    def _has_a_box(self, key: str, device: Device) -> bool:
        kind, _, rest = key.partition("/")
        match kind:
            case "entry":
                return not device.owner and bool(self.story.entries.rows.get(int(rest)))
            case "scene" | "title":
                return key == BLURB_KEY or self.story.entries.has_scene(rest)
            case "element":
                return key in (element.key for element in wordless(self.story))
            case "text":
                return True
            case "board":
                who, place = place_of(key)
                # After the end, the laptop keeps a seat's own board open for them.
                closed = device.owner and self.story.finished and not place.startswith(PREFIX)
                return not closed and self.boards.box(who, place) is not None
        return key in self.forms.box_keys(self.box(device))

    def play(
        self,
        who: Who,
        offer_id: str,
        values: Values | None = None,
        token: str | None = None,
        *,
        receipt: str | None = None,
        and_forced: bool = False,
        press: Press | None = None,
    ) -> None:
        """The move and nothing else, for scripts and bots. People's go through `forms`."""
        self._make(Submission(who, offer_id, values, token, receipt, press=press), and_forced)

    def undo(self, press: Press | None = None) -> None:
        self._admit(press)
        cause = self._cause()
        with self._writer.saving():
            self.story.undo()
        with self._saving_if_it_can():
            while self.story.step >= cause:
                self.story.undo()
        self._moved(press, Change("back"))

    def redo(self, press: Press | None = None) -> None:
        self._admit(press)
        with self._writer.saving():
            self.story.redo()
        first = self.story.step
        with self._saving_if_it_can():
            while (ahead := self.story.steps.ahead) and ahead.forced:
                self.story.redo()
        self._moved(press, self._forward(first))

    def rewind(self, step: int, fresh: bool = False, press: Press | None = None) -> None:
        """Unlike an undo, this is allowed during a pause."""
        with self._writer.saving():
            self.story.rewind(step, fresh)
        self._moved(press, Change("back"))

    def strike(self, text: TextId | str) -> Reach:
        with self.drafts.transaction():  # so that the strike finds every box
            pass
        with self._writer.saving():
            reach = self.story.strike(text)
        self.drafts.read_again()
        self._writer.announce(Change("strike"))
        return reach

    def narrate(self, who: Who, text: str) -> None:
        with self._writer.journal():
            self.story.narrate(who, text)

    def retitle(self, title: str) -> None:
        with self._writer.journal():
            self.story.retitle(title)

    def pause(self, paused: bool = True) -> None:
        """It takes hold whether or not it can be saved. Nothing records who asked."""
        if paused != self.paused:
            self.paused = paused
            self._store_pause()
            self._writer.announce(Change("pause"))

    def flush(self) -> bool:
        """Write what is in memory alone. False if some words still are."""
        self._store_pause()
        saved = self.drafts.flush()
        self.heard.sweep()  # a box that was spoken into may have been emptied
        return saved

    def save_as(self, path: Path) -> int:
        """Returns how many photos were out of reach."""
        lacking = self.story.file.save_as(path)
        self._writer.report("")
        self.flush()
        return lacking

    def _make(self, move: Submission, and_forced: bool = True) -> None:
        if move.receipt in self._receipts:
            return
        self._admit(move.press)

        def along() -> None:
            self._receipts.add(move.receipt)
            move.along()
            self.drafts.write()

        with self.drafts.around_a_transaction():
            self.story.play(
                move.who, move.offer_id, move.values, move.token, keep=move.keep, along=along
            )
        first = self.story.step
        with self._saving_if_it_can():
            while and_forced and (forced := self.story.forced_move()):
                self.story.play(forced.seat, forced.offer_id, forced=True)
        self._moved(move.press, self._forward(first))

    def _cause(self) -> int:
        """The place on the line of the earliest step that one undo takes back.

        A forced step follows a person's move and is undone with it. It is an ordinary button if
        play stops before it: after a failed save, a crash, a rewind, or an undo that meets a seal.
        """
        steps, position = self.story.steps, self.story.step
        while steps[position].forced and not steps[position - 1].sealed:
            position -= 1
        return position

    @contextmanager
    def _saving_if_it_can(self) -> Iterator[None]:
        with suppress(SaveFailed), self._writer.saving():
            yield

    def _forward(self, first: int) -> Change:
        """One change for the steps from this one on."""
        steps = [self.story.steps[position] for position in range(first, self.story.step + 1)]
        public = [event for step in steps for event in step.events if event.audience == EVERYONE]
        openings = [event for event in public if isinstance(event, SceneOpened)]
        chapter = next((opening.chapter for opening in openings[::-1] if opening.chapter), "")
        reveals = any(step.sealed for step in steps)
        return Change("forward", reveals, self.story.reader(None).phrase(chapter))

    def _admit(self, press: Press | None) -> None:
        if self.paused:
            raise IllegalMove("The table has paused.")
        self.presses.check(press)

    def _moved(self, press: Press | None, change: Change) -> None:
        self.presses.made(press)
        self._writer.announce(change)

    def _store_pause(self) -> None:
        if self._heed_pause and self.paused != self._row.paused:
            with self._saving_if_it_can():
                self._row.write_paused(self.paused)

    def _catch_up(self, change: Change) -> None:
        """The first listener, so that the others read the story as it now is."""
        if change.kind not in ("pause", "saving", "secret", "draft", "microphone", "picture"):
            vars(self).pop("view", None)
            vars(self).pop("whos_who", None)
        if change.kind == "saving" and not self.save_problem:
            self._store_pause()
