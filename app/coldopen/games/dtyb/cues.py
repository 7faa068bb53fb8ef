"""Who acts now, and what they are told."""

from coldopen.engine.views import Cue
from coldopen.games.dtyb import effects, news, progress
from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.state import CONTROL, Closing, Gathering, Roll, State
from coldopen.words import listed, name_of


def cue_of(state: State) -> Cue:
    cue = _of_step(state)
    if state.news and (state.step in ("scene", "interlude", "orders", "briefing")):
        *_, task, hint, teller = news.bulletin(state, state.news)
        return cue._replace(cue=f"{name_of(teller)}, {task}", hint=hint, speaker=teller)
    return cue


def _of_step(state: State) -> Cue:
    match state.stage:
        case _ if state.waiting:
            return _muster(state)
        case Gathering(name="gather", lead=lead):
            hint = "Each 1, 2 or 3 is a success. The pool with the highest dice dominates."
            return Cue.to(lead, "choose your dice", hint, "roll")
        case Gathering(lead=lead):
            hint = "Match the Opposition’s successes to win."
            return Cue.to(lead, "say what you do, and roll", hint, "roll")
        case Closing() as stage:
            return _closing(state, stage)
    if state.roll and not state.roll.cleared:
        return _rolled(state, state.roll)
    match state.step:
        case "briefing" if not state.threat:
            hint = "It is the danger that hangs over the whole mission. Everyone hears it."
            return Cue.to(CONTROL, "name the Threat", hint, "mission")
        case "briefing":
            hint = (
                "Read out the briefing, then give orders: your secret plan is behind that button."
            )
            return Cue.to(CONTROL, "brief the agents", hint, "mission")
        case "orders":
            hint = "Or an agent sets the next objective, or gets in touch with Control."
            return Cue.to(CONTROL, "give the next orders", hint, "mission")
        case "interlude":
            hint = "Between scenes, an agent may sacrifice an asset to recover."
            return Cue.to(CONTROL, "start the next scene or close the objective", hint, "assets")
    if state.roll:
        hint = "Call for another roll, end the scene or close the objective."
        return Cue.to(CONTROL, "move the story on", hint, "scenes")
    hint = "Say where we are and who is there. Call for a roll when either result would be fun."
    if state.objectives[-1].entry:
        hint += " Your notes are on your desk."
    return Cue.to(CONTROL, "set the scene", hint, "scenes")


def _muster(state: State) -> Cue:
    waiting = tuple(state.waiting)
    names = listed(map(name_of, waiting)) if len(waiting) < 3 else "Agents"
    if not any(agent.seat in waiting for agent in state.fallen):
        text = f"{names}, fill in your dossier{'s' if len(waiting) > 1 else ''}"
        hint = "Experience is how many dice you always roll. Most agents have 3."
        return Cue(text, hint, "agent", waiting, waiting[0])
    hint = "Tell how the last one left. The mission fails if no agent is left."
    return Cue(f"{names}, send in a new agent or sit out", hint, "falls", waiting, waiting[0])


def _rolled(state: State, roll: Roll) -> Cue:
    headline, control = effects.headline(state, roll), name_of(CONTROL)
    if state.step == "sixes":
        task = "let it stand, or spend Menace on a 6"
        return Cue.to(CONTROL, task, f"As it lies, {headline}.", "menace")
    if state.step == "effect" and roll.result.dominant == Pool.EXPERIENCE:
        return Cue.to(roll.lead, "choose your reward", f"{headline}.", "dominance")
    if state.step == "effect":
        return Cue.to(CONTROL, "choose the price", f"{headline}.", "dominance")
    if roll.result.success:
        hint = f"{name_of(roll.lead)}, tell how. Then {control} moves the story on."
        return Cue(headline, hint, "dominance", (CONTROL,), roll.lead)
    hint = f"{control}, tell how things get worse. A lost roll never stops an agent."
    return Cue(headline, hint, "dominance", (CONTROL,), CONTROL)


def _closing(state: State, stage: Closing) -> Cue:
    if stage.name == "closed":
        hint = "The agents’ careers can be taken up when you set up the next mission."
        return Cue(progress.ENDINGS[stage.averted], hint, "careers", speaker=CONTROL)
    if stage.name == "debrief":
        task = "how the Threat is averted" if stage.averted else "what the failure costs the world"
        hint = "Then everyone says where we last see their agent."
        return Cue.to(CONTROL, f"tell {task}", hint, "careers")
    seat = state.falling[0]
    what = "your cover is blown" if state.agents[seat].blown else "you are burning out"
    hint = "There is no asset left to sacrifice."
    if state.assets_that_are("ready"):
        hint = "It is not too late to sacrifice an asset and carry on."
    elif state.bowl:
        hint = "It is not too late to make an asset, sacrifice them and carry on."
    return Cue.to(seat, f"{what}: say how it ends", hint, "falls")
