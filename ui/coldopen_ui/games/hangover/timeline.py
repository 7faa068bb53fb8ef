"""The timeline: the open scene at full size, among the scenes that it has to join up with."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from coldopen.games.hangover.state import AFTERMATH, BLACKOUT, HOLIDAY, PHASES
from coldopen.games.hangover.view import ElementView, HangoverView, SceneView
from coldopen.words import count
from coldopen_ui.games.hangover import desk, ribbon
from coldopen_ui.games.hangover.art import DarkArt
from coldopen_ui.games.hangover.slips import Slips
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share, Size
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

_OPEN, _SHUT = Share(2.35), FILL
_HIGHLIGHTS = 4


class Column(NamedTuple):
    size: Size
    draw: Callable[[Box], None]


def draw(canvas: Canvas, view: HangoverView) -> None:
    line = canvas.line_height
    top, middle, foot = canvas.area.rows(line * 2.7, FILL, line * 3 + 22, gap=14)
    beads = ribbon.draw(canvas, view, top)
    columns = _Timeline(canvas, view, beads, desk.draw(canvas, view, foot)).columns()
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

    def columns(self) -> list[Column]:
        view = self.view
        now = next((scene for scene in view.timeline if scene.open), None)
        if now is None:
            return [Column(FILL, partial(self.highlights, phase)) for phase in range(len(PHASES))]
        shown, columns = self.neighbours(now), list[Column]()
        if now.phase == HOLIDAY and len(shown) < 3:
            columns.append(Column(_SHUT, self.plan))
        for scene in shown:
            if scene is now and now.phase in (BLACKOUT, None):
                columns += self.darkness(2.5 if now.phase is None else 1)
            columns.append(Column(_OPEN if scene is now else _SHUT, partial(self.scene, scene)))
        if now.phase == HOLIDAY:
            columns += self.darkness(1)
        elif now.phase == AFTERMATH:
            columns.append(Column(Share(0.8), self.task))
        return columns

    def neighbours(self, now: SceneView) -> list[SceneView]:
        """The open scene and those that bear on it, in story order."""
        scenes = self.view.timeline
        at = scenes.index(now)
        waking = [scene for scene in scenes if scene.phase is None]
        lights_out = [scene for scene in scenes if scene.phase == HOLIDAY][-1:]
        if now.phase == BLACKOUT:
            # The clues lead the way at first, and the last thing he remembers at the end.
            ends = waking + lights_out if self.darkness(1) else lights_out + waking
            wanted = [scenes[at + 1], *ends]
        else:
            wanted = list(scenes[:at][::-1])
        marked = [
            s for s in scenes if any(self.slips.fate(e) not in ("", "fallen") for e in s.elements)
        ]
        keys = list(dict.fromkeys(scene.key for scene in (now, *marked, *wanted)))
        most = 3 if now.phase in (HOLIDAY, BLACKOUT) else 2
        return [scene for scene in scenes if scene.key in keys[:most]]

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

    def framed(self, place: Box, title: str, lit: bool = False) -> Box:
        canvas = self.canvas
        heading, inside = place.inset(12, 9).rows(canvas.line_height + 4, FILL, gap=6)
        with canvas.early():
            canvas.panel(place, edge=Ink.GOLD if lit else Ink.EDGE, radius=14, width=2 + lit)
            ink = Ink.GOLD if lit else Ink.MUTED
            canvas.text(heading, title, canvas.least + 3, Face.HEADING, ink, may_cut=True)
        return inside

    def scene(self, scene: SceneView, place: Box) -> None:
        canvas, bead = self.canvas, self.beads[scene.key]
        inside = self.framed(place, self.title(scene), scene.open)
        if scene.open:
            x = min(max(bead.cx, place.x + 20), place.right - 20)
            y = place.y - 7
            with canvas.early():
                canvas.line(
                    [(bead.cx, bead.bottom), (bead.cx, y), (x, y), (x, place.y)], Ink.GOLD, 3
                )
        if scene.elements and not scene.open and scene.phase is not None:
            later = any(
                other.open for other in self.view.timeline[: self.view.timeline.index(scene)]
            )
            self.slips.excerpt(scene.elements, inside, opening=later)
        elif scene.elements:
            self.slips.draw(scene.elements, inside, 1 + scene.open, pinned=scene.phase is None)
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
        way = "What happened just before?" if scene.phase == BLACKOUT else "What happens next?"
        return way if self.canvas.display else f"{way} Say it aloud, and click its price below."

    def plan(self, place: Box) -> None:
        canvas, inside = self.canvas, self.framed(place, "The plan")
        for fact, row in zip(
            self.view.premise, inside.rows(FILL, FILL, FILL, FILL, gap=4), strict=True
        ):
            label, words = row.rows(canvas.line_height, FILL)
            canvas.text(label, fact.label, 0, Face.BOLD, Ink.GOLD)
            canvas.text(words, fact.text, 0, Face.STORY, top=True, may_cut=True)
            canvas.spot(row, f"{fact.label}: {fact.text}")

    def task(self, place: Box) -> None:
        task = self.view.premise[-1].text
        inside = self.framed(place, "Still to do")
        self.canvas.text(inside, task, 34, Face.ITALIC, align=Align.CENTRE, may_cut=True)
        self.canvas.spot(inside, f"M’s task: {task}")

    def highlights(self, phase: int, place: Box) -> None:
        """At the end, the dearest things that stand from each phase."""
        view = self.view
        told = [e for s in view.timeline if s.phase == phase for e in s.elements if not e.fate]

        def worth(element: ElementView) -> tuple[bool, int]:
            return bool(element.text), view.prices[element.kind]

        best = sorted(told, key=worth, reverse=True)[:_HIGHLIGHTS]
        shown = [e.model_copy(update={"parents": (), "link": ""}) for e in told if e in best]
        self.slips.draw(shown, self.framed(place, PHASES[phase]))
