"""One phone's link, on the server's thread: its limits, its beat and what waits to be sent."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress

from coldopen.remote import messages
from coldopen.remote.limits import MESSAGE_BYTES, MESSAGES_A_SECOND, RateLimit

BEAT_SECONDS = 1.0
SILENCE_SECONDS = 4.0
"""The page gives up after the same time, so either end shows a lost link within five."""
_MOST_UNSENT = 200
_MOST_REFUSALS_A_SECOND = 200

Receiver = Callable[[messages.Message], None]


class Link(ABC):
    """A subclass only carries the words, so no way of connecting escapes a check."""

    def __init__(self, device: str) -> None:
        self.device = device
        self._loop = asyncio.get_running_loop()
        self._unsent: dict[object, str] = {}
        self._ready = asyncio.Event()
        self._rate = RateLimit(MESSAGES_A_SECOND, 1)
        self._refusals = RateLimit(_MOST_REFUSALS_A_SECOND, 1)
        self._heard = self._loop.time()
        self._receive: Receiver = lambda _: None

    def send(self, text: str, topic: str | None = None) -> None:
        """May be called from any thread."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._queue, text, topic)

    @abstractmethod
    def drop(self) -> None:
        """Hang up without waiting for a phone that may not be listening."""

    async def serve(self, receive: Receiver) -> None:
        """Until the link ends."""
        self._receive = receive
        beating = asyncio.create_task(self._beat())
        try:
            await self._carry()
        finally:
            beating.cancel()

    @abstractmethod
    async def _carry(self) -> None:
        """Pass what arrives to `_hear`, and send what `_outgoing` gives whenever `_ready`."""

    def _hear(self, data: object) -> None:
        self._heard = self._loop.time()
        if message := self._admit(data):
            self._receive(message)

    def _outgoing(self) -> Iterator[str]:
        self._ready.clear()
        while self._unsent:
            yield self._unsent.pop(next(iter(self._unsent)))

    def _admit(self, data: object) -> messages.Message | None:
        if isinstance(data, str) and len(data.encode()) > MESSAGE_BYTES:
            return self._refuse(None, f"That is too long to send: over {MESSAGE_BYTES >> 10} KB.")
        number, message = messages.read(data) if isinstance(data, str) else (None, None)
        if self._rate.spent:
            why = f"Too fast: over {MESSAGES_A_SECOND} messages a second."
            return self._refuse(number, why, retry=True)
        self._rate.use()
        if not message:
            return self._refuse(number, "That message was not understood. Reload the page.")
        return None if isinstance(message, messages.Beat) else message

    def _refuse(self, number: int | None, why: str, retry: bool = False) -> messages.Message | None:
        self._queue(messages.reply(number, error=why, retry=retry), None)
        self._refusals.use()
        if self._refusals.spent:
            self.drop()
        return None

    def _queue(self, text: str, topic: str | None) -> None:
        self._unsent.pop(topic, None)
        self._unsent[topic or object()] = text
        self._ready.set()
        if len(self._unsent) > _MOST_UNSENT:
            self.drop()

    async def _beat(self) -> None:
        while (left := self._heard + SILENCE_SECONDS - self._loop.time()) > 0:
            await asyncio.sleep(min(BEAT_SECONDS, left))
            self._queue('{"type":"beat"}', "beat")
        self.drop()
