"""The first screen: the games, and the stories to resume. It loads no rules."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from coldopen.games import GAMES, Game
from coldopen_ui.games.emblems import SIZE, emblem_of
from coldopen_ui.library.story_list import StoryList
from coldopen_ui.table import pixmaps
from coldopen_ui.table.art import Art
from coldopen_ui.table.art.shapes import FeltArt
from coldopen_ui.table.box import Box
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    column,
    frame,
    grow,
    label,
    looking,
    named,
    row,
    scrolling,
)
from coldopen_ui.widgets.theme import compact


@dataclass(frozen=True)
class EmblemArt(Art):
    game: str
    spill = 0

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        scale = min(box.width() / SIZE[0], box.height() / SIZE[1], 1.5)
        painter.translate(box.center())
        painter.scale(scale, scale)
        for art, place, tilt in emblem_of(self.game):
            painter.save()
            painter.translate(place.cx, place.cy)
            painter.rotate(tilt)
            pixmaps.draw(painter, art, Box.around(0, 0, place.w, place.h).rect, look)
            painter.restore()


class Painted(QFrame):
    def __init__(self, art: Art, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._art = art

    def paintEvent(self, event: QPaintEvent) -> None:
        density, width, height = self.devicePixelRatioF(), self.width(), self.height()
        with QPainter(self) as painter:
            painter.drawPixmap(
                0, 0, pixmaps.pixmap(self._art, width, height, density, Look(), density)
            )


class Felt(Painted):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(FeltArt(), parent)


class StartScreen(QWidget):
    game_chosen = Signal(str, bool)
    """A game's id, and whether it is for practice."""
    workshop_chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.story_list, felt, side = StoryList(), Felt(), frame("bar")
        self.play_buttons: dict[str, Button] = {}
        heading = label("What are we playing tonight?", "title")
        about = label(
            "Nobody needs to know the rules. Pick a game, type your names, start.", "muted"
        )
        games = column(*map(self._card, GAMES.values()), gap=12)
        self.workshop = Button("The workshop", self.workshop_chosen.emit)
        own = row(self.workshop, grow(label("Write your own missions and packs.", "muted")), gap=12)
        page = column(heading, about, 8, grow(games), 8, own, gap=4, margin=10 if compact() else 28)
        column(scrolling(page), on=felt)
        column(self.story_list, margin=16, on=side)
        row(grow(felt, 3), grow(side, 2), gap=0, on=self)
        named(self, "Games and stories").setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def _card(self, game: Game) -> QFrame:
        card = looking(QFrame(), "card")
        play = Button("Play", partial(self.game_chosen.emit, game.id, False), "primary")
        practise = Button("Practise alone", partial(self.game_chosen.emit, game.id, True), "quiet")
        play.setAccessibleName(f"Play {game.title}")
        practise.setAccessibleName(f"Practise {game.title} alone")
        play.setMinimumWidth(80 if compact() else 110)
        self.play_buttons[game.id] = play
        players = label(f"{game.players[0]} to {game.players[-1]} players", "gold", wrap=False)
        title, pitch = label(game.title, "heading"), label(game.pitch, "muted")
        words = column(
            STRETCH, title, pitch, 6, row(play, practise, STRETCH, players), STRETCH, gap=2
        )
        emblem = Painted(EmblemArt(game.id))
        emblem.setMinimumSize(1 if compact() else 150, 90)
        row(grow(emblem), grow(words, 2), 8, gap=14, margin=8, on=card)
        return card
