"""Keep the screen from sleeping while the table needs it and nobody is touching it."""

import logging
from threading import Event, Thread


class StayAwake:
    """On its own thread, since asking the desktop can take seconds."""

    def __init__(self) -> None:
        self.held = Event()
        self._over = Event()
        Thread(target=self._hold, name="stay awake", daemon=True).start()

    def release(self) -> None:
        self._over.set()

    def _hold(self) -> None:
        from wakepy import keep

        with keep.presenting(on_fail="pass") as mode:
            if mode.active:
                self.held.set()
            else:
                logging.getLogger(__name__).info("This desktop cannot be kept awake.")
            self._over.wait()
        self.held.clear()
