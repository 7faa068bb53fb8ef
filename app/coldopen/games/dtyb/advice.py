"""What a sensible player would do, and say, for bots."""

from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from typing import Any

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Offer
from coldopen.games.dtyb import prompts
from coldopen.games.dtyb.conflict import Pool, resolve
from coldopen.games.dtyb.pieces import QUESTIONS, Dossier
from coldopen.games.dtyb.state import BURNT_OUT, CONTROL
from coldopen.games.dtyb.tray import NO_ASSET, Tray, gathered, stake_of
from coldopen.games.dtyb.view import DtybView

_Advice = tuple[str, dict[str, Any]]
_ROLLS_AN_OBJECTIVE = 2
_OBJECTIVES_UNPLANNED = 4


def advise(
    view: DtybView, seat: int, offers: Mapping[str, Offer], rng: Random
) -> MoveRequest | None:
    """The first thing on this seat’s mind that is on offer."""
    wishes = _as_control(view, offers, rng) if seat == CONTROL else _as_agent(view, seat, rng)
    return next(
        (MoveRequest(seat, name, values) for name, values in wishes if name in offers), None
    )


def _as_control(view: DtybView, offers: Mapping[str, Offer], rng: Random) -> Iterator[_Advice]:
    if view.step == "sixes":
        yield from _tamper(view.tray, offers, rng)
        yield "stand", {}
    elif view.step == "effect":
        prize = max((a for a in view.pieces.assets if a.in_scene), key=lambda a: a.value)
        if prize.value > 1 or rng.random() < 0.3:
            yield f"kill:{prize.index}", {}
    elif view.step == "scene":
        yield from _run_scene(view, rng)
    yield from ((name, {}) for name in ("brood", "decline", "threat", "orders", "scene", "file"))


def _tamper(tray: Tray | None, offers: Mapping[str, Offer], rng: Random) -> Iterator[_Advice]:
    """Buy a 6 now and then, if it makes a costly pool dominate."""
    assert tray
    faces = {row.pool: list(row.as_dice().faces) for row in tray.rows if row.pool}
    costly = {Pool.SUPPORT, Pool.EXHAUSTION} - {tray.dominant}
    added = {pool: [6, *dice] for pool, dice in faces.items()}
    taken = {pool: dice[1:] for pool, dice in faces.items() if 6 in dice}
    for name, changes in (("add_six", added), ("take_six", taken)):
        if name in offers and rng.random() < 0.5:
            worthwhile = (p for p in changes if resolve(faces | {p: changes[p]}).dominant in costly)
            yield from ((name, {"pool": pool.value}) for pool in worthwhile)


def _run_scene(view: DtybView, rng: Random) -> Iterator[_Advice]:
    goal, number = view.objectives[-1], len(view.objectives)
    if view.won is not None and goal.rolls < _ROLLS_AN_OBJECTIVE:
        yield "end_scene", {}
    elif goal.rolls >= _ROLLS_AN_OBJECTIVE:
        last = not view.planned and number >= _OBJECTIVES_UNPLANNED
        won = view.won is not False
        yield "close", {"outcome": "averted" if last else "achieved" if won else "twist"}
    if view.pieces.menace > 1 or rng.random() < 0.6:
        if not view.pieces.henchman and rng.random() < 0.4:
            yield from (("turn", {}), ("hire", {}))
        yield "escalate", {}
    if goal.rolls:
        yield "enter", {}
    yield "call", {}


def _as_agent(view: DtybView, seat: int, rng: Random) -> Iterator[_Advice]:
    if view.step == "muster":
        name, cover = prompts.stand_in("agent", seat - 1 + 4 * len(view.fates))
        answers = {"control": QUESTIONS["control"][2], "cover": cover}
        yield from (("recall", {}), ("enlist", {"name": name, **answers}))
        return
    agent = view.pieces.agent(seat)
    ready = [asset for asset in view.pieces.assets if asset.status == "ready"]
    if view.step == "reckoning":
        if ready:
            yield "sacrifice", {"asset": str(min(ready, key=lambda asset: asset.value).index)}
        yield "recruit", {}
    elif view.step == "gather" and view.tray:
        yield "promote" if len(ready) > 1 else "recruit", {}
        stakes = _stakes(view, agent, view.tray)
        yield "gather", max(stakes, key=lambda pair: pair[0] + rng.gauss(0, 0.03))[1]
    if agent.exhaustion < BURNT_OUT:
        yield "slay", {}
    yield "rest" if agent.exhaustion > 2 else "decline", {}
    yield "roll", {}


def _stakes(view: DtybView, agent: Dossier, tray: Tray) -> Iterator[tuple[float, dict[str, Any]]]:
    """A handful of ways to roll, each with what it is worth."""
    ready = sorted((a for a in view.pieces.assets if a.status == "ready"), key=lambda a: a.value)
    strains: list[dict[str, Any]] = [{}]
    if agent.exhaustion and not view.always_exhaustion:
        strains.append({"exhaustion": True})
    if agent.exhaustion < BURNT_OUT - 2:
        strains.append({"push": True})
    assets = [{"asset": NO_ASSET}, {"asset": str(ready[-1].index)}] if ready else [{}]
    price = {
        Pool.SUPPORT: 1.2 / max(agent.experience, 1),
        Pool.EXHAUSTION: 0.1 * agent.exhaustion,
        Pool.ASSET: -0.2,
        Pool.EXPERIENCE: -0.1,
    }
    for support, strain, asset in product((0, 1, 3), strains, assets):
        values: dict[str, Any] = {"support": support, **strain, **asset}
        stake = stake_of(values | {"helpers": tray.stake.helpers}, view.always_exhaustion)
        tried = gathered(view.pieces, agent.seat, tray.called, stake, show_odds=True)
        cost = sum(price.get(row.pool, 0) * (row.chance or 0) for row in tried.rows if row.pool)
        yield (tried.chance or 0) - cost - 0.06 * stake.push - 0.025 * support, values


def stock_lines(view: DtybView, rng: Random) -> Iterator[tuple[int, str]]:
    def say(seat: int, moment: str) -> tuple[int, str]:
        return seat, rng.choice(prompts.PROMPTS.stock(moment))

    tray, goal = view.tray, view.objectives[-1] if view.objectives else None
    if view.step == "reckoning":
        yield say(view.acting[0], "fall")
    elif view.step == "debrief":
        scripted = prompts.beat(goal.text, 1).get("after") if goal and view.averted else None
        yield CONTROL, scripted or prompts.PROMPTS.stock("debrief")[not view.averted]
    if not tray or not goal:
        return
    beat = prompts.beat(goal.text, goal.rolls - tray.rolled)
    if view.step == "gather":
        yield (CONTROL, beat["scene"]) if beat else say(CONTROL, "scene")
    elif view.step == "ready":
        if tray.stake.support > 1:
            yield say(tray.lead, "flashback")
        yield (tray.lead, beat["action"]) if beat else say(tray.lead, "action")
    elif view.step == "scene":
        teller, moment = (tray.lead, "won") if tray.success else (CONTROL, "lost")
        yield (teller, beat[moment]) if beat else say(teller, moment)
        if tray.dominant:
            price = tray.dominant in (Pool.SUPPORT, Pool.OPPOSITION)
            yield say(CONTROL if price else tray.lead, tray.dominant)
