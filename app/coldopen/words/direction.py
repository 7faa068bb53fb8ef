"""Right-to-left words among English ones.

Left alone, a Hebrew or Arabic name turns the sentence that it opens round, and draws the numbers
and punctuation beside it into its own run. Unicode's isolates (UAX #9) fence it in.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

LRM: Final = "\N{LEFT-TO-RIGHT MARK}"
RLM: Final = "\N{RIGHT-TO-LEFT MARK}"
LRI: Final = "\N{LEFT-TO-RIGHT ISOLATE}"
RLI: Final = "\N{RIGHT-TO-LEFT ISOLATE}"
PDI: Final = "\N{POP DIRECTIONAL ISOLATE}"
_OPENERS = LRI + RLI + "\N{FIRST STRONG ISOLATE}"
_ISOLATES = re.compile(f"([{_OPENERS}{PDI}])")
_OVERRIDES = re.compile("[\u202a\u202b\u202d\u202e]")
_POP = "\N{POP DIRECTIONAL FORMATTING}"

# The blocks that Unicode keeps for such scripts, and the controls that can be pasted with them.
_TURNS = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
    "\u200f\u202a-\u202e\u2066-\u2069]"
)


def isolated(text: str) -> str:
    """Typed words, made safe to stand in a sentence. Those that are safe come back as they are."""
    if text.isascii() or not _TURNS.search(text):
        return text
    return "\n".join(map(_isolated_line, text.split("\n")))  # a line break ends an isolate


class SelfIsolating(str):
    """Words that stay as typed by themselves, and are isolated by any f-string that they go into.

    A slice, a sum or a `join` gives a plain string, which needs `isolated` or `joined`.
    """

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return format(isolated(str(self)), spec)


def joined(between: str, parts: Iterable[str]) -> str:
    """Those that are not empty, each isolated, so that they stay in this order."""
    kept = list(filter(None, parts))
    return between.join(map(isolated, kept) if kept[1:] else kept)


def runs_backwards(text: str, otherwise: bool = False) -> bool:
    """Whether its first letter, isolates aside, is of a right-to-left script."""
    if not otherwise and not _TURNS.search(text):
        return False
    kinds = map(unicodedata.bidirectional, _outside_isolates(text))
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), otherwise)


def stretches(text: str) -> Iterator[str]:
    """Each outermost isolate with its marks, and the text between them."""
    depth, stretch = 0, ""
    for piece in _pieces(text):
        if piece in _OPENERS and not depth and stretch:
            yield stretch
            stretch = ""
        stretch += piece
        depth = max(0, depth + (piece in _OPENERS) - (piece == PDI))
        if piece == PDI and not depth:
            yield stretch
            stretch = ""
    yield from [stretch] if stretch else ()


def with_marks_only(text: str) -> str:
    """As near as the two older marks come, for a program that draws an isolate as a box."""
    made, closers, overrides = [], list[str](), list[int]()
    for piece in _pieces(text):
        if piece in _OPENERS:
            made.append(RLM if piece == RLI else "")
            closers.append(made[-1] + LRM)
            overrides.append(0)
        elif piece != PDI:
            made.append(piece)
            if overrides:
                overrides[-1] += len(_OVERRIDES.findall(piece))
        elif closers:  # an isolate ends what was pasted into it, and a mark would not
            made.append(_POP * overrides.pop() + closers.pop())
    return "".join(made)


def standing_alone(lines: Sequence[str]) -> list[str]:
    """The lines or pages of one paragraph, such that each keeps its direction when drawn apart."""
    if not _TURNS.search(whole := "".join(lines)):
        return list(lines)
    mark, still_open, made = RLM if runs_backwards(whole) else LRM, "", []
    for line in lines:
        kept, still_open = _balanced(still_open + line)
        made.append(mark + kept)
    return made


def _isolated_line(line: str) -> str:
    """The mark in front tells a browser, which does not skip isolates, how the sentence runs."""
    line = _balanced(line)[0]
    if not _TURNS.search(_outside_isolates(line)):
        return line
    return f"{LRM}{RLI if runs_backwards(line) else LRI}{line}{PDI}"


def _pieces(text: str) -> Iterator[str]:
    """Each mark that opens or closes an isolate, and each run of text between them."""
    return filter(None, _ISOLATES.split(text))


def _outside_isolates(text: str) -> str:
    depth, outside = 0, []
    for piece in _pieces(text):
        if piece in _OPENERS or piece == PDI:
            depth = max(0, depth + (-1 if piece == PDI else 1))
        elif not depth:
            outside.append(piece)
    return "".join(outside)


def _balanced(text: str) -> tuple[str, str]:
    """The text, closing every isolate that it opens and no other, and those that it left open."""
    kept, still_open = [], ""
    for piece in _pieces(text):
        if piece != PDI or still_open:
            kept.append(piece)
        if piece == PDI:
            still_open = still_open[:-1]
        elif piece in _OPENERS:
            still_open += piece
    return "".join(kept) + PDI * len(still_open), still_open
