"""The boards of a seat, or of the laptop: its own, if it has one, and who's who.

Like any aside, an edit leaves no step, and undo leaves it alone.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from coldopen.engine.boards import Board, Edit
from coldopen.engine.views import Panel
from coldopen.errors import ColdOpenError, IllegalMove, InvalidInput
from coldopen.service.changes import Change, Writer
from coldopen.service.drafts import LAPTOP, Drafts, Typing
from coldopen.service.figures import PREFIX, Figures
from coldopen.storage.clips import ClipRows
from coldopen.storage.drafts import Draft, Receipts
from coldopen.storage.texts import new_passage
from coldopen.story.story import Story
from coldopen.words import TextId, Who, only, quoted_in
from coldopen.words.merge import merged

_WORDED = ("write", "add")


def box_key(who: Who, place: str) -> str:
    return f"board/{'table' if who is None else who}/{place}"


def place_of(key: str) -> tuple[Who, str]:
    _, owner, place = key.split("/", 2)
    return None if owner == "table" else int(owner), place


class Boards:
    """Edits are taken in a pause and after the end too, since they may have been typed before."""

    def __init__(self, story: Story, writer: Writer, drafts: Drafts, figures: Figures) -> None:
        self._story, self._writer, self._drafts, self._figures = story, writer, drafts, figures
        self._built: tuple[object, dict[int, Board | None]] = None, {}

    def of(self, who: Who, figures: bool = False) -> Board | None:
        """With whatever has been typed on it, and not yet written."""
        board, boxes = self._written(who, figures), self._in_use(who, figures)
        typed = {place: box.text for place, box in boxes.items() if box.live or box.awaited}
        return board and board.with_drafts(
            typed.get, [p for p, box in boxes.items() if box.awaited]
        )

    def boxes(self, who: Who, figures: bool = False) -> dict[str, Draft]:
        return {at: self._box(who, at, value) for at, value in self._places(who, figures).items()}

    def box(self, who: Who, place: str) -> Draft | None:
        value = self._places(who, place.startswith(PREFIX)).get(place)
        return None if value is None else self._box(who, place, value)

    def _places(self, who: Who, figures: bool) -> dict[str, str]:
        """Each cell and each section's answer, with its value as the rules give it."""
        board, values = self._as_ruled(who, figures), {}
        for section in board.sections if board else ():
            values[f"{section.name}//"] = ""
            for card in (*section.cards, *section.dropped):
                words = section.words(card).items()
                values |= {f"{section.name}/{card.key}/{name}": value for name, value in words}
        return values

    def _box(self, who: Who, place: str, value: str) -> Draft:
        text = next(iter(quoted_in(value)), None)
        return self._drafts.get(box_key(who, place), text, "" if text else value)

    def _in_use(self, who: Who, figures: bool) -> dict[str, Draft]:
        """Reading every box of a long plan would slow each key."""
        awaited = {row.text for row in ClipRows(self._story.file).that_are("awaited")}
        return {
            place: self._box(who, place, value)
            for place, value in self._places(who, figures).items()
            if self._drafts.is_live(box_key(who, place))
            or (awaited and awaited.intersection(quoted_in(value)))
        }

    def pinned(self, seat: int) -> Sequence[Panel]:
        reader = self._story.reader(seat)
        return [reader.model(panel) for panel in self._story.rules.pinned(self._story.state, seat)]

    def edit(self, seat: Who, edit: Edit) -> None:
        """For a front end that always has the board as it is, so that its words are the box's."""
        box = self.box(seat, edit.place)
        if box and edit.kind in ("type", "write", "add") and box.text != edit.text:
            typing = Typing(box, edit.text, edit.afresh)
            self._drafts.type(typing, LAPTOP.key, self._story.person(seat), box)
        if edit.kind != "type":
            self.change(seat, edit)

    def loose_words(self, seat: int) -> Draft:
        """Those typed behind a seat's curtain, into no box. They wait as words not sent."""
        return self._drafts.get(box_key(seat, "loose"))

    def type_loose(self, seat: int, text: str) -> None:
        typing = Typing(self.loose_words(seat), text)
        self._drafts.type(typing, LAPTOP.key, self._story.person(seat))

    def change(self, who: Who, edit: Edit, receipt: str | None = None) -> None:
        """What is written is what the cell's box has. Words that are refused stay in it."""
        figures = edit.section.startswith(PREFIX)
        if not (board := self._written(who, figures)):
            raise IllegalMove("That seat has no board.")
        box = self.box(who, edit.place) or Draft("")
        if edit.kind == "write":
            edit = edit.model_copy(update={"text": box.text})
        if board.changes(edit) and not (edit.kind == "write" and box.awaited):
            if who is not None and not figures:
                self._change_own(who, board, edit, box, receipt)
            else:
                keep, used = partial(self._share, box, edit), partial(self._used, box, edit)
                self._figures.apply(edit, keep, receipt, used)
        elif edit.kind == "write" and box.live and not box.awaited:
            cell = board.section(edit.section).cell(edit.cell)
            if not (box.has_words and cell.problem(box.text)):  # it has nothing that the card lacks
                self._drafts.discard(box.key)
            if not box.has_words and cell.problem(""):
                raise InvalidInput(f"“{cell.label}” cannot be empty, so it keeps what it had.")

    def _change_own(
        self, seat: int, board: Board, edit: Edit, box: Draft, receipt: str | None
    ) -> None:
        if edit.kind == "enter":
            ruled = self._as_ruled(seat, figures=False)
            assert ruled
            section = ruled.section(edit.section)
            self._figures.bring_in(section, section.card(edit.card), receipt)
            return
        state, words = self._story.state.draft(), edit.text.strip()
        value: int | str | None = None
        with self._drafts.transaction():
            if edit.kind == "picture":
                value = board.picture(edit, self._story.whos_who().seed_of(edit.place))
            elif edit.kind == "write" and board.section(edit.section).cell(edit.cell).span:
                value = int(words)
            elif edit.kind in _WORDED and words:
                value = self._drafts.take(box, words, only(seat))
            self._used(box, edit)
            self._story.rules.edit_board(state, edit, value)
            self._story.amend(state)
            Receipts(self._story.file).add(receipt)
        self._story.reload()
        self._writer.announce(Change("secret"))

    def _share(self, box: Draft, edit: Edit, words: str) -> TextId:
        """A cell's first words join any that others have begun for it, as a rewording would."""
        text = self._drafts.take(box, words)
        for who in (None, *self._story.state.seats) if edit.kind == "write" else ():
            if (other := self.box(who, edit.place)) and other.live and other.has_words:
                both = merged(self._places(who, True)[edit.place], words, other.text)
                self._drafts.put(replace(other, text=both, source=text))
        return text

    def _used(self, box: Draft, edit: Edit) -> None:
        """Whatever was heard or typed into the box after the edit's words stays there."""
        if edit.kind in _WORDED:
            self._drafts.clear(box.key)
            if rest := merged(edit.text, "", box.text):
                self._drafts.put(replace(box, text=rest, passage=new_passage()))

    def write_drafts(self, who: Who) -> None:
        """Those that speech, a crash or a lost phone left behind."""
        for figures in (False, True):
            boxes = self._in_use(who, figures)
            board = self.of(who, figures) if boxes else None
            for edit in board.writes() if board else ():
                if edit.place in boxes and boxes[edit.place].live:
                    with suppress(ColdOpenError):  # it stays as a draft
                        self.change(who, edit)

    def _written(self, who: Who, figures: bool) -> Board | None:
        board = self._as_ruled(who, figures)
        return board and self._story.reader(who).model(board)

    def _as_ruled(self, who: Who, figures: bool) -> Board | None:
        """Built once for each state, since every key asks for it."""
        if figures or who is None:
            return self._figures.board() if figures else None
        if self._built[0] is not (state := self._story.state):
            self._built = state, {}
        if who not in (boards := self._built[1]):
            boards[who] = self._story.rules.board(state, who)
        return boards[who]
