"""Failures of the microphone, a model or the recogniser."""

from coldopen.errors import ColdOpenError


class SpeechError(ColdOpenError):
    """Something that stops speech from being heard or written down."""


class Cancelled(SpeechError):
    """A download that the user stopped."""


class ChildDied(SpeechError):
    """A child process that ended without saying why."""
