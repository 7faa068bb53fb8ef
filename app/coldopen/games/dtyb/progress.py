"""Where a mission goes when a stage is done."""

from typing import Final

from coldopen.games.dtyb.state import Closing, Context, Objective, Playing, State
from coldopen.words import quote

ENDINGS: Final = {True: "The Threat is averted", False: "No agent is left, and the mission fails"}


def count_heads(game: Context) -> None:
    """Someone has come or gone. Until the first orders, Opposition follows who is there."""
    state = game.state
    if not (state.in_field or state.waiting):  # only a newcomer could carry the mission on
        state.waiting, state.arriving = state.arriving, []
    ratings = [state.agents[seat].rating for seat in state.in_field]
    if state.step == "briefing" and ratings:
        if not state.opposition:
            game.open_scene("The briefing")
            for line in (
                quote(state.briefing),
                state.threat and f"The Threat: {quote(state.threat)}",
            ):
                if line:
                    game.narrate(line)
        state.opposition = state.opening = max(ratings) + len(ratings) - 1
        game.say(f"Opposition starts at {state.opposition}.")
    elif not state.playing:
        _end(game, averted=False)


def open_scene(game: Context, new: Objective | None = None) -> None:
    game.state.objectives += (new,) if new else ()
    game.state.change_objective(scenes=game.state.objectives[-1].scenes + 1)
    objective, heading = game.state.objectives[-1], f"Objective {len(game.state.objectives)}"
    game.state.stage = Playing(name="scene")
    title = heading if new else f"{heading}, scene {objective.scenes}"
    game.open_scene(title, chapter=heading if new else "", subtitle=quote(objective.goal))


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
    game.open_scene("The debriefing", chapter="The debriefing")
    game.conclude(f"{ENDINGS[averted]}.")
