"""A narrator's turn: buying elements out of a share of the pot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from coldopen.engine.offers import Choice, Input, Offer, Pick, PickSome, Preview, Toggle
from coldopen.games.hangover import clues, elements, order, prices, rounds
from coldopen.games.hangover.state import (
    BLACKOUT,
    KINDS,
    Context,
    Element,
    Kind,
    Link,
    Move,
    State,
    Telling,
)
from coldopen.words import TextId, name_of, quote, sentence

_MOST_OTHER_LINKS = 3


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
        last = self.state.phase == BLACKOUT and self.state.round == self.state.last_round
        if last and not following and (unexplained := clues.still_open(self.state)):
            detail = f"End the blackout, with {clues.named(unexplained)} open"
        # Not yet the gold move: one press too many would pass a turn.
        yield Offer(id=self.id, label="End turn", detail=detail, primary=stage.spent > 0)

    def forced(self) -> bool:
        penniless = prices.left(self.game) < prices.price(self.game, prices.cheapest(self.game))
        return penniless and not self.state.at(Telling).spent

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
    and_then: bool = False
    explains: Sequence[elements.Numbered] = ()

    def offers(self) -> Iterator[Offer]:
        and_then, explains = _and_then(self.state), clues.as_it_is_told(self.state)
        for kind, noun in KINDS.items():
            earlier = kind == "scene" and self.state.phase == BLACKOUT
            yield Offer(
                id=self.id_for(kind),
                label=kind.title(),
                detail="A new scene, earlier in the night" if earlier else sentence(noun),
                cost=f"Costs {prices.price(self.game, kind)}",
                blocked=prices.too_dear(self.game, prices.price(self.game, kind)),
                inputs=(
                    elements.told_words(),
                    *elements.character_inputs(kind),
                    *(() if kind == "scene" else and_then),
                    *explains,
                ),
                confirm="Tell it",
                quick=True,
                target=self.id_for(kind),
            )

    def play(self) -> None:
        element = Element(kind=self.kind, seat=self.mover, text=self.words, name=self.name)
        index = tell(self.game, element, prices.price(self.game, self.kind), self.and_then)
        if self.claim:
            elements.claim(self.game, index, self.mover)
        for clue in self.explains:
            clues.mark(self.game, clue, index)


class Build(Move, id="build", at="telling"):
    words: TextId | None
    how: Link
    kind: Kind
    element: elements.Numbered
    also: Sequence[elements.Numbered] = ()
    explains: Sequence[elements.Numbered] = ()

    def offers(self) -> Iterator[Offer]:
        game, blocked = self.game, build_blocked(self.game)
        dearer = f"Complicates it, for {prices.but_price(game)} more"
        ways = (
            Choice(name="and", label="Yes, and", detail="Builds on it, for nothing more"),
            Choice(name="but", label="Yes, but", detail=dearer),
        )
        poor = prices.too_dear(game, prices.price(game, "event"))
        told = [] if blocked else elements.standing(self.state)
        others, label = elements.choices(self.state, told, "also"), "And on any others? (optional)"
        also = PickSome(name="also", label=label, choices=others, most=_MOST_OTHER_LINKS)
        inputs = (
            elements.told_words(),
            Pick.first("how", "How?", ways),
            elements.kind_pick(
                game, "What do you add?", prices.cheapest(game) if poor else "event"
            ),
            Pick.first("element", "What does it build on?", elements.choices(self.state, told)),
            *([also] if len(told) > 1 else []),
            *clues.as_it_is_told(self.state),
        )
        yield Offer(
            id=self.id,
            label="Yes, and",
            cost="Or yes, but",
            detail="Build on something already told, or complicate it",
            blocked=blocked,
            confirm="Tell it",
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
            refusal=prices.too_dear(self.game, self._price()),
            cost=cost,
            answers=answers,
            marks={elements.target(index): "chosen" for index in (self.element, *self.also)},
        )

    def play(self) -> None:
        parents = tuple(dict.fromkeys((self.element, *self.also)))
        element = Element(self.kind, self.mover, text=self.words, link=self.how, parents=parents)
        index = tell(self.game, element, self._price())
        for clue in self.explains:
            clues.mark(self.game, clue, index)


def _and_then(state: State) -> tuple[Input, ...]:
    if not (here := order.in_the_open_scene(state)):
        return ()
    label = f"And then: it happened after {elements.number(max(here))}, not before"
    return (Toggle(name="and_then", label=label),)


def turnable(state: State) -> tuple[int, int] | None:
    """The narrator's newest element and the one told before it, if “and then” can join them."""
    here = sorted(order.in_the_open_scene(state)) if state.step == "telling" else []
    if len(here) < 2 or here[-1] < state.fresh or here[-1] != len(state.elements) - 1:
        return None
    newest = state.elements[-1]
    placed = newest.link == "no" or set(newest.parents).intersection(here)
    return None if placed else (here[-1], here[-2])


class AndThen(Move, id="and_then", at="telling"):
    """For an element that was bought at one press. Made again, it takes the mark off."""

    def offers(self) -> Iterator[Offer]:
        if pair := turnable(self.state):
            newest, before = map(elements.number, pair)
            marked = self.state.elements[-1].after is not None
            yield Offer(
                id=self.id,
                label="Before that" if marked else "And then",
                detail=f"{newest} happened {'before' if marked else 'after'} {before}",
                kind="aside",
                target=self.id,
            )

    def play(self) -> None:
        pair, newest = turnable(self.state), self.state.elements[-1]
        assert pair
        self.state.change_element(pair[0], after=pair[1] if newest.after is None else None)


def build_blocked(game: Context) -> str | None:
    if all(told.fallen for told in game.state.elements):
        return "Nothing has been told yet."
    return prices.too_dear(game, prices.price(game, prices.cheapest(game)))


def tell(
    game: Context, element: Element, price: int, and_then: bool = False, replaces: int | None = None
) -> int:
    """Pay for an element and put it in the open scene, which it may have opened itself."""
    state, index = game.state, len(game.state.elements)
    if element.kind == "scene":
        rounds.open_scene(game)
    state.at(Telling).spent += price
    element, number = replace(element, scene=len(state.scenes) - 1), elements.number(index)
    state.elements += (replace(element, after=order.place(state, element, and_then, replaces)),)
    game.tell(
        "element",
        element.seat,
        element.text,
        elements.label(element),
        number,
        player=name_of(element.seat),
        kind=element.kind,
        link=element.link,
        number=index + 1,
        name=quote(element.name),
    )
    return index
