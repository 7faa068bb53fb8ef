"""The whole night at a glance: a bead for each scene, under a sky that goes from dusk to dawn."""

from itertools import islice

from coldopen.games.hangover.state import AFTERMATH, BLACKOUT, HOLIDAY, PHASES
from coldopen.games.hangover.view import HangoverView, SceneView
from coldopen.words import count
from coldopen_ui.games.hangover.art import SkyArt
from coldopen_ui.games.hangover.common import arrow, place_of
from coldopen_ui.table.art.shapes import PanelArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.browsing import LOOK
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import excerpt

_LEAST_SLOTS = 4
_NAME_EMS = 11.5
_PIN = 1.3  # times as wide as the band is high
_MOST_TOLD, _MOST_LETTERS = 10, 100


def rounds_to_come(view: HangoverView, phase: int) -> int:
    begun = max((scene.round for scene in view.timeline if scene.phase == phase), default=0)
    return view.rounds[phase] - begun


def _slots(view: HangoverView, phase: int) -> list[SceneView | None]:
    """A phase's scenes in story order, with None for each round that is still to come."""
    told: list[SceneView | None] = [scene for scene in view.timeline if scene.phase == phase]
    to_come = [None] * rounds_to_come(view, phase)
    return [*to_come, *told] if phase == BLACKOUT else [*told, *to_come]


def draw(canvas: Canvas, view: HangoverView, room: Box, labelled: bool = True) -> None:
    labels, band = room.rows(canvas.line_height, FILL, gap=3) if labelled else (room, room)
    slots = [_slots(view, phase) for phase in (HOLIDAY, BLACKOUT, AFTERMATH)]
    weights = [max(len(phase), _LEAST_SLOTS) for phase in slots]
    # However few its scenes, a phase keeps room for its name.
    least = max(0.15, canvas.least * _NAME_EMS * labelled / (band.w - band.h * _PIN))
    shares = [Share(least + (1 - 3 * least) * weight / sum(weights)) for weight in weights]
    dusk, night, pin, dawn = band.columns(shares[0], shares[1], band.h * _PIN, shares[2])
    with canvas.early():
        canvas.put(SkyArt((dusk.w, dusk.w + night.w)), band)
        for phase, part in enumerate((dusk, night, dawn)):
            if labelled:
                _label(canvas, view, phase, Box(part.x, labels.y, part.w, labels.h))
            _thread(canvas, phase, slots[phase], part)
        waking = next((scene for scene in view.timeline if scene.phase is None), None)
        place = pin.centred(band.h - 10)
        _bead(canvas, waking, place, "!", Ink.RED)


def _label(canvas: Canvas, view: HangoverView, phase: int, room: Box) -> None:
    now = any(scene.open and scene.phase == phase for scene in view.timeline)
    ink = Ink.GOLD if now else Ink.MUTED
    backwards = phase == BLACKOUT
    words = room.inset(12, 0).columns(*((34, FILL) if backwards else (FILL, 34)))[backwards]
    used = canvas.label(words, PHASES[phase], Align.RIGHT if backwards else Align.LEFT, ink)
    ends = (used.x - 8, used.x - 34) if backwards else (used.right + 6, used.right + 32)
    arrow(canvas, *ends, room.cy, ink)


def _thread(canvas: Canvas, phase: int, slots: list[SceneView | None], part: Box) -> None:
    """The thread runs from where the phase's telling starts to as far as it has got."""
    cells = part.inset(6, 0).columns(*[FILL] * len(slots))
    side = max(4, min(part.h - 10, cells[0].w - 2))
    told = {s.key: cell.centred(side) for s, cell in zip(slots, cells, strict=True) if s}
    if told:
        xs, whole = [bead.cx for bead in told.values()], all(slots)
        left = part.x + 6 * (phase == HOLIDAY) if phase != BLACKOUT or whole else min(xs)
        right = part.right - 6 * (phase == AFTERMATH) if phase == BLACKOUT or whole else max(xs)
        canvas.line([(left, part.cy), (right, part.cy)], Ink.WHITE, 3)
    for scene, cell in zip(slots, cells, strict=True):
        mark = str(scene.number) if scene else "?" * (phase == BLACKOUT)
        _bead(canvas, scene, cell.centred(side), mark, Ink.PAPER)


def _bead(canvas: Canvas, scene: SceneView | None, place: Box, mark: str, fill: Ink) -> None:
    if scene is None:
        canvas.panel(place, Ink.BLACK, Ink.WHITE, radius=place.w, width=1.5, opacity=0.45)
    else:
        if scene.open:
            canvas.glow(place.inset(1), place.w / 2)
        canvas.put(PanelArt(fill, Ink.PEN, place.w, 1.5, False), place)
        there = LOOK + place_of(scene.elements[0]) if scene.elements and canvas.ways else ""
        canvas.spot(place, _contents(scene), there)
    if place.w >= canvas.least * (0.7 + 0.5 * len(mark)):
        ink = Ink.PEN if scene and fill is Ink.PAPER else Ink.WHITE
        fade = 1 if scene else 0.6
        canvas.text(place.inset(0, -4), mark, 0, Face.BOLD, ink, Align.CENTRE, opacity=fade)


def _contents(scene: SceneView) -> str:
    """A bead's tooltip tells how its scene begins."""
    standing = (element for element in scene.elements if element.fate != "fallen")
    told = (excerpt(e.text, _MOST_LETTERS) or e.noun for e in islice(standing, _MOST_TOLD))
    return "\n".join((f"{scene.title}: {count(scene.size, 'element')}", *told))
