"""Whole games through a relay that records every byte. The same again, unencrypted, must leak."""

import asyncio
import re
from collections import defaultdict
from random import Random

import aiohttp
import pytest
from nacl import bindings

from coldopen.engine.offers import Words
from coldopen.games import GAMES
from coldopen.remote import link
from tests.contract.games import long_ones_if_thorough
from tests.remote.clients import on_a_loop, serving
from tests.remote.relay import relay
from tests.remote.television import Still
from tests.remote.test_secrets import phone_move

NAMES = ["Wilhelmina", "Bartholomew", "Ximena-Paz"]
PICTURE = b"\xff\xd8 the pixels of the table"
# With what follows it, since four bytes would turn up in any few megabytes of noise.
CARD = re.compile(r'"[2-9TJQKA][cdhs]".{4}')


@pytest.fixture(autouse=True)
def quick_hands(monkeypatch):
    monkeypatch.setattr(link, "MESSAGES_A_SECOND", 10**6)


def take_the_encryption_out(monkeypatch):
    """At both ends, and nothing else: keys, padding and requests stay as they are."""
    for name in ("secretbox_easy", "secretbox_open_easy", "box_easy_afternm"):
        monkeypatch.setattr(bindings, f"crypto_{name}", lambda box, *_: box)
    monkeypatch.setattr(bindings, "crypto_box_open_easy_afternm", lambda box, *_: box)


async def join(site, seat):
    phone, room = await site.connect(), site.table.room
    assert not await phone.say({"type": "code", "code": room.code.text})
    assert not await phone.say({"type": "ask", "seat": seat})
    room.approve(room.requests[-1])
    await phone.next("status")
    assert not await phone.say({"type": "hello", "token": phone.token})
    return phone


async def play_an_evening(site):
    """What a listener must not find, by kind."""
    story, room, rng = site.table.story, site.table.room, Random(1)
    secrets = defaultdict(set, names={*NAMES}, code={room.code.text})
    phones = [await join(site, seat) for seat in story.state.seats]
    television = await site.television()
    room.televisions.show(Still(PICTURE))
    await television.get("picture", {"type": "watch", "token": television.token, "seen": ""})
    while not story.finished:
        move = phone_move(story, rng)
        offer = next(offer for offer in story.offers(move.seat) if offer.id == move.offer_id)
        boxes = (wanted.name for wanted in offer.inputs if isinstance(wanted, Words))
        typed = {name: f"typed at {story.step}" for name in boxes if move.values.get(name)}
        secrets["words"] |= {*typed.values(), told := f"told at {story.step}"}
        phone, values = phones[move.seat or 0], {**move.values, **typed}
        for message in (*phone.telling(told), *phone.moves(move.offer_id, values)):
            assert not await phone.say(message)
        await asyncio.gather(*(each.say(each.seated("reading", scene=None)) for each in phones))
        secrets["moves"].add(offer.token)
    offer = phones[0].latest["case file"]["offer"]
    page = (await phones[0].case_file(offer))["attached"].decode()
    secrets["case file"] = {offer["key"], page[:40], page[-40:]}
    secrets["tokens"] = {each.token for each in (*phones, television)}
    if cards := {card for phone in phones for text in phone.raw for card in CARD.findall(text)}:
        secrets["cards"] = cards
    found = {kind: {text.encode() for text in some} for kind, some in secrets.items()}
    return found | {"pictures": {PICTURE}}


async def recorded_evening(site):
    direct = site.session
    with relay(site.port) as recording:
        async with aiohttp.ClientSession(
            proxy=f"http://127.0.0.1:{recording.port}"
        ) as site.session:
            secrets = await play_an_evening(site)
    site.session = direct
    return recording, secrets


@pytest.mark.parametrize("game", long_ones_if_thorough(GAMES))  # the link knows no game
@on_a_loop
async def test_a_listener_finds_no_card_name_word_code_token_picture_or_case_file(rig, game):
    async with serving(rig(game, NAMES, short=True)) as site:
        recording, secrets = await recorded_evening(site)
    assert ("cards" in secrets) == (game != "dtyb")
    assert not recording.found(set().union(*secrets.values()))


@pytest.mark.parametrize("game", long_ones_if_thorough(GAMES))
@on_a_loop
async def test_without_the_encryption_the_same_listener_finds_them_all(rig, game, monkeypatch):
    take_the_encryption_out(monkeypatch)
    async with serving(rig(game, NAMES, short=True)) as site:
        recording, secrets = await recorded_evening(site)
    for kind, some in secrets.items():
        assert recording.found(some) == some != set(), kind


@on_a_loop
async def test_a_recording_that_is_sent_again_gets_nothing_and_changes_nothing(rig, monkeypatch):
    """To the links that it came from, which still stand, and to the new ones that it opens."""
    table, heard = rig("agent-down", NAMES, short=True), []
    async with serving(table) as site:
        recording, _ = await recorded_evening(site)
        monkeypatch.setattr(table.room, "received", lambda *message: heard.append(message))
        opened, refusals = [], []

        async def post(path, name, body):
            headers = {"Cold-Open": name}
            async with site.session.post(site.url + path, data=body, headers=headers) as answer:
                return answer.status, await answer.read()

        sent = [
            (re.search(rb"/link/\w+", head)[0], re.search(rb"Cold-Open: (\w+)", head)[1], body)
            for head, body in recording.requests()
        ]
        for path, name, body in sorted(sent, key=lambda request: request[0] != b"/link/open"):
            if path == b"/link/open":
                opened.append((await post(path.decode(), name.decode(), body))[1].hex())
            else:
                refusals += [await post(path.decode(), to, body) for to in (name.decode(), *opened)]
        assert (len(opened), len(refusals) > 500) == (4, True)
        assert set(refusals) == {(410, b"That is no part of a link that is open.")}
        assert (heard, table.states) == ([], ["connected"] * 3)
