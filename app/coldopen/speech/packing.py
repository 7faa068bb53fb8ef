"""Several clips in one call of the recogniser, which costs about the same however little it hears.

They are laid end to end with silence between, and its times say whose words are whose.
"""

from collections.abc import Sequence

from coldopen.speech.cleaning import Segment
from coldopen.speech.sound import BYTES_A_SECOND, LONGEST_CLIP, seconds_of

GAP = 1.5
# It often ends a segment at the next clip's first word, which lies about this far into the clip.
_STRAY = 0.5


def fits(sounds: Sequence[bytes]) -> bool:
    return sum(map(seconds_of, sounds)) + GAP * (len(sounds) - 1) <= LONGEST_CLIP


def pack(sounds: Sequence[bytes]) -> bytes:
    return bytes(int(GAP * BYTES_A_SECOND)).join(sounds)


def spans_of(sounds: Sequence[bytes]) -> list[tuple[float, float]]:
    """The seconds between which each lies, once they are packed."""
    spans, at = [], 0.0
    for sound in sounds:
        spans.append((at, at + seconds_of(sound)))
        at = spans[-1][1] + GAP
    return spans


def unpack(sounds: Sequence[bytes], segments: Sequence[Segment]) -> list[list[Segment] | None]:
    """Each clip's segments in its own time, or None if there is any doubt whose they are."""
    spans = spans_of(sounds)
    shares: list[list[Segment]] = [[] for _ in sounds]
    doubted: set[int] = set()
    for start, end, text in segments:
        overlaps = [min(end, last) - max(start, first) for first, last in spans]
        most = min(_STRAY, (end - start) / 2)
        touched = [
            place
            for place, seconds in enumerate(overlaps)
            if seconds > min(most, seconds_of(sounds[place]) / 2)
        ]
        if len(touched) == 1:
            offset = spans[touched[0]][0]
            shares[touched[0]].append(Segment(start - offset, end - offset, text))
        else:
            doubted.update(touched or (p for p, seconds in enumerate(overlaps) if seconds > -GAP))
    for place in [p for p, share in enumerate(shares) if not share and p not in doubted]:
        doubted.update((place - 1, place, place + 1))  # a neighbour may have been given its words
    return [None if place in doubted else share for place, share in enumerate(shares)]
