"""The screen on which a story is played."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAccessible, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QStackedWidget, QWidget

from coldopen.service import Change
from coldopen.words import NAME_LIMIT
from coldopen_ui.boards.in_play import WhosWhoDialog
from coldopen_ui.display.password import PasswordCard
from coldopen_ui.display.recap import draw_recap
from coldopen_ui.games import layout_of
from coldopen_ui.games.captions import caption_of
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.journal.composer import Composer
from coldopen_ui.journal.handout import ShownPicture
from coldopen_ui.journal.panel import JournalPanel
from coldopen_ui.moves.bar import ActionBar, BarItem
from coldopen_ui.moves.curtain import save_pack
from coldopen_ui.moves.dispatcher import MoveDispatcher
from coldopen_ui.moves.entries import BOARD, with_keys
from coldopen_ui.moves.peek import Peek, PeekButton
from coldopen_ui.moves.pinned import PinnedNotes
from coldopen_ui.screens.announcer import Announcer
from coldopen_ui.screens.keyboard import Keyboard
from coldopen_ui.screens.pause import Pause
from coldopen_ui.screens.recap_button import RecapButton
from coldopen_ui.screens.story_title import StoryTitle
from coldopen_ui.screens.typed_words import Typing, prose_box
from coldopen_ui.story.controller import Controller
from coldopen_ui.story.practice import Bots
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.view import TableView
from coldopen_ui.voice.control import VoiceControl
from coldopen_ui.voice.screen import VoiceScreen
from coldopen_ui.widgets.basic import announce, column, frame, grow, label, named, row
from coldopen_ui.widgets.overlays import Notice
from coldopen_ui.widgets.shortcuts import GO_ON, Shortcut, chord
from coldopen_ui.widgets.theme import compact, scaled, side_width

if TYPE_CHECKING:
    from coldopen_ui.journal.manuscript import Manuscript, Pages

_LEAST_JOURNAL = 150
_A_CLICK = 150  # milliseconds


class PlayScreen(QWidget):
    def __init__(
        self, controller: Controller, settings: Settings, afterwards: Sequence[BarItem]
    ) -> None:
        """`afterwards` is what the bar offers once the story is over."""
        super().__init__()
        self.controller, self._settings, self._afterwards = controller, settings, afterwards
        self._values = settings.now
        self._announcer = Announcer()
        self._build()
        self._connect()
        self._moves: list[BarItem] = []
        self.bots = Bots(controller)
        self.bots.held.connect(self._offer)
        self.journal.restyle(settings.now)
        self._settle()
        self.title.catch_up()
        if controller.paused:
            self._paused(True)
        self.voice.recover()

    def lay_the_table(self) -> None:
        """Once it has its place in the window, so that no piece is painted at the wrong size."""
        self._draw()
        self._announce()

    def _build(self) -> None:
        controller, settings, story = self.controller, self._settings, self.controller.story
        self.table = TableView(settings.now, display=False)
        self.recap_button = RecapButton(self.table, controller)
        self.composer = Composer(controller)
        self.journal = JournalPanel(story, lambda: story.journal(None), controller)
        assert self.journal.mending
        self.mending = self.journal.mending
        self.bar, self.peek_button = ActionBar(self._ready), PeekButton(controller)
        self._body, self._side = QWidget(), QWidget()
        side = column(grow(self.journal), gap=0, on=self._side)
        self.dispatcher = MoveDispatcher(self, controller, settings, side)
        self.pinned = PinnedNotes(self, controller, settings, self.dispatcher.curtain.keeper)
        self.title = StoryTitle(self, controller)
        self._lay_out()
        self.notice = Notice(self, self.table)
        self._typing = typing = Typing(
            self.composer.box, self.dispatcher, controller, self.notice.say
        )
        self.dispatcher.writing = lambda: typing.under_way or self.mending.box.hasFocus()
        self._keyboard = Keyboard(self, self.table, self.composer.box, typing)
        self.picture = ShownPicture(self.table, controller)
        self.password = PasswordCard(self.table)
        self.peek = Peek(self.table, controller, settings)
        screen = VoiceScreen(self, self.composer, self.dispatcher, self.peek)
        self.voice = VoiceControl(screen, controller, settings)
        self.pause = Pause(self, controller, self.voice)
        self.mending.player = self.voice
        # The focus rests in the box, since a dead key or an input method works nowhere else.
        named(self, "The story in play").setFocusProxy(self.composer.box)
        stops = self.table.spots.entrance, self.composer.box, *self.bar.tab_stops
        for one, following in pairwise(stops):
            self.setTabOrder(one, following)

    def _lay_out(self) -> None:
        """The box and the bar are under the table. A small screen gives the bar all its width."""
        self._box_place, telling, moves = QStackedWidget(), frame("bar"), frame("bar")
        how = chord(f"Words go into the form. {GO_ON} sends it, and Esc leaves it.")
        self._box_place.addWidget(self.composer)
        self._box_place.addWidget(label(how, "muted"))
        margin = 4 if compact() else 12
        beside = row(grow(self._box_place), self.peek_button, on=telling)
        beside.setContentsMargins(margin + 2, margin, margin + 2, 0)
        row(self.bar, on=moves).setContentsMargins(margin, margin // 2 + 2, margin, margin - 2)
        grid = QGridLayout(self._body)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for line, part in enumerate((self.table, self.pinned, self.title, telling)):
            grid.addWidget(part, line, 0)
        grid.addWidget(moves, 4, 0, 1, 2 if compact() else 1)
        grid.addWidget(self._side, 0, 1, 4 if compact() else 5, 1)
        grid.setRowStretch(0, 1)
        grid.setColumnStretch(0, 1)
        column(self._body, on=self)
        self._size_the_box()

    def _size_the_box(self) -> None:
        self._box_place.setMinimumHeight(scaled(48 if compact() else 64))

    def _connect(self) -> None:
        controller, spots = self.controller, self.table.spots
        controller.changed.connect(self._move)
        for signal in (self.recap_button.shown, self.voice.changed):
            signal.connect(self._make_room)
        self._make_room()
        self.voice.changed.connect(self._ask_for_the_password)
        controller.settled.connect(self._settle)
        controller.pending_changed.connect(self._draw_pending)
        controller.looked.connect(self._draw)
        controller.recap_changed.connect(self._draw)
        self.table.looked.connect(self._look_at)
        self.dispatcher.form_reshaped.connect(
            self._share_the_side, Qt.ConnectionType.QueuedConnection
        )
        controller.overtaken.connect(self.notice.say)
        controller.skipped.connect(self.table.pieces.finish)
        controller.journal_changed.connect(self._journal_changed)
        controller.pause_changed.connect(self._paused)
        self.table.pieces.rested.connect(controller.release)
        self.table.pressed.connect(self._skip)
        spots.chosen.connect(self._work)
        spots.peek_started.connect(self._peek_at)
        spots.peek_ended.connect(self.peek.end)
        self.peek_button.pressed.connect(self._peek_as_named)
        self.peek_button.released.connect(self.peek.end)
        self.journal.manuscript_requested.connect(self.edit_journal)
        self.journal.left.connect(self.setFocus)
        self.composer.box.textChanged.connect(self.journal.page.follow)
        self.dispatcher.form_changed.connect(self._rearrange)
        self.dispatcher.curtain.lifted.connect(self._rearrange)
        self.dispatcher.curtain.lifted.connect(self._renew_the_ending)
        self._settings.changed.connect(self._restyle)
        self._keyboard.move_key.connect(self._press_key)
        self._keyboard.go_on.connect(self._go_on)
        self._keyboard.peek_key.connect(self._peek_at)

    def _make_room(self) -> None:
        self.composer.give_way(not self.recap_button.isHidden() or self.voice.status.mode != "off")

    def _ask_for_the_password(self) -> None:
        """It covers the table, whose large line would ask for something else."""
        self.password.show_password(self.voice.status.password)

    def show_whos_who(self) -> None:
        WhosWhoDialog(self, self.controller).open()

    def edit_journal(self, key: str = "") -> "Manuscript":
        from coldopen_ui.journal.manuscript import Manuscript

        def make_pages(parent: QWidget) -> "Pages":
            from coldopen_ui.exporting.preview import Preview

            return Preview(parent)

        wanted = self.journal.page.textCursor().selectedText().strip()
        whole = Manuscript(self, self.controller, self.voice, self._settings.now, make_pages)
        whole.begin(key, wanted if len(wanted) <= NAME_LIMIT else "")
        return whole

    def enter_the_journal(self) -> None:
        self.dispatcher.close_form()
        self.journal.enter()

    def stop(self) -> None:
        """The story is about to close, so nothing here may touch it again."""
        self.controller.blockSignals(True)
        self._keyboard.stop()
        self.mending.close_box()
        self.voice.close()
        for timer in self.findChildren(QTimer):
            timer.stop()
        self._settings.changed.disconnect(self._restyle)
        self.peek.end()
        self.dispatcher.close_form()
        self.dispatcher.curtain.lift()

    def _draw(self, animate: bool = False) -> None:
        controller = self.controller
        if controller.recapping:
            self.table.present(partial(draw_recap, recap=controller.service.recaps.now))
            return
        game, view = controller.story.game, controller.view
        table = TableDrawing(game, view, controller.pending, looking=controller.looking)
        self.table.present(table, animate)

    def _look_at(self, place: str) -> None:
        self._skip()
        self.controller.look_at(place)

    def _draw_pending(self) -> None:
        if not self.controller.moving:
            self._draw(animate=True)

    def _move(self, change: Change) -> None:
        self.notice.withdraw()
        self._typing.new_step()
        self._draw(animate=change.kind == "forward")
        # A die that drops into the tray has no result to wait for, and the next may follow at once.
        if self.table.pieces.moving and not self.dispatcher.tray_stays:
            self.controller.hold()

    def _settle(self) -> None:
        view = self.controller.view
        self.composer.catch_up()
        self._show_moves()
        self.journal.refresh()
        self.peek_button.catch_up()
        if view.cue != self.table.accessibleName():
            self.table.describe(view.cue, f"{view.stage}. {view.hint}")
        self._announce()

    def _announce(self) -> None:
        if QAccessible.isActive():
            things = (spot.name for spot in self.table.canvas.spots)
            if news := self._announcer.news(
                self.controller.story, self.controller.view.cue, things
            ):
                announce(self, news)

    def _show_moves(self) -> None:
        keys = layout_of(self.controller.story.game).KEYS
        self._moves = with_keys(self.dispatcher.refresh(), keys)
        self._offer()
        self.table.set_live(self.dispatcher.targets(), self.dispatcher.counted_targets())

    def _offer(self) -> None:
        story = self.controller.story
        if story.finished:
            words = f"Save the {story.game.pack_noun}…"
            authors = filter(story.changed_the_pack, self.controller.service.seats)
            saves = [BarItem(words, partial(save_pack, self, story, seat)) for seat in authors]
            boards = (replace(move, key="") for move in self._moves if move.ids[1] == BOARD)
            self.bar.offer([*self._afterwards, *saves, *boards])
        elif self.bots.waiting:
            go_on = BarItem("Go on", self.bots.go_on, "The bots are waiting for you", primary=True)
            self.bar.offer([go_on, *(replace(move, primary=False) for move in self._moves)])
        else:
            self.bar.offer(self._moves)

    def _renew_the_ending(self) -> None:
        if self.controller.story.finished:  # a board stays only for its unsent words
            self._show_moves()

    def _journal_changed(self) -> None:
        if not self.controller.moving:
            self._draw()  # the table may show a passage that has been reworded
            self.journal.refresh()
            self._renew_moves()

    def _renew_moves(self) -> None:
        """Words arrive at any moment, so this waits for a click or a menu that is under way."""
        if self.controller.moving or self.controller.signalsBlocked() or not self.dispatcher.behind:
            return
        if self.bar.menu or any(button.isDown() for button in self.bar.buttons):
            QTimer.singleShot(_A_CLICK, self, self._renew_moves)
        else:
            self._show_moves()

    def _restyle(self) -> None:
        before, now = self._values, self._settings.now
        self._values = now
        self.table.apply_settings(now)
        if (before.text_size, before.four_colours) != (now.text_size, now.four_colours):
            self._size_the_box()
            self._share_the_side()
            self.journal.restyle(now)
            self._settle()

    def _rearrange(self) -> None:
        covered = self.controller.paused or self.dispatcher.curtain.seat is not None
        uncovered = not covered and not self._body.isEnabled()
        self._body.setEnabled(not covered)
        self._box_place.setCurrentIndex(bool(prose_box(self.dispatcher.form)))
        if uncovered:
            (self.dispatcher.form or self).setFocus()
        self.bar.lend_key(bool(self.dispatcher.form))
        self._share_the_side()

    def _share_the_side(self) -> None:
        """A form takes the height that it needs, and the journal what is left, if it is enough."""
        self._side.setFixedWidth(side_width(self))
        form, room = self.dispatcher.form, self._side.height()
        if form:
            form.context.hide()
        needed = form.height_needed(self._side.width()) if form else 0
        both = room - needed >= scaled(_LEAST_JOURNAL) or not form
        self.journal.foot.setVisible(not form)
        self.journal.setVisible(both)
        if form:
            form.setMaximumHeight(needed if both else max(room, needed))
            if not both:
                told = caption_of(self.controller.story)
                form.quote(*((told.text, told.speaker) if told else ("", "")))

    def _paused(self, paused: bool) -> None:
        self.peek.end()
        self.dispatcher.curtain.lift()
        self.pause.set_paused(paused)
        self._rearrange()

    def _ready(self) -> bool:
        """A press during motion only skips it: the buttons are still the last step's.

        One during a recap only brings the table back, so that no move is made blind.
        """
        controller = self.controller
        admitted = controller.admits()
        if admitted and controller.moving:
            self.notice.say("That press only skipped the motion.")
        seen = admitted and not (controller.moving or controller.recapping)
        controller.skipped.emit()
        return seen

    def _skip(self) -> None:
        self.controller.skipped.emit()

    def _work(self, target: str, by: int) -> None:
        if self._ready() and self.peek.seat is None:  # a peek hides what would be clicked
            self.dispatcher.work(target, by)

    def _peek_as_named(self) -> None:
        """If skipping the motion changes the name, the press may have been either player's."""
        seat = self.peek_button.seat
        self._skip()
        if seat is not None and seat == self.peek_button.seat:
            self._peek_at(seat)

    def _peek_at(self, seat: int) -> None:
        if self._body.isEnabled():
            self._skip()
            self.peek.begin(seat)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only the keys that nothing else has taken arrive here."""
        if not self._body.isEnabled():
            event.ignore()
        elif Shortcut.PEEK.matches(event):
            self._peek_as_named()
        elif event.key() == Qt.Key.Key_Escape:
            self._look_at("")
            self.dispatcher.close_form()
            self.journal.leave()
            self.setFocus()
        elif self.composer.box.hasFocus() or not self.table.browse(event):
            event.ignore()

    def _press_key(self, digit: str) -> None:
        if self.peek.seat is None and self._ready() and (entry := self.bar.with_key(digit)):
            self.bar.work(entry)

    def _go_on(self, with_form: bool) -> None:
        form = None if self.controller.moving or self.controller.recapping else self.dispatcher.form
        if self.peek.seat is not None:
            return
        if form:
            form.submit()
        elif self._ready() and self.bar.gold:
            self.bar.work(self.bar.gold, with_form)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._skip()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.WindowDeactivate, QEvent.Type.Hide):
            self.peek.end()
            self.dispatcher.curtain.hand_over()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_the_side()
