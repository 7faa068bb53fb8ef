"""The seven moments. Each is laid out as it rests, which is all that reduced motion shows.

Their times match the sounds in packaging/stings.py.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from coldopen.art import PALETTE, portrait_colour
from coldopen.engine.shots import Moment, MomentKind
from coldopen.story.shots import count_words
from coldopen_ui.display import art
from coldopen_ui.display.art import PORTRAIT, Cut, Flat, Portrait
from coldopen_ui.display.staging import Words, glide, ground, stack
from coldopen_ui.table.art import Art
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas, Glide
from coldopen_ui.table.look import Ink

_SHORTEST, _A_WORD, _LONGEST = 3800, 130, 8000  # milliseconds
_FROM_LEFT, _FROM_RIGHT, _FROM_ABOVE = (-140, 0), (140, 0), (0, -44)


def length(moment: Moment) -> int:
    return min(_SHORTEST + _A_WORD * count_words(moment.title, moment.line), _LONGEST)


def draw(canvas: Canvas, moment: Moment, faces: Sequence[Art]) -> None:
    _DRAWINGS[moment.kind](canvas, moment, faces)


def _billing(moment: Moment, at: float, slide: tuple[float, float]) -> list[Words]:
    """What has happened, to whom, and a line about it."""
    return [
        Words(moment.label, 32, Face.CAPITALS, Ink.GOLD, 0, at - 250, slide),
        Words(moment.title, 120, Face.TITLE, Ink.TEXT, 300, at, slide),
        Words(moment.line, 40, Face.ITALIC, Ink.MUTED, 200, at + 450, may_cut=True),
    ]


def _right_of(canvas: Canvas, left: float) -> Box:
    return canvas.bleed._replace(x=left, w=canvas.bleed.right - left)


def _entrance(canvas: Canvas, moment: Moment, faces: Sequence[Art]) -> None:
    """A slash of their own colour crosses the screen, and they rise into it."""
    whole, panel, face = canvas.area, _right_of(canvas, 690), next(iter(faces), None)
    ground(canvas, Ink.BAND)
    lean, centre = 240 / panel.w, 1220
    colour = portrait_colour(face.seed) if isinstance(face, Portrait) else Ink.RED
    rings = (centre - panel.x) / panel.w, (whole.cy - 40 - panel.y) / panel.h
    slash = Cut(colour, ((lean, 0), (1, 0), (1, 1), (0, 1)), rings)
    glide(canvas, "slash", slash, panel, Glide(0, 480, panel.moved(panel.w, 0)))
    rule = panel._replace(x=panel.x - 36, w=254)
    stripe = Cut(Ink.GOLD, ((240 / 254, 0), (1, 0), (14 / 254, 1), (0, 1)))
    glide(canvas, "stripe", stripe, rule, Glide(160, 480, rule.moved(-240, rule.h)))
    if isinstance(face, Portrait):
        tall = min(whole.h - 30, 900)
        box = Box.around(centre, canvas.bleed.bottom - tall / 2, tall / PORTRAIT, tall)
        glide(canvas, "face", replace(face, ground=False), box, Glide(300, 620, box.moved(0, tall)))
    elif face:
        box = Box.around(centre, whole.cy, 520, 520 * PORTRAIT)
        glide(canvas, "face", art.Print(face, 4), box, Glide(300, 620, box.moved(0, whole.h)))
    words, foot = Box(90, 60, 610, whole.h - 110).rows(FILL, 3 * canvas.line_height)
    stack(canvas, words, _billing(moment, 720, _FROM_LEFT))
    dice = foot._replace(w=min(moment.dice * 38, 230))
    for number, box in enumerate(dice.spread(moment.dice, 32, 32, 6, left=True)):
        how = Glide(1500 + 90 * number, 300, box.moved(0, -60), falls=True)
        glide(canvas, f"die {number}", DieArt(None, "purple"), box, how)
    after = foot.columns(dice.w + 8 * bool(dice.w), FILL, 40)[1]
    stack(canvas, after, [Words(moment.foot, 30, Face.SANS, Ink.MUTED, at=1500, may_cut=True)])


def _twist(canvas: Canvas, moment: Moment, faces: Sequence[Art]) -> None:
    """A spiral's heart spins like the dial of a safe, until it clicks into place."""
    whole = canvas.area
    ground(canvas, Ink.PURPLE)
    coil = Box.around(390, whole.cy, 680)
    glide(canvas, "spiral", art.Spiral(), coil, Glide(0, 1300, fades=True))
    glide(canvas, "dial", art.Spiral(0.45), coil.centred(coil.w * 0.45), Glide(0, 1700, turn=-900))
    words = (
        Words(moment.label, 44, Face.CAPITALS, Ink.WHITE, at=350, turn=180),
        Words(moment.title, 108, Face.TITLE, Ink.WHITE, 560, 1200, _FROM_RIGHT, may_cut=True),
    )
    used = stack(canvas, Box(810, 0, 720, whole.h), words, gap=46)
    rule = Box(used.x, used.y + 68, 150, 9)
    glide(canvas, "rule", Flat(PALETTE["gold"]), rule, Glide(700, 500, rule._replace(w=2)))


