"""Take out of the recogniser's text what nobody said.

It describes noises, and in a quiet moment it may thank its viewers, repeat itself or recite the
names that it was given. People say such things too, so they go only where there was not enough
voice to hold them.
"""

import re
from collections.abc import Sequence

from coldopen.speech.sound import Speech

_NOT_SPEECH = re.compile(
    r"\[[^\]]*\]?|\([^)]*\)?|（[^）]*）?|(?<!\S)\*[^*]+\*|[♪♫\ufffd\x00-\x1f]|>>"
    r"|(?:^\s*|(?<=[.!?])\s+)-(?!\d)"
)
_SENTENCE = re.compile(r".+?(?:[.!?…]+(?=\s|$)|[。！？]+|$)")
_LOOP = re.compile(r"(\b.{2,80}?)(?:[\s,]+\1\b){2,}", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"^(you|bye( bye)?|okay|the end)$|thank|subscribe|see you|subtitl|amara org|sous titr|merci"
    r"|untertitel|dank|gracias|subtítul|grazie|sottotitol|obrigad|спасибо|субтитр|ご視聴|字幕|謝謝|谢谢"
)
_UM = r"(?:[Uu][mh]+|[Ee]rm)"
_UMS = re.compile(rf"(?<!\S)(?:{_UM}(?:[,.…]+\s*|\s+(?![A-Z][a-z])|$))+(\w?)")  # but Umm Qasr
_LAST_UM = re.compile(rf",\s+{_UM}(?=\.+(?:\s+[A-Z]|\s*$))")
_LETTERS_A_SECOND = 24  # brisk English is about 15
_IMPOSSIBLE = 2  # times that


def clean(text: str, speech: Speech, names: Sequence[str]) -> str:
    voiced = speech.voiced_seconds(0, len(speech.voiced))
    prompted, room = set(_words(" ".join(names))), voiced * _LETTERS_A_SECOND

    def doubtful(sentence: str, earlier: Sequence[str]) -> bool:
        words = _words(sentence)
        repeated = any(words == _words(other)[-len(words) :] for other in earlier)
        return repeated or prompted.issuperset(words) or bool(_SIGN_OFF.search(" ".join(words)))

    text = _NOT_SPEECH.sub(" ", text)
    if _letters(text) > room:
        text = _LOOP.sub(r"\1", text)
    sentences = [each for each in _SENTENCE.findall(text) if _words(each)]
    for place in reversed(range(len(sentences))):
        if _letters("".join(sentences)) > room and doubtful(sentences[place], sentences[:place]):
            del sentences[place]
    kept = " ".join("".join(sentences).split())
    return kept if _letters(kept) <= room * _IMPOSSIBLE else ""


def without_ums(english: str) -> str:
    """Nobody wants to read them. The next word takes over a capital, the last a full stop."""
    english = _LAST_UM.sub("", english)
    return _UMS.sub(lambda um: um[1].upper() if um[0][0].isupper() else um[1], english)


def repeats(text: str) -> bool:
    """Whether it ends with the same few words twice over, or says five running words again."""
    words = _words(text)
    runs = [tuple(words[start : start + 5]) for start in range(len(words) - 4)]
    twice = any(words[-size:] == words[-2 * size : -size] for size in range(2, 5) if words)
    return twice or len(set(runs)) < len(runs) or bool(_LOOP.search(text))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _letters(text: str) -> int:
    return sum(map(len, _words(text)))
