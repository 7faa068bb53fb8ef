"""What a campaign has come to, from what its table knows. It holds no secret."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from coldopen.engine.figures import Figure
from coldopen.engine.views import Character
from coldopen.errors import StoryError
from coldopen.games import Game
from coldopen.pictures import PHOTO, Picture
from coldopen.pictures.drawn import drawn
from coldopen.storage import photo_data
from coldopen.story.campaigns import Past, PastStory, Reading, last_step_of
from coldopen.story.record import Record
from coldopen.words import isolated


class Sight(NamedTuple):
    """A picture that everyone may see. A photo stays in its story's file until it is shown."""

    drawing: str
    photo: str = ""
    story: Path = Path()
    size: tuple[int, int] = (0, 0)

    def picture(self, shape: float) -> Picture | None:
        data = photo_data.find(self.story, self.photo) if self.photo else None
        return Picture(data, *self.size) if data else drawn(self.drawing, shape)


class Seen(NamedTuple):
    figure: Figure
    sight: Sight


class Agent(NamedTuple):
    character: Character
    sight: Sight
    standing: str


class Thread(NamedTuple):
    """Something that is still open."""

    heading: str
    words: str
    sight: Sight | None = None


class Episode(NamedTuple):
    sight: Sight
    ending: str


@dataclass
class Chronicle:
    """Its lists have the latest first. The latest word on anyone is the one that counts."""

    past: Past
    episodes: dict[Path, Episode] = field(default_factory=dict)
    """Without the copies that the campaign does not go on from."""
    agents: list[Agent] = field(default_factory=list)
    people: list[Seen] = field(default_factory=list)
    places: list[Seen] = field(default_factory=list)
    threads: list[Thread] = field(default_factory=list)
    unreadable: int = 0
    options: dict[str, Any] = field(default_factory=dict)
    keep_out: str = ""
    """With `options`, the latest story's, for the next to start from."""
    _met: set[str] = field(default_factory=set)
    _titles: dict[str, str] = field(default_factory=dict)
    """By serial."""

    def _add(self, story: PastStory, record: Record) -> None:
        rules, state, reader = record.rules, record.state, record.reader(None)
        upshot, known = reader.view(rules.upshot(state)), record.whos_who()
        self._titles[upshot.serial] = isolated(story.listing.title)
        if not self.episodes:
            self.options, self.keep_out = rules.options.model_dump(), record.keep_out
        careers = {career.listed_as or career.key: career for career in story.careers}
        self._met.update(key for key, career in careers.items() if career.key in self._met)
        home = rules.home(state)
        figures = {one.key: one for one in known.without(self._met - {home})}
        self.episodes[story.path] = Episode(_sight(record, figures[home]), upshot.ending)
        for heading, words in upshot.open:
            self.threads.append(Thread(f"{heading}, in {isolated(story.listing.title)}", words))
        new = [one for key, one in figures.items() if key not in self._met and not one.cancelled]
        self._met.update(figures)
        played = any(one.seat is not None for one in new)
        characters = {one.key: one for one in (rules.characters(state) if played else ())}
        for one in new:
            career, sight = careers.get(one.key), _sight(record, one)
            if career and career.kind == "secret":  # the table saw them get away
                self.threads.append(Thread(career.label, career.detail, sight))
            if one.key in characters:
                character = reader.view(characters[one.key])
                standing = career.detail if career else character.fate or character.rank
                self.agents.append(Agent(character, sight, standing))
            elif one.named:
                (self.people if one.kind == "person" else self.places).append(Seen(one, sight))

    def _retitled(self, agent: Agent) -> Agent:
        """An agent knows a mission by its pack's title, and the table by the library's."""
        one, titles = agent.character, self._titles
        record = tuple(
            f"{titles[serial]}: {deeds}" if serial in titles else line
            for line, (serial, deeds) in zip(one.record, one.served, strict=True)
        )
        return agent._replace(character=one.model_copy(update={"record": record}))


def _sight(record: Record, one: Figure) -> Sight:
    if PHOTO.fullmatch(one.picture) and record.photo_text(one.picture, None):
        return Sight(one.drawn, one.picture, record.path, record.photos.size(one.picture))
    return Sight(one.drawn)


def chronicle(
    game: Game, paths: Collection[Path], copies: Sequence[Path] = ()
) -> Iterator[Chronicle | None]:
    """It yields None before each file, so that a window can stay alive, and last the whole."""
    yield from (reading := Reading(game, paths, copies))
    whole = Chronicle(reading.past)
    for story in whole.past.stories:
        yield None
        with suppress(StoryError), last_step_of(story.path) as record:
            whole._add(story, record)
    whole.agents = list(map(whole._retitled, whole.agents))
    whole.unreadable = reading.unreadable + len(whole.past.stories) - len(whole.episodes)
    yield whole
