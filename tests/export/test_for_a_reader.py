"""What a case file does for someone who was not there."""

import json
import re
from pathlib import Path

import pytest

from coldopen.export.document import Choices, Dossier
from coldopen.export.formats import FORMATS
from coldopen.export.gather import gather
from coldopen.export.sections import primer
from coldopen.games import GAMES
from coldopen.service import StoryService
from coldopen.story.record import Record
from tests.export.campaign import begin
from tests.export.readers import export, pdf_text, read_back, squeezed
from tests.export.room import room
from tests.service.hands import add_to_scene

pytestmark = pytest.mark.usefixtures("qapp")
FOR_PEOPLE = [suffix for suffix in FORMATS if suffix != ".json"]


@pytest.fixture
def mission():
    begun = begin("Deep Water")
    yield begun
    begun.story.close()


def tellers(story):
    scenes = json.loads(export(story, ".json"))["scenes"]
    told = (item for scene in scenes for item in scene["items"] if item["kind"] == "passage")
    return {item["text"]: (item["speaker"], item["character"]) for item in told}


def dossiers(story):
    items = (item for scene in gather(story, Choices()).scenes for item in scene.items)
    return [item for item in items if isinstance(item, Dossier)]


@pytest.mark.parametrize("suffix", FOR_PEOPLE)
def test_the_mission_the_cast_and_the_dossiers_are_named(mission, suffix):
    mission.story.narrate(1, "I pick the lock")
    mission.story.narrate(0, "A dog barks")
    mission.throw("support", support=1)
    text = re.sub(r"[\s:]", "", read_back(mission.story, suffix))
    assert "DeepWater" in text[: text.index("Friendsmade")]
    assert re.search("VesnaMara|MaraVesna", text)
    assert "VesnaPlayedbyMara·Experience3CoverAuctioneerWillneverLeavesomeonebehind" in text
    assert "reportsforduty" not in text
    for words in ("VesnaIpickthelock", "ControlAdogbarks", "Vesnarolls"):
        assert words in text


def test_a_title_of_the_tables_own_is_kept_beside_the_missions(new_story):
    def cover(title, pack=0):
        story = new_story("dtyb", 2, title=title, pack=GAMES["dtyb"].packs[pack])
        document = gather(story, Choices())
        return document.headline, document.subtitle

    assert cover("Tuesday") == ("Tuesday", "Mission: Dead Air")
    assert cover("Dead air, again") == ("Dead air, again", "")
    assert cover("Tuesday", pack=-1) == ("Tuesday", ""), "a blank plan has no name"


def test_a_passage_has_the_name_that_its_teller_had_then(mission):
    story, first_scene = mission.story, mission.story.entries.open_scene()
    story.narrate(1, "Before")
    mission.tracks(name="Wren")
    story.narrate(1, "Renamed")
    mission.tracks(exhaustion=6)
    mission.close()
    mission.play(1, next(move for move in mission.ids(1) if move.startswith("fall")))
    story.narrate(1, "Falling")
    mission.play(1, "enlist")
    mission.play(0, "orders")
    story.narrate(1, "Nameless")
    story.narrate(None, "Together")
    mission.tracks(name="Xan")
    story.play(None, "hand_over", {"seat": "1", "name": "Una"})
    story.narrate(1, "Taken over")
    add_to_scene(StoryService(story), first_scene, "Added late", story.person(2))
    assert tellers(story) == {
        "Before": ("Mara", "Vesna"),
        "Renamed": ("Mara", "Wren"),
        "Falling": ("Mara", "Wren"),
        "Added late": ("Ivo", "Jonah"),
        "Nameless": ("Mara", None),
        "Together": (None, None),
        "Taken over": ("Una", "Xan"),
    }
    assert [(d.name, d.player) for d in dossiers(story)] == [
        ("Vesna", "Mara"),
        ("Jonah", "Ivo"),
        ("Mara", "Mara"),
    ]
    parts = [(member.name, member.part) for member in gather(story, Choices()).cast]
    assert parts[1:3] == [("Mara", "Wren, then Xan, earlier on"), ("Una", "Wren, then Xan")]


def test_no_old_state_is_read_for_a_tellers_name(mission, monkeypatch):
    """Each is as large as the table, so reading one for every passage grows with the square."""
    mission.story.narrate(1, "Early")
    mission.throw("support", support=1)
    mission.story.narrate(1, "Late")
    monkeypatch.setattr(Record, "state_at", None)
    assert tellers(mission.story) == {"Early": ("Mara", "Vesna"), "Late": ("Mara", "Vesna")}


def test_struck_words_leave_a_dossier_and_a_byline(mission):
    story, agent = mission.story, mission.agent
    story.narrate(1, "Told")
    story.strike(agent.answers["cover"])
    story.strike(agent.name)
    assert dossiers(story)[0].answers == (("Will never", "Leave someone behind"),)
    assert tellers(story)["Told"] == ("Mara", None)
    assert not re.search("Vesna|Auctioneer", read_back(story, ".json") + read_back(story, ".md"))


def test_a_story_of_the_first_release_has_its_dossiers():
    path = Path(__file__).parents[1] / "saves" / "format-1" / "dtyb-finished.coldopen"
    with Record.read(path) as story:
        assert {d.name for d in dossiers(story)} >= {"Vesna Kral", "Jonah Pike"}
        assert "Cover: " not in read_back(story, ".html")


@pytest.mark.parametrize(
    ("game", "term"), [("agent-down", "The Widow"), ("hangover", "Floods"), ("dtyb", "Dominates")]
)
def test_a_term_is_of_the_mechanics_is_explained_only_with_them(played, game, term):
    def terms(**choices):
        return dict(primer(gather(played(game), Choices(**choices))).terms)

    assert squeezed(terms()[term]) in squeezed(read_back(played(game), ".md"))
    assert term not in terms(story_only=True)


def test_poker_takes_less_than_half_the_room_of_the_story(played):
    mechanics, story = room(played("hangover"))
    assert 0 < mechanics < story / 2


def test_a_mark_names_its_clue_and_no_element_has_a_number(played):
    text = read_back(played("hangover"), ".md")
    assert "’s event explains a clue: In a swan pedalo" in text
    assert not re.search(r"#\d", text)


def test_a_long_pdf_has_contents_with_the_right_pages_and_a_short_one_has_none(played):
    assert "CONTENTS" not in pdf_text(export(played("agent-down"), ".pdf"))
    story = played("hangover")
    pages = pdf_text(export(story, ".pdf")).split("\f")
    _, listing = pages[1].split("CONTENTS\n")
    scenes = gather(story, Choices()).scenes
    listed = re.findall(r"(?m)^(\d+)\n(\d\d) ", listing)
    assert len(listed) == len(scenes) > 10
    for (page, number), scene in zip(listed, scenes, strict=True):
        assert squeezed(number + scene.title) in squeezed(pages[int(page) - 1])


def test_a_cover_does_not_break_the_date_in_a_suggested_title(new_story):
    document = gather(new_story("agent-down", 3, title="Agent Down, 9 May 2026"), Choices())
    assert document.cover_title.split(" ") == ["Agent", "Down,", "9\u00a0May\u00a02026"]
    assert document.headline == "Agent Down, 9 May 2026"
