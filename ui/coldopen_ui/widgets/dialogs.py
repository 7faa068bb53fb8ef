"""Dialogs. Each keeps its window's pause and blank keys working."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QDialog, QLabel, QWidget

from coldopen.errors import ColdOpenError
from coldopen_ui.system import geometry
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import STRETCH, Button, column, label, row, say, scrolling
from coldopen_ui.widgets.gestures import guard

EVERYWHERE = "everywhere"
"""The property of a window's actions that its dialogs share."""


def shared_actions(widget: QWidget) -> list[QAction]:
    return [action for action in widget.window().actions() if action.property(EVERYWHERE)]


class Dialog(QDialog):
    """It is deleted when it closes, so read its widgets in a slot of `accepted`."""

    _scrolls = False

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        guard(self)
        if parent:
            self.addActions(shared_actions(parent))

    def fit(self, width: int, height: int) -> None:
        """Take this size, or as much of it as the screen has."""
        self.resize(QSize(width, height).boundedTo(geometry.room_for(self)))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.LayoutRequest):
            self._scroll_if_too_large()
        return super().event(event)

    def _scroll_if_too_large(self) -> None:
        layout, room = self.layout(), geometry.room_for(self)
        if not layout or self._scrolls:
            return
        least = layout.totalMinimumSize()
        wrapped = layout.minimumHeightForWidth(min(self.width(), room.width()))
        if least.width() > room.width() or max(least.height(), wrapped) > room.height():
            self._scrolls, focus = True, self.focusWidget()
            column(scrolling(layout), on=self)
            self.setMinimumSize(0, 0)
            self.resize(QSize(max(self.width(), least.width() + 12), room.height()).boundedTo(room))
            if focus:
                focus.setFocus()
        elif wrapped > self.height():  # Qt gives a new window two thirds of the screen at most
            self.resize(self.width(), wrapped)


class Message(Dialog):
    """A heading, some words and buttons. The first choice is the usual one."""

    def __init__(
        self,
        parent: QWidget | None,
        heading: str,
        text: str,
        choices: Mapping[str, Callable[[], object]] | None = None,
        *,
        danger: bool = False,
    ) -> None:
        super().__init__(parent, "Cold Open")
        self.heading, self.text = heading, text
        leave = Button("Cancel" if choices else "OK", self.reject)
        buttons = [leave]
        for index, (words, job) in enumerate((choices or {}).items()):
            look = "" if index else "danger" if danger else "primary"
            buttons.insert(1, Button(words, self.accept, look))
            buttons[1].clicked.connect(lambda _=False, job=job: job())
        body = label(text)
        body.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        choose = row(STRETCH, *buttons)
        wide = sum(button.sizeHint().width() + 8 for button in buttons) + 48
        if wide > geometry.room_for(self).width():
            choose.setDirection(QBoxLayout.Direction.BottomToTop)
            wide = 0
        column(label(heading, "heading"), body, 8, choose, margin=24, on=self)
        self.setAccessibleDescription(f"{heading}. {text}")
        self.setMinimumWidth(max(wide, theme.scaled(460)))
        (leave if danger else buttons[-1]).setFocus()


def tell(parent: QWidget | None, heading: str, text: str) -> None:
    """Like `ask`, it returns at once."""
    Message(parent, heading, text).open()


def ask(
    parent: QWidget | None,
    heading: str,
    text: str,
    choices: Mapping[str, Callable[[], object]],
    *,
    danger: bool = False,
) -> Message:
    question = Message(parent, heading, text, choices, danger=danger)
    question.open()
    return question


def show_on_desktop(parent: QWidget, path: Path) -> None:
    """Open a file or a folder with whatever the desktop uses for it."""
    from PySide6.QtCore import QUrl
    from PySide6.QtGui import QDesktopServices

    if not QDesktopServices.openUrl(QUrl.fromLocalFile(str(path))):
        tell(parent, "No program here would open it", f"You will find it at {path}")


@contextmanager
def reporting_errors(parent: QWidget | None, heading: str) -> Iterator[None]:
    """Show a refusal, and leave the rest of the block undone."""
    try:
        yield
    except ColdOpenError as error:
        tell(parent, heading, str(error))


@contextmanager
def showing_errors(problem: QLabel) -> Iterator[None]:
    """The same in a label, for a refusal that belongs beside what was typed."""
    try:
        yield
    except ColdOpenError as error:
        say(problem, str(error))
