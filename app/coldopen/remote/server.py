"""The web server that pages talk to. It has its own thread, and never touches the story."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Callable, Iterable
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from coldopen.errors import ColdOpenError
from coldopen.remote.addresses import Address
from coldopen.remote.link import MESSAGE_BYTES, Cipher, Link, Refused
from coldopen.remote.messages import Message
from coldopen.remote.page import POLICY, page_files
from coldopen.remote.room import Room

TEST_NAME = "coldopen.test"
"""Nobody can register it. Mapped to loopback, it is as untrusted as a home network's address."""
LINKS_FROM_ONE_DEVICE = 24
LINKS_IN_ALL = 120
_BYTES_AT_ONCE = 4 * MESSAGE_BYTES
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'none'",
    "Cache-Control": "no-store",
}

Job = Callable[[], None]


class Server:
    def __init__(
        self, address: Address, room: Room, queue: Callable[[Job], None], names: Iterable[str] = ()
    ) -> None:
        """Start listening. `queue` runs a job on the room's thread; `names` are further hosts."""
        self._room, self._queue = room, queue
        self._links: dict[str, Link] = {}
        self._app = web.Application(middlewares=[self._guard], client_max_size=_BYTES_AT_ONCE)
        self._app.on_response_prepare.append(_add_headers)
        self._app.add_routes(web.get(path, _file(*file)) for path, file in page_files().items())
        self._app.add_routes(
            [
                web.post("/link/open", self._open),
                web.post("/link/send", self._send),
                web.post("/link/wait", self._wait),
            ]
        )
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
        self._room.case_files.stop()

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        # Cancellation is how a link hears at once that its page has closed.
        runner = web.AppRunner(
            self._app, access_log=None, handler_cancellation=True, shutdown_timeout=0.2
        )
        await runner.setup()
        await web.SockSite(runner, self._listener).start()
        await self._stopping.wait()
        for link in list(self._links.values()):
            link.drop()
        await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Another site's name, pointed at this address, must not pass for the page.
        host = request.headers.get("Host", "").lower()
        if host not in self._hosts:
            why = "Open the address that the laptop shows, exactly as it is."
            raise web.HTTPMisdirectedRequest(text=why)
        if request.path.startswith("/link/"):
            # A browser may hide the origin, but lets no other site's page add a header.
            origin = request.headers.get("Origin", "null").lower()
            if origin not in (f"http://{host}", "null") or "Cold-Open" not in request.headers:
                raise web.HTTPForbidden(text="Only Cold Open’s own page may connect.")
        try:
            return await handler(request)
        except Refused:
            raise web.HTTPGone(text="That is no part of a link that is open.") from None

    async def _open(self, request: web.Request) -> web.Response:
        """The header has the page's patience in seconds, and the body its public key."""
        their_key, device = await request.read(), request.remote or ""
        devices = [link.device for link in self._links.values()]
        if devices.count(device) >= LINKS_FROM_ONE_DEVICE or len(devices) >= LINKS_IN_ALL:
            raise web.HTTPTooManyRequests(text="Too many pages are open.")
        patience = request.headers["Cold-Open"]
        if not patience.isdecimal():
            raise Refused
        cipher = Cipher(their_key)
        link = Link(device, cipher, float(patience), self._received, self._ended)
        self._links[link.id] = link
        self._queue(partial(self._room.opened, link))
        return web.Response(body=cipher.public_key)

    async def _send(self, request: web.Request) -> web.Response:
        self._link(request).take(await request.read())
        return web.Response()

    async def _wait(self, request: web.Request) -> web.Response:
        return web.Response(body=await self._link(request).give(await request.read()))

    def _link(self, request: web.Request) -> Link:
        """The header only names it. It is the body that shows who is asking."""
        if link := self._links.get(request.headers["Cold-Open"]):
            return link
        raise Refused

    def _received(self, link: Link, message: Message) -> None:
        self._queue(partial(self._room.received, link, message))

    def _ended(self, link: Link) -> None:
        del self._links[link.id]
        self._queue(partial(self._room.closed, link))


def _file(body: bytes, kind: str) -> Handler:
    headers = {"Content-Type": kind, "Content-Security-Policy": POLICY}
    if kind.startswith(("font/", "image/")):
        headers["Cache-Control"] = "max-age=86400"

    async def serve(_: web.Request) -> web.Response:
        return web.Response(body=body, headers=headers)

    return serve


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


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
