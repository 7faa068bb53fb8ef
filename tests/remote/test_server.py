"""What the server refuses, whichever way a phone connects."""

import asyncio
import json
import socket
from random import Random

import aiohttp
import pytest

from coldopen.errors import ColdOpenError
from coldopen.remote import link
from coldopen.remote.limits import LINKS_FROM_ONE_DEVICE, MESSAGE_BYTES
from coldopen.remote.server import Server
from tests.remote.clients import ANY_PORT, ENDED, on_a_loop, serving

either_way = pytest.mark.parametrize("polling", [False, True], ids=["websocket", "polling"])


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """These clients do not answer beats."""
    monkeypatch.setattr(link, "SILENCE_SECONDS", 60)


@on_a_loop
async def test_only_the_pages_own_files_are_served_and_under_a_policy(rig):
    async with serving(rig()) as site:
        page = await site.session.get(site.url)
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert f"connect-src 'self' {site.url.replace('http', 'ws')};" in policy
        assert page.headers["X-Content-Type-Options"] == "nosniff"
        assert "Alfa" not in await page.text()
        for path in ("/..%2f__init__.py", "/phones.json", "/help/agent-down.md", "/main.js/"):
            assert (await site.session.get(site.url + path)).status == 404
        assert (await site.session.post(site.url)).status == 405
        plain = await site.session.get(f"{site.url}/link", headers={"Origin": site.url})
        assert plain.status == 400


@either_way
@on_a_loop
async def test_another_host_or_origin_is_refused(rig, polling):
    async with serving(rig(), polling) as site:
        port = site.url.rpartition(":")[2]
        other = f"elsewhere.invalid:{port}"  # only ever a header: each request goes to loopback
        for host in (other, "127.0.0.1", f"127.0.0.1.invalid:{port}"):
            assert (await site.session.get(site.url, headers={"Host": host})).status == 421
        for status, headers in [
            (421, {"Host": other, "Origin": f"http://{other}"}),
            *((403, {"Origin": o}) for o in (f"http://{other}", "null", "", site.url + "0")),
        ]:
            with pytest.raises(aiohttp.ClientResponseError) as refused:
                await site.connect(**headers)
            assert refused.value.status == status
        assert not site.table.room.visited


@either_way
@on_a_loop
async def test_one_device_cannot_take_every_link(rig, polling):
    async with serving(rig(), polling) as site:
        clients = [await site.connect() for _ in range(LINKS_FROM_ONE_DEVICE)]
        with pytest.raises(aiohttp.ClientResponseError, match="429"):
            await site.connect()
        assert not await clients[0].say({"type": "hello"})


@either_way
@on_a_loop
async def test_an_oversized_message_is_refused_and_a_huge_one_ends_the_link(rig, polling):
    async with serving(rig(), polling) as site:
        phone = await site.seat(0)
        room = MESSAGE_BYTES - len(json.dumps(phone.seated("draft", text="", id=1)))
        assert not await phone.say(phone.seated("draft", text="x" * room))
        assert "over 256 KB" in await phone.say(phone.seated("draft", text="x" * (room + 1)))
        with pytest.raises(ENDED):
            await phone.say(phone.seated("draft", text="x" * 5 * MESSAGE_BYTES))
        assert len(site.table.phone(phone.token).draft) == room


@either_way
@on_a_loop
async def test_past_twenty_a_second_messages_are_refused_until_the_second_is_over(
    rig, polling, monkeypatch
):
    now, real = 0, link.RateLimit
    monkeypatch.setattr(link, "RateLimit", lambda *limit: real(*limit, lambda: now))
    async with serving(rig(), polling) as site:
        phone = await site.seat(0)
        refusals = [await phone.say(phone.seated("earlier")) for _ in range(19)]
        assert refusals == [None] * 19
        assert await phone.say(phone.move("fall")) == "Too fast: over 20 messages a second."
        assert site.table.story.step == 0
        now = 1
        assert not await phone.say(phone.move("fall"))
        with pytest.raises(ENDED):
            for _ in range(250):
                await phone.say(phone.seated("earlier"))


JUNK = [1.5, float("nan"), [], [[1]], [{"a": None}], {"a": {"b": 1}}]


