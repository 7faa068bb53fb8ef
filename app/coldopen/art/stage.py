"""The light at each hour, and the scenery that many backdrops share.

The subject stands on the horizon, about x = 1130 and mostly below y = 190. Words go over the top
left (720 by 270) and the bottom quarter, so those stay dark.
"""

from contextlib import AbstractContextManager
from typing import Literal

from coldopen.art.paper import GOLD, GREEN, INK, PAPER, Sheet, arch, box, disc, mix, rgb

Hour = Literal["dawn", "day", "dusk", "night"]
CENTRE, HORIZON = 1130, 640

# The top of the sky, its middle, its foot and the sun.
_SKIES: dict[Hour, tuple[tuple[str, str, str, str], ...]] = {
    "dawn": (
        ("#232F4F", "#7A6388", "#F2B99A", "#FBE9C8"),
        ("#1B3A4A", "#5E8388", "#F0CF94", "#F9DDC0"),
    ),
    "day": (
        ("#17506F", "#3F8FAC", "#C4DFD2", "#FBE596"),
        ("#14555F", "#42999A", "#EADFA8", "#FBE596"),
    ),
    "dusk": (
        ("#2B1832", "#9A2F42", "#EE8A3C", "#F7CE6B"),
        ("#1E1C3E", "#6F3A72", "#E8705A", "#F6C177"),
    ),
    "night": (
        ("#0E222C", "#1B4651", "#4E8078", PAPER),
        ("#0E1730", "#1F3560", "#48679A", PAPER),
    ),
}
# What white looks like.
_LIGHT: dict[Hour, str] = {
    "dawn": "#DDB8B4",
    "day": "#FAFAF4",
    "dusk": "#CC8072",
    "night": "#7C94C4",
}
_LAMPS: dict[Hour, int] = {"dawn": 22, "day": 0, "dusk": 45, "night": 60}


