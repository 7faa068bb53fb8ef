"""Scenes for test_screens.py, each run in a process of its own on a platform with two screens."""

import subprocess
import sys
from pathlib import Path
from random import Random

from PySide6.QtCore import QDeadlineTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from coldopen.bots import sensible_move
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen_ui.display.window import DisplayWindow
from coldopen_ui.shell.window import MainWindow
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets import theme

SIZE = "1280/340x720/190"
PLUG_IN = ["xrandr", "--setmonitor", "R", f"{SIZE}+1280+0", "none"]


def until(condition):
    deadline = QDeadlineTimer(30_000)
    while not condition():
        assert not deadline.hasExpired(), f"line {condition.__code__.co_firstlineno} never held"
        QTest.qWait(10)


def screen(name):
    return next((s for s in QApplication.screens() if s.name() == name), None)


def displays():
    shown = QApplication.topLevelWidgets()
    return [widget for widget in shown if isinstance(widget, DisplayWindow) and widget.isVisible()]


def fills(name):
    there = screen(name)
    return there and [(d.geometry(), d.isFullScreen()) for d in displays()] == [
        (there.geometry(), True)
    ]


def launch(path):
    window = MainWindow(Settings())
    window.show()
    window.open_story(path)
    assert QTest.qWaitForWindowExposed(window)
    return window


def unplugging(window):
    controller = window.controller
    window.commands.display.trigger()
    until(lambda: fills("R"))
    QTest.qWait(500)  # for the window manager to move the focus, if it is going to
    assert window.isActiveWindow()
    window.play.composer.box.setText("Still typing")
    rng = Random(1)
    for _ in range(20):
        move = sensible_move(controller.story, [*controller.story.state.seats, None], rng)
        controller.service.play(move.seat, move.offer_id, move.values)
        subprocess.run(["xrandr", "--delmonitor", "R"], check=True)
        until(lambda: not screen("R"))
        assert not displays()
        assert window.screen().name() == "L"
        subprocess.run(PLUG_IN, check=True, capture_output=True)
        until(lambda: fills("R"))
        assert displays()[0]._controller is controller
    assert controller.story.step == 20
    assert window.play.composer.box.text() == "Still typing"
    until(window.isActiveWindow)


def swapping(window):
    own = window.screen().name()
    other = next(s.name() for s in QApplication.screens() if s.name() != own)
    window.commands.display.trigger()
    until(lambda: fills(other))
    table = displays()[0].table
    until(lambda: table._transform.density == screen(other).devicePixelRatio())
    assert table.rect().toRectF().contains(table._transform.place(table.canvas.area).rect)
    window.display.identify()
    signs = [label for label in window.findChildren(QLabel) if label.isWindow()]
    assert [
        s.geometry().contains(sign.geometry())
        for s, sign in zip(QApplication.screens(), signs, strict=True)
    ] == [True, True]
    window.commands.swap.trigger()
    until(lambda: fills(own) and screen(other).geometry().contains(window.geometry().center()))
    path = window.controller.story.path
    window.close()
    assert not displays()
    again = launch(path)
    until(lambda: fills(own) and again.screen().name() == other)
    again.close()


def xrandr(*words):
    subprocess.run(["xrandr", *words], check=True, capture_output=True)


def xdotool(*words):
    """The app goes on answering its events while the hand moves."""
    with subprocess.Popen(["xdotool", *map(str, words)]) as hand:
        until(lambda: hand.poll() is not None)
    assert hand.returncode == 0


def to_the_betting(window):
    controller, rng = window.controller, Random(1)
    window.settings.set(reduced_motion=True)
    while not any(offer.id == "call" for _, offer in controller.offers()):
        move = sensible_move(controller.story, [0, 1, 2, None], rng)
        controller.service.play(move.seat, move.offer_id, move.values)
    until(window.isActiveWindow)


def peek_says(window, words):
    labels = window.play.peek.findChildren(QLabel)
    return any(label.isVisible() and words in label.text() for label in labels)


def on(window, name):
    return window.screen() is screen(name) and screen(name).geometry().contains(window.geometry())


def the_lid(window):
    to_the_betting(window)
    window.commands.display.trigger()
    until(lambda: fills("R") and window.isActiveWindow())
    peek = window.play.peek
    peek._warning.setInterval(600_000)
    peek.begin(0)
    assert peek_says(window, "eyes only")
    xrandr("--delmonitor", "L")
    until(lambda: not screen("L") and not displays())
    assert not peek_says(window, "eyes only")
    window.move(1285, 5)  # as a desktop would
    until(lambda: on(window, "R"))
    peek.end()
    peek.begin(0)
    assert peek_says(window, "look away")
    peek.end()
    xrandr("--setmonitor", "*L", f"{SIZE}+0+0", "none")
    until(lambda: fills("R") and on(window, "L") and window.isActiveWindow())
    peek.begin(0)
    assert peek_says(window, "eyes only")
    window.move(window.x() + 300, window.y())  # a corner of it, dragged over the edge
    until(lambda: peek_says(window, "look away"))


def holding(window):
    to_the_betting(window)
    story, peek = window.controller.story, window.play.peek
    step, seat = story.step, story.view(None).acting[0]
    subprocess.run(["xset", "r", "rate", "100", "200"], check=True)
    call = next(b for b in window.play.bar.buttons if b.accessibleName().startswith("Call"))
    place = call.mapToGlobal(call.rect().center())
    xdotool("mousemove", place.x(), place.y(), "keydown", "F2", "sleep", 0.5)
    until(lambda: peek.seat == seat)
    xdotool("click", "--repeat", 2, "--delay", 80, 1, "sleep", 0.5)
    assert (peek.seat, story.step) == (None, step + 1)
    xdotool("keyup", "F2", "keydown", "ctrl+1", "sleep", 0.5, "keyup", "ctrl+1")
    assert story.step == step + 2
    xdotool("keydown", "ctrl+z", "sleep", 0.5, "keyup", "ctrl+z")
    assert story.step == step + 1
    xdotool("key", "--delay", 40, "ctrl+z", "Caps_Lock", "ctrl+1", "ctrl+1", "Caps_Lock")
    until(lambda: story.step == step + 2)
    xdotool("sleep", 0.6, "click", 1)
    xdotool("type", "--delay", 15, "3 bad cats call for a fold.")
    xdotool("key", "--delay", 60, "Return", "Return")
    until(lambda: "3 bad cats call for a fold." in window.play.journal.page.toPlainText())
    assert story.step == step + 3


def main(scene, folder):
    app, failures = QApplication([]), []
    sys.excepthook = lambda *error: (failures.append(error), sys.__excepthook__(*error))
    theme.apply()
    path = Path(folder) / "story.coldopen"
    Story.create(path, Setup("hangover", ["A", "B", "C"], seed=1)).close()
    window = launch(path)
    {f.__name__: f for f in (unplugging, swapping, the_lid, holding)}[scene](window)
    window.close()
    app.processEvents()
    assert not failures


if __name__ == "__main__":
    main(*sys.argv[1:])
