"""Backdrops of the open country, the sea and the hereafter."""

from coldopen.art.paper import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    ORANGE,
    PAPER,
    RED,
    TEAL,
    box,
    disc,
    mix,
    ring,
    scallop,
    whole,
)
from coldopen.art.stage import CENTRE, Stage


def _waves(s: Stage) -> None:
    for colour, y in ((s.near, 628), (s.floor, 660)):
        s.cut(colour, f"M{-s.roll(0, 90)} {y}", "q60 26 100-10q6 10 20 10" * 15, "V900H-90Z")


def _gulls(s: Stage) -> None:
    spots = [(s.roll(840, 1480), s.roll(200, 340)) for _ in range(s.roll(2, 4))]
    s.line(s.lit(PAPER), 3, *(f"M{x} {y}q12-10 20 4q8-14 20-8" for x, y in spots))


def ship(s: Stage) -> None:
    s.sky()
    _gulls(s)
    s.cut(s.far, box(0, 596, 1600, 100))
    with s.subject(), s.at(0, 0, turn=s.roll(-3, 3)):
        mast = s.roll(340, 440)
        s.line(s.dark, 7, f"M-170-100V-{mast}m-26 50h52M240-90V-260")
        s.line(s.dark, 2, f"M-330-130L-170-{mast}L240-260L310-96")
        for x in range(s.pick(-80, 0), 120, 84):
            s.cut(s.lit(RED), f"M{x}-180l12-90h46l-4 90z")
            s.cut(s.dark, f"M{x + 9}-250l3-22h46l-1 22z")
        s.cut(s.lit(PAPER), "M-210-90l20-54h60l14-44h280l10 44h40l12 54z")
        s.windows(range(-100, 160, 28), range(-176, -175), 16, 16)
        s.windows(range(-170, 200, 28), range(-130, -129), 16, 18)
        s.cut(s.dark, "M-344-136Q-200-96 0-96H322Q320-20 270 20H-260Z")
        s.cut(GOLD, *(disc(x, -66, 5) for x in range(-220, 280, 40)))
    _waves(s)


def lighthouse(s: Stage) -> None:
    s.sky()
    _gulls(s)
    s.cut(s.far, box(0, 596, 1600, 100))
    with s.at(s.roll(960, 1120), 640):
        if s.hour != "day":
            s.cut(GOLD, "M0-376L640-470V-260Z", disc(0, -376, 60), percent=32)
        s.cut(s.lit(PAPER), whole("M0-344L34-344L58-60L0-60"))
        bands = s.pick(
            "M-38-296h76l5 56h-86zM-48-180h96l5 56h-106z",
            "M-40-270l76-50l4 50l-85 54zM-50-160l94-60l5 54l-104 64z",
        )
        s.cut(s.lit(s.pick(RED, RED, INK)), bands)
        s.cut(s.dark, "M14-344h20L58-60H26z", percent=22)
        s.cut(GOLD, box(-24, -400, 48, 50))
        s.cut(s.dark, box(-48, -354, 96, 12), "M-34-398L0-436L34-398Z", box(-2, -400, 4, 50))
        s.house(s.roll(70, 110), -60, 120, 76, PAPER, 44)
        s.cut(s.dark, "M-330 20l80-60l60-4l60-34l200-6l180 14l50 40l70 10l60 40z")
    _waves(s)


def sky(s: Stage) -> None:
    """It could be anywhere."""
    s.sky()
    _gulls(s)
    s.ground()


def beach(s: Stage) -> None:
    s.sky()
    _gulls(s)
    s.hills(s.far, 130)
    s.cut(s.lit(TEAL, 10), box(0, 560, 1600, 100))
    s.line(
        s.glow, 3, *(f"M{s.sun_x - s.roll(40, 130)} {y}h{s.roll(90, 190)}" for y in (570, 582, 594))
    )
    with s.at(s.roll(640, 800), 574, s.pick(0.7, 1)):
        s.cut(s.lit(PAPER), "M0-12V-110L56-12ZM-6-12V-90L-44-12ZM-48-6H58L42 8H-36Z")
    s.cut(s.lit("#E6C88A", 8), "M200 660Q900 590 1600 606V672H200Z")
    s.cut(s.lit("#6B4428", 45), "M0 630Q500 664 1600 660V900H0Z")
    side = s.pick(1, -1)
    s.palm(CENTRE + side * 210, s.roll(420, 470))
    s.palm(CENTRE + side * 300, s.roll(280, 350))
    with s.at(CENTRE - side * s.roll(60, 150), 640, wide=side):
        with s.at(0, 0, turn=-10):
            s.line(s.dark, 5, "M0 0V-196")
            s.cut(s.lit(s.pick(RED, ORANGE, BLUE)), "M-116-130Q0-250 116-130Z")
            s.cut(s.lit(PAPER), "M-44-130Q-30-176 0-190Q30-176 44-130Z")
        s.line(s.dark, 5, "M40 0L130-76M130 0L56-36")
        s.line(s.lit(RED), 9, "M128-74Q100-16 52-36")


