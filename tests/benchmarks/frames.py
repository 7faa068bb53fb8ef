"""A frame of the table in motion, beside a bare scene moving its pixmaps along the same paths."""

import statistics
from functools import cache, partial
from itertools import pairwise
from operator import itemgetter
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QPointF, QTimer

from coldopen.bots import sensible_move
from coldopen.games import GAMES
from coldopen.storage.folders import stories_folder
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.system.settings import SettingValues
from coldopen_ui.table import motion
from coldopen_ui.table.art.pieces import CardArt, DieArt
from coldopen_ui.table.view import TableView, proportions
from tests.benchmarks.measure import Result
from tests.benchmarks.tables import new_story
from tests.benchmarks.window import HD, UHD, BareView, drain, show, start_qt, to_the_screen
from tests.games.dtyb.mission import Mission

TURNS = 5
FRAME = 1000 / 60


def table_of(story):
    return partial(TableDrawing(story.game, story.view(None)))  # which can be hashed


@cache
def sprites_of(drawing):
    canvas = proportions(*HD, True, 100)[0]
    drawing(canvas)
    return canvas.sprites


def moving(step, kind, leaving=False):
    """How many pieces of this kind come or move in a step, or else how many go."""
    old, new = map(sprites_of, step)
    tracks = (track for track in motion.plan(old, new) if (track.key not in new) == leaving)
    return sum(isinstance(track.pose(0.3).art, kind) for track in tracks)


def steps_of(game):
    with new_story(stories_folder(), game.id, game.players[-1]) as story:
        rng, after = Random(1), table_of(story)
        while move := sensible_move(story, [*story.state.seats, None], rng):
            story.play(move.seat, move.offer_id, move.values)
            before, after = after, table_of(story)
            yield before, after


def busiest():
    """Where most cards come, go, or do either, in a whole game of each kind at its fullest."""
    steps = [step for game in GAMES.values() for step in steps_of(game)]
    cards = {step: (moving(step, CardArt), moving(step, CardArt, leaving=True)) for step in steps}
    for what, tally in (("deal", itemgetter(0)), ("fade-out", itemgetter(1)), ("change", sum)):
        step = max(steps, key=lambda step: tally(cards[step]))
        yield f"the busiest {what} ({tally(cards[step])} cards)", step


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
        assert moving((before, table_of(story)), DieArt) == 25
        return before, table_of(story)


class Look(NamedTuple):
    place: QPointF
    opacity: float
    shape: object


def look_of(item):
    return Look(item.pos(), item.opacity(), (item.transform(), item.pixmap().cacheKey()))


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

    It fades what the table fades. A piece that turns is only moved by a pixel, which is cheaper.
    """
    looks, pixmaps = [], {}

    def watch():
        looks.append({item: look_of(item) for item in table.pieces.items()})
        pixmaps.update({item: BareView.likeness(item) for item in looks[-1]})

    ours(table, *step, watch)
    bare.hold(table, pixmaps.values())
    frames = []
    for number, (last, now) in enumerate(pairwise([{}, *looks])):
        frames.append([])
        for item, look in now.items():
            if look != last.get(item):
                turns = look.shape != last.get(item, look).shape
                place = look.place + QPointF(number % 2 * turns, 0)
                frames[-1].append((pixmaps[item], place, look.opacity))
    return frames


def theirs(bare, frames):
    def move(moves):
        for pixmap, place, opacity in moves:
            pixmap.setPos(place)
            pixmap.setOpacity(opacity)

    bare.raise_()
    return [to_the_screen(partial(move, moves)) for moves in frames][1:]


def compare(what, step, size, turns=TURNS):
    table, bare, mine, baseline = TableView(SettingValues(), display=True), BareView(), [], []
    show(table, size)
    show(bare, size)
    frames = rehearse(table, bare, step)
    for _ in range(turns):
        mine += ours(table, *step)
        baseline += theirs(bare, frames)
    table.close()
    bare.close()
    slowest = (statistics.quantiles(times, n=20)[-1] for times in (mine, baseline))
    return Result(f"A frame of {what}, {size[1]}p", *slowest, "a bare scene", "ms", 2)


def run():
    start_qt()
    for what, step in (*busiest(), ("25 dice", roll_of_25())):
        for size in (HD, UHD):
            yield compare(what, step, size)
