"""Cutting where the voice changes, and the models. The benchmark `speakers` has real talk."""

import hashlib
from collections import Counter
from itertools import groupby
from random import Random

import numpy as np
import pytest

from coldopen.speech import speaker_models
from coldopen.speech.clips import Context
from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs.detector import Detector
from coldopen.speech.jobs.graph import Graph, integers
from coldopen.speech.jobs.speakers import SIGNS, boundary, filter_banks, samples_of
from coldopen.speech.segmenter import Segmenter
from coldopen.speech.sound import FRAME_BYTES, Frame, Voiceprint, blend, frames_in, seconds_of
from coldopen.speech.speakers import SpeakerModels, Speakers
from tests.listening.fake_voice import print_of
from tests.speech.fixtures import changes_model  # noqa: F401
from tests.speech.hub import serving
from tests.speech.recordings import at_level, cards, pcm, readings, silence, synthetic

VOICES = {number: print_of(str(number)).vector for number in range(1, 4)}


class Oracle:
    """Each frame's first byte is its speaker. It finds no change unless it is to."""

    known = ()

    def __init__(self, finds_changes, makes_prints):
        self.models = SpeakerModels(finds_changes, makes_prints)

    def changes(self, frames):
        who = [frame.sound[0] for frame in frames]
        found = [at for at in range(1, len(who)) if 0 != who[at - 1] != who[at] != 0]
        return found if self.models.changes else None

    def crosstalk(self, sound):
        return 0

    def boundary(self, frames, near):
        who = [frame.sound[0] for frame in frames]
        changes = (at for at in range(1, len(who)) if who[at - 1] != who[at])
        return min(changes, key=lambda at: abs(at - near), default=near)

    def voiceprint(self, frames):
        shares = Counter(frame.sound[0] for frame in frames if frame.sound[0])
        if self.models.prints and shares:
            return blend([Voiceprint(VOICES[who], n * 0.032) for who, n in shares.items()])
        return None


def cut(frames, speakers):
    began, ended = [], []
    segmenter = Segmenter(began.append, lambda _, speech: ended.append(speech), speakers=speakers)
    segmenter.listen(Context("story"))
    for frame in frames:
        segmenter.feed(frame)
    segmenter.finish()
    assert len(began) == len(ended)
    return list(filter(None, ended))


def talk(*turns):
    return [
        Frame(bytes([who]) * FRAME_BYTES, 0.9 * bool(who))
        for who, seconds in turns
        for _ in range(frames_in(seconds))
    ]


@pytest.mark.parametrize(("changes", "prints"), [(True, False), (False, True)])
@pytest.mark.parametrize("seed", range(3))
def test_unbroken_talk_is_cut_at_each_change_of_voice_and_loses_nothing(seed, changes, prints):
    rng = Random(seed)
    order = [who for who, _ in groupby(rng.choices(list(VOICES), k=10))]
    frames = talk(*((who, rng.uniform(2.5, 9)) for who in order))
    clips = cut(frames, Oracle(changes, prints))
    assert b"".join(clip.sound for clip in clips) == b"".join(frame.sound for frame in frames)
    shares = [Counter(clip.sound[::FRAME_BYTES]) for clip in clips]
    assert [who for who, _ in groupby(each.most_common(1)[0][0] for each in shares)] == order
    strays = sum(each.total() - max(each.values()) for each in shares)
    assert strays <= (0 if changes else len(order) * frames_in(0.2))
    assert [clip.interrupted for clip in clips] == [True] * (len(clips) - 1) + [False]


@pytest.mark.parametrize("seconds", [2, 2.3, 2.6, 2.9, 3.2])
@pytest.mark.parametrize("changes", [False, True])
def test_a_clip_ends_soon_after_a_known_voice_cuts_in(seconds, changes):
    speakers, ended = Oracle(changes, not changes), []
    speakers.known = [Voiceprint(vector, 6) for vector in VOICES.values()]
    segmenter = Segmenter(lambda _: None, lambda *clip: ended.append(clip), speakers=speakers)
    segmenter.listen(Context("story"))
    for frame in talk((1, seconds), (2, 1.9)):
        segmenter.feed(frame)
    assert len(ended) == 1


@pytest.mark.parametrize("seconds", [2, 2.3, 2.6, 2.9, 3.2])
def test_an_odd_word_between_two_voices_is_no_clip_by_itself(seconds):
    speakers = Oracle(False, True)
    speakers.known = [Voiceprint(VOICES[who], 6) for who in (1, 2)]
    assert len(cut(talk((1, seconds), (0, 0.1), (3, 0.8), (0, 0.1), (2, 4)), speakers)) == 2


def test_one_voice_is_cut_only_for_length_and_a_pause_does_not_make_it_another():
    clips = cut(talk((1, 40), (0, 2), (1, 3), (0, 2), (2, 3)), Oracle(True, True))
    assert [clip.new_voice for clip in clips] == [None, False, False, True]
    assert not any(clip.interrupted for clip in clips)


