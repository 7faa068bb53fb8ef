from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.errors import InvalidInput, SaveFailed, StoryInUse
from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.service import StoryService
from coldopen.storage import backups, folders, library
from coldopen.storage.folders import stories_in
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen.words import only
from coldopen.words.search import folded
from tests.service.hands import delete_entry, press, type_in
from tests.storage.faults import edit, files_in


@pytest.fixture
def path(new_story):
    with new_story("agent-down", ["Zoë", "<b>Q</b>", "Tom"], title="Lisbon") as story:
        story.file.save_as(folders.new_story_path("Lisbon"))
        play_out(story, Random(1), 8)
    edit(story.path, "UPDATE story SET played = '2020-05-01T20:00:00+00:00'")
    return story.path


@pytest.mark.parametrize("game", GAMES)
def test_a_listing_says_what_the_table_would(new_story, game):
    story = new_story(game, ["Zoë", "<b>Q</b>", "Tom"], title="Lisbon")
    play_out(story, Random(1), 12)
    story.play(None, "rename", {"seat": "2", "name": "Thomas"})
    listed = library.describe(story.path)
    assert (listed.title, listed.game_title) == ("Lisbon", GAMES[game].title)
    assert (listed.cast, listed.progress) == (("Zoë", "<b>Q</b>", "Thomas"), story.view(None).stage)
    story.play(None, "end_story")
    assert library.describe(story.path).progress == "Finished"


def test_the_latest_story_is_listed_first_and_nothing_but_stories_is(path):
    copy = library.duplicate(path)
    for name in ("notes.txt", "._Lisbon.coldopen", "Lisbon.damaged"):
        path.with_name(name).write_text("Not a story")
    listed = sorted(map(library.describe, stories_in(path.parent)), key=lambda each: each.played)
    assert [each.path for each in listed] == [path, copy]
    assert stories_in(path.parent / "missing") == []


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("../../etc/passwd", "etcpasswd"),
        ('Who: "me"?', "Who me"),
        ("...", "Story"),
        ("NUL", "Story NUL"),
        ("東京" * 30, "東京" * 20),
        ("100% #1", "100% #1"),
    ],
)
def test_any_title_makes_a_usable_file_name(path, title, stem):
    renamed = library.rename(path, title)
    assert renamed == path.with_name(f"{stem}.coldopen")
    with Story.open(renamed) as story:
        assert story.title == title


def test_a_search_covers_the_public_journal_whatever_the_case_or_accents(path):
    with Story.open(path) as story:
        story.narrate(0, "The CAFÉ isn’t open.")
        story.entries.name_scene(story.entries.open_scene(), "Trieste")
        delete_entry(story, story.narrate(0, "deletedword"))
        type_in(story, "journal", "draftword")
        secret = story.texts.add("secretword", only(0))
        story.entries.add(None, secret)
    words = library.searchable(library.describe(path))
    for query in ("lisbon", "ZOE", "agent down", "cafe isn't", "trieste", "<b>q"):
        assert folded(query) in words
    assert not any(hidden in words for hidden in ("deletedword", "draftword", "secretword"))


@pytest.mark.parametrize("move", ["buy:event", "clue:"])
def test_a_search_misses_a_deleted_element_or_clue_in_each_of_its_wordings(new_story, move):
    story = new_story("hangover", 3, options={"holiday_rounds": 2, "blackout_rounds": 3})
    while not (
        found := [(w, o) for w in range(3) for o in story.offers(w) if o.id.startswith(move)]
    ):
        play_out(story, Random(story.step), story.step + 1)
    (who, offer), service = found[0], StoryService(story)
    service.narrate(who, "A llama in the lift")
    press(service, who, offer.id)
    assert "llama" in library.searchable(library.describe(story.path))
    delete_entry(service, passages(story.journal(None).scenes())[-1].entry)
    assert "llama" not in library.searchable(library.describe(story.path))


def test_renaming_keeps_the_date_and_the_backups_and_replaces_nothing(path):
    path.with_name("Vienna.coldopen").write_text("Somebody’s")
    renamed = library.rename(path, "  Vienna ")
    assert renamed.name == "Vienna 2.coldopen"
    assert path.with_name("Vienna.coldopen").read_text() == "Somebody’s"
    listed = library.describe(renamed)
    assert (listed.title, listed.played.year) == ("Vienna", 2020)
    assert len(backups.backups_of(renamed)) == 2
    assert not path.exists()
    assert not backups.folder_for(path).exists()


@pytest.mark.parametrize("title", ["", "  ", "x" * 61])
def test_a_title_that_cannot_be_used_changes_nothing(path, title):
    before = files_in(path.parent)
    with pytest.raises(InvalidInput, match="The title"):
        library.rename(path, title)
    assert files_in(path.parent) == before


def test_a_duplicate_is_a_story_of_its_own(path):
    before = path.read_bytes()
    with Story.open(library.duplicate(path)) as copy, Record.read(path) as original:
        assert (copy.title, copy.path.name) == ("Lisbon (copy)", "Lisbon (copy).coldopen")
        assert copy.uuid != original.uuid
        assert copy.journal(0).scenes() == original.journal(0).scenes()
        play_out(copy, Random(1))
    assert path.read_bytes() == before
    assert library.duplicate(path).name == "Lisbon (copy) 2.coldopen"


def test_an_open_story_can_be_duplicated_but_not_renamed_or_removed(path):
    with Story.open(path):
        assert library.duplicate(path).exists()
        with pytest.raises(StoryInUse):
            library.rename(path, "Vienna")
        with pytest.raises(StoryInUse):
            library.remove(path, pytest.fail)


def test_backups_go_only_once_the_story_is_in_the_trash(path, tmp_path):
    before = files_in(path.parent)
    with pytest.raises(SaveFailed, match="no trash"):
        library.remove(path, lambda _: False)
    assert files_in(path.parent) == before
    library.remove(path, lambda found: found.rename(tmp_path / "trashed"))
    assert files_in(path.parent) == {}
    assert library.describe(tmp_path / "trashed").title == "Lisbon"
