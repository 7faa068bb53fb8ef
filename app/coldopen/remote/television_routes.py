"""A television's two requests, on the server's thread.

They are plain HTTP, which an old browser can do: join, and wait for news of the picture.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel, ConfigDict, Field

from coldopen.errors import ColdOpenError
from coldopen.remote.limits import (
    TELEVISION_BYTES,
    TELEVISION_REQUESTS_A_SECOND,
    TOO_MANY_PAGES,
    RateLimit,
    has_room,
)
from coldopen.remote.links import Job
from coldopen.remote.messages import Key
from coldopen.remote.responses import HEADERS
from coldopen.remote.televisions import ABSENCE_SECONDS, News, Picture, Poll, Televisions

HOLD_SECONDS = 25.0
"""A poll with no news gets an empty answer after this, before a browser would give up on it."""
PATIENCE_SECONDS = 40.0
"""For any request, from its first byte to its answer's last."""
_HEADERS = HEADERS | {"Cache-Control": "no-store"}  # a picture's words may be struck later

Outcome = TypeVar("Outcome")


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Join(_Message):
    code: str = Field(max_length=64)


class _Wait(_Message):
    token: Key
    seen: str = Field(max_length=64)


Message = TypeVar("Message", bound=_Message)


class _Refused(Exception):
    def __init__(self, status: int, why: str) -> None:
        self.status, self.why = status, why


class TelevisionRoutes:
    paths = frozenset(("/tv/join", "/tv/news"))

    def __init__(self, televisions: Televisions, queue: Callable[[Job], None]) -> None:
        """`queue` runs a job on the story's thread."""
        self._televisions, self._queue = televisions, queue
        self._open: dict[int, web.BaseRequest] = {}
        self._rates: defaultdict[str | None, RateLimit] = defaultdict(
            lambda: RateLimit(TELEVISION_REQUESTS_A_SECOND, 1)
        )

    def drop_all(self) -> None:
        for request in self._open.values():
            _drop(request)

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            self._admit(request)
            return await self._answer_in_time(request)
        except _Refused as refused:
            return self._json({"error": refused.why}, refused.status)

    def _admit(self, request: web.BaseRequest) -> None:
        if request.method != "POST":
            raise _Refused(405, "This address takes POST.")
        # An old browser may send no origin, but lets no other site's page add a header.
        ours = f"http://{request.host}".lower()
        foreign = request.headers.get("Origin", ours).lower() not in (ours, "null")
        if foreign or "X-Cold-Open" not in request.headers:
            raise _Refused(403, "Only Cold Open’s own page may ask.")
        if not has_room(request.remote, [other.remote for other in self._open.values()]):
            raise _Refused(429, TOO_MANY_PAGES)
        if (rate := self._rates[request.remote]).spent:
            raise _Refused(429, f"Too fast: over {TELEVISION_REQUESTS_A_SECOND} requests a second.")
        rate.use()

    async def _answer_in_time(self, request: web.BaseRequest) -> web.StreamResponse:
        route = self._join if request.path == "/tv/join" else self._news
        self._open[id(request)] = request
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                response = await route(request)
                await response.prepare(request)
                await response.write_eof()
                return response
        except (TimeoutError, ConnectionError):
            _drop(request)
            return web.Response(status=408)
        finally:
            del self._open[id(request)]
            review = partial(self._queue, self._televisions.review)
            asyncio.get_running_loop().call_later(ABSENCE_SECONDS + 0.25, review)

    async def _join(self, request: web.BaseRequest) -> web.Response:
        code = (await _read(request, _Join)).code

        def join() -> News:
            try:
                return {"token": self._televisions.join(code, request.remote or "")}
            except ColdOpenError as error:
                return {"error": str(error)}

        return self._json(await self._ask(join))

    async def _news(self, request: web.BaseRequest) -> web.Response:
        message = await _read(request, _Wait)
        news: asyncio.Future[News | Picture] = asyncio.get_running_loop().create_future()
        poll = Poll(message.token, message.seen, partial(_settle, news))
        self._queue(partial(self._televisions.polled, poll))
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(HOLD_SECONDS):
                    while request.transport and not news.done():
                        await asyncio.wait([news], timeout=1)
        finally:
            if not news.done():
                self._queue(partial(self._televisions.hung_up, poll))
        answer = news.result() if news.done() else {}
        if not isinstance(answer, dict):
            patch = await asyncio.to_thread(answer.patch, message.seen)
            answer = {"id": answer.id, "state": "picture", **patch._asdict()}
        return self._json(answer)

    async def _ask(self, job: Callable[[], Outcome]) -> Outcome:
        outcome: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._queue(lambda: _settle(outcome, job()))
        return await outcome

    def _json(self, answer: News, status: int = 200) -> web.Response:
        return web.json_response(answer, status=status, headers=_HEADERS)


async def _read(request: web.BaseRequest, kind: type[Message]) -> Message:
    body = b""
    while len(body) <= TELEVISION_BYTES and (more := await request.content.read(TELEVISION_BYTES)):
        body += more
    if len(body) > TELEVISION_BYTES:
        raise _Refused(413, "That is too long to send.")
    try:
        return kind.model_validate_json(body)
    except ValueError:
        raise _Refused(400, "That message was not understood. Reload the page.") from None


def _settle(future: "asyncio.Future[Outcome]", outcome: Outcome) -> None:
    """From any thread."""

    def settle() -> None:
        if not future.done():
            future.set_result(outcome)

    with suppress(RuntimeError):  # the server has stopped
        future.get_loop().call_soon_threadsafe(settle)


def _drop(request: web.BaseRequest) -> None:
    if transport := request.transport:
        transport.abort()
