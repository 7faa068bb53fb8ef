"""Overrides: the table puts dice and tracks right."""

from collections.abc import Iterator
from typing import cast

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Amount, Choice, Faces, Input, Offer, Pick, Preview, Toggle
from coldopen.games.dtyb import dominance, objectives, plan, rolls
from coldopen.games.dtyb.dominance import roll_of
from coldopen.games.dtyb.pieces import pieces_of
from coldopen.games.dtyb.play import Handler, Play, Previewer, public_words
from coldopen.games.dtyb.state import (
    BURNT_OUT,
    VETERAN,
    AssetStatus,
    Gathering,
    Options,
    Playing,
    State,
)
from coldopen.games.dtyb.tray import fallen
from coldopen.words import NAME_LIMIT, Who, quote

_MOST = 30
_STATUSES = {"ready": "with the agents", "sacrificed": "sacrificed", "dead": "dead"}


def offers(state: State, options: Options, who: Who) -> Iterator[Offer]:
    if who is not None or state.over:
        return
    if state.step in ("sixes", "effect"):
        yield _override("correct_roll", "Correct the dice", *_faces(state))
    for seat, agent in sorted(state.agents.items()):
        yield _override(
            f"correct_agent:{seat}",
            f"Correct {agent.called}’s dossier",
            _amount("rating", "Experience rating", agent.rating, 1, VETERAN),
            _amount("converted", "Dice converted to Support", agent.converted, 0, VETERAN),
            _amount("exhaustion", "Exhaustion", agent.exhaustion, 0, BURNT_OUT),
            public_words("name", "Another name, if it needs one", NAME_LIMIT),
        )
    if state.opposition:
        yield _override(
            "correct_bowls",
            "Correct Opposition and the bowls",
            _amount("opposition", "Opposition", state.opposition, 1),
            _amount("menace", "Menace", state.menace, 0),
            _amount("bowl", "The Asset bowl", state.bowl, 0),
        )
    yield from _people(state)
    if state.threat:
        yield _override("reword_threat", "Reword the Threat", objectives.threat_words(state))
    yield _override("odds", "Hide the odds" if state.show_odds else "Show the odds")


def _people(state: State) -> Iterator[Offer]:
    known = tuple(
        Choice(name=str(index), label=quote(asset.name))
        for index, asset in enumerate(state.assets)
        if asset.status != "turned"
    )
    if known:
        statuses = tuple(Choice(name=name, label=label) for name, label in _STATUSES.items())
        highest = max(_MOST, *(asset.value for asset in state.assets))
        yield _override(
            "correct_asset",
            "Correct an asset",
            Pick(name="asset", label="Who?", choices=known, default=known[0].name, selects=True),
            _amount("value", "Value", 1, 1, highest),
            Pick(name="status", label="They are", choices=statuses, default="ready"),
        )
    if heavy := state.henchman:
        here = Toggle(name="in_scene", label="In this scene", default=heavy.in_scene)
        yield _override(
            "correct_henchman",
            "Correct the henchman",
            _amount("value", "Value (0 takes them out of play)", heavy.value, 0),
            *([] if state.between_scenes or not state.objective else [here]),
        )


def _override(name: str, label: str, *inputs: Input) -> Offer:
    return Offer(id=name, label=label, inputs=inputs, kind="override")


def _amount(name: str, label: str, now: int, least: int, most: int = _MOST) -> Amount:
    return Amount(name=name, label=label, least=least, most=max(most, now), default=now)


def _faces(state: State) -> tuple[Faces, ...]:
    return rolls.faces_of(fallen(pieces_of(state), roll_of(state).model_copy(update={"sixes": {}})))


def _preview_agent(state: State, options: Options, move: MoveRequest) -> Preview:
    if move.amount("converted") > move.amount("rating"):
        return Preview(refusal="An agent cannot have more converted dice than their rating.")
    return Preview()


def _preview_asset(state: State, options: Options, move: MoveRequest) -> Preview:
    asset = state.assets[int(move.pick("asset"))]
    return Preview(suggested={"value": asset.value, "status": asset.status})


def _preview_roll(state: State, options: Options, move: MoveRequest) -> Preview:
    for pool, change in roll_of(state).sixes.items():
        if move.faces(pool).count(6) < -change:
            return Preview(refusal=f"{pool.label} must include the 6s that Menace took from it.")
    return Preview()


def _correct_roll(play: Play, move: MoveRequest) -> None:
    roll = roll_of(play.state)
    roll.faces = {pool: move.faces(pool) for pool in roll.faces}
    roll.helpers = {seat: move.faces(f"helper_{seat}") for seat in roll.helpers}
    play.state.stage = Playing(name="sixes")
    dominance.record(play, "The table corrects the dice")


def _correct_agent(play: Play, move: MoveRequest) -> None:
    agent = play.state.agents[int(move.subject)]
    agent.rating, agent.converted = move.amount("rating"), move.amount("converted")
    agent.exhaustion, agent.name = move.amount("exhaustion"), move.text("name") or agent.name
    play.say(
        f"The table corrects {agent.called}: Experience {agent.experience} of "
        f"{agent.rating}, Exhaustion {agent.exhaustion}."
    )


def _correct_bowls(play: Play, move: MoveRequest) -> None:
    state = play.state
    before, state.opposition = state.opposition, move.amount("opposition")
    state.menace, state.bowl = move.amount("menace"), move.amount("bowl")
    if isinstance(stage := state.stage, Gathering):
        stage.called = max(1, stage.called + state.opposition - before)
    play.say(
        f"The table corrects Opposition to {state.opposition}, Menace to {state.menace} "
        f"and the Asset bowl to {state.bowl}."
    )
    if state.opposition > before:
        plan.spring_events(play)


def _correct_asset(play: Play, move: MoveRequest) -> None:
    state, index = play.state, int(move.pick("asset"))
    asset = state.assets[index]
    asset.value, asset.status = move.amount("value"), cast(AssetStatus, move.pick("status"))
    if asset.status != "ready":
        asset.in_scene = False
        if isinstance(state.stage, Gathering) and state.stage.stake.asset == index:
            state.stage.stake.asset = None
    status = _STATUSES[asset.status]
    play.say(f"The table corrects {quote(asset.name)}: value {asset.value}, {status}.")


def _correct_henchman(play: Play, move: MoveRequest) -> None:
    state, heavy = play.state, play.state.henchman
    assert heavy
    heavy.value, heavy.in_scene = move.amount("value"), move.toggle("in_scene")
    if heavy.value:
        where = "in the scene" if heavy.in_scene else "not in the scene"
        play.say(f"The table corrects {quote(heavy.name)}: value {heavy.value}, {where}.")
        return
    state.henchman = None
    if heavy.asset is not None:
        state.assets[heavy.asset].status = "sacrificed"
    play.say(f"The table takes {quote(heavy.name)} out of play.")


def _switch_odds(play: Play, move: MoveRequest) -> None:
    play.state.show_odds = not play.state.show_odds
    play.say(f"The table {'shows' if play.state.show_odds else 'hides'} the odds.")


MOVES: dict[str, Handler] = {
    "correct_roll": _correct_roll,
    "correct_agent": _correct_agent,
    "correct_bowls": _correct_bowls,
    "correct_asset": _correct_asset,
    "correct_henchman": _correct_henchman,
    "reword_threat": objectives.name_threat,
    "odds": _switch_odds,
}
PREVIEWS: dict[str, Previewer] = {
    "correct_agent": _preview_agent,
    "correct_asset": _preview_asset,
    "correct_roll": _preview_roll,
}
