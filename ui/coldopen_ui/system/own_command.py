"""How a desktop starts this copy of Cold Open."""

import sys
from pathlib import Path


def is_bundle() -> bool:
    return getattr(sys, "frozen", False)


def own_command() -> list[str]:
    program = sys.executable
    if sys.platform == "win32":  # the twin that opens no console
        program = str(Path(program).with_name("coldopen.exe" if is_bundle() else "pythonw.exe"))
    # -P keeps the folder of a double-clicked story off Python's path.
    return [program] if is_bundle() else [program, "-P", "-m", "coldopen_ui"]
