"""The dice tray: labelled pools, the odds before a roll, and the verdict after it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.tray import COLOURS, Die, Opening, Row, Tray
from coldopen.games.dtyb.view import DtybView
from coldopen.words import count, percent, sentence
from coldopen_ui.games.dtyb.art import Places
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.shortcuts import move_key

TRAY_KEYS = {"support": "1", "exhaustion": "2", "push": "3", "asset": "4"}
# What follows if a pool dominates: as a rule, and when it is dangerous.
_PRICES = {
    Pool.EXPERIENCE: ("a reward", ""),
    Pool.SUPPORT: ("lose cover", "blown!"),
    Pool.EXHAUSTION: ("it grows", "burn-out!"),
    Pool.ASSET: ("they grow", ""),
    Pool.OPPOSITION: ("Menace", "a death?"),
}
_NO_SAY = "never dominates"
_ROOM_FOR_A_REASON = 150


@dataclass
class _Line:
    """One pool, or all the helpers together."""

    rows: list[Row]
    openings: list[Opening] = field(default_factory=list)
    """Places for dice that could be added: the mark in each, its name and its target."""

    @property
    def first(self) -> Row:
        return self.rows[0]

    @property
    def note(self) -> str:
        if len(self.rows) > 1:
            return f"{len(self.rows)} agents"
        return "dominates" if self.first.dominant else self.first.note or self.size

    @property
    def size(self) -> str:
        return count(len(self.dice), "die", "dice")

    @property
    def dice(self) -> list[tuple[Row, Die]]:
        dice = [(row, die) for row in self.rows for die in row.dice]
        return sorted(dice, key=lambda pair: -(pair[1].face or 0))


class DiceTray:
    def __init__(self, canvas: Canvas, view: DtybView, tray: Tray, places: Places) -> None:
        self.canvas, self.view, self.tray, self.places = canvas, view, tray, places
        self.line = canvas.line_height
        self.number = view.rolls + (not tray.rolled)
        pending = canvas.pending
        self.six = pending if pending and pending.move.verb in ("add_six", "take_six") else None
        self.reason_told = False

    def draw(self, box: Box) -> None:
        canvas, tray = self.canvas, self.tray
        with canvas.early():
            canvas.panel(box, edge=Ink.GOLD, radius=20)
        canvas.spot(box, "The dice tray", "tray")
        inside = box.inset(20, 10)
        if tray.rolled:
            room, foot = inside.rows(FILL, 3.6 * self.line, gap=4)
            self.pools(room, 60)
            self.verdict(foot)
            return
        bar = 1.7 * self.line * (tray.chance is not None)
        told = bar + self.line * (len(tray.warnings) + len(tray.help_costs))
        head, room, foot = inside.rows(self.line, FILL, max(told, 10), gap=2)
        with canvas.early():
            title = (
                "If it dominates" if tray.chance is None else "Chance to dominate, and what follows"
            )
            canvas.text(head, title, ink=Ink.MUTED, align=Align.RIGHT)
            self.pools(room, canvas.least * 4.8)
            self.prospects(foot, bar)

    def lines(self) -> list[_Line]:
        lines = [_Line([row], self.openings(row)) for row in self.tray.rows if row.pool]
        if helpers := [row for row in self.tray.rows if not row.pool]:
            lines.insert(-1, _Line(helpers))
        return [line for line in lines if line.dice or line.openings or self.tray.rolled]

    def openings(self, row: Row) -> list[Opening]:
        """They are buttons, which the room does not need."""
        return [] if self.tray.rolled or self.canvas.display else self.view.openings(self.tray, row)

    def pools(self, room: Box, margin: float) -> None:
        lines = self.lines()
        _, middle, _ = room.columns(self.canvas.least * 6.3, FILL, margin, gap=10)
        least = min(2 * self.line + 2, room.h / len(lines))
        counts = [len(line.dice) + len(line.openings) for line in lines]
        for line, (band, cells) in zip(lines, arrange(middle, counts, least), strict=True):
            whole = Box(room.x, band.y, room.w, band.h)
            self.ground(line, whole)
            self.label(line, whole._replace(w=middle.x - room.x - 10))
            right = max((cell.right for cell in cells), default=band.x) + 14
            self.margin(line, Box(right, band.y, room.right - right, band.h), margin)
            self.dice(line, cells, middle)

    def ground(self, line: _Line, band: Box) -> None:
        canvas, pool = self.canvas, line.first.pool
        if line.first.dominant:
            canvas.panel(band.inset(-10, 1), Ink.LIT, Ink.GOLD, radius=12)
        elif pool is Pool.OPPOSITION:
            canvas.line([(band.x, band.y), (band.right, band.y)], Ink.MUTED)
        elif not self.tray.rolled:
            canvas.line([(band.x, band.y), (band.right, band.y)], Ink.RAISED)
        if self.six and self.six.move.values.get("pool") == pool:
            canvas.panel(band.inset(-10, 1), None, Ink.ALERT, radius=12, width=4, dashed=True)
        dominates = f", dominates: {self.tray.reason}" * line.first.dominant
        name = f"{line.first.label}, {line.size}{dominates}"
        canvas.spot(band, name, f"pool:{pool}" if pool else "")

    def label(self, line: _Line, box: Box) -> None:
        """The title never moves aside for a result, or it would give the result away."""
        canvas, row = self.canvas, line.first
        note = line.note if row.note or self.tray.rolled else self.key(line)
        if box.h >= 2 * self.line and note:
            box, under = box.centred(box.w, min(box.h, 2 * self.line + 6)).rows(FILL, self.line)
            face, ink = (Face.BOLD, Ink.GOLD) if row.dominant else (Face.SANS, Ink.MUTED)
            canvas.text(under, note, 0, face, ink, lines=1, may_cut=True)
        with canvas.early():
            canvas.text(box, row.title, 29, Face.STRONG, Ink.TEXT if line.dice else Ink.MUTED)

    def key(self, line: _Line) -> str:
        """That of the next die which could be added to this pool."""
        if not line.openings:
            return ""
        return move_key(TRAY_KEYS["push" if line.openings[0].pushes else str(line.first.pool)])

    def margin(self, line: _Line, spare: Box, width: float) -> None:
        canvas, row = self.canvas, line.first
        box = spare._replace(x=spare.right - width, w=width)
        if self.tray.rolled:
            hits = sum(die.success for _, die in line.dice)
            ink = Ink.TEXT if hits else Ink.MUTED
            canvas.text(box, str(hits), 36, Face.BOLD, ink, Align.RIGHT)
            why = spare._replace(w=spare.w - width)
            fits = not canvas.measure(why, self.tray.reason, 28, Face.BOLD).cut
            if row.dominant and why.w >= _ROOM_FOR_A_REASON and fits:
                canvas.text(why, self.tray.reason, 28, Face.BOLD, Ink.GOLD, Align.RIGHT)
                self.reason_told = True
            elif not row.pool and why.w >= canvas.least * 7.5:
                canvas.text(why, _NO_SAY, ink=Ink.MUTED, align=Align.RIGHT)
        elif row.pool:
            if row.chance is not None and box.h >= 2 * self.line:
                odds, box = box.centred(box.w, min(box.h, 2 * self.line + 8)).rows(FILL, self.line)
                canvas.text(odds, percent(row.chance), 30, Face.BOLD, Ink.GOLD, Align.RIGHT)
            elif row.chance is not None:
                canvas.text(box, percent(row.chance), 30, Face.BOLD, Ink.GOLD, Align.RIGHT)
                return
            face, ink = (Face.BOLD, Ink.ALERT) if row.danger else (Face.SANS, Ink.MUTED)
            canvas.text(box, _PRICES[row.pool][bool(row.danger)], 0, face, ink, Align.RIGHT)

    def dice(self, line: _Line, cells: list[Box], felt: Box) -> None:
        canvas = self.canvas
        for (row, die), cell in zip(line.dice, cells, strict=False):
            art = DieArt(die.face, "gold" if die.bought else COLOURS[row.pool], die.success)
            home = self.home(row, die).centred(cell.w * 0.6)
            route = Route(
                home, None if self.tray.rolled else home, tray=None if die.bought else felt
            )
            key, target = f"die {self.number} {row.name} {die.number}", f"pool:{row.pool}"
            where = f"{row.label}, bought with Menace" if die.bought else row.label
            canvas.die(key, cell, art, route, where=where, target=target if row.pool else "")
        for opening, cell in zip(line.openings, cells[len(line.dice) :], strict=True):
            mark = "!" if opening.pushes else "+"
            ink = Ink.ALERT if opening.pushes else Ink.MUTED
            canvas.panel(cell, None, ink, radius=cell.w / 5, dashed=True, opacity=0.7)
            words = "push" if opening.pushes and cell.w > canvas.least * 2.4 else mark
            size = cell.h * 0.55 if words == mark else 0
            canvas.text(cell, words, size, Face.SANS, ink, Align.CENTRE, may_cut=True)
            canvas.spot(cell, opening.name, opening.target)

    def home(self, row: Row, die: Die) -> Box:
        places, lead = self.places, self.tray.lead
        if die.bought:
            return places.menace
        match row.pool:
            case Pool.EXHAUSTION:
                return places.exhaustion[lead]
            case Pool.OPPOSITION:
                return places.opposition
            case Pool.ASSET:
                return places.cards.get(self.tray.stake.asset or 0, places.assets)
        return places.experience[row.helper or lead]

    def prospects(self, box: Box, bar: float) -> None:
        canvas, tray = self.canvas, self.tray
        if tray.chance is not None:
            words, meter = box._replace(h=bar).columns(canvas.least * 9.5, FILL, gap=12)
            canvas.text(words, f"{percent(tray.chance)} to win", 42, Face.BOLD, lines=1)
            meter = meter.centred(meter.w, 18)
            canvas.panel(meter, Ink.RAISED, Ink.EDGE, radius=9)
            canvas.panel(meter._replace(w=max(18, meter.w * tray.chance)), Ink.GOLD, None, radius=9)
            canvas.spot(words, f"{percent(tray.chance)} to win")
        for number, warning in enumerate((*tray.warnings, *tray.help_costs)):
            room = Box(box.x, box.y + bar + number * self.line, box.w, self.line)
            ink = Ink.ALERT if number < len(tray.warnings) else Ink.GOLD
            canvas.text(room, warning, 0, Face.STRONG, ink, may_cut=True)
            canvas.spot(room, warning)

    def verdict(self, box: Box) -> None:
        canvas, tray = self.canvas, self.tray
        score, effect = box.rows(Share(1.6), Share(2))
        ink = Ink.TEXT if tray.success else Ink.ALERT
        canvas.text(score, tray.score, 44, Face.BOLD, ink, Align.CENTRE, lines=1)
        why = "" if self.reason_told or not tray.reason else sentence(f"{tray.reason}. ")
        words = why + ("If it stands: " if self.view.step == "sixes" else "") + tray.effect
        if self.six and self.six.preview.lines:
            words = " ".join(self.six.preview.lines)
        canvas.text(effect, words, 29, Face.STRONG, Ink.GOLD, Align.CENTRE, may_cut=True)
        canvas.spot(box, f"{tray.score}. {words}")


_LARGEST, _SMALLEST = 84, 12
_WRAPPED = 54  # a pool reads better on one line, until that makes its dice smaller than this
_PITCH = 1.16
_PADDING = 8


def arrange(room: Box, counts: Sequence[int], least: float) -> list[tuple[Box, list[Box]]]:
    """Each row’s band, at least `least` high, and a cell for each of its dice."""
    for size in range(_LARGEST, _SMALLEST - 1, -2):
        across = max(1, int(room.w / (size * _PITCH)))
        lines = [max(1, ceil(dice / across)) for dice in counts]
        heights = [max(least, down * size * _PITCH + _PADDING) for down in lines]
        if sum(heights) <= room.h and (max(lines) == 1 or size <= _WRAPPED):
            break
    air = min(36, (room.h - sum(heights)) / len(counts))
    top = room.cy - (sum(heights) + air * len(counts)) / 2
    rows = []
    for dice, down, height in zip(counts, lines, heights, strict=True):
        band = Box(room.x, top, room.w, height + air)
        rows.append((band, _cells(band, dice, down, size)))
        top = band.bottom
    return rows


def _cells(band: Box, dice: int, down: int, size: float) -> list[Box]:
    pitch, across = size * _PITCH, ceil(dice / down)
    top = band.cy - (pitch * (down - 1) + size) / 2
    return [
        Box(band.x + pitch * (n % across), top + pitch * (n // across), size, size)
        for n in range(dice)
    ]
