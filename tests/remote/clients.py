"""The real server, on a loopback port of its own, with aiohttp's client as the page."""

import asyncio
import io
import json
from collections import Counter, deque
from contextlib import asynccontextmanager, suppress
from functools import wraps
from itertools import count

import aiohttp
from nacl import bindings

from coldopen.remote.addresses import Address
from coldopen.remote.server import Server
from tests.remote.rig import Inbox

ANY_PORT = Address("127.0.0.1", 0)


def on_a_loop(test):
    @wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), 60))

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


class Wire:
    """The protocol as docs/phones.md gives it, with none of the server's code.

    A refusal is a ConnectionError with its status.
    """

    def __init__(self, session, url, patience=20, **headers):
        self._session, self._url = session, url
        self.headers = {"Cold-Open": str(patience)} | headers
        self.counts, self._unread, self._sending = Counter(), deque(), asyncio.Lock()

    async def open(self):
        public, secret = bindings.crypto_box_keypair()
        theirs = await self.post("open", public)
        self._key = bindings.crypto_box_beforenm(theirs, secret)
        self.headers["Cold-Open"] = theirs.hex()
        return self

    async def post(self, verb, body):
        url, data = f"{self._url}/link/{verb}", io.BytesIO(body) if len(body) > 2**20 else body
        try:
            async with self._session.post(url, data=data, headers=self.headers) as answer:
                if not answer.ok:
                    raise ConnectionError(answer.status)
                return await answer.read()
        except aiohttp.ClientConnectionError as error:
            raise ConnectionError from error

    def seal(self, kind, plain=b""):
        padded = plain.ljust(len(plain) // 256 * 256 + 256, b"\0")
        return bindings.crypto_secretbox_easy(padded, self._nonce(kind), self._key)

    def unseal(self, sealed):
        return bindings.crypto_secretbox_open_easy(sealed, self._nonce("news"), self._key)

    def _nonce(self, kind):
        self.counts[kind] += 1
        return f"{kind} {self.counts[kind] - 1}".encode().ljust(24, b"\0")

    async def send(self, *lines):
        """Each is a message, or bytes to send as they are."""
        lines = (line if type(line) is bytes else json.dumps(line).encode() for line in lines)
        async with self._sending:
            await self.post("send", self.seal("send", b"\n".join(lines)))

    async def news(self):
        """The lines of one answer, and the bytes that follow them."""
        lines, _, rest = self.unseal(await self.post("wait", self.seal("wait"))).partition(b"\0")
        return [line.decode() for line in lines.splitlines()], rest

    async def receive(self):
        """A message's text, and its attached bytes."""
        while not self._unread:
            lines, rest = await self.news()
            for line in lines:
                size = json.loads(line).get("attached", 0)
                self._unread.append((line, rest[:size]))
                rest = rest[size:]
        return self._unread.popleft()


class Client(Inbox):
    def __init__(self, wire):
        super().__init__()
        self.wire, self._ids = wire, count()

    async def until(self, wanted):
        while not wanted(message := self.take(*await self.wire.receive())):
            pass
        return message

    async def next(self, kind):
        return await self.until(lambda message: message["type"] == kind)

    async def say(self, message):
        await self.wire.send({**message, "id": next(self._ids)})
        return (await self.next("reply")).get("error")

    async def get(self, kind, message):
        """Send a message that is answered by another of this kind."""
        await self.wire.send(message)
        return await self.next(kind)

    async def case_file(self, offer, suffix=".html"):
        return await self.get("file", {"type": "case file", "key": offer["key"], "suffix": suffix})

    async def closes(self):
        with suppress(ConnectionError):
            await self.until(lambda _: False)


class Site:
    def __init__(self, table, server, session):
        self.table, self.session, self.port = table, session, server.address.port
        self.url = f"http://{server.address}"

    async def connect(self, **more):
        return Client(await Wire(self.session, self.url, **more).open())

    async def seat(self, seat, **more):
        joined, client = self.table.seat(seat), await self.connect(**more)
        joined.hang_up()
        client.latest["token"] = joined.latest["token"]
        assert not await client.say({"type": "hello", "token": joined.token})
        return client

    async def television(self, **more):
        """One that has been approved, and has not yet asked for a picture."""
        client, room = await self.connect(**more), self.table.room
        await client.get("asking", {"type": "television", "code": room.code.text.lower()})
        room.televisions.approve(room.televisions.requests[-1])
        await client.next("token")
        return client


@asynccontextmanager
async def serving(table):
    server = Server(ANY_PORT, table.room, asyncio.get_running_loop().call_soon_threadsafe)
    try:
        async with aiohttp.ClientSession() as session:
            yield Site(table, server, session)
    finally:
        server.stop()
