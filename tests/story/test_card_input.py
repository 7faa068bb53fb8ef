"""Real cards, as the input of a move."""

from collections import Counter
from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.bots import random_values
from coldopen.engine.chance import Draw
from coldopen.engine.inputs import checked
from coldopen.engine.offers import Offer
from coldopen.pieces.cards import DECK, UNSEEN, parse_cards


def draw(name, count, out="", decks=1, **more):
    deck = list(DECK * decks)
    for card in parse_cards(out):
        deck.remove(card)
    return Draw(deck, count, (), name, name.title(), real=True, decks=decks, **more)


def enter(*draws, **values):
    offer = Offer(id="show", label="Show", inputs=tuple(d.question for d in draws))
    return checked(offer, values, None)


@pytest.mark.parametrize("given", ["qh 10s", "QH,Ts", " Qh  tS ", ["qh", "10S"], ("Qh", "Ts")])
def test_cards_are_read_in_order_however_they_are_written(given):
    assert enter(draw("hand", 2), hand=given) == {"hand": ["Qh", "Ts"]}


@pytest.mark.parametrize(
    ("given", "refusal"),
    [
        ("qh", "Hand: enter 2 cards. You gave 1."),
        ("qh 2c 3c", "You gave 3."),
        (None, "You gave 0."),
        ("qh 1s", "“1s” is not a card"),
        ("qh ??", "is not a card"),
        (["qh", ""], "is not a card"),
        (["qh", 7], "give the cards"),
        ({"qh": 1}, "give the cards"),
        ("qh as", "The ace of spades is already out."),
        ("qh QH", "The queen of hearts is already out."),
        ("x" * 5000, "is not a card"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_is_refused_plainly(given, refusal):
    with pytest.raises(IllegalMove, match=refusal) as raised:
        enter(draw("hand", 2, out="As"), hand=given)
    assert len(str(raised.value)) < 120


def test_a_moves_inputs_share_one_deck():
    with pytest.raises(IllegalMove, match="two of clubs is already out"):
        enter(draw("hand", 2), draw("board", 1), hand="2c 3c", board="2c")


def test_two_decks_hold_two_of_each_card_and_no_third():
    hand, board = (draw(name, 2, out="As", decks=2) for name in ("hand", "board"))
    assert enter(hand, board, hand="qh qh", board="as 2c")["hand"] == ["Qh", "Qh"]
    for values in ({"hand": "qh qh", "board": "2c qh"}, {"hand": "as 2c", "board": "3c as"}):
        with pytest.raises(IllegalMove, match="already out, from both decks"):
            enter(hand, board, **values)


def test_optional_cards_are_all_entered_or_all_unseen():
    hand = draw("hand", 2, optional=True)
    assert hand.from_person(enter(hand)) == [UNSEEN, UNSEEN]
    assert hand.from_person(enter(hand, hand="2c 3c")) == ["2c", "3c"]
    with pytest.raises(IllegalMove, match="2 cards or none"):
        enter(hand, hand="2c")


@pytest.mark.parametrize("decks", [1, 2])
def test_bots_deal_from_what_is_left(decks):
    draws = [draw(f"hand{n}", 5 * decks, "As Kd", decks, optional=n > 0) for n in range(10)]
    offer = Offer(id="show", label="Show", inputs=tuple(d.question for d in draws))
    sizes = set()
    for seed in range(20):
        values = checked(offer, random_values(offer, Random(seed)), None)
        dealt = Counter(card for cards in values.values() for card in cards)
        assert dealt <= Counter(draws[0].deck)
        sizes |= {len(cards) for cards in values.values()}
    assert sizes == {0, 5 * decks}
