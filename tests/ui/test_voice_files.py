"""Recordings that are dropped on the window."""

import numpy as np
import pytest
import soundfile
from PySide6.QtWidgets import QFileDialog

from coldopen.speech import speaker_models
from coldopen.speech.sound import Speech
from tests.listening.fake_voice import FakeVoice, print_of
from tests.speech.fixtures import model  # noqa: F401
from tests.speech.recordings import RATE, readings, silence, words_wrong
from tests.ui.test_photos import drop
from tests.ui.test_voice_install import words_in
from tests.ui.voices import Mouth


class FakeReading:
    """A file of three clips, of ten seconds each, by Ann, a stranger and Bo."""

    seconds, position, stopped = 30, 0, False

    def __init__(self, path):
        self.voices = ["Ann", "a stranger", "Bo"]
        self.problem = f"{path.name} is damaged." * ("damaged" in path.name)

    @property
    def finished(self):
        return not self.voices

    def take(self):
        if not self.voices:
            return None
        self.position += 10
        return Speech(bytes(1024), "1", print_of(self.voices.pop(0)), True)

    def stop(self):
        self.voices = []


@pytest.fixture
def table(app, mouth, new_story, monkeypatch):
    monkeypatch.setattr(FakeVoice, "read", lambda _, path: FakeReading(path))
    app.settings.set(speech_model="base")
    app.open(new_story("agent-down", ["Ann", "Bo", "Cy"]))
    return mouth


def hear(table, *passages):
    for words in passages:
        table.catch_up()
        table.transcribe(words)


def plain(label):
    return label.text().replace("\u2068", "").replace("\u2069", "")


def test_its_passages_join_the_story_by_speaker_and_the_microphone_stays_shut(app, table, tmp_path):
    voices, people = app.screen.voice._start()._naming.voices, app.window.controller.service.people
    for person, name in zip(people, ("Ann", "Bo"), strict=False):
        voices.teach(name, person, print_of(name, seconds=8))
    for _ in range(2):
        drop(app, tmp_path / "memo.m4a")
    hear(table, "One.")
    assert (table.strip.bar.value(), table.strip.bar.maximum()) == (10, 30)
    assert len(table.voice.unfinished()) == 1  # so that the table's talk is not kept waiting
    hear(table, "Two.", "Three.")
    assert table.told() == [("Ann", "One."), ("", "Two."), ("Bo", "Three.")]
    assert plain(table.strip.message) == "memo.m4a has been written down, as 3 passages."
    table.catch_up()
    assert not (table.voice.microphone_open or table.voice.model or table.strip.bar.isVisible())
    app.make(0, "fall")
    table.catch_up()
    assert not table.strip.isVisible()


def test_stopping_keeps_what_was_written_and_leaves_no_dots(app, table, tmp_path):
    drop(app, tmp_path / "a.mp4", tmp_path / "b.ogg")
    hear(table, "One.")
    app.press(table.strip.stop)
    assert table.told() == [("", "One.")]
    assert plain(table.strip.message) == "a.mp4 was stopped at 0:10. It gave 1 passage."
    assert not (table.voice.unfinished() or app.screen.voice.status.reading)
    assert len(table.voice.store.ids(app.story.uuid)) == 1


def test_a_pause_holds_its_words_and_reads_no_further(app, table, tmp_path):
    service = app.window.controller.service
    drop(app, tmp_path / "memo.m4a")
    table.catch_up()
    service.pause(True)
    table.transcribe("Strike this.")
    (held,) = app.screen.voice.status.unwritten
    assert (held.words, table.voice.unfinished()) == ("Strike this.", [])
    service.strike(held.text)
    service.pause(False)
    hear(table, "Two.", "Three.")
    assert [words for _, words in table.told()] == ["[struck]", "Two.", "Three."]


def test_one_files_damage_is_not_hidden_by_the_next(app, table, tmp_path, monkeypatch):
    names = [str(tmp_path / name) for name in ("damaged.mp3", "quiet.wav")]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
    app.window.commands.voice.recording.trigger()
    hear(table, "One.", "", "", "", "", "")
    said = "damaged.mp3 is damaged. It gave 1 passage. No speech was found in quiet.wav."
    assert plain(table.strip.message) == said


def test_closing_part_way_asks_first(app, table, tmp_path):
    drop(app, tmp_path / "memo.m4a")
    hear(table, "One.")
    app.window.close()
    assert app.window.isVisible()
    app.press(app.button("Stop it and leave", app.dialog()))
    assert not app.window.isVisible()


def test_with_no_story_it_says_what_to_do(app, tmp_path):
    drop(app, tmp_path / "memo.amr")
    assert "Open a story first" in words_in(app.dialog())


@pytest.mark.usefixtures("model")
def test_a_real_one_is_written_down_by_the_real_model(app, new_story, tmp_path, monkeypatch):
    monkeypatch.setattr(speaker_models, "missing", lambda own: [])
    said = readings()[4], readings()[1]
    sound = np.concatenate([said[0].sound, silence(2), said[1].sound])
    soundfile.write(memo := tmp_path / "no ending", sound, RATE, format="OGG")
    app.settings.set(speech_model="tiny")
    app.open(new_story("agent-down"))
    drop(app, memo)
    app.qtbot.waitUntil(lambda: bool(app.screen.voice.status.message), timeout=300_000)
    told = Mouth(app).told()
    assert all(words_wrong(a.words, b) <= 3 for a, (_, b) in zip(said, told, strict=True)), told
