"""A table that nobody touches, with its display open, paints nothing."""

from PySide6.QtWidgets import QApplication

from coldopen.games import GAMES
from coldopen.storage.folders import stories_folder
from tests.benchmarks.measure import Result
from tests.benchmarks.tables import half_played
from tests.benchmarks.window import HD, BareView, Paints, show, start_app, wait

SECONDS = 5


def paints_while_waiting():
    wait(1000)
    paints = Paints()
    QApplication.instance().installEventFilter(paints)
    wait(SECONDS * 1000)
    return paints.count


def run():
    app, bare = start_app(), BareView()
    show(bare, HD)
    baseline, ours = paints_while_waiting(), 0
    bare.close()
    app.window.projector().switch(True)
    for game in GAMES:
        app.window.open_story(half_played(stories_folder(), game))
        app.activate()
        app.screen.controller.skipped.emit()
        app.screen.setFocus()
        ours += paints_while_waiting()
    app.quit()
    what = f"An idle table and display, {SECONDS} s of each game"
    yield Result(what, ours, baseline, "a bare scene", "repaints", 1)
