"""The colours, fonts and style sheet of the app's widgets."""

from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

import coldopen_resources
from coldopen_ui.system import application, geometry

INK = "#0B1118"
PANEL = "#121B25"
RAISED = "#1C2936"
EDGE = "#34495A"
GOLD = "#E2B659"
RED = "#C8323C"
ALERT = "#FF8F8A"
"""Red that can be read on the dark."""
PAPER = "#F4EDDC"
MUTED = "#9FB3B8"
PENCIL = "#655F4F"
"""Muted text on paper."""
SHADE = "#E6DCC3"
"""Darker paper."""
STAMP = "#8E1D28"
"""Red text on paper."""

STYLE = "Fusion"
SANS = "Source Sans Pro"
SERIF = "Source Serif Pro"
_BODY_SIZE, _COMPACT_SIZE = 16, 13
_SHORT_SCREEN = 600
_CUTS = ("Regular", "Semibold", "Bold", "It")


@cache
def load_fonts() -> None:
    import font_source_sans_pro
    import font_source_serif_pro

    for package, family in ((font_source_sans_pro, SANS), (font_source_serif_pro, SERIF)):
        for cut in _CUTS:
            file = Path(package.font_directory) / f"{family.replace(' ', '')}-{cut}.ttf"
            QFontDatabase.addApplicationFont(str(file))


def compact() -> bool:
    """A screen this short is one that the desktop enlarges, so smaller sizes are still readable."""
    return geometry.screen_size(None).height() < _SHORT_SCREEN


def scaled(pixels: float) -> int:
    """A size in pixels, in step with the text's."""
    body = QApplication.font().pixelSize()  # negative until the theme is applied
    return round(pixels * body / _BODY_SIZE if body > 0 else pixels)


def side_width(screen: QWidget) -> int:
    """Of the journal, and of a form beside the table."""
    width = screen.width()
    wanted = min(scaled(350), max(scaled(300), width * 28 // 100))
    return min(max(wanted, width // 4), width // 3)


def font(
    size: float, weight: int = 400, *, serif: bool = False, italic: bool = False, spaced: float = 0
) -> QFont:
    made = QFont(SERIF if serif else SANS)
    made.setPixelSize(max(1, round(size)))
    made.setWeight(QFont.Weight(weight))
    made.setItalic(italic)
    if spaced:
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, size * spaced)
    return made


def apply(text_size: int = 100) -> None:
    """Dress the running application. `text_size` is a percentage."""
    if not application().styleSheet():
        QApplication.setStyle(STYLE)
    elif QApplication.font().pixelSize() == _body(text_size).pixelSize():
        return
    set_font_and_palette(text_size)
    set_style_sheet()


def set_font_and_palette(text_size: int) -> None:
    """Enough for `scaled`, and so for widgets to be made."""
    load_fonts()
    QApplication.setPalette(_palette())
    QApplication.setFont(_body(text_size))
    # The focus rests in a box all evening, where a blinking caret would never let the window idle.
    QApplication.setCursorFlashTime(0)


def set_style_sheet() -> None:
    values = {name: value for name, value in globals().items() if name.isupper()}
    values |= {f"px{size}": f"{scaled(size)}px" for size in (13, 14, 16, 17, 18, 22, 28, 40)}
    if compact():
        values["px40"] = values["px28"]
    values["ART"] = (coldopen_resources.FOLDER / "art").as_posix()
    application().setStyleSheet(
        Template(coldopen_resources.read("art/widgets.qss")).substitute(values)
    )


def _body(text_size: int) -> QFont:
    return font((_COMPACT_SIZE if compact() else _BODY_SIZE) * text_size / 100)


def _palette() -> QPalette:
    palette, role = QPalette(QColor(RAISED), QColor(PANEL)), QPalette.ColorRole
    for colour, roles in (
        (PAPER, (role.WindowText, role.Text, role.ButtonText)),
        (INK, (role.Base, role.HighlightedText)),
        (GOLD, (role.Highlight, role.Link, role.Accent)),
        ("#7E9199", (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#66777F"))
    return palette
