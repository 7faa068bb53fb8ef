"""The real microphone code and voice detector, in a virtual room. No model is needed."""

import errno
import os
import signal
import sys
import time

import numpy as np
import pytest

from coldopen.speech import child, devices
from coldopen.speech.clips import Context
from coldopen.speech.errors import SpeechError
from coldopen.speech.events import (
    Heard,
    MicrophoneClosed,
    Played,
    Problem,
    ProblemGone,
    Recorded,
    Speaking,
)
from coldopen.speech.sound import seconds_of
from tests.packaging.xserver import until
from tests.speech.processes import jobs_of
from tests.speech.recordings import RATE, cards, noises, readings

ADA, BRAM = (Context("story", {"speaker": seat}) for seat in (0, 1))


def share_kept(voice, clip, sound):
    """How much of a sound's energy a clip holds."""
    kept = np.frombuffer(voice.store.speech(clip.id).sound, "<i2") / 32768
    return (kept**2).sum() / (sound**2).sum()


def test_microphones_are_listed_and_the_loudspeakers_monitor_is_not_one(room):
    assert devices.microphones() == [room.MICROPHONE]
    room.unplug()
    assert devices.microphones() == []


@pytest.mark.parametrize(
    ("fault", "name", "says"),
    [
        ("unplugged", "", "No microphone was found"),
        ("no sound server", "", "No microphone was found"),
        ("none", "Headset", "“Headset” is not plugged in"),
    ],
)
def test_a_microphone_that_will_not_open_says_why(room, voice, fault, name, says):
    if fault == "unplugged":
        room.unplug()
    elif fault == "no sound server":
        room.server.kill()
        room.server.wait()
    voice.open_microphone(name)
    assert says in voice.wait_for(MicrophoneClosed)[0].problem
    assert not voice.microphone_open
    with pytest.raises(SpeechError, match="microphone is off"):
        voice.hold(ADA)


@pytest.mark.parametrize(
    ("result", "says"), [("MA_ACCESS_DENIED", "may not use"), ("MA_BUSY", "no other program")]
)
def test_a_microphone_that_the_system_refuses_says_why(room, voice, monkeypatch, result, says):
    """As on Windows. PulseAudio cannot be made to refuse, so the library's answer is made up."""
    job = f"""
import miniaudio
from coldopen.speech import jobs
def refuse(**_): raise miniaudio.MiniaudioError("failed to init device", miniaudio.lib.{result})
miniaudio.CaptureDevice = refuse
jobs.main("record")
"""
    monkeypatch.setattr(child, "command", lambda: [sys.executable, "-c", job])
    voice.open_microphone()
    assert says in voice.wait_for(MicrophoneClosed)[0].problem


def test_the_meter_moves_while_nothing_is_recorded_and_closed_means_closed(room, voice):
    voice.open(room.MICROPHONE)
    assert room.recording()
    assert voice.level == 0
    room.start_saying(readings()[0].sound)
    until(lambda: voice.level > 0.7, "the meter")
    voice.close_microphone()
    assert not jobs_of(os.getpid())
    assert (voice.microphone_open, voice.level) == (False, 0)
    until(lambda: not room.recording(), "the sound server to notice")
    assert (voice.events(), voice.unfinished(), voice.store.ids("story")) == ([], [], [])


def test_a_key_pressed_late_keeps_the_first_word_and_the_clip_is_known_at_once(room, voice):
    sound = cards()[1].sound
    voice.open()
    saying = room.start_saying(sound)
    until(lambda: voice.level > 0.7, "the first word", every=0.005)
    time.sleep(0.1)
    clip = voice.hold(ADA)
    assert (voice.speaking, voice.unfinished()) == (clip, [clip])
    saying.wait()
    voice.release()
    assert voice.wait_for(Recorded) == [Recorded(clip)]
    assert (voice.speaking, voice.unfinished()) == (None, [clip])
    assert share_kept(voice, clip, sound) > 0.98


