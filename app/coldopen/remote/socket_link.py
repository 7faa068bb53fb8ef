"""A phone's link over a WebSocket."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from coldopen.remote.link import Link


class SocketLink(Link):
    def __init__(self, request: web.BaseRequest, socket: web.WebSocketResponse) -> None:
        super().__init__(request.remote or "")
        self._request = request
        self._socket = socket

    def drop(self) -> None:
        if transport := self._request.transport:
            transport.abort()

    async def _carry(self) -> None:
        writing = asyncio.create_task(self._write())
        try:
            async for frame in self._socket:
                if frame.type is WSMsgType.ERROR:
                    break
                self._hear(frame.data)
        finally:
            writing.cancel()

    async def _write(self) -> None:
        with suppress(ConnectionError):
            while await self._ready.wait():
                for text in self._outgoing():
                    await self._socket.send_str(text)
