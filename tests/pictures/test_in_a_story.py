import shutil
from random import Random

import pytest

from coldopen import Session
from coldopen.demo import play_out
from coldopen.errors import DamagedStory, InvalidInput, SaveFailed, StoryError
from coldopen.journal.scenes import passages
from coldopen.service import StoryService
from coldopen.storage import backups, copies, library
from coldopen.story.record import Record
from coldopen.story.story import Story
from tests.pictures.samples import QUARTERS, card, holders, near, noise, quarters_of, saved
from tests.storage.faults import at_each_write, contents, edit, failures, vanish

MAP, REGRET = noise(1), noise(2)


@pytest.fixture
def service(new_story):
    return StoryService(new_story("agent-down"))


def handouts(record, who=None):
    return [p for p in passages(record.journal(who).scenes()) if p.picture]


def alone(path, tmp_path, monkeypatch):
    """The pictures in a file, as another computer would find them."""
    (tmp_path / "away").mkdir(exist_ok=True)
    with monkeypatch.context() as away:
        away.setenv("COLDOPEN_DATA", str(tmp_path / "away"))
        away.setenv("COLDOPEN_STORIES", str(tmp_path / "away"))
        with Record.read(shutil.copyfile(path, tmp_path / "away" / "copy")) as record:
            return [record.picture(p.picture, None) for p in handouts(record)]


def test_a_script_adds_a_handout(tmp_path):
    (file := tmp_path / "map.png").write_bytes(saved(card(), "PNG"))
    with Session.create(path := tmp_path / "a.coldopen", "agent-down", ["A", "B", "C"]) as session:
        session.add_picture(1, str(file), "The <b>map")
        session.add_picture(None, file)
        for seat, bad, caption in [(9, file, ""), (0, path, ""), (0, file, "x" * 30_000)]:
            with pytest.raises(InvalidInput):
                session.add_picture(seat, bad, caption)
    with Record.read(path) as record:
        first, second = handouts(record)
        assert [(p.speaker, p.text) for p in (first, second)] == [("B", "The <b>map"), ("", "")]
        assert near(quarters_of(record.copy().picture(second.picture, None).data), QUARTERS)


def test_memory_and_backups_hold_the_story_without_its_photos(service, tmp_path, monkeypatch):
    story = service.story
    service.pictures.add_handout(0, MAP)
    for _ in range(3):
        story.narrate(0, "More.")
        story.file.back_up()
    assert sorted(path.suffix for path in holders(tmp_path, MAP)) == [".coldopen", ".jpg"]
    with Record.read(story.path) as again:
        assert contents(again.file) == contents(story.file)
        assert MAP.data[1000:1024] not in again.file.database.serialize()
    assert alone(story.path, tmp_path, monkeypatch) == [MAP]


def test_a_handout_that_another_covered_is_seen_when_that_is_put_away(service):
    pictures = service.pictures
    first, deleted, last = (pictures.add_handout(n, MAP) for n in range(3))
    pictures.delete(deleted, 1)
    for photo in (last, first):
        assert pictures.shown.picture == photo
        pictures.hide(photo)
    assert not pictures.shown
    for photo in (first, last):
        pictures.show(photo)
    service.pause()
    service.pause(False)
    pictures.hide()
    assert not pictures.shown


def test_a_private_handout_is_seen_by_its_audience_until_one_of_them_shows_it(service):
    story, heard = service.story, []
    before = story.journal(None).scenes()
    service.listen(heard.append)
    photo = service.pictures.add_handout(0, MAP, "For your eyes", (2,))
    assert [who for who in (None, 0, 1, 2, 3) if story.picture(photo, who)] == [0, 2]
    assert [who for who in (None, 0, 1, 2, 3) if handouts(story, who)] == [0, 2]
    assert (story.journal(None).scenes(), story.journal(1).set_aside()) == (before, [])
    assert [change.kind for change in heard] == ["secret"]
    for who in (None, 1):
        with pytest.raises(InvalidInput):
            service.pictures.show(photo, who)
    service.pictures.show(photo, 2)
    assert (story.picture(photo, 1), service.pictures.shown) == (MAP, (photo, "For your eyes"))


