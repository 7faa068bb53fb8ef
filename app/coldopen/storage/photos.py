"""The table of photos. Each has a text, which is its caption and gives it an audience.

So a photo is deleted and struck as that text is.
"""

from coldopen.pictures import Picture, name_photo
from coldopen.storage.file import StoryFile
from coldopen.storage.texts import Texts
from coldopen.words import Audience, TextId


class Photos:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(
        self,
        picture: Picture,
        audience: Audience,
        caption: str = "",
        photo: str = "",
        passage: str = "",
    ) -> TextId:
        """One from a pack or an earlier story comes with its name and its passage."""
        photo = photo or name_photo(picture.data)
        with self._file.transaction():
            text = Texts(self._file).add(caption, audience, passage)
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

    def read(self, photo: str) -> Picture | None:
        """None if its bytes are lost. The caller checks who may see it."""
        data = self._file.read_photo(photo)
        return Picture(data, *self.size(photo)) if data else None

    def all(self) -> list[tuple[TextId, str]]:
        """Struck ones too. Latest first."""
        return [
            (t, photo)
            for t, photo in self._file.rows("SELECT text, photo FROM photos ORDER BY text DESC")
        ]
