"""What the story costs, and what a narrator has to spend."""

from coldopen.games.hangover.state import KINDS, Context, Kind, Telling


def price(game: Context, kind: Kind) -> int:
    return game.options.scaled(getattr(game.pack.costs, kind))


def cheapest(game: Context) -> Kind:
    return min(KINDS, key=lambda kind: price(game, kind))


def but_price(game: Context) -> int:
    return game.options.scaled(game.pack.costs.yes_but_extra)


def fall_price(game: Context, element: int) -> int:
    return game.pack.costs.no_but_times * price(game, game.state.elements[element].kind)


def budget(game: Context, share: int) -> int:
    return max(share, game.options.scaled(game.options.min_budget))


def left(game: Context) -> int:
    """What the narrator may still spend."""
    stage = game.state.at(Telling)
    return budget(game, stage.results[stage.told].share) - stage.spent


def too_dear(game: Context, cost: int) -> str | None:
    return f"Costs {cost}, with only {left(game)} left." if cost > left(game) else None