def test_the_real_segmentation_model_finds_where_one_voice_answers_another(changes_model):  # noqa: F811
    first, second = (
        readings()[0].sound[:80_000],
        synthetic("No, it was raining in Lisbon that night", "en-us+f3").sound,
    )
    frames = list(Detector().frames(pcm(np.concatenate([first, second, silence(1)]))))
    with Speakers(SpeakerModels(changes_model), pytest.fail) as speakers:
        one, other = cut(frames, speakers)
    assert (seconds_of(one.sound), other.new_voice) == (pytest.approx(5, abs=0.4), True)


def test_two_who_talk_at_once_give_a_mixed_print(changes_model, tmp_path):  # noqa: F811
    (prints := tmp_path / "toy.onnx").write_bytes(toy_model())
    one, other = (at_level(each.sound[4000:44_000], -22) for each in (readings()[0], cards()[4]))
    with Speakers(SpeakerModels(changes_model, prints), pytest.fail) as speakers:
        for sound, mixed in ((one, False), (other, False), (one + other, True)):
            clips = cut(Detector().frames(pcm(np.append(sound, silence(1)))), speakers)
            assert {clip.voiceprint.crosstalk > 0.3 for clip in clips} == {mixed}


def test_a_boundary_that_is_known_roughly_is_usually_found_closely():
    other = cards()[4].sound[4000:44_000]
    talks = [samples_of(pcm(np.append(each.sound[4000:44_000], other))) for each in readings()]
    errors = [abs(boundary(talk, guess) - 2.5) for talk in talks for guess in (2, 2.2, 2.8, 3)]
    assert np.median(errors) < 0.1


def test_the_filter_banks_are_kaldis():
    """These figures are kaldi-native-fbank's."""
    banks = filter_banks(samples_of(pcm(readings()[0].sound)))
    assert banks[100, [0, 20, 40, 79]] == pytest.approx([-7.214, -8.741, -7.371, -11.512], abs=0.01)


def toy_model(signs=SIGNS):
    """A voice is how much each band varies."""
    graph, spread = Graph(), np.tile(np.eye(80, dtype="f4"), 3)[:, :192]
    bands = graph("ReduceMean", graph("Abs", graph.input("x")), integers(1), keepdims=0)
    graph.output(graph("MatMul", bands, np.where(signs, spread, -spread)))
    return graph.finish()


def published(monkeypatch, name, contents):
    digest = hashlib.sha256(contents).hexdigest()
    pinned = getattr(speaker_models, name)._replace(size=len(contents), sha256=digest)
    monkeypatch.setattr(speaker_models, name, pinned)
    return {pinned.name.rpartition("/")[2]: contents}


def test_the_speaker_model_is_fetched_at_its_revision_and_a_forged_one_is_refused(monkeypatch):
    files = published(monkeypatch, "CHANGES", b"segmentation")
    real, pinned = published(monkeypatch, "PRINTS", toy_model()), speaker_models.PRINTS
    with serving(files | {pinned.name: bytes(pinned.size)}) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        with pytest.raises(SpeechError, match="damaged"):
            speaker_models.install(lambda *_: None)
        assert speaker_models.installed() == (speaker_models.CHANGES.path, None)
        hub.files |= real
        speaker_models.install(lambda *_: None)
    assert f"/{pinned.repository}/resolve/{pinned.revision}/{pinned.name}" in dict(hub.requests)
    assert speaker_models.installed() == (speaker_models.CHANGES.path, pinned.path)
    frames = list(Detector().frames(pcm(cards()[4].sound)))
    with Speakers(SpeakerModels(prints=pinned.path), pytest.fail) as speakers:
        made, again = speakers.voiceprint(frames), speakers.voiceprint(frames)
    assert (len(made.vector), made.likeness(again)) == (192, pytest.approx(1))


def test_with_a_speaker_model_from_a_file_the_one_for_crosstalk_is_still_fetched(monkeypatch):
    with serving(published(monkeypatch, "CHANGES", b"segmentation")) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        assert speaker_models.missing(__file__) == [speaker_models.CHANGES]
        speaker_models.install(lambda *_: None, own=__file__)
    assert speaker_models.installed(__file__).changes == speaker_models.CHANGES.path
    assert len(hub.requests) == 1


@pytest.mark.parametrize(
    "contents", [b"not a model", toy_model(SIGNS[::-1])], ids=["none", "other"]
)
def test_a_file_that_is_not_our_speaker_model_is_told_of_once_and_cutting_goes_on(
    tmp_path, contents
):
    (path := tmp_path / "holiday.onnx").write_bytes(contents)
    failures = []
    with Speakers(speaker_models.installed(path), failures.append) as speakers:
        clips = cut(talk((1, 6), (0, 2), (2, 3)), speakers)
    assert [clip.voiceprint for clip in clips] == [None, None]
    (failure,) = failures
    assert "holiday.onnx is not a speaker model" in str(failure)
