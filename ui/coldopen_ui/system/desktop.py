"""Cold Open in one user's menu of programs, and as what opens a double-clicked story."""

import sys

if sys.platform == "win32":
    from coldopen_ui.system.windows_desktop import MENU, install, installed, remove
else:
    from coldopen_ui.system.linux_desktop import MENU, install, installed, remove

__all__ = ["MENU", "available", "install", "installed", "remove"]


def available() -> bool:
    """A Mac learns of the app and its file type from the bundle."""
    return sys.platform in ("linux", "win32")
