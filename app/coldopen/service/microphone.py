"""What every screen shows of the laptop's microphone, and how a phone works it."""

from typing import Protocol

from coldopen.service.dictation import Destination
from coldopen.service.writer import Change, Writer


class TalkButton(Protocol):
    """`holder` is whatever holds it: a phone's connection, or the laptop."""

    def hold(self, holder: object, to: Destination) -> None: ...

    def release(self, holder: object) -> None: ...

    def is_held_by(self, holder: object) -> bool: ...


class MicrophoneSign:
    def __init__(self, writer: Writer) -> None:
        self.button: TalkButton | None = None
        """There is one while the table has voice switched on."""
        self._writer = writer
        self._uses: dict[object, str] = {}

    @property
    def caption(self) -> str:
        """Empty only while the microphone is closed. Anyone may read it."""
        return next(iter(self._uses.values()), "")

    def show(self, user: object, caption: str) -> None:
        """Whatever has the microphone open says so, and says "" once it has closed it."""
        if caption != self._uses.get(user, ""):
            self._uses = {u: c for u, c in (self._uses | {user: caption}).items() if c}
            self.changed()

    def changed(self) -> None:
        self._writer.announce(Change("microphone"))
