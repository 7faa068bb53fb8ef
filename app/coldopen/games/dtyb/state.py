"""What Don’t Turn Your Back stores: its people, a roll, Control’s plan and the whole state."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, ClassVar, Final, Literal

from pydantic import Field

from coldopen.engine import context, moves
from coldopen.engine.model import Mutable
from coldopen.engine.state import GameState, Stage, changed
from coldopen.games.dtyb.conflict import Pool, Result, resolve
from coldopen.games.dtyb.mission import Mission
from coldopen.games.dtyb.options import Options
from coldopen.words import TextId, name_of, quote

VETERAN: Final = 3
BURNT_OUT: Final = 6
HENCHMAN_VALUE: Final = 2
MOST_DICE: Final = 1000
"""Far more than a table can roll. Without a bound, a damaged story’s odds could take hours."""
DiceCount = Annotated[int, Field(ge=0, le=MOST_DICE)]

Fate = Literal["come_in", "pensioned", "hardened", "retired", "rogue"]
"""The first two follow a blown cover, and the rest a burn-out."""
FATES: Final[dict[Fate, tuple[str, str]]] = {
    "come_in": ("Come in", "is called in with a blown cover, to return at Experience {lower}"),
    "pensioned": ("Come in for good", "is called in with a blown cover, and retired for good"),
    "hardened": ("Come to terms with it", "burns out, to return harder at Experience {higher}"),
    "retired": ("Retire", "burns out and retires, perhaps to be an asset one day"),
    "rogue": ("Go rogue", "burns out and goes rogue, perhaps to be an enemy one day"),
}
AssetStatus = Literal["ready", "sacrificed", "turned", "dead"]
Price = Literal["cover", "strain", "killing"]
Ending = Literal["averted", "failed", "cut_short"]


class Tour(Mutable):
    """One mission in an agent’s service record."""

    title: TextId | None = None
    ending: Ending | None = None
    fate: Fate | None = None
    prices: dict[Price, int] = Field(default_factory=dict)
    lost: dict[str, TextId] = Field(default_factory=dict)
    """Names, by their place among that mission’s assets."""


class Agent(Mutable):
    career: str
    """The key of this agent’s carry-over."""
    name: TextId | None
    """None for an agent who goes by the name of whoever has the seat."""
    line: TextId | None = None
    """What who's who said of them in an earlier mission."""
    seat: int = 0
    rating: DiceCount
    converted: DiceCount = 0
    exhaustion: DiceCount
    answers: dict[str, TextId] = Field(default_factory=dict)
    fate: Fate | None = None
    prices: dict[Price, int] = Field(default_factory=dict)
    """How often each has been paid in this mission."""
    lost: list[int] = Field(default_factory=list)
    """The assets who died beside them, whom they gave up, or whom they made and outlived."""
    past: dict[str, Tour] = Field(default_factory=dict)
    """Earlier missions, by their serials."""

    @classmethod
    def fresh(cls, career: str, name: TextId | None, rating: int, said: dict[str, int]) -> "Agent":
        return cls(career=career, name=name, rating=rating, exhaustion=rating - 1, answers=said)

    def said(self, struck: context.IsStruck) -> dict[str, TextId]:
        return {asked: answer for asked, answer in self.answers.items() if not struck(answer)}

    def pay(self, price: Price) -> None:
        self.prices[price] = self.prices.get(price, 0) + 1

    @property
    def called(self) -> str:
        return quote(self.name, name_of(self.seat))

    @property
    def experience(self) -> int:
        return self.rating - self.converted

    @property
    def blown(self) -> bool:
        return self.experience == 0

    @property
    def burnt_out(self) -> bool:
        return self.exhaustion == BURNT_OUT


@dataclass(frozen=True, slots=True)
class Asset:
    name: TextId
    role: TextId | None = None
    description: TextId | None = None
    value: DiceCount = 1
    status: AssetStatus = "ready"
    in_scene: bool = False
    career: str = ""
    """Their key, if they had one already: in an earlier story, or in who’s who."""
    maker: str = ""
    """The career of the agent who made them an asset."""

    @property
    def raised(self) -> int:
        return min(self.value + 1, MOST_DICE)


class Henchman(Mutable):
    name: TextId
    role: TextId | None = None
    value: DiceCount = HENCHMAN_VALUE
    in_scene: bool = False
    asset: int | None = None
    """The asset that this once was."""


EffectKind = Literal[
    "undecided",
    "free",
    "rested",
    "slain",
    "declined",
    "converted",
    "blown",
    "tired",
    "burnt_out",
    "spent",
    "raised",
    "menace",
    "unpaid",
    "killed",
    "spared",
]
PRICES: Final[dict[EffectKind, Price]] = {
    "converted": "cover",
    "blown": "cover",
    "tired": "strain",
    "burnt_out": "strain",
    "slain": "killing",
}
"""The effects that go in a service record."""


