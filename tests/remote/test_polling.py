"""What is peculiar to a link of plain requests. test_server.py holds it to every limit."""

import asyncio
import json

import aiohttp
import pytest

from coldopen.remote import link
from coldopen.remote.limits import LINKS_FROM_ONE_DEVICE
from tests.remote.clients import on_a_loop, serving


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(link, "SILENCE_SECONDS", 60)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


@on_a_loop
async def test_a_move_counts_once_though_it_is_sent_again_by_the_other_way(rig):
    async with serving(rig(), polling=True) as site:
        phone = await site.seat(0)
        fall = phone.move("fall")
        words = phone.seated("narrate", text="Two\nlines\u2028and a third.", receipt="r")
        await phone.socket.post("send", "\n".join(map(json.dumps, (fall, words))))
        for site.polling in (False, True):
            again = await site.connect()
            for message in ({"type": "hello", "token": phone.token}, fall, words):
                assert not await again.say(message)
            told = [i["text"] for s in again.latest["journal"]["scenes"] for i in s["items"]]
            assert (site.table.story.step, sum("a third" in text for text in told)) == (1, 1)


@pytest.mark.parametrize("verb", ["send", "wait"])
@pytest.mark.parametrize("slip", [-1, 1])
@on_a_loop
async def test_a_request_that_is_repeated_or_follows_a_lost_one_ends_the_link(rig, verb, slip):
    async with serving(rig(), polling=True) as site:
        phone = await site.seat(0)
        phone.socket.turns[verb] += slip
        with pytest.raises(ConnectionError, match="410"):
            await phone.socket.post(verb, json.dumps(phone.move("fall")))
        await until(lambda: site.table.states[0] == "away")
        assert site.table.story.step == 0


@on_a_loop
async def test_only_its_key_from_its_own_page_reaches_a_link(rig):
    async with serving(rig(), polling=True) as site:
        phone = await site.seat(0)
        socket, fall = phone.socket, phone.move("fall")
        turns = dict(socket.turns)
        wrong = [
            {"Link-Key": key} for key in ("", "é", socket.headers["Link-Key"][1:], phone.token)
        ]
        for headers in (*wrong, {"Origin": "null"}):
            for verb in ("send", "wait", "close"):
                socket.turns = dict(turns)
                with pytest.raises(ConnectionError, match="403" if "Origin" in headers else "410"):
                    await socket.post(verb, json.dumps(fall), **headers)
        got = await site.session.get(f"{site.url}/link/wait", headers=socket.headers)
        assert got.status == 405
        assert await (await site.connect()).say(fall) == "This phone does not have that seat."
        assert site.table.story.step == 0
        socket.turns = turns
        assert not await phone.say(fall)


@on_a_loop
async def test_every_line_of_a_request_counts_towards_the_rate(rig):
    async with serving(rig(), polling=True) as site:
        phone = await site.seat(0)
        with pytest.raises(ConnectionError, match="410"):
            await phone.socket.post(
                "send", '{"type":"beat"}\n' * 300 + json.dumps(phone.move("fall"))
            )
        await until(lambda: site.table.states[0] == "away")
        assert site.table.story.step == 0


@on_a_loop
async def test_both_ways_share_one_allowance_and_closing_gives_a_place_back(rig):
    async with serving(rig()) as site:
        clients = []
        for site.polling in [False, True] * (LINKS_FROM_ONE_DEVICE // 2):
            clients.append(await site.connect())
        for site.polling in (False, True):
            with pytest.raises(aiohttp.ClientResponseError, match="429"):
                await site.connect()
        await clients[-1].socket.post("close")
        assert not await (await site.connect()).say({"type": "hello"})
