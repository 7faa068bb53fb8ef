"""Speech's child processes, as the system sees them."""

import os
import signal
import sys
import time
from pathlib import Path

from coldopen.speech.child import Child

KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # on Windows, neither can be caught
_STARTED = []


def _start_and_note(child, job, /, _start=Child.__init__, **arguments):
    _start(child, job, **arguments)
    _STARTED.append((job, child._process))


if sys.platform != "linux":  # with no /proc to ask, a process can know only of its own
    Child.__init__ = _start_and_note


def jobs_of(parent, job=""):
    """The process ids of a process's speech jobs."""
    if sys.platform != "linux":
        assert parent == os.getpid()
        return [it.pid for name, it in _STARTED if job in ("", name) and it.poll() is None]
    found = []
    for listing in Path(f"/proc/{parent}/task").glob("*/children"):
        try:
            for pid in listing.read_text().split():
                command = Path(f"/proc/{pid}/cmdline").read_text()
                if "speech" in command and command.endswith(f"{job}\0"):
                    found.append(int(pid))
        except OSError:  # it has just ended
            time.sleep(0.01)
            return jobs_of(parent, job)
    return found


def is_running(pid):
    try:
        if sys.platform == "linux":
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        if sys.platform == "win32":
            import _winapi

            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
            return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
        os.kill(pid, 0)
    except OSError:
        return False
    return True
