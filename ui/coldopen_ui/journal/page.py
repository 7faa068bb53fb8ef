"""Rows, set on a page. Text goes in as text: nothing here parses markup."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from operator import attrgetter, itemgetter

from PySide6.QtCore import QMimeData, QPoint, QRect, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextImageFormat,
    QTextLength,
)
from PySide6.QtWidgets import QTextBrowser

from coldopen.journal.scenes import Fold, Line, Passage
from coldopen.pieces.cards import Suit
from coldopen.words import isolated
from coldopen.words.merge import shared_start
from coldopen_ui.journal.handout import LINK, Handouts
from coldopen_ui.journal.rows import EARLIER, Row, Words
from coldopen_ui.table.art.pieces import draw_suit
from coldopen_ui.table.look import Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import ENTER_KEYS, looking
from coldopen_ui.widgets.long_text import BREAK, unbroken_parts
from coldopen_ui.widgets.textbox import qt_length
from coldopen_ui.widgets.theme import scaled

_SUITS = {suit.symbol: suit for suit in Suit}
_SYMBOL = re.compile("([♣♦♥♠])")
_FOLD, _ROOM = "fold/", "room"
_NOT_TEXT = QTextFormat.Property.UserProperty
"""Marks what is there only for the layout, and is never copied."""
_WIDEST = 680
_OPENED = attrgetter("opened")
MARGIN = 18
"""Room for a passage's handles."""


def _style(font: QFont, colour: str, link: str = "", struck: bool = False) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFont(font)
    style.setForeground(QColor(colour))
    style.setFontStrikeOut(struck)
    style.setAnchor(bool(link))
    style.setAnchorHref(link)
    return style


