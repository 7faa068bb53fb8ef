"""Control’s side: the Threat, Opposition, the henchman and the two bowls."""

from math import cos, pi, sin

from coldopen.games.dtyb.state import CONTROL
from coldopen.games.dtyb.view import DtybView
from coldopen.words import count
from coldopen_ui.games.dtyb import people
from coldopen_ui.games.dtyb.art import BowlArt, Places, TallyArt
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink

BOWL = 118
_MOST_IN_A_BOWL = 7


def draw(canvas: Canvas, view: DtybView, column: Box, places: Places) -> None:
    line, pieces = canvas.line_height, view.pieces
    desk, bowls = column.rows(FILL, BOWL + line + 26, gap=8)
    canvas.panel(desk, edge=Ink.GOLD if CONTROL in view.acting else Ink.EDGE, radius=14)
    inside = desk.inset(16, 12)
    head, threat, opposition, henchman = inside.rows(
        line + 6, FILL, line + 36, 2 * line + 14, gap=8
    )
    title = canvas.text(head, "Control", 32, Face.HEADING)
    name = head.columns(title.w + 12, FILL)[1]
    player = view.seats[CONTROL].name
    canvas.text(name, player, ink=Ink.MUTED, align=Align.RIGHT, lines=1, may_cut=True)
    canvas.spot(head, f"Control, played by {player}. Hold to see Control’s plan.", peek=CONTROL)
    _threat(canvas, view, threat)
    _opposition(canvas, pieces.opposition, opposition, places)
    people.henchman(canvas, pieces.henchman, henchman, view.step == "scene")
    draw_bowls(canvas, view, bowls, places)


def _threat(canvas: Canvas, view: DtybView, box: Box) -> None:
    heading, words = box.rows(canvas.line_height, FILL, gap=2)
    canvas.label(heading, "The Threat")
    told, ink = (view.threat, Ink.TEXT) if view.threat else ("Not yet known.", Ink.MUTED)
    canvas.text(words, told, 32, Face.STORY, ink, top=True, may_cut=True)
    canvas.spot(box, f"The Threat: {told}")


def _opposition(canvas: Canvas, dice: int, box: Box, places: Places) -> None:
    heading, row = box.rows(canvas.line_height, FILL, gap=4)
    canvas.text(heading, f"Opposition {dice or ''}", 0, Face.STRONG)
    cells = row.spread(dice, row.h, row.h, 4, left=True)
    places.opposition = row._replace(w=row.h)
    for number, cell in enumerate(cells):
        canvas.piece(f"opposition {number}", DieArt(None, "purple"), cell, Route(beat=1))
    canvas.spot(box, f"Opposition: {count(dice, 'die', 'dice')}", "opposition")


def draw_bowls(canvas: Canvas, view: DtybView, box: Box, places: Places) -> None:
    canvas.panel(box, radius=14)
    row, captions = box.inset(4, 10).rows(BOWL, FILL)
    places.bowl, places.menace = (half.centred(BOWL) for half in row.columns(FILL, FILL))
    for step in (-5, 5):  # spent Menace goes this way
        x, y = row.cx + step, row.cy
        canvas.line([(x + 4, y - 9), (x - 4, y), (x + 4, y + 9)], Ink.MUTED, 3)
    into_bowl = Route(places.menace.centred(30), places.assets.centred(30))
    into_menace = Route(places.middle.centred(30), beat=1)
    bowls = (
        ("bowl", "Asset bowl", view.pieces.bowl, places.bowl, Ink.BLUE, into_bowl),
        ("menace", "Menace", view.pieces.menace, places.menace, Ink.PURPLE, into_menace),
    )
    for caption, (key, title, dice, bowl, ink, route) in zip(
        captions.columns(FILL, FILL), bowls, strict=True
    ):
        canvas.put(BowlArt(ink), bowl)
        for number in range(dice):
            canvas.piece(f"{key} {number}", *_in_bowl(bowl, number), route)
        canvas.text(caption, title, 0, Face.STRONG, align=Align.CENTRE)
        tally = Box.around(bowl.right - 8, bowl.y + 14, canvas.line_height + 8)
        canvas.piece(f"{key} tally", TallyArt(dice, ink), tally)
        name = "The Asset bowl" if key == "bowl" else "Control’s Menace"
        canvas.spot(bowl, f"{name}: {count(dice, 'die', 'dice')}", key)


def _in_bowl(bowl: Box, number: int) -> tuple[DieArt, Box]:
    """One die lies in the middle and six round it. Any more are heaped on those."""
    layer, place = divmod(number, _MOST_IN_A_BOWL)
    angle = (place * 2 + (place > 3) + layer * 0.5) * pi / 3
    reach = (bowl.w * 0.27 if place else 0) * 0.7**layer
    box = Box.around(bowl.cx + reach * cos(angle), bowl.cy + reach * sin(angle), bowl.w * 0.24)
    return DieArt(None, "gold", tilt=number * 37 % 90), box
