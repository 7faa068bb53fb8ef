"""What a library of missions leaves for the next."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from coldopen.engine.boards import Edit
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.games import GAMES
from coldopen.journal.reader import HIDDEN
from coldopen.service import StoryService
from coldopen.service.recap import recap_of
from coldopen.storage.folders import stories_in
from coldopen.storage.library import describe
from coldopen.story import campaigns
from coldopen.story.campaigns import Reading
from coldopen.story.record import Record
from coldopen.words import STRUCK
from tests.games.dtyb.mission import Mission
from tests.games.dtyb.test_desk import BLANK
from tests.service.stories import write_on_plan

DTYB = GAMES["dtyb"]
FORMAT_1 = Path(__file__).parents[2] / "saves/format-1/dtyb-finished.coldopen"


def read(folder):
    (reading := Reading(DTYB, stories_in(folder))).finish()
    return reading


def left(folder):
    past = read(folder).past
    return {kept.label: kept for kept in past.carry_overs(past.careers.values())}


@pytest.fixture
def first(new_story):
    """Vesna pays every price, and leaves a friend, an enemy, one betrayed and one dead."""
    mission = Mission(new_story("dtyb", 2))
    mission.play(1, "enlist", {"name": "Vesna", "cover": "A tuner", "line": "Run"})
    mission.play(0, "orders")
    for name, value in (("Luka", 1), ("Amari", 1), ("Odile", 5)):
        mission.recruit(name, value)
    mission.throw("support", support=1)
    mission.throw("exhaustion", exhaustion=True)
    mission.throw("exhaustion", exhaustion=True)
    mission.throw("opposition", asset="0")
    mission.play(0, "kill:0")
    mission.bowls(menace=1)
    mission.play(0, "hire")
    mission.play(0, "end_scene")
    mission.play(1, "sacrifice", {"asset": "1"})
    mission.close("averted")
    return mission


@pytest.fixture
def second(first, new_story, tmp_path):
    kept = [c.model_copy(update={"seat": 1}) for c in left(tmp_path).values()]
    mission = Mission(new_story("dtyb", 2, 2, pack=DTYB.packs[1], carry_overs=kept))
    mission.play(0, "orders")
    return mission


def call_on(mission, name):
    """Control puts an old enemy at the head of the desk’s henchmen, and hires them."""
    boards = StoryService(mission.story).boards
    first, *_ = cards = boards.of(0).section("henchmen").cards
    (card,) = [card for card in cards if card.values["name"] == name]
    boards.edit(0, Edit(kind="move", section="henchmen", card=card.key, before=first.key))
    mission.bowls(menace=1)
    mission.play(0, "hire")


def test_nobody_but_control_learns_of_an_old_enemy_until_they_appear(first, new_story, tmp_path):
    everyone = [c.model_copy(update={"seat": 1}) for c in left(tmp_path).values()]
    enemies = {kept.label for kept in everyone if kept.secret}
    assert enemies == {"Amari", "The Tuner"}

    def public(story):
        seen = [(story.view(who), story.journal(who).scenes()) for who in (None, 1)]
        offers = [o for who in (None, 0, 1) for o in story.offers(who) if not o.secret]
        file = gather(story, Choices())
        known = [one.model_dump(exclude={"name_id", "line_id"}) for one in story.whos_who().all]
        printed = file.cast, file.scenes, file.characters, file.secrets
        return seen, offers, recap_of(story), known, printed

    missions = [
        Mission(new_story("dtyb", 2, 2, title="Two", pack=DTYB.packs[1], carry_overs=kept))
        for kept in (everyone, [kept for kept in everyone if not kept.secret])
    ]
    for move in ((None, "correct_bowls", {"menace": 2}), (0, "orders"), (0, "end_scene")):
        for mission in missions:
            mission.play(*move)
        assert public(missions[0].story) == public(missions[1].story)
    haunted = missions[0]
    assert "The Tuner" in haunted.desk()
    assert "The Tuner" not in repr(haunted.story.own_pack(0))
    call_on(haunted, "The Tuner")
    assert "The Tuner is back, and working for the other side." in haunted.lines()
    assert haunted.story.undo_blocked


FIRST = "Dead Air: the Threat was averted. 1 slip of cover and 2 hard choices."


def test_a_record_grows_and_people_return_as_they_were_left(second, tmp_path):
    view = second.story.view(None)
    assert view.records[1] == (f"{FIRST} Lost Luka and Amari.", "The Glass Orchard: under way.")
    assert view.panels[1].more[-2:] == view.records[1]
    assert [(a.name, a.status, a.value) for a in view.pieces.assets] == [("Odile", "ready", 5)]
    call_on(second, "The Tuner")
    assert second.story.view(None).pieces.henchman.value == 2
    second.throw("experience")
    second.play(1, "slay")
    second.play(None, "end_story")
    now = left(tmp_path)
    assert set(now) == {"Vesna", "Amari", "Odile", "Lisbon", "Cambridge"}
    assert now["Vesna"].record[1] == "The Glass Orchard: left unfinished. 1 killing."


@pytest.mark.parametrize("where", ["first", "second"])
def test_words_struck_in_either_story_are_not_carried_on(first, second, tmp_path, where):
    second.play(None, "end_story")
    assert {"Amari", "A tuner"} <= {
        *left(tmp_path),
        *left(tmp_path)["Vesna"].data["answers"].values(),
    }
    story = {"first": first, "second": second}[where].story
    for words in ("Luka", "Amari", "A tuner"):
        story.strike(next(text for text, body in story.texts.typed() if body == words))
    now = left(tmp_path)
    assert now["Vesna"].record[0] == story.view(None).records[1][0] == FIRST
    assert now["Vesna"].data["answers"] == {"line": "Run"}
    assert not [w for w in ("Luka", "Amari", "A tuner", STRUCK) if w in repr(now)]


@pytest.mark.parametrize("seat", [1, None], ids=["an unfinished mission", "the reserve"])
def test_words_struck_from_a_copy_that_leaves_no_career_are_not_carried_on(
    first, new_story, tmp_path, seat
):
    before = left(tmp_path)
    kept = [c.model_copy(update={"seat": seat}) for c in before.values()]
    story = new_story("dtyb", 2, 2, carry_overs=kept)
    if not seat:
        story.play(None, "end_story")
    assert left(tmp_path)["Vesna"] == before["Vesna"]
    for words in ("Luka", "Odile", "A tuner"):
        story.strike(next(text for text, body in story.texts.typed() if body == words))
    now = left(tmp_path)
    assert now["Vesna"].record == (f"{FIRST} Lost Amari.",)
    assert now["Vesna"].data["answers"] == {"line": "Run"}
    assert (now["Vesna"].player, now["Amari"].label) == ("Bravo", "Amari")
    assert not [w for w in ("Luka", "Odile", "A tuner", STRUCK) if w in repr(now)]


def test_a_name_that_is_found_for_someone_is_not_an_old_friends_or_enemys(new_story, tmp_path):
    def unnamed(mission):
        mission.play(0, "orders")
        mission.bowls(menace=1, bowl=2)
        for move in ((1, "recruit"), (1, "recruit"), (0, "hire")):
            mission.play(*move)
        pieces = mission.story.view(None).pieces
        return {person.name for person in (*pieces.assets[-2:], pieces.henchman)}

    first = Mission(new_story("dtyb", 2, pack=BLANK))
    first.play(1, "enlist")
    first.play(0, "threat")
    names = unnamed(first)
    first.throw("opposition", asset="1")
    first.play(0, "kill:1")
    first.close("averted")
    kept = [c.model_copy(update={"seat": 1}) for c in left(tmp_path).values() if c.label != "Luka"]
    second = Mission(new_story("dtyb", 2, 2, pack=BLANK, carry_overs=kept))
    second.play(0, "threat")
    second.state.plan.entries.clear()  # or the old enemy would be next
    assert len(names | unnamed(second)) == 6


def test_nothing_from_controls_desk_is_carried_on(new_story, tmp_path):
    mission = Mission(new_story("dtyb", 2, options={"starting_menace": 1}))
    mission.play(1, "enlist")
    write_on_plan(StoryService(mission.story), title="Qz the mole", notes="Qz is the mole")
    mission.play(0, "orders")
    mission.play(0, "hire")
    mission.close("averted")
    story, state = mission.story, mission.state
    unheard = [body for text, body in story.texts.typed() if not story.reader(None).may_read(text)]
    assert {"Qz the mole", story.texts.body(state.unused("henchman")[0].text)} <= set(unheard)
    carried = repr((left(tmp_path), story.view(None).records))
    assert "The Tuner" in carried
    assert not [words for words in (*unheard, HIDDEN) if words != "Dead Air" and words in carried]


def test_a_format_1_story_has_careers_and_records_and_is_left_as_it_is(tmp_path):
    copy = Path(shutil.copy(FORMAT_1, tmp_path))
    journal = json.loads(FORMAT_1.with_suffix(".json").read_bytes())["journal"]
    told = [line for scene in journal for line in scene]
    slips = sum("Vesna Kral’s Experience dice turns" in line for line in told)
    careers = left(tmp_path)
    assert f"the Threat was averted. {slips} slip" in careers["Vesna Kral"].record[0]
    assert "Lost Dr Amari" in careers["Jonah Pike"].record[0]
    assert copy.read_bytes() == FORMAT_1.read_bytes()


def test_no_career_is_dropped_however_many_stories_follow(first, new_story, tmp_path):
    later = new_story("dtyb", ["Una", "Kit"], 2)
    later.play(1, "enlist")
    later.play(None, "end_story")
    new_story("dtyb", 2, 3, bots=[0], pack=DTYB.packs[1])
    for number in range(45):
        shutil.copy(later.path, tmp_path / f"later {number}.coldopen")
    past = read(tmp_path).past
    assert [kept.label for kept in past.own(" bravo")] == ["Vesna"]
    assert [kept.label for kept in past.left_by(past.of_the_group(["Una"], []))] == ["Kit"]
    assert past.packs_played(["Bravo"]) == {"Dead Air"}  # a practice does not count


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET state = x'00'",
        "UPDATE story SET head = 9999",
        "UPDATE story SET created = 'never'",
        "UPDATE story SET options = '[]'",
        "DELETE FROM texts",
    ],
)
def test_a_damaged_story_is_counted_and_costs_no_other(new_story, tmp_path, caplog, damage):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    story.play(None, "end_story")
    with closing(sqlite3.connect(shutil.copy(story.path, tmp_path / "bad.coldopen"))) as file, file:
        file.execute(damage)
    reading = read(tmp_path)
    kept = reading.past.carry_overs(reading.past.careers.values())
    assert (reading.unreadable, len(kept)) == (1, 1)
    assert not caplog.records  # it is not taken for a fault of ours


def test_setup_lists_careers_from_summaries_that_hold_no_words(second, tmp_path, monkeypatch):
    second.play(None, "end_story")
    whole = left(tmp_path)
    for path in stories_in(tmp_path):
        with closing(sqlite3.connect(path)) as file:
            (summary,) = file.execute("SELECT summary FROM story").fetchone()
        assert not [words for words in (*whole, "Dead Air", "A tuner") if words in summary]
        path.touch()
    monkeypatch.setattr(campaigns, "last_step_of", lambda _: pytest.fail("A state was read."))
    careers = read(tmp_path).past.careers.values()
    listed = {one.label: (one.player, one.detail) for one in careers if one.kind != "background"}
    assert listed == {name: (c.player, c.detail) for name, c in whole.items() if not c.background}


def test_a_record_has_both_of_two_missions_that_knew_nothing_of_each_other(
    first, new_story, tmp_path
):
    kept = [left(tmp_path)["Vesna"].model_copy(update={"seat": 1})]
    for seed in (1, 2):
        story = new_story("dtyb", 2, 1 + seed, pack=DTYB.packs[seed], carry_overs=kept)
        story.play(None, "end_story")
    titles = [line.partition(":")[0] for line in left(tmp_path)["Vesna"].record]
    assert (titles[0], set(titles[1:])) == ("Dead Air", {"The Glass Orchard", "The Vienna Sleeper"})


@pytest.mark.parametrize("path", sorted(FORMAT_1.parents[1].glob("*-[12]/dtyb-finished.coldopen")))
def test_the_library_finds_the_links_that_the_rules_do_in_an_old_story(path):
    with Record.read(path, every_state=False) as record:
        links = set(record.rules.links(record.state))
    assert describe(path).instalment.links == {key for key in links if ".place." not in key}
