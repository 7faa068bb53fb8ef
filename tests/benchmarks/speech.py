"""Speech, beside one plain call of the recogniser's library for each clip, with the same model.

`speech:words` runs one part. COLDOPEN_BENCH_MODEL names a model other than the default.
"""

import os
import signal
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile

from coldopen.speech import models
from coldopen.speech.clips import Clip, Context
from coldopen.speech.events import Heard, RecogniserReady
from coldopen.speech.jobs.detector import Detector
from tests.benchmarks.measure import Result
from tests.benchmarks.programs import resident_megabytes
from tests.packaging.xserver import running
from tests.speech.cutting import utterances_in
from tests.speech.fixtures import fetch
from tests.speech.listener import Listener
from tests.speech.processes import jobs_of
from tests.speech.recordings import (
    RATE,
    cards,
    in_a_room,
    pcm,
    readings,
    silence,
    words_of,
    words_wrong,
)
from tests.speech.room import virtual_room

MODEL = os.environ.get("COLDOPEN_BENCH_MODEL", models.DEFAULT)
PLAIN = "one plain call for each"
TALK_SECONDS, EVENING_SECONDS, FILE_SECONDS = 600, 3600, 60
GAP_SECONDS, BUSY_CLIPS = 0.8, 3
NAMES = ("Mara", "Tom", "Yusuf", "Inès", "the Agent", "the Widow")
"""The app always gives some, which costs time and can cost words. None of these is said."""


class WordsWrong(Result):
    """Its target is a number of words in a hundred, over the baseline's."""

    @property
    def met(self):
        return self.ours <= self.baseline + self.most

    def __str__(self):
        return super().__str__().replace(f"| {self.most:g}× |", f"| +{self.most:g} |")


@cache
def conditions():
    """Two voices by turns."""
    clean = [each for pair in zip(readings(), cards(), strict=True) for each in pair]
    echoing = [replace(each, sound=in_a_room(each.sound, seed)) for seed, each in enumerate(clean)]
    return {"clean": clean, "in a simulated room": echoing}


@cache
def library():
    from pywhispercpp.model import Model

    threads = os.environ.get("COLDOPEN_SPEECH_THREADS")
    same = {"n_threads": int(threads)} if threads else {}
    quiet = {"redirect_whispercpp_logs_to": None, "print_progress": False}
    return Model(str(fetch(MODEL)), language="en", **quiet, **same)


def plain_call(recording):
    """Its text, and the seconds that it took."""
    model, started = library(), time.perf_counter()
    text = " ".join(segment.text for segment in model.transcribe(recording.sound))
    return text, time.perf_counter() - started


def compare_words(what, recordings, ours, theirs):
    def in_a_hundred(texts):
        pairs = zip(recordings, texts, strict=True)
        return 100 * sum(words_wrong(each.words, text) for each, text in pairs) / total

    total = sum(len(words_of(each.words)) for each in recordings)
    what = f"Words wrong of {total:,}, {what}"
    return WordsWrong(what, in_a_hundred(ours), in_a_hundred(theirs), PLAIN, "in 100", 1)


def turn(number):
    return Context("story", {"turn": number}, NAMES)


class Timed(Listener):
    """It takes each text as it comes, as the app would, and notes when."""

    def __init__(self):
        super().__init__()
        self.said, self.arrived = {}, {}
        self.use_model(fetch(MODEL))
        self.wait_for(RecogniserReady)
        self.news.clear()

    def take(self, seconds=0):
        """For that long, or until there is nothing more to come."""
        end = time.perf_counter() + seconds
        while time.perf_counter() < end if seconds else self.unfinished():
            time.sleep(0.005)
            for event in self.events():
                assert type(event).__name__ in ("Speaking", "Recorded", "Heard"), event
                if isinstance(event, Heard):
                    number = event.clip.context.tags["turn"]
                    self.said[number] = f"{self.said.get(number, '')} {event.text}"
                    self.arrived[number] = time.perf_counter()
                    self.store.remove(event.clip.id)

    def say(self, room, recording):
        """Gives the moment when it ended."""
        saying = room.start_saying(recording.sound)
        while saying.poll() is None:
            self.take(0.001)
        return time.perf_counter()

    def queue(self, number, recording):
        """Cut it as hands-free talk is cut, with no waiting for it to be spoken."""
        for speech in utterances_of(recording):
            self.store.save(Clip.new(turn(number)), speech)

    def megabytes(self):
        return sum(map(resident_megabytes, ["self", *jobs_of(os.getpid())]))


