"""Who acts now, and what they are told."""

from dataclasses import replace

from coldopen.engine.views import Cue
from coldopen.games.dtyb import effects, news, prices, rolls
from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.sentences import ENDINGS
from coldopen.games.dtyb.state import CONTROL, Closing, Context, Gathering, News, Roll, State
from coldopen.words import listed, name_of

_QUIET_STEPS = ("scene", "interlude", "orders", "briefing")
_ALWAYS_TOLD = ("sacrifice", "fall")


def cue_of(game: Context) -> Cue:
    state, cue = game.state, _of_step(game)
    if state.news and state.news.kind in _ALWAYS_TOLD:
        return _loss(game, state.news, cue)
    if state.news and state.step in _QUIET_STEPS:
        *_, task, hint = news.bulletin(state, state.news)
        task = f"{name_of(CONTROL)}, {task}"
        return cue._replace(cue=task, hint=hint, speaker=CONTROL, next_speakers=())
    return cue


def asks_out_of_step(state: State) -> bool:
    """Whether the cue asks for a telling, whatever the step is there for."""
    return bool(state.news and state.news.kind in _ALWAYS_TOLD)


def _loss(game: Context, loss: News, then: Cue) -> Cue:
    """It is told first, even if the mission has ended or someone else is falling."""
    state = game.state
    if loss.kind == "fall":
        agent, name, tellers = state.fallen[-1], None, [state.fallen[-1].seat]
        after, aside = "", news.bulletin(state, loss).hint
    else:
        agent, name, tellers = state.agents[loss.seat], loss.texts[0], [CONTROL, loss.seat]
        after = f"Then {name_of(loss.seat)} tells how it feels. "
        aside = "The asset may return as a henchman."
    if state.step not in _QUIET_STEPS:
        unquoted = replace(game, struck=lambda _: True)  # a hint has no room for an answer
        aside = f"Next: {_of_step(unquoted).cue}."
        tellers += [] if then.speaker is None else [then.speaker]
    first, *others = dict.fromkeys(tellers)
    cue = f"{name_of(first)}, {prices.task(game, loss.kind, agent, name)}"
    return then._replace(cue=cue, hint=after + aside, speaker=first, next_speakers=tuple(others))


def _of_step(game: Context) -> Cue:
    state = game.state
    match state.stage:
        case _ if state.waiting:
            return _muster(state)
        case Gathering(asked_how=int(helper), lead=lead, stake=stake):
            others = listed(name_of(seat) for seat in stake.helpers if seat != helper)
            hint = others and f"{others} too, if that is still untold. "
            hint += f"Then {name_of(lead)} says what they do, and rolls."
            return Cue(
                f"{name_of(helper)}, say how you help", hint, "roll", (lead,), helper, (lead,)
            )
        case Gathering(lead=lead):
            hint = "Each 1, 2 or 3 is a success. The pool with the highest dice dominates."
            hint += " Others may help before the roll." * bool(rolls.unasked(game))
            return Cue.to(lead, "choose your dice, say what you do, and roll", hint, "roll")
        case Closing() as stage:
            return _closing(game, stage)
    if state.roll and not state.roll.cleared:
        return _rolled(game, state.roll)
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
        hint = "Experience is how many dice you always roll, usually 3. Exhaustion starts 1 lower."
        return Cue(text, hint, "agent", waiting, waiting[0])
    hint = "Tell how the last one left. The mission fails if no agent is left."
    return Cue(f"{names}, send in a new agent or sit out", hint, "falls", waiting, waiting[0])


def _rolled(game: Context, roll: Roll) -> Cue:
    state = game.state
    headline = effects.headline(state, roll)
    if state.step == "sixes":
        task = "let it stand, or spend Menace on a 6"
        return Cue.to(CONTROL, task, f"As it lies, {headline}.", "menace")
    if state.step == "effect" and roll.result.dominant == Pool.EXPERIENCE:
        return Cue.to(roll.lead, "choose your reward", f"{headline}.", "dominance")
    if state.step == "effect":
        return Cue.to(CONTROL, "choose the price", f"{headline}.", "dominance")
    teller = roll.lead if roll.result.success else CONTROL
    outcome = "how it is done" if roll.result.success else "how things get worse"
    payer, task = prices.of_roll(game, roll) or (teller, f"tell {outcome}")
    hint = (
        f"Tell {outcome}, too." if payer == teller else f"Then {name_of(teller)} tells {outcome}."
    )
    first, *others = dict.fromkeys((payer, *roll.shared, teller))
    hint = f"{headline}. {hint}{' Each helper tells their share.' * bool(roll.shared)}"
    return Cue(f"{name_of(first)}, {task}", hint, "dominance", (CONTROL,), first, tuple(others))


def _closing(game: Context, stage: Closing) -> Cue:
    state = game.state
    if stage.name == "closed":
        hint = "The agents’ careers can be taken up when you set up the next mission."
        return Cue(ENDINGS[stage.averted], hint, "careers", speaker=CONTROL)
    if stage.name == "debrief":
        task = "how the Threat is averted" if stage.averted else "what the failure costs the world"
        hint = "Then everyone says where we last see their agent."
        return Cue.to(CONTROL, f"tell {task}", hint, "careers")
    seat = state.falling[0]
    agent = state.agents[seat]
    task = prices.task(game, "cover_gone" if agent.blown else "burning_out", agent)
    hint = "There is no asset left to sacrifice."
    if state.assets_that_are("ready"):
        hint = "It is not too late to sacrifice an asset and carry on."
    elif state.bowl:
        hint = "It is not too late to make an asset, sacrifice them and carry on."
    return Cue.to(seat, task, hint, "falls")
