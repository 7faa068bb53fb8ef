"""Two savings while the app is imported, which together take a tenth off the launch."""

import builtins
import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_start() -> Iterator[None]:
    gc.disable()  # imports make many objects and next to no garbage
    try:
        import PySide6.QtCore  # noqa: F401

        # PySide reads the source of every later import, for `__feature__`, which we do not use.
        builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
        yield
    finally:
        gc.freeze()
        gc.enable()
