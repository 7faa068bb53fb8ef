"""Which passage the display shows, and when it turns the page."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer, Signal

from coldopen_ui.games.captions import Caption

_A_CHARACTER, _LEAST = 55, 2500  # milliseconds: a little faster than people talk
_PATIENCE = 3
"""How many more pages are turned while a newer passage waits."""


class Subtitles(QObject):
    turned = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.caption: Caption | None = None
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._turn)
        self._latest: Caption | None = None
        self._pages = 1
        self._patience = _PATIENCE
        self._read = False

    def follow(self, told: Sequence[Caption]) -> None:
        """`told` is all that may be shown, so whatever has left it goes at once."""
        old, self._latest = self.caption, told[-1] if told else None
        same = next((new for new in reversed(told) if old and new.entry == old.entry), None)
        if old and same and (same is self._latest or self.timer.isActive()):
            self.caption = replace(same, page=min(old.page, self._pages - 1))
            self._read = self._read and same.text == old.text
        else:
            self._begin()

    def shown(self) -> None:
        """A page's time runs only while it can be seen."""
        pages = self.caption.pages if self.caption else ("",)
        self._pages = len(pages)
        if self.caption and len(pages) > 1 and not (self._read or self.timer.isActive()):
            words = pages[min(self.caption.page, len(pages) - 1)]
            self.timer.start(max(_LEAST, _A_CHARACTER * len(words)))

    def _begin(self) -> None:
        self.timer.stop()
        self.caption, self._patience, self._read = self._latest, _PATIENCE, False

    def _turn(self) -> None:
        self.timer.stop()
        assert self.caption
        assert self._latest
        waiting = self._latest.entry != self.caption.entry
        self._patience -= waiting
        if self.caption.page + 1 < self._pages and self._patience >= 0:
            self.caption = replace(self.caption, page=self.caption.page + 1)
        elif waiting:
            self._begin()
        else:
            self._read = True
        self.turned.emit()
