"""Windows does not hide a file for having a dot at the start of its name."""

import stat
import sys
from contextlib import suppress
from pathlib import Path


def hide(path: Path) -> None:
    """It is only for tidiness, so a drive that cannot do it is no error."""
    if sys.platform == "win32":
        import ctypes

        with suppress(OSError):
            hidden = path.stat().st_file_attributes | stat.FILE_ATTRIBUTE_HIDDEN
            ctypes.windll.kernel32.SetFileAttributesW(str(path), hidden)
