"""The case file on a phone, from the real server."""

from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.story.story import Story
from tests.export.campaign import MARK, SECRETS, begin, finish
from tests.export.readers import Page, export
from tests.remote.clients import on_a_loop, serving
from tests.remote.rig import Rig
from tests.saves.records import old_library


def offer(phone):
    return phone.latest["case file"]["offer"]


async def fetch(site, offered):
    """On a link that has no seat, as after the story has closed."""
    return await (await site.connect()).case_file(offered)


@on_a_loop
async def test_every_seat_can_take_the_file_and_it_has_none_of_the_plan(tmp_path):
    with finish(begin("Глубина")) as story:
        table = Rig(story, tmp_path / "settings")
        first, *others = map(offer, table.seat_everyone())
        assert others == [first] * len(others)
        async with serving(table) as site:
            file = await fetch(site, first)
        assert all(secret.encode() in export(story, ".html", secrets=True) for secret in SECRETS)
    assert (file["name"], MARK.encode() in file["attached"]) == ("Глубина.html", False)
    assert "Told in Глубина" in Page(file["attached"].decode()).text


@pytest.mark.parametrize("game", GAMES)
@on_a_loop
async def test_a_story_ended_in_mid_hand_gives_the_public_file(rig, game):
    table = rig(game, GAMES[game].usual_players)
    play_out(table.story, Random(2), 14)
    phone = table.seat(0)
    table.laptop.play(None, "end_story")
    async with serving(table) as site:
        page = (await fetch(site, offer(phone)))["attached"]
    assert page == export(table.story, ".html") != export(table.story, ".html", secrets=True)


@on_a_loop
async def test_it_is_for_seated_phones_once_the_story_is_over_and_follows_the_story(rig):
    table = rig()
    phone, stranger = table.seat(0), table.phone()
    stranger.say({"type": "code", "code": table.room.code.text})
    table.laptop.narrate(0, "REGRETTED")
    assert offer(phone) is None
    table.laptop.play(None, "end_story")
    offered = offer(phone)
    assert offered["key"] not in "".join(stranger.raw)
    async with serving(table) as site:
        assert b"REGRETTED" in (await fetch(site, offered))["attached"]
        for key, suffix in (("guess", ".html"), (offered["key"], ".json"), (phone.token, ".html")):
            assert "no longer" in stranger.say({"type": "case file", "key": key, "suffix": suffix})
        table.laptop.strike(table.story.journal(None).typed()[0][0])
        assert offer(phone) != offered
        table.laptop.narrate(0, "LAST WORDS")
        page = (await fetch(site, offered))["attached"]
        assert (b"REGRETTED" in page, b"LAST WORDS" in page) == (False, True)
        table.laptop.undo()
        assert (offer(phone), "not ready" in (await fetch(site, offered))["error"]) == (None, True)
        table.laptop.play(None, "end_story")
        table.room.attach(None)
        table.story.close()
        assert b"LAST WORDS" in (await fetch(site, offered))["attached"]


@on_a_loop
async def test_a_phone_gets_no_book_whose_words_may_have_been_struck(tmp_path):
    with Story.open(old_library() / "Deep Water.coldopen") as story:  # its sequel struck one
        table = Rig(story, tmp_path / "settings")
        async with serving(table) as site:
            assert "on the laptop" in (await fetch(site, offer(table.seat(0))))["error"]
