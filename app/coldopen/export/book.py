"""Find a campaign's stories, and bind them as one document."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from coldopen.errors import InvalidInput
from coldopen.export.document import Choices, Document, Member
from coldopen.export.formats import Progress, unwatched
from coldopen.export.gather import gather, sealed_titles
from coldopen.games import Game
from coldopen.storage.copies import last_good_backup, rivals_of
from coldopen.storage.filesystem import real_path
from coldopen.storage.folders import stamp, stories_folder, stories_in
from coldopen.storage.library import listing_of
from coldopen.storage.striking import doubtful, places_struck_from
from coldopen.storage.struck import passages_at, remembered
from coldopen.story.campaigns import PastStory, Reading, has_campaigns
from coldopen.story.record import Record
from coldopen.words import accept_name, count, listed

_MOST_IN_A_TITLE = 2


def campaign_of(
    path: Path, game: Game, elsewhere: Iterable[Path] = (), progress: Progress = unwatched
) -> tuple[list[list[PastStory]], list[str]]:
    """From the story's folder, the library and `elsewhere`, in the order that they were begun.

    Each mission comes with the copies of it that went another way. The story's own has none.
    With them comes a sentence on each file that cannot be read, and may be one of them.
    """
    if not has_campaigns(game):
        return [], []
    own = real_path(path)
    paths = (own, *stories_in(own.parent), *stories_in(stories_folder()), *elsewhere)
    files = {_readable(file): file for file in set(map(real_path, paths))}
    library = Reading(game, files, [own])
    for _ in library:
        progress(0, 0)  # a chance to stop
    rivals, missions = library.past.rivals, library.past.campaign_of(own)
    unread = [
        f"{files[story.path].name} cannot be read, so its backup stands in."
        for story in missions
        if files[story.path] != story.path
    ]
    unread += (
        f"{files[file].name} cannot be read. If it is part of this campaign, the book lacks it."
        for file in library.failures
        if file.is_file()
    )
    return [[s] if s.path == own else [s, *rivals[s]] for s in missions], unread


def _readable(story: Path) -> Path:
    """A damaged one would be missing from the book, so its backup stands in."""
    problem = listing_of(story, len(remembered())).problem and story.exists()
    return backup.path if problem and (backup := last_good_backup(story, Record.read)) else story


def fullest(mission: Path) -> Path:
    """Its backup, if an older file has taken its place and nobody has opened that since."""
    rivals = rivals_of(mission, Record.read)
    return rivals.theirs.path if rivals and not rivals.ours.extra else mission


def gather_file(path: Path, choices: Choices) -> Document:
    with Record.read(path, every_state=False) as record:
        return gather(record, choices)


def missions_of(path: Path, warn: Callable[[str], None]) -> list[Path]:
    with Record.read(path, every_state=False) as record:
        campaign, unread = campaign_of(path, record.game)
    for first, *others in campaign:
        # Only a finished copy can have led to another mission.
        if rivals := [each for each in others if each.careers or not first.careers]:
            other, advice = rivals[0], "Name the book’s stories one by one."
            raise InvalidInput(
                f"{first.path.name} and {other.path.name} are one mission, played on apart. The "
                f"first alone has {first.beyond(other)}, and the second {other.beyond(first)}. "
                + advice
            )
    for sentence in unread:
        warn(sentence)
    return [fullest(copies[0].path) for copies in campaign] or [path]


def gather_unasked(
    missions: Sequence[Path], choices: Sequence[Choices], warn: Callable[[str], None]
) -> Iterator[Document]:
    """With nobody to ask, what format 2 may have struck stays out. A book cannot be called back."""
    others = missions if missions[1:] else ()
    places = {place for path in others for place in places_struck_from(path, stamp(path))}
    for path, chosen in zip(missions, choices, strict=True):
        with Record.read(path, every_state=False) as record:
            doubts = doubtful(record.file, chosen.secrets or bool(chosen.tell))
            without = frozenset({*doubts, *passages_at(record.file.database, places)})
            document = gather(record, replace(chosen, without=without))
        if without:
            warn(
                f"The book leaves out {count(len(without), 'passage')} of {path.name} that an "
                "earlier release may have struck in another file. The app shows each and asks, "
                "and --not-struck puts them all in."
            )
        yield document


def choices_for(missions: Sequence[Path], usual: Choices, told: Iterable[str]) -> list[Choices]:
    """Each of `told` is a mission's number, then perhaps a colon and a heading of its secrets."""
    chosen = {str(number): usual for number in range(1, len(missions) + 1)}
    for number, _, heading in (each.partition(":") for each in told):
        if number not in chosen:
            raise InvalidInput(f"--tell must begin with a number from 1 to {len(missions)}.")
        if not heading:
            chosen[number] = replace(chosen[number], secrets=True)
            continue
        with Record.read(missions[int(number) - 1], every_state=False) as record:
            titles = {title.casefold(): title for title in sealed_titles(record)}
        if not (title := titles.get(heading.strip().casefold())):
            has = listed(f"“{title}”" for title in titles.values()) or "no secrets"
            raise InvalidInput(f"Story {number} has nothing under “{heading}”. It has {has}.")
        chosen[number] = replace(chosen[number], tell=chosen[number].tell | {title})
    return list(chosen.values())


def bind(missions: Sequence[Document], title: str = "") -> Document:
    """The book of these stories, in this order. Its title falls back on their campaign's."""
    first, last = missions[0], missions[-1]
    if strays := [each for each in missions if each.game != first.game]:
        games = f"“{first.title}” is {first.game.title}, and “{strays[0].title}” is not"
        raise InvalidInput(f"A book is of one game: {games}.")
    if len({each.uuid for each in missions}) < len(missions):
        raise InvalidInput("The same story is given twice.")
    characters = {c.key: c for each in missions for c in each.characters}
    names = list(dict.fromkeys(character.name for character in characters.values()))
    usual = f"The missions of {listed(names)}" if 0 < len(names) <= _MOST_IN_A_TITLE else ""
    others = f"“{first.title}” and other {first.game.story_noun[1]}"
    given = next((each.campaign for each in missions if each.campaign), "")
    usual = given or usual or (others if missions[1:] else first.title)
    return replace(
        first,
        title=accept_name(title, what="The title") if title.strip() else usual,
        blurb="",
        pack="",
        plain=None,
        finished=last.finished,
        stage=last.stage,
        cast=tuple(sorted(_cast(missions), key=lambda member: member.seat)),
        characters=tuple(characters.values()),
        missions=tuple(missions),
        scenes=(),
        clues=(),
        ending="",
        set_aside=(),
        secrets=(),
    )


def _cast(missions: Sequence[Document]) -> Iterable[Member]:
    """Each once in each role."""
    everyone = (member for mission in missions for member in mission.cast)
    return {
        (member.name, member.role): replace(member, seated=True) for member in everyone
    }.values()
