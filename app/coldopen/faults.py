"""Log a fault in our own code, without a word of what anyone typed."""

import logging
import traceback
from pathlib import Path

LOG = logging.getLogger(__name__)
LOG.addHandler(logging.NullHandler())


def report(error: BaseException) -> str:
    """The exception's own message is left out: it may quote a story."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


def log_fault(error: BaseException) -> str:
    """Returns what went wrong and where, short enough for a message."""
    LOG.error("%s", report(error))
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
