"""Make every sound of the table, from nothing: `python packaging/make_sounds.py [FOLDER]`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import instruments as band
import numpy as np
import soundfile
from instruments import Wave
from spy_theme import theme
from stings import STINGS

import coldopen_resources
from coldopen.speech.mixer import RATE

_TAKES = 3  # so that a row of cards does not sound like a machine


def card(take: int) -> Wave:
    """It slides over the felt, and stops."""
    slide = band.shaped(band.noise(0.13, 1300 + 250 * take, 6500, take), 0.03, 0.09)
    return band.mixed((0, slide), (0.09, 0.5 * band.knock(0.04, [(190, 1, 0.008)], 0.8, take)))


def flip(take: int) -> Wave:
    bend = band.shaped(band.noise(0.045, 1800, 8000, 10 + take), 0.035, 0.008)
    snap = band.knock(0.07, [(520 + 60 * take, 0.5, 0.006), (1700, 0.4, 0.004)], 1.6, take)
    return band.mixed((0, 0.2 * bend), (0.04, snap))


def chip(take: int) -> Wave:
    """Clay on clay, with one small bounce."""
    pitch = 2250 + 170 * take
    modes = [(pitch, 1, 0.009), (pitch * 1.71, 0.7, 0.006), (pitch * 2.63, 0.45, 0.004)]
    clack = band.knock(0.06, modes, 0.7, 20 + take)
    return band.mixed((0, clack), (0.034 + 0.006 * take, 0.35 * clack))


def die(take: int) -> Wave:
    """One bounce, in a wooden tray."""
    modes = [(310 + 45 * take, 0.8, 0.014), (980 + 190 * take, 1, 0.007), (2700, 0.6, 0.004)]
    return band.knock(0.08, modes, 0.9, 30 + take)


def widow() -> Wave:
    """A kettledrum under a tritone, which promises neither life nor death."""
    chimes = [(0.02, 0.3 * band.vibraphone(note, 1)) for note in (74, 80)]
    return band.in_a_hall(band.mixed((0, band.drum(98, 1, 40)), *chimes), 0.25)


def sounds() -> Iterator[tuple[str, Wave]]:
    """Peaks are parts of full scale, and leave room for several sounds at once."""
    for make, peak in ((card, 0.25), (flip, 0.4), (chip, 0.35), (die, 0.35)):
        for take in range(_TAKES):
            yield f"{make.__name__}-{take}", band.peaking(make(take), peak)
    yield "widow-0", band.peaking(widow(), 0.5)
    for sting in STINGS:
        yield f"{sting.__name__}-0", band.peaking(band.in_a_hall(sting(), 0.28), 0.5)
    yield "theme-0", band.peaking(theme(), 0.55)


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, wave in sounds():
        soundfile.write(folder / f"{name}.flac", np.round(wave * 32767).astype(np.int16), RATE)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else coldopen_resources.FOLDER / "sounds")
