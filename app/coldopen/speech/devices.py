"""The microphones that can be chosen, and playback."""

import threading
from collections.abc import Callable

from coldopen.speech.child import Child
from coldopen.speech.errors import SpeechError

_SECONDS_TO_LIST = 10


def microphones() -> list[str]:
    """The system's choice comes first."""
    with Child("list_microphones") as child, child.deadline(_SECONDS_TO_LIST):
        return list(child.receive()[0]["names"])


class Playback:
    """`ended` is called from another thread, with any problem."""

    def __init__(
        self, clip_id: str, sound: bytes, ended: Callable[["Playback", str], None]
    ) -> None:
        self.clip_id = clip_id
        self._child = Child("play")
        threading.Thread(target=self._play, args=(sound, ended), daemon=True).start()

    def stop(self) -> None:
        self._child.kill()

    def _play(self, sound: bytes, ended: Callable[["Playback", str], None]) -> None:
        problem = ""
        with self._child:
            try:
                self._child.send({}, sound)
                self._child.receive()
            except SpeechError as error:
                problem = str(error)
        ended(self, problem)
