"""The rulings on lengths, the Meter, Blackjack, clues and who is at the table."""

from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from coldopen import IllegalMove
from coldopen.games.hangover.options import Options
from coldopen.pieces import blackjack
from coldopen.pieces.cards import DECK, parse_cards
from tests.games.hangover.felt import Felt, dealt, stock_pack


def rounds_played(felt):
    played = []
    while felt.stage.name != "closed":
        if felt.stage.name == "between":
            played.append((felt.state.phase, felt.view.meter, felt.state.button))
        felt.until("telling" if felt.stage.name == "between" else felt.stage.name)
        felt.play(next(iter(felt.offers())) if felt.stage.name != "blackjack" else "stand")
    return played


def test_a_suit_gives_a_phase_its_rounds_and_the_aftermath_follows():
    seen = set()
    for seed in range(40):
        felt = Felt(seed=seed, holiday_rounds=None, blackout_rounds=None)
        view = felt.play("draw_length", "draw_length").view
        first, blackout = ({"s": 5, "h": 4, "d": 3, "c": 2}[card[1]] for card in view.length_cards)
        assert view.rounds[:2] == (first, blackout)
        assert (view.rounds[2] - 1) * first < blackout <= view.rounds[2] * first
        seen.add(first)
    assert seen == {2, 3, 4, 5}


def test_the_table_may_choose_a_blackout_of_two_to_eight_rounds():
    felt = Felt(blackout_rounds=None)
    chosen = {name: offer.primary for name, offer in felt.offers().items() if "length:" in name}
    assert chosen == {f"length:{rounds}": rounds == 4 for rounds in range(2, 9)}
    assert felt.play("length:7").view.rounds == (3, 7, 3)


def test_phases_have_their_full_count_and_the_meter_and_button_move_each_round():
    assert rounds_played(Felt(3)) == [
        *((0, (2, 0), 0), (0, (1, 1), 1), (0, (0, 2), 2)),
        *((1, (0, 3), 0), (1, (1, 2), 1), (1, (2, 1), 2), (1, (3, 0), 0)),
        *((2, (0, 1), 0), (2, (1, 0), 1)),
    ]


def test_the_aftermaths_meter_may_run_the_other_way():
    played = rounds_played(Felt(2, aftermath_meter="away from 007"))
    assert [meter for phase, meter, _ in played if phase == 2] == [(1, 0), (0, 1)]


def test_a_phase_of_one_round_has_no_floods():
    felt = Felt(2, blackout_rounds=2).until("betting", phase=2)
    assert (felt.view.meter, list(felt.offers())) == ((0, 0), ["call", "raise", "fold"])


def test_setup_says_how_long_a_story_takes():
    assert Options(holiday_rounds=2, blackout_rounds=2).length(2) == "5 rounds: about 45 minutes"
    assert Options(holiday_rounds=5, blackout_rounds=8).length(10) == "15 rounds: about 5¼ hours"
    assert Options().length(4).startswith("8 to 10 rounds")


def test_the_premise_is_drawn_chosen_or_written(new_story):
    story = new_story("hangover", 2, options={"holiday_rounds": 2, "blackout_rounds": 2})
    story.play(0, "draw")
    story.play(0, "choose", {"entry": "4"})
    story.play(0, "write", {"words": "A <b>pogo</b> stick"})
    drawn, chosen, written, _ = story.view(None).premise
    assert drawn.text == stock_pack().tables.holiday["A23456789TJQK".index(drawn.card[0])]
    assert (chosen.text, written.text) == ("Blackpool in February", "A <b>pogo</b> stick")


def test_a_blackjack_total_is_the_best_of_every_way_to_count_its_aces():
    for size in (2, 3, 4):
        for cards in combinations_with_replacement(DECK[:13], size):
            ways = [
                (1, 11) if c[0] == "A" else (int(c[0]) if c[0].isdigit() else 10,) for c in cards
            ]
            totals = set(map(sum, product(*ways)))
            assert blackjack.total(cards) == max(
                (t for t in totals if t <= 21), default=min(totals)
            )


def test_blackjack_hands_rank_by_total_then_fewer_cards_with_busts_last():
    best_first = ["As Kd", "7s 7d 7h", "Ks Qd", "Ks 5d 5h", "2s 2d", "Ks Qd 2h", "Ks Qd 9h"]
    standings = [blackjack.standing(parse_cards(hand)) for hand in best_first]
    assert standings == sorted(set(standings))


def test_the_best_blackjack_hand_plays_m_and_a_cut_settles_ties():
    winners = Counter()
    for seed in range(12):
        felt = Felt(4, seed).until("part").play("blackjack")
        felt.stage.hands = {
            1: parse_cards("Ks 9d"),
            2: parse_cards("Qs 9h"),
            3: parse_cards("2s 3h"),
        }
        felt.stage.waiting = [1, 2, 3]
        stage = felt.play("stand", "stand", "stand").stage
        assert felt.state.m == felt.actor == max(stage.cuts, key=stage.cuts.get)
        winners[felt.state.m] += 1
    assert set(winners) == {1, 2}


def test_the_table_may_just_agree_on_m():
    felt = Felt().until("part")
    assert "appoint:0" not in felt.offers(None)
    assert (felt.play("appoint:2").state.m, felt.stage.name) == (2, "task")


def test_two_players_skip_blackjack():
    felt = Felt(2).until("packing").play("ring")
    assert (felt.stage.name, felt.actor) == ("task", 1)
    assert list(felt.until("waking").play("blackjack").offers()) == ["clue:place"]


def test_clues_go_best_hand_first_and_there_is_exactly_one_location():
    felt = Felt(4).until("clues")
    order = [felt.actor, felt.play("clue:detail").actor, felt.play("clue:character").actor]
    assert order == felt.stage.ranking
    assert list(felt.offers()) == ["clue:place"]
    assert "clue:place" not in Felt(4).until("clues").play("clue:place").offers()


def test_wrapping_up_makes_this_round_the_last_and_leaves_the_meter_alone():
    felt = dealt().play("wrap_up")
    assert (felt.view.meter, felt.view.rounds) == ((2, 0), (1, 4, 2))
    assert felt.until("waking").state.hands == 1


def test_wrapping_up_between_rounds_ends_the_phase_at_once():
    felt = Felt().until("between", phase=1, round=3).play("wrap_up")
    assert (felt.view.phase, felt.view.round, felt.view.rounds) == (2, 1, (3, 2, 2))


def test_a_player_sits_out_with_their_chips_and_comes_back():
    felt = Felt(3).until("between", round=2)
    chips = felt.state.stacks[1]
    felt.play("sit_out", seat="1")
    assert "sit_out" not in felt.offers(None)
    assert (felt.play("deal").state.button, set(felt.stage.holes)) == (2, {0, 2})
    assert not {"sit_in", "join"} & set(felt.offers(None))
    assert felt.until("between").state.stacks[1] == chips
    assert set(felt.play("sit_in", seat="1").play("deal").stage.holes) == {0, 1, 2}


def test_007_cannot_sit_out():
    with pytest.raises(IllegalMove):
        Felt().play("sit_out", seat="0")


def test_a_newcomer_joins_with_a_starting_stack_until_there_are_ten():
    felt = Felt(9).until("between", round=2).play("join", name="Zed")
    assert (felt.state.stacks[9], "join" in felt.offers(None)) == (100, False)
    assert len(felt.play("deal").until("split").view.narrators) == 10


def test_taking_the_actors_last_chips_passes_the_turn_on():
    felt = dealt(4)
    assert (felt.actor, felt.play("set_chips", seat="3", chips=0).actor) == (3, 0)
