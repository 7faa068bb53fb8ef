"""Story elements: how they are named and chosen, what rests on what, and whose characters are."""

from collections.abc import Iterable, Iterator
from typing import Final

from coldopen.engine.events import Told
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Choice, Input, Offer, Pick, Toggle, Words
from coldopen.engine.rules import Turn
from coldopen.games.hangover.state import WAKING, Element, Kind, State
from coldopen.games.hangover.table import KINDS, Table
from coldopen.words import EVERYONE, NAME_LIMIT, name_of, quote, sentence

CLUES: Final[dict[Kind, str]] = {
    "place": "the location",
    "character": "a person",
    "detail": "an object",
}
LINKS: Final = {"": "", "and": "Yes, and", "but": "Yes, but", "no": "No, but"}


def number(index: int) -> str:
    """What the table calls an element, so that one told without words can still be pointed at."""
    return f"#{index + 1}"


def noun(element: Element) -> str:
    return (CLUES if element.scene == WAKING else KINDS)[element.kind]


def words(element: Element) -> str:
    return quote(element.text or element.name, sentence(noun(element)))


def label(element: Element) -> str:
    """The heading of an element's passage in the journal."""
    return " · ".join(filter(None, (LINKS[element.link], element.kind.title())))


def standing(state: State) -> list[int]:
    """The newest first."""
    return [index for index, told in enumerate(state.elements) if not told.fallen][::-1]


def resting_on(state: State, target: int) -> list[int]:
    """Every standing element that builds on this one, all the way down."""
    children: dict[int | None, list[int]] = {}
    for index, element in enumerate(state.elements):
        if not element.fallen:
            children.setdefault(element.parent, []).append(index)
    found = list(children.get(target, ()))
    for index in found:
        found += children.get(index, ())
    return sorted(found)


def choices(state: State, indices: Iterable[int], on_table: bool = True) -> tuple[Choice, ...]:
    return tuple(
        Choice(
            name=str(index + 1),
            label=f"{number(index)} {words(state.elements[index])}",
            detail=f"{name_of(state.elements[index].seat)}’s {state.elements[index].kind}",
            target=f"element:{index + 1}" if on_table else "",
        )
        for index in indices
    )


def picked(name: str) -> int:
    return int(name) - 1


def kind_pick(table: Table, question: str, default: Kind) -> Pick:
    kinds = tuple(
        Choice(name=kind, label=f"{kind.title()} · {table.price(kind)}") for kind in KINDS
    )
    return Pick(name="kind", label=question, choices=kinds, default=default)


def told_words(question: str = "What is told? (optional)") -> Words:
    return Words(name="words", label=question, audience=EVERYONE, passage=True)


def character_inputs(kind: Kind) -> tuple[Input, ...]:
    if kind != "character":
        return ()
    return (
        Words(name="name", label="Their name (optional)", audience=EVERYONE, limit=NAME_LIMIT),
        Toggle(name="claim", label="Claim them: only I say what they do"),
    )


def characters(state: State) -> list[int]:
    return [index for index, told in enumerate(state.elements) if told.kind == "character"]


def cast_name(state: State, index: int) -> str:
    element = state.elements[index]
    return quote(element.name or element.text, f"Character {number(index)}")


def claim_offers(state: State, seat: int) -> Iterator[Offer]:
    """A character can be claimed until the turn in which it came in is over."""
    for index, element in enumerate(state.elements[state.fresh :], state.fresh):
        free = element.owner is None and not element.fallen
        if element.kind == "character" and element.seat == seat and free:
            yield Offer(
                id=f"claim:{index + 1}",
                label=f"Claim character {number(index)}",
                detail=f"Only {name_of(seat)} will say what they do",
                kind="aside",
                target=f"cast:{index + 1}",
            )


def claim(state: State, index: int, owner: int | None, turn: Turn) -> None:
    state.elements[index] = state.elements[index]._replace(owner=owner)
    who = "Anyone may say" if owner is None else f"Only {name_of(owner)} says"
    just_in = index == len(state.elements) - 1
    unnamed = "this character" if just_in else f"“{cast_name(state, index)}”"
    turn.say(f"{who} what {quote(state.elements[index].name, unnamed)} does.")


def caption_offers(state: State, scene: int) -> Iterator[Offer]:
    """Whoever types can catch up with what was bought in a hurry, while its scene is open."""
    bare = [
        index
        for index in standing(state)
        if state.elements[index].scene == scene and state.elements[index].text is None
    ]
    if bare:
        among = choices(state, bare, on_table=False)
        yield Offer(
            id="caption",
            label="Add words",
            detail="Write down something that was only said aloud",
            kind="aside",
            key="W",
            inputs=(
                Words(
                    name="words",
                    label="What was told?",
                    audience=EVERYONE,
                    required=True,
                    passage=True,
                ),
                Pick(name="element", label="Which element?", choices=among, default=among[0].name),
            ),
        )


def caption(state: State, move: MoveRequest, turn: Turn) -> None:
    index, text = picked(move.pick("element")), move.required_text("words")
    told = state.elements[index] = state.elements[index]._replace(text=text)
    name = number(index)
    turn.emit(Told(audience=EVERYONE, seat=told.seat, text=text, label=label(told), element=name))
