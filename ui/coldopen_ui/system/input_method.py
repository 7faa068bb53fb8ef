"""Let people who type through fcitx do so here."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent


class KeysInOrder(QObject):
    """fcitx 5.0 hands back a space, stop or Enter before the Hangul syllable that it ends."""

    def __init__(self, app: QGuiApplication) -> None:
        super().__init__(app)
        self._composing, self._early = False, list[QKeyEvent]()
        app.focusObjectChanged.connect(self._follow)

    def _follow(self, focus: QObject | None) -> None:
        self._composing, self._early = False, []
        if focus:
            focus.installEventFilter(self)

    def eventFilter(self, box: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent):
            self._composing, early, self._early = bool(event.preeditString()), self._early, []
            box.event(event)
            for key in early:
                QGuiApplication.sendEvent(box, key)
            return True
        pressed = self._composing and event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.text():
            self._early.append(event.clone())
            return True
        return False


@contextmanager
def reaching_fcitx() -> Iterator[None]:
    """Make the application inside this. Programs that it starts later see no change.

    Qt's wheels have no plugin for fcitx, but fcitx 5 also answers as IBus. Qt tries the listed
    plugins in turn, and without the portal it would insist on IBus's own daemon.
    """
    wanted = os.environ.get("QT_IM_MODULES") or os.environ.get("QT_IM_MODULE", "")
    if sys.platform != "linux" or "fcitx" not in wanted:
        yield
        return
    ours = {"QT_IM_MODULES": f"{wanted};ibus", "IBUS_USE_PORTAL": "1"}
    before = {name: os.environ[name] for name in ours if name in os.environ}
    os.environ.update(ours)
    try:
        yield
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            KeysInOrder(app)
    finally:
        for name in ours:
            del os.environ[name]
        os.environ.update(before)