@cache
def utterances_of(recording):
    return utterances_in(Detector().frames(pcm(np.concatenate([recording.sound, silence(1)]))))


@contextmanager
def at_the_table():
    with virtual_room() as room:
        os.environ.update(room.variables)
        with closing(Timed()) as voice:
            voice.open()
            yield room, voice


def words():
    for condition, recordings in conditions().items():
        theirs = [plain_call(recording)[0] for recording in recordings]
        for how, together in (("one at a time", False), ("catching up", True)):
            with closing(Timed()) as voice:
                for number, recording in enumerate(recordings):
                    voice.queue(number, recording)
                    if not together or recording is recordings[-1]:
                        voice.recover("story")
                        voice.take()
            ours = [voice.said.get(number, "") for number in range(len(recordings))]
            yield compare_words(f"{condition}, {how}", recordings, ours, theirs)


def delay():
    """Hands free, it includes the quiet that tells us that the passage has ended."""
    for condition, recordings in conditions().items():
        held, free, theirs = [], [], []
        with at_the_table() as (room, voice):
            for recording in recordings:
                voice.hold(turn("held"))
                ended = voice.say(room, recording)
                voice.release()
                voice.take()
                held.append(voice.arrived.pop("held") - ended)
                voice.listen(turn("free"))
                ended = voice.say(room, recording)
                voice.take()
                voice.listen(None)
                free.append(voice.arrived.pop("free") - ended)
                theirs.append(plain_call(recording)[1])
        for how, ours in (("key held", held), ("hands free", free)):
            what = f"From a passage’s end to its text, {condition}, {how}"
            yield Result(what, statistics.mean(ours), statistics.mean(theirs), PLAIN, "s", 1.2)


def busy():
    """Another program wants every core, as a video call or a virus scan may."""
    ours, theirs, spin = [], [], [sys.executable, "-c", "while True: pass"]
    with closing(Timed()) as voice, ExitStack() as others:
        for _ in os.sched_getaffinity(0):
            others.enter_context(running(spin))
        for number, recording in enumerate(readings()[:BUSY_CLIPS]):
            voice.queue(number, recording)
            started = time.perf_counter()
            voice.recover("story")
            voice.take()
            ours.append(voice.arrived[number] - started)
            theirs.append(plain_call(recording)[1])
    what = "From a clip to its text, with every core wanted by another program"
    yield Result(what, statistics.mean(ours), statistics.mean(theirs), PLAIN, "s", 1.2)


def backlog():
    """The worst case: short utterances, each from a new speaker, half of them in the room."""
    short = [r for each in conditions().values() for r in each if len(r.sound) < 4.1 * RATE]
    spoken, ends = [], []
    with at_the_table() as (room, voice):
        finish = time.perf_counter() + TALK_SECONDS
        for number, recording in enumerate(cycle(short)):
            voice.listen(turn(number))
            spoken.append(recording)
            ends.append(voice.say(room, recording))
            voice.take(GAP_SECONDS)
            if time.perf_counter() > finish:
                break
        voice.take()
    waits = [voice.arrived[number] - end for number, end in enumerate(ends)]
    plain = {recording: plain_call(recording) for recording in set(spoken)}
    free_at = 0
    for recording, end in zip(spoken, ends, strict=True):  # the queue that those calls would make
        free_at = max(free_at, end) + plain[recording][1]
    what = f"Wait for the last of {len(spoken)} passages in {TALK_SECONDS / 60:g} minutes"
    yield Result(what, waits[-1], free_at - ends[-1], PLAIN, "s", 1.2)
    fifth = len(waits) // 5
    late, early = statistics.mean(waits[-fifth:]), statistics.mean(waits[fifth : 2 * fifth])
    yield Result("Mean wait in the last fifth of that talk", late, early, "the second", "s", 1.2)
    ours = [voice.said[number] for number in range(len(spoken))]
    theirs = [plain[recording][0] for recording in spoken]
    yield compare_words("each under its own speaker in that talk", spoken, ours, theirs)


