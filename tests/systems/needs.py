"""The only reasons to skip a test, none of which holds on Linux: there a missing tool fails it."""

import os
import shutil
import sys

import pytest

WINDOWS = sys.platform == "win32"


def need_linux_program(name):
    if sys.platform != "linux" and not shutil.which(name):
        pytest.skip(f"Needs the Linux program {name}.")


def windows_lacks(what):
    if WINDOWS:
        pytest.skip(f"Windows lacks {what}.")


def make_pipe(path):
    windows_lacks("named pipes in folders")
    os.mkfifo(path)


def make_link(path, target):
    """Windows allows them only in Developer Mode, and Wine pretends to make them."""
    try:
        path.symlink_to(target)
    finally:
        if not path.is_symlink():
            windows_lacks("symbolic links for this account")
    return path
