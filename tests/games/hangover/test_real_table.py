"""Real cards, real chips, and changing between them."""

from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.bots import random_move, random_values, sensible_move
from coldopen.games.hangover.payout import split_pot
from coldopen.games.hangover.state import Waiting
from tests.contract.secrets.hangover import SHORT, check_conserved
from tests.games.hangover.felt import Felt, dealt


def outcome(felt):
    return [(one.seat, one.place, one.share) for one in felt.stage.results], felt.state.stacks


def test_real_cards_from_a_seeded_deal_give_its_ranking_and_split(thorough):
    asked = ties = 0
    for seed in range(400 if thorough else 16):
        rng = Random(seed)
        players, options = rng.randint(2, 10), {"decks": 1 + seed % 2, "quick_hand": seed % 5 == 0}
        options["stack"] = rng.choice((9, 100))
        app, *real = (dealt(players, seed=seed, real_cards=n > 0, **options) for n in range(3))
        while app.stage.name != "split":
            move = rng.choice([name for name in app.offers() if not name.startswith("pair")])
            app.play(move)
            for felt in real if move != "keep" else ():
                felt.play(move)
        entered, tapped = real
        if entered.stage.name == "ranking":
            shown = {f"hand_{one.seat}": one.cards for one in app.stage.results}
            shown["board"] = app.stage.board
            wanted = entered.offers()["cards"].inputs
            entered.play("cards", **{each.name: shown[each.name] for each in wanted})
            asked += 1
        places = {one.seat: one.place for one in app.stage.results}
        while tapped.stage.name == "ranking":
            rivals = tapped.view.in_question
            best = [seat for seat in rivals if places[seat] == min(map(places.get, rivals))]
            if len(best) == 1:
                tapped.play(f"rank:{best[0]}")
            else:
                tapped.play("tie", **({"seats": list(map(str, best))} if len(rivals) > 2 else {}))
                ties += 1
        assert outcome(entered) == outcome(tapped) == outcome(app), seed
    assert asked > 8
    assert ties


def test_the_table_is_asked_only_what_the_folds_leave_open():
    felt = dealt(5, real_cards=True).play("fold", "fold", "rest_call", "deal")
    felt.play("bet", "fold", "call").until("ranking")
    assert felt.view.in_question == (1, 0)
    names = [wanted.name for wanted in felt.offers()["cards"].inputs]
    assert names == ["board", "hand_0", "hand_1", "hand_3", "hand_4"]
    felt.play("rank:0")
    assert "folded before the flop" in felt.view.cue
    with pytest.raises(IllegalMove):
        felt.play("rank:2")
    felt.play("rank:4")
    assert felt.view.narrators == (3, 4, 2, 1, 0)


def test_a_hand_that_is_not_shown_loses_only_to_those_that_stayed_as_long():
    felt = dealt(4, real_cards=True).play("fold").until("ranking")
    with pytest.raises(IllegalMove, match="ace of spades is already out"):
        felt.play("cards", board="as kd 9c 5h 3d", hand_0="as 2c")
    felt.play("cards", board="as kd 9c 5h 3d", hand_1="7c 2d")
    assert (felt.view.in_question, "cards" in felt.offers()) == ((2, 0), False)
    felt.play("tie")
    assert [player.place for player in felt.view.players] == [2, 1, 2, 4]
    reasons = [player.reason for player in felt.view.players]
    assert reasons == ["Cards not shown", "Ace high", "Cards not shown", "Folded before the flop"]


def test_no_tie_is_recorded_between_hands_that_nobody_entered():
    felt = dealt(4, real_cards=True).play("fold", "fold").until("ranking")
    with pytest.raises(IllegalMove, match="Enter a hand"):
        felt.play("cards", board="as kd 9c 5h 3d")
    felt.play("cards", board="as kd 9c 5h 3d", hand_0="7c 2d", hand_3="ac 2h")
    assert felt.view.cue == "Who has the best hand?"
    assert [player.place for player in felt.play("rank:2").view.players] == [4, 2, 1, 3]


def test_the_cue_says_what_to_deal_and_nobody_has_a_secret():
    felt = dealt(3, real_cards=True)
    assert felt.view.cue.startswith("Once everyone has two cards, ")
    felt.play("flood:2")
    assert "2 Floods" in felt.view.cue
    assert (felt.stage.name, felt.stage.pot, felt.state.stacks[0]) == ("betting", 4, 96)
    felt.play("rest_call", "deal")
    assert felt.view.cue.startswith("Once the flop is dealt, ")
    for seat in range(3):
        view = felt.rules.view(felt.state, seat)
        assert not (view.secrets or view.seats[seat].has_secret or any(view.board))


