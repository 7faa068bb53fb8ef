"""The table's colours, named by their job so that a bright room can have others."""

from enum import Enum
from typing import NamedTuple, Self

from PySide6.QtGui import QColor

from coldopen.pieces.cards import Suit
from coldopen_ui.system.settings import SettingValues
from coldopen_ui.widgets import theme


class Ink(Enum):
    """Each value is the usual colour, then the one for high contrast."""

    # Text and lines on the felt or a panel.
    TEXT = theme.PAPER, "#000000"
    MUTED = theme.MUTED, "#26323A"
    GOLD = theme.GOLD, "#7A4700"
    ALERT = theme.ALERT, "#B00012"
    # Surfaces.
    FELT = "#1B4651", "#FFFFFF"
    FELT_EDGE = "#0D1C25", "#F2F2F2"
    PANEL = "#C80B141C", "#FFFFFF"
    RAISED = "#1E2C3A", "#E3E7EA"
    LIT = "#38E2B659", "#FFE9A8"
    EDGE = "#38505E", "#26323A"
    BAND = theme.INK, "#E3E7EA"
    """The caption's ground, and text on GOLD."""
    # A paper card, and what is written on it.
    PAPER = theme.PAPER, "#FFFDF5"
    PEN = theme.INK, "#000000"
    PENCIL = theme.PENCIL, "#33301F"
    STAMP = theme.STAMP, "#8E0012"
    # Solid colours, which take WHITE text.
    WHITE = "#FBF7EC", "#FFFFFF"
    RED = theme.RED, "#C00018"
    BLUE = "#2B6CB0", "#0B4FA0"
    PURPLE = "#6B4FA0", "#54309C"
    ORANGE = "#C8602A", "#A84400"
    GREEN = "#267046", "#0A6B33"
    BLACK = "#20262E", "#000000"


class Look(NamedTuple):
    high_contrast: bool = False
    four_colours: bool = False

    @classmethod
    def of(cls, values: SettingValues, display: bool = False) -> Self:
        """High contrast is for the display alone."""
        return cls(display and values.high_contrast, values.four_colours)

    def colour(self, ink: Ink) -> QColor:
        return QColor(ink.value[self.high_contrast])

    def suit(self, suit: Suit) -> QColor:
        if self.four_colours and suit in (Suit.CLUBS, Suit.DIAMONDS):
            return self.colour(Ink.GREEN if suit is Suit.CLUBS else Ink.BLUE)
        return self.colour(Ink.RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else Ink.PEN)
