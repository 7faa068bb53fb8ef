"""Text as a search compares it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

# Letters that Unicode does not take apart, and punctuation, as a plain keyboard would type them.
_TYPED_AS = {
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    "ð": "d",
    "ı": "i",
    "ŋ": "n",
    "ə": "e",
    "ŀ": "l",
    **dict.fromkeys("‘’ʻʼ´", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‐‑–—−", "-"),
    **dict.fromkeys("أإآٱ", "ا"),
}
_MARKED_LATIN = re.compile("LATIN SMALL LETTER ([A-Z]) (?:WITH|BAR)")
_LETTERS_OF_THEIR_OWN = "йїўѓќӂӑӓӗӝӟӣӥӧӯӱӳӵӹ"
# Accents, and the vowel points that Hebrew and Arabic are mostly written without.
_OPTIONAL = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u0652\u0670]"
)


def folded(text: str) -> str:
    """The same whatever its case, accents or kind of apostrophe.

    A mark that makes another letter or syllable stays, as in й, が, 한 and कि.
    """
    if text.isascii():
        return text.lower()
    return _composed("".join(map(_folded_letter, _composed(text))))


Span = tuple[int, int]


def whole_words(text: str, wanted: str) -> list[Span]:
    """Where it stands letter for letter, and not inside a longer word."""
    spans = (match.span() for match in re.finditer(re.escape(wanted), text) if wanted)
    return [(i, j) for i, j in spans if not (_runs_on(text, i) or _runs_on(text, j))]


def matches(text: str, wanted: str, exact: bool = False) -> list[Span]:
    """Whatever its case and accents, and inside words too, unless it is to be `exact`."""
    if exact:
        return whole_words(text, wanted)
    if not (wanted := folded(wanted)) or wanted not in folded(text):
        return []
    starts = [at for at, c in enumerate(text) if not (at and unicodedata.combining(c))]
    plain, places = "", {}
    for start, end in pairwise([*starts, len(text)]):
        places[len(plain)] = start
        plain += folded(text[start:end])
    places[len(plain)] = len(text)
    spans = (match.span() for match in re.finditer(re.escape(wanted), plain))
    return [(places[i], places[j]) for i, j in spans if i in places and j in places]


def replaced(text: str, spans: Sequence[Span], words: str, capitals: bool = False) -> str:
    """With `capitals`, what began with one still does."""
    for start, end in reversed(spans):
        first = words[:1].upper() if capitals and text[start].isupper() else words[:1]
        text = text[:start] + first + words[1:] + text[end:]
    return text


def _runs_on(text: str, at: int) -> bool:
    """Chinese and Japanese have no spaces, so any of their letters may end a word."""
    return 0 < at < len(text) and all(
        unicodedata.category(c)[0] in "LMN" and unicodedata.east_asian_width(c) != "W"
        for c in text[at - 1 : at + 1]
    )


@cache
def _folded_letter(letter: str) -> str:
    small = letter.casefold()
    if small in _LETTERS_OF_THEIR_OWN:
        return small
    if unicodedata.category(letter) == "Cf":
        return ""
    parts = unicodedata.normalize("NFKD", _TYPED_AS.get(small, letter)).casefold()
    return "".join(map(_plain, _OPTIONAL.sub("", parts)))


def _plain(letter: str) -> str:
    marked = _MARKED_LATIN.match(unicodedata.name(letter, ""))
    return marked[1].lower() if marked else _TYPED_AS.get(letter, letter)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
