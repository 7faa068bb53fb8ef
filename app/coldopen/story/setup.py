"""What a table chooses before a story starts, and the check of it."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from coldopen.engine.model import Frozen
from coldopen.engine.rules import CarryOver
from coldopen.engine.state import HouseRules
from coldopen.errors import InvalidInput
from coldopen.games import Game, find_game
from coldopen.packs.reading import read_pack, read_photos
from coldopen.pictures import PHOTO
from coldopen.words import accept_name, listed


@dataclass(frozen=True)
class Setup:
    game: str
    players: Sequence[str]
    options: Mapping[str, object] = field(default_factory=dict)
    seed: int | None = None
    title: str = ""
    pack: Path | None = None
    carry_overs: Sequence[CarryOver] = ()
    keep_out: str = ""
    """Topics that the table wants kept out of the story."""
    bots: Sequence[int] = ()
    """The seats that bots play, in a practice story."""
    hero: str = ""
    """A name for the game's main character."""

    def hero_name(self) -> str:
        what = f"{find_game(self.game).hero}’s name"
        return accept_name(self.hero, what=what) if self.hero.strip() else ""

    def names(self) -> list[str]:
        if isinstance(self.players, str) or not isinstance(self.players, Sequence):
            raise InvalidInput("The players must be a list of names.")
        check_player_count(find_game(self.game), len(self.players))
        names: list[str] = []
        for seat, typed in enumerate(self.players):
            names.append(accept_name(typed, names, f"Player {seat + 1}’s name"))
        return names

    def house_rules(self) -> HouseRules:
        game = find_game(self.game)
        model = game.rules.options_type
        try:
            return model.model_validate(self.options)
        except ValidationError as error:
            problem = error.errors()[0]
            name = ".".join(map(str, problem["loc"]))
            if problem["type"] == "extra_forbidden":
                known = listed(model.model_fields)
                message = f"{game.title} has no house rule “{name}”. It has {known}."
            else:
                cause = problem["msg"].removeprefix("Value error, ").rstrip(".")
                message = f"House rule “{name}”: {cause}." if name else f"House rules: {cause}."
            raise InvalidInput(message) from None

    def read_pack(self) -> Frozen | None:
        game = find_game(self.game)
        if game.rules.pack_type:
            return read_pack(self.pack or game.packs[0], game.rules.pack_type)
        if self.pack:
            raise InvalidInput(f"{game.title} does not use packs.")
        return None

    def photos(self, pack: Frozen | None) -> tuple[list[str], dict[str, bytes]]:
        """Those that its pack and its returning characters name, and the bytes of the pack's."""
        parts = (part.model_dump_json() for part in (pack, *self.carry_overs) if part)
        named = PHOTO.findall("".join(parts))
        return named, read_photos(self.pack) if named and self.pack else {}

    def secret_seed(self) -> bytes:
        if self.seed is None:
            return os.urandom(32)
        if type(self.seed) is not int:
            raise InvalidInput("The seed must be a whole number.")
        return hashlib.sha256(str(self.seed).encode()).digest()


def check_player_count(game: Game, players: int) -> None:
    if players not in game.players:
        span = f"{game.players[0]} to {game.players[-1]}"
        raise InvalidInput(f"{game.title} is for {span} players, not {players}.")
