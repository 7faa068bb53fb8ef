"""A roll, from Control’s call until the dice lie still."""

from collections.abc import Iterator

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import (
    Amount,
    Choice,
    Faces,
    Input,
    Likelihood,
    Offer,
    Pick,
    PickSome,
    Preview,
    Toggle,
    Words,
)
from coldopen.games.dtyb import dominance
from coldopen.games.dtyb.assets import asset_choice
from coldopen.games.dtyb.pieces import pieces_of
from coldopen.games.dtyb.play import Handler, Play, Previewer, public_words
from coldopen.games.dtyb.state import (
    BURNT_OUT,
    CONTROL,
    MOST_SUPPORT,
    Gathering,
    Options,
    Playing,
    Roll,
    Stake,
    State,
)
from coldopen.games.dtyb.tray import NO_ASSET, Tray, gathered, stake_of
from coldopen.words import ENTRY_LIMIT, EVERYONE, Who, count, listed, quote


def offers(state: State, options: Options, who: Who) -> Iterator[Offer]:
    stage = state.stage
    if who == CONTROL and state.step == "scene":
        yield _calling(state)
    if not isinstance(stage, Gathering) or who != stage.lead:
        return
    chosen = stage.name == "ready"
    if chosen:
        yield Offer(id="roll", label="Roll", primary=True, key="r", target="tray")
        yield Offer(
            id="real",
            label="Type in real dice",
            detail="Roll your own, and give their faces.",
            inputs=faces_of(tray_of(state, stage)),
            key="t",
        )
    yield Offer(
        id="gather",
        about=f"roll {state.rolls + 1}",
        label="Change the dice" if chosen else "Choose the dice",
        confirm="Take these dice",
        detail="More dice win more often, at a price.",
        inputs=tuple(_stakes(state, options, stage)),
        kind="aside" if chosen else "advance",
        primary=not chosen,
        key="d",
    )


def tray_of(state: State, stage: Gathering, stake: Stake | None = None) -> Tray:
    stake = stake or stage.stake
    return gathered(pieces_of(state), stage.lead, stage.called, stake, state.show_odds)


def faces_of(tray: Tray) -> tuple[Faces, ...]:
    """A box for each pool as it was rolled, named so that a mistake can be found."""
    return tuple(
        Faces(name=row.name, label=row.label, count=len(row.dice)) for row in tray.rows if row.dice
    )


def _calling(state: State) -> Offer:
    seats, heavy, most = state.in_field, state.henchman_here, state.opposition
    against = count(most + (heavy.value if heavy else 0), "die", "dice")
    besides = f", besides {quote(heavy.name)}’s {heavy.value}" if heavy else ""
    inputs: list[Input] = [
        Amount(name="dice", label=f"Opposition dice{besides}", least=1, most=most, default=most),
        Words(name="obstacle", label="What stands in the way?", audience=EVERYONE, passage=True),
    ]
    if several := len(seats) > 1:
        agents, next_up = _agents(state, seats), str(seats[state.rolls % len(seats)])
        inputs.insert(0, Pick(name="lead", label="Who leads?", choices=agents, default=next_up))
    return Offer(
        id="call",
        label="Call for a roll",
        detail=f"Against {against}.",
        inputs=tuple(inputs),
        quick=not several,
        primary=True,
        key="r",
    )


def _agents(state: State, seats: list[int]) -> tuple[Choice, ...]:
    return tuple(
        Choice(name=str(seat), label=state.agents[seat].called, target=f"agent:{seat}")
        for seat in seats
    )


