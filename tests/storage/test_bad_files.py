"""Files that are not sound stories, and their backups."""

import os
import shutil
import sqlite3
import subprocess
import sys
import zlib
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.errors import DamagedStory, OwnFault, StoryError, StoryInUse
from coldopen.export.summary import describe_story
from coldopen.games import GAMES
from coldopen.storage import backups, copies, file, library
from coldopen.storage.filesystem import journal_of
from coldopen.story.record import Record
from coldopen.story.story import Story
from tests.saves.test_saves import STORIES
from tests.storage import fuzz
from tests.storage.faults import edit, files_in
from tests.systems.needs import make_link, make_pipe


@pytest.fixture
def path(new_story):
    with new_story("agent-down", title="Lisbon") as story:
        play_out(story, Random(1), 8)
    return story.path


def holding(contents):
    return lambda path: path.write_bytes(contents)


def cut_to(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


def edited(script):
    return lambda path: edit(path, script)


def another_database(path):
    path.unlink()
    edit(path, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")


HARMS = {
    "empty": (holding(b""), "is empty"),
    "text": (holding(b"Dear diary,\n" * 50), "is not a Cold Open story"),
    "zeroed": (holding(bytes(70_000)), "is not a Cold Open story"),
    "another database": (another_database, "is not a Cold Open story"),
    "cut in the header": (cut_to(40), "cut short"),
    "cut at a page": (cut_to(8192), "cut short"),
    "cut by a byte": (cut_to(-1), "cut short"),
    "newer": (edited("PRAGMA user_version = 99"), "from a newer Cold Open"),
    "no version": (edited("PRAGMA user_version = 0"), "no format version"),
    "unknown game": (edited("UPDATE story SET game = 'os'"), "game that this Cold Open does not"),
    "trigger": (
        edited("CREATE TRIGGER t AFTER UPDATE ON story BEGIN DELETE FROM entries; END"),
        "things that no story has",
    ),
    "view": (
        edited(
            "DROP TABLE story; CREATE VIEW story AS"
            " WITH RECURSIVE r(x) AS (SELECT 1 UNION ALL SELECT x FROM r) SELECT * FROM r"
        ),
        "things that no story has",
    ),
    "missing table": (edited("DROP TABLE drafts"), "tables are not a story’s"),
    "no story row": (edited("DELETE FROM story"), "damaged"),
    "no title": (edited("UPDATE story SET title = 999"), "damaged"),
    "bytes for words": (edited("UPDATE texts SET body = x'00ff' WHERE id = 1"), "damaged"),
    "bad UTF-8": (edited("UPDATE texts SET body = CAST(x'ff' AS TEXT) WHERE id = 1"), "damaged"),
    "an old step": (edited("UPDATE steps SET state = x'789c00' WHERE id = 2"), "damaged"),
    "a loop of steps": (edited("UPDATE steps SET parent = 3 WHERE id = 1"), "damaged"),
    "a seat too many": (edited("UPDATE steps SET label = char(2) || 's9' || char(3)"), "damaged"),
    "a gap in the steps": (edited("DELETE FROM steps WHERE id = 1"), "damaged"),
    "a step ahead": (
        edited("UPDATE story SET head = 8; UPDATE steps SET events = '[1]' WHERE id = 9"),
        "damaged",
    ),
    "unknown events": (edited("""UPDATE steps SET events = '[{"kind": "run"}]'"""), "damaged"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_bad_file_is_refused_by_name_and_left_untouched(path, harm):
    spoil, said = HARMS[harm]
    spoil(path)
    before = files_in(path.parent)
    for opener in (Story.open, Record.read, describe_story):
        with pytest.raises(StoryError, match=said) as refusal:
            opener(path)
        assert str(refusal.value).startswith(path.name)
    assert library.describe(path).title in ("Lisbon", path.stem)
    assert files_in(path.parent) == before


@pytest.mark.parametrize("make", [os.mkdir, make_pipe, lambda p: make_link(p, p), lambda p: None])
def test_what_is_not_a_file_is_refused_without_hanging(tmp_path, make):
    make(path := tmp_path / "odd.coldopen")
    with pytest.raises(StoryError, match=r"odd\.coldopen"):
        Story.open(path)
    assert library.describe(path).problem


def test_a_few_backups_roll_on_as_play_does(new_story, monkeypatch):
    monkeypatch.setattr(file, "_SECONDS_BETWEEN_BACKUPS", -1)
    story = new_story("agent-down")
    for number in range(6):
        story.retitle(f"Title {number}")
    titles = [library.describe(backup).title for backup in backups.backups_of(story.path)]
    assert titles == ["Title 5", "Title 4", "Title 3"]


def test_looking_at_a_story_pushes_no_backup_out(path):
    before = backups.backups_of(path)
    for _ in range(4):
        Story.open(path).close()
    assert backups.backups_of(path) == before


def test_a_story_from_elsewhere_is_backed_up_when_it_is_opened(path):
    with Story.open(shutil.copy(path, path.with_name("sent.coldopen"))) as story:
        assert len(backups.backups_of(story.path)) == 1


def test_the_last_good_backup_is_restored_and_the_damaged_file_is_kept(path):
    for title in ("Good", "Spoilt"):
        with Story.open(path) as story:
            story.retitle(title)
    (backups.folder_for(path) / "9 notes.backup").write_text("Not ours")
    edit(backups.backups_of(path)[0], "UPDATE steps SET events = 'nonsense'")
    path.write_bytes(damaged := path.read_bytes()[:5000])
    journal_of(path).write_bytes(b"Left by a crash")
    kept = copies.restore(path, copies.last_good_backup(path, Record.read).path)
    assert kept.read_bytes() == damaged
    assert not journal_of(path).exists()
    with Story.open(path) as story:
        assert (story.title, story.step) == ("Good", 8)
        with pytest.raises(StoryInUse):
            copies.restore(path, backups.backups_of(path)[0])


def test_a_new_story_is_never_offered_the_backups_of_an_old_one_of_its_name(path, new_story):
    path.unlink()
    new_story("agent-down").file.save_as(path)
    assert copies.last_good_backup(path, Record.read) is None


@pytest.mark.parametrize("method", ["view", "__init__"])
def test_a_fault_in_our_own_code_is_logged_and_is_not_called_damage(
    path, monkeypatch, caplog, method
):
    monkeypatch.setattr(GAMES["agent-down"].rules, method, lambda *_: {}["a " + "secret"])
    with pytest.raises(OwnFault, match=r"fault in Cold Open \(KeyError in") as refusal:
        Story.open(path)
    assert "damaged" not in str(refusal.value)
    assert "KeyError" in caplog.text
    assert "a secret" not in caplog.text + str(refusal.value)


def test_deeply_nested_json_in_any_column_is_refused_or_harmless(path, thorough):
    sound = path.read_bytes()
    with closing(sqlite3.connect(path)) as database:
        texts = [
            (table, column)
            for table, column in fuzz.columns_of(database)
            if database.execute(f"SELECT 1 FROM {table} WHERE typeof({column}) = 'text'").fetchone()
        ]
    for nest in fuzz.NESTS if thorough else fuzz.NESTS[2:3]:
        packed = f"UPDATE steps SET state = x'{zlib.compress(nest.encode()).hex()}'"
        for script in (packed, *(f"UPDATE {t} SET {c} = '{nest}'" for t, c in texts)):
            path.write_bytes(sound)
            edit(path, f"{script} WHERE rowid = 1")
            assert fuzz.use(path, ".md") != "OwnFault", script[:40]


@pytest.mark.parametrize("number", ["called", "support", "rating", "converted", "opposition"])
def test_a_roll_of_more_dice_than_can_be_counted_is_refused(new_story, number):
    with new_story("dtyb", 2) as story:
        while story.state.stage.name != "gather":
            assert story.step < 20
            play_out(story, Random(1), story.step + 1)
        state = story.state
        parts = state, state.stage, state.stage.stake, state.agents[1]
        setattr(next(part for part in parts if number in vars(part)), number, 1001)
        story.steps.write_state(story.step, state)
    with pytest.raises(DamagedStory, match="cannot be understood"):
        Record.read(story.path)


def test_control_characters_and_a_long_title_are_tidied_and_reach_word(path):
    edit(path, f"UPDATE texts SET body = body || char(1, 27) || '{'x' * 300}'")
    assert fuzz.command("export", path, "-o", path.with_suffix(".docx")) == 0
    title = ("Lisbon\ufffd\ufffd" + "x" * 300)[:60]
    with Story.open(path) as story:
        assert story.title == library.describe(path).title == title


def test_seeded_fuzzing_ends_in_an_answer_or_a_refusal_within_its_caps(
    new_story, tmp_path, thorough
):
    (folder := tmp_path / "fuzz").mkdir()
    for game in GAMES:
        with new_story(game, 3) as story:
            play_out(story, Random(1), 25)
            story.rewind(22)
        shutil.copy(story.path, folder)
    for saved in STORIES:
        if thorough or saved.stem.endswith("half-played"):
            shutil.copy(saved, folder / f"{saved.parent.name} {saved.name}")
    tries = 5000 if thorough else 60
    words = [sys.executable, "-m", fuzz.__name__, folder, "0", str(tries)]
    run = subprocess.run(words, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (run.returncode, run.stderr) == (0, ""), run.stdout[-80:]
    endings = Counter(line.split(" ", 2)[2] for line in run.stdout.splitlines())
    assert min(endings["read"], endings["DamagedStory"]) > tries / 10
