"""The projected window. It is given the public view alone."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QPalette
from PySide6.QtWidgets import QLabel, QWidget

from coldopen.engine.shots import Moment
from coldopen.engine.views import View
from coldopen.service import Change
from coldopen.story.shots import moment_shot, moments_since, shows_a_result
from coldopen_ui.display import moments, titles
from coldopen_ui.display.art import Photo
from coldopen_ui.display.password import PasswordCard
from coldopen_ui.display.recap import draw_recap, reading_time
from coldopen_ui.display.shots import PictureDrawing, Standing, standing, unmoved
from coldopen_ui.display.staging import art_of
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
_RESULT = 3200  # milliseconds for which the table is held before the display cuts away
_MOST_WAITING = 4  # moments, or the display would fall behind the talk


class DisplayWindow(QWidget):
    closed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__(windowTitle="Cold Open · Table display")
        self.table = TableView(settings.now, display=True)
        self.shots: list[Shot] = []
        """Results, moments and titles still to be shown, the current one first."""
        self._settings = settings
        self._controller: Controller | None = None
        self._invitation: Invitation | None = None
        self.subtitles = Subtitles(self)
        self.subtitles.turned.connect(self._draw_at_rest)
        self._standing: Standing | None = None
        self._view: View | None = None
        self._before: View | None = None
        """The table as it lay before the last move, until the pieces have moved on from there."""
        self._step = 0
        self._met: set[str] = set()
        """The people who need no entrance."""
        self._replay: Drawing | None = None
        self._recapped: int | None = None
        self._blank = False
        self._covered = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._next_shot)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setPalette(QPalette(Qt.GlobalColor.black))
        self.setMinimumSize(320, 180)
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
        self._controller, self.shots, self._standing, self._before = controller, [], None, None
        self.subtitles.follow([])
        if controller:
            for signal, slot in self._wiring(controller):
                signal.connect(slot)
            story = controller.story
            self._follow_the_words()
            self._catch_up()
            if story.step == 0 and self._settings.now.titles:
                whos_who = controller.service.whos_who
                self.shots = titles.opening_titles(story, controller.view, whos_who)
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
            (controller.picture_changed, self._picture_changed),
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

    def _follow_the_words(self) -> None:
        assert self._controller
        self.subtitles.follow(captions_of(self._controller.story, view=self._controller.view))

    def _catch_up(self) -> None:
        """Nothing that has happened so far will get a moment."""
        assert self._controller
        self._step, self._view = self._controller.story.step, self._controller.view
        self._met = {one.key for one in self._controller.service.whos_who.people}

    def _changed(self, change: Change) -> None:
        self._follow_the_words()
        self._before = self._view if change.kind == "forward" else None
        if change.kind == "forward" and not self._replay:
            self._queue(self._after_a_move(change))
        else:
            self.shots = []
            self._draw(animate=False)
        self._catch_up()

    def _after_a_move(self, change: Change) -> list[Shot]:
        """A result is seen on the table before any moment can give it away."""
        assert self._controller
        story, view = self._controller.story, self._controller.view
        shots, telling = [], story.game.director.slate(view) is not None
        if telling:  # the table cannot wait, but a moment may play on over talk
            shots = [shot for shot in self.shots if shot.lasting]
        left_table = story.game.director.slate(self._before) is None
        if telling and left_table and shows_a_result(story, self._step + 1):
            shots = [Shot(self._draw_result, _RESULT, on_the_table=True)]
        if self._settings.now.titles:
            shots = [*shots[:1], *shots[1:][-_MOST_WAITING:], *self._moments()]
            whos_who = self._controller.service.whos_who
            if view.finished:
                shots += titles.closing_credits(story, view, whos_who)
            elif change.chapter:
                shots.append(titles.title_card(story, whos_who, change.chapter))
            shots += self._recap()
        return shots

    def _moments(self) -> list[Shot]:
        assert self._controller
        story, whos_who = self._controller.story, self._controller.service.whos_who
        return [
            Shot(
                partial(self._draw_moment, moment),
                moments.length(moment_shot(story, moment, whos_who).moment),
                moment.kind,
                lasting=True,
            )
            for moment in moments_since(story, self._step + 1, whos_who, self._met)
        ]

    def _queue(self, shots: list[Shot]) -> None:
        """A shot that is already playing plays on."""
        playing, self.shots = self.shots[:1], shots
        if not (playing and shots and playing[0] is shots[0]):
            self._present(animate=True)

    def _told(self) -> None:
        assert self._controller
        self._follow_the_words()
        met, live = self._met, not (self._replay or self._controller.paused)
        if live and self._settings.now.titles and (entrances := self._moments()):
            self._queue(self.shots + entrances)
        self._catch_up()
        self._met |= met  # someone who is deleted and restored is not new
        self._draw_at_rest()

    def _picture_changed(self) -> None:
        assert self._controller
        if self._controller.service.pictures.shown:
            self.shots = []
        if not self.shots:
            self._present(animate=True)

    def _draw_result(self, canvas: Canvas) -> None:
        if self._controller:
            story, view = self._controller.story, self._controller.view
            TableDrawing(story.game, view, caption=self.subtitles.caption)(canvas)

    def _draw_moment(self, moment: Moment, canvas: Canvas) -> None:
        if self._controller:
            story = self._controller.story
            filled, figures = moment_shot(story, moment, self._controller.service.whos_who)
            moments.draw(canvas, filled, [art_of(story, figure) for figure in figures])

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
        elif not self.shots:
            self._draw()
        elif not (self._invitation or self._replay):
            self.table.present(self.shots[0].drawing)  # its words may have changed

    def _draw_later(self) -> None:
        QTimer.singleShot(0, self, self._draw_at_rest)

    def _next_shot(self) -> None:
        del self.shots[:1]
        self._present(animate=True)

    def _present(self, animate: bool = False) -> None:
        """Show the first that there is of an invitation, a replay, a shot and the story."""
        self._timer.stop()
        if self._invitation:
            self.table.present(titles.inviting(self._invitation))
        elif self._replay:
            self.table.present(self._replay, animate)
        elif self.shots:
            shot = self.shots[0]
            if self._covered or not shot.on_the_table:
                self._cut_to(shot.drawing, shot.on_the_table)
            self.table.present(shot.drawing, animate=True)
            if shot.milliseconds:
                moving = self.table.pieces.duration * shot.on_the_table
                self._timer.start(shot.milliseconds + round(moving))
        elif not self._controller:
            self.table.present(titles.waiting)
        else:
            self._draw()
            return
        self._covered = True

    def _draw(self, animate: bool = True) -> None:
        """The picture that someone is showing, or else the scene or the table."""
        controller = self._controller
        if not controller or self.shots or self._invitation or self._replay:
            return
        story, view, caption = controller.story, controller.view, self.subtitles.caption
        shown = controller.service.pictures.shown
        if shown and (photo := story.picture(shown.picture, None)):
            self.table.present(PictureDrawing(Photo(shown.picture, photo), shown.caption))
            self._covered = True
            return
        whos_who, pending = controller.service.whos_who, controller.pending
        now = standing(story, view, whos_who, caption, pending, controller.looking)
        cut = self._covered or type(now) is not type(self._standing)
        animate = animate and self._standing is not None
        if cut and animate:
            self._cut_to(now, isinstance(now, TableDrawing))
        if cut or now != self._standing:
            self.table.present(now, animate)
        self.subtitles.shown()
        self._standing, self._covered, self._before = now, False, None

    def _cut_to(self, drawing: Drawing, table: bool) -> None:
        """Set the screen for a shot's motion. Pieces start from where the last move found them."""
        if table and self._controller:
            before = self._before and TableDrawing(self._controller.story.game, self._before)
            self.table.present(unmoved(before, drawing) if before else drawing)
        else:
            self.table.present(lambda _: None)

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
        """In the corner that every shot leaves free."""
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
