"""Assets and the henchman, as cards."""

from math import ceil

from coldopen.games.dtyb.pieces import AssetCard, HenchmanCard
from coldopen.games.dtyb.tray import Tray
from coldopen.games.dtyb.view import DtybView
from coldopen.words import joined
from coldopen_ui.games.dtyb.art import Places, SightArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

_GAP = 6
_ROOM_FOR_A_SIGHT = 180
_LOST = {"sacrificed": "in Control’s hands", "turned": "turned", "dead": "dead"}


def assets(canvas: Canvas, view: DtybView, tray: Tray | None, places: Places) -> Box:
    """Returns the room that is left over."""
    line, cards = canvas.line_height, view.pieces.assets
    heading, room = places.assets.rows(line + 8, FILL, gap=2)
    canvas.label(heading.inset(4, 0), "Assets")
    spending = view.pieces.bowl and view.step == "scene"
    if not cards:
        words = "Click the Asset bowl to make one." if spending else "Nobody yet."
        words = "Nobody." if view.step in ("debrief", "closed") else words
        used = canvas.text(room.inset(4, 0), words, ink=Ink.MUTED, top=True)
        return room.rows(used.h, FILL)[1]
    chosen = tray.stake.asset if tray and not tray.rolled else None
    ready = [card for card in cards if card.status == "ready"]
    lines = int((room.h + _GAP) / (line + 6 + _GAP))
    across = 1 if len(ready) <= lines else 2
    # Those who are lost give up their room first, and whoever is being rolled never does.
    ranked = sorted(cards, key=lambda card: (card.status != "ready", card.index != chosen))
    shown = sorted(ranked[: lines * across], key=lambda card: (card.status != "ready", card.index))
    if hidden := ranked[len(shown) :]:
        used = canvas.text(heading, f"and {len(hidden)} more", ink=Ink.MUTED, align=Align.RIGHT)
        canvas.spot(used, f"Other assets: {joined(', ', (card.name for card in hidden))}")
    elif spending and ready:
        canvas.text(heading, "click to raise", ink=Ink.MUTED, align=Align.RIGHT)
    down = ceil(len(shown) / across)
    height = min(2 * line + 20 if across == 1 else line + 8, (room.h + _GAP) / down - _GAP)
    *rows, spare = room.rows(*[height] * down, FILL, gap=_GAP)
    boxes = [box for row in rows for box in row.columns(*[FILL] * across, gap=_GAP)]
    for card, box in zip(shown, boxes, strict=False):
        places.cards[card.index] = box
        _asset(canvas, card, box, card.index == chosen)
    return spare


def at_stake(canvas: Canvas, view: DtybView, tray: Tray, room: Box, places: Places) -> None:
    """Those in the scene, as far as there is room. Whoever is being rolled comes first."""
    chosen, height = tray.stake.asset, 2 * canvas.line_height + 14
    cards = [
        c for c in view.pieces.assets if c.index == chosen or (c.in_scene and c.status == "ready")
    ]
    cards.sort(key=lambda card: card.index != chosen)
    boxes = room.rows(*[height] * int((room.h + _GAP) / (height + _GAP)), FILL, gap=_GAP)[:-1]
    for card, box in zip(cards, boxes, strict=False):
        places.cards[card.index] = box
        _asset(canvas, card, box, False)


def _asset(canvas: Canvas, card: AssetCard, box: Box, chosen: bool) -> None:
    lost = _LOST.get(card.status)
    if chosen:
        canvas.glow(box.inset(3), 6)
    if lost:
        canvas.panel(box, None, Ink.EDGE, radius=8)
    else:
        canvas.panel(box, Ink.PAPER, None, radius=8)
    inks = (Ink.MUTED, Ink.MUTED) if lost else (Ink.PEN, Ink.PENCIL)
    at_risk = card.in_scene or chosen
    words = _badge(canvas, box, str(card.value), None if lost else Ink.BLUE)
    if at_risk and words.w > _ROOM_FOR_A_SIGHT:
        words, sight = words.columns(FILL, min(words.h - 4, 38), gap=2)
        canvas.put(SightArt(Ink.STAMP), sight.centred(sight.w))
    elif at_risk:
        canvas.panel(box, None, Ink.RED, radius=8, width=4)
    _named(canvas, words, card.name, lost or card.role, inks, struck=card.status == "dead")
    where = lost or ("in the scene, and at risk" if card.in_scene else "")
    made = card.maker and f"recruited by {card.maker}"
    said = joined(", ", (card.name, card.role, made, f"value {card.value}", where))
    canvas.spot(box, f"{said}. {card.description}".strip(), f"asset:{card.index}")


def henchman(canvas: Canvas, card: HenchmanCard | None, box: Box, in_a_scene: bool) -> None:
    if not card:
        canvas.panel(box, None, Ink.EDGE, radius=8, dashed=True)
        canvas.text(box, "No henchman", ink=Ink.MUTED, align=Align.CENTRE)
        return
    canvas.panel(box, Ink.PURPLE if card.in_scene else Ink.RAISED, Ink.PURPLE, radius=8, width=3)
    ink = Ink.WHITE if card.in_scene else Ink.TEXT
    words = _badge(canvas, box, f"+{card.value}", Ink.BLACK)
    where = "in the scene" if card.in_scene else "at large"
    may_enter = in_a_scene and not card.in_scene
    _named(canvas, words, card.name, "click to bring in" if may_enter else where, (ink, ink))
    said = (f"Henchman: {card.name}", card.role, f"value {card.value}", where)
    canvas.spot(box, joined(", ", said), "henchman")


def _badge(canvas: Canvas, box: Box, value: str, ink: Ink | None) -> Box:
    """Draw a card’s value, and return the room that is left."""
    size = min(box.h - 6, 48)
    words, badge = box.inset(8, 2).columns(FILL, max(size, canvas.least * 0.6 * len(value) + 6))
    if ink:
        canvas.panel(badge.centred(badge.w, size), ink, None, radius=size / 2)
    canvas.text(badge, value, size * 0.6, Face.BOLD, Ink.WHITE if ink else Ink.MUTED, Align.CENTRE)
    return words.inset(4, 0)


def _named(
    canvas: Canvas, box: Box, name: str, under: str, inks: tuple[Ink, Ink], struck: bool = False
) -> None:
    line = canvas.line_height
    if under and box.h >= 2 * line:
        box, foot = box.centred(box.w, min(box.h, 2 * line + 6)).rows(FILL, line)
        canvas.text(foot, under, ink=inks[1], lines=1, may_cut=True)
    canvas.text(box, name, 28, Face.HEADING, inks[0], lines=1, may_cut=True, struck=struck)
