"""A scene's elements as paper slips, which give up detail, oldest first, until they all fit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from coldopen.games.hangover.story_panels import notes
from coldopen.games.hangover.view import ElementView, HangoverView
from coldopen.words import sentence
from coldopen_ui.games.hangover.art import SlipArt
from coldopen_ui.games.hangover.common import KIND_INKS, place_of
from coldopen_ui.table.art.text import Align, Face, Fitted, TextArt
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.browsing import LOOK
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import excerpt

_GAP: Final = 8
_PAD: Final = 5
_INDENT: Final = 18
_TAB: Final = 12
_EDGES: Final = {"falling": Ink.RED, "tied": Ink.GREEN, "answered": Ink.GOLD}


@dataclass(frozen=True)
class Form:
    """How much of an element a slip shows."""

    heading: bool
    lines: int
    grown: int = 0
    """How much larger than the least its words are."""


_FORMS: Final = (
    *(Form(True, 6, 7), Form(True, 5, 3), Form(True, 4), Form(False, 4)),
    *(Form(False, 3), Form(False, 2), Form(False, 1)),
)
_WHOLE: Final = 3
"""How many of those forms have room for a heading and a sentence or two."""


class Slips:
    def __init__(self, canvas: Canvas, view: HangoverView, source: Box | None = None) -> None:
        """New slips fly in from `source`."""
        self.canvas = canvas
        self.view = view
        self.source = source
        self.nested: set[int] = set()
        self._heights: dict[tuple[int, Form, float], float] = {}

    def draw(self, told: Sequence[ElementView], room: Box, columns: int = 1) -> None:
        """It takes a second column only when one will not show everything whole."""
        self.nested |= _nested(told)
        largest = 0 if room.w > self.canvas.least * 15 else _WHOLE - 1
        for across in range(1, columns + 1):
            cells = room.columns(*[FILL] * across, gap=12)
            tries = _FORMS[largest : None if across == columns else _WHOLE]
            if fitted := self._fit(told, cells, tries):
                self._place(told, *fitted)
                return
        newest = sorted(told, key=lambda element: -element.number)
        self._some(told, newest, room, columns, _FORMS[-1])

    def one(self, element: ElementView, cell: Box, copy: str = "") -> None:
        """A slip by itself, as large as fits. A click reads it whole. `copy` tells twins apart."""
        fits = (form for form in _FORMS if self.height(element, form, cell.w) <= cell.h + 0.5)
        form = next(fits, _FORMS[-1])
        box = cell.centred(cell.w, self.height(element, form, cell.w))
        self.lay(element, form, box, copy=copy)

    def _fit(
        self, told: Sequence[ElementView], cells: list[Box], tries: Sequence[Form]
    ) -> tuple[list[Form], list[Box]] | None:
        width, heights = cells[0].w, [0.0] * len(told)
        measured: Sequence[Form | None] = [None] * len(told)
        if _flow((self.height(element, tries[-1], width) for element in told), cells) is None:
            return None  # not even at their smallest
        for forms in self._shrinking(told, tries):
            for index, form in enumerate(forms):
                if form is not measured[index]:
                    heights[index] = self.height(told[index], form, width)
            measured = list(forms)
            if (places := _flow(heights, cells)) is not None:
                return forms, places
        return None

    def _shrinking(
        self, told: Sequence[ElementView], tries: Sequence[Form]
    ) -> Iterator[list[Form]]:
        """All alike while the words are whole. Then one at a time, and what is new last of all."""
        whole = [form for form in tries if form in _FORMS[:_WHOLE]]
        yield from ([form] * len(told) for form in whole)
        forms = [whole[-1]] * len(told)
        dear = [element.fresh or element.fate in _EDGES for element in told]
        cuts = [
            (level + 1.5 * dear[index], index, form)
            for level, form in enumerate(tries[len(whole) :])
            for index in range(len(told))
        ]
        for _, index, form in sorted(cuts, key=lambda cut: cut[:2]):
            forms[index] = form
            yield forms

    def beside(self, told: Sequence[ElementView], room: Box) -> None:
        """The scene before the open one: a few slips that can be read, from its end."""
        self.nested |= _nested(told)
        if fitted := self._fit(told, [room], _FORMS[_WHOLE - 1 : -2]):
            self._place(told, *fitted)
        else:
            self._some(told, told[::-1], room, 1, _FORMS[-3])

    def _some(
        self,
        told: Sequence[ElementView],
        wanted: Sequence[ElementView],
        room: Box,
        columns: int,
        form: Form,
    ) -> None:
        """As many as fit, those in question first, and a count of the rest that leads to them."""
        canvas, position = self.canvas, {element.number: n for n, element in enumerate(told)}
        rest, note = room.rows(FILL, canvas.line_height, gap=2)
        cells, places = rest.columns(*[FILL] * columns, gap=12), list[Box]()
        ranked = sorted(wanted, key=lambda element: element.fate not in _EDGES)
        shown: list[ElementView] = []
        for element in ranked:
            more = sorted([*shown, element], key=lambda other: position[other.number])
            if not (flowed := _flow([self.height(e, form, cells[0].w) for e in more], cells)):
                break
            shown, places = more, flowed
        self.nested -= {element.number for element in shown} - _nested(shown)
        if hidden := ranked[len(shown) :]:
            used = canvas.text(note, f"and {len(hidden)} more", ink=Ink.MUTED)
            canvas.spot(used, f"Read the other {len(hidden)}", LOOK + place_of(hidden[0]))
        self._place(shown, [form] * len(shown), places)

    def _place(self, told: Sequence[ElementView], forms: list[Form], places: list[Box]) -> None:
        canvas = self.canvas
        for element, form, place in zip(told, forms, places, strict=True):
            if element.number in self.nested:
                x, y = place.x + 5, place.y + canvas.line_height / 2 + _PAD
                canvas.line([(x, place.y - _GAP), (x, y), (x + _INDENT, y)], Ink.GOLD, 3)
            self.lay(element, form, self._indented(element, place))

    def lay(
        self, element: ElementView, form: Form, box: Box, copy: str = "", chosen: bool = False
    ) -> None:
        """Clues are pinned, and so is whatever explains one. A click chooses it."""
        words, pinned = self._words(element, form, box.w), bool(element.explains) or element.clue
        edge = _EDGES.get(element.fate, Ink.GOLD if chosen else None)
        art = SlipArt(KIND_INKS[element.kind], _TAB, words, edge, pinned)
        route = Route(self.source if element.fresh else None)
        opacity = 0.62 if element.fate == "fallen" else 1
        self.canvas.piece(f"slip {element.number}{copy}", art, box, route, opacity)
        name = f"{self._heading(element)}: {excerpt(element.text) or element.noun}"
        self.canvas.spot(box, name, LOOK + place_of(element))

    def _heading(self, element: ElementView) -> str:
        kind = sentence(element.noun) if element.clue else element.kind.title()
        return " · ".join((self.view.seats[element.seat].name, *(notes(element) or [kind])))

    def _indented(self, element: ElementView, place: Box) -> Box:
        indent = _INDENT * (element.number in self.nested)
        return Box(place.x + indent, place.y, place.w - indent, place.h)

    def height(self, element: ElementView, form: Form, width: float) -> float:
        if (key := (element.number, form, width)) not in self._heights:
            inner = self._indented(element, Box(0, 0, width, 0)).w
            heading = self.canvas.line_height * self._has_heading(element, form)
            self._heights[key] = _PAD + heading + self._text(element, form, inner).height + _PAD
        return self._heights[key]

    def _words(
        self, element: ElementView, form: Form, width: float
    ) -> tuple[tuple[TextArt, Box], ...]:
        """The heading and the words, each with its place on the slip."""
        room, line, words = _room(width), self.canvas.line_height, []
        place = Box(_TAB + 12, _PAD, room.w, line)
        if self._has_heading(element, form):
            heading = self.canvas.measure(room, self._heading(element), face=Face.BOLD, lines=1)
            words.append((TextArt(heading, Face.BOLD, Ink.STAMP, Align.LEFT, False), place))
            place = place.moved(0, line)
        text, ink = self._text(element, form, width), Ink.PEN if element.text else Ink.PENCIL
        art = TextArt(text, _face(element), ink, Align.LEFT, self._struck(element))
        return *words, (art, place._replace(h=text.height))

    def _struck(self, element: ElementView) -> bool:
        return element.fate in ("fallen", "falling")

    def _has_heading(self, element: ElementView, form: Form) -> bool:
        return form.heading and bool(element.text or notes(element))

    def _text(self, element: ElementView, form: Form, width: float) -> Fitted:
        teller = self.view.seats[element.seat].name
        words = element.text or f"{sentence(element.noun)}, told by {teller}"
        room, size = _room(width), self.canvas.least + form.grown
        return self.canvas.measure(room, words, size, _face(element), form.lines)


def _room(width: float) -> Box:
    return Box(0, 0, width - _TAB - 22, 999)


def _face(element: ElementView) -> Face:
    return Face.STORY if element.text else Face.ITALIC


def _nested(told: Sequence[ElementView]) -> set[int]:
    """Those that hang from the slip just above."""
    return {lower.number for upper, lower in pairwise(told) if upper.number in lower.parents}


def _flow(heights: Iterable[float], cells: Sequence[Box]) -> list[Box] | None:
    """Down each column in turn, or None if they do not fit."""
    places, column, y = [], 0, cells[0].y
    for height in heights:
        if y + height > cells[column].bottom + 0.5:
            column, y = column + 1, cells[0].y
            if column == len(cells) or height > cells[0].h:
                return None
        places.append(Box(cells[column].x, y, cells[column].w, height))
        y += height + _GAP
    return places
