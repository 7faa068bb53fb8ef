"""The Agent's hand against the Widow, and the chips that colour the result."""

from collections.abc import Iterator

from coldopen.engine.events import CardsMoved
from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Group, Offer, Pick, Preview
from coldopen.engine.overrides import override, seat_pick
from coldopen.games.agent_down.fate import Fate, has_fewest
from coldopen.games.agent_down.state import (
    AGENT,
    DEALER,
    RECKONING,
    ROUNDS,
    Context,
    Move,
    Showdown,
    Waiting,
    the_agent,
)
from coldopen.pieces.cards import Card
from coldopen.pieces.poker import best_hand
from coldopen.words import EVERYONE, name_of, sentence


def begin(game: Context) -> None:
    game.open_scene("showdown", (RECKONING, 0), chapter="The showdown")
    if len(game.state.richest) > 1:
        game.state.stage = Waiting(name="tie")
    else:
        _appoint(game, game.state.richest[0], "richest_holds_widow")


def _appoint(game: Context, holder: int, key: str) -> None:
    game.state.stage = Showdown(
        name="secret" if game.options.real_cards else "discard", holder=holder
    )
    game.say(key, player=name_of(holder), dealer=name_of(DEALER))


class Appoint(Move, id="appoint:{holder}", at="tie"):
    holder: int

    def offers(self) -> Iterator[Offer]:
        for seat in self.state.richest:
            label = f"{name_of(seat)} holds the Widow"
            yield Offer(id=self.id_for(seat), label=label, target=f"seat:{seat}")

    def play(self) -> None:
        _appoint(self.game, self.holder, "chosen_holds_widow")


class Discard(Move, id="discard", at="discard"):
    card: Card

    def offers(self) -> Iterator[Offer]:
        cards, secret = self.state.cards, not self.game.options.real_cards
        left = {card: best_hand(other for other in cards if other != card) for card in cards}
        spare = next(card for card in cards if card not in best_hand(cards).cards)
        choices = tuple(
            Choice(
                name=card,
                label=card.name if secret else sentence(card.name),
                detail=sentence(f"leaves {hand.name}"),
                card=card if secret else None,  # without the curtain, the table shows them
                target="" if secret else f"hand:{card}",
            )
            for card, hand in left.items()
        )
        pick = Pick(
            name="card", label="Which card goes?", choices=choices, default=spare, sends=not secret
        )
        marked = "The card marked at first" if secret else f"Losing the {spare.name}"
        yield Offer(
            id=self.id,
            label="Discard it and show the hand" if secret else f"Discard the {spare.name}",
            confirm="Discard it",
            detail=f"{marked} leaves your best hand, but any may go.",
            inputs=(pick,),
            quick=not secret,
            secret=secret,
            group=Group(id=self.id, label="Discard one card") if secret else None,
            primary=True,
            target="hand" if secret else "",
        )

    def play(self) -> None:
        discard(self.game, self.card)


def discard(game: Context, card: Card) -> None:
    state = game.state
    state.hand = [taken for taken in state.hand if taken.card != card]
    state.discards.append(card)
    state.at(Showdown).name = "showdown"
    _reveal(game, "shows", *best_hand(state.cards).cards)


def _reveal(game: Context, key: str, *cards: Card) -> None:
    """The table saw a real card before the app did, so a slip in entering it can be undone."""
    hidden = not game.options.real_cards
    game.emit(CardsMoved(audience=EVERYONE, key=key, cards=cards, named=False, reveals=hidden))


class TurnOne(Move, id="turn", at="showdown"):
    def offers(self) -> Iterator[Offer]:
        if not self.game.options.real_cards:
            yield Offer(id=self.id, label="Turn a card", primary=True, target="widow")

    def play(self) -> None:
        turn(self.game, 1)


class TurnAll(Move, id="turn_all", at="showdown"):
    def offers(self) -> Iterator[Offer]:
        if not self.game.options.real_cards:
            yield Offer(id=self.id, label="Turn them all")

    def play(self) -> None:
        turn(self.game, ROUNDS)


def turn(game: Context, cards: int) -> None:
    stage = game.state.at(Showdown)
    stage.turned += cards
    if stage.turned < ROUNDS:
        _reveal(game, "widow_turns", game.state.widow[stage.turned - 1])
    else:
        _settle_fate(game, stage)


def _settle_fate(game: Context, stage: Showdown) -> None:
    state, widow = game.state, best_hand(game.state.widow)
    stage.name, stage.turned = "fate", ROUNDS
    stage.lives, stage.fewest = best_hand(state.cards) > widow, has_fewest(game)
    _reveal(game, "widow_shows", *widow.cards)
    game.say("verdict", agent=tuple(state.cards), widow=tuple(state.widow))
    game.say("chips_counted", chips=state.chips[AGENT], fewest=stage.fewest)
    game.open_scene("fate", (RECKONING, 1))
    game.conclude(Fate((stage.lives, stage.fewest)).name.lower(), agent=the_agent(game))


class Close(Move, id="close", at="fate"):
    def offers(self) -> Iterator[Offer]:
        detail = "The journal stays open afterwards."
        yield Offer(id=self.id, label="Close the file", detail=detail, primary=True)

    def play(self) -> None:
        self.state.at(Showdown).name = "closed"


class MoveChip(Move, id="move_chip", by=By.TABLE):
    giver: int
    taker: int

    def offers(self) -> Iterator[Offer]:
        state, detail = self.state, "Put right a chip that went to the wrong player."
        givers = seat_pick((seat for seat in state.seats if state.chips[seat]), "From", "giver")
        if state.step != "fate":
            takers = seat_pick(state.seats, "To", "taker")
            yield override(self.id, "Move a chip", givers, takers, detail=detail)

    def preview(self) -> Preview:
        same = self.giver == self.taker
        return Preview(refusal="Choose two different players." if same else None)

    def play(self) -> None:
        pass_chip(self.game, self.giver, self.taker, "passes")


def pass_chip(game: Context, giver: int, taker: int, key: str) -> None:
    game.state.chips[giver] -= 1
    game.state.chips[taker] += 1
    game.pay(key, 1, giver=name_of(giver), taker=name_of(taker))
