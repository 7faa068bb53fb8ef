"""After the dice fall: Control’s 6s, then what the dominant pool does."""

from collections.abc import Iterator

from coldopen.engine.events import DiceRolled
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Choice, Offer, Pick, Preview
from coldopen.games.dtyb import menace
from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.pieces import pieces_of
from coldopen.games.dtyb.play import Handler, Play, Previewer
from coldopen.games.dtyb.state import BURNT_OUT, CONTROL, Options, Playing, Roll, State
from coldopen.games.dtyb.tray import fallen
from coldopen.words import EVERYONE, Who, quote, sentence

_SIXES = {"add_six": 1, "take_six": -1}


def offers(state: State, options: Options, who: Who) -> Iterator[Offer]:
    if state.step == "sixes" and who == CONTROL:
        yield Offer(id="stand", label="Let it stand", primary=True, key="s", target="tray")
        yield from _sixes(state)
    elif state.step == "effect" and who == chooser(state):
        yield from _choices(state)


def roll_of(state: State) -> Roll:
    assert state.roll
    return state.roll


def chooser(state: State) -> int:
    roll = roll_of(state)
    return roll.lead if roll.result.dominant == Pool.EXPERIENCE else CONTROL


def headline(state: State) -> str:
    roll = roll_of(state)
    result, name = roll.result, state.agents[roll.lead].called
    how = "gets through" if result.success else "hits trouble"
    if not result.dominant:
        return f"{name} {how}"
    welcome = result.dominant in (Pool.EXPERIENCE, Pool.ASSET)
    pool = "the asset" if result.dominant == Pool.ASSET else result.dominant.label
    return f"{name} {how}, {'and' if welcome == result.success else 'but'} {pool} dominates"


def prospect(state: State, roll: Roll) -> str:
    """What would follow if these dice stood."""
    agent, pool = state.agents[roll.lead], roll.result.dominant
    name = agent.called
    match pool:
        case Pool.EXPERIENCE:
            gains = ["shed 1 Exhaustion"] * bool(agent.exhaustion)
            gains += [f"kill {quote(state.henchman_here.name)}"] if state.henchman_here else []
            return f"{name} may {' or '.join(gains)}." if gains else "It costs nothing."
        case Pool.SUPPORT if not agent.blown:
            blown = " That blows their cover." if agent.experience == 1 else ""
            return f"One of {name}’s Experience dice turns into Support.{blown}"
        case Pool.EXHAUSTION if not agent.burnt_out:
            burnt = " That is a burn-out." if agent.exhaustion + 1 == BURNT_OUT else ""
            return f"{name}’s Exhaustion rises to {agent.exhaustion + 1}.{burnt}"
        case Pool.SUPPORT | Pool.EXHAUSTION:
            return f"It can do no more to {name}."
        case Pool.ASSET if roll.asset is not None:
            asset = state.assets[roll.asset]
            return f"{quote(asset.name)}’s value rises to {asset.value + 1}."
        case Pool.OPPOSITION if _at_risk(state):
            return f"Control may {'' if roll.sixes else 'take 1 Menace or '}kill an asset."
        case Pool.OPPOSITION if roll.sixes:
            return "Control has spent Menace on this roll, and so earns none."
    return "Control gains 1 Menace." if pool else "No pool dominates."


def record(play: Play, what: str) -> None:
    """Put the dice in the journal."""
    tray = fallen(pieces_of(play.state), roll_of(play.state))
    pools = tuple(row.as_dice() for row in tray.rows)
    play.turn.emit(DiceRolled(audience=EVERYONE, pools=pools, line=f"{what}: {tray.score}."))


def settle(play: Play) -> None:
    """With no Menace to spend there is nothing to wait for."""
    if play.state.step == "sixes" and not play.state.menace:
        _stand(play)


def _sixes(state: State) -> Iterator[Offer]:
    roll = roll_of(state)
    with_sixes = [pool for pool in roll.faces if 6 in roll.standing(pool)]
    for verb, label, key, pools in (
        ("add_six", "Add a 6", "a", list(roll.faces)),
        ("take_six", "Take a 6 away", "t", with_sixes),
    ):
        choices = tuple(
            Choice(
                name=pool.value,
                label=pool.label,
                detail=_change(roll, _with_six(roll, pool, _SIXES[verb])),
                target=f"pool:{pool}",
            )
            for pool in Pool
            if pool in pools
        )
        if choices:
            yield Offer(
                id=verb,
                label=label,
                detail="A 6 can change which pool dominates, but never who wins.",
                cost=menace.COST,
                inputs=(
                    Pick(
                        name="pool", label="Which pool?", choices=choices, default=choices[0].name
                    ),
                ),
                kind="aside",
                key=key,
            )


def _with_six(roll: Roll, pool: Pool, change: int) -> Roll:
    return roll.model_copy(update={"sixes": roll.sixes | {pool: roll.sixes.get(pool, 0) + change}})


