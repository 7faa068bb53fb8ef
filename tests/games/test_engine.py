"""Chance as a request, and outcomes that stay as they were told."""

from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.engine.chance import Draw, Roll, Seed
from coldopen.engine.context import Context
from coldopen.games.agent_down import fate, view
from coldopen.pieces.cards import DECK, UNSEEN


def answered(request, **answers):
    game = Context(None, None, None, Seed(b"seed"), answers=answers)
    return game.answer(request), game.seed.used


def test_a_person_answers_in_place_of_the_seed_and_that_seals_nothing():
    dice, cards = Roll("red", "Red", 2, ("roll",)), Draw(DECK, 1, ("deal",), "top")
    assert answered(dice, red=[6, 1]) == ([6, 1], False)
    assert answered(cards, top=["Qh"]) == (["Qh"], False)
    faces, used = answered(dice, blue=[6, 1])
    assert used and len(faces) == 2 and set(faces) <= set(range(1, 7))


def test_real_cards_that_nobody_enters_stay_unseen():
    assert answered(Draw(DECK, 2, ("deal",), real=True)) == ([UNSEEN, UNSEEN], False)


def test_no_view_or_preview_can_reach_the_seed(new_story):
    story = new_story("agent-down")
    with pytest.raises(AssertionError):
        story.rules.context(story.state).answer(Draw(DECK, 1, ("round", 1)))


def test_a_told_fate_outlasts_a_change_of_rule(new_story, monkeypatch):
    story = new_story("agent-down")
    play_out(story, Random(1))
    told = story.view(None)
    for module in (fate, view):
        monkeypatch.setattr(module, "has_fewest", lambda _: not told.fewest)
    assert story.view(None) == told
