"""The strip along the top: the menus, the story's title, Undo and the pause."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QMenuBar, QSizePolicy

from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    Elided,
    explain,
    label,
    looking,
    named,
    row,
    say,
)
from coldopen_ui.widgets.shortcuts import Shortcut, chord
from coldopen_ui.widgets.theme import compact, scaled


class _ActionButton(Button):
    def __init__(self, action: QAction) -> None:
        super().__init__("", action.trigger, "quiet")
        self._action = action
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # a menu has it too, with a key
        action.changed.connect(self._relabel)
        self._relabel()

    def _relabel(self) -> None:
        action, keys = self._action, self._action.shortcut().toString()
        self.setText(action.iconText())
        self.setEnabled(action.isEnabled())
        keys = next((each.in_full for each in Shortcut if keys in each.keys), chord(keys))
        explain(self, f"{action.toolTip()} {keys}".strip())


class TopBar(QFrame):
    def __init__(self, menus: QMenuBar, undo: QAction, room: QMenu, pause: QAction) -> None:
        super().__init__()
        self.title, self.saved = Elided(look="muted"), label(look="small", wrap=False)
        self.switched_on = Elided(look="gold")
        self.undo, self.pause = _ActionButton(undo), _ActionButton(pause)
        self.room = named(looking(Button(""), "quiet"), "The room")
        self.room.setText("The &room ▾")
        self.room.setMenu(room)
        self.room.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        explain(self.room, "The table display, phones, voice and sound")
        menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._brand = Elided("COLD OPEN ", "eyebrow")
        left = 12, self._brand, menus, self.title, self.saved
        right = self.switched_on, self.room, self.undo, self.pause, 6
        row(*left, STRETCH, *right, margin=4, on=looking(self, "bar"))

    def show_story(self, title: str, saved: str) -> None:
        self.title.setText(title)
        self.saved.setText(saved)
        self._brand.setVisible(not title or (scaled(100) <= 130 and not compact()))
        for button in (self.undo, self.pause):
            button.setVisible(bool(title))

    def show_room(self, *switched_on: str) -> None:
        say(self.switched_on, " · ".join(filter(None, switched_on)))
