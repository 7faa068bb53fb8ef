"""The Hangover's poker through the real widgets: what it asks of a table, in each mode."""

from random import Random

import pytest
from PySide6.QtWidgets import QWidget

from coldopen.bots import random_move, sensible_move
from coldopen.engine.inputs import MoveRequest
from coldopen.pieces.cards import DECK
from coldopen_ui.games.table_drawing import TableDrawing
from tests.service.stories import play_until
from tests.ui.driver import ALT, CONTROL, Key
from tests.ui.layouts import ROOMS, laid_out, problems, texts
from tests.ui.presses import OPTIONS, ORDER, PLAYERS, POT, Table, Tally
from tests.ui.test_tables import LONG_NAMES


@pytest.fixture
def table(app, new_story):
    def sit(bots=(), **mode):
        return Table(app, new_story("hangover", PLAYERS, options=OPTIONS | mode, bots=bots))

    return sit


def test_a_dealt_hand_that_is_called_and_checked_down_takes_at_most_12_presses(table):
    tally = table().called_and_checked_down()
    assert tally.presses <= 12
    assert (tally.peeks, tally.hand_overs) == (PLAYERS, 0)


@pytest.mark.parametrize("tied", [(), (1, 3)])
def test_a_hand_with_real_chips_takes_at_most_9_presses_and_no_peek(table, tied):
    seated = table(real_chips=True)
    tally, players = seated.with_real_chips(tied), seated.view.players
    assert tally.presses <= 9
    assert (tally.peeks, tally.hand_overs) == (0, 0)
    assert sum(player.share for player in players) == POT
    assert [players[seat].place for seat in ORDER] == ([3, 4, 5, 1, 1] if tied else [1, 2, 3, 4, 5])


def test_any_flood_is_one_hand_over_and_three_presses(table):
    assert table().flood() == Tally(presses=3, peeks=0, hand_overs=1)


def test_a_peek_shows_the_board_even_in_the_middle_of_a_flood(app, table):
    seated = table()
    for name in ("deal", "rest_call", "deal", "check", "check", "check", "check", "flood:1"):
        seated.click(name)
    app.key(Key.Key_Escape)
    for seat in (0, 1):
        app.key_down(Key(Key.Key_1 + seat), ALT)
        shown = " ".join(part.accessibleName() for part in app.screen.peek.findChildren(QWidget))
        assert all(card.name in shown for card in seated.view.board)
        app.key_up(Key(Key.Key_1 + seat), ALT)


def to_the_ranking(seated, *then):
    for name in ("deal", "rest_call", *["all_check"] * 3, *then):
        seated.click(name)


def test_real_cards_are_typed_in_and_a_slip_is_undone(app, table):
    seated = table(real_cards=True)
    to_the_ranking(seated, "cards")
    app.type("qh10s7d7c2s" + "qsqd" + "ahkh" + "7h3c" + "-" + "2c2d\n")
    assert [player.place for player in seated.view.players] == [1, 4, 3, 5, 2]
    app.key(Key.Key_Z, CONTROL)
    assert seated.view.step == "ranking"
    app.press(app.button("Bravo, card 2: king of hearts"))
    app.type("7s")
    app.key(Key.Key_Return)
    assert [player.place for player in seated.view.players] == [1, 3, 4, 5, 2]


def test_cards_that_are_being_entered_outlast_a_tap_on_a_name(app, table):
    seated = table(real_cards=True)
    to_the_ranking(seated, "cards")
    app.type("qh10s7d7c2s" + "qsqd" + "ahkh")
    seated.click("rank:0")
    app.type("7h3c" + "-" + "2c2d\n")
    assert [player.place for player in seated.view.players] == [1, 4, 3, 5, 2]


