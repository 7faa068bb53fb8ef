"""The state of Don’t Turn Your Back."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Final, Literal

from pydantic import Field

from coldopen.engine import context, moves
from coldopen.engine.model import Mutable
from coldopen.engine.state import GameState, Stage, changed
from coldopen.games.dtyb.mission import Mission
from coldopen.games.dtyb.options import Options
from coldopen.games.dtyb.state.people import (
    BURNT_OUT,
    FATES,
    HENCHMAN_VALUE,
    MOST_DICE,
    VETERAN,
    Agent,
    Asset,
    AssetStatus,
    DiceCount,
    Ending,
    Fate,
    Henchman,
    Price,
    Tour,
)
from coldopen.games.dtyb.state.roll import PRICES, Effect, EffectKind, Roll, Stake
from coldopen.words import TextId

__all__ = [
    "BURNT_OUT",
    "CONTROL",
    "FATES",
    "GATHERING",
    "HENCHMAN_VALUE",
    "LIVE",
    "MOST_DICE",
    "MOST_SEATS",
    "MOST_SUPPORT",
    "PRICES",
    "VETERAN",
    "Agent",
    "Asset",
    "AssetStatus",
    "Closing",
    "Context",
    "DiceCount",
    "Dropped",
    "Effect",
    "EffectKind",
    "Ending",
    "Entry",
    "EntryKind",
    "Fate",
    "Gathering",
    "Henchman",
    "Move",
    "News",
    "Objective",
    "Outcome",
    "Plan",
    "Playing",
    "Price",
    "Roll",
    "Stake",
    "State",
    "Tour",
]

EntryKind = Literal["objective", "event", "henchman"]


class Entry(Mutable):
    """An objective, event or henchman on Control’s desk."""

    key: int
    kind: EntryKind
    text: TextId
    notes: TextId | None = None
    twist: TextId | None = None
    rise: int = 0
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
    ASIDE_FIELDS: ClassVar[tuple[str, ...]] = ("plan",)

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
    def current_entry(self) -> Entry | None:
        return self.entry(self.objective.entry) if self.objective else None

    def entry(self, key: int | None) -> Entry | None:
        return next((entry for entry in self.plan.entries if entry.key == key), None)


Context = context.Context[State, Options, Mission]
Move = moves.Move[State, Options, Mission]
