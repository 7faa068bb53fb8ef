"""A story's boards, kept in step with it: a seat's own, and who's who for the whole table."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from coldopen.service import LAPTOP, Change, Destination
from coldopen.service.figures import TITLE
from coldopen.words import Who
from coldopen_ui.boards.cell import CellBox
from coldopen_ui.boards.picture import Album
from coldopen_ui.boards.view import BoardView
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import Button, column, grow, label, row
from coldopen_ui.widgets.dialogs import Dialog
from coldopen_ui.widgets.theme import scaled

_HOW = "Click a picture for another, or drop a photo on its card."


class StoryBoard(BoardView):
    def __init__(self, parent: QWidget, controller: Controller, who: Who) -> None:
        """With no seat, it is who's who."""
        service, boards = controller.service, controller.service.boards
        boards.write_drafts(who)
        read = partial(boards.of, who, figures=who is None)
        super().__init__(parent, read, partial(boards.edit, who), Album.of(service, who))
        self._service, self._who = service, who
        controller.changed.connect(self._changed)
        for signal in (
            controller.secret_changed,
            controller.journal_changed,
            controller.draft_changed,
        ):
            signal.connect(self._written)

    def close_board(self) -> None:
        super().close_board()
        self._service.boards.write_drafts(self._who)

    def speech_destination(self) -> Destination | None:
        """The cell that has the focus."""
        cell, service = QApplication.focusWidget(), self._service
        if not isinstance(cell, CellBox) or cell.cell.span:
            return None
        box, speaker = service.boards.box(self._who, cell.place), service.story.person(self._who)
        return service.dictation.to_box(box, LAPTOP.key, speaker, cell.cell.limit) if box else None

    def _changed(self, change: Change) -> None:
        self.catch_up(overrule=change.kind == "strike")

    def _written(self) -> None:
        self.catch_up()


class WhosWhoDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, TITLE)
        about = column(label(TITLE, "heading"), label(_HOW, "muted"), gap=2)
        head = row(grow(about), Button("Done", self.accept, "primary"))
        page = column(head, margin=16, on=self)
        self.board = StoryBoard(self, controller, None)
        page.addWidget(self.board, 1)
        self.setAcceptDrops(True)
        self.finished.connect(self.board.close_board)
        controller.pause_changed.connect(self.reject)
        self.fit(scaled(980), scaled(720))
        self.board.setFocus()
