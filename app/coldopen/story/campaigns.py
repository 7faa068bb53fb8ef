"""What earlier stories have left for a new one, and which of them belong together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import cache, cached_property
from math import inf
from pathlib import Path
from time import monotonic

from coldopen.engine.rules import CarryOver
from coldopen.errors import DamagedStory, StoryError, log_fault
from coldopen.games import Game
from coldopen.storage import folders, library, reading, struck
from coldopen.storage.file import StoryFile
from coldopen.storage.history import Contents, Extra, contents_at
from coldopen.storage.instalments import Career, Instalment, campaigns, instalment_of
from coldopen.storage.library import Listing
from coldopen.storage.steps import StepRows
from coldopen.story.record import Record
from coldopen.words.search import folded

_FIRST_REPORT, _LONGEST_WAIT = 0.02, 1.0  # seconds


def has_campaigns(game: Game) -> bool:
    return game.rules.has_campaigns()


@contextmanager
def last_step_of(path: Path) -> Iterator[Record]:
    """A story with no steps read but its last, unless it needs an upgrade."""
    with reading.tables_of(path) as database:
        if reading.has_our_versions(database):
            file = StoryFile(path, database, read_only=True)
            record, steps = Record(file), StepRows(file)
            state = steps.state(steps.head_and_tip()[0])
            record.state = record.rules.state_type.model_validate_json(state)
            yield record
            return
    with Record.read(path, every_state=False) as record:
        yield record


class PastStory:
    """What a story tells later ones. Its summary gives all but `carry_overs`."""

    def __init__(self, listing: Listing, told: Instalment) -> None:
        self.listing, self.path = listing, listing.path
        self.players = frozenset(map(folded, listing.cast))
        self.failed = False
        """Its carry-overs were asked for, and could not be read."""
        if told.careers is None:
            told = _told_by_the_rules(listing.path)
        self.origin, self.history, self.links = told.origin, told.history, told.links
        self.pack, self.made_up, self.careers = told.pack, told.made_up, told.careers or ()
        self.created: datetime = told.created
        self.begun = told.begun

    def carry_overs(self, careers: Collection[Career]) -> dict[str, CarryOver]:
        """By key, and only of these: a long campaign's story has hundreds. Empty if it fails."""
        keys = {key for career in careers for key in (career.key, career.listed_as)}
        try:
            with last_step_of(self.path) as record:
                return {kept.key: kept for kept in record.carry_overs(keys)}
        except StoryError:
            self.failed = True
            return {}

    @cached_property
    def is_sound(self) -> bool:
        return bool(self.carry_overs(self.careers)) or not self.failed

    def beyond(self, copy: "PastStory") -> Extra:
        if copy.history.contains(self.history) or not (self._contents and copy._contents):
            return Extra()
        return self._contents.beyond(copy._contents)

    @cached_property
    def _contents(self) -> Contents | None:
        return contents_at(self.path)


