"""What a table needs to know to play a hand with its own cards and chips."""

from collections.abc import Iterator
from typing import Final

from coldopen.engine.views import Panel
from coldopen.games.hangover import betting
from coldopen.games.hangover.state import PREFLOP, Context
from coldopen.games.hangover.view import Crib, Street
from coldopen.pieces.cards import parse_cards
from coldopen.pieces.poker import hands_with
from coldopen.words import count, name_of

_STREETS: Final = (
    ("To start", "2 each"),
    ("The flop", "Burn, 3 up"),
    ("The turn", "Burn, 1 up"),
    ("The river", "Burn, 1 up"),
)


def crib(game: Context) -> Crib:
    state, options = game.state, game.options
    small, big = betting.blinds(state)
    streets = [
        Street(
            name=name,
            dealt=dealt,
            first=state.left_of(big if street == PREFLOP else state.button)[0],
            bet=betting.bet_size(options, street),
            flood_price=betting.flood_price(options, street),
        )
        for street, (name, dealt) in enumerate(_STREETS)
    ]
    limit = "the whole hand" if options.flood_limit == "per hand" else "each turn"
    first = state.hands == (state.step == "counting") and len(set(state.stacks)) == 1
    rules = (
        f"Start with {count(state.stacks[0], 'chip')} each." * first,
        "The app does not count your stacks.",
        "After the betting, turn up all five cards." * options.quick_hand,
        "A bet and three raises at most.",
        f"Buy Floods before you bet, and keep two cards. The Meter’s limit is for {limit}.",
    )
    return Crib(
        small=small,
        big=big,
        small_blind=options.small_blind,
        streets=tuple(streets[:1] if options.quick_hand else streets),
        rules=tuple(filter(None, rules)),
        hands={name: tuple(parse_cards(cards)) for name, _, cards in hands_with(options.decks)},
    )


def panels(crib: Crib, button: int) -> Iterator[Panel]:
    blinds = (
        f"{name_of(button)} has the button. {name_of(crib.small)} posts {crib.small_blind}, "
        f"and {name_of(crib.big)} {2 * crib.small_blind}."
    )
    streets = (street.in_words(name_of(street.first)) for street in crib.streets)
    yield Panel(title="This hand", lines=(blinds, *streets, *crib.rules))
    yield Panel(title="Hands, best first", lines=(f"{', '.join(crib.hands)}.",))
