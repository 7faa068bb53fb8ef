"""The Hangover's house rules, and how long a story takes."""

from typing import Final, Literal

from pydantic import Field
from pydantic.config import JsonDict

from coldopen.engine.model import Frozen
from coldopen.engine.state import HouseRules
from coldopen.pieces.cards import Suit
from coldopen.words import rough_time

ROUNDS_BY_SUIT: Final = {Suit.SPADES: 5, Suit.HEARTS: 4, Suit.DIAMONDS: 3, Suit.CLUBS: 2}
BLACKOUTS: Final = range(2, 9)
USUAL_BLACKOUT: Final = 4
USUAL_BLIND: Final = 2
"""The small blind for which a pack's costs are written."""
_DEALING: Final[JsonDict] = {
    "prominent": True,
    "choice": {
        "title": "Cards and chips",
        "label": "The app deals",
        "detail": "Peek at your cards on the laptop, or see them on your phone.",
    },
}


class Options(HouseRules):
    real_cards: bool = Field(
        False,
        title="Real cards",
        description="You deal your own deck, so nobody peeks. The app keeps the bets and chips.",
        json_schema_extra=_DEALING,
    )
    real_chips: bool = Field(
        False,
        title="Real cards and chips",
        description="You play the whole hand on the table, then give the pot and the order.",
        json_schema_extra=_DEALING,
    )
    holiday_rounds: int | None = Field(
        None,
        ge=2,
        le=5,
        title="Rounds before the blackout",
        description="Each is a hand, and the story that it buys. "
        "Unless you fix the number here, 007 draws a card for it.",
        json_schema_extra={"prominent": True, "none_is": "Drawn"},
    )
    blackout_rounds: int | None = Field(
        None,
        ge=BLACKOUTS[0],
        le=BLACKOUTS[-1],
        title="Rounds of blackout",
        description="Each is a hand, and the story that it buys. "
        "Unless you fix the number here, the table chooses or draws it. Try 4.",
        json_schema_extra={"prominent": True, "none_is": "Set in play"},
    )
    quick_hand: bool = Field(
        False,
        title="A quick hand",
        description="One round of betting, with Floods, and then the whole board.",
    )
    pot_prices: bool = Field(
        True,
        title="Prices follow the pot",
        description="Story costs are set afresh for each hand, so that its winner can afford "
        "four to eight events.",
    )
    decks: int = Field(
        1,
        ge=1,
        le=2,
        title="Decks",
        description="One is enough for ten players. With two, five of a kind is the best hand.",
    )
    stack: int = Field(
        100, ge=1, le=1000, title="Starting chips", description="What each player starts with."
    )
    small_blind: int = Field(
        USUAL_BLIND,
        ge=1,
        le=50,
        title="Small blind",
        description="Bets and Floods grow with it. So do story costs, unless they follow the pot.",
    )
    min_budget: int = Field(
        3,
        ge=0,
        le=20,
        title="Least that a narrator may spend",
        description="A narrator has this much, however small their share. "
        "It grows with the story costs.",
    )
    flood_limit: Literal["per hand", "per turn"] = Field(
        "per hand",
        title="Flood limit",
        description="Whether the Martini Meter’s allowance of extra cards is for a whole hand, "
        "or for each betting turn.",
    )
    aftermath_meter: Literal["towards 007", "away from 007"] = Field(
        "towards 007",
        title="The Meter in the aftermath",
        description="Which way the Martini Meter’s chips cross in the last phase.",
    )

    def length(self, players: int, pack: Frozen | None = None) -> str:
        firsts = [self.holiday_rounds] if self.holiday_rounds else ROUNDS_BY_SUIT.values()
        blackout = self.blackout_rounds or USUAL_BLACKOUT
        totals = sorted(sum(phase_lengths(first, blackout)) for first in firsts)
        rounds = " to ".join(dict.fromkeys(map(str, (totals[0], totals[-1]))))
        span = rough_time(self._minutes(totals[-1], players), self._minutes(totals[0], players))
        text = f"{rounds} rounds: about {span}"
        return text if self.blackout_rounds else f"{text}, if the blackout has {blackout}"

    def duration(self, rounds: int, players: int) -> str:
        return rough_time(self._minutes(rounds, players))

    def _minutes(self, rounds: int, players: int) -> float:
        """A guess, from the minutes that each player takes in a round."""
        betting, telling = 0.2 if self.quick_hand else 0.5, 1.25
        return 10 + players + rounds * (2 + (betting + telling) * players)

    def scaled(self, cost: int) -> int:
        return -(-cost * self.small_blind // USUAL_BLIND)


def phase_lengths(first: int, blackout: int) -> list[int]:
    return [first, blackout, -(-blackout // first)]
