"""Assets: made, raised and sacrificed."""

from collections.abc import Iterator, Mapping
from typing import Literal

from coldopen.engine.model import reused
from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Group, Offer, Pick, public_words
from coldopen.games.dtyb import figures, news, prompts
from coldopen.games.dtyb.mission import GOAL_LIMIT, THREAT_LIMIT
from coldopen.games.dtyb.state import Agent, Asset, Move, News, State
from coldopen.words import NAME_LIMIT, TextId, quote

_BETWEEN_ROLLS = ("briefing", "orders", "scene", "interlude", "gather", "ready", "reckoning")
_GROUP, _COST = Group(id="recruit", label="Spend an Asset die"), "1 die from the Asset bowl"


@reused
def asset_choice(index: int, asset: Asset) -> Choice:
    detail = ", ".join(filter(None, (quote(asset.role), f"value {asset.value}")))
    return Choice(name=str(index), label=quote(asset.name), detail=detail, target=f"asset:{index}")


def asset_pick(assets: Mapping[int, Asset], label: str) -> Pick:
    return Pick.first("asset", label, (asset_choice(*pair) for pair in assets.items()))


def _place(state: State) -> Literal["bar", "table"]:
    """A scene’s bar is Control’s. The agents have the bowl and their assets’ cards."""
    return "table" if state.step == "scene" else "bar"


class Recruit(Move, id="recruit", at=_BETWEEN_ROLLS, by=By.ANY_SEAT):
    known: str = figures.NEW
    name: TextId | None
    role: TextId | None
    description: TextId | None

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if self.who in state.in_field and state.bowl:
            maker, several = state.agents[self.mover].called, len(state.in_field) > 1
            yield Offer(
                id=self.id,
                label=f"{maker} makes an asset" if several else "Make an asset",
                confirm="Make an asset",
                detail="Someone who adds a die to your rolls, at a risk to their life.",
                cost=_COST,
                inputs=(
                    *figures.whom(self.game),
                    public_words("name", "Name (left empty, one is found for you)", NAME_LIMIT),
                    public_words("role", "Their part in all this", GOAL_LIMIT),
                    public_words("description", "What they are like", THREAT_LIMIT),
                ),
                kind="aside",
                group=_GROUP,
                place=_place(state),
                target="bowl",
            )

    def play(self) -> None:
        game, name, role = self.game, self.name, self.role
        if known := figures.bystanders(game).get(self.known):
            name, role = name or known.name, role or known.line
        if name is None:
            made = sum(not asset.career for asset in self.state.assets)
            number = self.state.stand_ins.get("asset", 0) + made
            stand_in, their_role = prompts.stand_in("asset", number)
            name, role = game.keep(stand_in), role or game.keep(their_role)
        self.state.bowl -= 1
        maker, description = self.state.agents[self.mover], self.description
        career = known.key if known else ""
        self.state.assets += (Asset(name, role, description, career=career, maker=maker.career),)
        game.narrate(
            "recruited",
            name=quote(name),
            role=quote(role),
            description=quote(description),
            agent=maker.called,
            alone=len(self.state.in_field) == 1,
        )


class Promote(Move, id="promote", at=_BETWEEN_ROLLS, by=By.ANY_SEAT):
    asset: int

    def offers(self) -> Iterator[Offer]:
        ready = self.state.assets_that_are("ready")
        if self.who in self.state.in_field and self.state.bowl and ready:
            yield Offer(
                id=self.id,
                label="Raise an asset",
                detail="They bring one more die to a roll.",
                cost=_COST,
                inputs=(asset_pick(ready, "Who matters more now?"),),
                kind="aside",
                group=_GROUP,
                place=_place(self.state),
            )

    def play(self) -> None:
        asset = self.state.assets[self.asset]
        self.state.bowl -= 1
        self.state.change_asset(self.asset, value=asset.raised)
        self.game.say("promoted", name=quote(asset.name), value=asset.raised)


class Sacrifice(Move, id="sacrifice", at=_BETWEEN_ROLLS, by=By.ANY_SEAT):
    asset: int
    gain: Literal["rest", "restore", "nothing"]

    def offers(self) -> Iterator[Offer]:
        state, ready = self.state, self.state.assets_that_are("ready")
        last_chance = state.step == "reckoning" and self.who == state.falling[0]
        if self.who in state.in_field and ready and (state.between_scenes or last_chance):
            agent, several = state.agents[self.mover], len(state.in_field) > 1 and not last_chance
            gains = Pick.first("gain", "For what?", self._gains(agent))
            yield Offer(
                id=self.id,
                label=f"A sacrifice by {agent.called}" if several else "Sacrifice an asset",
                detail="Control decides their fate, and may turn them against you.",
                inputs=(asset_pick(ready, "Who is given up?"), gains),
                kind="aside",
                group=Group(id=self.id, label="Sacrifice an asset"),
            )

    def _gains(self, agent: Agent) -> Iterator[Choice]:
        """The one that would prevent a fall comes first."""
        restore = Choice(name="restore", label="A converted die turns back into Experience")
        if agent.blown:
            yield restore
        if agent.exhaustion:
            yield Choice(name="rest", label=f"Exhaustion falls to {self._rested(agent)}")
        if agent.converted and not agent.blown:
            yield restore
        yield Choice(name="nothing", label="Nothing but the story")

    def _rested(self, agent: Agent) -> int:
        return 0 if self.game.options.sacrifice_clears_exhaustion else agent.exhaustion - 1

    def play(self) -> None:
        agent, asset = self.state.agents[self.mover], self.state.assets[self.asset]
        self.state.change_asset(self.asset, status="sacrificed")
        self.state.mourn(self.asset, self.mover)
        news.announce(self.state, News(kind="sacrifice", seat=self.mover, texts=[asset.name]))
        self.game.narrate("sacrifice", agent=agent.called, name=quote(asset.name))
        if self.gain == "rest":
            agent.exhaustion = self._rested(agent)
            self.game.say("rested", agent=agent.called, value=agent.exhaustion)
        elif self.gain == "restore":
            agent.converted -= 1
            self.game.say("restored", agent=agent.called, value=agent.experience)
