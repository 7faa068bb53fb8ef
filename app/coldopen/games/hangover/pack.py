"""The Hangover's pack: the story costs, and four tables with an entry for each rank."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Final

from pydantic import AfterValidator, BeforeValidator, Field

from coldopen.engine.boards import Board, BoardCard, Cell, Section, picture_cell
from coldopen.engine.figures import Backdrop
from coldopen.engine.model import Frozen
from coldopen.engine.packs import Pack
from coldopen.pieces.cards import ACE, Card
from coldopen.words import NAME_LIMIT

RANKS: Final = ("A", *map(str, range(2, 11)), "J", "Q", "K")
ENTRY_LENGTH: Final = 200
_DEAREST: Final = 1000
_MOST_PLACES: Final = 30


def _a_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it must be a whole number")
    return value


def _thirteen(entries: tuple[str, ...]) -> tuple[str, ...]:
    if len(entries) != len(RANKS):
        raise ValueError(f"it needs 13 entries, ace to king, and has {len(entries)}")
    return entries


Cost = Annotated[int, Field(ge=1, le=_DEAREST), BeforeValidator(_a_number)]
Extra = Annotated[int, Field(ge=0, le=_DEAREST), BeforeValidator(_a_number)]
Entry = Annotated[str, Field(min_length=1, max_length=ENTRY_LENGTH)]
Entries = Annotated[tuple[Entry, ...], AfterValidator(_thirteen)]


class Costs(Frozen):
    detail: Cost
    event: Cost
    character: Cost
    place: Cost
    scene: Cost
    twist: Cost
    yes_but_extra: Extra
    no_but_times: Extra


class Tables(Frozen):
    holiday: Entries
    destination: Entries
    transport: Entries
    task: Entries


class Place(Frozen):
    name: Annotated[str, Field(min_length=1, max_length=NAME_LIMIT)]
    picture: Backdrop = ""


_TOP = (
    Cell(name="title", label="Title", limit=NAME_LIMIT, example="Office Party", required=True),
    Cell(name="about", label="A blurb for setup", limit=2000, prose=True),
)
_COSTS = (
    *(
        Cell(name=name, label=name.capitalize(), span=(1, _DEAREST))
        for name in ("detail", "event", "character", "place", "scene", "twist")
    ),
    Cell(name="yes_but_extra", label="“Yes, but” adds", span=(0, _DEAREST)),
    Cell(name="no_but_times", label="“No, but” multiplies by", span=(0, _DEAREST)),
)
_ROWS = tuple(Cell(name=rank, label=rank, limit=ENTRY_LENGTH, required=True) for rank in RANKS)
_PASTE = "Paste a column from a spreadsheet to fill it."
_TABLES = {
    "holiday": (1, "The holiday", _PASTE),
    "destination": (1, "The destination", _PASTE),
    "transport": (2, "The transport", _PASTE),
    "task": (2, "M’s task", "Write each as an order: “Return the ladder”."),
}


_PLACES = Section(
    name="places",
    title="Places",
    hint="A destination takes its short name and its backdrop from the place that it mentions.",
    shape="list",
    cells=(
        Cell(name="name", label="Name", limit=NAME_LIMIT, example="Venice", required=True),
        picture_cell("place"),
    ),
    question="Which place does a destination mention?",
    most=_MOST_PLACES,
)


def row_of(card: Card) -> int:
    return 0 if card.rank == ACE else card.rank - 1


class HangoverPack(Pack):
    GAME: ClassVar[str] = "hangover"

    costs: Costs
    tables: Tables
    places: Annotated[tuple[Place, ...], Field(max_length=_MOST_PLACES)] = ()

    @classmethod
    def board(cls, cards: Mapping[str, Sequence[BoardCard]]) -> Board:
        scaled = "For a small blind of 2. They grow with it."
        sections = [
            Section(name="top", title="The pack", cells=_TOP),
            Section(name="costs", title="Costs", hint=scaled, cells=_COSTS),
        ]
        sections += (
            Section(
                name=f"tables.{n}", title=title, hint=hint, lane=at, shape="column", cells=_ROWS
            )
            for n, (at, title, hint) in _TABLES.items()
        )
        sections.append(_PLACES)
        filled = (s.model_copy(update={"cards": tuple(cards.get(s.name, ()))}) for s in sections)
        return Board(lanes=(2, 3, 3), sections=tuple(filled))

    def table(self, name: str) -> tuple[str, ...]:
        entries: tuple[str, ...] = getattr(self.tables, name)
        return entries

    def place_of(self, row: int) -> int | None:
        """The index of the place that this destination mentions. Of several, the longest name."""
        entry, names = self.tables.destination[row].casefold(), [p.name for p in self.places]
        mentioned = (n for n, name in enumerate(names) if name.casefold() in entry)
        return max(mentioned, key=lambda n: len(names[n]), default=None)

    def entry(self, name: str, card: Card) -> str:
        return self.table(name)[row_of(card)]
