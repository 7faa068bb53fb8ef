"""A move in the real window, to the settled table, when the story has grown or holds odd text."""

import statistics
from collections import defaultdict
from functools import partial
from itertools import cycle
from random import Random

from coldopen.storage.folders import stories_folder
from coldopen.storage.library import duplicate
from coldopen.words import ENTRY_LIMIT
from tests.benchmarks import grown
from tests.benchmarks.measure import Result
from tests.benchmarks.window import HD, another_app, show, start_qt, to_the_screen, wait

MOVES, TELLINGS, MOVES_AFTER = 40, 5, 8
LATIN, ARABIC = "bdfhkmnpqvwxz", "بتجدرسعفقلمن"


class Table:
    """A window with motion off, whose moves a bot chooses."""

    def __init__(self):
        self.app = another_app()
        self.app.settings.set(reduced_motion=True, titles=False)

    def open(self, path):
        self.app.window.open_story(duplicate(path))  # a plain copy would open the one played on
        self._rng = Random(2)

    @property
    def telling(self):
        return self.app.story.state.step == "telling"

    def time(self, *move):
        self.app.window.raise_()
        wait(10)
        return to_the_screen(partial(self.app.screen.controller.service.play, *move))

    def time_next(self):
        move = grown.next_move(self.app.story, self._rng)
        return self.time(move.seat, move.offer_id, move.values)


def compare(tables, paths, kinds):
    """For each kind of move, its mean time at each table. A kind is known by its `telling`."""
    taken = {telling: defaultdict(list) for telling in kinds}
    for table, path in zip(tables, paths, strict=True):
        table.open(path)
    # They take turns to go first, since the first paints the art that both need.
    turns = cycle((tables, tables[::-1]))
    while any(len(times[table]) < MOVES for times in taken.values() for table in tables):
        for table in next(turns):
            milliseconds = table.time_next()
            taken[table.telling][table].append(milliseconds)
    return [[statistics.mean(times[table]) for table in tables] for times in taken.values()]


def grown_row(what, usual, things, times):
    name = f"A move in the window with {10 * usual:,} {things}{what}"
    return Result(name, *times, f"with {usual}", "ms", 1.5)


def elements(tables, folder):
    paths = [grown.with_elements(folder, grown.ELEMENTS * times) for times in (10, 1)]
    poker, timeline = compare(tables, paths, [False, True])
    yield grown_row(", at poker", grown.ELEMENTS, "elements", poker)
    yield grown_row(", at the timeline", grown.ELEMENTS, "elements", timeline)


def assets(tables, folder):
    paths = [grown.with_assets(folder, grown.ASSETS * times) for times in (10, 1)]
    yield grown_row("", grown.ASSETS, "assets", *compare(tables, paths, [False]))


def steps(tables, folder):
    paths = grown.with_steps(folder, grown.STEPS, 10 * grown.STEPS)[::-1]
    yield grown_row("", grown.STEPS, "steps", *compare(tables, paths, [False]))


def plain_words(rng):
    return " ".join("".join(rng.choices(LATIN, k=4)) for _ in range(ENTRY_LIMIT // 5))


def mixed_letters(rng):
    """The worst case: no spaces, and a change of direction at every letter."""
    return "".join(rng.choice(LATIN) + rng.choice(ARABIC) for _ in range(ENTRY_LIMIT // 2))


def time_element(table, path, words):
    """The move that tells it, turning to it on the table, and the slowest of the next moves."""
    table.open(path)
    while not table.telling:
        table.time_next()
    state = table.app.story.state
    told = table.time(state.stage.narrator, "buy:detail", {"words": words})
    place = f"element:{len(state.elements) + 1}"
    read = to_the_screen(partial(table.app.screen.controller.look_at, place))
    return told, read, max(table.time_next() for _ in range(MOVES_AFTER))


def letters(tables, folder):
    table, path, rng = tables[0], grown.with_elements(folder, grown.ELEMENTS), Random(1)
    table.app.window.projector().switch(True)
    show(table.app.window.display.window, HD)
    table.app.window.display.window.move(HD[0], 0)
    taken = {mixed_letters: [], plain_words: []}
    for _ in range(TELLINGS):
        for words, times in taken.items():
            times.append(time_element(table, path, words(rng)))
    table.app.window.projector().switch(False)
    medians = (map(statistics.median, zip(*times, strict=True)) for times in taken.values())
    for what, *times in zip(("Telling", "Turning to", "A move after"), *medians, strict=True):
        name = f"{what} an element of 20,000 mixed Latin and Arabic letters, in the window"
        yield Result(name, *times, "in plain words", "ms", 5)


def run(*parts):
    start_qt()
    tables = [Table(), Table()]
    for part in (elements, assets, steps, letters):
        if part.__name__ in parts or not parts:
            folder = stories_folder() / part.__name__
            folder.mkdir(parents=True)
            yield from part(tables, folder)
    for table in tables:
        table.app.quit()
