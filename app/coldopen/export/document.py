"""A story as it is exported, before it is laid out. All of its text is plain, never markup."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, is_dataclass, replace
from datetime import datetime
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel

from coldopen.engine.figures import Figure
from coldopen.engine.state import Person
from coldopen.engine.views import Character, Clue, Panel
from coldopen.games import Game
from coldopen.journal.scenes import Line, Passage, Scene
from coldopen.words import clean

Order = Literal["play", "story"]


@dataclass(frozen=True)
class Choices:
    story_only: bool = False
    order: Order = "play"
    secrets: bool = False
    """All of them, with the hidden cards of each scene."""
    tell: frozenset[str] = frozenset()
    """Or only those under seal that have these titles."""
    without: frozenset[str] = frozenset()
    """Passages to treat as struck."""


@dataclass(frozen=True)
class Member:
    name: str
    seat: int
    role: str
    seated: bool
    """False for someone who handed the seat on."""
    person: Person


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
        """The rest of its description is advice for setup.

        A switch describes what it does when on, which would read as what the table did.
        """
        what = re.sub(r"(?<=\.) .*", "", self.description)
        return f"If on: {what}" if self.value is False and what else what

    @property
    def setting(self) -> str:
        if isinstance(self.value, bool):
            return "On" if self.value else "Off"
        return (
            self.none_is if self.value is None else str(self.value).replace("_", " ").capitalize()
        )


@dataclass
class PrintedScene(Scene):
    stage: str = ""
    """Its heading, as a book has it."""
    place: Figure | None = None
    newcomers: tuple[str, ...] = ()
    """The keys of the people who are first seen in it."""


@dataclass(frozen=True)
class Secret:
    holder: str
    panel: Panel

    @property
    def lines(self) -> list[Line]:
        cards = tuple(card for card in self.panel.cards if card)
        pictured = Line("", cards=cards, dice=self.panel.dice, names_its_cards=False)
        return [*([pictured] if cards or self.panel.dice else []), *map(Line, self.panel.lines)]


@dataclass(frozen=True)
class Document:
    uuid: str
    title: str
    blurb: str
    game: Game
    created: datetime
    finished: bool
    stage: str
    choices: Choices
    cast: tuple[Member, ...]
    people: tuple[Figure, ...]
    home: Figure
    """The story's own place."""
    scenes: tuple[PrintedScene, ...]
    clues: tuple[Clue, ...]
    ending: str
    """Empty if the story has not ended, or ended without a verdict."""
    house_rules: tuple[HouseRule, ...]
    set_aside: tuple[Passage, ...]
    secrets: tuple[Secret, ...]
    pack: str = ""
    """The title of the mission or pack, unless the table made up its own."""
    campaign: str = ""
    """The name that its campaign was given, if that is kept in this story."""
    characters: tuple[Character, ...] = ()
    photos: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """The JPEG of each of the group's own pictures that it shows."""
    doubtful: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By passage, the words in it that format 2 may have struck from another file."""
    missions: tuple["Document", ...] = ()
    """With these it is a campaign, and has no scenes of its own."""
    plain: "Document | None" = None
    """If any words run right to left, the same without the marks that fence them in."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, str | tuple | Figure) and name != "missions":
                object.__setattr__(self, name, cleaned(value))

    @property
    def stories(self) -> tuple["Document", ...]:
        return self.missions or (self,)

    @property
    def date(self) -> str:
        days = sorted(story.created.astimezone() for story in self.stories)
        return " to ".join(dict.fromkeys(f"{day.day} {day:%B %Y}" for day in (days[0], days[-1])))


def cleaned(value: Any) -> Any:
    """The value, with each plain string in it cleaned like typed text, however deep it lies.

    A story that another program has changed may hold anything.
    """
    kind: type = type(value)
    if kind is str:
        return value if value.isprintable() else clean(value)
    if kind is tuple or kind is list:
        return kind(map(cleaned, value))
    if kind is dict:
        return {name: cleaned(each) for name, each in value.items()}
    if not _has_fields(kind):
        return clean(value) if isinstance(value, str) and clean(value) != value else value
    old = vars(value)
    new = {name: cleaned(each) for name, each in old.items() if each}
    changes = {name: each for name, each in new.items() if each != old[name]}
    if not changes:
        return value
    is_model = isinstance(value, BaseModel)
    return value.model_copy(update=changes) if is_model else replace(value, **changes)


@cache
def _has_fields(kind: type) -> bool:
    return issubclass(kind, BaseModel) or is_dataclass(kind)
