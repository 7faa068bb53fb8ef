"""Pictures to and from phones, as the room sees them."""

import base64

from coldopen.journal.scenes import passages
from tests.pictures.samples import QUARTERS, card, near, noise, quarters_of, saved, tagged

MAP = noise()
PHOTO = saved(card(), exif=tagged())
AS_HANDOUT = {"upload": "one", "use": "handout", "tinted": True}


def part(phone, at, end=None, data=PHOTO):
    sent = base64.b64encode(data[at:end]).decode()
    phone.say(phone.seated("photo", upload="one", size=len(data), at=at, data=sent))
    return phone.latest["reply"]


def fetch(phone, value):
    assert not phone.say(phone.seated("pictures", values=[value]))
    return phone.latest["picture"]["attached"] or None


def act(phone, action, photo):
    return phone.say(phone.seated("handout", action=action, picture=photo))


def test_a_photo_goes_on_from_where_a_link_broke_and_is_added_once(rig):
    room = rig()
    phone = room.seat(1)
    assert part(phone, 0, 300)["received"] == 300
    phone.hang_up()
    phone = room.phone(phone.token)
    assert [part(phone, at, 500)["received"] for at in (0, 400, 300)] == [300, 300, 500]
    keep = phone.seated("keep photo", caption="The lair", **AS_HANDOUT)
    for early in (phone.seated("preview", **AS_HANDOUT), keep):
        phone.say(early)
        assert phone.latest["reply"]["received"] == 0
    part(phone, 500)
    assert not phone.says([phone.seated("preview", **AS_HANDOUT), keep, keep])
    (handout,) = passages(room.story.journal(None).scenes())
    assert (handout.speaker, handout.text) == (room.story.players[1], "The lair")
    sent = fetch(room.seat(2), handout.picture)
    assert sent == phone.latest["preview"]["attached"]
    assert near(quarters_of(sent), QUARTERS) and b"SpyPhone" not in sent


def test_what_is_no_photo_or_is_too_large_is_refused(rig):
    phone = rig().seat(1)
    part(phone, 0, data=b"%PDF")
    phone.say(phone.seated("preview", **AS_HANDOUT))
    assert "not a JPEG" in phone.latest["preview"]["error"]
    assert "100 MB" in phone.say(phone.seated("photo", upload="b", size=10**9, at=0, data=""))
    assert "not understood" in phone.say(phone.seated("photo", upload="b", size=9, at=0, data="é"))


def test_a_private_handout_reaches_its_phone_and_no_other_hears_a_word(rig):
    room = rig()
    first, second, *_ = room.seat_everyone()
    before = len(first.raw)
    photo = room.laptop.pictures.add_handout(None, MAP, "Burn after reading", (1,))
    assert first.raw[before:] == []
    assert second.latest["pictures"]["private"][0]["text"] == "Burn after reading"
    assert (fetch(first, photo), fetch(second, photo)) == (None, MAP.data)
    assert act(first, "show", photo) and act(first, "delete", photo)
    assert room.phone().say(second.seated("pictures", values=[photo]))
    assert not act(second, "show", photo)
    assert (fetch(first, photo), first.latest["pictures"]["shown"]) == (MAP.data, photo)
    assert second.latest["pictures"]["private"] == []


def test_a_private_handout_is_deleted_as_quietly_as_it_came(rig):
    room = rig()
    first, second, *_ = room.seat_everyone()
    photo, before = room.laptop.pictures.add_handout(2, MAP, audience=(1,)), len(first.raw)
    assert not act(second, "delete", photo)
    assert (first.raw[before:], fetch(second, photo)) == ([], None)


def test_any_phone_shows_or_puts_away_and_only_the_givers_deletes(rig):
    room = rig()
    giver, other, *_ = room.seat_everyone()
    photo = room.laptop.pictures.add_handout(0, MAP)
    assert fetch(other, "portrait:7").startswith(b"<svg") and fetch(other, photo)
    assert not act(other, "hide", photo) and not room.laptop.pictures.shown
    assert not act(other, "show", photo) and room.laptop.pictures.shown
    other.say(other.seated("pause"))
    assert not room.laptop.pictures.shown and "paused" in act(giver, "show", photo)
    assert "someone else’s" in act(other, "delete", photo)
    assert not act(giver, "delete", photo)
    assert (other.latest["pictures"]["gone"], fetch(other, photo)) == ([photo], None)
