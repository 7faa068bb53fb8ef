"""Agents, assets and henchmen as people of the story, and where its scenes are set."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from coldopen.engine.figures import Figure, Note, Staging, figure
from coldopen.engine.model import reused
from coldopen.engine.offers import Choice, Input, Pick
from coldopen.engine.state import changed
from coldopen.games.dtyb.state import Asset, Context, State
from coldopen.words import TextId, name_of, quote

_OFFICE: Final = Figure(
    key="office", kind="place", name="Headquarters", named=False, picture="backdrop:office"
)
_FATES: Final = {"ready": "", "turned": "", "sacrificed": "Sacrificed", "dead": "Killed"}
_FALLS: Final = {"come_in": "Called in", "pensioned": "Retired", "hardened": "Burnt out"}
_FALLS.update(retired="Retired", rogue="Gone rogue")
NEW: Final = "new"


def asset_key(state: State, index: int) -> str:
    return state.assets[index].career or f"{state.serial}.asset.{index}"


def hired_key(state: State, index: int) -> str:
    return state.hired[index].career or f"{state.serial}.henchman.{index}"


def henchman_key(state: State) -> str:
    """That of the one who is at large."""
    assert state.henchman
    turned = state.henchman.asset
    return hired_key(state, len(state.hired) - 1) if turned is None else asset_key(state, turned)


def figures(state: State) -> Iterator[Figure]:
    players = {*state.cast.seats, *state.cast.renamed.values()}
    for one in (*state.fallen, *state.agents.values()):
        name = None if one.name in players else one.name  # a player's is not theirs to change
        words, fate = quote(one.line or one.answers.get("cover")), _FALLS.get(one.fate or "", "")
        yield _agent(one.career, one.seat, name, one.called, one.line, words, fate)
    for index, asset in enumerate(state.assets):
        yield _other(asset_key(state, index), asset, _FATES[asset.status])
    for index, hired in enumerate(state.hired):
        gone = "Out of play" if hired.status == "sacrificed" else _FATES[hired.status]
        yield _other(hired_key(state, index), replace(hired, status="turned"), gone)
    yield _OFFICE
    for index in _moves(state):
        objective = state.objectives[index]
        key, picture = _place_key(state, index), objective.picture
        yield figure(key, "place", objective.place, None, "In the field", picture=picture)


@reused
def _agent(
    key: str,
    seat: int,
    name: TextId | None,
    called: str,
    line: TextId | None,
    words: str,
    fate: str,
) -> Figure:
    more = {"role": "Agent", "seat": seat, "player": name_of(seat), "fate": fate, "line": words}
    return figure(key, "person", name, line, called, **more)


@reused
def _other(key: str, one: Asset, fate: str) -> Figure:
    role = "Henchman" if one.status == "turned" else "Asset"
    return figure(key, "person", one.name, one.role or one.description, "", role=role, fate=fate)


def _moves(state: State) -> list[int]:
    """The objectives that took the mission somewhere else. The first leaves headquarters."""
    return [n for n, goal in enumerate(state.objectives) if not n or goal.place or goal.picture]


def _place_key(state: State, objective: int) -> str:
    return f"{state.serial}.place.{objective}"


def visited(state: State) -> list[str]:
    return [_place_key(state, index) for index in _moves(state)]


def home(state: State) -> str:
    return _place_key(state, 0) if state.objectives else _OFFICE.key


def staging(state: State) -> Staging | None:
    agents = tuple(state.agents[seat].career for seat in state.in_field)
    if state.over or not state.objectives:
        return Staging(_OFFICE.key, agents, _others(state, here=False))
    if state.between_scenes or state.stage.name == "reckoning":
        return None
    place = _place_key(state, _moves(state)[-1])
    waiting = (henchman_key(state),) if state.henchman and not state.henchman_here else ()
    return Staging(place, (*agents, *_others(state, here=True)), waiting)


def _others(state: State, *, here: bool) -> tuple[str, ...]:
    assets = (asset_key(state, n) for n, a in enumerate(state.assets) if a.in_scene == here)
    return (*assets, *([henchman_key(state)] if here and state.henchman_here else []))


def christen(state: State, key: str, name: TextId) -> None:
    for agent in state.agents.values():
        if agent.career == key:
            agent.name = name
    for index in range(len(state.assets)):
        if asset_key(state, index) == key:
            state.change_asset(index, name=name)
    for index in range(len(state.hired)):
        if hired_key(state, index) == key:
            state.hired = changed(state.hired, index, name=name)
    if state.henchman and henchman_key(state) == key:
        state.henchman.name = name


def bystanders(game: Context) -> dict[str, Note]:
    """The people whom the group has met, and who are not yet anything in the rules."""
    taken = {one.career for one in (*game.state.assets, *game.state.hired)}
    people = (note for note in game.state.notes if note.kind == "person" and not note.dropped)
    return {n.key: n for n in people if n.key not in taken and n.name and not game.struck(n.name)}


def whom(game: Context) -> tuple[Input, ...]:
    """So that someone who becomes an asset or a henchman stays the same person."""
    known = [Choice(name=key, label=quote(note.name)) for key, note in bystanders(game).items()]
    choices = Choice(name=NEW, label="Someone new"), *known[::-1]
    return (Pick.first("known", "Who?", choices),) if known else ()
