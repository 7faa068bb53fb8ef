"""Who is asked to tell each price, in the words of the agent’s own dossier."""

from typing import Final

from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.state import CONTROL, Agent, Context, Roll
from coldopen.words import TextId, quote

_CLOSING_IN = "tell how the enemy closes in on {agent}", "missed", "cover", "control"
_ASKS: Final[dict[str, tuple[str, ...]]] = {
    "free": ("tell how your training shows", "control"),
    "declined": ("tell how your training shows", "control"),
    "rested": ("tell what lets you breathe again", "missed"),
    "slain": ("tell how you kill {name}", "line"),
    "converted": ("tell what gives you away", "cover"),
    "blown": ("tell how your cover is blown", "cover"),
    "exposed": ("tell who else finds out what you are", "cover"),
    "tired": ("tell what you do that a better person would not", "line"),
    "burnt_out": ("tell what you do that cannot be forgiven", "line"),
    "numb": ("tell what you no longer feel", "line"),
    "raised": ("tell why {name} matters more to you now", "missed"),
    "menace": _CLOSING_IN,
    "unpaid": _CLOSING_IN,
    "spared": ("tell how near death comes", "missed"),
    "killed": ("tell how {name} dies", "missed"),
    "sacrifice": ("tell what becomes of {name}", "line"),
    "cover_gone": ("your cover is blown: say how it ends", "cover"),
    "burning_out": ("you are burning out: say how it ends", "line"),
    "fall": ("tell how {agent} leaves", "missed"),
}
"""Each price’s task, and then the questions whose answers bear on it."""
_HEADINGS: Final = {
    "control": ("Who you answer to", "Who {agent} answers to"),
    "cover": ("Your cover", "{agent}’s cover"),
    "line": ("What you would never do", "What {agent} would never do"),
    "missed": ("Who you would miss", "Who {agent} would miss"),
}
"""For a task that is put to the agent, and for one that speaks of them."""
_OF_THEM: Final = ("menace", "unpaid", "spared", "killed", "sacrifice", "fall")


def task(game: Context, price: str, agent: Agent, name: TextId | None = None) -> str:
    """An answer may be a name, a fragment or a sentence, so it is never made part of another.

    Where several would do, each objective has the next.
    """
    words, *questions = _ASKS[price]
    said = agent.said(game.struck)
    if answered := [question for question in questions if question in said]:
        question = answered[len(game.state.objectives) % len(answered)]
        words += f". {_HEADINGS[question][price in _OF_THEM]}: “{quote(said[question])}”"
    return words.format(agent=agent.called, name=quote(name))


def of_roll(game: Context, roll: Roll) -> tuple[int, str] | None:
    """Who tells what this roll cost, and their task. Nobody does if no pool dominated."""
    effect, pool = roll.effect, roll.result.dominant
    if not effect or not pool:
        return None
    spent = "exposed" if pool == Pool.SUPPORT else "numb"
    price = spent if effect.kind == "spent" else effect.kind
    teller = CONTROL if pool == Pool.OPPOSITION else roll.lead
    return teller, task(game, price, game.state.agents[roll.lead], effect.name)
