"""Run the benchmarks, each in a process of its own on a 4K screen, and print one table."""

import argparse
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.packaging.xserver import screen

HERE = Path(__file__).parent
NAMES = sorted(file.stem for file in HERE.glob("*.py") if "\ndef run(" in file.read_text("utf-8"))
HEADING = "| What | Ours | Baseline | Ratio | Target | Result |\n|---|---|---|---|---|---|"


def run_here(name):
    met, (module, *parts) = True, name.split(":")
    for result in import_module(f"tests.benchmarks.{module}").run(*parts):
        print(result, flush=True)
        met &= result.met
    return met


def run_apart(name):
    with TemporaryDirectory() as scratch, screen(Path(scratch), 3840, 2160) as x:
        place = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
        place |= {
            "DISPLAY": x.name,
            "QT_QPA_PLATFORM": "xcb",
            "COLDOPEN_STORIES": f"{scratch}/stories",
            "COLDOPEN_SETTINGS": f"{scratch}/settings",
            "WAKEPY_FAKE_SUCCESS": "1",
        }
        command = [sys.executable, "-m", "tests.benchmarks", "--here", name]
        return subprocess.call(command, env=place) == 0


def main():
    parser = argparse.ArgumentParser("bootstrap.py bench", description=__doc__)
    parser.add_argument("names", metavar="NAME", nargs="*", help=f"any of {', '.join(NAMES)}")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if unknown := {name.partition(":")[0] for name in given.names} - set(NAMES):
        parser.error(f"there is no {min(unknown)}: choose from {', '.join(NAMES)}")
    if given.here:
        return int(not run_here(*given.names))
    print(
        f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.2f}\n\n{HEADING}", flush=True
    )
    short = [name for name in given.names or NAMES if not run_apart(name)]
    return f"\nMissed or failed: {', '.join(short)}" if short else 0


sys.exit(main())
