"""Queueing, deaths and drops, with real processes and a toy in place of Whisper."""

import os
import signal
import subprocess
import sys

import pytest

from coldopen.speech import backlog, child, recogniser
from coldopen.speech.clips import Clip, Context
from coldopen.speech.events import Heard, RecogniserReady, RecogniserStopped, Unheard
from coldopen.speech.sound import Speech
from tests.packaging.xserver import until
from tests.speech import toy
from tests.speech.processes import KILL, is_running, jobs_of
from tests.speech.toy import HANG, POISON, sound_of
from tests.systems.needs import windows_lacks


@pytest.fixture(autouse=True)
def calls(tmp_path, monkeypatch):
    monkeypatch.setattr(child, "command", lambda: [sys.executable, "-P", toy.__file__])
    (log := tmp_path / "calls").touch()
    return lambda: log.read_text().splitlines()


@pytest.fixture
def start(voice, tmp_path):
    def with_clips(*values, model="toy", seconds=1):
        clips = [voice.leave_on_disk(sound_of(v, seconds), tags={"speaker": v}) for v in values]
        voice.recover("story")
        voice.use_model(tmp_path / model)
        return clips

    return with_clips


def test_clips_wait_with_no_process_until_a_model_is_asked_for(voice):
    clip = voice.leave_on_disk(sound_of(1))
    voice.recover("story")
    voice.recover("story")
    assert (voice.unfinished(), len(voice.events())) == ([clip], 1)
    assert not jobs_of(os.getpid())


def test_a_backlog_is_heard_in_order_and_each_clip_keeps_its_words_and_tags(voice, start):
    clips = start(*range(1, 21), seconds=2)
    heard = voice.wait_for(Heard, 20)
    assert heard == [Heard(clip, f"word{clip.context.tags['speaker']}") for clip in clips]
    assert voice.unfinished() == []
    assert voice.store.waiting("story") == clips  # until the caller has them safe


def test_poisonous_clips_do_not_block_the_rest(voice, start):
    clips = start(1, POISON, POISON, 4)
    assert voice.texts(2) == ["word1", "word4"]
    assert [event.clip for event in voice.seen(Unheard)] == clips[1:3]
    assert voice.store.waiting("story") == clips
    assert not voice.seen(RecogniserStopped)


def test_a_clip_that_hangs_it_is_given_up(voice, start, monkeypatch):
    start()
    voice.wait_for(RecogniserReady)
    monkeypatch.setattr(recogniser, "_SECONDS_TO_HANG", 0.2)
    monkeypatch.setattr(backlog, "_MOST_DEATHS_A_CLIP", 1)
    clip = voice.leave_on_disk(sound_of(HANG))
    voice.recover("story")
    assert voice.wait_for(Unheard)[0].clip == clip


def test_a_damaged_clip_is_reported_and_passed_over(voice, tmp_path):
    bad, _ = (voice.leave_on_disk(sound_of(value)) for value in (1, 2))
    voice.recover("story")
    os.truncate(*voice.store.folder.glob(f"{bad.id}*"), 999)
    voice.use_model(tmp_path / "toy")
    assert voice.texts(1) == ["word2"]
    assert voice.seen(Unheard)[0].clip == bad


def test_restarts_have_a_limit_and_the_clips_wait_for_a_model_that_works(voice, start, tmp_path):
    clips = start(1, model="broken")
    assert "broken would not load" in voice.wait_for(RecogniserStopped)[0].problem
    assert not jobs_of(os.getpid())
    assert voice.unfinished() == voice.store.waiting("story") == clips
    voice.use_model(tmp_path / "toy")
    assert voice.texts(1) == ["word1"]


def test_deaths_with_work_done_between_them_never_reach_the_limit(voice, start):
    start()
    voice.wait_for(RecogniserReady)
    for count in range(1, backlog.MOST_DEATHS + 2):
        os.kill(*jobs_of(os.getpid(), "recognise"), KILL)
        clip = voice.leave_on_disk(sound_of(count))
        voice.recover("story")
        assert voice.texts(count)[-1] == f"word{count}"
        voice.store.mark_delivered(clip.id)


@pytest.mark.parametrize("way", ["drop", "discard"])
@pytest.mark.parametrize("stage", ["being transcribed", "transcribed"])
def test_a_dropped_clip_is_never_delivered(voice, start, calls, way, stage):
    start()
    voice.wait_for(RecogniserReady)
    (process,) = jobs_of(os.getpid(), "recognise")
    if stage == "being transcribed":
        windows_lacks("a signal that stops a process")
        os.kill(process, signal.SIGSTOP)
    clip = voice.leave_on_disk(sound_of(1))
    voice.recover("story")
    if stage == "transcribed":
        until(calls, "the first call")
    voice.drop() if way == "drop" else voice.discard(clip.id)
    if stage == "being transcribed":
        os.kill(process, signal.SIGCONT)
    assert (voice.unfinished(), voice.store.ids("story")) == ([], [])
    voice.leave_on_disk(sound_of(2))
    voice.recover("story")
    assert voice.texts(1) == ["word2"]
    assert clip not in [getattr(event, "clip", None) for event in voice.news]


@pytest.mark.parametrize(
    ("end", "said"), [(b"", ["word1"]), (sound_of(2), ["word1", "word1 word2"])], ids=["ends", "on"]
)
def test_a_lull_gives_a_head_start_that_counts_only_if_no_more_is_said(
    voice, start, calls, end, said
):
    start()
    voice._ledger.begin(clip := Clip.new(Context("story")))
    voice._so_far(clip, Speech(sound_of(1), "1" * 31), True)
    until(calls, "the early call")
    voice._keep(clip, Speech(sound_of(1) + end, "1" * 31))
    assert (voice.texts(1), calls()) == (said[-1:], said)


@pytest.mark.parametrize("way", ["noise", "dropped"])
def test_a_clip_is_on_the_disk_as_it_is_spoken_and_goes_if_it_comes_to_nothing(voice, way):
    voice._ledger.begin(clip := Clip.new(Context("story")))
    voice._so_far(clip, speech := Speech(sound_of(1), "1" * 31), False)
    assert (voice.store.waiting("story"), voice.store.speech(clip.id)) == ([clip], speech)
    if way == "noise":
        voice._keep(clip, None)
    else:
        voice.drop()
        voice._so_far(clip, speech, True)
    assert voice.store.ids("story") == []


def test_a_clip_with_no_words_is_deleted(voice, start):
    start(0)
    assert voice.texts(1) == [""]
    assert voice.store.ids("story") == []


def test_a_busy_recogniser_ends_when_its_parent_is_killed(voice, calls, tmp_path):
    voice.leave_on_disk(sound_of(HANG))
    app = f"""
import os, sys
from pathlib import Path
from coldopen.speech import child, voice
from tests.speech.processes import jobs_of
child.command = lambda: {child.command()!r}
it = voice.Voice()
it.recover("story")
it.use_model(Path({str(tmp_path / "toy")!r}))
sys.stdin.readline()
print(*jobs_of(os.getpid()), flush=True)
sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", app], **pipes) as parent:
        until(calls, "the call")
        parent.stdin.write(b"\n")
        process = int(parent.stdout.readline())
        assert is_running(process)
        parent.kill()
    until(lambda: not is_running(process), "the recogniser to end")
