"""The rulings on betting and Floods, and hands that could have been dead ends."""

from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.bots import random_values
from coldopen.games.hangover.state import Hand
from tests.games.hangover.felt import Felt, dealt


def bets(felt):
    return [player.bet for player in felt.view.players]


def floods(felt):
    return [offer_id for offer_id in felt.offers() if offer_id.startswith("flood")]


@pytest.mark.parametrize("players", [2, 4])
def test_a_bet_and_three_raises_at_most(players):
    felt = dealt(players).play("raise", "raise", "raise")
    assert max(bets(felt)) == 16
    assert "raise" not in felt.offers()
    felt.until("dealing").play("deal", "bet", "raise", "raise", "raise")
    assert max(bets(felt)) == 16
    assert "raise" not in felt.offers()


def test_the_big_blind_has_its_option_and_cannot_fold_for_nothing():
    felt = dealt(3).play("call", "call")
    assert (felt.actor, list(felt.offers())) == (2, ["check", "raise"])


def test_with_two_players_the_button_posts_the_small_blind_and_acts_first_then_last():
    felt = dealt(2)
    assert (bets(felt), felt.actor) == ([2, 4], 0)
    assert felt.play("call", "check", "deal").actor == 1


def test_a_card_is_burnt_before_each_street():
    felt = dealt()
    deck = list(felt.stage.deck)
    assert felt.until("showdown").stage.board == [*deck[1:4], deck[5], deck[7]]


def test_an_uncalled_bet_goes_back_but_blinds_stay():
    felt = dealt(3).play("raise", "fold", "fold")
    assert (felt.state.stacks, felt.stage.pot) == ([96, 98, 96], 10)
    felt = dealt(3).play("fold", "fold")
    assert (felt.state.stacks, felt.stage.pot) == ([100, 98, 96], 6)


def test_an_all_in_under_half_a_bet_does_not_reopen_the_betting():
    felt = dealt(4, [100, 100, 9, 100]).until("dealing").play("deal", "bet", "raise")
    assert bets(felt) == [0, 4, 5, 0]
    assert felt.offers()["raise"].label == "Raise to 8"
    assert list(felt.play("call", "call").offers()) == ["call", "fold"]


def test_an_all_in_of_half_a_bet_counts_as_a_full_one():
    felt = dealt(4, [100, 100, 10, 100]).until("dealing").play("deal", "bet", "raise")
    assert felt.play("call", "call").offers()["raise"].label == "Raise to 10"


def test_a_short_big_blind_must_still_be_called_in_full():
    assert dealt(4, [100, 100, 1, 100]).view.to_call == 4


def test_there_are_no_side_pots():
    felt = dealt(3, [1, 100, 100]).rig("2c 7d 9h Js 3s", "As Ad", "Ks Kd", "Qs Qd")
    felt.play("call", "raise", "call").until("split")
    assert [player.share for player in felt.view.players] == [11, 4, 2]


def test_a_player_with_no_chips_is_dealt_in_and_can_win():
    felt = dealt(2, [0, 100]).rig("2c 7d 9h Js 3s", "As Ad", "Ks Kd")
    assert felt.stage.name == "showdown"
    assert felt.until("between").state.stacks == [3, 97]


@pytest.mark.parametrize("players", [2, 3, 10])
@pytest.mark.parametrize("chips", [0, 1, 4])
def test_a_story_ends_though_everyone_is_broke_or_all_in(players, chips):
    felt = Felt(players).stack(*[chips] * players).until("closed")
    assert sum(felt.state.stacks) == chips * players
    assert felt.state.hands == 3 + 4 + 2


def test_floods_cost_the_small_blind_then_double_twice():
    felt, prices = dealt(2, flood_limit="per turn"), []
    for street in range(4):
        while (felt.stage.name, felt.actor, felt.stage.street) != ("betting", 0, street):
            felt.play(next(iter(felt.offers())))
        pot, owed = felt.stage.pot, felt.view.to_call
        felt.play("flood:1", "keep")
        assert (felt.actor, felt.view.to_call) == (0, owed)
        prices.append(felt.stage.pot - pot)
    assert prices == [2, 2, 4, 8]


