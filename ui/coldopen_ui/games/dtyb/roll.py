"""A roll as the room sees it: the tray, those who stand to pay for it, and the bowls."""

from coldopen.games.dtyb.tray import Tray
from coldopen.games.dtyb.view import DtybView
from coldopen_ui.games.dtyb import agents, control, files, people
from coldopen_ui.games.dtyb.art import Places
from coldopen_ui.games.dtyb.tray import DiceTray
from coldopen_ui.table.box import FILL
from coldopen_ui.table.canvas import Canvas

_GAP = 8


def draw(canvas: Canvas, view: DtybView, tray: Tray) -> None:
    line, pieces = canvas.line_height, view.pieces
    side, middle = canvas.area.columns(380, FILL, gap=20)
    column, bowls = side.rows(FILL, control.BOWL + line + 26, gap=_GAP)
    above = middle._replace(x=middle.right - 60, w=60, h=60)
    places = Places(middle=middle, assets=column, opposition=above, menace=bowls, bowl=bowls)
    control.draw_bowls(canvas, view, bowls, places)

    rolling = [tray.lead, *(row.helper for row in tray.rows if row.helper)]
    height = 3 * line + 40 if len(rolling) < 3 else line + 52
    *cards, rest = column.rows(*[height] * len(rolling), FILL, gap=_GAP)
    for seat, card in zip(rolling, cards, strict=True):
        agents.at_the_tray(canvas, view, seat, card, places)
    if pieces.henchman and pieces.henchman.in_scene and rest.h > 4 * line + 28 + _GAP:
        rest, card = rest.rows(FILL, 2 * line + 14, gap=_GAP)
        people.henchman(canvas, pieces.henchman, card, True)
    people.at_stake(canvas, view, tray, rest, places)
    DiceTray(canvas, view, tray, places).draw(files.obstacle(canvas, view, middle))
