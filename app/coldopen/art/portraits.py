"""A face for every seed."""

from collections.abc import Sequence

from coldopen.art.heads import HEADS, Layer, Paint
from coldopen.art.paper import (
    BLUE,
    FELT,
    GOLD,
    GREEN,
    INK,
    MUTED,
    ORANGE,
    PAPER,
    PINK,
    PLUM,
    RED,
    TEAL,
    Sheet,
    box,
    disc,
    mix,
    rgb,
    scallop,
    whole,
)

# These three tables and HEADS have lengths with no common factor, and a seed steps through them
# all, so neighbouring seeds never look alike.
_GROUNDS = (RED, TEAL, GOLD, PLUM, ORANGE, BLUE, PINK, GREEN, "#A23E6C", "#7FB2BD", "#97A04A")
_SKINS = ("#F3D9C0", "#A86B44", "#E3B48A", "#744832", "#EEC3A6", "#C48A5C", "#8C583A", "#D6A672")
_JAWS = (
    "C70 50 44 104 0 106",
    "C72 30 68 62 56 80Q34 104 0 104",
    "C72 40 34 100 0 108",
    "C80 56 56 102 0 102",
    "L66 56Q62 72 26 104L0 106",
)
_DARK_HAIR = ("#15141A", "#15141A", "#2E1D19", "#45261B")
_FAIR_HAIR = ("#6E4122", "#A8481F", "#C9973F", "#EBD28E", "#7A2A1C")
_CLOTHS = (INK, "#1D2B4A", FELT, PAPER, "#B98D55", "#6E1F2E", "#4A5360", "#44502E", GOLD, RED)
_MOUSTACHES = (
    whole("M0 48Q22 42 32 62Q14 62 0 57"),
    whole("M0 53L4 50Q18 50 28 58L0 57"),
    whole("M0 50C16 38 28 60 46 44C42 68 14 64 0 57"),
    whole("M0 47Q34 44 35 86L26 86Q24 58 0 58"),
)
_BEARDS = (
    whole("M0 52Q26 42 40 50Q60 42 63 4L71 2C80 70 52 124 0 128"),
    whole("M0 52Q26 42 40 50Q60 42 63 4L71 2C82 80 44 130 0 158"),
    whole("M0 86L16 84Q22 106 0 126"),
)


def face(seed: int) -> int:
    """Portraits with the same number have the same head, in whatever colours."""
    return seed % len(HEADS)


def portrait_colour(seed: int) -> str:
    """The colour behind that seed's figure."""
    return _GROUNDS[seed % len(_GROUNDS)]


def portrait(seed: int, *, ground: bool = True) -> str:
    """An SVG, 400 by 480. Without its ground, the figure stands on nothing."""
    s = _Sitter(seed)
    pattern = s.pick(
        disc(200, 210, 172),
        "M130 0H270L400 400V480H0V400Z",
        "M0 330L400 70V480H0Z",
        "M200 10L400 220L200 430L0 220Z",
        "".join(f"M0 {y + 50}L400 {y}v36L0 {y + 86}Z" for y in range(0, 390, 76)),
        "M40 480V200a160 160 0 0 1 320 0V480Z",
    )
    if ground:
        s.cut(s.ground, box(0, 0, 400, 480))
        s.cut(mix(s.ground, PAPER, 22), pattern)
    s.draw()
    return s.svg(0, 0, 400, 480)


def _apart(colour: str, other: str) -> bool:
    """Whether one shows against the other."""
    pairs = zip(rgb(colour), rgb(other), strict=True)
    return sum(abs(a - b) for a, b in pairs) > 130


