"""Order of action, legal moves and bet sizes, beside pokerkit's fixed-limit Hold'em."""

from random import Random

import pytest
from pokerkit import Automation, BetCollection, FixedLimitTexasHoldem, Mode

from tests.games.hangover.felt import Felt


def twin(felt, small):
    """pokerkit seats its players from the button's left."""
    order = felt.state.left_of(felt.state.button)
    stacks = [felt.state.stacks[seat] for seat in order]
    automatic = tuple(set(Automation) - {Automation.CHIPS_PUSHING})
    return order, FixedLimitTexasHoldem.create_state(
        automatic, True, 0, (small, 2 * small), 2 * small, 4 * small, stacks, len(order),
        mode=Mode.TOURNAMENT,
    )  # fmt: skip


def play_both(felt, small, rng):
    order, other = twin(felt, small)
    felt.play("deal")
    raises = decisions = 0
    while felt.stage.name != "showdown":
        if felt.stage.name == "dealing":
            felt.play("deal")
            continue
        offers, seat, hand = felt.offers(), felt.actor, felt.stage
        assert (seat, hand.street) == (order[other.actor_index], other.street_index)
        assert felt.view.to_call == other.checking_or_calling_amount
        assert ("fold" in offers) == other.can_fold()
        aggressive = next((verb for verb in ("bet", "raise") if verb in offers), None)
        # Here the big blind is the first of four bets. pokerkit allows four on top of it.
        capped = hand.street == 0 and raises == 3
        assert bool(aggressive) == (other.can_complete_bet_or_raise_to() and not capped)
        luck = rng.random()
        # What follows a short all-in is a ruling of our own, which test_betting.py covers.
        size = other.street.min_completion_betting_or_raising_amount
        whole = other.stacks[other.actor_index] >= other.checking_or_calling_amount + size
        if aggressive and whole and luck < 0.4:
            total = other.complete_bet_or_raise_to().amount
            assert offers[aggressive].label.endswith(f" {total}")
            felt.play(aggressive)
            raises += 1
        elif "fold" in offers and luck > 0.82:
            other.fold()
            felt.play("fold")
        else:
            other.check_or_call()
            felt.play("call" if "call" in offers else "check")
        decisions += 1
    assert other.actor_index is None
    # When all others fold, pokerkit leaves the last bet lying. Only its uncalled part goes back.
    collected = [op.bets for op in other.operations if isinstance(op, BetCollection)][-1]
    kept = max(*collected, 2 * small * (felt.stage.street == 0))
    due = [stack + max(0, bet - kept) for stack, bet in zip(other.stacks, other.bets, strict=True)]
    assert [felt.state.stacks[seat] for seat in order] == due
    return decisions


@pytest.mark.sampled(3)
@pytest.mark.parametrize("short", [False, True], ids=["deep stacks", "all-ins of whole bets"])
@pytest.mark.parametrize("players", range(2, 11))
def test_betting_agrees_with_pokerkit(players, short, thorough):
    decisions = 0
    for seed in range(20 if thorough else 1):
        rng = Random(f"{players} {seed}")
        small = rng.choice((1, 2, 5))
        felt = Felt(players, seed, small_blind=small, holiday_rounds=5)
        for round_ in range(1, 6):
            bets = [rng.randint(2, 14) if short else 100 for _ in range(players)]
            felt.until("between", round=round_).stack(*(2 * small * each for each in bets))
            decisions += play_both(felt, small, rng)
    assert decisions > 4 * players
