"""Backdrops indoors, where the hour shows in a window."""

from coldopen.art.paper import (
    BLUE,
    FELT,
    GOLD,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    PLUM,
    RED,
    TEAL,
    arch,
    box,
    disc,
    mix,
    ring,
    whole,
)
from coldopen.art.stage import CENTRE, Stage

_WOOD = "#6B3A26"


def _room(s: Stage, *papers: str) -> str:
    """Walls with a pool of light on them. Returns their colour."""
    wall = mix(mix(s.pick(*papers), s.top, 35), INK, 54)
    s.cut(wall, box(0, 0, 1600, 900))
    stripes = [box(x, 0, 50, 520) for x in range(20, 1600, 130)]
    panels = [arch(x, 110, 150, 380) for x in range(25, 1600, 200)]
    lozenges = [
        f"M{x} 0" + "l50 130l-50 130" * 2 + "l-50-130l50-130" * 2 for x in range(0, 1700, 100)
    ]
    s.cut(INK, *s.pick(stripes, panels, lozenges), percent=13)
    s.cut(mix(wall, INK, 30), box(0, 520, 1600, 120))
    s.line(
        mix(wall, GOLD, 18), 3, "M0 520H1600", *(box(x, 546, 150, 68) for x in range(25, 1600, 200))
    )
    s.cut(s.glow, "M960 0H1300L1640 640H620Z", percent=9)
    s.cut(mix(wall, INK, 60), box(0, 640, 1600, 260))
    s.cut(
        wall, *(f"M{x} 640h80L{3 * x - 2020} 900h-240z" for x in range(650, 1400, 160)), percent=16
    )
    return wall


