"""Looking through the story: the timeline as one long list, and one element read whole."""

from coldopen.games.hangover.story_panels import numbers, scene_name
from coldopen.games.hangover.view import ElementView, SceneView
from coldopen.words import isolated
from coldopen_ui.games.hangover import clue_list
from coldopen_ui.games.hangover.common import KIND_INKS, button, framed, place_of
from coldopen_ui.games.hangover.slips import Slips
from coldopen_ui.games.hangover.trail import PAGE, Trail, pages_of
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.browsing import LOOK
from coldopen_ui.table.look import Ink

_MARGIN = 24


class Reader:
    def __init__(self, trail: Trail) -> None:
        self.trail, self.canvas, self.view = trail, trail.canvas, trail.view
        self.slips = Slips(self.canvas, self.view)

    def draw(self) -> None:
        canvas, view, trail = self.canvas, self.view, self.trail
        top, body = canvas.area.rows(canvas.line_height * 2.7, FILL, gap=14)
        bead = trail.draw(top)[trail.scene.key]
        width = max(620, PAGE[0] * canvas.least + 2 * _MARGIN + 4)
        listed, sheet, *side = body.columns(Share(1.6), width, *[FILL] * bool(view.clues), gap=12)
        x, y = min(bead.cx, listed.right - 20), listed.y - 7
        with canvas.early():
            canvas.line([(bead.cx, bead.bottom), (bead.cx, y), (x, y), (x, listed.y)], Ink.GOLD, 3)
            self._list(listed)
            self._sheet(sheet)
            for place in side:
                inside = framed(canvas, place, clue_list.title(view))
                clue_list.draw(canvas, view, inside, trail.element.explains)

    def _list(self, place: Box) -> None:
        canvas, chosen = self.canvas, self.trail.element
        rows: list[SceneView | ElementView] = []
        for scene in self.view.timeline:
            rows += [scene, *scene.elements] if scene.elements else []
        height = canvas.line_height + 17
        most = int((place.h - canvas.line_height - 21) / height)
        at = next(n for n, row in enumerate(rows) if row is chosen)
        first = max(1, min(at - most // 2, len(rows) - most))
        # The title is the last heading that has scrolled away.
        above = [row for row in rows[:first] if isinstance(row, SceneView)][-1]
        inside, track = framed(canvas, place, scene_name(above), lit=True).columns(FILL, 8, gap=10)
        for offset, row in enumerate(rows[first : first + most]):
            cell = Box(inside.x, inside.y + offset * height, inside.w, height - 7)
            if isinstance(row, SceneView):
                size = canvas.least + 3
                canvas.text(cell, scene_name(row), size, Face.HEADING, Ink.GOLD, may_cut=True)
            else:
                indent = 0 if row is chosen else 16
                self.slips.one(row, cell.columns(indent, FILL)[1], chosen=row is chosen)
        if len(rows) > most + 1:
            thumb = max(24, track.h * most / len(rows))
            top = track.y + (track.h - thumb) * (first - 1) / (len(rows) - most - 1)
            canvas.panel(track, Ink.RAISED, None)
            canvas.panel(track._replace(y=top, h=thumb), Ink.GOLD, None)

    def _sheet(self, place: Box) -> None:
        canvas, element, line = self.canvas, self.trail.element, self.canvas.line_height
        if (moves := self._moves()) and not canvas.display:
            place, foot = place.rows(FILL, line + 24, gap=10)
            for (label, target), cell in zip(
                moves, foot.columns(*[FILL] * len(moves), gap=8), strict=True
            ):
                button(canvas, cell, label, target)
        canvas.panel(place, Ink.PAPER, Ink.EDGE, radius=10)
        head, words, foot = place.inset(_MARGIN, 14).rows(line + 12, FILL, line + 8, gap=8)
        tab, heading = head.columns(canvas.least * 3, FILL, gap=14)
        canvas.panel(tab, KIND_INKS[element.kind], None, radius=8)
        canvas.text(tab, str(element.number), 30, Face.BOLD, Ink.WHITE, Align.CENTRE)
        canvas.text(heading, self.slips.heading(element), 28, Face.BOLD, Ink.STAMP, may_cut=True)
        all_pages, page = pages_of(element), self.trail.page
        face, ink = (Face.STORY, Ink.PEN) if element.text else (Face.ITALIC, Ink.PENCIL)
        size = 42 if len(all_pages) == 1 else max(canvas.least, (place.w - 2 * _MARGIN) // PAGE[0])
        struck = self.slips.fate(element) in ("fallen", "falling")
        canvas.text(words, all_pages[page], size, face, ink, top=len(all_pages) > 1, struck=struck)
        canvas.spot(
            words, f"#{element.number}, {self.slips.heading(element)}: {isolated(all_pages[page])}"
        )
        if len(all_pages) > 1:
            used = canvas.text(
                foot, f"Page {page + 1} of {len(all_pages)}", ink=Ink.PENCIL, align=Align.RIGHT
            )
            following = f"{place_of(element)}/{(page + 1) % len(all_pages)}"
            canvas.spot(used, "The next page", LOOK + following)
            foot = foot._replace(w=foot.w - used.w - 16)
        self._links(element, foot)

    def _links(self, element: ElementView, room: Box) -> None:
        """What it is tied to, each of which leads there."""
        told = self.view.elements
        standing = (other for other in told.values() if other.fate != "fallen")
        children = tuple(other.number for other in standing if element.number in other.parents)
        answers = [clue.explained_by for clue in self.view.clues if clue.number == element.number]
        for words, others in (
            ("Explains", element.explains),
            ("Explained by", answers[0] if answers else ()),
            ("Builds on", element.parents),
            ("Leads to", children),
        ):
            if others and room.w > self.canvas.least * 6:
                said = f"{words} {numbers(others)}"
                used = self.canvas.text(room, said, 0, Face.STRONG, Ink.PENCIL, may_cut=True)
                self.canvas.spot(used, said, LOOK + place_of(told[others[0]]))
                room = room.columns(used.w + 24, FILL)[1]

    def _moves(self) -> list[tuple[str, str]]:
        """Each button's words and target. A move's form opens on the element that is being read."""
        view, element, pending = self.view, self.trail.element, self.canvas.pending
        here, form = place_of(element), pending.move.verb if pending else ""
        if view.step == "weighing":
            falls = self.slips.fate(element) == "falling"
            return [
                ("It stands" if falls else "It falls too", here * (element.number in view.at_risk))
            ]
        if view.step != "telling" or view.finished:
            return []
        builds = "build" in view.affordable and not element.fate
        cancels = "no_but" in view.affordable and element.number in view.cancellable
        if form == "build":
            return [
                ("Build on this", here * builds),
                ("And on this", f"also:{element.number}" * builds),
            ]
        return [
            ("Yes, and", "build" * builds),
            ("No, but", (here if form == "no_but" else "no_but") * cancels),
        ]
