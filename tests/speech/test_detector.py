"""Who is heard, and what is not, with real voices. The benchmark `hearing` has the long form."""

import numpy as np
import pytest

from coldopen.speech.clips import Context
from coldopen.speech.jobs.detector import Detector
from coldopen.speech.jobs.recognise import levelled
from coldopen.speech.recogniser import Recogniser
from tests.speech.cutting import clips_in, reached, utterances_in
from tests.speech.recordings import (
    RATE,
    at_level,
    cards,
    in_a_room,
    noises,
    not_speech,
    pcm,
    readings,
    silence,
    thin,
)


def clips(*sounds):
    return clips_in(list(Detector().frames(pcm(np.concatenate([*sounds, silence(1)])))))


SOFT = {
    "quiet": lambda sound: at_level(sound, -62),
    "distant": lambda sound: at_level(in_a_room(sound), -55),
    "thin": lambda sound: at_level(thin(in_a_room(sound)), -45),
    "off zero": lambda sound: at_level(in_a_room(sound), -55) + 0.02,
}
BEFORE = {
    "nothing": lambda: silence(0),
    "a loud voice": lambda: np.append(at_level(readings()[1].sound, -15), silence(0.4)),
    "dice": lambda: noises(1)["dice"],
}


@pytest.mark.parametrize("before", BEFORE)
@pytest.mark.parametrize("voice", SOFT)
def test_a_soft_voice_is_heard_from_end_to_end(voice, before):
    first, said = BEFORE[before](), cards()[4].sound
    moments = len(first) / RATE + np.arange(0.3, len(said) / RATE - 0.4, 0.1)
    assert reached(moments, clips(first, SOFT[voice](said))) == len(moments)


@pytest.mark.parametrize("noise", sorted(not_speech(1).keys() - {"a slow tune"}))
def test_noise_begins_no_clip_however_far_it_is_raised(noise):
    sound = not_speech(5, seed=3)[noise]
    assert clips(at_level(in_a_room(sound), -50), at_level(sound, -20)) == []


def test_a_tune_that_is_taken_for_a_voice_gives_no_words(model):
    """One wavering note at a time is near enough to singing."""
    tune = at_level(in_a_room(not_speech(5, seed=3)["a slow tune"]), -50)
    taken, *_ = utterances_in(Detector().frames(pcm(tune)))
    with Recogniser(model) as recogniser:
        recogniser.wait_until_loaded()
        assert recogniser.transcribe(taken, Context("story", names=("Ada",))) == ""


def test_a_clip_ends_when_the_talk_does_though_a_fan_goes_on():
    said, sound = at_level(readings()[1].sound, -30), at_level(not_speech(8)["a fan"], -48)
    sound[RATE : RATE + len(said)] += said
    ((_, end),) = clips(sound)
    assert end < 1 + len(said) / RATE + 0.6


def test_the_recogniser_gets_each_quiet_clip_raised_and_a_loud_one_as_it_was():
    said = cards()[4].sound
    for given, level in ((-50, -20), (-16, -16), (-35, -20)):
        clip = levelled(pcm(at_level(said, given)))
        assert clip.std() == pytest.approx(at_level(said, level).std(), rel=0.03)
    assert not levelled(bytes(2048)).any()
    assert not len(levelled(b""))
