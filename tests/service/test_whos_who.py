"""People and places: who is listed, who is in which scene, and what the group may change."""

from pathlib import Path
from random import Random

import pytest

from coldopen import art
from coldopen.demo import play_out
from coldopen.engine.boards import Edit
from coldopen.errors import InvalidInput
from coldopen.games import GAMES
from coldopen.games.dtyb.mission import Mission as MissionPack
from coldopen.games.hangover.pack import HangoverPack
from coldopen.journal.scenes import passages
from coldopen.listening.names import public_names
from coldopen.packs.reading import read_pack
from coldopen.service import StoryService
from coldopen.story.record import Record
from tests.games.dtyb.mission import Mission
from tests.service.stories import hangover_at, journal_text, play_until

SAVES = Path(__file__).parents[1] / "saves"


def names(figures):
    return [one.name for one in figures]


def called(service, name):
    (one,) = [one for one in service.whos_who.all if one.name == name]
    return one


def edit(service, name, kind, by=None, **more):
    one = called(service, name)
    service.boards.edit(by, Edit(kind=kind, section=f"figures.{one.kind}", card=one.key, **more))


def bring_in(service, section, name):
    cards = service.boards.of(0).section(section).cards
    (card,) = [card for card in cards if card.values["name"] == name]
    service.boards.edit(0, Edit(kind="enter", section=section, card=card.key))


@pytest.fixture
def mission(new_story):
    mission = Mission(new_story("dtyb", ["Sam", "Mara"]))
    mission.service = StoryService(mission.story)
    mission.play = mission.service.play
    mission.play(1, "enlist", {"name": "Edith Vane", "cover": "A tuner"})
    mission.play(0, "orders")
    return mission


def test_a_mission_knows_who_was_in_each_scene_and_where(mission):
    mission.recruit("Luka")
    mission.play(0, "end_scene")
    mission.play(0, "scene")
    mission.bowls(menace=1)
    mission.play(0, "hire", {"enter": False})
    assert names(mission.service.whos_who.now.people) == ["Edith Vane"]
    mission.play(0, "enter")
    mission.throw("experience")
    mission.play(1, next(name for name in mission.ids(1) if "slay" in name or "kill" in name))
    mission.close()
    mission.play(0, "orders")
    known, scenes = mission.service.whos_who, mission.story.journal(None).scenes()
    settings = [known.setting(scene.id) for scene in scenes]
    assert [(place.name, names(people)) for place, people in settings[1:]] == [
        ("Headquarters", ["Edith Vane"]),
        ("Lisbon", ["Edith Vane", "Luka"]),
        ("Lisbon", ["Edith Vane", "The Tuner"]),
        ("The Casino Miramar", ["Edith Vane"]),
    ]
    assert [(one.billing, one.role, one.fate, one.line) for one in known.people] == [
        ("Mara as Edith Vane", "Agent", "", "A tuner"),
        ("Luka", "Asset", "", ""),
        ("The Tuner", "Henchman", "Killed", "a quiet man with spare piano wire"),
    ]
    assert [known.first_seen(one.key) for one in known.people] == [scenes[n].id for n in (1, 2, 3)]
    assert (known.home.name, known.home.picture) == ("Lisbon", "backdrop:hill-town:3:day")
    assert known.people[2].picture == mission.story.pack.henchmen[0].picture


def test_what_control_prepared_is_secret_until_it_appears_and_then_the_same_person(mission):
    service = mission.service

    def public():
        return repr((service.whos_who.all, service.boards.of(1, True), public_names(service)))

    assert not any(name in public() for name in ("Ilse", "Ostend", "The Tuner"))
    for _ in range(2):
        bring_in(service, "people", "Ilse Marrow")
    ilse = called(service, "Ilse Marrow")
    assert ilse in service.whos_who.now.people and ilse.name in public_names(service)
    assert (ilse.line, ilse.picture) == tuple(dict(mission.story.pack.people[1]).values())[1:]
    assert "Conrad" not in public()
    unmet = mission.story.under_seal(0)[-1].lines
    assert len(unmet) == 4 and not any("Ilse" in line for line in unmet)

    mission.bowls(bowl=1)
    mission.play(1, "recruit", {"known": ilse.key})
    assert called(service, "Ilse Marrow") == ilse.model_copy(update={"role": "Asset"})
    service.strike(ilse.name_id)
    assert "Ilse Marrow" not in public() + repr(service.boards.of(0).section("people"))


