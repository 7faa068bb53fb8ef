"""The table's whole journal, kept so that an edit pays only for the scenes that it changes."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import replace
from operator import attrgetter

from coldopen.journal.journal import Journal, Telling
from coldopen.journal.scenes import Line, Passage, Scene, SceneId


class KeptScenes:
    """It is good for as long as no step is made or undone."""

    def __init__(self, journal: Journal) -> None:
        self._spans = {span.scene: span for span in reversed(list(journal.spans()))}
        self._tellings: dict[SceneId, Telling] = {}
        self._scenes: dict[SceneId, Scene] = {}

    def read(self, journal: Journal, touched: Set[object]) -> list[Scene]:
        """One that has none of the `touched` texts and scenes is the same object as before."""
        changed: set[SceneId] = set()
        for scene, span in self._spans.items():
            old = self._tellings.get(scene)
            if not old or scene in touched or not old.texts.isdisjoint(touched):
                self._tellings[scene] = new = journal.telling(span)
                changed.update([scene], new.items, old.items if old else ())
        items: dict[SceneId, list[Passage | Line]] = defaultdict(list)
        for telling in reversed(self._tellings.values()):
            for scene in changed.intersection(telling.items):
                items[scene] += telling.items[scene]
        for scene in changed.intersection(self._spans):
            in_order = sorted(items[scene], key=attrgetter("place"))
            self._scenes[scene] = replace(self._tellings[scene].scene, items=in_order)
        return [self._scenes[scene] for scene in self._spans]