class Stage(Sheet):
    def __init__(self, seed: int, hour: Hour) -> None:
        super().__init__(seed)
        self.hour = hour
        self.top, self.middle, self.glow, self.sun = self.pick(*_SKIES[hour])
        self.far = mix(self.middle, self.top, 45)
        self.near = mix(self.top, INK, 25)
        self.dark = mix(self.top, INK, 72)
        self.floor = mix(self.top, INK, 55)
        self.bands = (
            mix(self.top, self.middle, 35),
            self.middle,
            mix(self.middle, self.glow, 50),
            self.glow,
        )
        self.sun_x = CENTRE + self.roll(-110, 170)

    def lit(self, colour: str, shadow: int = 0) -> str:
        """A thing's own colour, in this hour's light."""
        pairs = zip(rgb(colour), rgb(_LIGHT[self.hour]), strict=True)
        tinted = "#" + bytes(a * b // 255 for a, b in pairs).hex()
        return mix(
            mix(tinted, self.top, {"day": 8, "night": 34}.get(self.hour, 22)), self.dark, shadow
        )

    def subject(self) -> AbstractContextManager[None]:
        """Draw about the subject's foot, facing either way."""
        size, wide = self.pick(0.92, 0.96, 1), self.pick(1, -1)
        return self.at(CENTRE + self.roll(-20, 20), HORIZON, size, wide=wide)

    def sky(self) -> None:
        self.cut(self.top, box(0, 0, 1600, 900))
        style = self.pick("slants", "waves", "arcs")
        for i, band in enumerate(self.bands):
            left, right = 270 + i * 105 + self.roll(0, 30), 120 + i * 110 + self.roll(0, 50)
            if style == "slants":
                self.cut(band, f"M0 {left}L1600 {right}V700H0Z")
            elif style == "waves":
                swell = f"M0 {left}C500 {left - 110} 700 {left + 20} 1000 {right + 70}"
                self.cut(band, f"{swell}S1400 {right - 10} 1600 {right + 30}V700H0Z")
            else:
                self.cut(band, disc(self.sun_x, 700, 1500 - i * 230, (560, 420, 320, 220)[i]))
        if self.hour == "night":
            stars = [(self.roll(820, 1590), self.roll(110, 400)) for _ in range(14)]
            self.cut(PAPER, *(f"M{x} {y}l3 4l-3 4l-3-4z" for x, y in stars), percent=70)
        low = self.hour in ("dawn", "dusk")
        r = self.roll(150, 190) if low else self.roll(90, 140)
        y = self.roll(380, 440) if low else self.roll(330, 360)
        self.cut(self.sun, disc(self.sun_x, y, r + 34), percent=14)
        self.cut(self.sun, disc(self.sun_x, y, r))
        for _ in range(self.roll(1, 3)):
            x, y, wide = self.roll(820, 1400), self.roll(250, 440), self.roll(150, 260)
            cloud = PAPER if self.hour == "day" else self.bands[2]
            self.cut(cloud, f"M{x} {y}q{wide // 3}-34 {wide // 2}-14q40-8 {wide // 2} 14z")

    def ground(self, colour: str = "") -> None:
        self.cut(self.lit(colour, 30) if colour else self.floor, box(0, HORIZON, 1600, 260))
        self.cut(
            self.dark, f"M0 {self.roll(760, 800)}L1600 {self.roll(700, 740)}V900H0Z", percent=50
        )

    def water(self) -> None:
        self.ground()
        for i in range(6):
            wide = self.roll(200, 300) - i * 34
            x = self.sun_x - wide // 2 + self.roll(-40, 40)
            self.cut(self.glow, box(x, 650 + i * 12, wide, 4), percent=(75, 55, 26, 20, 14, 9)[i])

    def hills(self, colour: str, high: int) -> None:
        a, b = self.roll(high // 4, high // 2), self.roll(high * 3 // 4, high)
        self.cut(
            colour, f"M0 {620 - a}Q260 {580 - a} 560 {630 - a}T1150 {640 - b}T1600 {630 - a}V660H0Z"
        )

    def skyline(self, colour: str, high: int, *, roofs: bool = False) -> None:
        outline, x = "M0 660", 0
        while x < 1600:
            half = self.roll(22, 46)
            y = HORIZON - self.roll(high // 2, high) * (x + 900) // 2200
            rise = self.pick(0, 18, 26) if roofs else 0
            outline += f"V{y}l{half} {-rise}l{half} {rise}"
            x += 2 * half
        self.cut(colour, outline + "V660Z")

    def windows(self, xs: range, ys: range, wide: int, high: int, *, arched: bool = False) -> None:
        panes = [(arch if arched else box)(x, y, wide, high) for x in xs for y in ys]
        lamps = [self.chance(_LAMPS[self.hour]) for _ in panes]
        self.cut(self.near, *(pane for pane, on in zip(panes, lamps, strict=True) if not on))
        self.cut(GOLD, *(pane for pane, on in zip(panes, lamps, strict=True) if on))

    def peaks(self, colour: str, high: int, *, snow: bool = False) -> None:
        for x in (120, 460, 1540, 800, 1340, 1060):
            x += self.roll(-60, 60)
            tall = self.roll(high * 3 // 4, high) * min(x + 200, 1200) // 1200
            with self.at(x, HORIZON + 2, tall / 100, wide=self.pick(0.9, 1, 1.2)):
                self.cut(colour, "M-110 0L-44-58L-32-60L0-100L36-56L50-50L110 0Z")
                if snow:
                    self.cut(
                        mix(self.middle, "#FFFFFF", 58),
                        "M-32-60L0-100L36-56L18-64L10-50L-4-68L-18-54L-20-66Z",
                    )
                self.cut(self.near, "M0-100L36-56L50-50L110 0H24L4-36L12-62Z", percent=42)

    def pines(self, colour: str, xs: range, high: int, foot: int = HORIZON) -> None:
        for x in xs:
            with self.at(x + self.roll(-16, 16), foot + 4, self.roll(high * 2 // 3, high) / 100):
                self.cut(colour, "M0-100l15 34h-7l15 30h-8l15 36h-60l15-36h-8l15-30h-7z")

    def palm(self, x: int, high: int, colour: str = "") -> None:
        colour = colour or self.lit(GREEN, 55)
        with self.at(x, HORIZON + 6, high / 300, wide=self.pick(1, -1)):
            self.cut(colour, "M-10 0Q-6-150 36-250l8 3Q10-150 12 0Z")
            for turn, wide in ((-42, 1), (-6, 1), (32, 1), (50, -1), (12, -1), (-28, -1)):
                with self.at(40, -250, wide=wide, turn=turn):
                    self.cut(colour, "M0 0Q60-52 126 22Q62-12 0 4Z")

    def house(self, x: int, foot: int, wide: int, high: int, colour: str, rise: int = 22) -> None:
        top = foot - high
        self.cut(self.lit(colour), box(x, top, wide, high))
        self.cut(
            self.lit("#9A3B2E", 20),
            f"M{x - 6} {top + 1}l{wide // 2 + 6} {-rise}L{x + wide + 6} {top + 1}z",
        )
        self.windows(range(x + 14, x + wide - 18, 26), range(top + 14, foot - 26, 38), 12, 20)

    def figure(
        self, x: int, foot: int, high: int, dress: Literal["coat", "gown", "tails"] = "coat"
    ) -> None:
        with self.at(x, foot, high / 100, wide=self.pick(1, -1)):
            if dress == "gown":
                self.cut(self.dark, disc(0, -90, 6, 7), disc(-4, -97, 4))
                self.cut(
                    self.dark,
                    "M-2-85h4v5l8 3l5 16l-9 4l6-6l-4-8l-3 12Q20-30 24 0H-22Q-16-34-5-59l-4-18l7-3z",
                )
                return
            self.cut(
                self.dark,
                disc(0, -90, 6, 7),
                "M-2-85h4v4l11 4l3 27l-6 2L7 0H2L0-42L-4 0h-5l-1-48l-6-2l3-27l11-4z",
            )
            if dress == "coat":
                self.cut(self.dark, "M-6-93l1-8h10l1 8h6v2h-24v-2zM-10-56h20l5 28h-30z")
            else:
                self.cut(self.lit(PAPER), "M-4-80h8l-4 17z")

    def car(self, x: int, colour: str) -> None:
        with self.at(x, HORIZON + 14):
            self.cut(self.lit(colour), "M-120-14v-24l44-8l28-26h62l30 26q76 2 80 32z")
            self.cut(self.near, "M-62-47l18-19h24v19zM-14-47v-19h24l22 19z")
            self.cut(INK, disc(-70, -14, 18), disc(76, -14, 18))
            self.cut(self.lit(PAPER), disc(-70, -14, 8), disc(76, -14, 8), box(112, -34, 9, 8))
