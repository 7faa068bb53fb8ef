"""Copies of one story are compared by their history, and no play is lost between them."""

import shutil
from pathlib import Path
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.storage import backups, copies, folders
from coldopen.storage.history import history_at
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen.words import only
from tests.saves.records import old_library
from tests.service.hands import type_in
from tests.service.stories import told
from tests.storage.faults import as_a_user, files_in, open_folder, strike_entry
from tests.systems.needs import windows_lacks

SETUP = Setup("agent-down", ["Mara", "Ines", "Tom"], seed=1, title="Lisbon")


def start(path):
    with Story.create(path, SETUP) as story:
        play_out(story, Random(1), 2)
    return path


@pytest.fixture
def path():
    return start(folders.new_story_path("Lisbon"))


def tell(path, *lines):
    with Story.open(path) as story:
        for line in lines:
            story.narrate(0, line)


def lines_in(path):
    with Record.read(path) as record:
        return {words for _, words in told(record)}


def rivals_of(path):
    return copies.rivals_of(path, Record.read)


def test_a_backup_that_contains_the_file_takes_its_place(path):
    older = path.read_bytes()
    tell(path, "Later")
    path.write_bytes(older)
    ours, theirs = rivals = rivals_of(path)
    assert (bool(ours.extra), theirs.is_backup, theirs.extra.passages) == (False, True, ("Later",))
    assert copies.settle(rivals, theirs) == path
    assert "Later" in lines_in(path)
    assert (rivals_of(path), folders.stories_in(path.parent)) == (None, [path])


def test_a_fuller_file_is_opened_in_place_of_an_older_one_which_is_left_alone(path, tmp_path):
    older = Path(shutil.copy(path, tmp_path))
    before = older.read_bytes()
    tell(path, "Later")
    assert rivals_of(path) is None
    rivals = rivals_of(older)
    assert copies.settle(rivals, rivals.theirs) == path
    assert older.read_bytes() == before


@pytest.mark.parametrize("choice", ["ours", "theirs"])
@pytest.mark.parametrize("keystrokes", [1, 15, 40], ids=["fewer", "as many", "more changes"])
def test_an_unsent_sentence_and_fifteen_moves_are_both_kept(path, tmp_path, choice, keystrokes):
    copy = Path(shutil.copy(path, tmp_path))
    with Story.open(copy) as story:
        for typed in range(keystrokes):
            type_in(story, "laptop", "UNSENT" + "!" * typed)
    with Story.open(path) as story:
        for number in range(15):
            story.play(None, "rename", {"seat": "0", "name": f"Name {number}"})
    shutil.move(copy, path)

    rivals = rivals_of(path)
    assert str(rivals.ours.extra) == "1 unsent draft"
    assert rivals.theirs.extra.moves == 15
    assert copies.settle(rivals, getattr(rivals, choice)) == path
    other = path.with_stem("Lisbon (other copy)")
    typed, played = (path, other) if choice == "ours" else (other, path)
    for _ in range(4):  # which would push out any backup that could roll
        tell(path, "On we go")
    with Record.read(played) as one, Record.read(typed) as two:
        assert (one.step, two.step, one.uuid != two.uuid) == (17, 2, True)
    assert (b"UNSENT" in typed.read_bytes(), b"UNSENT" in played.read_bytes()) == (True, False)
    assert (rivals_of(path), rivals_of(other)) == (None, None)


def test_what_a_copy_has_is_told_without_its_secrets_or_drafts(path):
    copy = Path(shutil.copy(path, path.with_stem("Conflict")))
    tell(path, "In the original")
    with Story.open(copy) as story:
        story.narrate(0, "In the copy")
        story.texts.add("SECRET", only(0))
        type_in(story, "laptop", "UNSENT")
    ours, theirs = rivals_of(path)
    assert (ours.extra.passages, theirs.extra.passages) == (("In the original",), ("In the copy",))
    assert str(theirs.extra) == "1 passage, 1 unsent draft and words outside the journal"


def test_a_rival_that_cannot_be_changed_does_not_keep_a_story_shut(path):
    copy = Path(shutil.copy(path, path.with_stem("Conflict")))
    tell(path, "In the original")
    with Story.open(copy) as story:
        story.narrate(0, "In the copy")
        rivals = rivals_of(path)
        assert copies.settle(rivals, rivals.ours) == path
        assert copies.rivals_of(path, Record.read, [copy]) is None
    assert rivals_of(path).theirs.path == copy


def test_a_writer_refuses_a_copy_that_has_made_as_many_changes(path, tmp_path):
    copy = Path(shutil.copy(path, tmp_path))
    tell(copy, "In the copy")
    with Story.open(path) as story:
        story.narrate(0, "In the original")
        assert history_at(copy).revision == history_at(path).revision
        path.write_bytes(copy.read_bytes())
        assert not story.file.is_saved()


