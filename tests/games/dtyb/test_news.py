"""What the table says around a roll is true, and stays as it was told."""

import pytest

from coldopen.games.dtyb import upgrades
from coldopen.games.dtyb.conflict import Pool, Result, resolve
from coldopen.service import StoryService
from coldopen.words import quote
from tests.export.readers import export
from tests.service.hands import form_of, shown


@pytest.fixture
def rolled(begun):
    mission = begun(starting_menace=9)
    mission.throw("opposition")
    mission.play(0, "stand")
    assert mission.story.view(None).tray.effect == "Control gains 1 Menace."
    return mission


def test_a_roll_that_news_has_replaced_does_not_come_back(rolled):
    while not rolled.story.view(None).news:
        rolled.play(0, "escalate")
    rolled.play(1, "recruit")
    view = rolled.story.view(None)
    assert (view.tray, view.news, view.cue) == (None, None, "Alfa, move the story on")
    assert "gains 1 Menace" not in repr(view)


def test_news_brings_its_own_hint(rolled):
    rolled.play(0, "hire", {"name": "Pike"})
    view = rolled.story.view(None)
    assert view.cue == "Alfa, introduce Pike"
    assert view.hint.startswith("A henchman adds dice")


@pytest.mark.parametrize(("help_", "why"), [([5], "the only 6"), ([6], "the only 6, help aside")])
def test_the_reason_allows_for_a_helpers_dice(help_, why):
    assert resolve({Pool.EXPERIENCE: [6, 2], Pool.OPPOSITION: [4]}, help_).reason == why


def test_a_told_roll_outlasts_a_change_of_rule(rolled, monkeypatch):
    told = rolled.story.view(None)
    monkeypatch.setattr(
        "coldopen.games.dtyb.state._resolved", lambda *_: Result(0, 9, Pool.SUPPORT, "a new rule")
    )
    now = rolled.story.view(None)
    assert (now.cue, now.tray.score, now.tray.rows) == (told.cue, told.tray.score, told.tray.rows)
    assert now.tray.reason == ""


AGENT, ASSET = quote(7), quote(9)


@pytest.mark.parametrize(
    ("sentence", "effect"),
    [
        (f"{AGENT} kills {ASSET}.", ("slain", 9, 0)),
        (f"{ASSET} is killed.", ("killed", 9, 0)),
        (f"{ASSET}’s value rises to 12.", ("raised", 9, 12)),
        (f"{AGENT}’s Exhaustion rises to 6. That is a burn-out.", ("burnt_out", None, 6)),
        (f"It can do no more to {AGENT}.", ("spent", None, 0)),
        ("The assets live, for now.", ("spared", None, 0)),
    ],
)
def test_format_1s_rarer_sentences_become_effects(sentence, effect):
    assert tuple(upgrades._effect(sentence).values()) == effect


def test_after_a_roll_controls_last_words_are_not_taken_for_the_next_obstacle(rolled):
    rolled.story.narrate(0, "A man in a raincoat writes something down.")
    assert shown(form_of(StoryService(rolled.story), 0, "call"))["obstacle"] == ""


def test_a_sacrifice_leaves_the_last_roll_where_it_was_and_meaning_what_it_did(begun):
    mission = begun()
    mission.recruit()
    mission.tracks(exhaustion=5)
    mission.throw("exhaustion", exhaustion=True)  # a tie at nought, which wins
    mission.close("averted")
    mission.play(1, "sacrifice", {"gain": "rest"})
    book = export(mission.story, ".md").decode()
    assert book.index("Agent 1 gets through") < book.index("Agent 1 sacrifices Luka.")
    assert "feels the better" not in book
    view = mission.story.view(None)
    assert (view.speaker, view.next_speakers) == (0, (1,))
    assert view.hint == "Then Bravo tells how it feels. Next: Alfa, tell how the Threat is averted."


def test_a_mission_whose_last_objective_was_only_achieved_can_still_be_ended(briefed):
    mission = briefed()
    for _ in mission.story.rules.pack.objectives:
        assert "avert" not in mission.ids(0)
        mission.play(0, "orders")
        mission.close("achieved")
    assert "Every objective that you planned has been played." in mission.desk()
    mission.play(0, "avert")
    assert (mission.state.step, mission.lines()[-1]) == ("debrief", "The Threat is averted.")
