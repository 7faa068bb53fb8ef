"""When sound reaches the virtual loudspeaker, by the wall clock.

It runs in a process of its own, so that a busy window cannot make a sound seem late.
"""

import os
import subprocess
import sys
from contextlib import contextmanager
from tempfile import TemporaryFile

from tests.packaging.xserver import running, until
from tests.speech.recordings import RATE

RECORDER = ["parec", "--device=room.monitor", "--format=s16le", f"--rate={RATE}", "--channels=1"]
STAMPER = """
import array, os, time
while block := os.read(0, 65536):
    print(time.monotonic(), max(map(abs, array.array("h", block))) / 32768, flush=True)
"""
AUDIBLE = 0.001


class Ear:
    def __init__(self, log):
        self._log = log

    def blocks(self):
        """When each block arrived, and its peak."""
        lines = os.pread(self._log.fileno(), os.fstat(self._log.fileno()).st_size, 0).split(b"\n")
        return [tuple(map(float, line.split())) for line in lines[:-1]]

    def heard_since(self, moment):
        """The arrivals that were not silent."""
        return [when for when, peak in self.blocks() if when >= moment and peak > AUDIBLE]

    def peak_since(self, moment):
        return max(peak for when, peak in self.blocks() if when >= moment)


@contextmanager
def listening():
    with (
        TemporaryFile() as log,
        running([*RECORDER, "--latency-msec=10"], stdout=subprocess.PIPE) as recorder,
        running([sys.executable, "-c", STAMPER], stdin=recorder.stdout, stdout=log),
    ):
        ear = Ear(log)
        until(ear.blocks, "the recording to start")
        yield ear
