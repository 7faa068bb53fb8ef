"""A step with only one answer follows a person's move by itself, and never traps an undo."""

import pytest

from coldopen import Session
from coldopen.errors import SaveFailed
from coldopen.service import StoryService
from tests.service.hands import press
from tests.service.stories import offer_of, play_until

REAL = {"holiday_rounds": 2, "blackout_rounds": 2, "real_cards": True}


@pytest.fixture
def service(new_story):
    story = new_story("hangover", 3, options=REAL)
    play_until(story, "rest_call")
    return StoryService(story)


def test_it_is_made_undone_and_redone_with_the_move_that_led_to_it(service):
    before, changes = service.view, []
    service.listen(changes.append)
    press(service, None, "rest_call")
    after = service.view
    assert (after.step, len(after.board)) == ("betting", 3)
    assert service.last_step.label == "The rest call"
    service.undo()
    assert service.view == before
    service.redo()
    assert service.view == after
    assert [change.kind for change in changes] == ["forward", "back", "forward"]


def test_a_script_makes_and_undoes_every_step_itself(service):
    session = Session(service.story)
    session.play(None, "rest_call")
    session.play(0, "deal")
    session.undo()
    assert session.view(None).step == "dealing"


def test_the_apps_own_cards_wait_for_a_press_so_that_the_last_bet_can_be_undone(new_story):
    service = StoryService(new_story("hangover", 3, options=REAL | {"real_cards": False}))
    play_until(service.story, "rest_call")
    before = service.story.state
    press(service, None, "rest_call")
    assert service.view.step == "dealing"
    service.undo()
    assert service.story.state == before


def test_after_a_sealed_step_undo_stops_at_it_and_it_can_be_answered_otherwise(new_story):
    for seed in range(40):
        service = StoryService(new_story("hangover", 3, seed, options={"holiday_rounds": 2}))
        seat = play_until(service.story, "blackjack")
        press(service, seat, "blackjack")
        while service.view.acting == (1,) and service.view.step == "blackjack":
            press(service, 1, "hit")
        if service.last_step.label == "Stand":
            break
    assert service.view.m == 2
    service.undo()
    assert (service.view.step, service.view.acting) == ("blackjack", (2,))
    assert service.story.undo_blocked
    press(service, 2, "hit")
    assert len(service.view.players[2].cards) == 3


def test_if_it_cannot_be_saved_the_move_stands_and_it_is_left_as_a_button(service, monkeypatch):
    write = service.story.steps.write_step

    def full_at_the_deal(move, *more):
        if move.offer_id == "deal":
            raise SaveFailed("The disk is full.")
        return write(move, *more)

    monkeypatch.setattr(service.story.steps, "write_step", full_at_the_deal)
    press(service, None, "rest_call")
    assert (service.view.step, service.save_problem) == ("dealing", "The disk is full.")
    assert offer_of(service.story, 0, "deal")


def test_the_two_stay_together_after_a_restart(service, restart):
    before = service.view
    press(service, None, "rest_call")
    after, service = service.view, restart(service)
    service.undo()
    assert service.view == before
    service = restart(service)
    service.redo()
    assert service.view == after
