"""Entering real cards on the laptop."""

from random import Random

import pytest
from PySide6.QtCore import Qt

from coldopen.engine.offers import Cards, Offer
from coldopen_ui.moves.card_entry import CardEntry
from coldopen_ui.table.art.pieces import CardArt
from coldopen_ui.table.look import Look
from tests.games.agent_down.test_real_deck import DEALS, remember, to_the_showdown, to_the_widow
from tests.ui.driver import CONTROL, Key
from tests.ui.layouts import ROOMS, problems
from tests.ui.test_tables import LONG_NAMES, steps

REAL = {"real_cards": True}


@pytest.fixture
def dealing(new_story):
    story = new_story("agent-down", options=REAL)
    story.play(0, "fall")
    story.play(1, "deal")
    return story


def entry_of(app):
    return app.screen.dispatcher.form.cards


def entered(app):
    return app.screen.dispatcher.form.values()["cards"]


def memories(app):
    return [held.card for held in app.story.view(None).memories]


def test_two_keys_enter_each_card_and_enter_makes_the_move(app, dealing):
    app.open(dealing)
    prompts = []
    for card in ("qh", " 10S", ",Tc"):
        prompts.append(entry_of(app).prompt.text())
        app.type(card)
    assert (memories(app), entered(app)) == ([], ["Qh", "Ts", "Tc"])
    app.key(Key.Key_Return)
    assert prompts == ["Next: Charlie", "Next: Delta", "Next: Bravo"]
    assert memories(app) == ["Qh", "Ts", "Tc"]
    assert app.screen.dispatcher.form is None


def test_one_click_enters_a_card_and_it_is_on_the_table_at_once(app, dealing):
    app.open(dealing)
    app.press(app.button("queen of hearts"))
    assert app.button("Charlie: queen of hearts")
    assert app.button("queen of hearts").accessibleDescription() == "Out"
    assert entry_of(app).accessibleName() == "Enter a card: Delta"
    spots = [button.spot.name for button in app.screen.table.spots.buttons]
    assert "Charlie’s card: queen of hearts" in spots
    app.key(Key.Key_Escape)
    assert not any("queen" in button.spot.name for button in app.screen.table.spots.buttons)


def test_the_display_shows_each_card_as_it_comes(app, dealing):
    app.open(dealing)
    app.key(Key.Key_F5)
    app.activate()
    app.type("qh")
    sprites = app.window.display.window.table.canvas.sprites
    assert CardArt("Qh") in [sprite.art for sprite in sprites.values()]


def test_a_form_that_is_closed_keeps_its_cards_for_this_deal_only(app, dealing):
    app.open(dealing)
    app.type("qh3s")
    app.tell("One moment.")
    app.go_on()
    assert entered(app) == ["Qh", "3s"]
    app.type("4s\n")
    app.key(Key.Key_Z, CONTROL)
    assert entered(app) == ["Qh", "3s", "4s"]


def test_its_forms_fit_a_small_window_even_with_ten_hands_and_a_board(app, dealing):
    def spills():
        app.idle()
        app.idle()  # the side is shared out in the next turn of the event loop
        body = app.screen.dispatcher.form.body
        return body.widget().size() != body.viewport().size()

    app.window.resize(1024, 768)
    app.open(to_the_showdown(dealing))
    assert not spills()
    app.type("2s\n")
    app.screen.bar.work(app.screen.bar.gold, with_form=True)
    assert (app.screen.dispatcher.form.offer.id, spills()) == ("discard", False)
    hands = [Cards(name=name, label=name, count=2, optional=True) for name in LONG_NAMES]
    inputs = Cards(name="board", label="The board", count=5), *hands
    app.screen.dispatcher.open_form(None, Offer(id="show", label="Show", inputs=inputs))
    assert (len(hands), spills()) == (10, False)


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ("2c", "The two of clubs is already out."),
        ("kdkd", "The king of diamonds is already out."),
        ("1s", "Type a for an ace"),
    ],
)
def test_a_slip_of_the_keys_says_why_and_enters_nothing(app, dealing, keys, note):
    remember(dealing, DEALS[0])
    app.open(dealing)
    step = app.story.step
    app.type(keys)
    assert entry_of(app).note.text().startswith(note)
    assert (entered(app), app.story.step) == (["Kd"] * (keys == "kdkd"), step)


def test_backspace_takes_back_a_rank_and_then_a_card(app, dealing):
    app.open(dealing)
    app.type("qh3s4")
    app.key(Key.Key_Backspace)
    assert entered(app) == ["Qh", "3s"]
    app.key(Key.Key_Backspace)
    app.type("4s5s\n")
    assert memories(app) == ["Qh", "4s", "5s"]


