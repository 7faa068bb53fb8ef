"""The smallest real model, with real recordings. Each call of it costs seconds, so they are few.

Every run tries names, speakers, scenes, noise, a pause, a strike and kills through the window, in
tests/ui/test_voice_for_real.py.
"""

import os
import signal
import time

import numpy as np
import pytest
import soundfile

from coldopen.speech.clips import Context
from coldopen.speech.errors import SpeechError
from coldopen.speech.events import (
    Heard,
    MicrophoneClosed,
    RecogniserReady,
    RecogniserStopped,
    Recorded,
    Speaking,
)
from coldopen.speech.files import AudioFile
from coldopen.speech.recogniser import Recogniser
from coldopen.speech.sound import FRAME_BYTES, Speech
from coldopen.words import GUESS
from tests.packaging.xserver import until
from tests.speech import fixtures
from tests.speech.processes import jobs_of
from tests.speech.recordings import (
    RATE,
    cards,
    noises,
    pcm,
    readings,
    silence,
    synthetic,
    thin,
    words_of,
    words_wrong,
)
from tests.systems.needs import make_pipe


def said_by(speaker):
    return Context("story", {"speaker": speaker})


@pytest.mark.parametrize(("ci", "outcome"), [("true", pytest.fail), ("", pytest.skip)])
def test_without_the_model_a_test_fails_in_ci_and_elsewhere_skips_and_says_why(
    request, monkeypatch, ci, outcome
):
    def offline(_):
        raise SpeechError("There is no network.")

    monkeypatch.setenv("CI", ci)
    monkeypatch.setattr(fixtures, "fetch", offline)
    monkeypatch.setattr(fixtures, "_tiny", fixtures._tiny.__wrapped__)
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception)) as stopped:
        request.getfixturevalue("model")
    assert stopped.type is outcome.Exception
    assert "whisper-tiny. There is no network." in str(stopped.value)


@pytest.mark.only_on("linux")
def test_the_recogniser_gives_way_to_the_window_but_keeps_its_share(tmp_path):
    make_pipe(endless := tmp_path / "endless.bin")
    with Recogniser(endless):
        (process,) = until(lambda: jobs_of(os.getpid(), "recognise"), "the recogniser")
        until(lambda: os.sched_getscheduler(process) == os.SCHED_BATCH, "it to give way")
        assert os.getpriority(os.PRIO_PROCESS, process) == os.getpriority(os.PRIO_PROCESS, 0)


@pytest.mark.thorough
def test_talk_among_noise_survives_a_kill_and_keeps_the_context_it_was_spoken_in(
    room, model, voice
):
    reading, hiss = readings()[4], noises()["hiss"][:RATE]
    voice.use_model(model)
    voice.listen(said_by("Ada"))
    voice.open()
    voice.wait_for(RecogniserReady)
    (process,) = jobs_of(os.getpid(), "recognise")
    os.kill(process, signal.SIGSTOP)
    room.say(np.concatenate([hiss, reading.sound, silence(0.7), hiss]))
    (recorded,) = voice.wait_for(Recorded)
    voice.listen(said_by("Bram"))
    assert voice.store.waiting("story") == voice.unfinished() == [recorded.clip]
    os.kill(process, signal.SIGKILL)
    (heard,) = voice.wait_for(Heard)
    assert heard.clip.context == said_by("Ada")
    assert words_wrong(reading.words, heard.text) <= 1
    assert (len(voice.seen(Speaking)), len(voice.seen(RecogniserReady))) == (1, 2)


@pytest.mark.thorough
def test_names_are_spelled_as_given_even_if_the_microphone_is_then_unplugged(room, model, voice):
    """The reader says "John Dashwood". Nothing but the names could suggest these spellings."""
    voice.use_model(model)
    voice.open()
    clip = voice.hold(Context("story", names=("Mister Jon Dashwud", "Ada", "Bram")))
    room.say(readings()[0].sound[: int(2.6 * RATE)])
    time.sleep(0.2)
    room.unplug()
    voice.wait_for(MicrophoneClosed)
    (heard,) = voice.wait_for(Heard)
    assert heard.clip == clip
    assert "Jon Dashwu" in heard.text  # the last letters vary with where the clip is cut


@pytest.mark.thorough
def test_another_language_is_written_in_that_language(model, voice):
    """A synthetic voice."""
    voice.leave_on_disk(
        pcm(synthetic("Guten Morgen, meine Damen und Herren.", "de").sound), language="de"
    )
    voice.recover("story")
    voice.use_model(model)
    (text,) = voice.texts(1)
    assert {"meine", "und"} <= set(words_of(text)), text


def test_a_model_that_is_cut_short_is_blamed_and_no_clip_is(model, voice, tmp_path, monkeypatch):
    monkeypatch.setattr("coldopen.speech.backlog.MOST_DEATHS", 1)
    with model.open("rb") as whole:
        (short := tmp_path / "short.bin").write_bytes(whole.read(2_000_000))
    clip = voice.leave_on_disk(pcm(cards()[0].sound))
    voice.recover("story")
    voice.use_model(short)
    assert "short.bin would not load" in voice.wait_for(RecogniserStopped)[0].problem
    assert voice.unfinished() == [clip]


def test_words_that_are_made_of_a_voice_played_backwards_are_marked_as_a_guess(model):
    def heard(sound, **more):
        speech = Speech(pcm(sound), "1" * (2 * len(sound) // FRAME_BYTES))
        return recogniser.transcribe(speech, Context("", **more))

    with Recogniser(model) as recogniser:
        recogniser.wait_until_loaded()
        said = readings()[4].sound
        assert heard(said[::-1]).endswith(GUESS)
        assert GUESS not in heard(said) + heard(said[::-1], secret=True)


def test_a_thin_voice_between_two_loud_sentences_is_not_passed_over(model, tmp_path):
    loud, soft, gap = cards()[4], readings()[1], silence(0.8)
    sound = np.concatenate([loud.sound, gap, thin(soft.sound) / 4, gap, loud.sound])
    soundfile.write(path := tmp_path / "turns.wav", sound, RATE)
    with AudioFile(path) as file, Recogniser(model) as recogniser:
        recogniser.wait_until_loaded()
        (speech,) = file.utterances(Context(""))
        assert "He was not" in recogniser.transcribe(speech, Context(""))
