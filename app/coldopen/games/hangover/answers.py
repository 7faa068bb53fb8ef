"""Answering an element: “Yes, and”, “Yes, but” and “No, but”.

Each is made on the element's card, and only opens a proposal. The narrator then pays for what they
tell with the usual prices.
"""

from collections.abc import Iterator
from typing import Final, Literal

from coldopen.engine.offers import Offer, Preview
from coldopen.games.hangover import elements, prices
from coldopen.games.hangover.elements import LINKS, Numbered
from coldopen.games.hangover.state import Context, Link, Move, Proposal, State, Telling
from coldopen.words import listed

Weight = Literal["falls", "tied", "stands"]
WEIGHTS: Final[dict[Weight, tuple[str, str]]] = {
    "falls": ("It falls too", "It makes no sense now, so you pay for it"),
    "tied": ("Tie it back in", "Your version explains it. That is free, if the table agrees"),
    "stands": ("It stands", "It makes sense without what is cancelled"),
}
_WAYS: Final[dict[Link, tuple[str, str]]] = {
    "and": ("Build on it", "What does it build on?"),
    "but": ("Complicate it", "What does it complicate?"),
    "no": ("Cancel it, and tell what happened instead", "What did not happen?"),
}
_MOST_OTHER_LINKS: Final = 3


def extra(game: Context, proposal: Proposal | None) -> int:
    """What an answer adds to the price of the element that makes it."""
    if proposal is None:
        return 0
    falls = sum(prices.fall_price(game, index) for index in proposal.falling)
    return falls + prices.but_price(game) * (proposal.link == "but")


def bill(game: Context, proposal: Proposal) -> tuple[str, ...]:
    """What a “No, but” adds, item by item."""
    told = game.state.elements
    falls = (
        f"{elements.whose(told[n])} falls: {prices.fall_price(game, n)}" for n in proposal.falling
    )
    return (*falls, *(f"{elements.whose(told[n])} is tied back in: 0" for n in proposal.tied))


def spared(state: State, proposal: Proposal) -> str:
    """What builds directly on something that falls, yet neither falls nor is tied back."""
    left = (state.elements[n] for n in elements.standing(state)[::-1] if n not in proposal.fates)
    falling = set(proposal.falling)
    return listed(elements.whose(one) for one in left if falling.intersection(one.parents))


def _least(game: Context, link: Link, target: int) -> int:
    """For a “No, but”, that is with all that rests on the target tied back in."""
    return extra(game, Proposal(link=link, target=target)) + prices.least(game)


def _targets(state: State, link: Link) -> list[int]:
    if link != "no":
        return elements.standing(state)
    narrator = state.at(Telling).narrator
    return [n for n in elements.of_the_night(state) if state.elements[n].seat != narrator]


def open_to(game: Context) -> dict[str, list[int]]:
    """Each move that is made on a card now, with the elements that it could be made on."""
    state, stage = game.state, game.state.at(Telling)
    if stage.name == "telling":
        return {Answer.id_for(link): _affordable(game, link) for link in _WAYS}
    if stage.name != "weighing":
        return {}
    opened = stage.pending
    if opened.link != "no":
        room = len(opened.also) < _MOST_OTHER_LINKS
        return {Also.id: [n for n in elements.standing(state) if room and n not in opened.fates]}
    # Whatever was told after the target could fall with it.
    now = dict.fromkeys(opened.falls, "falls") | dict.fromkeys(opened.tied, "tied")
    later = [index for index in elements.of_the_night(state) if index > opened.target]
    return {Weigh.id_for(how): [n for n in later if now.get(n, "stands") != how] for how in WEIGHTS}


def _affordable(game: Context, link: Link) -> list[int]:
    among, told, left = _targets(game.state, link), game.state.elements, prices.left(game)
    one_of_each = {told[index].kind: index for index in among}
    kinds = {kind for kind, index in one_of_each.items() if _least(game, link, index) <= left}
    return [index for index in among if told[index].kind in kinds]


class Answer(Move, id="answer:{link}", at="telling"):
    link: Link
    element: Numbered

    def offers(self) -> Iterator[Offer]:
        for link, (detail, question) in _WAYS.items():
            if among := _affordable(self.game, link):
                more = f", for {prices.but_price(self.game)} more" * (link == "but")
                name = self.id_for(link)
                yield elements.on_a_card(self, name, LINKS[link], detail + more, among, question)

    def _proposal(self) -> Proposal:
        falls = elements.resting_on(self.state, self.element) if self.link == "no" else []
        return Proposal(link=self.link, target=self.element, falls=falls)

    def preview(self) -> Preview:
        return Preview(answers=elements.words(self.state.elements[self.element]))

    def play(self) -> None:
        self.state.at(Telling).name, self.state.at(Telling).proposal = "weighing", self._proposal()


class Also(Move, id="also", at="weighing"):
    element: Numbered

    def offers(self) -> Iterator[Offer]:
        if among := open_to(self.game).get(self.id):
            detail = "What you tell builds on this as well"
            yield elements.on_a_card(self, self.id, "On this too", detail, among)

    def play(self) -> None:
        self.state.at(Telling).pending.also.append(self.element)


class Weigh(Move, id="weigh:{how}", at="weighing"):
    how: Weight
    element: Numbered

    def offers(self) -> Iterator[Offer]:
        cards = open_to(self.game)
        for how, (label, detail) in WEIGHTS.items():
            if among := cards.get(self.id_for(how)):
                yield elements.on_a_card(self, self.id_for(how), label, detail, among)

    def play(self) -> None:
        opened, this = self.state.at(Telling).pending, {self.element}
        opened.falls = sorted({*opened.falls} - this | (this if self.how == "falls" else set()))
        opened.tied = sorted({*opened.tied} - this | (this if self.how == "tied" else set()))
