"""What a story's summary says of its place in a campaign. Reading it loads no rules.

The summary holds only the ids of texts, so it never keeps words that have been struck.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from math import inf
from typing import Any, Literal, NamedTuple, TypeVar

from coldopen.games import GAMES
from coldopen.storage import struck
from coldopen.storage.compression import unpacked
from coldopen.storage.history import History, history_of
from coldopen.words import STRUCK, clean, fill

T = TypeVar("T")


class Career(NamedTuple):
    """As much of a carry-over as a list shows."""

    key: str
    kind: Literal["character", "other", "secret", "background", "gone"]
    label: str = ""
    player: str = ""
    detail: str = ""
    served: int = 0
    """How many stories its record tells of."""
    episode: str = ""
    """The last of those."""
    listed_as: str = ""


class Instalment(NamedTuple):
    """All of it is public but `made_up`, which is only compared."""

    created: datetime
    origin: str
    """The same in its copies and duplicates."""
    history: History
    links: frozenset[str]
    """Stories that share one are a campaign."""
    cover: str = ""
    faces: tuple[str, ...] = ()
    pack: str = ""
    """Its title, unless it was blank."""
    made_up: str = ""
    """If it was blank, the title of the one that was written in play, and may have been saved."""
    careers: tuple[Career, ...] | None = None
    """None if only the rules can say: the summary is older, or quotes what has been struck."""

    @property
    def begun(self) -> tuple[datetime, float]:
        """Of two that were begun in one second, the later has the longer service records."""
        return self.created, max((one.served for one in self.careers or ()), default=inf)


def instalment_of(
    database: sqlite3.Connection, summary: Mapping[str, Any], *, fresh: bool = False
) -> Instalment | None:
    """For a story of any format. None for a practice, or a game that has no campaigns.

    A `fresh` summary is one that the rules have just made, knowing what is struck.
    """
    query = "SELECT uuid, game, created, bots, title, json_extract(pack, '$.title') FROM story"
    uuid, game, created, bots, title, pack = database.execute(query).fetchone()
    if json.loads(bots):
        return None
    begun, history = datetime.fromisoformat(created).astimezone(), history_of(database)
    if "links" not in summary:
        if not (game in GAMES and (links := GAMES[game].format_2_links)):
            return None
        (state,) = database.execute("SELECT state FROM steps, story WHERE id = head").fetchone()
        return Instalment(begun, str(uuid), history, frozenset(links(json.loads(unpacked(state)))))
    gone = list[int]()

    @cache
    def body(text: int) -> str:
        (words,) = database.execute("SELECT body FROM texts WHERE id = ?", [text]).fetchone()
        gone.extend([text] * (words is None))
        return STRUCK if words is None else clean(str(words))

    def filled(phrase: str) -> str:
        return fill(phrase, lambda seat: body(summary["cast"][seat]), body)

    careers = tuple(
        Career(
            str(key),
            kind,
            filled(label),
            filled(player),
            filled(detail),
            int(served),
            *map(str, ids),
        )
        for key, kind, label, player, detail, served, *ids in summary["careers"]
    ) + tuple(Career(str(key), "background") for key in summary["background"])
    stale = not fresh and (gone or (careers and struck.overdue(database)))
    (origin,) = database.execute("SELECT passage FROM texts WHERE id = ?", [title]).fetchone()
    cover, *faces = map(str, summary["poster"])
    return Instalment(
        begun,
        str(origin),
        history,
        frozenset(map(str, summary["links"])),
        cover,
        tuple(faces),
        "" if summary["made_up"] else str(pack or ""),
        filled(summary["made_up"]),
        None if stale else careers,
    )


def campaigns(stories: Sequence[T], links: Callable[[T], Collection[str]]) -> list[list[T]]:
    """Groups of those that share links, however indirectly. Both keep the order of `stories`."""
    holders: dict[str, list[int]] = defaultdict(list)
    for number, story in enumerate(stories):
        for key in links(story):
            holders[key].append(number)
    groups, seen = [], set[int]()

    def unseen(numbers: Iterable[int]) -> set[int]:
        seen.update(new := set(numbers) - seen)
        return new

    for first in range(len(stories)):
        group = [*unseen([first])]
        for number in group:  # which grows
            group += unseen(n for key in links(stories[number]) for n in holders.pop(key, ()))
        if group:
            groups.append([stories[number] for number in sorted(group)])
    return groups
