"""Beside the story: whose turn it is and what they can spend, the plan and the cast."""

from collections.abc import Sequence

from coldopen.games.hangover.view import CharacterView, HangoverView, OpenAnswer
from coldopen_ui.games.hangover.common import framed, titled
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import excerpt


def draw_task(canvas: Canvas, view: HangoverView, room: Box) -> None:
    canvas.panel(room, radius=14)
    label, words = room.inset(16, 9).rows(canvas.line_height, FILL)
    canvas.label(label, "M’s task: not done")
    canvas.text(words, view.premise[-1].text, 26, Face.ITALIC, may_cut=True)


def draw_plan(canvas: Canvas, view: HangoverView, room: Box) -> None:
    rows = framed(canvas, room, "The plan").rows(*[FILL] * len(view.premise), gap=2)
    for fact, row in zip(view.premise, rows, strict=True):
        canvas.spot(row, f"{fact.label}: {fact.text}")
        if row.h >= 3 * canvas.line_height:
            label, row = row.rows(canvas.line_height, FILL)
            canvas.text(label, fact.label, 0, Face.BOLD, Ink.GOLD)
        canvas.text(row, fact.text, 0, Face.STORY, top=True, may_cut=True)


def draw_narrator(canvas: Canvas, view: HangoverView, room: Box) -> Box:
    seat, *waiting = view.narrators[view.told :]
    budget = view.players[seat].budget
    with canvas.early():
        canvas.panel(room, edge=Ink.GOLD, radius=14)
        top, gauge, foot = room.inset(16, 9).rows(FILL, 12, canvas.line_height, gap=5)
        total = canvas.text(top, f"{view.left} left", 38, Face.BOLD, Ink.GOLD, Align.RIGHT)
        name = top._replace(w=top.w - total.w - 14)
        canvas.text(name, titled(view, seat), 32, Face.STRONG, lines=1, may_cut=True)
        canvas.panel(gauge, Ink.RAISED, Ink.EDGE, width=1)
        if view.left:
            canvas.panel(gauge._replace(w=max(12, gauge.w * view.left / budget)), Ink.GOLD, None)
        later = ", ".join(f"{view.seats[s].name} {view.players[s].budget}" for s in waiting)
        then = f"Then {later}" if later else "The last word"
        limit = canvas.text(foot, f"of a limit of {budget}", ink=Ink.MUTED, align=Align.RIGHT)
        canvas.text(foot._replace(w=foot.w - limit.w - 14), then, ink=Ink.MUTED, may_cut=True)
    canvas.spot(room, f"{titled(view, seat)} has {view.left} left of a limit of {budget}. {then}.")
    return room.centred(120, 50)


def draw_bill(canvas: Canvas, answer: OpenAnswer, room: Box) -> None:
    canvas.panel(room, edge=Ink.ALERT, radius=14, width=3)
    head, body = room.inset(18, 8).rows(canvas.line_height, FILL, gap=4)
    cost = f"No, but: {answer.extra} more"
    canvas.label(head, cost, ink=Ink.ALERT)
    if answer.text:
        words, body = body.rows(FILL, FILL)
        canvas.text(words, answer.text, 30, Face.ITALIC, may_cut=True)
    most = int(body.h / canvas.line_height)
    lines = answer.bill if len(answer.bill) <= most else [" · ".join(answer.bill)]
    rows = body.rows(*[canvas.line_height] * (len(lines) - 1), FILL)
    for line, row in zip(lines, rows, strict=True):
        canvas.text(row, line, top=True, may_cut=True)
    canvas.spot(room, "\n".join((cost, excerpt(answer.text), *answer.bill)))


def _owner(view: HangoverView, character: CharacterView) -> str:
    return "anyone’s" if character.owner is None else f"{view.seats[character.owner].name}’s"


def _listed(view: HangoverView, character: CharacterView, most: int) -> str:
    return f"{excerpt(character.name, most)}: {_owner(view, character)}"


def draw_cast(
    canvas: Canvas, view: HangoverView, room: Box, everyone: Sequence[CharacterView]
) -> None:
    """Whoever has just come in is listed first, and then those who are claimed."""
    fresh = {e.number for scene in view.timeline if scene.open for e in scene.elements if e.fresh}
    cast = [one for one in everyone[::-1] if not one.fallen]
    cast.sort(key=lambda one: (one.number not in fresh, one.owner is None))
    canvas.panel(room, radius=14)
    canvas.spot(room, "\n".join(("The cast", *(_listed(view, one, 60) for one in cast))))
    inside, most = room.inset(14, 9), max(1, int(room.w / (canvas.least * 11.5)))
    down = max(1, int((inside.h + 1) / canvas.line_height))
    down = min(down, max(len(cast) + 1, int(down / 1.4), 3))  # a short list takes more air
    across = min(most, len(cast) // down + 1)
    cells = [
        cell
        for part in inside.columns(*[FILL] * across, gap=16)
        for cell in part.rows(*[FILL] * down)
    ]
    if len(cast) < len(cells) or down > 3:
        canvas.label(cells.pop(0), "The cast")
    if len(cast) > len(cells):
        more = f"and {len(cast) - len(cells) + 1} more"
        canvas.text(cells.pop(), more, ink=Ink.MUTED, may_cut=True)
    if cells and not cast:
        canvas.text(cells[0], "Only 007, so far", ink=Ink.MUTED)
    for one, cell in zip(cast, cells, strict=False):
        free = one.owner is None
        whose = "claim?" if one.claimable and not canvas.display else _owner(view, one)
        tag = canvas.measure(cell.columns(FILL, FILL)[1], whose).width + 14
        name = canvas.text(cell._replace(w=cell.w - tag), one.name, 0, Face.STORY, may_cut=True)
        after = Box(name.right + 12, cell.y, tag, cell.h)
        canvas.text(after, whose, ink=Ink.MUTED if free else Ink.GOLD, may_cut=True)
        canvas.spot(cell, _listed(view, one, 200), f"cast:{one.number}")
