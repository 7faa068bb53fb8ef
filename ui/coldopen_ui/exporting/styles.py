"""The printed case file's measures, colours and type."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont

from coldopen.export.pictures import INK
from coldopen_ui.exporting.typeset import Style
from coldopen_ui.widgets.theme import SANS, SERIF

SIDE = 58
MARGIN = 104
"""The column of tellers' names, left of the words."""
WORDS = SIDE + MARGIN
RED, BRASS, FADED, RULE, TINT = "#9C222D", "#7A5A16", "#5C5847", "#D5C9AB", "#F6F0E1"
BOLD, SEMIBOLD = QFont.Weight.Bold, QFont.Weight.DemiBold
RIGHT, CENTRED = Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter

BODY = Style(SERIF, 11, INK, leading=1.45)
NOTE = replace(BODY, colour=FADED, italic=True)
STRONG = replace(BODY, size=13, weight=SEMIBOLD)
CHAPTER_HEADING = Style(SERIF, 28, INK, SEMIBOLD, leading=1.2, align=CENTRED)
SCENE_HEADING = Style(SERIF, 16, INK, SEMIBOLD, leading=1.25)
SECTION_HEADING = Style(SANS, 9, BRASS, BOLD, tracking=0.8)
NAME = Style(SANS, 9.5, RED, BOLD, leading=1.25)
SMALL = Style(SANS, 8.75, FADED)
MECHANICS = Style(SANS, 8.25, FADED, leading=1.3, suited=True)
STORY_LINE = replace(BODY, italic=True)
ENDING = replace(BODY, size=12.5, colour=RED, weight=SEMIBOLD)


def cancelled_if(cancelled: bool, style: Style) -> Style:
    return replace(style, colour=FADED, struck=True) if cancelled else style
