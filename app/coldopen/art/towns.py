"""Backdrops of streets and buildings."""

from coldopen.art.paper import (
    BLUE,
    GOLD,
    GREEN,
    MUTED,
    ORANGE,
    PAPER,
    PINK,
    RED,
    TEAL,
    arch,
    box,
    disc,
    mix,
    ring,
    whole,
)
from coldopen.art.stage import Stage

_WASHES = (PAPER, GOLD, PINK, "#E9A96B", "#9CC3C4")
_STONE = "#C9B693"


def city(s: Stage) -> None:
    s.sky()
    s.skyline(s.far, 330)
    s.skyline(s.near, 170)
    s.water()
    with s.subject():
        for x in (-350, -250, 90, 200, 320, -40):
            high, wide = s.roll(150, 300), s.pick(82, 104)
            s.cut(s.lit(s.pick(MUTED, _STONE, BLUE), 50), box(x, -high, wide, high))
            s.cut(s.dark, box(x + 16, -high - 14, 34, 14), box(x + wide - 8, -high, 8, high))
            s.windows(range(x + 10, x + wide - 20, 22), range(18 - high, -50, 38), 11, 20)
        with s.at(-100, 0):
            wall = s.lit(_STONE, 25)
            match s.roll(0, 2):
                case 0:
                    s.cut(wall, whole("M0-370L54-370L54-270L44-258L44 0L0 0"))
                    s.cut(s.dark, whole("M0-470L14-416L24-414L24-400L56-368L0-368"))
                    s.cut(mix(GOLD, PAPER, 50), disc(0, -318, 36))
                    s.line(s.dark, 5, f"M0-346v28l{s.pick('18 10', '-20 4', '12-16')}")
                case 1:
                    steps = "L24-380L24-340L42-340L42-280L58-280L58-110L76-110L76 0L0 0"
                    s.cut(wall, whole(f"M0-470L6-400{steps}"))
                case _:
                    s.cut(wall, whole("M0-476L8-380L42-366L42 0L0 0"))
                    s.cut(s.dark, disc(0, -350, 74, 22))
                    s.line(GOLD, 6, "M-52-350H52")
            s.windows(range(-27, 20, 22), range(-246, -60, 48), 10, 34)
        s.cut(s.dark, "M-1250 0v-44h2500V0", "h-30q-70-56-140 0" * 14, "z")


def canal(s: Stage) -> None:
    s.sky()
    s.skyline(s.far, 180, roofs=True)
    with s.subject():
        with s.at(s.roll(-270, -220), 0):
            s.cut(s.lit("#B5563C", 15), box(-30, -310, 60, 310))
            s.cut(s.lit(PAPER, 10), box(-37, -356, 74, 56))
            s.cut(s.lit(TEAL, 35), "M-33-356L0-452L33-356Z")
            s.windows(range(-26, 20, 19), range(-345, -344), 13, 34, arched=True)
        dome = s.pick("M0-290C56-286 94-240 94-176L0-176", "M0-310C20-264 128-250 92-176L0-176")
        for x, size in ((s.roll(200, 230), 0.74), (-120, 0.64), (40, 1.1)):
            with s.at(x, -26, size):
                s.cut(s.lit(PAPER, 22), box(-102, -178, 204, 178), box(-12, -326, 24, 50))
                s.cut(s.lit("#6FA39C", 42), whole(dome), "M-18-324L0-366L18-324Z")
                s.windows(range(-82, 80, 36), range(-162, -161), 20, 44, arched=True)
        for x in range(-480, 480, 160):
            high = s.roll(116, 146)
            s.cut(s.lit(s.pick(*_WASHES), 30), box(x, -high, 161, high))
            s.cut(s.dark, box(x - 3, -high - 7, 166, 8))
            s.windows(range(x + 16, x + 140, 36), range(-102, -101), 20, 42, arched=True)
    s.cut(s.bands[2], box(0, 596, 1600, 46))
    s.line(s.far, 3, *(f"M{x} {s.roll(602, 634)}h{s.roll(30, 90)}" for x in range(20, 1600, 70)))
    s.water()
    with s.at(s.roll(960, 1300), 638, wide=s.pick(1, -1)):
        s.cut(s.dark, "M-150-56Q-120-14 0-16Q110-14 136-62h16Q140 6 0 6Q-130 6-150-56Z")
        s.figure(-84, -16, 98)
        s.line(s.dark, 4, "M-60-100L-128 16")


