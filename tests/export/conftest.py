from functools import cache
from random import Random

import pytest

from coldopen.demo import BOT_NAMES, play_out
from coldopen.games import GAMES
from coldopen.story.setup import Setup
from coldopen.story.story import Story


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """A finished story of any game, which tests share and must not change."""

    @cache
    def play(game):
        path = tmp_path_factory.mktemp("played") / f"{game}.coldopen"
        setup = Setup(game, BOT_NAMES[: max(3, GAMES[game].usual_players)], seed=3)
        with Story.create(path, setup) as story:
            play_out(story, Random(3))
            return story.copy()

    return play
