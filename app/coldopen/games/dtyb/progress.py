"""Where a mission goes when a stage is done."""

from coldopen.games.dtyb.state import Closing, Context, Objective, Playing, State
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
        _end(game, averted=False)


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
        _end(game, averted=True)
    else:
        state.stage, state.waiting = Playing(name="orders"), stage.fallen


def _end(game: Context, averted: bool) -> None:
    game.state.stage = Closing(name="debrief", averted=averted)
    game.open_scene("debriefing", chapter="The debriefing")
    game.conclude("averted" if averted else "failed")
