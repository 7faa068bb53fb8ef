"""Everything under /link: who may connect, by WebSocket or plain requests, and how many."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial

from aiohttp import web

from coldopen.remote.limits import BYTES_AT_ONCE, TOO_MANY_PAGES, has_room
from coldopen.remote.link import Link
from coldopen.remote.polled_link import LinkEnded, PolledLink
from coldopen.remote.responses import HEADERS, refusal
from coldopen.remote.room import Room
from coldopen.remote.socket_link import SocketLink

Job = Callable[[], None]

METHODS = {"/link": "GET"} | {f"/link/{verb}": "POST" for verb in ("open", "send", "wait", "close")}
_PLAIN = HEADERS | {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}


class Links:
    def __init__(self, room: Room, queue: Callable[[Job], None]) -> None:
        """`queue` runs a job on the room's thread."""
        self._room = room
        self._queue = queue
        self._open: dict[Link, asyncio.Task[None]] = {}

    def drop_all(self) -> None:
        for link in self._open:
            link.drop()

    async def handle(self, request: web.BaseRequest, host: str) -> web.StreamResponse:
        """For a path that is among `METHODS`."""
        if request.method != METHODS[request.path]:
            return refusal(405, f"Only {METHODS[request.path]} is served here.")
        if request.headers.get("Origin", "").lower() != f"http://{host}":
            return refusal(403, "Only Cold Open’s own page may connect.")
        if request.path not in ("/link", "/link/open"):
            try:
                return await self._carry_on(request)
            except LinkEnded:
                return refusal(410, "That link has ended.")
        if not has_room(request.remote or "", [link.device for link in self._open]):
            return refusal(429, TOO_MANY_PAGES)
        if request.path == "/link":
            return await self._websocket(request)
        link = PolledLink(request.remote or "")
        self._start(link)
        return web.Response(body=link.key.encode(), headers=_PLAIN)

    async def _websocket(self, request: web.BaseRequest) -> web.StreamResponse:
        websocket = web.WebSocketResponse(max_msg_size=BYTES_AT_ONCE, compress=False)
        if not websocket.can_prepare(request):
            return refusal(400, "This address takes a WebSocket.")
        await websocket.prepare(request)
        await self._start(SocketLink(request, websocket))
        return websocket

    async def _carry_on(self, request: web.BaseRequest) -> web.StreamResponse:
        link = self._polled(request)
        if request.path == "/link/wait":
            response = web.StreamResponse(headers=_PLAIN)
            await link.give(request, response)
            return response
        if request.path == "/link/send":
            await link.take(request)
        else:
            link.drop()
        return web.Response(headers=_PLAIN)

    def _polled(self, request: web.BaseRequest) -> PolledLink:
        # The key is in a header, since addresses are what browsers and proxies write down.
        key = request.headers.get("Link-Key", "").encode("ascii", "replace")
        for link in self._open:
            own = link.device == request.remote
            if (
                own
                and isinstance(link, PolledLink)
                and secrets.compare_digest(key, link.key.encode())
            ):
                return link
        raise LinkEnded

    def _start(self, link: Link) -> asyncio.Task[None]:
        self._queue(partial(self._room.opened, link))
        self._open[link] = asyncio.create_task(self._serve(link))
        return self._open[link]

    async def _serve(self, link: Link) -> None:
        room = self._room
        try:
            await link.serve(lambda message: self._queue(partial(room.received, link, message)))
        finally:
            del self._open[link]
            self._queue(partial(room.closed, link))