def test_the_whole_deck_is_in_sight_after_a_long_line_of_story(app, table):
    seated = table(real_cards=True)
    app.window.resize(1280, 720)
    to_the_ranking(seated)
    app.screen.controller.service.narrate(0, "Wherever the goat went, he had to go too. " * 3)
    seated.click("cards")
    app.idle()
    app.idle()
    body = app.screen.dispatcher.form.body
    assert body.widget().size() == body.viewport().size()


@pytest.mark.thorough
def test_a_whole_story_is_played_with_a_real_decks_cards_typed_in(app):
    app.set_up("hangover", 3, {"real_cards": True, "blackout_rounds": 2})
    app.type("2c\n")
    rng, typed = Random(3), []
    while not app.story.finished:
        form, step = app.screen.dispatcher.form, app.story.step
        if app.story.view(None).step == "ranking":
            app.press(app.button("Enter the cards"))
            form = app.screen.dispatcher.form
        if form and form.cards:
            typed.append(form.offer.id)
            app.type("".join(rng.sample(DECK, sum(wanted.count for wanted in form.cards.inputs))))
            app.key(Key.Key_Return)
        else:
            move = sensible_move(app.story, [0, 1, 2, None], rng)
            app.make(move.seat, move.offer_id, move.values)
        assert app.story.step > step
        assert not app.screen.peek_button.isVisible()
    assert set(typed) == {"turn_up", "cards"}


def test_names_are_tapped_on_the_table_or_by_their_numbers(app, table):
    seated = table(real_chips=True)
    app.go_on()
    app.type("37\n")
    app.click_table("seat:3")
    for key in "152":
        app.move_key(key)
    assert seated.view.narrators == (2, 1, 4, 0, 3)


def test_nobody_calls_for_the_bots(app, table):
    table(bots=(1, 2, 3, 4))
    app.make(0, "deal")
    assert "rest_call" in [offer.id for offer in app.story.offers(None)]
    assert (None, "rest_call") not in [button.entry.ids for button in app.screen.bar.buttons]


@pytest.mark.parametrize(
    ("answer", "mode"),
    [("The app deals", "dealt"), ("Real cards", "cards"), ("Real cards and chips", "chips")],
)
def test_setup_asks_one_question_and_turns_pot_prices_on(app, answer, mode):
    app.press(app.window.start.play_buttons["hangover"])
    setup = app.window.setup
    app.press(app.button("Real cards and chips"))
    app.press(app.button(answer))
    for box, name in zip(setup.names, "AB", strict=False):
        app.fill_in(box, name)
    app.press(setup.start)
    assert (app.story.view(None).mode, app.story.view(None).pot_prices) == (mode, True)


@pytest.mark.parametrize("mode", ["real_cards", "real_chips"])
def test_nothing_overlaps_at_a_real_table(themed, new_story, mode, thorough):
    for players in range(2, 11) if thorough else (2, 10):
        options = OPTIONS | {mode: True, "pot_prices": True, "holiday_rounds": 2}
        options |= {"decks": 2, "small_blind": 50, "stack": 1000, "quick_hand": players % 3 == 1}
        story = new_story("hangover", LONG_NAMES[:players], options=options)
        rng, met = Random(players), set()
        while story.view(None).step != "awake":
            move = random_move(story, rng)
            if story.view(None).step == "telling":
                move = MoveRequest(story.view(None).speaker, "done")
            story.play(move.seat, move.offer_id, move.values)
            drawing = TableDrawing(story.game, story.view(None))
            for room in ROOMS if thorough or drawing.view.step not in met else ():
                assert not problems(drawing, room), (players, drawing.view.step, room)
            met.add(drawing.view.step)


def test_long_names_that_begin_alike_are_whole_at_a_full_table(themed, new_story):
    long = ["Christopher James", "Christopher John", "Venkatanarasimharaju"]
    story = new_story("hangover", [*"ABCDEFG", *long])
    play_until(story, "call")
    canvas, _ = laid_out(TableDrawing(story.game, story.view(None)), ROOMS[0])
    assert set(long) <= set(texts(canvas))
