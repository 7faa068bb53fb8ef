"""A full disk, a folder that is read-only or has gone, and a story that is opened twice."""

import os
import shutil
import subprocess
import sys
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.errors import SaveFailed, StoryError, StoryInUse
from coldopen.journal.scenes import passages
from coldopen.storage import backups, library
from coldopen.storage.filesystem import journal_of
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.storage.faults import (
    Failing,
    as_a_user,
    at_each_write,
    files_in,
    full_disk,
    open_folder,
    strike_entry,
    vanish,
)
from tests.systems.needs import make_link, windows_lacks

SETUP = Setup("agent-down", ["Mara", "Ines", "Tom"], seed=1)


def told(path):
    with Record.read(path) as record:
        return [passage.text for passage in passages(record.journal(None).scenes())]


@pytest.fixture
def story(tmp_path):
    (tmp_path / "stick").mkdir()
    with Story.create(tmp_path / "stick" / "Lisbon.coldopen", SETUP) as story:
        story.narrate(0, "One")
        yield story


def test_a_full_disk_is_named_and_the_story_goes_on_elsewhere(story, tmp_path):
    with at_each_write(Failing(1, lasting=True)), pytest.raises(SaveFailed) as refusal:
        story.narrate(0, "Lost")
    assert str(refusal.value) == "Lisbon.coldopen was not saved: the disk is full."
    first = story.path
    story.file.save_as(tmp_path / "Roomy.coldopen")
    story.narrate(0, "Two")
    assert told(story.path) == ["One", "Two"]
    Story.open(first).close()  # it has been let go
    assert told(first) == ["One"]


def test_closing_on_a_full_disk_keeps_the_story(story):
    with full_disk():
        story.close()
    assert told(story.path) == ["One"]


def test_a_vanished_folder_is_not_made_again_and_the_story_goes_on_elsewhere(story, tmp_path):
    vanish(story, folder=True)
    with pytest.raises(SaveFailed, match="it or its folder has gone"):
        story.narrate(0, "Lost")
    story.file.back_up()
    assert not story.path.parent.exists()
    story.file.save_as(tmp_path / "Found.coldopen")
    play_out(story, Random(1))
    assert story.finished
    assert told(story.path)[0] == "One"


def test_play_goes_on_when_the_drive_comes_back(story, tmp_path):
    shutil.copytree(story.path.parent, tmp_path / "pocket")
    vanish(story, folder=True)
    with pytest.raises(SaveFailed):
        story.narrate(0, "Lost")
    shutil.copytree(tmp_path / "pocket", story.path.parent)
    story.narrate(0, "Two")
    assert told(story.path) == ["One", "Two"]
    with pytest.raises(StoryInUse):
        Story.open(story.path)


def test_the_lock_is_taken_again_when_the_very_same_files_come_back(story, tmp_path):
    story.file._disk._disconnect()  # a drive that is pulled out ends its handles
    story.file._disk._lock._held.close()
    story.path.parent.rename(tmp_path / "pocket")
    with pytest.raises(SaveFailed):
        story.narrate(0, "Lost")
    (tmp_path / "pocket").rename(story.path.parent)
    story.narrate(0, "Two")
    with pytest.raises(StoryInUse):
        Story.open(story.path)


def test_a_deleted_story_can_be_saved_again_where_it_was(story):
    vanish(story)
    story.file.save_as(story.path)
    story.narrate(0, "Two")
    assert told(story.path) == ["One", "Two"]
    with pytest.raises(StoryInUse):
        Story.open(story.path)


def test_a_sync_program_may_swap_the_file_for_a_copy(story, tmp_path):
    windows_lacks("a way to replace a file that is open")
    shutil.copy(story.path, tmp_path / "copy").replace(story.path)
    story.narrate(0, "Two")
    assert told(story.path) == ["One", "Two"]


@pytest.mark.parametrize("change", [lambda s: s.narrate(0, "Lost"), lambda s: s.strike(2)])
def test_another_story_in_its_place_is_never_written_to(story, new_story, change):
    with new_story("agent-down") as other:
        other.narrate(0, "At the same revision")
    shutil.copyfile(other.path, story.path)
    with pytest.raises(SaveFailed, match="another program changed it"):
        change(story)
    assert story.path.read_bytes() == other.path.read_bytes()


def test_saving_elsewhere_never_replaces_a_file(story, tmp_path):
    (taken := tmp_path / "Taken.coldopen").write_text("Somebody’s")
    with pytest.raises(StoryError, match="already exists"):
        story.file.save_as(taken)
    with pytest.raises(SaveFailed, match="folder has gone"):
        story.file.save_as(tmp_path / "nowhere" / "x.coldopen")
    story.narrate(0, "Two")
    assert (taken.read_text(), told(story.path)) == ("Somebody’s", ["One", "Two"])


