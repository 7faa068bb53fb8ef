"""Which televisions may watch and what they are told, in the room and then over loopback."""

import asyncio
import json
import socket

import pytest

from coldopen.errors import InvalidInput
from coldopen.remote import television_routes, televisions
from coldopen.remote.limits import (
    GUESSES_A_MINUTE,
    LINKS_FROM_ONE_DEVICE,
    TELEVISION_BYTES,
    TELEVISIONS,
)
from coldopen.remote.room import Room
from coldopen.remote.seat_book import SeatBook
from tests.remote.television import Screen, Still
from tests.remote.test_server import on_a_loop, serving

OURS = {"X-Cold-Open": "television"}


@pytest.fixture
def table(rig):
    table = rig()
    table.room.televisions.show(Still("the table"))
    return table


def fall_silent(monkeypatch, room):
    """Whoever has no poll open has been gone too long."""
    with monkeypatch.context() as patch:
        patch.setattr(televisions, "ABSENCE_SECONDS", 1e-9)
        patch.setattr(room.televisions, "_clock", lambda: 1e12)
        room.televisions.review()


def test_it_needs_the_code_and_then_the_laptops_approval(table):
    room = table.room
    with pytest.raises(InvalidInput, match="not the code"):
        room.televisions.join("AAAAA", "127.0.0.1")
    assert not room.televisions.requests
    screen = Screen(room)
    screen.catch_up()
    (request,) = room.televisions.requests
    assert screen.news == [{"id": "asking", "state": "asking", "number": request.number}]
    assert room.visited
    assert not room.televisions.watching
    assert [picture.content for picture in screen.approved().pictures] == ["the table"]
    assert (room.televisions.watching, room.televisions.requests) == (True, [])


def test_its_wrong_codes_count_with_the_phones(table):
    for _ in range(GUESSES_A_MINUTE):
        assert table.phone().say({"type": "code", "code": "AAAAA"})
    with pytest.raises(InvalidInput, match="Too many wrong codes"):
        Screen(table.room)


def test_one_that_is_declined_or_released_gets_no_picture(table):
    room = table.room
    declined = Screen(room)
    request = room.televisions.requests[0]
    room.televisions.decline(request)
    room.televisions.approve(request)  # too late
    declined.catch_up()
    assert (declined.state, declined.pictures) == ("declined", [])

    released = Screen(room).approved()
    room.televisions.release(room.televisions.statuses[0].number)
    room.televisions.show(Still("later"))
    released.listen()
    assert (released.state, len(released.pictures)) == ("unknown", 1)
    assert Screen(Room(SeatBook(table.folder), lambda: None), released.token).state == "unknown"


def test_it_holds_no_seat_and_its_token_makes_no_move(table):
    seated = table.seat(0)
    before = list(table.room.statuses)
    screen = Screen(table.room).approved()
    assert table.room.statuses == before
    phone = table.phone(screen.token)
    assert phone.screen["screen"] == "code"
    for message in (seated.move("fall"), seated.seated("pause")):
        assert phone.say(message) == "This phone does not have that seat."
    assert (table.story.step, table.laptop.paused) == (0, False)
    assert Screen(table.room, seated.token).state == "unknown"


def test_it_is_known_after_a_restart_by_a_digest_alone(table):
    screen = Screen(table.room).approved()
    assert screen.token not in (table.folder / "phones.json").read_text("utf-8")
    room = Room(SeatBook(table.folder), lambda: None)
    assert [status.connected for status in room.televisions.statuses] == [False]
    room.televisions.show(Still("later"))
    assert Screen(room, screen.token).pictures[0].content == "later"
    assert room.televisions.statuses == table.room.televisions.statuses


def test_a_slow_one_skips_to_the_newest_picture_while_a_quick_one_has_them_all(table):
    slow, quick = (Screen(table.room).approved() for _ in range(2))
    for number in range(50):
        table.room.televisions.show(Still(number))
        quick.catch_up()
    slow.catch_up()
    assert [picture.content for picture in slow.pictures[1:]] == [0, 49]
    assert [picture.content for picture in quick.pictures[1:]] == list(range(50))


def test_one_that_goes_silent_is_out_of_touch_and_its_request_lapses(table, monkeypatch):
    room = table.room
    gone, _stays, asking = Screen(room).approved(), Screen(room).approved(), Screen(room)
    gone.hang_up()
    fall_silent(monkeypatch, room)
    assert [status.connected for status in room.televisions.statuses] == [False, True]
    assert room.televisions.requests == []
    asking.listen()
    assert asking.state == "unknown"
    gone.listen()
    assert [status.connected for status in room.televisions.statuses] == [True, True]


def test_past_the_limit_the_longest_silent_makes_room_and_askers_are_told_to_wait(table):
    screens = [Screen(table.room).approved() for _ in range(TELEVISIONS)]
    screens[3].hang_up()
    Screen(table.room).approved()
    screens[3].listen()
    assert [n for n, screen in enumerate(screens) if screen.state == "unknown"] == [3]
    for _ in range(TELEVISIONS):
        Screen(table.room)
    with pytest.raises(InvalidInput, match="Too many televisions"):
        Screen(table.room)


