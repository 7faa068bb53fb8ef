"""The clips that are on their way to the caller, and the news that it has not yet taken."""

import math
import threading
import time
from collections.abc import Callable

from coldopen.speech.clips import Clip
from coldopen.speech.events import ClipEvent, Event, Heard, Speaking, Unheard


class Ledger:
    """Shared by every thread. A clip that has been forgotten makes no more news."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._lock = threading.Lock()
        self._clips: dict[str, Clip] = {}
        self._being_spoken: set[str] = set()
        self._events: list[Event] = []
        self._forgotten_at: dict[str | None, float] = {}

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
        """Sound that was still in the pipe when its story was forgotten begins nothing."""
        with self._lock:
            times = (self._forgotten_at.get(key, -math.inf) for key in (None, clip.context.story))
            if heard_at <= max(times):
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
        self._wake()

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

    def forget_story(self, story: str | None) -> list[Clip]:
        """None is every story."""
        with self._lock:
            self._forgotten_at[story] = time.monotonic()
            clips = [clip for clip in self._clips.values() if story in (None, clip.context.story)]
            self._forget({clip.id for clip in clips})
        return clips

    def _forget(self, ids: set[str]) -> None:
        for clip_id in ids:
            self._clips.pop(clip_id, None)
        self._events = [
            event
            for event in self._events
            if not (isinstance(event, ClipEvent) and event.clip.id in ids)
        ]
