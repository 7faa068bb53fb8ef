"""Typing never plays, and moves have keys that prose cannot produce."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit, QWidget

from coldopen.bots import sensible_move
from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen_ui.games import layout_of
from coldopen_ui.moves.choices import CardButton
from coldopen_ui.moves.entries import on_the_table
from coldopen_ui.screens.help import key_sheet
from tests.contract.games import knowledge
from tests.ui.driver import CONTROL, Key
from tests.ui.test_card_entry import dealing, entered  # noqa: F401
from tests.ui.test_gestures import betting, offering  # noqa: F401

BRIDE = "The bride demands a dance and a bad cat follows."
# Each begins as a card, a number, a die or a former key would.
OPENINGS = (
    "The",
    "As he",
    "Ah, as 3 men",
    "12",
    "6 3 3",
    "007",
    "10s of",
    "- now",
    " and",
    "c r",
)
WORDS = ("1", "2", "3", "qh", "10s", "fold", "a", "cat", "été", "привет", "東京", "y", "n")
SHORT = {"holiday_rounds": 2, "blackout_rounds": 2}
STORIES = [
    ("agent-down", {}),
    ("agent-down", {"real_cards": True}),
    ("hangover", SHORT),
    ("dtyb", knowledge("dtyb").OPTIONS[-1]),
    ("hangover", SHORT | {"real_cards": True}),
    ("hangover", SHORT | {"real_chips": True}),
]


def told(app):
    return [passage.text for passage in passages(app.story.journal(None).scenes())]


def leave_the_focus_somewhere(app, rng):
    """Open a form, a menu, the curtain or a dialog, or nothing, and then rest on any widget."""
    screen, dispatcher = app.screen, app.screen.dispatcher
    offers = [pair for pair in screen.controller.offers() if not pair[1].blocked]
    forms = [pair for pair in offers if pair[1].inputs and not pair[1].secret]
    secrets = [pair for pair in offers if pair[1].secret]
    menus = [button for button in screen.bar.buttons if button.entry.children]
    where = rng.choice(
        ["as it is"] * 2 + ["form"] * 3 + ["curtain"] * 2 + ["menu", "top", "dialog"]
    )
    if where == "form" and forms:
        dispatcher.open_form(*rng.choice([p for p in forms if p[1].kind != "override"] or forms))
    elif where == "curtain" and secrets:
        dispatcher.choose(*rng.choice(secrets))
        if rng.random() < 0.7:
            app.key(Key.Key_Return)
    elif where == "menu" and menus:
        app.press(rng.choice(menus))
        return
    elif where == "top":
        menu_bar = app.window.commands.menus
        menu_bar.setActiveAction(menu_bar.actions()[1])
        return
    elif where == "dialog" and app.story.step:
        app.window.commands.rewind.trigger()
        app.dialog()
        return
    app.idle()
    within = dispatcher.form if dispatcher.form and rng.random() < 0.8 else app.window
    stops = [
        widget
        for widget in within.findChildren(QWidget)
        if widget.isVisible() and widget.isEnabled() and widget.focusPolicy() != Qt.NoFocus
    ]
    if rng.random() < 0.7:
        rng.choice(stops).setFocus(Qt.FocusReason.TabFocusReason)


def boxes(app):
    kinds = QLineEdit, QPlainTextEdit
    return [box.text() for kind in kinds for box in app.screen.findChildren(kind)]


@pytest.mark.parametrize(("game", "options"), STORIES)
def test_a_sentence_makes_no_move_at_any_step_wherever_the_focus_is(
    app, new_story, game, options, thorough
):
    app.open(new_story(game, 3, options=options))
    story, service, rng = app.story, app.screen.controller.service, Random(7)
    dispatcher, met = app.screen.dispatcher, []
    while True:
        kind = story.view(None).step
        while met.count(kind) < (20 if thorough else 1):
            met.append(kind)
            leave_the_focus_somewhere(app, rng)
            sentence = " ".join([rng.choice(OPENINGS), "bride", *rng.sample(WORDS, 3)]) + "."
            state, seat, focus = story.state, dispatcher.curtain.seat, QApplication.focusWidget()
            step, secretly = story.step, seat is not None and service.boards.of(seat)
            app.type(sentence)
            place = f"{kind}: {sentence!r} from {focus} {focus and focus.accessibleName()}"
            kept = [*boxes(app), service.boards.loose_words(0).text]
            assert any(sentence.strip() in words for words in kept), place
            app.type("\n\n")
            assert story.step == step, place
            assert sentence.strip() not in told(app) if secretly else story.state is state, place
            for dialog in app.dialogs():
                dialog.reject()
            app.activate()
            dispatcher.curtain.lift()
            if form := dispatcher.form:
                form.discard.click()
            dispatcher.close_form()
            app.screen.composer.box.clear()
            app.screen.setFocus()
        if kind == "telling" and options != SHORT and not thorough:
            return  # the steps that follow a hand are the same as with dealt cards
        if not (move := sensible_move(story, [*story.state.seats, None], rng)):
            return
        service.play(move.seat, move.offer_id, move.values)


def test_the_sentence_after_a_click_on_a_move_is_told(betting):  # noqa: F811
    app = betting
    app.press(app.screen.bar.buttons[0])
    step = app.story.step
    app.type(f"{BRIDE}\n\n")
    assert (app.story.step, told(app)[-1], app.screen.composer.box.text()) == (step, BRIDE, "")


def test_shift_and_enter_starts_a_line_and_ctrl_and_enter_adds_before_it_plays(betting):  # noqa: F811
    app, step = betting, betting.story.step
    app.type("One")
    app.key(Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    app.type("Two")
    app.go_on()
    assert (app.story.step, told(app)[-1]) == (step, "One\nTwo")
    app.go_on()
    assert app.story.step == step + 1


def test_enter_alone_says_how_to_make_the_gold_move(betting):  # noqa: F811
    step = betting.story.step
    betting.key(Key.Key_Return)
    assert betting.story.step == step
    assert "Ctrl+Enter makes the gold move" in betting.screen.notice.text()


def test_a_bet_is_one_stroke_and_undo_is_for_the_words_only_while_there_are_any(betting):  # noqa: F811
    app, step = betting, betting.story.step
    for digit in "123":
        app.move_key(digit)
    labels = [app.story.step_label(step + n) for n in (1, 2, 3)]
    assert [
        verb in label for verb, label in zip(("Call", "Raise", "Fold"), labels, strict=True)
    ] == [True] * 3
    app.type("Oops")
    app.key(Key.Key_Z, CONTROL)
    app.key(Key.Key_Z, CONTROL)
    assert (app.screen.composer.box.text(), app.story.step) == ("", step + 3)
    app.move_key("1")
    app.key(Key.Key_Z, CONTROL)
    assert app.story.step == step + 3


def test_a_sentence_typed_at_the_display_reaches_the_box(betting):  # noqa: F811
    betting.key(Key.Key_F5)
    betting.activate(betting.window.display.window)
    betting.type(BRIDE)
    assert betting.screen.composer.box.text() == BRIDE


def test_words_that_a_pause_interrupts_are_kept(betting):  # noqa: F811
    app = betting
    app.type("The bride ")
    app.screen.controller.service.pause()
    app.type("demands a dancx")
    app.key(Key.Key_Backspace)
    app.type("e.\n\n")
    assert app.screen.controller.paused
    app.press(app.screen.pause.go_on)
    assert app.screen.composer.box.hasFocus()
    assert app.screen.composer.box.text() == "The bride demands a dance."


def test_a_sentence_that_starts_like_a_card_leaves_the_cards_as_they_were(app, dealing):  # noqa: F811
    app.open(dealing)
    app.press(app.button("two of hearts"))
    app.type(f"{BRIDE}\n\n")
    assert (entered(app), told(app)) == (["2h"], [BRIDE])
    app.type("qh 3s\n")
    assert app.story.view(None).step == "images"


def test_backspace_mends_a_slip_that_was_taken_for_words(app, dealing):  # noqa: F811
    app.open(dealing)
    app.type("qh 3s 4xy")
    assert (entered(app), app.screen.composer.box.text()) == ([], "qh 3s 4xy")
    assert "Backspace" in app.screen.notice.text()
    app.key(Key.Key_Backspace)
    app.key(Key.Key_Backspace)
    app.type("d")
    assert (entered(app), app.screen.composer.box.text()) == (["Qh", "3s", "4d"], "")


@pytest.fixture
def at_the_widow(app, new_story):
    story = new_story("agent-down", options={"blind_memories": True})
    while story.view(None).step != "widow":
        play_out(story, Random(1), steps=story.step + 1)
    app.open(story)
    app.go_on()
    return app


def test_a_digit_chooses_a_card_and_enter_is_never_an_error(at_the_widow):
    app, step = at_the_widow, at_the_widow.story.step
    app.key(Key.Key_Return)
    form = app.screen.dispatcher.curtain.form
    cards = form.findChildren(CardButton)
    app.key(Key.Key_Return)
    assert (cards[0].isChecked(), form.refusal.text(), app.story.step) == (True, "", step)
    app.type("2")
    assert cards[1].isChecked()
    app.key(Key.Key_Return)
    assert app.story.step > step


def test_a_click_on_the_curtain_leaves_enter_working(at_the_widow):
    app, curtain = at_the_widow, at_the_widow.screen.dispatcher.curtain
    app.double_click(curtain, clicks=1, at=curtain.rect().center() / 8)
    app.key(Key.Key_Return)
    assert curtain.form


@pytest.mark.parametrize("where", ["hand-over", "orders", "desk"])
def test_words_behind_controls_curtain_wait_on_the_desk_and_stay_secret(app, new_story, where):
    app.open(offering(new_story("dtyb", 2), "orders"))
    curtain, step, words = app.screen.dispatcher.curtain, app.story.step, "The mole is 2 up."
    if where == "desk":
        app.open_board()
        curtain.desk.mine.setFocus()
    else:
        app.go_on()
        app.type("\n" * (where == "orders"))
    app.type(f"{words}x")
    app.key(Key.Key_Backspace)
    app.type("\n\nAnd more")
    assert (app.story.step, app.screen.composer.box.text()) == (step, "")
    assert "mole" not in f"{told(app)} {app.screen.notice.text()}"
    path = app.story.path
    app.quit()
    app.launch()
    app.window.open_story(path)
    assert not [w for w in app.window.findChildren(QLabel) if "mole" in w.text()]
    app.open_board()
    assert app.screen.dispatcher.curtain.desk.unsent.words.text() == f"{words} And more"


@pytest.mark.parametrize(("game", "options"), STORIES)
def test_no_two_moves_share_a_key_and_no_secret_has_one(new_story, game, options):
    story, keys, rng = new_story(game, options=options), layout_of(GAMES[game]).KEYS, Random(2)
    assert set(keys.values()) <= set("1234567890J")
    while move := sensible_move(story, everyone := [*story.state.seats, None], rng):
        owners = {}
        for _, offer in on_the_table([(w, o) for w in everyone for o in story.offers(w)]):
            for name in (offer.id, *([offer.group.id] if offer.group else [])):
                if key := keys.get(name) or keys.get(name.partition(":")[0]):
                    assert not offer.secret, name
                    assert owners.setdefault(key, name) == name, story.view(None).step
        story.play(move.seat, move.offer_id, move.values)


def test_the_sheet_of_keys_is_short():
    assert len(key_sheet()) <= 15
