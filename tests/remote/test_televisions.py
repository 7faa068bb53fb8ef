"""Which televisions may watch and what they are told, in the room and then over loopback."""

import asyncio
import socket

import pytest

from coldopen.errors import InvalidInput
from coldopen.remote.joining import GUESSES_A_MINUTE
from coldopen.remote.room import Room
from coldopen.remote.seats import SeatBook
from coldopen.remote.televisions import TELEVISIONS
from tests.remote.clients import on_a_loop, serving, until
from tests.remote.television import Screen, Still


@pytest.fixture
def table(rig):
    table = rig()
    table.room.televisions.show(Still(b"the table"))
    return table


def test_it_needs_the_code_and_then_the_laptops_approval(table):
    room = table.room
    assert "not the code" in table.phone().say({"type": "television", "code": "AAAAA"})
    assert not room.televisions.requests
    screen = Screen(room)
    screen.catch_up()
    (request,) = room.televisions.requests
    assert screen.latest == {"asking": {"type": "asking", "number": request.number}}
    assert not room.televisions.watching
    assert [picture.content for picture in screen.approved().pictures] == [b"the table"]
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
    assert (released.state, len(released.pictures)) == ("released", 1)
    assert Screen(Room(SeatBook(table.folder), lambda: None), released.token).state == "released"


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
    assert Screen(table.room, seated.token).state == "released"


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


def test_one_whose_link_ends_is_out_of_touch_and_its_request_lapses(table):
    room = table.room
    gone, stays, asking = Screen(room).approved(), Screen(room).approved(), Screen(room)
    (request,) = room.televisions.requests
    gone.hang_up()
    asking.hang_up()
    room.televisions.approve(request)  # too late
    assert {(status.number, status.connected) for status in room.televisions.statuses} == {
        (gone.latest["asking"]["number"], False),
        (stays.latest["asking"]["number"], True),
    }
    assert (room.televisions.requests, asking.state) == ([], "asking")
    gone.listen()
    assert [status.connected for status in room.televisions.statuses] == [True, True]


def test_past_the_limit_the_longest_silent_makes_room_and_askers_are_told_to_wait(table):
    screens = [Screen(table.room).approved() for _ in range(TELEVISIONS)]
    screens[3].hang_up()
    screens[1].hang_up()
    Screen(table.room).approved()
    screens[3].listen()
    screens[1].listen()
    assert [n for n, screen in enumerate(screens) if screen.state == "released"] == [3]
    for _ in range(TELEVISIONS):
        Screen(table.room)
    with pytest.raises(InvalidInput, match="Too many televisions"):
        Screen(table.room)


def watch(television):
    seen = television.latest.get("picture", {}).get("id", "")
    return {"type": "watch", "token": television.token, "seen": seen}


@on_a_loop
async def test_it_is_sent_a_picture_only_when_there_is_a_new_one_and_hanging_up_shows(table):
    televisions = table.room.televisions
    async with serving(table) as site:
        screen = await site.television()
        assert (await screen.get("picture", watch(screen)))["attached"] == b"the table"
        waiting = asyncio.create_task(screen.get("picture", watch(screen)))
        await until(lambda: televisions.waiting)
        assert not (await asyncio.wait([waiting], timeout=0.2))[0]
        televisions.show(Still(b"\0paused\n\0"))
        assert (await waiting)["attached"] == b"\0paused\n\0"
        assert {*screen.latest} == {"asking", "token", "picture"}
        waiting = asyncio.create_task(screen.next("picture"))
        await asyncio.sleep(0.1)
        waiting.cancel()
        await until(lambda: not televisions.watching)


@on_a_loop
async def test_a_picture_that_cannot_be_made_ends_the_link_so_that_it_asks_again(table):
    table.room.televisions.show(Still(None))
    async with serving(table) as site:
        screen = await site.television()
        with pytest.raises(ConnectionError, match="410"):
            await screen.get("picture", watch(screen))


@on_a_loop
async def test_one_that_stops_reading_holds_up_no_phone_and_no_other_television(table):
    table.room.televisions.show(Still(bytes(20_000_000)))  # more than a socket will take in
    with socket.socket() as stuck:
        async with serving(table) as site:
            screen = await site.television()
            await screen.wire.send(watch(screen))
            body, name = screen.wire.seal("wait"), screen.wire.headers["Cold-Open"]
            stuck.connect(("127.0.0.1", site.port))
            head = f"Host: {site.url[7:]}\r\nCold-Open: {name}\r\nContent-Length: {len(body)}"
            stuck.sendall(f"POST /link/wait HTTP/1.1\r\n{head}\r\n\r\n".encode() + body)
            assert await asyncio.to_thread(stuck.recv, 12) == b"HTTP/1.1 200"
            phone = await site.seat(0)
            assert not await phone.say(phone.move("fall"))
            table.room.televisions.show(Still(b"the fall"))
            other = await site.television()
            assert (await other.get("picture", watch(other)))["attached"] == b"the fall"
    assert table.story.step == 1  # and the server has stopped without waiting for it
