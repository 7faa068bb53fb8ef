"""The whole story on one page, with its contents, a search, and the book as it will print."""

from collections.abc import Callable
from itertools import accumulate, chain
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QCheckBox, QLineEdit, QTextEdit, QWidget

from coldopen.service import Change
from coldopen.service.checking import LooseEnd, loose_ends, summary
from coldopen.story.element_words import Wordless
from coldopen.story.record import Record
from coldopen.words import count
from coldopen.words.search import Span, matches
from coldopen_ui.journal.mending import Mending, Player
from coldopen_ui.journal.rows import ManuscriptRows, Row, Words
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import SettingValues
from coldopen_ui.table.look import Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import (
    ENTER_KEYS,
    STRETCH,
    Button,
    Elided,
    column,
    discard,
    explain,
    frame,
    grow,
    label,
    listing,
    named,
    repeatable,
    row,
)
from coldopen_ui.widgets.dialogs import Dialog

_QUIET = 600  # milliseconds without an edit, before the pages are made again
_MOST_SHADED = 400


class Pages(Protocol):
    def show_story(self, record: Record, /) -> None: ...


class Manuscript(Dialog):
    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        player: Player,
        choices: SettingValues,
        make_pages: Callable[[QWidget], Pages],
    ) -> None:
        """`make_pages` gives a widget. It is called only if the pages are asked for."""
        super().__init__(parent, "Manuscript")
        self._service, self._make_pages = controller.service, make_pages
        self.mending = Mending(controller, narrow=False)
        self.mending.player, self.page = player, self.mending.page
        self.page.scene_at = self._scene_at
        self.page.restyle(Look.of(choices))
        self.pages: Pages | None = None
        self._rows = ManuscriptRows()
        self._headings: list[int] = []
        self._ends: list[LooseEnd] = []
        self._matches: list[tuple[str, Span]] = []
        self._match = 0
        self._refused = False
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET)
        self._quiet.timeout.connect(self._print)
        self._build()
        self._read()
        self._shade()
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        controller.changed.connect(self._stepped)
        controller.journal_changed.connect(self._read)
        self.page.written.connect(self._search)
        self.search.setFocus()
        self.fit(theme.scaled(1240), theme.scaled(820))

    def _build(self) -> None:
        self.search, self.words = (
            named(QLineEdit(placeholderText=name), name) for name in ("Find", "Replace with")
        )
        self.exact, self.found = QCheckBox("Exactly"), label(look="small", wrap=False)
        explain(self.exact, "Only whole words, with the same capitals and accents")
        self.replace = repeatable(Button("Replace", self._replace))
        self.replace_all = Button("All", lambda: self._replace(every=True))
        self.undo = repeatable(Button("Undo", self.mending.undo))
        self.redo = repeatable(Button("Redo", lambda: self.mending.undo(redo=True)))
        self.printed = Button("See the pages")
        self.printed.setCheckable(True)
        self.contents = listing("Contents", wrap=False)
        self.contents.setFixedWidth(theme.scaled(210))
        self.left, self.next = Elided(look="small"), repeatable(Button("Next", self.next_loose_end))
        paper = frame("paper")
        column(self.mending, margin=8, on=paper)
        finding = row(
            *(grow(self.search), self.found, self.exact),
            *(grow(self.words), self.replace, self.replace_all),
        )
        self._body = row(self.contents, grow(paper, 5), gap=12)
        foot = row(self.undo, self.redo, 12, self.next, grow(self.left, 9), STRETCH, self.printed)
        foot.addWidget(Button("Done", self.reject, "primary"))
        column(finding, grow(self._body), foot, gap=10, margin=14, on=self)
        self.search.textChanged.connect(self._search_afresh)
        self.exact.toggled.connect(self._search_afresh)
        self.search.installEventFilter(self)
        self.words.returnPressed.connect(self._replace)
        self.printed.toggled.connect(self._print)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.itemClicked.connect(lambda: self._turn_to(self.contents.currentRow()))
        QShortcut(QKeySequence.StandardKey.Find, self, self._to_the_search)

    def begin(self, key: str = "", wanted: str = "") -> None:
        """Show it, with that box open, or with those words found."""
        self.open()
        self.search.setText(wanted)
        self.exact.setChecked(bool(wanted))
        if key:
            self.mending.open(key)

    def done(self, result: int) -> None:
        # A second try closes it anyway: the words are safe in the draft.
        if self._refused or self.mending.close_box():
            self.page.open_key = ""
            super().done(result)
        self._refused = True

    def _stepped(self, change: Change) -> None:
        if change.kind == "strike":
            self.search.setText("")
            if isinstance(self.pages, QWidget):
                discard(self.pages)
            self.pages = None
        self._read()

    def _read(self) -> None:
        story, contents = self._service.story, self._service.manuscript.read()
        self._ends = loose_ends(story, contents.scenes)
        bare = [end for end in self._ends if isinstance(end, Wordless)]
        parts = self._rows.of(story, contents, self._service.people, bare)
        self.page.write(chain.from_iterable(parts))
        self._list_the_contents(parts)
        self.left.setText(summary(self._ends))
        self.next.setVisible(bool(self._ends))
        edits = self._service.editing.edits
        for button, stack in ((self.undo, edits.done[None]), (self.redo, edits.undone[None])):
            if button.hasFocus() and not stack:
                self.page.setFocus()
            button.setEnabled(bool(stack))
            explain(button, stack[-1].label if stack else "")
        self._quiet.start()

    def next_loose_end(self) -> None:
        numbers = sorted(filter(None, (self.page.number_of(end.key) for end in self._ends)))
        at = (self.page.number_of(self.page.chosen[0]) or 0) if self.page.chosen else 0
        for number in [*(n for n in numbers if n > at), *numbers][:1]:
            end = self.page.rows[number]
            self.page.setFocus()
            self.page.choose([end.key], show=True) if end.passage else self.mending.open(end.key)

    def _print(self) -> None:
        wanted = self.printed.isChecked()
        if wanted and not self.pages:
            self.pages = self._make_pages(self)
        if isinstance(widget := self.pages, QWidget):
            self._body.addWidget(widget, 4)
            widget.setVisible(wanted)
        self.contents.setVisible(not wanted or self.width() > theme.scaled(1400))
        if wanted and self.pages:
            self.pages.show_story(self._service.story)

    # The contents.

    def _list_the_contents(self, parts: list[list[Row]]) -> None:
        numbers = accumulate(map(len, parts), initial=0)
        firsts = zip(numbers, (part[0].item for part in parts), strict=False)
        headings = {number: item.shown for number, item in firsts if isinstance(item, Words)}
        self._headings, listed = list(headings), self.contents
        if [*headings.values()] != [listed.item(n).text() for n in range(listed.count())]:
            scrolled = listed.verticalScrollBar().value()
            listed.clear()
            listed.addItems([*headings.values()])
            listed.verticalScrollBar().setValue(scrolled)

    def _turn_to(self, heading: int) -> None:
        if heading >= 0 and self.contents.hasFocus():
            top, bar = (
                self.page.box_of(self._headings[heading]).top(),
                self.page.verticalScrollBar(),
            )
            self.page.document().documentLayout().documentSize()  # which finishes the layout
            bar.setValue(bar.value() + top - 12)

    def _scene_at(self, at: QPoint) -> str:
        """A passage that is dropped on a scene's title goes to its end."""
        listed = self.contents
        at = listed.viewport().mapFromGlobal(at)
        heading = (
            listed.indexAt(at).row() if listed.isVisible() and listed.rect().contains(at) else -1
        )
        scene = self.page.rows[self._headings[heading]].scene if heading >= 0 else ""
        listed.setCurrentRow(heading if scene else -1)
        return scene

    # Finding and replacing.

    def _to_the_search(self) -> None:
        if chosen := self.page.textCursor().selectedText():
            self.search.setText(chosen.strip())
        self.search.setFocus()
        self.search.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter goes to the next match, and with Shift to the one before."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS:
            self._match += -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._shade(show=True)
            return True
        return False

    def _search_afresh(self) -> None:
        self._match = 0
        self._search()
        self._shade(show=True)

    def _search(self) -> None:
        wanted, exact = self.search.text(), self.exact.isChecked()
        rows = (row for row in self.page.rows if wanted and row.key and not row.opened)
        self._matches = [(r.key, s) for r in rows for s in matches(r.item.text, wanted, exact)]
        self._shade()

    def _shade(self, show: bool = False) -> None:
        total, shades = len(self._matches), []
        self._match %= max(total, 1)
        first = max(0, self._match - _MOST_SHADED // 2)
        for number, (key, span) in enumerate(self._matches[first : first + _MOST_SHADED], first):
            shade = QTextEdit.ExtraSelection()
            shade.cursor = self.page.selection(key, *span)
            shade.format.setBackground(QColor(theme.GOLD if number == self._match else "#CFE0DC"))
            shades.append(shade)
            if show and number == self._match:
                self.page.bring_into_sight(self.page.cursorRect(shade.cursor))
        self.page.setExtraSelections(shades)
        none = count(0, "match", "matches") if self.search.text() else ""
        self.found.setText(f"{self._match + 1} of {total}" if total else none)
        for button in (self.replace, self.replace_all):
            if button.hasFocus() and not total:
                self.page.setFocus()
            button.setEnabled(bool(total))

    def _replace(self, every: bool = False) -> None:
        if self._matches:
            later, only = len(self._matches) - self._match - 1, self._matches[self._match]
            asked = self.search.text(), self.words.text(), self.exact.isChecked()
            if self.mending.do(self._service.manuscript.replace, *asked, None if every else only):
                self._match = len(self._matches) - later  # past any match in the new words
                self._shade(show=not every)
