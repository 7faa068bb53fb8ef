"""The download of the model that tells voices apart. Play goes on meanwhile."""

import threading

from coldopen.errors import ColdOpenError
from coldopen.speech import speaker_models


class Fetching(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.cancel = threading.Event()
        self.progress, self.problem = "Fetching the speaker model…", ""
        self.start()

    def run(self) -> None:
        try:
            speaker_models.install(self._note, self.cancel)
        except ColdOpenError as error:
            self.problem = str(error)

    def _note(self, done: int, total: int, waiting: bool) -> None:
        state = "waiting for the network" if waiting else f"{done // 10**6} of {total // 10**6} MB"
        self.progress = f"Fetching the speaker model: {state}"
