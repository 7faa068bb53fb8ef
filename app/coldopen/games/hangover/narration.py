"""A narrator's turn: buying elements out of a share of the pot."""

from collections.abc import Iterator
from typing import cast

from coldopen.engine.events import Told
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Choice, Offer, Pick, Preview
from coldopen.engine.rules import Turn
from coldopen.games.hangover import elements, rounds
from coldopen.games.hangover.state import BLACKOUT, Element, Kind, Link, State, Telling
from coldopen.games.hangover.table import KINDS, Table
from coldopen.words import EVERYONE, count, name_of, sentence


def too_dear(price: int, left: int) -> str | None:
    return f"Costs {price}, with only {left} left." if price > left else None


def offers(table: Table, stage: Telling) -> Iterator[Offer]:
    state, left = table.state, table.left(stage)
    for kind, noun in KINDS.items():
        earlier = kind == "scene" and state.phase == BLACKOUT
        yield Offer(
            id=f"buy:{kind}",
            label=kind.title(),
            detail="A new scene, earlier in the night" if earlier else sentence(noun),
            cost=count(table.price(kind), "chip"),
            blocked=too_dear(table.price(kind), left),
            inputs=(elements.told_words(), *elements.character_inputs(kind)),
            confirm="Tell it",
            quick=True,
            target=f"buy:{kind}",
        )
    yield _build(table, left)


def _build(table: Table, left: int) -> Offer:
    cheapest = min(KINDS, key=table.price)
    standing = elements.standing(table.state)
    blocked = too_dear(table.price(cheapest), left) if standing else "Nothing has been told yet."
    among = elements.choices(table.state, () if blocked else standing)
    ways = (
        Choice(name="and", label="Yes, and", detail="Builds on it, for nothing more"),
        Choice(name="but", label="Yes, but", detail=f"Complicates it, for {table.but_price} more"),
    )
    usual: Kind = "event" if table.price("event") <= left else cheapest
    return Offer(
        id="build",
        label="Yes, and",
        cost="Or yes, but",
        detail="Build on something already told, or complicate it",
        blocked=blocked,
        confirm="Tell it",
        key="Y",
        target="build",
        inputs=()
        if blocked
        else (
            elements.told_words(),
            Pick(name="how", label="How?", choices=ways, default="and"),
            elements.kind_pick(table, "What do you add?", usual),
            Pick(
                name="element", label="What does it build on?", choices=among, default=among[0].name
            ),
        ),
    )


def done_offer(stage: Telling) -> Offer:
    following = stage.results[stage.told + 1 :]
    detail = f"{name_of(following[0].seat)} is next" if following else "End the round"
    # Not the key that dealt the hand, nor yet the gold move: one press too many would pass a turn.
    return Offer(id="done", label="End turn", detail=detail, primary=stage.spent > 0, key="E")


def _build_price(table: Table, move: MoveRequest) -> int:
    extra = table.but_price if move.pick("how") == "but" else 0
    return table.price(cast("Kind", move.pick("kind"))) + extra


def preview_build(table: Table, stage: Telling, move: MoveRequest) -> Preview:
    price, left = _build_price(table, move), table.left(stage)
    return Preview(refusal=too_dear(price, left), cost=f"Costs {price} of your {left}")


def buy(table: Table, stage: Telling, move: MoveRequest, turn: Turn) -> None:
    kind, seat = cast("Kind", move.subject), stage.narrator
    element = Element(kind, seat, 0, move.text("words"), name=move.text("name"))
    index = tell(table.state, stage, element, table.price(kind), turn)
    if move.toggle("claim"):
        elements.claim(table.state, index, seat, turn)


def build(table: Table, stage: Telling, move: MoveRequest, turn: Turn) -> None:
    kind, link = cast("Kind", move.pick("kind")), cast("Link", move.pick("how"))
    parent = elements.picked(move.pick("element"))
    element = Element(kind, stage.narrator, 0, move.text("words"), link, parent)
    tell(table.state, stage, element, _build_price(table, move), turn)


def tell(state: State, stage: Telling, element: Element, price: int, turn: Turn) -> int:
    """Pay for an element and put it in the open scene, which it may have opened itself."""
    if element.kind == "scene":
        rounds.open_scene(state, turn)
    stage.spent += price
    state.elements.append(element._replace(scene=len(state.scenes) - 1))
    index = len(state.elements) - 1
    line = f"{name_of(element.seat)} tells {KINDS[element.kind]} ({elements.number(index)})."
    turn.emit(
        Told(
            audience=EVERYONE,
            seat=element.seat,
            text=element.text,
            label=elements.label(element),
            element=elements.number(index),
            line="" if element.text else line,
        )
    )
    return index


def begin(state: State, stage: Telling) -> None:
    stage.name, stage.spent, state.fresh = "telling", 0, len(state.elements)


def finish(table: Table, stage: Telling, turn: Turn) -> None:
    table.state.stacks[stage.narrator] += stage.results[stage.told].share
    stage.told += 1
    begin(table.state, stage)
    if stage.told == len(stage.results):
        rounds.end_round(table, turn)
