"""A seat's board, the same for the laptop and its phone.

Like any secret aside, an edit leaves no step, and undo leaves it alone.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from coldopen.engine.boards import Board, Edit
from coldopen.engine.views import Panel
from coldopen.errors import ColdOpenError, IllegalMove, InvalidInput
from coldopen.service.changes import Change, Writer
from coldopen.service.drafts import LAPTOP, Drafts, Typing
from coldopen.storage.clips import ClipRows
from coldopen.storage.drafts import Draft, Receipts
from coldopen.storage.texts import new_passage
from coldopen.story.story import Story
from coldopen.words import only, quoted_in
from coldopen.words.merge import merged

_WORDED = ("write", "add")


class Boards:
    """Edits are taken in a pause and after the end too, since they may have been typed before."""

    def __init__(self, story: Story, writer: Writer, drafts: Drafts) -> None:
        self._story, self._writer, self._drafts = story, writer, drafts
        self._built: tuple[object, dict[int, Board | None]] = None, {}

    def of(self, seat: int) -> Board | None:
        """With whatever has been typed on it, and not yet written."""
        board, boxes = self._written(seat), self._in_use(seat)
        typed = {place: box.text for place, box in boxes.items() if box.live or box.awaited}
        return board and board.with_drafts(
            typed.get, [p for p, box in boxes.items() if box.awaited]
        )

    def places(self, seat: int) -> dict[str, str]:
        """Each cell and each section's answer, with its value as the rules give it."""
        board, values = self._as_ruled(seat), {}
        for section in board.sections if board else ():
            values[f"{section.name}//"] = ""
            for card in (*section.cards, *section.dropped):
                values |= {f"{section.name}/{card.key}/{n}": v for n, v in card.values.items()}
        return values

    def boxes(self, seat: int) -> dict[str, Draft]:
        return {place: self._box(seat, place, value) for place, value in self.places(seat).items()}

    def box(self, seat: int, place: str) -> Draft | None:
        value = self.places(seat).get(place)
        return None if value is None else self._box(seat, place, value)

    def _box(self, seat: int, place: str, value: str) -> Draft:
        text = next(iter(quoted_in(value)), None)
        return self._drafts.get(f"board/{seat}/{place}", text, "" if text else value)

    def _in_use(self, seat: int) -> dict[str, Draft]:
        """Reading every box of a long plan would slow each key."""
        awaited = {row.text for row in ClipRows(self._story.file).that_are("awaited")}
        return {
            place: self._box(seat, place, value)
            for place, value in self.places(seat).items()
            if self._drafts.is_live(f"board/{seat}/{place}")
            or (awaited and awaited.intersection(quoted_in(value)))
        }

    def pinned(self, seat: int) -> Sequence[Panel]:
        reader = self._story.reader(seat)
        return [reader.model(panel) for panel in self._story.rules.pinned(self._story.state, seat)]

    def edit(self, seat: int, edit: Edit) -> None:
        """For a front end that always has the board as it is, so that its words are the box's."""
        box = self.box(seat, edit.place)
        if box and edit.kind in ("type", "write", "add") and box.text != edit.text:
            typing = Typing(box, edit.text, edit.afresh)
            self._drafts.type(typing, LAPTOP.key, self._story.person(seat), box)
        if edit.kind != "type":
            self.change(seat, edit)

    def loose_words(self, seat: int) -> Draft:
        """Those typed behind a seat's curtain, into no box. They wait as words not sent."""
        return self._drafts.get(f"board/{seat}/loose")

    def type_loose(self, seat: int, text: str) -> None:
        typing = Typing(self.loose_words(seat), text)
        self._drafts.type(typing, LAPTOP.key, self._story.person(seat))

    def change(self, seat: int, edit: Edit, receipt: str | None = None) -> None:
        """What is written is what the cell's box has. Words that are refused stay in it."""
        if not (board := self._written(seat)):
            raise IllegalMove("That seat has no board.")
        box = self.box(seat, edit.place) or Draft("")
        if edit.kind == "write":
            edit = edit.model_copy(update={"text": box.text})
        if board.changes(edit) and not (edit.kind == "write" and box.awaited):
            state, cells = self._story.state.draft(), board.section(edit.section)
            number = edit.kind == "write" and bool(cells.cell(edit.cell).span)
            with self._drafts.transaction():
                value = self._use(box, edit.text, seat, number) if edit.kind in _WORDED else None
                self._story.rules.edit_board(state, edit, value)
                self._story.steps.write_state(self._story.step, state)
                Receipts(self._story.file).add(receipt)
            self._story.reload()
            self._writer.announce(Change("secret"))
        elif edit.kind == "write" and box.live and not box.awaited:
            cell = board.section(edit.section).cell(edit.cell)
            if not (box.has_words and cell.problem(box.text)):  # it has nothing that the card lacks
                self._drafts.discard(box.key)
            if not box.has_words and cell.problem(""):
                raise InvalidInput(f"“{cell.label}” cannot be empty, so it keeps what it had.")

    def _use(self, box: Draft, text: str, seat: int, number: bool) -> int | None:
        """Whatever was heard or typed into the box after these words stays there."""
        words = text.strip()
        if words and not number:
            value: int | None = self._drafts.take(box, words, only(seat))
        else:
            value = int(words) if number else None
            self._drafts.clear(box.key)
        if rest := merged(text, "", box.text):
            self._drafts.put(replace(box, text=rest, passage=new_passage()))
        return value

    def write_drafts(self, seat: int) -> None:
        """Those that speech, a crash or a lost phone left behind."""
        board, boxes = self.of(seat), self.boxes(seat)
        for edit in board.writes() if board else ():
            if boxes[edit.place].live:
                with suppress(ColdOpenError):  # it stays as a draft
                    self.change(seat, edit)

    def _written(self, seat: int) -> Board | None:
        board = self._as_ruled(seat)
        return board and self._story.reader(seat).model(board)

    def _as_ruled(self, seat: int) -> Board | None:
        """Built once for each state, since every key asks for it."""
        if self._built[0] is not (state := self._story.state):
            self._built = state, {}
        if seat not in (boards := self._built[1]):
            boards[seat] = self._story.rules.board(state, seat)
        return boards[seat]
