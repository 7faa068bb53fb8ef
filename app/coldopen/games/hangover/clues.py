"""The mystery: which elements explain the clues that 007 woke up to."""

from collections.abc import Iterator

from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Input, Offer, Pick, PickSome, Preview
from coldopen.engine.views import Clue
from coldopen.games.hangover import elements
from coldopen.games.hangover.elements import Numbered, number
from coldopen.games.hangover.state import HOLIDAY, WAKING, Context, Move, State
from coldopen.words import listed, name_of, quote, sentence

_MOST_NAMED = 3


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


def named(clues: list[int]) -> str:
    if len(clues) > _MOST_NAMED:
        return f"{len(clues)} clues"
    return f"clue{'s' * (len(clues) > 1)} {listed(map(number, clues))}"


def status(explained_by: list[int]) -> str:
    return f"Explained by {listed(map(number, explained_by))}" if explained_by else "Still open"


def for_the_file(state: State) -> list[Clue]:
    def words(index: int) -> str:
        told = state.elements[index]
        aloud = f"{sentence(elements.noun(told))}, told aloud by {name_of(told.seat)}."
        return quote(told.text or told.name, aloud)

    found = explanations(state)
    return [Clue(text=words(n), explained_by=tuple(map(words, by))) for n, by in found.items()]


def _choices(state: State) -> tuple[Choice, ...]:
    return tuple(
        Choice(
            name=str(clue + 1),
            label=f"{number(clue)} {elements.words(state.elements[clue])}",
            detail=status(explained_by),
            target=f"clue:{clue + 1}",
        )
        for clue, explained_by in explanations(state).items()
    )


def as_it_is_told(state: State) -> tuple[Input, ...]:
    among, label = _choices(state), "Does it explain a clue? (optional, free)"
    ticks = PickSome(name="explains", label=label, choices=among, most=len(among))
    return (ticks,) if among else ()


def mark(game: Context, clue: int, element: int) -> None:
    game.state.marks.append((clue, element))
    game.say("explains", element=element + 1, clue=clue + 1)


class Explain(Move, id="explain", at=("telling", "between", "epilogue"), by=By.TABLE):
    """Made again, it takes the mark off."""

    clue: Numbered
    element: Numbered

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if state.phase == HOLIDAY:
            return
        told = elements.of_the_night(state)
        if told and (clues := _choices(state)):
            # The newest is the likely one, unless it was told before anyone knew the clues.
            usual = str(told[0] + 1) if told[0] >= int(clues[-1].name) else None
            among = elements.choices(state, told)
            yield Offer(
                id=self.id,
                label="Explain a clue",
                detail="Mark what explains a clue, or take the mark off. It is free",
                confirm="Mark or unmark",
                kind="aside",
                inputs=(
                    Pick(name="element", label="Which element?", choices=among, default=usual),
                    Pick(name="clue", label="Which clue?", choices=clues, sends=True),
                ),
            )

    def preview(self) -> Preview:
        will = "will no longer" if (self.clue, self.element) in self.state.marks else "will"
        return Preview(
            cost=f"{number(self.element)} {will} explain clue {number(self.clue)}",
            answers=elements.words(self.state.elements[self.element]),
        )

    def play(self) -> None:
        if (self.clue, self.element) in self.state.marks:
            self.state.marks.remove((self.clue, self.element))
            self.game.say("no_longer_explains", element=self.element + 1, clue=self.clue + 1)
        else:
            mark(self.game, self.clue, self.element)