async def post(site, path, message, headers=OURS):
    answer = await site.session.post(f"{site.url}/tv/{path}", json=message, headers=headers)
    return answer.status, await answer.json()


async def watching(site):
    """The message that waits for the next picture, and this one."""
    room = site.table.room
    token = (await post(site, "join", {"code": room.code.text.lower()}))[1]["token"]
    room.televisions.approve(room.televisions.requests[0])
    _, news = await post(site, "news", {"token": token, "seen": ""})
    return {"token": token, "seen": news["id"]}, news["jpeg"]


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


@on_a_loop
async def test_a_poll_waits_for_a_new_picture_and_no_picture_may_be_kept(table, monkeypatch):
    async with serving(table) as site:
        message, _ = await watching(site)
        asking = site.session.post(f"{site.url}/tv/news", json=message, headers=OURS)
        waiting = asyncio.ensure_future(asking)
        await until(lambda: table.room.televisions.waiting)
        assert not (await asyncio.wait([waiting], timeout=0.2))[0]
        table.room.televisions.show(Still("paused"))
        answer = await waiting
        news = await answer.json()
        assert (news["jpeg"], answer.headers["Cache-Control"]) == ("paused", "no-store")
        message["seen"] = news["id"]
        monkeypatch.setattr(television_routes, "HOLD_SECONDS", 0.05)
        assert await post(site, "news", message) == (200, {})
        await until(lambda: not table.room.televisions.waiting)


@on_a_loop
async def test_bad_requests_are_refused_in_words(table):
    async with serving(table) as site:
        code = {"code": table.room.code.text}
        elsewhere = OURS | {"Origin": "http://elsewhere.invalid"}  # only ever a header
        move = table.seat(0).move("fall")
        for status, asked in [
            (403, ("join", code, {})),
            (403, ("join", code, elsewhere)),
            (400, ("join", move)),
            (400, ("news", move)),
            (400, ("news", {"token": "é", "seen": ""})),
            (413, ("join", {"code": "A" * TELEVISION_BYTES})),
        ]:
            got, answer = await post(site, *asked)
            assert (got, list(answer)) == (status, ["error"]), asked
        assert (table.room.televisions.requests, table.story.step) == ([], 0)
        assert (await site.session.get(f"{site.url}/tv/news")).status == 405
        _, stranger = await post(site, "news", {"token": "guess", "seen": ""})
        assert stranger == {"id": "unknown", "state": "unknown"}
        misnamed = await site.session.post(f"{site.url}/tv/join", headers={"Host": "a.invalid"})
        assert misnamed.status == 421
        page = await site.session.get(f"{site.url}/tv")
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]


@on_a_loop
async def test_too_many_open_polls_or_requests_are_refused(table, monkeypatch):
    async with serving(table) as site:
        message, _ = await watching(site)
        polls = [post(site, "news", message) for _ in range(LINKS_FROM_ONE_DEVICE + 1)]
        answers = asyncio.as_completed(polls)
        assert (await next(answers))[0] == 429
        table.room.televisions.show(Still("next"))
        assert {(await answer)[0] for answer in answers} == {200}
    monkeypatch.setattr(television_routes, "TELEVISION_REQUESTS_A_SECOND", 1)
    async with serving(table) as site:
        answers = await asyncio.gather(*(post(site, "news", message) for _ in range(3)))
        assert any("Too fast" in answer.get("error", "") for _, answer in answers)


@on_a_loop
async def test_one_that_stops_reading_holds_up_no_phone_and_no_other_television(table):
    huge = Still("A" * 20_000_000)  # more than the system will take in for a socket
    with socket.socket() as stuck:
        async with serving(table) as site:
            body = json.dumps((await watching(site))[0])
            table.room.televisions.show(huge)
            host = site.url.removeprefix("http://")
            stuck.connect(("127.0.0.1", int(host.partition(":")[2])))
            head = f"Host: {host}\r\nX-Cold-Open: television\r\nContent-Length: {len(body)}"
            stuck.sendall(f"POST /tv/news HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
            await until(lambda: huge.encoded)
            phone = await site.seat(0)
            assert not await phone.say(phone.move("fall"))
            table.room.televisions.show(Still("the fall"))
            assert (await watching(site))[1] == "the fall"
    assert table.story.step == 1  # and the server has stopped without waiting for it


@on_a_loop
async def test_the_laptop_notices_one_that_hangs_up(table, monkeypatch):
    for module in (televisions, television_routes):
        monkeypatch.setattr(module, "ABSENCE_SECONDS", 0.05)
    async with serving(table) as site:
        room = table.room
        message = {"token": Screen(room).approved().token, "seen": ""}
        room.televisions.show(None)
        waiting = asyncio.create_task(post(site, "news", message | {"seen": "dark"}))
        await until(lambda: room.televisions.waiting)
        assert room.televisions.watching
        waiting.cancel()
        await until(lambda: not room.televisions.watching)
    assert json.loads((table.folder / "phones.json").read_text("utf-8"))["televisions"]
