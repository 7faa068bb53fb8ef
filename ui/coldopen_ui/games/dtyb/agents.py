"""The agents’ dossiers, with the two tracks that end in a fall."""

from coldopen.games.dtyb.pieces import Dossier
from coldopen.games.dtyb.state import BURNT_OUT, CONTROL, VETERAN
from coldopen.games.dtyb.tray import Tray
from coldopen.games.dtyb.view import DtybView
from coldopen.words import joined
from coldopen_ui.games.dtyb import dossiers
from coldopen_ui.games.dtyb.art import ConvertedArt, Places, StrainArt
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink

_GAP = 8
_SMALL_DIE = 28


def share(canvas: Canvas, view: DtybView, column: Box) -> tuple[list[Box], Box]:
    """A box for each agent’s seat, and what is left for the assets."""
    seats, line = len(view.seats) - 1, canvas.line_height
    ready = sum(card.status == "ready" for card in view.pieces.assets)
    height, for_assets = line + _SMALL_DIE + 24, (max(ready, 4) + 1) * (line + 12)
    if seats == 1:
        height = 6.4 * line + 134
    elif column.h - seats * (height + line + 10 + _GAP) > for_assets:
        height += line + 10
    *cards, rest = column.rows(*[height] * seats, FILL, gap=_GAP)
    return cards, rest


def draw(
    canvas: Canvas, view: DtybView, tray: Tray | None, boxes: list[Box], places: Places
) -> None:
    agents = {agent.seat: agent for agent in view.pieces.agents}
    for seat, box in enumerate(boxes, CONTROL + 1):
        if seat not in agents:
            _empty(canvas, view, seat, box)
            continue
        agent = agents[seat]
        lit = seat == tray.lead if tray else seat in view.acting
        with canvas.early():
            canvas.panel(box, edge=Ink.GOLD if lit else Ink.EDGE, radius=14)
        canvas.spot(box, f"{_spoken(agent)}. Open the dossier", dossiers.target(canvas, agent))
        dossier, inside = _Dossier(canvas, agent, places), box.inset(16, 8)
        if len(boxes) == 1:
            dossier.full(inside)
            continue
        helping = bool(tray and seat in tray.stake.helpers)
        asked = seat in view.could_help
        dossier.compact(inside, ("Helping" if helping else "+ Help") * asked)
        if view.step == "scene" and not agent.away:
            tracks = inside.rows(canvas.line_height + 4, FILL)[1]
            canvas.spot(tracks, f"{agent.name} leads a roll", f"agent:{seat}")


def at_the_tray(canvas: Canvas, view: DtybView, seat: int, box: Box, places: Places) -> None:
    """The lead may have fallen since the dice did."""
    places.experience[seat] = places.exhaustion[seat] = box.centred(_SMALL_DIE)
    for agent in (agent for agent in view.pieces.agents if agent.seat == seat):
        with canvas.early():
            canvas.panel(box, radius=14)
        _Dossier(canvas, agent, places).compact(box.inset(16, 8), "")


def questionnaire(canvas: Canvas, view: DtybView, room: Box) -> None:
    """A lone agent’s answers, in whatever room the assets have left."""
    if len(view.seats) > 2 or not view.pieces.agents:
        return
    answers = [pair for pair in view.pieces.agents[0].answers if pair[0] != "Cover"]
    for heading, answer in reversed(answers):
        words = f"{heading}: {answer}"
        height = canvas.measure(room, words, 0, Face.ITALIC, lines=2).height
        if height + _GAP > room.h:
            return
        room, box = room.rows(FILL, height, gap=_GAP)
        canvas.text(box, words, 0, Face.ITALIC, Ink.MUTED, may_cut=True)


def _empty(canvas: Canvas, view: DtybView, seat: int, box: Box) -> None:
    seated, waiting = view.seats[seat], seat in view.waiting
    canvas.panel(box, None, Ink.GOLD if waiting else Ink.EDGE, radius=14, dashed=True)
    name, status = box.centred(box.w - 32, 2 * canvas.line_height + 6).rows(Share(1.15), FILL)
    canvas.text(name, seated.name, 30, Face.HEADING, align=Align.CENTRE, may_cut=True)
    canvas.text(status, seated.status, ink=Ink.MUTED, align=Align.CENTRE)
    canvas.spot(box, f"{seated.name}: {seated.status}", f"agent:{seat}")


def _spoken(agent: Dossier) -> str:
    parts = (
        f"{agent.name}, played by {agent.player}" if agent.name != agent.player else agent.name,
        "Sitting out" * agent.away,
        f"Experience {agent.experience} of {agent.rating}",
        agent.cover_warning,
        f"Exhaustion {agent.exhaustion} of {BURNT_OUT}",
        agent.strain_warning,
        *(f"{heading}: {answer}" for heading, answer in agent.answers),
    )
    return joined(". ", parts)


