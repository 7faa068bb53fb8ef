"""A whole board, in lanes that scroll by themselves."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from coldopen.engine.boards import Board, Edit
from coldopen.errors import ColdOpenError
from coldopen_ui.boards.cell import CellBox
from coldopen_ui.boards.picture import Album
from coldopen_ui.boards.section import SectionView
from coldopen_ui.widgets.basic import STRETCH, announce, column, grow, label, row, say, scrolling
from coldopen_ui.widgets.dropped import has_picture, pictures_in


class BoardView(QWidget):
    def __init__(
        self,
        parent: QWidget,
        read: Callable[[], Board | None],
        edit: Callable[[Edit], None],
        album: Album,
    ) -> None:
        """Build it in its place: for each new parent, Qt would style all its widgets again."""
        super().__init__(parent)
        self._read, self._edit, board = read, edit, read()
        assert board
        self._open, self._sending = True, False
        self.problem = label(look="problem")
        self.sections: dict[str, SectionView] = {}
        self._lanes, across = [], row(gap=8)
        for number, share in enumerate(board.lanes):
            inside = column(gap=16)
            inside.setContentsMargins(0, 0, 4, 0)
            lane = scrolling(inside)
            for section in board.sections:
                if section.lane == number:
                    view = self.sections[section.name] = SectionView(
                        section, lane, self._send, album
                    )
                    view.rearranged.connect(self._rearranged)
                    inside.addWidget(view)
            inside.addLayout(column(STRETCH), 1)
            self._lanes.append(lane)
            across.addWidget(lane, share)
        column(self.problem, grow(across), on=self)
        self.problem.hide()
        self._following = QTimer(self, singleShot=True, interval=30)  # once layouts have settled
        self._following.timeout.connect(self._follow_focus)
        self.catch_up()
        widest = (s for s in board.sections if board.lanes[s.lane] == max(board.lanes))
        asking = (self.sections[section.name].answer for section in widest if section.question)
        self.setFocusProxy(next(asking, None) or self._boxes()[0])

    def catch_up(self, *, overrule: bool = False) -> None:
        """`overrule` replaces even what is being typed, as a strike must."""
        if self._open and not self._sending and (board := self._read()):
            for section in board.sections:
                self.sections[section.name].show_section(section, overrule)

    def rest(self) -> None:
        """Write what has been typed."""
        for box in self._boxes():
            box.rest()

    def close_board(self) -> None:
        """Nothing is read or edited afterwards."""
        self.rest()
        self._open = False

    def _boxes(self) -> list[CellBox]:
        cards = (card for section in self.sections.values() for card in section.cards.values())
        return [box for card in cards for box in card.boxes.values()]

    def _send(self, edit: Edit) -> bool:
        if not self._open:
            return False
        problem, self._sending = "", True  # it is drawn once, below, whatever is announced
        try:
            self._edit(edit)
        except ColdOpenError as error:
            problem = str(error)
            announce(self, problem)
        finally:
            self._sending = False
        say(self.problem, problem)
        self.catch_up()
        if edit.kind != "write":
            self._following.start()
        return not problem

    def _rearranged(self) -> None:
        stops = [stop for section in self.sections.values() for stop in section.stops()]
        for first, second in pairwise(filter(self.isAncestorOf, stops)):
            QWidget.setTabOrder(first, second)

    def _follow_focus(self) -> None:
        focus = QApplication.focusWidget()
        for lane in self._lanes:
            if focus and lane.isAncestorOf(focus) and (inside := lane.widget()):
                at = focus.cursorRect() if isinstance(focus, CellBox) else focus.rect()
                point = focus.mapTo(inside, at.center())
                lane.ensureVisible(0, point.y(), 0, 60)

    def showEvent(self, event: QShowEvent) -> None:
        if window := self.window().windowHandle():
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A picture dropped or pasted on a card is that card's, and not its text box's."""
        if isinstance(event, QDropEvent):
            at = self.mapFrom(self.window(), event.position().toPoint())
            held, target = event.mimeData(), self.childAt(at)
        elif isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            held, target = QApplication.clipboard().mimeData(), QApplication.focusWidget()
        else:
            return False
        cards = (card for section in self.sections.values() for card in section.cards.values())
        picture = next((c.picture for c in cards if target and c.isAncestorOf(target)), None)
        if not (picture and self.isVisible() and held and has_picture(held)):
            return False
        if isinstance(event, QDropEvent):
            event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        repeats = isinstance(event, QKeyEvent) and event.isAutoRepeat()
        if event.type() in (QEvent.Type.Drop, QEvent.Type.KeyPress) and not repeats:
            picture.take_photos(pictures_in(held))
        return True

    def event(self, event: QEvent) -> bool:
        """Undo here means the board's last drop or paste, never the table's last move."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo):
            focus = self.focusWidget()
            for section in self.sections.values() if event.type() == QEvent.Type.KeyPress else ():
                if focus and section.isAncestorOf(focus):
                    section.take_back()
            event.accept()
            return True
        return super().event(event)
