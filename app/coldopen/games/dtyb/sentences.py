"""The words for each event of Don’t Turn Your Back."""

from collections.abc import Sequence
from typing import Final

from coldopen.engine import overrides
from coldopen.engine.events import Folding, Happened, Sentences
from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.pieces import QUESTIONS
from coldopen.games.dtyb.state import FATES, Fate
from coldopen.words import count, listed

STATUSES: Final = {"ready": "with the agents", "sacrificed": "sacrificed", "dead": "dead"}
ENDINGS: Final = {True: "The Threat is averted", False: "No agent is left, and the mission fails"}


def described(name: str, role: str) -> str:
    return f"{name} ({role})" if role else name


def score(successes: int, against: int) -> str:
    tie = ", and a tie wins" if successes == against else ""
    return f"{count(successes, 'success', 'successes')} against {against}{tie}"


def headline(agent: str, success: bool, dominant: str) -> str:
    how = "gets through" if success else "hits trouble"
    if not dominant:
        return f"{agent} {how}"
    welcome = dominant in (Pool.EXPERIENCE, Pool.ASSET)
    pool = "the asset" if dominant == Pool.ASSET else Pool(dominant).label
    return f"{agent} {how}, {'and' if welcome == success else 'but'} {pool} dominates"


def falls(agent: str, fate: Fate, rating: int) -> str:
    return f"{agent} {FATES[fate][1].format(lower=rating - 1, higher=rating + 1)}."


def _rolls(agent: str, helpers: Sequence[str], real: bool, successes: int, against: int) -> str:
    helped = f", helped by {listed(helpers)}," if helpers else ""
    return f"{agent}{helped} rolls{' real dice' if real else ''}: {score(successes, against)}."


def _enlists(character: str, name: str, player: str, experience: int) -> str:
    played = "" if name == player else f", played by {player},"
    return f"{name}{played} reports for duty with Experience {experience}."


def _recruited(name: str, role: str, description: str, agent: str, alone: bool) -> str:
    whose = "an" if alone else f"{agent}’s"
    return f"{described(name, role)} becomes {whose} asset. {description}".strip()


SENTENCES: Sentences = {
    **overrides.SENTENCES,
    # Scenes
    "dossiers": "The dossiers",
    "briefing": "The briefing",
    "objective": lambda number, scene: f"Objective {number}{f', scene {scene}' * (scene > 1)}",
    "debriefing": "The debriefing",
    # The muster and the briefing
    "enlists": _enlists,
    "answers": lambda character, question, words: f"{QUESTIONS[question][1]}: {words}",
    "returns": lambda name, role, value: f"{described(name, role)} is an asset of value {value}.",
    "truth": "What is really going on: {words}",
    "briefed": "{words}",
    "threat": "The Threat: {words}",
    "opposition_starts": "Opposition starts at {value}.",
    # Objectives
    "orders": "Control’s orders: {goal}",
    "planned_notes": "{words}",
    "planned_twist": "Twist: {words}",
    "decided": "Decided in the field: {goal}",
    "event": "{words}",
    "achieved": "The objective is achieved.",
    "twist": lambda words: f"A twist: {words}" if words else "The objective closes with a twist.",
    "dead_end": "The objective closes at a dead end.",
    "falls": falls,
    "averted": f"{ENDINGS[True]}.",
    "failed": f"{ENDINGS[False]}.",
    # A roll
    "obstacle": "",
    "helps": "",
    "flashback": "",
    "pushes": "{agent} pushes, and Exhaustion rises to {value}.",
    "rolls": _rolls,
    "adds_six": lambda pool: f"Menace adds a 6 to {Pool(pool).label}.",
    "takes_six": lambda pool: f"Menace takes a 6 from {Pool(pool).label}.",
    "after_menace": lambda successes, against: f"After Menace: {score(successes, against)}.",
    "stands": lambda agent, success, dominant, why: (
        f"{headline(agent, success, dominant)}{why and f': {why}'}."
    ),
    # What it does: each kind of Effect
    "undecided": "No pool dominates.",
    "free": "It costs nothing.",
    "rested": "{agent}’s Exhaustion falls to {value}.",
    "slain": "{agent} kills {name}.",
    "declined": "Nothing else changes.",
    "converted": "One of {agent}’s Experience dice turns into Support.",
    "blown": "One of {agent}’s Experience dice turns into Support. That blows their cover.",
    "tired": "{agent}’s Exhaustion rises to {value}.",
    "burnt_out": "{agent}’s Exhaustion rises to {value}. That is a burn-out.",
    "spent": "It can do no more to {agent}.",
    "raised": "{name}’s value rises to {value}.",
    "menace": "Control gains 1 Menace.",
    "unpaid": "Control has spent Menace on this roll, and so earns none.",
    "killed": "{name} is killed.",
    "spared": "The assets live, for now.",
    # Assets and Menace
    "recruited": _recruited,
    "promoted": "A die from the Asset bowl raises {name} to {value}.",
    "sacrifice": "{agent} sacrifices {name}.",
    "restored": "{agent}’s Experience is back to {value}.",
    "escalated": "Menace raises Opposition to {value}.",
    "hired": lambda name, role: f"{described(name, role)} is on the agents’ trail.",
    "turned": "{name} is back, and working for the other side.",
    "henchman_cost": "That costs 1 Menace, for a henchman of value {value}.",
    "henchman_enters": "{name} is in the scene.",
    # Corrections
    "dice_corrected": lambda successes, against: (
        f"The table corrects the dice: {score(successes, against)}."
    ),
    "goes_by": "{before} now goes by {name}.",
    "agent_corrected": "The table corrects {agent}: Experience {experience} of {rating}, "
    "Exhaustion {exhaustion}.",
    "bowls_corrected": "The table corrects Opposition to {opposition}, Menace to {menace} and the "
    "Asset bowl to {bowl}.",
    "asset_corrected": lambda name, value, status: (
        f"The table corrects {name}: value {value}, {STATUSES[status]}."
    ),
    "henchman_corrected": lambda name, value, in_scene: (
        f"The table corrects {name}: value {value}, {'' if in_scene else 'not '}in the scene."
    ),
    "henchman_removed": "The table takes {name} out of play.",
    "odds_shown": "The table shows the odds.",
    "odds_hidden": "The table hides the odds.",
}


def _rolled(events: Sequence[Happened]) -> str:
    for args in (event.args for event in events if event.key == "stands"):
        return f"{headline(format(args['agent']), bool(args['success']), str(args['dominant']))}."
    return ""


# A death, a blown cover or a burn-out is news of its own, and stays in sight.
_OF_A_ROLL: Final = (
    *("adds_six", "takes_six", "after_menace", "dice_corrected", "stands", "undecided", "free"),
    *("rested", "declined", "converted", "tired", "spent", "raised", "menace", "unpaid", "spared"),
)
FOLDS: Final = (Folding(("pushes", "rolls"), _OF_A_ROLL, _rolled, ends=("sacrifice",)),)
