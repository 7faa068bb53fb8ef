"""Older stories are brought up to date, newer ones are called newer, and neither comes to harm."""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.engine.upgrades import StepUpgrade, StoryUpgrade
from coldopen.errors import DamagedStory, NewerStory, SaveFailed
from coldopen.export.summary import describe_story
from coldopen.games import Game
from coldopen.storage import backups, file, library, reading, schema
from coldopen.storage.file import StoryFile
from coldopen.storage.steps import StepRows
from coldopen.storage.story_row import StoryRow
from coldopen.story.record import Record
from coldopen.story.story import Story
from tests.saves.test_saves import STORIES
from tests.storage.faults import at_each_write, edit, failures, files_in, strike_entry


@pytest.fixture
def path(new_story):
    """A story with a branch: its step 5 was rewound, and step 6 follows step 3."""
    with new_story("dtyb", 2, title="Lisbon") as story:
        play_out(story, Random(1), 4)
        story.rewind(2)
        play_out(story, Random(2), 4)
    return story.path


@pytest.fixture
def later_build(monkeypatch):
    """Adds upgrades after those that the games have."""
    added, today = [], Game.upgrades.fget
    monkeypatch.setattr(Game, "upgrades", property(lambda game: today(game) + added))
    return added


@pytest.fixture
def old(tmp_path):
    """A story of the first release, alone in a folder."""
    (tmp_path / "old").mkdir()
    saved = next(story for story in STORIES if story.stem == "agent-down-half-played")
    return shutil.copyfile(saved, tmp_path / "old" / "Old.coldopen")


def test_a_state_upgrade_reads_the_options_the_events_and_its_upgraded_parent(path, later_build):
    def trace(step):
        made = [step.offer, len(step.events), step.options["added"]]
        step.state["trail"] = [*(step.parent or {}).get("trail", ()), made]
        step.events.clear()  # not its part, so not kept

    later_build += [
        StoryUpgrade("options", lambda o: o.update(added=7)),
        StepUpgrade("state", trace),
    ]
    with closing(StoryFile.read(path)) as upgraded:
        rows = StepRows(upgraded)
        trails = {None: []}
        for step, parent in rows.parents().items():
            made = [rows.get(step).offer, len(json.loads(rows.get(step).events)), 7]
            trails[step] = [*trails[parent], made]
            assert json.loads(rows.state(step))["trail"] == trails[step]
        assert rows.parents()[6] == 3


def test_each_part_gets_only_the_upgrades_that_it_lacks_in_the_order_written(path, later_build):
    def note(mark):
        return lambda part: part.setdefault("marks", []).append(mark)

    later_build += [StoryUpgrade("pack", note("first"))]
    with closing(StoryFile.read(path)) as once:
        once.attach()
    later_build += [
        StepUpgrade("events", lambda step: step.events.append({"saw": [*step.pack["marks"]]})),
        StoryUpgrade("pack", note("second")),
    ]
    assert not reading.is_current(path)
    with closing(StoryFile.read(path)) as twice:
        twice.attach()
        assert json.loads(StoryRow(twice).pack)["marks"] == ["first", "second"]
        assert json.loads(StepRows(twice).get(5).events)[-1] == {"saw": ["first"]}
    assert reading.is_current(path)
    assert len(backups.backups_of(path, "before-upgrade")) == 2


def test_a_new_story_is_not_upgraded(new_story, later_build):
    later_build.append(StepUpgrade("state", pytest.fail))
    Record.read(new_story("agent-down").path).close()


@pytest.mark.parametrize("part", ["options", "pack", "state", "events", "maps", "tables"])
def test_a_newer_story_is_called_newer_everywhere(path, part):
    edit(path, "UPDATE steps SET state = x'00', events = 'Nothing that this build can read'")
    if part == "tables":
        edit(path, f"DROP TABLE story; PRAGMA user_version = {schema.version() + 1}")
    else:
        edit(path, f"UPDATE story SET versions = json_set(versions, '$.{part}', 99)")
    before = files_in(path.parent)
    for opener in (Story.open, Record.read, describe_story, library.duplicate):
        with pytest.raises(NewerStory):
            opener(path)
    assert "is from a newer Cold Open" in library.describe(path).problem
    assert files_in(path.parent) == before


def test_tables_count_by_their_structure_and_not_by_the_sql_that_made_them(path):
    edit(
        path,
        """ALTER TABLE rewinds RENAME TO former;
        create table "rewinds" (fresh integer not null, steps_back integer not null,
            id integer primary key, step integer not null);
        INSERT INTO rewinds SELECT fresh, steps_back, id, step FROM former; DROP TABLE former""",
    )
    with Story.open(path) as story:
        story.rewind(1)


