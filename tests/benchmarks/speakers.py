"""Whom each word is given to, beside the same voiceprints with talk cut only at its pauses.

COLDOPEN_BENCH_RECORDINGS names a folder of real talk, and COLDOPEN_BENCH_SPEAKER_MODEL a file to
use in place of the published model: see docs/performance.md. Nothing is recognised.
"""

import os
import time
from collections import Counter
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from coldopen.speech import speaker_models, turns
from coldopen.speech.clips import Context
from coldopen.speech.segmenter import PAUSE, Segmenter
from coldopen.speech.sound import BYTES_A_SECOND, seconds_of
from coldopen.speech.speakers import SpeakerModels, Speakers
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.benchmarks.hearing import CONDITIONS, FOLDER, TUNED_ON, AtMost
from tests.listening.table import Table
from tests.speech import talks
from tests.speech.cutting import frames_of
from tests.speech.fixtures import fetch_published, speaker_model
from tests.speech.recordings import RATE, silence

AT_PAUSES = "cut only at pauses"
# The most, in 100: of long turns that are not right, of words unnamed, and of words misnamed.
TARGETS = {"clean": (5, 20, 8), "in a room": (10, 35, 10)}
DOUBT = "?"


def fail(error):
    raise error


def started():
    return Speakers(SpeakerModels(fetch_published(speaker_models.CHANGES), speaker_model()), fail)


def remembering():
    """The same talk is cut several times, and a sound's answer is always the same."""
    speakers = started()
    speakers._ask = cache(speakers._ask)
    return speakers


def frames(sound):
    with TemporaryDirectory() as folder:
        return frames_of(np.append(sound, silence(1)), Path(folder))


@contextmanager
def seated(people):
    with TemporaryDirectory() as folder, patch.dict(os.environ, COLDOPEN_DATA=folder):
        setup = Setup("agent-down", people, {}, 1)
        with Story.create(Path(folder, "talk.coldopen"), setup) as story:
            yield Table(story)


def given_to(talk, heard, enrolled, speakers, guest=None, late=None):
    """Each word's speaker in the journal, where nobody is cued. None if it is in no clip."""
    people = sorted(({word[2] for word in talk.words} | enrolled.keys()) - {guest})
    with seated(people) as table:
        service, voice, spans = table.service, table.voice, []
        table.listener.choose_speaker(None)
        for who, voiceprint in enrolled.items():
            table.listener._naming.voices.enrol(service.people[people.index(who)], voiceprint)
        speakers.known = list(enrolled.values())
        whole = b"".join(frame.sound for frame in heard)

        def ended(clip, speech):
            voice._ledger.end(clip)
            voice._keep(clip, speech)
            table.listener.catch_up()
            speakers.known = table.listener._naming.voices.prints
            if speech:
                start = whole.index(speech.sound, spans[-1][1] if spans else 0)
                spans.append((start, start + len(speech.sound), clip.id))
                if speech.interrupted and late is not None:
                    late.append(table.now - spans[-1][1] / BYTES_A_SECOND)

        def began(clip):
            voice._ledger.begin(clip)
            table.listener.catch_up()

        segmenter = Segmenter(began, ended, speakers=speakers)
        segmenter.listen(voice._microphone.listening)
        for frame in heard:
            table.now += seconds_of(frame.sound)
            segmenter.feed(frame)
        segmenter.finish()
        names = {c: service.dictation.name_on(service.dictation.place_of(c)) for *_, c in spans}

    def speaker(word):
        middle = (word[0] + word[1]) / 2 * BYTES_A_SECOND
        return next((names[c] or DOUBT for start, end, c in spans if start <= middle < end), None)

    return {tuple(word): speaker(word) for word in talk.words}


def tally(talk, given):
    """A turn is right if most of its words are. Doubt is not right."""
    long = list(talk.turns(2))
    missed = [run for run in long if 2 * sum(given[tuple(w)] == w[2] for w in run) <= len(run)]
    clear = [run for run in long if run[0][2] in talk.voices and talk.has_the_floor(run)]
    return Counter(
        words=len(talk.words),
        turns=len(long),
        missed=len(missed),
        known=sum(run[0][2] in talk.voices for run in long),
        known_missed=sum(run[0][2] in talk.voices for run in missed),
        clear=len(clear),
        clear_missed=sum(run in missed for run in clear),
        unnamed=sum(given[tuple(word)] in (None, DOUBT) for word in talk.words),
        misnamed=sum(given[tuple(word)] not in (None, DOUBT, word[2]) for word in talk.words),
    )


def prints_of(talk, speakers):
    prints = {who: speakers.voiceprint(frames(sound)) for who, sound in talk.voices.items()}
    return {who: voiceprint for who, voiceprint in prints.items() if voiceprint}


