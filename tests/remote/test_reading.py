"""The laptop keeps sending a scene that a phone is reading."""

from random import Random

import pytest

from coldopen.bots import sensible_move


def scenes_on(phone):
    return [scene["id"] for scene in phone.latest["journal"]["scenes"]]


def play_to_scene(service, count, rng):
    story = service.story
    while len(scenes := story.journal(None).scenes()) < count:
        move = sensible_move(story, [*story.state.seats, None], rng)
        service.play(move.seat, move.offer_id, move.values)
    return [scene.id for scene in scenes]


@pytest.fixture
def table(rig):
    return rig(players=3)


def test_a_scene_that_is_being_read_stays_even_over_a_lost_link(table):
    reader, other, rng = table.seat(0), table.seat(1), Random(1)
    _, second = play_to_scene(table.laptop, 2, rng)
    reader.say(reader.seated("reading", scene=second))
    scenes = play_to_scene(table.laptop, 6, rng)
    assert (scenes_on(reader), scenes_on(other)) == (scenes[1:], scenes[-2:])

    key = reader.latest["seated"]["key"]
    for seat_key, expected in ((key, scenes[1:]), ("another_story", scenes[-2:])):
        back = table.phone()
        back.say({"type": "hello", "token": reader.token, "seat_key": seat_key, "reading": second})
        assert sum('"journal"' in text for text in back.raw) == 1
        assert scenes_on(back) == expected

    reader.say(reader.seated("reading", scene=None))
    assert play_to_scene(table.laptop, 7, rng)[2:] == scenes_on(reader)


@pytest.mark.parametrize(("scene", "kept"), [("0.0", 4), ("9999999.0", 2)])
def test_a_scene_that_is_not_there_keeps_those_that_would_follow_it(table, scene, kept):
    phone = table.seat(0)
    phone.say(phone.seated("reading", scene=scene))
    assert play_to_scene(table.laptop, 4, Random(1))[-kept:] == scenes_on(phone)
