"""What one viewer knows of a mission."""

from collections.abc import Iterator
from typing import Final

from coldopen.engine.model import Frozen, reused
from coldopen.engine.views import Outline, Panel, SeatView, View
from coldopen.games.dtyb import effects, news, plan, progress, rolls, service_record
from coldopen.games.dtyb.pieces import AssetCard, Dossier, Pieces, pieces_of
from coldopen.games.dtyb.prompts import PROMPTS
from coldopen.games.dtyb.sentences import described
from coldopen.games.dtyb.state import (
    BURNT_OUT,
    CONTROL,
    Closing,
    Context,
    Gathering,
    Objective,
    Outcome,
    State,
)
from coldopen.games.dtyb.tray import Opening, Row, Tray, fallen, openings
from coldopen.words import Who, count, name_of, percent, quote


class Goal(Frozen):
    text: str
    outcome: Outcome | None
    scenes: int
    rolls: int


class DtybView(View):
    step: str
    threat: str
    briefing: str
    """Empty once the first orders are given."""
    objectives: tuple[Goal, ...]
    pieces: Pieces
    waiting: tuple[int, ...]
    """The seats that owe a dossier."""
    records: dict[int, tuple[str, ...]]
    """Each agent’s service record, by their seat."""
    costs: dict[int, str]
    """What this mission has cost each of them."""
    tray: Tray | None
    obstacle: str
    could_help: tuple[int, ...]
    """Those who are helping with the roll, and those who still may."""
    won: bool | None
    """Whether this scene’s last roll was won, if it has had one."""
    rolls: int
    news: tuple[str, str] | None
    """A title, and what has just happened."""
    ways_out: tuple[tuple[str, str, str], ...]
    """While an agent is falling: each fall’s target, label and meaning."""
    falling: int | None
    """The seat that chooses among them."""
    fates: tuple[str, ...]
    averted: bool | None
    """None until the mission is over."""
    always_exhaustion: bool
    planned: int | None
    """For Control alone: how many objectives lie ahead."""

    def openings(self, tray: Tray, row: Row) -> list[Opening]:
        return openings(self.pieces, tray, row, self.always_exhaustion)


def view_of(game: Context, who: Who) -> DtybView:
    state, pieces, stage = game.state, pieces_of(game.state), game.state.stage
    tray = _tray(game, pieces)
    tours = {seat: service_record.tours(game, agent) for seat, agent in state.agents.items()}
    records = {seat: service_record.lines(served) for seat, served in tours.items()}
    this = str(state.serial)
    briefed = state.step == "briefing" and state.briefing
    return DtybView(
        seats=tuple(_seat(state, seat) for seat in state.seats),
        panels=tuple(_panels(game, pieces, tray, records)),
        secrets=plan.panels(state) if who == CONTROL else (),
        step=state.step,
        threat=quote(state.threat),
        briefing=quote(state.briefing) if briefed else "",
        objectives=tuple(map(_goal, state.objectives)),
        pieces=pieces,
        waiting=(*state.waiting, *(() if state.over else state.arriving)),
        records=records,
        costs={seat: " ".join(service_record.costs(t[this])) for seat, t in tours.items()},
        tray=tray,
        obstacle=rolls.obstacle(game),
        could_help=tuple(_could_help(game)),
        won=state.roll.result.success if state.roll else None,
        rolls=state.rolls,
        news=news.bulletin(state, state.news)[:2] if state.news else None,
        ways_out=tuple(progress.ways_out(state)),
        falling=state.falling[0] if state.step == "reckoning" else None,
        fates=tuple(news.told(agent, agent.fate) for agent in state.fallen if agent.fate),
        averted=stage.averted if isinstance(stage, Closing) and state.over else None,
        always_exhaustion=game.options.always_roll_exhaustion,
        planned=len(state.unused("objective")) if who == CONTROL else None,
    )


@reused
def _goal(told: Objective) -> Goal:
    return Goal(text=quote(told.goal), outcome=told.outcome, scenes=told.scenes, rolls=told.rolls)


def _could_help(game: Context) -> list[int]:
    if not isinstance(game.state.stage, Gathering):
        return []
    return [*game.state.stage.stake.helpers, *rolls.unasked(game)]


def _tray(game: Context, pieces: Pieces) -> Tray | None:
    state = game.state
    if isinstance(state.stage, Gathering):
        return rolls.tray_of(game)
    if not state.roll or state.roll.cleared:
        return None
    effect = effects.consequence(game, state.roll)
    return fallen(pieces, state.roll).model_copy(update={"effect": effect})


def stage_of(state: State) -> str:
    if state.over:
        return "The end" if state.step == "closed" else "The debriefing"
    if not state.objectives:
        return "The dossiers" if state.waiting else "The briefing"
    number = len(state.objectives)
    return f"Objective {number}" if state.objective else f"After objective {number}"


def _seat(state: State, seat: int) -> SeatView:
    name, agent = name_of(seat), state.agents.get(seat)
    if seat == CONTROL:
        status = f"Opposition {state.opposition}, Menace {state.menace}"
        ideas = PROMPTS.ideas(_moment(state, seat))
        return SeatView(
            name=name,
            role="Control",
            status=status,
            has_secret=True,
            board="Control’s desk",
            ideas=ideas,
        )
    if agent and seat not in state.away:
        status = f"Experience {agent.experience}, Exhaustion {agent.exhaustion}"
    elif seat in state.playing and not state.over:
        status = "Making an agent"
    else:
        status = "Out of the field" if state.over or state.step == "reckoning" else "Sitting out"
    return SeatView(
        name=name, role="Agent", status=status, ideas=PROMPTS.ideas(_moment(state, seat))
    )


