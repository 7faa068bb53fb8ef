"""The workshop: the packs that there are, and the board on which one is written."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from coldopen.games import Game
from coldopen.packs import shelf
from coldopen.packs.shelf import Shelved
from coldopen.packs.workshop import PackDraft
from coldopen_ui.screens.house_rules import unlisted_packs
from coldopen_ui.screens.pack_editor import PackEditor
from coldopen_ui.screens.start import Felt
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    Elided,
    column,
    empty,
    frame,
    grow,
    label,
    named,
    row,
    scrolling,
)
from coldopen_ui.widgets.dialogs import reporting_errors


class WorkshopScreen(Felt):
    left = Signal()
    play_requested = Signal(str, object)
    """A game's id, and the pack to set it up with."""
    written = Signal(Path)
    """The editor has closed on this file."""

    def __init__(self) -> None:
        super().__init__()
        self._then: Callable[[], object] = self.refresh
        self.editor: PackEditor | None = None
        self._page = column(margin=18, on=self)
        named(self, "The workshop").setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.refresh()

    def refresh(self) -> None:
        if self.editor:
            return
        self.setFocus()
        empty(self._page)
        about = "Work is saved as you type, and listed at setup. Drop a friend’s file to add it."
        head = row(
            label("The workshop", "title", wrap=False), STRETCH, Button("Back", self.left.emit)
        )
        games = row(gap=16)
        for game in shelf.games_with_packs():
            games.addWidget(self._shelf(game), 1)
        self._page.addLayout(column(head, label(about, "muted"), gap=2))
        self._page.addLayout(games, 1)
        if unlisted := unlisted_packs():
            self._page.addWidget(label(unlisted, "gold"))

    def prepare(self, game: Game, pack: Path | None) -> PackEditor | None:
        """Go straight to the board of that pack, or of a new one, and leave from there."""
        self._then = self.left.emit
        with reporting_errors(self, f"That {game.pack_noun} cannot be opened"):
            if pack:
                self._edit(PackDraft.open(pack, game))
            elif blank := shelf.model_of(game).fresh():
                self._edit(PackDraft(blank))
        return self.editor

    def leave(
        self, then: Callable[[], object], otherwise: Callable[[], None] = lambda: None
    ) -> None:
        """Close the editor, but ask first if that would lose anything."""

        def close() -> None:
            if editor := self.editor:
                editor.stop()
                self.editor = None
                if editor.path:
                    self.written.emit(editor.path)
            then()

        if self.editor:
            self.editor.before_leaving(close, otherwise)
        else:
            then()

    def _shelf(self, game: Game) -> QWidget:
        card, packs = frame("card"), sorted(shelf.packs_for(game), key=lambda each: each.stock)
        packs = [each for each in packs if not (each.stock and each.pack.blank)]
        head = row(grow(label(game.title, "heading")))
        if blank := shelf.model_of(game).fresh():
            write = Button(
                f"Write a {game.pack_noun}", lambda: self._edit(PackDraft(blank)), "primary"
            )
            head.addWidget(write)
        lines = column(*map(self._line, packs), STRETCH, gap=14)
        column(head, 4, scrolling(lines), margin=14, on=card)
        return card

    def _line(self, each: Shelved) -> QWidget:
        title, line = each.pack.title, QWidget()
        words = "Edit a copy" if each.stock else "Copy"
        buttons = [Button(words, partial(self._copy, each))]
        if not each.stock:
            buttons.insert(0, Button("Edit", partial(self._open, each)))
        for button in buttons:
            named(button, f"{button.text()}: {title}")
        whose = "Comes with Cold Open" if each.stock else f"Yours, saved as “{each.path.stem}”"
        head = row(grow(column(Elided(title, "strong"), Elided(whose, "small"), gap=0)), *buttons)
        about = label(each.pack.about, "muted")
        about.setMinimumWidth(1)
        column(head, *[about] * bool(each.pack.about), gap=2, on=line).setContentsMargins(
            0, 0, 6, 0
        )
        return line

    def _copy(self, each: Shelved) -> None:
        with reporting_errors(self, f"That {each.game.pack_noun} cannot be copied"):
            self._edit(PackDraft.copy(each.pack, each.path))

    def _open(self, each: Shelved) -> None:
        with reporting_errors(self, f"That {each.game.pack_noun} cannot be opened"):
            self._edit(PackDraft.open(each.path, each.game))

    def _edit(self, draft: PackDraft) -> None:
        empty(self._page)
        self.editor = PackEditor(self, draft)
        self.editor.done.connect(lambda: self.leave(self._then))
        self.editor.play_requested.connect(self.play_requested)
        self._page.addWidget(self.editor)
        self.editor.show()
        self.editor.board.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.editor:
            self.leave(self._then)
        else:
            self.left.emit()