def hill_town(s: Stage) -> None:
    s.sky()
    s.hills(s.far, 200)
    s.cut(s.near, "M380 642Q760 590 980 440T1600 360V642Z")
    tower = s.roll(1180, 1380)
    s.house(tower, 420, 64, 170, PAPER, 56)
    for foot, start in ((450, 1040), (540, 880), (640, 680)):
        x = start + s.roll(-30, 30)
        while x < 1600:
            wide = s.pick(68, 94, 94, 120)
            wash = mix(s.pick(*_WASHES), s.near, s.roll(0, 22))
            s.house(x, foot + 2, wide, s.roll(76, 116), wash)
            x += wide + s.roll(0, 14)
    s.ground()
    s.cut(s.floor, "M500 642L1600 554V642Z")
    s.line(s.dark, 3, "M660 421L1600 346")
    s.line(s.dark, 7, "M660 406V636")
    with s.at(s.roll(1020, 1200), 594, turn=-5):
        s.line(s.dark, 5, "M10-140L-50-208")
        s.cut(s.dark, disc(-70, -8, 18), disc(70, -8, 18), box(-90, -150, 180, 14))
        s.cut(
            mix(s.pick("#F0B429", RED), s.lit(GOLD), 25),
            "M-130-16v-112q0-12 12-12h236q12 0 12 12v112z",
        )
        s.line(s.dark, 6, "M-130-16v-112q0-12 12-12h236q12 0 12 12v112z")
        s.cut(s.lit(PAPER), box(-127, -62, 254, 10))
        s.windows(range(-118, 110, 40), range(-118, -117), 32, 46, arched=True)
        s.line(s.dark, 6, "M-136-18H136M-134-138H134")


def village(s: Stage) -> None:
    s.sky()
    s.peaks(s.far, 340, snow=s.chance(50))
    s.hills(s.lit(GREEN, 45), 150)
    s.pines(s.near, range(560, 1600, 110), 170)
    s.ground()
    with s.subject():
        with s.at(s.roll(-70, 70), 0):
            s.house(-33, 0, 66, 290, PAPER)
            spire = s.pick("M0-440L40-288L0-288", "M0-420C4-350 76-346 34-288L0-288")
            s.cut(s.lit(s.pick(RED, TEAL), 35), whole(spire))
            s.cut(s.lit(PAPER), box(-33, -288, 66, 76))
            s.cut(GOLD, disc(0, -252, 20))
            s.line(s.dark, 4, "M0-266v14h11")
        for x in (-400, 270, -250, 120, -100):
            high = s.roll(84, 124)
            s.house(x, 0, 120, high, s.pick(*_WASHES), s.roll(60, 86))
            s.line(s.dark, 5, f"M{x} -42h120M{x + 60} {-high}v-44")


def castle(s: Stage) -> None:
    s.sky()
    s.peaks(s.far, 240)
    s.pines(s.near, range(80, 860, 90), 110)
    s.water()
    with s.subject():
        pointed = s.chance(55)
        teeth = "".join(box(x, -204, 18, 16) for x in range(-200, 200, 30))
        s.cut(s.lit(_STONE, 48), box(-200, -190, 400, 130), teeth)
        for x, high in ((-80, 300), (40, 340), (-200, 240), (190, 260)):
            top = -high - s.roll(0, 40)
            with s.at(x, top):
                s.cut(s.lit(_STONE, 28), box(-36, 0, 72, -top - 50), box(-44, 0, 88, 26))
                s.cut(s.dark, box(16, 26, 20, -top - 76), percent=28)
                if pointed:
                    s.cut(s.lit(BLUE, 55), "M-50 1L0-84L50 1Z")
                else:
                    s.cut(s.lit(_STONE, 28), *(box(x, -16, 20, 17) for x in (-44, -10, 24)))
                with s.at(0, -80 if pointed else -14):
                    s.line(s.dark, 3, "M0 0v-30")
                    s.cut(RED, "M1-31l36 8l-36 9z")
                s.windows(range(-12, -11), range(44, 130, 56), 16, 32, arched=True)
        s.cut(s.dark, arch(-44, -160, 56, 90))
        s.cut(s.floor, "M-440 2l90-40l50-6l44-44l190-10l300 8l46 44l70 14l80 34z")


