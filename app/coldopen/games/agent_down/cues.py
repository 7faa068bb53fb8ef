"""Who acts now, and what they are told."""

from coldopen.engine.views import Cue
from coldopen.games.agent_down.fate import fate_of, verdict
from coldopen.games.agent_down.state import AGENT, DEALER, ROUNDS, Memory, Showdown, State, Waiting
from coldopen.pieces.poker import hand_so_far
from coldopen.words import listed, name_of

_STAGES = {"death": "The death", "limbo": "Limbo", "fate": "The fate", "closed": "The end"}


def progress(state: State) -> str:
    late = isinstance(state.stage, Showdown) or state.step == "tie"
    return _STAGES.get(state.step, "The showdown" if late else f"Memory {state.round} of {ROUNDS}")


def cue(state: State) -> Cue:
    agent, fate = name_of(AGENT), fate_of(state)
    match state.stage:
        case Waiting(name="death"):
            hint = "On a mission, by the enemy’s hand or a friend’s. Keep it short and vivid."
            return Cue.to(AGENT, "tell how the Agent dies", hint, "death")
        case Waiting(name="limbo"):
            hint = "A place made of the Agent’s regrets, like the titles of a spy film."
            return Cue.to(DEALER, "tell the Agent’s fall into limbo", hint, "death")
        case Waiting(name="images"):
            first, *others = state.memory_players
            hint = f"Each memory describes an image from their card, {name_of(first)} first."
            task = f"Hear the images. {agent}, which pulls you in?"
            return Cue(task, hint, "images", (AGENT,), first, tuple(others))
        case Memory(name="scene", player=player):
            hint = f"Make it a turning point. Then {agent} decides who tells how it ends."
            task = f"{agent} and {name_of(player)}, play the scene"
            return Cue(task, hint, "scene", (AGENT,), AGENT, (player,))
        case Memory(name="outcome", paid=True):
            hint = "Then take the card: it joins the hand that the Agent’s life depends on."
            return Cue.to(AGENT, "tell how it made you a better spy", hint, "scene")
        case Memory(name="outcome", player=player):
            task = f"{name_of(player)}, tell how the Agent failed as a person"
            return Cue(task, f"Then {agent} takes the card.", "scene", (AGENT,), player)
        case Memory(name="widow", player=player):
            hint = "It is the hand that the Agent must beat to live."
            return Cue.to(player, "choose a card for the Widow", hint, "widow")
        case Waiting(name="between"):
            lone = len(state.memory_players) == 2
            hint = "One card was left over, so it went in the Widow." if lone else ""
            return Cue.to(DEALER, "deal the next memories", hint, "images")
        case Showdown(name="discard", holder=holder):
            hint = f"The other five must beat the Widow, which {name_of(holder)} holds."
            return Cue.to(AGENT, "discard one of your six cards", hint, "showdown")
        case Showdown(name="showdown", holder=holder):
            hint = f"To live, the Agent must beat it with {hand_so_far(state.cards).name}."
            return Cue.to(holder, "turn over the Widow", hint, "showdown")
        case Showdown(name="fate", holder=holder) if fate:
            return Cue.to(holder, f"tell the ending: {fate.task}", verdict(state), "fate")
        case Showdown(holder=holder) if fate:
            return Cue(fate.sentence, verdict(state), "fate", speaker=holder)
    hint = f"The most chips: {listed(map(name_of, state.richest))}. The holder tells the ending."
    return Cue.to(DEALER, "choose who holds the Widow", hint, "showdown")
