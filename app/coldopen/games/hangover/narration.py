"""A narrator's turn: buying elements out of a share of the pot."""

from collections.abc import Iterator
from dataclasses import replace

from coldopen.engine.events import Arg, Cancelled
from coldopen.engine.offers import Offer, public_words
from coldopen.games.hangover import answers, clues, elements, order, prices, rounds
from coldopen.games.hangover.state import (
    BLACKOUT,
    KINDS,
    Context,
    Element,
    Kind,
    Move,
    Proposal,
    Telling,
)
from coldopen.words import EVERYONE, TextId, count, name_of, quote, sentence


class Buy(Move, id="buy:{kind}", at=("telling", "weighing")):
    kind: Kind
    words: TextId | None
    name: TextId | None = None
    claim: bool = False

    def offers(self) -> Iterator[Offer]:
        opened = self.state.at(Telling).proposal
        more = answers.extra(self.game, opened)
        told = public_words("words", "What is told? (optional)", passage=True)
        for kind, noun in KINDS.items():
            earlier = kind == "scene" and self.state.phase == BLACKOUT
            price = prices.price(self.game, kind) + more
            yield Offer(
                id=self.id_for(kind),
                label=kind.title(),
                detail="A new scene, earlier in the night" if earlier else sentence(noun),
                cost=f"Costs {price}",
                blocked=prices.too_dear(self.game, price),
                inputs=(told, *elements.figure_inputs(kind)),
                confirm="Put it to the table" if opened and opened.tied else "Tell it",
                quick=kind != "character",
            )

    def play(self) -> None:
        stage = self.state.at(Telling)
        if opened := stage.proposal:
            opened.kind, opened.text = self.kind, self.words
            opened.name, opened.claim = self.name, self.claim
            stage.name = "verdict"
            if not opened.tied:
                _answer(self.game, stage.settle())
        else:
            element = Element(self.kind, self.mover, text=self.words, name=self.name)
            _tell(self.game, element, prices.price(self.game, self.kind), self.claim)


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
            detail = f"End the blackout, with {count(len(unexplained), 'clue')} open"
        # Not yet the gold move: one press too many would pass a turn.
        yield Offer(id=self.id, label="End turn", detail=detail, primary=stage.spent > 0)

    def forced(self) -> bool:
        return prices.left(self.game) < prices.least(self.game) and not self.state.at(Telling).spent

    def play(self) -> None:
        stage = self.state.at(Telling)
        if not self.state.real_chips:
            self.state.stacks[self.mover] += stage.results[stage.told].share
        stage.told += 1
        super().play()
        if stage.told == len(stage.results):
            rounds.end_round(self.game)


class Withdraw(Move, id="withdraw", at="weighing"):
    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="Never mind", detail="Nothing is spent")

    def play(self) -> None:
        self.state.at(Telling).settle()


class Accept(Move, id="accept", at="verdict"):
    def offers(self) -> Iterator[Offer]:
        stage = self.state.at(Telling)
        cost = f"{name_of(stage.narrator)} spends {_price(self.game, stage.pending)}"
        yield Offer(id=self.id, label="The table accepts", cost=cost, primary=True)

    def play(self) -> None:
        _answer(self.game, self.state.at(Telling).settle())


class Refuse(Move, id="refuse", at="verdict"):
    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="The table refuses", cost="Nothing is spent")

    def play(self) -> None:
        seat, text = self.state.at(Telling).narrator, self.state.at(Telling).settle().text
        self.game.say("refused", player=name_of(seat))
        if text is not None:  # its words stay in the journal, crossed out
            self.game.tell("refused_words", seat, text, "No, but (refused)", f"refused {text}")
            self.game.emit(Cancelled(audience=EVERYONE, elements=(f"refused {text}",)))


def _price(game: Context, proposal: Proposal) -> int:
    return answers.extra(game, proposal) + prices.price(game, proposal.kind)


def _answer(game: Context, proposal: Proposal) -> None:
    state, seat, cost = game.state, game.state.at(Telling).narrator, _price(game, proposal)
    told = Element(proposal.kind, seat, text=proposal.text, link=proposal.link, name=proposal.name)
    if proposal.link != "no":
        _tell(game, replace(told, parents=tuple(proposal.fates)), cost, proposal.claim)
        return
    for index in proposal.falling:
        state.change_element(index, fallen=True)
    names, fallen = map(elements.key, proposal.falling), (n + 1 for n in proposal.falling)
    args: dict[str, Arg] = {"player": name_of(seat), "cost": cost, "fallen": tuple(fallen)}
    game.emit(Cancelled(audience=EVERYONE, key="no_but", args=args, elements=tuple(names)))
    parent = _tell(game, told, cost, proposal.claim, replaces=proposal.target)
    for index in proposal.tied:
        others = [n for n in state.elements[index].parents if n not in proposal.fates]
        state.change_element(index, parents=(parent, *others))


def _tell(
    game: Context, element: Element, price: int, claimed: bool, replaces: int | None = None
) -> int:
    """Pay for an element and put it in the open scene, which it may have opened itself."""
    state, index = game.state, len(game.state.elements)
    if element.kind == "scene":
        rounds.open_scene(game)
    state.at(Telling).spent += price
    element = replace(element, scene=len(state.scenes) - 1)
    state.elements += (replace(element, after=order.place(state, element, replaces)),)
    game.tell(
        "element",
        element.seat,
        element.text,
        elements.label(element),
        elements.key(index),
        player=name_of(element.seat),
        kind=element.kind,
        link=element.link,
        number=index + 1,
        name=quote(element.name),
    )
    if claimed:
        elements.claim(game, index, element.seat)
    return index