@pytest.mark.parametrize("end", ["pause", "move", "delete", "strike", "hide"])
def test_what_takes_a_picture_off_the_display(service, end):
    story, seen = service.story, []
    service.listen(lambda change: change.kind == "pause" and seen.append(service.pictures.shown))
    photo = service.pictures.add_handout(0, MAP)
    service.narrate(1, "We talk about it.")
    assert service.pictures.shown == (photo, "")
    (handout,) = handouts(story)
    {
        "pause": lambda: (service.pause(), service.pause(False)),
        "move": lambda: service.play(None, "rename", {"seat": "0", "name": "Ines"}),
        "delete": lambda: service.editing.delete(handout.entry),
        "strike": lambda: service.strike(handout.text_id),
        "hide": service.pictures.hide,
    }[end]()
    assert service.pictures.shown is None
    assert not any(seen)
    assert (story.picture(photo, 0) is None) == (end in ("delete", "strike"))
    if end == "delete":
        assert [p.picture for p in story.journal(None).set_aside()] == [photo]
        service.editing.restore(handout.entry)
        assert story.picture(photo, None) == MAP


def test_a_move_never_takes_a_caption_for_its_words(service):
    service.pictures.add_handout(0, MAP, "A map.")
    assert service.story.entries.last_line(service.people[0], service.moment) is None


def test_a_strike_reaches_every_copy_and_backup(service, tmp_path, monkeypatch):
    story = service.story
    service.pictures.add_handout(0, MAP)
    service.pictures.add_handout(0, REGRET)
    story.file.back_up()
    twin, gone = library.duplicate(story.path), library.duplicate(story.path)
    with Story.open(gone) as other:
        other.narrate(0, "Play of its own, which is left in a backup.")
    gone.unlink()
    unplugged = story.path.read_bytes()
    assert len(holders(tmp_path, REGRET)) == 5
    service.strike(handouts(story)[1].text_id)
    assert holders(tmp_path, REGRET) == set()
    (back := tmp_path / "back.coldopen").write_bytes(unplugged)
    Story.open(back).close()
    assert holders(tmp_path, REGRET) == set()
    for path in (story.path, twin, back):
        assert alone(path, tmp_path, monkeypatch) == [MAP]
    again = service.pictures.add_handout(0, REGRET)
    with Record.read(story.path) as record:
        assert record.picture(again, None) == REGRET


@pytest.mark.parametrize(
    "fate", ["renamed", "moved", "restored", "spoilt", "deleted while open", "backup renamed"]
)
def test_photos_follow_their_story(service, tmp_path, monkeypatch, fate):
    story, path = service.story, service.story.path
    service.pictures.add_handout(0, MAP)
    if fate == "deleted while open":
        vanish(story)
        service.save_as(path := tmp_path / "saved.coldopen")
    story.close()
    if fate == "renamed":
        path = library.rename(path, "Lisbon")
    elif fate == "moved":
        (tmp_path / "there").mkdir()
        Story.open(path := path.rename(tmp_path / "there" / path.name)).close()
        assert holders(tmp_path, MAP) == holders(tmp_path / "there", MAP)
    elif fate == "restored":
        path.write_bytes(b"ruined")
        copies.restore(path, backups.backups_of(path)[0])
    elif fate == "spoilt":
        edit(path, "UPDATE photo_data SET data = x'00'")
        assert alone(path, tmp_path, monkeypatch) == [None]
        path = library.duplicate(path)
    elif fate == "backup renamed":
        Story.open(path := shutil.copyfile(backups.backups_of(path)[0], tmp_path / "b")).close()
    assert alone(path, tmp_path, monkeypatch) == [MAP]


