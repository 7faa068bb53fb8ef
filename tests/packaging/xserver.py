"""A real X server with no monitor, and programs started on it as a desktop would start them."""

import mmap
import os
import signal
import struct
import subprocess
import time
from contextlib import contextmanager, suppress

from tests.systems.needs import need_linux_program

PATIENCE_SECONDS = 60


def until(condition, what, every=0.05):
    """Another process gives no signal to wait on, so this asks until it hears yes."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(every)
    return answer


@contextmanager
def running(command, **more):
    """A program that is stopped, with any children, when the block ends."""
    need_linux_program(command[0])
    with subprocess.Popen([str(word) for word in command], start_new_session=True, **more) as it:
        try:
            yield it
        finally:
            with suppress(ProcessLookupError):
                os.killpg(it.pid, signal.SIGTERM)


class Screen:
    def __init__(self, name, pixels):
        self.name, self._pixels = name, pixels
        # The file is an X Window Dump: a header, a colour table, then rows of 32-bit pixels.
        header = struct.unpack_from(">20I", pixels)
        self.width, self.height = header[4:6]
        self._start, self._stride = header[0] + 12 * header[19], header[12]

    def rows(self, step=1):
        starts = (self._start + y * self._stride for y in range(step // 2, self.height, step))
        return [self._pixels[start : start + self._stride] for start in starts]

    def painted(self):
        """Whether anything but the black of the empty screen shows."""
        return any(row != bytes(len(row)) for row in self.rows(step=self.height // 8))

    def count(self, colour):
        """How many pixels are exactly this "#RRGGBB"."""
        wanted = bytes.fromhex(colour[1:])[::-1]
        return sum(row.count(wanted) for row in self.rows())

    def xdotool(self, *words):
        command, place = ["xdotool", *map(str, words)], os.environ | {"DISPLAY": self.name}
        done = subprocess.run(command, env=place, capture_output=True, encoding="utf-8")
        return done.stdout.strip()

    def windows(self, program):
        """The title and id of each window that a program shows."""
        assert program.poll() is None, f"{program.args[0]} ended with status {program.returncode}."
        ids = self.xdotool("search", "--onlyvisible", "--pid", program.pid).split()
        return {self.xdotool("getwindowname", window): window for window in ids}

    def window(self, program, title):
        """Wait for a window with these words in its title."""

        def found():
            return next((id for name, id in self.windows(program).items() if title in name), None)

        return until(found, f"a window called {title}")


@contextmanager
def screen(folder, width=1920, height=1080):
    command = ["Xvfb", "-screen", 0, f"{width}x{height}x24", "-fbdir", folder, "-displayfd", 1]
    quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with running([*command, "-noreset", "-nolisten", "tcp", "-dpi", 96], **quiet) as server:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start."
        with (
            (folder / "Xvfb_screen0").open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pixels,
        ):
            yield Screen(f":{number}", pixels)
