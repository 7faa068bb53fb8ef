"""A phone that asks for a new seat."""

from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.games import GAMES
from coldopen.story.story import Story
from tests.remote.rig import Rig


def ask(table, name="Zed"):
    phone = table.phone()
    assert not phone.say({"type": "code", "code": table.room.code.text})
    assert not phone.say({"type": "ask", "name": name})
    return phone


def approved(table, name="Zed"):
    phone = ask(table, name)
    table.room.approve(table.room.requests[-1])
    return phone


def play_on(table, until):
    rng = Random(1)
    while not until():
        move = sensible_move(table.story, [*table.story.state.seats, None], rng)
        table.laptop.play(move.seat, move.offer_id, move.values)


@pytest.fixture
def in_a_memory(rig):
    table = rig()
    table.play_until("pay", Random(1))
    return table


@pytest.mark.parametrize("game", GAMES)
def test_one_approval_seats_them_and_the_story_goes_on_to_its_end(rig, game):
    table = rig(game, 3, short=True)
    play_on(table, lambda: table.story.step == 7)
    phone = ask(table, " Zed ")
    assert (phone.screen["screen"], len(table.story.players)) == ("asking", 3)
    table.room.approve(table.room.requests[-1])
    play_on(table, lambda: phone.screen["screen"] != "waiting")
    assert (phone.screen["seat"], table.story.players[3], table.room.requests) == (3, "Zed", [])
    phone.hang_up()
    play_on(table, lambda: table.story.finished)


@pytest.mark.parametrize(
    ("game", "move", "when"), [("agent-down", "pay", "memory"), ("hangover", "call", "round")]
)
def test_the_phone_says_when_and_may_sleep_until_then(rig, game, move, when):
    table = rig(game, 3, short=True)
    table.play_until(move, Random(1))
    phone = approved(table)
    assert phone.screen["wait"] == f"Wait until this {when} is over."
    phone.hang_up()
    woken = table.phone(phone.token)
    assert woken.screen == phone.screen
    woken.hang_up()
    play_on(table, lambda: "Zed" in table.story.players)
    assert table.story.state.step == "between"
    assert table.phone().ask_for(3) is None  # as for any phone that is away
    assert table.room.requests[0].replaces
    assert table.phone(phone.token).screen["seat"] == 3


def test_a_phones_move_ends_the_wait_and_gives_it_no_undo_of_the_seating(rig):
    table = rig(players=3)
    agent = table.seat(0)
    table.play_until("take", Random(1))
    late = approved(table)
    assert not agent.say(agent.move("take"))
    assert (late.screen["seat"], agent.screen["undo"]) == (3, None)


def test_nobody_is_seated_during_motion_or_a_pause(rig):
    table = rig()
    table.laptop.pause()
    phone = approved(table)
    assert phone.screen["wait"] == "Wait until the pause is over."
    table.moving = True
    table.laptop.pause(False)
    assert len(table.story.players) == 4
    table.moving = False
    table.room.settled()
    assert phone.screen["seat"] == 4


def test_undo_passes_through_a_gap_and_puts_them_back_in_the_queue(rig):
    table = rig(options={"real_cards": True})
    table.play_until("follow:2", Random(1))
    phone = approved(table)
    table.laptop.undo()
    table.room.settled()
    assert (table.story.state.step, phone.screen["screen"]) == ("between", "waiting")
    play_on(table, lambda: "Zed" in table.story.players)
    table.laptop.undo()
    assert (phone.screen["screen"], table.room.statuses[4].state) == ("waiting", "waiting")
    table.laptop.redo()
    assert phone.screen["seat"] == 4
    table.laptop.undo()
    play_on(table, lambda: "Zed" in table.story.players)
    assert phone.screen["seat"] == 4
    table.laptop.undo()
    table.room.release(4)
    assert (phone.screen["screen"], len(table.room.statuses)) == ("seats", 4)


def test_the_wait_outlasts_an_ending_that_is_undone_and_a_restart(in_a_memory):
    phone = approved(in_a_memory)
    in_a_memory.laptop.play(None, "end_story")
    assert "too late" in phone.screen["refusal"]
    in_a_memory.laptop.undo()
    assert phone.screen["screen"] == "waiting"
    in_a_memory.story.close()
    with Story.open(in_a_memory.story.path) as story:
        table = Rig(story, in_a_memory.folder)
        phone = table.phone(phone.token)
        assert phone.screen["screen"] == "waiting"
        play_on(table, lambda: "Zed" in story.players)
        assert phone.screen["seat"] == 4


def test_one_who_hands_their_seat_on_does_not_wait_for_another(rig):
    table = rig("dtyb", 2)
    approved(table)
    table.laptop.play(None, "hand_over", {"seat": "2", "name": "Yan"})
    assert [seat.name for seat in table.room.statuses][2:] == ["Yan"]


@pytest.mark.parametrize(
    ("name", "why"), [("alfa", "both be called"), ("ZED", "both be called"), (" ", "empty")]
)
def test_a_name_must_be_new_to_the_table_and_to_the_queue(in_a_memory, name, why):
    approved(in_a_memory)
    phone = in_a_memory.phone()
    assert phone.say({"type": "ask", "name": name}) == "Give the join code first."
    phone.ask_for(None)
    assert why in phone.say({"type": "ask", "name": name})
    assert not in_a_memory.room.requests


def test_the_last_seat_goes_to_the_first_approved_and_the_others_are_told(in_a_memory):
    table = in_a_memory
    first, second, third = approved(table), approved(table, "Yan"), ask(table, "Xi")
    play_on(table, lambda: table.story.state.round == 2)
    assert (first.screen["seat"], table.room.requests) == (4, [])
    assert "five seats are taken" in second.screen["refusal"]
    assert third.say({"type": "ask", "name": "Xi"}) == third.screen["no_room"]


def test_they_may_think_better_of_it_or_be_declined(in_a_memory):
    table = in_a_memory
    assert not approved(table).say({"type": "ask", "seat": None})
    declined = ask(table, "Yan")
    table.room.decline(table.room.requests[0])
    play_on(table, lambda: table.story.state.round == 5)
    assert (len(table.story.players), declined.screen["declined"]) == (4, True)
    assert "last memory has been dealt" in declined.screen["no_room"]
