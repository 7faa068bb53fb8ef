"""A pack that is being written on its board, and the files behind it."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import randrange
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter

from coldopen.engine.boards import Board, BoardCard, Edit, Section
from coldopen.engine.figures import SEEDS
from coldopen.engine.packs import Pack
from coldopen.errors import InvalidInput
from coldopen.games import Game
from coldopen.packs import shelf
from coldopen.packs.reading import composed, read_pack, read_photos, tidied_text
from coldopen.pictures import Picture, name_photo
from coldopen.pictures.drawn import drawn
from coldopen.storage.filesystem import saving
from coldopen.storage.folders import free_path, write_output
from coldopen.words import NAME_LIMIT, clean

Cards = dict[str, list[BoardCard]]
_TOP = "top"
# A spreadsheet quotes a cell only if it must. Other quotation marks are the writer's own.
_QUOTED = re.compile(r'(?:^|\t)"(?:[^"]|"")*?(?:\n|\t|"")(?:[^"]|"")*"(?:\t|$)', re.MULTILINE)


class Unfinished(NamedTuple):
    """Words that the pack's format would refuse."""

    section: str
    place: int
    first: str
    """What its card's first cell says, since the file may be rearranged by hand."""
    cell: str
    """With none, they are the answer to the section's question."""
    text: str


class PackFiles:
    """The pack itself is always fit to play. What it cannot hold is kept beside it."""

    def __init__(self, path: Path, pack: Pack | None = None) -> None:
        """`pack` is what the file was read as, if there is one."""
        self.path, self._pack = path, pack
        self.original: Path | None = None
        """The last copy made of a file that someone wrote by hand."""
        self._beside = path.with_name(f"{path.name}.unfinished")

    def unfinished(self) -> list[Unfinished]:
        try:
            return TypeAdapter(list[Unfinished]).validate_json(self._beside.read_bytes())
        except (OSError, ValueError):
            return []

    def write(self, pack: Pack, unfinished: list[Unfinished], photo: shelf.PhotoReader) -> None:
        with saving(self.path, "written"):
            if unfinished:
                write_output(self._beside, json.dumps(unfinished).encode())
            if pack != self._pack or not self.path.exists():
                self._keep_handwriting(photo)
                shelf.write_pack(self.path, pack, photo)
                self._pack = pack
            if not unfinished:
                self._beside.unlink(missing_ok=True)

    def _keep_handwriting(self, photo: shelf.PhotoReader) -> None:
        """Comments, layout and encoding are not ours to lose, nor changes made meanwhile."""
        if not self.path.exists():
            return
        there = self.path.read_bytes()
        if self._pack and there == shelf.pack_bytes(self._pack, self.path, photo):
            return
        if not (self.original and self.original.exists() and self.original.read_bytes() == there):
            copy = free_path(self.path.parent, self.path.name, ".original")
            write_output(copy, there)
            self.original = copy


