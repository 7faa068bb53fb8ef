"""A whole game in a real window, with every passage spoken by synthetic voices and none typed.

test_voice_for_real.py runs it under Xvfb with a virtual microphone. It leaves pictures, and the
case file, in the folder that it is given. The players read their passwords, and then answer each
other with no pause. COLDOPEN_BENCH_SPEAKER_MODEL names a file to use as the speaker model.
"""

import json
import subprocess
import sys
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from tempfile import TemporaryFile

import numpy as np
from PySide6.QtWidgets import QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from coldopen.bots import sensible_move
from coldopen.export.formats import FORMATS
from coldopen.journal.scenes import passages
from coldopen.listening.passwords import LINES
from coldopen.service.form_values import words_in
from coldopen.speech import speaker_models
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen_ui.moves.fields import Typed
from coldopen_ui.widgets import theme
from tests.speech.actors import spoken
from tests.speech.fixtures import fetch_published, speaker_model
from tests.speech.recordings import RATE, pcm, words_of, words_wrong
from tests.ui.driver import Driver
from tests.ui.voices import Mouth

TABLES = {
    "agent-down": (["Mara", "Tom", "Yusuf"], {}),
    "hangover": (["Mara", "Tom"], {"holiday_rounds": 2, "blackout_rounds": 3}),
    "dtyb": (["Mara", "Tom"], {}),
}
MOST_LINES, MOST_PASSAGES, MOST_WORDS = 40, 50, 14
REPLIES = (
    "I always knew that it would end like this for you.",
    "Wait a moment, tell us who else was in the room.",
    "That is the worst plan that I have ever heard.",
    "Nobody at headquarters is going to believe that.",
    "Go on, we all want to know what happened next.",
)


class Speakers(Driver):
    def __init__(self):
        super().__init__(QtBot(None))
        self.said, self.held = [], 0
        self._seat = 0

    def wait(self, condition):
        while not condition():
            self.qtbot.wait(50)

    def type(self, text):
        assert text.isdigit(), "Only a number is ever typed."
        super().type(text)

    def speak(self, *lines):
        """It returns as the last word ends, so the next click comes before any text does."""
        with TemporaryFile() as sound:
            sound.write(pcm(np.concatenate([spoken(words, seat) for seat, words in lines])))
            sound.seek(0)
            form = ["--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=200"]
            with subprocess.Popen(["pacat", *form], stdin=sound) as playing:
                self.wait(lambda: playing.poll() is not None)

    def read_passwords(self, folder):
        voice = self.screen.voice
        while asked := voice.status.password:
            if asked.cleared:
                self.take_pictures(folder, "password")
            self.speak((self.story.players.index(asked.name), asked.line))
            self.wait(lambda asked=asked: voice.status.password != asked)
        assert all(player.known for player in voice.enrolment.players)

    def take_pictures(self, folder, name):
        self.window.grab().save(str(folder / f"{name}, laptop.png"))
        self.window.display.window.grab().save(str(folder / f"{name}, display.png"))

    def tell(self, *lines):
        self.wait(lambda: not self.window.controller.moving)
        self.qtbot.wait(200)
        assert self.screen.voice.status.caption.startswith("Listening to")
        lines = [(seat, " ".join(words.split()[:MOST_WORDS])) for seat, words in lines]
        self._seat = lines[-1][0]
        self.speak(*lines)
        self.said += [(self.story.players[seat], words) for seat, words in lines]

    def _set(self, field, value):
        if not isinstance(field, Typed):
            return super()._set(field, value)
        self.reach(field.box)
        subprocess.run(["xdotool", "keydown", "F10"], check=True)
        self.wait(lambda: self.screen.voice.status.talking)
        self.speak((self._seat, " ".join(value.split()[:MOST_WORDS])))
        assert self.screen.voice.status.talking, "The key's repeats must not let go."
        subprocess.run(["xdotool", "keyup", "F10"], check=True)
        self.wait(lambda: not self.screen.voice.status.talking)
        assert self.window.controller.service.dictation.awaited() or field.value()
        self.held += 1
        return None

    def play_aloud(self, folder):
        story, rng, lines, every = self.story, Random(3), 0, [*self.story.state.seats, None]
        while not story.finished:
            if story.rules.asks_for_telling(story.state) and lines < MOST_LINES:
                told = list(story.rules.stock_lines(story.view(None), rng))
                if told:
                    other = (told[-1][0] + 1) % len(story.players)
                    self.tell(*told, (other, REPLIES[lines % len(REPLIES)]))
                    lines += len(told) + 1
            move = sensible_move(story, every, rng)
            offer = next(offer for offer in story.offers(move.seat) if offer.id == move.offer_id)
            values = dict(move.values)
            for name, wanted in words_in(offer).items():
                words = values.pop(name, None)
                if words and wanted.passage and move.seat is not None:
                    if len(self.said) < MOST_PASSAGES:  # the rest have no words, to keep it short
                        self.tell((move.seat, words))
                elif words and (wanted.required or (not wanted.default and self.held < 3)):
                    values[name] = words
            self.make(move.seat, move.offer_id, values)
            if len(self.said) >= 8 and not any(folder.glob("play*.png")):
                self.wait(lambda: not self.window.controller.service.dictation.awaited())
                self.take_pictures(folder, "play")
        self.wait(lambda: not self.window.controller.service.dictation.awaited())

    def export(self, path):
        self.press(self.screen.bar.buttons[0])
        formats = self.dialog().form.formats
        formats.setCurrentIndex(next(n for n, kind in enumerate(FORMATS) if "json" in kind))
        self.dialog().export_to(path)
        self.wait(path.exists)


