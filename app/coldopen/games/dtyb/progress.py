"""The course of a mission: where it goes when a stage is done."""

from typing import Final

from coldopen.engine.events import Ruled
from coldopen.games.dtyb.play import Play
from coldopen.games.dtyb.state import Closing, Playing
from coldopen.words import EVERYONE, quote

ENDINGS: Final = {
    True: "The Threat is averted.",
    False: "No agent is left, and the mission fails.",
}


def mustered(play: Play) -> None:
    """Someone has come or gone. Until the first orders, Opposition follows who is there."""
    state = play.state
    ratings = [state.agents[seat].rating for seat in state.in_field]
    if state.stage.name == "briefing" and ratings and not state.waiting:
        first = not state.opposition
        state.opposition = state.opening = max(ratings) + len(ratings) - 1
        if first:
            _brief(play)
        play.say(f"Opposition starts at {state.opposition}.")
    elif not ratings and not state.waiting:
        end(play, averted=False)


def _brief(play: Play) -> None:
    state = play.state
    play.open("The briefing")
    if state.briefing:
        play.story(quote(state.briefing))
    if state.threat:
        play.story(f"The Threat: {quote(state.threat)}")


def leave_scene(play: Play) -> None:
    state = play.state
    state.roll = None
    for asset in state.assets:
        asset.in_scene = False
    if state.henchman:
        state.henchman.in_scene = False


def reckon(play: Play) -> None:
    """Move on from a closed objective, once nobody is left to fall."""
    state, stage = play.state, play.state.stage
    if not isinstance(stage, Closing) or stage.name != "reckoning" or state.falling:
        return
    if stage.averted:
        end(play, averted=True)
    else:
        state.stage, state.waiting = Playing(name="orders"), stage.fallen


def end(play: Play, averted: bool) -> None:
    play.state.stage = Closing(name="debrief", averted=averted)
    play.open("The debriefing", chapter="The debriefing")
    play.turn.emit(Ruled(audience=EVERYONE, line=ENDINGS[averted], weight="ending"))
