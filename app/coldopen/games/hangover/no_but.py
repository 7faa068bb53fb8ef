"""“No, but”: name an element, weigh what falls with it, and put that to the table."""

from collections.abc import Iterator
from typing import cast

from coldopen.engine.events import Cancelled, Told
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Offer, Pick, PickSome, Preview
from coldopen.engine.rules import Turn
from coldopen.games.hangover import elements, narration
from coldopen.games.hangover.elements import number, picked
from coldopen.games.hangover.state import WAKING, Element, Kind, Proposal, State, Telling
from coldopen.games.hangover.table import KINDS, Table
from coldopen.words import EVERYONE, count, listed, name_of


def _cheapest(table: Table) -> Kind:
    return min(KINDS, key=table.price)


def _least(table: Table, target: int) -> int:
    """The price if everything that rests on the target is tied back in."""
    return table.fall_price(target) + table.price(_cheapest(table))


def price(table: Table, proposal: Proposal) -> int:
    falling = (proposal.target, *proposal.falls)
    return sum(map(table.fall_price, falling)) + table.price(proposal.kind)


def bill(table: Table, proposal: Proposal) -> tuple[str, ...]:
    """The price, item by item."""
    state = table.state
    lines = [
        f"{state.elements[index].kind.title()} {number(index)} falls: {table.fall_price(index)}"
        for index in (proposal.target, *proposal.falls)
    ]
    if proposal.tied:
        lines.append(f"{listed(map(number, proposal.tied))} tied back in: 0")
    return (*lines, f"The new {proposal.kind}: {table.price(proposal.kind)}")


def opening_offer(table: Table, stage: Telling) -> Offer:
    state = table.state
    targets = [
        index
        for index in elements.standing(state)
        if state.elements[index].seat != stage.narrator and state.elements[index].scene != WAKING
    ]
    blocked: str | None = "Nobody else has told anything that can be cancelled."
    if targets:
        blocked = narration.too_dear(min(_least(table, t) for t in targets), table.left(stage))
    among = elements.choices(state, () if blocked else targets)
    question = "What did not happen?"
    return Offer(
        id="no_but",
        label="No, but",
        detail="Cancel another player’s element. You will see the full price before it stands",
        blocked=blocked,
        cost="Cancel one",
        confirm="Next",
        key="N",
        target="no_but",
        inputs=()
        if blocked
        else (Pick(name="element", label=question, choices=among, default=among[0].name),),
    )


def preview_opening(table: Table, stage: Telling, move: MoveRequest) -> Preview:
    proposal = _opened(table, move)
    least = _least(table, proposal.target)
    return Preview(
        refusal=narration.too_dear(least, table.left(stage)),
        cost=f"Costs {price(table, proposal)} of your {table.left(stage)}",
        lines=bill(table, proposal),
        warnings=(f"Tie the rest back in and it costs {least}.",) if proposal.falls else (),
    )


def _opened(table: Table, move: MoveRequest) -> Proposal:
    target = picked(move.pick("element"))
    falls = elements.resting_on(table.state, target)
    return Proposal(target=target, falls=falls, kind=_cheapest(table))


def weighing_offers(table: Table, proposal: Proposal) -> Iterator[Offer]:
    state = table.state
    later = {
        index
        for index in elements.standing(state)
        if index > proposal.target and state.elements[index].scene != WAKING
    }
    at_risk = [*proposal.falls, *sorted(later - set(proposal.falls))]
    lists = (
        PickSome(
            name="falls",
            label="What makes no sense without it?",
            choices=elements.choices(state, at_risk),
            most=len(at_risk),
            default=tuple(str(index + 1) for index in proposal.falls),
        ),
        PickSome(
            name="tied",
            label="Which of those does your version tie back in? They stand, for free",
            choices=elements.choices(state, at_risk, on_table=False),
            most=len(at_risk),
        ),
    )
    yield Offer(
        id="propose",
        about=number(proposal.target),
        label="Put it to the table",
        detail="Say what happened instead, and choose whatever else falls",
        primary=True,
        inputs=(
            elements.told_words("What happened instead? (optional)"),
            elements.kind_pick(table, "What takes its place?", proposal.kind),
            *(lists if at_risk else ()),
        ),
    )
    yield Offer(id="withdraw", label="Let it stand", detail="This costs nothing", kind="aside")


