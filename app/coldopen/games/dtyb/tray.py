"""The dice tray, before a roll and after it."""

from functools import lru_cache
from typing import Final, Literal

from coldopen.engine.events import Dice
from coldopen.engine.inputs import Values
from coldopen.engine.model import Frozen
from coldopen.games.dtyb.conflict import HIGHEST_SUCCESS, Pool
from coldopen.games.dtyb.odds import Odds, odds
from coldopen.games.dtyb.pieces import Dossier, Pieces
from coldopen.games.dtyb.sentences import score
from coldopen.games.dtyb.state import BURNT_OUT, MOST_SUPPORT, Roll, Stake
from coldopen.words import listed, percent

Colour = Literal["white", "red", "black", "blue", "purple", "gold"]
COLOURS: Final[dict[Pool | None, Colour]] = {
    Pool.EXPERIENCE: "white",
    Pool.SUPPORT: "red",
    Pool.EXHAUSTION: "black",
    Pool.ASSET: "blue",
    Pool.OPPOSITION: "purple",
    None: "white",
}
NO_ASSET: Final = "none"


class Die(Frozen):
    number: int
    """Its place in the pool before the dice were sorted."""
    face: int | None = None
    bought: bool = False
    """A 6 that Menace added."""

    @property
    def success(self) -> bool:
        return self.face is not None and self.face <= HIGHEST_SUCCESS


class Opening(Frozen):
    """An empty place in a row, which a click would fill."""

    name: str
    target: str
    pushes: bool = False


class Row(Frozen):
    pool: Pool | None
    """None for a helper’s dice."""
    helper: int | None = None
    note: str = ""
    dice: tuple[Die, ...]
    dominant: bool = False
    chance: float | None = None
    """Of dominating."""
    danger: str = ""

    @property
    def name(self) -> str:
        return self.pool.value if self.pool else f"helper_{self.helper}"

    @property
    def title(self) -> str:
        return self.pool.label if self.pool else "Help"

    @property
    def label(self) -> str:
        return f"{self.title} ({self.note})" if self.note else self.title

    def as_dice(self) -> Dice:
        return Dice(
            label=self.label,
            faces=tuple(die.face for die in self.dice if die.face),
            colour=COLOURS[self.pool],
            successes=sum(die.success for die in self.dice),
            dominant=self.dominant,
        )


class HelpRules(Frozen):
    most: int | None = None
    shared: bool = False


_FREE_HELP: Final = HelpRules()


class Tray(Frozen):
    lead: int
    rows: tuple[Row, ...]
    rolled: bool = False
    called: int = 0
    stake: Stake = Stake()
    chance: float | None = None
    """Of winning."""
    warnings: tuple[str, ...] = ()
    help_costs: tuple[str, ...] = ()
    """What the house rules on helping come to."""
    shared_chance: float | None = None
    """That the helpers pay too."""
    success: bool = False
    score: str = ""
    reason: str = ""
    effect: str = ""

    @property
    def dominant(self) -> Pool | None:
        return next((row.pool for row in self.rows if row.dominant), None)


def stake_of(values: Values, always_exhaustion: bool) -> Stake:
    """From the values of a "gather" move."""
    asset, push = values.get("asset"), bool(values.get("push"))
    return Stake(
        support=values.get("support") or 0,
        exhaustion=always_exhaustion or push or bool(values.get("exhaustion")),
        push=push,
        asset=None if asset in (None, NO_ASSET) else int(str(asset)),
    )


@lru_cache(maxsize=64)
def _odds(sizes: tuple[tuple[Pool, int], ...], helpers: int) -> Odds:
    """One move asks for the same odds in its preview, its offers and every view."""
    return odds(dict(sizes), helpers)


def gathered(
    pieces: Pieces,
    lead: int,
    called: int,
    stake: Stake,
    show_odds: bool,
    help_rules: HelpRules = _FREE_HELP,
) -> Tray:
    """The dice that would be rolled. Every pool has a row, even an empty one."""
    agent, henchman = pieces.agent(lead), pieces.henchman
    asset = None if stake.asset is None else pieces.assets[stake.asset]
    henchman = henchman if henchman and henchman.in_scene else None
    strain = min(agent.exhaustion + stake.push, BURNT_OUT)
    sizes = {
        Pool.EXPERIENCE: agent.experience,
        Pool.SUPPORT: agent.converted + stake.support,
        Pool.EXHAUSTION: strain if stake.exhaustion else 0,
        Pool.ASSET: asset.value if asset else 0,
        Pool.OPPOSITION: called + (henchman.value if henchman else 0),
    }
    notes = {
        Pool.SUPPORT: f"{agent.converted} converted" if agent.converted else "",
        Pool.EXHAUSTION: "pushed" if stake.push else "",
        Pool.ASSET: asset.name if asset else "",
        Pool.OPPOSITION: f"with {henchman.name}" if henchman else "",
    }
    helpers = [pieces.agent(seat) for seat in stake.helpers]
    dangers = _dangers(pieces, lead, stake, helpers if help_rules.shared else [])
    chances = _odds(tuple(sizes.items()), sum(helper.experience for helper in helpers))
    rows = [
        Row(
            pool=pool,
            note=notes.get(pool, ""),
            dice=_unrolled(size),
            chance=float(chances.dominance[pool]) if show_odds and size else None,
            danger=dangers.get(pool, ""),
        )
        for pool, size in sizes.items()
    ]
    rows[-1:-1] = (
        Row(pool=None, helper=helper.seat, note=helper.name, dice=_unrolled(helper.experience))
        for helper in helpers
    )
    warnings = [_warning(row) for row in rows if row.danger]
    if stake.push and strain == BURNT_OUT:
        warnings.insert(0, f"This push takes {agent.name} to {BURNT_OUT} Exhaustion: a burn-out.")
    costs, paying = [], chances.dominance[Pool.SUPPORT] + chances.dominance[Pool.EXHAUSTION]
    if sharing := bool(helpers and help_rules.shared):
        chance = f" (now {percent(float(paying))})" if show_odds else ""
        costs.append(f"Helpers pay too if Support or Exhaustion dominates{chance}.")
    able = [a for a in pieces.agents if a.seat != lead and a.experience and not a.away]
    if help_rules.most and len(helpers) == help_rules.most < len(able):
        unlimited = _odds(tuple(sizes.items()), sum(agent.experience for agent in able))
        chance = f" With no limit: {percent(float(unlimited.success))} to win." * show_odds
        costs.append(f"Only {help_rules.most} may help.{chance}")
    return Tray(
        lead=lead,
        rows=tuple(rows),
        called=called,
        stake=stake,
        chance=float(chances.success) if show_odds else None,
        warnings=tuple(warnings),
        help_costs=tuple(costs),
        shared_chance=float(paying) if sharing and show_odds else None,
    )


