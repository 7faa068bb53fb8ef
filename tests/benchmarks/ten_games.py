"""Memory after ten whole games in one window, each played through the widgets."""

from itertools import cycle, islice
from random import Random

from coldopen.games import GAMES
from tests.benchmarks.measure import Result
from tests.benchmarks.programs import resident_megabytes
from tests.benchmarks.window import start_app, wait


def play(app, game, seed):
    app.set_up(game.id, game.usual_players)
    app.play_out(Random(seed))
    app.screen.controller.skipped.emit()
    wait(100)
    at_the_end = resident_megabytes()
    app.window.go_home()
    app.idle()
    return at_the_end


def run():
    app = start_app()
    games = islice(cycle(GAMES.values()), 10)
    after = [play(app, game, seed) for seed, game in enumerate(games)]
    app.quit()
    what = "Ten games in one run: the most memory at the end of any"
    yield Result(what, max(after[2:]), after[1], "the second game", "MB", 1.1)
