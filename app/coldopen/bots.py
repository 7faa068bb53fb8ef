"""Bots. They see only the views and offers that a player in their seat would."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol

from coldopen.engine.inputs import MoveRequest, Values
from coldopen.engine.offers import (
    Amount,
    Cards,
    Faces,
    Input,
    Offer,
    Pick,
    PickSome,
    Preview,
    Toggle,
    Words,
)
from coldopen.engine.real_cards import cards_left
from coldopen.engine.seating import seats_a_newcomer
from coldopen.errors import IllegalMove
from coldopen.pieces.cards import Card
from coldopen.story.story import Story
from coldopen.words import Who

__all__ = ["random_move"]

_TRIES = 12
_CHANCE_OF_AN_ASIDE = 0.2
_CHANCE_OF_NO_CARDS = 0.2


class _Table(Protocol):
    @property
    def players(self) -> list[str]: ...
    def offers(self, who: Who, /) -> list[Offer]: ...
    def preview(self, who: Who, offer_id: str, values: Values | None, /) -> Preview: ...


def random_move(session: _Table, rng: Random) -> MoveRequest:
    """A legal move for any seat, or for the table. It never overrules, nor adds a player."""
    open_offers = _open_offers(session, [*range(len(session.players)), None])
    rng.shuffle(open_offers)
    first = "aside" if rng.random() < _CHANCE_OF_AN_ASIDE else "advance"
    open_offers.sort(key=lambda pair: pair[1].kind != first)
    if move := _first_legal(session, open_offers, rng):
        return move
    raise IllegalMove("Nobody has a move: the story is over.")


def volunteered(story: Story, seats: Iterable[Who]) -> MoveRequest | None:
    """What one of these seats would do out of turn."""
    able = () if story.finished else (seat for seat in seats if seat is not None)
    return next(filter(None, (story.rules.volunteer(story.state, seat) for seat in able)), None)


def sensible_move(story: Story, seats: Sequence[Who], rng: Random) -> MoveRequest | None:
    """What the first of these seats that can advance the game would do, if any can."""
    if move := volunteered(story, seats):
        return move
    for who in seats:
        offers = [offer for _, offer in _open_offers(story, [who])]
        advancing = [(who, offer) for offer in offers if offer.kind == "advance"]
        if not advancing:
            continue
        advice = story.rules.advise(story.view(who), who, offers, rng)
        if advice and not story.preview(advice.seat, advice.offer_id, advice.values).refusal:
            return advice
        rng.shuffle(advancing)
        if move := _first_legal(story, advancing, rng):
            return move
    return None


def random_values(offer: Offer, rng: Random) -> Values:
    entered: list[Card] = []
    return {wanted.name: _random_value(wanted, rng, entered) for wanted in offer.inputs}


def _open_offers(table: _Table, seats: Iterable[Who]) -> list[tuple[Who, Offer]]:
    return [
        (who, offer)
        for who in seats
        for offer in table.offers(who)
        if offer.blocked is None and offer.kind != "override" and not seats_a_newcomer(offer)
    ]


def _first_legal(
    table: _Table, offers: Sequence[tuple[Who, Offer]], rng: Random
) -> MoveRequest | None:
    for who, offer in offers:
        attempts = (random_values(offer, rng) for _ in range(_TRIES))
        for values in attempts:
            if not table.preview(who, offer.id, values).refusal:
                return MoveRequest(who, offer.id, values)
        if not table.preview(who, offer.id, {}).refusal:
            return MoveRequest(who, offer.id, {})
    return None


def _random_value(wanted: Input, rng: Random, entered: list[Card]) -> object:
    match wanted:
        case Pick():
            return rng.choice(wanted.choices).name
        case PickSome():
            size = rng.randint(wanted.least, min(wanted.most, len(wanted.choices)))
            return [choice.name for choice in rng.sample(wanted.choices, size)]
        case Amount():
            return rng.randint(wanted.least, wanted.most)
        case Toggle():
            return rng.random() < 0.5
        case Faces():
            return [rng.randint(1, 6) for _ in range(wanted.count)]
        case Cards() if wanted.optional and rng.random() < _CHANCE_OF_NO_CARDS:
            return []
        case Cards():
            cards = rng.sample(cards_left(wanted, entered), wanted.count)
            entered += cards
            return cards
        case Words() if wanted.player_name:
            return f"Guest {rng.randrange(1000)}"
        case Words():
            return wanted.default or wanted.example or ("Something" if wanted.required else "")
