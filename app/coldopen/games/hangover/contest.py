"""The two hands of Blackjack, for the part of M and for the clues, and the clues themselves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from coldopen.engine.chance import Draw, Request, Seed
from coldopen.engine.offers import Offer, public_words
from coldopen.games.hangover import elements, opening
from coldopen.games.hangover.rounds import onward
from coldopen.games.hangover.state import (
    WAKING,
    Contest,
    Context,
    Element,
    Kind,
    Move,
    State,
    Waiting,
)
from coldopen.pieces import blackjack
from coldopen.pieces.cards import ACE, DECK, Card, rank_name
from coldopen.words import TextId, name_of, quote, sentence

_CLUE_PROMPTS: Final[dict[Kind, tuple[str, str, str]]] = {
    "place": ("The location", "Where does he wake?", "In a lift, between floors"),
    "character": ("A person", "Who is with him?", "A dentist, holding his shoes"),
    "detail": ("An object", "What is on him, or near him?", "Half a chandelier"),
}


class _AnyCard(Draw):
    """From anywhere in the deck, which saves a shuffle for each hit."""

    def from_seed(self, seed: Seed) -> list[Card]:
        return [self.deck[seed.below(len(self.deck), *self.key)]]


@dataclass(frozen=True)
class _Cuts(Request[list[int]]):
    """A different rank for each tied player."""

    hand: int

    def from_seed(self, seed: Seed) -> list[int]:
        return seed.shuffled(range(2, ACE + 1), "cut", self.hand)


class DealBlackjack(Move, id="blackjack", at=("part", "waking")):
    def offers(self) -> Iterator[Offer]:
        if len(self.state.others) > 1 and self.state.real_cards:
            yield Offer(id=self.id, label="Let the app deal", detail="Blackjack, face up")
        elif len(self.state.others) > 1:
            yield onward(self.id, "Deal Blackjack", "Nearest to 21 wins", "deck")
        elif self.state.step == "waking":
            yield onward(self.id, "He opens his eyes")

    def play(self) -> None:
        state, seats = self.state, self.state.others
        state.fresh, state.stage = len(state.elements), Contest(name="clues", waiting=seats)
        if len(seats) > 1:
            state.stage = Contest(name="blackjack", hands={s: [] for s in seats}, waiting=seats)
            for seat in seats * 2:
                _hit(self.game, seat)
            _pass_on(self.game)


class Hit(Move, id="hit", at="blackjack"):
    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="Hit", detail="Take another card", target="deck")

    def play(self) -> None:
        _hit(self.game, self.mover)
        _pass_on(self.game)


class Stand(Move, id="stand", at="blackjack"):
    def offers(self) -> Iterator[Offer]:
        points = blackjack.total(self.state.at(Contest).hands[self.mover])
        yield Offer(id=self.id, label="Stand", detail=f"Stay on {points}")

    def forced(self) -> bool:
        return _sure_winner(self.state.at(Contest))

    def play(self) -> None:
        self.state.at(Contest).waiting.remove(self.mover)
        _pass_on(self.game)


def _sure_winner(stage: Contest) -> bool:
    """The last to play is ahead of all the rest."""
    standing = {seat: blackjack.standing(cards) for seat, cards in stage.hands.items()}
    own = standing.pop(stage.waiting[0])
    return len(stage.waiting) == 1 and own < min(standing.values())


def _hit(game: Context, seat: int) -> None:
    # Nine bust hands come to 270 at most, and a deck holds 340, so it cannot run out.
    hands = game.state.at(Contest).hands
    dealt = Counter(card for hand in hands.values() for card in hand)
    deck = list((Counter(DECK * game.options.decks) - dealt).elements())
    hands[seat] += game.answer(_AnyCard(deck, 1, ("blackjack", game.state.hands, dealt.total())))


def _pass_on(game: Context) -> None:
    stage = game.state.at(Contest)
    stage.waiting = [s for s in stage.waiting if blackjack.total(stage.hands[s]) < blackjack.BEST]
    if stage.waiting:
        return
    standing = {seat: blackjack.standing(cards) for seat, cards in stage.hands.items()}
    if tied := [seat for seat in standing if list(standing.values()).count(standing[seat]) > 1]:
        stage.cuts = dict(zip(tied, game.answer(_Cuts(game.state.hands)), strict=False))
    stage.ranking = sorted(standing, key=lambda seat: (standing[seat], -stage.cuts.get(seat, 0)))
    for place, seat in enumerate(stage.ranking, 1):
        cards, why = stage.hands[seat], verdict(stage, seat)
        game.show("blackjack_place", *cards, place=place, player=name_of(seat), why=why)
    stage.name, stage.waiting = "clues", list(stage.ranking)
    if game.state.m is None:
        opening.appoint(game, stage, stage.ranking[0])


def verdict(stage: Contest, seat: int) -> str:
    """A hand's total, and whatever broke a tie."""
    if not (cards := stage.hands[seat]):
        return ""
    said = sentence(blackjack.describe(cards))
    if seat in stage.cuts:
        return f"{said}, cut the {rank_name(stage.cuts[seat])}"
    level = sum(blackjack.total(other) == blackjack.total(cards) for other in stage.hands.values())
    shared = stage.ranking and level > 1 and not blackjack.is_natural(cards)
    return f"{said} in {len(cards)} cards" if shared else said


def located(state: State) -> bool:
    return any(told.scene == WAKING and told.kind == "place" for told in state.elements)


class GiveClue(Move, id="clue:{kind}", at="clues"):
    kind: Kind
    words: TextId | None
    name: TextId | None = None
    claim: bool = False

    def offers(self) -> Iterator[Offer]:
        for kind, (label, question, example) in _CLUE_PROMPTS.items():
            blocked = None
            if located(self.state):
                blocked = "He can wake in only one place." if kind == "place" else None
            elif kind != "place" and len(self.state.at(Contest).waiting) == 1:
                blocked = "Nobody has said where he is, so the last clue must."
            words = public_words("words", "What is told? (optional)", example=example, passage=True)
            yield Offer(
                id=self.id_for(kind),
                label=label,
                detail=question,
                confirm="Add the clue",
                blocked=blocked,
                inputs=(words, *elements.figure_inputs(kind)),
            )

    def play(self) -> None:
        state, seat = self.state, self.mover
        clue = Element(kind=self.kind, seat=seat, scene=WAKING, text=self.words, name=self.name)
        state.elements += (clue,)
        label, key = elements.label(clue), elements.key(len(state.elements) - 1)
        player, name = name_of(seat), quote(self.name)
        self.game.tell(
            "clue", seat, self.words, label, key, player=player, kind=self.kind, name=name
        )
        if self.claim:
            elements.claim(self.game, len(state.elements) - 1, seat)
        state.at(Contest).waiting.remove(seat)
        if not state.at(Contest).waiting:
            state.stage = Waiting(name="awake")
