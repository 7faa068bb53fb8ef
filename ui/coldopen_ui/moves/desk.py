"""A seat's board behind the curtain."""

from PySide6.QtWidgets import QBoxLayout, QCheckBox, QWidget

from coldopen_ui.boards.in_play import StoryBoard
from coldopen_ui.journal.unsent import Unsent
from coldopen_ui.moves.pinned import Keeper
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import column, explain

_MINE = "Your notes stay beside the moves, and nobody is asked to pass the laptop to you."


class Desk(QWidget):
    def __init__(
        self, parent: QWidget, controller: Controller, seat: int, keeper: Keeper, head: QBoxLayout
    ) -> None:
        super().__init__(parent)
        if controller.service.boards.pinned(seat):
            self.mine = QCheckBox("This laptop is mine")
            explain(self.mine, _MINE)
            self.mine.setChecked(keeper.seat == seat)
            self.mine.toggled.connect(lambda on: keeper.set_seat(seat if on else None))
            head.insertWidget(1, self.mine)
        self.unsent = Unsent(controller, secret=True)
        page = column(head, self.unsent, on=self)
        self.board = StoryBoard(self, controller, seat)
        page.addWidget(self.board, 1)
        self.unsent.catch_up()

    def close_desk(self) -> None:
        self.board.close_board()