def test_noise_makes_no_clip_whether_listening_or_held(room, voice):
    racket = np.concatenate([sound[: RATE // 2] for sound in noises().values()])
    voice.listen(ADA)
    voice.open()
    room.say(racket)
    clip = voice.hold(BRAM)
    room.say(racket[RATE // 2 : RATE * 3 // 2])
    voice.release()
    assert voice.wait_for(Heard) == [Heard(clip, "")]
    assert voice.seen(Speaking) == [Speaking(clip)]
    assert voice.store.ids("story") == []


def test_a_microphone_that_gives_only_zeros_is_reported_once_and_until_it_hears(room, voice):
    """So macOS answers a refused permission."""
    voice.open()
    for count in (1, 2):
        voice.hold(ADA)
        time.sleep(1.5 if count == 1 else 0)
        voice.release()
        voice.wait_for(Heard, count)
    (problem,) = voice.seen(Problem)
    assert "muted" in problem.message
    assert "privacy settings" in problem.message
    assert not voice.seen(ProblemGone)
    room.start_saying(cards()[0].sound)
    voice.wait_for(ProblemGone, 1)
    assert voice.seen(ProblemGone) == [ProblemGone(problem.message)]


@pytest.mark.parametrize(
    "fault",
    [
        "unplugged",
        "process",
        pytest.param("the chosen one unplugged", marks=pytest.mark.thorough),
        pytest.param("server", marks=pytest.mark.thorough),
    ],
)
def test_a_microphone_lost_in_mid_sentence_keeps_what_was_said(room, voice, fault):
    voice.listen(ADA)
    voice.open(room.MICROPHONE if "chosen" in fault else "")
    room.start_saying(readings()[0].sound)
    (began,) = voice.wait_for(Speaking)
    time.sleep(1)
    if fault == "server":
        room.server.kill()
    elif fault == "process":
        os.kill(*jobs_of(os.getpid(), "record"), signal.SIGKILL)
    else:
        room.unplug()
    assert "stopped" in voice.wait_for(MicrophoneClosed)[0].problem
    assert not voice.microphone_open
    assert voice.store.waiting("story") == [began.clip]
    assert 1 < seconds_of(voice.store.speech(began.clip.id).sound) < 6
    if "unplugged" in fault:
        room.plug_in()
        voice.open()


def test_a_cut_falls_where_it_was_asked_for_however_late_the_sound_is_dealt_with(
    room, voice, monkeypatch
):
    first, second = cards()[0].sound, cards()[2].sound
    save = voice.store.save

    def stalled(*clip):
        until(lambda: spoken, "both speakers")
        save(*clip)

    spoken = False
    monkeypatch.setattr(voice.store, "save", stalled)
    voice.listen(ADA)
    voice.open()
    room.say(np.concatenate([first, np.zeros(RATE)]))
    room.say(np.concatenate([first, np.zeros(RATE // 4)]))
    voice.listen(BRAM)
    room.say(second)
    spoken = True
    clips = [event.clip for event in voice.wait_for(Recorded, 3)]
    assert [clip.context for clip in clips] == [ADA, ADA, BRAM]
    for clip, sound in zip(clips, (first, first, second), strict=True):
        assert share_kept(voice, clip, sound) == pytest.approx(1, abs=0.05)


def test_the_pause_drops_what_is_waiting_and_what_is_being_said(room, voice):
    kept = voice.leave_on_disk(bytes(2048))
    voice.store.mark_delivered(kept.id)
    voice.listen(ADA)
    voice.open()
    room.say(cards()[0].sound)
    voice.wait_for(Recorded)
    room.start_saying(readings()[0].sound)
    until(lambda: voice.speaking, "more talk")
    voice.close_microphone()
    voice.drop()
    assert not jobs_of(os.getpid())
    assert (voice.microphone_open, voice.speaking, voice.unfinished()) == (False, None, [])
    voice.close()
    assert (voice.events(), voice.store.ids("story")) == ([], [kept.id])


def test_leaving_a_story_in_mid_sentence_keeps_it_for_next_time(room, voice):
    voice.listen(ADA)
    voice.open()
    room.start_saying(readings()[0].sound)
    (began,) = voice.wait_for(Speaking)
    voice.close()
    assert (voice.events(), voice.unfinished()) == ([], [])
    assert voice.store.waiting("story") == [began.clip]


def test_a_full_disk_is_reported_and_listening_goes_on(room, voice, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    voice.listen(ADA)
    voice.open()
    room.say(cards()[0].sound)
    assert "the disk is full" in voice.wait_for(Problem)[0].message
    assert voice.microphone_open
    assert len(voice.unfinished()) == 1
    assert list(voice.store.folder.iterdir()) == []


def test_a_clip_is_played_whole_and_is_not_written_down_again(room, voice):
    sound = cards()[0].sound
    clip = voice.leave_on_disk((sound * 32767).astype("<i2").tobytes())
    other = type(voice)()
    try:
        for each in (other, voice):
            each.listen(ADA)
            each.open()
        voice.play(clip.id)
        assert voice.playing
        assert voice.wait_for(Played) == [Played(clip.id)]
        assert share_kept(other, other.wait_for(Recorded)[0].clip, sound) > 0.95
    finally:
        other.close()
    assert not voice.playing
    assert not voice.seen(Speaking | Problem)
    room.start_saying(sound)
    voice.wait_for(Speaking)


def test_playback_with_no_loudspeaker_or_no_clip_says_so(room, voice):
    room.server.kill()
    room.server.wait()
    clip = voice.leave_on_disk(bytes(2048))
    voice.play(clip.id)
    voice.wait_for(Played)
    assert "no loudspeaker" in voice.seen(Problem)[0].message
    voice.discard(clip.id)
    with pytest.raises(SpeechError, match="has gone"):
        voice.play(clip.id)
