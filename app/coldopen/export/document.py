"""The case file as every writer sees it. All of its text is plain, never markup."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, is_dataclass, replace
from datetime import datetime
from functools import cache, partial
from itertools import groupby
from typing import Any, Literal

from pydantic import BaseModel

from coldopen.engine.events import Dice
from coldopen.engine.views import Character, Clue, Panel
from coldopen.games import Game
from coldopen.journal.scenes import Line, Passage
from coldopen.pieces.cards import Card, labels
from coldopen.pieces.poker import best_hand
from coldopen.words import clean, count, isolated, joined, sentence

CARD_LABEL = re.compile(r"((?:10|[2-9JQKA])[♠♥♦♣])")
RED_SUITS = ("♥", "♦")
_WHOLE_HAND = 5
_MOST_ON_A_COVER = 3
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
    plays: tuple[str, ...] = ()
    """The names of their characters."""

    @property
    def part(self) -> str:
        part = joined(", then ", self.plays) or self.role
        return part if self.seated else f"{isolated(part)}, earlier on"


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
    def explained(self) -> str:
        """A switch describes what it does when on, which would read as what the table did."""
        unused = self.value is False and self.description
        return f"If on: {self.description}" if unused else self.description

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

    @property
    def runs(self) -> list[list[Line]]:
        """Lines that run on as one paragraph. Only the first of each has dice, or is cancelled."""
        runs: list[list[Line]] = []
        for line in self.lines:
            if not runs or line.dice or line.cancelled or not _may_run_on(runs[-1][-1]):
                runs.append([])
            runs[-1].append(line)
        return runs

    @property
    def hands(self) -> list[tuple[Card, ...]]:
        """The cards to draw in the margin: a board, or two hands that meet."""
        return [line.cards for line in self.lines if len(line.cards) == _WHOLE_HAND][:2]


def _may_run_on(line: Line) -> bool:
    return not line.cancelled and worded(line).endswith(".")


@dataclass(frozen=True)
class Dossier:
    """A character, as they came into the story."""

    key: str
    name: str
    player: str
    rank: str
    answers: tuple[tuple[str, str], ...]
    record: tuple[str, ...]
    """Their earlier missions."""
    lines: tuple[Line, ...]
    """The journal's lines, which it stands for."""

    @property
    def particulars(self) -> str:
        played = "" if self.player == self.name else f"Played by {isolated(self.player)}"
        return " · ".join(filter(None, (played, self.rank)))

    @property
    def entries(self) -> list[tuple[str, str]]:
        return [*self.answers, *(("Served in", mission) for mission in self.record)]


Item = Passage | Line | Dossier


