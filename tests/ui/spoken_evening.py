"""A whole game in a real window, with every passage spoken by synthetic voices and none typed.

test_voice_for_real.py runs it under Xvfb with a virtual microphone. It leaves pictures, and the
case file, in the folder that it is given.
"""

import html
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryFile

from PySide6.QtWidgets import QApplication
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot

from coldopen.bots import sensible_move
from coldopen.journal.scenes import passages
from coldopen.service.form_values import words_in
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen_ui.moves.fields import Typed
from coldopen_ui.widgets import theme
from tests.speech.recordings import RATE, pcm, synthetic, words_of, words_wrong
from tests.ui.driver import CONTROL, Driver, Key
from tests.ui.voices import Mouth

TABLES = {
    "agent-down": (["Mara", "Tom", "Yusuf"], {}),
    "hangover": (["Mara", "Tom"], {"holiday_rounds": 2, "blackout_rounds": 3}),
    "dtyb": (["Mara", "Tom"], {}),
}
VOICES = "en-us", "en-us+f3", "en-gb"
MOST_LINES, MOST_PASSAGES, MOST_WORDS = 10, 30, 10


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

    def speak(self, words):
        """It returns as the last word ends, so the next click comes before any text does."""
        words = " ".join(words.split()[:MOST_WORDS])
        with TemporaryFile() as sound:
            sound.write(pcm(synthetic(words, VOICES[self._seat]).sound))
            sound.seek(0)
            form = ["--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=200"]
            with subprocess.Popen(["pacat", *form], stdin=sound) as playing:
                self.wait(lambda: playing.poll() is not None)
        return words

    def tell(self, seat, words):
        voice = self.screen.voice
        self.wait(lambda: not self.window.controller.moving and not voice._started[1].speaking)
        self.qtbot.wait(200)
        while self.screen.composer.who != seat:
            self.key(Key.Key_L, CONTROL)
        assert voice.status.caption == f"Listening to {self.story.players[seat]}"
        self._seat = seat
        self.said.append((self.story.players[seat], self.speak(words)))

    def _set(self, field, value):
        if not isinstance(field, Typed):
            return super()._set(field, value)
        self.reach(field.box)
        subprocess.run(["xdotool", "keydown", "F10"], check=True)
        self.wait(lambda: self.screen.voice.status.talking)
        self.speak(value)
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
                for seat, line in story.rules.stock_lines(story.view(None), rng):
                    self.tell(seat, line)
                    self.qtbot.wait(2500)  # the silence between two tellers
                    lines += 1
            move = sensible_move(story, every, rng)
            offer = next(offer for offer in story.offers(move.seat) if offer.id == move.offer_id)
            values = dict(move.values)
            for name, wanted in words_in(offer).items():
                words = values.pop(name, None)
                if words and wanted.passage and move.seat is not None:
                    if len(self.said) < MOST_PASSAGES:  # the rest have no words, to keep it short
                        self.tell(move.seat, words)
                elif words and (wanted.required or (not wanted.default and self.held < 3)):
                    values[name] = words
            self.make(move.seat, move.offer_id, values)
            if len(self.said) >= 8 and not any(folder.glob("*.png")):
                self.wait(lambda: not self.window.controller.service.dictation.awaited())
                self.window.grab().save(str(folder / "laptop.png"))
                self.window.display.window.grab().save(str(folder / "display.png"))
        self.wait(lambda: not self.window.controller.service.dictation.awaited())

    def export(self, path):
        self.press(self.screen.bar.buttons[0])
        self.dialog().export_to(path)
        self.wait(path.exists)


def main(game, folder):
    _application, failures, folder = QApplication([]), [], Path(folder)
    sys.excepthook = lambda *error: (failures.append(error), sys.__excepthook__(*error))
    qt_api.set_qt_api("pyside6")
    theme.apply()
    app = Speakers()
    app.settings.set(speech_model="tiny", titles=False)
    app.open(Story.create(folder / "Spoken.coldopen", Setup(game, *TABLES[game], 1)))
    app.window.projector().switch(True)
    app.window.display.window.resize(1280, 720)
    app.activate()
    Mouth(app).switch_on()
    app.qtbot.wait(3000)
    app.play_aloud(folder)
    told = passages(app.story.journal(None).scenes())
    app.export(folder / "case file.html")
    page = html.unescape((folder / "case file.html").read_text(encoding="utf-8"))
    app.quit()

    wrong = words = 0
    for speaker in TABLES[game][0]:
        said = " ".join(line for who, line in app.said if who == speaker)
        heard = " ".join(p.text for p in told if p.speaker == speaker)
        wrong, words = wrong + words_wrong(said, heard), words + len(words_of(said))
    print(*(f"{p.speaker} [{p.label}]: {p.text}" for p in told), sep="\n")
    print(f"{game}: {len(app.said)} lines, {len(told)} passages, {app.held} fields held,")
    print(f"{wrong} of {words} words wrong")
    assert not failures
    assert all(p.unchecked and p.text in page and "…" not in p.text for p in told)
    assert len(told) >= 0.9 * len(app.said) >= 9 and wrong < words / 2


if __name__ == "__main__":
    main(*sys.argv[1:])
