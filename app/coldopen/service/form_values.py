"""The way between what a form shows and the values of its move."""

from itertools import takewhile
from typing import Any, Final

from pydantic import JsonValue

from coldopen.engine.inputs import Values
from coldopen.engine.offers import (
    Amount,
    Cards,
    Choice,
    Faces,
    Input,
    Offer,
    Pick,
    PickSome,
    Toggle,
    Words,
)
from coldopen.engine.real_cards import cards_left

OWN: Final = "(own)"
"""The choice that a form adds to a Pick, for words that are written instead of picking."""


def words_in(offer: Offer) -> dict[str, Words]:
    return {wanted.name: wanted for wanted in offer.inputs if isinstance(wanted, Words)}


def written_instead(offer: Offer) -> Words | None:
    return next((words for words in words_in(offer).values() if words.instead_of), None)


def chosen_words(offer: Offer, values: Values) -> Words | None:
    """The words that may be written instead, if that is the choice."""
    own = written_instead(offer)
    return own if own and values.get(own.instead_of) == OWN else None


def inputs_of(offer: Offer) -> list[Input]:
    """With one more choice, where words may be written instead."""
    own, inputs = written_instead(offer), list(offer.inputs)
    for at, wanted in enumerate(inputs):
        if own and isinstance(wanted, Pick) and wanted.name == own.instead_of:
            choices = (*wanted.choices, Choice(name=OWN, label=own.label))
            inputs[at] = wanted.model_copy(update={"choices": choices})
    return inputs


def default_of(wanted: Input) -> JsonValue:
    if isinstance(wanted, Faces | Cards):
        return []
    return list(wanted.default) if isinstance(wanted, PickSome) else wanted.default


def fitted(wanted: Input, value: Any) -> JsonValue:
    """An earlier value, for the input as it is now. A choice that has gone picks no other."""
    match wanted:
        case Pick():
            return value if value in [choice.name for choice in wanted.choices] else None
        case PickSome() if isinstance(value, list):
            return [choice.name for choice in wanted.choices if choice.name in value]
        case Amount() if type(value) is int:
            return min(max(value, wanted.least), wanted.most)
        case Toggle():
            return value is True
        case Cards() if isinstance(value, list):
            left = cards_left(wanted)
            return list(takewhile(lambda card: card in left, value[: wanted.count]))
        case Faces() if isinstance(value, str | list):
            return value
    return default_of(wanted)


def for_the_move(offer: Offer, values: Values) -> dict[str, Any]:
    """What a form's values mean to the rules."""
    move = dict(values)
    if own := written_instead(offer):
        move.pop(own.instead_of if chosen_words(offer, values) else own.name, None)
    for wanted in offer.inputs:
        if isinstance(wanted, Pick) and move.get(wanted.name, "") is None:
            move[wanted.name] = ""  # None would be taken for the default, which nobody chose
    return move


def missing_words(offer: Offer, values: Values) -> str | None:
    """Left empty, words that are written instead would let the Pick's default through."""
    own = chosen_words(offer, values)
    if own and not str(values.get(own.name) or "").strip():
        return "Write the words, or choose one of the others."
    return None


def unfinished(offer: Offer, values: Values) -> bool:
    """Something has yet to be filled in, which is no mistake until the form is sent."""
    move = for_the_move(offer, values)
    lacking = (_lacks(wanted, move.get(wanted.name, default_of(wanted))) for wanted in offer.inputs)
    return bool(missing_words(offer, values)) or any(lacking)


def _lacks(wanted: Input, value: Any) -> bool:
    match wanted:
        case Words():
            return (wanted.required or wanted.player_name) and not str(value or "").strip()
        case Pick():
            return not value
        case PickSome():
            return isinstance(value, list) and len(value) < wanted.least
        case Cards():
            short = isinstance(value, list) and len(value) < wanted.count
            return short and (bool(value) or not wanted.optional)
        case Faces():
            faces = "".join(map(str, value)) if isinstance(value, list) else str(value or "")
            faces = "".join(faces.replace(",", " ").split())
            return len(faces) < wanted.count and set(faces) <= set("123456")
    return False