def _clue(canvas: Canvas, moment: Moment, faces: Sequence[Art]) -> None:
    """A lens passes over the clue, and a red thread runs from it to the answer."""
    middle = canvas.area.cy
    clue, why = Box(90, middle - 380, 620, 380), Box(800, middle - 110, 720, 440)
    for key, box, head, text, at, corners in (
        ("clue", clue, "The clue", moment.title, 0, ((0, 0.04), (0.98, 0), (1, 0.95), (0.02, 1))),
        ("why", why, "Because", moment.line, 1000, ((0.02, 0), (1, 0.04), (0.98, 1), (0, 0.96))),
    ):
        slide = (0, 70)
        how = Glide(at, 520, box.moved(*slide), fades=True)
        glide(canvas, key, Cut(Ink.PAPER, corners), box, how)
        words = (
            Words(head, 26, Face.CAPITALS, Ink.STAMP, at=at, slide=slide),
            Words(text, 54, Face.HEADING, Ink.PEN, box.h - 150, at, slide, may_cut=True),
        )
        stack(canvas, box.inset(56, 40), words)
    pins = Box.around(clue.right - 44, clue.y + 36, 36), Box.around(why.x + 330, why.y + 34, 36)
    run = Box(pins[0].cx, pins[0].cy, pins[1].cx - pins[0].cx, pins[1].cy - pins[0].cy)
    thread = Cut(Ink.RED, ((0, 0.016), (0.006, -0.004), (1, 0.984), (0.994, 1.004)))
    glide(canvas, "thread", thread, run, Glide(750, 500, run._replace(w=4, h=2)))
    for number, pin in enumerate(pins):
        how = Glide(500 + 700 * number, 200, pin.inset(-24), fades=True)
        glide(canvas, f"pin {number}", art.Disc(Ink.RED), pin, how)
    lens = Box(330, clue.bottom - 90, 330, 330)
    glide(canvas, "lens", art.Lens(), lens, Glide(150, 1100, lens.moved(-520, -330), falls=True))
    stamp = Box(1090, why.bottom - 46, 400, 104)
    edge = Cut(Ink.RED, ((0, 0.12), (0.99, 0), (1, 0.88), (0.015, 1)))
    glide(canvas, "stamp", edge, stamp, Glide(1640, 160, stamp.inset(-120, -32), falls=True))
    verdict = Words(moment.label, 50, Face.CAPITALS, Ink.WHITE, 70, 1750)
    stack(canvas, stamp.inset(14, 0), [verdict], Align.CENTRE)


def _no_but(canvas: Canvas, moment: Moment, faces: Sequence[Art]) -> None:
    """What was told is slashed through, and the answer slams up from below."""
    whole, bleed = canvas.area, canvas.bleed
    ground(canvas, Ink.PAPER)
    fold = whole.h * 0.42
    was = Words(moment.title, 64, Face.HEADING, Ink.PEN, fold - 140, may_cut=True)
    top = Box(140, 30, 1320, fold - 50)
    cross = top.centred(640, top.h - 10)
    thick = 44 / cross.h
    down = ((0, 0), (1, 1 - thick / 2), (0.99, 1), (0.01, thick))
    for number, corners in enumerate((down, tuple((1 - x, y) for x, y in down))):
        start = Box(cross.right if number else cross.x, cross.y, 4, 2)
        glide(
            canvas,
            f"slash {number}",
            Cut("#E8696B", corners),
            cross,
            Glide(500 + 160 * number, 150, start),
        )
    stack(canvas, top, [was], Align.CENTRE)  # over the slashes, so that it can still be read
    panel = Box(bleed.x, fold, bleed.w, bleed.bottom - fold)
    door = Cut(Ink.RED, ((0, 70 / panel.h), (1, 0), (1, 1), (0, 1)))
    glide(canvas, "door", door, panel, Glide(820, 180, panel.moved(0, panel.h), falls=True))
    no, instead = Box(90, fold + 70, 1430, whole.h - fold - 100).columns(520, FILL, gap=50)
    said = (
        Words("No,", 230, Face.TITLE, Ink.WHITE, 280, 950, _FROM_ABOVE),
        Words(f"says {moment.label}", 34, Face.STRONG, Ink.WHITE, at=1200),
    )
    stack(canvas, no, said, gap=0)
    but = (
        Words("but…", 96, Face.ITALIC, Ink.WHITE, 120, 1600, _FROM_RIGHT),
        Words(moment.line, 56, Face.HEADING, Ink.WHITE, instead.h - 150, 1900, may_cut=True),
    )
    stack(canvas, instead, but, gap=4)


