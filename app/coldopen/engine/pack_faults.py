"""Say in plain words why a pack's values do not fit its game's model."""

import difflib
from typing import get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from coldopen.engine.pack_syntax import needs_one_bracket, needs_two_brackets
from coldopen.engine.pack_text import Unreadable
from coldopen.words import listed

Place = tuple[str | int, ...]

_WHOLE = "it must be a whole number, not “{given}”."
_LIST = 'it must be a list in square brackets, as in ["one", "two"].'
_CAUSES = {
    "missing": "it is missing.",
    "string_too_short": "it cannot be empty.",
    "string_type": "it must be text in quotation marks.",
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "int_from_float": _WHOLE,
    "int_parsing_size": "this number is far too long.",
    "bool_parsing": "it must be true or false.",
    "tuple_type": _LIST,
    "list_type": _LIST,
    "model_type": "it must be a table, with keys of its own under a [heading].",
    "greater_than_equal": "it must be {ge} or more, not {given}.",
    "less_than_equal": "it must be {le} or less, not {given}.",
}


def explain(error: ValidationError, model: type[BaseModel]) -> Unreadable:
    # A misspelt key is also a missing one, and the spelling is the better news.
    problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    return Unreadable(worded_place(problem["loc"]), _cause(problem, model))


def worded_place(place: Place) -> str:
    return ", ".join(f"entry {at + 1}" if isinstance(at, int) else f"“{brief(at)}”" for at in place)


def brief(value: object) -> str:
    """Enough of a value to know it by, on one line."""
    words = " ".join(str(value).split())
    return words if len(words) <= 40 else f"{words[:40]}…"


def headings(*models: type[BaseModel]) -> tuple[set[str], set[str]]:
    """The keys that hold a list of tables, and those that hold one table."""
    repeated: set[str] = set()
    single: set[str] = set()
    for model in models:
        for key, field in model.model_fields.items():
            if inner := _model_in(field.annotation):
                (single if inner is field.annotation else repeated).add(key)
    return repeated, single


def _cause(problem: ErrorDetails, model: type[BaseModel]) -> str:
    kind, given, limits = problem["type"], problem["input"], problem.get("ctx", {})
    place, (repeated, single) = problem["loc"], headings(model)
    if kind == "extra_forbidden":
        return _unknown_key(place, model)
    if kind in ("tuple_type", "list_type", "model_type"):
        if place[0] in repeated and not any(isinstance(key, str) for key in place[1:]):
            return needs_two_brackets(str(place[0]))
        if place[0] in single and len(place) == 1 and isinstance(given, list):
            return needs_one_bracket(str(place[0]))
    if kind in ("too_short", "too_long"):
        bound = limits.get("min_length") or limits.get("max_length")
        need = "needs at least" if kind == "too_short" else "may have at most"
        return f"it has {len(given)} entries, and {need} {bound}."
    if kind == "string_too_long":
        return f"it is {len(given):,} characters long; the limit is {limits['max_length']:,}."
    if kind in _CAUSES:
        return _CAUSES[kind].format(given=brief(given), **limits)
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "it must")
    return message.rstrip(".") + "."


def _unknown_key(place: Place, model: type[BaseModel]) -> str:
    key, known = str(place[-1]), _keys(model, place[:-1])
    if key in model.model_fields:
        return "this key belongs at the top of the file, above the first heading."
    near = difflib.get_close_matches(key[:40], known, 1)
    advice = f"Did you mean “{near[0]}”?" if near else f"The keys here are {listed(known)}."
    return f"there is no such key. {advice}"


def _keys(model: type[BaseModel], place: Place) -> list[str]:
    for key in place:
        if isinstance(key, str) and key in model.model_fields:
            model = _model_in(model.model_fields[key].annotation) or model
    return list(model.model_fields)


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
