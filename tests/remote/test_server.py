"""What the server refuses."""

import json
import socket
from random import Random

import pytest

from coldopen.errors import ColdOpenError
from coldopen.remote import link
from coldopen.remote.link import MESSAGE_BYTES
from coldopen.remote.server import LINKS_FROM_ONE_DEVICE, Server
from tests.remote.clients import ANY_PORT, on_a_loop, serving, until


@on_a_loop
async def test_only_the_pages_own_files_are_served_and_under_a_policy(rig):
    async with serving(rig()) as site:
        page = await site.session.get(site.url)
        rules = page.headers["Content-Security-Policy"].split("; ")
        assert {"default-src 'none'", "script-src 'self'", "connect-src 'self'"} <= set(rules)
        assert page.headers["X-Content-Type-Options"] == "nosniff"
        assert "Alfa" not in await page.text()
        for path in ("/..%2f__init__.py", "/phones.json", "/help/agent-down.md", "/main.js/"):
            assert (await site.session.get(site.url + path)).status == 404
        assert (await site.session.post(site.url)).status == 405
        assert (await site.session.get(f"{site.url}/tv")).headers["Cache-Control"] == "no-store"
        # Another site's page can add a header only if this is allowed.
        asking = await site.session.options(f"{site.url}/link/open")
        assert (asking.status, "Access-Control-Allow-Origin" in asking.headers) == (403, False)
        assert (await site.session.post(f"{site.url}/link/open", data=b"k" * 32)).status == 403


@on_a_loop
async def test_another_host_or_origin_is_refused(rig):
    async with serving(rig()) as site:
        port = site.url.rpartition(":")[2]
        other = f"elsewhere.invalid:{port}"  # only ever a header: each request goes to loopback
        for host in (other, "127.0.0.1", f"127.0.0.1.invalid:{port}"):
            assert (await site.session.get(site.url, headers={"Host": host})).status == 421
        for status, headers in [
            (421, {"Host": other, "Origin": f"http://{other}"}),
            *((403, {"Origin": o}) for o in (f"http://{other}", "", site.url + "0")),
        ]:
            with pytest.raises(ConnectionError, match=str(status)):
                await site.connect(**headers)
        assert not site.table.room.visited


@on_a_loop
async def test_one_device_cannot_take_every_link_and_one_that_ends_gives_its_place_back(rig):
    async with serving(rig()) as site:
        clients = [await site.connect() for _ in range(LINKS_FROM_ONE_DEVICE)]
        with pytest.raises(ConnectionError, match="429"):
            await site.connect()
        assert not await clients[0].say({"type": "hello"})
        with pytest.raises(ConnectionError):
            await clients[1].wire.send(*[{}] * 300)
        await until(lambda: len(site.table.room._phones) < LINKS_FROM_ONE_DEVICE)
        assert not await (await site.connect()).say({"type": "hello"})


@on_a_loop
async def test_an_oversized_message_is_refused_and_a_huge_one_is_not_read(rig):
    async with serving(rig()) as site:
        phone = await site.seat(0)
        hello = json.dumps({"type": "hello", "id": 1}).encode()
        await phone.wire.send(hello.ljust(MESSAGE_BYTES))
        assert "error" not in await phone.next("reply")
        await phone.wire.send(hello.ljust(MESSAGE_BYTES + 1))
        assert "over 256 KB" in (await phone.next("reply"))["error"]
        with pytest.raises(ConnectionError):
            await phone.wire.send(hello.ljust(5 * MESSAGE_BYTES))


@on_a_loop
async def test_past_twenty_a_second_messages_are_refused_until_the_second_is_over(rig, monkeypatch):
    now, real = 0, link.RateLimit
    monkeypatch.setattr(link, "RateLimit", lambda *limit: real(*limit, lambda: now))
    async with serving(rig()) as site:
        phone = await site.seat(0)
        refusals = [await phone.say(phone.seated("earlier")) for _ in range(19)]
        assert refusals == [None] * 19
        assert await phone.say(phone.move("fall")) == "Too fast: over 20 messages a second."
        assert site.table.story.step == 0
        now = 1
        assert not await phone.say(phone.move("fall"))
        with pytest.raises(ConnectionError):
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
            whole[: rng.randrange(1, len(whole))],
            rng.randbytes(40).translate(None, b"\r\n").decode("latin-1"),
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
            *phone.telling("Words"),
            phone.seated("undo", token="t"),
            *map(phone.seated, ("pause", "leave")),
            {"type": "ask", "seat": 0},
        ]
        files = [table.story.path, table.folder / "phones.json"]
        before, screen = [file.read_bytes() for file in files], phone.screen
        for _ in range(20_000 if thorough else 1000):
            sent = spoiled(rng.choice(sound), rng)
            await phone.wire.send(sent.encode("latin-1"))
            assert "went wrong" not in (await phone.next("reply"))["error"], sent
        assert [file.read_bytes() for file in files] == before
        assert (phone.screen, table.laptop.paused, table.room.requests) == (screen, False, [])
        assert not await phone.say(sound[0])


@on_a_loop
async def test_a_phone_that_stops_reading_holds_up_nobody_and_later_gets_only_the_latest(rig):
    table, written = rig(), 45

    def has(number):
        return lambda m: m["type"] == "journal" and f"passage {number}." in str(m["scenes"])

    async with serving(table) as site:
        slow, quick = await site.seat(0), await site.seat(1)
        for number in range(written):
            table.laptop.narrate(0, f"passage {number}.".ljust(20_000, "x"))
            await quick.until(has(number))
        await slow.until(has(written - 1))
        assert sum(text.startswith('{"type":"journal"') for text in slow.raw) == 2


def test_a_taken_port_says_what_to_try_and_a_stopped_server_frees_its_own(rig):
    room = rig().room
    first = Server(ANY_PORT, room, print)
    with pytest.raises(ColdOpenError, match=f"is taken.*such as {first.address.port + 1}"):
        Server(first.address, room, print)
    with socket.create_connection((first.address.host, first.address.port)):
        first.stop()
    Server(first.address, room, print).stop()
