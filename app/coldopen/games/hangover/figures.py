"""007 and M, the characters and places that were told, and where each scene is set."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from coldopen.art import drawing
from coldopen.engine.figures import Figure, Staging, figure
from coldopen.engine.model import reused
from coldopen.games.hangover import elements
from coldopen.games.hangover.state import BLACKOUT, BOND, HOLIDAY, WAKING, Element, State
from coldopen.games.hangover.timeline import is_morning
from coldopen.words import TextId, name_of, quote

_BOND: Final = Figure(key="007", kind="person", name="007", seat=BOND, player=name_of(BOND))
_OFFICE: Final = Figure(
    key="office", kind="place", name="Headquarters", named=False, picture="backdrop:office"
)
_NIGHT: Final = Figure(
    key="night", kind="place", name="The lost night", named=False, picture="backdrop:neon::night"
)
_DESTINATION: Final = "destination"


def figures(state: State) -> Iterator[Figure]:
    yield _BOND
    if state.m is not None:
        yield Figure(key="M", kind="person", name="M", seat=state.m, player=name_of(state.m))
    yield _OFFICE
    scenery = ""
    if fact := state.premise.get(_DESTINATION):
        scenery = f"backdrop:{found.kind}" if (found := drawing(fact.picture)) else ""
        more = {"line": quote(fact.text), "picture": fact.picture}
        yield figure(_DESTINATION, "place", fact.name, None, "The holiday", **more)
    if state.phase > HOLIDAY or is_morning(state):
        yield _NIGHT
    numbers: Counter[str] = Counter()
    for index, told in enumerate(state.elements):
        if told.kind in ("character", "place"):
            numbers[told.kind] += 1
            yield _told(index, told, numbers[told.kind], scenery)


@reused
def _told(index: int, told: Element, number: int, scenery: str) -> Figure:
    """A place is somewhere in the destination, until the group gives it another backdrop."""
    key, person = elements.key(index), told.kind == "character"
    more = {"line": quote(told.text), "cancelled": told.fallen}
    if not person:
        return figure(key, "place", told.name, None, "Somewhere else", picture=scenery, **more)
    if told.owner is not None:
        more |= {"seat": told.owner, "player": name_of(told.owner)}
    return figure(key, "person", told.name, None, elements.stranger(number), **more)


def home(state: State) -> str:
    return _DESTINATION if _DESTINATION in state.premise else _OFFICE.key


def staging(state: State) -> Staging:
    if not state.round:
        return Staging(home(state), (_BOND.key,))
    morning = is_morning(state)
    scene = WAKING if morning else len(state.scenes) - 1
    standing = [(index, state.elements[index]) for index in elements.standing(state)]

    def counts(place: Element) -> bool:
        """He wakes after the blackout, so the aftermath begins there."""
        if place.scene == WAKING:
            return morning or state.phase > BLACKOUT
        return not morning and state.scenes[place.scene].phase == state.phase

    places = (elements.key(n) for n, told in standing if told.kind == "place" and counts(told))
    place = next(places, _NIGHT.key if morning or state.phase == BLACKOUT else _DESTINATION)
    here = [told for _, told in standing if told.scene == scene and state.step != "epilogue"]
    answered = sorted({parent for told in here for parent in told.parents})
    return Staging(place, (_BOND.key, *map(elements.key, answered)))


def christen(state: State, key: str, name: TextId) -> None:
    if key == _DESTINATION:
        state.premise[key].name = name
    elif key.startswith("#"):
        state.change_element(int(key[1:]) - 1, name=name)