def neon(s: Stage) -> None:
    s.sky()
    s.skyline(s.far, 240)
    s.palm(s.roll(640, 740), 260, s.near)
    s.palm(s.roll(1480, 1560), 380, s.near)
    s.water()
    tubes = ("#FF6F91", "#5FE0D0", "#FFD166")
    first = s.roll(0, 2)
    a, b, c = tubes[first:] + tubes[:first]
    glass = "M-52-50H52L0 12ZM0 12V62M-28 62H28M8-22L40-76"
    heart = "M0 62C-110-10-40-96 0-34C40-96 110-10 0 62Z"
    star = "M0-70L18-20L68-20L28 12L42 62L0 32L-42 62L-28 12L-68-20L-18-20Z"

    def tube(colour: str, course: str) -> None:
        s.line(mix(s.dark, colour, 24), 20, course)
        s.line(colour, 6, course)

    with s.subject():
        s.cut(s.dark, "M-380 0v-130l400-50v50h360V0Z", box(-130, -260, 20, 120))
        s.cut(s.dark, disc(-120, -320, 108), box(130, -400, 96, 280))
        tube(a, "M-366-116L6-162M40-112H364")
        with s.at(-120, -316):
            tube(b, s.pick(glass, heart, star))
        s.cut(c, *(disc(x, y, 5) for x, y in ring(-120, -320, 95, 95, 22)))
        for i in range(4):
            tube(c if i % 2 else a, f"M152 {-372 + i * 58}l26 30l26-30")
        s.windows(range(-350, 350, 60), range(-84, -83), 44, 60)
    s.car(s.roll(940, 1300), s.pick(RED, PAPER, PINK))


def funfair(s: Stage) -> None:
    s.sky()
    s.skyline(s.far, 130, roofs=True)
    s.water()
    with s.subject():
        track = "M-620 0C-500-10-480-170-400-170S-300-40-200-40"
        s.line(s.near, 7, track, "M-480-96V0M-440-152V0M-400-170V0M-360-152V0M-320-106V0")
        cabins = ring(-40, -250, 186, 186, s.pick(10, 12, 14))
        s.line(s.dark, 3, disc(-40, -250, 140), *(f"M-40-250L{x} {y}" for x, y in cabins))
        s.line(s.dark, 9, disc(-40, -250, 186), "M-140 0L-40-250L60 0")
        for i, colour in enumerate((s.pick(RED, TEAL), GOLD)):
            cars = cabins[i::2]
            s.cut(mix(colour, s.lit(colour), 40), *(arch(x - 19, y - 4, 38, 42) for x, y in cars))
            s.cut(s.dark, *(box(x - 13, y + 12, 26, 11) for x, y in cars))
        s.cut(GOLD, disc(-40, -250, 15), *(disc(x, y, 4) for x, y in ring(-40, -250, 140, 140, 28)))
        for x, size in ((s.roll(200, 260), 1), (s.roll(-260, -220), 0.6)):
            with s.at(x, 0, size):
                s.cut(mix(s.lit(PAPER), GOLD, 35), whole("M0-190Q40-120 124-86L110-84L110 0L0 0"))
                s.cut(s.lit(RED), whole("M0-190L26-86L26 0L0 0"))
                for _ in s.sides():
                    s.cut(s.lit(RED), "M0-190Q36-120 96-86V0H60V-86Z")
                s.cut(
                    s.dark,
                    "M-26 0L0-70L26 0Z",
                    box(-124, -88, 248, 7),
                    "M-1-186v-38l36 10l-33 10v18z",
                )


def border(s: Stage) -> None:
    s.sky()
    if s.chance(50):
        s.skyline(s.far, 260, roofs=True)
    else:
        s.hills(s.far, 180)
        s.pines(s.near, range(60, 1600, 100), 190)
    s.ground()
    s.line(s.dark, 2, "M0 560H1600M0 585H1600M0 610H1600")
    s.line(s.dark, 6, *(f"M{x} 640v-90l12-14" for x in range(30, 1600, 110)))
    with s.subject():
        s.cut(
            PAPER,
            f"M190-330L{s.roll(-330, -260)} 0H{s.roll(-90, -20)}Z",
            percent=10 if s.hour == "day" else 26,
        )
        s.line(
            s.dark, 9, "M140 0L166-290M280 0L254-290M142-20L266-150L166-280M278-20L154-150L254-280"
        )
        s.cut(s.dark, box(146, -380, 128, 96), "M124-378L210-424L296-378Z")
        s.cut(GOLD, box(160, -364, 44, 34), box(216, -364, 44, 34))
        s.cut(s.lit(PAPER, 15), box(10, -190, 94, 190))
        s.cut(s.dark, "M-4-188L57-226L118-188Z", arch(32, -164, 50, 164))
        s.cut(s.dark, box(-22, -70, 18, 70))
        with s.at(-12, -62, turn=s.pick(0, 0, 28)):
            s.cut(PAPER, box(-290, -8, 320, 15))
            s.cut(RED, *(box(x, -8, 36, 15) for x in range(-290, 20, 72)))
        s.figure(s.roll(-230, -130), 8, 170)


