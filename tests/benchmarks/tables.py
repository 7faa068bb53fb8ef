"""Stories for the benchmarks to sit at."""

from random import Random

from coldopen.demo import BOT_NAMES, play_out
from coldopen.games import GAMES
from coldopen.storage.folders import free_path
from coldopen.story.setup import Setup
from coldopen.story.story import Story


def new_story(folder, game, players=None, seed=1, **options):
    folder.mkdir(parents=True, exist_ok=True)
    names = BOT_NAMES[: players or GAMES[game].usual_players]
    return Story.create(free_path(folder, game), Setup(game, names, options, seed))


def half_played(folder, game):
    with new_story(folder / "rehearsal", game) as whole:
        play_out(whole, Random(1))
        steps = whole.step
    with new_story(folder, game) as story:
        play_out(story, Random(1), steps // 2)
        return story.path
