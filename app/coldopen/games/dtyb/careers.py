"""What one mission leaves to the next: agents, the retired and the rogue."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Final, Literal

from pydantic import Field, ValidationError

from coldopen.engine.model import Frozen
from coldopen.engine.rules import CarryOver
from coldopen.errors import InvalidInput
from coldopen.games.dtyb.state import VETERAN, Agent, Asset, Context, Fate, State
from coldopen.words import quote

Standing = Literal["agent", "asset", "henchman"]

_AFTERWARDS: Final[dict[Fate | None, tuple[Standing, int, str]]] = {
    None: ("agent", 0, "Fit for duty"),
    "come_in": ("agent", -1, "Retrained after a blown cover"),
    "hardened": ("agent", 1, "Came to terms with burning out"),
    "pensioned": ("asset", 0, "Retired with a blown cover"),
    "retired": ("asset", 0, "Retired, burnt out"),
    "rogue": ("henchman", 0, "Went rogue"),
}
_RETURNS_AS: Final[dict[Standing, str]] = {
    "agent": "Can be played at Experience {}",
    "asset": "Starts the mission as an asset of value {}",
    "henchman": "Control may bring them in as a henchman of value {}",
}


class Career(Frozen):
    """A carry-over’s data."""

    standing: Standing
    name: str
    rating: Annotated[int, Field(ge=1, le=VETERAN)]
    answers: dict[str, str] = Field(default_factory=dict)


def take_up(game: Context, carry_overs: Sequence[CarryOver]) -> None:
    state = game.state
    for carry_over in {kept.key: kept for kept in carry_overs if not kept.gone}.values():
        try:
            career = Career.model_validate(carry_over.data)
        except ValidationError:
            raise InvalidInput(f"“{carry_over.label}” is not a career from this game.") from None
        name, rating = game.keep(career.name), career.rating
        if career.standing == "agent":
            answers = {asked: game.keep(answer) for asked, answer in career.answers.items()}
            state.veterans.append(Agent.fresh(carry_over.key, name, rating, answers))
            continue
        loyal = career.standing == "asset"
        role = game.keep("a retired agent" if loyal else "a rogue agent")
        asset = Asset(name=name, role=role, value=rating, career=carry_over.key)
        asset.status = "ready" if loyal else "sacrificed"
        state.assets.append(asset)
        where = f"is an asset of value {rating}" if loyal else "is still out there"
        game.narrate(f"{quote(name)}, {quote(role)}, {where}.")


def carry_overs(state: State) -> Iterator[CarryOver]:
    """A career is written up once the mission is over."""
    if not (state.over or state.ended_early):
        return
    for agent in (*state.agents.values(), *state.fallen):
        standing, change, why = _AFTERWARDS[agent.fate]
        rating, name = agent.rating + change, agent.called
        answers = {asked: quote(answer) for asked, answer in agent.answers.items()}
        career = Career(standing=standing, name=name, rating=rating, answers=answers)
        detail = f"{why}. {_RETURNS_AS[standing].format(rating)}."
        yield CarryOver(key=agent.career, label=name, detail=detail, data=career.model_dump())
    for asset in state.assets_that_are("dead").values():
        if asset.career:
            yield CarryOver(key=asset.career, label=quote(asset.name), data={}, gone=True)