def _sacrifice(canvas: Canvas, moment: Moment, faces: Sequence[Art]) -> None:
    """Their portrait is held for two heartbeats, and then cut to ribbons."""
    whole, bleed = canvas.area, canvas.bleed
    ground(canvas, Ink.BAND)
    picture, shears = (
        Box.around(450, whole.cy, 520, 520 * PORTRAIT),
        (-38, 30, -14, 20, -30, 52, -64),
    )
    strips = picture.rows(*[FILL] * len(shears))
    for number, (strip, shear) in enumerate(zip(strips, shears, strict=True)):
        at, apart = 1100 + 70 * number, strip.moved(shear, (number - 3) * 16)
        if number:
            reach = apart.right + (70, 20, 100)[number % 3]
            blade = Box(bleed.x, apart.y - 13, reach - bleed.x, 10)
            glide(
                canvas,
                f"blade {number}",
                Flat(Ink.RED),
                blade,
                Glide(at - 60, 260, blade.moved(-blade.w, 0)),
            )
        ribbon = art.Strip(next(iter(faces), Flat(Ink.RED)), number, len(shears))
        glide(canvas, f"strip {number}", ribbon, apart, Glide(at, 700, strip, waits=True))
    label, name, line = _billing(moment, 1700, _FROM_RIGHT)
    stack(canvas, Box(900, 0, 630, whole.h), [label._replace(ink=Ink.ALERT, at=200), name, line])


def _fall(canvas: Canvas, moment: Moment, faces: Sequence[Art]) -> None:
    """Their picture tumbles down a stairwell, and the words drop after it."""
    whole, well = canvas.area, _right_of(canvas, 680)
    ground(canvas, Ink.BAND)
    with canvas.early():
        canvas.put(art.Stairwell(130 / well.w), well)
    for face in faces:
        floor = Box.around(well.x + well.w * 0.54, well.y + well.h * 0.52, 300, 300 * PORTRAIT)
        high = floor.moved(170, well.y - floor.y - 200)
        turns = tuple(art.Print(face, -17 - 30 * step) for step in range(12, 0, -1))
        how = Glide(0, 1600, high, falls=True, frames=turns)
        glide(canvas, "face", art.Print(face, -17), floor, how)
    label, name, line = _billing(moment, 1450, _FROM_ABOVE)
    stack(canvas, Box(90, 0, 570, whole.h), [label._replace(at=150), name, line])


def _fate(canvas: Canvas, moment: Moment, faces: Sequence[Art]) -> None:
    """The screen parts on a sun that rises for a good end, and sets for a bad one."""
    whole, bleed = canvas.area, canvas.bleed
    sky = Box(bleed.x, 120, bleed.w, whole.h - 120 - 270)
    ground(canvas, Ink.BAND)
    with canvas.early():
        canvas.put(art.Rays(Ink.ORANGE if moment.happy else "#6E1A26"), sky)
    side = min(sky.h * 1.3, 760)
    high, low = (Box.around(whole.cx, sky.bottom - side * up, side) for up in (0.24, -0.1))
    sun = art.Disc(PALETTE["gold"] if moment.happy else Ink.RED)
    start, end = (low, high) if moment.happy else (high.moved(0, -90), high.moved(0, 40))
    glide(canvas, "sun", sun, end, Glide(1100, 1900, start, waits=True))
    tall = min(sky.h - 30, 560) * (1 if len(faces) < 3 else 0.8)
    line_up = Box(0, sky.bottom - tall + 2, whole.w, tall).spread(
        len(faces), tall / PORTRAIT, tall, -60
    )
    for number, (face, box) in enumerate(zip(faces, line_up, strict=True)):
        if isinstance(face, Portrait):
            figure: Art = replace(face, ground=False, shadowed=not moment.happy)
        else:
            figure, box = art.Print(face, 0), box.inset(45, 54)
        glide(canvas, f"face {number}", figure, box, Glide(0, 1, waits=True))
    top, foot = Box(bleed.x, bleed.y, bleed.w, sky.y - bleed.y), bleed._replace(y=sky.bottom)
    half = sky.h / 2 + 2
    upper = top._replace(y=top.y - half, h=top.h + half)
    lower = foot._replace(h=bleed.bottom - sky.bottom + half)
    for key, door, shut in (("upper", upper, half), ("lower", lower, -half)):
        glide(canvas, key, Flat(Ink.BAND), door, Glide(1100, 800, door.moved(0, shut), waits=True))
    label = Words(moment.label, 40, Face.CAPITALS, Ink.GOLD, 100, 100)
    stack(canvas, Box(60, 10, 1480, 110), [label], Align.CENTRE)
    verdict = (
        Words(moment.title, 140, Face.TITLE, Ink.TEXT, 170, 1400, (0, 50)),
        Words(moment.line, 42, Face.ITALIC, Ink.MUTED, 60, 2100),
    )
    stack(canvas, Box(60, sky.bottom, 1480, 250), verdict, Align.CENTRE, gap=0)


_DRAWINGS: dict[MomentKind, Callable[[Canvas, Moment, Sequence[Art]], None]] = {
    "entrance": _entrance,
    "twist": _twist,
    "clue": _clue,
    "no_but": _no_but,
    "sacrifice": _sacrifice,
    "fall": _fall,
    "fate": _fate,
}
