"""Each game's rule help: one Markdown page, which the docs print and the app opens by topic."""

import re
from dataclasses import dataclass

import coldopen_resources
from coldopen.games import GAMES, Game

_TOPIC = re.compile(r"^<!-- topic: ([a-z_-]+) -->\n## (.+)\n", re.MULTILINE)
MARKS = (
    "**[text]** is a rule of the game’s author, **[standard]** comes from poker or the dice "
    "system that the game builds on, and **[ours]** is Cold Open’s own ruling."
)


@dataclass(frozen=True)
class Topic:
    id: str
    title: str
    markdown: str


def page(game_id: str) -> str:
    """A game with no page yet has its pitch."""
    name = f"help/{game_id}.md"
    written = (coldopen_resources.FOLDER / name).exists()
    return coldopen_resources.read(name) if written else GAMES[game_id].pitch


def introduction(game_id: str) -> str:
    return _TOPIC.split(page(game_id))[0].strip()


def credit(game: Game) -> str:
    return f"{game.credit} Cold Open is an unofficial companion, and these words are its own."


def topics(game_id: str) -> list[Topic]:
    _, *parts = _TOPIC.split(page(game_id))
    return [Topic(*parts[start : start + 3]) for start in range(0, len(parts), 3)]
