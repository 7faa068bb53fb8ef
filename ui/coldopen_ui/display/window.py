"""The projected window. It is given the public view alone."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPalette
from PySide6.QtWidgets import QLabel, QWidget

from coldopen.service import Change
from coldopen_ui.display import titles
from coldopen_ui.display.password import PasswordCard
from coldopen_ui.display.recap import draw_recap, reading_time
from coldopen_ui.display.subtitles import Subtitles
from coldopen_ui.display.titles import Invitation, Shot
from coldopen_ui.games.captions import captions_of
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.view import Drawing, TableView
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import column

_LONGEST_SIGN = 40


class DisplayWindow(QWidget):
    closed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__(windowTitle="Cold Open · Table display")
        self.table = TableView(settings.now, display=True)
        self.shots: list[Shot] = []
        """Titles still to be shown, the current one first."""
        self._settings = settings
        self._controller: Controller | None = None
        self._invitation: Invitation | None = None
        self.subtitles = Subtitles(self)
        self.subtitles.turned.connect(self._draw_at_rest)
        self._table: TableDrawing | None = None
        self._replay: Drawing | None = None
        self._recapped: int | None = None
        self._blank = False
        self._covered = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._next_shot)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setPalette(QPalette(Qt.GlobalColor.black))
        self.setMinimumSize(480, 270)
        column(self.table, on=self)
        self.password = PasswordCard(self)
        self.microphone = MicrophoneSign(self, settings)
        settings.changed.connect(self._restyle)
        self.table.pressed.connect(self.skip)

    @property
    def shows_the_story(self) -> bool:
        return self.table.isVisible() and not self._invitation

    def attach(self, controller: Controller | None) -> None:
        if old := self._controller:
            for signal, slot in self._wiring(old):
                signal.disconnect(slot)
        self._controller, self.shots, self._table = controller, [], None
        self.subtitles.follow([])
        if controller:
            for signal, slot in self._wiring(controller):
                signal.connect(slot)
            story = controller.story
            self.subtitles.follow(captions_of(story))
            if story.step == 0 and self._settings.now.titles:
                self.shots = titles.opening_titles(story.game, story.title, controller.view)
            self._recapped = None
            self.shots = self._recap() or self.shots
        self._cover()
        self._show_microphone()
        self._present()

    def invite(self, invitation: Invitation | None) -> None:
        self._invitation = invitation
        self._present()

    def replay(self, table: Drawing | None, animate: bool) -> None:
        """Show a step of a replay in place of the story, or go back to the story."""
        held = not table and self._controller and self._controller.recapping
        self._replay, self.shots = table, self._recap() if held else []
        self._present(animate)

    def set_blank(self, blank: bool) -> None:
        self._blank = blank
        self._cover()

    def skip(self) -> None:
        if self.shots:
            self.shots = []
            self._present()
        self.table.pieces.finish()

    def _wiring(self, controller: Controller) -> list[tuple[SignalInstance, Callable[..., None]]]:
        return [
            (controller.changed, self._changed),
            (controller.pending_changed, self._draw),
            (controller.looked, self._draw),
            (controller.recap_changed, self._recap_changed),
            (controller.journal_changed, self._told),
            (controller.skipped, self.skip),
            (controller.pause_changed, self._cover),
            (controller.microphone_changed, self._show_microphone),
        ]

    def _restyle(self) -> None:
        self.table.apply_settings(self._settings.now)

    def _show_microphone(self) -> None:
        sign = self._controller.service.microphone if self._controller else None
        self.microphone.say(sign.caption if sign else "")
        self.password.show_password(sign.password if sign else None)

    def _cover(self) -> None:
        paused = self._controller is not None and self._controller.paused
        self.table.setVisible(not (self._blank or paused))

    def _changed(self, change: Change) -> None:
        assert self._controller
        story, view = self._controller.story, self._controller.view
        self.subtitles.follow(captions_of(story))
        self.shots = []
        if change.kind == "strike":
            self._table = None  # which may hold the words
        if change.kind == "forward" and self._settings.now.titles and not self._replay:
            if view.finished:
                self.shots = titles.closing_credits(story.game, story.title, view, view.cue)
            elif change.chapter:
                self.shots = titles.title_card(story.game, story.title, change.chapter)
            self.shots += self._recap()
            self._present()
        else:
            self._draw(animate=change.kind == "forward")

    def _told(self) -> None:
        assert self._controller
        self.subtitles.follow(captions_of(self._controller.story))
        if self.shots and self.shots[0].drawing == self._draw_recap:
            self._present()
        self._draw_at_rest()

    def _recap(self) -> list[Shot]:
        """It stays while the laptop shows it. Unasked, it plays once, as titles do."""
        assert self._controller
        recaps = self._controller.service.recaps
        offer = recaps.offer()
        if self._controller.recapping:
            self._recapped = offer
            return [Shot(self._draw_recap, None)]
        if offer in (None, self._recapped) or not self._settings.now.titles:
            return []
        self._recapped = offer
        return [Shot(self._draw_recap, reading_time(recaps.now))]

    def _recap_changed(self) -> None:
        self.shots = self._recap()
        self._present()

    def _draw_recap(self, canvas: Canvas) -> None:
        if self._controller:
            draw_recap(canvas, self._controller.service.recaps.now)

    def _draw_at_rest(self) -> None:
        if self.table.pieces.moving:  # drawing now would cut the motion short
            self.table.pieces.rested.connect(
                self._draw_later, Qt.ConnectionType.SingleShotConnection
            )
        else:
            self._draw()

    def _draw_later(self) -> None:
        QTimer.singleShot(0, self, self._draw)

    def _next_shot(self) -> None:
        del self.shots[:1]
        self._present()

    def _present(self, animate: bool = False) -> None:
        """Show the first that there is of an invitation, a replay, a shot and the table."""
        self._timer.stop()
        if self._invitation:
            self.table.present(titles.inviting(self._invitation))
        elif self._replay:
            self.table.present(self._replay, animate)
        elif self.shots:
            if not self._covered:
                self.table.present(lambda _: None)
            self.table.present(self.shots[0].drawing, animate=True)
            if milliseconds := self.shots[0].milliseconds:
                self._timer.start(milliseconds)
        elif not self._controller:
            self.table.present(titles.waiting)
        else:
            self._draw()
            return
        self._covered = True

    def _draw(self, animate: bool = True) -> None:
        controller = self._controller
        if not controller or self.shots or self._invitation or self._replay:
            return
        caption = self.subtitles.caption
        table = TableDrawing(
            controller.story.game, controller.view, controller.pending, caption, controller.looking
        )
        if self._covered and self._table:  # the motion starts from where the table was left
            self.table.present(replace(self._table, caption=caption))
        if self._covered or table != self._table:
            self.table.present(table, animate and self._table is not None)
        self.subtitles.shown_on(self.table.canvas)
        self._table, self._covered = table, False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not self.shots:
            self.close()
        self.skip()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()


class MicrophoneSign(QLabel):
    """It says that the microphone is open, over whatever else is shown."""

    def __init__(self, display: QWidget, settings: Settings) -> None:
        super().__init__(display)
        self._display, self._settings = display, settings
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        display.installEventFilter(self)
        settings.changed.connect(self._place)

    def say(self, caption: str) -> None:
        self.setText(f"● {caption[:_LONGEST_SIGN]}")
        self.setVisible(bool(caption))
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        """Over the game's title, which is the one thing that nobody needs to read."""
        if self.isHidden():
            return
        width, height = self._display.width(), self._display.height()
        size, margin = max(12, height // 36), self._settings.now.margin / 100
        self.setStyleSheet(
            f"background: {theme.STAMP}; color: {theme.PAPER}; font-size: {size}px;"
            f"font-weight: 600; border-radius: {size // 2}px; padding: {size // 6}px {size // 2}px"
        )
        self.setMinimumWidth(size * 10)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.adjustSize()
        right, top = width * (1 - margin) - size // 2, height * margin + size // 4
        self.move(round(right) - self.width(), round(top))
