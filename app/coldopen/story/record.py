"""A story as it stands on file, and everything that can be read from it."""

import zlib
from collections.abc import Collection, Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, Self

from coldopen.engine.chance import Seed
from coldopen.engine.context import Source
from coldopen.engine.model import Frozen
from coldopen.engine.packs import Pack
from coldopen.engine.rules import CarryOver, Rules
from coldopen.engine.state import GameState, Person
from coldopen.engine.views import Panel, View
from coldopen.errors import (
    ColdOpenError,
    DamagedStory,
    InvalidInput,
    OwnFault,
    StoryError,
    log_fault,
)
from coldopen.games import GAMES, Game
from coldopen.journal.journal import Journal
from coldopen.journal.reader import Reader
from coldopen.journal.scenes import passages
from coldopen.journal.steps import Steps
from coldopen.pictures import PHOTO, Picture
from coldopen.storage import struck
from coldopen.storage.entries import BLURB, CAMPAIGN, EntryRows
from coldopen.storage.file import StoryFile
from coldopen.storage.instalments import Career
from coldopen.storage.photos import Photos
from coldopen.storage.story_row import StoryRow
from coldopen.storage.texts import Texts
from coldopen.story.whos_who import Snapshot, WhosWho
from coldopen.words import TextId, Who, name_of


