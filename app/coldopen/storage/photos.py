"""The table of photos. Each has a text, which is its caption and gives it an audience.

So a photo is deleted and struck as that text is.
"""

import json

from coldopen.pictures import Picture, name_photo
from coldopen.storage.file import StoryFile
from coldopen.storage.texts import Texts
from coldopen.words import EVERYONE, Audience, TextId


class Photos:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(
        self, picture: Picture, audience: Audience, caption: str = "", photo: str = ""
    ) -> TextId:
        """One from a pack or an earlier story keeps its name, so one strike takes it from all."""
        photo = photo or name_photo(picture.data)
        with self._file.transaction():
            text = Texts(self._file).add(caption, audience, photo.removeprefix("photo:"))
            self._file.write(
                "INSERT INTO photos (text, photo, width, height) VALUES (?, ?, ?, ?)",
                *(text, photo, picture.width, picture.height),
            )
            self._file.write_photo(photo, picture.data)
        return text

    def text_of(self, photo: str) -> TextId | None:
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
