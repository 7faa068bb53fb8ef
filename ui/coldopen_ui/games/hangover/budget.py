"""Under the timeline: whose turn it is and what they can spend, the prices, and the cast."""

from collections.abc import Sequence

from coldopen.games.hangover.view import Bill, CharacterView, HangoverView
from coldopen_ui.games.hangover.common import KIND_INKS, titled
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import excerpt


def draw(canvas: Canvas, view: HangoverView, room: Box) -> Box:
    """Returns the place that new slips come from."""
    if not view.narrators:
        task, cast = room.columns(FILL, Share(2), gap=10)
        _task(canvas, view, task)
        draw_cast(canvas, view, cast, view.characters)
        return task.centred(60, 40)
    narrator, prices, cast = room.columns(FILL, canvas.least * 21.5, Share(1.15), gap=10)
    _narrator(canvas, view, narrator)
    if view.bill:
        _bill(canvas, view.bill, prices._replace(w=cast.right - prices.x))
    else:
        _prices(canvas, view, prices)
        draw_cast(canvas, view, cast, view.characters)
    return narrator.centred(120, 50)


def _task(canvas: Canvas, view: HangoverView, room: Box) -> None:
    canvas.panel(room, radius=14)
    label, words = room.inset(16, 9).rows(canvas.line_height, FILL)
    canvas.label(label, "M’s task: not done")
    canvas.text(words, view.premise[-1].text, 26, Face.ITALIC, may_cut=True)


def _narrator(canvas: Canvas, view: HangoverView, room: Box) -> None:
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


def _prices(canvas: Canvas, view: HangoverView, room: Box) -> None:
    """The colours are those of the slips, and each price is a button."""
    tags = [
        (f"{kind.title()} {price}", KIND_INKS[kind], f"buy:{kind}")
        for kind, price in view.prices.items()
    ]
    tags.insert(3, (f"Yes, but +{view.but_price}", Ink.RAISED, "build"))
    tags.append((f"No, but ×{view.no_but_times}", Ink.RAISED, "no_but"))
    cells = [
        cell
        for row in room.rows(FILL, FILL, gap=8)
        for cell in row.columns(FILL, FILL, Share(1.35), Share(1.3), gap=8)
    ]
    with canvas.early():
        for (words, fill, target), cell in zip(tags, cells, strict=True):
            fade = 1 if target in view.affordable else 0.35
            canvas.panel(cell, fill, Ink.EDGE, radius=10, opacity=fade)
            ink = Ink.TEXT if fill is Ink.RAISED else Ink.WHITE
            canvas.text(
                cell.inset(3), words, 0, Face.STRONG, ink, Align.CENTRE, may_cut=True, opacity=fade
            )
            canvas.spot(cell, words, target)


def _bill(canvas: Canvas, bill: Bill, room: Box) -> None:
    preview = (
        canvas.pending.preview if canvas.pending and canvas.pending.move.verb == "propose" else None
    )
    lines = preview.lines if preview and preview.lines else bill.lines
    canvas.panel(room, edge=Ink.ALERT, radius=14, width=3)
    head, body = room.inset(18, 8).columns(canvas.least * 8, FILL, gap=14)
    label, total = head.rows(canvas.line_height + 6, FILL)
    canvas.label(label, "No, but", ink=Ink.ALERT)
    cost = preview.cost if preview and preview.cost else f"{bill.price} in all"
    canvas.text(total, cost, 38, Face.BOLD, Ink.GOLD)
    sums = " · ".join(lines)
    if bill.text:
        words, body = body.rows(Share(2), FILL)
        canvas.text(words, bill.text, 30, Face.ITALIC, may_cut=True)
    canvas.text(body, sums, ink=Ink.MUTED if bill.text else Ink.TEXT, may_cut=True)
    canvas.spot(room, f"No, but: {cost}. {excerpt(bill.text)} {sums}")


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
