"""Format 2 kept no ids. What it struck or linked must not cost anybody other words."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from coldopen.journal.journal import wordings
from coldopen.journal.scenes import passages
from coldopen.service import StoryService
from coldopen.storage import backups, copies, library, striking
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen_ui.cli import main
from tests.export.readers import export
from tests.saves.records import old_library
from tests.service.stories import told
from tests.storage.faults import strike_entry
from tests.storage.test_striking import holders

PARAGRAPH = "The embassy is dark, and the party has moved to the garden. A guard blocks the stairs."


@pytest.fixture
def folder():
    return old_library()


def in_format_2(path, old, new):
    """As if those words had been typed in its place. With None, as if they had been struck."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        assert database.execute("UPDATE texts SET body = ? WHERE body = ?", [new, old]).rowcount
        database.executescript("UPDATE story SET revision = revision + 1; VACUUM")


def stories_with(folder, words):
    return [name for name in holders(folder, words) if name.endswith(".coldopen")]


def open_each(folder):
    for path in 2 * sorted(folder.glob("*.coldopen")):
        Story.open(path).close()


@pytest.fixture
def older(folder):
    """A file of “Deep Water” from before one of its lines was struck."""
    path = shutil.copy(folder / "Deep Water.coldopen", folder / "Older.coldopen")
    in_format_2(folder / "Deep Water.coldopen", "Told in Deep Water", None)
    return path


def test_the_table_can_finish_a_strike_that_did_not_reach_an_older_file(folder, older):
    with Story.open(folder / "Deep Water.coldopen") as story:
        ((passage, stories),) = striking.left_over(story.file).items()
        assert older in stories
        assert story.reach_of_strike(passage).wordings[0] == "Told in Deep Water"
        story.strike(passage)
        assert striking.left_over(story.file) == {}
    assert holders(folder, "Told in Deep Water") == []
    assert older.name in holders(folder, "Auctioneer")


def test_until_then_no_search_finds_it(folder, older):
    for path in (folder / "Deep Water.coldopen", older):
        found = library.searchable(library.describe(path))
        assert ("told in deep water" in found, "tom" in found) == (False, True)


@pytest.mark.usefixtures("qapp")
def test_the_command_leaves_out_what_may_be_struck_and_says_so(folder, older, capsys):
    def book(*arguments):
        assert main(["export", *map(str, arguments), "-o", str(folder / "book.md")]) == 0
        return (folder / "book.md").read_text("utf-8"), capsys.readouterr().err

    for stories in ([older], [older, folder / "Thin Ice.coldopen"]):  # which struck an answer
        text, said = book(*stories)
        assert "Told in Deep Water" not in text + said and "Piano tuner" not in text + said
        assert "Auctioneer" in text
        assert "leaves out 2 passages of Older.coldopen" in said
    text, said = book(older, "--not-struck")
    assert "Told in Deep Water" in text and not said


def test_a_line_that_only_stands_where_a_struck_one_did_is_not_erased(folder, older):
    in_format_2(older, "Told in Deep Water", "Typed in this copy alone")
    open_each(folder)
    assert stories_with(folder, "Typed in this copy alone") == [older.name]


