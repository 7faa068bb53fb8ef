"""A phone's link over plain HTTP requests, for a browser whose WebSocket will not open.

One request waits for the laptop's messages while another brings the phone's, a line each. Each
kind is numbered, and one that is out of turn ends the link: a browser may repeat a request by
itself, and the page already knows how to come back from a lost link.
"""

import asyncio
import secrets
from contextlib import suppress

from aiohttp import web

from coldopen.remote.limits import BYTES_AT_ONCE
from coldopen.remote.link import Link


class LinkEnded(Exception):
    pass


class PolledLink(Link):
    def __init__(self, device: str) -> None:
        super().__init__(device)
        self.key = secrets.token_urlsafe(32)
        """It stands for the connection, and so for any seat that the link has."""
        self._ended = asyncio.Event()
        self._turns = {"send": 0, "wait": 0}
        self._writing = asyncio.Lock()

    def drop(self) -> None:
        self._ended.set()
        self._ready.set()

    async def take(self, request: web.BaseRequest) -> None:
        """Hear the messages that a request brings."""
        self._take_turn("send", request)
        try:
            body = await request.clone(client_max_size=BYTES_AT_ONCE).read()
            lines = body.decode().split("\n")
        except (web.HTTPException, web.RequestPayloadError, ConnectionError, UnicodeError):
            self.drop()
            raise LinkEnded from None
        for line in lines:
            self._must_stand()
            self._hear(line)

    async def give(self, request: web.BaseRequest, response: web.StreamResponse) -> None:
        """Answer once there is something to say, which the beat sees to every second."""
        self._take_turn("wait", request)
        # While a slow phone reads one answer, newer messages go on replacing older ones.
        async with self._writing:
            self._must_stand()
            await self._ready.wait()
            self._must_stand()
            body = "\n".join(self._outgoing()).encode()
            response.content_length = len(body)
            with suppress(ConnectionError):
                await response.prepare(request)
                await response.write_eof(body)

    async def _carry(self) -> None:
        await self._ended.wait()

    def _take_turn(self, kind: str, request: web.BaseRequest) -> None:
        if request.headers.get("Link-Turn") != str(self._turns[kind]):
            self.drop()
        self._must_stand()
        self._turns[kind] += 1

    def _must_stand(self) -> None:
        if self._ended.is_set():
            raise LinkEnded
