"""What the agents have said of themselves: a line for each, or one dossier in full."""

from coldopen.games.dtyb.pieces import Dossier
from coldopen.games.dtyb.view import DtybView
from coldopen.words import count, joined
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.browsing import LOOK
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

_GAP = 6


def opened(canvas: Canvas, view: DtybView) -> Dossier | None:
    return next((a for a in view.pieces.agents if canvas.looking == _place(a)), None)


def target(canvas: Canvas, agent: Dossier) -> str:
    """A click opens it, and another puts it away."""
    return LOOK + ("" if canvas.looking == _place(agent) else _place(agent))


def _place(agent: Dossier) -> str:
    return f"dossier:{agent.seat}"


def roster(canvas: Canvas, view: DtybView, box: Box) -> Box:
    """Along the foot of the box, where agents are too many for their cards to say more.

    Returns the room that is left.
    """
    agents = [agent for agent in view.pieces.agents if agent.answers and not agent.away]
    if len(view.seats) <= 2 or not agents:
        return box
    lines = 2 if len(agents) * (2 * canvas.line_height + _GAP) < box.h * 0.62 else 1
    rest, *rows = box.rows(FILL, *[lines * canvas.line_height + 2] * len(agents), gap=_GAP)
    for agent, row in zip(agents, rows, strict=True):
        canvas.line([(row.x, row.y - _GAP / 2), (row.right, row.y - _GAP / 2)], Ink.PENCIL, 1)
        name, said = row.columns(canvas.least * 7, FILL, gap=12)
        canvas.text(name, agent.name, 0, Face.HEADING, Ink.STAMP, may_cut=True)
        # Whom they answer to is the least likely to come up, so it is the first to be cut.
        ordered = sorted(agent.answers, key=lambda pair: pair[0] == "Answers to")
        words = " · ".join(f"{heading}: {answer}" for heading, answer in ordered)
        canvas.text(said, words, 0, Face.STORY, Ink.PEN, may_cut=True)
        canvas.spot(row, f"{agent.name}. {words}", target(canvas, agent))
    return rest


def in_full(canvas: Canvas, view: DtybView, agent: Dossier, sheet: Box) -> None:
    line, record = canvas.line_height, view.records[agent.seat]
    head, about, _, body = sheet.rows(1.5 * line, line, 2 * _GAP, FILL, gap=2)
    canvas.text(
        head._replace(w=head.w - 30), agent.name, 44, Face.HEADING, Ink.PEN, lines=1, may_cut=True
    )
    player, way_out = about.columns(FILL, canvas.least * 7)
    canvas.text(player, f"Played by {agent.player}", ink=Ink.PENCIL, lines=1, may_cut=True)
    if not canvas.display:
        canvas.text(way_out, "Click to close", ink=Ink.PENCIL, align=Align.RIGHT)
    size = canvas.least + 5 if sum(len(answer) for _, answer in agent.answers) < 200 else 0
    for heading, answer in agent.answers:
        left, right = body.columns(canvas.least * 5.6, FILL, gap=8)
        room = right._replace(h=min(3 * line + 4, right.h))
        used = canvas.text(room, answer, size, Face.STORY, Ink.PEN, top=True, may_cut=True)
        canvas.text(left, heading, size and size - 3, Face.STRONG, Ink.STAMP, lines=1, top=True)
        body = body.rows(used.h, FILL, gap=2 * _GAP)[1]
    _record(canvas, record, body)
    told = (
        agent.name,
        *(f"{heading}: {answer}" for heading, answer in agent.answers),
        *record,
    )
    canvas.spot(sheet, joined(". ", (part.rstrip(".") for part in told)), LOOK)


def _record(canvas: Canvas, record: tuple[str, ...], box: Box) -> None:
    """The latest missions first, for as long as there is room."""
    line = canvas.line_height
    if box.h < 2 * line + 2 * _GAP:
        return
    canvas.line([(box.x, box.y + 2), (box.right, box.y + 2)], Ink.PENCIL, 1.5)
    _, head, box = box.rows(_GAP, line, FILL)
    title, tally = head.columns(FILL, FILL)
    canvas.label(title, "Service record", ink=Ink.STAMP)
    shown = 0
    for mission in reversed(record):
        if box.h < line:
            break
        used = canvas.text(box, mission, 0, Face.STORY, Ink.PEN, top=True, may_cut=True)
        box, shown = Box(box.x, used.bottom + 3, box.w, box.bottom - used.bottom - 3), shown + 1
    latest = f"the last {shown} of " * (shown < len(record))
    canvas.text(tally, latest + count(len(record), "mission"), ink=Ink.PENCIL, align=Align.RIGHT)