class Page(QTextBrowser):
    linked = Signal(str)
    """EARLIER, "who/ENTRY", "say/ENTRY/PERSON" or "back/ENTRY"."""
    written = Signal()

    def __init__(self, handouts: Handouts) -> None:
        super().__init__(openLinks=False)
        self.handouts = handouts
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
        self.rows: list[Row] = []
        self.following = True
        """Whether it keeps its end in sight."""
        self.writing = False
        """Meanwhile nothing on it can be measured."""
        self.open_key = ""
        """The row in whose words' place a gap is left."""
        self._gap = 0
        self._sizes: list[tuple[int, int]] = []
        """Each row's length, and how far into it its words begin."""
        self._starts = [0]
        self._keys: list[str] = []
        self._numbers: dict[str, int] = {}
        self._unfolded: set[str] = set()

    def restyle(self, look: Look) -> None:
        rows = self.rows
        self.write([])
        for suit in Suit:
            image = QImage(48, 48, QImage.Format.Format_ARGB32_Premultiplied)
            image.fill(Qt.GlobalColor.transparent)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_suit(painter, suit, QRectF(4, 4, 44, 44), look.suit(suit))
            side = round(scaled(12) * self.devicePixelRatioF())
            small = image.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(suit), small)
        (clear := QImage(1, 1, QImage.Format.Format_ARGB32)).fill(Qt.GlobalColor.transparent)
        self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(_ROOM), clear)
        self.write(rows)

    def write(self, rows: Iterable[Row]) -> None:
        """Only what differs from the last writing is set again."""
        new = list(rows)
        if self.open_key or self._unfolded or any(map(_OPENED, new)):
            new = list(map(self._as_it_is_now, new))
        cursor, sizes = QTextCursor(self.document()), self._sizes
        self.writing = True
        for start, end, first, last in _differences(self.rows, new):
            cursor.beginEditBlock()
            cursor.setPosition(self._starts[start])
            cursor.setPosition(self._starts[end], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            sizes[start:end] = [self._set(cursor, row) for row in new[first:last]]
            self._keys[start:end] = [row.key for row in new[first:last]]
            if not start:  # every row begins a paragraph, so the first one is left empty
                cursor.setPosition(0)
                cursor.setBlockFormat(QTextBlockFormat())
                cursor.setBlockCharFormat(_style(theme.font(1), theme.INK))
            cursor.endEditBlock()
        self.rows, self._starts = new, [0, *accumulate(map(itemgetter(0), sizes))]
        self._numbers = dict(zip(self._keys, range(len(new)), strict=True))
        self._numbers.pop("", None)
        self.writing = False
        self._follow()
        self.written.emit()

    def _as_it_is_now(self, row: Row) -> Row:
        if isinstance(row.item, Fold):
            opened = row.item.id in self._unfolded
        else:
            opened = bool(self.open_key) and row.item.key == self.open_key == row.key
        return row if opened == row.opened else row._replace(opened=opened)

    # Where things are.

    def number_of(self, key: str) -> int | None:
        return self._numbers.get(key)

    def row_of(self, key: str) -> Row | None:
        return self.rows[self._numbers[key]] if key in self._numbers else None

    def number_at(self, at: QPoint | int) -> int:
        """Of the row nearest to a point in the viewport, or to a place in the document."""
        place = at if isinstance(at, int) else self.cursorForPosition(at).position()
        return max(0, bisect_left(self._starts, place) - 1)

    def box_of(self, number: int, last_paragraph: bool = False) -> QRect:
        """In the viewport."""
        ends = self._starts[number + 1 if last_paragraph else number], self._starts[number + 1]
        document = self.document()
        first, last = (
            document.documentLayout().blockBoundingRect(document.findBlock(place))
            for place in (min(ends[0] + 1, ends[1]), ends[1])
        )
        box = QRectF(self.column[0], first.top(), self.column[1], last.bottom() - first.top())
        return box.translated(0, -self.verticalScrollBar().value()).toRect()

    @property
    def column(self) -> tuple[int, int]:
        """Where the lines begin, and how long they are."""
        room = self.viewport().width()
        width = min(room - scaled(MARGIN) - 4, scaled(_WIDEST))
        return max(scaled(MARGIN), (room - width) // 2), width

    def words_at(self, number: int) -> int:
        """The place in the document at which a row's words begin."""
        return self._starts[number] + self._sizes[number][1]

    def selection(self, key: str, start: int, end: int) -> QTextCursor:
        """Of those letters of a row's words."""
        cursor, number = QTextCursor(self.document()), self._numbers[key]
        words, modes = self.rows[number].item.text, QTextCursor.MoveMode
        for letters, mode in ((start, modes.MoveAnchor), (end, modes.KeepAnchor)):
            into = qt_length(BREAK.join(unbroken_parts(words[:letters])))
            cursor.setPosition(min(self.words_at(number) + into, self._starts[number + 1]), mode)
        return cursor

    def bring_into_sight(self, box: QRect) -> None:
        """Its top, if it is too tall."""
        self.following, bar, room = False, self.verticalScrollBar(), self.viewport().height()
        self.document().documentLayout().documentSize()  # which finishes the layout
        spare = min(room // 4, max(0, room - box.height()) // 2)
        if box.top() < 0 or box.height() > room:
            bar.setValue(bar.value() + box.top() - spare)
        elif box.bottom() > room:
            bar.setValue(bar.value() + box.bottom() - room + spare)

    def leave_gap(self, height: int) -> QRect:
        """Where the words of the row that is open would be."""
        number = self._numbers[self.open_key]
        if height != self._gap:
            (cursor := QTextCursor(self.document())).setPosition(self._starts[number + 1])
            self._gap = height
            cursor.setBlockFormat(self._gap_shape())
        box = self.box_of(number, last_paragraph=True)
        return QRect(box.left(), box.top(), box.width(), height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        (left, width), frame = self.column, self.document().rootFrame()
        shape, right = frame.frameFormat(), self.viewport().width() - left - width
        if (shape.leftMargin(), shape.rightMargin()) != (left, right):
            shape.setLeftMargin(left)
            shape.setRightMargin(right)
            frame.setFrameFormat(shape)

    @property
    def may_follow(self) -> bool:
        return True

    def follow(self) -> None:
        self.following = self.may_follow
        self._follow()

    def _follow(self) -> None:
        if self.following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self.following = bar.sliderPosition() == bar.maximum() and self.may_follow

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        first, last = self.number_at(QPoint()), self.number_at(self.rect().bottomRight())
        for number, row in enumerate(self.rows[first : last + 1], first):
            if isinstance(row.item, Passage) and row.item.picture:
                block = self.document().findBlock(self.words_at(number) - 1)
                line = block.layout().lineAt(0).naturalTextRect()
                corner = self.document().documentLayout().blockBoundingRect(block).topLeft()
                room = self.handouts.room_for(row.item)
                box = line.translated(corner).translated(0, -self.verticalScrollBar().value())
                box.setHeight(box.width() * room.height() / room.width())
                with QPainter(self.viewport()) as painter:
                    self.handouts.paint(painter, box.toRect(), row.item)

    # Reading.

    def createMimeDataFromSelection(self) -> QMimeData:
        """Plain text, as it was typed."""
        chosen, lines = QTextDocument(), []
        QTextCursor(chosen).insertFragment(self.textCursor().selection())
        for block in map(chosen.findBlockByNumber, range(chosen.blockCount())):
            parts = (each.fragment() for each in block.begin())  # type: ignore[attr-defined]
            lines.append("".join(p.text() for p in parts if not p.charFormat().property(_NOT_TEXT)))
        data = super().createMimeDataFromSelection()
        data.text()  # Qt fills in its other formats only once one is asked for
        data.clear()
        data.setText("\n".join(lines))
        return data

    def _clicked(self, link: str) -> None:
        if link.startswith(_FOLD):
            self._unfold(self._unfolded ^ {link.removeprefix(_FOLD)})
        elif link.startswith(LINK):
            self.handouts.toggle(link.removeprefix(LINK))
        else:
            self.linked.emit(link)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter opens every fold on the page, or shuts them again."""
        if event.key() in ENTER_KEYS:
            every = {row.item.id for row in self.rows if isinstance(row.item, Fold)}
            self._unfold(set() if every <= self._unfolded else every)
        else:
            super().keyPressEvent(event)

    def _unfold(self, folds: set[str]) -> None:
        """The page stays where it was, but for bringing what has opened into sight."""
        opened, self._unfolded, self.following = folds - self._unfolded, folds, False
        self.write(self.rows)
        for number, row in enumerate(self.rows):
            if isinstance(row.item, Fold) and {row.item.id} == opened:
                self.bring_into_sight(self.box_of(number))

    # Setting.

    def _set(self, cursor: QTextCursor, row: Row) -> tuple[int, int]:
        start, words = cursor.position(), cursor.position() + 1
        match row.item:
            case Passage() as passage:
                words = self._passage(cursor, row, passage)
            case Words() as item:
                words = self._words(cursor, item, row.opened)
            case Fold() as fold:
                style = _style(theme.font(scaled(14), 600), theme.PENCIL, _FOLD + fold.id)
                _paragraph(cursor, 8)
                _with_suits(cursor, f"{'▾' if row.opened else '▸'} {fold.text}", style)
                for line in fold.lines * row.opened:
                    _paragraph(cursor, 4, scaled(14))
                    _with_suits(cursor, line.text, _style(theme.font(scaled(14)), theme.PENCIL))
            case Line(weight="mechanics") as line:
                style = _style(theme.font(scaled(14)), theme.PENCIL, struck=line.cancelled)
                _paragraph(cursor, 6)
                _with_suits(cursor, line.text, style)
            case Line() as line:
                font = theme.font(scaled(16), serif=True, italic=True)
                _paragraph(cursor, 8)
                _insert(cursor, line.text, _style(font, theme.STAMP, struck=line.cancelled))
        return cursor.position() - start, words - start

    def _words(self, cursor: QTextCursor, item: Words, opened: bool) -> int:
        font, ink, above = {
            "title": (theme.font(scaled(32), 700, serif=True), theme.INK, 24),
            "blurb": (theme.font(scaled(18), serif=True, italic=True), theme.INK, 6),
            "heading": (theme.font(scaled(20), 700, serif=True), theme.INK, 20),
            "caption": (theme.font(scaled(14), 600), theme.STAMP, 16),
            "name": (theme.font(scaled(17), 700, serif=True), theme.INK, 8),
            "answer": (theme.font(scaled(17), serif=True), theme.INK, 4),
            "blank": (theme.font(scaled(14), italic=True), theme.PENCIL, 6),
            "link": (theme.font(scaled(14), 600), theme.STAMP, 0),
        }[item.look]
        before = item.shown[: max(0, item.shown.rfind(item.text))] if item.text else item.shown
        words = cursor.position() + 1 + qt_length(before)
        if not opened or item.look == "heading":
            _paragraph(cursor, above)
            shown = before if opened else item.shown
            _insert(cursor, shown or " ", _style(font, ink, EARLIER * (item.look == "link")))
        if opened:
            self._set_gap(cursor)
        return words

    def _passage(self, cursor: QTextCursor, row: Row, passage: Passage) -> int:
        capitals = theme.font(scaled(12), 700, spaced=0.08)
        capitals.setCapitalization(QFont.Capitalization.AllUppercase)
        teller, *rest = passage.byline
        teller = teller or ("Who said this?" if passage.text and row.key else "")
        link = f"who/{passage.entry}" if row.key else ""
        _paragraph(cursor, 12)
        _insert(cursor, teller, _style(capitals, theme.STAMP, link))
        _with_suits(cursor, " · ".join(["", *rest]), _style(capitals, theme.STAMP))
        links = [(f"say/{passage.entry}/{who}", isolated(name)) for who, name in row.speakers]
        for link, name in links if row.scene else [(f"back/{passage.entry}", "Bring it back")]:
            chip = _style(theme.font(scaled(15), 600), theme.STAMP, link)
            chip.setBackground(QColor(theme.SHADE))
            cursor.insertText("  ", _style(theme.font(scaled(15)), theme.STAMP))
            _insert(cursor, f"  {name}  ".replace(" ", "\N{NO-BREAK SPACE}"), chip)
        if passage.picture:
            self._leave_room(cursor, passage)
        words = cursor.position() + 1
        if row.opened:
            self._set_gap(cursor)
            return words
        font = theme.font(scaled(17), serif=True, italic=passage.struck)
        ink = theme.INK if row.scene else theme.PENCIL
        _paragraph(cursor, 1)
        _insert(cursor, passage.drawn.rstrip("\n") or " ", _style(font, ink, "", passage.cancelled))
        return words

    def _leave_room(self, cursor: QTextCursor, passage: Passage) -> None:
        cursor.insertText(" A picture", _style(theme.font(1), "transparent"))  # for a screen reader
        _paragraph(cursor, 3)
        image, room = QTextImageFormat(), self.handouts.room_for(passage)
        image.merge(_style(theme.font(1), theme.INK, LINK + passage.picture))
        image.setName(_ROOM)
        image.setWidth(room.width())
        image.setHeight(room.height())
        image.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 85))
        image.setProperty(_NOT_TEXT, True)
        cursor.insertImage(image)

    def _set_gap(self, cursor: QTextCursor) -> None:
        cursor.insertBlock(self._gap_shape())
        cursor.insertText(" ", _style(theme.font(1), theme.INK))

    def _gap_shape(self) -> QTextBlockFormat:
        """It is no margin, since nothing can be scrolled to in the last paragraph's."""
        shape = QTextBlockFormat()
        shape.setTopMargin(2)
        shape.setLineHeight(self._gap + 8, shape.LineHeightTypes.LineDistanceHeight.value)
        return shape


def _differences(old: list[Row], new: list[Row]) -> Iterator[tuple[int, int, int, int]]:
    """Each run of old rows and the new ones in their place, the last first."""
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    middles = old[head : len(old) - tail], new[head : len(new) - tail]
    for kind, a, b, c, d in reversed(SequenceMatcher(None, *middles).get_opcodes()):
        if kind != "equal":
            yield head + a, head + b, head + c, head + d


def _paragraph(cursor: QTextCursor, above: int, indent: int = 0) -> None:
    shape = QTextBlockFormat()
    shape.setLeftMargin(indent)
    shape.setTopMargin(above)
    cursor.insertBlock(shape)


def _insert(cursor: QTextCursor, text: str, style: QTextCharFormat) -> None:
    first, *rest = unbroken_parts(text)
    cursor.insertText(first, style)
    for part in rest:
        (added := QTextCharFormat(style)).setProperty(_NOT_TEXT, True)
        cursor.insertText(BREAK, added)
        cursor.insertText(part, style)


def _with_suits(cursor: QTextCursor, text: str, style: QTextCharFormat) -> None:
    for part in _SYMBOL.split(text):
        if part in _SUITS:
            image = QTextImageFormat()
            image.setName(_SUITS[part])
            image.setWidth(scaled(12))
            image.setHeight(scaled(12))
            image.setProperty(_NOT_TEXT, True)
            cursor.insertImage(image)
            # Unseen, for a screen reader and the clipboard, which get nothing of an image.
            cursor.insertText(part, _style(theme.font(1), "transparent"))
        else:
            _insert(cursor, part, style)
