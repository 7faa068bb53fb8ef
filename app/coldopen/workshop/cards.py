"""A pack as the cards of its board, and back. A section's name says where its keys are."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from coldopen.engine.boards import BoardCard, Section
from coldopen.engine.packs import Pack

Cards = dict[str, list[BoardCard]]
_TOP = "top"


def cards_of(pack: Pack, keys: Iterator[int]) -> Cards:
    table, cards = pack.model_dump(), {}
    for section in pack.board({}).sections:
        parent, name = _place(table, section)
        held: Any = table if section.name == _TOP else parent[name]
        if section.shape == "column":
            held = {cell.name: entry for cell, entry in zip(section.cells, held, strict=True)}
        rows = held if section.shape == "list" else [held]
        cards[section.name] = [card_from(section, row, next(keys)) for row in rows]
    return cards


def card_from(section: Section, row: Mapping[str, object], key: int) -> BoardCard:
    """A cell that the row lacks starts empty, or at its least."""
    values = {c.name: str(row.get(c.name, c.span[0] if c.span else "")) for c in section.cells}
    listed = section.shape == "list"
    return BoardCard(key=str(key), values=values, movable=listed, droppable=listed)


def pack_from(model: type[Pack], cards: Mapping[str, Sequence[BoardCard]]) -> Pack:
    table: dict[str, Any] = {}
    for section in model.board({}).sections:
        rows = [_row(section, card) for card in cards[section.name]]
        parent, name = _place(table, section)
        if section.name == _TOP:
            table |= rows[0]
        elif section.shape == "column":
            parent[name] = list(rows[0].values())
        else:
            parent[name] = rows if section.shape == "list" else rows[0]
    return model.model_validate(table)


def _row(section: Section, card: BoardCard) -> dict[str, object]:
    return {
        cell.name: (int if cell.span else str)(card.values[cell.name]) for cell in section.cells
    }


def _place(table: dict[str, Any], section: Section) -> tuple[dict[str, Any], str]:
    *outer, name = section.name.split(".")
    for key in outer:
        table = table.setdefault(key, {})
    return table, name
