"""Characters in a case file: whose name stands over a passage, and their dossiers."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import zip_longest

from coldopen.engine.characters import Character
from coldopen.engine.events import Ruled
from coldopen.export.document import Dossier, Item
from coldopen.journal.reader import REMOVED, Reader
from coldopen.journal.scenes import Line, Passage, Scene
from coldopen.storage.entry_rows import EntryRows
from coldopen.story.record import Record
from coldopen.words import STRUCK

_GONE = (STRUCK, REMOVED)


def name_tellers(record: Record, reader: Reader, played: Sequence[Scene]) -> None:
    """Give each passage the name that its teller went by then, which is the name in the rolls."""
    if not record.rules.characters(record.state):
        return
    ids = [record.steps[position].id for position in range(record.step + 1)]
    written_at = {row.id: row.step for row in EntryRows(record.file).all()}
    tellers = cache(lambda position: _tellers(record, position))

    def named(passage: Passage, first: int, last: int) -> Passage:
        # An entry may be added to a scene long after it closed.
        position = max(first, min(last, bisect_right(ids, written_at[passage.entry]) - 1))
        seats = record.steps[position].seats
        if passage.person not in seats:
            return passage
        name = reader.phrase(tellers(position).get(seats.index(passage.person), ""), seats)
        return passage if name in (*_GONE, passage.speaker) else replace(passage, character=name)

    for scene, following in zip_longest(played, played[1:]):
        last = following.step - 1 if following else record.step
        scene.items = [
            named(item, scene.step, last) if isinstance(item, Passage) else item
            for item in scene.items
        ]


def _tellers(record: Record, position: int) -> dict[int, str]:
    """By seat: its latest character, or else a role that only one seat has."""
    roles = {seat: role for seat, (role, _) in enumerate(record.game.roles[:-1])}
    played = sorted(record.rules.characters(record.state_at(position)), key=_place)
    return roles | {character.seat: character.name for character in played}


def characters(record: Record, reader: Reader) -> Iterator[Character]:
    """In the order of their seats, and then of their coming."""
    for character in sorted(record.rules.characters(record.state), key=_place):
        yield reader.model(character)


def _place(character: Character) -> tuple[int, bool]:
    return character.seat, not character.fate


class Dossiers:
    """Sets the lines that bring each character in as that character's dossier."""

    def __init__(self, record: Record, reader: Reader) -> None:
        self._awaited = list(_as_they_came(record, reader))

    def among(self, items: Sequence[Passage | Line]) -> Iterator[Item]:
        at = 0
        while at < len(items):
            dossier = next((d for d in self._awaited if _begins(d, items, at)), None)
            if dossier:
                self._awaited.remove(dossier)
            yield dossier or items[at]
            at += len(dossier.lines) if dossier else 1


def _begins(dossier: Dossier, items: Sequence[Passage | Line], at: int) -> bool:
    return tuple(items[at : at + len(dossier.lines)]) == dossier.lines


def _as_they_came(record: Record, reader: Reader) -> Iterator[Dossier]:
    unmet = {character.key for character in record.rules.characters(record.state)}
    for position in range(record.step + 1):
        step = record.steps[position]
        if unmet and any(isinstance(e, Ruled) and e.weight == "story" for e in step.events):
            for character in record.rules.characters(record.state_at(position)):
                if character.key in unmet and character.entrance:
                    unmet.remove(character.key)
                    yield _dossier(character, reader, step.seats)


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
