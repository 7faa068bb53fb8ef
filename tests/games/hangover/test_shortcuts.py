"""Finishing a round in one move, quick hands, and prices that follow the pot."""

from random import Random

import pytest

from coldopen.games.hangover.state import Contest
from coldopen.pieces.cards import parse_cards
from tests.games.hangover.felt import Felt, dealt
from tests.games.hangover.simulation import purse_at, purses


def test_finishing_a_round_in_one_move_is_everyone_calling_or_checking_in_turn(thorough):
    used = set()
    for seed in range(300 if thorough else 10):
        rng = Random(seed)
        stacks = [rng.choice((3, 10, 100)) for _ in range(rng.randint(2, 7))]
        short, long = (dealt(len(stacks), stacks, seed=seed) for _ in range(2))
        while short.stage.name != "split":
            together = {"rest_call", "all_check"} & set(short.offers(None))
            if together and rng.random() < 0.5:
                used |= together
                short.play(*together)
                while long.stage.name == "betting":
                    long.onward()
            else:
                move = rng.choice(list(short.offers()))
                short.play(move)
                long.play(move)
            assert short.state == long.state
    assert len(used) == 2


@pytest.mark.parametrize(
    ("hands", "sure"),
    [
        (["Ks 8d", "Kd 9c"], True),
        (["Ks 8d Qc", "2d 3c"], True),
        (["Ks 5d 3c", "Kd 8c"], True),
        (["Ks 8d", "Kd 8c"], False),
        (["Ks 9d", "Kd 8c"], False),
    ],
)
def test_only_a_sure_winner_stands_without_being_asked(hands, sure):
    felt, held = Felt(3), dict(enumerate(map(parse_cards, hands), 1))
    felt.state.stage = Contest(name="blackjack", hands=held, waiting=[2])
    assert felt.is_forced("stand") == sure
    felt.stage.waiting = [2, 1]
    assert not felt.is_forced("stand")


def test_a_narrator_with_nothing_to_spend_is_not_asked_to_pass():
    felt = dealt(6, min_budget=0).play(*["fold"] * 5).until("telling")
    shares = [result.share for result in felt.stage.results]
    assert (shares[0], shares[-1]) == (0, 3)
    for player in (felt.view.players[seat] for seat in felt.view.narrators):
        assert felt.is_forced("done") == (not player.budget)
        felt.play("done")


def test_nor_is_one_whose_share_is_less_than_any_price():
    felt = dealt(6, min_budget=0, real_chips=True, pot_prices=True).play("pot", chips=64)
    felt.until("telling")
    assert (felt.view.left, felt.view.prices["detail"]) == (1, 3)
    assert felt.is_forced("done")


def test_quick_hands_shorten_every_estimate_of_the_time():
    def estimates(quick):
        felt = Felt(8, blackout_rounds=None, quick_hand=quick)
        button = felt.offers()["length:4"].cost
        return felt.rules.options.length(8), button, felt.play("length:4").view.hint

    assert all("2¾ hours" in words for words in estimates(quick=False))
    assert all("2¼ hours" in words for words in estimates(quick=True))


def test_a_quick_hand_has_one_round_with_floods_and_the_same_cards():
    quick, full = (dealt(4, quick_hand=on).play("call", "flood:2", "keep") for on in (True, False))
    quick.play("raise", "rest_call", "show")
    full.play("raise", "rest_call").until("split")
    assert quick.stage == full.stage


@pytest.mark.parametrize(("players", "tied"), [(2, 0), (3, 2), (5, 0), (8, 3), (10, 0)])
def test_at_any_pot_the_winner_can_afford_four_to_eight_events(players, tied, thorough):
    felt = dealt(players, real_chips=True, pot_prices=True)
    counting, most = felt.state, 0
    for pot in range(1, 2000) if thorough else (1, 6, 16, 17, 26, 40, 77, 150, 999):
        felt.state = counting.model_copy(deep=True)
        felt.play("pot", chips=pot)
        if tied:
            felt.play("tie", seats=[str(seat) for seat in range(tied)])
        events, *rest = purse_at(felt.until("split").view)
        assert 4 <= events <= 8, pot
        assert all(rest), pot
        most = max(most, events)
    assert most > 6  # a big pot is still worth winning


def test_prices_follow_the_pot_only_by_the_house_rule():
    fixed, following = (dealt(5, real_chips=True, pot_prices=on) for on in (False, True))
    for felt in (fixed, following):
        felt.play("pot", chips=80).until("telling")
    assert list(fixed.view.prices.values()) == [1, 2, 3, 3, 5, 8]
    assert following.stage.results[-1].share == 43
    assert list(following.view.prices.values()) == [3, 6, 10, 10, 16, 26]
    assert (following.view.left, following.play("buy:event").view.left) == (10, 4)


def test_the_simulation_meets_its_aim_in_quick_hands():
    hands = [following for following, _ in purses(3, 1, quick_hand=True)]
    assert len(hands) == 9
    assert all(4 <= events <= 8 and all(rest) for events, *rest in hands)
