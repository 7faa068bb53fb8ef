"""Whether the table has paused. Nothing is kept of who asked, or how often."""

from coldopen.storage.file import StoryFile


def is_paused(file: StoryFile) -> bool:
    return bool(file.value("SELECT paused FROM story"))


def write_paused(file: StoryFile, paused: bool) -> None:
    file.write("UPDATE story SET paused = ?", paused)
