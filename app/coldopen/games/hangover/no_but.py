"""“No, but”: name an element, weigh what falls with it, and put that to the table."""

from collections.abc import Iterator, Sequence

from coldopen.engine.events import Arg, Cancelled
from coldopen.engine.offers import Input, Offer, Pick, PickSome, Preview
from coldopen.games.hangover import elements, narration, prices
from coldopen.games.hangover.elements import Numbered, number
from coldopen.games.hangover.state import (
    Context,
    Element,
    Kind,
    Move,
    Proposal,
    State,
    Telling,
)
from coldopen.words import EVERYONE, TextId, listed, name_of


def price(game: Context, proposal: Proposal) -> int:
    falls = sum(prices.fall_price(game, index) for index in proposal.falling)
    return falls + prices.price(game, proposal.kind)


def bill(game: Context, proposal: Proposal) -> tuple[str, ...]:
    """The price, item by item."""
    lines = [
        f"{game.state.elements[n].kind.title()} {number(n)} falls: {prices.fall_price(game, n)}"
        for n in proposal.falling
    ]
    if proposal.tied:
        lines.append(f"{listed(map(number, proposal.tied))} tied back in: 0")
    return (*lines, f"The new {proposal.kind}: {prices.price(game, proposal.kind)}")


def spared(state: State, proposal: Proposal) -> str:
    """What builds directly on something that falls, yet neither falls nor is tied back."""
    left = sorted(set(elements.standing(state)) - {*proposal.falling, *proposal.tied})
    falling = set(proposal.falling)
    return listed(number(n) for n in left if falling.intersection(state.elements[n].parents))


def blocked(game: Context) -> str | None:
    if not (among := targets(game.state)):
        return "Nobody else has told anything that can be cancelled."
    told = game.state.elements
    one_of_each_kind = {told[target].kind: target for target in among}.values()
    return prices.too_dear(game, min(_least(game, target) for target in one_of_each_kind))


def targets(state: State) -> list[int]:
    narrator, told = state.at(Telling).narrator, state.elements
    return [index for index in elements.of_the_night(state) if told[index].seat != narrator]


def at_risk(state: State) -> list[int]:
    """Whatever was told after the target could fall with it. What rests on it comes first."""
    if (opened := state.at(Telling).proposal) is None:
        return []
    later = {index for index in elements.of_the_night(state) if index > opened.target}
    return [*opened.falls, *sorted(later - set(opened.falls))]


def _least(game: Context, target: int) -> int:
    """The price if everything that rests on the target is tied back in."""
    return prices.fall_price(game, target) + prices.price(game, prices.cheapest(game))


def _weighed(game: Context, proposal: Proposal, needed: int, warning: str) -> Preview:
    return Preview(
        refusal=prices.too_dear(game, needed),
        cost=f"Costs {price(game, proposal)} of your {prices.left(game)}",
        lines=bill(game, proposal),
        warnings=(warning,) if warning else (),
        answers=elements.words(game.state.elements[proposal.target]),
        marks={elements.target(index): fate for index, fate in proposal.fates.items()},
    )


class NoBut(Move, id="no_but", at="telling"):
    element: Numbered

    def offers(self) -> Iterator[Offer]:
        why_not = blocked(self.game)
        among = elements.choices(self.state, () if why_not else targets(self.state))
        yield Offer(
            id=self.id,
            label="No, but",
            detail="Cancel another player’s element. You will see the full price before it stands",
            blocked=why_not,
            cost="Cancel one",
            confirm="Next",
            target=self.id,
            inputs=() if why_not else (Pick.first("element", "What did not happen?", among),),
        )

    def _proposal(self) -> Proposal:
        falls = elements.resting_on(self.state, self.element)
        return Proposal(target=self.element, falls=falls, kind=prices.cheapest(self.game))

    def preview(self) -> Preview:
        proposal, least = self._proposal(), _least(self.game, self.element)
        warning = f"Tie the rest back in and it costs {least}." if proposal.falls else ""
        return _weighed(self.game, proposal, least, warning)

    def play(self) -> None:
        self.state.at(Telling).name, self.state.at(Telling).proposal = "weighing", self._proposal()