def evening():
    """An hour of talk, given as fast as it is taken, with the microphone open throughout."""
    recordings, sizes = [r for each in conditions().values() for r in each], []
    rounds = max(2, round(EVENING_SECONDS * RATE / sum(len(r.sound) for r in recordings)))
    with at_the_table() as (room, voice):
        voice.listen(turn("live"))
        for _ in range(rounds):
            voice.say(room, recordings[1])
            voice.take()  # one alone, so that both sizes of window take turns
            for number, recording in enumerate(recordings):
                voice.queue(number, recording)
            voice.recover("story")
            voice.take()
            sizes.append(voice.megabytes())
    tenth = max(1, rounds // 10)
    what = f"Memory after {EVENING_SECONDS / 60:g} minutes of talk, in all processes"
    yield Result(what, max(sizes[-tenth:]), max(sizes[:tenth]), "its first tenth", "MB", 1.05)


def peak_megabytes(seconds, folder):
    """The sum of each process's own peak, while `coldopen transcribe` reads that much talk."""
    talk = np.concatenate([np.append(r.sound, silence(0.5)) for r in conditions()["clean"]])
    soundfile.write(audio := Path(folder, "talk.flac"), np.resize(talk, seconds * RATE), RATE)
    command = ["-m", "coldopen_ui", "transcribe", audio, "--language=en", "--model", fetch(MODEL)]
    peaks = {}
    with Path(folder, "said.txt").open("w+") as said:
        quiet = {"stdout": said, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([sys.executable, *command], **quiet) as program:
            while program.poll() is None:
                for pid in (program.pid, *jobs_of(program.pid)):
                    with suppress(OSError, IndexError):
                        status = Path(f"/proc/{pid}/status").read_text()
                        peaks[pid] = int(status.split("VmHWM:")[1].split()[0]) / 1024
                time.sleep(0.05)
        said.seek(0)
        assert program.returncode == 0
        assert len(said.read().split()) > seconds
    return sum(peaks.values())


def file():
    with TemporaryDirectory() as folder:
        long, short = (peak_megabytes(FILE_SECONDS * times, folder) for times in (10, 1))
    what = f"Memory for a file of {FILE_SECONDS * 10 / 60:g} minutes, in all processes"
    yield Result(what, long, short, "a tenth as long", "MB", 1.05)


def frames():
    from coldopen_ui.system.settings import SettingValues
    from coldopen_ui.table.view import TableView
    from tests.benchmarks import frames
    from tests.benchmarks.window import HD, show, start_qt

    start_qt()
    table, busy, idle = TableView(SettingValues(), display=True), [], []
    show(table, HD)
    deal = partial(frames.ours, table, *next(frames.busiest())[1])
    deal()
    with at_the_table() as (room, voice):
        (recogniser,) = jobs_of(os.getpid(), "recognise")
        for number, recording in enumerate(conditions()["clean"] * 30):
            voice.queue(number, recording)
        voice.recover("story")
        voice.listen(turn("live"))
        for _ in range(2 * frames.TURNS):
            voice.close_microphone()
            os.kill(recogniser, signal.SIGSTOP)
            idle += deal()
            os.kill(recogniser, signal.SIGCONT)
            voice.open()
            saying = room.start_saying(readings()[0].sound)
            time.sleep(1)
            busy += deal()
            saying.kill()
        assert len(voice.seen(Heard)) < 250, "The recogniser ran out of work."
    slowest = (statistics.quantiles(times, n=20)[-1] for times in (busy, idle))
    yield Result("A frame of the busiest deal while transcribing", *slowest, "voice off", "ms", 1.5)


PARTS = {part.__name__: part for part in (words, delay, busy, backlog, evening, file, frames)}


def run(*parts):
    for name in parts or PARTS:
        with TemporaryDirectory() as folder:
            os.environ["COLDOPEN_DATA"] = folder
            yield from (replace(r, what=f"{r.what} (`{MODEL}`)") for r in PARTS[name]())
