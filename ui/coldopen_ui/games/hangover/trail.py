"""The way through the whole story, element by element, and the buttons that follow it."""

from typing import Final

from coldopen.games.hangover.view import ElementView, HangoverView
from coldopen.words import sentence
from coldopen_ui.games.hangover import ribbon
from coldopen_ui.games.hangover.common import button, place_of
from coldopen_ui.table.art.text import Align, Face, pages
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.browsing import LOOK, Way, target_at
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

PAGE: Final = 30, 6
"""In ems and lines, so that the laptop and the display turn the page at the same word."""


def pages_of(element: ElementView) -> tuple[str, ...]:
    return pages(element.text or f"{sentence(element.noun)}, told aloud.", Face.STORY, *PAGE)


class Trail:
    def __init__(self, canvas: Canvas, view: HangoverView) -> None:
        self.canvas, self.view = canvas, view
        self.told = list(view.elements.values())
        target = target_at(canvas.looking)
        places = (at for at, element in enumerate(self.told) if place_of(element) == target)
        self.at = next(places, None) if target else None
        """The element that is being looked at, if it is not the present."""

    @property
    def element(self) -> ElementView:
        assert self.at is not None
        return self.told[self.at]

    @property
    def page(self) -> int:
        return min(int(self.canvas.looking.partition("/")[2] or 0), len(pages_of(self.element)) - 1)

    def draw(self, room: Box, labelled: bool = True) -> None:
        """The ribbon, with the buttons beside it."""
        canvas = self.canvas
        canvas.ways = self.ways()
        if canvas.ways and not canvas.display:
            room, beside = room.columns(FILL, canvas.least * 8.6, gap=16)
            with canvas.early():
                self._buttons(beside, labelled)
        ribbon.draw(canvas, self.view, room, labelled)

    def ways(self) -> dict[Way, str]:
        if not self.told:
            return {}
        ends = {Way.FIRST: place_of(self.told[0]), Way.LAST: place_of(self.told[-1])}
        if self.at is None:
            newest = max(self.told, key=lambda element: element.number)
            return dict.fromkeys(Way, place_of(newest)) | ends
        here, before, after = place_of(self.element), self.told[: self.at], self.told[self.at + 1 :]
        openings = {scene.elements[0].number for scene in self.view.timeline if scene.elements}
        reachable = {
            Way.BACK: before[::-1],
            Way.ON: after,
            Way.FAR_BACK: [element for element in before[::-1] if element.number in openings],
            Way.FAR_ON: [element for element in after if element.number in openings] or after[-1:],
        }
        ways = ends | {way: place_of(found[0]) for way, found in reachable.items() if found}
        if self.page:
            ways[Way.BACK] = f"{here}/{self.page - 1}"
        if self.page + 1 < len(pages_of(self.element)):
            ways[Way.ON] = f"{here}/{self.page + 1}"
        return ways

    def _buttons(self, room: Box, labelled: bool) -> None:
        canvas = self.canvas
        if labelled:
            label, room = room.rows(canvas.line_height, FILL, gap=3)
            canvas.text(label, "Look through it", ink=Ink.MUTED, align=Align.CENTRE)
        *arrows, now = room.columns(FILL, FILL, Share(1.4), gap=6)
        ways = ((Way.BACK, "Earlier in the story", -1), (Way.ON, "Later in the story", 1))
        for cell, (way, name, sign) in zip(arrows, ways, strict=True):
            there = canvas.ways.get(way)
            button(canvas, cell, "", LOOK + there if there else "", name)
            tip = [(cell.cx + x, cell.cy + y * sign) for x, y in ((-10, -5), (0, 5), (10, -5))]
            canvas.line(tip, Ink.TEXT if there else Ink.EDGE, 3)
        button(canvas, now, "Now", LOOK * (self.at is not None), "Back to the present")
