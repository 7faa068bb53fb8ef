"""A frame of the table in motion, beside a bare scene moving its pixmaps along the same paths."""

import statistics
from functools import partial
from itertools import pairwise
from random import Random

from PySide6.QtCore import QPointF, QTimer

from coldopen.bots import sensible_move
from coldopen.games import GAMES
from coldopen.storage.library import stories_folder
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.system.settings import SettingValues
from coldopen_ui.table import motion
from coldopen_ui.table.art.pieces import CardArt, DieArt
from coldopen_ui.table.proportions import proportions
from coldopen_ui.table.view import TableView
from tests.benchmarks.measure import Result
from tests.benchmarks.tables import new_story
from tests.benchmarks.window import HD, UHD, BareView, drain, show, start_qt, to_the_screen
from tests.games.dtyb.mission import Mission

TURNS = 5
FRAME = 1000 / 60


def table_of(story):
    return TableDrawing(story.game, story.view(None))


def moving(before, after, kind):
    canvases = [proportions(*HD, True, 100)[0] for _ in range(2)]
    before(canvases[0])
    after(canvases[1])
    tracks = motion.plan(*(canvas.sprites for canvas in canvases))
    arriving = (track for track in tracks if track.key in canvases[1].sprites)
    return sum(isinstance(track.pose(0.3).art, kind) for track in arriving)


def steps_of(game):
    with new_story(stories_folder(), game.id, game.players[-1]) as story:
        rng = Random(1)
        while move := sensible_move(story, [*story.state.seats, None], rng):
            before = table_of(story)
            story.play(move.seat, move.offer_id, move.values)
            yield before, table_of(story)


def busiest_deal():
    """The step that deals most cards, in a whole game of each kind at its fullest table."""
    steps = (step for game in GAMES.values() for step in steps_of(game))
    return max(steps, key=lambda step: moving(*step, CardArt))


def roll_of_25():
    with new_story(stories_folder(), "dtyb", starting_menace=12) as story:
        mission = Mission(story)
        mission.play(1, "enlist")
        mission.play(0, "orders")
        mission.bowls(opposition=12)
        mission.tracks(exhaustion=4)
        mission.gather(support=6, exhaustion=True)
        before = table_of(story)
        mission.play(1, "roll")
        assert moving(before, table_of(story), DieArt) == 25
        return before, table_of(story)


def look_of(item):
    return item.pos(), item.opacity(), item.transform(), item.pixmap().cacheKey()


def ours(table, before, after, watch=lambda: None):
    """The time of each frame, down to the last, which paints the new scenery."""
    table.raise_()
    table.present(before)
    drain()
    table.present(after, animate=True)
    for clock in table.pieces.findChildren(QTimer):
        clock.stop()
    drain()  # the first frame belongs to the click
    times = []
    while table.pieces.moving:
        watch()
        times.append(to_the_screen(lambda: table.pieces.seek((len(times) + 1) * FRAME)))
    return times


def rehearse(table, bare, step):
    """Give `bare` the table's pixmaps, and return the moves that it makes in each frame.

    A piece that only fades or turns where it lies is moved by a pixel.
    """
    looks, pixmaps = [], {}

    def watch():
        looks.append({item: look_of(item) for item in table.pieces.items()})
        pixmaps.update({item: BareView.likeness(item) for item in looks[-1]})

    ours(table, *step, watch)
    bare.hold(table, pixmaps.values())
    return [
        [
            (pixmaps[item], place + QPointF(frame % 2, 0), opacity > 0)
            for item, (place, opacity, *_) in now.items()
            if now[item] != last.get(item)
        ]
        for frame, (last, now) in enumerate(pairwise([{}, *looks]))
    ]


def theirs(bare, frames):
    def move(moves):
        for pixmap, place, shown in moves:
            pixmap.setPos(place)
            pixmap.setVisible(shown)

    bare.raise_()
    return [to_the_screen(partial(move, moves)) for moves in frames][1:]


def compare(what, step, size):
    table, bare, mine, baseline = TableView(SettingValues(), display=True), BareView(), [], []
    show(table, size)
    show(bare, size)
    frames = rehearse(table, bare, step)
    for _ in range(TURNS):
        mine += ours(table, *step)
        baseline += theirs(bare, frames)
    table.close()
    bare.close()
    slowest = (statistics.quantiles(times, n=20)[-1] for times in (mine, baseline))
    return Result(f"A frame of {what}, {size[1]}p", *slowest, "a bare scene", "ms", 2)


def run():
    start_qt()
    deal = busiest_deal()
    steps = {f"the busiest deal ({moving(*deal, CardArt)} cards)": deal, "25 dice": roll_of_25()}
    for what, step in steps.items():
        for size in (HD, UHD):
            yield compare(what, step, size)
