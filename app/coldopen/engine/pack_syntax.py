"""Parse a pack's text, or say in plain words why it is not TOML."""

import re
import tomllib
from collections.abc import Collection
from typing import Any

from coldopen.engine.pack_text import Unreadable

# A closing mark is optional, so that one pass finds them all in any text.
_STRING_OR_NOTE = re.compile(
    r"""
    "{3} (?: [^"\\]+ | \\[\s\S] | "(?!"") )* "{0,5}
    | '{3} (?: [^']+ | '(?!'') )* '{0,5}
    | " (?: [^"\\\n]+ | \\. )* "?
    | ' [^'\n]* '?
    | \# .*
    """,
    re.VERBOSE,
)
# The time that these take to read grows with the square of their length.
_TOO_LONG = (
    (re.compile(r"(?:\.[ \t]*[\w-]+[ \t]*){32}"), "this key has far too many dots."),
    (re.compile(r"(?<!\w)[0-9]\w{200}"), "this number is far too long."),
)
_MOST_VALUES = 10_000

_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)\Z")
_HEADING = re.compile(r"[ \t]*\[+[ \t]*([\w-]{1,40})[ \t]*\]")
_CURLY_PAIR = re.compile("“[^“”\n]*”|„[^„“”\n]*[“”]|«[^«»\n]*»|‘[^‘’\n]*’")
_AFTER_A_VALUE = r"""(?=[ \t\]},]*(?:$|\#|["']|[\w-]+[ \t]*=))"""
_CURLY_ENDS = {
    '"""': re.compile(r'(?m)(?:[“”]["“”]{2}|"[“”]["“”]|""[“”])(?=[ \t\]},]*$)'),
    "'''": re.compile(r"(?m)[‘’]{3}(?=[ \t\]},]*$)"),
    '"': re.compile(f"[“”»]{_AFTER_A_VALUE}"),
    "'": re.compile(f"[‘’]{_AFTER_A_VALUE}"),
}
_UNCLOSED = "the closing quotation mark is missing."
_KEY_AND_VALUE = "a line must read key = value, and a note must start with #."
_HINTS = (
    ("Cannot overwrite", "this key is given twice."),
    ("Duplicate inline table key", "this key is given twice."),
    ("Cannot declare", "this heading is given twice."),
    ("Unclosed array", "a comma is missing before this, or the list’s closing ]."),
    ("Illegal character '\\n'", _UNCLOSED),
    ("Found invalid character '\\n'", _UNCLOSED),
    ("Unterminated string", _UNCLOSED),
    ("Expected \"'", _UNCLOSED),
    ("Unescaped '\\'", "write a backslash twice, as \\\\."),
    ("Invalid hex value", "write a backslash twice, as \\\\."),
    ("Invalid value", "text needs quotation marks around it, and a number only digits."),
    ("Expected '='", _KEY_AND_VALUE),
    ("Invalid statement", _KEY_AND_VALUE),
    ("Expected newline", 'something follows the value. Inside text, write " as \\".'),
)


def parse(text: str, repeated: Collection[str], single: Collection[str]) -> dict[str, Any]:
    """`repeated` are the headings that take two brackets, and `single` those that take one."""
    _check_size(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Unreadable("", "a nest of brackets in it is far too long.") from None
    except tomllib.TOMLDecodeError as error:
        message = str(error)
    found = _PLACE.search(message)
    at = _offset(text, int(found[1]), int(found[2])) if found and found[1] else len(text.rstrip())
    raise (
        _wrong_brackets(text, at, repeated, single)
        or _wrong_quotes(text, at)
        or _explained(text, at, _PLACE.sub("", message))
    )


def key_of(written: str) -> str:
    """Keys may be written in any case, and with dashes or spaces."""
    return re.sub(r"[\s-]+", "_", written.strip().casefold())


def needs_two_brackets(heading: str) -> str:
    return f"start each entry with the line [[{heading}]], in two pairs of brackets."


def needs_one_bracket(heading: str) -> str:
    return f"write the heading once, as [{heading}], in one pair of brackets."


def _check_size(text: str) -> None:
    bare = _STRING_OR_NOTE.sub(lambda found: "x" + "\n" * found[0].count("\n"), text)
    for pattern, cause in _TOO_LONG:
        if found := pattern.search(bare):
            raise Unreadable(f"line {_line(bare, found.start())}", cause)
    if sum(map(bare.count, ",=[")) > _MOST_VALUES:
        raise Unreadable("", "it has far more keys and entries than a pack can hold.")


def _wrong_brackets(
    text: str, at: int, repeated: Collection[str], single: Collection[str]
) -> Unreadable | None:
    """tomllib stops at the second heading of a name, though the first may be the wrong one."""
    lines = text.split("\n")[: _line(text, at)]
    if not (last := _HEADING.match(lines[-1])):
        return None
    name = key_of(last[1])
    if name not in (*repeated, *single):
        return None
    brackets, advice = (2, needs_two_brackets) if name in repeated else (1, needs_one_bracket)
    for number, line in enumerate(lines, 1):
        heading = _HEADING.match(line)
        if heading and heading[1] == last[1]:
            written = line.partition("#")[0]
            if not written.count("[") == written.count("]") == brackets:
                return Unreadable(f"line {number}", advice(name))
    return None


def _wrong_quotes(text: str, at: int) -> Unreadable | None:
    """Text that is closed wrongly runs on, so tomllib finds the fault later than it is."""
    if text.startswith(tuple("“”‘’„«"), at):
        return _fault(text, at, 'put straight quotation marks (") around text, not curly ones.')
    begun = [found for found in _STRING_OR_NOTE.finditer(text) if found.start() < at]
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
    return None


def _explained(text: str, at: int, message: str) -> Unreadable:
    if text.startswith("\xa0", at):
        return _fault(text, at, "this is a no-break space. Type an ordinary one.")
    hints = (hint for sign, hint in _HINTS if message.startswith(sign))
    return _fault(text, at, next(hints, f"this is not TOML ({message[:80]})."))


def _fault(text: str, at: int, cause: str) -> Unreadable:
    column = at - text.rfind("\n", 0, at)
    return Unreadable(f"line {_line(text, at)}, column {column}", cause)


def _line(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1


def _offset(text: str, line: int, column: int) -> int:
    return sum(map(len, text.split("\n")[: line - 1])) + line + column - 2
