"""A frame of each moment, and of a scene as its people come in, beside a bare scene."""

from functools import partial
from typing import get_args

from coldopen.engine.shots import Moment, MomentKind
from coldopen.storage.folders import stories_folder
from coldopen_ui.display import moments
from coldopen_ui.display.art import Portrait
from coldopen_ui.display.shots import still_of
from tests.benchmarks.frames import compare
from tests.benchmarks.tables import new_story
from tests.benchmarks.window import HD, UHD, start_qt

TURNS = 1
LINE = "He sings while he works, and he knows every door that opens on the water."


def scene():
    with new_story(stories_folder(), "dtyb", 5) as story:
        for seat in range(1, 5):
            story.play(seat, "enlist")
        story.play(0, "orders")
        return partial(still_of(story))


def run():
    start_qt()
    shots = {"a scene": scene()}
    for kind in get_args(MomentKind):
        moment = Moment(kind=kind, label="Enter", title="The Gondolier", line=LINE, happy=True)
        shots[f"a moment ({kind})"] = partial(moments.draw, moment=moment, faces=[Portrait(1)])
    for what, drawing in shots.items():
        for size in (HD, UHD):
            yield compare(what, (lambda _: None, drawing), size, TURNS)
