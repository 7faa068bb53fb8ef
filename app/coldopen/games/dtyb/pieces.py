"""The public things on the table, as viewers get them."""

from collections.abc import Mapping

from coldopen.engine.model import Frozen, reused
from coldopen.games.dtyb.state import BURNT_OUT, Asset, AssetStatus, State
from coldopen.words import TextId, name_of, quote

QUESTIONS = {
    "control": ("Who do you work for?", "Answers to", "A department that is in nobody’s budget"),
    "cover": ("What is your cover?", "Cover", "Piano tuner"),
    "line": ("What will you never do?", "Will never", "Leave someone behind"),
    "missed": ("Who would you miss?", "Would miss", "A sister who thinks I sell insurance"),
}
"""Each question, the heading of its answer, and an example."""


class Dossier(Frozen):
    seat: int
    player: str
    name: str
    rating: int
    converted: int
    exhaustion: int
    answers: tuple[tuple[str, str], ...]
    away: bool
    cover_warning: str
    strain_warning: str

    @property
    def experience(self) -> int:
        return self.rating - self.converted


class AssetCard(Frozen):
    index: int
    name: str
    role: str
    description: str
    value: int
    status: AssetStatus
    in_scene: bool
    maker: str
    """The agent who made them, where there are several."""


class HenchmanCard(Frozen):
    name: str
    role: str
    value: int
    in_scene: bool


class Pieces(Frozen):
    agents: tuple[Dossier, ...]
    assets: tuple[AssetCard, ...]
    henchman: HenchmanCard | None
    opposition: int
    menace: int
    bowl: int

    def agent(self, seat: int) -> Dossier:
        return next(agent for agent in self.agents if agent.seat == seat)


def pieces_of(state: State) -> Pieces:
    henchman = state.henchman
    served, made = state.served, {asset.maker for asset in state.assets}
    makers = {a.career: a.called for a in served if a.career in made and len(served) > 1}
    return Pieces(
        agents=tuple(_dossier(state, seat) for seat in sorted(state.agents)),
        assets=tuple(
            _card(index, asset, makers.get(asset.maker, ""))
            for index, asset in enumerate(state.assets)
        ),
        henchman=henchman
        and HenchmanCard(
            name=quote(henchman.name),
            role=quote(henchman.role),
            value=henchman.value,
            in_scene=henchman.in_scene,
        ),
        opposition=state.opposition,
        menace=state.menace,
        bowl=state.bowl,
    )


@reused
def _card(index: int, asset: Asset, maker: str) -> AssetCard:
    return AssetCard(
        index=index,
        name=quote(asset.name),
        role=quote(asset.role),
        description=quote(asset.description),
        value=asset.value,
        status=asset.status,
        in_scene=asset.in_scene,
        maker=maker,
    )


def answers(said: Mapping[str, TextId]) -> tuple[tuple[str, str], ...]:
    return tuple((QUESTIONS[asked][1], quote(said[asked])) for asked in said if asked in QUESTIONS)


def _dossier(state: State, seat: int) -> Dossier:
    agent = state.agents[seat]
    return Dossier(
        seat=seat,
        player=name_of(seat),
        name=agent.called,
        rating=agent.rating,
        converted=agent.converted,
        exhaustion=agent.exhaustion,
        answers=answers(agent.answers),
        away=seat in state.away,
        cover_warning={0: "Cover blown", 1: "Cover is thin"}.get(agent.experience, ""),
        strain_warning={0: "Burning out", 1: "Near burn-out"}.get(BURNT_OUT - agent.exhaustion, ""),
    )
