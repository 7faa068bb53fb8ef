"""The middle of the table when no dice are out: the mission’s file."""

from collections.abc import Sequence
from typing import Final

from coldopen.games.dtyb.state import Outcome
from coldopen.games.dtyb.view import DtybView
from coldopen_ui.games.dtyb import dossiers
from coldopen_ui.games.dtyb.art import FOLDER_EDGE, FolderArt, GlobeArt, StampArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

_OUTCOMES: Final[dict[Outcome | None, tuple[str, Ink]]] = {
    "achieved": ("Achieved", Ink.GREEN),
    "averted": ("Achieved", Ink.GREEN),
    "twist": ("Twist", Ink.PURPLE),
    "dead_end": ("Dead end", Ink.STAMP),
    None: ("Open", Ink.PENCIL),
}
_HOW_IT_GOES = (
    ("The mission", "Control gives you one objective at a time."),
    ("The dice", "Each 1, 2 or 3 is a success. Add dice to get more."),
    ("The price", "The pool with the highest dice decides what it costs."),
    ("The fall", "Lose all your Experience, or reach 6 Exhaustion."),
)


def draw(canvas: Canvas, view: DtybView, box: Box) -> None:
    if view.news:
        box, bulletin = box.rows(FILL, Share(0.8), gap=12)
        _news(canvas, bulletin, *view.news)
    sheet = folder(canvas, box)
    if view.averted is not None:
        _report(canvas, view, sheet)
    elif view.ways_out:
        _ways_out(canvas, view, sheet)
    elif view.objectives:
        _objective(canvas, view, sheet)
    elif view.step == "muster":
        _primer(canvas, sheet)
    else:
        words = (
            view.briefing or view.threat or "Something has gone badly wrong. Control knows what."
        )
        body = _headed(canvas, sheet, "The briefing", "Top secret")
        canvas.text(body, words, 36, Face.STORY, Ink.PEN, top=True, may_cut=True)
        canvas.spot(sheet, f"The briefing: {words}")


def folder(canvas: Canvas, box: Box) -> Box:
    """Returns the room on its sheet."""
    with canvas.early():
        canvas.put(FolderArt(), box)
        sheet = box.inset(FOLDER_EDGE + 30, FOLDER_EDGE + 16).moved(0, 4)
        globe = min(sheet.h - 70, 440)
        canvas.put(GlobeArt(), Box(sheet.right - globe, sheet.cy - globe / 2 + 38, globe, globe))
    return sheet


def obstacle(canvas: Canvas, view: DtybView, box: Box) -> Box:
    """What stands in the way, along the top of the box. Returns the room that is left."""
    if not view.obstacle:
        return box
    words, room = f"In the way: {view.obstacle}", box.inset(18, 0)
    height = canvas.measure(room, words, 0, Face.ITALIC, lines=2).height
    strip, rest = box.rows(height + 10, FILL, gap=8)
    with canvas.early():
        canvas.panel(strip, Ink.BAND, Ink.PURPLE, radius=8)
        canvas.text(strip.inset(18, 4), words, 0, Face.ITALIC, align=Align.CENTRE, may_cut=True)
    canvas.spot(strip, words)
    return rest


def objective_strip(canvas: Canvas, view: DtybView, box: Box) -> None:
    goal = view.objectives[-1].text
    with canvas.early():
        canvas.panel(box, Ink.PAPER, None, radius=8)
        room = box.inset(18, 2)
        canvas.text(room, goal, 30, Face.HEADING, Ink.PEN, Align.CENTRE, lines=1, may_cut=True)
    canvas.spot(box, f"The objective: {goal}", "objective")


def _headed(canvas: Canvas, sheet: Box, title: str, stamp: str = "", ink: Ink = Ink.STAMP) -> Box:
    head, body = sheet.rows(58, FILL, gap=22)
    words, mark, _ = head.columns(FILL, 230, 14)
    canvas.label(words, title, ink=Ink.STAMP)
    if stamp:
        canvas.put(StampArt(stamp, ink), mark.moved(0, -4))
    canvas.line([(head.x, head.bottom + 10), (head.right, head.bottom + 10)], Ink.PENCIL, 1.5)
    return body


def _primer(canvas: Canvas, sheet: Box) -> None:
    body = _headed(canvas, sheet, "Notes for new agents", "Eyes only")
    for row, (title, words) in zip(
        body.rows(FILL, FILL, FILL, FILL, gap=6), _HOW_IT_GOES, strict=True
    ):
        left, right = row.columns(200, FILL, gap=12)
        canvas.text(left, title, 32, Face.HEADING, Ink.STAMP)
        canvas.text(right, words, 32, Face.STORY, Ink.PEN)
        canvas.spot(row, f"{title}: {words}")


