"""Let people who type through fcitx do so here."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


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
    finally:
        for name in ours:
            del os.environ[name]
        os.environ.update(before)
