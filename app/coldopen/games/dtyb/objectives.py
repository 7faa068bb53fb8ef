"""Objectives and their scenes."""

from collections.abc import Iterator
from typing import Final, cast

from coldopen.engine.events import Ruled
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Choice, Group, Input, Offer, Pick, Preview, Words
from coldopen.games.dtyb import plan, progress
from coldopen.games.dtyb.mission import GOAL_LIMIT, THREAT_LIMIT
from coldopen.games.dtyb.play import Handler, Play, Previewer, public_words
from coldopen.games.dtyb.state import (
    CONTROL,
    Closing,
    Entry,
    Objective,
    Options,
    Outcome,
    Playing,
    State,
)
from coldopen.words import EVERYONE, Who, quote

CONTACT: Final = "Get in touch with Control"
_INITIATIVE = Group(id="initiative", label="The agents decide")
_UNSTATED = "Follow the trail"
_CLOSINGS = (
    Choice(name="achieved", label="Achieved", detail="It leads where everyone expected."),
    Choice(name="twist", label="With the planned twist", detail="Reads out the one on the desk."),
    Choice(name="own_twist", label="With another twist", detail="Control tells what is amiss."),
    Choice(name="dead_end", label="At a dead end", detail="The trail goes cold. Use it rarely."),
    Choice(name="averted", label="The Threat is averted", detail="This ends the mission."),
)


def offers(state: State, options: Options, who: Who) -> Iterator[Offer]:
    step = state.step
    if who == CONTROL:
        yield from _to_control(state, step)
    elif who in state.in_field and step == "orders":
        goal = public_words("goal", "What will you do next?", GOAL_LIMIT, "Search the hotel room")
        yield Offer(
            id="propose",
            label="Set our own objective",
            detail="Bring in anything you like, but skip no steps.",
            inputs=(goal,),
            kind="aside",
            group=_INITIATIVE,
        )
        detail = "For when you are not sure where to go."
        yield Offer(id="contact", label=CONTACT, detail=detail, kind="aside", group=_INITIATIVE)


def threat_words(state: State) -> Words:
    example = "A stolen satellite key goes to auction on Friday."
    return public_words("threat", "The Threat", THREAT_LIMIT, example, quote(state.threat))


def _to_control(state: State, step: str) -> Iterator[Offer]:
    if step == "briefing" and not state.threat:
        detail = "When in doubt, something dangerous has been stolen."
        inputs = (threat_words(state),)
        yield Offer(
            id="threat", label="Name the Threat", detail=detail, inputs=inputs, primary=True
        )
    elif step in ("briefing", "orders"):
        yield _orders(state)
    elif step == "scene":
        detail = "The objective stays open."
        yield Offer(id="end_scene", label="End the scene", detail=detail, key="e")
    elif step == "interlude":
        yield Offer(id="scene", label="Start the next scene", primary=True, key="n")
    elif step == "debrief":
        detail = "The journal stays open afterwards."
        yield Offer(id="file", label="Close the file", detail=detail, primary=True)
    if step in ("scene", "interlude"):
        how = Pick(
            name="outcome", label="How does it close?", choices=_CLOSINGS, default="achieved"
        )
        yield Offer(
            id="close",
            label="Close the objective",
            detail="However it turned out.",
            inputs=(how,),
            key="o",
            target="objective",
        )


def _orders(state: State) -> Offer:
    ahead = state.unused("objective")
    choices = tuple(Choice(name=str(entry.key), label=quote(entry.text)) for entry in ahead)
    goal = Words(
        name="goal",
        label="Or write other orders" if ahead else "The objective",
        audience=EVERYONE,
        limit=GOAL_LIMIT,
        instead_of="entry" if ahead else "",
    )
    inputs: list[Input] = [goal]
    if ahead:
        label = "Which objective comes next?"
        inputs.insert(0, Pick(name="entry", label=label, choices=choices, default=choices[0].name))
    return Offer(
        id="orders",
        label="Reveal the objective",
        detail="The table learns the objective, and none of your notes.",
        inputs=tuple(inputs),
        secret=True,
        group=Group(id="orders", label="Give orders"),
        primary=True,
    )


