"""The encrypted link: only its own page's next request has any effect on it."""

import asyncio
import json
from random import Random

import pytest

from tests.remote.clients import Wire, on_a_loop, serving, until


@on_a_loop
async def test_a_move_counts_once_though_it_is_sent_again_on_a_new_link(rig):
    async with serving(rig()) as site:
        phone = await site.seat(0)
        fall = phone.move("fall")
        words, add = phone.telling("Two\nlines\u2028and a third.")
        await phone.wire.send(fall, json.dumps(words, ensure_ascii=False).encode(), add)
        again = await site.connect()
        for message in ({"type": "hello", "token": phone.token}, fall, words, add):
            assert not await again.say(message)
        told = [i["text"] for s in again.latest["journal"]["scenes"] for i in s["items"]]
        assert (site.table.story.step, sum("a third" in text for text in told)) == (1, 1)


@on_a_loop
async def test_a_box_that_is_altered_misplaced_or_repeated_does_nothing(rig):
    rng = Random(1)
    async with serving(rig()) as site:
        phone, other = await site.seat(0), await site.seat(1)
        wire, pause = phone.wire, json.dumps(phone.seated("pause")).encode()
        first, second = wire.seal("send", pause), wire.seal("send", pause)
        waiting = wire.seal("wait")
        wrong = [b"", pause, first[:-1], first + b"\0", second, waiting, other.wire.seal("send")]
        for at in (0, 15, 16, *rng.sample(range(len(first)), 20)):
            wrong.append(first[:at] + bytes([first[at] ^ 1 << rng.randrange(8)]) + first[at + 1 :])
        for body in wrong:
            with pytest.raises(ConnectionError, match="410"):
                await wire.post("send", body)
        for link, verb in ((wire, "wait"), (other.wire, "send")):
            with pytest.raises(ConnectionError, match="410"):
                await link.post(verb, first)
        assert not site.table.laptop.paused

        await wire.post("send", first)
        news = await wire.post("wait", waiting)
        for verb, body in (("send", first), ("wait", waiting), ("send", news), ("wait", news)):
            with pytest.raises(ConnectionError, match="410"):
                await wire.post(verb, body)
        assert (site.table.laptop.paused, site.table.states[0]) == (True, "connected")


@on_a_loop
async def test_each_link_has_keys_of_its_own_and_a_key_that_is_none_opens_no_link(rig):
    async with serving(rig()) as site:
        wire = Wire(site.session, site.url)
        for key in (b"", bytes(32), b"\1" + bytes(31), b"k" * 31, b"k" * 33):
            with pytest.raises(ConnectionError, match="410"):
                await wire.post("open", key)
        for patience in ("", "-1", "nan", "soon"):
            with pytest.raises(ConnectionError, match="410"):
                await site.connect(patience=patience)
        assert not site.table.room.visited
        assert len({await wire.post("open", b"k" * 32) for _ in range(3)}) == 3


@on_a_loop
async def test_the_length_of_an_answer_does_not_give_the_length_of_its_words(rig):
    async with serving(rig()) as site:
        wire, lengths = (await site.connect()).wire, set()
        for message in ({"type": "ask", "seat": 0}, {"type": "code", "code": "A"}, {}):
            await wire.send(message)
            lengths.add(len(await wire.post("wait", wire.seal("wait"))))
        assert lengths == {256 + 16}


@on_a_loop
async def test_what_is_sent_together_comes_in_one_answer(rig):
    async with serving(rig()) as site:
        wire = (await site.connect()).wire
        (link,) = site.table.room._phones
        waiting = asyncio.create_task(wire.news())
        with link.together():
            link.send('"screen"')
            await asyncio.sleep(0.1)
            link.send('"journal"')
        assert ((await waiting)[0] or (await wire.news())[0]) == ['"screen"', '"journal"']


@on_a_loop
async def test_every_line_of_a_request_counts_towards_the_rate(rig):
    async with serving(rig()) as site:
        phone = await site.seat(0)
        with pytest.raises(ConnectionError, match="410"):
            await phone.wire.send(*[{"type": "ask", "seat": None}] * 300, phone.move("fall"))
        await until(lambda: site.table.states[0] == "away")
        assert site.table.story.step == 0


@on_a_loop
async def test_a_page_that_hangs_up_is_away_at_once_and_a_silent_one_when_its_patience_ends(rig):
    async with serving(rig()) as site:
        closing, _silent = await site.seat(0), await site.seat(1, patience=2)
        assert await closing.wire.news() == ([], bytes(255))  # a beat
        waiting = asyncio.create_task(closing.wire.news())
        await asyncio.sleep(0.1)
        waiting.cancel()
        async with asyncio.timeout(15):
            await until(lambda: site.table.states[:2] == ["away", "away"])
