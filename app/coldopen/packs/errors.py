"""Say in plain words why a pack is not TOML, or why its values do not fit its game's model."""

import difflib
import re
from typing import get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from tomli import TOMLDecodeError

from coldopen.words import listed

Place = tuple[str | int, ...]

# A closing mark is optional, so that one pass finds them all in any text.
STRING_OR_NOTE = re.compile(
    r"""
    "{3} (?: [^"\\]+ | \\[\s\S] | "(?!"") )* "{0,5}
    | '{3} (?: [^']+ | '(?!'') )* '{0,5}
    | " (?: [^"\\\n]+ | \\. )* "?
    | ' [^'\n]* '?
    | \# .*
    """,
    re.VERBOSE,
)
_HEADING = re.compile(r"[ \t]*\[+[ \t]*([\w-]{1,40})[ \t]*\]")
_CURLY_PAIR = re.compile("“[^“”\n]*”|„[^„“”\n]*[“”]|«[^«»\n]*»|‘[^‘’\n]*’")
_AFTER_A_VALUE = r"""(?=[ \t\]},]*(?:$|\#|["']|[\w-]+[ \t]*=))"""
_CURLY_ENDS = {
    '"""': re.compile(r'(?m)(?:[“”]["“”]{2}|"[“”]["“”]|""[“”])(?=[ \t\]},]*$)'),
    "'''": re.compile(r"(?m)[‘’]{3}(?=[ \t\]},]*$)"),
    '"': re.compile(f"[“”»]{_AFTER_A_VALUE}"),
    "'": re.compile(f"[‘’]{_AFTER_A_VALUE}"),
}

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


class Unreadable(Exception):
    def __init__(self, place: str, cause: str) -> None:
        self.place = place
        self.cause = cause


def explain_syntax(error: TOMLDecodeError, *models: type[BaseModel]) -> Unreadable:
    """The parser's own place and words, unless the text there shows a common slip."""
    text, at = error.doc, min(error.pos, len(error.doc.rstrip()))
    if text.startswith("\xa0", at):
        return _fault(text, at, "this is a no-break space. Type an ordinary one.")
    return (
        _wrong_brackets(text, at, *_headings(*models))
        or _wrong_quotes(text, at)
        or _fault(text, at, f"this is not TOML ({error.msg[:80]}).")
    )


def explain_values(error: ValidationError, model: type[BaseModel]) -> Unreadable:
    # A misspelt key is also a missing one, and the spelling is the better news.
    problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    return Unreadable(worded_place(problem["loc"]), _cause(problem, model))


def worded_place(place: Place) -> str:
    return ", ".join(f"entry {at + 1}" if isinstance(at, int) else f"“{brief(at)}”" for at in place)


def brief(value: object) -> str:
    """Enough of a value to know it by, on one line."""
    words = " ".join(str(value).split())
    return words if len(words) <= 40 else f"{words[:40]}…"


def key_of(written: str) -> str:
    """Keys may be written in any case, and with dashes or spaces."""
    return re.sub(r"[\s-]+", "_", written.strip().casefold())


def _needs_two_brackets(heading: str) -> str:
    return f"start each entry with the line [[{heading}]], in two pairs of brackets."


def _needs_one_bracket(heading: str) -> str:
    return f"write the heading once, as [{heading}], in one pair of brackets."


def _wrong_brackets(text: str, at: int, repeated: set[str], single: set[str]) -> Unreadable | None:
    """The parser stops at the second heading of a name, though the first may be the wrong one."""
    lines = text.split("\n")[: _line(text, at)]
    if not (last := _HEADING.match(lines[-1])):
        return None
    name = key_of(last[1])
    if name not in (*repeated, *single):
        return None
    brackets, advice = (2, _needs_two_brackets) if name in repeated else (1, _needs_one_bracket)
    for number, line in enumerate(lines, 1):
        heading = _HEADING.match(line)
        if heading and heading[1] == last[1]:
            written = line.partition("#")[0]
            if not written.count("[") == written.count("]") == brackets:
                return Unreadable(f"line {number}", advice(name))
    return None


def _wrong_quotes(text: str, at: int) -> Unreadable | None:
    """Text that is closed wrongly runs on, so the parser finds the fault later than it is."""
    if text.startswith(tuple("“”‘’„«"), at):
        return _fault(text, at, 'put straight quotation marks (") around text, not curly ones.')
    begun = [found for found in STRING_OR_NOTE.finditer(text) if found.start() < at]
    if not begun or begun[-1][0].startswith("#") or text[begun[-1].end() : at].strip():
        return None
    start, string = begun[-1].start(), begun[-1][0]
    mark = next(mark for mark in _CURLY_ENDS if string.startswith(mark))
    unpaired = _CURLY_PAIR.sub(lambda pair: "x" * len(pair[0]), string)
    if curly := _CURLY_ENDS[mark].search(unpaired):
        cause = f"this closing quotation mark is curly. Type a straight one ({mark})."
        return _fault(text, start + curly.start(), cause)
    if len(mark) == 3 and not string[3:].endswith(mark) and at >= len(text.rstrip()):
        return _fault(text, start, f"the text that starts here has no closing {mark}.")
    if len(mark) == 1 and not string[1:].endswith(mark) and at >= begun[-1].end():
        return _fault(text, at, "the closing quotation mark is missing.")
    return None


def _fault(text: str, at: int, cause: str) -> Unreadable:
    column = at - text.rfind("\n", 0, at)
    return Unreadable(f"line {_line(text, at)}, column {column}", cause)


def _line(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


def _headings(*models: type[BaseModel]) -> tuple[set[str], set[str]]:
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
    place, (repeated, single) = problem["loc"], _headings(model)
    if kind == "extra_forbidden":
        return _unknown_key(place, model)
    if kind in ("tuple_type", "list_type", "model_type"):
        if place[0] in repeated and not any(isinstance(key, str) for key in place[1:]):
            return _needs_two_brackets(str(place[0]))
        if place[0] in single and len(place) == 1 and isinstance(given, list):
            return _needs_one_bracket(str(place[0]))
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
