"""The web server that phones talk to. It has its own thread, and never touches the story."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Callable, Iterable
from functools import partial

from aiohttp import web

from coldopen.errors import ColdOpenError
from coldopen.remote.addresses import Address
from coldopen.remote.limits import LINKS_FROM_ONE_DEVICE, LINKS_IN_ALL, MESSAGE_BYTES
from coldopen.remote.link import Link
from coldopen.remote.page import page_files
from coldopen.remote.room import Room

TEST_NAME = "coldopen.test"
"""Nobody can register it. Mapped to loopback, it is as untrusted as a home network's address."""

_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)

Job = Callable[[], None]


class Server:
    def __init__(
        self, address: Address, room: Room, queue: Callable[[Job], None], names: Iterable[str] = ()
    ) -> None:
        """Start listening. `queue` runs a job on the room's thread; `names` are further hosts."""
        self._room = room
        self._queue = queue
        self._files = page_files()
        self._links: set[Link] = set()
        self._listener = _listen(address)
        bound, port = self._listener.getsockname()[:2]
        self.address = Address(address.host, port)
        hosts = {str(Address(host, port)) for host in (address.host, bound, TEST_NAME, *names)}
        self._hosts = hosts | {host.removesuffix(":80") for host in hosts}
        # Windows’ usual loop stops listening if a connection is reset before it is accepted.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """The port is free when this returns."""
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = web.Server(self._handle, access_log=None, keepalive_timeout=10)
        runner = web.ServerRunner(server, shutdown_timeout=0.2)
        await runner.setup()
        await web.SockSite(runner, self._listener).start()
        await self._stopping.wait()
        for link in self._links:
            link.drop()
        await runner.cleanup()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        # Another site's name, pointed at this address, must not pass for the page.
        host = request.headers.get("Host", "").lower()
        if host not in self._hosts:
            return _refusal(421, "Open the address that the laptop shows, exactly as it is.")
        if request.method not in ("GET", "HEAD"):
            return _refusal(405, "Only GET is served here.")
        if request.path == "/link":
            return await self._link(request, host)
        if request.path not in self._files:
            return _refusal(404, "There is no such page.")
        body, kind = self._files[request.path]
        kept = "max-age=86400" if kind.startswith(("font/", "image/")) else "no-store"
        policy = {"Content-Security-Policy": _POLICY.format(host=host), "Cache-Control": kept}
        return web.Response(body=body, headers={"Content-Type": kind, **policy, **_HEADERS})

    async def _link(self, request: web.BaseRequest, host: str) -> web.StreamResponse:
        if request.headers.get("Origin", "").lower() != f"http://{host}":
            return _refusal(403, "Only Cold Open’s own page may connect.")
        from_there = sum(link.device == request.remote for link in self._links)
        if from_there >= LINKS_FROM_ONE_DEVICE or len(self._links) >= LINKS_IN_ALL:
            return _refusal(429, "Too many pages are open. Close some, then reload.")
        # Somewhat over the limit gets a refusal in words, and far over it a closed link.
        websocket = web.WebSocketResponse(max_msg_size=4 * MESSAGE_BYTES, compress=False)
        if not websocket.can_prepare(request):
            return _refusal(400, "This address takes a WebSocket.")
        await websocket.prepare(request)
        link, room = Link(request, websocket), self._room
        self._links.add(link)
        self._queue(partial(room.opened, link))
        try:
            await link.serve(lambda message: self._queue(partial(room.received, link, message)))
        finally:
            self._links.discard(link)
            self._queue(partial(room.closed, link))
        return websocket


def _refusal(status: int, why: str) -> web.Response:
    policy = {"Content-Security-Policy": "default-src 'none'"}
    return web.Response(status=status, text=why, headers=_HEADERS | policy)


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    listener = None
    try:
        listener = socket.socket(family)
        if os.name != "nt":  # where this would let two programs share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address.host, address.port))
        listener.listen()
    except (OSError, UnicodeError, TypeError) as error:
        if listener:
            listener.close()
        raise ColdOpenError(what_to_try(address, getattr(error, "errno", None))) from None
    return listener


def what_to_try(address: Address, number: int | None) -> str:
    if number == errno.EADDRINUSE:
        other = address.port + 1 if address.port < 65535 else address.port - 1
        return (
            f"Port {address.port} is taken, perhaps by another Cold Open. "
            f"Close that program, or try another port, such as {other}."
        )
    if number == errno.EACCES:
        return f"This account may not use port {address.port}. Try another, above 1024."
    return (
        f"{address.host} is not an address of this computer. "
        "Check that it is on the room’s Wi-Fi, and choose an address under Phones."
    )
