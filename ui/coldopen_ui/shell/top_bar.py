"""The strip along the top: the menus, the story's title, and the commands most often wanted."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenuBar, QSizePolicy

from coldopen_ui.widgets.basic import Button, Elided, label, looking, row, tip
from coldopen_ui.widgets.theme import scaled


class TopBar(QFrame):
    """A button shows its action's icon text."""

    def __init__(
        self, menus: QMenuBar, actions: Sequence[QAction], always: Sequence[QAction]
    ) -> None:
        """Of the actions, only those in `always` show while no story is open."""
        super().__init__()
        self.title, self.saved = Elided(look="muted"), label(wrap=False)
        self.buttons = {action: Button("", action.trigger, "quiet") for action in actions}
        self._always = always
        menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        for action, button in self.buttons.items():
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the menus have them all, with keys
            action.changed.connect(self._relabel)
        self._brand = Elided("COLD OPEN ", "eyebrow")
        left = row(12, self._brand, menus)
        right = row(*self.buttons.values(), gap=0)
        row(left, self.title, right, self.saved, 6, margin=4, on=looking(self, "bar")).setStretch(
            1, 1
        )
        self._relabel()

    def show_story(self, title: str, saved: str) -> None:
        self.title.setText(title)
        self.saved.setText(saved)
        self._brand.setVisible(not title or scaled(100) <= 130)  # large text needs its room
        for action, button in self.buttons.items():
            button.setVisible(bool(title) or action in self._always)

    def _relabel(self) -> None:
        for action, button in self.buttons.items():
            button.setText(action.iconText().rstrip("…"))
            button.setEnabled(action.isEnabled())
            button.setToolTip(tip(f"{action.toolTip()} {action.shortcut().toString()}"))
