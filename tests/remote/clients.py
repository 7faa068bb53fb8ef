"""The real server, on a loopback port of its own, with aiohttp's client as the phone."""

import asyncio
import io
import json
from collections import deque
from contextlib import asynccontextmanager, suppress
from functools import wraps
from itertools import count

import aiohttp

from coldopen.remote.addresses import Address
from coldopen.remote.server import Server
from tests.remote.rig import Inbox

ANY_PORT = Address("127.0.0.1", 0)
ENDED = (aiohttp.WSMessageTypeError, ConnectionError)


def on_a_loop(test):
    @wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), 60))

    return run


class PollingSocket:
    """Plain requests, behind the methods of aiohttp's WebSocket."""

    def __init__(self, site, headers):
        self._site, self.headers = site, headers
        self.turns, self._unread = {"send": 0, "wait": 0}, deque()

    async def open(self):
        url = f"{self._site.url}/link/open"
        answer = await self._site.session.post(url, headers=self.headers, raise_for_status=True)
        self.headers["Link-Key"] = await answer.text()
        return self

    async def post(self, verb, body=None, **headers):
        turn = self.turns.get(verb, 0)
        self.turns[verb] = turn + 1
        headers = self.headers | {"Link-Turn": str(turn)} | headers
        url = f"{self._site.url}/link/{verb}"
        try:
            answer = await self._site.session.post(url, data=body, headers=headers)
        except aiohttp.ClientOSError as error:
            raise ConnectionError from error
        if not answer.ok:
            raise ConnectionError(answer.status)
        return await answer.text()

    async def send_json(self, message):
        await self.post("send", io.BytesIO(json.dumps(message).encode()))

    async def receive_str(self):
        if not self._unread:
            self._unread += (await self.post("wait")).split("\n")
        return self._unread.popleft()


class Client(Inbox):
    def __init__(self, websocket):
        super().__init__()
        self.socket, self._ids = websocket, count()

    async def until(self, wanted):
        while not wanted(message := self.take(await self.socket.receive_str())):
            pass
        return message

    async def reply(self):
        return await self.until(lambda message: message["type"] == "reply")

    async def say(self, message):
        await self.socket.send_json({**message, "id": next(self._ids)})
        return (await self.reply()).get("error")

    async def closes(self):
        with suppress(*ENDED):
            await self.until(lambda _: False)


class Site:
    def __init__(self, table, server, session, polling):
        self.table, self.session, self.polling = table, session, polling
        self.url = f"http://{server.address}"

    async def connect(self, **headers):
        headers = {"Origin": self.url} | headers
        if self.polling:
            return Client(await PollingSocket(self, headers).open())
        options = {"headers": headers, "max_msg_size": 0}
        return Client(await self.session.ws_connect(f"{self.url}/link", **options))

    async def seat(self, seat):
        joined, client = self.table.seat(seat), await self.connect()
        joined.hang_up()
        client.latest["token"] = joined.latest["token"]
        assert not await client.say({"type": "hello", "token": joined.token})
        return client


@asynccontextmanager
async def serving(table, polling=False):
    server = Server(ANY_PORT, table.room, asyncio.get_running_loop().call_soon_threadsafe)
    try:
        async with aiohttp.ClientSession() as session:
            yield Site(table, server, session, polling)
    finally:
        server.stop()
