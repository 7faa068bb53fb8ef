"""A pack that is being written on its board."""

from itertools import count
from pathlib import Path
from typing import Self

from coldopen.engine.boards import Board, BoardCard, Edit
from coldopen.engine.packs import Pack, composed, open_pack, tidied_text
from coldopen.games import Game
from coldopen.words import NAME_LIMIT, clean
from coldopen.workshop import shelf
from coldopen.workshop.cards import Cards, card_from, cards_of, pack_from
from coldopen.workshop.files import PackFiles, Unfinished


class PackDraft:
    """`edit` changes memory alone, and whoever owns a timer calls `save` soon after."""

    def __init__(self, pack: Pack, files: PackFiles | None = None, warning: str = "") -> None:
        """A new pack has no files until there is something to save."""
        self.files, self.warning = files, warning
        self.unsaved = False
        self._model, self._keys = type(pack), count()
        self._cards = cards_of(pack, self._keys)
        self._dropped: dict[str, list[tuple[BoardCard, str]]] = {name: [] for name in self._cards}
        """Each with the key of the card that it stood before."""
        self._typed: dict[str, str] = {}
        for words in files.unfinished() if files else ():
            self._take_up(words)

    @classmethod
    def open(cls, path: Path, game: Game) -> Self:
        read = open_pack(path, [shelf.model_of(game)])
        return cls(read.pack, PackFiles(path, read.pack), read.warning(secrets=True))

    @classmethod
    def copy(cls, pack: Pack) -> Self:
        ending = ", a copy"
        title = pack.title[: NAME_LIMIT - len(ending)].rstrip() + ending
        draft = cls(pack.model_copy(update={"title": title}))
        draft.unsaved = True
        return draft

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
        return pack_from(self._model, cards)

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
            self.files.write(pack, self._unfinished())
            self.unsaved = False

    def save_as(self, path: Path) -> None:
        files = PackFiles(path)
        files.write(self.pack(), self._unfinished())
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
        if edit.kind == "add":
            row = {section.cells[0].name: tidied_text(self._typed.pop(edit.place))}
            card = card_from(section, row, next(self._keys))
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