class Stake(Mutable):
    """What the leading agent adds to a roll."""

    support: DiceCount = 0
    exhaustion: bool = False
    push: bool = False
    asset: int | None = None
    helpers: list[int] = Field(default_factory=list)


class Score(Mutable):
    successes: int
    against: int
    dominant: Pool | None


class Effect(Mutable):
    """What dominance did: to whom, if not the agent, and what a track or value came to."""

    kind: EffectKind
    name: TextId | None = None
    to: int = 0


class Roll(Mutable):
    lead: int
    faces: dict[Pool, list[int]]
    """As they fell. Menace changes only `sixes`."""
    helpers: dict[int, list[int]] = Field(default_factory=dict)
    asset: int | None = None
    sixes: dict[Pool, Annotated[int, Field(le=MOST_DICE)]] = Field(default_factory=dict)
    """How many each pool has gained or lost. It has an entry once Menace has been spent."""
    score: Score | None = None
    """As it was told, whatever becomes of the rules."""
    effect: Effect | None = None
    shared: dict[int, Effect] = Field(default_factory=dict)
    """What it did to helpers, where they share the price."""
    cleared: bool = False
    """News has taken its place on the table."""

    def judge(self) -> None:
        self.score = None
        now = self.result
        self.score = Score(successes=now.successes, against=now.against, dominant=now.dominant)

    def with_six(self, pool: Pool, change: int) -> "Roll":
        sixes = self.sixes | {pool: self.sixes.get(pool, 0) + change}
        return self.model_copy(update={"sixes": sixes, "score": None})

    def standing(self, pool: Pool) -> list[int]:
        change = self.sixes.get(pool, 0)
        dice = sorted(self.faces.get(pool, ()), reverse=True)
        return [6] * change + dice if change >= 0 else dice[-change:]

    @property
    def result(self) -> Result:
        helping = tuple(face for dice in self.helpers.values() for face in dice)
        pools = tuple((pool, tuple(self.standing(pool))) for pool in self.faces)
        now, told = _resolved(pools, helping), self.score
        reason = now.reason if told and told.dominant == now.dominant else ""
        return Result(told.successes, told.against, told.dominant, reason) if told else now


@lru_cache(maxsize=32)
def _resolved(pools: tuple[tuple[Pool, tuple[int, ...]], ...], helping: tuple[int, ...]) -> Result:
    """The cue, the view and the offers all ask about the same dice."""
    return resolve(dict(pools), helping)


EntryKind = Literal["objective", "event", "henchman", "person", "place"]


class Entry(Mutable):
    """A card on Control’s desk."""

    key: int
    kind: EntryKind
    text: TextId
    notes: TextId | None = None
    twist: TextId | None = None
    rise: int = 0
    place: TextId | None = None
    picture: str = ""
    was: Asset | None = None
    """A henchman from an earlier mission, as it left them."""


class Dropped(Mutable):
    entry: Entry
    before: int | None
    """The key of the entry that it stood before."""


class Plan(Mutable):
    title: TextId | None = None
    about: TextId | None = None
    briefing: TextId | None = None
    notes: TextId | None = None
    entries: list[Entry] = Field(default_factory=list)
    dropped: list[Dropped] = Field(default_factory=list)


CONTROL: Final = 0
MOST_SEATS: Final = 5
MOST_SUPPORT: Final = 6
GATHERING: Final = ("gather", "ready")
"""Before the leader has touched the tray, and after."""
LIVE: Final = "muster briefing orders scene interlude gather ready sixes effect reckoning".split()  # noqa: SIM905
"""Every step before the mission is over."""

Outcome = Literal["achieved", "twist", "dead_end", "averted"]


@dataclass(frozen=True, slots=True)
class Objective:
    goal: TextId
    entry: int | None = None
    """Its key in the plan, if it came from there."""
    outcome: Outcome | None = None
    scenes: int = 0
    rolls: int = 0
    place: TextId | None = None
    picture: str = ""
    """With neither, the mission stays where it was."""


class News(Mutable):
    """Something that has just happened and wants telling."""

    kind: Literal["sacrifice", "fall", "hired", "turned", "event", "twist", "dead_end"]
    texts: list[TextId] = Field(default_factory=list)
    seat: int = CONTROL
    level: int = 0


class Playing(Stage):
    """A stage that needs nothing remembered."""

    name: Literal["briefing", "orders", "scene", "interlude", "sixes", "effect"]


class Gathering(Stage):
    name: Literal["gather", "ready"]
    lead: int
    called: DiceCount
    """The Opposition dice that Control rolls, a henchman’s apart."""
    stake: Stake = Field(default_factory=Stake)
    obstacle: TextId | None = None
    asked_how: int | None = None
    """The latest of them, until the dice are chosen, if their move did not say how."""