def test_real_chips_split_the_pot_that_is_given_and_leave_the_stacks_alone():
    felt = dealt(4, real_chips=True)
    assert not {"call", "check", "set_chips"} & set(felt.offers())
    with pytest.raises(IllegalMove, match="Type the number"):
        felt.play("pot")
    doubted = [bool(felt.preview("pot", chips=pot).warnings) for pot in (5, 6, 400, 401)]
    assert doubted == [True, False, False, True]
    felt.play("pot", chips=37).play("rank:2").play("tie", seats=["0", "3"])
    shares = {seat: player.share for seat, player in enumerate(felt.view.players)}
    assert shares == split_pot(37, [[2], [3, 0], [1]]) == {2: 21, 3: 7, 0: 7, 1: 2}
    assert felt.until("between").state.stacks == [100] * 4
    assert not any("chip" in seat.status for seat in felt.view.seats)


@pytest.mark.parametrize("players", [2, 3, 6])
def test_the_crib_says_what_the_app_does_when_it_keeps_the_bets(players):
    crib = Felt(players, real_chips=True, small_blind=3).until("between", round=2).view.crib
    felt = dealt(players, round=2, small_blind=3)
    bets = [player.bet for player in felt.view.players]
    assert (bets[crib.small], bets[crib.big]) == (crib.small_blind, 6)
    for street in crib.streets:
        felt.until("betting")
        assert (felt.actor, felt.view.flood_price) == (street.first, street.flood_price)
        before = max(player.bet for player in felt.view.players)
        felt.play("raise" if before else "bet")
        assert max(player.bet for player in felt.view.players) - before == street.bet
        while felt.stage.name == "betting":
            felt.play("call")


def test_a_phone_is_told_no_single_price_of_a_flood_beside_the_crib():
    for chips in (False, True):
        lines = [line for panel in dealt(3, real_chips=chips).view.panels for line in panel.lines]
        assert ("A Flood is an extra card, and costs 2." in lines) != chips


def test_a_story_that_is_cut_short_shows_only_stacks_that_add_up():
    felt, totals = Felt(3).until("between", phase=1), {}
    for step in ("between", "betting", "dealing", "split", "telling"):
        ended = felt.until(step).state.model_copy(update={"ended_early": True})
        totals[step] = sum(felt.rules.view(ended, None).last_stacks)
    assert totals == {"between": 300, "betting": 0, "dealing": 0, "split": 300, "telling": 300}


def test_stacks_are_handed_out_for_real_chips_and_counted_back_in():
    felt = dealt(3)
    assert "play_with:chips" not in felt.offers(None)
    stacks = list(felt.until("between").state.stacks)
    assert all(f" {chips}" in felt.preview("play_with:chips").lines[0] for chips in stacks)
    felt.play("play_with:chips", "deal").until("between")
    felt.play("play_with:dealt", chips_0=7, chips_2=0)
    assert felt.state.stacks == [7, stacks[1], 0]
    assert felt.play("deal").view.seats[0].has_secret


def test_the_draws_and_the_blackjack_can_be_real():
    felt = Felt(4, real_cards=True, holiday_rounds=None, blackout_rounds=None)
    felt.play("turn_up_length", card="2c").play("turn_up_length", card="10d")
    assert felt.state.rounds == [2, 3, 2]
    felt.play("turn_up", card="kh")
    assert felt.view.premise[0].card == "Kh"
    felt.until("part").play("appoint:2").until("waking")
    assert "fewer cards win" in felt.play("real_blackjack", "rank:3").view.hint
    felt.play("rank:1")
    assert (felt.stage.name, felt.stage.waiting) == ("clues", [3, 1, 2])


@pytest.mark.parametrize("bot", ["random", "sensible"])
def test_bots_finish_a_story_that_changes_mode_before_every_hand(new_story, bot, thorough):
    for players in range(2, 11) if thorough else [3]:
        story, rng = new_story("hangover", players, options=SHORT | {"real_chips": True}), Random(4)
        modes, played = ["chips", "cards", "dealt", "chips", "dealt", "cards"], []
        while not story.finished:
            state = story.state
            if state.stage == Waiting(name="between") and state.mode != modes[state.hands]:
                name = f"play_with:{modes[state.hands]}"
                offer = next(offer for offer in story.offers(None) if offer.id == name)
                story.play(None, name, random_values(offer, rng))
            seats = [*state.seats, None]
            move = random_move(story, rng) if bot == "random" else sensible_move(story, seats, rng)
            story.play(move.seat, move.offer_id, move.values)
            played += [story.state.mode] * (move.offer_id == "narrate")
            check_conserved(story)
        assert played == modes[:5]
