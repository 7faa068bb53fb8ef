"""A finished story's case file, for the players to take away on their phones.

It is made from the story's file, off the story's thread, so it can still be fetched once the
laptop has gone on to set up the next.
"""

import secrets
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from coldopen.errors import StoryError
from coldopen.export.formats import FORMATS
from coldopen.storage.folders import file_stem, stamp
from coldopen.story.record import Record

if TYPE_CHECKING:
    from coldopen.export.document import Document, Progress

PREFIX = "/case-file/"
TYPES = {".pdf": "application/pdf", ".html": "text/html; charset=utf-8"}
Writer = Callable[["Document", "Progress"], bytes]
_Made = Future[tuple[str, str, bytes]]
"""A file's stem, its suffix and its contents."""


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
        kinds = (FORMATS[suffix] for suffix in TYPES if suffix in self.writers)
        return [{"title": kind.title, "href": f"{PREFIX}{key}{kind.suffix}"} for kind in kinds]

    def making(self, path: str) -> _Made | None:
        """For a link, on the server's thread. One that failed is tried again."""
        key, dot, ending = path.removeprefix(PREFIX).partition(".")
        offered, suffix = self._offered.get(key), dot + ending
        if not offered or suffix not in self.writers:
            return None
        now, (then, made) = stamp(offered.path), offered.made.get(suffix, (None, None))
        if not made or then != now or (made.done() and made.exception()):
            made = self._thread.submit(self._make, offered, suffix)
            offered.made[suffix] = now, made
        return made

    def stop(self) -> None:
        self._stopped.set()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _make(self, offered: _Offered, suffix: str) -> tuple[str, str, bytes]:
        from coldopen.export.document import Choices
        from coldopen.export.gather import gather

        with Record.read(offered.path, every_state=False) as record:
            if record.uuid != offered.uuid or not record.finished:
                raise StoryError("The story is not the finished one that was offered.")
            document = gather(record, Choices(secrets=False))
        return file_stem(document.headline), suffix, self.writers[suffix](document, self._go_on)

    def _go_on(self, done: int, total: int) -> None:
        if self._stopped.is_set():
            raise CancelledError


def _web_page(document: "Document", progress: "Progress") -> bytes:
    from coldopen.export import html

    return html.write(document, progress)
