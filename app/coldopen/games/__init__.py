"""The registry of games. It loads no rules until they are asked for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import coldopen_resources
from coldopen.errors import InvalidInput
from coldopen.words import listed

if TYPE_CHECKING:
    from coldopen.engine.retelling import Retelling
    from coldopen.engine.rules import Rules
    from coldopen.engine.shots import Director
    from coldopen.engine.upgrades import Upgrade


@dataclass(frozen=True)
class Game:
    id: str
    title: str
    pitch: str
    players: range
    usual_players: int
    roles: tuple[tuple[str, str], ...]
    """Each seat's role and what it does, from seat 0. The last goes for all further seats."""
    credit: str
    hero: str = ""
    """The character whom setup offers to name, if there is one."""
    pack_noun: str = ""
    """What this game calls its packs, if it has any."""
    story_noun: tuple[str, str] = ("story", "stories")
    """What it calls one of its stories, and several."""
    story_order: str = ""
    """What a book in story order would change, if the game is told out of order."""
    poker: bool = False
    """Its cards make poker hands, so its help comes with their ranking."""
    module: str = ""
    """Where its `RULES` are, if not in rules.py in its own folder here."""

    @property
    def package(self) -> str:
        return self.id.replace("-", "_")

    @property
    def rules(self) -> type[Rules[Any, Any, Any, Any]]:
        module = import_module(self.module or f"{__name__}.{self.package}.rules")
        return cast("type[Rules[Any, Any, Any, Any]]", module.RULES)

    @property
    def upgrades(self) -> list[Upgrade]:
        """Oldest first. A game whose stored parts have never changed needs no such module."""
        return list(self._optional("upgrades", "UPGRADES") or ())

    @cached_property
    def director(self) -> Director:
        from coldopen.engine.shots import Director

        return self._optional("shots", "DIRECTOR") or Director()

    @property
    def format_2_careers(self) -> Any:
        """A function that names the texts which old stories passed on, if this game's did."""
        return self._optional("format_2_careers", "names")

    @property
    def format_2_links(self) -> Any:
        """A function that gives an old story's `Rules.links`, from its state as JSON."""
        return self._optional("format_2_careers", "links")

    @property
    def retelling(self) -> Retelling:
        from coldopen.engine.retelling import Retelling

        return self._optional("retelling", "RETELLING") or Retelling()

    @property
    def packs(self) -> list[Path]:
        """The packs that come with the app. The first is the default."""
        return sorted((coldopen_resources.FOLDER / "packs" / self.id).glob("*.toml"))

    def _optional(self, module: str, member: str) -> Any:
        name = f"{__name__}.{self.package}.{module}"
        return getattr(import_module(name), member) if not self.module and find_spec(name) else None

    def role(self, seat: int) -> tuple[str, str]:
        return self.roles[min(seat, len(self.roles) - 1)]


_ALL = [
    Game(
        id="agent-down",
        title="Agent Down",
        pitch="A spy lies dying. Five memories and one poker hand decide what comes next.",
        players=range(3, 6),
        usual_players=4,
        roles=(
            ("The Agent", "dies in the first scene, and chooses what to remember"),
            ("The Dealer", "is a witness too, and settles ties"),
            ("A witness", "offers images from the Agent’s past"),
        ),
        credit="Agent Down was published on groundhoggth.blogspot.com in April 2014.",
        hero="The Agent",
        story_order="Put the earliest memory first",
        poker=True,
    ),
    Game(
        id="hangover",
        title="The Hangover",
        pitch="007 has lost a night. Win chips at Hold’em to say what he did with it.",
        players=range(2, 11),
        usual_players=4,
        roles=(
            ("007", "alone says what 007 does"),
            ("Everyone Else", "makes things happen to him"),
        ),
        credit="The Hangover was a Little Game Chef 2010 entry, published at bighippiegames.com.",
        pack_noun="pack",
        story_order="Tell the lost night forwards",
        poker=True,
    ),
    Game(
        id="dtyb",
        title="Don’t Turn Your Back",
        pitch="The dice will get the job done. They also decide what it costs you.",
        players=range(2, 6),
        usual_players=2,
        roles=(
            ("Control", "sets the mission, and plays everyone in the way"),
            ("An agent", "goes into the field"),
        ),
        credit="Don’t Turn Your Back is a spy variant of Evil Hat’s Don’t Rest Your Head.",
        pack_noun="mission",
        story_noun=("mission", "missions"),
    ),
]
GAMES = {game.id: game for game in _ALL}


def find_game(game_id: str) -> Game:
    if not isinstance(game_id, str) or game_id not in GAMES:
        raise InvalidInput(f"There is no game called “{game_id}”. Choose {listed(GAMES, 'or')}.")
    return GAMES[game_id]
