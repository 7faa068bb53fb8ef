"""The story as one long list of cards. One of them is lit, and has its moves under it."""

from coldopen.games.hangover.answers import WEIGHTS
from coldopen.games.hangover.state import BLACKOUT, HOLIDAY
from coldopen.games.hangover.story_panels import scene_name
from coldopen.games.hangover.view import ElementView, SceneView
from coldopen_ui.games.hangover import budget, clue_list
from coldopen_ui.games.hangover.common import KEYS, button, framed, place_of
from coldopen_ui.games.hangover.slips import Form, Slips
from coldopen_ui.games.hangover.trail import PAGE, Trail, pages_of
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.browsing import LOOK
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import excerpt
from coldopen_ui.widgets.shortcuts import move_key

Row = SceneView | ElementView
_GAP = 9
_LIT, _UNLIT = Form(True, PAGE[1], 5), Form(True, 2, 2)


class Reader:
    def __init__(self, trail: Trail) -> None:
        self.trail, self.canvas, self.view = trail, trail.canvas, trail.view
        self.told = self.view.elements
        self.lit = self.told.get(self.view.current or 0) if trail.at is None else trail.element
        self.moves = self._moves(self.lit) if self.lit and not self.canvas.display else []
        self.slips = Slips(self.canvas, self.view)

    def draw(self) -> None:
        canvas = self.canvas
        top, body = canvas.area.rows(canvas.line_height * 1.5, FILL, gap=12)
        self.trail.draw(top, labelled=False)
        listed, side = body.columns(Share(2.3), FILL, gap=16)
        with canvas.early():
            self._side(side)
            self._list(listed)

    def _side(self, room: Box) -> None:
        canvas, view, line = self.canvas, self.view, self.canvas.line_height
        if view.narrators and not view.looks_back:
            room, purse = room.rows(FILL, line * 3 + 10, gap=10)
            self.slips.source = budget.draw_narrator(canvas, view, purse)
        if view.answer and view.answer.bill:
            budget.draw_bill(canvas, view.answer, room)
            return
        room, cast = room.rows(Share(2.2), FILL, gap=10)
        budget.draw_cast(canvas, view, cast, view.characters)
        if view.phase == HOLIDAY:
            budget.draw_plan(canvas, view, room)
        else:
            clue_list.draw(canvas, view, framed(canvas, room, clue_list.title(view)), self.lit)

    def _list(self, place: Box) -> None:
        """As many rows as fit round the one that matters. The title says where they begin."""
        canvas, view, line = self.canvas, self.view, self.canvas.line_height
        rows: list[Row] = []
        for scene in view.timeline:
            rows += [scene, *scene.elements] if scene.elements or scene.open else []
        anchor: Row = self.lit or next(scene for scene in view.timeline if scene.open)
        room, track = place.columns(FILL, 8, gap=10)
        first = last = next(n for n, row in enumerate(rows) if row is anchor)
        heights = {first: self._height(anchor, room.w)}
        before = None
        while before != (first, last):
            before = first, last
            for n in (first - 1, last + 1):
                if 0 <= n < len(rows):
                    heights.setdefault(n, self._height(rows[n], room.w))
                    top, end = min(first, n), max(last, n)
                    title = (line + _GAP) * isinstance(rows[top], ElementView)
                    if title + sum(heights[m] + _GAP for m in range(top, end + 1)) <= room.h + _GAP:
                        first, last = top, end
        if isinstance(end_row := rows[last], SceneView) and end_row.elements:
            last -= 1  # a title with nothing under it
        y = room.y
        if isinstance(rows[first], ElementView):
            above = [row for row in rows[:first] if isinstance(row, SceneView)][-1]
            self._scene(above, room._replace(h=line))
            y += line + _GAP
        for n, row in enumerate(rows[first : last + 1], first):
            draw_at = Box(room.x, y, room.w, heights[n])
            if isinstance(row, SceneView):
                self._scene(row, draw_at)
            else:
                self._card(row, draw_at)
            y += heights[n] + _GAP
        if (hidden := len(rows) - (last + 1 - first)) > 0:
            thumb = max(24, track.h * (1 - hidden / len(rows)))
            canvas.panel(track, Ink.RAISED, None)
            down = (track.h - thumb) * first / hidden
            canvas.panel(track._replace(y=track.y + down, h=thumb), Ink.GOLD, None)

    def _shown(self, element: ElementView) -> tuple[ElementView, Form]:
        if element is not self.lit or not element.text:
            return element, _UNLIT
        pages = pages_of(element)
        page = element.model_copy(update={"text": pages[self._page]})
        return page, _LIT if len(pages) == 1 else Form(True, PAGE[1])

    @property
    def _page(self) -> int:
        return 0 if self.trail.at is None else self.trail.page

    def _height(self, row: Row, width: float) -> float:
        line = self.canvas.line_height
        if isinstance(row, SceneView):
            return line if row.elements else line * 4
        under = (line + 28) * bool(row is self.lit and self.moves)
        foot = (line + 4) * bool(row is self.lit and self._links(row))
        return self.slips.height(*self._shown(row), width) + foot + under

    def _scene(self, scene: SceneView, room: Box) -> None:
        canvas, ink = self.canvas, Ink.GOLD if scene.open else Ink.MUTED
        title, rest = room.rows(canvas.line_height, FILL)
        canvas.text(title, scene_name(scene), 0, Face.CAPITALS, ink, may_cut=True)
        if not scene.elements:
            ask = "What happened just before?" if scene.phase == BLACKOUT else "What happens next?"
            how = " Say it or type it, then press its price."
            how += " For “Yes, and”, first click a card." * bool(self.told)
            how *= not canvas.display
            canvas.panel(rest.inset(0, 4), None, Ink.MUTED, radius=8, dashed=True, opacity=0.6)
            canvas.text(rest.inset(18, 8), ask + how, 28, Face.ITALIC, Ink.MUTED, Align.CENTRE)

    def _card(self, element: ElementView, room: Box) -> None:
        canvas, (shown, form) = self.canvas, self._shown(element)
        card = room._replace(h=self.slips.height(shown, form, room.w))
        self.slips.lay(shown, form, card, chosen=element is self.lit)
        if element is not self.lit:
            return
        y = card.bottom + 4
        if links := self._links(element):
            rest = Box(room.x + 12, y, room.w - 12, canvas.line_height)
            for at, (words, place) in enumerate(links):
                cell = rest._replace(w=rest.w / (len(links) - at) - 20)
                used = canvas.text(cell, words, ink=Ink.MUTED, lines=1, may_cut=True)
                canvas.spot(used, words, LOOK + place)
                rest = rest.columns(used.w + 20, FILL)[1]
            y += canvas.line_height + 4
        row = Box(room.x, y + 4, room.w, canvas.line_height + 18)
        widths = [Share(1.3) if move == "explain" else FILL for _, move, _ in self.moves]
        cells = row.columns(*widths, *[FILL] * (3 - len(widths)), gap=8)
        before = len(canvas.spots)
        for (label, move, able), cell in zip(self.moves, cells, strict=False):
            key = move_key(KEYS[move]) if able and move in KEYS else ""
            button(canvas, cell, label, move * able, key=key)
        # The keyboard meets them first as it enters the table.
        canvas.spots[:] = canvas.spots[before:] + canvas.spots[:before]

    def _links(self, element: ElementView) -> list[tuple[str, str]]:
        """Its next page, and what it builds on, each with the place that it leads to."""
        pages, page = len(pages_of(element)), self._page
        following = f"{place_of(element)}/{(page + 1) % pages}"
        parents = (self.told[number] for number in element.parents)
        return [(f"Page {page + 1} of {pages}", following)] * (pages > 1) + [
            (f"On: {excerpt(one.text, 80) or one.noun}", place_of(one)) for one in parents
        ]

    def _moves(self, element: ElementView) -> list[tuple[str, str, bool]]:
        """Each button's words and move, and whether it can be made on this card."""
        view, able = (
            self.view,
            {m for m, on in self.view.card_moves.items() if element.number in on},
        )
        if view.finished or element.fate == "fallen":
            return []
        if view.step == "weighing":
            labels = {f"weigh:{how}": label for how, (label, _) in WEIGHTS.items()}
            labels["also"] = "On this too"
            return [(label, move, True) for move, label in labels.items() if move in able]
        answers = {
            "answer:and": "Yes, and",
            "answer:but": f"Yes, but +{view.but_price}",
            "answer:no": f"No, but +{view.no_but_times * view.prices[element.kind]}",
        }
        moves = [(words, m, m in able) for m, words in answers.items() if view.step == "telling"]
        marks = view.phase > HOLIDAY and view.step in ("telling", "epilogue") and not element.clue
        return moves + [("Explains a clue", "explain", True)] * marks
