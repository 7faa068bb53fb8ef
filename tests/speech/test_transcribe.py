"""`coldopen transcribe`."""

import os
import sys

import numpy as np
import pytest
import soundfile
import soxr

from coldopen import Session
from coldopen.journal.scenes import passages
from coldopen.service import StoryService
from coldopen.speech import child, models, recogniser
from coldopen.speech.child import Child
from coldopen.speech.folders import clips_folder
from coldopen.speech.speakers import Speakers
from coldopen.story.record import Record
from coldopen_ui.cli import main
from tests.listening.fake_voice import print_of
from tests.service.stories import add_to_plan
from tests.speech import toy
from tests.speech.processes import jobs_of
from tests.speech.recordings import RATE, cards, noises, readings, silence, words_wrong

PEAKS = {"Ada": 0.9, "bram": 0.1, "a stranger": 0.01}


def write(path, sound, rate=RATE, channels=1, **form):
    sound = np.repeat(soxr.resample(sound, RATE, rate)[:, None], channels, axis=1)
    soundfile.write(path, sound, rate, **form)
    return path


@pytest.fixture
def story(tmp_path):
    path = tmp_path / "night.coldopen"
    Session.create(path, "agent-down", ["Ada", "Bram", "Cleo"]).close()
    return path


def passages_of(story):
    with Record.read(story) as record:
        return [(each.speaker, each.text) for each in passages(record.journal(None).scenes())]


@pytest.fixture
def run(capfd):
    def transcribe(*words):
        status = main(["transcribe", *map(str, words)])
        assert not jobs_of(os.getpid())
        return status, *(text.splitlines() for text in capfd.readouterr())

    return transcribe


@pytest.fixture
def chatterbox(tmp_path, monkeypatch):
    """A model that costs nothing, and finds words in whatever it is given."""
    monkeypatch.setattr(child, "command", lambda: [sys.executable, "-P", toy.__file__])
    monkeypatch.setattr(recogniser, "clean", lambda *_: "Some words.")
    (model := tmp_path / "toy.bin").write_bytes(models.MAGIC)
    return model


@pytest.fixture
def talk(tmp_path):
    said = readings()[4], readings()[1]
    sound = np.concatenate([said[0].sound, noises()["hiss"], silence(1), said[1].sound])
    return said, write(tmp_path / "talk.mp3", sound, 44_100, 2)


@pytest.mark.thorough  # the bundle's test transcribes a file with the real model too
def test_it_prints_what_was_said(run, model, talk):
    said, audio = talk
    status, out, _ = run(audio, "--model", "tiny")
    assert status == 0
    assert all(words_wrong(a.words, b) <= 3 for a, b in zip(said, out, strict=True)), out


def test_it_adds_each_passage_to_a_story(run, chatterbox, story, talk):
    status, out, errors = run(talk[1], "--model", chatterbox, "--into", story, "--seat", 1)
    assert (status, out, errors[-1]) == (0, ["Some words."] * 2, "Transcribing: 9 of 9 s")
    assert passages_of(story) == [("Bram", line) for line in out]
    assert not clips_folder().exists()
    with Record.read(story) as record:
        assert all(told.unchecked for told in passages(record.journal(None).scenes()))


def test_a_guess_is_marked_in_the_story_and_not_in_the_lines_that_programs_read(
    run, chatterbox, story, tmp_path, monkeypatch
):
    monkeypatch.setattr(recogniser, "_SURE", 2)
    audio = write(tmp_path / "one.wav", readings()[1].sound)
    _, out, errors = run(audio, "--model", chatterbox, "--into", story, "--seat", 1)
    assert (out, passages_of(story)) == (["Some words."], [("Bram", "Some words. [?]")])
    assert "Some of that line is a guess." in errors


@pytest.mark.parametrize("sound", [np.concatenate([*noises(1).values()]), silence(0)])
def test_noise_or_nothing_never_reaches_the_recogniser(run, chatterbox, tmp_path, sound):
    audio = write(tmp_path / "noise.wav", sound)
    assert run(audio, "--model", chatterbox) == (0, [], ["No speech was found in noise.wav."])


