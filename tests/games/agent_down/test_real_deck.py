"""Agent Down with a real deck on the table."""

import re
from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.bots import random_move
from coldopen.demo import play_out
from coldopen.engine.offers import Cards
from coldopen.engine.real_cards import cards_left
from coldopen.games.agent_down import themes
from coldopen.journal.scenes import passages
from coldopen.pieces.cards import DECK, UNSEEN, parse_cards
from coldopen_ui.cli import main

# For seats 2, 3 and 1. The Agent follows seat 2, to four aces and a king.
DEALS = ["as 2c 3c", "ah 4d 5d", "ad 6h 7h", "ac 8s 9s", "kh 10c jc"]


@pytest.fixture
def real(new_story):
    def start(players=4, blind=False):
        options = {"real_cards": True, "blind_memories": blind}
        story = new_story("agent-down", players, options=options)
        story.play(0, "fall")
        if not blind:
            story.play(1, "deal")
        return story

    return start


def remember(story, deal):
    cards = deal.split()[: len(story.players) - 1]
    if story.rules.options.blind_memories:
        story.play(1, "deal")
        story.play(0, "follow:2")
        story.play(None, "reveal", {"cards": cards[:1]})
    else:
        story.play(None, "enter", {"cards": cards})
        story.play(0, "follow:2")
    story.play(0, "pay")
    story.play(0, "take")


def to_the_showdown(story):
    for deal in DEALS:
        remember(story, deal)
    return story


def to_the_widow(story):
    to_the_showdown(story).play(None, "discard_unseen")
    return story


def question(story, offer_id):
    return next(offer for offer in story.offers(None) if offer.id == offer_id).inputs[-1]


def may_turn_up(story, offer_id):
    return set(cards_left(question(story, offer_id)))


def copy_step(dealt, real, move):
    """Do at a real table what the app has just done at its own, with the same cards."""
    state, blind = dealt.state, dealt.rules.options.blind_memories
    match move.verb:
        case "deal":
            if blind or state.round == 1:
                real.play(1, "deal")
            if not blind:
                real.play(None, "enter", {"cards": list(state.memories.values())})
        case "follow":
            real.play(0, move.offer_id)
            if blind:
                real.play(None, "reveal", {"cards": [state.memories[int(move.subject)]]})
        case "widow":
            pass
        case "discard" if state.hand[0].round:
            real.play(None, "discard_unseen")
        case "discard":
            real.play(None, "show", {"cards": state.cards[:1]})
            real.play(0, "discard", {"card": state.discards[-1]})
        case "turn" | "turn_all":
            turned = state.widow[real.state.stage.turned : state.stage.turned]
            real.play(None, move.verb, {"cards": turned})
        case _:
            real.play(move.seat, move.offer_id, move.values)


def scenes_of(story):
    return [(s.heading, s.subtitle, s.order) for s in story.journal(None).scenes()]


@pytest.mark.parametrize("blind", [False, True])
def test_cards_entered_from_a_seeded_deal_give_that_deals_fate(new_story, blind, thorough):
    fates = set()
    for seed in range(60 if thorough else 6):
        options, rng = {"blind_memories": blind}, Random(seed)
        dealt = new_story("agent-down", 3 + seed % 3, seed, options=options)
        real = new_story("agent-down", 3 + seed % 3, 999, options=options | {"real_cards": True})
        while not dealt.finished:
            move = random_move(dealt, rng)
            dealt.play(move.seat, move.offer_id, move.values)
            copy_step(dealt, real, move)
            if dealt.state.step == "scene":
                assert real.view(None).seats[2].ideas == dealt.view(None).seats[2].ideas
                assert real.view(None).memories == dealt.view(None).memories
        assert real.view(None) == dealt.view(None).model_copy(
            update={"real": True, "open_choice": False}
        )
        assert scenes_of(real) == scenes_of(dealt)
        ending = [story.journal(None).scenes()[-1].items[0].text for story in (real, dealt)]
        assert ending[0] == ending[1]
        fates.add(dealt.view(None).lives)
    assert fates == {True, False}


@pytest.mark.parametrize(("players", "blind"), [(5, False), (3, True)])
def test_the_app_knows_only_what_was_entered_and_every_step_can_be_undone(real, players, blind):
    story, rng, entered = real(players, blind), Random(players), set()
    while not story.finished:
        move = random_move(story, rng)
        story.play(move.seat, move.offer_id, move.values)
        entered |= set(move.values.get("cards", ()))
        assert set(re.findall(r'"([2-9TJQKA][cdhs])"', story.state.model_dump_json())) == entered
        assert not story.undo_blocked
        public = story.view(None)
        assert UNSEEN not in repr((public, story.journal(None).scenes()))
        assert not any(seat.has_secret for seat in public.seats)
        for seat in story.state.seats:
            assert story.view(seat) == public
            for offer in story.offers(seat):
                assert not offer.secret
                assert not any(isinstance(wanted, Cards) for wanted in offer.inputs)