def _change(before: Roll, after: Roll) -> str:
    pool = after.result.dominant
    if pool is None:
        return "no pool would dominate"
    return f"{pool.label} would {'still ' if pool == before.result.dominant else ''}dominate"


def _preview_six(state: State, options: Options, move: MoveRequest) -> Preview:
    roll = roll_of(state)
    after = _with_six(roll, Pool(move.pick("pool")), _SIXES[move.verb])
    change = _change(roll, after)
    same = after.result.dominant == roll.result.dominant
    return Preview(
        cost=menace.COST,
        lines=(sentence(f"{change}."), prospect(state, after)),
        warnings=("By itself, this 6 changes nothing.",) if same else (),
    )


def _buy_six(play: Play, move: MoveRequest) -> None:
    pool, change = Pool(move.pick("pool")), _SIXES[move.verb]
    menace.spend(play.state)
    play.state.roll = _with_six(roll_of(play.state), pool, change)
    play.say(f"Menace {'adds a 6 to' if change > 0 else 'takes a 6 from'} {pool.label}.")


def _at_risk(state: State) -> list[int]:
    return [index for index, asset in state.assets_that_are("ready").items() if asset.in_scene]


def _choices(state: State) -> Iterator[Offer]:
    roll = roll_of(state)
    agent = state.agents[roll.lead]
    if roll.result.dominant == Pool.EXPERIENCE:
        if heavy := state.henchman_here:
            label, detail = f"Kill {quote(heavy.name)}", "The henchman is gone for good."
            yield Offer(id="slay", label=label, detail=detail, target="henchman", primary=True)
        if agent.exhaustion:
            detail = f"It falls to {agent.exhaustion - 1}."
            yield Offer(id="rest", label="Shed 1 Exhaustion", detail=detail, primary=not heavy)
        yield Offer(id="decline", label="Leave things as they are")
        return
    if roll.sixes:
        yield Offer(id="decline", label="Spare them", primary=True)
    else:
        yield Offer(id="brood", label="Take 1 Menace", target="menace", primary=True)
    for index in _at_risk(state):
        label, detail = f"Kill {quote(state.assets[index].name)}", "They never return."
        yield Offer(id=f"kill:{index}", label=label, detail=detail, target=f"asset:{index}")


def _stand(play: Play, move: MoveRequest | None = None) -> None:
    state, roll = play.state, roll_of(play.state)
    agent, result, effect = state.agents[roll.lead], roll.result, prospect(state, roll)
    if roll.sixes:
        record(play, "After Menace")
    play.say(f"{headline(state)}: {result.reason}." if result.reason else f"{headline(state)}.")
    if result.dominant == Pool.EXPERIENCE:
        choice = bool(agent.exhaustion or state.henchman_here)
    else:
        choice = result.dominant == Pool.OPPOSITION and bool(_at_risk(state))
    if choice:
        state.stage = Playing(name="effect")
        return
    match result.dominant:
        case Pool.SUPPORT if not agent.blown:
            agent.converted += 1
        case Pool.EXHAUSTION if not agent.burnt_out:
            agent.exhaustion += 1
        case Pool.ASSET if roll.asset is not None:
            state.assets[roll.asset].value += 1
        case Pool.OPPOSITION if not roll.sixes:
            state.menace += 1
    _done(play, effect)


def _done(play: Play, effect: str, story: bool = False) -> None:
    roll_of(play.state).effect = effect
    play.state.stage = Playing(name="scene")
    (play.story if story else play.say)(effect)


def _rest(play: Play, move: MoveRequest) -> None:
    agent = play.state.agents[roll_of(play.state).lead]
    agent.exhaustion -= 1
    _done(play, f"{agent.called}’s Exhaustion falls to {agent.exhaustion}.")


def _slay(play: Play, move: MoveRequest) -> None:
    state, heavy = play.state, play.state.henchman
    assert heavy
    state.henchman = None
    if heavy.asset is not None:
        state.assets[heavy.asset].status = "dead"
    name = state.agents[roll_of(state).lead].called
    _done(play, f"{name} kills {quote(heavy.name)}.", story=True)


def _brood(play: Play, move: MoveRequest) -> None:
    play.state.menace += 1
    _done(play, "Control gains 1 Menace.")


def _kill(play: Play, move: MoveRequest) -> None:
    asset = play.state.assets[int(move.subject)]
    asset.status, asset.in_scene = "dead", False
    _done(play, f"{quote(asset.name)} is killed.", story=True)


def _decline(play: Play, move: MoveRequest) -> None:
    _done(play, "The assets live, for now." if move.seat == CONTROL else "Nothing else changes.")


MOVES: dict[str, Handler] = {
    **dict.fromkeys(_SIXES, _buy_six),
    "stand": _stand,
    "rest": _rest,
    "slay": _slay,
    "brood": _brood,
    "kill": _kill,
    "decline": _decline,
}
PREVIEWS: dict[str, Previewer] = dict.fromkeys(_SIXES, _preview_six)
