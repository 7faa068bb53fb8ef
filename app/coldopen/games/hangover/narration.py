"""A narrator's turn: buying elements out of a share of the pot."""

from collections.abc import Iterator

from coldopen.engine.offers import Choice, Offer, Pick, Preview
from coldopen.games.hangover import elements, prices, rounds
from coldopen.games.hangover.state import (
    BLACKOUT,
    KINDS,
    Context,
    Element,
    Kind,
    Link,
    Move,
    Telling,
)
from coldopen.words import TextId, name_of, sentence


class Narrate(Move, id="narrate", at="split"):
    def offers(self) -> Iterator[Offer]:
        yield rounds.onward(self.id, "Tell the story", f"{name_of(self.mover)} starts")

    def play(self) -> None:
        stage = self.state.at(Telling)
        stage.name, stage.spent, self.state.fresh = "telling", 0, len(self.state.elements)


class EndTurn(Narrate, id="done", at="telling"):
    def offers(self) -> Iterator[Offer]:
        stage = self.state.at(Telling)
        following = stage.results[stage.told + 1 :]
        detail = f"{name_of(following[0].seat)} is next" if following else "End the round"
        # Not the key that dealt, nor yet the gold move: one press too many would pass a turn.
        offer = Offer(id=self.id, label="End turn", detail=detail, primary=stage.spent > 0, key="E")
        yield offer.model_copy(update={"forced": not stage.spent and not prices.left(self.game)})

    def play(self) -> None:
        stage = self.state.at(Telling)
        if not self.state.real_chips:
            self.state.stacks[self.mover] += stage.results[stage.told].share
        stage.told += 1
        super().play()
        if stage.told == len(stage.results):
            rounds.end_round(self.game)


class Buy(Move, id="buy:{kind}", at="telling"):
    kind: Kind
    words: TextId | None
    name: TextId | None = None
    claim: bool = False

    def offers(self) -> Iterator[Offer]:
        for kind, noun in KINDS.items():
            earlier = kind == "scene" and self.state.phase == BLACKOUT
            yield Offer(
                id=self.id_for(kind),
                label=kind.title(),
                detail="A new scene, earlier in the night" if earlier else sentence(noun),
                cost=f"{prices.price(self.game, kind)} of {prices.left(self.game)}",
                blocked=prices.too_dear(self.game, prices.price(self.game, kind)),
                inputs=(elements.told_words(), *elements.character_inputs(kind)),
                confirm="Tell it",
                quick=True,
                target=self.id_for(kind),
            )

    def play(self) -> None:
        element = Element(kind=self.kind, seat=self.mover, text=self.words, name=self.name)
        index = tell(self.game, element, prices.price(self.game, self.kind))
        if self.claim:
            elements.claim(self.game, index, self.mover)


class Build(Move, id="build", at="telling"):
    words: TextId | None
    how: Link
    kind: Kind
    element: elements.Numbered

    def offers(self) -> Iterator[Offer]:
        game, blocked = self.game, build_blocked(self.game)
        dearer = f"Complicates it, for {prices.but_price(game)} more"
        ways = (
            Choice(name="and", label="Yes, and", detail="Builds on it, for nothing more"),
            Choice(name="but", label="Yes, but", detail=dearer),
        )
        poor = prices.too_dear(game, prices.price(game, "event"))
        among = elements.choices(self.state, () if blocked else elements.standing(self.state))
        inputs = (
            elements.told_words(),
            Pick.first("how", "How?", ways),
            elements.kind_pick(
                game, "What do you add?", prices.cheapest(game) if poor else "event"
            ),
            Pick.first("element", "What does it build on?", among),
        )
        yield Offer(
            id=self.id,
            label="Yes, and",
            cost="Or yes, but",
            detail="Build on something already told, or complicate it",
            blocked=blocked,
            confirm="Tell it",
            key="Y",
            target=self.id,
            inputs=() if blocked else inputs,
        )

    def _price(self) -> int:
        return prices.price(self.game, self.kind) + prices.but_price(self.game) * (
            self.how == "but"
        )

    def preview(self) -> Preview:
        answers = elements.words(self.state.elements[self.element])
        cost = f"Costs {self._price()} of your {prices.left(self.game)}"
        return Preview(
            refusal=prices.too_dear(self.game, self._price()), cost=cost, answers=answers
        )

    def play(self) -> None:
        element = Element(kind=self.kind, seat=self.mover, text=self.words, link=self.how)
        element.parent = self.element
        tell(self.game, element, self._price())


def build_blocked(game: Context) -> str | None:
    if not elements.standing(game.state):
        return "Nothing has been told yet."
    return prices.too_dear(game, prices.price(game, prices.cheapest(game)))


def tell(game: Context, element: Element, price: int) -> int:
    """Pay for an element and put it in the open scene, which it may have opened itself."""
    state, index = game.state, len(game.state.elements)
    if element.kind == "scene":
        rounds.open_scene(game)
    state.at(Telling).spent += price
    element.scene, number = len(state.scenes) - 1, elements.number(index)
    state.elements.append(element)
    unspoken = (
        f"{name_of(element.seat)} tells {KINDS[element.kind]} ({number}){elements.called(element)}."
    )
    game.tell(element.seat, element.text, elements.label(element), number, unspoken)
    return index
