"""A finished story's case file, for the players to read and keep on their phones.

It is made from the story's file, off the story's thread, so it can still be fetched once the
laptop has gone on to set up the next.
"""

import secrets
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from coldopen.errors import ColdOpenError, InvalidInput, StoryError, log_fault
from coldopen.export.formats import FORMATS, PAPERS, usual_paper, why_no_pdf
from coldopen.remote.link import Connection
from coldopen.remote.messages import AskCaseFile
from coldopen.remote.screens import encode
from coldopen.storage.folders import file_stem, stamp
from coldopen.story.record import Record

_TYPES = {".pdf": "application/pdf", ".html": "text/html;charset=utf-8"}
_Made = Future[tuple[str, bytes]]
"""A file's name and its contents."""


@dataclass
class _Offered:
    path: Path
    uuid: str
    made: dict[str, tuple[tuple[int, int], _Made]] = field(default_factory=dict)
    """By suffix, with the file's stamp: every phone gets the same bytes until the story changes."""


class CaseFiles:
    def __init__(self) -> None:
        self.paper = usual_paper()
        self._suffixes = [suffix for suffix in _TYPES if suffix != ".pdf" or not why_no_pdf()]
        self.strikes = 0
        """When this changes, a phone that is showing the file fetches it again."""
        self._keys: dict[tuple[Path, str], str] = {}
        self._offered: dict[str, _Offered] = {}
        self._thread = ThreadPoolExecutor(1, "case file")
        self._stopped = Event()

    def offer(self, story: Record) -> dict[str, object] | None:
        """For seated phones alone, since whoever has the key can ask for the file."""
        if not story.finished:
            return None
        key = self._keys.setdefault((story.path, story.uuid), secrets.token_urlsafe(24))
        self._offered.setdefault(key, _Offered(story.path, story.uuid))
        formats = {suffix: FORMATS[suffix].title for suffix in self._suffixes}
        return {"key": key, "formats": formats, "strikes": self.strikes}

    def send(self, connection: Connection, asked: AskCaseFile) -> None:
        """Once it is made. One that failed is tried again."""
        offered, suffix = self._offered.get(asked.key), asked.suffix
        if not offered or suffix not in self._suffixes:
            raise InvalidInput("That book is no longer on offer. Reopen its story.")
        now, (then, made) = stamp(offered.path), offered.made.get(suffix, (None, None))
        if not made or then != now or (made.done() and made.exception()):
            made = self._thread.submit(self._make, offered, suffix)
            offered.made[suffix] = now, made
        made.add_done_callback(lambda made: self._deliver(connection, suffix, made))

    def stop(self) -> None:
        self._stopped.set()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _deliver(self, connection: Connection, suffix: str, made: _Made) -> None:
        fields: dict[str, object]
        contents = b""
        try:
            name, contents = made.result()
            fields = {"name": name, "media": _TYPES[suffix], "attached": len(contents)}
        except CancelledError:
            return
        except InvalidInput as error:
            fields = {"error": str(error)}
        except ColdOpenError:
            fields = {"error": "The book is not ready. Is the story over, on the laptop?"}
        except Exception as error:
            log_fault(error)
            fields = {"error": "The book could not be made. The story itself is safe."}
        connection.send(encode("file", suffix=suffix, **fields), f"file{suffix}", contents)

    def _make(self, offered: _Offered, suffix: str) -> tuple[str, bytes]:
        from coldopen.export.document import Choices
        from coldopen.export.gather import gather
        from coldopen.export.render import render

        with Record.read(offered.path, every_state=False) as record:
            if record.uuid != offered.uuid or not record.finished:
                raise StoryError("The story is not the finished one that was offered.")
            document = gather(record, Choices(secrets=False))
        if document.doubtful:
            raise InvalidInput("Make this book on the laptop, which must ask about an old strike.")
        contents = render(document, FORMATS[suffix], PAPERS[self.paper], self._go_on)
        return file_stem(document.title) + suffix, contents

    def _go_on(self, done: int, total: int) -> None:
        if self._stopped.is_set():
            raise CancelledError
