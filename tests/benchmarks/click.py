"""From a click on a move, through its commit, to the first frame and to the settled table."""

import sqlite3
import statistics
from itertools import product
from random import Random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from coldopen.bots import sensible_move
from coldopen.games import GAMES
from coldopen.storage.folders import stories_folder
from tests.benchmarks.measure import Result
from tests.benchmarks.tables import new_story
from tests.benchmarks.window import HD, BareView, show, start_app, to_the_screen, wait

CLICKS = 40
ENDS = {False: "to the first frame", True: "to the settled table, motion off"}


class BareWindow(BareView):
    def __init__(self):
        super().__init__()
        stories_folder().mkdir(parents=True, exist_ok=True)
        self._file = sqlite3.connect(stories_folder() / "bare.sqlite")
        self._file.executescript("PRAGMA synchronous = FULL; CREATE TABLE steps (state TEXT)")
        self.button = QPushButton("Move", self)
        self.button.clicked.connect(self._move)

    def _move(self):
        with self._file:
            self._file.execute("INSERT INTO steps VALUES ('a move')")
        self.viewport().update()


def click(button):
    button.window().raise_()
    wait(20)
    left, place = Qt.MouseButton.LeftButton, QPoint(12, 12)
    QTest.mousePress(button, left, pos=place)
    wait(20)  # a button acts when it is let go
    return to_the_screen(lambda: QTest.mouseRelease(button, left, pos=place))


def button_for(app, move):
    """The button that makes this move with one click, if there is one."""
    offer = next(offer for offer in app.story.offers(move.seat) if offer.id == move.offer_id)
    if offer.secret or (offer.inputs and not offer.quick):
        return None
    buttons = app.screen.bar.buttons
    return next((b for b in buttons if b.entry.ids == (move.seat, move.offer_id)), None)


def clicks(app, bare, game, seed):
    app.open(new_story(stories_folder(), game, seed=seed))
    rng, table = Random(seed), app.screen.table
    while move := sensible_move(app.story, [*app.story.state.seats, None], rng):
        if button := button_for(app, move):
            step, ours = app.story.step, click(button)
            if app.story.step > step:
                bare.hold(table, map(bare.likeness, table.pieces.items()))
                app.screen.controller.skipped.emit()
                yield ours, click(bare.button)
                continue
        app.screen.controller.service.play(move.seat, move.offer_id, move.values)
        app.screen.controller.skipped.emit()


def run():
    app, bare = start_app(), BareWindow()
    show(bare, HD)
    for (still, until), game in product(ENDS.items(), GAMES.values()):
        app.settings.set(reduced_motion=still)
        pairs = []
        for seed in range(1, CLICKS):
            if len(pairs) < CLICKS:
                pairs += clicks(app, bare, game.id, seed)
        medians = map(statistics.median, zip(*pairs, strict=True))
        yield Result(f"A click in {game.title}, {until}", *medians, "a bare window", "ms", 2)
    app.quit()
