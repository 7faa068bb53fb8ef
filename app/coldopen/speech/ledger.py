"""The clips that are on their way to the caller, and the news that it has not yet taken."""

import math
import threading
import time

from coldopen.speech.clips import Clip
from coldopen.speech.events import ClipEvent, Event, Heard, Speaking, Unheard


class Ledger:
    """Shared by every thread. A clip that has been forgotten makes no more news."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._clips: dict[str, Clip] = {}
        self._being_spoken: set[str] = set()
        self._events: list[Event] = []
        self._forgotten_at = -math.inf

    def __contains__(self, clip: Clip) -> bool:
        return clip.id in self._clips

    def clips(self) -> list[Clip]:
        with self._lock:
            return sorted(self._clips.values(), key=lambda clip: clip.id)

    def speaking(self) -> Clip | None:
        return next((c for c in reversed(self.clips()) if c.id in self._being_spoken), None)

    def add(self, clip: Clip) -> None:
        with self._lock:
            self._clips[clip.id] = clip

    def begin(self, clip: Clip, heard_at: float = math.inf) -> None:
        """Sound that was still in the pipe when all were forgotten begins nothing."""
        with self._lock:
            if heard_at <= self._forgotten_at:
                return
            self._clips[clip.id] = clip
            self._being_spoken.add(clip.id)
        self.post(Speaking(clip))

    def end(self, clip: Clip) -> None:
        self._being_spoken.discard(clip.id)

    def post(self, event: Event) -> None:
        with self._lock:
            if isinstance(event, ClipEvent) and event.clip not in self:
                return
            self._events.append(event)

    def take(self) -> list[Event]:
        with self._lock:
            events, self._events = self._events, []
            for event in events:
                if isinstance(event, Heard | Unheard):
                    self._clips.pop(event.clip.id, None)
        return events

    def forget(self, clip_id: str) -> None:
        with self._lock:
            self._forget({clip_id})

    def forget_all(self) -> set[str]:
        """Gives their ids."""
        with self._lock:
            self._forgotten_at = time.monotonic()
            self._forget(ids := set(self._clips))
        return ids

    def _forget(self, ids: set[str]) -> None:
        for clip_id in ids:
            self._clips.pop(clip_id, None)
        self._events = [
            event
            for event in self._events
            if not (isinstance(event, ClipEvent) and event.clip.id in ids)
        ]
