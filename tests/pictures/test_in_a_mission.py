import tomllib

import pytest
from PIL import Image

from coldopen.engine.boards import Edit
from coldopen.errors import InvalidInput
from coldopen.games import GAMES
from coldopen.packs import shelf
from coldopen.packs.reading import read_any_pack, read_photos
from coldopen.packs.workshop import PackDraft
from coldopen.pictures import Picture, photos
from coldopen.service import StoryService
from coldopen.storage import backups
from coldopen.story.record import Record
from tests.export.readers import export
from tests.games.dtyb.mission import Mission
from tests.pictures.samples import card, holders, noise, saved

FACE, SPARE = noise(1), noise(2)
DTYB = GAMES["dtyb"]


def written(*pictures):
    """A stock mission, whose first person is given each picture in turn."""
    draft = PackDraft.copy(read_any_pack(DTYB.packs[0]))
    draft.edit(Edit(kind="add", section="people", text="Edith Vane"))
    key = draft.board().section("people").cards[-1].key
    for picture in pictures:
        photo = draft.add_photo(picture)
        draft.edit(Edit(kind="picture", section="people", card=key, text=photo))
        draft.save()
    return draft.files.path, photo


def enter(service):
    key = service.boards.of(0).section("people").cards[-1].key
    service.boards.change(0, Edit(kind="enter", section="people", card=key))


def test_a_mission_with_photos_is_one_plain_toml_file():
    path, photo = written(SPARE, FACE)
    assert list(path.parent.iterdir()) == [path]
    assert len(tomllib.loads(path.read_text("utf-8"))["photos"]) == 1
    assert read_photos(path) == {photo: FACE.data}
    copy = PackDraft.copy(read_any_pack(path), path)
    copy.save()
    assert PackDraft.open(copy.files.path, DTYB).picture(photo) == FACE


def test_photos_do_not_count_towards_the_limit_on_words_and_outlast_notepad():
    large = photos.read(saved(Image.effect_noise((1300, 1300), 90))).made()
    path, photo = written(large)
    assert path.stat().st_size > 1_000_000
    pack = read_any_pack(path)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert (read_any_pack(path), read_photos(path)) == (pack, {photo: large.data})


def test_a_damaged_photo_is_named_by_its_line_and_can_be_left_out(new_story):
    path, photo = written(FACE)
    *words, last = path.read_text("utf-8").splitlines()
    path.write_text("\n".join((*words, last[:-20] + '"')), "utf-8")
    with pytest.raises(InvalidInput, match=f"line {len(words) + 1}: this photo is damaged"):
        read_any_pack(path)
    path.write_text("\n".join(words), "utf-8")
    assert new_story("dtyb", pack=path).picture(photo, 0) is None


def test_a_file_that_holds_something_else_for_a_photo_starts_no_story(new_story):
    path, _ = written(Picture(saved(card(), "PNG"), 96, 64))
    with pytest.raises(InvalidInput, match="not made by Cold Open"):
        new_story("dtyb", pack=path)


def test_a_prepared_photo_is_controls_until_its_person_appears(new_story, tmp_path):
    path, photo = written(FACE)
    service = StoryService(story := new_story("dtyb", pack=path))
    path.unlink()
    assert [who for who in (None, 0, 1) if story.picture(photo, who)] == [0]
    assert not service.pictures.strikable()
    enter(service)
    with Record.read(story.path) as record:
        assert record.picture(photo, None) == story.picture(photo, 1) == FACE
    again = shelf.pack_to_play_again(DTYB, story.pack, story.photos.data)
    assert read_photos(again) == {photo: FACE.data}
    other = new_story("dtyb", pack=again)
    other.close()
    service.strike(*service.pictures.strikable())
    assert new_story("dtyb", pack=again).picture(photo, 0) is None
    assert holders(tmp_path, FACE) == set()


def test_a_portrait_carries_on_through_a_campaign(new_story):
    service = StoryService(first := new_story("dtyb"))
    key = service.figures.add("person", "Edith Vane")
    assert "A portrait of Edith Vane" in [each.label for each in service.pictures.purposes()]
    service.pictures.give(key, FACE)
    service.play(None, "end_story")
    kept = first.carry_overs()
    first.close()
    backups.discard(first.path)
    second = new_story(
        "dtyb", carry_overs=[each for each in kept if each.background and not each.gone]
    )
    (edith,) = (one for one in second.whos_who().people if one.name == "Edith Vane")
    assert second.picture(edith.picture, None) == FACE


def test_a_private_handout_is_not_let_out_as_a_portrait(new_story):
    service = StoryService(new_story("dtyb"))
    photo = service.pictures.add_handout(1, FACE, audience=(2,))
    service.figures.set_picture(service.figures.add("person", "Edith Vane"), photo)
    assert service.story.picture(photo, None) is None


def test_an_objectives_photo_is_its_backdrop_from_the_orders_on(new_story):
    draft = PackDraft.copy(read_any_pack(DTYB.packs[0]))
    key, photo = draft.board().section("objectives").cards[0].key, draft.add_photo(FACE)
    draft.edit(Edit(kind="picture", section="objectives", card=key, text=photo))
    draft.save()
    mission = Mission(story := new_story("dtyb", pack=draft.files.path))
    for seat in list(mission.state.waiting):
        mission.play(seat, "enlist", {"name": f"Agent {seat}"})
    assert not story.picture(photo, None)
    mission.play(0, "orders")
    place = story.whos_who().now.place
    assert story.picture(place.picture, None) == FACE
    assert story.picture(place.drawn, None).mime == "image/svg+xml"
    assert b"data:image/jpeg" in export(story, ".html")
