from dataclasses import replace
from functools import lru_cache
from itertools import count
from random import Random

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QCursor

from coldopen.speech import models
from coldopen.story.setup import Setup
from coldopen_ui.table import pixmaps
from coldopen_ui.widgets import theme
from tests.systems.needs import need_linux_program
from tests.ui.driver import Driver
from tests.ui.voices import mouth  # noqa: F401


class HeldTimer(QTimer):
    """It runs out only when a test emits `timeout`, however slow the machine."""

    def timerEvent(self, event):
        pass


paint = pixmaps.pixmap
_painted = lru_cache(2000)(paint)


def paint_once(art, *size):
    """The app forgets its art with each story. Tests share it, but for the display's photos."""
    return (paint if ".display." in type(art).__module__ else _painted)(art, *size)


@pytest.fixture
def themed(qapp, monkeypatch):
    """Shots, subtitles, notices and bots wait for the test."""
    monkeypatch.setattr(pixmaps, "pixmap", paint_once)
    for module in ("display.window", "display.subtitles", "widgets.overlays", "story.practice"):
        monkeypatch.setattr(f"coldopen_ui.{module}.QTimer", HeldTimer)
    theme.apply()
    yield
    theme.apply()  # a text size must not reach the next test


def seed_the_window(monkeypatch):
    """What the window leaves to chance falls the same way in every run."""
    seeds, secret_seed = count(1), Setup.secret_seed

    def next_seed(setup):
        return secret_seed(replace(setup, seed=next(seeds)) if setup.seed is None else setup)

    monkeypatch.setattr(Setup, "secret_seed", next_seed)
    monkeypatch.setattr("coldopen_ui.story.practice.Random", lambda: Random(1))
    monkeypatch.setattr("coldopen.packs.workshop.randrange", Random(1).randrange)


@pytest.fixture
def app(qtbot, themed, monkeypatch):
    """The main window at its start screen, with motion off, and hands to work it."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(models, "best_here", lambda: "base")  # whatever this computer's speed
    seed_the_window(monkeypatch)
    QCursor.setPos(10, 10)  # where Qt starts it: an earlier test may have left it over the table
    driver = Driver(qtbot)
    monkeypatch.setattr("coldopen_ui.story.controller.monotonic", driver.clock)
    yield driver
    driver.quit()


@pytest.fixture(scope="session")
def chromium(qapp):
    need_linux_program("chromium-headless-shell")
    from tests.remote.browser import Chromium

    running = Chromium()
    yield running
    running.close()


@pytest.fixture
def evening(app, chromium, new_story):
    """The window, and phone pages in a browser."""
    from tests.remote.evening import Evening

    evening = Evening(app, chromium, new_story)
    yield evening
    evening.close()
