from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from random import Random

import pytest

from coldopen import InvalidInput
from coldopen.pieces.cards import DECK, parse_cards
from coldopen.pieces.poker import Category, best_hand, explain
from tests.pieces.treys_ranks import evaluate_cards


def hand(text):
    return best_hand(parse_cards(text))


def assert_same_order(deals):
    """Returns how many different strengths there were."""
    ours = {}
    for cards in deals:
        strength = best_hand(cards)
        assert ours.setdefault(evaluate_cards(*cards), strength) == strength, cards
    best_first = [ours[rank] for rank in sorted(ours)]
    assert all(a > b for a, b in pairwise(best_first))
    return len(ours)


def test_five_card_hands_rank_as_an_independent_library_ranks_them(thorough):
    """--thorough takes all 2,598,960. Otherwise: each of the 7,462 strengths, and a sample."""
    rng = Random(1)
    if thorough:
        deals = combinations(DECK, 5)
    else:
        deals = [*every_strength(), *(rng.sample(DECK, 5) for _ in range(8000))]
    assert assert_same_order(deals) == 7462


def every_strength():
    for ranks in combinations_with_replacement("23456789TJQKA", 5):
        if len(set(ranks)) > 1:
            yield parse_cards(" ".join(r + s for r, s in zip(ranks, "cdhsc", strict=True)))
        if len(set(ranks)) == 5:
            yield parse_cards(" ".join(rank + "h" for rank in ranks))


@pytest.mark.parametrize("size", [6, 7])
def test_the_best_five_of_more_agree_with_the_library(size):
    rng = Random(size)
    assert assert_same_order(rng.sample(DECK, size) for _ in range(15_000)) > 2000


def test_with_two_decks_the_best_of_seven_is_the_best_of_its_fives():
    rng, seen = Random(2), Counter()
    short_deck = [card for card in DECK if card.rank >= 10] * 2
    for _ in range(1500):
        cards = rng.sample(short_deck, 7)
        assert best_hand(cards) == max(map(best_hand, combinations(cards, 5)))
        seen[best_hand(cards).category] += 1
    assert seen[Category.FIVE_OF_A_KIND]
    assert seen[Category.FLUSH]


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("2s 2s 2h 2d 2c", "As Ks Qs Js Ts"),
        ("As As 4s 3s 2s", "As Ks Qs Js 9s"),
        ("2s 3d 4c 5h 6s", "As 2d 3c 4h 5s"),
        ("As 2d 3c 4h 5s", "As Ad Ac Kh Qs"),
        ("2s 2d 3c 4h 7s", "Qs Kd Ac 2h 3s"),
    ],
)
def test_twins_the_wheel_and_no_wrap_around(better, worse):
    assert hand(better) > hand(worse)


@pytest.mark.parametrize(
    ("better", "worse", "reason"),
    [
        ("8s 8d 3c 4h 7s", "As Kd 3d 4c 9s", "A pair of eights beats ace high"),
        ("8s 8d Kc 4h 7s", "8c 8h Qd 4c 9s", "king beats queen"),
        ("8s 8d Kc 4h 7s", "8c 8h Kd 4c 7d", "equal card for card"),
    ],
)
def test_it_says_why_a_hand_wins(better, worse, reason):
    assert reason in explain(hand(better), hand(worse))


@pytest.mark.parametrize("text", ["As Kd", "As Kd Qc Jh 1s", "As Kd Qc Jh Tx"])
def test_what_is_no_hand_is_refused(text):
    with pytest.raises(InvalidInput):
        hand(text)
