"""Cold Open and its rivals as whole programs, in the same new home on the same 1080p screen."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.packaging.xserver import running, screen, until

BUNDLE = Path(__file__).parents[2] / "dist" / "coldopen" / "coldopen"
OURS = {"from source": [sys.executable, "-m", "coldopen_ui"], "the bundle": [BUNDLE]}
KPAT = shutil.which("kpat", path=f"{os.environ['PATH']}:/usr/games") or "kpat"


class Desktop:
    def __init__(self, x, home, bus):
        self.screen, self.stories = x, home / "stories"
        self.stories.mkdir()
        (home / "run").mkdir(0o700)
        self._variables = {
            "DISPLAY": x.name,
            "HOME": str(home),
            "PATH": os.defpath,
            "PYTHONPATH": os.environ.get("PYTHONPATH", ""),
            "LANG": "C.UTF-8",
            "XDG_RUNTIME_DIR": str(home / "run"),
            "DBUS_SESSION_BUS_ADDRESS": bus,
            "COLDOPEN_STORIES": str(self.stories),
        }

    @contextmanager
    def start(self, *command):
        until(lambda: not self.screen.painted(), "the last window to go")
        with running(command, env=self._variables, stderr=subprocess.DEVNULL) as program:
            yield program


@contextmanager
def desktop():
    """KPat needs a D-Bus session, so every program gets one."""
    with TemporaryDirectory() as folder, screen(Path(folder)) as x:
        command = ["dbus-daemon", "--session", "--print-address", f"--address=unix:dir={folder}"]
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with running(command, env={"HOME": folder, "PATH": os.defpath}, **quiet) as bus:
            yield Desktop(x, Path(folder), bus.stdout.readline().strip())


def resident_megabytes(process="self"):
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
