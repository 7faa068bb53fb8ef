"""The web server that phones talk to. It has its own thread, and never touches the story."""

import asyncio
import errno
import os
import socket
import threading
from collections.abc import Callable, Iterable

from aiohttp import web

from coldopen.errors import ColdOpenError
from coldopen.remote import downloads
from coldopen.remote.addresses import Address
from coldopen.remote.download_route import download
from coldopen.remote.links import METHODS, Job, Links
from coldopen.remote.page import page_files
from coldopen.remote.responses import HEADERS, refusal
from coldopen.remote.room import Room
from coldopen.remote.television_routes import TelevisionRoutes

TEST_NAME = "coldopen.test"
"""Nobody can register it. Mapped to loopback, it is as untrusted as a home network's address."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "img-src {pictures}; connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)


class Server:
    def __init__(
        self, address: Address, room: Room, queue: Callable[[Job], None], names: Iterable[str] = ()
    ) -> None:
        """Start listening. `queue` runs a job on the room's thread; `names` are further hosts."""
        self._files = page_files()
        self._televisions = TelevisionRoutes(room.televisions, queue)
        self._links = Links(room, queue)
        self._downloads = room.downloads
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
        self._links.drop_all()
        self._televisions.drop_all()
        await runner.cleanup()
        self._downloads.stop()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        # Another site's name, pointed at this address, must not pass for the page.
        host = request.headers.get("Host", "").lower()
        if host not in self._hosts:
            return refusal(421, "Open the address that the laptop shows, exactly as it is.")
        if request.path in self._televisions.paths:
            return await self._televisions.handle(request)
        if request.path in METHODS:
            return await self._links.handle(request, host)
        if request.method not in ("GET", "HEAD"):
            return refusal(405, "Only GET is served here.")
        if request.path.startswith(downloads.PREFIX):
            return await download(self._downloads, request.path)
        if request.path not in self._files:
            return refusal(404, "There is no such page.")
        body, kind = self._files[request.path]
        kept = "max-age=86400" if kind.startswith(("font/", "image/")) else "no-store"
        # A television's pictures come inside its news.
        pictures = "'self' data:" if request.path.lower().startswith("/tv") else "'self'"
        policy = _POLICY.format(host=host, pictures=pictures)
        headers = {"Content-Type": kind, "Content-Security-Policy": policy, "Cache-Control": kept}
        return web.Response(body=body, headers=headers | HEADERS)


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
