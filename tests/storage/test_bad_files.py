"""Files that are not sound stories, their backups, and older formats."""

import os
import shutil
from contextlib import suppress
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.errors import DamagedStory, StoryError, StoryInUse
from coldopen.export import json
from coldopen.export.document import Choices, unwatched
from coldopen.export.gather import gather
from coldopen.export.summary import describe_story
from coldopen.storage import backups, file, library, reading, rescue, schema
from coldopen.storage.atomic import journal_of
from coldopen.story.record import Record
from coldopen.story.story import Story
from tests.storage.faults import edit, files_in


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


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo, lambda p: p.symlink_to(p), lambda p: None])
def test_what_is_not_a_file_is_refused_without_hanging(tmp_path, make):
    make(path := tmp_path / "odd.coldopen")
    with pytest.raises(StoryError, match=r"odd\.coldopen"):
        Story.open(path)
    assert library.describe(path).problem


def test_random_damage_is_refused_or_harmless_and_never_a_crash(path, thorough):
    sound, rng, refused = path.read_bytes(), Random(1), 0
    used = [place for place, byte in enumerate(sound) if byte]
    for _ in range(tries := 5000 if thorough else 150):
        damaged = bytearray(sound)
        for _ in range(rng.choice((1, 1, 2, 20))):
            damaged[rng.choice(used)] ^= 1 << rng.randrange(8)
        path.write_bytes(damaged)
        library.searchable(library.describe(path))
        try:
            record = Record.read(path)
        except StoryError:
            refused += 1
            continue
        with record, suppress(DamagedStory):
            json.write(gather(record, Choices(secrets=True)), unwatched)
    assert refused > tries / 2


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
    kept = rescue.restore(path, rescue.last_good_backup(path, Record.read).path)
    assert kept.read_bytes() == damaged
    assert not journal_of(path).exists()
    with Story.open(path) as story:
        assert (story.title, story.step) == ("Good", 8)
        with pytest.raises(StoryInUse):
            rescue.restore(path, backups.backups_of(path)[0])


def test_a_new_story_is_never_offered_the_backups_of_an_old_one_of_its_name(path, new_story):
    path.unlink()
    new_story("agent-down").file.save_as(path)
    assert rescue.last_good_backup(path, Record.read) is None


@pytest.fixture
def next_version(path, monkeypatch):
    """A later release, which has one more table and has changed every old step."""
    table = "CREATE TABLE notes (body TEXT)"

    def migrate(database):
        database.execute(table)
        database.execute("UPDATE steps SET label = 'Migrated'")

    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, migrate])


def test_reading_an_older_story_migrates_a_copy(path, next_version):
    before = files_in(path.parent)
    with Record.read(path) as record:
        assert record.steps[1].label == "Migrated"
    assert library.describe(path).title == "Lisbon"
    assert files_in(path.parent) == before


def test_opening_an_older_story_backs_it_up_and_migrates_it(path, next_version):
    old = path.read_bytes()
    backups.discard(path)
    with Story.open(path) as story:
        assert backups.backups_of(path, "before-upgrade")[0].read_bytes() == old
        play_out(story, Random(1))
    assert reading.format_version(path) == schema.version()
    with Record.read(path) as record:
        assert (record.finished, record.steps[1].label) == (True, "Migrated")


def test_a_migration_that_fails_leaves_the_file_as_it_was(path, monkeypatch):
    steps = [lambda db: db.execute("DELETE FROM entries"), lambda db: db.execute("nonsense")]
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, *steps])
    before = files_in(path.parent)
    with pytest.raises(StoryError):
        Story.open(path)
    assert files_in(path.parent) == before
