"""Another program removes a story's file, or puts another in its place."""

import shutil
from pathlib import Path
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.storage import backups, copies, file, folders, library
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.storage.faults import files_in, strike_entry, vanish

SETUP = Setup("agent-down", ["Mara", "Ines", "Tom"], seed=1, title="Lisbon")


@pytest.fixture
def story():
    with Story.create(folders.new_story_path("Lisbon"), SETUP) as story:
        play_out(story, Random(1), 2)
        story.narrate(0, "REGRET")
        yield story


@pytest.fixture
def swapped(story):
    """The file is from step 2, and the story that is open is at step 9."""
    older = story.path.read_bytes()
    play_out(story, Random(1), 9)
    story.path.write_bytes(older)
    return story


def steps_kept(folder):
    def step(backup):
        with Record.read(backup) as record:
            return record.step

    return set(map(step, folder.rglob("*.backup")))


@pytest.mark.parametrize("harm", ["removed", "older", "emptied", "another story"])
def test_a_story_knows_that_it_is_unsaved_without_trying_to_write(story, new_story, harm):
    older = story.path.read_bytes()
    story.narrate(0, "One more")
    assert story.file.is_saved()
    vanish(story)
    if harm == "another story":
        shutil.copy(new_story("agent-down").path, story.path)
    elif harm != "removed":
        story.path.write_bytes(older if harm == "older" else b"")
    assert not story.file.is_saved()


def test_closing_backs_up_an_unsaved_story_even_if_it_has_not_changed(story):
    story.close()
    with Story.open(story.path) as again:
        backups.discard(story.path)
        vanish(again)
    assert steps_kept(story.path.parent) == {2}


def test_playing_on_from_the_older_file_never_pushes_out_the_later_play(swapped, monkeypatch):
    swapped.close()
    monkeypatch.setattr(file, "_SECONDS_BETWEEN_BACKUPS", -1)
    with Story.open(swapped.path) as story:
        for _ in range(4):
            story.narrate(0, "Another way")
    assert steps_kept(story.path.parent) == {2, 9}
    assert copies.rivals_of(story.path, Record.read).theirs.extra.moves == 7


def test_a_strike_in_the_older_file_cleans_the_backup_that_is_ahead_and_keeps_it(swapped):
    swapped.close()
    with Story.open(swapped.path) as story:
        strike_entry(story, "REGRET")
    assert not any(b"REGRET" in held for held in files_in(story.path.parent).values())
    assert steps_kept(story.path.parent) == {2, 9}


def test_an_older_file_from_before_a_strike_costs_no_backup(story):
    older = story.path.read_bytes()
    strike_entry(story, "REGRET")
    play_out(story, Random(1), 9)
    story.close()
    story.path.write_bytes(older)
    Story.open(story.path).close()
    assert 9 in steps_kept(story.path.parent)


def test_a_removed_story_keeps_its_name_and_backups_from_stories_of_the_same_title(story):
    vanish(story)
    story.close()
    with Story.create(folders.new_story_path("Lisbon"), SETUP) as new:
        assert new.path.name == "Lisbon 2.coldopen"
    assert library.rename(new.path, "Lisbon") != story.path
    assert copies.restore(story.path, copies.last_good_backup(story.path, Record.read).path) is None
    with Story.open(story.path) as back:
        assert (back.uuid, back.step) == (story.uuid, 2)


@pytest.mark.parametrize("how", ["made", "copied"])
def test_a_story_that_takes_the_very_name_neither_gets_nor_deletes_the_backups(
    story, new_story, how
):
    story.close()
    story.path.unlink()
    if how == "copied":
        shutil.copy(new_story("agent-down").path, story.path)
    with Story.create(story.path, SETUP) if how == "made" else Story.open(story.path) as new:
        new.narrate(0, "OTHER")
        strike_entry(new, "OTHER")
    assert steps_kept(backups.folder_for(story.path)) == {0}
    library.remove(story.path, lambda path: not path.unlink())
    assert steps_kept(story.path.parent) == {2}


@pytest.mark.parametrize("when", ["closed", "open"])
def test_a_strike_reaches_the_backups_that_an_earlier_name_left_behind(story, when):
    story.file.back_up()
    renamed = story.path.with_stem("Porto")
    if when == "closed":
        story.close()
        story = Story.open(story.path.rename(renamed))
    else:
        vanish(story)
        story.file.save_as(renamed)
    with story:
        strike_entry(story, "REGRET")
    assert not any(b"REGRET" in held for held in files_in(renamed.parent).values())
    assert backups.stories_gone_from(renamed.parent) == []


def test_an_older_copy_under_another_name_is_offered_the_removed_storys_backup(swapped):
    swapped.close()
    renamed = swapped.path.rename(swapped.path.with_stem("Lisbon (conflicted copy)"))
    with Record.read(copies.rivals_of(renamed, Record.read).theirs.path) as backup:
        assert backup.step == 9


def test_a_copy_leaves_the_backups_of_a_story_that_is_still_there(story):
    story.close()
    before = backups.backups_of(story.path)
    Story.open(Path(shutil.copy(story.path, story.path.with_stem("Porto")))).close()
    assert backups.backups_of(story.path) == before


def test_a_removed_story_is_listed_until_its_backups_are_deleted(story):
    story.close()
    story.path.unlink()
    assert backups.stories_gone_from(story.path.parent) == [story.path]
    listed = library.describe(story.path)
    assert (listed.path, listed.cast) == (story.path, ("Mara", "Ines", "Tom"))
    assert "file has gone" in listed.problem
    forgotten = []
    library.remove(story.path, pytest.fail, forgotten.append)
    assert (forgotten, files_in(story.path.parent)) == ([story.uuid], {})


def test_removing_one_copy_leaves_the_recordings_of_another(swapped):
    swapped.close()
    path, forgotten = swapped.path, []
    older = Path(shutil.copy(path, path.with_stem("Older")))
    library.remove(older, lambda path: not path.unlink(), forgotten.append)
    assert forgotten == []
    library.remove(path, lambda path: not path.unlink(), forgotten.append)
    assert forgotten == [swapped.uuid]
