"""Merge two edits of one text, such as typing and speech, or two people's typing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_LETTER = r"[^\s\0-/:-@\[-`{-\xbf\u2000-\u9fff\uff00-\uffef]"
"""With its marks, which \\w leaves out. Each character of Chinese or Japanese stands alone."""
_TOKEN = re.compile(rf"(\s*)({_LETTER}+|\S)")
_TWO_LETTERS = re.compile(_LETTER * 2)
_MOST_COMPARED = 25_000
"""Tokens. More than any entry has, and comparing takes memory by their square."""

_Token = tuple[str, str]
"""The space before a word or a sign, and that word or sign."""


class _Edit(NamedTuple):
    kept: dict[int, str]
    """By its place, the space that each token which stays now has before it."""
    added: dict[int, tuple[_Token, ...]]
    """What comes before each place."""


def merged(base: str, theirs: str, ours: str) -> str:
    """Every word that either added stays, and every word that either took out goes.

    Where both added at one place, theirs come first.
    """
    if base in (theirs, ours) or theirs == ours:
        return theirs if base == ours else ours
    tokens, result = _tokens(base), list[_Token]()
    one, other = _edit(tokens, theirs), _edit(tokens, ours)
    for at, (space, word) in enumerate(tokens):
        # What was put before a word goes ahead of what was put in its place.
        edits = (other, one) if at in other.kept and at not in one.kept else (one, other)
        for added in dict.fromkeys(edit.added.get(at, ()) for edit in edits):
            result += added
        if at in one.kept and at in other.kept:
            result.append((one.kept[at] if other.kept[at] == space else other.kept[at], word))
    pieces = [""]
    for space, word in result:
        pieces += space or " " * bool(_TWO_LETTERS.match(pieces[-1][-1:] + word[0])), word
    text = "".join(pieces)[:-1].removeprefix(" ")
    return text if theirs else text.lstrip()


def spaced(one: str, other: str) -> str:
    """One after the other, with a space between unless either has its own."""
    joined = not (one and other) or one[-1].isspace() or other[0].isspace()
    return one + other if joined else f"{one} {other}"


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items they both begin with."""
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _tokens(text: str) -> list[_Token]:
    """The first has a space like any other, and the last stands for the end."""
    return _TOKEN.findall(f" {text}\0" if text.strip() else f"{text}\0")


def _edit(base: list[_Token], text: str) -> _Edit:
    tokens, edit = _tokens(text), _Edit({}, {})
    old, new = ([word for _, word in each[:-1]] for each in (base, tokens))
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    middle = _in_common(old[head : len(old) - tail], new[head : len(new) - tail])
    pairs = [(at, at) for at in range(head)]
    pairs += sorted((head + was, head + now) for was, now in middle)
    pairs += [(len(old) - back, len(new) - back) for back in range(tail, -1, -1)]
    place = start = 0
    for was, now in pairs:
        edit.kept[was], edit.added[place] = tokens[now][0], tuple(tokens[start:now])
        place, start = was + 1, now + 1
    return edit


def _in_common(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """The places of a longest common subsequence, from a table whose rows are bits of an int.

    difflib takes many seconds over a long entry, and finds nothing in a repetitive one.
    """
    if max(len(old), len(new)) > _MOST_COMPARED:
        return
    places = defaultdict[str, int](int)
    for at, word in enumerate(old):
        places[word] |= 1 << at
    rows = [(1 << len(old)) - 1]  # a bit is clear where the subsequence grows
    for word in new:
        same = rows[-1] & places[word]
        rows.append((rows[-1] + same | rows[-1] - same) & rows[0])
    was, now = len(old) - 1, len(new) - 1
    while was >= 0 and now >= 0:
        if old[was] == new[now]:
            yield was, now
            was, now = was - 1, now - 1
        elif rows[now + 1] >> was & 1:
            was -= 1
        else:
            now -= 1
