"""Adding the group's own pictures, and which one the display is showing."""

from collections.abc import Callable
from typing import NamedTuple

from coldopen.errors import InvalidInput
from coldopen.pictures import Picture
from coldopen.service.changes import Change, Writer
from coldopen.storage.drafts import Receipts
from coldopen.story.story import Story
from coldopen.words import EVERYONE, Audience, TextId, Who, accept


class Shown(NamedTuple):
    picture: str
    caption: str


class Pictures:
    def __init__(self, story: Story, writer: Writer, paused: Callable[[], bool]) -> None:
        self._story, self._writer, self._paused = story, writer, paused
        self.shown: Shown | None = None
        """Until it is put away, deleted or struck, play moves on, or anyone pauses."""

    def add(self, picture: Picture, audience: Audience = EVERYONE) -> str:
        """A portrait or a backdrop, which nothing uses yet."""
        with self._writer.saving():
            text = self._story.photos.add(picture, audience)
        return self._story.texts.get(text).picture

    def add_handout(
        self,
        who: Who,
        picture: Picture,
        caption: str = "",
        audience: Audience = EVERYONE,
        receipt: str | None = None,
    ) -> str:
        """A public one is shown at once. Whoever hands out a private one sees it too."""
        story = self._story
        speaker, words = story.person(who), accept(caption, "The caption").strip()
        if audience != EVERYONE:
            seats = {
                seat for seat in (*audience, who) if isinstance(seat, int) and story.person(seat)
            }
            audience = tuple(sorted(seats))
        with self._writer.saving(), story.file.transaction():
            text = story.photos.add(picture, audience, words)
            story.entries.add(speaker, text)
            Receipts(story.file).add(receipt)
        photo = story.texts.get(text).picture
        self._writer.announce(Change("journal" if audience == EVERYONE else "secret"))
        if audience == EVERYONE and not self._paused():
            self.show(photo)
        return photo

    def show(self, photo: str, by: Who = None) -> None:
        """A player who was handed one in private makes it public for good by showing it."""
        story = self._story
        if self._paused():
            raise InvalidInput("The table has paused.")
        if not (text := story.photo_text(photo, by)):
            raise InvalidInput("That picture is no longer there.")
        if not story.photo_text(photo, None):
            with self._writer.journal():
                story.texts.make_public(text)
        self._set(self._as_it_is(photo))

    def hide(self) -> None:
        self._set(None)

    def catch_up(self, change: Change) -> None:
        if change.kind in ("forward", "back") or self._paused():
            self.hide()
        elif self.shown and change.kind in ("journal", "strike"):
            self._set(self._as_it_is(self.shown.picture))

    def _as_it_is(self, photo: str) -> Shown | None:
        text: TextId | None = self._story.photo_text(photo, None)
        return Shown(photo, self._story.texts.body(text)) if text else None

    def _set(self, shown: Shown | None) -> None:
        if shown != self.shown:
            self.shown = shown
            self._writer.announce(Change("picture"))
