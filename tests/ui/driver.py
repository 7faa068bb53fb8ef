"""Hands for tests: they work the real widgets by clicks and keys, as a player would."""

from itertools import count, zip_longest

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog

from coldopen.bots import sensible_move
from coldopen.demo import BOT_NAMES
from coldopen_ui.moves import fields
from coldopen_ui.moves.card_slots import CardSlots
from coldopen_ui.moves.entries import BOARD
from coldopen_ui.shell.window import MainWindow
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets import theme

Key = Qt.Key
CONTROL = Qt.KeyboardModifier.ControlModifier
ALT = Qt.KeyboardModifier.AltModifier
NOTHING = Qt.KeyboardModifier.NoModifier
_CLOCKS = count(1, 1_000_000)


class Clock:
    """These hands look for a second before each press, unless a test stops the clock."""

    def __init__(self):
        self.now, self.running = 0.0, True

    def __call__(self):
        self.now += self.running
        return self.now


class Driver:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self._clock = next(_CLOCKS)
        self.clock = Clock()
        self.mouse = True
        """False makes every move with the keyboard alone."""
        self.launch()

    def launch(self, size=(1280, 720)):
        self.settings = Settings()
        self.settings.set(reduced_motion=True)
        QApplication.instance().setStyleSheet("")  # it comes last, as at a real launch
        self.window = MainWindow(self.settings)
        theme.set_style_sheet()
        if size:
            self.window.resize(*size)
        self.window.show()
        self.activate()

    def quit(self):
        for dialog in self.dialogs():
            dialog.reject()
        self.window.close()
        self.window.deleteLater()
        self.idle()

    def activate(self, window=None):
        window = window or self.window
        window.activateWindow()
        self.qtbot.waitUntil(window.isActiveWindow)

    def idle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def lay_out(self):
        """Each nested layout takes a turn of the event loop."""
        for _ in range(8):
            self.idle()

    @property
    def screen(self):
        return self.window.play

    @property
    def story(self):
        return self.window.controller.story

    def dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    def dialog(self):
        self.idle()
        top = self.dialogs()[-1]
        self.activate(top)
        return top

    def button(self, words, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        (found,) = [b for b in buttons if b.isVisible() and words in (b.text(), b.accessibleName())]
        return found

    def key(self, key, modifier=NOTHING):
        """To whatever has the focus, as a real key goes."""
        target = QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
        self.qtbot.keyClick(target, key, modifier)
        self.idle()

    def move_key(self, digit):
        self.key(Key(ord(digit)), CONTROL)

    def go_on(self):
        """The gold move, or the open form."""
        self.key(Key.Key_Return, CONTROL)

    def key_event(self, kind, key, modifier=NOTHING, text="", after=60):
        """Through the window, as the desktop sends it, so many milliseconds after the last."""
        self._clock += after
        event = QKeyEvent(kind, key, modifier, text)
        event.setTimestamp(self._clock)
        popup = QApplication.activePopupWidget()
        QApplication.sendEvent(popup.windowHandle() if popup else QApplication.focusWindow(), event)
        self.idle()

    def key_down(self, *key):
        self.key_event(QEvent.Type.KeyPress, *key)

    def key_up(self, *key):
        self.key_event(QEvent.Type.KeyRelease, *key)

    def repeat(self, *key):
        """Repeats as X11 can send them: unflagged, each a release and a press at one instant."""
        for _ in range(4):
            self.key_up(*key)
            self.key_event(QEvent.Type.KeyPress, *key, after=0)

    def hold(self, *key):
        self.key_down(*key)
        self.repeat(*key)
        self.key_up(*key)

    def double_click(self, widget, clicks=2, at=None):
        """At one place on the desktop, so that a later click meets whatever is there by then."""
        place = widget.mapToGlobal(at or widget.rect().center())
        for pause in (1000, *[40] * (clicks - 1)):
            top = QApplication.activePopupWidget() or QApplication.activeModalWidget()
            top = top or self.window
            where = top.mapFromGlobal(place)
            click = top.windowHandle(), Qt.MouseButton.LeftButton, NOTHING, where
            QTest.mousePress(*click, pause)
            QTest.mouseRelease(*click, 20)
            self.idle()

    def type(self, text):
        for character in text:
            if character == "\n":
                self.key(Key.Key_Return)
            else:  # QTest can only press the keys of Latin-1
                key = ord(character.upper()) if character.isascii() else 0
                for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                    target = QApplication.activePopupWidget() or QApplication.focusWidget()
                    assert target, [d.accessibleDescription() for d in self.dialogs()]
                    QApplication.sendEvent(target, QKeyEvent(kind, key, NOTHING, character))

    def reach(self, widget):
        """Put the focus on a widget, with Tab alone if there is no mouse."""
        if self.mouse:
            widget.setFocus()
        for _ in range(150):
            if widget.hasFocus():
                return
            self.qtbot.keyClick(QApplication.focusWidget() or self.window, Key.Key_Tab)
        raise AssertionError(f"Tab never reaches {widget.accessibleName() or widget}.")

    def press(self, button):
        assert button.isVisible()
        assert button.isEnabled()
        if self.mouse:
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # it may be new
            self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(12, 12))
            self.idle()
        else:
            self.reach(button)
            self.key(Key.Key_Space if button.isCheckable() else Key.Key_Return)

    def click_table(self, target, button=Qt.MouseButton.LeftButton):
        spot = [b for b in self.screen.table.spots.buttons if b.spot.target == target][-1]
        self.qtbot.mouseClick(spot, button)
        self.idle()

    def set_up(self, game, players, options=None):
        """From the start screen to the first step."""
        names = BOT_NAMES[:players] if isinstance(players, int) else players
        self.press(self.window.start.play_buttons[game])
        setup = self.window.setup
        for box, name in zip_longest(setup.names, names, fillvalue=""):
            if name or box.text():  # the last group may have been larger
                self.fill_in(box, name)
        for name, value in (options or {}).items():
            setup.rules[name].set_value(value)
        self.press(setup.start)

    def open(self, story):
        """Carry on with a story that a test has played so far."""
        story.close()
        self.window.open_story(story.path)
        self.idle()

    def fill_in(self, box, text):
        self.reach(box)
        self.key(Key.Key_A, CONTROL)
        self.key(Key.Key_Delete)
        self.type(text)

    def tell(self, text):
        if self.screen.dispatcher.form:
            self.key(Key.Key_Escape)
        self.screen.setFocus()
        self.type(f"{text}\n")

    def play_out(self, rng, steps=None):
        """Let sensible bots choose the moves, and make each through the widgets."""
        while self.story.step != steps and not self.story.finished:
            move = sensible_move(self.story, [*self.story.state.seats, None], rng)
            self.make(move.seat, move.offer_id, move.values)

    def make(self, who, offer_id, values=None):
        """Make a move through the bar, its menus, the curtain and the form."""
        screen, before = self.screen, self.story.state
        screen.controller.skipped.emit()
        offer = next(offer for offer in self.story.offers(who) if offer.id == offer_id)
        form = screen.dispatcher.form
        if offer.secret:
            form = self._behind_the_curtain(who, offer)
        elif offer.place == "menu" or offer.kind == "override":
            self.from_the_menu(offer_id, who)
            form = screen.dispatcher.form if self.story.state is before else None
        elif not (form and (form.who, form.offer) == (who, offer)):
            self._point_at(offer, values or {})
            self._choose(lambda w, o: o == offer and (w == who or o.kind == "aside"), bool(values))
            form = screen.dispatcher.form if self.story.state is before else None
        if form:
            for name, value in (values or {}).items():
                if not (form.fields[name].isHidden() and form.fields[name].value() == value):
                    self._set(form.fields[name], value)
            if self.story.state is before:  # the last real card sends its form
                self.press(form.confirm)
        if screen.dispatcher.curtain.seat is not None:
            self.key(Key.Key_Escape)
        assert self.story.state is not before, (offer_id, values, form)

    def _point_at(self, offer, values):
        """Choose the card that a move is made on."""
        for wanted in offer.inputs[:1]:
            if getattr(wanted, "sends", False) and wanted.name in values:
                (chosen,) = (c for c in wanted.choices if c.name == values[wanted.name])
                self.window.controller.look_at(chosen.target)

    def from_the_menu(self, offer_id, who=None):
        commands = self.window.commands
        commands.table.aboutToShow.emit()
        actions = *commands.table.actions(), *commands.overrides.actions()
        next(action for action in actions if action.data() == [who, offer_id]).trigger()
        self.idle()

    def _choose(self, wanted, with_form=False):
        def holds(entry):
            if entry.children:
                return any(map(holds, entry.children))
            who, offer_id = entry.ids
            return any(wanted(who, o) for o in self.story.offers(who) if o.id == offer_id)

        bar = self.screen.bar
        if drawn := next((e for e in self.screen._moves if e.on_the_table and holds(e)), None):
            bar.work(next(filter(holds, drawn.children), drawn), with_form)
            return
        button = next(button for button in bar.buttons if holds(button.entry))
        entry = button.entry
        if with_form and entry.with_form:
            self.reach(button)
            self.key(Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
        elif self.mouse or not entry.key:
            self.press(button)
        else:
            self.move_key(entry.key)
        while entry.children:
            index = next(n for n, child in enumerate(entry.children) if holds(child))
            menu, entry = QApplication.activePopupWidget(), entry.children[index]
            while menu.activeAction() is not menu.actions()[index]:
                self.key(Key.Key_Down)
            self.key(Key.Key_Return)
        self.activate()

    def open_board(self, seat=0):
        self.press(next(b for b in self.screen.bar.buttons if b.entry.ids == (seat, BOARD)))
        curtain = self.screen.dispatcher.curtain
        if not curtain.desk:
            self.key(Key.Key_Return)
        self.idle()
        return curtain.desk.board

    def _behind_the_curtain(self, who, offer):
        curtain = self.screen.dispatcher.curtain
        self._choose(lambda w, o: (w, o.group, o.secret) == (who, offer.group, True))
        self.key(Key.Key_Return)
        if not (curtain.form and curtain.form.offer == offer):
            buttons = curtain.findChildren(QAbstractButton)
            self.press(next(b for b in buttons if b.property("offer") == offer.id))
        return curtain.form

    def enter_cards(self, field, cards):
        entry = field.parentWidget()
        self.reach(entry)
        if not cards:
            self.press(entry.skip) if self.mouse else self.type("-")
        for card in cards:
            self.press(entry.deck.buttons[card]) if self.mouse else self.type(card)

    def _set(self, field, value):
        match field:
            case fields.Buttons() if isinstance(value, list | tuple):
                for name, button in field.buttons.items():
                    if button.isChecked() != (name in value):
                        self.press(button)
            case fields.Buttons() if self.mouse:
                self.press(field.buttons[value])
            case fields.Buttons():
                self.reach(next((b for b in field.buttons.values() if b.isChecked()), field))
                self.key(Key.Key_Space)
                for key in [Key.Key_Down] * len(field.buttons) + [Key.Key_Up] * len(field.buttons):
                    if field.value() != value:
                        self.key(key)
            case fields.Several():
                for name, tick in field.ticks.items():
                    if tick.isChecked() != (name in value):
                        self.press(tick)
                for name in set(value) - set(field.value()):
                    self.reach(field.box)
                    self.key(Key.Key_Down)
                    downs = [Key.Key_Down] * field.box.findData(name)
                    for key in (Key.Key_Home, *downs, Key.Key_Return):
                        self.qtbot.keyClick(field.box.view(), key)
                    self.activate()
            case fields.DropDown():
                self.reach(field.box)
                self.key(Key.Key_Home)
                for _ in range(field.box.findData(value)):
                    self.key(Key.Key_Down)
            case fields.Switch() if field.value() != value:
                self.press(field.box)
            case fields.Stepper():
                self.fill_in(field.box, str(value))
            case CardSlots():
                self.enter_cards(field, value)
            case fields.Typed():
                self.fill_in(
                    field.box, value if isinstance(value, str) else " ".join(map(str, value))
                )
