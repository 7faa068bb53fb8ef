"""Which screen the table display is on, and what happens when screens come and go."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from coldopen_ui.display.awake import StayAwake
from coldopen_ui.display.titles import Invitation
from coldopen_ui.display.window import DisplayWindow
from coldopen_ui.story.controller import Controller
from coldopen_ui.system import application
from coldopen_ui.system.exposure import room_screen
from coldopen_ui.system.full_screen import fill
from coldopen_ui.system.geometry import restore_geometry, saved_geometry
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.view import Drawing
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import discard, label

_SETTLING = 250  # milliseconds for the desktop to rearrange itself after a screen comes or goes
_IDENTIFYING = 3000
_BETWEEN = 16
_LARGEST, _KEEP_SHAPE = QSize(960, 540), Qt.AspectRatioMode.KeepAspectRatio


def screen_name(screen: QScreen) -> str:
    size = screen.size() * screen.devicePixelRatio()
    number = QGuiApplication.screens().index(screen) + 1
    return f"Screen {number}: {screen.name()}, {size.width()}×{size.height()}"


class Projector(QObject):
    """While it is on, there is a window, unless its screen has been unplugged."""

    changed = Signal()

    def __init__(self, control: QWidget, settings: Settings, keys: Sequence[QAction]) -> None:
        super().__init__(control)
        self.on = False
        self.window: DisplayWindow | None = None
        self.unseen: DisplayWindow | None = None
        """A second window, on no screen, whose pictures go to televisions."""
        self.awake: StayAwake | None = None
        self._control, self._settings, self._keys = control, settings, keys
        self._controller: Controller | None = None
        self._invitation: Invitation | None = None
        self._replay: Drawing | None = None
        self._blank = False
        self._made_room = ""
        """Where the controls were before they moved aside for the window."""
        self._filling: QScreen | None = None
        self._later = QTimer(self, singleShot=True, interval=_SETTLING)
        self._later.timeout.connect(self._screens_changed)
        application().screenRemoved.connect(self._unplugged)
        application().screenAdded.connect(self._look_again_soon)

    @property
    def windows(self) -> list[DisplayWindow]:
        return [window for window in (self.window, self.unseen) if window]

    def set_unseen(self, window: DisplayWindow | None) -> None:
        if old := self.unseen:
            old.attach(None)
            discard(old)
        self.unseen = window
        if window:
            self._bring_up_to_date(window)
        self.changed.emit()

    def attach(self, controller: Controller | None) -> None:
        self._controller = controller
        for window in self.windows:
            window.attach(controller)

    def invite(self, invitation: Invitation | None) -> None:
        self._invitation = invitation
        for window in self.windows:
            window.invite(invitation)

    def replay(self, table: Drawing | None, animate: bool) -> None:
        self._replay = table
        for window in self.windows:
            window.replay(table, animate)

    def set_blank(self, blank: bool) -> None:
        self._blank = blank
        for window in self.windows:
            window.set_blank(blank)
        self.changed.emit()

    def switch(self, on: bool) -> None:
        self.shut()
        self.on = on
        self._settings.set(display_open=on)
        if on:
            self.awake = StayAwake()
            self._open(self._clear_a_screen())
        self.changed.emit()

    def shut(self) -> None:
        """Close the window, and leave the settings to open it next time."""
        self._close_window()
        self.on = False
        if self.awake:
            self.awake.release()

    def choose(self, screen: QScreen) -> None:
        """Choosing the control window's screen moves that window to another."""
        free = self._other_screen()
        self._settings.set(display_screen=screen.name())
        self.shut()
        if screen is self._control.screen() and free:
            self._move_control(free)
        self.on, self.awake = True, StayAwake()
        self._settings.set(display_open=True)
        self._open(screen if free else None)
        self.changed.emit()

    def swap(self) -> None:
        self.choose(self._control.screen())

    def identify(self) -> None:
        for screen in QGuiApplication.screens():
            sign = label(screen_name(screen), wrap=False)
            sign.setParent(self._control, Qt.WindowType.ToolTip)
            sign.setStyleSheet(
                f"background: {theme.GOLD}; color: {theme.INK}; font-size: 44px; padding: 40px"
            )
            sign.adjustSize()
            sign.setScreen(screen)
            sign.move(screen.geometry().center() - sign.rect().center())
            sign.show()
            QTimer.singleShot(_IDENTIFYING, sign, sign.deleteLater)

    def _clear_a_screen(self) -> QScreen | None:
        """The screen to fill. Controls that a shut lid left on the room's screen go home first."""
        room, other = room_screen(self._settings), self._other_screen()
        if room and other and _same(room, self._control.screen()):
            self._move_control(other)
            return room
        return other

    def _other_screen(self) -> QScreen | None:
        """The remembered screen if it is free, or else any that the control window is not on."""
        others = [s for s in QGuiApplication.screens() if not _same(s, self._control.screen())]
        now = self._settings.now
        others.sort(key=lambda s: (s.name() != now.display_screen, s.name() != now.room_screen))
        return others[0] if others else None

    def _move_control(self, screen: QScreen) -> None:
        control, room = self._control, screen.availableGeometry()
        state = control.windowState()
        control.setWindowState(Qt.WindowState.WindowNoState)
        control.setScreen(screen)
        border = control.frameSize() - control.size()  # none of it may stay on the room's screen
        control.resize(control.size().boundedTo(room.size() - border))
        control.move(room.center() - QRect(QPoint(), control.size() + border).center())
        control.setWindowState(state)

    def _open(self, screen: QScreen | None) -> None:
        self.window = window = DisplayWindow(self._settings)
        self._filling = screen
        window.addActions(list(self._keys))
        window.closed.connect(lambda: self.switch(False))
        if screen:
            self._settings.set(room_screen=screen.name())
            # Keys must go on reaching the table, which the desktop would not leave the focus with.
            window.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
            fill(window, screen)
            window.setCursor(Qt.CursorShape.BlankCursor)
            window.show()
            window.windowHandle().screenChanged.connect(self._look_again_soon)
            self._control.activateWindow()
        else:
            clear = self._place_clear_of_the_moves(window)
            window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            window.setFocus()  # once clicked it has the keys, and words are passed on from there
            window.showNormal()
            if not clear:  # a call can share it from behind the controls
                self._control.raise_()
        self._bring_up_to_date(window)

    def _place_clear_of_the_moves(self, window: DisplayWindow) -> bool:
        """Moves are made all over the controls, so it goes beside them. False if it cannot."""
        control, room = self._control, self._control.screen().availableGeometry()
        restored = restore_geometry(window, self._settings.now.display_place)
        if restored and not window.geometry().intersects(control.frameGeometry()):
            return True
        window.setWindowState(Qt.WindowState.WindowNoState)
        frame, border = control.frameGeometry(), control.frameSize() - control.size()
        left, right = frame.left() - room.left(), room.right() - frame.right()
        wanted = max(room.width() // 3, window.minimumWidth()) + _BETWEEN
        if max(left, right) < wanted:
            narrowed = max(control.minimumWidth(), min(control.width(), room.width() - wanted))
            left, right = 0, room.width() - narrowed - border.width()
            if right < window.minimumWidth() + _BETWEEN:
                window.resize(QSize(16, 9).scaled(room.size().boundedTo(_LARGEST), _KEEP_SHAPE))
                return False
            self._made_room = saved_geometry(control)
            control.setWindowState(Qt.WindowState.WindowNoState)
            control.resize(narrowed, min(control.height(), room.height() - border.height()))
            control.move(room.left(), frame.top())
        width = min(max(left, right) - _BETWEEN, _LARGEST.width())
        x = room.left() if left > right else room.right() + 1 - width
        window.setGeometry(x, frame.top() + border.height(), width, width * 9 // 16)
        return True

    def _bring_up_to_date(self, window: DisplayWindow) -> None:
        window.set_blank(self._blank)
        window.invite(self._invitation)
        window.attach(self._controller)
        if self._replay:
            window.replay(self._replay, False)

    def _close_window(self) -> None:
        if window := self.window:
            self.window = None
            if not self._filling and not window.isFullScreen():
                self._settings.set(display_place=saved_geometry(window))
            if self._made_room:
                restore_geometry(self._control, self._made_room)
            self._filling, self._made_room = None, ""
            window.attach(None)
            discard(window)

    def _unplugged(self, screen: QScreen) -> None:
        """Left alone, the desktop would move the window over the laptop's."""
        if self._filling and (screen is self._filling or len(QGuiApplication.screens()) < 2):
            self._close_window()
        self._later.start()

    def _look_again_soon(self) -> None:
        self._later.start()

    def _screens_changed(self) -> None:
        other = self._clear_a_screen() if self.on else None
        if self.on and self._filling is not other:
            self._close_window()
            if other:
                self._open(other)
        self.changed.emit()


def _same(one: QScreen, other: QScreen) -> bool:
    """Two screens that mirror each other count as one."""
    return one.geometry().topLeft() == other.geometry().topLeft()