def _proposed(proposal: Proposal, move: MoveRequest) -> Proposal:
    tied = sorted(map(picked, move.picks("tied")))
    return Proposal(
        target=proposal.target,
        falls=sorted(set(map(picked, move.picks("falls"))) - set(tied)),
        tied=tied,
        kind=cast("Kind", move.pick("kind")),
        text=move.text("words"),
    )


def spared(state: State, proposal: Proposal) -> list[int]:
    """What builds directly on something that falls, yet neither falls nor is tied back."""
    falling = {proposal.target, *proposal.falls}
    return [
        index
        for index in sorted(elements.standing(state))
        if state.elements[index].parent in falling and index not in (*falling, *proposal.tied)
    ]


def preview_proposal(table: Table, stage: Telling, opened: Proposal, move: MoveRequest) -> Preview:
    proposal, left = _proposed(opened, move), table.left(stage)
    loose = listed(map(number, spared(table.state, proposal)))
    return Preview(
        refusal=narration.too_dear(price(table, proposal), left),
        cost=f"Costs {price(table, proposal)} of your {left}",
        lines=bill(table, proposal),
        warnings=(f"Left standing on something that falls: {loose}.",) if loose else (),
    )


def verdict_offers(table: Table, stage: Telling, proposal: Proposal) -> Iterator[Offer]:
    cost = f"{name_of(stage.narrator)} spends {price(table, proposal)}"
    yield Offer(id="accept", label="The table accepts", cost=cost, primary=True, key="A")
    yield Offer(id="refuse", label="The table refuses", cost="Nothing is spent", key="R")


def play(table: Table, stage: Telling, move: MoveRequest, turn: Turn) -> None:
    proposal = stage.proposal
    if proposal is None:
        stage.name, stage.proposal = "weighing", _opened(table, move)
    elif move.verb == "propose":
        stage.name, stage.proposal = "verdict", _proposed(proposal, move)
    else:
        stage.name, stage.proposal = "telling", None
        if move.verb == "accept":
            _accept(table, stage, proposal, turn)
        elif move.verb == "refuse":
            turn.say(f"The table refuses {name_of(stage.narrator)}’s “No, but”.")
            _keep_refused(stage, proposal, turn)


def _keep_refused(stage: Telling, proposal: Proposal, turn: Turn) -> None:
    """Its words stay in the journal, crossed out."""
    if proposal.text is not None:
        name, seat, label = f"refused {proposal.text}", stage.narrator, "No, but (refused)"
        turn.emit(
            Told(audience=EVERYONE, seat=seat, text=proposal.text, label=label, element=name),
            Cancelled(audience=EVERYONE, elements=(name,)),
        )


def _accept(table: Table, stage: Telling, proposal: Proposal, turn: Turn) -> None:
    state, cost = table.state, price(table, proposal)
    falling = (proposal.target, *proposal.falls)
    for index in falling:
        state.elements[index] = state.elements[index]._replace(fallen=True)
    names = tuple(map(number, falling))
    gone = count(len(names), "element")
    line = f"{name_of(stage.narrator)} says “No, but” and spends {cost} to cancel {gone}."
    turn.emit(Cancelled(audience=EVERYONE, elements=names, line=line))
    replacement = Element(proposal.kind, stage.narrator, 0, proposal.text, "no")
    parent = narration.tell(state, stage, replacement, cost, turn)
    for index in proposal.tied:
        state.elements[index] = state.elements[index]._replace(parent=parent)