@pytest.mark.parametrize("mouse", [False, True])
def test_two_cards_under_the_wrong_players_change_places(app, dealing, mouse):
    app.open(dealing)
    app.type("qh3s4s\n")
    app.key(Key.Key_Z, CONTROL)
    app.press(app.button("Charlie: queen of hearts"))
    app.press(app.button("four of spades")) if mouse else app.type("4s\n")
    assert memories(app) == ["4s", "3s", "Qh"]


def test_undo_gives_the_cards_back_so_that_one_can_be_changed(app, dealing):
    app.open(dealing)
    app.type("qh3s4s\n")
    app.key(Key.Key_Z, CONTROL)
    assert (memories(app), entered(app)) == ([], ["Qh", "3s", "4s"])
    app.type("9d")
    assert (memories(app), entered(app)) == ([], ["Qh", "3s", "4s"])
    app.press(app.button("Delta: three of spades"))
    app.type("3c\n")
    assert memories(app) == ["Qh", "3c", "4s"]


def test_the_widow_is_typed_straight_through_while_its_cards_turn(app, dealing):
    app.open(to_the_widow(dealing))
    app.settings.set(reduced_motion=False)
    app.press(app.button("seven of hearts"))
    assert app.screen.controller.moving
    app.type("3c\njc\n4d\n9s\n")
    assert app.story.view(None).widow == ("7h", "3c", "Jc", "4d", "9s")


def test_cards_that_the_rules_refuse_stay_in_the_form(app, dealing):
    app.open(to_the_widow(dealing))
    app.press(app.screen.bar.buttons[1])
    app.type("4d6h8s2c3c\n")
    assert app.screen.dispatcher.form.refusal.text().startswith("Memory 1 left 2♣ 3♣")
    app.key(Key.Key_Backspace)
    app.type("jc\n")
    assert app.story.view(None).lives


def test_an_override_waits_to_be_confirmed(app, dealing):
    app.open(to_the_widow(dealing))
    offer = next(offer for offer in app.story.offers(None) if offer.id == "turn_any")
    app.screen.dispatcher.choose(None, offer)
    app.type("2c3c4c5c6c")
    assert app.story.view(None).lives is None
    app.key(Key.Key_Return)
    assert app.story.view(None).lives is False


@pytest.mark.parametrize(
    ("mouse", "blind"), [(False, True), pytest.param(True, False, marks=pytest.mark.thorough)]
)
def test_a_whole_game_needs_no_peek(app, mouse, blind):
    app.mouse = mouse
    app.set_up("agent-down", 4, REAL | {"blind_memories": blind})
    rng = Random(2)
    while not app.story.finished:
        app.play_out(rng, app.story.step + 1)
        assert not app.screen.peek_button.isVisible()
        assert all(button.spot.peek is None for button in app.screen.table.spots.buttons)


@pytest.mark.parametrize("blind", [True, pytest.param(False, marks=pytest.mark.thorough)])
def test_the_table_fits(themed, new_story, blind):
    story = new_story("agent-down", LONG_NAMES[:5], options=REAL | {"blind_memories": blind})
    for table in steps(story, Random(1)):
        assert not [problem for room in ROOMS for problem in problems(table, room)]


@pytest.fixture
def hands(qtbot, themed):
    """Three hands, which need not be shown, and a board, from two decks with one ace out."""
    deck = {"decks": 2, "out": ("As",)}
    inputs = [Cards(name=n, label=n, count=2, optional=True, **deck) for n in "ABC"]
    entry = CardEntry([Cards(name="board", label="Board", count=3, **deck), *inputs], Look())
    qtbot.addWidget(entry)
    done = []
    entry.edited.connect(
        lambda: entry.prompt.text() == "All entered" and done.append(values_of(entry))
    )
    return entry, done


def values_of(entry):
    return [" ".join(field.value()) for field in entry.fields.values()]


def test_entry_runs_on_through_the_inputs_and_allows_for_two_decks(qtbot, hands):
    entry, done = hands
    qtbot.keyClicks(entry, "-qh qh as qh")
    assert entry.note.text() == "The queen of hearts is already out, from both decks."
    qtbot.keyClicks(entry, "as 2c 3c - 4c")
    assert (entry.prompt.text(), done) == ("Next: C, card 2", [])
    qtbot.keyClicks(entry, "5c")
    assert done == [["Qh Qh As", "2c 3c", "", "4c 5c"]]


def test_entry_goes_back_for_what_may_not_stay_empty(qtbot, hands):
    entry, done = hands
    qtbot.keyClicks(entry, "2c")
    for _ in range(3):
        qtbot.keyClick(entry, Qt.Key.Key_Right)
    qtbot.keyClicks(entry, "3c4c")
    assert (entry.prompt.text(), done) == ("Next: Board, card 2", [])
    qtbot.keyClicks(entry, "5c6c--")
    assert done == [["2c 5c 6c", "", "", "3c 4c"]]
