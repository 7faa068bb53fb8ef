"""Dossiers: making an agent, bringing one back, and players who come and go."""

from collections.abc import Iterator
from typing import Final

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Amount, Choice, Group, Offer, Pick, Preview
from coldopen.engine.overrides import player_name, seat_pick
from coldopen.games.dtyb import progress, prompts
from coldopen.games.dtyb.mission import GOAL_LIMIT
from coldopen.games.dtyb.play import Handler, Play, Previewer, mover, public_words
from coldopen.games.dtyb.state import CONTROL, MOST_SEATS, VETERAN, Agent, Options, State
from coldopen.words import NAME_LIMIT, Who, name_of, quote

QUESTIONS: Final = {
    "control": ("Who is Control?", "Answers to", "A department that is in nobody’s budget"),
    "cover": ("What is your cover?", "Cover", "Piano tuner"),
    "line": ("What will you never do?", "Will never", "Leave someone behind"),
    "missed": ("Who would you miss?", "Would miss", "A sister who thinks I sell insurance"),
}
"""Each question, the heading of its answer, and an example."""
_BETWEEN_SCENES = "People come and go between scenes. End this one first."


def offers(state: State, options: Options, who: Who) -> Iterator[Offer]:
    if who is None and not state.over:
        yield from _comings_and_goings(state)
    if who is None or who not in state.waiting:
        return
    alone = len(state.waiting) == 1
    yield Offer(
        id="enlist",
        label="Make an agent" if alone else f"{name_of(who)}’s agent",
        confirm="Enlist",
        detail="Every box may be left empty.",
        inputs=(
            public_words("name", "The agent’s name", NAME_LIMIT),
            Amount(
                name="experience",
                label="Experience (1 is a rookie, 3 a legend)",
                least=1,
                most=VETERAN,
                default=VETERAN,
            ),
            *(public_words(name, q[0], GOAL_LIMIT, q[2]) for name, q in QUESTIONS.items()),
        ),
        primary=who == state.waiting[0],
        target=f"agent:{who}",
    )
    if state.veterans:
        yield _recalling(state, who, alone)
    if state.stage.name != "briefing":
        last = alone and not state.in_field
        yield Offer(
            id="stand_down",
            label="Let the mission fail" if last else f"{name_of(who)} sits out",
            detail="No agent is left." if last else "They can come back between scenes.",
            group=None if alone else Group(id="stand_down", label="Sit out"),
        )


def _recalling(state: State, who: int, alone: bool) -> Offer:
    choices = tuple(
        Choice(name=str(index), label=agent.called, detail=f"Experience {agent.rating}")
        for index, agent in enumerate(state.veterans)
    )
    return Offer(
        id="recall",
        label="Bring back an agent" if alone else f"For {name_of(who)}",
        detail="Play someone from an earlier mission.",
        inputs=(Pick(name="agent", label="Who comes back?", choices=choices, default="0"),),
        group=None if alone else Group(id="recall", label="Bring back an agent"),
    )


def _comings_and_goings(state: State) -> Iterator[Offer]:
    blocked = None if state.between_scenes else _BETWEEN_SCENES
    playing = sorted({*state.in_field, *state.waiting})
    if len(playing) > 1:
        yield Offer(
            id="sit_out",
            label="A player sits out",
            detail="Their agent waits, just as they are.",
            kind="override",
            blocked=blocked,
            inputs=(seat_pick(playing),),
        )
    if out := [seat for seat in state.seats if seat != CONTROL and seat not in playing]:
        yield Offer(
            id="rejoin",
            label="A player comes back",
            detail="They take up their agent again, or make a new one.",
            kind="override",
            blocked=blocked,
            inputs=(seat_pick(out),),
        )
    full = "There are four agents’ seats already. Hand one of them to the newcomer."
    yield Offer(
        id="join",
        label="A new player joins",
        detail="They make an agent. Opposition stays as it is.",
        kind="override",
        blocked=full if len(state.seats) >= MOST_SEATS else blocked,
        inputs=(player_name("Their name"),),
    )


def answers(agent: Agent) -> tuple[tuple[str, str], ...]:
    return tuple(
        (QUESTIONS[asked][1], quote(answer))
        for asked, answer in agent.answers.items()
        if asked in QUESTIONS
    )


def _enlist(play: Play, move: MoveRequest) -> None:
    state, seat, rating = play.state, mover(move), move.amount("experience")
    known = [*state.agents.values(), *state.fallen, *state.veterans]
    name, player = move.text("name"), state.cast.name(state.cast.seats[seat])
    if name is None and player in [agent.name for agent in state.fallen]:
        name = play.publish(prompts.stand_in("agent", len(state.fallen))[0])
    agent = Agent(
        career=f"{state.serial}.{len(known)}",
        name=name,
        rating=rating,
        exhaustion=rating - 1,
        answers={asked: text for asked in QUESTIONS if (text := move.text(asked))},
    )
    _report(play, seat, agent)


def _recall(play: Play, move: MoveRequest) -> None:
    _report(play, mover(move), play.state.veterans.pop(int(move.pick("agent"))))


def _report(play: Play, seat: int, agent: Agent) -> None:
    play.state.agents[seat], agent.seat = agent, seat
    play.state.waiting.remove(seat)
    played = f", played by {name_of(seat)}," if agent.name else ""
    play.story(f"{agent.called}{played} reports for duty with Experience {agent.rating}.")
    for heading, answer in answers(agent):
        play.story(f"{heading}: {answer}")
    progress.mustered(play)


def _preview_sitting_out(state: State, options: Options, move: MoveRequest) -> Preview:
    if int(move.pick("seat")) in state.falling:
        return Preview(refusal="Their agent is about to fall. Close the objective first.")
    return Preview()


def _sit_out(play: Play, move: MoveRequest) -> None:
    state = play.state
    seat = int(move.pick("seat")) if move.seat is None else move.seat
    if seat in state.waiting:
        state.waiting.remove(seat)
    else:
        state.agents[seat].away = True
    play.say(f"{name_of(seat)} sits out.")
    progress.mustered(play)


def _rejoin(play: Play, move: MoveRequest) -> None:
    state, seat = play.state, int(move.pick("seat"))
    if seat in state.agents:
        state.agents[seat].away = False
    else:
        state.waiting.append(seat)
    play.say(f"{name_of(seat)} is back.")
    progress.mustered(play)


def _join(play: Play, move: MoveRequest) -> None:
    seat = play.state.cast.add_seat(move.required_text("name"))
    play.state.waiting.append(seat)
    play.say(f"{name_of(seat)} joins the table.")


MOVES: dict[str, Handler] = {
    "enlist": _enlist,
    "recall": _recall,
    "stand_down": _sit_out,
    "sit_out": _sit_out,
    "rejoin": _rejoin,
    "join": _join,
}
PREVIEWS: dict[str, Previewer] = {"sit_out": _preview_sitting_out}
