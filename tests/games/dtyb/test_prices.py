"""Each price asks the right person to tell it, in the words of the agent’s dossier."""

import pytest

from tests.games.dtyb.mission import Mission
from tests.listening.table import Table
from tests.service.hands import delete_entry

SAID = {"control": "The Circus", "cover": "A tuner", "line": "Run", "missed": "My sister {name}"}


def throws(pool, *then, **stake):
    def happen(mission):
        mission.throw(pool, **stake)
        for move in then:
            mission.play(*move)

    return happen


def after(prepare, happen):
    return lambda mission: (prepare(mission), happen(mission))


def tracks(**values):
    return lambda mission: mission.tracks(**values)


def hire(mission):
    mission.bowls(menace=1)
    mission.play(0, "hire", {"name": "Pike"})


def sacrifice(mission):
    mission.recruit()
    mission.play(0, "end_scene")
    mission.play(1, "sacrifice")


def fall(outcome):
    return lambda mission: (mission.close(outcome), mission.play(1, "fall:rogue"))


ASSET = Mission.recruit
PRICES = {
    "training": (throws("experience", (1, "decline")), 1, "control"),
    "rest": (throws("experience", (1, "rest")), 1, "missed"),
    "a killing": (after(hire, throws("experience", (1, "slay"))), 1, "line"),
    "a slip": (throws("support", support=1), 1, "cover"),
    "blown": (after(tracks(converted=2), throws("support")), 1, "cover"),
    "blown again": (after(tracks(converted=3), throws("support")), 1, "cover"),
    "strain": (throws("exhaustion", exhaustion=True), 1, "line"),
    "burn-out": (after(tracks(exhaustion=5), throws("exhaustion", exhaustion=True)), 1, "line"),
    "numb": (after(tracks(exhaustion=6), throws("exhaustion", exhaustion=True)), 1, "line"),
    "an asset": (after(ASSET, throws("asset", asset="0")), 1, "missed"),
    "menace": (throws("opposition"), 0, "cover"),
    "a death": (after(ASSET, throws("opposition", (0, "kill:0"), asset="0")), 0, "missed"),
    "a sacrifice": (sacrifice, 0, "line"),
    "coming in": (after(tracks(converted=3), Mission.close), 1, "cover"),
    "burning out": (after(tracks(exhaustion=6), Mission.close), 1, "line"),
    "a fall": (after(tracks(exhaustion=6), fall("achieved")), 1, "missed"),
    "a last fall": (after(tracks(exhaustion=6), fall("averted")), 1, "missed"),
}


def paid(new_story, happen, said):
    mission = Mission(new_story("dtyb", 2))
    mission.play(1, "enlist", {"name": "Vesna", **said})
    mission.play(0, "orders")
    happen(mission)
    return mission.story


@pytest.mark.parametrize(("happen", "teller", "asked"), PRICES.values(), ids=PRICES)
def test_it_quotes_the_dossier_is_listened_to_and_does_without_a_struck_answer(
    new_story, happen, teller, asked
):
    story = paid(new_story, happen, {asked: SAID[asked]})
    view, step = story.view(None), story.step
    assert view.cue.startswith(f"{story.players[teller]}, ")
    assert view.cue.endswith(f"“{SAID[asked]}”")
    assert view.speaker == teller
    table = Table(story).enrol(0, 1)
    table.say("It goes like this.", by=teller)
    assert (table.told(), story.step) == ([(teller, "It goes like this.")], step)
    story.strike(story.state.served[0].answers[asked])
    plain = story.view(None).cue
    assert plain.startswith(f"{story.players[teller]}, ")
    assert not set("“[") & set(plain)


@pytest.mark.parametrize("answer", ["I would never shoot first.", "shoot first", "Moneypenny"])
def test_an_answer_is_never_part_of_another_sentence(new_story, answer):
    cues = [paid(new_story, PRICES[p][0], {"line": answer}) for p in ("a sacrifice", "a killing")]
    assert [story.view(None).cue for story in cues] == [
        f"Alfa, tell what becomes of Luka. What Vesna would never do: “{answer}”",
        f"Bravo, tell how you kill Pike. What you would never do: “{answer}”",
    ]


def test_an_empty_answer_has_the_same_words_as_a_struck_one(new_story):
    story = paid(new_story, PRICES["a slip"][0], {"line": "Run"})
    assert story.view(None).cue == "Bravo, tell what gives you away"


def test_a_lost_roll_is_told_by_control_after_the_agents_price(begun):
    mission = begun()
    mission.gather(support=1)
    mission.play(1, "real", {"experience": "444", "support": "6", "opposition": "111"})
    view = mission.story.view(None)
    assert (view.speaker, view.next_speakers) == (1, (0,))
    table = Table(mission.story).enrol(0, 1)
    table.say("My accent slips.", by=1)
    table.say("The guard reaches for the telephone.", by=0)
    assert [seat for seat, _ in table.told()] == [1, 0]
    assert mission.story.view(None).acting == (0,)


def test_a_fall_is_told_while_the_next_agent_is_falling(begun):
    mission = begun(3, 3)
    for seat in (1, 2):
        mission.tracks(seat, exhaustion=6)
    fall("achieved")(mission)
    view = mission.story.view(None)
    assert view.cue == "Bravo, tell how Agent 1 leaves"
    assert (view.speaker, view.next_speakers, view.acting) == (1, (2,), (2,))
    assert view.hint == "Next: Charlie, you are burning out: say how it ends."


def test_the_obstacle_is_shown_to_whoever_chooses_dice_until_it_is_deleted(begun):
    mission = begun()
    story = mission.story
    mission.play(0, "call", {"obstacle": "A guard."})
    assert story.view(1).panels[0].lines == ("A guard.",)
    assert story.preview(1, "gather").answers == "A guard."
    delete_entry(story, story.journal(None).scenes()[-1].items[-1].entry)
    assert "A guard." not in repr((story.view(1), story.preview(1, "gather")))