def _window(s: Stage, x: int, wide: int, top: int, high: int) -> None:
    """An arched window on the sky."""
    s.cut(s.middle, arch(x, top, wide, high))
    for band, part in zip(s.bands[2:], (55, 32), strict=True):
        s.cut(band, box(x, top + high - high * part // 100, wide, high * part // 100))
    bars = (f"M{x} {y}h{wide}" for y in range(top + wide // 2, top + high - 30, 76))
    s.line(s.dark, 5, arch(x, top, wide, high), f"M{x + wide // 2} {top}v{high}", *bars)


def _chandelier(s: Stage, x: int, y: int) -> None:
    with s.at(x, y):
        s.cut(GOLD, disc(0, -6, 130, 84), percent=10)
        s.line(GOLD, 3, "M0-400V40")
        for _ in s.sides():
            s.line(GOLD, 4, "M0 10Q90 60 96-6M0 10Q52 40 56-16M0-30Q22-10 26-46")
            s.cut(PAPER, disc(96, -20, 5, 11), disc(56, -30, 5, 11), disc(26, -60, 5, 11))
            s.cut(PAPER, *(f"M{x} {y}l5 10l-5 12l-5-12z" for x, y in ((0, 44), (34, 36), (68, 32))))


def casino(s: Stage) -> None:
    _room(s, RED, GREEN, PLUM)
    for x in (-400, 280):
        _window(s, CENTRE + x, 120, 310, 260)
    with s.subject():
        with s.at(0, -270, turn=s.roll(0, 40)):
            s.cut(GOLD, disc(0, 0, 204))
            s.cut(_WOOD, disc(0, 0, 196))
            s.cut(INK, disc(0, 0, 168))
            rim = ring(0, 0, 168, 168, 28)
            pockets = ["M0 0L{} {}L{} {}Z".format(*rim[i], *rim[i + 1]) for i in range(0, 28, 2)]
            s.cut(RED, *pockets[1:])
            s.cut(GREEN, pockets[0])
            s.cut(_WOOD, disc(0, 0, 108))
            s.line(GOLD, 4, disc(0, 0, 168), disc(0, 0, 108), disc(0, 0, 132))
            s.line(GOLD, 9, "M-64 0H64M0-64V64", disc(0, 0, 14))
            s.cut(PAPER, disc(*s.pick(*ring(0, 0, 150, 150, 9)), 10))
        s.cut(_WOOD, disc(0, -22, 400, 52))
        s.cut(mix(GREEN, FELT, 30), disc(0, -30, 380, 40))
        for x in (-290, -220, -150, 230):
            ys = range(-36, -36 - 13 * s.roll(3, 9), -13)
            s.cut(s.pick(RED, BLUE, GOLD, INK), *(box(x, y, 60, 11) for y in ys))
            s.cut(PAPER, *(box(x + n + y % 2 * 8, y, 8, 11) for y in ys for n in (8, 36)))
        for x, turn, pip in ((90, -12, INK), (146, 12, RED)):
            with s.at(x, -84, turn=turn):
                s.cut(INK, box(-42, -58, 84, 116))
                s.cut(PAPER, box(-40, -56, 80, 112))
                spade = "M0-24C42 8 14 26 2 10L8 24H-8L-2 10C-14 26-42 8 0-24Z"
                s.cut(pip, "M0-26L19 0L0 26L-19 0Z" if pip == RED else spade)


def ballroom(s: Stage) -> None:
    wall = _room(s, RED, BLUE, TEAL, PLUM)
    for x in range(CENTRE - 310, 1600, 230):
        _window(s, x, 160, 250, 390)
        s.cut(mix(wall, GOLD, 40), box(x - 50, 290, 30, 350), box(x - 58, 276, 46, 14))
    _chandelier(s, CENTRE + s.pick(-115, 0, 115), s.roll(210, 240))
    for x in (CENTRE - 230, CENTRE, CENTRE + 230):
        high, side = s.roll(190, 250), s.pick(1, -1)
        s.figure(x - 30 * side, 660, high, "tails")
        s.figure(x + 30 * side, 660, high - 14, "gown")


def theatre(s: Stage) -> None:
    wall = _room(s, RED, PLUM)
    velvet = s.pick("#A32634", "#A32634", "#1F6466", "#563C85")
    with s.at(CENTRE, 620):
        s.cut(s.middle, box(-290, -400, 580, 400))
        s.cut(s.bands[2], box(-290, -200, 580, 200))
        s.cut(s.sun, disc(s.roll(-70, 70), -240, 70))
        s.cut(s.far, f"M-290 0V-60Q-150-{s.roll(120, 220)} 0-70T290-110V0Z")
        s.cut(PAPER, "M-20-400h40L110 0H-110Z", percent=24)
        s.figure(s.roll(-30, 30), 0, 190, s.pick("gown", "gown", "tails"))
        for _ in s.sides():
            s.cut(velvet, "M60-400H300V0H210Q214-90 250-140Q90-220 60-400Z")
            s.line(
                mix(velvet, INK, 35),
                6,
                "M130-390Q150-240 262-146M210-390Q214-250 274-150M266-126Q246-70 250-6",
            )
            s.line(GOLD, 9, "M248-138H296")
            for y in (-290, -130):
                s.cut(s.dark, arch(336, y - 30, 110, 110))
                s.cut(mix(wall, GOLD, 55), f"M328 {y + 56}h126q0 44-24 44h-78q-24 0-24-44z")
        s.cut(mix(velvet, INK, 22), "M-300-420h600v40", "q-50 56-100 0" * 6, "z")
        s.line(GOLD, 12, "M-304 0V-420H304V0")
        s.cut(_WOOD, box(-330, 0, 660, 24))
        s.cut(GOLD, *(disc(x, 2, 8, 5) for x in range(-250, 260, 50)))
    s.cut(
        s.dark,
        *(arch(x, 640 + s.roll(-8, 8), 44, 70) for x in range(30, 1600, 66)),
        box(0, 690, 1600, 210),
    )


def bar(s: Stage) -> None:
    wall = _room(s, ORANGE, GREEN, RED)
    with s.subject():
        _window(s, 200, 150, -340, 220)
        s.cut(mix(wall, GOLD, 50), arch(-300, -450, 460, 340))
        for y, xs in ((-300, range(-230, 110, 40)), (-196, range(-274, 150, 42))):
            for x in xs:
                high = s.roll(36, 54)
                colour = mix(s.pick(GREEN, RED, _WOOD, PAPER, TEAL), INK, 25)
                s.cut(colour, f"M{x - 13} {y}v{-high}l9-12v-20h8v20l9 12v{high}z")
            s.cut(s.dark, box(xs[0] - 26, y, xs[-1] - xs[0] + 52, 9))
        s.cut(mix(_WOOD, INK, 40), box(-380, -110, 780, 112))
        s.cut(mix(_WOOD, GOLD, 35), box(-400, -124, 820, 16))
        for x in range(-300, 360, 150):
            s.line(s.dark, 7, f"M{x - 22} 20l10-80h24l10 80")
            s.cut(RED, disc(x, -64, 36, 10))
        s.figure(s.pick(-220, -80, 90), 24, 290, s.pick("gown", "coat", "tails"))
        with s.at(s.roll(160, 200), -124):
            s.cut(PAPER, "M-30-70H30L2-36V-4L18 0H-18L-2-4V-36Z")
            s.cut(GREEN, disc(4, -58, 6))


def office(s: Stage) -> None:
    wall = _room(s, FELT, GREEN, _WOOD)
    with s.subject():
        for i, band in enumerate(s.bands[1:]):
            s.cut(band, box(-200, -430 + i * 100, 440, 330 - i * 100))
        s.cut(s.sun, disc(s.roll(-100, 140), -270, 56))
        highs = [(x, s.roll(40, 150)) for x in range(-200, 240, 44)]
        s.cut(s.far, *(box(x, -100 - high, 44, high) for x, high in highs))
        s.cut(wall, *(box(-200, y, 440, 11) for y in range(-424, s.roll(-360, -280), 22)))
        s.line(s.dark, 10, box(-200, -430, 440, 330), "M-54-430v330M94-430v330")
        s.cut(mix(wall, MUTED, 30), box(-350, -250, 110, 250))
        s.line(s.dark, 4, *(box(-340, y, 90, 68) + "m32 24h26" for y in (-238, -160, -82)))
        s.line(s.dark, 7, "M330 0V-320m-34 20l34 30l34-30M296 0h68")
        s.cut(s.dark, "M334-296l16-34l34 14l-4 32l16 10l-3 5l-76-32l2-5z")
        s.figure(s.roll(0, 90), 0, 300)
        s.cut(mix(_WOOD, INK, 30), "M-210 14v-120h460V14H140v-70H-100v70z")
        s.cut(mix(_WOOD, GOLD, 20), box(-226, -118, 492, 14))
        s.cut(GOLD, "M-160-190h70l40 72h-150z", percent=28)
        s.line(GOLD, 5, "M-125-196v76m-18 0h36")
        s.cut(GREEN, "M-168-188q4-28 24-28h38q20 0 24 28z")
        s.cut(RED, "M160-118l12-28h36l12 28zM154-142q0-20 36-20t36 20h-16v-8h-40v8z")
        s.cut(PAPER, disc(190, -131, 8), box(-50, -126, 70, 8))


def lair(s: Stage) -> None:
    wall = mix(mix(s.pick(FELT, RED, PLUM), s.top, 50), INK, 40)
    s.cut(s.dark, box(0, 0, 1600, 900))
    for shadow, wide, high in ((65, 1200, 700), (35, 800, 580), (0, 480, 490)):
        rock = (
            f"{x + s.roll(-30, 30)} {y + s.roll(-34, 34)}"
            for x, y in ring(CENTRE, 600, wide, high, 26)
        )
        s.cut(mix(wall, s.dark, shadow), f"M{'L'.join(rock)}Z")
    s.ground()
    with s.subject():
        for _ in s.sides():
            s.cut(mix(wall, MUTED, 22), "M250 0L300-330L170-440l20-20l160 116L320 0Z")
        s.cut(s.dark, disc(0, -280, 196))
        s.cut(s.bands[2], disc(0, -280, 180))
        with s.at(0, -280, turn=s.roll(-20, 20)):
            s.cut(
                s.glow,
                "M-130-90l60-44l60 16l-20 40l-44 24l10 36l44 20l-6 64l-34 60l-14-84l-22-50z",
                "M20-120l70-10l60 70l-40 30l-24-20l10 60l-30 80l-26-70l-30-30l24-50z",
            )
            s.line(
                s.top,
                2,
                disc(0, 0, 64, 180),
                disc(0, 0, 132, 180),
                "M-180 0H180M-155-90H155M-155 90H155",
            )
            x, y = s.roll(-100, 100), s.roll(-100, 20)
            s.line(RED, 6, disc(x, y, 28), f"M{x - 44} {y}h88M{x} {y - 44}v88")
        s.cut(mix(wall, MUTED, 34), "M-400 0l24-104h752L400 0z")
        for colour in (RED, GOLD, "#5FE0D0"):
            s.cut(
                colour,
                *(box(s.roll(-14, 13) * 25, s.pick(-86, -64, -42), 16, 10) for _ in range(12)),
            )
        if s.chance(50):
            s.figure(s.roll(-60, 60), 20, 260)
        else:
            s.cut(INK, whole("M0-190L52-190Q72-190 68-160L54-80L78-80L72-34L8-26L8 8L56 20L0 20"))
            s.cut(INK, disc(0, -204, 24, 28))
            s.cut(PAPER, "M96-104q-12-40 10-56l-4-32l14 10h12l12-10v32q18 24 10 56z")
            s.line(PAPER, 7, "M146-108q34 0 26-36")