@pytest.mark.parametrize("begun", ["in the library", "elsewhere"])
def test_backups_follow_a_story_to_another_folder_and_name(path, tmp_path, begun):
    for name in ("desk", "drawer"):
        (tmp_path / name).mkdir()
    path = path if begun == "in the library" else start(tmp_path / "desk" / "Lisbon.coldopen")
    older = path.read_bytes()
    tell(path, "Later")
    path.unlink()
    (moved := tmp_path / "drawer" / "Porto.coldopen").write_bytes(older)
    assert rivals_of(moved).theirs.extra.passages == ("Later",)
    Story.open(moved).close()
    assert backups.stories_gone_from(path.parent) == []
    assert any("Later" in lines_in(backup) for backup in backups.backups_of(moved))


def test_a_story_that_was_damaged_in_moving_is_offered_the_backup_that_it_left(path, tmp_path):
    moved = path.rename(tmp_path / path.name)
    moved.write_bytes(moved.read_bytes()[:5000])
    copies.restore(moved, copies.last_good_backup(moved, Record.read).path)
    assert lines_in(moved)


def test_a_computer_that_can_note_nothing_still_plays_and_strikes(monkeypatch):
    windows_lacks("file modes")
    with open_folder() as folder:
        monkeypatch.setenv("COLDOPEN_DATA", str(folder / "shut" / "data"))
        (folder / "shut").mkdir(0o555)
        older = start(folder / "Lisbon.coldopen")
        tell(older, "REGRET", "First")
        with Story.open(older) as story:
            strike_entry(story, "First")  # so that all it needs is imported before root is dropped
        shutil.rmtree(folder / "shut" / "data")
        shutil.rmtree(folder / ".coldopen-backups")
        older.chmod(0o666)
        before = older.read_bytes()
        with as_a_user(), Story.open(older) as story:
            strike_entry(story, "REGRET")
        older.write_bytes(before)
        assert "REGRET" not in lines_in(older)


def test_format_2_copies_are_compared_by_what_they_hold():
    folder = old_library()
    for name in ("Drafts", "Thin Ice", "The lobby", "Deep Water"):
        assert rivals_of(folder / f"{name}.coldopen") is None
    ours, theirs = rivals = rivals_of(path := folder / "Backups.coldopen")
    assert theirs.extra.passages == ("Only in the backup that is ahead", "Only there too")
    assert not ours.extra
    copies.settle(rivals, theirs)
    tell(path, "In format 3")
    assert rivals_of(path) is None
    assert len(backups.backups_of(path, "declined")) == 1


def test_format_2_backups_outlast_play_if_they_have_more_and_else_make_way():
    path = old_library() / "Backups.coldopen"
    for number in range(5):
        tell(path, f"Line {number}")
    assert len(backups.backups_of(path, "")) == backups.ROLLING + 2
    ours, theirs = rivals_of(path)
    assert (len(ours.extra.passages), len(theirs.extra.passages)) == (5, 2)


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.thorough] * (seed > 1)) for seed in range(4)]
)
def test_no_shuffling_of_copies_loses_a_line_or_keeps_a_struck_one(path, tmp_path, seed, thorough):
    """What each copy is said to have alone is checked against the lines read from both."""
    (away := tmp_path / "away").mkdir()
    rng = Random(seed)
    places = [path, path.with_stem("Second"), away / "Lisbon.coldopen", away / "Third.coldopen"]
    written, gone = set(), set()
    folders.note(places[-1])

    def opened(place):
        while rivals := rivals_of(place):
            ours, theirs = (lines_in(copy.path) - {"[struck]"} for copy in rivals)
            assert set(rivals.ours.extra.passages) == ours - theirs
            assert set(rivals.theirs.extra.passages) == theirs - ours
            place = copies.settle(
                rivals, rng.choice(rivals) if rivals.ours.extra else rivals.theirs
            )
        return place

    for turn in range(120 if thorough else 24):
        one, other = rng.choice([p for p in places if p.exists()]), rng.choice(places)
        match rng.choice(["tell", "tell", "tell unasked", "copy", "copy", "move", "strike"]):
            case "copy" if one != other:
                if not other.exists() or history_at(other).uuid == history_at(one).uuid:
                    if other.exists():  # the app has seen it, so it has a backup
                        Story.open(other).close()
                    shutil.copy(one, other)
            case "move" if not other.exists():
                Story.open(one).close()
                one.rename(other)
            case "strike" if mine := sorted(lines_in(one) & written):
                with Story.open(one) as story:
                    strike_entry(story, line := rng.choice(mine))
                written.remove(line)
                gone.add(line)
            case how:
                tell(one if how == "tell unasked" else opened(one), line := f"Line {turn}.")
                written.add(line)
        held = b"".join(files_in(tmp_path).values())
        assert {line for line in written | gone if line.encode() in held} == written
    for place in filter(Path.exists, places):
        opened(place)
    stories = [story for folder in (path.parent, away) for story in folders.stories_in(folder)]
    assert written <= {line for story in stories for line in lines_in(story)}