def test_a_story_whose_drive_is_pulled_out_is_saved_with_its_photos(service, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "coldopen.storage.file.on_another_drive", lambda path: "stick" in path.parts
    )
    service.pictures.add_handout(0, MAP)
    (stick := tmp_path / "stick").mkdir()
    with Story.open(shutil.copyfile(service.story.path, stick / "a.coldopen")) as story:
        service.story.close()
        backups.discard(service.story.path)
        later = StoryService(story)
        later.pictures.add_handout(0, REGRET)
        vanish(story, folder=True)
        assert later.save_as(tmp_path / "saved.coldopen") == 0
    assert alone(story.path, tmp_path, monkeypatch) == [MAP, REGRET]


def test_removing_a_story_removes_its_photos(service, tmp_path):
    service.pictures.add_handout(0, MAP)
    service.story.close()
    library.remove(service.story.path, lambda path: not path.unlink())
    assert holders(tmp_path, MAP) == set()


def test_a_copy_with_a_picture_more_says_so(service, tmp_path):
    older = shutil.copyfile(service.story.path, tmp_path / "older.coldopen")
    service.pictures.add_handout(0, MAP)
    assert str(copies.rivals_of(older, Record.read).theirs.extra) == "1 picture"


def test_a_failed_write_saves_all_of_a_picture_or_none(service, tmp_path, monkeypatch):
    made = 0
    for failing in failures():
        try:
            with at_each_write(failing):
                service.pictures.add_handout(0, MAP)
            made += 1
        except SaveFailed:
            pass
        assert len(handouts(service.story)) == made
    assert alone(service.story.path, tmp_path, monkeypatch) == [MAP] * made


def test_a_story_with_photos_plays_on_after_it_is_opened_again(service):
    service.pictures.add_handout(0, MAP)
    service.story.close()
    with Story.open(service.story.path) as story:
        play_out(story, Random(1), 5)
        with Record.read(story.path) as again:
            assert contents(again.file) == contents(story.file)


def test_spoilt_bytes_in_a_story_with_photos_are_read_or_refused(service, tmp_path, thorough):
    play_out(service.story, Random(1), 3)
    photo = service.pictures.add_handout(0, MAP)
    whole, chance, outcomes = service.story.path.read_bytes(), Random(1), set()
    for _ in range(3000 if thorough else 40):
        spoilt, page = bytearray(whole), chance.randrange(len(whole) // 4096) * 4096
        spoilt[page + chance.randrange(-300, 20)] ^= 1 << chance.randrange(8)
        (path := tmp_path / "spoilt").write_bytes(spoilt)
        try:
            with Record.read(path) as record:
                assert (record.picture(photo, None) or MAP).data == MAP.data
            outcomes.add("read")
        except StoryError as error:
            outcomes.add(type(error).__name__)
    assert {"read", "DamagedStory"} <= outcomes and "OwnFault" not in outcomes


def test_a_name_that_could_be_a_path_is_damage(service):
    service.pictures.add_handout(0, MAP)
    service.story.close()
    edit(service.story.path, "UPDATE photos SET photo = 'photo:../../x'")
    with pytest.raises(DamagedStory):
        Record.read(service.story.path)


def test_photos_from_elsewhere_are_backed_up_during_play_and_not_on_opening(
    service, tmp_path, monkeypatch
):
    for seed in range(3):
        service.pictures.add_handout(0, noise(seed))
    service.story.close()
    shutil.rmtree(folder := backups.folder_for(service.story.path))
    monkeypatch.setattr("coldopen.storage.file._SECONDS_BETWEEN_PHOTOS", -1)
    with Story.open(service.story.path) as story:
        assert not list(folder.glob("*.jpg"))
        story.narrate(0, "More.")
        assert len(list(folder.glob("*.jpg"))) == 1
    assert len(list(folder.glob("*.jpg"))) == 3
