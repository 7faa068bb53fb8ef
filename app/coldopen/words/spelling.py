"""Which names a mend has spelt differently."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

_LETTER = r"[^\s.,;:!?…“”‘’'\"()\[\]—–]"
_WORD = re.compile(rf"(?<!\w['’]){_LETTER}+(?:['’](?!s\b){_LETTER}+)*")
"""Without its possessive."""
_SENTENCE_ENDS = re.compile(r"(?:^|[.!?…\n])[\s“”‘’\"']*$")
_MOST_WORDS = 3
_LEAST_LIKENESS, _CLOSE = 0.3, 0.5


class Respelling(NamedTuple):
    old: str
    new: str
    begins_a_sentence: bool
    """So its capital does not show that it is a name."""
    close: bool
    """Enough to be a slip of the keys. A name can be misheard by much more."""


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def respellings(before: str, after: str) -> Iterator[Respelling]:
    """Each few words that have become others like them, which do not begin with a small letter."""
    old, new = (list(_WORD.finditer(text)) for text in (before, after))
    matcher = SequenceMatcher(None, words_of(before), words_of(after), autojunk=False)
    for kind, start, end, first, last in matcher.get_opcodes():
        if kind == "replace" and max(end - start, last - first) <= _MOST_WORDS:
            was = before[old[start].start() : old[end - 1].end()]
            now = after[new[first].start() : new[last - 1].end()]
            likeness = SequenceMatcher(None, was.lower(), now.lower()).ratio()
            named = now[0].isalpha() and not now[0].islower()
            if likeness >= _LEAST_LIKENESS and named and "\n" not in was + now:
                opens = _SENTENCE_ENDS.search(
                    after[max(0, new[first].start() - 8) : new[first].start()]
                )
                yield Respelling(was, now, bool(opens) or not now[0].isupper(), likeness >= _CLOSE)