def _moment(state: State, seat: int) -> str:
    """Which prompts would help this seat now."""
    control = seat == CONTROL
    if state.over:
        return "debrief"
    if state.step in ("muster", "briefing") or seat in state.arriving:
        return "threat" if control else "dossier"
    if state.step == "reckoning":
        return "fall"
    if state.roll:
        result = state.roll.result
        return "lost" if control and not result.success else result.dominant or "won"
    if state.step in ("gather", "ready") and not control:
        return "flashback"
    if state.step == "orders":
        return "twist" if control else "objective"
    return "scene" if control else "action"


def _panels(
    game: Context, pieces: Pieces, tray: Tray | None, records: dict[int, tuple[str, ...]]
) -> Iterator[Panel]:
    state = game.state
    if state.news:
        title, text, *_ = news.bulletin(state, state.news)
        yield Panel(title=title, lines=(text,))
    if obstacle := rolls.obstacle(game):
        yield Panel(title="In the way", lines=(obstacle,))
    if tray:
        yield _tray_panel(tray)
    if state.threat:
        goal = [f"Objective: {quote(state.objective.goal)}"] if state.objective else []
        briefing = [quote(state.briefing)] if state.step == "briefing" and state.briefing else []
        yield Panel(title="The mission", lines=(*briefing, *goal, f"Threat: {quote(state.threat)}"))
    yield from (_dossier_panel(agent, records[agent.seat]) for agent in pieces.agents)
    cards = [_asset_line(asset) for asset in pieces.assets if asset.status != "turned"]
    yield Panel(title="Assets", lines=(*cards, f"In the bowl: {count(pieces.bowl, 'die', 'dice')}"))
    lines = [f"Opposition {pieces.opposition}", f"Menace {pieces.menace}"]
    if henchman := pieces.henchman:
        where = "in the scene" if henchman.in_scene else "at large"
        lines.append(f"Henchman: {henchman.name}, value {henchman.value}, {where}")
    yield Panel(title="Control", lines=tuple(lines))


def _tray_panel(tray: Tray) -> Panel:
    if tray.rolled:
        why = f"{tray.dominant.label} dominates: {tray.reason}." if tray.dominant else ""
        lines = tuple(filter(None, (f"{tray.score}.", why, tray.effect)))
        return Panel(title="The roll", dice=tuple(row.as_dice() for row in tray.rows), lines=lines)
    pools = [
        f"{row.label}: {count(len(row.dice), 'die', 'dice')}"
        + ("" if row.chance is None else f", {percent(row.chance)} to dominate")
        for row in tray.rows
        if row.dice
    ]
    winning = [] if tray.chance is None else [f"{percent(tray.chance)} to win"]
    return Panel(title="The tray", lines=(*winning, *tray.warnings, *tray.help_costs, *pools))


def _dossier_panel(agent: Dossier, record: tuple[str, ...]) -> Panel:
    converted = f", with {agent.converted} converted to Support" if agent.converted else ""
    lines = (
        "Sitting out" if agent.away else "",
        f"Experience {agent.experience}{converted}",
        agent.cover_warning,
        f"Exhaustion {agent.exhaustion} of {BURNT_OUT}",
        agent.strain_warning,
        *(f"{heading}: {answer}" for heading, answer in agent.answers),
    )
    more = f"Played by {agent.player}", "Service record:", *record
    return Panel(title=agent.name, lines=tuple(filter(None, lines)), more=more)


def _asset_line(asset: AssetCard) -> str:
    where = {"ready": "in the scene" * asset.in_scene, "sacrificed": "in Control’s hands"}
    made = asset.maker and f"recruited by {asset.maker}"
    parts = asset.name, asset.role, made, f"value {asset.value}", where.get(asset.status, "dead")
    return ", ".join(filter(None, parts)) + (f". {asset.description}" if asset.description else "")


_OUTCOMES: Final[dict[Outcome | None, str]] = {
    None: "Now",
    "achieved": "Achieved",
    "averted": "Achieved",
    "twist": "Ended in a twist",
    "dead_end": "A dead end",
}
_ASSETS = {"ready": "Asset", "sacrificed": "In Control’s hands", "dead": "Dead"}


def outline(state: State, view: DtybView) -> Outline:
    briefing = view.threat and f"The Threat: {view.threat}", quote(state.briefing)
    premise = briefing if state.objectives else ()  # until then it is on the table
    pieces = view.pieces
    cast = (
        f"Control: {name_of(CONTROL)}",
        *(_agent(state, agent) for agent in pieces.agents),
        *([f"Henchman: {pieces.henchman.name}"] if pieces.henchman else []),
        *(_asset(asset) for asset in reversed(pieces.assets) if asset.status in _ASSETS),
    )
    outcomes = _OUTCOMES | ({None: "Left open"} if state.ended_early else {})
    goals = [f"{outcomes[goal.outcome]}: {goal.text}" for goal in reversed(view.objectives)]
    warnings = (
        f"{agent.name}: {warning.lower()}"
        for agent in pieces.agents
        for warning in (agent.cover_warning, agent.strain_warning)
        if warning
    )
    standing = *goals[:1], *warnings, *view.fates, *goals[1:]
    return Outline(premise=tuple(filter(None, premise)), cast=cast, standing=standing)


def _agent(state: State, agent: Dossier) -> str:
    cover = quote(state.agents[agent.seat].answers.get("cover"))
    who = agent.name if agent.name == agent.player else f"{agent.name} ({agent.player})"
    return f"{who}. Cover: {cover}" if cover else f"{who}, an agent"


def _asset(asset: AssetCard) -> str:
    return f"{_ASSETS[asset.status]}: {described(asset.name, asset.role)}"
