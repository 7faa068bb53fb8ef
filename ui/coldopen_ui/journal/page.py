"""Scenes, set on a page. Text goes in as text: nothing here parses markup."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QKeyEvent,
    QPainter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from coldopen.engine.events import Folding
from coldopen.journal.scenes import Fold, Line, Passage, Scene, folded
from coldopen.pieces.cards import Suit
from coldopen_ui.table.art.pieces import draw_suit
from coldopen_ui.table.look import Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import ENTER_KEYS, looking
from coldopen_ui.widgets.long_text import breakable
from coldopen_ui.widgets.theme import scaled

_SUITS = {suit.symbol: suit for suit in Suit}
_SYMBOL = re.compile("([♣♦♥♠])")
EARLIER = "earlier"
_FOLD = "fold/"


class _Folded(NamedTuple):
    fold: Fold
    open: bool


def _style(font: QFont, colour: str, link: str = "", struck: bool = False) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(font)
    style.setForeground(QColor(colour))
    style.setFontStrikeOut(struck)
    style.setAnchor(bool(link))
    style.setAnchorHref(link)
    return style


class Page(QTextBrowser):
    chosen = Signal(str)
    """"entry/ID", "heard/ID", "scene/ID" or EARLIER."""

    def __init__(self, folds: Sequence[Folding]) -> None:
        super().__init__(openLinks=False)
        looking(self, "paper").setAccessibleName("Scene journal")
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.LinksAccessibleByMouse
        )
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUndoRedoEnabled(False)
        self.anchorClicked.connect(lambda url: self._clicked(url.toString()))
        self.verticalScrollBar().rangeChanged.connect(self._follow)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self._written: list[tuple[object, int]] = []
        self._folds = folds
        self._unfolded: set[str] = set()
        self._shown: tuple[Sequence[Scene], bool] = (), False
        self._following = True
        self._pointed = 0
        self._look: Look | None = None

    def restyle(self, look: Look) -> None:
        self._look, self._written = look, []
        for suit in Suit:
            image = QImage(48, 48, QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_suit(painter, suit, QRectF(4, 4, 44, 44), look.suit(suit))
            side = round(scaled(12) * self.devicePixelRatioF())
            small = image.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(suit), small)

    def write(self, scenes: Sequence[Scene], earlier: bool, follow: bool = True) -> None:
        """Only what differs from the last writing is set again."""
        blocks: list[object] = [EARLIER] * earlier
        self._shown = scenes, earlier
        for scene in scenes:
            blocks.append((scene.id, scene.title))
            blocks += (
                _Folded(item, item.id in self._unfolded) if isinstance(item, Fold) else item
                for item in folded(scene, self._folds)
            )
        if earlier and scenes:
            self._drop_scenes_before(blocks[1])
        same = 0
        while (
            same < min(len(blocks), len(self._written)) and self._written[same][0] == blocks[same]
        ):
            same += 1
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.setPosition(self._written[same - 1][1] if same else 0)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        del self._written[same:]
        for block in blocks[same:]:
            self._set(cursor, block)
            self._written.append((block, cursor.position()))
        cursor.endEditBlock()
        self._following = follow
        self.point_at(self._pointed)

    def _clicked(self, link: str) -> None:
        if link.startswith(_FOLD):
            self._unfold(self._unfolded ^ {link.removeprefix(_FOLD)})
        else:
            self.chosen.emit(link)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter opens every fold on the page, or shuts them again."""
        if event.key() in ENTER_KEYS:
            every = {block.fold.id for block, _ in self._written if isinstance(block, _Folded)}
            self._unfold(set() if every <= self._unfolded else every)
        else:
            super().keyPressEvent(event)

    def _unfold(self, folds: set[str]) -> None:
        """The page stays where it was, but for bringing what has opened into sight."""
        bar, opened, self._unfolded = self.verticalScrollBar(), folds - self._unfolded, folds
        place, self._following = bar.value(), False
        self.write(*self._shown, follow=False)
        bar.setValue(place)
        for block, end in self._written:
            if isinstance(block, _Folded) and block.fold.id in opened:
                (cursor := QTextCursor(self.document())).setPosition(end)
                below = self.cursorRect(cursor).bottom() + 6 - self.viewport().height()
                bar.setValue(bar.value() + max(0, below))

    def _drop_scenes_before(self, heading: object) -> None:
        """When a new scene pushes the oldest off the page, the rest need not be set again."""
        blocks = [block for block, _ in self._written]
        if blocks[:1] == [EARLIER] and heading in blocks and (first := blocks.index(heading)) > 1:
            start, end = self._written[0][1], self._written[first - 1][1]
            cursor = QTextCursor(self.document())
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            self._written[1:] = [(block, at - (end - start)) for block, at in self._written[first:]]

    def point_at(self, entry: int) -> None:
        """Shade that passage and keep it in sight, if it is on the page. 0 points at none."""
        if entry and entry != self._pointed:
            self._following = True
        self._pointed, shaded, start = entry, [], 0
        for block, end in self._written if entry else ():
            if isinstance(block, Passage) and block.entry == entry:
                shade = QTextEdit.ExtraSelection()
                shade.format.setBackground(QColor("#F0D99A"))
                shade.cursor = QTextCursor(self.document())
                shade.cursor.setPosition(end)
                shade.cursor.setPosition(start + 1, QTextCursor.MoveMode.KeepAnchor)
                shaded.append(shade)
            start = end
        self.setExtraSelections(shaded)
        self._follow()

    def _follow(self) -> None:
        bar = self.verticalScrollBar()
        if self._following and (shaded := self.extraSelections()):
            above = self.viewport().height() // 3
            bar.setValue(bar.value() + self.cursorRect(shaded[0].cursor).top() - above)
        elif self._following:
            bar.setValue(bar.maximum())

    def _scrolled(self) -> None:
        self._following = False

    def _set(self, cursor: QTextCursor, block: object) -> None:
        match block:
            case Passage():
                self._passage(cursor, block)
            case _Folded(fold, opened):
                style = _style(theme.font(scaled(14), 600), theme.PENCIL, _FOLD + fold.id)
                self._paragraph(cursor, 8)
                self._with_suits(cursor, f"{'▾' if opened else '▸'} {breakable(fold.text)}", style)
                for line in fold.lines * opened:
                    self._paragraph(cursor, 4, scaled(14))
                    style = _style(theme.font(scaled(14)), theme.PENCIL)
                    self._with_suits(cursor, breakable(line.text), style)
            case Line(weight="mechanics"):
                style = _style(theme.font(scaled(14)), theme.PENCIL, struck=block.cancelled)
                self._paragraph(cursor, 6)
                self._with_suits(cursor, breakable(block.text), style)
            case Line():
                font = theme.font(scaled(16), serif=True, italic=True)
                self._paragraph(cursor, 8)
                style = _style(font, theme.STAMP, struck=block.cancelled)
                cursor.insertText(breakable(block.text), style)
            case (str(scene), str(title)):
                font = theme.font(scaled(20), 700, serif=True)
                self._paragraph(cursor, 20)
                cursor.insertText(title, _style(font, theme.INK, f"scene/{scene}"))
            case _:
                self._paragraph(cursor, 0)
                style = _style(theme.font(scaled(14), 600), theme.STAMP, EARLIER)
                cursor.insertText("Show earlier scenes", style)

    def _passage(self, cursor: QTextCursor, passage: Passage) -> None:
        kind = "heard" if passage.unchecked and not passage.awaited else "entry"
        link = "" if passage.struck else f"{kind}/{passage.entry}"
        ink = theme.PENCIL if passage.unchecked else theme.INK
        font = theme.font(scaled(12), 700, spaced=0.08)
        font.setCapitalization(QFont.Capitalization.AllUppercase)
        self._paragraph(cursor, 12)
        self._with_suits(cursor, " · ".join(passage.marked_byline), _style(font, theme.STAMP, link))
        font = theme.font(scaled(17), serif=True, italic=passage.struck)
        for line in breakable(passage.drawn).strip("\n").split("\n"):
            self._paragraph(cursor, 1)
            cursor.insertText(line, _style(font, ink, link, passage.cancelled))

    def _paragraph(self, cursor: QTextCursor, above: int, indent: int = 0) -> None:
        shape = QTextBlockFormat()
        shape.setLeftMargin(indent)
        shape.setTopMargin(above)
        if cursor.position():
            cursor.insertBlock(shape)
        else:
            cursor.setBlockFormat(shape)

    def _with_suits(self, cursor: QTextCursor, text: str, style: QTextCharFormat) -> None:
        for part in _SYMBOL.split(text):
            if part in _SUITS:
                image = QTextImageFormat()
                image.setName(_SUITS[part])
                image.setWidth(scaled(12))
                image.setHeight(scaled(12))
                cursor.insertImage(image)
                # Unseen, for a screen reader and the clipboard, which get nothing of an image.
                cursor.insertText(part, _style(theme.font(1), "transparent"))
            else:
                cursor.insertText(part, style)