class _Sitter(Sheet):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.head = HEADS[face(seed)]
        self.jaw = _JAWS[seed % len(_JAWS)]
        self.ground = portrait_colour(seed)
        self.skin = _SKINS[seed % len(_SKINS)]
        lightness = sum(rgb(self.skin)) // 3
        fair, self.deep = lightness > 180, lightness < 100
        self.shade = mix(self.skin, "#3A1512", 40 if self.deep else 22)
        self.crease = mix(self.skin, "#2A0E0C", 75 if self.deep else 48)
        self.old = self.chance(24)
        hairs = _DARK_HAIR + (_FAIR_HAIR if fair and not self.head.dark else ())
        hairs = ("#E9E6DF", "#B4B7BA", "#84888F") if self.old else hairs
        self.hair = self.unlike(hairs, self.ground)
        self.cloth = self.unlike(_CLOTHS, self.ground, *([] if self.deep else [self.skin]))
        self.trim = self.unlike((RED, GOLD, TEAL, PAPER, BLUE, ORANGE), self.cloth, self.ground)
        self.lipstick = self.head.grooming == "lipstick" or (
            self.head.grooming == "either" and self.chance(45)
        )
        hat = self.unlike(_CLOTHS[1:], self.ground, self.skin, self.trim)
        self.paints: dict[Paint, str] = {
            "hair": self.hair,
            "shine": mix(self.hair, PAPER, 24),
            "stubble": mix(self.skin, self.hair, 60),
            "hat": hat,
            "fold": mix(hat, INK, 28),
            "trim": self.trim,
            "ink": INK,
            "paper": PAPER,
            "gold": GOLD,
        }

    def unlike(self, colours: tuple[str, ...], *others: str) -> str:
        showing = [c for c in colours if all(_apart(c, other) for other in others)]
        choices: Sequence[str] = showing or colours
        return self.pick(*choices)

    def lay(self, layers: tuple[Layer, ...]) -> None:
        for layer in layers:
            if len(layer) == 3:
                self.line(self.paints[layer[0]], layer[2], layer[1])
            else:
                self.cut(self.paints[layer[0]], layer[1])

    def draw(self) -> None:
        wide = self.pick(0.94, 1, 1.05) * self.pick(1, -1)
        tilt = self.roll(-5, 5)
        with self.at(200, 206, 1.14, wide=wide, turn=tilt):
            self.lay(self.head.back)
        with self.at(200, 350, wide=1 if wide > 0 else -1):
            self.body()
        with self.at(200, 206, 1.14, wide=wide, turn=tilt):
            self.lay(self.head.drape)
            self.face()

    def body(self) -> None:
        """The origin is the base of the neck."""
        neck, span = (27, self.roll(146, 164)) if self.lipstick else (35, self.roll(168, 190))
        cloth, trim = self.cloth, self.trim
        facing = mix(cloth, PAPER if cloth in _CLOTHS[:3] else INK, 18)
        shirt = "#1D2B4A" if cloth == PAPER else PAPER
        self.cut(cloth, whole(f"M0-6L{neck}-6L{span - 44} 30Q{span - 4} 44 {span} 130L0 130"))
        either = ("roll neck", "trench coat", "stripes", "uniform", "open collar")
        own = ("pearls", "scarf", "colour block", "fur", "pearls")
        suits = ("tie", "tie", "bow tie", "bow tie", "band collar")
        outfit = self.pick(*either, *(own if self.lipstick else suits))
        if outfit == "trench coat":
            self.cut(mix(cloth, INK, 40), box(-44, -40, 88, 50))
        self.cut(self.skin, whole(f"M0-80L{neck}-80L{neck + 1}-4Q{neck} 26 0 28"))
        self.cut(self.shade, f"M{-neck}-80H{neck}V-2Q0-2 {-neck}-28Z")
        match outfit:
            case "roll neck" | "band collar":
                self.cut(cloth, box(-40, 4, 80, 30))
                self.cut(facing, whole(f"M0-6Q20-6 {neck + 4}-18L{neck + 9} 16Q24 30 0 30"))
                if outfit == "band collar":
                    self.cut(GOLD, *(disc(0, y, 6) for y in (46, 78, 110)))
                else:
                    self.line(trim, 3, "M-46 22Q-30 74 0 90Q30 74 46 22")
                    self.cut(trim, disc(0, 98, 14))
            case "stripes":
                rows = ((52, 42), (82, 25), (112, 16))
                self.line(
                    shirt, 13, *(f"M{n - span} {y}Q0 {y + 12} {span - n} {y}" for y, n in rows)
                )
            case "pearls":
                self.cut(self.skin, whole(f"M0-4L{neck}-6L70 12Q60 78 0 84"))
                beads = ((0, 44), (14, 41), (26, 33), (35, 21), (39, 7))
                self.cut(PAPER, *(disc(x * side, y, 7) for x, y in beads for side in (1, -1)))
            case "scarf":
                self.cut(trim, whole(f"M0 4L{neck + 4}-12L{neck + 14} 12Q24 36 0 36"))
                self.cut(
                    mix(trim, INK, 16), "M18 22Q70 30 92 78Q44 70 18 22Q52 70 36 116Q4 76 18 22Z"
                )
            case "colour block":
                self.cut(trim, box(-14, 28, 28, 102))
                for _ in self.sides():
                    self.cut(shirt, f"M0 26Q24 20 {neck + 2}-8L62 8C70 56 18 66 0 26Z")
            case "fur":
                self.cut(self.skin, whole(f"M0-7L{neck}-7L56 4L0 104"))
                stole = ((40, 0), (70, 4), (98, 22), (104, 54), (84, 86), (54, 108), (20, 118))
                for _ in self.sides():
                    self.cut(shirt, scallop((*stole, (12, 92), (26, 60), (36, 30))))
            case _:
                self.cut(shirt, whole(f"M0 22L{neck + 2}-10L46 6L14 130L0 130"))
                if outfit == "open collar":
                    self.cut(self.skin, whole(f"M0-12L{neck}-12L{neck}-4L0 66"))
                elif outfit == "bow tie":
                    self.cut(self.unlike((INK, RED), shirt), whole("M0 28L34 14L34 54L0 40"))
                    self.cut(facing, disc(0, 74, 4), disc(0, 102, 4))
                else:
                    tie = self.unlike((RED, INK, TEAL, GOLD), shirt)
                    self.cut(tie, whole("M0 22L12 30L6 46L14 130L0 130"))
                for _ in self.sides():
                    if outfit == "trench coat":
                        self.cut(facing, "M42-40L92-8L74 30L106 44L30 130H0L40 30Z")
                    else:
                        self.cut(facing, f"M{neck + 2}-10L54-2L78 34L60 48L74 60L28 130H12Z")
                    if outfit == "uniform":
                        self.line(GOLD, 11, f"M84 20L{span - 40} 36")
                if outfit == "uniform":
                    for x, colour in ((76, RED), (92, PAPER), (108, TEAL)):
                        self.cut(colour, box(x, 86, 16, 14))
                elif self.chance(50):
                    self.cut(trim, "M82 100L92 78L102 90L112 80L120 100Z")

    def face(self) -> None:
        if self.head.ears:
            self.cut(self.shade, disc(-71, 12, 11, 18), disc(71, 12, 11, 18))
        half = "M0-100C44-100 70-72 70-20" + self.jaw
        self.cut(self.skin, whole(half))
        self.cut(self.shade, half + "C36 84 52 40 48-16Q46-80 0-100Z", percent=60)
        whiskers = "" if self.lipstick else self.pick("", "", "moustache", "beard", "stubble")
        if whiskers == "stubble":
            self.cut(self.hair, whole(f"M0 50Q26 42 40 50Q66 40 70-20{self.jaw}"), percent=18)
        elif whiskers == "beard":
            self.cut(self.hair, self.pick(*_BEARDS))
        # The features sit a little away from the shadow, which turns the head.
        with self.at(-4, 0):
            if self.lipstick:
                self.cut(RED, disc(-40, 38, 15, 11), disc(42, 38, 15, 11), percent=13)
            if self.old:
                for _ in self.sides():
                    self.line(
                        self.shade, 3, "M20 17Q32 22 44 14M20 42Q32 52 34 68M0-46Q16-48 30-43"
                    )
            elif self.chance(14):
                spots = ((26, 26), (36, 31), (44, 24), (-26, 27), (-37, 31), (-44, 24))
                self.cut(self.crease, *(disc(x, y, 2) for x, y in spots))
            self.nose()
            self.mouth(bearded=whiskers == "beard")
            if whiskers in ("moustache", "beard"):
                self.cut(self.hair, self.pick(*_MOUSTACHES))
            self.eyes()
            self.glasses()
        self.lay(self.head.front)
        if self.lipstick and self.head.ears:
            earring = self.pick("hoop", "stud", "drop")
            for _ in self.sides(73):
                if earring == "hoop":
                    self.line(GOLD, 4, disc(0, 44, 13, 16))
                elif earring == "stud":
                    self.cut(PAPER, disc(0, 30, 8))
                else:
                    self.cut(self.trim, "M0 26L11 50L0 66L-11 50Z")

    def nose(self) -> None:
        side, base = self.pick(
            ("M3-4L14 38L-2 42Z", "M-9 39Q0 44 11 39"),
            ("M4 6Q8 22 17 32Q18 42 0 43Q8 30 4 6Z", "M-15 36Q-8 42 0 42Q8 42 15 36"),
            ("M4 12L12 34L0 39Z", "M-8 36Q0 41 8 36"),
            ("M2-8Q8 14 15 36L0 45Q6 20 2-8Z", "M-12 38L0 44L12 38"),
        )
        self.cut(self.shade, side)
        self.line(self.crease, 3, base)

    def mouth(self, *, bearded: bool) -> None:
        lips = mix(self.skin, "#4A1C1E" if self.deep else "#8A2F30", 42)
        if self.lipstick:
            reds = ("#6E2230", "#802C34") if self.deep else (RED, "#A82238", "#C8504A")
            lips = self.pick(lips, *reds)
        left, right = self.pick((0, 0), (-4, -4), (1, -6), (-6, -6), (2, 2))
        a, b = f"-21 {68 + left}", f"21 {68 + right}"
        if bearded:
            self.cut(self.skin, disc(0, 69, 24, 13))
        top, low = (57, 86) if self.lipstick else (62, 83)
        self.cut(
            lips,
            f"M{a}Q-8 {top} 0 {top + 5}Q8 {top} {b}Q10 {low - 4} 0 {low - 5}Q-10 {low - 4} {a}Z",
        )
        if left == -6:
            self.cut(PAPER, "M-17 65Q0 68 17 65Q0 81-17 65Z")
        else:
            self.line(mix(lips, INK, 58), 3, f"M{a}Q0 73 {b}")

    def eyes(self) -> None:
        top, glance = self.pick(-16, -13, -10), self.pick(0, 0, -4, 4)
        iris = self.pick("#24150F", "#24150F", "#3C2214" if self.deep else "#27424C")
        brow = mix(self.hair, INK, 35)
        brows = ("M14-22Q32-31 47-21", "M14-19L36-28L48-22", "M14-24Q30-27 47-22")
        shape, raised = self.pick(*brows), self.chance(35)
        for side in self.sides():
            self.cut(PAPER, f"M15 2Q29 {top} 46 0Q32 13 15 2Z")
            self.cut(iris, disc(30 + glance * side, 0, 8, 7 if top < -12 else 6))
            self.line(INK, 4, f"M15 2Q29 {top} 46 0", "L52-5" * self.lipstick)
            course = "M14-25Q32-40 48-26" if raised and side < 0 else shape
            self.line(brow, 4 if self.lipstick else 7, course)

    def glasses(self) -> None:
        own = (
            "M9-6Q30-18 62-20Q58 20 32 19Q12 18 9-6Z"
            if self.lipstick
            else "M9-13H55V4Q54 19 32 19Q10 19 9 4Z"
        )
        lens = self.pick(disc(31, 1, 22), own, own)
        frame = self.pick(INK, INK, "#6E1F2E", PAPER if self.lipstick else GOLD)
        match self.roll(0, 19):
            case 0 | 1 | 2 | 3 | 4 | 5 as kind:
                for _ in self.sides():
                    if kind < 2:
                        self.cut(INK, lens)
                        self.line(MUTED, 3, "M24 8L36-6")
                    self.line(frame, 4, lens, "M0-5L9-3M55-5L66-8")
            case 6 if self.head.costume:
                self.cut(INK, "M10-12L50-16Q54 20 30 20Q12 18 10-12Z")
                self.line(INK, 4, "M72 0L-52-44")
            case 7 if not self.lipstick:
                self.line(INK, 4, disc(31, 1, 21))
                self.line(INK, 2, "M50 12Q70 80 54 146")
            case 8 if self.head.costume:
                for _ in self.sides():
                    self.cut(INK, "M-1-14Q36-32 72-22Q66 30 30 25Q10 22-1 10Z")
                    self.cut(PAPER, "M16 2Q30-14 48-2Q32 13 16 2Z")
                    self.cut(INK, disc(31, -1, 6))
