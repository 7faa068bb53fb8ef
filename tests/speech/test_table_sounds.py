"""The table's sounds: their files, their mixing, and what comes out of a loudspeaker."""

import os
import subprocess
import sys
from random import Random
from typing import get_args

import numpy as np
import pytest
import soundfile
import soxr

import coldopen_resources
from coldopen.engine.shots import MomentKind
from coldopen.speech import mixer
from coldopen.speech.clips import Context
from coldopen.speech.jobs.detector import Detector
from coldopen.speech.loudspeaker import Loudspeaker, Sound
from coldopen.speech.mixer import Mixer
from coldopen.speech.segmenter import Segmenter
from tests.packaging.trial import ROOT
from tests.packaging.xserver import until
from tests.speech.processes import KILL, jobs_of
from tests.speech.recordings import RATE, cards, in_a_room, onsets, pcm, silence

FOLDER = coldopen_resources.FOLDER / "sounds"
PATIENT = 60


def samples_of(file):
    return soundfile.read(FOLDER / file, dtype="int16")[0]


def rendered(mix, count, size=640):
    return np.frombuffer(b"".join(mix.block(size) for _ in range(-(-count // size))), "h")[:count]


def test_the_files_are_what_the_script_makes(tmp_path):
    subprocess.run([sys.executable, ROOT / "packaging" / "make_sounds.py", tmp_path], check=True)
    assert sorted(f.name for f in tmp_path.iterdir()) == sorted(f.name for f in FOLDER.iterdir())
    for made in tmp_path.iterdir():
        kept = samples_of(made.name).astype(int)
        assert np.abs(samples_of(made) - kept).max() <= 2  # processors round differently
        assert 0.2 < np.abs(kept).max() / 32768 < 0.6
        assert max(abs(kept[0]), abs(kept[-1]), abs(kept.mean())) < 100, "it would click"


@pytest.mark.parametrize("seed", range(5))
def test_blocks_of_any_size_add_up_as_numpy_does(seed):
    rng, mix, wanted = Random(seed), Mixer(), np.zeros(9000)
    mix.gain = 0.5
    for _ in range(6):
        start = rng.randrange(4000)
        samples = [rng.randint(-5000, 5000) for _ in range(rng.randrange(1, 4000))]
        mix.play("any", samples, start / mixer.RATE)
        wanted[start : start + len(samples)] += samples
    assert np.array_equal(rendered(mix, 9000, rng.randrange(1, 2000)), np.round(wanted / 2))


def test_forty_dice_at_once_do_not_clip():
    mix = Mixer()
    for _ in range(40):
        mix.play("die", samples_of("die-0.flac").tolist(), 0)
    assert 0.8 < np.abs(rendered(mix, 3000)).max() / 32768 <= 0.9


def test_a_fade_only_ever_falls_and_a_cancel_spares_what_has_begun():
    mix = Mixer()
    mix.play("theme", [10_000] * 40_000, 0)
    mix.play("late", [5_000] * 100, 0.5)
    heard = [rendered(mix, 640)]
    mix.cancel()
    mix.fade(1, "theme")
    heard.append(rendered(mix, 19_200))
    mix.fade(0.02)
    heard = np.concatenate([*heard, rendered(mix, 1280)])
    assert np.diff(heard).min() > -20 and np.diff(heard).max() == 0
    assert (heard[0], heard[19_839], heard[-640]) == (10_000, 4000, 0)


def test_none_of_it_is_taken_for_speech():
    mix, rng = Mixer(), Random(1)
    mix.play("theme", samples_of("theme-0.flac").tolist(), 0)
    for number, name in enumerate(("card", "flip", "chip", "die")):
        for piece in range(15):
            take = samples_of(f"{name}-{piece % 3}.flac").tolist()
            mix.play(name, take, 14 + number + piece * rng.uniform(0.04, 0.08))
    mix.play("widow", samples_of("widow-0.flac").tolist(), 18.5)
    for number, kind in enumerate(get_args(MomentKind)):
        mix.play(kind, samples_of(f"{kind}-0.flac").tolist(), 20 + 4 * number)
    table = soxr.resample(rendered(mix, 48 * mixer.RATE) / 32768, mixer.RATE, RATE)
    speech = cards()[0].sound

    def clips(sound):
        begun = []
        segmenter = Segmenter(begun.append, lambda *_: None)
        segmenter.listen(Context("story", {}, ()))
        for frame in Detector().frames(pcm(np.concatenate([sound, silence(0.5)]))):
            segmenter.feed(frame)
        return len(begun)

    assert clips(table) == clips(in_a_room(table)) == 0
    assert clips(np.concatenate([table[-RATE:], speech])) == 1


@pytest.fixture
def loudspeaker():
    loudspeaker = Loudspeaker()
    yield loudspeaker
    loudspeaker.close()
    assert not jobs_of(os.getpid(), "table_sounds")


def test_a_loudspeaker_plays_each_once_at_the_volume_and_falls_silent(room, loudspeaker):
    def heard(job, seconds):
        start = len(tape())
        job()
        until(lambda: len(onsets(tape()[start:])), "a sound")
        end = len(tape()) + seconds * RATE
        until(lambda: len(tape()) > end, "its end")
        return tape()[start:]

    def chips(volume):
        """All three takes, and one that is already too late."""
        sounds = [Sound("chip", patience=PATIENT)] * 3
        return lambda: loudspeaker.play([*sounds, Sound("widow", patience=0)], volume)

    with room.taping() as tape:
        loud, soft = (heard(chips(volume), 0.4) for volume in (70, 35))
        assert np.abs(loud).max() < 0.9
        assert np.linalg.norm(loud) / np.linalg.norm(soft) == pytest.approx(4, rel=0.15)
        heard(lambda: loudspeaker.play([Sound("theme", patience=PATIENT)], 100), 0.1)
        loudspeaker.silence()
        silenced = len(tape())
        until(lambda: not tape()[-RATE // 2 :].any(), "silence")
        assert len(tape()) - silenced < 10 * RATE, "the theme ran to its end"


def test_with_no_device_or_a_dead_process_nothing_complains(loudspeaker, monkeypatch, capfd):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{os.devnull}")
    monkeypatch.setenv("ALSA_CONFIG_PATH", os.devnull)
    loudspeaker.open()
    for job in jobs_of(os.getpid(), "table_sounds"):
        os.kill(job, KILL)
    until(lambda: not jobs_of(os.getpid(), "table_sounds"), "it to end")
    loudspeaker.play([Sound("chip")], 70)
    assert not jobs_of(os.getpid(), "table_sounds"), "it is not started again at every move"
    loudspeaker.close()
    loudspeaker.play([Sound("chip")], 70)
    loudspeaker.silence()
    if sys.platform == "linux":  # elsewhere the devices cannot be hidden
        until(lambda: not jobs_of(os.getpid(), "table_sounds"), "it to give up")
    assert capfd.readouterr() == ("", "")
