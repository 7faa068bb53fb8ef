"""Story elements: how they are named and chosen, what rests on what, and whose characters are."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Final

from pydantic import AfterValidator

from coldopen.engine.model import reused
from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Input, Offer, Pick, Toggle, public_words
from coldopen.games.hangover.state import (
    CLUES,
    KINDS,
    WAKING,
    Context,
    Element,
    Kind,
    Move,
    State,
    Telling,
)
from coldopen.words import NAME_LIMIT, name_of, quote, sentence

Numbered = Annotated[int, AfterValidator(lambda number: number - 1)]
"""An element's index, which a move gives as its number."""
_TOLD_AT: Final = ("telling", "clues", "awake")
LINKS: Final = {"": "", "and": "Yes, and", "but": "Yes, but", "no": "No, but"}


def key(index: int) -> str:
    """How events refer to an element. Nobody is shown it."""
    return f"#{index + 1}"


def whose(element: Element) -> str:
    return f"{name_of(element.seat)}’s {'clue' if element.scene == WAKING else element.kind}"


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


def current(state: State) -> int | None:
    """The card that is lit until another is chosen: what is answered, or else the newest."""
    stage = state.stage
    if isinstance(stage, Telling) and stage.proposal:
        return stage.proposal.target
    newest = standing(state)[:1] if state.step == "telling" else []
    return next((n for n in newest if state.elements[n].scene == len(state.scenes) - 1), None)


def pick(state: State, among: Sequence[int], question: str = "Which one?") -> Pick:
    lit, told = current(state), state.elements
    default = str(lit + 1) if lit is not None and lit in among else None
    choices = tuple([_choice(index, told[index]) for index in among])
    return Pick(name="element", label=question, choices=choices, default=default, sends=True)


@reused
def _choice(index: int, element: Element) -> Choice:
    name = str(index + 1)
    return Choice(name=name, label=words(element), detail=whose(element), target=f"element:{name}")


def on_a_card(
    move: Move,
    offer_id: str,
    label: str,
    detail: str,
    among: Sequence[int],
    question: str = "Which one?",
) -> Offer:
    """A move that is made on one of these elements, where it lies."""
    return Offer(
        id=offer_id,
        label=label,
        detail=detail,
        inputs=(pick(move.state, among, question),),
        kind="aside",
        place="table",
        target=offer_id,
    )


@reused
def figure_inputs(kind: Kind) -> tuple[Input, ...]:
    """For who's who."""
    if kind == "character":
        own = Toggle(name="claim", label="Claim them: only I say what they do")
        return public_words("name", "Their name (optional)", NAME_LIMIT), own
    return (public_words("name", "Its name (optional)", NAME_LIMIT),) if kind == "place" else ()


def stranger(number: int) -> str:
    return f"Stranger no. {number}"


def cast_names(state: State) -> dict[int, str]:
    """Each character's, by its index."""
    cast = ((n, told) for n, told in enumerate(state.elements) if told.kind == "character")
    return {n: quote(told.name, stranger(number)) for number, (n, told) in enumerate(cast, 1)}


def claim(game: Context, index: int, owner: int | None) -> None:
    element, just_in = game.state.elements[index], index == len(game.state.elements) - 1
    game.state.change_element(index, owner=owner)
    unnamed = f"“{quote(element.text)}”" if element.text else whose(element)
    name = quote(element.name, "this character" if just_in else unnamed)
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
            if (told := self.state.elements[index]).seat == self.who:
                yield Offer(
                    id=self.id_for(index + 1),
                    label=f"Claim {quote(told.name, 'the new character')}",
                    detail=f"Only {name_of(self.mover)} will say what they do",
                    kind="aside",
                    place="table" if self.state.step == "telling" else "bar",
                    target=f"cast:{index + 1}",
                    quick=True,
                )

    def play(self) -> None:
        claim(self.game, self.element, self.who)