@pytest.mark.parametrize("blind", [False, True])
def test_bots_play_it_out_and_the_case_file_says_how_it_was_dealt(real, blind, tmp_path):
    story, file = real(5, blind), tmp_path / "file.md"
    play_out(story, Random(1))
    assert story.finished
    assert main(["export", str(story.path), "-o", str(file)]) == 0
    told = file.read_text("utf-8")
    assert "**Real cards** · On" in told
    assert all(card.name in told for card in story.state.cards)
    assert UNSEEN not in told


def test_the_cue_says_what_to_deal_and_what_to_do_with_the_spare_cards(new_story, real):
    first = new_story("agent-down", options={"real_cards": True}).view(None)
    assert "Bravo shuffles, and deals Alfa one card face down" in first.hint
    story = real()
    assert story.view(None).cue == "Bravo, deal each witness a card, face up"
    assert question(story, "enter").slots == ("Charlie", "Delta", "Bravo")
    for deal in DEALS:
        remember(story, deal)
        assert "Charlie puts one spare card face down in the Widow" in story.view(None).hint


def test_a_card_from_an_earlier_round_cannot_be_dealt_again(real):
    story = real()
    remember(story, DEALS[0])
    assert may_turn_up(story, "enter") == set(DECK) - set(parse_cards(DEALS[0]))
    with pytest.raises(IllegalMove, match="two of clubs is already out"):
        story.play(None, "enter", {"cards": "kd 2c qd"})


def test_an_image_is_tagged_with_its_card_and_blind_ones_get_a_key_and_ideas(real):
    story = real(blind=True)
    story.play(1, "deal")
    view = story.view(None)
    assert "Hearts: romance" in view.panels[0].lines
    assert view.seats[2].ideas == themes.PROMPTS.ideas("unseen") != ()
    story.narrate(2, "A hotel key")
    story.narrate(3, "A broken watch")
    story.play(0, "follow:2")
    story.play(None, "reveal", {"cards": "qh"})
    assert [passage.card for passage in passages(story.journal(None).scenes())] == ["Qh", None]


def test_the_secret_card_is_none_that_the_table_has_seen(real):
    story = to_the_showdown(real())
    assert may_turn_up(story, "show") == set(DECK) - set(parse_cards(" ".join(DEALS)))
    story.play(None, "show", {"cards": "2s"})
    assert story.view(None).hand[0].card == "2s"
    story.play(0, "discard", {"card": "Kh"})
    assert story.view(None).hand_name == "Four aces"


def test_the_widow_holds_one_spare_card_from_each_round_in_any_order(real):
    story = to_the_widow(real())
    assert may_turn_up(story, "turn") == set(parse_cards("2c 3c 4d 5d 6h 7h 8s 9s tc jc"))
    story.play(None, "turn", {"cards": "7h"})
    assert may_turn_up(story, "turn") == set(parse_cards("2c 3c 4d 5d 8s 9s tc jc"))
    with pytest.raises(IllegalMove, match="six of hearts cannot be in the Widow"):
        story.play(None, "turn", {"cards": "6h"})
    with pytest.raises(IllegalMove, match="Memory 1 left 2♣ 3♣"):
        story.play(None, "turn_all", {"cards": "2c 3c 4d 8s"})
    story.play(None, "turn_all", {"cards": "jc 2c 9s 4d"})
    assert story.view(None).widow == ("7h", "Jc", "2c", "9s", "4d")


def test_after_blind_memories_the_widow_may_hold_any_card_but_the_agents(real):
    story = to_the_showdown(real(blind=True))
    story.play(None, "show", {"cards": "2s"})
    story.play(0, "discard", {"card": "Kh"})
    story.play(None, "turn", {"cards": "3d"})
    assert may_turn_up(story, "turn") == set(DECK) - set(parse_cards("as ah ad ac kh 2s 3d"))


def test_with_three_players_the_widow_is_known_and_need_not_be_entered(real):
    story = to_the_widow(real(3))
    story.play(None, "turn", {"cards": "8s"})
    story.play(None, "turn_all")
    assert story.view(None).widow == ("8s", "2c", "4d", "6h", "Tc")


def test_a_widow_that_was_fed_wrongly_can_still_be_entered(real):
    story = to_the_widow(real())
    story.play(None, "turn", {"cards": "2c"})
    assert may_turn_up(story, "turn_any") == set(DECK) - set(parse_cards("as ah ad ac kh 2c"))
    story.play(None, "turn_any", {"cards": "3c 4c 5c 6c"})
    assert story.view(None).lives is False


def test_a_slip_that_is_noticed_late_can_be_corrected_wherever_the_card_lies(real):
    story = real()
    remember(story, DEALS[0])
    story.play(None, "enter", {"cards": DEALS[1]})
    story.narrate(2, "A hotel key")
    story.play(0, "follow:2")
    for wrong, right in (("As", "Qs"), ("2c", "2d"), ("Ah", "Kd"), ("4d", "As")):
        story.play(None, "correct_card", {"wrong": wrong, "cards": right})
    view, scene = story.view(None), story.journal(None).scenes()[-1]
    assert view.hand[1].card == "Qs"
    assert story.state.spares == [["2d", "3c"]]
    assert [held.card for held in view.memories] == ["Kd", "As", "5d"]
    assert scene.subtitle == "Luxury on the last mission"
    assert [passage.card for passage in passages([scene])] == ["Kd"]
