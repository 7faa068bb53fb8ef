"""Whether words that were put in a box are still there, or have been typed over."""

from difflib import SequenceMatcher

_WHOLE_WORD = 5
_LONG_RUN = 30
_SHORT = 60
_MOSTLY = 0.75


def reworded(before: str, after: str) -> bool:
    """True if one was mended, cut or added to, to make the other. False for another telling."""
    shorter, longer = sorted((_plain(before), _plain(after)), key=len)
    if not shorter:
        return False
    if shorter == longer or (len(shorter) >= _WHOLE_WORD and shorter in longer):
        return True
    if len(longer) <= _SHORT and SequenceMatcher(None, shorter, longer).ratio() >= _MOSTLY:
        return True
    # The longer a text, the longer the runs of letters that it shares with any other by chance.
    telling_run = max(4, len(longer).bit_length() - 1)
    kept = _kept(shorter, longer, telling_run)
    return kept >= _MOSTLY * len(shorter) or _kept(shorter, longer, _LONG_RUN) > 0


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _kept(shorter: str, longer: str, run: int) -> int:
    """How many characters of one lie in runs that the other has too. Linear, unlike a diff."""
    runs = {shorter[at : at + run] for at in range(len(shorter) - run + 1)}
    runs.intersection_update(longer[at : at + run] for at in range(len(longer) - run + 1))
    starts = (at for at in range(len(shorter)) if shorter[at : at + run] in runs)
    return len({at for start in starts for at in range(start, start + run)})
