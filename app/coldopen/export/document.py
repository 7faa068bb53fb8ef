"""The case file as every writer sees it. All of its text is plain, never markup."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Literal

from coldopen.engine.events import Dice
from coldopen.engine.views import Clue, Panel
from coldopen.export.cleaning import cleaned
from coldopen.games import Game
from coldopen.journal.scenes import Line, Passage
from coldopen.pieces.cards import Card, labels
from coldopen.pieces.poker import best_hand
from coldopen.service import bylines
from coldopen.words import count

Order = Literal["play", "story"]
Progress = Callable[[int, int], None]
"""Told how many scenes are done, and how many there are. It may raise, to stop the export."""


def unwatched(done: int, total: int) -> None:
    """The progress of an export that nobody watches."""


@dataclass(frozen=True)
class Choices:
    story_only: bool = False
    order: Order = "play"
    secrets: bool = False

    def __str__(self) -> str:
        parts = [f"In {self.order} order", "story only" if self.story_only else "with mechanics"]
        return ", ".join(parts + ["secrets included"] * self.secrets)


@dataclass(frozen=True)
class Member:
    name: str
    seat: int
    role: str
    seated: bool
    """False for someone who handed the seat on."""

    @property
    def part(self) -> str:
        return self.role if self.seated else f"{self.role}, earlier on"


@dataclass(frozen=True)
class HouseRule:
    name: str
    title: str
    value: object
    description: str
    changed: bool
    none_is: str
    """What it means to leave the rule unset."""

    @property
    def setting(self) -> str:
        if isinstance(self.value, bool):
            return "On" if self.value else "Off"
        return (
            self.none_is if self.value is None else str(self.value).replace("_", " ").capitalize()
        )


@dataclass(frozen=True)
class Log:
    """Mechanics that follow one another, which writers set as one quiet block."""

    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Scene:
    heading: str
    name: str
    """What the table called it."""
    subtitle: str
    items: tuple[Passage | Line, ...]

    @property
    def title(self) -> str:
        return " · ".join(filter(None, (self.heading, self.name or self.subtitle)))

    @property
    def note(self) -> str:
        """The subtitle, where a name has taken its place in the title."""
        return self.subtitle if self.name else ""

    @property
    def blocks(self) -> list[Passage | Line | Log]:
        blocks: list[Passage | Line | Log] = []
        for mechanics, items in groupby(self.items, is_mechanics):
            if mechanics:
                blocks.append(Log(tuple(item for item in items if isinstance(item, Line))))
            else:
                blocks += items
        return blocks


@dataclass(frozen=True)
class Secret:
    holder: str
    panel: Panel

    @property
    def title(self) -> str:
        return f"{self.holder} · {self.panel.title}"

    @property
    def lines(self) -> list[Line]:
        cards = tuple(card for card in self.panel.cards if card)
        pictured = [Line("", cards=cards, dice=self.panel.dice)] if cards or self.panel.dice else []
        return pictured + [Line(text) for text in self.panel.lines]


@dataclass(frozen=True)
class Document:
    uuid: str
    title: str
    game: Game
    created: datetime
    finished: bool
    stage: str
    choices: Choices
    cast: tuple[Member, ...]
    scenes: tuple[Scene, ...]
    clues: tuple[Clue, ...]
    ending: str
    """Empty if the story has not ended, or ended without a verdict."""
    house_rules: tuple[HouseRule, ...]
    set_aside: tuple[Passage, ...]
    secrets: tuple[Secret, ...]

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, str | tuple):
                object.__setattr__(self, name, cleaned(value))

    @property
    def number(self) -> str:
        return f"{self.uuid[:4]}-{self.uuid[4:8]}".upper()

    @property
    def date(self) -> str:
        day = self.created.astimezone()
        return f"{day.day} {day:%B %Y}"

    @property
    def status(self) -> str:
        return "Case closed" if self.finished else "Case open"

    @property
    def exhibit(self) -> tuple[tuple[Card, ...], Dice | None]:
        """For the cover: the best of the last hands, or the pool that dominated the last roll."""
        for scene in reversed(self.scenes):
            lines = [item for item in scene.items if isinstance(item, Line) and not item.secret]
            if rolls := [line.dice for line in lines if line.dice]:
                return (), max(rolls[-1], key=lambda pool: pool.dominant)
            if hands := [line.cards for line in lines if len(line.cards) == 5]:
                return max(hands, key=best_hand), None
        return (), None

    def each_scene(self, progress: Progress) -> Iterator[tuple[int, Scene]]:
        """Numbered from 1."""
        total = len(self.scenes)
        for number, scene in enumerate(self.scenes, 1):
            progress(number - 1, total)
            yield number, scene
        progress(total, total)


def is_mechanics(item: Passage | Line) -> bool:
    return isinstance(item, Line) and item.weight == "mechanics"


def teller(passage: Passage) -> str:
    return bylines.byline(passage)[0]


def marks(item: Passage | Line) -> list[str]:
    return ["secret"] * item.secret + ["cancelled"] * item.cancelled


def byline(passage: Passage) -> list[str]:
    """What follows the teller's name, for a format without pictures."""
    return [*bylines.byline(passage)[1:], *marks(passage)]


def worded(line: Line) -> str:
    """The line for a format without pictures: its cards follow, unless it names them all."""
    named = all(card.label in line.text or card.name in line.text for card in line.cards)
    parts = (*(f"({mark})" for mark in marks(line)), line.text, "" if named else labels(line.cards))
    return " ".join(filter(None, parts))


def tally(pool: Dice) -> str:
    successes = count(pool.successes, "success", "successes")
    return f"{successes}, dominant" if pool.dominant else successes


def spoken(pool: Dice) -> str:
    return f"{pool.label}: {' '.join(map(str, pool.faces))} ({tally(pool)})"


def runs_backwards(text: str, otherwise: bool = False) -> bool:
    """Whether text runs right to left. Its first letter decides, as it does in a browser."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), otherwise)
