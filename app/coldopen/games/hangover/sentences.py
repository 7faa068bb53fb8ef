"""The words for each of The Hangover's events."""

from collections.abc import Sequence
from typing import Final

from coldopen.engine import overrides
from coldopen.engine.events import Folding, Happened, Sentences
from coldopen.games.hangover.payout import ordinal
from coldopen.games.hangover.state import BLACKOUT, CLUES, FACTS, KINDS, PHASES, Mode
from coldopen.pieces.cards import Card, labels
from coldopen.pieces.poker import best_hand
from coldopen.words import count, listed

NEXT_STREET: Final = ("the flop", "the turn", "the river")
FROM_NOW: Final[dict[Mode, str]] = {
    "dealt": "The app deals the cards and keeps the chips.",
    "cards": "The table deals its own cards, and the app keeps the chips.",
    "chips": "The table has its own cards and chips, so the app keeps no stacks.",
}


def scene_title(phase: int, number: int) -> str:
    return f"{'Flashback' if phase == BLACKOUT else 'Scene'} {number}"


def stacks(players: Sequence[str], chips: Sequence[int]) -> str:
    return ", ".join(f"{player} {stack}" for player, stack in zip(players, chips, strict=True))


def _blackjack_order(players: Sequence[str]) -> str:
    order = (f"{ordinal(place)} {player}" for place, player in enumerate(players, 1))
    return f"Blackjack: {', '.join(order)}."


def _wins(place: int, player: str, cards: Sequence[Card], share: int, why: str) -> str:
    held = f", {labels(cards)}," if cards else ""
    return f"{ordinal(place)}: {player}{held} wins {share}.{why and f' {why}.'}"


def _called(name: str) -> str:
    """A line that stands in for an element's words would otherwise lose its name."""
    return name and f", called {name}"


SENTENCES: Sentences = {
    **overrides.SENTENCES,
    # Scenes
    "holiday": "The holiday",
    "call": "M’s call",
    "scene": lambda phase, number: f"{PHASES[phase]}, {scene_title(phase, number).lower()}",
    "waking": "The morning after",
    "epilogue": "Epilogue",
    # The opening, and the morning after
    "length_drawn": lambda cards, rounds, phase: (
        f"The {cards[0].name} gives {rounds} rounds {('before the', 'of')[phase]} blackout."
    ),
    "rounds": "Rounds: {rounds[0]} going sideways, {rounds[1]} of blackout and {rounds[2]} of "
    "aftermath.",
    "fact": lambda fact, words: f"{FACTS[fact]}: {words}",
    "blackjack_place": lambda place, player, cards, why: (
        f"{ordinal(place)}: {player}, {labels(cards)}. {why}."
    ),
    "blackjack_order": _blackjack_order,
    "plays_m": "{player} plays M.",
    "clue": lambda player, kind, name: f"{player} gives a clue: {CLUES[kind]}{_called(name)}.",
    # A hand
    "deals": "{player} deals.",
    "street": lambda street, dealt: (
        f"{NEXT_STREET[street].capitalize()}: {labels(map(Card, dealt))}."
    ),
    "uncalled": lambda player, chips: (
        f"{player} takes back {count(chips, 'chip')} that nobody called."
    ),
    "buys_floods": lambda player, floods, chips: (
        f"{player} buys {count(floods, 'Flood')} for {count(chips, 'chip')}."
    ),
    "reshuffled": "The deck has run short, so the discarded Floods are shuffled back in.",
    "keeps": lambda player, kept, cards: (
        f"{player} keeps {labels(map(Card, kept))} and discards {labels(cards)}."
    ),
    "board": lambda cards, pot: f"The board is {labels(cards)}, and the pot is {pot}.",
    "pot": "The pot is {pot}.",
    "wins": _wins,
    "meter_leaves_007": "A chip crosses the Martini Meter to Everyone Else’s side.",
    "meter_nears_007": "A chip crosses the Martini Meter to 007’s side.",
    # Narration
    "element": lambda player, kind, link, number, name: (
        f"{player} tells {KINDS[kind]}{_called(name)}."
    ),
    "claimed": "Only {player} says what {name} does.",
    "unclaimed": "Anyone may say what {name} does.",
    "explains": "{element} explains a clue: {clue}",
    "no_longer_explains": "{element} no longer explains a clue: {clue}",
    "no_but": lambda player, cost, fallen: (
        f"{player} says “No, but” and spends {cost} to cancel {count(len(fallen), 'element')}."
    ),
    "refused": "The table refuses {player}’s “No, but”.",
    "refused_words": "",
    "task_done": "The task is done, and 007 needs a holiday.",
    "task_undone": "The task is still not done, and 007 needs a holiday.",
    # Corrections
    "wraps_up": lambda phase: f"The table wraps up “{PHASES[phase]}” early.",
    "chips_corrected": "{player}’s chips are corrected from {before} to {now}.",
    "mode": lambda mode, players, chips: (
        f"{FROM_NOW[mode]} The chips stand at {stacks(players, chips)}."
    ),
}


def _firsts(events: Sequence[Happened], key: str) -> list[Happened]:
    return [event for event in events if event.key == key and event.args["place"] == 1]


def _hand_won(events: Sequence[Happened]) -> str:
    if not (winners := _firsts(events, "wins")):
        return ""
    board = next((event.cards for event in events if event.key == "board"), ())
    shown = winners[0].cards and board
    how = f"with {best_hand([*winners[0].cards, *board]).name}" if shown else "the hand"
    names = listed(format(winner.args["player"]) for winner in winners)
    return f"{names} {'win' if winners[1:] else 'wins'} {how}."


def _blackjack_won(events: Sequence[Happened]) -> str:
    winners = _firsts(events, "blackjack_place")
    return f"{winners[0].args['player']} wins at Blackjack." if winners else ""


FOLDS: Final = (
    Folding(
        ("deals",),
        ("street", "uncalled", "buys_floods", "reshuffled", "keeps", "board", "pot", "wins"),
        _hand_won,
    ),
    Folding((), ("blackjack_place",), _blackjack_won),
)