@pytest.mark.parametrize(
    "script",
    [
        "ALTER TABLE steps ADD COLUMN extra TEXT",
        "ALTER TABLE steps ADD COLUMN extra AS (zeroblob(999999999))",
        "ALTER TABLE steps RENAME COLUMN label TO title",
        "CREATE UNIQUE INDEX once ON steps (id + 1)",
        "PRAGMA writable_schema = ON; UPDATE sqlite_master"
        " SET sql = replace(sql, 'sealed INTEGER', 'sealed INTEGER CHECK (id < 8)')",
    ],
)
def test_another_structure_is_refused(path, script):
    edit(path, script)
    with pytest.raises(DamagedStory, match="tables are not a story’s"):
        Record.read(path)


def test_a_migration_may_add_a_column_and_reading_migrates_only_a_copy(path, monkeypatch):
    def migrate(database):
        database.execute("ALTER TABLE steps ADD COLUMN mood TEXT NOT NULL DEFAULT 'grim'")

    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, migrate])
    before = files_in(path.parent)
    with Record.read(path) as record:
        assert record.file.value("SELECT mood FROM steps") == "grim"
    assert files_in(path.parent) == before
    Story.open(path).close()
    assert reading.format_version(path) == schema.version()
    Record.read(path).close()


def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    steps = [lambda db: db.execute("DELETE FROM entries"), lambda db: db.execute("nonsense")]
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, *steps])
    before = files_in(path.parent)
    with pytest.raises(DamagedStory):
        Story.open(path)
    assert files_in(path.parent) == before


def test_an_upgrade_that_fails_changes_nothing_and_is_logged(path, later_build, caplog):
    later_build.append(StepUpgrade("state", lambda step: step.state["a " + "secret"]))
    before = files_in(path.parent)
    with pytest.raises(DamagedStory, match=r"could not be brought up to date.*KeyError"):
        Story.open(path)
    assert files_in(path.parent) == before
    assert "KeyError" in caplog.text
    assert "a secret" not in caplog.text


def test_an_upgrade_that_cannot_be_written_changes_nothing(old):
    released = old.read_bytes()
    for failing in failures():
        shutil.rmtree(old.parent)
        old.parent.mkdir()
        old.write_bytes(released)
        try:
            with at_each_write(failing):
                opened = StoryFile.read(old)
                with closing(opened):
                    opened.attach()
        except SaveFailed:
            assert files_in(old.parent) == {old: released}
        else:
            assert reading.is_current(old)
            assert [b.read_bytes() for b in backups.backups_of(old, "before-upgrade")] == [released]


def test_the_copy_made_before_an_upgrade_outlasts_play_and_follows_its_story(old, monkeypatch):
    monkeypatch.setattr(file, "_SECONDS_BETWEEN_BACKUPS", -1)
    released = old.read_bytes()
    with Story.open(old) as story:
        play_out(story, Random(1), story.step + 5)
    renamed = library.rename(old, "Renamed")
    assert len(backups.backups_of(renamed, "")) == backups.ROLLING
    assert [b.read_bytes() for b in backups.backups_of(renamed, "before-upgrade")] == [released]
    library.remove(renamed, lambda path: not path.unlink())
    assert files_in(old.parent) == {}


def test_a_strike_takes_the_copy_made_before_an_upgrade_with_it(old):
    words = b"Your first oyster"
    with Story.open(old) as story:
        assert words in backups.backups_of(old, "before-upgrade")[0].read_bytes()
        strike_entry(story, words.decode())
        assert not any(words in held for held in files_in(old.parent).values())


@pytest.mark.parametrize("build", ["older", "newer"])
def test_no_move_is_written_into_a_copy_that_another_build_saved(old, build):
    """An upgrade is no change to the story, so the copy's revision is the one expected."""
    released = old.read_bytes()
    with Story.open(old) as story:
        if build == "older":
            old.write_bytes(released)
        else:
            edit(old, "UPDATE story SET versions = json_set(versions, '$.state', 99)")
        swapped = old.read_bytes()
        with pytest.raises(SaveFailed, match="another program changed it"):
            play_out(story, Random(1), story.step + 1)
    assert old.read_bytes() == swapped


def test_listing_a_story_loads_its_games_upgrades_but_no_rules():
    script = """
import sys, pathlib
from coldopen.storage import folders, library
listed = map(library.describe, folders.stories_in(pathlib.Path(sys.argv[1])))
print(len({story.game for story in listed if not story.problem}), "pydantic" in sys.modules)
"""
    said = subprocess.check_output([sys.executable, "-c", script, STORIES[0].parent], text=True)
    assert said.split() == [str(len({s.stem.partition("-")[0] for s in STORIES})), "False"]