def fallen(pieces: Pieces, roll: Roll) -> Tray:
    """The dice as they lie, highest first."""
    result = roll.result
    notes = {Pool.ASSET: "" if roll.asset is None else pieces.assets[roll.asset].name}
    rows = [
        Row(
            pool=pool,
            note=notes.get(pool, ""),
            dice=_sorted(roll.faces[pool], roll.sixes.get(pool, 0)),
            dominant=pool == result.dominant,
        )
        for pool in Pool
        if pool in roll.faces
    ]
    rows[-1:-1] = (
        Row(pool=None, helper=seat, note=pieces.agent(seat).name, dice=_sorted(faces, 0))
        for seat, faces in roll.helpers.items()
    )
    return Tray(
        lead=roll.lead,
        rows=tuple(rows),
        rolled=True,
        stake=Stake(asset=roll.asset),
        success=result.success,
        score=score(result.successes, result.against),
        reason=result.reason,
    )


def openings(pieces: Pieces, tray: Tray, row: Row, always_exhaustion: bool) -> list[Opening]:
    stake, agent, target = tray.stake, pieces.agent(tray.lead), f"pool:{row.pool}"
    if row.pool is Pool.SUPPORT and stake.support < MOST_SUPPORT:
        return [Opening(name="Add a Support die", target=target)]
    if row.pool is Pool.EXHAUSTION:
        optional = agent.exhaustion and not always_exhaustion
        push = [Opening(name="Push", target="push" if optional else target, pushes=True)]
        unrolled = [Opening(name="Roll your Exhaustion", target=target)] * agent.exhaustion
        return unrolled * (not row.dice) + push * (not stake.push and agent.exhaustion < BURNT_OUT)
    ready = [card for card in pieces.assets if card.status == "ready"]
    if row.pool is Pool.ASSET and not row.dice and ready:
        best = max(ready, key=lambda card: card.value)
        return [Opening(name=f"Bring in {best.name}", target=f"asset:{best.index}")]
    return []


def _unrolled(size: int) -> tuple[Die, ...]:
    return tuple(Die(number=number) for number in range(size))


def _sorted(faces: list[int], sixes: int) -> tuple[Die, ...]:
    order = sorted(range(len(faces)), key=lambda number: -faces[number])
    bought = (Die(number=len(faces) + n, face=6, bought=True) for n in reversed(range(sixes)))
    return *bought, *(Die(number=n, face=faces[n]) for n in order[max(0, -sixes) :])


def _dangers(pieces: Pieces, lead: int, stake: Stake, sharing: list[Dossier]) -> dict[Pool, str]:
    """The pools whose dominance would do lasting harm, and the harm."""
    agent, dangers = pieces.agent(lead), {}
    thin = [f"{one.name}’s" for one in (agent, *sharing) if one.experience == 1]
    if thin and agent.converted + stake.support:
        dangers[Pool.SUPPORT] = f"{listed(thin)} cover is blown"
    strains = [(agent, stake.push), *((helper, False) for helper in sharing)]
    worn = [one.name for one, push in strains if one.exhaustion + push == BURNT_OUT - 1]
    if worn and stake.exhaustion and agent.exhaustion + stake.push:
        dangers[Pool.EXHAUSTION] = f"{listed(worn)} face{'s' * (len(worn) == 1)} a burn-out"
    # An asset stays at risk until the scene ends, rolled again or not.
    if at_risk := [a.name for a in pieces.assets if a.in_scene or a.index == stake.asset]:
        dangers[Pool.OPPOSITION] = f"Control may kill {listed(at_risk, 'or')}"
    return dangers


def _warning(row: Row) -> str:
    chance = "" if row.chance is None else f" ({percent(row.chance)})"
    return f"If {row.title} dominates{chance}, {row.danger}."
