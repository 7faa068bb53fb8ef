"""What narrators can afford, over many hands of the sensible bots' poker."""

from random import Random
from typing import NamedTuple

from tests.games.hangover.felt import Felt


class Purse(NamedTuple):
    winners_events: int
    last_can_tell: bool
    kinds_differ: bool


def purse_at(view):
    limits = [view.players[seat].budget for seat in view.narrators]
    detail, event, character, place, scene, twist = view.prices.values()
    differ = detail < event < character == place < scene < twist
    return Purse(limits[-1] // event, limits[0] >= detail, differ)


def purses(players, stories, **options):
    """Each hand's, with prices that follow the pot and with fixed ones. A story has nine."""
    priced = [Felt(players, pot_prices=follow, **options).rules for follow in (True, False)]
    for seed in range(stories):
        felt, rng = Felt(players, seed, **options).until("between"), Random(seed)
        while felt.stage.name != "closed":
            if felt.stage.name == "split":
                yield [purse_at(rules.view(felt.state, None)) for rules in priced]
            if felt.stage.name == "betting":
                view, offers = felt.rules.view(felt.state, felt.actor), felt.offers().values()
                felt.play(felt.rules.advise(view, felt.actor, list(offers), rng).offer_id)
            else:
                felt.onward()
