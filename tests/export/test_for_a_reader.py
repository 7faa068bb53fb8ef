"""What a book does for someone who was not there."""

import io
import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from coldopen import art
from coldopen.bots import sensible_move
from coldopen.export.blocks import Heading, Paragraph, Plate, Profile
from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS
from coldopen.export.gather import gather
from coldopen.export.layout import lay_out
from coldopen.games import GAMES
from coldopen.service import StoryService
from coldopen.story.record import Record
from tests.export.campaign import begin
from tests.export.readers import (
    Page,
    epub_page,
    export,
    markdown_page,
    read_back,
    squeezed,
)
from tests.pictures.samples import noise
from tests.saves.records import old_library
from tests.service.hands import add_to_scene, delete_entry
from tests.service.stories import hangover_at, play_until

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


def blocks(story, kind, **choices):
    return [b for b in lay_out(gather(story, Choices(**choices))).blocks if isinstance(b, kind)]


def styled(story, style, **choices):
    return [block.text for block in blocks(story, Paragraph, **choices) if block.style == style]


@pytest.mark.parametrize("suffix", FOR_PEOPLE)
def test_the_plot_and_the_people_come_first_and_the_rules_last(mission, suffix):
    mission.story.narrate(1, "I pick the lock")
    mission.throw("support", support=1)
    text, place = re.sub(r"[\s·]", "", read_back(mission.story, suffix)), 0
    for words in (
        *("Deep Water", "The Threat The key is for sale.", "Vesna", "Agent, played by Mara"),
        *("What will you never do? Leave someone behind", "Find the broker"),
        *("Vesna I pick the lock", "Vesna gets through, but their cover slips."),
        *("To be continued", "Friends made", "Vesna rolls"),
    ):
        place = text.index(squeezed(words), place)
    assert "reportsforduty" not in text


def test_an_objective_is_one_chapter_that_opens_on_its_place(played):
    story = played("dtyb")
    chapters = [each for each in blocks(story, Heading) if each.look == "chapter"]
    goals = [objective.text for objective in story.view(None).objectives]
    assert [each.text for each in chapters] == ["The briefing", *goals, "The debriefing"]
    assert len({each.picture.file for each in chapters}) > 3
    story_itself = read_back(story, ".md").split("How it was played")[0]
    assert not re.search(r"Objective \d|orders:|Opposition|dominates", story_itself)


@pytest.mark.parametrize(("game", "key"), [("dtyb", "stands"), ("hangover", "board")])
def test_each_roll_or_hand_is_one_quiet_line_under_its_dice_or_cards(played, game, key):
    scenes = played(game).journal(None).scenes()
    made = sum(getattr(item, "key", "") == key for scene in scenes for item in scene.items)
    pictured = [each for each in blocks(played(game), Paragraph) if each.icons]
    assert len(pictured) == made > 5
    assert {each.style for each in pictured} == {"quiet"}


def test_the_showdown_says_what_the_hands_meant(played):
    story = played("agent-down")
    assert re.match("With .* against .*, the Agent will live", styled(story, "quiet")[-1])
    assert styled(story, "ending")[-1].startswith("The Agent lives")


@pytest.mark.parametrize("game", GAMES)
def test_story_only_has_no_rules_and_no_mechanics(played, game):
    text = read_back(played(game), ".html", story_only=True)
    assert not re.search("House rules|How it was played|The mechanics|Experience|[♠♥♦♣]", text)
    assert not any(each.icons for each in blocks(played(game), Paragraph, story_only=True))


def test_only_changed_house_rules_are_listed_with_what_changed_in_play(new_story):
    story = new_story("hangover", 3)
    assert "House rules" not in read_back(story, ".md")
    play_until(story, "play_with:cards")
    story.play(None, "play_with:cards")
    rules = read_back(story, ".md").split("House rules")[1].split("The mechanics")[0]
    assert "The table deals its own cards" in rules and "Off" not in rules
    assert "“”" not in rules and all(heading.text for heading in blocks(story, Heading))
    assert "Blind memories · On" in read_back(
        new_story("agent-down", options={"blind_memories": True}), ".md"
    )