def spoiled(message, rng):
    """The message, with one thing done to it that no sound message has."""
    name, whole = rng.choice([n for n in message if n != "values"]), json.dumps(message)
    return rng.choice(
        [
            json.dumps(message | {name: rng.choice(JUNK)}),
            json.dumps(message | {rng.choice(["seat_", "__class__", "\ud800", ""]): 0}),
            json.dumps({n: v for n, v in message.items() if n not in ("type", name)}),
            json.dumps(message | {"id": rng.choice([-1, 10**40, "1", True])}),
            json.dumps(message | {"seat_key": rng.choice(["", "other_1", "\ud800", None])}),
            json.dumps(message | {"values": {rng.choice(["card", "\ud800"]): rng.choice(JUNK)}}),
            json.dumps(rng.choice([[message], whole, None, 7])),
            whole[: rng.randrange(len(whole))],
            whole.encode(),
            rng.randbytes(40).decode("latin-1"),
            rng.choice(["[", '{"a":', "9"]) * 9000,
        ]
    )


@on_a_loop
async def test_seeded_malformed_messages_are_each_refused_and_change_nothing(
    rig, monkeypatch, thorough
):
    monkeypatch.setattr(link, "MESSAGES_A_SECOND", 10**6)
    monkeypatch.setattr(link, "_MOST_REFUSALS_A_SECOND", 10**6)
    table, rng = rig(), Random(7)
    seat = table.play_until("widow", rng)
    async with serving(table) as site:
        phone = await site.seat(seat)
        card = phone.screen["moves"][0]["offer"]["inputs"][0]["choices"][0]["name"]
        sound = [
            phone.move("widow", {"card": card}),
            phone.seated("narrate", text="Words", receipt="r"),
            phone.seated("draft", text="Words"),
            phone.seated("undo", token="t"),
            *map(phone.seated, ("pause", "leave")),
            {"type": "ask", "seat": 0},
        ]
        files = [table.story.path, table.folder / "phones.json"]
        before, screen = [file.read_bytes() for file in files], phone.screen
        for _ in range(20_000 if thorough else 1000):
            sent = spoiled(rng.choice(sound), rng)
            await (phone.socket.send_str if type(sent) is str else phone.socket.send_bytes)(sent)
            assert "went wrong" not in (await phone.reply())["error"], sent
        assert [file.read_bytes() for file in files] == before
        assert (phone.screen, table.laptop.paused, table.room.requests) == (screen, False, [])
        assert not await phone.say(sound[0])


@either_way
@on_a_loop
async def test_a_phone_that_stops_reading_holds_up_nobody_and_later_gets_only_the_latest(
    rig, polling
):
    table, written = rig(), 45

    def has(number):
        return lambda m: m["type"] == "journal" and f"passage {number}." in str(m["scenes"])

    async with serving(table, polling) as site:
        slow, quick = await site.seat(0), await site.seat(1)
        for number in range(written):  # far more than the sockets' buffers hold
            table.laptop.narrate(0, f"passage {number}.".ljust(20_000, "x"))
            await quick.until(has(number))
        await slow.until(has(written - 1))
        assert sum(text.startswith('{"type":"journal"') for text in slow.raw) < written


@either_way
@on_a_loop
async def test_a_silent_phone_is_dropped_and_shown_as_away(rig, polling, monkeypatch):
    table, changed = rig(), asyncio.Event()
    async with serving(table, polling) as site:
        phone = await site.seat(0)
        assert table.states[0] == "connected"
        monkeypatch.setattr(table.room, "_on_change", changed.set)
        monkeypatch.setattr(link, "SILENCE_SECONDS", 0.1)
        await phone.closes()
        await changed.wait()
        assert table.states[0] == "away"


def test_a_taken_port_says_what_to_try_and_a_stopped_server_frees_its_own(rig):
    room = rig().room
    first = Server(ANY_PORT, room, print)
    with pytest.raises(ColdOpenError, match=f"is taken.*such as {first.address.port + 1}"):
        Server(first.address, room, print)
    with socket.create_connection((first.address.host, first.address.port)):
        first.stop()
    Server(first.address, room, print).stop()
