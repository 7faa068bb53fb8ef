"""An agent’s missions, the prices that they paid and the people that they lost."""

from collections.abc import Callable, Iterator, Mapping
from typing import Final

from pydantic import Field

from coldopen.engine.context import Source
from coldopen.engine.model import Frozen
from coldopen.games.dtyb.state import Agent, Closing, Context, Ending, Fate, Price, Tour
from coldopen.words import STRUCK, TextId, count, listed, quote, sentence

ENDINGS: Final[dict[Ending | None, str]] = {
    "averted": "the Threat was averted",
    "failed": "the mission failed",
    "cut_short": "left unfinished",
    None: "under way",
}
_FALLS: Final[dict[Fate, str]] = {
    "come_in": "was called in",
    "pensioned": "was called in for good",
    "hardened": "burnt out",
    "retired": "burnt out and retired",
    "rogue": "went rogue",
}
_PRICES: Final[dict[Price, tuple[str, str]]] = {
    "cover": ("slip of cover", "slips of cover"),
    "strain": ("hard choice", "hard choices"),
    "killing": ("killing", "killings"),
}


class ToldTour(Frozen):
    """A `Tour` with words in place of ids, and without those that were struck."""

    title: str = ""
    ending: Ending | None = None
    fate: Fate | None = None
    prices: dict[Price, int] = Field(default_factory=dict)
    lost: dict[str, str] = Field(default_factory=dict)

    def kept(self, keep: Callable[[str, str], TextId | None], serial: str) -> Tour:
        """`keep` is given words, and the name that `sources` has for them."""
        lost = {n: text for n, name in self.lost.items() if (text := keep(name, f"{serial}/{n}"))}
        title = keep(self.title, serial)
        return Tour(title=title, ending=self.ending, fate=self.fate, prices=self.prices, lost=lost)


def words(game: Context, text: TextId | None) -> str:
    return "" if text is None or game.struck(text) else quote(text)


def tours(game: Context, agent: Agent) -> dict[str, ToldTour]:
    """By each story’s serial, with this one last."""
    told = {serial: _told(game, tour) for serial, tour in _tours(game, agent).items()}
    this = str(game.state.serial)
    return told | {this: told[this].model_copy(update={"title": _title(game)})}


def sources(game: Context, agent: Agent) -> dict[str, Source | None]:
    found: dict[str, Source | None] = {}
    for serial, tour in _tours(game, agent).items():
        found |= {serial: tour.title} | {f"{serial}/{n}": name for n, name in tour.lost.items()}
    return found | {str(game.state.serial): "/title"}


def _tours(game: Context, agent: Agent) -> dict[str, Tour]:
    state = game.state
    lost = {str(n): state.assets[n].name for n in agent.lost if state.assets[n].status != "ready"}
    now = Tour(ending=ending(game), fate=agent.fate, prices=agent.prices, lost=lost)
    return agent.past | {str(state.serial): now}


def lines(missions: Mapping[str, ToldTour], named: Callable[[str], str] = str) -> tuple[str, ...]:
    """`named` is applied to each title and name, for tours whose words are filled in already."""
    return tuple(
        f"{named(tour.title) or f'Mission {number}'}: {_deeds(tour, named)}"
        for number, tour in enumerate(missions.values(), 1)
    )


def untitled(missions: Mapping[str, ToldTour]) -> tuple[tuple[str, str], ...]:
    return tuple((serial, _deeds(tour, str)) for serial, tour in missions.items())


def deeds(game: Context, agent: Agent) -> str:
    """In this story alone."""
    return sentence(_deeds(tours(game, agent)[str(game.state.serial)], str))


def _deeds(tour: ToldTour, named: Callable[[str], str]) -> str:
    return " ".join((f"{ENDINGS[tour.ending]}.", *costs(tour, named)))


def costs(tour: ToldTour, named: Callable[[str], str] = str) -> Iterator[str]:
    if paid := [count(times, *_PRICES[price]) for price, times in tour.prices.items()]:
        yield f"{listed(paid)}."
    if tour.lost:
        yield f"Lost {listed(map(named, tour.lost.values()))}."
    if tour.fate:
        yield f"{sentence(_FALLS[tour.fate])}."


def _told(game: Context, tour: Tour) -> ToldTour:
    lost = {key: quote(name) for key, name in tour.lost.items() if not game.struck(name)}
    return ToldTour(**{**dict(tour), "title": words(game, tour.title), "lost": lost})


def _title(game: Context) -> str:
    """As setup showed it. A title that Control gives the plan in play is a secret."""
    return "" if game.pack.blank or game.pack.title == STRUCK else game.pack.title


def ending(game: Context) -> Ending | None:
    if game.state.over:
        return "averted" if game.state.at(Closing).averted else "failed"
    return "cut_short" if game.state.ended_early else None
