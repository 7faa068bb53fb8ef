"""The Hangover, as its book tells it."""

from collections.abc import Sequence

from coldopen.engine.events import Happened
from coldopen.engine.retelling import Meaning, Retelling
from coldopen.games.hangover.elements import LINKS
from coldopen.games.hangover.state import FACTS, KINDS, PHASES
from coldopen.pieces.poker import best_hand
from coldopen.words import listed


def _meaning(events: Sequence[Happened]) -> Meaning:
    winners = [event for event in events if event.key == "wins" and event.args["place"] == 1]
    if not winners:
        return Meaning()
    board = next((event.cards for event in events if event.key == "board"), ())
    hand = best_hand([*winners[0].cards, *board]) if winners[0].cards and board else None
    names = listed(format(winner.args["player"]) for winner in winners)
    wins = f"{names} {'win' if winners[1:] else 'wins'} the most say in what follows"
    return Meaning(f"{wins}, with {hand.name}.", hand.cards) if hand else Meaning(f"{wins}.")


_BUILDING = [LINKS[link] for link in ("", "and", "but")]
RETELLING = Retelling(
    stages={"scene": lambda phase, number: PHASES[phase]},
    premise={"fact": lambda fact, words: FACTS[fact]},
    quiet={"plays_m": "{player} speaks for M."},
    meaning=_meaning,
    rule_changes=("mode",),
    routine={" · ".join(filter(None, (how, kind.title()))) for how in _BUILDING for kind in KINDS},
)
