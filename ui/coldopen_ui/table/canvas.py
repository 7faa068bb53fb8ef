"""What a table layout draws on.

A layout says only where everything rests. A piece (card, chip, die) has a key, and the view moves
it from where the same key was before. Everything else is scenery, which changes once the pieces
have stopped, so that no counter or highlight gives a result away.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil
from typing import Final, NamedTuple

from coldopen.engine.inputs import PendingMove
from coldopen.pieces.cards import Card
from coldopen.words import isolated
from coldopen_ui.table.art import Art
from coldopen_ui.table.art.pieces import CardArt, ChipArt, DieArt
from coldopen_ui.table.art.shapes import GlowArt, LineArt, PanelArt
from coldopen_ui.table.art.text import LEADING, Align, Face, Fitted, TextArt, fit
from coldopen_ui.table.box import Box
from coldopen_ui.table.browsing import Way
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import Shortener

WIDTH: Final = 1600


class Glide(NamedTuple):
    """An arrival that is timed by hand, as in a film's titles. The piece keeps its layer."""

    at: float
    lasts: float
    """Both in milliseconds."""
    source: Box | None = None
    fades: bool = False
    waits: bool = False
    """It is seen at its source until its time comes."""
    turn: float = 0
    """The degrees through which it spins on the way."""
    falls: bool = False
    """It gathers speed, where others slow down."""
    frames: tuple[Art, ...] = ()
    """What it looks like on the way. Swapping pixmaps costs a fifth of turning a large one."""


class Route(NamedTuple):
    """How a piece comes and goes. Without a source or sink, it fades."""

    source: Box | None = None
    sink: Box | None = None
    beat: int = 0
    """Pieces of a later beat wait until the earlier ones have stopped."""
    tray: Box | None = None
    """Where a die tumbles when it gets a face, before it slides to its place."""
    passing: bool = False
    """Seen only on its way in."""
    slow: float = 1
    sting: str = ""
    """The sound of its turning over where it lies, which must not depend on its face."""
    glide: Glide | None = None


_FADE: Final = Route()


class Sprite(NamedTuple):
    art: Art
    box: Box
    opacity: float = 1
    route: Route | None = None
    """Only a piece has one."""
    early: bool = False


class Spot(NamedTuple):
    """A place that has a name for screen readers and tooltips, and may be pressed."""

    box: Box
    name: str
    target: str = ""
    peek: int | None = None


