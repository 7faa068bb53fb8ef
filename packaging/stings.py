"""A few bars for each kind of moment, in the theme's D minor. Times follow display/moments.py."""

from collections.abc import Iterable

import instruments as band
from instruments import Wave

Part = tuple[float, Wave]


def _chord(at: float, notes: Iterable[int], seconds: float, loud: float = 0.22) -> list[Part]:
    return [(at, loud * band.brass(note, seconds)) for note in notes]


def _swish(seconds: float, seed: int) -> Wave:
    """Paper, pulled across the screen."""
    return band.shaped(band.noise(seconds, 3000, 9000, seed), seconds * 0.7, seconds * 0.3)


def _xylophone(note: int) -> Wave:
    return band.knock(
        0.12, [(band.hertz(note), 1, 0.03), (band.hertz(note) * 3, 0.4, 0.01)], 0.5, note
    )


def _brushes(seconds: float) -> list[Part]:
    """A ride cymbal under a sting keeps the microphone from taking its notes for speech."""
    return [(0.2 * n, 0.15 * band.cymbal(0.7, n)) for n in range(round(seconds / 0.2))]


def entrance() -> Wave:
    """Bongos and four steps up the vibraphone, to a stab as the name arrives."""
    bongos = [(0.09 * n, 0.4 * band.drum((520, 520, 390)[n % 3], 0.12, n)) for n in range(6)]
    walk = [(0.18 * n, 0.2 * band.vibraphone(note, 0.4)) for n, note in enumerate((74, 77, 80, 81))]
    stab = _chord(0.72, (74, 77, 81, 83), 0.3)
    return band.mixed(*_brushes(1), *bongos, *walk, *stab, (0.72, 0.3 * band.cymbal(1.3, 7)))


def twist() -> Wave:
    """Two arpeggios that wind against each other, and never resolve."""
    notes = (74, 77, 81, 85, 81, 77) * 2
    coil = [(0.11 * n, 0.25 * band.vibraphone(note, 0.7)) for n, note in enumerate(notes)]
    coil += [(0.11 * n, 0.18 * band.vibraphone(147 - note, 0.7)) for n, note in enumerate(notes)]
    jolt = (1.3, 0.7 * band.drum(73.4, 1.2, 1)), (1.3, 0.2 * band.cymbal(1.2, 1))
    return band.mixed(*coil, *jolt, *_chord(1.3, (63, 68, 74), 0.4))


def clue() -> Wave:
    """A question on tiptoe, its answer in the major, and the rubber stamp."""
    steps = [
        (0.2 * n, 0.5 * band.plucked(note, 0.2, 0.3, 0.12, 6))
        for n, note in enumerate((81, 84, 85))
    ]
    answer = [
        (1 + 0.07 * n, 0.25 * band.vibraphone(v, 1.3)) for n, v in enumerate((86, 90, 93, 98))
    ]
    stamp = band.knock(0.14, [(110, 1, 0.03), (420, 0.6, 0.012)], 0.9, 50)
    crash = 1.78, 0.2 * band.cymbal(0.9, 8)
    return band.mixed(*_brushes(2), *steps, *answer, (1.8, 0.8 * stamp), crash)


def no_but() -> Wave:
    """Two slashes, a door slammed, and a guitar that has another idea."""
    slashes = [(0.5 + 0.16 * n, 0.45 * _swish(0.14, 60 + n)) for n in range(2)]
    slam = (1, band.drum(65, 0.5, 2)), *_chord(1, (58, 64, 69, 75), 0.16, 0.3)
    idea = [
        (1.6 + 0.14 * n, 0.45 * band.guitar(v, 0.14 + 0.6 * (n == 2)))
        for n, v in enumerate((81, 85, 88))
    ]
    return band.mixed(*_brushes(2.2), *slashes, *slam, *idea)


def sacrifice() -> Wave:
    """A heartbeat that the cuts put a stop to, and a bell."""
    beats = [(at, 0.7 * band.drum(58, 0.3, 3)) for at in (0, 0.2, 0.6, 0.8)]
    cuts = [(1.1 + 0.07 * n, 0.3 * _swish(0.07, 70 + n)) for n in range(7)]
    partials = ((0.5, 0.6, 1.2), (1, 1, 1), (1.19, 0.7, 0.8), (1.5, 0.3, 0.6), (2.52, 0.3, 0.3))
    bell = band.knock(2, [(band.hertz(86) * n, much, life) for n, much, life in partials], 0.3, 4)
    return band.mixed(*beats, *cuts, (1.7, 0.3 * bell), (1.7, 0.15 * band.cymbal(2, 4)))


def fall() -> Wave:
    """Down and down, ever faster, to the floor."""
    notes = range(107, 76, -3)  # any lower, and the last of them pass for speech
    down = [(1.5 * (n / len(notes)) ** 0.7, 0.45 * _xylophone(v)) for n, v in enumerate(notes)]
    floor = band.drum(55, 1.4, 5), 0.8 * band.bass(26, 1.4), 0.15 * band.cymbal(1.2, 5)
    return band.mixed(*_brushes(1.6), *down, *((1.6, wave) for wave in floor))


def fate() -> Wave:
    """A roll on the kettledrum, then bare fifths, which suit a good end as well as a bad one."""
    roll = [(0.06 * n, (0.1 + 0.02 * n) * band.drum(73.4, 0.25, n)) for n in range(18)]
    crash = band.drum(73.4, 1.6, 6), 0.3 * band.cymbal(1.8, 6), 0.7 * band.bass(38, 1.6)
    chimes = [(1.1, 0.2 * band.vibraphone(note, 1.8)) for note in (74, 81, 88)]
    return band.mixed(
        *roll, *((1.1, w) for w in crash), *chimes, *_chord(1.1, (62, 69, 74, 81), 0.5)
    )


STINGS = entrance, twist, clue, no_but, sacrifice, fall, fate
