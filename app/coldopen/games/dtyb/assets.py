"""Assets: made, raised and sacrificed."""

from collections.abc import Iterator, Mapping

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Choice, Group, Offer, Pick
from coldopen.games.dtyb import prompts
from coldopen.games.dtyb.mission import GOAL_LIMIT, THREAT_LIMIT
from coldopen.games.dtyb.plan import described
from coldopen.games.dtyb.play import Handler, Play, Previewer, mover, public_words
from coldopen.games.dtyb.state import Agent, Asset, Options, State
from coldopen.words import NAME_LIMIT, Who, quote

_BETWEEN_ROLLS = ("briefing", "orders", "scene", "interlude", "gather", "ready", "reckoning")
_GROUP, _COST = Group(id="assets", label="Assets"), "1 die from the Asset bowl"


def offers(state: State, options: Options, who: Who) -> Iterator[Offer]:
    if who is None or who not in state.in_field or state.step not in _BETWEEN_ROLLS:
        return
    ready = state.assets_that_are("ready")
    if state.bowl:
        yield _recruiting()
    if state.bowl and ready:
        yield Offer(
            id="promote",
            label="Raise an asset",
            detail="They bring one more die to a roll.",
            cost=_COST,
            inputs=(asset_pick(ready, "Who matters more now?"),),
            kind="aside",
            group=_GROUP,
        )
    last_chance = state.step == "reckoning" and who == state.falling[0]
    if ready and (state.between_scenes or last_chance):
        agent = state.agents[who]
        gains = tuple(_gains(agent, options))
        several = len(state.in_field) > 1 and not last_chance
        yield Offer(
            id="sacrifice",
            label=f"A sacrifice by {agent.called}" if several else "Sacrifice an asset",
            detail="Control decides their fate, and may turn them against you.",
            inputs=(
                asset_pick(ready, "Who is given up?"),
                Pick(name="gain", label="For what?", choices=gains, default=gains[0].name),
            ),
            kind="aside",
            group=None if last_chance else _GROUP,
        )


def asset_choice(index: int, asset: Asset) -> Choice:
    detail = ", ".join(filter(None, (quote(asset.role), f"value {asset.value}")))
    return Choice(name=str(index), label=quote(asset.name), detail=detail, target=f"asset:{index}")


def asset_pick(assets: Mapping[int, Asset], label: str) -> Pick:
    choices = tuple(asset_choice(index, asset) for index, asset in assets.items())
    return Pick(name="asset", label=label, choices=choices, default=choices[0].name)


def _recruiting() -> Offer:
    return Offer(
        id="recruit",
        label="Make an asset",
        detail="Someone who adds a die to your rolls, at a risk to their life.",
        cost=_COST,
        inputs=(
            public_words("name", "Name (left empty, one is found for you)", NAME_LIMIT),
            public_words("role", "Their part in all this", GOAL_LIMIT),
            public_words("description", "What they are like", THREAT_LIMIT),
        ),
        kind="aside",
        group=_GROUP,
        target="bowl",
    )


def _gains(agent: Agent, options: Options) -> Iterator[Choice]:
    """The one that would prevent a fall comes first."""
    rested = 0 if options.sacrifice_clears_exhaustion else agent.exhaustion - 1
    rest = Choice(name="rest", label=f"Exhaustion falls to {rested}")
    restore = Choice(name="restore", label="A converted die turns back into Experience")
    if agent.blown:
        yield restore
    if agent.exhaustion:
        yield rest
    if agent.converted and not agent.blown:
        yield restore
    yield Choice(name="nothing", label="Nothing but the story")


def _recruit(play: Play, move: MoveRequest) -> None:
    state, name, role = play.state, move.text("name"), move.text("role")
    if name is None:
        stand_in, their_role = prompts.stand_in("asset", len(state.assets))
        name, role = play.publish(stand_in), role or play.publish(their_role)
    asset = Asset(name=name, role=role, description=move.text("description"))
    state.bowl -= 1
    state.assets.append(asset)
    play.story(f"{described(name, role)} becomes an asset. {quote(asset.description)}".strip())


def _promote(play: Play, move: MoveRequest) -> None:
    asset = play.state.assets[int(move.pick("asset"))]
    play.state.bowl -= 1
    asset.value += 1
    play.say(f"A die from the Asset bowl raises {quote(asset.name)} to {asset.value}.")


def _sacrifice(play: Play, move: MoveRequest) -> None:
    agent, asset = play.state.agents[mover(move)], play.state.assets[int(move.pick("asset"))]
    asset.status = "sacrificed"
    line = f"{agent.called} sacrifices {quote(asset.name)}."
    play.story(line)
    if move.pick("gain") == "rest":
        agent.exhaustion = 0 if play.options.sacrifice_clears_exhaustion else agent.exhaustion - 1
        play.say(f"{agent.called}’s Exhaustion falls to {agent.exhaustion}.")
    elif move.pick("gain") == "restore":
        agent.converted -= 1
        play.say(f"{agent.called}’s Experience is back to {agent.experience}.")
    play.announce(f"tell what becomes of {quote(asset.name)}", "A sacrifice", line)


MOVES: dict[str, Handler] = {"recruit": _recruit, "promote": _promote, "sacrifice": _sacrifice}
PREVIEWS: dict[str, Previewer] = {}
