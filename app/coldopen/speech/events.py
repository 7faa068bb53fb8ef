"""What `Voice.events` reports. Each `Speaking` is followed by one `Heard` or `Unheard`."""

from dataclasses import dataclass, field

from coldopen.speech.clips import Clip
from coldopen.speech.sound import Voiceprint


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class MicrophoneOpened(Event):
    """Sound has begun to arrive."""


@dataclass(frozen=True)
class MicrophoneClosed(Event):
    """It would not open, or it was unplugged. What had been said is kept."""

    problem: str


@dataclass(frozen=True)
class ClipEvent(Event):
    clip: Clip


@dataclass(frozen=True)
class Speaking(ClipEvent):
    """A clip has begun."""


@dataclass(frozen=True)
class Recorded(ClipEvent):
    """It has ended, and has been saved if it can be. The rest is as `Speech` has it."""

    voiceprint: Voiceprint | None = field(default=None, repr=False)
    new_voice: bool | None = None
    interrupted: bool = False


@dataclass(frozen=True)
class Heard(ClipEvent):
    text: str = field(repr=False)
    """Empty if nothing was said, and then the clip has been deleted."""


@dataclass(frozen=True)
class Unheard(ClipEvent):
    """It cannot be transcribed. It stays on the disk."""

    problem: str


@dataclass(frozen=True)
class RecogniserReady(Event):
    """The model has loaded."""


@dataclass(frozen=True)
class RecogniserStopped(Event):
    """It will not be started again until it is asked for. The clips wait."""

    problem: str


@dataclass(frozen=True)
class SpeakersStopped(Event):
    """Clips go on coming, with nothing about whose they are."""

    problem: str


@dataclass(frozen=True)
class Problem(Event):
    """Something to tell the table, though listening goes on."""

    message: str


@dataclass(frozen=True)
class ProblemGone(Event):
    """The `Problem` with this message has put itself right."""

    message: str


@dataclass(frozen=True)
class Played(Event):
    """Playback has come to its end."""

    clip_id: str
