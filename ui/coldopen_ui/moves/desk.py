"""A seat's board behind the curtain, kept in step with its story."""

from functools import partial

from PySide6.QtWidgets import QApplication, QBoxLayout, QCheckBox, QWidget

from coldopen.service import LAPTOP, Change, Destination
from coldopen_ui.boards.cell import CellBox
from coldopen_ui.boards.view import BoardView
from coldopen_ui.journal.unsent import Unsent
from coldopen_ui.moves.pinned import Keeper
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import column, explain, grow

_MINE = "Your notes stay beside the moves, and nobody is asked to pass the laptop to you."


class Desk(QWidget):
    def __init__(self, controller: Controller, seat: int, keeper: Keeper, head: QBoxLayout) -> None:
        super().__init__()
        self._service, self._seat = controller.service, seat
        self._boards = controller.service.boards
        self._boards.write_drafts(self._seat)
        self.board = BoardView(partial(self._boards.of, seat), partial(self._boards.edit, seat))
        if self._boards.pinned(seat):
            self.mine = QCheckBox("This laptop is mine")
            explain(self.mine, _MINE)
            self.mine.setChecked(keeper.seat == seat)
            self.mine.toggled.connect(lambda on: keeper.set_seat(seat if on else None))
            head.insertWidget(1, self.mine)
        self.unsent = Unsent(controller, secret=True)
        column(head, self.unsent, grow(self.board), on=self)
        self.unsent.catch_up()
        controller.changed.connect(self._changed)
        for signal in (
            controller.secret_changed,
            controller.journal_changed,
            controller.draft_changed,
        ):
            signal.connect(self._catch_up)

    def close_desk(self) -> None:
        self.board.close_board()
        self._boards.write_drafts(self._seat)

    def speech_destination(self) -> Destination | None:
        """The cell that has the focus."""
        cell, service = QApplication.focusWidget(), self._service
        if not isinstance(cell, CellBox) or cell.cell.span:
            return None
        box, speaker = self._boards.box(self._seat, cell.place), service.story.person(self._seat)
        return service.dictation.to_box(box, LAPTOP.key, speaker, cell.cell.limit) if box else None

    def _changed(self, change: Change) -> None:
        self.board.catch_up(overrule=change.kind == "strike")

    def _catch_up(self) -> None:
        self.board.catch_up()