@dataclass(frozen=True)
class PrintedScene:
    heading: str
    name: str
    """What the table called it."""
    subtitle: str
    items: tuple[Item, ...]

    @property
    def title(self) -> str:
        return joined(" · ", (self.heading, self.name or self.subtitle))

    @property
    def note(self) -> str:
        """The subtitle, where a name has taken its place in the title."""
        return self.subtitle if self.name else ""

    @property
    def blocks(self) -> list[Item | Log]:
        blocks: list[Item | Log] = []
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
        return joined(" · ", (self.holder, self.panel.title))

    @property
    def lines(self) -> list[Line]:
        cards = tuple(card for card in self.panel.cards if card)
        pictured = Line("", cards=cards, dice=self.panel.dice, names_its_cards=False)
        return [*([pictured] if cards or self.panel.dice else []), *map(Line, self.panel.lines)]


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
    scenes: tuple[PrintedScene, ...]
    clues: tuple[Clue, ...]
    ending: str
    """Empty if the story has not ended, or ended without a verdict."""
    house_rules: tuple[HouseRule, ...]
    set_aside: tuple[Passage, ...]
    secrets: tuple[Secret, ...]
    pack: str = ""
    """The title of the mission or pack, unless the table made up its own."""
    characters: tuple[Character, ...] = ()
    missions: tuple["Document", ...] = ()
    """With these it is a book, and has no scenes of its own."""
    plain: "Document | None" = None
    """If any words run right to left, the same without the marks that fence them in."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, str | tuple) and name != "missions":
                object.__setattr__(self, name, cleaned(value))

    @property
    def stories(self) -> tuple["Document", ...]:
        return self.missions or (self,)

    @property
    def headline(self) -> str:
        """The title that setup suggests gives way to the mission's: a cover has the rest of it."""
        suggested = rf"{re.escape(self.game.title)}, \d+ \w+ \d{{4}}"
        return self.pack if self.pack and re.fullmatch(suggested, self.title) else self.title

    @property
    def cover_title(self) -> str:
        """The headline, for large type: a date at its end stays on one line."""
        return re.sub(r", (\d+) (\w+) (\d{4})$", ", \\1\u00a0\\2\u00a0\\3", self.headline)

    @property
    def subtitle(self) -> str:
        if len(self.missions) > _MOST_ON_A_COVER:
            return count(len(self.missions), *self.game.story_noun)
        if self.missions:
            return " · ".join(isolated(mission.headline) for mission in self.missions)
        named = self.pack.casefold() in self.headline.casefold()
        return "" if named else f"{sentence(self.game.pack_noun)}: {isolated(self.pack)}"

    @property
    def number(self) -> str:
        return f"{self.uuid[:4]}-{self.uuid[4:8]}".upper()

    @property
    def date(self) -> str:
        days = sorted(story.created.astimezone() for story in self.stories)
        return " to ".join(dict.fromkeys(f"{day.day} {day:%B %Y}" for day in (days[0], days[-1])))

    @property
    def status(self) -> str:
        return "Case closed" if self.finished else "Case open"

    @property
    def exhibit(self) -> tuple[tuple[Card, ...], Dice | None]:
        """For the cover: the best of the last hands, or the pool that dominated the last roll."""
        for scene in reversed(self.stories[-1].scenes):
            lines = [item for item in scene.items if isinstance(item, Line) and not item.secret]
            if rolls := [line.dice for line in lines if line.dice]:
                return (), max(rolls[-1], key=lambda pool: pool.dominant)
            if hands := [line.cards for line in lines if len(line.cards) == _WHOLE_HAND]:
                return max(hands, key=best_hand), None
        return (), None

    def each_story(self, progress: Progress) -> Iterator[tuple["Document", Progress]]:
        """Each with a progress of its own, which counts towards the whole."""
        before, total = 0, sum(len(story.scenes) for story in self.stories)
        for story in self.stories:
            yield story, partial(_onward, progress, before, total)
            before += len(story.scenes)

    def each_scene(self, progress: Progress) -> Iterator[tuple[int, PrintedScene]]:
        """Numbered from 1."""
        total = len(self.scenes)
        for number, scene in enumerate(self.scenes, 1):
            progress(number - 1, total)
            yield number, scene
        progress(total, total)


def _onward(progress: Progress, before: int, total: int, done: int, _: int) -> None:
    progress(before + done, total)


def is_mechanics(item: Item) -> bool:
    return isinstance(item, Line) and item.weight == "mechanics"


def teller(passage: Passage) -> str:
    return isolated(passage.character) or passage.byline[0]


def marks(item: Passage | Line) -> list[str]:
    return ["secret"] * item.secret + ["cancelled"] * item.cancelled


def byline(passage: Passage) -> list[str]:
    """What follows the teller's name, for a format without pictures."""
    return [*passage.byline[1:], *marks(passage)]


def worded(line: Line) -> str:
    """The line for a format without pictures: its cards follow, unless it names them all."""
    cards = "" if line.names_its_cards else labels(line.cards)
    return joined(" ", (*(f"({mark})" for mark in marks(line)), line.text, cards))


def run_on(lines: Iterable[Line]) -> str:
    return joined(" ", map(worded, lines))


def tally(pool: Dice) -> str:
    successes = count(pool.successes, "success", "successes")
    return f"{successes}, dominant" if pool.dominant else successes


def spoken(run: Sequence[Line]) -> str:
    """A run of lines under its dice, for a format without pictures."""
    dice = " · ".join(
        " ".join(
            [f"{isolated(pool.label)}:", *map(str, pool.faces), *["(dominant)"] * pool.dominant]
        )
        for pool in run[0].dice
    )
    return "\n".join(filter(None, (dice, run_on(run))))


def cleaned(value: Any) -> Any:
    """The value, with each plain string in it cleaned like typed text, however deep it lies.

    A story that another program has changed may hold anything.
    """
    kind: type = type(value)
    if kind is str:
        return value if value.isprintable() else clean(value)
    if kind is tuple:
        return tuple(map(cleaned, value))
    if not _has_fields(kind):
        return value
    changes = {name: new for name, old in vars(value).items() if (new := cleaned(old)) != old}
    if not changes:
        return value
    is_model = isinstance(value, BaseModel)
    return value.model_copy(update=changes) if is_model else replace(value, **changes)


@cache
def _has_fields(kind: type) -> bool:
    return issubclass(kind, BaseModel) or is_dataclass(kind)
