"""A seat's board, the same for the laptop and its phone."""

from collections.abc import Sequence

from coldopen.engine.boards import Board, Edit
from coldopen.engine.views import Panel
from coldopen.errors import IllegalMove, InvalidInput
from coldopen.service.changes import Change
from coldopen.service.drafts import Drafts
from coldopen.service.writer import Writer
from coldopen.storage.receipts import Receipts
from coldopen.story.board_edits import board_of, write_edit
from coldopen.story.story import Story
from coldopen.words import clean


class Boards:
    """Edits are taken in a pause and after the end too, since they may have been typed before."""

    def __init__(self, story: Story, writer: Writer, drafts: Drafts) -> None:
        self._story, self._writer, self._drafts = story, writer, drafts
        self._receipts = Receipts(story.file)

    def of(self, seat: int) -> Board | None:
        """With whatever has been typed on it, and not yet written."""
        board = board_of(self._story, seat)
        return board and board.with_drafts(lambda at: self._drafts.get(_key(seat, at)) or None)

    def pinned(self, seat: int) -> Sequence[Panel]:
        reader = self._story.reader(seat)
        return [reader.model(panel) for panel in self._story.rules.pinned(self._story.state, seat)]

    def edit(self, seat: int, edit: Edit, receipt: str | None = None) -> None:
        """Words that are refused, or cannot be saved, stay as a draft."""
        if receipt in self._receipts:
            return
        if not (board := board_of(self._story, seat)):
            raise IllegalMove("That seat has no board.")
        edit = edit.model_copy(update={"text": clean(edit.text)})
        section, key = board.section(edit.section), _key(seat, edit.place)
        if edit.kind == "add":
            self._drafts.set(key, edit.text)
        changes = board.changes(edit)
        if edit.kind in ("type", "write"):
            same = edit.card and section.card(edit.card).values[edit.cell] == edit.text.strip()
            self._drafts.set(key, "" if same else edit.text)
        if edit.kind == "write" and not edit.text and section.cell(edit.cell).problem(""):
            # No draft is kept of an empty box, so the board itself cannot say why it fills again.
            label = section.cell(edit.cell).label
            raise InvalidInput(f"“{label}” cannot be empty, so it keeps what it had.")
        if changes:
            used = [key] if edit.kind in ("write", "add") else []
            with self._writer.saving(), self._story.file.transaction():
                write_edit(self._story, seat, edit)
                self._drafts.write_empty(used)
                if receipt is not None:
                    self._receipts.add(receipt)
            self._drafts.forget(used)
            self._story.reload()
            self._writer.announce(Change("secret", seat=seat))

    def write_drafts(self, seat: int) -> None:
        """Those that a crash or a lost phone left behind."""
        board = self.of(seat)
        for edit in board.writes() if board else ():
            if self._drafts.get(_key(seat, edit.place)):
                self.edit(seat, edit)


def _key(seat: int, place: str) -> str:
    return f"board/{seat}/{place}"
