"""Moves, and the check of their values against an offer's inputs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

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
from coldopen.engine.real_cards import checked_cards
from coldopen.errors import IllegalMove, InvalidInput, UnfitValue
from coldopen.pieces.cards import Card
from coldopen.pieces.dice import check_faces
from coldopen.words import TextId, Who, accept, count, sentence

Values = Mapping[str, Any]
"""An offer's input names, each with a plain JSON value."""


@dataclass(frozen=True)
class MoveRequest:
    """The rules get moves whose values are checked and complete, with ids in place of text."""

    seat: Who
    offer_id: str
    values: Values = field(default_factory=dict)

    @property
    def verb(self) -> str:
        return self.offer_id.partition(":")[0]

    @property
    def subject(self) -> str:
        return self.offer_id.partition(":")[2]


@dataclass(frozen=True)
class PendingMove:
    """One that is being put together. The display draws it, so it has no secret or typed word."""

    move: MoveRequest
    preview: Preview


def checked(offer: Offer, values: object, keep: Callable[[Words, str], TextId]) -> Values:
    """Fill in defaults and refuse what does not fit. `keep` gives typed text its id."""
    if not isinstance(values, Mapping):
        raise IllegalMove("A move's values must map input names to values.")
    if unknown := set(values) - {wanted.name for wanted in offer.inputs}:
        raise IllegalMove(f"“{offer.label}” has no input called “{str(unknown.pop())[:40]}”.")
    entered: list[Card] = []
    result = {}
    for wanted in offer.inputs:
        try:
            result[wanted.name] = _value(wanted, values.get(wanted.name), keep, entered)
        except InvalidInput as error:
            raise UnfitValue(str(error), wanted.name) from None
    return result


def _after_label(wanted: Input, advice: str) -> InvalidInput:
    """Many labels are questions."""
    asks = wanted.label.endswith("?")
    return InvalidInput(wanted.label + (f" {sentence(advice)}" if asks else f": {advice}"))


def _value(
    wanted: Input, value: object, keep: Callable[[Words, str], TextId], entered: list[Card]
) -> object:
    if isinstance(wanted, Cards):
        cards = checked_cards(wanted, value, entered)
        entered += cards
        return cards
    if isinstance(wanted, Faces):
        return _faces(wanted, value)
    if value is None:
        value = wanted.default
    match wanted:
        case Pick():
            value = str(value) if type(value) is int else value  # a seat, say
            if value not in [choice.name for choice in wanted.choices]:
                raise _after_label(wanted, "choose one of those on offer.")
            return value
        case PickSome():
            return _several(wanted, value)
        case Amount():
            if type(value) is not int or not wanted.least <= value <= wanted.most:
                span = f"from {wanted.least} to {wanted.most}"
                raise InvalidInput(f"{wanted.label} must be a whole number {span}.")
            return value
        case Toggle():
            if not isinstance(value, bool):
                raise InvalidInput(f"{wanted.label} must be true or false.")
            return value
        case Words():
            text = accept(value, wanted.label, wanted.limit)
            if text.strip() or wanted.player_name:
                return keep(wanted, text)
            if wanted.required:
                raise InvalidInput(f"{wanted.label} cannot be empty.")
            return None


def _several(wanted: PickSome, value: object) -> list[str]:
    names = [choice.name for choice in wanted.choices]
    if not isinstance(value, list | tuple) or any(name not in names for name in value):
        raise _after_label(wanted, "choose from those on offer.")
    if len(set(value)) < len(value):
        raise _after_label(wanted, "nothing can be chosen twice.")
    if not wanted.least <= len(value) <= wanted.most:
        span = wanted.most if wanted.least == wanted.most else f"{wanted.least} to {wanted.most}"
        raise _after_label(wanted, f"choose {span}.")
    return list(value)


def _faces(wanted: Faces, value: object) -> list[int]:
    if value is None:
        value = []
    elif isinstance(value, str):
        typed = "".join(value.replace(",", " ").split())
        value = [int(face) if face.isdecimal() else face for face in typed]
    if not isinstance(value, list | tuple):
        raise InvalidInput(f"{wanted.label}: give the faces, as in 6 3 3.")
    check_faces(wanted.label, value)
    if len(value) != wanted.count:
        needed = count(wanted.count, "die", "dice")
        raise InvalidInput(f"{wanted.label} has {needed}, and you gave {len(value)}.")
    return list(value)
