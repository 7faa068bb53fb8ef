"""On every screen, all is within reach at 1366 by 768 with 150% scaling, and has a name.

Set COLDOPEN_PICTURES to a folder to get a picture of each.
"""

import os

import pytest
from PySide6.QtCore import QSize

from coldopen_ui.system import geometry
from coldopen_ui.widgets import theme
from tests.service.stories import offer_of
from tests.ui import tour
from tests.ui.naming import badly_named
from tests.ui.reach import out_of_reach

SCREEN = QSize(910, 464)
"""In Qt's pixels, less the task bar of Windows 11."""
ROOM = QSize(910, 433)
"""Less a title bar."""


@pytest.fixture(params=[100, pytest.param(150, marks=pytest.mark.thorough)])
def small(request, app, monkeypatch):
    real = geometry.screen_size
    monkeypatch.setattr(geometry, "screen_size", lambda _: SCREEN)
    app.quit()
    theme.apply()
    app.settings.set(window_place="")
    app.launch(None)
    app.settings.set(text_size=request.param)
    yield app
    monkeypatch.setattr(geometry, "screen_size", real)
    theme.apply()


def check(app, stops):
    found = {}
    for place, window in stops:
        app.lay_out()
        if folder := os.environ.get("COLDOPEN_PICTURES"):
            window.grab().save(f"{folder}/{app.settings.now.text_size} {place}.png")
        for problem in (*out_of_reach(window, ROOM), *badly_named(window)):
            found.setdefault(problem, place)
    assert not found, "\n".join(f"{place}: {problem}" for problem, place in found.items())


def test_setup_the_workshop_and_their_dialogs(small):
    check(small, tour.before_play(small))


@pytest.mark.thorough
def test_the_dialogs_of_a_story_its_voice_pause_and_replay(small, new_story, mouth):
    check(small, tour.beside_play(small, new_story("hangover"), mouth))


@pytest.mark.parametrize(("game", "options"), tour.STORIES)
def test_the_bar_forms_peeks_and_boards(small, new_story, game, options, thorough):
    check(small, tour.in_play(small, new_story, game, options, None if thorough else 2))


def test_a_passage_is_mended_in_the_manuscript_if_the_journal_has_no_room(small, new_story):
    small.open(new_story("agent-down"))
    small.tell("A parrot")
    small.screen.mending.open("entry/1")
    small.activate(*small.dialogs())
    small.type(" knows.\n")
    assert "A parrot knows." in small.screen.journal.page.toPlainText()


def test_the_board_with_its_way_back_to_the_orders(small, new_story):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    small.open(story)
    curtain = small._behind_the_curtain(0, offer_of(small.story, 0, "orders")).parentWidget()
    small.press(small.button("Control’s desk", curtain))
    check(small, [("board from orders", small.window)])
