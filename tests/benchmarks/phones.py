"""How soon a move reaches ten phones, beside how soon it reaches a laptop that has none.

Two windows play the same ten-player Hangover, move for move, with motion off. The phones are
encrypted links on loopback in another process, so what is timed ends when the last one has its
messages: it leaves out Wi-Fi and the phone's own drawing.
"""

import asyncio
import json
import multiprocessing
import os
import statistics
import tempfile
import time
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.benchmarks.measure import Result, milliseconds

SEATS = 10
BREATH = 60  # milliseconds between moves, which also keeps a phone under its limit


def ten_phones(pipe, url, tokens):
    import aiohttp

    from tests.remote.clients import Wire
    from tests.remote.rig import Inbox

    inboxes, wires, arrivals, unread = [Inbox() for _ in tokens], [], [], []
    replies = asyncio.Queue()

    async def listen(wire, inbox):
        while True:
            for line in (await wire.news())[0]:
                if line.startswith(('{"type":"screen"', '{"type":"journal"', '{"type":"seated"')):
                    arrivals.append(time.monotonic())
                    unread.append((inbox, line))
                elif "reply" in line[:20]:
                    replies.put_nowait(json.loads(line))

    async def catch_up():
        """Once each link has answered, everything sent before is here."""
        for wire, token in zip(wires, tokens, strict=True):
            await wire.send({"type": "hello", "token": token, "id": 1})
        for _ in wires:
            assert "error" not in await replies.get()
        last, reached = max(arrivals), len({inbox for inbox, _ in unread})
        for inbox, text in unread:
            inbox.take(text)
        unread.clear()
        return last, reached

    async def play(seat, offer_id, values):
        started = time.monotonic()
        for message in inboxes[seat].moves(offer_id, values):
            await wires[seat].send(message)
        return started

    async def main():
        async with aiohttp.ClientSession() as session, asyncio.TaskGroup() as group:
            listeners = []
            for inbox in inboxes:
                wires.append(await Wire(session, url).open())
                listeners.append(group.create_task(listen(wires[-1], inbox)))
            while (order := await asyncio.to_thread(pipe.recv)) != "stop":
                pipe.send(await (catch_up() if order == "catch up" else play(*order)))
            for listener in listeners:
                listener.cancel()

    asyncio.run(main())


def open_window(path):
    from coldopen.demo import BOT_NAMES
    from coldopen.story.setup import Setup
    from coldopen.story.story import Story
    from coldopen_ui.shell.window import MainWindow
    from coldopen_ui.system.settings import Settings

    options = {"holiday_rounds": 2, "blackout_rounds": 2}
    Story.create(path, Setup("hangover", BOT_NAMES[:SEATS], options, seed=1)).close()
    settings = Settings()
    settings.set(reduced_motion=True)
    window = MainWindow(settings)
    window.resize(1600, 900)
    window.show()
    window.open_story(path)
    return window


def wait(milliseconds):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def timings(app, alone, hosting, tell):
    """For each move: whether a phone made it, the time to all phones, and the laptop's alone."""
    from coldopen.bots import sensible_move

    def on_screen(window, move):
        window.controller.service.play(move.seat, move.offer_id, move.values)
        app.processEvents()  # which paints

    story, rng = alone.controller.story, Random(1)
    tell("catch up")
    while not story.finished:
        move = sensible_move(story, [*range(SEATS), None], rng)
        baseline = milliseconds(lambda move=move: on_screen(alone, move))
        from_phone = story.step % 2 == 0
        if from_phone:
            started = tell((move.seat or 0, move.offer_id, dict(move.values)))
        else:
            started = time.monotonic()
            on_screen(hosting, move)
        wait(BREATH)
        while hosting.controller.story.step < story.step:
            wait(BREATH)
        last, reached = tell("catch up")
        assert reached == SEATS
        yield from_phone, (last - started) * 1000, baseline


def measure(folder):
    from PySide6.QtWidgets import QApplication

    from coldopen_ui.widgets import theme
    from tests.remote.rig import Handset

    app = QApplication.instance() or QApplication([])
    theme.apply()
    alone, hosting = (open_window(folder / f"{name}.coldopen") for name in ("alone", "hosting"))
    phones, tokens = hosting.phones(), []
    phones.start("127.0.0.1:0")
    for seat in range(SEATS):
        joining = Handset(phones.room)
        joining.ask_for(seat)
        phones.room.approve(phones.room.requests[0])
        tokens.append(joining.token)
        joining.hang_up()
    ours, theirs = multiprocessing.Pipe()
    arguments = (theirs, f"http://{phones.address}", tokens)
    process = multiprocessing.get_context("spawn").Process(target=ten_phones, args=arguments)
    process.start()

    def tell(order):
        ours.send(order)
        while not ours.poll():
            assert process.is_alive()
            wait(1)
        return ours.recv()

    try:
        return list(timings(app, alone, hosting, tell))
    finally:
        ours.send("stop")
        process.join()
        alone.close()
        hosting.close()


def run():
    with tempfile.TemporaryDirectory() as folder:
        variables = {"COLDOPEN_SETTINGS": folder, "COLDOPEN_STORIES": folder}
        variables |= {"QT_QPA_PLATFORM": "offscreen", "WAKEPY_FAKE_SUCCESS": "1"}
        with patch.dict(os.environ, variables):
            taken = measure(Path(folder))
    for where, from_phone in (("the laptop", False), ("a phone", True)):
        moves = [times for made_by_phone, *times in taken if made_by_phone == from_phone]
        ours, baseline = (statistics.median(column) for column in zip(*moves, strict=True))
        what = f"A move made on {where} reaches ten phones (median of {len(moves)})"
        yield Result(what, ours, baseline, "to the screen of a laptop without phones", "ms", most=2)
