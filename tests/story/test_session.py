"""The public interface, used as a script would use it."""

from random import Random

import pytest

from coldopen import IllegalMove, InvalidInput, Session, StoryError
from coldopen.bots import random_move
from coldopen.games import GAMES

NAMES = ["A", "B", "C", "D"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "story.coldopen"


def at_the_images(path, seed=7):
    session = Session.create(path, "agent-down", NAMES, seed=seed)
    session.play(0, "fall")
    session.play(1, "deal")
    return session


@pytest.mark.parametrize("game", GAMES)
def test_the_documented_loop_plays_a_story_that_reopens(path, game):
    rng = Random(1)
    with Session.create(str(path), game=game, players=NAMES[:3], options={}, seed=7) as session:
        session.narrate(0, "text")
        while not session.finished:
            move = random_move(session, rng)
            session.play(move.seat, move.offer_id, move.values)
        ending = session.view(None).model_dump()
    with Session.open(path) as session:
        assert session.finished
        assert session.view(None).model_dump() == ending
        assert session.offers(0) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"players": ["A", "B"]}, "for 3 to 5 players, not 2"),
        ({"players": ["A", " ", "C"]}, "Player 2’s name cannot be empty"),
        ({"players": ["Zoë", "B", "ZOE\u0308\u200b"]}, "cannot both be called"),
        ({"players": ["A", "B", "x" * 61]}, "the limit is 60"),
        ({"players": "ABC"}, "list of names"),
        ({"game": "snap"}, "no game called “snap”"),
        ({"options": {"blind": True}}, "no house rule “blind”"),
        ({"options": {"blind_memories": "perhaps"}}, "House rule “blind_memories”"),
        ({"seed": "seven"}, "whole number"),
    ],
)
def test_a_bad_setup_is_refused_and_leaves_no_file(path, change, message):
    with pytest.raises(InvalidInput, match=message):
        Session.create(path, **{"game": "agent-down", "players": NAMES} | change)
    assert not list(path.parent.iterdir())


def test_a_new_story_never_replaces_a_file(path):
    path.write_text("mine")
    with pytest.raises(StoryError, match="already exists"):
        Session.create(path, "agent-down", NAMES)
    assert path.read_text() == "mine"


def test_undo_takes_back_a_choice_and_stops_at_a_deal(path):
    with at_the_images(path) as session:
        dealt = session.view(None)
        session.play(0, "follow:2")
        session.undo()
        assert session.view(None) == dealt
        with pytest.raises(IllegalMove, match="rewind"):
            session.undo()


def test_a_new_move_after_an_undo_leaves_nothing_to_redo(path):
    with at_the_images(path) as session:
        session.play(0, "follow:2")
        session.undo()
        session.play(0, "follow:3")
        with pytest.raises(IllegalMove, match="nothing to redo"):
            session.redo()


@pytest.mark.parametrize("fresh", [False, True])
def test_a_rewind_repeats_the_deal_after_a_restart_unless_asked_not_to(path, fresh):
    with at_the_images(path) as session:
        dealt, secret = session.view(None).memories, session.view(0).secrets
        session.rewind(1, fresh=fresh)
    with Session.open(path) as session:
        session.play(1, "deal")
        assert (session.view(None).memories == dealt) is not fresh
        assert session.view(0).secrets == secret


@pytest.mark.parametrize("step", [-1, 2, 3, "1", None])
def test_a_rewind_needs_an_earlier_step(path, step):
    with at_the_images(path) as session, pytest.raises(IllegalMove):
        session.rewind(step)


@pytest.mark.parametrize(
    ("text", "message"), [("", "empty"), ("x" * 20_001, "20,000"), (5, "text")]
)
def test_a_bad_entry_is_refused(path, text, message):
    with at_the_images(path) as session, pytest.raises(InvalidInput, match=message):
        session.narrate(0, text)


@pytest.mark.parametrize("seat", [-1, 4, "0", True])
def test_a_seat_that_is_not_there_gets_no_view(path, seat):
    with at_the_images(path) as session, pytest.raises(InvalidInput, match="no seat"):
        session.view(seat)
