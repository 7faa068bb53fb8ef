"""Every format copes with a story changed by hand."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.engine.events import Dice
from coldopen.errors import DamagedStory
from coldopen.export.book import gather_file
from coldopen.export.document import Choices, PrintedScene
from coldopen.export.formats import FORMATS, PAPERS
from coldopen.export.gather import gather
from coldopen.export.render import render
from coldopen.journal.scenes import Line
from coldopen.story.record import Record
from coldopen.words import NAME_LIMIT
from tests.export.readers import read_back, squeezed, word_paragraphs


@pytest.fixture
def story(new_story):
    return new_story("agent-down")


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
    scene = PrintedScene("1.0", 0, "Scene\x02", "", (), "", items=[Line("Line\x1b", dice=(pool,))])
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
        play_out(story, Random(1), 14)
        whole, head = gather(story, Choices()), story.steps.head.id
        early = story.steps[whole.scenes[2].step].id  # a scene's last state has its place
    damage(early)
    assert gather_file(story.path, Choices()) == whole
    with pytest.raises(DamagedStory):
        Record.read(story.path)
    damage(head)
    with pytest.raises(DamagedStory):
        gather_file(story.path, Choices())