def test_every_format_shows_the_same_pictures(new_story):
    story = new_story("agent-down")
    StoryService(story).pictures.add_handout(1, photo := noise(), "The ferry ticket")
    ((plate),) = blocks(story, Plate)
    assert plate.caption == "The ferry ticket"
    pages = Page(export(story, ".html").decode()), epub_page(export(story, ".epub"))
    pages += (markdown_page(export(story, ".md")),)
    first, *others = ([value for name, value in page.attributes if name == "alt"] for page in pages)
    word = zipfile.ZipFile(io.BytesIO(export(story, ".docx")))
    in_word = re.findall('descr="(.*?)"', word.read("word/document.xml").decode())
    assert [*others, in_word] == [first] * 3
    assert "The ferry ticket" in first and len(first) > 3
    assert photo.data in map(word.read, word.namelist())
    assert photo.data in export(story, ".pdf")
    delete_entry(story, story.journal(None).scenes()[0].items[-1].entry)
    assert not gather(story, Choices(secrets=True)).photos


@pytest.mark.parametrize("name", ["Kit Jr.", "Who?"])
def test_a_name_that_ends_a_sentence_gets_no_second_stop(new_story, name):
    story = new_story("agent-down", hero=name)
    assert styled(story, "line") == [f"The Agent is {name}"]


def test_a_mission_with_no_scenery_has_headquarters_on_its_cover():
    with Record.read(old_library() / "Thin Ice.coldopen") as record:
        story = gather(record, Choices())
    book, briefing = lay_out(story), story.scenes[0].place
    assert (story.home.name, briefing.name) == ("In the field", "Headquarters")
    assert book.files[book.cover.picture.file].decode() == art.drawing(briefing.drawn).svg(1)


def test_a_title_of_the_tables_own_is_kept_beside_the_missions(new_story):
    def cover(title, pack=0):
        story = new_story("dtyb", 2, title=title, pack=GAMES["dtyb"].packs[pack])
        made = lay_out(gather(story, Choices())).cover
        return made.title, made.subtitle

    assert cover("Tuesday") == ("Tuesday", "Mission: Dead Air")
    dated = "Don’t Turn Your Back, 5 May 2026"
    assert cover(dated) == (dated, "Mission: Dead Air")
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
    assert [each.name for each in blocks(story, Profile)] == ["Wren", "Jonah", "Xan"]


def test_struck_words_leave_a_dossier_and_a_byline(mission):
    story, agent = mission.story, mission.agent
    story.narrate(1, "Told")
    story.strike(agent.answers["cover"])
    story.strike(agent.name)
    assert [each.text for each in blocks(story, Profile)[0].paragraphs] == ["Leave someone behind"]
    assert tellers(story)["Told"] == ("Mara", None)
    assert not re.search("Vesna|Auctioneer", read_back(story, ".json") + read_back(story, ".md"))


def test_a_story_of_the_first_release_has_its_dossiers():
    path = Path(__file__).parents[1] / "saves" / "format-1" / "dtyb-finished.coldopen"
    with Record.read(path) as story:
        assert {each.name for each in blocks(story, Profile)} >= {"Vesna Kral", "Jonah Pike"}
        assert not re.search("(Cover|Control): ", read_back(story, ".html"))
        assert any(each.icons for each in blocks(story, Paragraph))


def test_a_role_from_the_last_release_is_no_longer_part_of_its_sentence():
    path = Path(__file__).parents[1] / "saves" / "format-2-more" / "library" / "Thin Ice.coldopen"
    with Record.read(path) as story:
        assert any(line.endswith(") is still out there.") for line in styled(story, "line"))


def test_a_mark_names_its_clue_and_no_element_has_a_number(played):
    text = read_back(played("hangover"), ".md")
    assert "’s event explains a clue: In a swan pedalo" in text
    assert not re.search(r"#\d", text)


