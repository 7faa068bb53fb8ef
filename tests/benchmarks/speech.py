"""The recogniser, beside faster-whisper with the same weights.

`speech:words` runs one part. COLDOPEN_BENCH_MODEL names a model other than the trial's choice, and
COLDOPEN_BENCH_RECORDINGS a folder of real talk: see docs/performance.md.
"""

import json
import os
import re
import signal
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile

from coldopen.speech import models
from coldopen.speech.clips import Clip, Context
from coldopen.speech.events import Heard, RecogniserReady
from coldopen.speech.jobs.detector import Detector
from coldopen.speech.recogniser import Recogniser
from coldopen.speech.segmenter import PAUSE
from coldopen.words import GUESS
from tests.benchmarks.faster_whisper_peer import peer
from tests.benchmarks.measure import AtMost, Result
from tests.benchmarks.programs import resident_megabytes
from tests.packaging.xserver import running
from tests.speech.actors import ACTORS, spoken
from tests.speech.cutting import utterances_in
from tests.speech.fixtures import fetch
from tests.speech.listener import Listener
from tests.speech.processes import jobs_of
from tests.speech.recordings import (
    RATE,
    Recording,
    cards,
    filtered,
    in_a_room,
    pcm,
    readings,
    silence,
    words_of,
    words_wrong,
)
from tests.speech.room import virtual_room

MODEL = os.environ.get("COLDOPEN_BENCH_MODEL") or models.best_here()
FOLDER = os.environ.get("COLDOPEN_BENCH_RECORDINGS")
PEER = "faster-whisper"
ORDERLY = ("EN2001e", "EN2004a")
TALK_SECONDS, FILE_SECONDS = 60, 60
EVENING_SECONDS = int(os.environ.get("COLDOPEN_BENCH_MINUTES", "5")) * 60
GAP_SECONDS, BUSY_CLIPS = 0.8, 3
NAMES = ("Mara", "Tom", "Yusuf", "Inès", "the Agent", "the Widow")
"""The app always gives some, which costs time and can cost words. None of these is said."""
LINES = (
    "<Siobhan> hands the film to <Vexley> behind the station.",
    "<Kwabena> has been following <Zephyrine Quill> since Tuesday.",
    "They meet <Oyelaran> in the bar of the Hotel <Astrakhan>.",
    "<Ximena> knows that <Brzezinski> is lying.",
    "Then <Katarzyna> and <Maarika> run for the last ferry.",
    "<Tadhg>, where did Dr <Malachite> put the key?",
)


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
def meetings(orderly):
    """Clean, and in the room. With no folder there are none."""
    clean = [
        Recording(
            soundfile.read(path, dtype="float32")[0],
            " ".join(word for *_, word in json.loads(path.with_suffix(".json").read_bytes())),
        )
        for path in sorted(Path(FOLDER, "meetings").glob("*.flac") if FOLDER else ())
        if (path.stem in ORDERLY) == orderly
    ]
    echoing = [replace(r, sound=in_a_room(r.sound, seed) * 0.3) for seed, r in enumerate(clean)]
    return {"clean": clean, "in a simulated room": echoing} if clean else {}


