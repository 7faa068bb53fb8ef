"""What the story costs, and what a narrator has to spend."""

from itertools import groupby
from typing import Final

from coldopen.games.hangover.state import KINDS, Context, Kind, Telling

LEAST_WINNER: Final = 8
"""Where prices follow the pot, the share that pays the pack's own. No winner has less to spend."""


def _top_share(game: Context) -> int | None:
    """The winner's share, where prices follow it. In a tie, the one without the odd chip."""
    stage = game.state.stage
    if game.options.pot_prices and isinstance(stage, Telling):
        return min(result.share for result in stage.results if result.place == 1)
    return None


def _scaled(game: Context, cost: int) -> int:
    """Prices rise more slowly than the share, so a big pot still buys more than a small one."""
    if (top := _top_share(game)) is None:
        return game.options.scaled(cost)
    share = max(top, LEAST_WINNER)
    return (cost * (share + LEAST_WINNER) + LEAST_WINNER) // (2 * LEAST_WINNER)


def price(game: Context, kind: Kind) -> int:
    return _scaled(game, getattr(game.pack.costs, kind))


def least(game: Context) -> int:
    return min(price(game, kind) for kind in KINDS)


def but_price(game: Context) -> int:
    return _scaled(game, game.pack.costs.yes_but_extra)


def fall_price(game: Context, element: int) -> int:
    return game.pack.costs.no_but_times * price(game, game.state.elements[element].kind)


def budgets(game: Context) -> dict[int, int]:
    """What each seat may spend. A better place has at least a detail more than any below it."""
    found: dict[int, int] = {}
    floor = _scaled(game, game.options.min_budget)
    for place, tied in groupby(game.state.at(Telling).results, key=lambda result: result.place):
        winners = LEAST_WINNER if game.options.pot_prices and place == 1 else 0
        found |= {result.seat: max(result.share, winners, floor) for result in tied}
        floor = max(found.values()) + max(price(game, "detail"), 1)
    return found


def left(game: Context) -> int:
    """What the narrator may still spend."""
    stage = game.state.at(Telling)
    return budgets(game)[stage.narrator] - stage.spent


def too_dear(game: Context, cost: int) -> str | None:
    return f"Costs {cost}, with only {left(game)} left." if cost > left(game) else None
