"""The offer of a recap, at the corner of the laptop's table, and the way back from it."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import Button

_MARGIN = 3


class RecapButton(Button):
    shown = Signal()
    """Or hidden."""

    def __init__(self, table: QWidget, controller: Controller) -> None:
        super().__init__("", lambda: controller.show_recap(not controller.recapping))
        self._table, self._controller = table, controller
        self._taken: int | None = None
        self.setParent(table)
        self.setStyleSheet("padding: 1px 12px; min-height: 0")  # so that it stays above the cue
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        table.installEventFilter(self)
        for signal in (controller.changed, controller.journal_changed, controller.recap_changed):
            signal.connect(self._catch_up)
        self._catch_up()

    def _catch_up(self) -> None:
        showing, offer = self._controller.recapping, self._controller.service.recaps.offer()
        if showing:
            self._taken = offer
        self.setText("Back to the table (Esc)" if showing else "Previously…")
        self.setVisible(showing or offer not in (None, self._taken))
        self.shown.emit()
        self._place()

    def _place(self) -> None:
        self.adjustSize()
        self.move(self._table.width() - self.width() - _MARGIN, _MARGIN)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