def test_it_is_given_the_storys_public_names(run, chatterbox, new_story, tmp_path, monkeypatch):
    with new_story("dtyb", ["Inès", "Tom"]) as story:
        story.play(1, "enlist", {"name": "Natasha Orlova"})
        add_to_plan(StoryService(story), "Herr Zwiebel", "henchmen")
    given = set()
    send = Child.send

    def noted(child, fields, *sound):
        given.update(fields.get("names", ()))
        send(child, fields, *sound)

    monkeypatch.setattr(Child, "send", noted)
    audio = write(tmp_path / "a.wav", cards()[0].sound)
    assert run(audio, "--model", chatterbox, "--into", story.path)[0] == 0
    assert {"Inès", "Natasha Orlova"} <= given
    assert "Zwiebel" not in str(given)


def test_a_file_damaged_part_way_prints_what_it_can_and_adds_nothing(
    run, story, chatterbox, tmp_path
):
    audio = write(tmp_path / "cut.flac", np.tile(cards()[0].sound, 4))
    os.truncate(audio, audio.stat().st_size * 2 // 3)
    status, out, errors = run(audio, "--model", chatterbox, "--into", story)
    assert (status, out) == (1, ["Some words."])
    assert errors[-1] == "coldopen: cut.flac is damaged, and could not be read to its end."
    assert passages_of(story) == []


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("missing.wav", "missing.wav cannot be read"),
        ("night.coldopen", "is not a recording or a video"),
        ("a.wav --language english", "not a known language"),
        ("a.wav --seat 1", "needs --into"),
        ("a.wav --into night.coldopen --seat 3", "no seat 3"),
        ("a.wav --into night.coldopen --seat -1", "no seat -1"),
        ("a.wav --into night.coldopen --seat Ada", "--seat"),
        ("a.wav --into missing.coldopen", "missing.coldopen"),
        ("a.wav --into a.wav", "a.wav"),
        ("a.wav --into open.coldopen", "already open"),
    ],
)
def test_a_mistake_is_one_line_before_any_download(run, story, monkeypatch, words, says):
    monkeypatch.chdir(story.parent)
    monkeypatch.setattr(models, "install", lambda *_: pytest.fail("It went for the model."))
    write("a.wav", silence(1))
    with Session.create("open.coldopen", "agent-down", ["A", "B", "C"]):
        status, out, (error,) = run(*words.split())
    assert (status, out) == (1, [])
    assert says in error


@pytest.fixture
def voices(tmp_path, monkeypatch, chatterbox):
    """Arguments that enrol Ada, whose voice is loud, and Bram, whose voice is soft."""

    def by_loudness(_, frames):
        sound = np.frombuffer(b"".join(frame.sound for frame in frames), "<i2")
        who = int(np.searchsorted([30, 400, 3500], np.abs(sound).max()))
        return print_of(str(who), seconds=len(sound) / RATE) if who else None

    monkeypatch.setattr(Speakers, "voiceprint", by_loudness)
    monkeypatch.setattr(Speakers, "boundary", lambda _, frames, near: near)
    monkeypatch.setattr("coldopen.speech.speaker_models.missing", lambda own: [])
    said = {name: cards()[4].sound / cards()[4].sound.max() * peak for name, peak in PEAKS.items()}
    talk = [part for name in ("bram", "a stranger", "Ada") for part in (said[name], silence(2))]
    words = [write(tmp_path / "talk.wav", np.concatenate(talk)), "--model", chatterbox]
    for name in ("Ada", "bram"):
        words += ["--voice", f"{name}={write(tmp_path / f'{name}=1.wav', said[name])}"]
    return [*words, "--speaker-model", chatterbox]


def test_with_voices_each_line_has_a_name_or_a_doubt(run, voices, story):
    status, out, _ = run(*voices, "--into", story)
    assert (status, out) == (0, [f"{name}: Some words." for name in ("bram", "?", "Ada")])
    with Record.read(story) as record:
        told = [(each.speaker, each.doubtful) for each in passages(record.journal(None).scenes())]
    assert told == [("Bram", False), ("", True), ("Ada", False)]


def test_a_voice_that_cannot_be_used_is_refused_by_its_cause(run, voices, story, tmp_path):
    quiet = write(tmp_path / "quiet.wav", silence(2))
    for more, cause in (
        (["--voice", "Cleo"], "NAME=AUDIO"),
        (["--voice", f"?={quiet}"], "NAME=AUDIO"),
        (["--voice", f"Dov={quiet}", "--into", story], "Dov is not one of"),
        (["--into", story, "--seat", 0], "only one"),
        (["--speaker-model", tmp_path], "no speaker model"),
        (["--voice", f"Cleo={quiet}"], "too little speech"),
    ):
        status, out, (problem,) = run(*voices, *more)
        assert (status, out) == (1, []) and cause in problem
