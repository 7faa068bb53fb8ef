"""What a motion sounds like. It goes by the kinds of piece and their paths, never by a face."""

from collections.abc import Iterable, Iterator

from coldopen.speech.loudspeaker import Sound
from coldopen_ui.table.art.pieces import CardArt, ChipArt, DieArt
from coldopen_ui.table.motion import TUMBLING, Track

_LANDED = 0.6  # of a slide, which then only creeps
_APART = 0.04  # seconds, or many pieces would make one loud blur
_WITHOUT_MOTION = 0.12


def sounds_of(tracks: Iterable[Track]) -> list[Sound]:
    heard = sorted(
        ((track.start + part * track.duration) / 1000, name)
        for track in tracks
        for name, part in _noises(track)
    )
    sounds, free = list[Sound](), dict[str, float]()
    for after, name in heard:
        if after >= free.get(name, 0):
            sounds.append(Sound(name, after))
            free[name] = after + _APART
    return sounds


def at_once(sounds: Iterable[Sound]) -> list[Sound]:
    """One of each kind, for pieces that arrive with no motion."""
    names = dict.fromkeys(sound.name for sound in sounds)
    return [Sound(name, number * _WITHOUT_MOTION) for number, name in enumerate(names)]


def _noises(track: Track) -> Iterator[tuple[str, float]]:
    """Each with the part of the track at which it is heard."""
    match track.kind, track.pose(1).art:
        case "roll", _:
            yield from (("die", TUMBLING * bounce / 3) for bounce in (1, 2, 3))
        case "flip", _:
            yield "flip", 0.5
            if track.sting:
                yield track.sting, 0.5
        case "deal", _:
            yield from (("card", 0), ("flip", 0.72))
        case "slide", CardArt():
            yield "card", 0
        case "slide", ChipArt():
            yield "chip", _LANDED
        case "slide", DieArt():
            yield "die", _LANDED
