"""The password that a player is reading out, laid over the table."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from coldopen.service.dictation import Password
from coldopen.words import isolated
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import named

_WIDTH, _HEIGHT = 1600, 900


class PasswordCard(QWidget):
    def __init__(self, display: QWidget) -> None:
        super().__init__(display)
        self.password: Password | None = None
        self.hide()
        display.installEventFilter(self)

    def show_password(self, password: Password | None) -> None:
        self.password = password
        named(self, f"{password.name}: {password.line}" if password else "")
        self.setVisible(password is not None)
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The table under it takes no press."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (password := self.password):
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(theme.INK))
            scale = min(self.width() / _WIDTH, self.height() / _HEIGHT)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(scale, scale)
            name = isolated(password.name)
            _write(painter, QRectF(-700, -370, 1400, 50), "IDENTIFY YOURSELF", 34, theme.GOLD)
            _write(painter, QRectF(-700, -315, 1400, 110), name, 84, theme.PAPER)
            again = "That was not the password. Once more, from the start."
            hint = again if password.missed else "Read it out from your seat, in your own voice."
            colour = theme.ALERT if password.missed else theme.MUTED
            _write(painter, QRectF(-700, 215, 1400, 60), hint, 40, colour)
            if password.cleared:
                cleared = f"{isolated(password.cleared)} is cleared."
                _write(painter, QRectF(-700, 300, 1400, 60), cleared, 40, theme.GOLD)
            painter.rotate(-1.2)
            slip = QRectF(-640, -165, 1280, 340)
            painter.fillRect(slip, QColor(theme.PAPER))
            painter.setPen(QPen(QColor(theme.STAMP), 4))
            painter.drawRect(slip.adjusted(16, 16, -16, -16))
            _write(painter, slip.adjusted(60, 20, -60, -20), password.line, 68, theme.INK, True)


def _write(
    painter: QPainter, place: QRectF, words: str, size: int, colour: str, prose: bool = False
) -> None:
    font, how = QFont(theme.SERIF if prose else theme.SANS), int(Qt.AlignmentFlag.AlignCenter)
    font.setPixelSize(size)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    if prose:
        how |= Qt.TextFlag.TextWordWrap
    else:
        words = QFontMetricsF(font).elidedText(words, Qt.TextElideMode.ElideRight, place.width())
    painter.drawText(place, how, words)