def _stakes(state: State, options: Options, stage: Gathering) -> Iterator[Input]:
    agent, stake = state.agents[stage.lead], stage.stake
    yield Amount(
        name="support",
        label="Support dice (they risk your cover)",
        least=0,
        most=MOST_SUPPORT,
        default=stake.support,
        target="pool:support",
    )
    optional = agent.exhaustion > 0 and not options.always_roll_exhaustion
    if optional:
        label = f"Roll your {agent.exhaustion} Exhaustion (it may grow)"
        yield Toggle(
            name="exhaustion", label=label, default=stake.exhaustion, target="pool:exhaustion"
        )
    if agent.exhaustion < BURNT_OUT:
        label = f"Push: raise Exhaustion to {agent.exhaustion + 1} and roll it all"
        target = "push" if optional else "pool:exhaustion"
        yield Toggle(name="push", label=label, default=stake.push, target=target)
    if ready := state.assets_that_are("ready"):
        nobody = Choice(name=NO_ASSET, label="Nobody", target="pool:asset")
        yield Pick(
            name="asset",
            label="An asset (at the risk of their life)",
            choices=(nobody, *(asset_choice(index, asset) for index, asset in ready.items())),
            default=NO_ASSET if stake.asset is None else str(stake.asset),
        )
    if others := [s for s in state.in_field if s != stage.lead and not state.agents[s].blown]:
        yield PickSome(
            name="helpers",
            label="Who helps? (they add their Experience)",
            choices=_agents(state, others),
            most=len(others),
            default=tuple(str(seat) for seat in stake.helpers if seat in others),
        )
    yield public_words("flashback", "A flashback to how you set this up", ENTRY_LIMIT)


def _gathering(state: State) -> Gathering:
    assert isinstance(state.stage, Gathering)
    return state.stage


def _preview_dice(state: State, options: Options, move: MoveRequest) -> Preview:
    stake = stake_of(move.values, options.always_roll_exhaustion)
    tray = tray_of(state, _gathering(state), stake if move.verb == "gather" else None)
    ours, theirs = sum(len(row.dice) for row in tray.rows[:-1]), len(tray.rows[-1].dice)
    chances = [
        ("The agent wins", tray.chance),
        *((f"{row.pool.label} dominates", row.chance) for row in tray.rows if row.pool),
    ]
    # A push rolls all of it, so the form should say so.
    pushed = stake.push and "exhaustion" in move.values
    return Preview(
        suggested={"exhaustion": True} if pushed else {},
        lines=(f"{count(ours, 'die', 'dice')} against {theirs}.",),
        warnings=tray.warnings,
        odds=tuple(Likelihood(label=label, chance=p) for label, p in chances if p is not None),
    )


def _call(play: Play, move: MoveRequest) -> None:
    state = play.state
    lead = int(move.values.get("lead", state.in_field[0]))
    stake = Stake(exhaustion=play.options.always_roll_exhaustion)
    state.stage = Gathering(name="gather", lead=lead, called=move.amount("dice"), stake=stake)
    state.roll = None
    play.told(CONTROL, move.text("obstacle"))


def _gather(play: Play, move: MoveRequest) -> None:
    stage = _gathering(play.state)
    stage.name, stage.stake = "ready", stake_of(move.values, play.options.always_roll_exhaustion)
    play.told(stage.lead, move.text("flashback"), "Flashback")


def _roll(play: Play, move: MoveRequest) -> None:
    state, stage = play.state, _gathering(play.state)
    rows = [row for row in tray_of(state, stage).rows if row.dice]
    state.rolls += 1
    state.objectives[-1].rolls += 1
    if move.verb == "real":
        faces = {row.name: move.faces(row.name) for row in rows}
    else:
        die, key = play.turn.chance.die, ("roll", state.rolls)
        faces = {row.name: [die(*key, row.name, d.number) for d in row.dice] for row in rows}
    _pay_stake(play, stage)
    state.roll = Roll(
        lead=stage.lead,
        faces={row.pool: faces[row.name] for row in rows if row.pool},
        helpers={row.helper: faces[row.name] for row in rows if row.helper},
        asset=stage.stake.asset,
    )
    state.stage = Playing(name="sixes")
    helpers = listed(state.agents[seat].called for seat in stage.stake.helpers)
    helped = f", helped by {helpers}," if helpers else ""
    real = " real dice" if move.verb == "real" else ""
    dominance.record(play, f"{state.agents[stage.lead].called}{helped} rolls{real}")


def _pay_stake(play: Play, stage: Gathering) -> None:
    agent = play.state.agents[stage.lead]
    if stage.stake.push and not agent.burnt_out:
        agent.exhaustion += 1
        play.say(f"{agent.called} pushes, and Exhaustion rises to {agent.exhaustion}.")
    if stage.stake.asset is not None:
        play.state.assets[stage.stake.asset].in_scene = True


MOVES: dict[str, Handler] = {"call": _call, "gather": _gather, "roll": _roll, "real": _roll}
PREVIEWS: dict[str, Previewer] = {"gather": _preview_dice, "roll": _preview_dice}
