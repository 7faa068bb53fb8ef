"""The table of names that scenes were given."""

from coldopen.storage.file import StoryFile
from coldopen.words import TextId


class SceneNames:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def get(self, scene: str) -> TextId | None:
        return self._file.value("SELECT text FROM scene_names WHERE scene = ?", scene) or None

    def write(self, scene: str, text: TextId) -> None:
        self._file.write("INSERT OR REPLACE INTO scene_names VALUES (?, ?)", scene, text)