def harbour(s: Stage) -> None:
    s.sky()
    s.skyline(s.far, 130, roofs=True)
    s.water()
    with s.subject():
        for x, size in ((-330, 0.7), (s.roll(180, 250), 1)):
            with s.at(x, 0, size, wide=1 if x > 0 else -1):
                s.line(
                    s.dark,
                    9,
                    "M-46 0L-20-260H20L46 0M-42-30L32-130L-22-240M0-280L-220-420L0-320L60-290",
                )
                s.line(s.dark, 3, "M-220-420v100M-220-420L30-370L60-290M30-370L10-290")
                s.cut(s.lit(ORANGE, 10), box(-34, -312, 100, 58), box(-252, -320, 64, 44))
                s.windows(range(-24, 10, 26), range(-300, -299), 18, 22)
        s.cut(s.lit(PAPER, 8), box(-20, -170, 130, 110), box(-32, -178, 154, 10))
        s.cut(s.lit(RED), "M40-178l6-60h40l4 60z")
        s.windows(range(-8, 100, 28), range(-154, -100, 36), 16, 16)
        for x in range(-250, -60, 68):
            for y in range(s.pick(-104, -138), -100, 34):
                s.cut(s.lit(s.pick(RED, GOLD, TEAL, BLUE), 10), box(x, y, 64, 31))
        s.cut(s.dark, "M-330-104l70 10l14 20h400l-22 82h-410z")
        s.cut(s.lit(RED, 20), "M-286-10h423l-5 18h-410z")
        for x in (260, 356):
            s.house(x, 0, 94, s.roll(90, 140), s.pick(*_WASHES), 40)


def airfield(s: Stage) -> None:
    s.sky()
    s.hills(s.far, 110)
    s.ground()
    s.cut(GOLD, *(box(x, 652, 44, 4) for x in range(700, 1600, 100)), percent=60)
    with s.subject():
        s.cut(s.lit(MUTED, 50), "M-420 0v-60q150-130 300 0V0z")
        s.cut(s.dark, box(-350, -70, 160, 70))
        s.cut(s.lit(PAPER, 25), box(210, -190, 60, 190), box(120, -60, 260, 60))
        s.cut(s.dark, "M196-186l-18-66h-8v-12h68v-50h4v50h68v12h-8l-18 66z")
        s.cut(GOLD, "M203-200l-11-46h44v46zM244-200v-46h44l-11 46z")
        s.windows(range(134, 370, 30), range(-44, -43), 20, 24)
        s.figure(s.roll(-60, 60), 6, 110)
        with s.at(s.roll(-110, -80), s.roll(-340, -310), turn=s.roll(6, 16)):
            livery = s.lit(s.pick(RED, BLUE, ORANGE))
            s.cut(s.dark, "M-30-14L60-76h28L50-14z")
            s.cut(livery, "M130-18l62-72h32l-20 80z")
            s.cut(
                s.lit("#D5DBDA", 12), "M-230 6Q-200-26-150-26H210Q170 24 60 26H-160Q-216 24-230 6Z"
            )
            s.line(livery, 7, "M-200 8H160")
            s.cut(
                s.dark,
                "M-60 12L70 104h36L40 12zM150-10l70 26h20l-40-28z",
                "M-206-8l20-12h16v12z",
                disc(-12, 58, 34, 11),
            )
            s.windows(range(-140, 120, 24), range(-14, -13), 11, 12)


def glasshouse(s: Stage) -> None:
    s.sky()
    if s.chance(50):
        s.peaks(s.far, 300)
    s.hills(s.near, 110)
    s.ground()
    with s.subject():
        for _ in range(s.roll(1, 3)):
            with s.at(s.pick(1, -1) * s.roll(190, 300), s.roll(-400, -290), s.pick(0.6, 0.8, 1)):
                s.cut(s.lit(s.pick(RED, PAPER, GOLD)), whole("M0-44C56-44 50 18 6 48L0 48"))
                s.line(s.dark, 3, "M-5 48v16h10V48")
        high = s.roll(320, 360)
        outline = whole(f"M0-{high}Q140-{high} 140-170L230-170Q330-170 330-60L330 0L0 0")
        s.cut(mix("#A9D8C0", GOLD, 0 if s.hour == "day" else 55), outline)
        with s.at(0, -640):
            for x, tall in ((0, 236), (-220, 130), (210, 136), (90, 150), (-100, 140)):
                s.palm(x + s.roll(-14, 14), tall, mix(GREEN, s.near, 30))
        s.line(s.dark, 7, outline, f"M0-{high + 40}v40")
        for _ in s.sides():
            ribs = (f"M0-{high}Q{x}-{high - 10} {x}-170V0" for x in (0, 48, 96))
            s.line(s.dark, 3, *ribs, "M140-170V0M186-170V0M230-170V0M230-170Q282-160 282-60V0")
            s.line(s.dark, 4, "M0-170H140M0-90H326M0-236H130")
        s.cut(s.dark, box(-340, -26, 680, 34), arch(-30, -110, 60, 110))
