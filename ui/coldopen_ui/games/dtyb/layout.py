"""Where everything lies in Don’t Turn Your Back: the agents, the middle, and Control."""

from coldopen.games.dtyb.view import DtybView
from coldopen_ui.games.dtyb import agents, control, dossiers, files, people, roll
from coldopen_ui.games.dtyb.art import Places
from coldopen_ui.games.dtyb.tray import TRAY_KEYS, DiceTray
from coldopen_ui.table.box import FILL
from coldopen_ui.table.canvas import Canvas

KEYS = {
    "end_scene": "2",
    "close": "3",
    "enter": "4",
    **{f"gather:{name}": key for name, key in TRAY_KEYS.items()},
    "help": "6",
    "flashback": "7",
    "real": "8",
    "add_six": "2",
    "take_six": "3",
    "rest": "1",
    "decline": "2",
    "initiative": "2",
    "recruit": "5",
    "menace": "6",
    "sacrifice": "7",
    "board": "9",
}


def draw(canvas: Canvas, view: DtybView) -> None:
    if canvas.display:
        _for_the_room(canvas, view)
        return
    left, middle, right = canvas.area.columns(350, FILL, 320, gap=16)
    places = Places(middle=middle, assets=left, opposition=right, menace=right, bowl=right)
    tray = view.tray
    cards, places.assets = agents.share(canvas, view, left)
    control.draw(canvas, view, right, places)
    agents.draw(canvas, view, tray, cards, places)
    agents.questionnaire(canvas, view, people.assets(canvas, view, tray, places).inset(4, 0))
    if agent := dossiers.opened(canvas, view):
        dossiers.in_full(canvas, view, agent, files.folder(canvas, middle))
    elif tray and not (view.news and view.step == "scene"):
        strip, room = middle.rows(canvas.line_height + 18, FILL, gap=10)
        files.objective_strip(canvas, view, strip)
        DiceTray(canvas, view, tray, places).draw(files.obstacle(canvas, view, room))
    else:
        files.draw(canvas, view, middle)


def _for_the_room(canvas: Canvas, view: DtybView) -> None:
    """At any other time the display shows the scene."""
    if agent := dossiers.opened(canvas, view):
        folder = files.folder(canvas, canvas.area.centred(1100, canvas.area.h))
        dossiers.in_full(canvas, view, agent, folder)
    elif view.tray:
        roll.draw(canvas, view, view.tray)