def test_a_correction_applies_everywhere_and_undo_leaves_the_list_alone(mission):
    service, step = mission.service, mission.story.step
    edit(service, "Edith Vane", "write", cell="name", text="Edith  Vale ")
    assert "Vane" not in journal_text(mission.story) and "Edith Vale" in journal_text(mission.story)
    service.figures.add("person", "Boris")
    assert service.figures.add("person", " boris") == called(service, "Boris").key
    edit(service, "Boris", "write", by=1, cell="line", text="A dentist")
    before = called(service, "Boris").picture
    edit(service, "Boris", "picture")
    boris = called(service, "Boris")
    assert boris.picture != before and mission.story.step == step
    service.rewind(step - 1)
    assert called(service, "Boris") == boris
    edit(service, "Boris", "write", cell="line", text="")
    assert called(service, "Boris").line == ""
    edit(service, "Boris", "drop")
    edit(service, "Edith Vale", "drop")
    assert names(service.whos_who.people) == ["Edith Vale"]
    service.boards.edit(None, Edit(kind="restore", section="figures.person", card=boris.key))
    with Record.read(mission.story.path) as again:
        assert names(again.whos_who().people) == ["Edith Vale", "Boris"]


def test_the_groups_place_holds_until_the_mission_moves_on(mission):
    service = mission.service
    service.boards.edit(1, Edit(kind="add", section="figures.place", text="The funicular"))
    edit(service, "The funicular", "picture", text="train")
    edit(service, "Edith Vane", "leave")
    assert service.whos_who.now == (called(service, "The funicular"), ())
    assert service.whos_who.now.place.picture.startswith("backdrop:train:")
    mission.play(0, "end_scene")
    mission.play(0, "scene")
    assert service.whos_who.now == (called(service, "The funicular"), service.whos_who.people)
    mission.close()
    mission.play(0, "orders")
    assert service.whos_who.now.place.name == "The Casino Miramar"


@pytest.mark.parametrize("text", ["harbour", "portrait:x", "backdrop:city:1:day", "photo:../a"])
def test_a_person_takes_no_picture_but_a_portrait_or_a_photo(mission, text):
    with pytest.raises(InvalidInput, match="no picture for this card"):
        edit(mission.service, "Edith Vane", "picture", text=text)


def test_people_and_places_carry_on_with_their_pictures(mission, new_story):
    service = mission.service
    mission.recruit("Luka")
    for name in ("Boris", "Nobody much"):
        service.figures.add("person", name)
    edit(service, "Nobody much", "drop")
    for name in ("Edith Vane", "Luka", "Lisbon"):
        edit(service, name, "picture")
        edit(service, name, "write", cell="line", text=f"All about {name}")
    mission.close("averted")
    kept = [one.model_copy(update={"seat": 1}) for one in mission.story.carry_overs()]
    sequel = new_story("dtyb", 2, 2, pack=GAMES["dtyb"].packs[1], carry_overs=kept).whos_who()

    def looks(known):
        return {one.name: (one.key, one.line, one.picture) for one in known.all if one.named}

    assert looks(sequel) == looks(service.whos_who) and len(looks(sequel)) == 4
    assert names(sequel.now.people) == ["Edith Vane"]


def test_a_bought_character_has_a_short_name_and_can_be_given_one_later(new_story):
    story, who = hangover_at(new_story, "buy:character")
    service, words = StoryService(story), "A dentist called Boris, holding his shoes"
    service.play(who, "buy:character", {"words": words, "claim": True})
    ((_, stranger),) = service.figures.unnamed().items()
    assert (stranger.line, stranger.seat) == (words, who)
    assert stranger.name == service.view.characters[-1].name == "Stranger no. 1"
    assert stranger in service.whos_who.now.people
    service.figures.name(stranger.key, "Boris")
    service.undo()
    assert names(service.whos_who.people) == ["007", "M"]
    service.redo()
    assert service.view.characters[-1].name == "Boris"
    assert called(service, "Boris").picture == stranger.picture
    service.undo()
    service.play(who, "buy:character", {"words": "Someone else altogether"})
    assert names(service.whos_who.people)[2:] == ["Stranger no. 1"]


@pytest.fixture
def namesakes(new_story):
    """One was listed, and then a character of that name was bought."""
    story = new_story("hangover")
    who, service = play_until(story, "buy:character"), StoryService(story)
    service.figures.add("person", "Guard")
    edit(service, "Guard", "write", cell="line", text="Asleep")
    service.play(who, "buy:character", {"name": "guard", "words": "He rings."})
    return service


def test_two_people_of_one_name_stay_two(namesakes):
    lines = {one.name: one.line for one in namesakes.whos_who.people[2:]}
    assert lines == {"Guard": "Asleep", "guard": "He rings."}
    edit(namesakes, "guard", "write", cell="name", text="Porter")
    assert sorted(names(namesakes.whos_who.people[2:])) == ["Guard", "Porter"]
    edit(namesakes, "Guard", "merge")  # a press that came late
    assert len(namesakes.whos_who.people) == 4


def test_one_press_says_that_they_are_the_same(namesakes):
    listed = called(namesakes, "Guard")
    for _ in "ab":
        namesakes.boards.edit(None, Edit(kind="merge", section="figures.person", card=listed.key))
    (bought,) = namesakes.whos_who.people[2:]
    assert (bought.name, bought.line, bought.picture) == ("guard", "Asleep", listed.picture)
    assert namesakes.whos_who.now.people.count(bought) == 1
    namesakes.undo()
    namesakes.boards.edit(None, Edit(kind="restore", section="figures.person", card=listed.key))
    assert called(namesakes, "Guard") == listed


