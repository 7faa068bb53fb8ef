"""The timeline: the open scene at full size, among the scenes that it has to join up with."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from coldopen.games.hangover.state import AFTERMATH, BLACKOUT, HOLIDAY
from coldopen.games.hangover.view import ElementView, HangoverView, SceneView
from coldopen.words import count
from coldopen_ui.games.hangover import budget, clue_list, ribbon
from coldopen_ui.games.hangover.art import DarkArt
from coldopen_ui.games.hangover.common import framed
from coldopen_ui.games.hangover.slips import Slips
from coldopen_ui.games.hangover.trail import Trail
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share, Size
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

_OPEN, _SHUT = Share(2.35), FILL


class Column(NamedTuple):
    size: Size
    draw: Callable[[Box], None]


def draw(trail: Trail) -> None:
    canvas, view, line = trail.canvas, trail.view, trail.canvas.line_height
    top, middle, foot = canvas.area.rows(line * 2.7, FILL, line * 3 + 22, gap=14)
    beads = trail.draw(top)
    columns = _Timeline(canvas, view, beads, budget.draw(canvas, view, foot)).columns()
    places = middle.columns(*(column.size for column in columns), gap=10)
    for column, place in zip(columns, places, strict=True):
        column.draw(place)


class _Timeline:
    def __init__(
        self, canvas: Canvas, view: HangoverView, beads: dict[int, Box], narrator: Box
    ) -> None:
        self.canvas = canvas
        self.view = view
        self.beads = beads
        self.slips = Slips(canvas, view, narrator)
        self.now = next(scene for scene in view.timeline if scene.open)
        self.places = {scene.key: at for at, scene in enumerate(view.timeline)}

    def columns(self) -> list[Column]:
        now = self.now
        shown, columns = self.neighbours(now), list[Column]()
        if now.phase == HOLIDAY and len(shown) < 3:
            columns.append(Column(_SHUT, partial(budget.draw_plan, self.canvas, self.view)))
        for scene in shown:
            if scene is now and now.phase in (BLACKOUT, None):
                columns += self.darkness(2.5 if now.phase is None else 1)
            columns.append(Column(_OPEN if scene is now else _SHUT, partial(self.scene, scene)))
        if now.phase == HOLIDAY:
            columns += self.darkness(1)
        elif now.phase == BLACKOUT:
            columns.append(Column(Share(1.15), self.clues))
        elif now.phase == AFTERMATH:
            columns = [Column(Share(1.15), self.clues), *columns, Column(Share(0.8), self.task)]
        return columns

    def neighbours(self, now: SceneView) -> list[SceneView]:
        """The open scene and those that bear on it, in story order."""
        scenes = self.view.timeline
        at = self.places[now.key]
        lights_out = [scene for scene in scenes if scene.phase == HOLIDAY][-1:]
        if now.phase == BLACKOUT:
            # The scene that follows leads the way at first, and his last memory at the end.
            later = [scenes[at + 1]]
            wanted = later + lights_out if self.darkness(1) else lights_out + later
        else:
            wanted = list(scenes[:at][::-1])
        marked = [s for s in scenes if any(map(self.in_question, s.elements))]
        # Once they are given, the clues have a column of their own.
        wanted = [s for s in (*marked, *wanted) if s.phase is not None]
        keys = list(dict.fromkeys(scene.key for scene in (now, *wanted)))
        most = 3 if now.phase == HOLIDAY or (now.phase == BLACKOUT and not self.darkness(1)) else 2
        return [scene for scene in scenes if scene.key in keys[:most]]

    def in_question(self, element: ElementView) -> bool:
        """It is being answered, or it has just replaced something."""
        replaces = element.fresh and element.link == "no"
        return replaces or element.fate not in ("", "fallen")

    def darkness(self, width: float) -> list[Column]:
        """It narrows with each round of the blackout, and is gone when the two ends meet."""
        rounds = ribbon.rounds_to_come(self.view, BLACKOUT)
        size = self.canvas.least * (3.4 + 0.45 * rounds) * width
        return [Column(size, partial(self.dark, rounds))] if rounds else []

    def dark(self, rounds: int, place: Box) -> None:
        canvas = self.canvas
        with canvas.early():
            canvas.put(DarkArt(), place)
            words = f"{count(rounds, 'round')} still dark"
            if self.view.phase == HOLIDAY and self.view.narrators:
                left = self.view.rounds[HOLIDAY] - self.view.round
                words = f"Dark in {count(left, 'round')}" if left else "Dark after this"
            room = place.inset(6).centred(place.w - 12, canvas.line_height * 6)
            canvas.text(room, words, canvas.least + 6, Face.ITALIC, Ink.WHITE, Align.CENTRE)

    def clues(self, place: Box) -> None:
        inside = framed(self.canvas, place, clue_list.title(self.view))
        with self.canvas.early():
            clue_list.draw(self.canvas, self.view, inside)

    def scene(self, scene: SceneView, place: Box) -> None:
        canvas, bead = self.canvas, self.beads[scene.key]
        inside = framed(canvas, place, self.title(scene), scene.open)
        if scene.open:
            x = min(max(bead.cx, place.x + 20), place.right - 20)
            y = place.y - 7
            with canvas.early():
                canvas.line(
                    [(bead.cx, bead.bottom), (bead.cx, y), (x, y), (x, place.y)], Ink.GOLD, 3
                )
        if scene.elements and not scene.open:
            later = self.places[scene.key] > self.places[self.now.key]
            self.slips.beside(scene.elements, inside, opening=later)
        elif scene.elements:
            self.slips.draw(scene.elements, inside, columns=2)
        else:
            words = self.invitation(scene) if scene.open else "Nothing was told."
            canvas.text(inside.inset(24), words, 32, Face.ITALIC, Ink.MUTED, Align.CENTRE)

    def title(self, scene: SceneView) -> str:
        if scene.phase is None:
            return "He wakes: the clues"
        if scene.phase == HOLIDAY and (self.view.phase > HOLIDAY or not self.view.narrators):
            last = [other for other in self.view.timeline if other.phase == HOLIDAY][-1]
            return "His last memory" if scene is last else f"Before: {scene.title.lower()}"
        if scene.open and scene.phase == BLACKOUT:
            meets = not ribbon.rounds_to_come(self.view, BLACKOUT)
            return f"{scene.title} · {'where the two ends meet' if meets else 'earlier that night'}"
        return scene.title

    def invitation(self, scene: SceneView) -> str:
        if scene.phase is None:
            return "Where is he, who is that, and what is he wearing?"
        return "What happened just before?" if scene.phase == BLACKOUT else "What happens next?"

    def task(self, place: Box) -> None:
        task = self.view.premise[-1].text
        inside = framed(self.canvas, place, "Still to do")
        self.canvas.text(inside, task, 34, Face.ITALIC, align=Align.CENTRE, may_cut=True)
        self.canvas.spot(inside, f"M’s task: {task}")
