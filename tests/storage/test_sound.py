"""A story that is known to be sound opens as it would if it were checked again."""

import shutil
from contextlib import suppress
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.engine.events import SceneOpened
from coldopen.errors import DamagedStory, IllegalMove, StoryError
from coldopen.export.summary import describe_story
from coldopen.games import GAMES
from coldopen.pictures import photos
from coldopen.service import StoryService
from coldopen.service.recap import recap_of
from coldopen.storage import library, reading, sound
from coldopen.storage.filesystem import data_folder
from coldopen.story.record import Record
from coldopen.story.story import Story
from tests.pictures.samples import card, saved
from tests.storage import fuzz
from tests.storage.faults import edit


@pytest.fixture(autouse=True)
def always_checked():
    """Here alone, what is closed is remembered."""


@pytest.fixture
def path(new_story):
    with new_story("agent-down") as story:
        play_out(story, Random(1), 8)
    return story.path


def is_known(path):
    with suppress(StoryError):
        memory, known = reading.load(path)
        memory.close()
        return known
    return False


def as_read(path, afresh):
    with Record.read(path, afresh=afresh) as record:
        seen = [(record.view(who), record.journal(who).scenes()) for who in (None, 0, 1)]
        return seen, record.whos_who().now, recap_of(record)


def change(story, rng, kind):
    service = StoryService(story)
    play_out(story, rng, story.step + rng.randrange(1, 9))
    service.narrate(0, "Some words. " * rng.choice((1, 900)))
    with suppress(IllegalMove):
        match kind:
            case 0:
                service.undo()
            case 1:
                service.rewind(rng.randrange(story.step))
            case 2:
                service.strike(rng.choice(story.journal(None).typed())[0])
            case 3:
                service.play(None, "no such move")
            case 4:
                service.pictures.add_handout(0, photos.read(saved(card())).made())


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES)))
def test_whatever_was_played_is_known_and_reads_the_same(new_story, seed, game, thorough):
    rng, story = Random(seed), new_story(game)
    for kind in rng.sample([*range(5)] * (rounds := 8 if thorough else 1), 5 * rounds):
        with story:
            change(story, rng, kind)
        assert is_known(story.path)
        assert as_read(story.path, afresh=False) == as_read(story.path, afresh=True)
        story = Story.open(story.path)
        steps, last = story.steps, story.step
        openings, keys = steps.openings(last), {event.key for event in steps.head.events}
        events = [(at, n, e) for at in range(last + 1) for n, e in enumerate(steps[at].events)]
        assert openings == [(at, steps[at].id, n) for at, n, e in events if type(e) is SceneOpened]
        assert {at for at, _, e in events if e.key in keys} <= set(steps.mentioning(keys, 0, last))
    story.close()


@pytest.mark.parametrize("photo", [False, True])
def test_a_spoilt_story_is_known_only_if_it_passes_every_check_and_reads_the_same(
    path, photo, thorough
):
    with Story.open(path) as story:
        if photo:
            StoryService(story).pictures.add_handout(0, photos.read(saved(card())).made())
    whole, read, strange = path.read_bytes(), as_read(path, afresh=True), 0
    assert is_known(path)
    for rng in map(Random, range(1000 if thorough else 20)):
        path.write_bytes(whole)
        rng.choice((fuzz.flip_bits, fuzz.move_bytes, fuzz.change_some_json))(path, rng)
        if is_known(path):
            assert as_read(path, afresh=True) == read
        else:
            strange += 1
    assert strange > 4


def test_damage_that_comes_while_a_story_is_open_is_not_vouched_for(path):
    with Story.open(path) as story:
        edit(path, "UPDATE steps SET state = x'789c00' WHERE id = 2")
        story.retitle("Played on")
    with pytest.raises(DamagedStory):
        Story.open(path)


def test_renaming_a_story_from_elsewhere_does_not_vouch_for_it(path):
    edit(path, "UPDATE steps SET events = '[1]' WHERE id = 2")
    with pytest.raises(DamagedStory):
        Story.open(library.rename(path, "Renamed"))


def test_the_check_command_takes_nothing_on_trust(path, monkeypatch):
    edit(path, "UPDATE steps SET inputs = '1' WHERE id = 2")
    monkeypatch.setattr(sound, "is_known", lambda _: True)
    with pytest.raises(DamagedStory):
        describe_story(path)


def test_a_list_that_is_garbled_or_cannot_be_written_costs_only_a_check(path):
    (data_folder() / "sound.txt").write_bytes(b"\xff\0")
    assert not is_known(path)
    Story.open(path).close()
    assert is_known(path)
    shutil.rmtree(data_folder())
    data_folder().touch()
    Story.open(path).close()
    assert not is_known(path)


def test_a_story_with_photos_opens_though_a_bit_has_made_its_schema_a_blob(path):
    with Story.open(path) as story:
        StoryService(story).pictures.add_handout(0, photos.read(saved(card())).made())
    whole = as_read(path, afresh=True)
    edit(path, "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = CAST(sql AS BLOB)")
    assert as_read(path, afresh=True) == whole