class _Dossier:
    def __init__(self, canvas: Canvas, agent: Dossier, places: Places) -> None:
        self.canvas, self.agent, self.places = canvas, agent, places
        self.line = canvas.line_height
        self.opacity = 0.4 if agent.away else 1
        self.player = "" if agent.player == agent.name or canvas.display else agent.player

    def full(self, box: Box) -> None:
        canvas, agent, line = self.canvas, self.agent, self.line
        name, about, *tracks = box.rows(1.4 * line + 4, line, FILL, FILL)
        canvas.text(name, agent.name, 38, Face.HEADING, lines=1, may_cut=True)
        cover = dict(agent.answers).get("Cover", "")
        words = joined(" · ", (self.player, cover))
        canvas.text(about, words, ink=Ink.MUTED, may_cut=True)
        converted = f" of {agent.rating}" if agent.converted else ""
        told = (
            (f"Experience {agent.experience}{converted}", agent.cover_warning, self.experience),
            (f"Exhaustion {agent.exhaustion}", agent.strain_warning, self.exhaustion),
        )
        for track, (title, warning, dice) in zip(tracks, told, strict=True):
            heading, row, foot = track.moved(0, 4).rows(line, 46, line, gap=2)
            canvas.text(heading, title, 0, Face.STRONG)
            dice(row, 7)
            canvas.text(foot, warning, 0, Face.BOLD, Ink.ALERT)

    def compact(self, box: Box, help_tag: str) -> None:
        """With no room to label the tracks, they share a line."""
        canvas, agent, line = self.canvas, self.agent, self.line
        head, tracks = box.rows(line + 4, FILL)
        labelled = tracks.h >= 2 * line  # and then a warning stands in for its track's label
        warning = "Sitting out" if agent.away else "" if labelled else self.worst_warning()
        side = head.columns(FILL, Share(1.3))[1]
        if help_tag:
            used = self.help_tag(side, help_tag)
        else:
            aside, ink = joined(" · ", (self.player, warning)), Ink.ALERT if warning else Ink.MUTED
            if canvas.measure(side, aside, lines=1).cut:
                aside = warning or aside
            used = canvas.text(side, aside, ink=ink, align=Align.RIGHT, lines=1, may_cut=True)
        name = head._replace(w=head.w - used.w - 10)
        with canvas.early():  # its room changes as the dice are thrown, and the tag goes
            canvas.text(name, agent.name, 28, Face.HEADING, lines=1, may_cut=True)
        if not labelled:
            left, right = tracks.inset(0, 2).columns(Share(VETERAN), Share(BURNT_OUT), gap=22)
            self.experience(left, 5)
            self.exhaustion(right.moved(4, 0), 5)
            return
        named = (
            ("Experience", agent.cover_warning, self.experience, VETERAN),
            ("Exhaustion", agent.strain_warning, self.exhaustion, BURNT_OUT),
        )
        for row, (title, alert, dice, most) in zip(tracks.rows(FILL, FILL), named, strict=True):
            label, room = row.columns(canvas.least * (6.6 if alert else 5), FILL)
            canvas.text(label, alert or title, ink=Ink.ALERT if alert else Ink.MUTED)
            dice(room.centred(room.w, min(room.h - 4, room.w / most - 3)), 4)

    def help_tag(self, side: Box, words: str) -> Box:
        canvas, helping = self.canvas, words == "Helping"
        tag = side.columns(FILL, canvas.least * 4.6)[1].moved(6, -2)
        canvas.panel(tag, Ink.GOLD if helping else None, Ink.GOLD, radius=tag.h / 2)
        canvas.text(tag, words, 0, Face.STRONG, Ink.PEN if helping else Ink.GOLD, Align.CENTRE)
        does = "stops helping" if helping else "helps"
        canvas.spot(tag, f"{self.agent.name} {does}", f"help:{self.agent.seat}")
        return tag

    def worst_warning(self) -> str:
        agent = self.agent
        if agent.exhaustion == BURNT_OUT:
            return agent.strain_warning
        return agent.cover_warning or agent.strain_warning

    def experience(self, row: Box, gap: float) -> None:
        agent = self.agent
        cells = row.spread(agent.rating, row.h, row.h, gap, left=True)
        self.places.experience[agent.seat] = cells[0]
        for number, cell in enumerate(cells):
            art = DieArt(None) if number < agent.experience else ConvertedArt()
            self.canvas.piece(f"experience {agent.seat} {number}", art, cell, opacity=self.opacity)

    def exhaustion(self, row: Box, gap: float) -> None:
        agent = self.agent
        cells = row.spread(BURNT_OUT, row.h, row.h, gap, left=True)
        self.places.exhaustion[agent.seat] = cells[0]
        for cell in cells:
            edge = Ink.ALERT if cell is cells[-1] else Ink.MUTED
            self.canvas.panel(cell, None, edge, radius=row.h / 5, dashed=True)
        route = Route(self.places.middle.centred(row.h), beat=1)
        rim = Ink.ALERT if agent.strain_warning else Ink.GOLD
        for number, cell in enumerate(cells[: agent.exhaustion], 1):
            key = f"exhaustion {agent.seat} {number}"
            self.canvas.piece(key, StrainArt(number, rim), cell, route, self.opacity)
