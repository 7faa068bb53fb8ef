"""Every format follows the one order of sections, and copes with a story changed by hand."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from coldopen.demo import play_out
from coldopen.engine.events import Dice
from coldopen.errors import DamagedStory
from coldopen.export.book import gather_file
from coldopen.export.document import Choices, PrintedScene, unwatched
from coldopen.export.formats import FORMATS, PAPERS
from coldopen.export.gather import gather
from coldopen.export.sections import (
    Chapter,
    Clues,
    Contents,
    NumberedScene,
    Section,
    ServiceRecords,
    sections,
)
from coldopen.journal.scenes import Line
from coldopen.story.record import Record
from coldopen.words import NAME_LIMIT
from coldopen_ui.exporting.render import render
from tests.export.readers import read_back, squeezed, word_paragraphs

pytestmark = pytest.mark.usefixtures("qapp")
WRITERS = {
    ".md": "coldopen.export.markdown",
    ".html": "coldopen.export.html",
    ".docx": "coldopen.export.docx",
    ".pdf": "coldopen_ui.exporting.pages",
}
HEADINGS = ["The cast", "To be continued", "Under seal", "Set aside", "House rules"]


@pytest.fixture
def story(new_story):
    """It has every kind of section that a story of Agent Down can. Other tests read the rest."""
    story = new_story("agent-down")
    story.play(0, "fall")
    story.narrate(1, "Taken back")
    story.undo()
    story.narrate(0, "Kept")
    document = gather(story, Choices(secrets=True))
    missing = set(get_args(Section)) - set(map(type, sections(document, unwatched)))
    assert missing == {Clues, Chapter, ServiceRecords}
    return story


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_writer_takes_its_order_from_the_sections(story, suffix, monkeypatch):
    def order():
        text = squeezed(read_back(story, suffix, secrets=True)).casefold()
        return sorted(HEADINGS, key=lambda heading: text.rindex(squeezed(heading).casefold()))

    def backwards(document, progress):
        listed = sections(document, progress)
        cover, *middle, colophon = (each for each in listed if not isinstance(each, Contents))
        return [cover, *reversed(middle), colophon]

    assert order() == HEADINGS
    monkeypatch.setattr(f"{WRITERS[suffix]}.sections", backwards)
    assert order() == HEADINGS[::-1]


def test_an_ending_is_left_to_the_closing_only_if_the_closing_says_it(story):
    def last_line(ending):
        scene = PrintedScene(
            "Last", "", "", (Line("Night falls."), Line("The spy dies.", "ending"))
        )
        document = replace(gather(story, Choices()), scenes=(scene,), ending=ending)
        (found,) = (s for s in sections(document, unwatched) if isinstance(s, NumberedScene))
        return found.scene.items[-1].text

    assert last_line("The spy dies.") == "Night falls."
    assert last_line("The spy lives.") == "The spy dies."


def changed_by_hand(story, change):
    story.close()
    with closing(sqlite3.connect(story.path)) as database, database:
        database.execute(f"UPDATE texts SET body = {change}")
    return Record.read(story.path)


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_stored_control_character_is_replaced(new_story, suffix):
    story = new_story("dtyb", ["Mara", "Ines"], title="Vienna")
    play_out(story, Random(1), 8)
    story.narrate(0, "Told")
    with changed_by_hand(story, "'A' || char(1, 27, 11) || body WHERE body != ''") as record:
        text = read_back(record, suffix, secrets=True)
    assert not set(text) & set("\x01\x1b\x0b")
    for words in ("Vienna", "Mara", "Told"):
        assert words in text
    assert "A\ufffd\ufffd" in text


def test_a_case_file_cleans_its_own_text_wherever_it_lies(story):
    pool = Dice(label="Pool\x01", faces=(1,), colour="red", successes=0, dominant=False)
    scene = PrintedScene("Scene\x02", "", "", (Line("Line\x1b", dice=(pool,)),))
    document = replace(gather(story, Choices()), title="Title\x00", scenes=(scene,))
    text = "".join(w for _, w in word_paragraphs(render(document, FORMATS[".docx"], PAPERS["a4"])))
    assert all(f"{word}\ufffd" in text for word in ("Title", "Scene", "Line", "Pool"))


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_title_of_300_characters_is_exported(story, suffix):
    title = " ".join(f"Word{number}" for number in range(10, 53))
    assert len(title) == 300
    with changed_by_hand(story, f"'{title}' WHERE id = (SELECT title FROM story)") as record:
        assert squeezed(title[:NAME_LIMIT]) in squeezed(read_back(record, suffix))


def test_word_takes_a_title_longer_than_its_properties_do(story):
    document = replace(gather(story, Choices()), title="M" * 300)
    assert ("Title", "M" * 300) in word_paragraphs(render(document, FORMATS[".docx"], PAPERS["a4"]))


def test_an_export_outlasts_damage_to_a_state_that_it_does_not_read(new_story):
    def damage(step):
        with closing(sqlite3.connect(story.path)) as database, database:
            database.execute("UPDATE steps SET state = x'789c00' WHERE id = ?", [step])

    with new_story("agent-down") as story:
        play_out(story, Random(1), 5)
        whole, head = gather(story, Choices()), story.steps.head.id
    damage(2)
    assert gather_file(story.path, Choices()) == whole
    with pytest.raises(DamagedStory):
        Record.read(story.path)
    damage(head)
    with pytest.raises(DamagedStory):
        gather_file(story.path, Choices())


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_house_rule_that_was_off_does_not_read_as_played(story, suffix):
    assert squeezed("If on: You deal from your own deck") in squeezed(read_back(story, suffix))
