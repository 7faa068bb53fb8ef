"""A page whose words are mended where they stand, beside the table or in the manuscript."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QCursor, QKeyEvent, QKeySequence, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError
from coldopen.journal.scenes import Line, Passage, Place
from coldopen.service import LAPTOP, Change, Destination
from coldopen.service.editing import Seen
from coldopen.words import TABLE
from coldopen_ui.journal.choosing import ChoosingPage
from coldopen_ui.journal.handout import Handouts
from coldopen_ui.journal.naming import NameButtons
from coldopen_ui.story.controller import Controller
from coldopen_ui.system import application
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import (
    ENTER_KEYS,
    STRETCH,
    Button,
    announce,
    column,
    explain,
    grow,
    label,
    literal,
    row,
    tab_only,
)
from coldopen_ui.widgets.gestures import guard
from coldopen_ui.widgets.long_text import excerpt
from coldopen_ui.widgets.shortcuts import chord
from coldopen_ui.widgets.textbox import TextBox, qt_length

_Held, _Standard = Qt.KeyboardModifier, QKeySequence.StandardKey
_LEAST_PAGE = 110
_PROMPTS = {
    "title": "A few words of your own",
    "scene": "What was told?",
    "element": "What was told?",
}


class Player(Protocol):
    @property
    def playing(self) -> object: ...
    def play(self, clips: Sequence[str], /) -> None: ...
    def stop_playing(self) -> None: ...


class Mending(QWidget):
    """Leaving a box saves it. Until then its words are kept as a draft."""

    player: Player
    """Set it before a passage is chosen."""
    cramped = Signal(str)
    """There is no room here for the box that has this key."""
    left = Signal()
    """The focus has gone elsewhere."""

    def __init__(self, controller: Controller, narrow: bool) -> None:
        """A `narrow` one shows its buttons only while a passage is chosen."""
        super().__init__()
        self._service, self._narrow = controller.service, narrow
        self._editing, self._manuscript = self._service.editing, self._service.manuscript
        self._has_focus = self._clicked = False
        self._text_id = 0
        """That of the passage whose box is open."""
        self.page = page = ChoosingPage(narrow, Handouts(controller.story, controller))
        self.box = TextBox("The words")
        self.box.setParent(page.viewport())
        self.box.hide()
        self.naming = NameButtons(page, self.box, self._service.figures, self.say)
        self._lay_out()
        for part in (page, self.box):
            part.installEventFilter(self)
        page.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        page.customContextMenuRequested.connect(self._show_menu)
        page.opened.connect(self.open)
        page.clicked_twice.connect(self._select_the_word)
        page.line_clicked.connect(self._open_quotation)
        page.left_out.connect(self._leave_out)
        page.moved.connect(self._move)
        page.linked.connect(self._linked)
        page.choice_changed.connect(self._chosen)
        page.written.connect(self._page_written)
        page.verticalScrollBar().valueChanged.connect(self._place_the_box)
        page.document().documentLayout().documentSizeChanged.connect(self._place_the_box)
        self.box.textChanged.connect(self._typed)
        controller.draft_changed.connect(self._show_words)
        controller.journal_changed.connect(self._show_words)
        controller.journal_changed.connect(self._show_offer)
        controller.changed.connect(self._stepped)
        controller.picture_changed.connect(page.viewport().update)
        application().focusChanged.connect(self._focused)

    def _lay_out(self) -> None:
        jobs: dict[str, tuple[Callable[[], object], str]] = {
            "Speaker": (self._show_speakers, "Say who told it"),
            "Hear it": (self._play, "Play its recording"),
            "Earlier": (self._show_wordings, "Its earlier wordings"),
            "Split": (self._split, chord("Make two passages of it, at the caret (Ctrl+Enter)")),
            "Join": (self._join, "Join those that are chosen, or one to the passage before it"),
            "Leave out": (self._leave_out, "It stays under “Set aside” in the manuscript"),
        }
        self.tools, self.buttons = QWidget(), {}
        grid = QGridLayout(self.tools)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for number, (name, (job, about)) in enumerate(jobs.items()):
            self.buttons[name] = button = tab_only(Button(name, job, "key"))
            explain(button, about)
            grid.addWidget(button, *divmod(number, 3 if self._narrow else len(jobs)))
        self.note, self.said = QWidget(), label(look="small", wrap=self._narrow)
        self.accept = tab_only(Button("Yes", self._accept_offer, "key"))
        self.take_back = tab_only(Button("Undo that", self.undo, "key"))
        said = grow(self.said) if self._narrow else self.said
        row(said, self.accept, self.take_back, *[STRETCH] * (not self._narrow), on=self.note)
        column(grow(self.page), self.note, self.tools, gap=4, on=self)
        self.say("")
        self._chosen()

    def speech_destination(self) -> Destination | None:
        if not (key := self.page.open_key):
            return None
        return self._service.dictation.to_box(self._manuscript.box(key), LAPTOP.key, None)

    # The box.

    def open(self, key: str, caret: int = -1) -> None:
        """With no key, it only leaves whatever is open."""
        page = self.page
        if not self.close_box():
            return
        page.choose([key])
        if not (opened := page.row_of(key)):
            return
        if self._narrow and self.height() - self.tools.sizeHint().height() < theme.scaled(
            _LEAST_PAGE
        ):
            self.cramped.emit(key)
            return
        self._clicked = caret >= 0
        self._text_id = opened.passage.text_id if opened.passage else 0
        self.box.setPlaceholderText(_PROMPTS.get(key.partition("/")[0], ""))
        self.box.start_again(self._manuscript.box(key).text)
        if 0 <= caret <= qt_length(self.box.text()):
            (cursor := self.box.textCursor()).setPosition(caret)
            self.box.setTextCursor(cursor)
        page.open_key = key
        self.box.show()
        self.box.setFocus()
        page.write(page.rows)
        self._show_the_box()

    def _select_the_word(self) -> None:
        """That of the first click, since the box that it opened wraps otherwise than the page."""
        (cursor := self.box.textCursor()).select(QTextCursor.SelectionType.WordUnderCursor)
        self.box.setTextCursor(cursor)

    def _open_quotation(self, line: Line, letter: int) -> None:
        """A name or an answer is corrected in the manuscript's list of them."""
        if key := self._manuscript.quoted_at(line, letter):
            self.cramped.emit(key) if self._narrow else self.open(key)

    def close_box(self, save: bool = True) -> bool:
        """False if its words were refused. They then stay in it."""
        page, key = self.page, self.page.open_key
        if not key:
            return True
        page.open_key, edits = "", len(self._editing.edits.done[None])
        try:
            self._manuscript.save(key) if save else self._service.drafts.discard(key)
        except ColdOpenError as error:
            page.open_key = key
            page.write(page.rows)
            self.say(str(error), problem=True)
            return False
        self._put_the_box_away()
        self._report(edits)
        return True

    def _finish(self, save: bool = True) -> None:
        """The keys go on from the row. After a click, the journal goes back to following play."""
        if self.close_box(save) and self._narrow and self._clicked:
            self.page.choose([])

    def _put_the_box_away(self) -> None:
        self.page.open_key = ""
        if self.box.hasFocus():
            self.page.setFocus()
        self.box.hide()
        self.box.start_again()
        self.page.write(self.page.rows)

    def _typed(self) -> None:
        if self.page.open_key:
            with self._refusals():
                self._manuscript.type(self.page.open_key, self.box.text())
            self._place_the_box()

    def _show_words(self) -> None:
        """Speech or a phone may change them while they are open here."""
        key = self.page.open_key
        if key and (self._editing.entry_of(key) or not self._text_id):
            draft = self._manuscript.box(key)
            self.box.show_words(draft.text, draft.awaited)
            self._place_the_box()

    def _page_written(self) -> None:
        page = self.page
        if page.open_key and not page.row_of(page.open_key):
            origin, told = self._service.story.journal(None).origin, self._text_id
            passages = filter(None, (row.passage for row in page.rows if told))
            joined = next((p.key for p in passages if origin(p.text_id) == origin(told)), "")
            self._put_the_box_away()  # a phone has joined it, or else its words wait in its draft
            self.open(joined)
        self._show_words()
        self._chosen()

    def _place_the_box(self) -> None:
        page, box = self.page, self.box
        if not page.writing and (opened := page.row_of(page.open_key)) and opened.opened:
            box.resize(page.column[1] + 8, box.height())
            layout, document = box.document().documentLayout(), box.document()
            blocks = map(document.findBlockByNumber, range(min(document.blockCount(), 60)))
            lines = sum(layout.blockBoundingRect(block).height() for block in blocks)
            frame = box.height() - box.viewport().height() + 2 * document.documentMargin()
            height = min(round(lines + frame) + 2, page.viewport().height() - theme.scaled(30))
            box.setGeometry(page.leave_gap(height).adjusted(-6, 0, 2, 0))

    def _show_the_box(self) -> None:
        if layout := self.layout():
            layout.activate()  # its buttons may have just taken some of the page's room
        self._place_the_box()
        self.page.bring_into_sight(self.box.geometry().adjusted(0, -theme.scaled(22), 0, 4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_the_box()

    def _focused(self, _: QWidget | None, new: QWidget | None) -> None:
        if new and not isinstance(new, QMenu):
            had, self._has_focus = self._has_focus, self.isAncestorOf(new)
            if had and not self._has_focus and self.close_box() and self._narrow:
                self.page.choose([])
                self.left.emit()

    def _stepped(self, change: Change) -> None:
        self.say("")
        if change.kind == "strike":  # the box's own undo may hold the words, and its draft does not
            key = self.page.open_key
            self.box.start_again(self._manuscript.box(key).text if key else "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """It claims its keys before the window's shortcuts can."""
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            job = self._job_in_the_box(event) if watched is self.box else self._job_on_page(event)
            if job:
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    job()
                return True
        return False

    def _job_in_the_box(self, key: QKeyEvent) -> Callable[[], object] | None:
        cursor, held = self.box.textCursor(), key.modifiers()
        if key.key() == Qt.Key.Key_Escape:
            return partial(self._finish, save=False)
        if key.key() in ENTER_KEYS and not held & _Held.ShiftModifier:
            inside = self._text_id and not (cursor.atStart() or cursor.atEnd())
            return self._split if inside and held & _Held.ControlModifier else self._finish
        at_the_start = cursor.atStart() and not (cursor.hasSelection() or cursor.atEnd())
        if key.key() == Qt.Key.Key_Backspace and at_the_start and not key.isAutoRepeat():
            return self._join if self._text_id else None
        return None

    def _job_on_page(self, key: QKeyEvent) -> Callable[[], object] | None:
        if not self.page.hasFocus():
            return None
        both = _Held.ControlModifier | _Held.ShiftModifier
        if key.matches(_Standard.Redo) or (key.key(), key.modifiers()) == (Qt.Key.Key_Z, both):
            return partial(self.undo, redo=True)
        return self.undo if key.matches(_Standard.Undo) else None

    # Edits.

    def undo(self, redo: bool = False) -> None:
        if self.close_box():
            with self._refusals():
                edit = self._editing.undo(redo=redo)
                self.say(f"{'Redone' if redo else 'Undone'}: {edit.label.lower()}.")
                told = filter(None, (row.passage for row in self.page.rows))
                self.page.choose((p.key for p in told if p.text_id in edit.changes), show=True)

    def _leave_out(self, by_key: bool = False) -> None:
        """Or bring back what is set aside. After a key the next is chosen, to go on from."""
        page, entries = self.page, self._entries
        after = page.rows[(page.number_of(page.chosen[-1]) or 0) + 1 :] if entries else []
        following = [row.key for row in after if row.passage and row.scene][:1]
        if entries and self.do(
            self._editing.restore if self._aside else self._editing.delete, *entries
        ):
            page.choose(following * by_key)

    def _move(self, scene: str, after: Place | None) -> None:
        if not self._aside and self.do(self._editing.move, self._entries, scene, after):
            self.page.choose(self.page.chosen, show=True)

    def _split(self) -> None:
        cursor, page = self.box.textCursor(), self.page
        if not page.open_key:
            self.open(page.chosen[0])
            self.say("Put the caret where the second passage is to begin, and split it again.")
            return
        cursor.clearSelection()
        cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
        edits = len(self._editing.edits.done[None])
        with self._refusals():
            second = self._editing.split(self._entries[0], len(cursor.selectedText()))
            self._put_the_box_away()
            page.choose([f"entry/{second}"], show=True)
            self._report(edits)

    def _join(self) -> None:
        def join() -> None:
            stays = self._editing.join(*map(Seen.of, self.page.passages))
            self.page.choose([f"entry/{stays}"], show=True)

        self.do(join)

    def _give(self, entries: Sequence[int], speaker: Person | None) -> None:
        self.do(self._editing.give_all_to, entries, speaker)

    def _accept_offer(self) -> None:
        self.do(self._manuscript.accept_offer)

    def _linked(self, link: str) -> None:
        match link.split("/"):
            case "say", entry, person:
                self._give([int(entry)], int(person))
            case "back", entry:
                self.do(self._editing.restore, int(entry))
            case "who", entry if self.close_box():
                if f"entry/{entry}" not in self.page.chosen:
                    self.page.choose([f"entry/{entry}"])
                self._show_speakers(by_its_name=True)

    def do(self, job: Callable[..., object], *values: object) -> bool:
        """An edit, after which the note says what it was, or why it was refused."""
        if self.close_box():
            edits = len(self._editing.edits.done[None])
            with self._refusals():
                job(*values)
                self._report(edits)
                return True
        return False

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except ColdOpenError as error:
            self.say(str(error), problem=True)

    # The buttons and the note.

    @property
    def _entries(self) -> list[int]:
        return [passage.entry for passage in self.page.passages]

    @property
    def _aside(self) -> bool:
        return any(
            row.passage and not row.scene for row in map(self.page.row_of, self.page.chosen) if row
        )

    @property
    def _one(self) -> Passage | None:
        return self.page.passages[0] if len(self.page.passages) == 1 else None

    def _wordings(self) -> list[str]:
        journal = self._service.story.journal(None)
        return journal.other_wordings(self._one.text_id) if self._one else []

    def _recordings(self) -> list[str]:
        heard = (passage for passage in self.page.passages if passage.clips)
        return [clip for passage in heard for clip in self._service.heard.recordings(passage)]

    def _chosen(self) -> None:
        page = self.page
        if page.open_key and page.chosen != [page.open_key] and page.row_of(page.open_key):
            self.close_box()
        told, aside = bool(page.passages), self._aside
        usable = {
            "Speaker": told,
            "Hear it": bool(self._recordings()),
            "Earlier": bool(self._wordings()),
            "Split": bool(self._one) and not aside,
            "Join": told and not aside,
            "Leave out": told,
        }
        if any(self.buttons[name].hasFocus() and not usable[name] for name in usable):
            page.setFocus()
        for name, button in self.buttons.items():
            button.setEnabled(usable[name])
        self.buttons["Leave out"].setText("Bring back" if aside else "Leave out")
        self.tools.setVisible(told or not self._narrow)

    def _report(self, edits_before: int) -> None:
        done = self._editing.edits.done[None]
        self.say(f"{done[-1].label}." if len(done) > edits_before else "", undoable=True)
        self._show_offer()

    def _show_offer(self) -> None:
        if offer := self._manuscript.offer:
            self.say(str(offer), offer=True)
        elif not self.accept.isHidden():
            self.say("")

    def say(
        self, words: str, *, problem: bool = False, undoable: bool = False, offer: bool = False
    ) -> None:
        if self.note.isAncestorOf(self.window().focusWidget() or self):
            self.page.setFocus()
        if words and words != self.said.text():
            announce(self, words)
        self.said.setText(words)
        self.said.setStyleSheet(f"color: {theme.STAMP}" * problem)
        self.accept.setVisible(offer)
        self.take_back.setVisible(undoable and self._narrow)
        self.said.setMaximumWidth(max(self.width() - theme.scaled(80), theme.scaled(200)))
        self.note.setVisible(bool(words) or not self._narrow)

    def _play(self) -> None:
        self.player.stop_playing() if self.player.playing else self.player.play(self._recordings())

    def _menu(self, name: str) -> QMenu:
        menu = QMenu(self)
        menu.setAccessibleName(name)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        guard(menu)
        return menu

    def _show_speakers(self, by_its_name: bool = False) -> None:
        menu, entries = self._menu("Speaker"), self._entries
        people = zip(self._service.people, self._service.story.players, strict=True)
        for person, name in (*people, (None, TABLE)):
            menu.addAction(literal(name), partial(self._give, entries, person))
        self._pop_up(menu, QCursor.pos() if by_its_name else None, "Speaker")

    def _show_wordings(self) -> None:
        def put_back(key: str, words: str) -> None:
            self.open(key)
            self.box.setText(words)

        menu = self._menu("Earlier wordings")
        for words in reversed(self._wordings()):
            menu.addAction(
                literal(excerpt(words, 70)), partial(put_back, self.page.chosen[0], words)
            )
        self._pop_up(menu, None, "Earlier")

    def _pop_up(self, menu: QMenu, at: QPoint | None, button: str) -> None:
        menu.popup(at or self.buttons[button].mapToGlobal(self.buttons[button].rect().bottomLeft()))

    def _show_menu(self, at: QPoint) -> None:
        menu = self._menu("The passage")
        if self.page.textCursor().hasSelection():
            menu.addAction("Copy", self.page.copy)
        if self._one:
            self.page.handouts.add_to(menu, self._one)
        menu.addSeparator()
        for button in filter(Button.isEnabled, self.buttons.values()):
            menu.addAction(button.text(), button.click)
        if not menu.isEmpty():
            menu.popup(self.page.viewport().mapToGlobal(at))
