"""Phones and the laptop's microphone."""

import pytest

from coldopen.listening.listener import Listener
from coldopen.service.form_values import OWN
from tests.listening.fake_voice import FakeVoice
from tests.remote.rig import Rig
from tests.service.stories import told


@pytest.fixture
def rig(new_story, tmp_path):
    rig = Rig(new_story("dtyb", 3), tmp_path)
    rig.voice = FakeVoice()
    rig.listener = Listener(rig.laptop, rig.voice)
    return rig


def sign(phone):
    shown = phone.latest.get("microphone", {})
    return shown.get("caption", ""), shown.get("button", False), shown.get("held", False)


def test_every_phone_that_has_joined_shows_it_and_a_seated_one_may_talk(rig):
    ann, bo, waiting, stranger = rig.seat(1), rig.seat(2), rig.phone(), rig.phone()
    waiting.ask_for(0)
    assert "Voice is off" in ann.say(ann.seated("talk"))
    rig.listener.switch("hold")
    assert (sign(ann), sign(waiting)) == (
        ("Microphone on", True, False),
        ("Microphone on", False, False),
    )
    assert not ann.say(ann.seated("talk"))
    caption = f"Listening to {rig.story.players[1]}"
    assert (sign(ann), sign(bo)) == ((caption, True, True), (caption, True, False))
    assert (sign(waiting)[0], sign(stranger)[0]) == ("Microphone on", "")
    assert "Someone else" in bo.say(bo.seated("talk"))
    bo.say(bo.seated("stop talking"))
    assert rig.voice.speaking
    ann.say(ann.seated("stop talking"))
    rig.voice.transcribe("I tune pianos.")
    rig.listener.catch_up()
    assert told(rig.story) == [(rig.story.players[1], "I tune pianos.")]
    bo.say(bo.seated("pause"))
    assert sign(ann) == sign(bo) == sign(waiting) == ("", False, False)


@pytest.mark.parametrize("how", ["link", "seat", "phones"])
def test_a_phone_that_goes_lets_go(rig, how):
    phone = rig.seat(1)
    rig.listener.switch("hold")
    phone.say(phone.seated("talk"))
    ways = {"link": phone.hang_up, "seat": lambda: rig.room.release(1)}
    ways.get(how, lambda: rig.room.attach(None))()
    assert not rig.voice.speaking and len(rig.voice.unfinished()) == 1


def test_words_for_a_secret_field_are_no_news_to_another_phone(rig):
    for seat in (1, 2):
        rig.laptop.play(seat, "enlist")
    control, agent = rig.seat(0), rig.seat(1)
    rig.listener.switch("hold")
    goal, before = control.form("orders", entry=OWN)["boxes"]["goal"], list(agent.raw)
    assert not control.say(control.typing("Really,", goal))
    assert not control.say(control.seated("talk", box={"key": goal["key"]}))
    control.say(control.seated("stop talking"))
    assert control.form("orders")["boxes"]["goal"]["awaited"]
    rig.voice.transcribe("the mole is M.")
    rig.listener.catch_up()
    assert "drafts changed" in control.latest and agent.raw == before
    assert control.form("orders")["boxes"]["goal"]["text"] == "Really, the mole is M."
    assert "someone else’s" in agent.say(agent.seated("talk", box={"key": goal["key"]}))
