import pytest
from PySide6.QtGui import QCursor

from coldopen.speech import models
from coldopen_ui.widgets import theme
from tests.systems.needs import need_linux_program
from tests.ui.driver import Driver
from tests.ui.voices import mouth  # noqa: F401


@pytest.fixture
def themed(qapp):
    theme.apply()


@pytest.fixture
def app(qtbot, themed, monkeypatch):
    """The main window at its start screen, with motion off, and hands to work it."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(models, "best_here", lambda: "base")  # whatever this computer's speed
    QCursor.setPos(10, 10)  # where Qt starts it: an earlier test may have left it over the table
    driver = Driver(qtbot)
    monkeypatch.setattr("coldopen_ui.story.controller.monotonic", driver.clock)
    yield driver
    driver.quit()


@pytest.fixture(scope="session")
def chromium(qapp):
    need_linux_program("chromium")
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
