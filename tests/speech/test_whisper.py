"""Our own way of running Whisper: its file, its tokens, its loops, and the choice of a model."""

import struct
from contextlib import closing
from unittest.mock import MagicMock

import numpy as np
import pytest

from coldopen.speech import models
from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs import recognise, whisper
from coldopen.speech.jobs.recognise import Transcriber, Vocabulary, looping
from coldopen.speech.jobs.weights import Weights
from coldopen.speech.languages import IN_WHISPERS_ORDER, LANGUAGES
from tests.speech.recordings import RATE, readings, silence, synthetic, words_of, words_wrong


@pytest.fixture
def weights(model):
    with closing(Weights(model)) as opened:
        yield opened


def test_tokens_and_languages_are_numbered_as_the_models_publisher_has_them(weights):
    """These are from the tokenizer.json of openai/whisper-small."""
    encode = Vocabulary(weights.tokens[:50_257]).encode
    assert encode(" Inès O'Brien, 007, 東京.") == [
        682,
        3645,
        422,
        6,
        47999,
        11,
        7143,
        22,
        11,
        220,
        18413,
        31375,
        13,
    ]
    assert sorted(IN_WHISPERS_ORDER) == sorted(LANGUAGES)
    numbers = [50_259 + IN_WHISPERS_ORDER.index(code) for code in ("en", "fr", "ka", "su")]
    assert numbers == [50_259, 50_265, 50_329, 50_357]


def test_the_prompt_has_each_name_once_and_keeps_the_first_when_it_is_full(weights):
    vocabulary = Vocabulary(weights.tokens[:50_257])

    def prompt(names):
        tokens = vocabulary.prompt(names, 223)
        assert len(tokens) <= 223
        return vocabulary.text(tokens).strip()

    assert prompt(["Ada", " Bram\n\0Voss", "Ada", "", "\udc80"]) == "Ada, Bram Voss."
    assert prompt([]) == ""
    numbers = [str(number) for number in range(100)] + list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    assert prompt(numbers) == ", ".join(numbers[:111]) + "."
    georgian = [f"გიორგი{letter}" for letter in "აბგდევზთიკლმნოპჟრსტუ"]
    assert prompt([*georgian, "M"]).startswith(", ".join(georgian[:8]))
    assert prompt([*georgian, "M"]).endswith(", M.")


def test_a_loop_is_left_and_a_refrain_is_not():
    assert set(looping([9, *[1, 2] * 8])) == {1}
    assert looping([*range(10)] * 3) == [0]
    assert looping([1, 2] * 4) == looping([*range(10)] * 2) == looping([]) == []


@pytest.mark.parametrize("steps", [None, pytest.param(63, marks=pytest.mark.thorough)])
def test_it_hears_a_reader_and_guesses_each_language(weights, monkeypatch, steps):
    if steps:  # as on a processor without VNNI
        monkeypatch.setattr(whisper, "most_steps", lambda: steps)
    hear, reading = Transcriber(weights).hear, readings()[4]
    german = synthetic("Guten Morgen, meine Damen und Herren.", "de").sound
    assert {"meine", "und"} <= set(words_of(hear(german, (), "de")[0]))
    assert words_wrong(reading.words, hear(reading.sound, (), "auto")[0]) <= 1


@pytest.mark.thorough
def test_a_clip_with_more_tokens_than_there_is_room_for_loses_no_words(weights, monkeypatch):
    transcriber, (one, other) = Transcriber(weights), (readings()[4], readings()[1])
    transcriber._sizes = weights.sizes._replace(text_places=4 + 16)
    monkeypatch.setattr(recognise, "MANNER", "")
    sound = np.concatenate([silence(0.5), one.sound, silence(1), other.sound, silence(1)])
    assert len(sound) > 8 * RATE
    assert words_wrong(f"{one.words} {other.words}", transcriber.hear(sound, (), "en")[0]) <= 4


def one_tensor(path, kind, contents):
    """A model's file with no filters or tokens, and one row of 32 numbers."""
    tensor = struct.pack("<5i", 2, 1, kind, 32, 1) + b"t" + contents
    path.write_bytes(models.MAGIC + bytes(4 * 14) + tensor)
    return closing(Weights(path))


HALVES = bytes(n | (15 - n) << 4 for n in range(16))
STEPS = np.array([*range(16), *range(15, -1, -1)])
SCALE, LEAST, FIFTH = struct.pack("<e", 0.5), struct.pack("<e", -3), struct.pack("<I", 1 << 17 | 1)
FIVE_BITS = STEPS + 16 * np.isin(np.arange(32), [0, 17])


@pytest.mark.parametrize(
    ("kind", "contents", "numbers"),
    [
        (1, STEPS.astype("<f2").tobytes(), STEPS),
        (2, SCALE + HALVES, (STEPS - 8) / 2),
        (3, SCALE + LEAST + HALVES, STEPS / 2 - 3),
        (6, SCALE + FIFTH + HALVES, (FIVE_BITS - 16) / 2),
        (7, SCALE + LEAST + FIFTH + HALVES, FIVE_BITS / 2 - 3),
        (8, SCALE + (-STEPS).astype("i1").tobytes(), -STEPS / 2),
    ],
    ids=["f16", "q4_0", "q4_1", "q5_0", "q5_1", "q8_0"],
)
def test_a_users_own_file_may_be_compressed(tmp_path, kind, contents, numbers):
    with one_tensor(tmp_path / "own.bin", kind, contents) as weights:
        assert weights.read("t").tolist() == [list(numbers)]


def test_another_compression_is_refused_by_name(tmp_path):
    with pytest.raises(SpeechError, match=r"own\.bin is compressed in a way"):
        one_tensor(tmp_path / "own.bin", 12, b"")


@pytest.mark.parametrize(
    ("seconds", "best"), [(0.1, "small"), (0.5, "base"), (1.2, "tiny"), (9, "tiny")]
)
def test_the_best_model_that_keeps_up_is_chosen(monkeypatch, seconds, best):
    monkeypatch.setattr(models, "Child", child := MagicMock())
    child.return_value.__enter__.return_value.receive.return_value = {"seconds": seconds}, b""
    assert models.best_here.__wrapped__() == best


def test_the_trial_needs_no_model(monkeypatch):
    monkeypatch.setattr(models, "DEFAULT", "the trial failed")
    assert models.best_here.__wrapped__() in models.MODELS


@pytest.mark.only_on("linux")
@pytest.mark.parametrize(("cores", "threads"), [(1, 1), (2, 1), (4, 3), (16, 4)])
def test_a_core_is_left_for_the_window(monkeypatch, cores, threads):
    monkeypatch.delenv("COLDOPEN_SPEECH_THREADS", raising=False)
    monkeypatch.setattr(recognise.os, "sched_getaffinity", lambda _: range(cores))
    assert recognise.threads() == threads
