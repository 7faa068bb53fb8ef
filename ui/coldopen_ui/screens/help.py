"""The rule help, the crib of poker hands and the sheet of keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QTextBlockFormat,
    QTextCursor,
    QTextTable,
    QTextTableFormat,
)
from PySide6.QtWidgets import QGridLayout, QTextBrowser, QWidget

from coldopen import rule_help
from coldopen.games import Game
from coldopen.pieces.cards import parse_cards
from coldopen.pieces.poker import HANDS
from coldopen_ui.table.art_row import card_row
from coldopen_ui.table.look import Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    column,
    grow,
    label,
    listing,
    named,
    row,
    scrolling,
)
from coldopen_ui.widgets.dialogs import Dialog
from coldopen_ui.widgets.shortcuts import GO_ON, Shortcut, chord, peek_key


class RuleHelp(Dialog):
    def __init__(self, parent: QWidget, game: Game, topic: str = "") -> None:
        super().__init__(parent, f"How to play {game.title}")
        about = f"{rule_help.introduction(game.id)}\n\n{rule_help.credit(game)}"
        self._topics = [rule_help.Topic("", game.title, about), *rule_help.topics(game.id)]
        self.contents, self.page = listing("Topics"), QTextBrowser(openLinks=False)
        self.contents.setFixedWidth(theme.scaled(230))
        self.contents.addItems([each.title for each in self._topics])
        self.page.setAccessibleName("The rules")
        self.page.document().setDocumentMargin(14)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.setCurrentRow([each.id for each in self._topics].index(topic))
        foot = row(
            grow(label(rule_help.MARKS.replace("**", ""), "small")), Button("Close", self.reject)
        )
        column(row(self.contents, self.page, gap=12), foot, gap=12, margin=16, on=self)
        self.fit(1000, 640)

    def _turn_to(self, index: int) -> None:
        topic = self._topics[index]
        marked = topic.markdown.replace("**[", "*[").replace("]**", "]*")
        self.page.setMarkdown(f"## {topic.title}\n{marked}")
        document = self.page.document()
        cursor, airy = QTextCursor(document), QTextBlockFormat()
        airy.setBottomMargin(7)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(airy)
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                ruled: QTextTableFormat = table.format()
                ruled.setCellPadding(6)
                ruled.setBorderBrush(QColor(theme.EDGE))
                ruled.setMargin(8)
                table.setFormat(ruled)


class _Sheet(Dialog):
    def show_grid(self, about: str, grid: QGridLayout, width: int, height: int) -> None:
        grid.setHorizontalSpacing(16)
        sheet = scrolling(column(grid, STRETCH, margin=10))
        named(sheet, self.windowTitle()).setFocusPolicy(Qt.FocusPolicy.TabFocus)
        foot = row(grow(label(about, "small")), Button("Close", self.reject))
        column(label(self.windowTitle(), "heading"), sheet, foot, margin=20, on=self)
        self.fit(theme.scaled(width), theme.scaled(height))


class Crib(_Sheet):
    def __init__(self, parent: QWidget, look: Look) -> None:
        super().__init__(parent, "Poker hands, best first")
        grid = QGridLayout()
        for number, (name, meaning, cards) in enumerate(HANDS):
            side, line = divmod(number, 5)
            words = column(
                STRETCH,
                label(f"{number + 1}. {name}", "gold"),
                label(meaning, "small"),
                STRETCH,
                gap=0,
            )
            example = card_row(parse_cards(cards), 50, look)
            example.setMinimumWidth(270)
            grid.addWidget(example, line, side * 2)
            grid.addLayout(words, line, side * 2 + 1)
        about = "Between hands of one kind, the higher cards win. Suits never break a tie."
        self.show_grid(about, grid, 1020, 610)


class KeySheet(_Sheet):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Keys")
        grid = QGridLayout()
        sheet = key_sheet()
        for number, (keys, does) in enumerate(sheet):
            side, line = divmod(number, (len(sheet) + 1) // 2)
            grid.addWidget(label(keys, "gold", wrap=False), line, side * 2)
            grid.addWidget(label(does), line, side * 2 + 1)
            grid.setColumnStretch(side * 2 + 1, 1)
        about = "Typing never plays. The menus show the keys of everything else."
        self.show_grid(about, grid, 960, 490)


def key_sheet() -> list[tuple[str, str]]:
    """Keys as this system has them. docs/game-night.md prints it, and a test compares the two."""
    sheet: list[tuple[str | Shortcut, str]] = [
        ("Any words", "Go into the box, and never make a move"),
        ("Enter", "Add them to the journal. With Shift, start a new line"),
        (GO_ON, "Make the gold move, or send a form"),
        ("Ctrl+1 to 0, Ctrl+J", "Make the move that shows this key"),
        ("qh, 10s", "Enter a real card: its rank, then its suit"),
        (
            "Tab, Shift+Tab",
            "Go to the moves, or to the table. Arrows go round it, and Enter presses",
        ),
        ("Up, Down, PgUp, PgDn", "Look through The Hangover’s timeline, while the box is empty"),
        ("Esc", "Skip the motion, or leave a form or the curtain"),
        ("Ctrl+Z", "Undo. With Shift, redo"),
        (Shortcut.PEEK, "Hold to peek, for the player named beside the box"),
        (peek_key("1 to 0"), "Hold to peek, for the first to the tenth player"),
        (Shortcut.PAUSE, "Pause, for anyone"),
        (Shortcut.TALK, "Hold to talk in place of typing"),
        (Shortcut.DISPLAY, "Open or close the table display"),
        (Shortcut.RULES, "The rules for this step"),
    ]
    return [(k.in_full if isinstance(k, Shortcut) else chord(k), does) for k, does in sheet]