class PackDraft:
    """`edit` changes memory alone, and whoever owns a timer calls `save` soon after."""

    def __init__(self, pack: Pack, files: PackFiles | None = None) -> None:
        """A new pack has no files until there is something to save."""
        self.files = files
        self.unsaved = False
        self._model, self._keys = type(pack), count()
        self._cards = _cards_of(pack, self._keys)
        self._dropped: dict[str, list[tuple[BoardCard, str]]] = {name: [] for name in self._cards}
        """Each with the key of the card that it stood before."""
        self._typed: dict[str, str] = {}
        self._photos = read_photos(files.path) if files else {}
        for words in files.unfinished() if files else ():
            self._take_up(words)

    @classmethod
    def open(cls, path: Path, game: Game) -> Self:
        pack = read_pack(path, shelf.model_of(game))
        return cls(pack, PackFiles(path, pack))

    @classmethod
    def copy(cls, pack: Pack, source: Path | None = None) -> Self:
        """`source` is the file that has its photos."""
        ending = ", a copy"
        title = pack.title[: NAME_LIMIT - len(ending)].rstrip() + ending
        draft = cls(pack.model_copy(update={"title": title}))
        draft.unsaved, draft._photos = True, read_photos(source) if source else {}
        return draft

    def add_photo(self, picture: Picture) -> str:
        """It is saved for as long as a card has it."""
        self._photos[photo := name_photo(picture.data)] = picture.data
        return photo

    def picture(self, value: str) -> Picture | None:
        if value not in self._photos:
            return drawn(value)
        from coldopen.pictures.photos import as_stored

        with suppress(InvalidInput):
            return as_stored(self._photos[value])
        return None

    def board(self) -> Board:
        return self._written().with_drafts(self._typed.get)

    def pack(self) -> Pack:
        """A cell whose words do not fit gives what it had before."""
        cards = {name: list(cards) for name, cards in self._cards.items()}
        board = self.board()
        for edit in board.writes():
            problems = board.section(edit.section).card(edit.card).problems
            if edit.place in self._typed and edit.cell not in problems:
                _write(cards, edit)
        return _pack_from(self._model, cards)

    def edit(self, edit: Edit) -> None:
        text = composed(clean(edit.text))  # as it will be saved, which may be longer
        edit, board = edit.model_copy(update={"text": text}), self._written()
        if edit.kind in ("type", "write", "add"):
            self._typed[edit.place], self.unsaved = edit.text, True
        if board.changes(edit):
            self._apply(board, edit)
            self.unsaved = True

    def save(self) -> None:
        if self.unsaved:
            pack = self.pack()
            self.files = self.files or PackFiles(shelf.new_path(f"My {shelf.noun_of(pack)}"))
            self.files.write(pack, self._unfinished(), self._photos.get)
            self.unsaved = False

    def save_as(self, path: Path) -> None:
        files = PackFiles(path)
        files.write(self.pack(), self._unfinished(), self._photos.get)
        self.files, self.unsaved = files, False

    def _written(self) -> Board:
        board = self._model.board(self._cards)
        sections = tuple(
            section.model_copy(update={"dropped": tuple(c for c, _ in self._dropped[section.name])})
            for section in board.sections
        )
        return board.model_copy(update={"sections": sections})

    def _apply(self, board: Board, edit: Edit) -> None:
        section = board.section(edit.section)
        cards, dropped = self._cards[section.name], self._dropped[section.name]
        keys, before = [card.key for card in cards], edit.before
        if edit.kind == "write":
            if section.has(edit.card):  # one that was dropped keeps its draft
                _write(self._cards, edit)
                del self._typed[edit.place]
            return
        if edit.kind == "picture":
            picture = board.picture(edit, randrange(SEEDS))
            _write(self._cards, edit.model_copy(update={"cell": "picture", "text": picture}))
            return
        if edit.kind == "add":
            row = {section.cells[0].name: tidied_text(self._typed.pop(edit.place))}
            card = _card_from(section, row, next(self._keys))
        elif edit.kind == "restore":
            card, before = dropped.pop([gone.key for gone, _ in dropped].index(edit.card))
        else:
            at = keys.index(edit.card)
            card = cards.pop(at)
            del keys[at]
            if edit.kind == "drop":
                dropped.append((card, "".join(keys[at : at + 1])))
                return
        cards.insert(keys.index(before) if before in keys else len(cards), card)

    def _unfinished(self) -> list[Unfinished]:
        found = []
        for section in self.board().sections:
            if section.answer.strip():
                found.append(Unfinished(section.name, 0, "", "", section.answer))
            for at, written in enumerate(self._cards[section.name]):
                card, name = section.card(written.key), section.cells[0].name
                first = tidied_text((written if name in card.problems else card).values[name])
                found += (
                    Unfinished(section.name, at, first, cell, card.values[cell])
                    for cell in card.problems
                )
        return found

    def _take_up(self, words: Unfinished) -> None:
        section = next((s for s in self._written().sections if s.name == words.section), None)
        if not section:
            return
        cards, name = self._cards[section.name], section.cells[0].name
        likely = (*cards[words.place : words.place + 1], *cards)
        same = (c for c in likely if section.shape != "list" or c.values[name] == words.first)
        if (card := next(same, None)) and words.cell in card.values:
            self._typed[f"{section.name}/{card.key}/{words.cell}"] = words.text
        else:  # if their card has gone, they are still shown
            place = f"{section.name}//"
            self._typed[place] = "\n".join(filter(None, (self._typed.get(place), words.text)))


def _write(cards: Cards, edit: Edit) -> None:
    cards[edit.section][:] = (
        card.model_copy(update={"values": card.values | {edit.cell: tidied_text(edit.text)}})
        if card.key == edit.card
        else card
        for card in cards[edit.section]
    )


def _cards_of(pack: Pack, keys: Iterator[int]) -> Cards:
    table, cards = pack.model_dump(), {}
    for section in pack.board({}).sections:
        parent, name = _place(table, section)
        held: Any = table if section.name == _TOP else parent[name]
        if section.shape == "column":
            held = {cell.name: entry for cell, entry in zip(section.cells, held, strict=True)}
        rows = held if section.shape == "list" else [held]
        cards[section.name] = [_card_from(section, row, next(keys)) for row in rows]
    return cards


def _card_from(section: Section, row: Mapping[str, object], key: int) -> BoardCard:
    """A cell that the row lacks starts empty, or at its least."""
    values = {c.name: str(row.get(c.name, c.span[0] if c.span else "")) for c in section.cells}
    listed = section.shape == "list"
    return BoardCard(key=str(key), values=values, movable=listed, droppable=listed)


def _pack_from(model: type[Pack], cards: Mapping[str, Sequence[BoardCard]]) -> Pack:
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
    """A section's name says where its keys are."""
    *outer, name = section.name.split(".")
    for key in outer:
        table = table.setdefault(key, {})
    return table, name


def pasted_column(text: str) -> list[str]:
    """A spreadsheet's cells. Of several columns, the wordiest, since the rest number it."""
    text = clean(text)
    rows = [line.split("\t") for line in text.split("\n")]
    if len(text) < csv.field_size_limit() and _QUOTED.search(text):
        rows = list(csv.reader(io.StringIO(text), "excel-tab"))
    rows = [row for row in rows if "".join(row).strip()]
    columns = [rows[0]] if len(rows) == 1 else _columns(rows)
    wordiest = max(columns, key=lambda cells: len("".join(cells)), default=[])
    return [" ".join(cell.split()) for cell in wordiest if cell.strip()]


def _columns(rows: list[list[str]]) -> list[list[str]]:
    widest = max(map(len, rows), default=0)
    return [[row[at] for row in rows if at < len(row)] for at in range(widest)]
