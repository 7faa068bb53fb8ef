"""Setup, for a group that has played before."""

import threading

import pytest
from PySide6.QtCore import Qt

from coldopen.games import GAMES
from coldopen.packs.shelf import write_pack
from coldopen.storage import reading
from coldopen.storage.folders import new_story_path
from coldopen.story import campaigns
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.games.dtyb.mission import Mission
from tests.ui.driver import Key


def played(players=("Tom", "Mara", "Ivo"), agents=("Vesna", "Jonah"), pack=0):
    """A mission in the library, won with an asset alive and a henchman at large."""
    setup = Setup("dtyb", players, {"starting_menace": 1}, pack=GAMES["dtyb"].packs[pack])
    mission = Mission(Story.create(new_story_path("A mission"), setup))
    for seat, name in enumerate(agents, 1):
        mission.play(seat, "enlist", {"name": name})
    if mission.story.rules.pack.blank:
        mission.play(0, "threat")
    mission.play(0, "orders")
    mission.play(0, "hire", {"name": f"{agents[0]}’s shadow"})
    mission.play(1, "recruit", {"name": f"{agents[0]}’s friend"})
    mission.close("averted")
    mission.play(0, "file")
    mission.story.close()
    return mission.story


def read(app):
    setup = app.window.setup
    app.qtbot.waitUntil(lambda: not setup.campaign.reading, timeout=30_000)
    return setup


def again(app, story):
    app.open(story)
    app.window.play_again("dtyb")
    return read(app)


def agents(app):
    return {agent.player: agent.name for agent in app.story.view(None).pieces.agents}


def test_play_again_seats_each_players_agent_on_a_new_mission(app):
    played(("Ivo", "Una"), ["Stranger"], pack=1)
    setup = again(app, played())
    assert [name.text() for name in setup.names[:3]] == ["Tom", "Mara", "Ivo"]
    assert setup.pack.path == GAMES["dtyb"].packs[2]  # Ivo has played the second
    assert "Fit for duty" in setup.campaign.seats[1].about.text()
    assert len(setup.campaign.ticks) == 1
    assert setup.campaign.more.findText("shadow", Qt.MatchFlag.MatchContains) == -1
    app.press(app.button("Vesna’s friend"))
    app.press(setup.start)
    view = app.story.view(None)
    assert (view.step, agents(app)) == ("briefing", {"Mara": "Vesna", "Ivo": "Jonah"})
    assert [asset.name for asset in view.pieces.assets] == ["Vesna’s friend"]
    assert "Vesna’s shadow" in Mission(app.story).desk()
    assert "Stranger’s shadow" not in Mission(app.story).desk()
    assert not app.story.state.veterans


def test_an_agent_who_is_left_out_can_be_brought_in_by_a_latecomer(app):
    setup = again(app, played())
    app.fill_in(setup.names[2], "")
    app.press(setup.start)
    app.make(0, "orders")
    app.make(None, "join", {"name": "Ivo"})
    app.make(0, "call")
    app.make(2, "recall")
    assert (app.story.state.step, agents(app)) == ("gather", {"Mara": "Vesna", "Ivo": "Jonah"})


def test_those_after_a_name_that_is_cleared_keep_their_own_agents(app):
    setup = again(app, played())
    app.fill_in(setup.names[1], "")
    app.press(setup.start)
    assert (app.story.players, agents(app)) == (["Tom", "Ivo"], {"Ivo": "Jonah"})


def test_a_choice_by_hand_stands_and_no_agent_has_two_players(app):
    setup = again(app, played())
    app.reach(setup.campaign.seats[1].box)
    app.key(Key.Key_End)
    app.reach(setup.pack.box)
    app.key(Key.Key_Home)
    app.fill_in(setup.names[0], "Thomas")
    assert setup.pack.path == GAMES["dtyb"].packs[0]
    app.press(setup.start)
    assert (agents(app), app.story.state.waiting) == ({"Mara": "Jonah"}, [2])


def test_setup_is_usable_while_the_library_is_read_on_another_thread(app, monkeypatch):
    played()
    new_story_path("Torn").write_bytes(b"not a story")
    go_on, threads, read_one = threading.Event(), set(), campaigns._past_story

    def held_up(*story):
        threads.add(threading.current_thread())
        go_on.wait(30)
        return read_one(*story)

    monkeypatch.setattr(campaigns, "_past_story", held_up)
    monkeypatch.setattr(reading, "load", lambda _: pytest.fail("A story was opened whole."))
    app.press(app.window.start.play_buttons["dtyb"])
    app.fill_in(app.window.setup.names[1], "mara")
    assert app.window.setup.campaign.reading
    go_on.set()
    campaign = read(app).campaign
    assert campaign.seats[1].box.currentText() == "Vesna, played by Mara"
    assert campaign.status.text() == "1 story could not be read."
    assert threading.main_thread() not in threads


def test_play_again_does_not_suggest_the_mission_that_was_just_made_up(app):
    for pack in range(3):
        played(pack=pack)
    blank = GAMES["dtyb"].packs[-1]
    story = played(pack=-1)
    with Record.read(story.path) as record:
        made_up = record.own_pack(0)
    assert not made_up.blank
    write_pack(story.path.with_name("ours.toml"), made_up)
    assert again(app, story).pack.path == blank
