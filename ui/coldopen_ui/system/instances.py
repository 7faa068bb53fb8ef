"""A second start of the app hands its story to the one that is running, over a local socket.

The running app speaks first. So a starter that tires of waiting has sent nothing, and the story
is not opened twice.
"""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QDir, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from coldopen_ui.system import settings

_READY, _END = b"?", b"\0"
_PATIENCE = 5000  # milliseconds
_LONGEST_PATH = 100_000
_SESSION = ("DISPLAY", "WAYLAND_DISPLAY", "SESSIONNAME")
_ANY_PROCESS = -1


def socket_name() -> str:
    """One for each user's settings and desktop."""
    whose = [str(settings.folder().absolute()), *(os.environ.get(name, "") for name in _SESSION)]
    name = f"coldopen-{hashlib.sha256(os.fsencode(repr(whose))).hexdigest()[:16]}"
    if sys.platform == "win32":
        return name
    return str(Path(os.environ.get("XDG_RUNTIME_DIR") or QDir.tempPath(), name))


def hand_over(story: Path) -> bool:
    """False if no running app took it."""
    socket = _connect()
    if not (socket and socket.waitForReadyRead(_PATIENCE)):
        return False
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)  # or it could only flash
    socket.write(os.fsencode(story.absolute()) + _END)
    socket.waitForBytesWritten(_PATIENCE)
    sent = not socket.bytesToWrite()
    socket.waitForDisconnected(_PATIENCE)
    return sent


def _connect() -> QLocalSocket | None:
    if sys.platform != "win32":
        with suppress(OSError):  # in a shared folder, anyone could have made it
            if Path(socket_name()).lstat().st_uid != os.getuid():
                return None
    socket = QLocalSocket()
    socket.connectToServer(socket_name())
    return socket if socket.waitForConnected(_PATIENCE) else None


class StoryInbox(QObject):
    received = Signal(Path)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._greet)

    def open(self) -> None:
        """Unless another window's is open. If it cannot be, a story gets a window of its own."""
        if not self._server.isListening() and not _connect():
            QLocalServer.removeServer(socket_name())  # what a crash left
            self._server.listen(socket_name())

    def close(self) -> None:
        self._server.close()

    def _greet(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.setReadBufferSize(_LONGEST_PATH)
            socket.disconnected.connect(socket.deleteLater)
            socket.readyRead.connect(self._read)
            socket.write(_READY)

    def _read(self) -> None:
        socket = self.sender()
        assert isinstance(socket, QLocalSocket)
        name, end, _ = bytes(socket.peek(_LONGEST_PATH).data()).partition(_END)
        if end or len(name) == _LONGEST_PATH:
            socket.abort()
        if end and name:
            with suppress(UnicodeError):
                self.received.emit(Path(os.fsdecode(name)))
