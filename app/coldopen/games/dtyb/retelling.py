"""Don’t Turn Your Back, as its book tells it."""

from collections.abc import Sequence
from typing import Final

from coldopen.engine.events import Happened
from coldopen.engine.retelling import Meaning, Retelling
from coldopen.games.dtyb.pieces import QUESTIONS
from coldopen.games.dtyb.state import CONTROL, Fate

# Whether each price is welcome, and what it means.
_PRICES: Final = {
    "free": (True, "it costs nothing"),
    "declined": (True, "it costs nothing"),
    "rested": (True, "feels the better for it"),
    "raised": (True, "{name} proves their worth"),
    "converted": (False, "their cover slips"),
    "tired": (False, "it weighs on their conscience"),
    "menace": (False, "the enemy gains ground"),
}
_FALLS: Final[dict[Fate, str]] = {
    "come_in": "is called in with a blown cover",
    "pensioned": "is called in with a blown cover, and retired for good",
    "hardened": "burns out, and will come back harder",
    "retired": "burns out and retires",
    "rogue": "burns out and goes rogue",
}


def _meaning(events: Sequence[Happened]) -> Meaning:
    stood = next((event.args for event in events if event.key == "stands"), None)
    if not stood:
        return Meaning()
    words = f"{stood['agent']} {'gets through' if stood['success'] else 'hits trouble'}"
    own = (e for e in events if e.key in _PRICES and e.args["agent"] == stood["agent"])
    if paid := next(own, None):
        welcome, price = _PRICES[paid.key]
        words += f", {'and' if welcome == stood['success'] else 'but'} {price.format(**paid.args)}"
    return Meaning(f"{words}.")


def _recruited(name: str, role: str, description: str, agent: str, alone: bool) -> str:
    """Who's who has their role, or else their description."""
    whose = "an" if alone else f"{agent}’s"
    return f"{name} becomes {whose} asset. {description if role else ''}".strip()


RETELLING = Retelling(
    stages={"dossiers": "The briefing", "objective": ""},
    premise={"threat": "The Threat"},
    prose=("briefed",),
    lines={
        "enlists": "{name} reports for duty.",
        "returns": "{name} is with the agents again.",
        "recruited": _recruited,
        "hired": "{name} is on the agents’ trail.",
        "falls": lambda agent, fate, rating: f"{agent} {_FALLS[fate]}.",
        "twist": lambda words: words or "There is a twist.",
    },
    extras=("description", "words"),
    implied={"henchman_enters": ("hired", "turned")},
    quiet={
        "blown": "That blows {agent}’s cover.",
        "burnt_out": "It is more than {agent}’s conscience can bear.",
        "henchman_enters": "{name} is here.",
        "achieved": "The objective is achieved.",
        "dead_end": "It is a dead end.",
    },
    meaning=_meaning,
    rule_changes=("odds_shown", "odds_hidden"),
    routine=("Helping",),
    questions={heading: question for question, heading, _ in QUESTIONS.values()},
    fates={
        "Killed": "was killed",
        "Sacrificed": "was sacrificed",
        "Out of play": "dropped out of sight",
        "Called in": "was called in",
        "Gone rogue": "went rogue",
    },
    narrator=CONTROL,
)
