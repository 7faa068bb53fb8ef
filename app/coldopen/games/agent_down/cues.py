"""Who acts now, and what they are told."""

from coldopen.engine.views import Cue
from coldopen.games.agent_down.fate import fate_of
from coldopen.games.agent_down.sentences import verdict
from coldopen.games.agent_down.state import (
    AGENT,
    DEALER,
    ROUNDS,
    Context,
    Memory,
    Showdown,
    State,
    Waiting,
    the_agent,
)
from coldopen.pieces.poker import hand_so_far
from coldopen.words import listed, name_of

_STAGES = {"death": "The death", "limbo": "Limbo", "fate": "The fate", "closed": "The end"}


def progress(state: State) -> str:
    late = isinstance(state.stage, Showdown) or state.step == "tie"
    memory = f"Memory {state.round} of {ROUNDS}" if state.round else _STAGES["limbo"]
    return _STAGES.get(state.step, "The showdown" if late else memory)


def cue(game: Context) -> Cue:
    state, spy = game.state, the_agent(game)
    agent, fate = name_of(AGENT), fate_of(state)
    match state.stage:
        case Waiting(name="death"):
            hint = "On a mission, by the enemy’s hand or a friend’s. Keep it short and vivid."
            return Cue.to(AGENT, f"tell how {spy} dies", hint, "death")
        case Waiting(name="limbo"):
            hint = f"A place made of {spy}’s regrets, like the titles of a spy film."
            return Cue.to(DEALER, f"tell how {spy} falls into limbo", hint, "death")
        case Waiting(name="images"):
            first, *others = state.witnesses
            hint = f"Each witness describes an image from their card, {name_of(first)} first."
            task = f"Hear the images. {agent}, which pulls you in?"
            return Cue(task, hint, "images", (AGENT,), first, tuple(others))
        case Memory(name="scene", player=player):
            hint = f"Make it a turning point. Then {agent} decides who tells how it ends."
            task = f"{agent} and {name_of(player)}, play the scene"
            return Cue(task, hint, "scene", (AGENT,), AGENT, (player,))
        case Memory(name="outcome", player=player, paid=paid) if state.taken:
            teller, then = (AGENT, f"{name_of(player)} picks") if paid else (player, "pick")
            task = "it made you a better spy" if paid else f"{spy} failed as a person"
            hint = f"Then {then} a spare card, in secret, for the Widow: the hand {spy} must beat."
            return Cue(f"{name_of(teller)}, tell how {task}", hint, "scene", (player,), teller)
        case Memory(name="outcome", paid=True):
            hint = f"Then take the card: it joins the hand that {spy}’s life depends on."
            return Cue.to(AGENT, "tell how it made you a better spy", hint, "scene")
        case Memory(name="outcome", player=player):
            task = f"{name_of(player)}, tell how {spy} failed as a person"
            return Cue(task, f"Then {agent} takes the card.", "scene", (AGENT,), player)
        case Memory(name="widow", player=player):
            hint = f"The Widow is the hand that {spy} must beat to live."
            return Cue.to(player, "choose a card for the Widow", hint, "widow")
        case Waiting(name="between"):
            lone = state.round and not state.discards
            hint = "One card was left over, so it went in the Widow." if lone else ""
            return Cue.to(DEALER, "deal the cards for the next memory", hint, "images")
        case Showdown(name="discard", holder=holder):
            hint = f"The other five must beat the Widow, which {name_of(holder)} holds."
            return Cue.to(AGENT, "discard one of your six cards", hint, "showdown")
        case Showdown(name="showdown", holder=holder):
            hint = f"To live, {spy} must beat it with {hand_so_far(state.cards).name}."
            return Cue.to(holder, "turn over the Widow", hint, "showdown")
        case Showdown(name="fate", holder=holder) if fate:
            task = f"tell the ending: {fate.task(spy)}"
            return Cue.to(holder, task, verdict(state.cards, state.widow), "fate")
        case Showdown(holder=holder) if fate:
            return Cue(
                fate.sentence(spy), verdict(state.cards, state.widow), "fate", speaker=holder
            )
    hint = f"{listed(map(name_of, state.richest))} are level on chips. Its holder tells the ending."
    return Cue.to(DEALER, "choose who holds the Widow", hint, "showdown")


def real_cue(game: Context) -> Cue:
    """With a real deck, the cue also says what to do with the cards."""
    state, blind = game.state, game.options.blind_memories
    agent, dealer, usual = name_of(AGENT), name_of(DEALER), cue(game)
    match state.stage:
        case Waiting(name="death"):
            deal = f"Meanwhile {dealer} shuffles, and deals {agent} one card face down."
            return usual._replace(hint=f"{usual.hint} {deal}")
        case Waiting(name="between"):
            task = f"deal each witness a card, face {'down' if blind else 'up'}"
            hint = "Only its holder looks at it." if blind else "Enter the cards as they fall."
            return Cue.to(DEALER, task, _feed_the_widow(state) if state.round else hint, "real")
        case Waiting(name="images") if blind and state.round == 1:
            deal = f"{dealer} deals each witness a card, face down."
            return usual._replace(hint=f"{deal} {usual.hint}")
        case Memory(name="reveal", player=player):
            return Cue.to(player, "turn your card over", "The others stay face down.", "real")
        case Waiting(name="tie"):
            return usual._replace(hint=f"{_feed_the_widow(state)} {usual.hint}")
        case Showdown(name="secret", holder=holder):
            hint = f"{name_of(holder)} holds the Widow."
            if len(state.richest) == 1:  # or the tie's cue has asked already
                hint = f"{_feed_the_widow(state)} Then {hint}"
            return Cue.to(AGENT, "show your secret card, or discard it", hint, "showdown")
    return usual


def _feed_the_widow(state: State) -> str:
    player = name_of(state.hand[-1].seat)
    if not state.discards:
        return f"First {player} puts the spare card face down in the Widow."
    return f"First {player} puts one spare card face down in the Widow, and discards the rest."
