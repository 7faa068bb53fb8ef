"""Story elements: how they are named and chosen, what rests on what, and whose characters are."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Final

from pydantic import AfterValidator

from coldopen.engine.model import reused
from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Input, Offer, Pick, Toggle, Words, public_words
from coldopen.games.hangover.prices import price
from coldopen.games.hangover.state import CLUES, KINDS, WAKING, Context, Element, Kind, Move, State
from coldopen.words import NAME_LIMIT, TextId, name_of, quote, sentence

Numbered = Annotated[int, AfterValidator(lambda number: number - 1)]
"""An element's index, which a move gives as its number."""
_TOLD_AT: Final = ("telling", "clues", "awake")
LINKS: Final = {"": "", "and": "Yes, and", "but": "Yes, but", "no": "No, but"}


def number(index: int) -> str:
    """What the table calls an element, so that one told without words can still be pointed at."""
    return f"#{index + 1}"


def target(index: int) -> str:
    return f"element:{index + 1}"


def noun(element: Element) -> str:
    return (CLUES if element.scene == WAKING else KINDS)[element.kind]


def words(element: Element) -> str:
    return quote(element.text or element.name, sentence(noun(element)))


def label(element: Element) -> str:
    """The heading of an element's passage in the journal."""
    clue = f"Clue: {noun(element)}" if element.scene == WAKING else ""
    parts = LINKS[element.link], clue or element.kind.title(), quote(element.name)
    return " · ".join(filter(None, parts))


def standing(state: State) -> list[int]:
    """The newest first."""
    return [index for index, told in enumerate(state.elements) if not told.fallen][::-1]


def of_the_night(state: State) -> list[int]:
    """Those that stand, but for the clues. The newest first."""
    told = enumerate(state.elements)
    return [index for index, one in told if not one.fallen and one.scene != WAKING][::-1]


def resting_on(state: State, target: int) -> list[int]:
    """Every standing element that builds on this one, all the way down."""
    children: dict[int, list[int]] = {}
    for index in standing(state):
        for parent in state.elements[index].parents:
            children.setdefault(parent, []).append(index)
    found = [target]
    for index in found:
        found += [child for child in children.get(index, ()) if child not in found]
    return sorted(found[1:])


def choices(state: State, indices: Iterable[int], target: str = "element") -> tuple[Choice, ...]:
    """`target` is what the table calls them. With none, a click does not choose them."""
    told = state.elements
    return tuple([_choice(index, told[index], target) for index in indices])


@reused
def _choice(index: int, element: Element, target: str) -> Choice:
    return Choice(
        name=str(index + 1),
        label=f"{number(index)} {words(element)}",
        detail=f"{name_of(element.seat)}’s {element.kind}",
        target=target and f"{target}:{index + 1}",
    )


def kind_pick(game: Context, question: str, default: Kind) -> Pick:
    kinds = (Choice(name=kind, label=f"{kind.title()} · {price(game, kind)}") for kind in KINDS)
    return Pick(name="kind", label=question, choices=tuple(kinds), default=default)


def told_words(question: str = "What is told? (optional)") -> Words:
    return public_words("words", question, passage=True)


@reused
def character_inputs(kind: Kind) -> tuple[Input, ...]:
    name = public_words("name", "Their name (optional)", NAME_LIMIT)
    own = Toggle(name="claim", label="Claim them: only I say what they do")
    return (name, own) if kind == "character" else ()


def characters(state: State) -> list[int]:
    return [index for index, told in enumerate(state.elements) if told.kind == "character"]


def cast_name(index: int, element: Element) -> str:
    return quote(element.name or element.text, f"Character {number(index)}")


def claim(game: Context, index: int, owner: int | None) -> None:
    element, just_in = game.state.elements[index], index == len(game.state.elements) - 1
    game.state.change_element(index, owner=owner)
    name = quote(element.name, "this character" if just_in else f"“{cast_name(index, element)}”")
    if owner is None:
        game.say("unclaimed", name=name, number=index + 1)
    else:
        game.say("claimed", name=name, number=index + 1, player=name_of(owner))


def claimable(state: State) -> list[int]:
    """A character can be claimed until the turn in which it came in is over."""
    new = enumerate(state.elements[state.fresh :], state.fresh) if state.step in _TOLD_AT else ()
    return [n for n, one in new if one.kind == "character" and one.owner is None and not one.fallen]


class Claim(Move, id="claim:{element}", at=_TOLD_AT, by=By.ANY_SEAT):
    element: Numbered

    def offers(self) -> Iterator[Offer]:
        for index in claimable(self.state):
            if self.state.elements[index].seat == self.who:
                yield Offer(
                    id=self.id_for(index + 1),
                    label=f"Claim character {number(index)}",
                    detail=f"Only {name_of(self.mover)} will say what they do",
                    kind="aside",
                    target=f"cast:{index + 1}",
                )

    def play(self) -> None:
        claim(self.game, self.element, self.who)


class Caption(Move, id="caption", at=_TOLD_AT, by=By.TABLE):
    """Whoever types can catch up with what was bought in a hurry, while its scene is open."""

    words: TextId
    element: Numbered

    def offers(self) -> Iterator[Offer]:
        state, told = self.state, self.state.elements
        scene = len(state.scenes) - 1 if state.step == "telling" else WAKING
        if bare := [n for n in standing(state) if told[n].scene == scene and told[n].text is None]:
            said = public_words("words", "What was told?", required=True, passage=True)
            which = Pick.first("element", "Which element?", choices(state, bare, target=""))
            yield Offer(
                id=self.id,
                label="Add words",
                detail="Write down something that was only said aloud",
                kind="aside",
                inputs=(said, which),
            )

    def play(self) -> None:
        told = self.state.elements[self.element]
        self.state.change_element(self.element, text=self.words)
        self.game.tell("caption", told.seat, self.words, label(told), number(self.element))