@pytest.mark.parametrize(
    ("theirs", "sign"),
    [
        ("Nobody came", "entries SET speaker = 2"),
        (None, "entries SET speaker = 2"),
        (None, "entries SET step = step - 1"),
        (None, "story SET played = '2100-01-01T00:00:00+00:00'"),
    ],
    ids=["it begins alike", "another's was struck", "at another step", "typed after the strike"],
)
def test_a_fuller_backup_does_not_replace_a_file_with_a_line_of_its_own(folder, theirs, sign):
    story = folder / "Deep Water.coldopen"
    backups.discard(story)
    in_format_2(backup := backups.keep(story, story.read_bytes()), "Told in Deep Water", theirs)
    in_format_2(backup, "Luka", "Ferdinand")
    in_format_2(story, "Luka", "")  # so that only the line is its own
    in_format_2(story, "Told in Deep Water", "No")
    with closing(sqlite3.connect(story)) as database:
        database.executescript(f"UPDATE {sign}; UPDATE story SET revision = 1")
    rivals = copies.rivals_of(story, Record.read)
    assert (rivals.ours.extra.passages, rivals.theirs.path) == (("No",), backup)


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("struck", ["in format 2", "since"])
def test_a_duplicate_that_filled_a_dossier_differently_keeps_its_answer(folder, tmp_path, struck):
    first, twin = folder / "Deep Water.coldopen", folder / "Deep Water (copy).coldopen"
    in_format_2(twin, "Auctioneer", "Florist")
    if struck == "in format 2":
        in_format_2(first, "Auctioneer", None)
    else:
        with Story.open(first) as story:
            assert "Florist" not in strike_entry(story, "Auctioneer").wordings
    open_each(folder)
    assert stories_with(folder, "Florist") == [twin.name]
    flags = ["--campaign", *["--not-struck"] * (struck == "in format 2")]
    assert main(["export", str(twin), *flags, "-o", str(tmp_path / "book.md")]) == 0
    assert "Florist" in (tmp_path / "book.md").read_text("utf-8")


def test_a_dossier_answer_that_was_struck_in_a_later_mission_is_offered_too(folder):
    with Story.open(folder / "Thin Ice.coldopen") as story:
        (passage,) = striking.left_over(story.file)
        story.strike(passage)
    assert holders(folder, "Piano tuner") == []


def test_stories_that_a_script_made_in_one_second_from_one_seed_are_strangers(folder):
    with (
        Story.open(folder / "A guard.coldopen") as story,
        Record.read(folder / "The desk.coldopen") as other,
    ):
        assert (story.created, story.state.serial) == (other.created, other.state.serial)
        assert story.strike(story.state.threat).stories == []


def bring_back(story):
    (hidden,) = story.journal(None).retold()
    StoryService(story).editing.restore(hidden.entry)
    assert story.journal(None).retold() == []


def test_a_paragraph_that_was_wrongly_linked_can_be_brought_back_to_its_place(folder):
    with Story.open(folder / "A guard.coldopen") as story:
        assert PARAGRAPH not in export(story, ".md").decode()
        bring_back(story)
        assert told(story)[-2:] == [("Tom", PARAGRAPH), ("Tom", "A guard")]
        assert "The embassy is dark" in export(story, ".md").decode()


@pytest.mark.parametrize(("goes", "stays"), [(PARAGRAPH, "A guard"), ("A guard", PARAGRAPH)])
def test_then_either_can_be_struck_without_the_other(folder, goes, stays):
    path = folder / "A guard.coldopen"
    older = shutil.copy(path, folder / "Older.coldopen") if goes == PARAGRAPH else None
    with Story.open(path) as story:
        bring_back(story)
        journal = story.journal(None)
        (text,) = (p.text_id for p in passages(journal.scenes()) if p.text == goes)
        assert wordings(journal, text, story.reach_of_strike(text)) == [goes]
        story.strike(text)
    open_each(folder)
    with Record.read(path) as record:
        assert {words for _, words in told(record)[-2:]} == {"[struck]", stays}
    if older:
        assert holders(folder, "The embassy is dark") == []
        with Record.read(older) as record:
            assert told(record)[-1] == ("Tom", "A guard")


def test_while_they_are_linked_a_strike_lists_both_and_takes_both_from_every_copy(folder):
    path = folder / "A guard.coldopen"
    with Story.open(library.duplicate(path)) as twin:
        bring_back(twin)
    with Story.open(path) as story:
        text = passages(story.journal(None).scenes())[-1].text_id
        said = wordings(story.journal(None), text, story.reach_of_strike(text))
        assert said == ["A guard", PARAGRAPH]
        story.strike(text)
    assert holders(folder, "The embassy is dark") == []