class Closing(Stage):
    """An objective has closed. After the reckoning, the mission may have too."""

    name: Literal["reckoning", "debrief", "closed"]
    averted: bool
    fallen: list[int] = Field(default_factory=list)


class State(GameState):
    ASIDE_FIELDS: ClassVar[tuple[str, ...]] = (*GameState.ASIDE_FIELDS, "plan")

    stage: Annotated[Playing | Gathering | Closing, Field(discriminator="name")]
    serial: int
    """Tells this story’s careers from those of any other."""
    plan: Plan
    used: list[int] = Field(default_factory=list)
    """The keys of the plan’s entries that have come into play."""
    threat: TextId | None = None
    briefing: TextId | None = None
    objectives: tuple[Objective, ...] = ()
    agents: dict[int, Agent] = Field(default_factory=dict)
    waiting: list[int]
    """Seats that owe a dossier. Play stands still until there are none."""
    arriving: list[int] = Field(default_factory=list)
    """Newcomers who owe a dossier, while play goes on."""
    veterans: list[Agent] = Field(default_factory=list)
    fallen: tuple[Agent, ...] = ()
    opposition: DiceCount = 0
    opening: int = VETERAN
    """Where Opposition started."""
    menace: int
    bowl: int = 0
    assets: tuple[Asset, ...] = ()
    henchman: Henchman | None = None
    hired: tuple[Asset, ...] = ()
    """The henchmen who were never assets. The one at large is "turned"."""
    henchmen_hired: int = 0
    stand_ins: dict[str, int] = Field(default_factory=dict)
    """By kind, how many stand-in names to pass over, since earlier missions used them."""
    rolls: int = 0
    roll: Roll | None = None
    news: News | None = None
    show_odds: bool

    @property
    def step(self) -> str:
        return "muster" if self.waiting else self.stage.name

    @property
    def between_scenes(self) -> bool:
        return self.stage.name in ("briefing", "orders", "interlude")

    @property
    def over(self) -> bool:
        return self.stage.name in ("debrief", "closed")

    @property
    def in_field(self) -> list[int]:
        return [seat for seat in sorted(self.agents) if seat not in self.away]

    @property
    def playing(self) -> list[int]:
        return sorted({*self.in_field, *self.waiting, *self.arriving})

    @property
    def served(self) -> list[Agent]:
        """Everyone who has been on this mission."""
        return [*self.agents.values(), *self.fallen]

    @property
    def could_help(self) -> list[int]:
        lead = self.at(Gathering).lead
        return [seat for seat in self.in_field if seat != lead and not self.agents[seat].blown]

    def change_asset(self, index: int, **fields: object) -> None:
        self.assets = changed(self.assets, index, **fields)

    def lose_henchman(self, status: AssetStatus) -> None:
        henchman, self.henchman = self.henchman, None
        assert henchman
        if henchman.asset is None:
            self.hired = changed(self.hired, -1, status=status)
        else:
            self.change_asset(henchman.asset, status=status)

    def change_objective(self, **fields: object) -> None:
        """The latest one."""
        self.objectives = changed(self.objectives, -1, **fields)

    def mourn(self, asset: int, seat: int) -> None:
        for agent in self.agents.values():
            theirs = agent.seat == seat or agent.career == self.assets[asset].maker
            if theirs and asset not in agent.lost:
                agent.lost.append(asset)

    @property
    def dice(self) -> Roll:
        assert self.roll
        return self.roll

    @property
    def at_risk(self) -> list[int]:
        return [index for index, asset in self.assets_that_are("ready").items() if asset.in_scene]

    @property
    def falling(self) -> list[int]:
        """The seats whose agents would fall if the objective closed now."""
        return [s for s in self.in_field if self.agents[s].blown or self.agents[s].burnt_out]

    @property
    def objective(self) -> Objective | None:
        """The one that is open."""
        return next((goal for goal in self.objectives[-1:] if not goal.outcome), None)

    @property
    def henchman_here(self) -> Henchman | None:
        return self.henchman if self.henchman and self.henchman.in_scene else None

    def assets_that_are(self, status: AssetStatus) -> dict[int, Asset]:
        return {index: asset for index, asset in enumerate(self.assets) if asset.status == status}

    def unused(self, kind: EntryKind) -> list[Entry]:
        return [e for e in self.plan.entries if e.kind == kind and e.key not in self.used]

    @property
    def plan_is_played(self) -> bool:
        return any(goal.entry for goal in self.objectives) and not self.unused("objective")

    @property
    def current_entry(self) -> Entry | None:
        return self.entry(self.objective.entry) if self.objective else None

    def entry(self, key: int | None) -> Entry | None:
        return next((entry for entry in self.plan.entries if entry.key == key), None)


Context = context.Context[State, Options, Mission]
Move = moves.Move[State, Options, Mission]