def _told_by_the_rules(path: Path) -> Instalment:
    with last_step_of(path) as record:
        if told := instalment_of(record.file.database, record.summary(record.state), fresh=True):
            return told
    raise DamagedStory(f"{path.name} changed while it was being read.")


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
        # A damaged copy must not stand for a sound one.
        sound = ([c for c in each if not each[1:] or c.is_sound] for each in copies.values())
        fullest = (_fullest(each, chosen) for each in sound if each)
        self.rivals = {story: others for story, *others in fullest}
        """Each story, with the copies of it that went another way."""
        # By when it was begun, since mending an old story's journal counts as playing it.
        self.stories = sorted(self.rivals, key=lambda story: story.begun, reverse=True)
        groups = campaigns(self.stories, lambda story: story.links)
        self._campaign = {story: group for group in groups for story in group}
        self._linked = {key: story for story in self.stories for key in story.links}
        self._said: dict[str, list[tuple[PastStory, Career]]] = defaultdict(list)
        for story in self.stories:
            for career in story.careers:
                self._said[career.key].append((story, career))
        self.careers = {
            key: said[0][1]
            for key, said in self._said.items()
            if all(career.kind != "gone" for _, career in said)
        }

    def carry_overs(self, careers: Iterable[Career]) -> list[CarryOver]:
        """Raises StoryError if the latest word on one can no longer be read."""
        keys, wanted = [career.key for career in careers], defaultdict(list)
        for story, career in (self._said[key][0] for key in keys):
            wanted[story].append(career)
        read = {story: story.carry_overs(its) for story, its in wanted.items()}
        return [self._whole(key, read) for key in keys]

    def _whole(self, key: str, read: dict[PastStory, dict[str, CarryOver]]) -> CarryOver:
        """An earlier story is read only if the later ones do not tell of it."""
        (latest, _), *earlier = self._said[key]
        if not (whole := read[latest].get(key)):
            raise StoryError(f"{latest.path.name} cannot be read. Open it, to restore its backup.")
        for story, career in earlier:
            untold = career.episode and career.episode not in whole.episodes
            if untold and (kept := story.carry_overs([career]).get(key)):
                whole = self._game.rules.follow_up(kept, whole)
        return whole

    def choosing(self, *copies: Path) -> "Past":
        return Past(self._game, self._every, (*copies, *self._chosen))

    def packs_played(self, players: Iterable[str]) -> set[str]:
        """The titles of those that any of these people has played."""
        names = set(map(_name, players))
        theirs = (story for story in self._every if story.players & names)
        return {story.pack or story.made_up for story in theirs} - {""}

    def own(self, player: str, after: Path | None = None) -> list[Career]:
        """The characters that this person last played, those of the story `after` first."""
        first = {key for story in self.stories if story.path == after for key in story.links}
        theirs = self._by_player.get(_name(player), ())
        return sorted(theirs, key=lambda career: career.key not in first)

    @cached_property
    def _by_player(self) -> dict[str, list[Career]]:
        found, names = defaultdict(list), cache(_name)
        for career in self.careers.values():
            if career.player:
                found[names(career.player)].append(career)
        return found

    def of_the_group(self, players: Iterable[str], keys: Iterable[str]) -> set[PastStory]:
        """The campaigns of these careers, and each person's latest."""
        stories = [self._linked[key] for key in keys if key in self._linked]
        for name in map(_name, players):
            stories += [s for s in self.stories if name in s.players and s.careers][:1]
        return {each for story in stories for each in self._campaign[story]}

    def left_by(self, stories: Iterable[PastStory]) -> list[Career]:
        links = {key for story in stories for key in story.links}
        return [career for key, career in self.careers.items() if key in links]

    def campaign_of(self, path: Path) -> list[PastStory]:
        """In the order that they were begun."""
        return next((self._campaign[s][::-1] for s in self.stories if s.path == path), [])


class Reading:
    """A library being read. Iterating gives a fuller `past` now and then, and last the whole."""

    def __init__(self, game: Game, paths: Collection[Path], chosen: Sequence[Path] = ()) -> None:
        self.past = Past(game)
        self.unread, self.failures = len(paths), list[Path]()
        self._game, self._paths, self._chosen = game, paths, chosen
        self._stories: list[PastStory] = []

    @property
    def unreadable(self) -> int:
        return len(self.failures) + sum(story.failed for story in self._stories)

    def finish(self) -> Past:
        for _ in self:
            pass
        return self.past

    def __iter__(self) -> Iterator[None]:
        """It yields before each file, so that it can be given up. The chosen come first."""
        self._stories = stories = list[PastStory]()
        wait, reported = _FIRST_REPORT, monotonic()
        strikes, self.failures = len(struck.remembered()), []
        order = sorted(self._paths, key=lambda path: (path in self._chosen, folders.stamp(path)))
        for left, path in reversed(list(enumerate(order))):
            yield
            try:
                stories += filter(None, [_past_story(path, self._game, strikes)])
            except StoryError:
                self.failures.append(path)
            except Exception as error:  # one story must not cost the others
                log_fault(error)
                self.failures.append(path)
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
        return place, not copy.careers, len(copy.path.name), copy.path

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


_known: dict[Path, PastStory] = {}
"""Each lasts as long as its listing, which a change to its file or any strike ends."""


def _past_story(path: Path, game: Game, strikes: int) -> PastStory | None:
    """None for another game's story, or a practice. Raises StoryError if it cannot be read."""
    listing, known = library.listing_of(path, strikes), _known.pop(path, None)
    if listing.problem:
        raise StoryError(listing.problem)
    if listing.game != game.id or not listing.instalment:
        return None
    if not known or known.listing is not listing or known.failed:
        known = PastStory(listing, listing.instalment)
    _known[path] = known
    return known


def story_before(record: Record) -> Record | None:
    """The last that was written up before this one began, of those that it takes up from."""
    links, strikes = set(record.rules.links(record.state)), len(struck.remembered())
    near = folders.stories_near(record.path)
    told = ((path, library.listing_of(path, strikes).instalment) for path in near)
    kin = Reading(record.game, [path for path, one in told if one and one.links & links])
    for story in kin.finish().stories:
        if story.careers and story.origin != record.origin and story.created <= record.created:
            with suppress(StoryError):
                return Record.read(story.path, every_state=False, isolating=record.isolating)
    return None


def _name(player: str) -> str:
    return folded(player.strip())
