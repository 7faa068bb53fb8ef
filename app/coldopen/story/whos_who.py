"""Who's who and where: the rules' figures with the group's notes, and those of each scene."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from coldopen.engine.chance import Seed
from coldopen.engine.figures import (
    SEEDS,
    Figure,
    Kind,
    Note,
    Staging,
    backdrop,
    figure,
    is_photo,
    portrait,
)
from coldopen.engine.model import reused
from coldopen.engine.rules import Rules
from coldopen.engine.state import GameState
from coldopen.journal.reader import Reader
from coldopen.journal.scenes import SceneId, scene_id
from coldopen.journal.steps import Steps
from coldopen.words import TextId, quote, quoted_in

AnyRules = Rules[Any, Any, Any, Any]
_NAMELESS = {"person": "Someone", "place": "Somewhere"}


class Setting(NamedTuple):
    place: Figure
    people: tuple[Figure, ...]


class Snapshot(NamedTuple):
    """What the rules said at one step."""

    staging: Staging | None
    fates: Mapping[str, str]
    """By key, for every figure that there was."""

    @classmethod
    def of(cls, rules: AnyRules, state: GameState) -> "Snapshot":
        return cls(rules.staging(state), {one.key: one.fate for one in rules.figures(state)})


class _Scene(NamedTuple):
    id: SceneId
    first: int
    last: int
    """The positions of its steps."""


def faces(figures: Iterable[Figure], state: GameState, seed: Seed) -> dict[str, str]:
    """`state.pictures`, with a portrait of their own for each person who has none yet."""
    pictures = dict(state.pictures)
    for one in figures:
        if one.kind == "person" and one.key not in pictures:
            others = *pictures.values(), *(note.picture for note in state.notes)
            pictures[one.key] = portrait(seed.below(SEEDS, "picture", one.key), others)
    return pictures


def christen(rules: AnyRules, state: GameState) -> None:
    """Give the rules each name that the group has for a figure of theirs that has none."""
    names = {note.key: note.name for note in state.notes if note.name}
    for one in list(rules.figures(state)) if names else ():
        if one.key in names and (not one.name_id or rules.struck(one.name_id)):
            rules.christen(state, one.key, names[one.key])


class WhosWho:
    """At one step. It is the same for every viewer, and each part is read when it is asked for."""

    def __init__(
        self,
        rules: AnyRules,
        state: GameState,
        reader: Reader,
        seed: Seed,
        steps: Steps,
        position: int,
        snapshot: Callable[[int], Snapshot],
    ) -> None:
        self._rules, self._state, self._reader, self._seed = rules, state, reader, seed
        self._steps, self._position, self._snapshot = steps, position, snapshot

    @cached_property
    def phrases(self) -> dict[str, Figure]:
        """By key, with their words not yet filled in. The dropped are cancelled."""
        return self._phrases(lambda key: True)

    def among(self, keys: Container[str]) -> dict[str, Figure]:
        """Those of `phrases`, at no cost for the rest."""
        return self._phrases(keys.__contains__)

    def without(self, keys: Container[str]) -> list[Figure]:
        """All but these, at no cost for them. The dropped are here, and are cancelled."""
        return list(map(self._reader.view, self._phrases(lambda key: key not in keys).values()))

    @property
    def poster(self) -> list[str]:
        """The drawn pictures of the story's own place, then of those whom someone plays."""
        notes = {note.key: note.picture for note in self._state.notes}
        played = (one for one in self._ruled.values() if one.seat is not None)
        return [
            self._drawn(one, notes.get(one.key, ""))
            for one in (self._ruled[self._rules.home(self._state)], *played)
        ]

    @cached_property
    def _ruled(self) -> dict[str, Figure]:
        return {one.key: one for one in self._rules.figures(self._state)}

    def _phrases(self, wanted: Callable[[str], bool]) -> dict[str, Figure]:
        notes = {note.key: note for note in self._state.notes if wanted(note.key)}
        found = {key: one for key, one in self._ruled.items() if wanted(key)}
        past = self._position < self._steps.position
        for key, note in notes.items():
            early = past and _step_of(note.scene) > self._steps[self._position].id
            if note.kind and key not in found and not (early or self._gone(note.name)):
                found[key] = figure(key, note.kind, None, None, "", cancelled=note.dropped)
        return {key: self._noted(one, notes.get(key) or Note(key)) for key, one in found.items()}

    @cached_property
    def faces(self) -> dict[str, str]:
        return faces(self._ruled.values(), self._state, self._seed)

    def seed_of(self, key: str) -> int:
        return self._seed.below(SEEDS, "picture", key)

    def fresh(self, kind: Kind) -> str:
        """A picture for the group's next figure."""
        seed = self.seed_of(f"note {len(self._state.notes)}")
        if kind == "person":
            return portrait(seed, (one.drawn for one in self.phrases.values()))
        return backdrop("", seed)

    @cached_property
    def _by_key(self) -> dict[str, Figure]:
        return {key: self._reader.view(one) for key, one in self.phrases.items()}

    @cached_property
    def all(self) -> tuple[Figure, ...]:
        """Those whom someone plays come first."""
        standing = (one for one in self._by_key.values() if not one.cancelled)
        return tuple(sorted(standing, key=lambda one: one.seat is None))

    @property
    def people(self) -> tuple[Figure, ...]:
        return tuple(one for one in self.all if one.kind == "person")

    @property
    def places(self) -> tuple[Figure, ...]:
        return tuple(one for one in self.all if one.kind == "place")

    def get(self, key: str) -> Figure | None:
        """Even one that has been cancelled."""
        return self._by_key.get(key)

    def named(self, text: TextId) -> Figure | None:
        return next((one for one in self._by_key.values() if one.name_id == text), None)

    def played_by(self, seat: int) -> Figure | None:
        """Their latest character who is still in play."""
        theirs = (one for one in reversed(self.people) if one.seat == seat and not one.fate)
        return next(theirs, None)

    @cached_property
    def home(self) -> Figure:
        """The story's own place, for its cover and its titles."""
        return self._by_key[self._rules.home(self._state)]

    @cached_property
    def now(self) -> Setting:
        return self._setting(self._scenes[-1].id)

    def setting(self, scene: SceneId) -> Setting:
        return self._setting(scene) if scene in self._numbers else Setting(self.home, ())

    def ruled_place(self, scene: SceneId) -> str:
        """The key of the place where the rules have it."""
        return self._staging(self._numbers[scene]).place

    def first_seen(self, key: str) -> SceneId:
        return self._first_scenes.get(key, self._scenes[0].id)

    def _gone(self, text: TextId | None) -> bool:
        return text is None or self._reader.gone(text)

    def _noted(self, one: Figure, note: Note) -> Figure:
        texts = filter(None, (one.name_id, note.name, note.line, *quoted_in(one.line)))
        gone = frozenset(filter(self._gone, texts))
        given = one.picture if is_photo(one.picture) else ""
        picture = note.picture or self.faces.get(one.key) or given
        return _with_note(one, note, gone, picture, self._drawn(one, note.picture))

    def _drawn(self, one: Figure, chosen: str) -> str:
        """The group's choice, or else the picture that it came with, unless that is a photo."""
        for picture in (chosen, self.faces.get(one.key)):
            if picture and not is_photo(picture):
                return picture
        seed = self.seed_of(one.key)
        return portrait(seed) if one.kind == "person" else backdrop(one.picture, seed)

    @cached_property
    def _scenes(self) -> list[_Scene]:
        opened = [
            (scene_id(step_id, index), position)
            for position, step_id, index in self._steps.openings(self._position)
        ]
        spans = pairwise([*opened, ("", self._position + 1)])
        return [_Scene(scene, first, max(first, end - 1)) for (scene, first), (_, end) in spans]

    @cached_property
    def _numbers(self) -> dict[SceneId, int]:
        return {scene.id: number for number, scene in enumerate(self._scenes)}

    @cached_property
    def _latest(self) -> Snapshot:
        return Snapshot.of(self._rules, self._state)

    def _at(self, position: int) -> Snapshot:
        return self._latest if position == self._position else self._snapshot(position)

    def _staging(self, number: int) -> Staging:
        """As it was when play last stood in that scene."""
        earlier = (self._at(at).staging for at in range(self._scenes[number].last, -1, -1))
        return next(filter(None, earlier), Staging(self.home.key))

    def _news(self, number: int) -> Iterator[str]:
        """Those who came into the story in that scene, or met their fate there."""
        before = self._at(self._scenes[number - 1].last).fates if number else {}
        after = self._at(self._scenes[number].last).fates
        return (key for key, fate in after.items() if before.get(key) != fate)

    @cached_property
    def _first_scenes(self) -> dict[str, SceneId]:
        """A note's own scene may have been undone, and then the one before it counts."""
        found: dict[str, SceneId] = {}
        for note in (note for note in self._state.notes if note.kind):
            earlier = [s.id for s in self._scenes if _step_of(s.id) <= _step_of(note.scene)]
            found[note.key] = earlier[-1] if earlier else self._scenes[0].id
        for number, scene in enumerate(self._scenes):
            for key in self._news(number):
                found.setdefault(key, scene.id)
        return found

    def _setting(self, scene: SceneId) -> Setting:
        number = self._numbers[scene]
        staging = self._staging(number)
        here = dict.fromkeys((*staging.people, *self._news(number)), True)
        here |= dict.fromkeys(staging.offstage, False)
        here |= {each.key: each.here for each in self._state.blocking if each.scene == scene}
        found = (self._by_key.get(key) for key, present in here.items() if present)
        people = (one for one in found if one and one.kind == "person" and not one.cancelled)
        places = map(self._by_key.get, (*self._moves(number, staging.place), staging.place))
        place = next((one for one in places if one and not one.cancelled), self.home)
        return Setting(place, tuple(people))

    def _moves(self, number: int, ruled: str) -> Iterator[str]:
        """Where the group has put the scenes since the rules last moved on, the latest first."""
        moves = [each for each in reversed(self._state.blocking) if each.instead_of == ruled]
        for earlier in range(number, -1, -1) if moves else ():
            if self._staging(earlier).place != ruled:
                return
            yield from (each.key for each in moves if each.scene == self._scenes[earlier].id)


@reused
def _with_note(
    one: Figure, note: Note, gone: frozenset[TextId], picture: str, drawn: str
) -> Figure:
    """`gone` are its withdrawn texts."""
    changes: dict[str, object] = {"picture": picture or drawn, "drawn": drawn}
    if (not one.name_id or one.name_id in gone) and note.name and note.name not in gone:
        changes |= {"name": quote(note.name), "name_id": note.name, "named": True}
    elif one.name_id in gone:
        changes |= {"name": _NAMELESS[one.kind], "name_id": None, "named": False}
    if note.line:
        changes |= {"line": quote(note.line), "line_id": note.line}
    if gone.intersection([note.line] if note.line else quoted_in(one.line)):
        changes |= {"line": "", "line_id": None}
    return one.model_copy(update=changes)


def _step_of(scene: SceneId) -> int:
    return int(scene.partition(".")[0] or 0)
