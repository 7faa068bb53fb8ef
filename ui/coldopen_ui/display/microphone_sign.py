"""The display's sign that the microphone is open. It lies over whatever else is shown."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QLabel, QWidget

from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets import theme

_LONGEST = 40


class MicrophoneSign(QLabel):
    def __init__(self, display: QWidget, settings: Settings) -> None:
        super().__init__(display)
        self._display, self._settings = display, settings
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        display.installEventFilter(self)
        settings.changed.connect(self._place)

    def say(self, caption: str) -> None:
        self.setText(f"● {caption[:_LONGEST]}")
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