@pytest.mark.parametrize(("limit", "later"), [("per hand", 1), ("per turn", 2)])
def test_the_meter_limits_floods_and_buying_moves_no_chip(limit, later):
    felt = dealt(2, flood_limit=limit)
    assert floods(felt) == ["flood:1", "flood:2"]
    assert floods(felt.play("flood:1", "keep")) == []
    assert floods(felt.play("call")) == []
    assert len(floods(felt.play("check", "deal", "check"))) == later
    assert felt.view.meter == (2, 0)
    (meter,) = (panel.lines for panel in felt.view.panels if panel.title == "The Martini Meter")
    price = felt.view.flood_price
    assert meter == ("007 may buy 2 Floods.", f"A Flood is an extra card, and costs {price}.")


def test_floods_are_seen_together_and_any_two_cards_may_be_kept():
    felt = dealt(2).play("flood:2")
    held = list(felt.stage.holes[0].cards)
    assert felt.offers()["keep"].secret
    assert felt.view.players[0].cards == (None,) * 4
    with pytest.raises(IllegalMove):
        felt.play("keep", cards=["0", "1", "2"])
    assert felt.play("keep", cards=["3", "1"]).stage.holes[0].cards == [held[1], held[3]]


def test_floods_never_change_the_board():
    plain, flooded = dealt(2), dealt(2).play("flood:2")
    assert plain.until("split").stage.board == flooded.until("split").stage.board


def test_spending_the_last_chip_on_floods_is_going_all_in():
    felt = dealt(3, [2, 100, 100])
    assert floods(felt) == ["flood:1"]
    felt.play("flood:1", "keep")
    assert (felt.actor, felt.view.players[0].did) == (1, "all in")
    assert not felt.until("split").view.players[0].folded


def test_a_deck_run_down_by_floods_reuses_discards_but_not_the_board_or_folded_hands():
    felt = Felt(10, blackout_rounds=8, flood_limit="per turn", stack=1000)
    hand = felt.until("between", phase=1).play("deal").stage
    board = [hand.deck[place] for place in (1, 2, 3, 5, 7)]
    gone = set(hand.holes[felt.actor].cards)
    felt.play("fold")
    while hand.name != "showdown":
        if "flood:7" in felt.offers():
            assert not gone & set(felt.play("flood:7").stage.holes[hand.turn].cards)
        felt.play(next(iter(felt.offers())))
    assert sum(hole.floods for hole in hand.holes.values()) == 8 * 4 * 7
    assert hand.board == board


def test_wild_play_and_corrections_never_strand_a_story(thorough):
    for seed in range(300 if thorough else 2):
        rng = Random(seed)
        felt = Felt(rng.randint(2, 10), seed, stack=rng.choice((1, 7, 30)), min_budget=0)
        while felt.stage.name != "closed":
            assert any(offer.kind == "advance" for offer in felt.offers().values())
            if isinstance(felt.stage, Hand) and felt.stage.name == "betting":
                assert felt.state.stacks[felt.actor] > 0
            offers = felt.offers(None if rng.random() < 0.1 else "actor") or felt.offers()
            offer = rng.choice(list(offers.values()))
            values = random_values(offer, rng)
            if offer.id == "set_chips":
                values["chips"] = rng.choice((0, 0, 1, 9))
            if not felt.preview(offer.id, **values).refusal:
                felt.play(offer.id, **values)


def test_a_rewind_keeps_the_flop_unless_the_table_asks_for_a_fresh_deal(new_story):
    story = new_story("hangover", 2, options={"holiday_rounds": 2, "blackout_rounds": 2})
    moves = "0 draw, 0 draw, 0 draw, 0 ring, 1 draw, 0 set_off, 0 deal, 0 call, 1 check, 0 deal"
    for seat, offer_id in map(str.split, moves.split(", ")):
        story.play(int(seat), offer_id)
    first = story.view(0)
    for fresh in (False, True):
        story.rewind(story.step - 1, fresh)
        story.play(0, "deal")
        assert (story.view(0).board != first.board) == fresh
        assert story.view(0).players[0].cards == first.players[0].cards
