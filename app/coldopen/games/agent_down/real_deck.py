"""With a real deck, the table enters each card when it is turned face up, and no sooner.

The moves that deal or turn a card are the table's, so the laptop or any phone may make them.
"""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace

from coldopen.engine.chance import Draw
from coldopen.engine.events import Tagged
from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Offer, Pick, Preview
from coldopen.engine.overrides import override
from coldopen.games.agent_down import memories, showdown
from coldopen.games.agent_down.state import AGENT, ROUNDS, Memory, Move, Showdown
from coldopen.pieces.cards import DECK, UNSEEN, Card, labels
from coldopen.words import EVERYONE, name_of, sentence


class Entry(Move, by=By.TABLE):
    cards: list[Card]

    def offers(self) -> Iterator[Offer]:
        if self.game.options.real_cards:
            yield from self.real_offers()

    @abstractmethod
    def real_offers(self) -> Iterator[Offer]: ...

    def draw(self, label: str, *targets: str) -> Draw:
        deck = self.state.deck
        return Draw(deck, len(targets), (), "cards", label, real=True, targets=targets)

    def ask(self, label: str, draw: Draw, target: str, detail: str = "") -> Offer:
        return Offer(
            id=self.id,
            about=f"{self.state.round} {draw.targets[0]}",
            label=label,
            detail=detail,
            confirm="Enter",
            inputs=(draw.question,),
            primary=True,
            target=target,
        )


class EnterMemories(Entry, id="enter", at="between"):
    def real_offers(self) -> Iterator[Offer]:
        seats = self.state.witnesses
        draw = self.draw("The cards", *(f"seat:{seat}" for seat in seats))
        if not self.game.options.blind_memories:
            label = f"Enter memory {self.state.round + 1}"
            yield self.ask(label, replace(draw, slots=tuple(map(name_of, seats))), "deck")

    def play(self) -> None:
        memories.lay_out(self.game, self.cards)


class EnterFollowed(Entry, id="reveal", at="reveal"):
    def real_offers(self) -> Iterator[Offer]:
        player = self.state.at(Memory).player
        draw = self.draw(name_of(player), f"seat:{player}")
        yield self.ask("Enter the card", draw, f"seat:{player}")

    def play(self) -> None:
        player = self.state.at(Memory).player
        self.state.memories[player] = self.cards[0]
        memories.begin_scene(self.game, player)


class EnterSecret(Entry, id="show", at="secret"):
    def real_offers(self) -> Iterator[Offer]:
        yield self.ask("Enter the secret card", self.draw(name_of(AGENT), "hand"), "hand")

    def play(self) -> None:
        (card,) = self.cards
        self.state.hand[0].card = card
        self.state.at(Showdown).name = "discard"
        self.game.show("secret_card", card)


class DiscardUnseen(Move, id="discard_unseen", at="secret", by=By.TABLE):
    def offers(self) -> Iterator[Offer]:
        detail = "That leaves the five cards from the memories."
        yield Offer(id=self.id, label="Discard it unseen", detail=detail)

    def play(self) -> None:
        self.game.say("discards_unseen")
        showdown.discard(self.game, UNSEEN)


class WidowEntry(Entry, at="showdown"):
    """Face-up memories tell the table which cards may be in the Widow, but not in what order."""

    def widow(self, label: str, count: int = ROUNDS) -> Draw:
        places = range(self.state.at(Showdown).turned, ROUNDS)[:count]
        return self.draw(label, *(f"widow:{place}" for place in places))

    def narrowed(self, draw: Draw) -> Draw:
        if self.game.options.blind_memories:
            return draw
        why = "cannot be in the Widow, which has one spare card from each memory"
        return replace(draw, deck=self.possible(), out_as=why)

    def possible(self) -> list[Card]:
        rounds = (cards for cards in self.state.spares if not set(cards) & set(self.state.widow))
        return [card for cards in rounds for card in cards]

    def play(self) -> None:
        cards, turned = self.cards or self.possible(), self.state.at(Showdown).turned
        self.state.widow[turned : turned + len(cards)] = cards
        showdown.turn(self.game, len(cards))


class EnterOne(WidowEntry, id="turn"):
    def real_offers(self) -> Iterator[Offer]:
        draw = self.widow(f"Card {self.state.at(Showdown).turned + 1} of {ROUNDS}", 1)
        yield self.ask("Turn a card", self.narrowed(draw), "widow")


class EnterAll(WidowEntry, id="turn_all"):
    def real_offers(self) -> Iterator[Offer]:
        draw = self.narrowed(self.widow("The Widow"))
        known = len(draw.deck) == draw.count
        offer = self.ask("Turn them all", replace(draw, optional=known), "")
        yield offer.model_copy(update={"primary": False, "quick": known})

    def preview(self) -> Preview:
        for number, spares in enumerate(self.state.spares, 1):
            if len(twins := [card for card in self.cards if card in spares]) > 1:
                return Preview(
                    refusal=f"Memory {number} left {labels(twins)}, and only one of its "
                    "spare cards went in the Widow."
                )
        return Preview()


class EnterAny(WidowEntry, id="turn_any"):
    """For a table that fed the Widow wrongly, and would otherwise be stuck."""

    def real_offers(self) -> Iterator[Offer]:
        state, draw = self.state, self.widow("The Widow")
        spare = [card for cards in state.spares for card in cards]
        deck = [c for c in (*state.deck, *spare) if c not in state.widow]
        if not self.game.options.blind_memories:
            detail = "For when it holds a card that should not have gone in."
            question = replace(draw, deck=deck).question
            yield override(self.id, "Enter the Widow as it lies", question, detail=detail)


class CorrectCard(Move, id="correct_card", by=By.TABLE):
    """For a card that was entered wrongly, when it is too late for an undo."""

    wrong: Card
    cards: list[Card]

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if self.game.options.real_cards and state.dealt and state.step != "fate":
            seen = sorted(state.dealt, key=lambda card: (card.suit, card.rank))
            choices = tuple(Choice(name=card, label=sentence(card.name)) for card in seen)
            wrong = Pick(name="wrong", label="The card that was entered", choices=choices)
            right = Draw(DECK, 1, (), "cards", "It is really", real=True).question
            detail = "If that card is out too, the two change places. Scenes stay as told."
            yield override(self.id, "Correct a card", wrong, right, detail=detail)

    def preview(self) -> Preview:
        return Preview(refusal="That is the same card." if self.cards == [self.wrong] else None)

    def play(self) -> None:
        game, state, (right,) = self.game, self.state, self.cards
        key = "cards_swapped" if right in state.dealt else "card_corrected"
        game.show(key, right, wrong=self.wrong)
        swap = {self.wrong: right, right: self.wrong}
        for taken in state.hand:
            taken.card = swap.get(taken.card, taken.card)
        state.followed = {n: swap.get(card, card) for n, card in state.followed.items()}
        for pile in (state.widow, state.discards, *state.spares):
            pile[:] = [swap.get(card, card) for card in pile]
        for seat, card in state.memories.items():
            if card in swap:
                state.memories[seat] = swap[card]
                if isinstance(state.stage, Memory) and state.stage.player == seat:
                    memories.place_scene(game, seat)
                else:
                    game.emit(Tagged(audience=EVERYONE, seat=seat, card=swap[card]))
