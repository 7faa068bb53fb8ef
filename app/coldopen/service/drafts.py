"""Unfinished words, which are typed far more often than they should be written to a disk."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from coldopen.errors import ColdOpenError
from coldopen.service.writer import Writer
from coldopen.story.story import Story
from coldopen.words.awaited import has_place, with_heard


class Drafts:
    """`set` keeps words in memory, and whoever owns a timer calls `flush` soon after."""

    def __init__(self, story: Story, writer: Writer) -> None:
        self.on_unsaved: Callable[[], None] = lambda: None
        self._story, self._writer = story, writer
        self._unsaved: dict[str, str] = {}
        self._strikes_at_opening = story.texts.struck_count()
        self._strikes: list[tuple[int, Callable[[str], bool]]] = []
        """Each strike since, with the count that it left. Only memory has their words."""
        self._heard: dict[str, str] = {}

    def get(self, key: str) -> str:
        return self._unsaved[key] if key in self._unsaved else self._story.entries.draft(key)

    def set(self, key: str, text: str) -> None:
        if text != self.get(key):
            self._unsaved[key] = text
            self.on_unsaved()

    def flush(self) -> bool:
        """False if some words are still in memory alone."""
        for key in list(self._unsaved):
            with suppress(ColdOpenError):
                self.save(key)
        return not self._unsaved

    def save(self, key: str) -> None:
        if key in self._unsaved:
            with self._writer.saving():
                self._story.entries.save_draft(key, self._unsaved[key])
                del self._unsaved[key]

    def note_heard(self, key: str, words: str) -> None:
        """These words have just replaced the dots in a draft."""
        self._heard[key] = words

    def caught_up(self, key: str, typed: str) -> str:
        """A phone may send its copy of a field before it has learnt what replaced the dots."""
        words = self._heard.pop(key, None)
        if words is None or not has_place(typed) or has_place(self.get(key)):
            return typed
        self._heard[key] = words
        return with_heard(typed, words)

    def write_empty(self, keys: Iterable[str]) -> None:
        """Inside the transaction that uses these drafts. Call `forget` once it has gone through."""
        for key in keys:
            self._story.entries.save_draft(key, "")

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._unsaved.pop(key, None)
            self._heard.pop(key, None)

    def scrub(self, holds_struck_words: Callable[[str], bool]) -> None:
        """Empty whatever is in memory alone and holds words that have been struck."""
        self._strikes.append((self._story.texts.struck_count(), holds_struck_words))
        self._heard.clear()
        for key, text in self._unsaved.items():
            if holds_struck_words(text):
                self._unsaved[key] = ""

    def may_be_struck(self, words: str, since: int) -> bool:
        """For a draft that a phone began at this count of strikes, and has only now sent."""
        if since < self._strikes_at_opening:  # nothing is left to compare it with
            return bool(words.strip())
        return any(holds(words) for count, holds in self._strikes if count > since)
