"""The mystery: which elements explain the clues that 007 woke up to."""

from collections.abc import Iterator

from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Offer, Pick, Preview
from coldopen.engine.views import Clue
from coldopen.games.hangover import elements
from coldopen.games.hangover.elements import Numbered
from coldopen.games.hangover.state import HOLIDAY, WAKING, Context, Move, State
from coldopen.words import name_of, quote, sentence


def explanations(state: State) -> dict[int, list[int]]:
    """Each clue, with the elements that explain it. A cancelled one explains nothing."""
    found = {index: list[int]() for index, e in enumerate(state.elements) if e.scene == WAKING}
    for clue, index in sorted(state.marks):
        if not state.elements[index].fallen:
            found[clue].append(index)
    return found


def explained_by_each(state: State) -> dict[int, tuple[int, ...]]:
    """The same the other way round: each element that explains any, with its clues."""
    found: dict[int, tuple[int, ...]] = {}
    for clue, index in sorted(state.marks):
        if not state.elements[index].fallen:
            found[index] = (*found.get(index, ()), clue)
    return found


def still_open(state: State) -> list[int]:
    return [clue for clue, explained_by in explanations(state).items() if not explained_by]


def for_the_file(state: State) -> list[Clue]:
    def words(index: int) -> str:
        told = state.elements[index]
        aloud = f"{sentence(elements.noun(told))}, told aloud by {name_of(told.seat)}."
        return quote(told.text or told.name, aloud)

    found = explanations(state)
    return [Clue(text=words(n), explained_by=tuple(map(words, by))) for n, by in found.items()]


def _say(game: Context, key: str, clue: int, element: int) -> None:
    told = game.state.elements
    game.say(key, element=elements.whose(told[element]), clue=elements.words(told[clue]))


class Explain(Move, id="explain", at=("telling", "between", "epilogue"), by=By.TABLE):
    clue: Numbered
    element: Numbered

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if state.phase == HOLIDAY or not (told := elements.of_the_night(state)):
            return
        clues = tuple(
            Choice(
                name=str(clue + 1),
                label=elements.words(state.elements[clue]),
                detail="Explained" if explained_by else "Still open",
                target=f"clue:{clue + 1}",
            )
            for clue, explained_by in explanations(state).items()
        )
        detail, question = "Mark the clue that it explains. That is free", "What explains it?"
        offer = elements.on_a_card(self, self.id, "Explains a clue", detail, told, question)
        which = Pick(name="clue", label="Which clue?", choices=clues, sends=True)
        yield offer.model_copy(update={"inputs": (*offer.inputs, which), "confirm": "Mark it"})

    def preview(self) -> Preview:
        marked = (self.clue, self.element) in self.state.marks
        return Preview(
            refusal="That is marked already." if marked else None,
            answers=elements.words(self.state.elements[self.element]),
        )

    def play(self) -> None:
        self.state.marks.append((self.clue, self.element))
        _say(self.game, "explains", self.clue, self.element)


class Unexplain(Explain, id="unexplain:{clue}"):
    def offers(self) -> Iterator[Offer]:
        for clue, explained_by in explanations(self.state).items():
            if explained_by:
                name, words = self.id_for(clue + 1), elements.words(self.state.elements[clue])
                yield elements.on_a_card(self, name, "Unmark the clue", words, explained_by)

    def preview(self) -> Preview:
        return Preview()

    def play(self) -> None:
        self.state.marks.remove((self.clue, self.element))
        _say(self.game, "no_longer_explains", self.clue, self.element)
