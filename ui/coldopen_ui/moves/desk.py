"""A seat's board behind the curtain, kept in step with its story."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QCheckBox, QWidget

from coldopen.errors import ColdOpenError
from coldopen.service import Change
from coldopen_ui.boards.view import BoardView
from coldopen_ui.moves.pinned import Keeper
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import column, explain

_MINE = "Your notes stay beside the moves, and nobody is asked to pass the laptop to you."


class Desk(QWidget):
    def __init__(self, controller: Controller, seat: int, keeper: Keeper, head: QBoxLayout) -> None:
        super().__init__()
        self._boards, self._seat = controller.service.boards, seat
        self._write_drafts()
        self.board = BoardView(partial(self._boards.of, seat), partial(self._boards.edit, seat))
        if self._boards.pinned(seat):
            self.mine = QCheckBox("This laptop is mine")
            explain(self.mine, _MINE)
            self.mine.setChecked(keeper.seat == seat)
            self.mine.toggled.connect(lambda on: keeper.set_seat(seat if on else None))
            head.insertWidget(1, self.mine)
        column(head, self.board, on=self).setStretch(1, 1)
        controller.changed.connect(self._changed)
        for signal in (controller.secret_changed, controller.journal_changed):
            signal.connect(self._catch_up)

    def close_desk(self) -> None:
        self.board.close_board()
        self._write_drafts()

    def _write_drafts(self) -> None:
        with suppress(ColdOpenError):  # they stay as drafts, and the window says why
            self._boards.write_drafts(self._seat)

    def _changed(self, change: Change) -> None:
        self.board.catch_up(overrule=change.kind == "strike")

    def _catch_up(self) -> None:
        self.board.catch_up()