class Record:
    """Reading runs no moves, so a later fix to the rules cannot alter an old story."""

    state: GameState

    def __init__(self, file: StoryFile, *, isolating: bool = False) -> None:
        """`isolating` is for people: it fences in right-to-left words that stand in a sentence."""
        self.file = file
        self.isolating: Final = isolating
        self.texts, self.photos = Texts(file), Photos(file)
        self._readers: dict[tuple[Who, bool], Reader] = {}
        self._snapshots: dict[int, Snapshot] = {}
        self._met: tuple[GameState | None, dict[Who, set[str]]] = None, {}
        self._row = row = StoryRow(file)
        if row.game not in GAMES:
            raise StoryError(f"{file.path.name} is of a game that this Cold Open does not have.")
        self.game: Game = GAMES[row.game]
        self.uuid, self.created, self._bots = row.uuid, row.created, row.bots
        self.practice = bool(self._bots)
        kind = self.game.rules
        self.steps = Steps(file, kind.sentences, kind.lead_in_moves)
        with _validating(file.path):
            pack = kind.pack_type.model_validate_json(row.pack) if kind.pack_type else None
            options = kind.options_type.model_validate_json(row.options)
        self.rules: Rules[Any, Any, Any, View] = kind(options, pack, self.texts.withdrawn)

    @classmethod
    def read(
        cls, path: Path, *, every_state: bool = True, afresh: bool = False, isolating: bool = False
    ) -> Self:
        """Open a copy, leaving the file as it is and free for a writer.

        Without `every_state`, damage to an old state shows only if that state is asked for.
        Unless it is read `afresh`, a file that is known to be sound is not looked through again.
        """
        file = StoryFile.read(path, every_state, afresh)
        try:
            with _owning_faults(file.path):
                record = cls(file, isolating=isolating)
                with _validating(file.path):
                    record.steps.load()
                record.state = record.state_at(record.step)
                # Damage should show now, while a backup can be offered, and not in mid-game.
                if not file.sound:
                    record._read_every_step()
                    file.sound = every_state
                record.view(None)
        except BaseException:
            file.close()
            raise
        return record

    def _read_every_step(self) -> None:
        with _validating(self.path):
            for position in range(self.step + 1):
                self.steps[position]
            self.steps.undone(self.steps.newest_id)
        self.journal(None, secrets=True).scenes()

    def copy(self, without: Collection[str] = ()) -> "Record":
        """The story as it stands, for another thread to read, less those passages."""
        file = self.file.copy()
        struck.erase(file.database, without)
        twin = Record(file)
        twin.steps.load()
        twin.state = twin.state_at(twin.step)
        return twin

    def reading(self, *, isolating: bool) -> "Record":
        """The same open file as it stands, read with or without isolates."""
        twin = Record(self.file, isolating=isolating)
        twin.steps, twin.state = self.steps, self.state
        return twin

    def close(self) -> None:
        for reader in self._readers.values():
            reader.forget()  # or its memory would wait for the garbage collector
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def file_has_struck_words(self) -> bool:
        """They are gone from what is read, but are still on the disk."""
        return self.file.cleaned

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def title(self) -> str:
        return self.texts.body(self._row.title)

    @property
    def blurb(self) -> str:
        return self._named(BLURB)

    @property
    def campaign(self) -> str:
        return self._named(CAMPAIGN)

    def _named(self, what: str) -> str:
        text = EntryRows(self.file).scene_name(what)
        return (self.texts.get(text).body or "") if text else ""

    @property
    def origin(self) -> str:
        """The id of its title, which its copies and duplicates share."""
        return self.texts.passage(self._row.title)

    @property
    def keep_out(self) -> str:
        text = self._row.keep_out
        return self.texts.body(text) if text else ""

    @property
    def pack(self) -> Any:
        return self.rules.pack

    @property
    def step(self) -> int:
        """How many steps have been made and not undone."""
        return self.steps.position

    @property
    def finished(self) -> bool:
        return self.rules.finished(self.state)

    @property
    def bots(self) -> tuple[int, ...]:
        """The seats that bots began in, and that have not been handed to a person."""
        return tuple(n for n in self._bots if self.state.cast.seats[n] == self.steps[0].seats[n])

    @property
    def players(self) -> list[str]:
        return list(map(self.reader(None).name, self.state.cast.seats))

    def person(self, who: Who) -> Person | None:
        """Whoever has that seat. It refuses a seat that is not there."""
        self._check_seat(who)
        return None if who is None else self.state.cast.seats[who]

    def state_at(self, step: int) -> GameState:
        if type(step) is not int or not 0 <= step <= self.step:
            raise InvalidInput(f"There is no step {step}: this story has 0 to {self.step}.")
        return self._load_state(step)

    def reader(self, who: Who, step: int | None = None, *, secrets: bool = False) -> Reader:
        self._check_seat(who)
        return self._reader_of(self.state if step is None else self.state_at(step), who, secrets)

    def view(self, who: Who, step: int | None = None) -> View:
        self._check_seat(who)
        if step is None:
            return self._view(self.state, who, self.step)
        state = self.state_at(step)
        with _owning_faults(self.path):
            return self._view(state, who, step)

    def common_view(self, who: Who) -> View:
        """`view` without what the game adds for its own table, at half the cost."""
        reader, view = self.reader(who), self.rules.view(self.state, who)
        fields = {name: getattr(view, name) for name in View.model_fields}
        return self._quoting(reader.model(View.model_construct(**fields)), self.step)

    def journal(self, who: Who, step: int | None = None, *, secrets: bool = False) -> Journal:
        reader = self.reader(who, step, secrets=secrets)
        return Journal(self.file, self.steps, reader, self.step if step is None else step)

    def picture(self, value: str, who: Who, *, secrets: bool = False) -> Picture | None:
        """Drawn or photographed. None if it is not theirs to see, or is deleted, struck or lost."""
        if not PHOTO.fullmatch(value):
            from coldopen.pictures.drawn import drawn

            return drawn(value)
        return self.photos.read(value) if self.photo_text(value, who, secrets=secrets) else None

    def photo_text(self, photo: str, who: Who, *, secrets: bool = False) -> TextId | None:
        """A photo's caption, if this viewer may see the photo now."""
        reader, text = self.reader(who, secrets=secrets), self.photos.text_of(photo)
        if not text or reader.stored(text).withdrawn:
            return None
        if reader.may_read(text):
            return text
        is_handout = EntryRows(self.file).of_text(text)
        return text if not is_handout and photo in self._pictures_met(who) else None

    def _pictures_met(self, who: Who) -> set[str]:
        """A prepared photo is seen where it is used: in who's who, or on a seat's own board."""
        if self._met[0] is not self.state:
            self._met = self.state, {}
        if who not in (met := self._met[1]):
            board = None if who is None else self.rules.board(self.state, who)
            cards = (c for s in (board.sections if board else ()) for c in (*s.cards, *s.dropped))
            met[who] = {card.values.get("picture", "") for card in cards}
            met[who] |= {one.picture for one in self.whos_who().phrases.values()}
        return met[who]

    def whos_who(self, step: int | None = None, reader: Reader | None = None) -> WhosWho:
        """An earlier step's is as the group has since corrected it."""
        state = self.state
        if step is not None:
            asides = {"notes": state.notes, "blocking": state.blocking}
            state = self.state_at(step).model_copy(update=asides)
        return self._whos_who(state, self.step if step is None else step, reader)

    def _whos_who(self, state: GameState, position: int, reader: Reader | None = None) -> WhosWho:
        reader = reader or self._reader_of(state, None, secrets=False)
        seed = Seed(self._row.seed)
        return WhosWho(self.rules, state, reader, seed, self.steps, position, self._snapshot)

    def _snapshot(self, position: int) -> Snapshot:
        if (step := self.steps[position].id) not in self._snapshots:
            self._snapshots[step] = Snapshot.of(self.rules, self._load_state(position))
        return self._snapshots[step]

    def step_label(self, step: int) -> str:
        """What a step did, in words that anyone may see."""
        made = self.steps[step]
        actor = "" if made.seat is None else f"{name_of(made.seat)}: "
        return self.reader(None).phrase(actor + made.label, made.seats)

    def continues_a_run(self, step: int) -> bool:
        """As each die does that follows another into the tray."""
        return self.steps[step].lead_in and self.steps[step - 1].lead_in

    def carry_overs(self, keys: Container[str] | None = None) -> list[CarryOver]:
        """`keys` narrows them. It must also have any key that one of them is `listed_as`."""

        def named(kept: CarryOver) -> CarryOver:
            passages = {part: self.passage_of(source) for part, source in kept.sources.items()}
            return self.reader(None).model(kept.model_copy(update={"sources": passages}))

        known = self.whos_who()
        left = self.rules.carry_overs(
            self.state, known.phrases if keys is None else known.among(keys)
        )
        return [named(kept) for kept in left if keys is None or kept.key in keys]

    def summary(self, state: GameState) -> dict[str, Any]:
        """What the library and setup list, so that they need no rules. It holds no typed words."""
        rules, cast = self.rules, [state.cast.name(person) for person in state.cast.seats]
        summary = {"cast": cast, "stage": rules.stage(state), "finished": rules.finished(state)}
        if not rules.has_campaigns():
            return summary
        known = self._whos_who(state, self.step)
        left = rules.carry_overs(state, known.phrases) if rules.written_up(state) else ()
        blank = isinstance(rules.pack, Pack) and rules.pack.blank
        written = (rules.own_pack(state, seat) for seat in state.seats if blank)
        return summary | {
            "links": sorted(rules.links(state)),
            "poster": known.poster,
            "made_up": next((pack.title for pack in written if isinstance(pack, Pack)), ""),
            "careers": [_career(kept) for kept in left if not kept.background],
            "background": [kept.key for kept in left if kept.background],
        }

    def passage_of(self, source: Source) -> str:
        if isinstance(source, int):
            return self.texts.passage(source)
        return self.origin + source if source.startswith("/") else source

    def under_seal(self, seat: int) -> list[Panel]:
        return list(map(self.reader(seat).model, self.rules.under_seal(self.state, seat)))

    def own_pack(self, who: Who) -> Frozen | None:
        pack = self.rules.own_pack(self.state, who)
        return self.reader(who).model(pack) if pack else None

    def changed_the_pack(self, who: Who) -> bool:
        return self.own_pack(who) not in (None, self.rules.pack)

    def _reader_of(self, state: GameState, who: Who, secrets: bool) -> Reader:
        """A viewer keeps one reader from step to step, so only what is new has to be filled in."""
        key = who, secrets
        reader = self._readers.get(key)
        if not (reader and reader.suits(state)):
            reader = self._readers[key] = Reader(self.texts, state, who, secrets, self.isolating)
        return reader

    def _view(self, state: GameState, who: Who, step: int) -> View:
        reader = self._reader_of(state, who, secrets=False)
        return self._quoting(reader.view(self.rules.view(state, who)), step)

    def _quoting(self, view: View, step: int) -> View:
        """From the public journal, whoever is looking."""
        asked = {panel.quote.step for panel in view.panels if panel.quote}
        told = {name: self._told_by_then(name, step) for name in asked}
        panels = list(view.panels)
        for number, panel in enumerate(panels):
            if quote := panel.quote:
                words = " ".join(told[quote.step][quote.seat])
                filled = quote.model_copy(update={"words": words})
                panels[number] = panel.model_copy(update={"quote": filled})
        return view.model_copy(update={"panels": tuple(panels)}) if asked else view

    def _told_by_then(self, name: str, step: int) -> list[list[str]]:
        """By seat, in the scene that was open when play last stood at the step of this name."""
        people = self.steps[step].seats
        while step and (self.state if step == self.step else self._load_state(step)).step != name:
            step -= 1
        told = passages(self.journal(None, None if step == self.step else step).scenes(last=1))
        return [[p.text for p in told if p.person == one and not p.struck] for one in people]

    def _load_state(self, step: int) -> GameState:
        with _validating(self.path):
            return self.rules.state_type.model_validate_json(self.steps.state_json(step))

    def _check_seat(self, who: Who) -> None:
        if who is not None and (type(who) is not int or who not in self.state.seats):
            raise InvalidInput(f"There is no seat {who!r}: seats are 0 to {self.state.seats[-1]}.")


def _career(kept: CarryOver) -> Career:
    if kept.gone:
        return Career(kept.key, "gone")
    return Career(
        kept.key,
        "character" if kept.player else "secret" if kept.secret else "other",
        *(kept.label, kept.player, kept.detail),
        len(kept.episodes),
        "".join(kept.episodes[-1:]),
        kept.listed_as,
    )


@contextmanager
def _validating(path: Path) -> Iterator[None]:
    """Around nothing but the parsing of what is stored, so that a failure is the file's."""
    try:
        yield
    except (ValueError, zlib.error):
        # No cause is chained: pydantic's would quote the file, which may end up in a log.
        raise DamagedStory(f"{path.name} is damaged: part of it cannot be understood.") from None


@contextmanager
def _owning_faults(path: Path) -> Iterator[None]:
    """Around our own work on what has been found sound."""
    try:
        yield
    except InvalidInput:
        raise DamagedStory(f"{path.name} is damaged: it holds an impossible value.") from None
    except ColdOpenError:
        raise
    except Exception as error:
        cause = f"a fault in Cold Open ({log_fault(error)}). The file has not been changed"
        raise OwnFault(f"{path.name} cannot be shown, because of {cause}.") from None
