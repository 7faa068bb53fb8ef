"""What the contract suite needs to know of each game: one module in `secrets/`, which has

OPTIONS                      sets of house rules that between them use every option. A test that
                             plays one table takes the last, so that one has secrets
CARRY_OVERS                  if it has any, the secrets that an earlier story leaves to each table
check_conserved(story)       asserts that no card, chip or die has appeared or vanished
disguise(story, who, rng)    a copy of the state, with everything that `who` cannot see changed
"""

from contextlib import contextmanager
from copy import copy
from importlib import import_module

import pytest

from coldopen.games import GAMES
from tests import dead_drop

EVERY_GAME = GAMES | {dead_drop.GAME.id: dead_drop.GAME}
"""With the tests' own, which the fixture `fourth_game` registers."""
LONG_GAMES = ("hangover", "dtyb")


def long_ones_if_thorough(games):
    """For a test too slow to play a long game in every run."""
    return [pytest.param(g, marks=[pytest.mark.thorough] * (g in LONG_GAMES)) for g in games]


def knowledge(game_id):
    return import_module(f"tests.contract.secrets.{EVERY_GAME[game_id].package}")


def tables():
    """Every game at every player count, and every set of options at some count."""
    for game in EVERY_GAME.values():
        counts, options = list(game.players), knowledge(game.id).OPTIONS
        for index in range(max(len(counts), len(options))):
            yield game.id, counts[index % len(counts)], options[index % len(options)]


def viewers(story):
    return [None, *story.state.seats]


@contextmanager
def disguised(story, who, rng):
    """The story, for a moment, with other secrets than `who` could tell apart."""
    real = story.state, story._offered, story._tokens
    story.state = knowledge(story.game.id).disguise(story, who, rng)
    story._offered, story._tokens = {}, copy(story._tokens)  # the other seats must keep theirs
    try:
        yield story
    finally:
        story.state, story._offered, story._tokens = real


@pytest.fixture
def fourth_game(monkeypatch):
    monkeypatch.setitem(GAMES, dead_drop.GAME.id, dead_drop.GAME)
