"""Typed text can run to 20,000 letters, with not a space among them."""

import re

_TOLD_ALOUD = 600  # characters, which is about as much as a tooltip or a screen reader can bear
_BREAK = "\N{ZERO WIDTH SPACE}"
_IN_A_WORD = f"[^\\s{_BREAK}\u2e80-\ud7ff]"  # Chinese, Japanese and Korean break by themselves
_LONG_WORD = re.compile(_IN_A_WORD + r"{200}(?=\w)")
_ENDLESS_WORD = re.compile(_IN_A_WORD + "{1000}")


def excerpt(text: str, most: int = _TOLD_ALOUD) -> str:
    """Its start, with an ellipsis if there is more. A view's words still isolate themselves."""
    return text if len(text) <= most else type(text)(text[:most].rstrip() + "…")


def breakable(text: str) -> str:
    """The text, with an unseen place to end a line in any word of hundreds of letters.

    Qt measures the whole rest of a word for each line that it fills, which can take seconds.
    """
    return _LONG_WORD.sub(lambda word: word[0] + _BREAK, text)


def is_unbroken(text: str) -> bool:
    """Whether it needs `breakable` badly."""
    return bool(_ENDLESS_WORD.search(text))
