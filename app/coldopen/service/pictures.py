"""Adding the group's own pictures, and which one the display is showing."""

from collections.abc import Callable
from typing import NamedTuple

from coldopen.errors import InvalidInput
from coldopen.pictures import Picture, Use
from coldopen.service.changes import Change, Writer
from coldopen.service.figures import Figures
from coldopen.storage.drafts import Receipts
from coldopen.story.story import Story
from coldopen.words import EVERYONE, TABLE, Audience, TextId, Who, accept, isolated


class Shown(NamedTuple):
    picture: str
    caption: str


class Private(NamedTuple):
    picture: str
    text: str
    giver: str


class Purpose(NamedTuple):
    """What a photo may become."""

    figure: str
    use: Use
    label: str


class Pictures:
    def __init__(
        self, story: Story, writer: Writer, figures: Figures, paused: Callable[[], bool]
    ) -> None:
        self._story, self._writer, self._figures, self._paused = story, writer, figures, paused
        self.shown: Shown | None = None
        """Until it is put away, deleted or struck, play moves on, or anyone pauses."""
        self._beneath: list[str] = []
        """Those that a new handout covered, perhaps before anyone had seen them."""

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
            self._beneath += [self.shown.picture] if self.shown else []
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
        self._beneath = [other for other in self._beneath if other != photo]
        self._set(self._as_it_is(photo))

    def hide(self, photo: str = "") -> None:
        """One that is named is put away only if it is still the one on show."""
        if self.shown and photo in ("", self.shown.picture):
            beneath = list(filter(None, map(self._as_it_is, self._beneath)))
            self._beneath = [each.picture for each in beneath[:-1]]
            self._set(beneath[-1] if beneath else None)

    def private(self, seat: int) -> list[Private]:
        """The handouts that this seat may see and the room may not, oldest first."""
        story = self._story
        rows = filter(None, map(story.entries.rows.of_text, story.photos.private()))
        reader = story.reader(seat)
        return [
            Private(photo, reader.words(row.text), reader.name(row.speaker) if row.speaker else "")
            for row in rows
            if (photo := reader.picture(row.text)) and not row.deleted and row.standing != "aside"
        ]

    def delete(self, photo: str, seat: int) -> None:
        """A handout that this seat gave, or was given in private."""
        story = self._story
        row = (text := story.photo_text(photo, seat)) and story.entries.rows.of_text(text)
        if not row:
            raise InvalidInput("That picture is no longer there.")
        if row.speaker != story.person(seat) and story.photo_text(photo, None):
            raise InvalidInput("That picture is someone else’s.")
        with self._writer.saving():
            story.entries.write_deleted(row.id, True)
        public = story.texts.get(row.text).audience == EVERYONE
        self._writer.announce(Change("journal" if public else "secret"))

    def strikable(self) -> dict[TextId, tuple[str, str]]:
        """What to call each photo in front of the room, and its name if the room may see it.

        A private handout is listed unseen, or nothing could be done about it.
        """
        story, found = self._story, {}
        reader = story.reader(None)
        for text, photo in story.photos.all():
            row = story.entries.rows.of_text(text)
            giver = isolated(reader.name(row.speaker) if row and row.speaker else TABLE)
            if reader.picture(text) or story.photo_text(photo, None):
                what = f"{giver}: a picture" if row else "A portrait or a backdrop"
                caption = story.texts.body(text)
                found[text] = what + (caption and f" · {isolated(caption)}"), photo
            elif row and story.texts.get(text).picture:
                found[text] = f"{giver}: a private picture", ""
        return found

    def purposes(self) -> list[Purpose]:
        """Besides a handout."""
        known = self._story.whos_who()
        places = dict.fromkeys((known.now.place, *known.places))
        return [
            *(Purpose(one.key, "portrait", f"A portrait of {one.billing}") for one in known.people),
            *(Purpose(p.key, "backdrop", f"The backdrop for {isolated(p.name)}") for p in places),
        ]

    def give(self, figure: str, picture: Picture, receipt: str | None = None) -> None:
        """To a person or a place in who's who."""
        if not (one := self._story.whos_who().get(figure)) or one.cancelled:
            raise InvalidInput("That is no longer in who’s who.")
        self._figures.set_picture(figure, self.add(picture), receipt)

    def catch_up(self, change: Change) -> None:
        if change.kind in ("forward", "back") or self._paused():
            self._set(None)
        elif self.shown and change.kind in ("journal", "strike"):
            self._set(self._as_it_is(self.shown.picture))

    def _as_it_is(self, photo: str) -> Shown | None:
        text: TextId | None = self._story.photo_text(photo, None)
        return Shown(photo, self._story.texts.body(text)) if text else None

    def _set(self, shown: Shown | None) -> None:
        if not shown:
            self._beneath = []
        if shown != self.shown:
            self.shown = shown
            self._writer.announce(Change("picture"))
