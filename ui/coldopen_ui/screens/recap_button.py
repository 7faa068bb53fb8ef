"""The offer of a recap, at the corner of the laptop's table, and the way back from it."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import Button, row, tab_only

_MARGIN = 3


class RecapButton(QWidget):
    shown = Signal()
    """Or hidden."""

    def __init__(self, table: QWidget, controller: Controller) -> None:
        super().__init__(table)
        self._table, self._controller = table, controller
        self._toggle = Button("", lambda: controller.show_recap(not controller.recapping))
        self._skip = Button("No need", controller.service.recaps.answer)
        row(tab_only(self._toggle), tab_only(self._skip), gap=4, on=self)
        # So that they stay above the cue.
        self.setStyleSheet("QPushButton { padding: 1px 12px; min-height: 0 }")
        table.installEventFilter(self)
        controller.recap_changed.connect(self._note_reading)
        for signal in (controller.changed, controller.journal_changed, controller.recap_changed):
            signal.connect(self._catch_up)
        self._catch_up()

    def _note_reading(self) -> None:
        if self._controller.recapping:
            self._controller.service.recaps.answer()

    def _catch_up(self) -> None:
        showing, offer = self._controller.recapping, self._controller.service.recaps.offer()
        self._toggle.setText("Back to the table (Esc)" if showing else "Previously…")
        self._skip.setVisible(not showing and self._controller.service.recaps.awaits_an_answer)
        self.setVisible(showing or offer is not None)
        self.shown.emit()
        self._place()

    def _place(self) -> None:
        self.adjustSize()
        self.move(self._table.width() - self.width() - _MARGIN, _MARGIN)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
