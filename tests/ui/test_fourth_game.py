"""A game that is one file of rules gets everything else for nothing."""

from random import Random

import pytest

from coldopen.journal.scenes import passages
from coldopen_ui.cli import main
from tests.contract.games import fourth_game  # noqa: F401
from tests.ui.layouts import ROOMS, problems
from tests.ui.test_tables import LONG_NAMES, steps

pytestmark = pytest.mark.usefixtures("fourth_game")


@pytest.mark.parametrize("mouse", [True, False])
def test_it_is_played_from_the_start_screen_to_its_case_file(app, tmp_path, mouse):
    app.mouse = mouse
    app.set_up("dead-drop", 3)
    app.tell("I am feeding the ducks.")
    app.play_out(Random(3))
    assert passages(app.story.journal(None).scenes())[0].text == "I am feeding the ducks."
    assert main(["export", str(app.story.path), "-o", str(tmp_path / "file.md")]) == 0
    assert "makes the drop" in (tmp_path / "file.md").read_text("utf-8")


@pytest.mark.parametrize("players", [2, LONG_NAMES[:6]], ids=["fewest", "most"])
def test_its_table_is_drawn_from_its_panels(themed, new_story, players):
    story = new_story("dead-drop", players)
    for table in steps(story, Random(1)):
        assert not [problem for room in ROOMS for problem in problems(table, room)]
