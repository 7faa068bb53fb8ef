"""The stories to list. Files are read a few at a time, so the window stays alive."""

import time
from collections.abc import Collection, Iterator
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from coldopen.storage import backups, folders, library, struck
from coldopen.storage.library import Campaign, Listing
from coldopen.words.search import folded
from coldopen_ui.library import recent

_SECONDS_AT_A_TIME = 0.02


class Catalogue(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.query = ""
        self.elsewhere: set[Path] = set()
        self._stamps: dict[Path, tuple[int, int]] = {}
        self._listings: dict[Path, Listing] = {}
        self._words: dict[Path, str] = {}
        self._strikes = 0
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._read_some)

    @property
    def reading(self) -> bool:
        return self._timer.isActive()

    @property
    def total(self) -> int:
        return len(self._stamps)

    def found(self) -> list[Listing]:
        """What has been read so far and fits the search, the most recently played first."""
        wanted = folded(self.query).split()
        fitting = (
            listing
            for path, listing in self._listings.items()
            if all(word in self._words.get(path, "") for word in wanted)
        )
        return sorted(
            fitting, key=lambda each: (each.played, self._stamps[each.path]), reverse=True
        )

    def shelf(self) -> list[Listing | Campaign]:
        """A search lists the very stories that have its words."""
        return [*self.found()] if self.query else library.shelved(self.found())

    def campaign_with(self, paths: Collection[Path]) -> Campaign | None:
        """The one that has any of these stories, whatever is being searched for."""
        shelf = library.shelved([*self._listings.values()])
        every = (each for each in shelf if isinstance(each, Campaign))
        return next((c for c in every if any(story.path in paths for story in c.stories)), None)

    def refresh(self) -> None:
        self.elsewhere = set(recent.remembered())
        for path in self.elsewhere:  # an older Cold Open noted them nowhere else
            folders.note(path)
        self._forget_struck_words()
        folder = folders.stories_folder()
        paths = [*folders.stories_in(folder), *backups.stories_gone_from(folder), *self.elsewhere]
        stamps = {path: folders.stamp(path) for path in paths}
        for path, listing in list(self._listings.items()):
            if listing.problem or stamps.get(path) != self._stamps[path]:
                del self._listings[path]
                self._words.pop(path, None)
        self._stamps = dict(sorted(stamps.items(), key=lambda pair: pair[1], reverse=True))
        self._read_some()

    def search(self, query: str) -> None:
        self.query = query.strip()
        self._read_some()

    def _read_some(self) -> None:
        self._timer.stop()
        until = time.monotonic() + _SECONDS_AT_A_TIME
        for _ in self._read():
            if time.monotonic() > until:
                self._timer.start()
                break
        self.changed.emit()

    def _read(self) -> Iterator[None]:
        for path in self._stamps:
            if path not in self._listings:
                self._listings[path] = library.describe(path)
                yield
            if self.query and path not in self._words:
                self._words[path] = library.searchable(self._listings[path])
                if self._forget_struck_words():  # which those read before may have
                    yield from self._read()
                yield

    def _forget_struck_words(self) -> bool:
        if news := (strikes := len(struck.remembered())) != self._strikes:
            self._strikes, self._words = strikes, {}
        return news
