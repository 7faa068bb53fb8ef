"""How pieces get from one resting table to the next."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from math import cos, pi, sin
from random import Random
from typing import Literal, NamedTuple

from coldopen_ui.table.art import Art
from coldopen_ui.table.art.pieces import CardArt, DieArt
from coldopen_ui.table.box import Box
from coldopen_ui.table.canvas import Glide, Route, Sprite

# Milliseconds.
FADE = 180
SLIDE = 340
FLIP = 460
DEAL = 600
TUMBLE = 1300
STAGGER = 80
LONGEST_STAGGER = 480

TUMBLING = 0.62  # the part of a roll before the dice lie still
_SORTING = 0.76  # and before they slide into order
_TILTS = (20, 45, 70)


class Pose(NamedTuple):
    art: Art
    box: Box
    opacity: float = 1
    squeeze: float = 1
    """How much of its width a turning card shows."""
    turn: float = 0


@dataclass
class Track:
    key: Hashable
    size: Box
    """The size at which its pixmaps are painted."""
    beat: int
    duration: float
    pose: Callable[[float], Pose]
    kind: Literal["fade", "slide", "flip", "deal", "roll", "glide"]
    sting: str = ""
    start: float = 0
    shown: float | None = None
    """The progress at which it was last drawn."""

    @property
    def end(self) -> float:
        return self.start + self.duration

    def progress(self, time: float) -> float:
        part = (time - self.start) / self.duration
        return 0 if part < 0 else 1 if part > 1 else part


def plan(old: Mapping[Hashable, Sprite], new: Mapping[Hashable, Sprite]) -> list[Track]:
    leaving = [_leave(key, s, s.route) for key, s in old.items() if s.route and key not in new]
    coming = [_come(key, old.get(key), s, s.route) for key, s in new.items() if s.route]
    tracks = sorted(filter(None, leaving + coming), key=lambda track: track.beat)
    time = 0.0
    pieces = (track for track in tracks if track.kind != "glide")
    for _, together in groupby(pieces, key=lambda track: track.beat):
        beat = list(together)
        for number, track in enumerate(beat):
            track.start = time + number * min(STAGGER, LONGEST_STAGGER / len(beat))
        time = max(track.end for track in beat)
    return tracks


def _ease(part: float) -> float:
    return 1 - (1 - min(1, max(0, part))) ** 3


def _leave(key: Hashable, sprite: Sprite, route: Route) -> Track | None:
    if not sprite.opacity:
        return None
    sink = route.sink or sprite.box

    def pose(part: float) -> Pose:
        fade = part**3 if route.sink else part
        return Pose(sprite.art, sprite.box.towards(sink, _ease(part)), sprite.opacity * (1 - fade))

    if route.sink:
        return Track(key, sprite.box, 0, SLIDE, pose, "slide")
    return Track(key, sprite.box, 0, FADE, pose, "fade")


def _face(art: Art) -> int | None:
    return art.face if isinstance(art, DieArt) else None


def _come(key: Hashable, old: Sprite | None, new: Sprite, route: Route) -> Track | None:
    if old and route.passing:
        return None
    if route.glide and not old:
        return _glide(key, new, route.glide)
    first = old.art if old else new.art
    start = old.box if old else route.source or new.box
    if not old and route.source and isinstance(first, CardArt):
        first = CardArt(None)
    turning = isinstance(first, CardArt) and first != new.art
    rolled = route.tray and _face(new.art) and not (old and _face(old.art))
    if old and start == new.box and not turning and not rolled:
        return None

    def opacity(part: float) -> float:
        if old:
            return old.opacity
        if route.passing:
            return float(0 < part < 1)
        return new.opacity * (part > 0 if route.source else part)

    def slide(part: float) -> Pose:
        return Pose(first, start.towards(new.box, _ease(part)), opacity(part))

    def turn(part: float) -> Pose:
        spin = part if start == new.box else max(0, part - 0.45) / 0.55
        lift = -0.04 * sin(pi * spin)
        box = start.towards(new.box, _ease(part / 0.6))
        box = box.inset(box.w * lift, box.h * lift)
        return Pose(first if spin < 0.5 else new.art, box, opacity(part), abs(cos(pi * spin)))

    if rolled and route.tray and isinstance(new.art, DieArt):
        roll = _roll(key, new.art, start, route.tray, new.box, first if old else None)
        return Track(key, new.box, route.beat, TUMBLE, roll, "roll")
    if turning and start == new.box:
        return Track(key, new.box, route.beat, FLIP, turn, "flip", route.sting)
    if turning:
        return Track(key, new.box, route.beat, DEAL, turn, "deal")
    if start == new.box:
        return Track(key, new.box, route.beat, FADE * route.slow, slide, "fade")
    return Track(key, new.box, route.beat, SLIDE * route.slow, slide, "slide")


def _glide(key: Hashable, new: Sprite, glide: Glide) -> Track:
    def pose(part: float) -> Pose:
        gone = part**2 if glide.falls else _ease(part)
        seen = gone if glide.fades else float(glide.waits or part > 0)
        box = (glide.source or new.box).towards(new.box, gone)
        art = (*glide.frames, new.art)[int(gone * len(glide.frames))]
        return Pose(art, box, new.opacity * seen, turn=glide.turn * (gone - 1))

    return Track(key, new.box, 0, glide.lasts, pose, "glide", start=glide.at)


def _roll(
    key: Hashable, die: DieArt, start: Box, tray: Box, rest: Box, waiting: Art | None
) -> Callable[[float], Pose]:
    scatter = Random(str(key))
    x, y = (scatter.uniform(0, max(0, spare)) for spare in (tray.w - rest.w, tray.h - rest.h))
    landing = Box(tray.x + x, tray.y + y, rest.w, rest.h)
    # Few enough pixmaps to stay cached: each passing face has one tilt.
    faces = [scatter.randint(1, 6) for _ in range(9)]
    spins = [DieArt(face, die.colour, tilt=_TILTS[face % 3]) for face in faces]
    still = replace(die, success=False)

    def pose(part: float) -> Pose:
        if part == 0:
            return Pose(waiting or still, start, float(waiting is not None))
        if part >= TUMBLING:
            return Pose(still, landing.towards(rest, _ease((part - _SORTING) / (1 - _SORTING))))
        part /= TUMBLING
        bounce = abs(sin(3 * pi * part)) * (1 - part) * rest.h * 0.7
        box = start.towards(landing, _ease(part)).moved(0, -bounce)
        return Pose(spins[int(part**0.7 * len(spins))], box)

    return pose
