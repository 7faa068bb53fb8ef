"""The window with a test in place of the microphone, the recogniser and the model's download."""

from pathlib import Path

import pytest

from coldopen.journal.scenes import passages
from coldopen.speech import models, speaker_models, voice
from coldopen_ui.voice import control
from tests.listening.fake_voice import FakeVoice


class Mouth:
    def __init__(self, app):
        self.app = app
        self.voices = []

    @property
    def voice(self):
        return self.voices[0]

    @property
    def strip(self):
        return self.app.window.commands.voice.strip

    def make_voice(self):
        self.voices = [v for v in self.voices if v.microphone_open or v.unfinished()]
        self.voices.append(FakeVoice())
        return self.voices[-1]

    def switch_on(self, way="Listen"):
        commands = self.app.window.commands.voice
        (commands.switch if way == "Listen" else commands.hold).trigger()
        self.app.press(self.app.button(way, self.app.dialog()))
        self.app.activate()

    def catch_up(self):
        self.app.screen.voice.catch_up()
        self.app.idle()

    def speak(self):
        """Whether anything was listening."""
        self.catch_up()
        clip = self.voice.start_talking()
        self.catch_up()
        self.voice.stop_talking()
        self.catch_up()
        return bool(clip)

    def transcribe(self, words):
        self.voice.transcribe(words)
        self.catch_up()

    def told(self):
        return [(p.speaker, p.text) for p in passages(self.app.story.journal(None).scenes())]


@pytest.fixture
def mouth(app, monkeypatch):
    mouth = Mouth(app)
    monkeypatch.setattr(voice, "Voice", mouth.make_voice)
    monkeypatch.setattr(models, "installed", Path)
    monkeypatch.setattr(speaker_models, "missing", lambda own: [])
    monkeypatch.setattr(control, "TAP", 0)  # a test holds a key for no time at all
    return mouth
