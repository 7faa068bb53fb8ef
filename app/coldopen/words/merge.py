"""Merge two edits of one text, such as typing and speech, or two people's typing."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

_TOKEN = re.compile(r"\w+|\s+|.")


def merged(base: str, theirs: str, ours: str) -> str:
    """Every word that either added stays, and every word that either took out goes.

    Where both added at one place, theirs come first.
    """
    if base in (theirs, ours) or theirs == ours:
        return theirs if base == ours else ours
    words = _TOKEN.findall(base)
    (cut, added), (our_cut, our_added) = (_changes(words, text) for text in (theirs, ours))
    text, broken = "", False
    for at, word in enumerate([*words, ""]):
        for new in dict.fromkeys(filter(None, (added.get(at), our_added.get(at)))):
            text, broken = spaced(text, new) if broken else text + new, True
        if at not in cut and at not in our_cut:
            text, broken = text + word, False
        else:
            broken = True
    return text if theirs else text.lstrip()


def spaced(one: str, other: str) -> str:
    """One after the other, with a space between unless either has its own."""
    joined = not (one and other) or one[-1].isspace() or other[0].isspace()
    return one + other if joined else f"{one} {other}"


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many items they both begin with."""
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _changes(words: list[str], text: str) -> tuple[set[int], dict[int, str]]:
    """The places of the words that went, and what was added before each place."""
    new = _TOKEN.findall(text)
    head = shared_start(words, new)
    tail = shared_start(words[head:][::-1], new[head:][::-1])
    old, new = words[head : len(words) - tail], new[head : len(new) - tail]
    cut, added = set[int](), {}
    for kind, start, end, first, last in SequenceMatcher(str.isspace, old, new).get_opcodes():
        if kind != "equal":
            cut.update(range(head + start, head + end))
            added[head + start] = "".join(new[first:last])
    return cut, added
