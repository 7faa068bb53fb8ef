"""Who is asked to tell each price, in the words of the agent’s own dossier."""

from typing import Final, NamedTuple

from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.state import CONTROL, Agent, Context, Roll
from coldopen.words import TextId, quote


class _Ask(NamedTuple):
    otherwise: str
    """For a dossier that has none of the answers."""
    quoting: dict[str, str]
    """By the question whose answer follows."""


_TRAINING = _Ask(
    "tell how your training shows", {"control": "tell how your training shows. You answer to"}
)
_CLOSING_IN = _Ask(
    "tell how the enemy closes in on {agent}",
    {
        "missed": "tell how the enemy gets a step nearer to",
        "cover": "tell what the enemy now knows about the cover",
        "control": "tell what the enemy learns about",
    },
)
_ASKS: Final = {
    "free": _TRAINING,
    "declined": _TRAINING,
    "rested": _Ask(
        "tell what lets you breathe again", {"missed": "tell what makes you stop and think of"}
    ),
    "slain": _Ask(
        "tell how you kill {name}", {"line": "tell how you kill {name}. You swore never to"}
    ),
    "converted": _Ask("tell what gives you away", {"cover": "tell how your cover slips:"}),
    "blown": _Ask("tell how your cover is blown", {"cover": "tell how your cover is blown:"}),
    "exposed": _Ask(
        "tell who else finds out what you are", {"cover": "tell who else sees through your cover:"}
    ),
    "tired": _Ask(
        "tell what you do that a better person would not",
        {"line": "tell how you nearly do what you swore never to:"},
    ),
    "burnt_out": _Ask(
        "tell what you do that cannot be forgiven",
        {"line": "tell how you do what you swore never to:"},
    ),
    "numb": _Ask(
        "tell what you no longer feel", {"line": "tell how easy it has become. You swore never to"}
    ),
    "raised": _Ask(
        "tell why {name} matters more to you now", {"missed": "tell how {name} reminds you of"}
    ),
    "menace": _CLOSING_IN,
    "unpaid": _CLOSING_IN,
    "spared": _Ask(
        "tell how near death comes", {"missed": "tell how near death comes. It could have been"}
    ),
    "killed": _Ask("tell how {name} dies", {"missed": "tell how {name} dies. It could have been"}),
    "sacrifice": _Ask(
        "tell what becomes of {name}",
        {"line": "tell what becomes of {name}, given up by one who would never"},
    ),
    "cover_gone": _Ask(
        "your cover is blown: say how it ends", {"cover": "say how it ends. Nobody believes in"}
    ),
    "burning_out": _Ask(
        "you are burning out: say how it ends",
        {"line": "you are burning out: say how it ends. You swore never to"},
    ),
    "fall": _Ask("tell how {agent} leaves", {"missed": "tell how {agent} leaves, and who tells"}),
}


def task(game: Context, price: str, agent: Agent, name: TextId | None = None) -> str:
    """Where several answers would do, each objective has the next."""
    ask = _ASKS[price]
    said = agent.said(game.struck)
    ways = [f"{how} “{quote(said[key])}”" for key, how in ask.quoting.items() if key in said]
    words = ways[len(game.state.objectives) % len(ways)] if ways else ask.otherwise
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
