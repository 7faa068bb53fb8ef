"""Where sentences end, in any script, so that a quotation can stop at one."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

_STOPS = re.compile(
    r"(?<!INVERTED )(?:FULL STOP|(?:QUESTION|EXCLAMATION) MARK)|DANDA|ELLIPSIS|INTERROBANG"
    r"|TIBETAN MARK (?:NYIS )?SHAD|KHMER SIGN KHAN|MYANMAR SIGN SECTION"
)
_ALSO_WITHIN = ".!?…"
"""These end a sentence only before a space, and not before a small letter."""
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|Mrs?|Ms|Dr|St|Mt|Prof|Col|Capt|Lt|Sgt|Gen|Maj|Cdr|Rev|Sra?|Jr|Mme|Mlle|vs)\.$"
    r"|\b\w\.\w\.$"
)
_NUMBERED = re.compile(r"\b[Nn]o\. \d")
_UNSTOPPED = re.compile("[\u0e00-\u0eff]")
"""Thai and Lao end a sentence with a space."""


def opening(words: str, most: int, longest: int = 0) -> str:
    """The first whole sentences that fit in `most` characters, on one line.

    A first sentence may be `longest`, or else half as long again. A longer one is cut, and says so.
    """
    longest = longest or most * 3 // 2
    lines = [" ".join(line.split()) for line in words.splitlines() if line.strip()]
    words = " ".join(lines)
    if len(words) <= most:
        return words
    start, ends = 0, list[int]()
    for line in lines:
        found = *_ends(line[: max(0, longest + 9 - start)]), len(line)
        ends += [start + end for end in found if start + end <= longest]
        start += len(line) + 1
    if ends:
        return words[: max((end for end in ends if end <= most), default=ends[0])]
    end = words.rfind(" ", most // 2, most + 1)
    if end < 0:
        end = next((n for n in range(most, 0, -1) if not _joined(words[n - 1], words[n])), most)
    return f"{words[:end]}…"


def _ends(line: str) -> Iterator[int]:
    for at, mark in enumerate(line[:-1]):
        if mark == " " and _UNSTOPPED.match(line[at - 1]) and _UNSTOPPED.match(line[at + 1]):
            yield at
        if not _is_stop(mark) or _is_stop(line[at + 1]):
            continue
        end = at + 1
        while end < len(line) and (_closes(line[end]) or line[end : end + 2] == " »"):
            end += 1
        after = line[end : end + 2]
        if mark not in _ALSO_WITHIN or (
            after.startswith(" ")
            and not after[1:].islower()
            and not _ABBREVIATION.search(line, max(0, at - 5), at + 1)
            and not _NUMBERED.match(line, max(0, at - 2))
        ):
            yield end


@cache
def _is_stop(mark: str) -> bool:
    """Armenian puts its question and exclamation marks within a word."""
    punctuation = unicodedata.category(mark) == "Po" and mark not in "\u055c\u055e"
    return punctuation and bool(_STOPS.search(unicodedata.name(mark)))


def _closes(mark: str) -> bool:
    return mark in "\"'\u2069" or unicodedata.category(mark) in ("Pe", "Pf")


def _joined(one: str, other: str) -> bool:
    """Whether they are parts of one letter or emoji."""
    virama, tone = unicodedata.combining(one) == 9, unicodedata.category(other) == "Sk"
    return virama or tone or "\u200d" in (one, other) or unicodedata.category(other)[0] == "M"
