"""The waits that people feel, in the window, on a phone, from the command line and from Python.

The stories are missions of 500 and 5,000 steps. `waits:elements` has The Hangover in their place.
"""

import os
import statistics
import subprocess
import sys
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from random import Random

from coldopen.demo import BOT_NAMES, play_demo
from coldopen.games import GAMES
from coldopen.session import Session
from coldopen.storage import library
from coldopen.storage.filesystem import data_folder
from coldopen.storage.folders import stories_folder
from coldopen_ui.shell.main import WARM_UP
from tests.benchmarks import grown, launch
from tests.benchmarks.measure import Result, interleaved, milliseconds
from tests.benchmarks.programs import desktop
from tests.benchmarks.window import another_app, start_qt, to_the_screen, wait
from tests.remote.browser import Chromium, Phone
from tests.remote.rig import Handset

PAIRS, UNDOS = 3, 20
TENFOLD = 3
"""How many times as long a wait may be when the story is ten times the size."""
# By the clock that begins with the request for the page, once the frame with the seats is drawn.
DRAWN = """window.drawn = new Promise((resolve) => {
    const look = () => document.querySelector("#table:not([hidden]) #seats li")
        ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
    look();
})"""


def first_tables(app):
    """Each game's first in this process, without the time that it takes to read the setup."""
    with desktop() as desk:
        bare = [launch.first_frame(desk, launch.BARE_WINDOW) for _ in range(PAIRS + 1)][1:]
    for module in WARM_UP:
        import_module(module)
    for game in GAMES.values():
        app.settings.set(last_players="\n".join(BOT_NAMES[: game.usual_players]))
        taken = to_the_screen(partial(app.window.start.game_chosen.emit, game.id, False))
        wait(1000)
        taken += to_the_screen(app.window.setup.start.click)
        assert app.story.game is game
        app.window.go_home()
        what = f"From Play to the first table of {game.title}"
        yield Result(what, taken, statistics.median(bare), "a bare window’s launch", "ms", 2)


def opening(app, path, known=True):
    """One that is not `known` is checked in full, as after a crash or from another computer."""
    app.window.go_home()
    if not known:
        (data_folder() / "sound.txt").unlink()
    wait(50)
    return to_the_screen(partial(app.window.open_story, path))


def undoing(story, play, undo, time):
    """The median of a bot's next moves that can be undone."""
    rng, taken = Random(2), []
    while len(taken) < UNDOS:
        move = grown.next_move(story, rng)
        play(move.seat, move.offer_id, move.values)
        if not story.undo_blocked:
            taken.append(time(undo))
            play(move.seat, move.offer_id, move.values)
    return statistics.median(taken)


def undoing_in_the_window(app, path):
    def time(undo):
        wait(20)
        return to_the_screen(undo)

    opening(app, path)
    service = app.window.controller.service
    return undoing(app.story, service.play, service.undo, time)


def undoing_from_python(path):
    with Session.open(path) as session:
        return undoing(session._story, session.play, session.undo, milliseconds)


def opening_from_python(path):
    opened = []
    taken = milliseconds(lambda: opened.append(Session.open(path)))
    opened[0].close()
    return taken


def joining(app, chromium, path):
    """A phone that has been let in, with nothing in its cache."""
    opening(app, path)
    phones = app.window.phones()
    phones.start("127.0.0.1:0")
    asking = Handset(phones.room)
    assert not asking.ask_for(0)
    phones.room.approve(phones.room.requests[0])
    asking.hang_up()

    def load():
        phone = Phone(chromium.browser, False, f"localStorage.token = '\"{asking.token}\"';{DRAWN}")
        phone.open(phones.address.port)
        taken = phone.page.evaluate("drawn")
        phone.context.close()
        return taken

    taken = chromium.run(load)
    phones.stop()
    return taken


def command(*words):
    job = [sys.executable, "-m", "coldopen_ui", *words]
    return milliseconds(partial(subprocess.run, job, check=True, stdout=subprocess.DEVNULL))


def demo(folder):
    paths = (folder / f"demo {number}.coldopen" for number in count())
    times = interleaved(
        lambda: command("demo", "hangover", "--seed", "1", "-o", next(paths)),
        lambda: milliseconds(partial(play_demo, next(paths), "hangover", None, 1)),
        PAIRS,
    )
    return Result("`coldopen demo hangover`", *times, "in a running Python", "ms", 1.5)


def run(things="steps"):
    os.environ["COLDOPEN_DATA"] = str(stories_folder().with_name("data"))
    start_qt()
    app, folder = another_app(), stories_folder()
    app.settings.set(reduced_motion=True)
    yield from first_tables(app)
    if things == "steps":
        usual, copies = grown.STEPS, grown.with_steps(folder, grown.STEPS, 10 * grown.STEPS)
        # Or the window would open the fuller copy in place of the shorter.
        paths = [library.duplicate(Path(copy)) for copy in copies]
    else:
        usual = grown.ELEMENTS
        paths = [grown.with_elements(folder, size) for size in (usual, 10 * usual)]
    chromium = Chromium()
    waits = {
        "Opening a story from elsewhere": (partial(opening, app, known=False), PAIRS),
        "Opening a story": (partial(opening, app), PAIRS),
        "A phone joining, to its first table,": (partial(joining, app, chromium), PAIRS),
        "An undo in the window": (partial(undoing_in_the_window, app), 1),
        "`Session.open`": (opening_from_python, PAIRS),
        "`Session.undo`": (undoing_from_python, 1),
        "`coldopen picture`": (partial(command, "picture", "-o", folder / "table.png"), PAIRS),
        "`coldopen check`": (partial(command, "check"), 1),
    }
    for what, (time, pairs) in waits.items():
        times = interleaved(*(partial(time, path) for path in paths[::-1]), pairs)
        app.window.go_home()
        yield Result(f"{what} with {10 * usual:,} {things}", *times, f"with {usual}", "ms", TENFOLD)
    yield demo(folder)
    chromium.close()
    app.quit()
