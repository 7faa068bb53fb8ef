"""The window with the smallest real model, and real recordings through a virtual microphone."""

import os
import signal
import subprocess
import sys
import time

import pytest

from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.speech import speaker_models
from coldopen.speech.clips import ClipStore
from tests.packaging.xserver import running, screen, until
from tests.speech.fixtures import model, room  # noqa: F401
from tests.speech.processes import jobs_of
from tests.speech.recordings import RATE, cards, noises, readings, words_wrong
from tests.ui.driver import CONTROL, Key
from tests.ui.voices import Mouth

pytestmark = pytest.mark.usefixtures("model")
PATIENCE_SECONDS = 600
LISTENS_UNTIL_KILLED = """if True:
    import pathlib, sys, time
    from coldopen.listening.listener import Listener
    from coldopen.service import StoryService
    from coldopen.speech.voice import Voice
    from coldopen.story.story import Story
    service, voice = StoryService(Story.open(pathlib.Path(sys.argv[1]))), Voice()
    listener = Listener(service, voice)
    listener.switch("listen")
    listener.choose_speaker(2)
    while not listener.waiting or service.heard.unsure():
        listener.catch_up()
        time.sleep(0.05)
    service.play(0, service.story.offers(0)[0].id)
    print("moved on", flush=True)
    time.sleep(600)
"""


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch):
    monkeypatch.setattr(speaker_models, "missing", lambda own: [])


def wait(app, condition):
    """It sleeps between looks, to leave the processor to the recogniser."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.06)
        app.idle()


def test_a_table_talks_plays_on_strikes_and_pauses(app, new_story, room):  # noqa: F811
    """The reader says "John Dashwood". Only the player's name could suggest its spelling."""
    app.settings.set(speech_model="tiny")
    app.open(new_story("agent-down", ["Mister Jon Dashwud", "Ada", "Bram"]))
    Mouth(app).switch_on()
    voice, service = app.screen.voice, app.window.controller.service

    def say(sound):
        playing = room.start_saying(sound)
        wait(app, lambda: playing.poll() is not None)

    def recorded(count):
        wait(app, lambda: voice.status.waiting == len(ClipStore().ids(app.story.uuid)) == count)

    wait(app, lambda: room.recording() and jobs_of(os.getpid(), "recognise"))
    (recogniser,) = jobs_of(os.getpid(), "recognise")
    os.kill(recogniser, signal.SIGSTOP)  # so that every word is late
    say(noises(1)["hiss"])
    say(noises(1)["dice"])
    assert not service.dictation.awaited()
    say(readings()[0].sound[: int(2.6 * RATE)])
    recorded(1)
    app.key(Key.Key_L, CONTROL)
    say(readings()[1].sound)
    recorded(2)
    first = app.story.journal(None).scenes()[-1].id
    while app.story.journal(None).scenes()[-1].id == first:
        app.go_on()
    os.kill(recogniser, signal.SIGKILL)
    wait(app, lambda: not service.dictation.awaited())
    named, other = passages(s for s in app.story.journal(None).scenes() if s.id == first)
    assert (named.speaker, other.speaker) == ("Mister Jon Dashwud", "Ada")
    assert "Jon Dashwu" in named.text  # the last letters vary with where the clip is cut
    assert words_wrong(readings()[1].words, other.text) <= 4, other.text

    room.start_saying(cards()[4].sound)
    wait(app, service.dictation.awaited)
    app.key(Key.Key_F8)
    until(lambda: not room.recording(), "the microphone to close")
    wait(app, lambda: voice.status.unwritten)
    service.strike(voice.status.unwritten[0].text)
    service.strike(other.text_id)
    service.pause(False)
    wait(app, lambda: not jobs_of(os.getpid()))
    assert (voice.status.mode, ClipStore().ids(app.story.uuid)) == ("off", list(named.clips))
    told = [passage.text for passage in passages(app.story.journal(None).scenes())]
    assert told == [named.text, "[struck]", "[struck]"]
    assert app.story.path.stat().st_size < 200_000 and b"RIFF" not in app.story.path.read_bytes()


def test_what_was_said_before_a_kill_is_written_in_its_place(app, new_story, room):  # noqa: F811
    story = new_story("agent-down")
    story.close()
    command = [sys.executable, "-c", LISTENS_UNTIL_KILLED, story.path]
    with running(command, stdout=subprocess.PIPE) as killed:
        until(room.recording, "the microphone to open")
        room.say(noises(1)["silence"])
        room.say(readings()[4].sound)
        assert killed.stdout.readline() == b"moved on\n"
        until(lambda: ClipStore().ids(story.uuid), "the clip")
        killed.kill()
    until(lambda: not room.recording(), "the microphone to close")
    app.settings.set(speech_model="tiny")
    app.open(story)
    heard = app.window.controller.service.heard
    wait(app, heard.unchecked)
    (passage,) = passages(app.story.journal(None).scenes()[:1])
    assert (passage.speaker, app.story.step, room.recording()) == (app.story.players[2], 1, False)
    assert words_wrong(readings()[4].words, passage.text) <= 3, passage.text


@pytest.mark.thorough
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_spoken_and_exported(game, room, tmp_path):  # noqa: F811
    with screen(tmp_path, 1600, 900) as server:
        inside = os.environ | {"DISPLAY": server.name, "QT_QPA_PLATFORM": "xcb"}
        manager = ["openbox", "--startup", "echo ready"]
        with running(manager, env=inside, stdout=subprocess.PIPE) as started:
            assert b"ready\n" in started.stdout
            command = [sys.executable, "-m", "tests.ui.spoken_evening", game, tmp_path]
            assert subprocess.run(command, env=inside, timeout=3000).returncode == 0