def main(game, folder):
    _application, failures, folder = QApplication([]), [], Path(folder)
    sys.excepthook = lambda *error: (failures.append(error), sys.__excepthook__(*error))
    qt_api.set_qt_api("pyside6")
    theme.apply()
    fetch_published(speaker_models.CHANGES)
    app = Speakers()
    app.settings.set(speech_model="tiny", speaker_model=str(speaker_model()), titles=False)
    app.open(Story.create(folder / "Spoken.coldopen", Setup(game, *TABLES[game], 1)))
    app.window.projector().switch(True)
    app.window.display.window.resize(1280, 720)
    app.activate()
    for seat in range(len(app.story.players)):  # beforehand, as a password does not wait for long
        spoken(LINES[seat], seat)
    Mouth(app).switch_on()
    app.qtbot.wait(3000)
    app.read_passwords(folder)
    app.play_aloud(folder)
    told = passages(app.story.journal(None).scenes())
    app.export(folder / "case file.json")
    scenes = json.loads((folder / "case file.json").read_bytes())["scenes"]
    filed = [line for scene in scenes for line in scene["items"] if line["kind"] == "passage"]
    app.quit()

    said = [(who, word) for who, line in app.said for word in words_of(line)]
    heard = [(passage, word) for passage in told for word in words_of(passage.text)]
    truth = {passage.entry: Counter() for passage in told}
    matcher = SequenceMatcher(None, [w for _, w in said], [w for _, w in heard], autojunk=False)
    for one, other, length in matcher.get_matching_blocks():
        for at in range(length):
            truth[heard[other + at][0].entry][said[one + at][0]] += 1
    doubtful = [p for p in told if p.doubtful]
    misfiled = [p for p in told if 2 * truth[p.entry][p.speaker] < truth[p.entry].total()]
    right = sum(truth[p.entry][p.speaker] for p in told)
    matched = sum(each.total() for each in truth.values())
    wrong = words_wrong(" ".join(w for _, w in said), " ".join(w for _, w in heard))
    print(*(f"{p.speaker or '?'} {dict(truth[p.entry])}: {p.text}" for p in told), sep="\n")
    print(f"{game}: {len(app.said)} lines, {len(told)} passages, {app.held} fields held,")
    print(
        f"{len(misfiled)} misfiled, {len(doubtful)} doubtful, {wrong} of {len(said)} words wrong,"
    )
    print(f"{right} of the {matched} right words under the right name")
    assert not (failures or misfiled or doubtful)
    assert [(p["speaker"], p["text"]) for p in filed] == [(p.speaker, p.text) for p in told]
    assert len(app.said) >= 10 and wrong < len(said) / 3 and right >= 0.9 * matched


if __name__ == "__main__":
    main(*sys.argv[1:])
