"""The light at each hour, and the scenery that many backdrops share.

The subject stands on the horizon, about x = 1130 and below y = 190. Words go over the top left and
under the horizon, so those stay dark.
"""

from typing import Literal

from coldopen.art.paper import GOLD, INK, PAPER, Sheet, arch, box, disc, mix

Hour = Literal["dawn", "day", "dusk", "night"]
CENTRE, HORIZON = 1130, 640

# The top of the sky, its middle, its foot and the sun.
_SKIES: dict[Hour, tuple[tuple[str, str, str, str], ...]] = {
    "dawn": (
        ("#232F4F", "#7A6388", "#F2B99A", "#FBE9C8"),
        ("#1B3A4A", "#5E8388", "#F0CF94", "#F9DDC0"),
    ),
    "day": (
        ("#17506F", "#3F8FAC", "#C4DFD2", "#FBF3D5"),
        ("#14555F", "#42999A", "#EADFA8", "#FBF3D5"),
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
_GLOOM: dict[Hour, int] = {"dawn": 42, "day": 8, "dusk": 52, "night": 66}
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
        return mix(mix(colour, self.near, _GLOOM[self.hour]), self.dark, shadow)

    def sky(self) -> None:
        self.cut(self.top, box(0, 0, 1600, 900))
        for i, band in enumerate(self.bands):
            left, right = 270 + i * 105 + self.roll(0, 30), 110 + i * 110 + self.roll(0, 50)
            self.cut(band, f"M0 {left}L1600 {right}V700H0Z")
        if self.hour == "night":
            stars = [(self.roll(820, 1590), self.roll(110, 400)) for _ in range(14)]
            self.cut(PAPER, *(f"M{x} {y}l3 4l-3 4l-3-4z" for x, y in stars), percent=70)
        low = self.hour in ("dawn", "dusk")
        r = self.roll(150, 190) if low else self.roll(90, 140)
        y = self.roll(410, 470) if low else self.roll(330, 360)
        self.cut(self.sun, disc(self.sun_x, y, r + 34), percent=14)
        self.cut(self.sun, disc(self.sun_x, y, r))
        for _ in range(self.roll(1, 3)):
            x, y, wide = self.roll(820, 1400), self.roll(250, 440), self.roll(150, 260)
            cloud = PAPER if self.hour == "day" else self.bands[2]
            self.cut(cloud, f"M{x} {y}q{wide // 3}-34 {wide // 2}-14q40-8 {wide // 2} 14z")

    def ground(self) -> None:
        self.cut(self.floor, box(0, HORIZON, 1600, 260))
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
