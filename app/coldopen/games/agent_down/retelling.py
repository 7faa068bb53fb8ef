"""Agent Down, as its book tells it."""

from collections.abc import Sequence
from typing import Any

from coldopen.engine.events import Happened
from coldopen.engine.retelling import Meaning, Retelling
from coldopen.pieces.cards import Card
from coldopen.pieces.poker import best_hand


def _meaning(events: Sequence[Happened]) -> Meaning:
    for event in events:
        args: Any = event.args
        if event.key == "follows":
            words = f"The Agent steps into the memory that {args['player']} described."
            return Meaning(words, (Card(args["card"]),))
        if event.key == "verdict":
            agent, widow = (best_hand(map(Card, args[whose])) for whose in ("agent", "widow"))
            fate = "will live" if agent > widow else "will die"
            return Meaning(
                f"With {agent.name} against {widow.name}, the Agent {fate}.", agent.cards
            )
    return Meaning()


RETELLING = Retelling(
    stages={"memory": "A memory", "fate": "The showdown"},
    quiet={"keeps_chip": "It ends badly, and {player} tells how."},
    meaning=_meaning,
)