@pytest.fixture
def hangover(new_story):
    """It is over. Nobody took M's call down, or marked a clue."""
    story = new_story(
        "hangover", ["Ann", "Bo"], options={"holiday_rounds": 2, "blackout_rounds": 2}
    )
    rng = Random(1)
    while move := sensible_move(story, [0, 1, None], rng):
        story.play(move.seat, move.offer_id, move.values)
    return story


def test_one_tellers_elements_run_on_as_a_paragraph(new_story):
    story, who = hangover_at(new_story, "buy:detail")
    for words in ("It rains.", "He has no hat", "Or coat."):
        story.play(who, "buy:detail", {"words": words})
    story.narrate(who, "An aside.")
    told = [each.text for each in blocks(story, Paragraph) if each.style == "prose" and each.lead]
    assert told[-2:] == ["It rains. He has no hat\nOr coat.", "An aside."]


def test_a_book_has_no_empty_chapter_and_no_words_meant_for_setup(hangover):
    assert "M’s call" not in [each.text for each in blocks(hangover, Heading) if each.new_page]
    rules = {each.lead: each.text for each in blocks(hangover, Paragraph)}
    assert rules["Rounds of blackout"] == "2\nEach is a hand, and the story that it buys."


def test_clues_that_nobody_marked_are_not_listed_again(hangover):
    story = gather(hangover, Choices())
    bare = tuple(clue.model_copy(update={"explained_by": ()}) for clue in story.clues)
    for clues, listed in ((story.clues, True), (bare, False)):
        made = lay_out(replace(story, clues=clues))
        assert ("The clues" in [heading.text for heading in made.listed]) == listed


def test_a_struck_briefing_leaves_no_paragraph_and_a_story_in_hand_breaks_off(new_story):
    story = new_story("dtyb", ["Ann", "Bo"])
    play_until(story, "orders")
    StoryService(story).strike(story.state.briefing)
    told = [(each.lead, each.text) for each in blocks(story, Paragraph, story_only=True)]
    assert ("", "[struck]") not in told
    assert ("Where the table stopped", "The briefing") in told


def test_an_arrival_is_told_once_and_a_fate_is_a_sentence(mission):
    mission.bowls(menace=1, bowl=1)
    pia = {"name": "Pia", "role": "Drives the barge", "description": "She owes Vesna."}
    mission.play(1, "recruit", pia)
    mission.play(0, "hire", {"name": "The Gondolier", "role": "sings", "enter": True})
    assert styled(mission.story, "line")[-2:] == [
        "Pia becomes Vesna’s asset. She owes Vesna.",
        "The Gondolier is on the agents’ trail.",
    ]
    assert not styled(mission.story, "quiet")
    story = gather(mission.story, Choices())
    dead = [one.model_copy(update={"fate": "Killed"}) for one in story.people[-1:]]
    told = lay_out(replace(story, people=tuple(dead))).blocks
    assert Paragraph("entry", "The Gondolier was killed.") in told


def test_a_henchman_who_waited_is_said_to_arrive(mission):
    mission.bowls(menace=1)
    mission.play(0, "hire", {"name": "The Gondolier", "enter": False})
    mission.play(0, "enter")
    assert styled(mission.story, "quiet") == ["The Gondolier is here."]


def test_chapters_of_one_title_have_their_own_mechanics(played):
    story = gather(played("agent-down"), Choices())
    twins = tuple(replace(scene, name="Rain") for scene in story.scenes[2:4])
    made = lay_out(replace(story, scenes=twins)).blocks
    minor = [each.text for each in made if isinstance(each, Heading) and each.look == "minor"]
    assert minor == ["One · Rain", "Two · Rain"]


def test_words_that_only_look_as_if_they_had_gone_are_printed(mission):
    manuscript = StoryService(mission.story).manuscript
    manuscript.type(key := f"text/{mission.agent.answers['cover']}", "[removed]")
    manuscript.save(key)
    assert "[removed]" in [each.text for each in blocks(mission.story, Profile)[0].paragraphs]
