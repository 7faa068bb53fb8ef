"""The Hangover's pack: the story costs, and four tables with an entry for each rank."""

from typing import Annotated, ClassVar, Final

from pydantic import AfterValidator, BeforeValidator, Field

from coldopen.engine.model import Frozen
from coldopen.engine.packs import Pack
from coldopen.pieces.cards import ACE, Card

RANKS: Final = ("A", *map(str, range(2, 11)), "J", "Q", "K")
ENTRY_LENGTH: Final = 200


def _a_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it must be a whole number")
    return value


def _thirteen(entries: tuple[str, ...]) -> tuple[str, ...]:
    if len(entries) != len(RANKS):
        raise ValueError(f"it needs 13 entries, ace to king, and has {len(entries)}")
    return entries


Cost = Annotated[int, Field(ge=1, le=1000), BeforeValidator(_a_number)]
Extra = Annotated[int, Field(ge=0, le=1000), BeforeValidator(_a_number)]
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


class HangoverPack(Pack):
    GAME: ClassVar[str] = "hangover"
    PUBLIC: ClassVar[set[str]] = {"title", "about", "tables"}

    costs: Costs
    tables: Tables

    def table(self, name: str) -> tuple[str, ...]:
        entries: tuple[str, ...] = getattr(self.tables, name)
        return entries

    def entry(self, name: str, card: Card) -> str:
        return self.table(name)[0 if card.rank == ACE else card.rank - 1]