def _picked(state: State, move: MoveRequest) -> Entry | None:
    key = move.values.get("entry")
    return next((entry for entry in state.unused("objective") if str(entry.key) == key), None)


def _preview_orders(state: State, options: Options, move: MoveRequest) -> Preview:
    entry = _picked(state, move)
    return Preview(lines=plan.notes_on(entry) if entry and move.text("goal") is None else ())


def _preview_close(state: State, options: Options, move: MoveRequest) -> Preview:
    unless = ", unless a sacrifice prevents it" if state.assets_that_are("ready") else ""
    falling = (state.agents[seat] for seat in state.falling)
    return Preview(
        warnings=tuple(
            f"{agent.called} will {'be called in' if agent.blown else 'burn out'}{unless}."
            for agent in falling
        )
    )


def name_threat(play: Play, move: MoveRequest) -> None:
    unstated = "Something dangerous has been stolen."
    play.state.threat = move.text("threat") or play.state.threat or play.publish(unstated)
    play.story(f"The Threat: {quote(play.state.threat)}")


def _give_orders(play: Play, move: MoveRequest) -> None:
    typed = move.text("goal")
    entry = None if typed else _picked(play.state, move)
    if entry:
        play.state.used.append(entry.key)
        play.disclose(entry.text)
    goal = typed or (entry.text if entry else play.publish(_UNSTATED))
    _begin(play, Objective(goal=goal, entry=entry.key if entry else None))
    line = f"Control’s orders: {quote(goal)}"
    play.turn.emit(Ruled(audience=EVERYONE, line=line, reveals=not typed))
    for line in plan.notes_on(entry) if entry else ():
        play.whisper(line)


def _propose(play: Play, move: MoveRequest) -> None:
    goal = move.text("goal") or play.publish(CONTACT if move.verb == "contact" else _UNSTATED)
    _begin(play, Objective(goal=goal))
    play.say(f"Decided in the field: {quote(goal)}")


def _begin(play: Play, objective: Objective) -> None:
    play.state.objectives.append(objective)
    _open_scene(play)


def _open_scene(play: Play, move: MoveRequest | None = None) -> None:
    state = play.state
    objective, heading = state.objectives[-1], f"Objective {len(state.objectives)}"
    objective.scenes += 1
    state.stage = Playing(name="scene")
    if objective.scenes == 1:
        play.open(heading, quote(objective.goal), chapter=heading)
    else:
        play.open(f"{heading}, scene {objective.scenes}", quote(objective.goal))


def _end_scene(play: Play, move: MoveRequest) -> None:
    progress.leave_scene(play)
    play.state.stage = Playing(name="interlude")


def _close(play: Play, move: MoveRequest) -> None:
    state, how = play.state, move.pick("outcome")
    entry, objective = state.current_entry, state.objectives[-1]
    objective.outcome = cast(Outcome, how.removeprefix("own_"))
    if how == "twist" and entry and entry.twist:
        play.disclose(entry.twist)
        play.story(f"A twist: {quote(entry.twist)}", reveals=True)
        play.announce("tell the twist", "A twist", quote(entry.twist))
    elif objective.outcome == "twist":
        play.story("The objective closes with a twist.", reveals=how == "twist")
        play.announce("tell the twist", "A twist", "This was not what it seemed.")
    elif how == "dead_end":
        play.story("The objective closes at a dead end.")
        play.announce("tell how the trail goes cold", "A dead end", "There is no way on from here.")
    else:
        play.story("The objective is achieved.")
    progress.leave_scene(play)
    state.stage = Closing(name="reckoning", averted=how == "averted")


def _close_file(play: Play, move: MoveRequest) -> None:
    assert isinstance(play.state.stage, Closing)
    play.state.stage.name = "closed"


MOVES: dict[str, Handler] = {
    "threat": name_threat,
    "orders": _give_orders,
    "propose": _propose,
    "contact": _propose,
    "scene": _open_scene,
    "end_scene": _end_scene,
    "close": _close,
    "file": _close_file,
}
PREVIEWS: dict[str, Previewer] = {"orders": _preview_orders, "close": _preview_close}