class Measured:
    """A recogniser's process, ours or the peer's, and what it has used."""

    def __init__(self, recogniser):
        self._recogniser, self._process = recogniser, recogniser._child._process.pid
        recogniser.wait_until_loaded()
        self.seconds = 0.0
        """Of the processor, in calls."""

    def hear(self, recording):
        """Its text, and the seconds that its last clip took."""
        texts, took = [], 0
        for speech in utterances_of(recording):
            started, used = time.perf_counter(), self._used()
            texts.append(self._recogniser.transcribe(speech, turn(0)))
            took, self.seconds = time.perf_counter() - started, self.seconds + self._used() - used
        return " ".join(texts), took

    def _used(self):
        ticks = Path(f"/proc/{self._process}/stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def most_megabytes(self):
        return most_megabytes(self._process)


def most_megabytes(process):
    return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def peers_calls(recordings):
    with peer(MODEL) as theirs:
        return list(map(Measured(theirs).hear, recordings))


def compare_words(what, recordings, ours, theirs, most=0):
    def in_a_hundred(texts):
        pairs = zip(recordings, texts, strict=True)
        return 100 * sum(words_wrong(each.words, text) for each, text in pairs) / total

    total = sum(len(words_of(each.words)) for each in recordings)
    what = f"Words wrong of {total:,}, {what}"
    figures = what, in_a_hundred(ours), in_a_hundred(theirs), PEER, "in 100"
    return AtMost(*figures, most) if most else WordsWrong(*figures, 1)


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


def compared(talks, what):
    """Each talk is a name, its recordings and a target. The two take turns at every recording."""
    with Recogniser(fetch(MODEL)) as one, peer(MODEL) as other:
        both, seconds = (Measured(one), Measured(other)), 0
        for name, recordings, most in talks:
            texts = [[each.hear(recording)[0] for each in both] for recording in recordings]
            yield compare_words(name, recordings, *zip(*texts, strict=True), most)
            seconds += sum(len(recording.sound) for recording in recordings) / RATE
        used = (each.seconds / seconds for each in both)
        yield Result(f"Processor time for a second of {what}", *used, PEER, "s", 0.5)
        yield Result(f"Most memory, for {what}", *map(Measured.most_megabytes, both), PEER, "MB", 1)


def words():
    talks = [(f"read, {condition}", each, 0) for condition, each in conditions().items()]
    return compared(talks, "short sentences")


def orderly():
    pairs = zip(meetings(True).items(), (21, 45), strict=False)
    talks = [(f"orderly meetings, {condition}", each, most) for (condition, each), most in pairs]
    return compared(talks, "orderly meetings") if talks else ()


def crosstalk():
    talks = [(f"other meetings, {where}", each, 0) for where, each in meetings(False).items()]
    return compared(talks, "other meetings") if talks else ()


def spelling():
    """Piper's voices, and a third of their lines in the room."""
    names = tuple(re.findall(r"<(.+?)>", " ".join(LINES)))
    wanted, talk = set(words_of(" ".join(names))), []
    for actor, line in product(range(len(ACTORS)), LINES):
        sound = spoken(line := re.sub("[<>]", "", line), actor)
        sound = in_a_room(sound, len(talk)) if len(talk) % 3 == actor else sound
        talk.append(Recording(np.append(silence(0.7), sound), line))

    def misspelt(recording, given):
        heard = (ours.transcribe(s, Context("", names=given)) for s in utterances_of(recording))
        return len(wanted.intersection(words_of(recording.words)) - set(words_of(" ".join(heard))))

    with Recogniser(fetch(MODEL)) as ours:
        ours.wait_until_loaded()
        counts = [sum(misspelt(each, given) for each in talk) for given in (names, ())]
    what = f"Words misspelt of {len(wanted) * len(ACTORS)} in unusual names"
    yield Result(what, *counts, "no names in the prompt", "words", 0.5)


def guesses():
    """Nobody could follow these: backwards, through a wall, and five talking at once."""
    sounds = [each.sound for each in readings()]
    lost = [sound[::-1] for sound in sounds]
    lost += [in_a_room(filtered(sound, lambda hz: 1 / (1 + (hz / 250) ** 8))) for sound in sounds]
    lost.append(sum(sound[: 2 * RATE + RATE // 2] for sound in sounds) / 3)
    with Recogniser(fetch(MODEL)) as recogniser:
        hear = Measured(recogniser).hear
        made_up = [text for sound in lost if (text := hear(Recording(sound, ""))[0].strip())]
        read = [hear(recording)[0] for each in conditions().values() for recording in each]
    what = f"Of {len(lost)} that nobody could follow, those with words and no mark"
    unmarked = sum(GUESS not in text for text in made_up)
    yield AtMost(what, unmarked, len(made_up), "Whisper’s own text", "passages", 0)
    marked = sum(GUESS in text for text in read)
    yield Result("Read sentences marked as a guess", marked, len(read), "all", "passages", 0.1)


def delay():
    """Hands free, it includes the quiet that tells us that the passage has ended."""
    recordings = [*conditions()["clean"][:5], *conditions()["in a simulated room"][5:]]
    theirs, waits = [took + PAUSE for _, took in peers_calls(recordings)], []
    with at_the_table() as (room, voice):
        for number, recording in enumerate(recordings):
            voice.listen(turn(number))
            ended = voice.say(room, recording)
            voice.take()
            waits.append(voice.arrived[number] - ended)
    for how, of in (("mean", statistics.mean), ("longest", max)):
        what = f"From a passage’s end to its text, hands free, {how} of {len(waits)}"
        yield AtMost(what, of(waits), of(theirs), f"{PEER} after our pause", "s", 1.5)


def busy():
    """Another program wants every core, as a video call or a virus scan may."""
    ours, spin = [], [sys.executable, "-c", "while True: pass"]
    with closing(Timed()) as voice, ExitStack() as others:
        for _ in os.sched_getaffinity(0):
            others.enter_context(running(spin))
        for number, recording in enumerate(readings()[:BUSY_CLIPS]):
            voice.queue(number, recording)
            started = time.perf_counter()
            voice.recover("story")
            voice.take()
            ours.append(voice.arrived[number] - started)
        theirs = [took for _, took in peers_calls(readings()[:BUSY_CLIPS])]
    what = "From a clip to its text, with every core wanted by another program"
    yield Result(what, statistics.mean(ours), statistics.mean(theirs), PEER, "s", 1)


def backlog():
    """The worst case: short utterances, each from a new speaker, half of them in the room."""
    short = [r for each in conditions().values() for r in each if len(r.sound) < 4.1 * RATE]
    said, ends = [], []
    with at_the_table() as (room, voice):
        finish = time.perf_counter() + TALK_SECONDS
        for number, recording in enumerate(cycle(short)):
            voice.listen(turn(number))
            said.append(recording)
            ends.append(voice.say(room, recording))
            voice.take(GAP_SECONDS)
            if time.perf_counter() > finish:
                break
        voice.take()
    waits = [voice.arrived[number] - end for number, end in enumerate(ends)]
    plain = dict(zip(short, peers_calls(short), strict=True))
    free_at = 0
    for recording, end in zip(said, ends, strict=True):  # the queue that those calls would make
        free_at = max(free_at, end + PAUSE) + plain[recording][1]
    what = f"Wait for the last of {len(said)} passages in {TALK_SECONDS} s"
    yield Result(what, waits[-1], free_at - ends[-1], PEER, "s", 1)


def evening():
    """Talk with no gaps, given as fast as it is taken, with the microphone open throughout."""
    recordings, sizes, times = [r for each in conditions().values() for r in each], [], []
    seconds = sum(len(r.sound) for r in recordings) / RATE
    rounds = max(2, round(EVENING_SECONDS / seconds))
    with at_the_table() as (room, voice):
        voice.listen(turn("live"))
        for _ in range(rounds):
            voice.say(room, recordings[1])
            for number, recording in enumerate(recordings):
                voice.queue(number, recording)
            started = time.perf_counter()
            voice.recover("story")
            voice.take()
            times.append(time.perf_counter() - started)
            sizes.append(voice.megabytes())
    tenth, talk = max(1, rounds // 10), f"{rounds * seconds / 60:.0f} minutes of talk"
    what = f"Memory after {talk}, in all processes"
    yield Result(what, max(sizes[-tenth:]), max(sizes[:tenth]), "its first tenth", "MB", 1.05)
    what = f"Time for the slowest stretch of {talk}, which leaves a backlog if it is the longer"
    yield Result(what, max(times), seconds, "saying it", "s", 1)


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
                        peaks[pid] = most_megabytes(pid)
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


PARTS = {
    part.__name__: part
    for part in (
        *(words, orderly, crosstalk, spelling, guesses),
        *(delay, busy, backlog, evening, file, frames),
    )
}


def run(*parts):
    for name in parts or PARTS:
        with TemporaryDirectory() as folder:
            os.environ["COLDOPEN_DATA"] = folder
            yield from (replace(r, what=f"{r.what} (`{MODEL}`)") for r in PARTS[name]())