def test_a_relative_path_outlasts_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Story.create(tmp_path.joinpath("here.coldopen").relative_to(tmp_path), SETUP) as story:
        os.chdir(tmp_path.parent)
        story.narrate(0, "One")
    assert told(tmp_path / "here.coldopen") == ["One"]


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_story_is_refused_for_play_but_can_be_read_and_copied(
    story, locked, monkeypatch
):
    if locked == "folder":
        windows_lacks("read-only folders")
    with open_folder() as home, as_a_user():
        monkeypatch.setenv("COLDOPEN_STORIES", str(home / "library"))
        (home / "disc").mkdir()
        with Story.create(path := home / "disc" / "Lisbon.coldopen", SETUP) as playing:
            playing.narrate(0, "One")
        (path if locked == "file" else path.parent).chmod(0o555)
        before = files_in(home)
        with pytest.raises(SaveFailed, match="read-only"):
            Story.open(path)
        assert told(path) == ["One"]
        assert files_in(home) == before
        with Story.open(library.copy_to_library(path)) as copy:
            copy.narrate(0, "Two")
        assert told(copy.path) == ["One", "Two"]


def test_a_folder_that_turns_read_only_stops_play_until_it_is_mended(story):
    windows_lacks("read-only folders")
    with open_folder() as home, as_a_user():
        (home / "disc").mkdir()
        with Story.create(home / "disc" / "Lisbon.coldopen", SETUP) as playing:
            playing.narrate(0, "One")
            playing.path.parent.chmod(0o555)
            with pytest.raises(SaveFailed, match="read-only"):
                playing.narrate(0, "Lost")
            playing.path.parent.chmod(0o755)
            playing.narrate(0, "Two")
        assert told(playing.path) == ["One", "Two"]


def test_a_story_that_crashed_in_mid_write_is_read_even_where_nothing_can_be_written(story):
    moments, journal = [], journal_of(story.path)
    with at_each_write(lambda: moments.append(files_in(story.path.parent))):
        story.narrate(0, "Never acknowledged")
    crash = moments[-1]
    assert b"Never acknowledged" in crash[story.path]
    with open_folder() as disc:
        for file in (story.path, journal):
            (disc / file.name).write_bytes(crash[file])
        disc.chmod(0o555)
        with as_a_user():
            assert told(disc / story.path.name) == ["One"]


def test_a_story_has_one_writer_by_any_name_and_any_number_of_readers(story, tmp_path):
    for path in (story.path, story.path.parent / ".." / "stick" / story.path.name):
        with pytest.raises(StoryInUse, match="already open in another window"):
            Story.open(path)
        assert told(path) == ["One"]
    # The refusals above must not have dropped this process's lock.
    script = "import coldopen, sys; coldopen.Session.open(sys.argv[1])"
    other = subprocess.run([sys.executable, "-c", script, story.path], capture_output=True)
    assert b"StoryInUse" in other.stderr


def test_a_link_shares_its_storys_lock_and_stays_a_link(story, tmp_path):
    link = make_link(tmp_path / "link.coldopen", story.path)
    with pytest.raises(StoryInUse):
        Story.open(link)
    assert told(link) == ["One"]
    story.close()
    with Story.open(link) as again:
        again.narrate(0, "Two")
        again.strike(2)
    assert link.is_symlink()
    assert told(story.path) == ["One", "Two"]
    assert not list(tmp_path.rglob("*.lock"))


@pytest.mark.parametrize("junk", [b"x", b"Dear diary,\n" * 500, "a story cut short"], ids=len)
def test_junk_in_the_lock_file_is_cleared_and_the_lock_still_holds(story, junk):
    story.close()
    lock = story.path.with_name(f".{story.path.name}.lock")
    lock.write_bytes(junk if isinstance(junk, bytes) else story.path.read_bytes()[:5000])
    with Story.open(story.path) as again:
        again.narrate(0, "Two")
        with pytest.raises(StoryInUse):
            Story.open(story.path)
    assert told(story.path) == ["One", "Two"]


def test_a_strike_is_refused_if_the_backups_could_not_be_deleted(story):
    windows_lacks("read-only folders")
    with open_folder() as home, as_a_user(), Story.create(home / "a.coldopen", SETUP) as playing:
        playing.narrate(0, "One")
        playing.file.back_up()
        backups.folder_for(playing.path).chmod(0o555)
        with pytest.raises(SaveFailed, match="backups is read-only"):
            strike_entry(playing, "One")
        assert told(playing.path) == ["One"]


def test_two_writers_who_slip_past_the_lock_cannot_overwrite_each_other(story, tmp_path):
    (twin := tmp_path / "twin.coldopen").hardlink_to(story.path)
    with Story.open(twin) as second:
        second.narrate(0, "Two")
        with pytest.raises(SaveFailed, match="another program changed it"):
            story.narrate(0, "Lost")
    assert told(story.path) == ["One", "Two"]