def _objective(canvas: Canvas, view: DtybView, sheet: Box) -> None:
    *earlier, goal = view.objectives
    stamp, ink = _OUTCOMES[goal.outcome] if goal.outcome else ("", Ink.STAMP)
    scene = f" · scene {goal.scenes}" if view.step == "scene" and goal.scenes > 1 else ""
    body = _headed(canvas, sheet, f"Objective {len(view.objectives)}{scene}", stamp, ink)
    # Its ring goes round the paper, clear of the words.
    canvas.spot(sheet.inset(-26, -12), f"The objective: {goal.text}. {stamp}".strip(), "objective")
    body = body if view.news else dossiers.roster(canvas, view, body)
    room = 0 if view.news else min(len(earlier), int(body.h * 0.5 / (canvas.line_height + 8)))
    words = body._replace(h=body.h - room * (canvas.line_height + 8) - 8 * bool(room))
    canvas.text(words, goal.text, 68, Face.HEADING, Ink.PEN, may_cut=True)
    _trail(canvas, view, body, range(len(earlier) - room, len(earlier)))


def _ways_out(canvas: Canvas, view: DtybView, sheet: Box) -> None:
    agent = next(a for a in view.pieces.agents if a.seat == view.falling)
    if not view.news:
        stamp = "Burnt out" if agent.experience else "Cover blown"
        sheet = _headed(canvas, sheet, "Personnel file", stamp)
    rows = sheet.rows(*[FILL] * len(view.ways_out), gap=8)
    for row, (target, label, meaning) in zip(rows, view.ways_out, strict=True):
        row = row.centred(row.w, min(row.h, 190))
        canvas.panel(row, None, Ink.PENCIL, radius=8)
        left, right = row.inset(16, 2).columns(FILL, Share(2.1), gap=14)
        canvas.text(left, label, 36, Face.HEADING, Ink.STAMP)
        canvas.text(right, meaning, 32, Face.STORY, Ink.PEN, may_cut=True)
        canvas.spot(row, f"{label}: {meaning}", target)


def _trail(canvas: Canvas, view: DtybView, box: Box, shown: Sequence[int]) -> None:
    """Objectives that have closed, along the foot of the box."""
    step = canvas.line_height + 8
    for place, number in enumerate(shown, -len(shown)):
        goal = view.objectives[number]
        words, outcome = Box(box.x, box.bottom + place * step, box.w, step).columns(
            FILL, 130, gap=8
        )
        line = f"{number + 1}. {goal.text}"
        canvas.text(words, line, 26, Face.STORY, Ink.PENCIL, lines=1, may_cut=True)
        told, ink = _OUTCOMES[goal.outcome]
        canvas.text(outcome, told, 0, Face.BOLD, ink, Align.RIGHT)


def _report(canvas: Canvas, view: DtybView, sheet: Box) -> None:
    verdict, ink = ("Threat averted", Ink.GREEN) if view.averted else ("Mission failed", Ink.STAMP)
    step = canvas.line_height + 8
    mark, body = sheet.rows(min(150, sheet.h * 0.34), FILL, gap=10)
    canvas.put(StampArt(verdict, ink), mark.centred(mark.h * 3.7, mark.h * 0.66))
    home = [
        f"{agent.name}, at Experience {agent.rating}, comes home. {view.costs[agent.seat]}".strip()
        for agent in view.pieces.agents
    ]
    careers = [*view.fates, *home]
    top = body.y
    for words in careers[-4:]:
        if top + step <= body.bottom:
            room = Box(body.x, top, body.w, min(2 * step - 8, body.bottom - top))
            used = canvas.text(room, words, 26, Face.HEADING, Ink.PEN, top=True, may_cut=True)
            top = used.bottom + 8
    room_for = max(0, min(len(view.objectives), int((body.bottom - top) / step)))
    _trail(canvas, view, body, range(len(view.objectives) - room_for, len(view.objectives)))
    canvas.spot(sheet, " ".join((f"{verdict}.", *careers)))


def _news(canvas: Canvas, box: Box, title: str, words: str) -> None:
    canvas.panel(box, Ink.BAND, Ink.ALERT, width=3)
    head, body = box.inset(28, 18).rows(canvas.line_height, FILL, gap=4)
    canvas.label(head, title, ink=Ink.ALERT)
    canvas.text(body, words, 40, Face.STORY, may_cut=True)
    canvas.spot(box, f"{title}: {words}")
