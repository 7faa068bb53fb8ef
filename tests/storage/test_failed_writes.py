"""Each kind of change meets a failure, and a crash, at every one of its writes."""

import itertools
import shutil
from contextlib import closing, suppress
from random import Random

import pytest

from coldopen.bots import random_move
from coldopen.demo import play_out
from coldopen.errors import SaveFailed, StoryError
from coldopen.games import GAMES
from coldopen.service import LAPTOP, StoryService
from coldopen.storage import backups, copies, folders, library
from coldopen.storage.file import StoryFile
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.service.hands import delete_entry, edit_entry
from tests.storage.faults import at_each_write, contents, failures, files_in

REGRET = "Words that somebody wishes unsaid."


def move(story):
    chosen = random_move(story, Random(1))
    story.play(chosen.seat, chosen.offer_id, chosen.values)


def draft(story):
    service = StoryService(story)
    service.box(LAPTOP).type("Half a thou")
    if not service.flush():
        raise SaveFailed(service.save_problem)


def regret(story):
    return story.file.rows("SELECT entries.* FROM entries ORDER BY id DESC")[0]


CHANGES = {
    "move": move,
    "entry": lambda story: story.narrate(0, "A long night."),
    "edit": lambda story: edit_entry(story, regret(story)["id"], "Second thoughts."),
    "delete": lambda story: delete_entry(story, regret(story)["id"]),
    "scene name": lambda story: story.entries.name_scene(story.entries.open_scene(), "Lisbon"),
    "draft": draft,
    "undo": Story.undo,
    "redo": Story.redo,
    "rewind": lambda story: story.rewind(1, fresh=True),
    "title": lambda story: story.retitle("Another name"),
    "strike": lambda story: story.strike(regret(story)["text"]),
    "backup": lambda story: (story.narrate(0, "Then it is backed up."), story.file.back_up()),
    "save as": lambda story: story.file.save_as(story.path.with_name("elsewhere.coldopen")),
}


@pytest.fixture
def fresh(new_story, tmp_path, monkeypatch):
    """Gives copies of a story that can be undone and redone, each in a folder of its own."""
    with new_story("agent-down") as story:
        play_out(story, Random(1), 2)
        story.narrate(1, REGRET)
        for name in ("Mara", "Ines"):
            story.play(None, "rename", {"seat": "0", "name": name})
        story.undo()
    numbers = itertools.count()

    def copy():
        path = tmp_path / str(next(numbers)) / "story.coldopen"
        monkeypatch.setenv("COLDOPEN_DATA", f"{path.parent} data")  # as on another computer
        shutil.copytree(backups.folder_for(story.path), backups.folder_for(path))
        return shutil.copyfile(story.path, path)

    return copy


def on_disk(path):
    with closing(StoryFile.read(path)) as file:
        return contents(file)


def as_shown(story):
    return contents(story.file), story.path, story.step, story.view(0), story.journal(0).scenes()


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("change", "lasting"),
    [(change, False) for change in CHANGES] + [(c, True) for c in ("move", "strike", "save as")],
)
def test_a_change_is_made_and_saved_or_it_is_neither(fresh, change, lasting):
    refused = 0
    for failing in failures(lasting):
        with Story.open(fresh()) as story:
            before, backed_up = as_shown(story), files_in(backups.folder_for(story.path))
            try:
                with at_each_write(failing):
                    CHANGES[change](story)
            except SaveFailed as error:
                refused += 1
                assert ".coldopen was not saved: " in str(error)
                assert as_shown(story) == before
                assert on_disk(story.path) == before[0]
                assert files_in(backups.folder_for(story.path)) == backed_up
                CHANGES[change](story)  # there is room again
            assert as_shown(story) != before
            assert on_disk(story.path) == contents(story.file)
            assert lasting or not list(story.path.parent.rglob("*.part"))
    assert refused > 2


@pytest.mark.parametrize("change", ["move", "entry", "rewind", "strike", "backup"])
def test_a_crash_at_any_write_leaves_the_story_before_or_after(
    fresh, change, tmp_path, monkeypatch
):
    moments = []
    with Story.open(path := fresh()) as story:
        before = contents(story.file)
        with at_each_write(lambda: moments.append(files_in(path.parent))):
            CHANGES[change](story)
        after = contents(story.file)
    assert len(moments) > 5
    for number, files in enumerate(moments):
        folder = tmp_path / f"crash {number}"
        monkeypatch.setenv("COLDOPEN_DATA", f"{folder} data")
        for file, held in files.items():
            copy = folder / file.relative_to(path.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(held)
        with Story.open(folder / path.name) as story:
            found = contents(story.file)
            assert found in (before, after)
            story.narrate(0, "And on we go.")
        assert all(map(on_disk, backups.backups_of(story.path)))
        if change == "strike" and found == after:
            assert not any(REGRET.encode() in held for held in files_in(folder).values())


def test_a_backup_that_a_strike_could_not_delete_goes_at_the_next_chance(fresh):
    for failing in failures():
        with Story.open(path := fresh()) as story, suppress(SaveFailed):
            with at_each_write(failing):
                CHANGES["strike"](story)
            story.close()
            assert not any(REGRET.encode() in held for held in files_in(path.parent).values())


@pytest.mark.parametrize("game", GAMES)
def test_a_story_is_started_whole_or_not_at_all(tmp_path, game):
    for failing in failures():
        path = tmp_path / f"{failing.write}.coldopen"
        try:
            with at_each_write(failing):
                Story.create(path, Setup(game, ["A", "B", "C"])).close()
        except SaveFailed:
            assert not path.exists()
        else:
            with Record.read(path) as record:
                assert record.players == ["A", "B", "C"]


@pytest.mark.parametrize("chore", [lambda path: library.rename(path, "Renamed"), library.duplicate])
def test_no_failure_in_the_library_loses_a_story(fresh, chore):
    for failing in failures():
        steps = on_disk(path := fresh())["steps"]
        with suppress(StoryError), at_each_write(failing):
            chore(path)
        (kept,) = folders.stories_in(path.parent)
        for story in (kept, *folders.stories_in(folders.stories_folder())):
            assert on_disk(story)["steps"] == steps


def test_no_failure_in_a_restore_loses_the_damaged_file_or_the_backup(fresh):
    for failing in failures():
        path = fresh()
        path.write_bytes(damaged := path.read_bytes()[:9000])
        backup = backups.backups_of(path)[0]
        with suppress(SaveFailed), at_each_write(failing):
            copies.restore(path, backup)
        assert damaged in files_in(path.parent).values()
        assert path.read_bytes() in (damaged, backup.read_bytes())
