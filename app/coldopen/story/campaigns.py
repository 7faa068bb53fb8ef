"""What earlier stories have left for a new one, and which of them belong together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce
from pathlib import Path
from time import monotonic

from coldopen.engine.rules import CarryOver, Rules
from coldopen.errors import StoryError
from coldopen.faults import log_fault
from coldopen.games import Game
from coldopen.storage.folders import stamp
from coldopen.story.traces import Trace, trace_of
from coldopen.words.search import folded

_FIRST_REPORT, _LONGEST_WAIT = 0.02, 1.0  # seconds
_merged: dict[str, tuple[list[CarryOver], CarryOver]] = {}


def has_campaigns(game: Game) -> bool:
    return game.rules.carry_overs is not Rules.carry_overs


class Past:
    """Some stories of one game. Everything in it comes latest first."""

    def __init__(self, game: Game, traces: Iterable[Trace] = ()) -> None:
        # By when it was begun, since mending an old story's journal counts as playing it.
        self._traces = sorted(traces, key=lambda trace: trace.created, reverse=True)
        self._linked: dict[str, list[Trace]] = defaultdict(list)
        said: dict[str, list[CarryOver]] = defaultdict(list)
        for trace in self._traces:
            for key in trace.links:
                self._linked[key].append(trace)
            for carry_over in trace.carry_overs:
                said[carry_over.key].append(carry_over)
        for copy in (copy for trace in self._traces for copy in trace.copies if copy.key in said):
            said[copy.key].append(copy)  # as the earliest word, it can only take words away
        merged = (_merge(game, key, words) for key, words in said.items())
        self.carry_overs = {kept.key: kept for kept in merged if not kept.gone}

    def packs_played(self, players: Iterable[str]) -> set[str]:
        """The titles of those that any of these people has played."""
        names = set(map(_name, players))
        theirs = (trace for trace in self._traces if trace.players & names)
        return {trace.pack or trace.made_up for trace in theirs} - {""}

    def own(self, player: str, after: Path | None = None) -> list[CarryOver]:
        """The characters that this person last played, those of the story `after` first."""
        name, first = _name(player), {k for t in self._traces if t.path == after for k in t.links}
        theirs = (c for c in self.carry_overs.values() if name and _name(c.player) == name)
        return sorted(theirs, key=lambda kept: kept.key not in first)

    def of_the_group(self, players: Iterable[str], keys: Iterable[str]) -> list[CarryOver]:
        """All from the campaigns of these carry-overs, and from each person's latest."""
        stories = [trace for key in keys for trace in self._linked.get(key, ())]
        for name in map(_name, players):
            stories += [t for t in self._traces if name in t.players and t.carry_overs][:1]
        links = {key for trace in self._campaigns(stories) for key in trace.links}
        return [kept for key, kept in self.carry_overs.items() if key in links]

    def campaign_of(self, path: Path) -> set[Trace]:
        return self._campaigns([trace for trace in self._traces if trace.path == path])

    def _campaigns(self, stories: Sequence[Trace]) -> set[Trace]:
        found, ahead = set(stories), list(stories)
        while ahead:
            new = {trace for key in ahead.pop().links for trace in self._linked[key]} - found
            found |= new
            ahead += new
        return found


class Reading:
    """A library being read. Iterating gives a fuller `past` now and then, and last the whole."""

    def __init__(self, game: Game, paths: Collection[Path]) -> None:
        self.past = Past(game)
        self.unread, self.unreadable = len(paths), 0
        self._game, self._paths = game, paths

    def __iter__(self) -> Iterator[None]:
        """It yields before each file, so that it can be given up. The latest played come first."""
        traces: list[Trace] = []
        wait, reported = _FIRST_REPORT, monotonic()
        for left, path in reversed(list(enumerate(sorted(self._paths, key=stamp)))):
            yield
            try:
                traces += filter(None, [trace_of(path, self._game)])
            except StoryError:
                self.unreadable += 1
            except Exception as error:  # one story must not cost the others
                log_fault(error)
                self.unreadable += 1
            if not left or monotonic() - reported > wait:
                self.past, self.unread = Past(self._game, traces), left
                wait, reported = min(2 * wait, _LONGEST_WAIT), monotonic()


def _merge(game: Game, key: str, latest_first: list[CarryOver]) -> CarryOver:
    if key not in _merged or _merged[key][0] != latest_first:
        _merged[key] = latest_first, reduce(game.rules.follow_up, reversed(latest_first))
    return _merged[key][1]


def _name(player: str) -> str:
    return folded(player.strip())
