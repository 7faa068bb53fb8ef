"""Characters in a case file: whose name stands over a passage."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from coldopen.journal.reader import Gone, Reader
from coldopen.journal.scenes import Passage, Scene
from coldopen.storage.entries import EntryRows
from coldopen.story.record import Record


class Characters:
    def __init__(self, record: Record, reader: Reader) -> None:
        self._record, self._reader = record, reader
        everyone = sorted(record.rules.characters(record.state), key=lambda c: (c.seat, not c.fate))
        self.all = tuple(map(reader.model, everyone))
        """In the order of their seats, and then of their coming."""
        self._by_key = {character.key: character for character in self.all}
        self._names: dict[int, list[tuple[int, str]]] = defaultdict(list)
        """Each name that a seat has gone by, after the position of the step that gave it."""
        for position in range(record.step + 1) if everyone else ():
            for args in (event.args for event in record.steps[position].events):
                if "name" in args and (one := self._by_key.get(str(args.get("character")))):
                    self._names[one.seat].append((position, str(args["name"])))

    def name_tellers(self, played: Sequence[Scene]) -> None:
        """Give each passage the name that its teller went by then, which is that in the rolls."""
        if not self.all:
            return
        record = self._record
        ids = [record.steps[position].id for position in range(record.step + 1)]
        written_at = {row.id: row.step for row in EntryRows(record.file).all()}

        def named(passage: Passage, first: int, last: int) -> Passage:
            # An entry may be added to a scene long after it closed.
            position = max(first, min(last, bisect_right(ids, written_at[passage.entry]) - 1))
            seats = record.steps[position].seats
            if passage.person not in seats:
                return passage
            name = self._reader.phrase(self._teller(seats.index(passage.person), position), seats)
            same = isinstance(name, Gone) or name == passage.speaker
            return passage if same else replace(passage, character=name)

        for scene, following in zip_longest(played, played[1:]):
            last = following.step - 1 if following else record.step
            scene.items = [
                named(item, scene.step, last) if isinstance(item, Passage) else item
                for item in scene.items
            ]

    def _teller(self, seat: int, position: int) -> str:
        """The seat's latest character, or else a role that only that seat has."""
        roles = self._record.game.roles[:-1]
        so_far = [name for since, name in self._names[seat] if since <= position]
        return so_far[-1] if so_far else roles[seat][0] if seat < len(roles) else ""
