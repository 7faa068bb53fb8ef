"""What earlier stories have left for a new one, and which of them belong together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, reduce
from math import inf
from pathlib import Path
from time import monotonic

from coldopen.engine.packs import Pack
from coldopen.engine.rules import CarryOver, Rules
from coldopen.errors import StoryError, log_fault
from coldopen.games import Game
from coldopen.storage import reading, struck
from coldopen.storage.file import StoryFile
from coldopen.storage.folders import stamp
from coldopen.storage.history import Contents, Extra, History, contents_at, history_of
from coldopen.storage.steps import StepRows
from coldopen.storage.story_row import StoryRow
from coldopen.story.record import Record
from coldopen.words.search import folded

_FIRST_REPORT, _LONGEST_WAIT = 0.02, 1.0  # seconds
_merged: dict[str, tuple[list[CarryOver], CarryOver]] = {}


def has_campaigns(game: Game) -> bool:
    return game.rules.carry_overs is not Rules.carry_overs


@dataclass(frozen=True, eq=False)
class PastStory:
    """What a story tells later ones. All of it is public but `made_up`, which is only compared."""

    path: Path
    created: datetime
    origin: str
    """The same in its copies and duplicates."""
    history: History
    players: frozenset[str]
    """Folded, as a search folds them."""
    pack: str
    """Its title, unless it was blank."""
    made_up: str
    """If it was blank, the title of the one that was written in play, and may have been saved."""
    links: frozenset[str]
    carry_overs: tuple[CarryOver, ...]

    @property
    def begun(self) -> tuple[datetime, float]:
        """Of two that were begun in one second, the later has the longer service records."""
        return self.created, max((len(kept.record) for kept in self.carry_overs), default=inf)

    def beyond(self, copy: "PastStory") -> Extra:
        if copy.history.contains(self.history) or not (self._contents and copy._contents):
            return Extra()
        return self._contents.beyond(copy._contents)

    @cached_property
    def _contents(self) -> Contents | None:
        return contents_at(self.path)


class Past:
    """Some stories of one game, each in one copy. Everything in it comes latest first."""

    def __init__(
        self, game: Game, stories: Iterable[PastStory] = (), chosen: Sequence[Path] = ()
    ) -> None:
        """The first of `chosen` that is a copy of a story stands for it."""
        self._game, self._every, self._chosen = game, list(stories), chosen
        copies: dict[str, list[PastStory]] = defaultdict(list)
        for story in self._every:
            copies[story.origin].append(story)
        fullest = (_fullest(each, chosen) for each in copies.values())
        self.rivals = {story: others for story, *others in fullest}
        """Each story, with the copies of it that went another way."""
        # By when it was begun, since mending an old story's journal counts as playing it.
        self._stories = sorted(self.rivals, key=lambda story: story.begun, reverse=True)
        self._linked: dict[str, list[PastStory]] = defaultdict(list)
        said: dict[str, list[CarryOver]] = defaultdict(list)
        for story in self._stories:
            for key in story.links:
                self._linked[key].append(story)
            for carry_over in story.carry_overs:
                said[carry_over.key].append(carry_over)
        merged = (_merge(game, key, words) for key, words in said.items())
        self.carry_overs = {kept.key: kept for kept in merged if not kept.gone}

    def choosing(self, *copies: Path) -> "Past":
        return Past(self._game, self._every, (*copies, *self._chosen))

    def packs_played(self, players: Iterable[str]) -> set[str]:
        """The titles of those that any of these people has played."""
        names = set(map(_name, players))
        theirs = (story for story in self._every if story.players & names)
        return {story.pack or story.made_up for story in theirs} - {""}

    def own(self, player: str, after: Path | None = None) -> list[CarryOver]:
        """The characters that this person last played, those of the story `after` first."""
        name, first = _name(player), {k for s in self._stories if s.path == after for k in s.links}
        theirs = (c for c in self.carry_overs.values() if name and _name(c.player) == name)
        return sorted(theirs, key=lambda kept: kept.key not in first)

    def of_the_group(self, players: Iterable[str], keys: Iterable[str]) -> set[PastStory]:
        """The campaigns of these carry-overs, and each person's latest."""
        stories = [story for key in keys for story in self._linked.get(key, ())]
        for name in map(_name, players):
            stories += [s for s in self._stories if name in s.players and s.carry_overs][:1]
        return self._campaigns(stories)

    def left_by(self, stories: Iterable[PastStory]) -> list[CarryOver]:
        links = {key for story in stories for key in story.links}
        return [kept for key, kept in self.carry_overs.items() if key in links]

    def campaign_of(self, path: Path) -> list[PastStory]:
        """In the order that they were begun."""
        found = self._campaigns([story for story in self._stories if story.path == path])
        return [story for story in reversed(self._stories) if story in found]

    def _campaigns(self, stories: Sequence[PastStory]) -> set[PastStory]:
        found, ahead = set(stories), list(stories)
        while ahead:
            new = {story for key in ahead.pop().links for story in self._linked[key]} - found
            found |= new
            ahead += new
        return found


