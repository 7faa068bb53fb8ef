"""Fetch a file whose size and hash are known. Nothing else in the package uses the network.

What has arrived is on the disk at every moment, and each request asks only for the rest.
"""

import hashlib
import os
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import truststore

from coldopen.speech.errors import SpeechError
from coldopen.version import VERSION

PATIENCE = 600.0
"""The seconds for which an outage is waited out."""
_FIRST_PAUSE, _LONGEST_PAUSE, _LONGEST_ASKED = 0.25, 4, 60
_SECONDS_TO_STALL = 15
_BETWEEN_REPORTS = 2**18
_PASSING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600))
_ELSE = "or choose a model that is already on this computer."
_OFFLINE = f"The model could not be downloaded. Check the network and try again, {_ELSE}"


class _Interrupted(Exception):
    """A failure that may pass."""

    def __init__(self, pause: float = 0) -> None:
        self.pause = pause
        """The seconds that the server has asked us to stay away."""


class Downloader:
    def __init__(self, report: Callable[[bool], None]) -> None:
        """`report` is called as a file grows, and with True while the network is awaited."""
        self._report = report
        self._answered = False
        # A bundle has no certificates of its own, and nor has python.org's Python on a Mac.
        self._trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._stall: float = _SECONDS_TO_STALL
        with suppress(KeyError, ValueError):  # for a mirror that is slow to begin
            self._stall = max(0.1, float(os.environ["HF_HUB_DOWNLOAD_TIMEOUT"]))

    def fetch(self, url: str, path: Path, size: int, sha256: str) -> None:
        """Go on from whatever is at the path. A failure leaves it, unless it is damaged."""
        # A power cut can spoil what an earlier run left, so that earns one fresh start.
        for _ in range(2 if path.exists() else 1):
            self._complete(url, path, size)
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() == sha256:
                    return
            path.unlink()
        raise SpeechError(f"The model was damaged on its way here. Try again, {_ELSE}")

    def _complete(self, url: str, path: Path, size: int) -> None:
        pause, since = _FIRST_PAUSE, None
        with path.open("ab") as file:
            while file.tell() < size:
                try:
                    for piece in self._pieces(url, file.tell(), size):
                        file.write(piece)
                        file.flush()  # a cancel kills this process
                        if since or file.tell() % _BETWEEN_REPORTS < len(piece):
                            self._report(False)
                        pause, since = _FIRST_PAUSE, None
                except _Interrupted as interruption:
                    since = since or time.monotonic()
                    if time.monotonic() - since > PATIENCE:
                        raise SpeechError(_OFFLINE) from None
                    self._report(True)
                    time.sleep(max(pause, interruption.pause))
                    pause = min(2 * pause, _LONGEST_PAUSE)
        self._report(False)

    def _pieces(self, url: str, start: int, size: int) -> Iterator[bytes]:
        """The file from `start` to its end. The disk's errors do not pass through here."""
        headers = {"Range": f"bytes={start}-", "User-Agent": f"coldopen/{VERSION}"}
        try:
            request = Request(url, headers=headers)
            with urlopen(request, timeout=self._stall, context=self._trust) as answer:
                self._answered = True
                at = start if answer.status == HTTPStatus.PARTIAL_CONTENT else 0
                if answer.length not in (None, size - at):  # such as a hotel's sign-in page
                    raise SpeechError(
                        "Something other than the model was sent. "
                        f"The network may want you to sign in. Try again, {_ELSE}"
                    )
                while at < size:
                    if not (piece := answer.read1(min(_BETWEEN_REPORTS, size - at))):
                        raise _Interrupted
                    at += len(piece)
                    if at > start:  # a server may ignore the range
                        yield piece[-(at - start) :]
        except HTTPError as error:
            self._answered = True
            if error.code not in _PASSING:
                refusal = f"The model’s server refused it, with the status {error.code}."
                raise SpeechError(f"{refusal} Try again later, {_ELSE}") from None
            asked = error.headers.get("Retry-After", "")
            raise _Interrupted(
                min(float(asked), _LONGEST_ASKED) if asked.isdecimal() else 0
            ) from None
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            if self._answered or isinstance(cause, TimeoutError):
                raise _Interrupted from None
            # Nobody should be kept waiting for a network that was never there.
            if isinstance(cause, ssl.SSLCertVerificationError):
                raise SpeechError(
                    "The model’s server could not prove who it is. The network may want you to "
                    f"sign in, or this computer’s clock may be wrong. Try again, {_ELSE}"
                ) from None
            raise SpeechError(_OFFLINE) from None
