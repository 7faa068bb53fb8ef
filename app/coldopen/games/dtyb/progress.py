"""Where a mission goes when a stage is done, and the agents who come in or burn out."""

from collections.abc import Iterator

from coldopen.engine.offers import Offer
from coldopen.games.dtyb import news
from coldopen.games.dtyb.state import (
    FATES,
    VETERAN,
    Agent,
    Closing,
    Context,
    Fate,
    Move,
    News,
    Objective,
    Playing,
    State,
)
from coldopen.words import quote


def count_heads(game: Context) -> None:
    """Someone has come or gone. Until the first orders, Opposition follows who is there."""
    state = game.state
    if not (state.in_field or state.waiting):  # only a newcomer could carry the mission on
        state.waiting, state.arriving = state.arriving, []
    ratings = [state.agents[seat].rating for seat in state.in_field]
    if state.step == "briefing" and ratings:
        if not state.opposition:
            game.open_scene("briefing")
            if state.briefing:
                game.narrate("briefed", words=quote(state.briefing))
            if state.threat:
                game.narrate("threat", words=quote(state.threat))
        state.opposition = state.opening = max(ratings) + len(ratings) - 1
        game.say("opposition_starts", value=state.opposition)
    elif not state.playing:
        end(game, averted=False)


def open_scene(game: Context, new: Objective | None = None) -> None:
    game.state.objectives += (new,) if new else ()
    game.state.change_objective(scenes=game.state.objectives[-1].scenes + 1)
    objective, number = game.state.objectives[-1], len(game.state.objectives)
    game.state.stage = Playing(name="scene")
    chapter, goal = f"Objective {number}" if new else "", quote(objective.goal)
    game.open_scene("objective", (), chapter, goal, number=number, scene=objective.scenes)


def leave_scene(state: State) -> None:
    state.roll, state.stage = None, Playing(name="interlude")
    for index, asset in enumerate(state.assets):
        if asset.in_scene:
            state.change_asset(index, in_scene=False)
    if state.henchman:
        state.henchman.in_scene = False


def reckon(game: Context) -> None:
    """Move on from a closed objective, once nobody is left to fall."""
    state, stage = game.state, game.state.stage
    if not isinstance(stage, Closing) or stage.name != "reckoning" or state.falling:
        return
    if stage.averted:
        end(game, averted=True)
    else:
        state.stage, state.waiting = Playing(name="orders"), stage.fallen


def end(game: Context, averted: bool) -> None:
    game.state.stage = Closing(name="debrief", averted=averted)
    game.open_scene("debriefing", chapter="The debriefing")
    game.conclude("averted" if averted else "failed")


class Fall(Move, id="fall:{fate}", at="reckoning"):
    fate: Fate

    def offers(self) -> Iterator[Offer]:
        ways = ways_out(self.state)
        for name, label, detail in ways:
            yield Offer(id=name, label=label, detail=detail, primary=len(ways) == 1, target=name)

    def play(self) -> None:
        state, agent = self.state, self.state.agents.pop(self.mover)
        agent.fate = self.fate
        agent.name = agent.name or state.cast.name(state.cast.seats[self.mover])
        state.fallen += (agent,)
        state.at(Closing).fallen.append(self.mover)
        news.announce(state, News(kind="fall"))
        self.game.narrate("falls", agent=agent.called, fate=self.fate, rating=agent.rating)


def ways_out(state: State) -> list[tuple[str, str, str]]:
    """The falls that are being chosen among: each one’s offer, label and meaning."""
    if state.step != "reckoning":
        return []
    agent = state.agents[state.falling[0]]
    return [(Fall.id_for(fate), FATES[fate][0], news.told(agent, fate)) for fate in _open_to(agent)]


def _open_to(agent: Agent) -> Iterator[Fate]:
    if agent.blown:
        yield "come_in" if agent.rating > 1 else "pensioned"
    if agent.burnt_out and agent.rating == VETERAN:
        yield "rogue"
    elif agent.burnt_out:
        yield "hardened"
        yield "retired"