class Canvas:
    def __init__(self, height: float, least: float, display: bool) -> None:
        self.area = Box(0, 0, WIDTH, height)
        """The room for the layout. A game gets a width of 1520 and a height of 630 to 1000."""
        self.bleed = self.area
        """All of the screen, margins too, for what should run off its edges."""
        self.least = ceil(least)
        """No text is smaller. It is 23 when the area is lowest, and at most 30."""
        self.display = display
        """This is the projected table, where nothing can be pressed."""
        self.pending: PendingMove | None = None
        self.looking = ""
        """The place that the laptop has turned to, away from the present."""
        self.ways: dict[Way, str] = {}
        """Set by a layout that can be looked through: the place that each leads to."""
        self.shorteners: Sequence[Shortener] = ()
        self.sprites: dict[Hashable, Sprite] = {}
        self.spots: list[Spot] = []
        self.cut: list[str] = []
        """Text that should have been whole and did not fit."""
        self._early = False
        self._route: Route | None = None

    @property
    def line_height(self) -> float:
        """The height that one line of the smallest text needs."""
        return self.least * LEADING

    @contextmanager
    def early(self) -> Iterator[None]:
        """Scenery drawn in here gives nothing away, and appears before the pieces move."""
        before, self._early = self._early, True
        yield
        self._early = before

    @contextmanager
    def on_beat(self, beat: int) -> Iterator[None]:
        """Scenery drawn in here arrives with that beat's pieces, before the rest have stopped."""
        before, self._route = self._route, Route(beat=beat)
        yield
        self._route = before

    def put(self, art: Art, box: Box, opacity: float = 1) -> None:
        self._scenery(art, box, opacity, box)

    def panel(
        self,
        box: Box,
        fill: Ink | None = Ink.PANEL,
        edge: Ink | None = Ink.EDGE,
        *,
        radius: float = 16,
        width: float = 2,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        self.put(PanelArt(fill, edge, radius, width, dashed), box, opacity)

    def slot(self, box: Box) -> None:
        """The outline of a card that is not there yet."""
        self.panel(box, None, Ink.MUTED, radius=box.w * 0.08, dashed=True, opacity=0.45)

    def deck(self, box: Box) -> None:
        for layer in range(3):
            self.put(CardArt(None), box.moved(-3 * layer, -3 * layer))
        self.spot(box, "The deck", "deck")

    def glow(self, box: Box, radius: float | None = None) -> None:
        self.put(GlowArt(box.w * 0.08 if radius is None else radius), box)

    def line(
        self,
        points: Sequence[tuple[float, float]],
        ink: Ink = Ink.EDGE,
        width: float = 2,
        dashed: bool = False,
    ) -> None:
        xs, ys = [x for x, _ in points], [y for _, y in points]
        box = Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-width)
        self.put(LineArt(tuple((x - box.x, y - box.y) for x, y in points), ink, width, dashed), box)

    def measure(
        self, box: Box, text: str, size: float = 0, face: Face = Face.SANS, lines: int = 0
    ) -> Fitted:
        """A player's name is shortened only where it would not fit."""
        for words in dict.fromkeys((text, *(shorten(text) for shorten in self.shorteners))):
            cased = words.upper() if face is Face.CAPITALS else words
            fitted = fit(cased, face, max(round(size), self.least), self.least, box.w, box.h, lines)
            if not (fitted.cut or fitted.splits(words)):
                break
        return fitted

    def text(
        self,
        box: Box,
        text: str,
        size: float = 0,
        face: Face = Face.SANS,
        ink: Ink = Ink.TEXT,
        align: Align = Align.LEFT,
        *,
        lines: int = 0,
        top: bool = False,
        may_cut: bool = False,
        struck: bool = False,
        opacity: float = 1,
    ) -> Box:
        """Draw text as large as fits, up to `size`, and return the room that it took.

        Set `may_cut` for names and for what people typed. Tests fail any other text that is cut.
        """
        fitted = self.measure(box, text, size, face, lines)
        left = box.x + (box.w - fitted.width) * align.value
        used = Box(left, box.y if top else box.cy - fitted.height / 2, fitted.width, fitted.height)
        if fitted.cut and not may_cut:
            self.cut.append(text)
        if text.strip():
            self._scenery(TextArt(fitted, face, ink, align, struck), used, opacity, box)
        return used

    def label(self, box: Box, text: str, align: Align = Align.LEFT, ink: Ink = Ink.GOLD) -> Box:
        """A heading in small capitals."""
        return self.text(box, text, 0, Face.CAPITALS, ink, align, lines=1)

    def piece(self, key: str, art: Art, box: Box, route: Route = _FADE, opacity: float = 1) -> None:
        """A key must say where the piece lies or was dealt, and never what a hidden card is."""
        assert key not in self.sprites, f"Two pieces are called {key}."
        self.sprites[key] = Sprite(art, box, 0 if route.passing else opacity, route)

    def card(
        self,
        key: str,
        box: Box,
        card: Card | None,
        route: Route = _FADE,
        *,
        where: str = "",
        target: str = "",
        peek: int | None = None,
        opacity: float = 1,
    ) -> None:
        """`where` starts its spoken name. Holding it down lets the seat `peek` look."""
        self.piece(key, CardArt(card), box, route, opacity)
        self.spot(box, _named(where, card.name if card else "a face-down card"), target, peek)

    def chip(self, key: str, box: Box, ink: Ink = Ink.RED, route: Route = _FADE) -> None:
        self.piece(key, ChipArt(ink), box, route)

    def toss(self, key: str, source: Box, sink: Box, inks: Iterable[Ink]) -> None:
        """Chips that fly from one place to another when this key first appears."""
        for number, ink in enumerate(inks):
            self.chip(f"{key}/{number}", sink, ink, Route(source, passing=True))

    def die(
        self,
        key: str,
        box: Box,
        art: DieArt,
        route: Route = _FADE,
        *,
        where: str = "",
        target: str = "",
    ) -> None:
        self.piece(key, art, box, route)
        name = f"a {art.face}" + ", a success" * art.success if art.face else "a die"
        self.spot(box, _named(where, name), target)

    def spot(self, box: Box, name: str, target: str = "", peek: int | None = None) -> None:
        """Name a seat, pile or track. Later spots lie over earlier ones."""
        self.spots.append(Spot(box, name, target, peek))

    def _scenery(self, art: Art, box: Box, opacity: float, place: Box) -> None:
        """Scenery of one kind in one place stands, through the motion, for what replaces it."""
        layer = 0
        while (key := (type(art), place, layer)) in self.sprites:
            layer += 1
        self.sprites[key] = Sprite(art, box, opacity, self._route, self._early)


def _named(where: str, what: str) -> str:
    return f"{isolated(where)}: {what}" if where else what