def train(s: Stage) -> None:
    s.sky()
    s.peaks(s.far, s.roll(200, 260), snow=s.chance(60))
    deck, span = s.roll(470, 510), s.pick(130, 160, 200)
    r = span // 2 - 15
    piers = f"h-15V{deck + 26 + r}a{r} {r} 0 0 0 {-2 * r} 0V660h-15" * (1600 // span + 1)
    s.cut(s.lit("#9A7B62", 55), f"M0 {deck}H1600V660{piers}z")
    s.pines(s.dark, range(30, 1600, 170), 100)
    s.ground()
    with s.at(s.roll(900, 980), deck):
        smoke = (
            disc(20 + i * 62, -140 - i * 22 + s.roll(-10, 10), 22 + i * 8, 18 + i * 5)
            for i in range(6)
        )
        s.cut(s.bands[2], *smoke)
        s.cut(
            s.dark,
            "M-40 0l22-26v-44q0-14 20-14v-32h26v32h34q14-24 28 0h40v-24h76v8h-8v40h66V-12H-10V0z",
        )
        s.cut(GOLD, box(146, -94, 34, 26), disc(-18, -58, 7))
        s.line(s.lit(RED), 5, *(disc(x, -21, 19) for x in (50, 96, 142)), "M50-16h92")
        livery = s.lit(s.pick(BLUE, RED, GREEN), 15)
        for x in range(274, 720, 214):
            s.cut(livery, box(x, -88, 204, 74))
            s.cut(
                s.dark,
                f"M{x - 3}-86q4-14 24-14h162q20 0 24 14z",
                box(x - 12, -22, 216, 9),
                *(disc(x + n, -10, 10) for n in (28, 52, 152, 176)),
            )
            s.windows(range(x + 14, x + 190, 31), range(-74, -73), 21, 28)


def mountains(s: Stage) -> None:
    s.sky()
    s.peaks(s.lit("#5B7C99", 15), s.roll(400, 460), snow=True)
    s.hills(s.near, 90)
    s.pines(s.dark, range(60, 1640, 105), 120)
    s.ground()
    s.line(s.dark, 3, "M560 640L1600 224")
    along = s.roll(90, 150)
    with s.at(560 + along * 5, 640 - along * 2):
        s.line(s.dark, 6, "M-20 8L20-8M0 0V44")
        s.cut(mix(s.pick(RED, GOLD), s.near, 12), "M-40 40h80l12 36l-8 44h-88l-8-44z")
        s.windows(range(-38, 30, 27), range(54, 55), 22, 28)


def desert(s: Stage) -> None:
    s.sky()
    sand = "#DDA35C"
    with s.subject():
        match s.roll(0, 2):
            case 0:
                for x, size in ((200, 0.7), (-260, 0.5), (-30, 1)):
                    with s.at(x, -40, size):
                        s.cut(s.lit(sand, 8), "M-280 0L0-300L280 0Z")
                        s.cut(s.lit(sand, 48), "M70 0L0-300L280 0Z")
            case 1:
                for x, size in ((220, 0.8), (-330, 0.5), (-70, 1.1)):
                    with s.at(x, -30, size):
                        s.cut(
                            s.lit("#B9573A", 10),
                            "M-200 0l100-100l12-170h110l8 110h16l6-90h24l12 150L200 0z",
                        )
                        s.cut(
                            s.lit("#B9573A", 45),
                            "M-10-270h32l8 110h16l6-90h24l12 150L200 0H40L0-110z",
                        )
            case _:
                for x, high in ((-130, 190), (-250, 260), (-40, 340), (50, 210), (170, 270)):
                    wide = 130 if high < 220 else 84
                    teeth = (box(x + n, -high - 12, 12, 13) for n in range(0, wide, 24))
                    s.cut(
                        s.lit("#C77F4E", 36 if high < 220 else 14),
                        box(x, -high, wide + 2, high),
                        *teeth,
                    )
                    s.windows(
                        range(x + 20, x + wide - 20, 30),
                        range(30 - high, 31 - high),
                        14,
                        34,
                        arched=True,
                    )
    s.hills(s.lit("#D08A45", 6), 110)
    s.cut(s.lit("#A8602E", 20), f"M0 600Q400 {s.roll(540, 600)} 800 620T1600 570V660H0Z")
    s.ground("#5E3018")
    s.palm(s.roll(1400, 1500), 240)
    s.car(s.roll(900, 1200), PAPER)


def jungle(s: Stage) -> None:
    s.sky()
    s.hills(s.far, 260)
    with s.subject():
        stone = s.lit("#B5AE86", 22)
        if s.chance(55):
            s.cut(
                stone,
                *(box(-70 - i * 40, -300 + i * 52, 140 + i * 80, 53) for i in range(6)),
                box(-46, -366, 92, 68),
            )
            s.cut(
                s.dark,
                *(box(-70 - i * 40, -300 + i * 52, 140 + i * 80, 7) for i in range(6)),
                box(-54, -374, 108, 10),
                percent=45,
            )
            s.cut(s.lit(PAPER, 25), "M-24-300h48L60 0H-60z")
            s.cut(GOLD, box(-14, -346, 28, 46))
        else:
            s.cut(s.lit("#4F7470", 30), "M-340 0l60-230l90-40l40-60h260l50 70l90 30l80 230z")
            s.cut(
                s.lit(GREEN, 15),
                *(
                    scallop(ring(x, y, 70, 26, 9))
                    for x, y in ((-130, -326), (106, -322), (-240, -246), (210, -236))
                ),
            )
            s.cut(mix(s.bands[2], "#FFFFFF", 55), "M-56-330h90Q60-200 64 0H-80Q-76-200-56-330Z")
            s.line(s.bands[2], 6, "M-36-300l-8 130M-4-260v170M22-310l10 120M-54-140v70M42-160v90")
    for colour, y in ((s.lit(GREEN, 30), 610), (s.lit(GREEN, 62), 650)):
        s.cut(
            colour,
            *(
                disc(x, y + s.roll(-20, 20), s.roll(60, 100), s.roll(40, 70))
                for x in range(0, 1700, 120)
            ),
        )
    for x, high in ((700, 280), (850, 360), (1400, 440), (1540, 340)):
        s.palm(x + s.roll(-30, 30), high, s.lit(GREEN, 72))
    s.cut(s.floor, box(0, 650, 1600, 250))
    for x in (s.roll(820, 920), s.roll(1300, 1440)):
        for turn in range(-66, 70, 33):
            with s.at(x, 680, turn=turn):
                s.cut(s.floor, "M0 0Q-44-100 0-180Q44-100 0 0Z")


def volcano(s: Stage) -> None:
    s.sky()
    s.hills(s.far, 110)
    with s.subject():
        if s.chance(50):
            s.cut(s.lit(PAPER), whole("M0-470Q26-430 22-340L44-296L0-300"))
            s.cut(RED, whole("M0-470Q13-450 18-424L0-424"), box(-22, -372, 44, 14))
            s.line(s.dark, 5, "M56-280V-430H24M80-280V-430H56L80-390L56-350L80-310")
        else:
            s.cut(s.far, *(disc(i * 44, -320 - i * 30, 48 + i * 14, 34 + i * 5) for i in range(5)))
        s.cut(ORANGE, disc(0, -290, 96, 16))
        s.cut(s.lit("#5A4650", 40), "M-520 0Q-220-90-104-292Q0-270 104-292Q220-90 520 0Z")
        s.cut(s.dark, "M50-284L104-292Q220-90 520 0H170L90-130z", percent=55)
        s.cut(
            ORANGE,
            "M-72-288Q-74-220-112-176Q-130-150-150-96Q-112-156-92-176Q-48-220-40-284Z",
            "M-14-283Q-4-240-10-190Q14-236 10-283Z",
        )
        with s.at(s.roll(-20, 120), s.roll(-120, -80)):
            s.cut(s.lit(PAPER, 20), "M-110-26h220l-26 46H-84z")
            s.cut(GOLD, *(box(x, -14, 22, 16) for x in range(-82, 80, 28)))
    s.water()
    for x in (s.roll(700, 820), s.roll(1420, 1520)):
        s.palm(x, s.roll(170, 260), s.dark)


def limbo(s: Stage) -> None:
    s.cut(s.dark, box(0, 0, 1600, 900))
    x, y = CENTRE, 410
    for i, colour in enumerate((s.floor, s.near, s.top, *s.bands)):
        x, y = x + s.roll(-14, 14), y + s.roll(-6, 6)
        s.cut(colour, disc(x, y, (760, 600, 460, 350, 262, 196, 140)[i]))
    s.cut(s.dark, "M0 690L1600 650V900H0Z", percent=75)
    for across, down in ring(x, y - 10, 280, 186, s.pick(5, 7)):
        with s.at(across + s.roll(-24, 24), down + 20, s.pick(0.6, 0.8, 1), turn=s.roll(-60, 60)):
            s.cut(PAPER, box(-28, -40, 56, 80))
            heart, diamond = "M0 18C-36-8-12-28 0-10C12-28 36-8 0 18Z", "M0-20L15 0L0 20L-15 0Z"
            spade = "M0-20C36 6 12 22 2 8L7 20H-7L-2 8C-12 22-36 6 0-20Z"
            s.cut(*s.pick((RED, heart), (RED, diamond), (INK, spade)))
    with s.at(x, y, 1.25, turn=s.roll(110, 250)):
        s.cut(INK, disc(0, -62, 11, 14), "M-22-46h44l-3 40l18 30l-20-6h-34l-16 8l14-32z")
        s.cut(INK, "M-16-46l-30-6l-18-30l2-12l-6 5l-8-5l5 16l17 38l38 12z")
        s.cut(INK, "M16-46l34 12l26-18l4-11l3 7l10 1l-12 9l-28 28l-37-8z")
        s.cut(
            INK,
            "M-17 10l-26 44l14 44l-14 10l24-2l-5-48l24-34l28 28l42 26l16-18l-14 7l-34-29l-21-28z",
        )
        s.cut(PAPER, "M-8-46h16L0-20z")
        s.cut(RED, "M0-44l16 6l18 18l-14-2z")
