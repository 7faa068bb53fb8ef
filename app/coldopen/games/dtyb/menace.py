"""What Control buys with Menace between rolls."""

from collections.abc import Iterator
from typing import Final

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Group, Input, Offer, Toggle
from coldopen.games.dtyb import plan, prompts
from coldopen.games.dtyb.assets import asset_pick
from coldopen.games.dtyb.mission import GOAL_LIMIT
from coldopen.games.dtyb.play import Handler, Play, Previewer, public_words
from coldopen.games.dtyb.state import CONTROL, HENCHMAN_VALUE, Henchman, Options, State
from coldopen.words import NAME_LIMIT, Who, count, quote

COST: Final = "1 Menace"
_GROUP = Group(id="menace", label="Spend Menace")


def offers(state: State, options: Options, who: Who) -> Iterator[Offer]:
    if who != CONTROL or state.step not in ("briefing", "orders", "scene", "interlude"):
        return
    if state.step == "scene" and state.henchman and not state.henchman.in_scene:
        yield Offer(
            id="enter",
            label="Bring the henchman in",
            detail=f"{count(state.henchman.value, 'more die', 'more dice')} in this scene.",
            kind="aside",
            key="h",
            target="henchman",
        )
    if state.menace and state.objectives:
        yield from _spends(state, options)


def spend(state: State) -> None:
    state.menace -= 1
    state.bowl += 1


def _spends(state: State, options: Options) -> Iterator[Offer]:
    capped = options.opposition_cap is not None and state.opposition >= options.opposition_cap
    yield Offer(
        id="escalate",
        label=f"Raise Opposition to {state.opposition + 1}",
        detail="For the rest of the mission. The die you spend goes to the agents’ bowl.",
        cost=COST,
        blocked=f"Opposition is capped at {options.opposition_cap}." if capped else None,
        kind="aside",
        group=_GROUP,
        target="opposition",
    )
    taken = f"{quote(state.henchman.name)} is still at large." if state.henchman else None
    entering: list[Input] = []
    if state.step == "scene":
        entering.append(Toggle(name="enter", label="They enter this scene", default=True))
    yield Offer(
        id="hire",
        label="Hire a henchman",
        detail=f"{HENCHMAN_VALUE} more Opposition dice in every scene that they are in.",
        cost=COST,
        blocked=taken,
        inputs=(
            public_words("name", "Name (left empty, the next on your desk)", NAME_LIMIT),
            public_words("role", "Who they are", GOAL_LIMIT),
            *entering,
        ),
        kind="aside",
        group=_GROUP,
    )
    if lost := state.assets_that_are("sacrificed"):
        yield Offer(
            id="turn",
            label="Turn an old friend",
            detail="A sacrificed asset or a rogue agent returns as a henchman, at their old value.",
            cost=COST,
            blocked=taken,
            inputs=(asset_pick(lost, "Who comes back?"), *entering),
            kind="aside",
            group=_GROUP,
        )


def _escalate(play: Play, move: MoveRequest) -> None:
    spend(play.state)
    play.state.opposition += 1
    play.say(f"Menace raises Opposition to {play.state.opposition}.")
    plan.spring_events(play)


def _hire(play: Play, move: MoveRequest) -> None:
    state, name, role = play.state, move.text("name"), move.text("role")
    if name is None and (planned := state.unused("henchman")):
        name, role = planned[0].text, role or planned[0].notes
        state.used.append(planned[0].key)
        play.disclose(name, role)
    elif name is None:
        stand_in, their_role = prompts.stand_in("henchman", state.henchmen_hired)
        name, role = play.publish(stand_in), role or play.publish(their_role)
    state.henchmen_hired += 1
    line = f"{plan.described(name, role)} is on the agents’ trail."
    play.story(line, reveals=move.text("name") is None)
    _take_on(play, move, Henchman(name=name, role=role), line)


def _turn(play: Play, move: MoveRequest) -> None:
    index = int(move.pick("asset"))
    asset = play.state.assets[index]
    asset.status = "turned"
    line = f"{quote(asset.name)} is back, and working for the other side."
    play.story(line)
    henchman = Henchman(name=asset.name, role=asset.role, value=asset.value, asset=index)
    _take_on(play, move, henchman, line)


def _take_on(play: Play, move: MoveRequest, henchman: Henchman, line: str) -> None:
    spend(play.state)
    play.state.henchman = henchman
    play.say(f"That costs {COST}, for a henchman of value {henchman.value}.")
    play.announce(f"introduce {quote(henchman.name)}", "A henchman", line)
    if move.toggle("enter"):
        _enter(play, move)


def _enter(play: Play, move: MoveRequest) -> None:
    assert play.state.henchman
    play.state.henchman.in_scene = True
    play.say(f"{quote(play.state.henchman.name)} is in the scene.")


MOVES: dict[str, Handler] = {"escalate": _escalate, "hire": _hire, "turn": _turn, "enter": _enter}
PREVIEWS: dict[str, Previewer] = {}
