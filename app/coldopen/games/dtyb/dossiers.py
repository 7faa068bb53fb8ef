"""Dossiers: making an agent, bringing one back, and players who come and go."""

from collections.abc import Iterator
from typing import Literal

from coldopen.engine import seating
from coldopen.engine.moves import By
from coldopen.engine.offers import Amount, Choice, Group, Offer, Pick, Preview, public_words
from coldopen.games.dtyb import progress, prompts
from coldopen.games.dtyb.mission import GOAL_LIMIT, Mission
from coldopen.games.dtyb.options import Options
from coldopen.games.dtyb.pieces import QUESTIONS
from coldopen.games.dtyb.state import (
    LIVE,
    MOST_SEATS,
    VETERAN,
    Agent,
    Context,
    Move,
    State,
)
from coldopen.words import NAME_LIMIT, TextId, name_of, quote

NAMELESS = "An agent with no name"
"""One whose name was struck."""


class _Muster(Move, at=LIVE, by=By.ANY_SEAT):
    """All fill in their forms at once, so nobody’s dossier may change with another’s."""

    @property
    def owing(self) -> bool:
        return self.who in (*self.state.waiting, *self.state.arriving)

    @property
    def alone(self) -> bool:
        return self.state.waiting == [self.who] and not self.state.arriving

    @property
    def kind(self) -> Literal["advance", "aside"]:
        return "advance" if self.who in self.state.waiting else "aside"


class Enlist(_Muster, id="enlist"):
    name: TextId | None
    experience: int
    control: TextId | None
    cover: TextId | None
    line: TextId | None
    missed: TextId | None

    def offers(self) -> Iterator[Offer]:
        if not self.owing:
            return
        label = "Experience (1 is a rookie, 3 a legend)"
        yield Offer(
            id=self.id,
            label=f"Make {name_of(self.mover)}’s agent",
            confirm="Enlist",
            detail="Every box may be left empty.",
            inputs=(
                public_words("name", "The agent’s name", NAME_LIMIT),
                Amount(name="experience", label=label, least=1, most=VETERAN, default=VETERAN),
                *(public_words(name, q[0], GOAL_LIMIT, q[2]) for name, q in QUESTIONS.items()),
            ),
            kind=self.kind,
            primary=self.who in self.state.waiting,
            target=f"agent:{self.who}",
        )

    def play(self) -> None:
        state, name = self.state, self.name
        player = state.cast.name(state.cast.seats[self.mover])
        if name is None and player in [agent.name for agent in state.fallen]:
            name = self.game.keep(prompts.stand_in("agent", len(state.fallen))[0])
        career = f"{state.serial}.{len(state.agents) + len(state.fallen) + len(state.veterans)}"
        given = {asked: text for asked in QUESTIONS if (text := getattr(self, asked))}
        report(self.game, self.mover, Agent.fresh(career, name, self.experience, given))


class Recall(_Muster, id="recall"):
    agent: int

    def offers(self) -> Iterator[Offer]:
        label = "Bring back an agent"
        if veterans := [
            Choice(name=str(n), label=quote(a.name, NAMELESS), detail=f"Experience {a.rating}")
            for n, a in enumerate(self.state.veterans if self.owing else ())
        ]:
            yield Offer(
                id=self.id,
                label=f"{label} for {name_of(self.mover)}",
                detail="Play someone from an earlier mission.",
                inputs=(Pick.first("agent", "Who comes back?", veterans),),
                kind=self.kind,
                group=Group(id=self.id, label=label),
            )

    def play(self) -> None:
        report(self.game, self.mover, self.state.veterans.pop(self.agent))


def report(game: Context, seat: int, agent: Agent) -> None:
    game.state.agents[seat], agent.seat = agent, seat
    _excuse(game.state, seat)
    key, player = agent.career, name_of(seat)
    game.narrate(
        "enlists", character=key, name=agent.called, player=player, experience=agent.rating
    )
    for question in filter(QUESTIONS.get, agent.answers):
        words = quote(agent.answers[question])
        game.narrate("answers", character=key, question=question, words=words)
    progress.count_heads(game)


def _excuse(state: State, seat: int) -> None:
    state.waiting = [other for other in state.waiting if other != seat]
    state.arriving = [other for other in state.arriving if other != seat]


def _too_soon(state: State) -> str | None:
    wait = "People come and go between scenes. End this one first."
    return None if state.between_scenes else wait


class SitOut(seating.SitOut[State, Options, Mission], id="sit_out", at=LIVE):
    def offers(self) -> Iterator[Offer]:
        detail, playing = "Their agent waits, just as they are.", self.state.playing
        if len(playing) > 1:
            yield self.offer("A player sits out", detail, playing, _too_soon(self.state))

    def preview(self) -> Preview:
        refusal = "Their agent is about to fall. Close the objective first."
        return Preview(refusal=refusal if self.seat in self.state.falling else None)

    def play(self) -> None:
        super().play()
        _excuse(self.state, self.seat)
        progress.count_heads(self.game)


class StandDown(_Muster, id="stand_down", at=("muster", "orders", "interlude")):
    def offers(self) -> Iterator[Offer]:
        last = len(self.state.playing) == 1
        if self.owing and self.state.stage.name != "briefing":
            yield Offer(
                id=self.id,
                label="Let the mission fail" if last else f"{name_of(self.mover)} sits out",
                detail="No agent is left." if last else "They can come back between scenes.",
                kind=self.kind,
                group=None if self.alone else Group(id=self.id, label="Sit out"),
                place="bar" if last or self.who in self.state.waiting else "menu",
            )

    def play(self) -> None:
        leaving = SitOut(self.game, None)
        leaving.seat = self.mover
        leaving.play()


class Rejoin(seating.ComeBack[State, Options, Mission], id="rejoin", at=LIVE):
    def offers(self) -> Iterator[Offer]:
        detail = "They take up their agent again, or make a new one."
        if out := [seat for seat in self.state.seats[1:] if seat not in self.state.playing]:
            yield self.offer("A player comes back", detail, out, _too_soon(self.state))

    def play(self) -> None:
        super().play()
        if self.seat not in self.state.agents:
            self.state.arriving.append(self.seat)
        progress.count_heads(self.game)


class Join(seating.Join[State, Options, Mission], id="join", at=LIVE):
    def offers(self) -> Iterator[Offer]:
        full = "There are four agents’ seats already. Hand one of them to the newcomer."
        blocked = full if len(self.state.seats) >= MOST_SEATS else None
        detail = "Play goes on while they make an agent."
        yield self.offer("A new player joins", detail, blocked)

    def play(self) -> None:
        super().play()
        self.state.arriving.append(self.state.seats[-1])
