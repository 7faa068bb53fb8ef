"""Several stories of one game, bound as one case file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from math import inf
from pathlib import Path

from coldopen.errors import InvalidInput
from coldopen.export.document import Choices, Document, Dossier, Item, Member, Progress, unwatched
from coldopen.export.gather import gather
from coldopen.games import Game
from coldopen.storage.filesystem import real_path
from coldopen.storage.folders import stamp, stories_folder, stories_in
from coldopen.story.campaigns import Reading, has_campaigns
from coldopen.story.record import Record
from coldopen.story.traces import Trace
from coldopen.words import accept_name, listed

_MOST_IN_A_TITLE = 2


def campaign_of(
    path: Path, game: Game, elsewhere: Iterable[Path] = (), progress: Progress = unwatched
) -> list[Trace]:
    """From the story's folder, the library and `elsewhere`, in the order that they were begun."""
    if not has_campaigns(game):
        return []
    own = real_path(path)
    paths = (own, *stories_in(own.parent), *stories_in(stories_folder()), *elsewhere)
    reading = Reading(game, set(map(real_path, paths)))
    for _ in reading:
        progress(0, 0)  # a chance to stop
    # A duplicate was begun at the same moment, with the same people. One copy is enough.
    found = sorted(reading.past.campaign_of(own), key=lambda t: (t.path == own, stamp(t.path)))
    copies = {(trace.created, trace.players, trace.pack): trace for trace in found}
    return sorted(copies.values(), key=_begun)


def _begun(trace: Trace) -> tuple[datetime, float]:
    """Of two that were begun in one second, the later has the longer service records."""
    return trace.created, max((len(kept.record) for kept in trace.carry_overs), default=inf)


def gather_file(path: Path, choices: Choices) -> Document:
    with Record.read(path, every_state=False) as record:
        return gather(record, choices)


def gather_campaign(path: Path, choices: Choices) -> list[Document]:
    own = gather_file(path, choices)
    paths = [trace.path for trace in campaign_of(path, own.game)]
    return [own if p == real_path(path) else gather_file(p, choices) for p in paths] or [own]


def bind(missions: Sequence[Document], title: str = "") -> Document:
    """The book of these stories, in this order. Without a title it is named for its characters."""
    first, last = missions[0], missions[-1]
    if others := [each for each in missions if each.game != first.game]:
        games = f"“{first.title}” is {first.game.title}, and “{others[0].title}” is not"
        raise InvalidInput(f"A book is of one game: {games}.")
    if len({each.uuid for each in missions}) < len(missions):
        raise InvalidInput("The same story is given twice.")
    characters = {c.key: c for each in missions for c in each.characters}
    names = list(dict.fromkeys(character.name for character in characters.values()))
    usual = f"The missions of {listed(names)}" if 0 < len(names) <= _MOST_IN_A_TITLE else ""
    usual = usual or " to ".join(dict.fromkeys((first.headline, last.headline)))
    return replace(
        first,
        title=accept_name(title, what="The title") if title.strip() else usual,
        pack="",
        plain=None,
        finished=last.finished,
        stage=last.stage,
        cast=tuple(sorted(_cast(missions), key=lambda member: member.seat)),
        characters=tuple(characters.values()),
        missions=tuple(_introduced_once(missions)),
        scenes=(),
        clues=(),
        ending="",
        set_aside=(),
        secrets=(),
    )


def _cast(missions: Sequence[Document]) -> Iterable[Member]:
    people: dict[tuple[str, str], Member] = {}
    for member in (member for mission in missions for member in mission.cast):
        known = people.setdefault((member.name, member.role), member)
        plays = tuple(dict.fromkeys((*known.plays, *member.plays)))
        people[member.name, member.role] = replace(known, seated=True, plays=plays)
    return people.values()


def _introduced_once(missions: Sequence[Document]) -> Iterator[Document]:
    met: set[str] = set()

    def brief(item: Item) -> Item:
        if not isinstance(item, Dossier):
            return item
        known = item.key in met
        met.add(item.key)
        return replace(item, answers=(), record=()) if known else item

    for mission in missions:
        scenes = (replace(s, items=tuple(map(brief, s.items))) for s in mission.scenes)
        yield replace(mission, scenes=tuple(scenes))
