"""The strip along the top: the menus, the story's title, and the commands most often wanted."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenuBar, QSizePolicy

from coldopen_ui.widgets.basic import Button, Elided, explain, label, looking, row
from coldopen_ui.widgets.shortcuts import Shortcut, chord
from coldopen_ui.widgets.theme import compact, scaled

_GAPS = 60


class TopBar(QFrame):
    """A button shows its action's icon text."""

    def __init__(
        self,
        menus: QMenuBar,
        actions: Sequence[QAction],
        always: Sequence[QAction],
        spare: Sequence[QAction],
    ) -> None:
        """Of the actions, only those in `always` show while no story is open.

        The `spare` ones give way, first to last, when the window is too narrow for them all.
        """
        super().__init__()
        self.title, self.saved = Elided(look="muted"), label(wrap=False)
        self.buttons = {action: Button("", action.trigger, "quiet") for action in actions}
        self._always, self._spare = always, spare
        self._menus = menus
        menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for action, button in self.buttons.items():
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the menus have them all, with keys
            action.changed.connect(self._changed)
            self._relabel(action)
        self._brand = Elided("COLD OPEN ", "eyebrow")
        left = row(12, self._brand, menus)
        right = row(*self.buttons.values(), gap=0)
        row(left, self.title, right, self.saved, 6, margin=4, on=looking(self, "bar")).setStretch(
            1, 1
        )
        self._fit()

    def show_story(self, title: str, saved: str) -> None:
        self.title.setText(title)
        self.saved.setText(saved)
        self._brand.setVisible(not title or (scaled(100) <= 130 and not compact()))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        shown = [action for action in self.buttons if self.title.text() or action in self._always]
        room = self.width() - self._menus.sizeHint().width() - self.saved.sizeHint().width() - _GAPS
        for action in self._spare:
            if action in shown and sum(self.buttons[a].sizeHint().width() for a in shown) > room:
                shown.remove(action)
        for action, button in self.buttons.items():
            button.setVisible(action in shown)

    def _changed(self) -> None:
        action = self.sender()
        assert isinstance(action, QAction)
        self._relabel(action)
        self._fit()

    def _relabel(self, action: QAction) -> None:
        button, keys = self.buttons[action], action.shortcut().toString()
        button.setText(action.iconText().rstrip("…"))
        button.setEnabled(action.isEnabled())
        keys = next((each.in_full for each in Shortcut if keys in each.keys), chord(keys))
        explain(button, f"{action.toolTip()} {keys}".strip())