class Propose(Move, id="propose", at="weighing"):
    words: TextId | None
    kind: Kind
    falls: Sequence[Numbered] = ()
    tied: Sequence[Numbered] = ()

    def offers(self) -> Iterator[Offer]:
        state, opened = self.state, self.state.at(Telling).pending
        inputs: list[Input] = [
            elements.told_words("What happened instead? (optional)"),
            elements.kind_pick(self.game, "What takes its place?", opened.kind),
        ]
        if later := at_risk(state):
            label, most = "What makes no sense without it?", len(later)
            among, usual = elements.choices(state, later), tuple(str(n + 1) for n in opened.falls)
            inputs += [PickSome(name="falls", label=label, choices=among, most=most, default=usual)]
            label = "Which of those does your version tie back in? They stand, for free"
            among = elements.choices(state, later, target="")
            inputs += [PickSome(name="tied", label=label, choices=among, most=most)]
        yield Offer(
            id=self.id,
            about=number(opened.target),
            label="Put it to the table",
            detail="Say what happened instead, and choose whatever else falls",
            primary=True,
            inputs=tuple(inputs),
        )

    def _proposal(self) -> Proposal:
        target, tied = self.state.at(Telling).pending.target, sorted(self.tied)
        falls = sorted(set(self.falls) - set(tied))
        return Proposal(target=target, falls=falls, tied=tied, kind=self.kind, text=self.words)

    def preview(self) -> Preview:
        proposal = self._proposal()
        loose = spared(self.state, proposal)
        warning = loose and f"Left standing on something that falls: {loose}."
        return _weighed(self.game, proposal, price(self.game, proposal), warning)

    def play(self) -> None:
        self.state.at(Telling).name, self.state.at(Telling).proposal = "verdict", self._proposal()


class Withdraw(Move, id="withdraw", at="weighing"):
    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="Let it stand", detail="This costs nothing", kind="aside")

    def play(self) -> None:
        self.state.at(Telling).settle()


class Accept(Move, id="accept", at="verdict"):
    def offers(self) -> Iterator[Offer]:
        stage = self.state.at(Telling)
        cost = f"{name_of(stage.narrator)} spends {price(self.game, stage.pending)}"
        yield Offer(id=self.id, label="The table accepts", cost=cost, primary=True)

    def play(self) -> None:
        game, state, seat = self.game, self.state, self.state.at(Telling).narrator
        proposal = self.state.at(Telling).settle()
        cost, names = price(game, proposal), tuple(map(number, proposal.falling))
        for index in proposal.falling:
            state.change_element(index, fallen=True)
        fallen = tuple(index + 1 for index in proposal.falling)
        args: dict[str, Arg] = {"player": name_of(seat), "cost": cost, "fallen": fallen}
        game.emit(Cancelled(audience=EVERYONE, key="no_but", args=args, elements=names))
        replacement = Element(kind=proposal.kind, seat=seat, text=proposal.text, link="no")
        parent = narration.tell(game, replacement, cost, replaces=proposal.target)
        for index in proposal.tied:
            others = [n for n in state.elements[index].parents if n not in proposal.fates]
            state.change_element(index, parents=(parent, *others))


class Refuse(Move, id="refuse", at="verdict"):
    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="The table refuses", cost="Nothing is spent")

    def play(self) -> None:
        seat, text = self.state.at(Telling).narrator, self.state.at(Telling).settle().text
        self.game.say("refused", player=name_of(seat))
        if text is not None:  # its words stay in the journal, crossed out
            self.game.tell("refused_words", seat, text, "No, but (refused)", f"refused {text}")
            self.game.emit(Cancelled(audience=EVERYONE, elements=(f"refused {text}",)))
