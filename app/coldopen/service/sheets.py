"""A form as front ends draw it, and the way between its values and its move's."""

from itertools import takewhile
from typing import Any, Final

from pydantic import JsonValue

from coldopen.engine.inputs import Values
from coldopen.engine.model import Frozen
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


class Sheet(Frozen):
    """A form's fields, for one of the things that it can be about."""

    given: dict[str, JsonValue]
    """The inputs to show, each with the value that it has until someone changes it."""
    kept: dict[str, JsonValue]
    """What goes in its place: a draft, words that were waiting, or words that undo gave back."""


class Form(Frozen):
    key: str
    """While an open offer has this key, the form still means what it did."""
    inputs: tuple[Input, ...]
    selector: str
    """The Pick that chooses among the sheets. Without one there is a single sheet, called ""."""
    selected: str
    sheets: dict[str, Sheet]


def words_in(offer: Offer) -> dict[str, Words]:
    return {wanted.name: wanted for wanted in offer.inputs if isinstance(wanted, Words)}


def written_instead(offer: Offer) -> Words | None:
    return next((words for words in words_in(offer).values() if words.instead_of), None)


def selector_of(offer: Offer) -> Pick | None:
    own = written_instead(offer)
    for wanted in offer.inputs:
        if isinstance(wanted, Pick) and own and own.instead_of == wanted.name:
            choices = (*wanted.choices, Choice(name=OWN, label=own.label))
            return wanted.model_copy(update={"choices": choices})
        if isinstance(wanted, Pick) and wanted.selects:
            return wanted
    return None


def selected_in(offer: Offer, values: Values) -> str:
    selector = selector_of(offer)
    return str(values.get(selector.name, selector.default) or "") if selector else ""


def inputs_on(offer: Offer, selected: str) -> list[Input]:
    """Those on one sheet."""
    selector, own = selector_of(offer), written_instead(offer)
    elsewhere = (selector and selector.name, own and selected != OWN and own.name)
    return [w for w in offer.inputs if w.name not in elsewhere]


def default_of(wanted: Input) -> JsonValue:
    if isinstance(wanted, Faces):
        return ""
    if isinstance(wanted, Cards):
        return []
    return list(wanted.default) if isinstance(wanted, PickSome) else wanted.default


def remembered(wanted: Input) -> bool:
    """Whether a draft keeps this beside its words, which were written with it in mind."""
    return isinstance(wanted, Pick | PickSome | Amount | Cards) or (
        isinstance(wanted, Toggle) and not wanted.destructive
    )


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
    return default_of(wanted)


def for_the_move(offer: Offer, values: Values) -> dict[str, Any]:
    """What a form's values mean to the rules."""
    move = dict(values)
    if own := written_instead(offer):
        unused = own.instead_of if selected_in(offer, values) == OWN else own.name
        move.pop(unused, None)
    for wanted in offer.inputs:
        if isinstance(wanted, Pick) and move.get(wanted.name, "") is None:
            move[wanted.name] = ""  # None would be taken for the default, which nobody chose
    return move


def missing_words(offer: Offer, values: Values) -> str | None:
    """Left empty, words that are written instead would let the Pick's default through."""
    own = written_instead(offer)
    if own and selected_in(offer, values) == OWN and not str(values.get(own.name) or "").strip():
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
