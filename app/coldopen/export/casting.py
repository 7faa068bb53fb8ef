"""Characters in a case file: whose name stands over a passage, and their dossiers."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from coldopen.engine.characters import Character
from coldopen.export.document import Dossier, Item
from coldopen.journal.reader import REMOVED, Reader
from coldopen.journal.scenes import Line, Passage, Scene
from coldopen.storage.entry_rows import EntryRows
from coldopen.story.record import Record
from coldopen.words import STRUCK, quoted_in

_GONE = (STRUCK, REMOVED)


class _Guise(NamedTuple):
    """A character as they were at the step where they came in, or took another name."""

    position: int
    character: Character


class Casting:
    def __init__(self, record: Record, reader: Reader) -> None:
        self._record, self._reader = record, reader
        everyone = sorted(record.rules.characters(record.state), key=lambda c: (c.seat, not c.fate))
        self.characters = tuple(map(reader.model, everyone))
        """In the order of their seats, and then of their coming."""
        self._by_seat: dict[int, list[_Guise]] = defaultdict(list)
        self._awaited: dict[str, list[Dossier]] = defaultdict(list)
        for guises in _guises(record, everyone):
            position, first = guises[0]
            self._by_seat[first.seat] += guises
            if first.entrance:
                dossier = _dossier(first, reader, record.steps[position].seats)
                self._awaited[dossier.lines[0].text].append(dossier)

    def name_tellers(self, played: Sequence[Scene]) -> None:
        """Give each passage the name that its teller went by then, which is that in the rolls."""
        if not self.characters:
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
            same = name in (*_GONE, passage.speaker)
            return passage if same else replace(passage, character=name)

        for scene, following in zip_longest(played, played[1:]):
            last = following.step - 1 if following else record.step
            scene.items = [
                named(item, scene.step, last) if isinstance(item, Passage) else item
                for item in scene.items
            ]

    def with_dossiers(self, items: Sequence[Passage | Line]) -> Iterator[Item]:
        """The lines that bring a character in are set as their dossier, once."""
        at = 0
        while at < len(items):
            awaited = self._awaited.get(items[at].text, [])
            dossier = next((d for d in awaited if _begins(d, items, at)), None)
            if dossier:
                awaited.remove(dossier)
            yield dossier or items[at]
            at += len(dossier.lines) if dossier else 1

    def _teller(self, seat: int, position: int) -> str:
        """The seat's latest character, or else a role that only that seat has."""
        guises, roles = self._by_seat[seat], self._record.game.roles[:-1]
        if so_far := bisect_right(guises, position, key=attrgetter("position")):
            return guises[so_far - 1].character.name
        return roles[seat][0] if seat < len(roles) else ""


def _guises(record: Record, everyone: Sequence[Character]) -> Iterator[list[_Guise]]:
    """Each one's, in order. Old states grow with the story, so as few are read as can be."""
    steps = range(record.step + 1) if everyone else ()
    said_at = {event.line: at for at in steps for event in record.steps[at].events}

    @cache
    def cast_at(position: int) -> dict[str, Character]:
        cast = record.rules.characters(record.state_at(position)) if position >= 0 else ()
        return {character.key: character for character in cast}

    for one in everyone:
        # A typed name is a text of its own, so an entrance that quotes it can only be theirs.
        if quoted_in(one.name) and one.entrance and one.entrance[0] in said_at:
            yield [_Guise(said_at[one.entrance[0]], one)]
        else:
            yield list(_changes(one.key, cast_at, -1, record.step))


def _changes(
    key: str, cast_at: Callable[[int], dict[str, Character]], after: int, until: int
) -> Iterator[_Guise]:
    """By halving, since a name that has been given up never comes back as the same text."""
    before, then = cast_at(after).get(key), cast_at(until).get(key)
    if not then or (before and before.name == then.name):
        return
    if until == after + 1:
        yield _Guise(until, then)
    else:
        middle = (after + until) // 2
        yield from _changes(key, cast_at, after, middle)
        yield from _changes(key, cast_at, middle, until)


def _begins(dossier: Dossier, items: Sequence[Passage | Line], at: int) -> bool:
    return tuple(items[at : at + len(dossier.lines)]) == dossier.lines


def _dossier(character: Character, reader: Reader, seats: Sequence[int]) -> Dossier:
    def read(phrase: str) -> str:
        return reader.phrase(phrase, seats)

    answers = ((heading, read(answer)) for heading, answer in character.answers)
    return Dossier(
        key=character.key,
        name=read(character.name),
        player=read(character.player),
        rank=character.rank,
        answers=tuple(pair for pair in answers if pair[1] not in _GONE),
        record=tuple(map(read, character.record[:-1])),
        lines=tuple(Line(read(line), "story") for line in character.entrance),
    )
