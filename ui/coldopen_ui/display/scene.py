"""The scene: where we are, who is there, whose turn it is, and what was just said."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from coldopen.engine.shots import Fact
from coldopen.story.shots import Billed, SceneShot
from coldopen_ui.display.art import PORTRAIT, Cut, Flat, Photo, Set
from coldopen_ui.display.staging import glide, ground
from coldopen_ui.games.captions import EMS, Caption
from coldopen_ui.table.art import Art
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.art.text import LEADING, Align, Face, Fitted, TextArt
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas, Glide, Route
from coldopen_ui.table.look import Ink

_SIDE, _TOP, _GAP, _PADDING = 76, 58, 26, 12
_COUNTS, _SLIP = 520, 590
_CAPTION = 38
_TELLER, _OTHERS, _IN_A_CROWD = 204, 170, 84
_CROWD_HEIGHT = 330
_DRAWN = (0, 0.3), (0.36, 0), (0.66, 0), (0.82, 0.5), (1, 0.6)
_PHOTOGRAPHED = (0, 0.8), (0.3, 0.66), (0.5, 0.1), (0.66, 0.2), (0.8, 0.8), (1, 0.86)


@dataclass(frozen=True)
class SceneDrawing:
    shot: SceneShot
    backdrop: Art
    portraits: tuple[Art, ...]
    caption: Caption | None = None

    def __call__(self, canvas: Canvas) -> None:
        photo = isinstance(self.backdrop, Photo)
        ground(canvas, Set(self.backdrop, _PHOTOGRAPHED if photo else _DRAWN))
        inside = canvas.area.inset(_SIDE, 0)
        spoken = canvas.line_height + 2 * _CAPTION * LEADING + 8
        _, stage, foot, _ = inside.rows(_TOP, FILL, spoken, 20, gap=0)
        stage = stage._replace(h=stage.h - 22)
        left, right = stage.columns(FILL, _COUNTS, gap=48)
        facts = self.shot.facts
        with canvas.early():  # nothing in a scene waits for a reveal
            below = self._heading(canvas, left)
            for fact in (fact for fact in facts if not fact.lines):
                right = right._replace(y=_count(canvas, fact, right) + 12)
            self._caption(canvas, foot)
            # Slips lie low, and leave the place's landmark in sight.
            people = Box(stage.x, below + 18, stage.w, stage.bottom - below - 18)
            if slips := [fact for fact in facts if fact.lines]:
                people, room = people.columns(FILL, _SLIP, gap=_GAP)
                most = (stage.h - 100) / len(slips) - 14
                for fact in slips[::-1]:
                    top = _slip(canvas, fact, Box(room.x, room.bottom - most, room.w, most))
                    room = room._replace(h=top - 14 - room.y)
        self._people(canvas, people)

    def _heading(self, canvas: Canvas, room: Box) -> float:
        shot, line = self.shot, canvas.line_height
        top = room.y
        for text, size, face, ink, height in (
            (shot.eyebrow, 26, Face.CAPITALS, Ink.GOLD, 3 * line),
            (shot.title, 76, Face.HEADING, Ink.TEXT, 156),
            (shot.turn, 34, Face.SANS, Ink.TEXT, 4 * line),
        ):
            if text:
                box = Box(room.x, top, room.w, height)
                top = canvas.text(box, text, size, face, ink, top=True).bottom + 6
        return top

    def _caption(self, canvas: Canvas, room: Box) -> None:
        if caption := self.caption:
            name, words = room.rows(canvas.line_height, FILL, gap=6)
            canvas.text(name, caption.speaker, 0, Face.STRONG, Ink.GOLD, Align.CENTRE)
            words = words.centred(EMS * _CAPTION, words.h)
            size = _CAPTION + 6 * (len(caption.text) < 60)
            canvas.text(words, caption.words, size, Face.ITALIC, align=Align.CENTRE, top=True)

    def _people(self, canvas: Canvas, room: Box) -> None:
        """Whoever would not fit with their whole name joins the crowd."""
        cast = list(zip(self.shot.people, self.portraits, strict=True))
        widest = room._replace(w=room.w - _crowd_width(len(cast) > 1))
        cards = [_Card(canvas, who, portrait, widest) for who, portrait in cast if who.plate]

        def spare() -> float:
            return room.w + _GAP - sum(card.width + _GAP for card in cards)

        while len(cards) > 1 and spare() < _crowd_width(len(cast) - len(cards)):
            cards.remove(min(cards, key=lambda card: card.who.rank))
        left = room.x
        for number, card in enumerate(cards):
            card.draw(canvas, left, room.bottom, number)
            left += card.width + _GAP
        named = [card.who for card in cards]
        if crowd := [(who.figure.key, face) for who, face in cast if who not in named]:
            tall = min(room.h, _CROWD_HEIGHT)
            _crowd(canvas, crowd, Box(left, room.bottom - tall, room.right - left, tall))


def _crowd_width(people: int) -> float:
    return people and _GAP + min(ceil(people / 3), 3) * _IN_A_CROWD


def _crowd(canvas: Canvas, faces: Sequence[tuple[str, Art]], room: Box) -> None:
    """Faces alone, in as few rows as show them largest."""

    def width(rows: int) -> float:
        return min(_IN_A_CROWD * 1.4, room.w / ceil(len(faces) / rows), room.h / rows / PORTRAIT)

    rows = max(range(1, len(faces) + 1), key=width)
    across, w, h = ceil(len(faces) / rows), width(rows), width(rows) * PORTRAIT
    for number, (key, face) in enumerate(faces):
        row, column = divmod(number, across)
        cell = Box(room.x + column * w, room.bottom - (row + 1) * h, w, h)
        box = cell.inset(w * 0.04, h * 0.04)
        glide(canvas, f"face {key} {box}", face, box, Glide(300, 380, fades=True))


class _Card:
    """A portrait over a name plate, which grows until the name is whole."""

    def __init__(self, canvas: Canvas, who: Billed, portrait: Art, room: Box) -> None:
        self.who, self.portrait = who, portrait
        usual = _TELLER if who.telling else _OTHERS
        for self.width in (usual, usual + 40, 280, 400, 640, room.w):
            lines = 2 if self.width < 640 else 3
            inside = Box(0, 0, self.width - 2 * _PADDING, lines * canvas.line_height + 8)
            self.name = canvas.measure(
                inside, who.figure.name, 30 if who.telling else 26, Face.HEADING
            )
            self.player = canvas.measure(inside, who.player)
            if _whole(self.name, who.figure.name, self.width) and _whole(
                self.player, who.player, self.width
            ):
                break
        self.plate = self.name.height + self.player.height * bool(who.player) + 18
        self.face = max(0, min(min(self.width, usual + 40), (room.h - self.plate) / PORTRAIT))

    def draw(self, canvas: Canvas, left: float, foot: float, number: int) -> None:
        plate = Box(left, foot - self.plate, self.width, self.plate)
        face = Box(
            plate.cx - self.face / 2,
            plate.y + 2 - self.face * PORTRAIT,
            self.face,
            self.face * PORTRAIT,
        )
        name = Box(left + _PADDING, plate.y + 8, self.name.width, self.name.height)
        player = Box(name.x, name.bottom, self.player.width, self.player.height)
        key, rise = (
            f"{self.who.figure.key} {face}",
            Glide(90 * number, 380, face.moved(0, 44), True),
        )
        if self.face > 40:
            if self.who.telling:
                glide(
                    canvas,
                    f"frame {key}",
                    Flat(Ink.GOLD),
                    face.inset(-6),
                    Glide(200, 300, fades=True),
                )
            glide(canvas, f"face {key}", self.portrait, face, rise)
        with canvas.early():
            if self.who.telling:
                canvas.put(Flat(Ink.GOLD), plate.inset(-6))
            canvas.put(Flat(Ink.PAPER), plate)
            canvas.put(TextArt(self.name, Face.HEADING, Ink.PEN, Align.LEFT, False), name)
            if self.who.player:
                canvas.put(TextArt(self.player, Face.SANS, Ink.PENCIL, Align.LEFT, False), player)


def _whole(fitted: Fitted, text: str, width: float) -> bool:
    """A word may be broken only once the plate is wide."""
    return not fitted.cut and (not fitted.splits(text) or width >= 400)


def _count(canvas: Canvas, fact: Fact, room: Box) -> float:
    """A label, with its number or its pieces to the right. Returns its foot."""
    row, pieces, side = room._replace(h=50), fact.dice + fact.chips, 44 if fact.chips else 32
    wide = min(pieces * (side + 6), room.w - 170)
    if fact.figure:
        wide = canvas.text(row.inset(0, -14), fact.figure, 64, Face.TITLE, Ink.GOLD, Align.RIGHT).w
    label, tray = row.columns(FILL, wide, gap=14 * bool(wide))
    canvas.text(label, fact.label, 28, align=Align.RIGHT, lines=1)
    for number, box in enumerate(tray.spread(pieces, side, side, 6)[::-1]):
        if fact.chips:
            canvas.chip(f"spend {number}", box, route=Route(sink=box.moved(-120, 160)))
        else:
            canvas.piece(f"against {number}", DieArt(None, "purple"), box)
    return row.bottom


def _slip(canvas: Canvas, fact: Fact, room: Box) -> float:
    """A few lines on paper, at the foot of the room. Returns its top."""
    inside, line = room.inset(26, 14), canvas.line_height
    indent, each = 24 * (len(fact.lines) > 1), (inside.h - line) / len(fact.lines) - 8
    box = Box(inside.x + indent, 0, inside.w - indent, min(each, 5 * line))
    size = 29 if len(fact.lines) == 1 else 26
    heights = [canvas.measure(box, words, size, Face.STORY).height for words in fact.lines]
    height = line + sum(heights) + 8 * len(heights) + 32
    slip = Box(room.x, room.bottom - height, room.w, height)
    canvas.put(Cut(Ink.PAPER, ((0, 0.03), (1, 0), (0.994, 1), (0.008, 0.985))), slip)
    head = Box(inside.x, slip.y + 16, inside.w, line)
    canvas.label(head, fact.label, ink=Ink.STAMP)
    canvas.label(head, fact.figure, Align.RIGHT, Ink.STAMP)
    top = head.bottom + 6
    for words, tall in zip(fact.lines, heights, strict=True):
        canvas.text(box._replace(y=top), words, size, Face.STORY, Ink.PEN, top=True, may_cut=True)
        if indent:
            canvas.put(Flat(Ink.STAMP), Box(inside.x + 2, top + line / 2 - 3, 10, 10))
        top += tall + 8
    return slip.y
