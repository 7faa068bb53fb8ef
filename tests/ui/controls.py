"""The controls that are in sight on the laptop, at each kind of step of a story.

The table's own pieces and the top bar's menus are left out. A form's deck of real cards, with its
places, counts as one. So does each part of a button that does something of its own.
"""

from random import Random

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QMenuBar,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from coldopen.bots import sensible_move
from coldopen_ui.moves.card_deck import Deck
from coldopen_ui.moves.card_slots import CardSlots
from coldopen_ui.table.spots import SpotButton
from coldopen_ui.widgets.overlays import Cover

MOST = 12
_CONTROLS = QAbstractButton | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit | Deck
_WHOLES = QAbstractSpinBox | QComboBox | QMenuBar | Deck | CardSlots


def _part_of_another(widget):
    while widget := widget.parentWidget():
        if isinstance(widget, _WHOLES):
            return True
    return False


def _is_a_menu(widget):
    return isinstance(widget, QPushButton) and widget.menu() is not None


def in_sight(window):
    """Their names."""
    names, covers = [], [cover for cover in window.findChildren(Cover) if cover.isVisible()]
    hidden = {w for c in covers for w in c.parent().findChildren(QWidget) if not c.isAncestorOf(w)}
    for widget in (each for each in window.findChildren(QWidget) if each not in hidden):
        if (
            not isinstance(widget, _CONTROLS)
            or isinstance(widget, SpotButton)
            or _is_a_menu(widget)
        ):
            continue
        if widget.isVisible() and widget.window() is window and not _part_of_another(widget):
            name = widget.accessibleName() or widget.property("text") or type(widget).__name__
            names.append(name)
            if getattr(getattr(widget, "entry", None), "dots", None):
                names.append(f"{name} ···")
    return names


def at_each_step(app, story, seed=1):
    """For each kind of step, the most that are ever in sight as it begins. Bots play."""
    app.open(story)
    story, rng, most = app.story, Random(seed), {}
    while True:
        app.idle()
        kind = story.view(None).step
        most[kind] = max(most.get(kind, []), in_sight(app.window), key=len)
        if not (move := sensible_move(story, [*story.state.seats, None], rng)):
            return most
        app.screen.controller.service.play(move.seat, move.offer_id, move.values)
