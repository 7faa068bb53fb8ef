"""The table of photos. Each has a text, which is its caption and gives it an audience.

So a photo is deleted and struck as that text is.
"""

import json
from collections.abc import Iterable, Mapping

from coldopen.pictures import Picture, name_photo
from coldopen.storage import photo_data, struck
from coldopen.storage.file import StoryFile
from coldopen.storage.texts import Texts
from coldopen.words import EVERYONE, NOBODY, Audience, TextId


def _passage(photo: str) -> str:
    """The same in every story that has the photo, so that one strike takes it from all."""
    return photo.removeprefix("photo:")


class Photos:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(
        self, picture: Picture, audience: Audience, caption: str = "", photo: str = ""
    ) -> TextId:
        photo = photo or name_photo(picture.data)
        with self._file.transaction():
            text = Texts(self._file).add(caption, audience, _passage(photo))
            self._file.write(
                "INSERT INTO photos (text, photo, width, height) VALUES (?, ?, ?, ?)",
                *(text, photo, picture.width, picture.height),
            )
            self._file.write_photo(photo, picture.data)
        return text

    def bring_in(self, photos: Iterable[str], at_hand: Mapping[str, bytes]) -> None:
        """For a new story. They are nobody's to see, until a card or a person has them."""
        for photo in dict.fromkeys(photos):
            from coldopen.pictures.photos import as_stored

            data = at_hand.get(photo) or photo_data.find_in_any_story(self._file.path, photo)
            if data and _passage(photo) not in struck.remembered():
                self.add(as_stored(data), NOBODY, photo=photo)

    def text_of(self, photo: str) -> TextId | None:
        if self._file.closed:  # a window may be drawn once more before it goes
            return None
        return self._file.value("SELECT text FROM photos WHERE photo = ?", photo) or None

    def size(self, photo: str) -> tuple[int, int]:
        ((width, height),) = self._file.rows(
            "SELECT width, height FROM photos WHERE photo = ?", photo
        )
        return width, height

    def data(self, photo: str) -> bytes | None:
        return None if self._file.closed else self._file.read_photo(photo)

    def read(self, photo: str) -> Picture | None:
        data = self.data(photo)
        return Picture(data, *self.size(photo)) if data else None

    def private(self) -> list[TextId]:
        """The captions of those that are not everyone's, and have not been struck."""
        query = (
            "SELECT id FROM photos JOIN texts ON id = text WHERE audience != ? AND body NOT NULL"
        )
        return [text for (text,) in self._file.rows(query, json.dumps(EVERYONE))]

    def all(self) -> list[tuple[TextId, str]]:
        """Struck ones too. Latest first."""
        return [
            (t, photo)
            for t, photo in self._file.rows("SELECT text, photo FROM photos ORDER BY text DESC")
        ]
