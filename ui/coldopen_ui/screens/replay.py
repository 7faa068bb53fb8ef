"""Step or scrub through a story, without changing it."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from coldopen.story.record import Record
from coldopen_ui.display.shots import still_of
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.journal.panel import JournalPanel
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.view import Drawing, TableView
from coldopen_ui.widgets.basic import Button, Elided, announce, column, frame, grow, repeatable, row
from coldopen_ui.widgets.theme import side_width

_DWELL = 1600  # milliseconds on each step, when it plays by itself


class ReplayScreen(QWidget):
    turned = Signal(bool)
    """Another step is on the table. True if it is the next one."""

    def __init__(self, record: Record, settings: Settings, leave: Callable[[], object]) -> None:
        """The record is read-only, and this screen's to close."""
        super().__init__()
        record = record.reading(isolating=True)
        self.record, self._settings, self._leave = record, settings, leave
        self._shown, self._looking = 0, ""
        self.table = TableView(settings.now, display=False)
        self.journal = JournalPanel(record, lambda: record.journal(None, self._shown))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(record.step)
        self.slider.setAccessibleName("Step")
        self._where, self._auto = Elided(look="muted"), Button("Play", self._toggle, "primary")
        self._timer = QTimer(self, singleShot=True, interval=_DWELL)
        self._playing = False
        back, onward = Button("Back", lambda: self.step(-1)), Button("Next", lambda: self.step(1))
        steps = repeatable(back), repeatable(onward)
        foot, track = frame("bar"), column(self._where, self.slider, gap=0)
        row(
            self._auto,
            *steps,
            8,
            grow(track),
            8,
            Button("Leave the replay", leave),
            margin=10,
            on=foot,
        )
        column(grow(row(self.table, self.journal, gap=0)), foot, gap=0, on=self)
        self.slider.valueChanged.connect(self._show)
        self.table.pieces.rested.connect(self._settle)
        self.table.looked.connect(self._look_at)
        self.table.pressed.connect(self.table.pieces.finish)
        self._timer.timeout.connect(lambda: self.step(1))
        settings.changed.connect(self._restyle)
        self.setFocusProxy(self.slider)
        self.journal.restyle(settings.now)
        self._show(0)

    def step(self, by: int) -> None:
        self.slider.setValue(self.slider.value() + by)

    def for_the_display(self) -> Drawing:
        return still_of(self.record, self._shown, self._looking)

    def _look_at(self, place: str) -> None:
        self._looking, view = place, self.record.view(None, self._shown)
        self.table.present(TableDrawing(self.record.game, view, looking=place))
        self.turned.emit(False)

    def _restyle(self) -> None:
        self.table.apply_settings(self._settings.now)
        self.journal.restyle(self._settings.now)

    def _toggle(self) -> None:
        self._playing = not self._playing
        if self._playing and self._shown == self.record.step:
            self.slider.setValue(0)
        self._settle()

    def _show(self, step: int) -> None:
        self.table.pieces.finish()
        onwards, self._shown, self._looking = step == self._shown + 1, step, ""
        view = self.record.view(None, step)
        self.table.present(TableDrawing(self.record.game, view), animate=onwards)
        self.table.setAccessibleName(view.cue)
        self.turned.emit(onwards)
        if not self.table.pieces.moving:
            self._settle()

    def _settle(self) -> None:
        step, last = self._shown, self.record.step
        self._where.setText(f"Step {step} of {last} · {self.record.step_label(step)}")
        self.journal.refresh()
        self.journal.page.follow()
        announce(self, self.table.accessibleName())
        self._playing &= step < last
        self._auto.setText("Stop" if self._playing else "Play")
        self._timer.start() if self._playing else self._timer.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        elif event.key() == Qt.Key.Key_Space:
            self._toggle()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.journal.setFixedWidth(side_width(self))