def test_a_bought_place_takes_over_from_the_destination(new_story):
    story = new_story("hangover", options={"holiday_rounds": 2, "blackout_rounds": 2})
    for entry in ("A", "2"):
        story.play(play_until(story, "choose"), "choose", {"entry": entry})
    who = play_until(story, "buy:place")
    assert story.whos_who().now.place.name == "Venice"
    story.play(who, "buy:place", {"name": "The fish market"})
    known = story.whos_who()
    assert (known.now.place.name, known.home.name) == ("The fish market", "Venice")
    assert known.now.place.picture.startswith("backdrop:canal:")


def test_the_agent_is_named_from_the_list_and_each_card_suggests_a_place(new_story):
    service = StoryService(story := new_story("agent-down"))
    edit(service, "The Agent", "write", cell="name", text="Ilse")
    assert service.view.agent == "Ilse"
    play_out(story, Random(1))
    known, scenes = story.whos_who(), story.journal(None).scenes()
    assert known.played_by(0).billing == f"{story.players[0]} as Ilse"
    assert [known.setting(s.id).place.line for s in scenes[2:7]] == [
        s.subtitle for s in scenes[2:7]
    ]


def test_no_two_people_start_with_the_same_face(mission):
    for number in range(12):
        mission.service.figures.add("person", f"Guest {number}")
        mission.recruit(f"Friend {number}")
    seeds = [int(one.picture.partition(":")[2]) for one in mission.service.whos_who.people]
    assert len(set(map(art.face, seeds))) == len(seeds) == 25


def test_every_stock_objective_and_destination_has_its_place():
    for path in GAMES["dtyb"].packs:
        assert all(goal.place and goal.picture for goal in read_pack(path, MissionPack).objectives)
    holidays = read_pack(GAMES["hangover"].packs[0], HangoverPack)
    assert [holidays.place_of(row) for row in range(13)] == list(range(13))


@pytest.mark.parametrize(
    "path",
    sorted(SAVES.glob("format-[12]/*-finished.coldopen")),
    ids=lambda path: f"{path.parent.name}-{path.stem}",
)
def test_an_old_story_has_its_people_and_a_place_for_every_scene(path):
    with Record.read(path, every_state=False) as record:
        known, scenes = record.whos_who(), record.journal(None).scenes()
        lines = [item.text for scene in scenes for item in scene.items if hasattr(item, "weight")]
        assert len({one.picture for one in known.people}) == len(known.people) > 0
        assert all(record.picture(known.setting(s.id).place.picture, None) for s in scenes)
        assert len({known.setting(scene.id).place.key for scene in scenes}) > 1
        hired = [line for line in lines if "’ trail" in line]
        henchmen = [one.name for one in known.people if one.role == "Henchman"]
        assert all(any(name in line for name in henchmen) for line in hired)


def test_a_name_that_reads_like_a_mark_of_ours_is_still_a_name(mission):
    mission.service.figures.add("person", "[removed]")
    assert called(mission.service, "[removed]").named


@pytest.mark.parametrize(
    ("selected", "name"),
    [
        ("Boris Karl, ", "Boris Karl"),
        ("the old mill.", "the old mill"),
        (", “The Wasp”:", "“The Wasp”"),
        ("Olga!”", "Olga"),
        ("“Olga!”", "“Olga”"),
        ("Sam Spade Jr.", "Sam Spade Jr."),
        ("花子。", "花子"),
    ],
)
def test_a_name_from_the_journal_leaves_its_punctuation_there(new_story, selected, name):
    service = StoryService(story := new_story("agent-down"))
    service.narrate(0, f"I meet {selected} again.")
    (told,) = passages(story.journal(None).scenes())
    key = service.figures.add("person", selected, told.entry)
    assert service.whos_who.get(key).name == name


def test_a_place_gets_no_scenery_until_someone_chooses_it(new_story):
    service = StoryService(new_story("agent-down", 3))
    keys = [service.figures.add("place", name) for name in ("The lagoon", "The Alps", "A bar")]
    assert {service.whos_who.get(key).picture.split(":")[1] for key in keys} == {"sky"}


def test_two_people_who_fill_one_empty_line_at_once_both_keep_their_words(mission):
    service = mission.service
    service.figures.add("person", "Anselm")
    for seat, words in enumerate(("Keeps bees.", "Never speaks.")):
        edit(service, "Anselm", "type", seat, cell="line", text=words)
    for seat in (0, 1):
        where = {"section": "figures.person", "card": called(service, "Anselm").key, "cell": "line"}
        service.boards.change(seat, Edit(kind="write", **where))
    assert called(service, "Anselm").line == "Keeps bees. Never speaks."
    assert not service.drafts.with_words()


def test_he_wakes_nowhere_in_particular_until_a_clue_says_where(new_story):
    story, seat = hangover_at(new_story, "clue:place")
    assert story.whos_who().now.place.name == "The lost night"
    story.play(seat, "clue:place", {"name": "A lift"})
    assert story.whos_who().now.place.name == "A lift"