class Reading:
    """A library being read. Iterating gives a fuller `past` now and then, and last the whole."""

    def __init__(self, game: Game, paths: Collection[Path], chosen: Sequence[Path] = ()) -> None:
        self.past = Past(game)
        self.unread, self.unreadable = len(paths), 0
        self._game, self._paths, self._chosen = game, paths, chosen

    def __iter__(self) -> Iterator[None]:
        """It yields before each file, so that it can be given up. The latest played come first."""
        stories: list[PastStory] = []
        wait, reported = _FIRST_REPORT, monotonic()
        strikes, self.unreadable = len(struck.remembered()), 0
        for left, path in reversed(list(enumerate(sorted(self._paths, key=stamp)))):
            yield
            try:
                stories += filter(None, [_past_story(path, self._game, strikes)])
            except StoryError:
                self.unreadable += 1
            except Exception as error:  # one story must not cost the others
                log_fault(error)
                self.unreadable += 1
            if not left or monotonic() - reported > wait:
                if len(struck.remembered()) > strikes:  # those read before may have its words
                    if not left:
                        yield from self
                    continue
                self.past, self.unread = Past(self._game, stories, self._chosen), left
                wait, reported = min(2 * wait, _LONGEST_WAIT), monotonic()


def _fullest(copies: list[PastStory], chosen: Sequence[Path]) -> list[PastStory]:
    """Those with play that no other has. A chosen one comes first, and else a finished one."""

    def rank(copy: PastStory) -> tuple[object, ...]:
        place = chosen.index(copy.path) if copy.path in chosen else inf
        return place, not copy.carry_overs, len(copy.path.name), copy.path

    def outdoes(one: PastStory, other: PastStory) -> bool:
        more, less = one.beyond(other), other.beyond(one)
        return (
            other.path not in chosen
            and not less.has_play
            and (more.has_play or (bool(more) and not less))
        )

    kept: list[PastStory] = []
    for copy in sorted(copies, key=rank):
        kept = [other for other in kept if not outdoes(copy, other)]
        if all(copy.beyond(other).has_play for other in kept):
            kept.append(copy)
    return sorted(kept, key=rank)


_known: dict[tuple[Path, str], tuple[object, PastStory | None]] = {}
"""In memory alone: a copy on the disk would keep words that a story has since struck."""


def _past_story(path: Path, game: Game, strikes: int) -> PastStory | None:
    """None for another game's story, or a practice. Raises StoryError if it cannot be read."""
    now, known = (stamp(path), strikes), _known.get((path, game.id))
    if not known or known[0] != now:
        _known.pop((path, game.id), None)
        known = _known[path, game.id] = now, _read(path, game)
    return known[1]


def _read(path: Path, game: Game) -> PastStory | None:
    """From its last step alone, unless it needs an upgrade."""
    with reading.tables_of(path) as database:
        file = StoryFile(path, database, read_only=True)
        row, steps = StoryRow(file), StepRows(file)
        if row.game != game.id or row.bots:
            return None
        if reading.has_our_versions(database):
            record, state = Record(file), steps.state(steps.head_and_tip()[0])
            record.state = game.rules.state_type.model_validate_json(state)
            return _summary(record)
    with Record.read(path) as record:
        return _summary(record)


def _summary(record: Record) -> PastStory:
    pack, seats = record.rules.pack, record.state.seats
    title = pack.title if isinstance(pack, Pack) and not pack.blank else ""
    written = () if title else (record.own_pack(seat) for seat in seats)
    return PastStory(
        path=record.path,
        created=record.created.astimezone(),
        origin=record.origin,
        history=history_of(record.file.database),
        players=frozenset(map(folded, record.players)),
        pack=title,
        made_up=next((each.title for each in written if isinstance(each, Pack)), ""),
        links=frozenset(record.rules.links(record.state)),
        carry_overs=tuple(record.carry_overs()),
    )


def _merge(game: Game, key: str, latest_first: list[CarryOver]) -> CarryOver:
    if key not in _merged or _merged[key][0] != latest_first:
        _merged[key] = latest_first, reduce(game.rules.follow_up, reversed(latest_first))
    return _merged[key][1]


def _name(player: str) -> str:
    return folded(player.strip())
