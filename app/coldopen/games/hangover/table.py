"""A state together with the house rules and pack that it is played under."""

from dataclasses import dataclass
from typing import Final

from coldopen.games.hangover.options import Options
from coldopen.games.hangover.pack import HangoverPack
from coldopen.games.hangover.state import (
    AFTERMATH,
    BOND,
    HOLIDAY,
    Contest,
    Hand,
    Kind,
    State,
    Telling,
    Waiting,
)
from coldopen.pieces.cards import DECK, Card

KINDS: Final[dict[Kind, str]] = {
    "detail": "a detail or prop",
    "event": "an action or event",
    "character": "a new character",
    "place": "a new place",
    "scene": "a new scene",
    "twist": "a major twist",
}


@dataclass(frozen=True)
class Table:
    state: State
    options: Options
    pack: HangoverPack

    @property
    def cards(self) -> list[Card]:
        return list(DECK) * self.options.decks

    @property
    def actor(self) -> int | None:
        """The one seat whose move it is. None is the table as a whole."""
        match self.state.stage:
            case Waiting(name="blackout_length" | "closed") | Telling(name="verdict"):
                return None
            case Waiting(name="between") | Hand(name="dealing" | "showdown"):
                return self.state.button
            case Contest(waiting=waiting):
                return waiting[0]
            case Hand(turn=turn):
                return turn
            case Telling(narrator=narrator):
                return narrator
        return BOND

    @property
    def leaving_bond(self) -> bool:
        """The Meter's chips start this phase on 007's side."""
        away = self.state.phase == AFTERMATH and self.options.aftermath_meter == "away from 007"
        return self.state.phase == HOLIDAY or away

    @property
    def meter(self) -> tuple[int, int]:
        """The chips on 007's side, and on Everyone Else's."""
        if not self.state.round:
            return 0, 0
        crossed = self.state.round - 1
        left = self.state.rounds[self.state.phase] - 1 - crossed
        return (left, crossed) if self.leaving_bond else (crossed, left)

    def price(self, kind: Kind) -> int:
        return self.options.scaled(getattr(self.pack.costs, kind))

    @property
    def but_price(self) -> int:
        return self.options.scaled(self.pack.costs.yes_but_extra)

    def fall_price(self, element: int) -> int:
        return self.pack.costs.no_but_times * self.price(self.state.elements[element].kind)

    def budget(self, share: int) -> int:
        return max(share, self.options.scaled(self.options.min_budget))

    def left(self, stage: Telling) -> int:
        """What the narrator may still spend."""
        return self.budget(stage.results[stage.told].share) - stage.spent
