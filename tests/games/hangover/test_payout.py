"""The split, and the ranking that it follows."""

from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from coldopen import InvalidInput
from coldopen.games.hangover.payout import split_pot
from tests.games.hangover.felt import dealt
from tests.pieces.treys_ranks import evaluate_cards

quickly = settings(max_examples=150, derandomize=True, deadline=None, database=None)
pots = some.integers(0, 100_000)


@some.composite
def rankings(draw):
    places = [[]]
    for seat in draw(some.permutations(range(draw(some.integers(2, 10))))):
        if places[-1] and draw(some.booleans()):
            places.append([])
        places[-1].append(seat)
    return places


def untied(pot, players):
    return list(split_pot(pot, [[seat] for seat in range(players)]).values())


@pytest.mark.parametrize(
    ("pot", "shares"),
    [(37, [21, 9, 5, 2]), (64, [36, 16, 8, 4]), (10, [5, 3, 1, 1, 0]), (6, [5, 1]), (0, [0, 0])],
)
def test_halves_round_up_and_the_last_odd_chip_goes_to_the_winner(pot, shares):
    assert untied(pot, len(shares)) == shares


@quickly
@given(pots, some.integers(2, 10))
def test_each_share_is_the_exact_half_but_for_rounding(pot, players):
    exact = [Fraction(pot, 2 ** (place + 1)) for place in range(players)]
    exact[0] += exact[-1]
    assert all(abs(share - due) < 2 for share, due in zip(untied(pot, players), exact, strict=True))


@quickly
@given(pots, rankings())
def test_the_whole_pot_goes_and_a_better_place_never_gets_less(pot, places):
    won = split_pot(pot, places)
    in_order = [won[seat] for place in places for seat in place]
    assert sum(won.values()) == pot
    assert all(more >= less >= 0 for more, less in pairwise(in_order))


@quickly
@given(pots, rankings())
def test_a_tie_pools_its_places_and_costs_nobody_else_a_chip(pot, places):
    won = split_pot(pot, places)
    alone = split_pot(pot, [[seat] for place in places for seat in place])
    for place in places:
        assert sum(won[seat] for seat in place) == sum(alone[seat] for seat in place)
        assert won[place[0]] - won[place[-1]] in (0, 1)


@pytest.mark.parametrize(
    ("pot", "places"), [(-1, [[0]]), (1.5, [[0]]), (4, []), (4, [[0], []]), (4, [[0], [0]])]
)
def test_a_split_that_makes_no_sense_is_refused(pot, places):
    with pytest.raises(InvalidInput):
        split_pot(pot, places)


def test_ranking_agrees_with_treys(thorough):
    for seed in range(1000 if thorough else 30):
        rng = Random(seed)
        felt, folded = dealt(rng.randint(2, 10), seed=seed), {}
        while felt.stage.name != "split":
            offers = felt.offers()
            move = rng.choice(list(offers) if "deal" in offers else [*offers, next(iter(offers))])
            if move == "fold":
                folded[felt.actor] = len(felt.stage.board)
            felt.play(move)
        results, board = felt.stage.results, felt.stage.board
        worth = {
            r.seat: (folded.get(r.seat, 9), -evaluate_cards(*r.cards, *board)) for r in results
        }
        for result in results:
            assert result.place == 1 + sum(other > worth[result.seat] for other in worth.values())


def test_a_later_fold_ranks_above_an_earlier_one_and_the_same_street_compares_hands():
    felt = dealt(5).rig("2c 7d 9h Js 3s", "As Ad", "Ks Kd", "4h 5d", "Qs Qd", "4c 6d")
    felt.play("fold", "call", "fold", "call", "check", "deal", "check", "bet", "call", "fold")
    players = felt.play("deal", "bet", "fold", "show").view.players
    assert [player.place for player in players] == [4, 3, 1, 5, 2]
    assert players[0].reason == "Folded before the flop: a pair of aces"
    assert players[4].reason == "Folded on the turn: jack high"


def test_ties_share_and_odd_chips_and_turns_go_clockwise_from_the_button():
    felt = dealt(3, small_blind=1).rig("Ac Kd 9h 5s 2s", "As Qd", "Ah Qc", "Ad Jc")
    view = felt.until("split").view
    assert [(p.place, p.share) for p in view.players] == [(1, 3), (1, 3), (3, 0)]
    assert view.narrators == (2, 1, 0)
    assert [p.reason for p in view.players[1:]] == [
        "A pair of aces (queen kicker)",
        "A pair of aces (jack kicker)",
    ]
    felt = dealt(3).rig("Ac Kd 9h 5s 2s", "As Qd", "Ah Qc", "Ad Jc")
    assert [player.share for player in felt.until("split").view.players] == [5, 6, 1]


def test_a_lower_place_never_seems_to_have_the_better_kicker():
    felt = dealt(3).rig("Td 3s 8d 3h 5c", "Js 9h", "Jc 7d", "7s 6c")
    assert [(p.place, p.reason) for p in felt.until("split").view.players] == [
        (1, "A pair of threes (jack and nine kickers)"),
        (2, "A pair of threes (jack and eight kickers)"),
        (3, "A pair of threes (ten kicker)"),
    ]


def test_with_two_decks_five_of_a_kind_beats_a_straight_flush():
    felt = dealt(2, decks=2).rig("9s 9h 9d Ts Js", "Qs Ks", "9c 9s")
    players = felt.until("split").view.players
    assert [(p.place, p.reason) for p in players] == [
        (2, "A straight flush, king high"),
        (1, "Five nines"),
    ]
