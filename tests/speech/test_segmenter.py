"""Cutting, on made-up frames that carry their own numbers."""

from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from coldopen.speech.clips import Clip, Context
from coldopen.speech.segmenter import Segmenter
from coldopen.speech.sound import (
    FRAME_BYTES,
    LONGEST_CLIP,
    Frame,
    Voiceprint,
    frames_in,
    seconds_of,
)

ADA, BRAM = (Context("story", {"speaker": seat}) for seat in (0, 1))
SECOND = 1 / seconds_of(bytes(FRAME_BYTES))


class Table(Segmenter):
    def __init__(self):
        self.began, self.ended, self._numbers = [], [], count()
        super().__init__(self.began.append, lambda *both: self.ended.append(both))

    def sound(self, seconds, voice):
        numbers = [next(self._numbers) for _ in range(frames_in(seconds))]
        for number in numbers:
            self.feed(Frame(number.to_bytes(FRAME_BYTES, "little"), voice))
        return numbers

    def talk(self, seconds):
        return self.sound(seconds, 0.9)

    def quiet(self, seconds):
        return self.sound(seconds, 0.01)

    def clips(self):
        def numbers(sound):
            return list(memoryview(sound).cast("H")[:: FRAME_BYTES // 2])

        return [(clip.context, numbers(speech.sound)) for clip, speech in self.ended if speech]


class OneVoice:
    models, known = SimpleNamespace(prints=True), ()

    def voiceprint(self, frames):
        return Voiceprint([1], len(frames) / SECOND)

    def crosstalk(self, _):
        return 0


@pytest.fixture
def table():
    table = Table()
    table.listen(ADA)
    return table


def test_a_pause_ends_an_utterance_and_a_breath_does_not(table):
    before = table.quiet(5)
    said = table.talk(2) + table.quiet(0.4) + table.talk(1)
    assert (len(table.began), table.ended) == (1, [])
    after = table.quiet(0.7)
    ((_, kept),) = table.clips()
    assert {before[-10], *said, after[5]} <= set(kept)
    assert len(kept) < len(said) + frames_in(1)


def test_an_open_clip_is_given_as_it_grows_and_at_a_lull_just_as_it_will_end(table):
    given = []
    table.so_far = lambda clip, speech, lull: given.append((clip, speech, lull))
    table.talk(5)
    assert [(round(seconds_of(so.sound)), lull) for _, so, lull in given] == [(2, 0), (4, 0)]
    table.quiet(0.3)
    assert not table.ended
    table.quiet(0.4)
    assert given[2:] == [(*table.ended[0], True)]


def test_a_soft_opening_is_kept_once_a_clear_word_follows(table):
    table.quiet(9)
    opening = table.sound(2, 0.2) + table.quiet(1)
    assert table.began == []
    said = table.talk(1) + table.sound(2, 0.2)
    table.quiet(1)
    ((_, kept),) = table.clips()
    assert {*opening, *said} <= set(kept)
    assert len(kept) < len(opening + said) + frames_in(1)


def test_a_key_reaches_back_less_far_than_hands_free_listening(table):
    table.sound(4, 0.2)
    table.hold(Clip.new(BRAM))
    said = table.talk(1)
    table.release()
    ((_, kept),) = table.clips()
    assert len(kept) == len(said) + frames_in(0.64)


def test_a_click_is_not_speech(table):
    for _ in range(9):
        table.talk(0.1)
        table.quiet(1)
    assert table.began == []


def test_an_unchanged_context_does_not_cut(table):
    table.talk(1)
    table.listen(Context("story", {"speaker": 0}))
    assert table.ended == []


def test_a_word_begun_just_before_the_key_belongs_to_the_held_clip(table):
    table.quiet(2)
    said = table.talk(0.3)
    table.hold(Clip.new(BRAM))
    said += table.talk(1)
    table.release()
    ((context, kept),) = table.clips()
    assert (context, kept[-len(said) :]) == (BRAM, said)


def test_a_sentence_under_way_when_a_key_goes_down_stays_with_its_speaker(table):
    first = table.talk(3)
    table.hold(Clip.new(BRAM))
    second = table.talk(1) + table.quiet(3) + table.talk(1)
    table.release()
    assert table.clips() == [(ADA, first), (BRAM, second)]


def test_the_rest_of_a_secret_is_not_heard_hands_free_if_its_key_comes_up_too_soon(table):
    table.hold(Clip.new(secret := Context("story", secret=True)))
    table.talk(1)
    table.release()
    rest = table.talk(2) + table.quiet(0.3) + table.talk(1)
    table.quiet(0.7)
    said = table.talk(1)
    table.finish()
    (first, _), (second, kept) = table.clips()
    assert (first, second, kept[-len(said) :]) == (secret, ADA, said)
    assert not set(rest) & set(kept)


@pytest.mark.parametrize("how", ["hands free", "held", "with voiceprints"])
def test_long_talk_is_cut_between_words(table, how):
    if how == "held":
        table.hold(Clip.new(BRAM))
    if how == "with voiceprints":
        table.speakers = OneVoice()
    table.talk(22)
    gap = table.quiet(0.13)
    table.talk(20)
    table.finish()
    (_, first), (_, second) = table.clips()
    assert first[-1] in gap
    assert second[0] == first[-1] + 1
    if table.speakers:
        printed = [speech.voiceprint.seconds for _, speech in table.ended]
        assert printed == pytest.approx([len(first) / SECOND, len(second) / SECOND])


@pytest.mark.parametrize("seed", range(25))
def test_whatever_happens_no_sound_is_used_twice_lost_or_given_to_another(seed):
    table, rng, listening, held = Table(), Random(seed), None, []
    owner, spoken = {}, []
    for _ in range(40):
        move = rng.choice(["talk", "talk", "quiet", "quiet", "listen", "hold", "release"])
        if move in ("talk", "quiet"):
            numbers = getattr(table, move)(rng.choice([0.3, 0.5, 1, 3, 11]))
            context = held[-1].context if table._held else listening
            owner |= dict.fromkeys(numbers, context)
            spoken += numbers if move == "talk" and context else []
        elif move == "listen":
            table.listen(listening := rng.choice([ADA, BRAM, None]))
        elif move == "hold":
            held.append(Clip.new(Context("story", {"held": len(held)})))
            table.hold(held[-1])
        else:
            getattr(table, move)()
    table.finish()
    kept = [number for _, numbers in table.clips() for number in numbers]
    assert kept == sorted(set(kept))
    assert set(spoken) <= set(kept)
    for context, numbers in table.clips():
        early = frames_in(1) if "held" in context.tags else 0
        assert all(owner[number] == context for number in numbers[early:])
    assert sorted(c.id for c, _ in table.ended) == sorted(c.id for c in table.began + held)
    assert all(seconds_of(speech.sound) <= LONGEST_CLIP for _, speech in table.ended if speech)
