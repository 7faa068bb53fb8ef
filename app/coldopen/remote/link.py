"""One page's encrypted link, on the server's thread: its keys, its limits and its outbox.

The page's half is `coldopen_resources/link/link.js`, and docs/phones.md has the protocol.
"""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Protocol

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from coldopen.errors import log_fault
from coldopen.remote import messages

BEAT_SECONDS = 1.0
MOST_PATIENCE_SECONDS = 20.0
MESSAGE_BYTES = 256 * 1024
MESSAGES_A_SECOND = 20
_MOST_UNSENT = 200
_MOST_REFUSALS_A_SECOND = 200
_BLOCK = 256
"""Everything is padded to a multiple, so that its length does not spell out a card or a name."""

Clock = Callable[[], float]
Parcel = tuple[str, bytes]
"""A message, and the bytes that its field `attached` counts."""


class Connection(Protocol):
    """A link, as the room sees it. Its methods never wait, and any thread may call them."""

    device: str
    """Its network address."""

    def send(self, text: str, topic: str | None = None, attached: bytes = b"") -> None:
        """An unsent message on the same topic is dropped for this one."""

    def send_when_made(self, make: Callable[[], Parcel], topic: str) -> None:
        """`make` may be slow, so it runs on a thread that nobody is waiting for."""

    def together(self) -> AbstractContextManager[None]:
        """What is sent meanwhile goes in one answer, which saves a round trip. For one thread."""


class RateLimit:
    """At most so many in any stretch of so many seconds."""

    def __init__(self, most: int, seconds: float, clock: Clock = time.monotonic) -> None:
        self._times: deque[float] = deque(maxlen=most)
        self._seconds = seconds
        self._clock = clock

    @property
    def spent(self) -> bool:
        full = len(self._times) == self._times.maxlen
        return full and self._clock() - self._times[0] < self._seconds

    def use(self) -> None:
        self._times.append(self._clock())


class Refused(Exception):
    """The request is not the next from this link's page, or the link has ended."""


class Cipher:
    """NaCl boxes under a key of this link's own.

    A nonce is never sent. It is the kind of box and how many of that kind came before, so one
    that is repeated, reordered or sent back where it came from does not open.
    """

    def __init__(self, their_key: bytes) -> None:
        secret = PrivateKey.generate()
        self.public_key = bytes(secret.public_key)
        try:
            self._box = Box(secret, PublicKey(their_key))
        except CryptoError:
            raise Refused from None
        self._counts = Counter[str]()

    def seal(self, kind: str, plain: bytes) -> bytes:
        padded = plain + bytes(_BLOCK - len(plain) % _BLOCK)
        sealed = self._box.encrypt(padded, self._nonce(kind)).ciphertext
        self._counts[kind] += 1
        return sealed

    def open(self, kind: str, sealed: bytes) -> bytes:
        """With its padding of zeros."""
        try:
            padded = self._box.decrypt(sealed, self._nonce(kind))
        except CryptoError:
            raise Refused from None
        self._counts[kind] += 1
        return padded

    def _nonce(self, kind: str) -> bytes:
        return f"{kind} {self._counts[kind]}".encode().ljust(Box.NONCE_SIZE, b"\0")


class Link:
    def __init__(
        self,
        device: str,
        cipher: Cipher,
        patience: float,
        received: Callable[["Link", messages.Message], None],
        ended: Callable[["Link"], None],
    ) -> None:
        """It ends after `patience` seconds of silence, when the page gives up too."""
        self.device = device
        self.id = cipher.public_key.hex()
        self._cipher, self._received, self._ended = cipher, received, ended
        self._patience = min(patience, MOST_PATIENCE_SECONDS)
        self._loop = asyncio.get_running_loop()
        self._standing = True
        self._posted: deque[tuple[Parcel, str | None]] = deque()
        """On its way from other threads."""
        self._holding = False
        self._unsent: dict[object, Parcel] = {}
        self._ready = asyncio.Event()
        self._rate = RateLimit(MESSAGES_A_SECOND, 1)
        self._refusals = RateLimit(_MOST_REFUSALS_A_SECOND, 1)
        self._silence = self._loop.call_later(self._patience, self.drop)

    def send(self, text: str, topic: str | None = None, attached: bytes = b"") -> None:
        self._posted.append(((text, attached), topic))
        self._wake()

    @contextmanager
    def together(self) -> Iterator[None]:
        before, self._holding = self._holding, True
        try:
            yield
        finally:
            self._holding = before
            self._wake()

    def send_when_made(self, make: Callable[[], Parcel], topic: str) -> None:
        def make_and_send() -> None:
            try:
                text, attached = make()
            except Exception as error:
                log_fault(error)
                self._loop.call_soon_threadsafe(self.drop)  # the page will ask again
            else:
                self.send(text, topic, attached)

        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._loop.run_in_executor, None, make_and_send)

    def drop(self) -> None:
        if self._standing:
            self._standing = False
            self._silence.cancel()
            self._ready.set()
            self._ended(self)

    def take(self, sealed: bytes) -> None:
        """Hear the messages that a request brings, a line each."""
        for line in self._open("send", sealed).rstrip(b"\0").splitlines():
            if message := self._admit(line):
                self._received(self, message)
            self._must_stand()

    async def give(self, sealed: bytes) -> bytes:
        """Answer a request for news once there is some, or with nothing after a beat."""
        self._open("wait", sealed)
        beat = self._loop.call_later(BEAT_SECONDS, self._ready.set)
        try:
            await self._ready.wait()
        except asyncio.CancelledError:  # the page has hung up
            self.drop()
            raise
        finally:
            beat.cancel()
        self._must_stand()
        self._ready.clear()
        parcels, self._unsent = self._unsent.values(), {}
        lines = "\n".join(text for text, _ in parcels).encode()
        return self._cipher.seal("news", b"".join((lines, b"\0", *(more for _, more in parcels))))

    def _open(self, kind: str, sealed: bytes) -> bytes:
        """One that does not open has no effect at all, or a recording could end the link."""
        self._must_stand()
        plain = self._cipher.open(kind, sealed)
        self._silence.cancel()
        self._silence = self._loop.call_later(self._patience, self.drop)
        return plain

    def _must_stand(self) -> None:
        if not self._standing:
            raise Refused

    def _admit(self, line: bytes) -> messages.Message | None:
        if len(line) > MESSAGE_BYTES:
            return self._refuse(None, f"That is too long to send: over {MESSAGE_BYTES >> 10} KB.")
        number, message = messages.read(line)
        if self._rate.spent:
            why = f"Too fast: over {MESSAGES_A_SECOND} messages a second."
            return self._refuse(number, why, retry=True)
        self._rate.use()
        return message or self._refuse(number, "That message was not understood. Reload the page.")

    def _refuse(self, number: int | None, why: str, retry: bool = False) -> messages.Message | None:
        self._queue((messages.reply(number, error=why, retry=retry), b""), None)
        self._refusals.use()
        if self._refusals.spent:
            self.drop()
        return None

    def _wake(self) -> None:
        if self._posted and not self._holding:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._collect)

    def _collect(self) -> None:
        while self._posted:
            self._queue(*self._posted.popleft())

    def _queue(self, parcel: Parcel, topic: str | None) -> None:
        self._unsent.pop(topic, None)
        self._unsent[topic or object()] = parcel
        self._ready.set()
        if len(self._unsent) > _MOST_UNSENT:
            self.drop()
