"""The case file on a phone, from the real server."""

from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.games import GAMES
from tests.export.campaign import MARK, SECRETS, begin, finish
from tests.export.readers import Page, export
from tests.remote.rig import Rig
from tests.remote.test_server import on_a_loop, serving


def links(phone):
    return [link["href"] for link in phone.latest["case file"]["links"]]


async def fetch(site, link):
    async with site.session.get(site.url + link) as response:
        return response.status, await response.read(), response.headers


@on_a_loop
async def test_every_seat_can_take_the_file_and_it_has_none_of_the_plan(tmp_path):
    with finish(begin("Глубина")) as story:
        table = Rig(story, tmp_path / "settings")
        (link,) = {link for phone in table.seat_everyone() for link in links(phone)}
        async with serving(table) as site:
            status, page, headers = await fetch(site, link)
        assert all(secret.encode() in export(story, ".html", secrets=True) for secret in SECRETS)
    assert (status, MARK.encode() in page) == (200, False)
    assert "Told in Глубина" in Page(page.decode()).text
    assert headers["Content-Disposition"].startswith("attachment")
    assert headers["Content-Disposition"].endswith("%D0%BD%D0%B0.html")


@pytest.mark.parametrize("game", GAMES)
@on_a_loop
async def test_a_story_ended_in_mid_hand_gives_the_public_file(rig, game):
    table = rig(game, GAMES[game].usual_players)
    play_out(table.story, Random(2), 14)
    phone = table.seat(0)
    table.laptop.play(None, "end_story")
    async with serving(table) as site:
        _, page, _ = await fetch(site, *links(phone))
    assert page == export(table.story, ".html") != export(table.story, ".html", secrets=True)


@on_a_loop
async def test_it_is_for_seated_phones_once_the_story_is_over_and_follows_the_story(rig):
    table = rig()
    phone, stranger = table.seat(0), table.phone()
    stranger.say({"type": "code", "code": table.room.code.text})
    table.laptop.narrate(0, "REGRETTED")
    assert links(phone) == []
    table.laptop.play(None, "end_story")
    (link,) = links(phone)
    assert "case-file" not in "".join(stranger.raw)
    async with serving(table) as site:
        assert b"REGRETTED" in (await fetch(site, link))[1]
        for wrong in ("/case-file/x.html", "/case-file/", link.replace(".html", ".json")):
            assert (await fetch(site, wrong))[0] == 404
        table.laptop.strike(table.story.journal(None).typed()[0][0])
        table.laptop.narrate(0, "LAST WORDS")
        _, page, _ = await fetch(site, link)
        assert (b"REGRETTED" in page, b"LAST WORDS" in page) == (False, True)
        table.laptop.undo()
        assert (links(phone), (await fetch(site, link))[0]) == ([], 409)
        table.laptop.play(None, "end_story")
        table.room.attach(None)
        table.story.close()
        assert (await fetch(site, link))[0] == 200
