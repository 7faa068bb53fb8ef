"""A struck passage is gone from every byte that the app keeps."""

from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.storage import backups
from coldopen.storage.filesystem import atomic_write
from coldopen.story.record import Record
from tests.service.hands import delete_entry, edit_entry, type_in
from tests.storage.faults import files_in
from tests.systems.needs import windows_lacks


def holds(story, words):
    return any(words.encode() in held for held in files_in(story.path.parent).values())


def text_of(story, entry):
    return story.file.value("SELECT text FROM entries WHERE id = ?", entry)


@pytest.mark.parametrize("length", [1, 60, 1500], ids=["a line", "a paragraph", "many pages"])
def test_a_struck_passage_leaves_the_file_its_revisions_its_draft_and_the_backups(
    new_story, length
):
    story, first, second = new_story("agent-down"), "FIRSTWORDS ", "LATERWORDS "
    for typed in range(1, 4):
        type_in(story, "journal", first * (length * typed // 3))
    entry = story.entries.add(None, first * length, draft="journal")
    story.file.back_up()
    play_out(story, Random(1), 12)
    edit_entry(story, entry, second * length, None)
    type_in(story, "another", second * length)
    story.narrate(0, "INNOCENT")
    story.file.back_up()
    (backups.folder_for(story.path) / ".left-by-a-crash.part").write_bytes(story.path.read_bytes())
    crashed = atomic_write(story.path)  # entered and never left
    crashed.__enter__().write_text(first)
    assert holds(story, first)
    assert holds(story, second)

    story.strike(text_of(story, entry))
    assert not holds(story, first)
    assert not holds(story, second)
    (backup,) = backups.backups_of(story.path)
    play_out(story, Random(1))
    for path in (story.path, backup):
        with Record.read(path) as record:
            told = passages(record.journal(None).scenes())
        assert [passage.entry for passage in told if passage.struck] == [entry]
        assert "INNOCENT" in [passage.text for passage in told]


def test_the_same_words_are_struck_where_they_were_set_aside_but_not_where_they_stand(new_story):
    story = new_story("agent-down")
    delete_entry(story, story.narrate(0, "REGRET"))
    story.play(0, "fall")
    story.narrate(0, "REGRET")
    story.undo()
    yes, _ = story.narrate(0, "Yes."), story.narrate(1, "Yes.")
    story.strike(text_of(story, story.narrate(0, "REGRET")))
    story.strike(text_of(story, yes))
    assert not holds(story, "REGRET")
    assert [p.text for p in passages(story.journal(None).scenes()) if not p.struck] == ["Yes."]


def test_a_short_name_empties_the_drafts_that_hold_it_as_a_word(new_story):
    story = new_story("agent-down")
    for key, words in {"holds": "It was BOB’s idea.", "other": "A bobsleigh, a kabob."}.items():
        type_in(story, key, words)
    story.strike(text_of(story, story.narrate(0, "Bob")))
    assert list(map(story.entries.draft, ("holds", "other"))) == ["", "A bobsleigh, a kabob."]


def test_the_same_words_are_struck_from_another_entrys_earlier_wordings(new_story):
    story = new_story("agent-down")
    mended = story.narrate(0, "REGRET")
    for words in ("Innocent", "Blameless"):
        edit_entry(story, mended, words, None)
    story.strike(text_of(story, story.narrate(1, "REGRET")))
    assert not holds(story, "REGRET")
    assert story.texts.wordings(text_of(story, mended)) == ["Innocent", "Blameless"]


def words_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [words for item in value for words in words_in(item)]
    return [value] if isinstance(value, str) and value.strip() else []


@pytest.mark.parametrize("game", [game.id for game in GAMES.values() if game.pack_noun])
def test_striking_a_packs_words_takes_them_from_the_pack_and_the_story_still_opens(
    new_story, game, thorough
):
    story = new_story(game)
    words = sorted(set(words_in(story.rules.pack.model_dump(mode="json"))), key=len)
    prose = [each for each in words if " " in each]
    for struck in words if thorough else [*words[:8], *prose[-4:]]:
        story.strike(text_of(story, story.narrate(0, struck)))
    with Record.read(story.path) as record:
        left = words_in(record.rules.pack.model_dump(mode="json"))
    assert not set(left) & set(prose if thorough else prose[-4:])


def test_a_private_story_stays_private(new_story):
    windows_lacks("file modes")
    story = new_story("agent-down")
    story.path.chmod(0o600)
    story.strike(text_of(story, story.narrate(0, "REGRET")))
    for path in (story.path, *backups.backups_of(story.path)):
        assert path.stat().st_mode & 0o777 == 0o600
