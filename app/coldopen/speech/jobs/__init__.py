"""What runs in the child processes. Each job is a module with `run(parent, **arguments)`."""

import ctypes
import os
import signal
import sys
import threading
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue
from typing import NoReturn

from coldopen.errors import ColdOpenError
from coldopen.speech import wire

_NO_ERROR_BOXES = 0x0001 | 0x0002  # SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX


class Parent:
    """The app, as its child sees it. The child ends as soon as the app has gone."""

    def __init__(self) -> None:
        self._input, self._output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)  # on Windows, loading a library blocks while this is being read
        os.dup2(nowhere, 1)  # what a library prints would garble our messages
        self._messages: SimpleQueue[wire.Message] = SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def send(self, fields: wire.Fields, sound: bytes = b"") -> None:
        try:
            wire.write(self._output, fields, sound)
        except OSError:
            os._exit(0)

    def receive(self) -> wire.Message:
        return self._messages.get()

    def _read(self) -> None:
        try:
            while True:
                self._messages.put(wire.read(self._input))
        finally:
            os._exit(0)


def main(job: str) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    if sys.platform == "win32":  # a crashed child would live on behind its box, and seem busy
        ctypes.windll.kernel32.SetErrorMode(_NO_ERROR_BOXES)
        # Wheels count on Microsoft's C++ and OpenMP runtimes, which Windows lacks and Qt brings.
        if (qt := find_spec("shiboken6")) and qt.origin:
            os.add_dll_directory(str(Path(qt.origin).parent))
    parent = Parent()
    try:
        import_module(f"{__name__}.{job}").run(parent, **parent.receive()[0])
        parent.send({"done": True})
    except ColdOpenError as error:
        parent.send({"failed": str(error), "expected": True})
    except ImportError as error:
        from coldopen.speech.child import why_absent

        failure = why_absent() or f"A library that speech needs would not load: {error}"
        parent.send({"failed": failure, "expected": True})
    except Exception as error:  # only its kind, since its message might hold what was said
        failure = f"The speech process failed with {type(error).__name__}."
        parent.send({"failed": failure, "expected": False})
    os._exit(0)
