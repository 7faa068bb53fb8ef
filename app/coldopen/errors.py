"""Failures whose message is fit to show to a player as it stands, and the log of our own."""

import logging
import traceback
from pathlib import Path

LOG = logging.getLogger(__name__)
LOG.addHandler(logging.NullHandler())


class ColdOpenError(Exception):
    """Anything that Cold Open refuses or cannot do. Nothing has changed."""


class InvalidInput(ColdOpenError, ValueError):
    """A name, house rule, pack or passage that cannot be used."""


class IllegalMove(InvalidInput):
    """A move, undo or rewind that the rules do not allow now."""


class UnfitValue(IllegalMove):
    """A move with a value that its input cannot take."""

    def __init__(self, message: str, input_name: str = "") -> None:
        super().__init__(message)
        self.input_name = input_name


class StaleMove(IllegalMove):
    """A move whose offer has lapsed, or that has been made already."""

    def __init__(self, message: str = "The table has moved on, so that move was not made.") -> None:
        super().__init__(message)


class StoryError(ColdOpenError):
    """A story file that cannot be read or written."""


class DamagedStory(StoryError):
    """A file that may once have been a story, so that a backup could help."""


class MissingStory(StoryError):
    """A file that is not there, though its backups may be."""


class OwnFault(StoryError):
    """A story that is sound as far as can be told, and that our own code failed on."""


class NewerStory(StoryError):
    """A story that a later Cold Open wrote. Nothing is wrong with it."""

    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is from a newer Cold Open. Update the app to open it.")


class StoryInUse(StoryError):
    """A story that another window or program is writing to."""


class SaveFailed(StoryError):
    """A change that did not reach the disk, and so was not made."""


def report(error: BaseException) -> str:
    """The exception's own message is left out: it may quote a story."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


def log_fault(error: BaseException) -> str:
    """Logs no typed word. Returns what went wrong and where, short enough for a message."""
    LOG.error("%s", report(error))
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
