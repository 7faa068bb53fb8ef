"""Packs: TOML files that a group may edit, read however they were saved."""

import difflib
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import ErrorDetails

from coldopen.engine.model import Frozen
from coldopen.engine.pack_text import Unreadable, explain_syntax, read_text
from coldopen.errors import InvalidInput
from coldopen.words import NAME_LIMIT, clean, listed

_DEEPEST = 8
Place = tuple[str | int, ...]
TomlTable = dict[str, Any]


class Pack(Frozen):
    """What every pack has. Field names are lower case, since a file's keys are made so."""

    GAME: ClassVar[str]
    """The id that the file's `game` key must give."""

    title: Annotated[str, Field(min_length=1, max_length=NAME_LIMIT)]
    about: Annotated[str, Field(max_length=2000)] = ""


Model = TypeVar("Model", bound=Frozen)


def read_pack(path: Path, model: type[Model]) -> Model:
    """The pack, or InvalidInput with the file, the place and the cause."""
    table, wanted = _read_table(path), getattr(model, "GAME", None)
    game = _game(path, table, wanted)
    if wanted and game != wanted:
        raise InvalidInput(f"{path.name} is for the game “{game}”, not for “{wanted}”.")
    del table["game"]
    try:
        return model.model_validate(table)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is the better news.
        problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        raise _refusal(path, _place(problem["loc"]), _cause(problem, model)) from None


def game_of(path: Path) -> str:
    """The id of the game that a pack says it is for."""
    return _game(path, _read_table(path), None)


def _game(path: Path, table: TomlTable, likely: str | None) -> str:
    game = table.get("game")
    if not isinstance(game, str) or not game:
        line = f'game = "{likely or "hangover"}"'
        cause = f"it does not say which game it is for. Start it with a line such as {line}."
        raise _refusal(path, "", cause)
    return game.casefold()[:40]


def _read_table(path: Path) -> TomlTable:
    try:
        text = read_text(path)
        try:
            table: TomlTable = _tidied(tomllib.loads(text), ())
        except tomllib.TOMLDecodeError as error:
            raise explain_syntax(text, str(error)) from None
        except (RecursionError, ValueError):
            raise Unreadable("", "a number or a nest of brackets in it is far too long.") from None
    except Unreadable as error:
        raise _refusal(path, error.place, error.cause) from None
    return table


def _tidied(value: Any, place: Place) -> Any:
    """Keys in one spelling, and text cleaned like anything typed."""
    if len(place) > _DEEPEST:
        raise Unreadable(_place(place[:2]), "lists and tables are nested too deeply.")
    if isinstance(value, str):
        return unicodedata.normalize("NFC", clean(value)).strip()
    if isinstance(value, list):
        return [_tidied(item, (*place, index)) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table: TomlTable = {}
    for written, item in value.items():
        key = re.sub(r"[\s-]+", "_", clean(written).strip().casefold())
        if key in table:
            raise Unreadable(_place((*place, key)), "it is given twice, in different spellings.")
        table[key] = _tidied(item, (*place, key))
    return table


def _refusal(path: Path, place: str, cause: str) -> InvalidInput:
    return InvalidInput(f"{path.name}{', ' if place else ''}{place}: {cause}")


def _place(place: Place) -> str:
    return ", ".join(f"entry {at + 1}" if isinstance(at, int) else f"“{at[:40]}”" for at in place)


def _cause(problem: ErrorDetails, model: type[BaseModel]) -> str:
    kind, given, limits = problem["type"], problem["input"], problem.get("ctx", {})
    if kind == "extra_forbidden":
        known = _keys(model, problem["loc"][:-1])
        near = difflib.get_close_matches(str(problem["loc"][-1])[:40], known, 1)
        advice = f"Did you mean “{near[0]}”?" if near else f"The keys here are {listed(known)}."
        return f"there is no such key. {advice}"
    if kind in ("too_short", "too_long"):
        bound = limits.get("min_length") or limits.get("max_length")
        need = "needs at least" if kind == "too_short" else "may have at most"
        return f"it has {len(given)} entries, and {need} {bound}."
    if kind == "string_too_long":
        return f"it is {len(given):,} characters long; the limit is {limits['max_length']:,}."
    if kind in _CAUSES:
        return _CAUSES[kind].format(given=" ".join(str(given).split())[:40], **limits)
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "it must")
    return message.rstrip(".") + "."


_WHOLE = "it must be a whole number, not “{given}”."
_LIST = 'it must be a list in square brackets, as in ["one", "two"].'
_CAUSES = {
    "missing": "it is missing.",
    "string_too_short": "it cannot be empty.",
    "string_type": "it must be text in quotation marks.",
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "int_from_float": _WHOLE,
    "bool_parsing": "it must be true or false.",
    "tuple_type": _LIST,
    "list_type": _LIST,
    "model_type": "it must be a table, with keys of its own under a [heading].",
    "greater_than_equal": "it must be {ge} or more, not {given}.",
    "less_than_equal": "it must be {le} or less, not {given}.",
}


def _keys(model: type[BaseModel], place: Place) -> list[str]:
    for key in place:
        if isinstance(key, str) and key in model.model_fields:
            model = _model_in(model.model_fields[key].annotation) or model
    return list(model.model_fields)


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
