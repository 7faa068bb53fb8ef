import pytest

from coldopen_ui.widgets import theme
from tests.ui.driver import Driver


@pytest.fixture
def themed(qapp):
    theme.apply()


@pytest.fixture
def app(qtbot, themed, monkeypatch):
    """The main window at its start screen, with motion off, and hands to work it."""
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    driver = Driver(qtbot)
    yield driver
    driver.quit()
