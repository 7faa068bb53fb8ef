"""Objectives and their scenes."""

from collections.abc import Iterator
from typing import Final, Literal

from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Group, Input, Offer, Pick, Preview, Words, public_words
from coldopen.games.dtyb import news, plan, progress
from coldopen.games.dtyb.mission import GOAL_LIMIT, THREAT_LIMIT
from coldopen.games.dtyb.state import CONTROL, Closing, Entry, Move, News, Objective, Outcome
from coldopen.words import TextId, only, quote

_CONTACT: Final = "Get in touch with Control"
_INITIATIVE = Group(id="initiative", label="The agents decide")
_ORDERS = Group(id="orders", label="Give orders")
_UNSTATED = "Follow the trail"
_CLOSINGS = (
    Choice(name="achieved", label="Achieved", detail="It leads where everyone expected."),
    Choice(name="twist", label="With the planned twist", detail="Reads out the one on the desk."),
    Choice(name="own_twist", label="With another twist", detail="Control tells what is amiss."),
    Choice(name="dead_end", label="At a dead end", detail="The trail goes cold. Use it rarely."),
    Choice(name="averted", label="The Threat is averted", detail="This ends the mission."),
)


class StateThreat(Move):
    threat: TextId | None

    def words(self) -> Words:
        example, now = "A stolen satellite key goes to auction on Friday.", quote(self.state.threat)
        return public_words("threat", "The Threat", THREAT_LIMIT, example, now)

    def play(self) -> None:
        unstated = "Something dangerous has been stolen."
        self.state.threat = self.threat or self.state.threat or self.game.keep(unstated)
        self.game.narrate("threat", words=quote(self.state.threat))


class NameThreat(StateThreat, id="threat", at="briefing"):
    def offers(self) -> Iterator[Offer]:
        label, detail = "Name the Threat", "When in doubt, something dangerous has been stolen."
        if not self.state.threat:
            yield Offer(
                id=self.id, label=label, detail=detail, inputs=(self.words(),), primary=True
            )


class Avert(Move, id="avert", at="orders"):
    """Closing an objective is public, so only here can Control be told that it was the last."""

    def offers(self) -> Iterator[Offer]:
        if self.state.plan_is_played:
            yield Offer(
                id=self.id,
                label="The Threat is averted",
                detail="That was the last objective of your plan. This ends the mission.",
                confirm="End the mission",
                secret=True,
                group=_ORDERS,
                primary=True,
            )

    def play(self) -> None:
        progress.end(self.game, averted=True)


class GiveOrders(Move, id="orders", at=("briefing", "orders")):
    entry: int | None = None
    goal: TextId | None

    def offers(self) -> Iterator[Offer]:
        inputs: list[Input] = [public_words("goal", "The objective", GOAL_LIMIT)]
        if ahead := self.state.unused("objective"):
            choices = (Choice(name=str(entry.key), label=quote(entry.text)) for entry in ahead)
            other = {"label": "Or write other orders", "instead_of": "entry"}
            which = Pick.first("entry", "Which objective comes next?", choices)
            inputs = [which, inputs[0].model_copy(update=other)]
        if self.state.threat or self.state.step == "orders":
            yield Offer(
                id=self.id,
                label="Write more orders" if self.state.plan_is_played else "Reveal the objective",
                detail="The table learns the objective, and none of your notes.",
                inputs=tuple(inputs),
                secret=True,
                group=_ORDERS,
                primary=True,
            )

    def _planned(self) -> Entry | None:
        return None if self.goal else self.state.entry(self.entry)

    def preview(self) -> Preview:
        return Preview(lines=plan.notes_on(self._planned()))

    def play(self) -> None:
        game, entry = self.game, self._planned()
        if entry:
            self.state.used.append(entry.key)
            game.disclose(entry.text, entry.place)
        goal = self.goal or (entry.text if entry else game.keep(_UNSTATED))
        planned = entry and Objective(goal, entry.key, place=entry.place, picture=entry.picture)
        progress.open_scene(game, planned or Objective(goal))
        game.say("orders", reveals=not self.goal, goal=quote(goal))
        if entry and entry.notes:
            game.say("planned_notes", to=only(CONTROL), words=quote(entry.notes))
        if entry and entry.twist:
            game.say("planned_twist", to=only(CONTROL), words=quote(entry.twist))


class Propose(Move, id="propose", at="orders", by=By.ANY_SEAT):
    goal: TextId | None = None

    def offers(self) -> Iterator[Offer]:
        goal = public_words("goal", "What will you do next?", GOAL_LIMIT, "Search the hotel room")
        detail = "Bring in anything you like, but skip no steps."
        return self.initiative("Set our own objective", detail, goal)

    def initiative(self, label: str, detail: str, *inputs: Input) -> Iterator[Offer]:
        group = _INITIATIVE
        if self.who in self.state.in_field:
            yield Offer(
                id=self.id, label=label, detail=detail, inputs=inputs, kind="aside", group=group
            )

    def play(self) -> None:
        goal = self.goal or self.game.keep(_UNSTATED)
        progress.open_scene(self.game, Objective(goal=goal))
        self.game.say("decided", goal=quote(goal))


class Contact(Propose, id="contact"):
    def offers(self) -> Iterator[Offer]:
        return self.initiative(_CONTACT, "For when you are not sure where to go.")

    def play(self) -> None:
        self.goal = self.game.keep(_CONTACT)
        super().play()


class EndScene(Move, id="end_scene", at="scene"):
    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="End the scene", detail="The objective stays open.")

    def play(self) -> None:
        progress.leave_scene(self.state)


class NextScene(Move, id="scene", at="interlude"):
    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="Start the next scene", primary=True)

    def play(self) -> None:
        progress.open_scene(self.game)


class CloseObjective(Move, id="close", at=("scene", "interlude")):
    outcome: Outcome | Literal["own_twist"]

    def offers(self) -> Iterator[Offer]:
        yield Offer(
            id=self.id,
            label="Close the objective",
            detail="However it turned out.",
            inputs=(Pick.first("outcome", "How does it close?", _CLOSINGS),),
            target="objective",
        )

    def preview(self) -> Preview:
        unless = ", unless a sacrifice prevents it" if self.state.assets_that_are("ready") else ""
        agents = (self.state.agents[seat] for seat in self.state.falling)
        falls = (f"{a.called} will {'be called in' if a.blown else 'burn out'}" for a in agents)
        return Preview(warnings=tuple(f"{fall}{unless}." for fall in falls))

    def play(self) -> None:
        game, state, how, entry = self.game, self.state, self.outcome, self.state.current_entry
        state.change_objective(outcome="twist" if how == "own_twist" else how)
        if how == "twist" and entry and entry.twist:
            game.disclose(entry.twist)
            news.announce(state, News(kind="twist", texts=[entry.twist]))
            game.narrate("twist", reveals=True, words=quote(entry.twist))
        elif how in ("twist", "own_twist"):
            game.narrate("twist", reveals=how == "twist", words="")
            news.announce(state, News(kind="twist"))
        elif how == "dead_end":
            game.narrate("dead_end")
            news.announce(state, News(kind="dead_end"))
        else:
            game.narrate("achieved")
        progress.leave_scene(state)
        state.stage = Closing(name="reckoning", averted=how == "averted")


class CloseFile(Move, id="file", at="debrief"):
    def offers(self) -> Iterator[Offer]:
        detail = "The journal stays open afterwards."
        yield Offer(id=self.id, label="Close the file", detail=detail, primary=True)

    def play(self) -> None:
        self.state.at(Closing).name = "closed"
