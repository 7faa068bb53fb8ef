"""Cold Open's theme: six bars of swing in D minor, and a last chord. Notes are MIDI numbers."""

import instruments as band
from instruments import Wave

_BEAT = 60 / 132
_AND = 2 / 3  # swung
_LAST = 24

# The beat, the note, and how many beats it lasts.
_TUNE = (
    *((4, 57, _AND), (4 + _AND, 62, 1 - _AND), (5, 65, 1), (6, 64, _AND), (6 + _AND, 68, 1.7)),
    *((8 + _AND, 67, 1 - _AND), (9, 65, _AND), (9 + _AND, 61, 1 - _AND), (10, 62, 1.6)),
    *((12, 57, _AND), (12 + _AND, 62, 1 - _AND), (13, 65, 1), (14, 69, _AND), (14 + _AND, 72, 1.3)),
    *((16, 70, _AND), (16 + _AND, 67, 1 - _AND), (17, 64, 1), (18, 63, _AND)),
    *((18 + _AND, 67, 1 - _AND), (19, 70, 1), (20, 69, 1.5), (_LAST, 50, 3)),
)
_WALK = (38, 45, 41, 37, 38, 41, 46, 44, 43, 45, 38, 33, 38, 41, 45, 41, 43, 40, 39, 46, 45, 33)
_MINOR_SIXTH, _NEAPOLITAN, _DOMINANT = (62, 65, 69, 71), (63, 67, 70, 73), (61, 67, 70, 77)
_SIX_NINE = (62, 65, 69, 71, 76)
_STABS = (
    *((0, _MINOR_SIXTH, 0.5), (2 + _AND, _NEAPOLITAN, 1.1), (11, _MINOR_SIXTH, 0.4)),
    *((21 + _AND, _NEAPOLITAN, 0.5), (22 + _AND, _DOMINANT, 0.9), (_LAST, _SIX_NINE, 3.2)),
)
_CHIMES = ((4, _MINOR_SIXTH), (8, (61, 67, 70, 76)), (12, _SIX_NINE), (16, (62, 67, 70, 76)))
_BONGOS = ((3, 330), (3 + 1 / 3, 330), (3 + _AND, 240), (11 + _AND, 330), (23 + 1 / 3, 330))


def theme() -> Wave:
    parts = [(at, 0.5 * band.guitar(note, beats * _BEAT)) for at, note, beats in _TUNE]
    parts += [(at, 0.55 * band.bass(note, _BEAT)) for at, note in enumerate(_WALK)]
    parts += [(at, 0.2 * band.brass(n, long * _BEAT)) for at, chord, long in _STABS for n in chord]
    parts += [(at, 0.05 * band.vibraphone(n + 12, 1.7)) for at, chord in _CHIMES for n in chord]
    parts += [(at, 0.22 * band.drum(pitch, 0.2, n)) for n, (at, pitch) in enumerate(_BONGOS)]
    ride = [*range(len(_WALK)), *(beat + _AND for beat in range(1, len(_WALK), 2))]
    parts += [(at, 0.1 * band.cymbal(0.45, n)) for n, at in enumerate(ride)]
    ending = 0.6 * band.bass(38, 1.5), 0.35 * band.drum(73.4, 1.4, 0), 0.2 * band.cymbal(1.6, 0)
    parts += [(_LAST, wave) for wave in ending]
    return band.in_a_hall(band.mixed(*((at * _BEAT, wave) for at, wave in parts)), 0.3)
