"""The words for each of Agent Down's events."""

from collections.abc import Callable, Sequence

from coldopen.engine import overrides
from coldopen.engine.events import Folding, Happened, Sentences, word
from coldopen.games.agent_down.state import AGENT
from coldopen.pieces.cards import Card, labels
from coldopen.pieces.poker import best_hand, explain
from coldopen.words import count, listed, name_of, sentence

_AGENT = name_of(AGENT)


def _dealt(cards: list[Card], players: list[str]) -> str:
    held = (f"{card.label} to {player}" for card, player in zip(cards, players, strict=True))
    return f"Dealt: {listed(held)}."


def _fate(words: str) -> Callable[[str], str]:
    return lambda agent: f"{sentence(agent)} {words}."


def verdict(agent: Sequence[str], widow: Sequence[str]) -> str:
    """Why one hand wins the showdown."""
    worse, better = sorted(best_hand(map(Card, cards)) for cards in (agent, widow))
    return explain(better, worse) + (", and a tie goes to the Widow." if better == worse else ".")


SENTENCES: Sentences = {
    **overrides.SENTENCES,
    # Scenes
    "death": "The death",
    "limbo": "Limbo",
    "memory": "Memory {round}",
    "showdown": "The showdown",
    "fate": "The Agent’s fate",
    "named": "The Agent is {name}.",
    # A memory
    "secret_card": _AGENT + "’s secret card is the {cards[0].name}.",
    "dealt": _dealt,
    "dealt_blind": "Each witness gets a card, face down.",
    "holds": "{player} holds the {cards[0].name}.",
    "follows": lambda player, card: (
        f"{_AGENT} follows {player}’s image, from the {Card(card).name}."
    ),
    "pays": "{giver} pays {taker} a chip.",
    "keeps_chip": _AGENT + " keeps the chip, so {player} tells the outcome.",
    "takes": _AGENT + " takes the {cards[0].name}.",
    "one_left": "Only one card is left over, so it goes in the Widow.",
    "sees_the_rest": lambda player, cards: f"{player} sees what is left: {labels(cards)}.",
    "feeds_widow": "{player} puts a card face down in the Widow.",
    "widow_fed": "The card in the Widow is the {cards[0].name}.",
    # The showdown
    "richest_holds_widow": "{player} holds the Widow, having the most chips of any witness.",
    "chosen_holds_widow": lambda player, dealer: (
        f"{dealer} settles the tie, and "
        + ("takes the Widow." if player == dealer else f"gives the Widow to {player}.")
    ),
    "discards_unseen": _AGENT + " discards the secret card, unseen.",
    "shows": lambda cards: f"{_AGENT} shows {best_hand(cards).name}.",
    "widow_turns": "",
    "widow_shows": lambda cards: f"The Widow holds {best_hand(cards).name}.",
    "verdict": verdict,
    "chips_counted": lambda chips, fewest: (
        f"{_AGENT} has {count(chips, 'chip')}: {'' if fewest else 'not '}the fewest."
    ),
    "success": _fate("lives, and the mission succeeds"),
    "failure": _fate("lives, but the mission fails and the career is over"),
    "torment": _fate("dies, and relives every mistake for ever"),
    "amends": _fate("dies, and may make amends in the afterlife"),
    # Corrections
    "passes": "{giver} passes {taker} a chip.",
    "card_corrected": lambda wrong, cards: (
        f"The {Card(wrong).name} was really the {cards[0].name}."
    ),
    "cards_swapped": lambda wrong, cards: (
        f"The {Card(wrong).name} and the {cards[0].name} were the other way round."
    ),
}


def _shown_down(events: Sequence[Happened]) -> str:
    verdicts = (event.args for event in events if event.key == "verdict")
    return next((word(SENTENCES, "verdict", **args) for args in verdicts), "")


FOLDS = (Folding((), ("discards_unseen", "shows", "widow_shows", "verdict"), _shown_down),)
