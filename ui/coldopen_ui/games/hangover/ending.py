"""The night as a whole: each clue beside what explained it, M's task, the cast and the stacks."""

from math import ceil

from coldopen.games.hangover.state import BOND, PHASES
from coldopen.games.hangover.story_panels import UNEXPLAINED, task_verdict
from coldopen.games.hangover.view import CharacterView, ClueView, ElementView
from coldopen.words import count
from coldopen_ui.games.hangover import budget
from coldopen_ui.games.hangover.art import StampArt
from coldopen_ui.games.hangover.common import framed, titled
from coldopen_ui.games.hangover.slips import Slips
from coldopen_ui.games.hangover.trail import Trail
from coldopen_ui.table.art.text import Align, Face, TextArt
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.look import Ink

_HIGHLIGHTS = 4
_FEW_CLUES, _MANY_CLUES = 2, 6
_STACKS_DOWN = 5


class Ending:
    def __init__(self, trail: Trail) -> None:
        self.trail, self.canvas, self.view = trail, trail.canvas, trail.view
        self.slips = Slips(self.canvas, self.view)
        self.told = self.view.elements

    def _slip(self, number: int, cell: Box, copy: str = "") -> None:
        """Away from its scene, a slip says nothing of what it is tied to."""
        unlinked = {"link": "", "parents": (), "explains": ()}
        self.slips.one(self.told[number].model_copy(update=unlinked), cell, copy=copy)

    def draw(self) -> None:
        canvas, line = self.canvas, self.canvas.line_height
        clues = self.view.clues
        roomy = len(clues) <= _MANY_CLUES
        top, body = canvas.area.rows(line * (2.7 if roomy else 1.6), FILL, gap=12)
        self.trail.draw(top, labelled=roomy)
        night, side = body.columns(Share(2.35), FILL, gap=14)
        with canvas.early():
            if len(clues) > _FEW_CLUES:
                self._clues(night, headed=roomy)
            elif clues:
                board, rest = night.rows(line * (2 + 4.2 * len(clues)), FILL, gap=12)
                self._clues(board, headed=True)
                self._highlights(rest)
            else:
                self._highlights(night)
            self._side(side)

    def _clues(self, place: Box, headed: bool) -> None:
        canvas, clues = self.canvas, self.view.clues
        canvas.panel(place, radius=14)
        room = place.inset(16, 10 if headed else 6)
        if headed:
            head, room = room.rows(canvas.line_height, FILL, gap=6)
            woke, _, why = self._halves(head)
            canvas.label(woke, "He woke up to")
            canvas.label(why, "How it came about")
        shares = [Share(1.4 if headed and len(clue.explained_by) > 1 else 1) for clue in clues]
        for clue, row in zip(clues, room.rows(*shares, gap=8), strict=True):
            self._clue(clue, row, aligned=headed)

    def _halves(self, row: Box) -> list[Box]:
        return row.columns(FILL, 52, Share(1.35))

    def _clue(self, clue: ClueView, row: Box, aligned: bool) -> None:
        """A red thread runs from the clue to each thing that explains it."""
        canvas, line = self.canvas, self.canvas.line_height
        left, between, right = self._halves(row)
        if not (aligned or clue.explained_by):
            left, between, right = row.columns(FILL, between.w, canvas.least * 11)
        self._slip(clue.number, left)
        if not clue.explained_by:
            canvas.line([(between.x, row.cy), (between.right, row.cy)], Ink.MUTED, 2, dashed=True)
            right = right.centred(right.w, min(right.h, line * 2))
            canvas.panel(right, None, Ink.MUTED, radius=8, dashed=True, opacity=0.6)
            canvas.text(right.inset(18, 0), UNEXPLAINED, canvas.least + 3, Face.ITALIC, Ink.MUTED)
            canvas.spot(right, f"{UNEXPLAINED}")
            return
        shown = clue.explained_by[: max(1, int((row.h + 6) / (line + 16)))]
        if more := len(clue.explained_by) - len(shown):
            right, note = right.columns(FILL, canvas.least * 2, gap=6)
            canvas.text(note, f"+{more}", 0, Face.BOLD, Ink.GOLD, may_cut=True)
        for number, cell in zip(shown, right.rows(*[FILL] * len(shown), gap=6), strict=True):
            canvas.line([(between.x, row.cy), (between.right, cell.cy)], Ink.RED, 4)
            self._slip(number, cell, copy=f" for {clue.number}")

    def _highlights(self, place: Box) -> None:
        """The dearest things that stand from each phase."""
        view = self.view

        def worth(element: ElementView) -> tuple[bool, int]:
            return bool(element.text), view.prices[element.kind]

        for phase, column in enumerate(place.columns(*[FILL] * len(PHASES), gap=10)):
            inside = framed(self.canvas, column, PHASES[phase])
            most = min(_HIGHLIGHTS, int(inside.h / (self.canvas.line_height * 3.6)) or 1)
            told = [e for s in view.timeline if s.phase == phase for e in s.elements if not e.fate]
            best = {e.number for e in sorted(told, key=worth, reverse=True)[:most]}
            cells = inside.rows(*[FILL] * most, gap=8)
            for element, cell in zip((e for e in told if e.number in best), cells, strict=False):
                self._slip(element.number, cell)

    def _side(self, place: Box) -> None:
        line, seats = self.canvas.line_height, len(self.view.last_stacks)
        down = seats if seats <= _STACKS_DOWN else ceil(seats / 2)
        stacks = [line * (down + 1) + 3 * down + 22] if seats else []
        task, cast, *rest = place.rows(line * 4 + 36, FILL, *stacks, gap=10)
        self._task(task)
        leads = (("M", self.view.m), ("007", BOND))
        parts = [
            CharacterView(number=0, name=n, owner=s, fallen=False, claimable=False, named=True)
            for n, s in leads
        ]
        budget.draw_cast(self.canvas, self.view, cast, [*self.view.characters, *parts])
        for room in rest:
            self._stacks(room, down)

    def _task(self, place: Box) -> None:
        canvas, view = self.canvas, self.view
        task, verdict = view.premise[-1].text, task_verdict(view)
        canvas.panel(place, Ink.PAPER, Ink.EDGE, radius=10)
        head, words = place.inset(18, 12).rows(canvas.line_height + 12, FILL, gap=2)
        label = canvas.label(head, "M’s task", ink=Ink.STAMP)
        room = head.columns(label.w + 8, FILL)[1]
        if view.task_done is None:
            canvas.text(room, verdict, 28, Face.BOLD, Ink.PEN, Align.RIGHT)
        else:
            ink = Ink.GREEN if view.task_done else Ink.RED
            fitted = canvas.measure(room.inset(12, 0), verdict, 26, Face.CAPITALS, lines=1)
            stamp = StampArt(TextArt(fitted, Face.CAPITALS, ink, Align.CENTRE, False))
            canvas.put(stamp, room.columns(FILL, fitted.width + 24)[1])
        canvas.text(words, task, 32, Face.ITALIC, Ink.PEN, may_cut=True)
        canvas.spot(place, f"M’s task: {task}\n{verdict}")

    def _stacks(self, place: Box, down: int) -> None:
        canvas, stacks = self.canvas, self.view.last_stacks
        canvas.panel(place, radius=14)
        head, room = place.inset(14, 9).rows(canvas.line_height, FILL, gap=4)
        canvas.label(head, "The stacks")
        columns = room.columns(*[FILL] * ceil(len(stacks) / down), gap=10)
        cells = [cell for column in columns for cell in column.rows(*[FILL] * down, gap=3)]
        for (seat, chips), cell in zip(
            sorted(enumerate(stacks), key=lambda s: -s[1]), cells, strict=False
        ):
            if chips:
                canvas.panel(
                    cell._replace(w=max(8, cell.w * chips / max(stacks))), Ink.LIT, None, radius=6
                )
            inside = cell.inset(6, 0)
            figure = canvas.text(inside, str(chips), 0, Face.BOLD, Ink.GOLD, Align.RIGHT)
            name = inside._replace(w=inside.w - figure.w - 8)
            canvas.text(name, titled(self.view, seat), may_cut=True)
            canvas.spot(cell, f"{titled(self.view, seat)}: {count(chips, 'chip')}")
