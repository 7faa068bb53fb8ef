"""Who acts now, and what they are told."""

from dataclasses import dataclass, replace

from coldopen.games.dtyb import dominance, progress
from coldopen.games.dtyb.state import CONTROL, Closing, Gathering, State
from coldopen.words import listed, name_of


@dataclass(frozen=True)
class Cue:
    text: str
    hint: str
    topic: str
    acting: tuple[int, ...] = (CONTROL,)
    speaker: int = CONTROL


def cue_of(state: State) -> Cue:
    cue = _of_step(state)
    if state.news and (state.step in ("scene", "interlude", "orders", "briefing")):
        return replace(cue, text=state.news.cue, speaker=state.news.teller)
    return cue


def _of_step(state: State) -> Cue:
    control, stage = name_of(CONTROL), state.stage
    if state.waiting:
        return _muster(state)
    if isinstance(stage, Gathering):
        return _gathering(state, stage)
    if isinstance(stage, Closing):
        return _closing(state, stage)
    if state.roll:
        return _rolled(state)
    match stage.name:
        case "briefing" if not state.threat:
            hint = "It is the danger that hangs over the whole mission. Everyone hears it."
            return Cue(f"{control}, name the Threat", hint, "mission")
        case "briefing":
            hint = (
                "Read out the briefing, then give orders: your secret plan is behind that button."
            )
            return Cue(f"{control}, brief the agents", hint, "mission")
        case "orders":
            hint = "Or an agent sets the next objective, or gets in touch with Control."
            return Cue(f"{control}, give the next orders", hint, "mission")
        case "interlude":
            hint = "Between scenes, an agent may sacrifice an asset to recover."
            return Cue(f"{control}, start the next scene or close the objective", hint, "assets")
    hint = "Say where we are and who is there. Call for a roll when either result would be fun."
    if state.objectives[-1].entry:
        hint += " Your notes are on your desk."
    return Cue(f"{control}, set the scene", hint, "scenes")


def _muster(state: State) -> Cue:
    waiting = tuple(state.waiting)
    names = listed(map(name_of, waiting)) if len(waiting) < 3 else "Agents"
    if not any(agent.seat in waiting for agent in state.fallen):
        text = f"{names}, fill in your dossier{'s' if len(waiting) > 1 else ''}"
        hint = "Experience is how many dice you always roll. Most agents have 3."
        return Cue(text, hint, "agent", waiting, waiting[0])
    hint = "Tell how the last one left. The mission fails if no agent is left."
    return Cue(f"{names}, send in a new agent or sit out", hint, "falls", waiting, waiting[0])


def _gathering(state: State, stage: Gathering) -> Cue:
    lead = stage.lead
    if stage.name == "gather":
        hint = "Each 1, 2 or 3 is a success. The pool with the highest dice dominates."
        return Cue(f"{name_of(lead)}, choose your dice", hint, "roll", (lead,), lead)
    hint = "Match the Opposition’s successes to win."
    return Cue(f"{name_of(lead)}, say what you do, and roll", hint, "roll", (lead,), lead)


def _rolled(state: State) -> Cue:
    roll = dominance.roll_of(state)
    result, control = roll.result, name_of(CONTROL)
    if state.step == "sixes":
        return Cue(
            f"{control}, let it stand, or spend Menace on a 6",
            f"As it lies, {dominance.headline(state)}.",
            "menace",
        )
    if state.step == "effect":
        seat = dominance.chooser(state)
        text = f"{name_of(seat)}, choose {'the price' if seat == CONTROL else 'your reward'}"
        return Cue(text, f"{dominance.headline(state)}.", "dominance", (seat,), seat)
    if result.success:
        hint = f"{name_of(roll.lead)}, tell how. Then {control} moves the story on."
        return Cue(dominance.headline(state), hint, "dominance", speaker=roll.lead)
    hint = f"{control}, tell how things get worse. A lost roll never stops an agent."
    return Cue(dominance.headline(state), hint, "dominance")


def _closing(state: State, stage: Closing) -> Cue:
    if stage.name == "closed":
        hint = "The agents’ careers can be taken up when you set up the next mission."
        return Cue(progress.ENDINGS[stage.averted].rstrip("."), hint, "careers", ())
    if stage.name == "debrief":
        task = "how the Threat is averted" if stage.averted else "what the failure costs the world"
        hint = "Then everyone says where we last see their agent."
        return Cue(f"{name_of(CONTROL)}, tell {task}", hint, "careers")
    seat = state.falling[0]
    agent = state.agents[seat]
    what = "your cover is blown" if agent.blown else "you are burning out"
    hint = "There is no asset left to sacrifice."
    if state.assets_that_are("ready"):
        hint = "It is not too late to sacrifice an asset and carry on."
    elif state.bowl:
        hint = "It is not too late to make an asset, sacrifice them and carry on."
    return Cue(f"{name_of(seat)}, {what}: say how it ends", hint, "falls", (seat,), seat)