def measured(what, condition, each):
    ours, plain = Counter(), Counter()
    late = []
    with remembering() as speakers:
        for talk in each:
            heard, enrolled = frames(talk.sound), prints_of(talk, speakers)
            ours += tally(talk, given_to(talk, heard, enrolled, speakers, late=late))
            with patch.object(turns, "turn_starts", lambda *_: []):
                plain += tally(talk, given_to(talk, heard, enrolled, speakers))
    turns_, unnamed, misnamed = TARGETS[condition]
    rows = [
        ("missed", "turns", "Not right of {} turns of 2 s or more", turns_),
        ("unnamed", "words", "Unnamed of {} words", unnamed),
        ("misnamed", "words", "Wrongly named of {} words", misnamed),
    ]
    if ours["known"] < ours["turns"]:
        rows[1:1] = [
            ("known_missed", "known", "Not right of the {} by enrolled people", turns_),
            ("clear_missed", "clear", "Not right of the {} of those that have the floor", turns_),
        ]
    for count, total, title, most in rows:
        figures = (100 * each[count] / each[total] for each in (ours, plain))
        title = f"{title.format(ours[total])}, {what}, {condition}"
        yield AtMost(title, *figures, AT_PAUSES, "in 100", most)
    if "no pause" in what:
        title = f"From a change of voice until its clip ends, mean of {len(late)}, {condition}"
        yield AtMost(title, sum(late) / len(late), PAUSE, "at a pause", "s", 1.5)


def files(kind):
    assert FOLDER, "Set COLDOPEN_BENCH_RECORDINGS: see docs/performance.md."
    return sorted(Path(FOLDER, kind).glob("*.flac"))


def _meetings(what, paths):
    for condition, (change, _) in CONDITIONS.items():
        yield from measured(what, condition, talks.meetings(paths, change))


def meetings():
    return _meetings("all meetings", files("meetings"))


def aside():
    return _meetings(
        "meetings kept aside", [p for p in files("meetings") if p.stem not in TUNED_ON]
    )


def tuned():
    return _meetings("meetings tuned on", [p for p in files("meetings") if p.stem in TUNED_ON])


def _readers(what, gap):
    """In another order, and another room, than three of them were tuned on."""
    voices = {path.stem: talks.read(path) for path in files("readers")}
    for condition, (change, _) in CONDITIONS.items():
        yield from measured(what, condition, [talks.by_turns(voices, change, gap, seed=7)])


def readers():
    return _readers("5 readers 0.4 s apart", talks.GAP)


def unbroken():
    return _readers("5 readers with no pause", 0)


def strangers():
    """Each reader in turn is a guest, with no seat and no password. The rest are all enrolled."""
    voices = {path.stem: talks.read(path) for path in files("readers")}
    for condition, (change, _) in CONDITIONS.items():
        talk, ours, plain = talks.by_turns(voices, change, seed=7), [], []
        with remembering() as speakers:
            heard, everyone = frames(talk.sound), prints_of(talk, speakers)
            for guest in voices:
                enrolled = {who: each for who, each in everyone.items() if who != guest}
                for named, cut in ((ours, turns.turn_starts), (plain, lambda *_: [])):
                    with patch.object(turns, "turn_starts", cut):
                        given = given_to(talk, heard, enrolled, speakers, guest)
                    named += (to not in (None, DOUBT) for w, to in given.items() if w[2] == guest)
        title = f"Named of {len(ours)} words of strangers, {condition}"
        figures = (100 * sum(each) / len(each) for each in (ours, plain))
        yield AtMost(title, *figures, AT_PAUSES, "in 100", TARGETS[condition][2])


def cost():
    """In the child processes and our own, for the readers, less what they take to start."""
    voices = {path.stem: talks.read(path) for path in files("readers")}
    sound = talks.by_turns(voices, lambda sound, _: sound).sound

    def spent(sound, wanted):
        before = sum(os.times()[2:4]) + time.process_time()
        with started() as speakers:
            speakers.known = [speakers.voiceprint(some) for some in known]
            segmenter = Segmenter(lambda _: None, lambda *_: None, speakers=wanted and speakers)
            segmenter.listen(Context("story"))
            for frame in frames(sound):
                segmenter.feed(frame)
            segmenter.finish()
        return sum(os.times()[2:4]) + time.process_time() - before

    known = [frames(voice[: 4 * RATE]) for voice in voices.values()]
    start = spent(silence(1), True)
    ours, alone = ((spent(sound, wanted) - start) * RATE / len(sound) for wanted in (True, None))
    what = "Processor time to find speech and speakers, for a second of talk"
    yield AtMost(what, ours, alone, "speech alone", "s", 0.03)


PARTS = {
    part.__name__: part for part in (meetings, readers, cost, unbroken, strangers, aside, tuned)
}


def run(*parts):
    for name in parts or ("meetings", "readers", "cost"):
        yield from PARTS[name]()
