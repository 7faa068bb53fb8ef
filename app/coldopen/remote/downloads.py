"""A finished story's case file, for the players to take away on their phones.

It is made from the story's file, off the story's thread, so it can still be fetched once the
laptop has gone on to set up the next.
"""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING
from urllib.parse import quote

from aiohttp import web

from coldopen.errors import ColdOpenError, StoryError
from coldopen.export.formats import FORMATS
from coldopen.faults import log_fault
from coldopen.remote.responses import HEADERS, refusal
from coldopen.storage.library import file_stem, stamp
from coldopen.story.record import Record

if TYPE_CHECKING:
    from coldopen.export.document import Document, Progress

PREFIX = "/case-file/"
_TYPES = {".pdf": "application/pdf", ".html": "text/html; charset=utf-8"}
_HEADERS = HEADERS | {
    "Cache-Control": "no-store",
    # A browser that shows the page in place of saving it must not run it as one of ours.
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
}
Writer = Callable[["Document", "Progress"], bytes]
_Made = Future[tuple[str, bytes]]


@dataclass
class _Offered:
    path: Path
    uuid: str
    made: dict[str, tuple[tuple[int, int], _Made]] = field(default_factory=dict)
    """By suffix, with the file's stamp: every phone gets the same bytes until the story changes."""


class Downloads:
    def __init__(self) -> None:
        self.writers: dict[str, Writer] = {".html": _web_page}
        """By suffix. The PDF's needs Qt, so the window adds it."""
        self._keys: dict[tuple[Path, str], str] = {}
        self._offered: dict[str, _Offered] = {}
        self._thread = ThreadPoolExecutor(1, "case file")
        self._stopped = Event()

    def links(self, story: Record) -> list[dict[str, str]]:
        """For seated phones alone, since whoever has a link can fetch the file."""
        if not story.finished:
            return []
        key = self._keys.setdefault((story.path, story.uuid), secrets.token_urlsafe(24))
        self._offered.setdefault(key, _Offered(story.path, story.uuid))
        kinds = (FORMATS[suffix] for suffix in _TYPES if suffix in self.writers)
        return [{"title": kind.title, "href": f"{PREFIX}{key}{kind.suffix}"} for kind in kinds]

    async def answer(self, path: str) -> web.Response:
        """On the server's thread."""
        key, dot, ending = path.removeprefix(PREFIX).partition(".")
        offered, suffix = self._offered.get(key), dot + ending
        if not offered or suffix not in self.writers:
            return refusal(404, "There is no such case file. Reload Cold Open’s page.")
        now = stamp(offered.path)
        if suffix not in offered.made or offered.made[suffix][0] != now:
            offered.made[suffix] = now, self._thread.submit(self._make, offered, suffix)
        try:
            # Shielded, since other phones may be waiting for it when this one hangs up.
            name, contents = await asyncio.shield(asyncio.wrap_future(offered.made[suffix][1]))
        except ColdOpenError:
            offered.made.pop(suffix, None)
            return refusal(409, "The case file is not ready. Is the story over, on the laptop?")
        except Exception as error:
            log_fault(error)
            return refusal(500, "The case file could not be made. The story itself is safe.")
        saved_as = f"attachment; filename=\"case-file{suffix}\"; filename*=UTF-8''{quote(name)}"
        headers = {"Content-Type": _TYPES[suffix], "Content-Disposition": saved_as}
        return web.Response(body=contents, headers=_HEADERS | headers)

    def stop(self) -> None:
        self._stopped.set()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _make(self, offered: _Offered, suffix: str) -> tuple[str, bytes]:
        from coldopen.export.document import Choices
        from coldopen.export.gather import gather

        with Record.read(offered.path) as record:
            if record.uuid != offered.uuid or not record.finished:
                raise StoryError("The story is not the finished one that was offered.")
            document = gather(record, Choices(secrets=False))
        return file_stem(document.headline) + suffix, self.writers[suffix](document, self._go_on)

    def _go_on(self, done: int, total: int) -> None:
        if self._stopped.is_set():
            raise CancelledError


def _web_page(document: "Document", progress: "Progress") -> bytes:
    from coldopen.export import html

    return html.write(document, progress)
