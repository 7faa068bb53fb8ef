"""One gesture makes one move. test_screens.py holds keys down on a real X server."""

from random import Random

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QScrollArea

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen_ui.widgets.dialogs import ask
from tests.ui.driver import CONTROL, NOTHING, Key

LEFT, SHIFT = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
CALL, GOLD = (Key.Key_1, CONTROL, ""), (Key.Key_Return, CONTROL, "\n")
ENTER = Key.Key_Return, NOTHING, "\r"


def offering(story, offer_id):
    """Play on until somebody may make this move."""
    rng = Random(1)
    while not any(
        o.id == offer_id for who in [None, *story.state.seats] for o in story.offers(who)
    ):
        assert not story.finished
        play_out(story, rng, story.step + 1)
    return story


@pytest.fixture
def betting(app, new_story):
    app.open(offering(new_story("hangover"), "call"))
    return app


def move_button(app, words):
    return next(b for b in app.screen.bar.buttons if b.accessibleName().startswith(words))


def spot(app, target):
    return [b for b in app.screen.table.spots.buttons if b.spot.target == target][-1]


@pytest.mark.parametrize("key", [CALL, GOLD], ids=["Ctrl+1", "Ctrl+Enter"])
def test_a_held_key_makes_one_move_and_a_quick_second_press_another(betting, key):
    app, step = betting, betting.story.step
    app.hold(*key)
    assert app.story.step == step + 1
    app.key_event(QEvent.Type.KeyPress, *key, after=15)
    assert app.story.step == step + 2


def test_a_held_undo_undoes_once(betting):
    app, step = betting, betting.story.step
    for _ in range(3):
        app.move_key("1")
    app.hold(Key.Key_Z, CONTROL)
    assert app.story.step == step + 2


def test_a_held_key_types_on_in_its_own_box_but_not_in_one_that_it_opened(app):
    app.set_up("agent-down", 3)
    box = app.screen.composer.box
    app.hold(Key.Key_M, NOTHING, "m")
    assert box.text() == "mmmmm"
    app.key(Key.Key_Tab)
    app.hold(Key.Key_X, NOTHING, "x")
    assert box.text() == "mmmmmx"


def test_a_held_key_does_not_choose_from_the_menu_that_it_opened(app, new_story):
    story = new_story("agent-down", 3)
    play_out(story, Random(1))
    app.open(story)
    app.screen.bar.buttons[1].setFocus()
    app.hold(*ENTER)
    assert not app.window.setup
    QApplication.activePopupWidget().close()


def test_a_double_click_on_the_deck_hits_once(app, new_story):
    story = new_story("hangover", 3, seed=2, options={"holiday_rounds": 2, "blackout_rounds": 2})
    app.open(offering(story, "hit"))
    step = app.story.step
    app.double_click(spot(app, "deck"))
    assert app.story.step == step + 1
    app.double_click(spot(app, "deck"), clicks=1)
    assert app.story.step == step + 2


def test_a_double_or_triple_click_on_the_bar_makes_one_move(betting):
    app, step = betting, betting.story.step
    for clicks in (2, 3):
        app.double_click(move_button(app, "Call"), clicks)
    assert app.story.step == step + 2


def test_a_double_click_on_a_forms_button_misses_what_takes_its_place(app, new_story):
    app.open(offering(new_story("dtyb", 2), "call"))
    app.key(Key.Key_Return, CONTROL | SHIFT)
    step, confirm = app.story.step, app.screen.dispatcher.form.confirm
    app.idle()
    app.double_click(confirm)
    assert app.story.step == step + 1


def test_a_double_click_does_not_answer_the_dialog_that_it_opened(app):
    answers, play = [], app.window.start.play_buttons["dtyb"]

    def ask_under_the_pointer():
        question = ask(app.window, "Sure?", "", {"Yes": lambda: answers.append("yes")})
        app.idle()
        yes = app.button("Yes", question)
        question.move(question.pos() + play.mapToGlobal(QPoint()) - yes.mapToGlobal(QPoint()))

    play.clicked.disconnect()
    play.clicked.connect(ask_under_the_pointer)
    app.double_click(play)
    assert not answers
    app.double_click(play, clicks=1)
    assert answers == ["yes"]


def test_a_double_click_still_selects_a_word_and_steps_twice(betting):
    app, box = betting, betting.screen.composer.box
    box.setText("Marmalade")
    app.idle()
    app.double_click(box.viewport(), at=box.cursorRect().center() - QPoint(20, 0))
    assert box.textCursor().selectedText() == "Marmalade"
    app.window.commands.replay.trigger()
    app.idle()
    app.double_click(app.button("Next"))
    assert app.window.replay.slider.value() == 2


def test_a_press_is_called_off_if_a_phone_moves_before_it_is_let_go(betting):
    app, button = betting, move_button(betting, "Call")
    app.qtbot.mousePress(button, LEFT, pos=QPoint(12, 12))
    app.screen.controller.service.play(app.story.view(None).acting[0], "call")
    step = app.story.step
    app.qtbot.mouseMove(button, QPoint(14, 14))
    app.qtbot.mouseRelease(button, LEFT, pos=QPoint(14, 14))
    assert app.story.step == step


def wheel_over(field):
    top = field.window()
    place = QPointF(field.mapTo(top, field.rect().center()))
    event = QWheelEvent(
        *(place, top.mapToGlobal(place), QPoint(), QPoint(0, -120)),
        *(Qt.MouseButton.NoButton, NOTHING, Qt.ScrollPhase.NoScrollPhase, False),
    )
    QApplication.sendEvent(top.windowHandle(), event)


@pytest.mark.parametrize("where", ["setup", "settings"])
def test_the_wheel_scrolls_past_a_field_and_changes_only_one_with_the_focus(app, where):
    app.press(app.window.start.play_buttons["hangover"])
    app.press(app.window.setup.unfold)
    if where == "settings":
        app.key(Key.Key_Comma, CONTROL)
    page = app.dialog() if where == "settings" else app.window.setup
    page.window().resize(900, 300)
    app.idle()
    area = page.findChildren(QScrollArea)[-1]
    bar, changed, scrolled = area.verticalScrollBar(), [], []
    fields = [*area.findChildren(QComboBox), *area.findChildren(QAbstractSpinBox)]
    for field in fields:
        signal = field.currentIndexChanged if isinstance(field, QComboBox) else field.valueChanged
        signal.connect(changed.append)
        field.clearFocus()
        area.ensureWidgetVisible(field)
        before = bar.value()
        wheel_over(field)
        scrolled.append(bar.value() > before)
    assert any(scrolled)
    assert not changed
    field = [f for f in fields if isinstance(f, QComboBox) and f.currentIndex() < f.count() - 1][-1]
    field.setFocus()
    area.ensureWidgetVisible(field)
    wheel_over(field)
    assert len(changed) == 1


@pytest.mark.parametrize("game", GAMES)
def test_enter_after_a_name_never_starts_the_story(app, game):
    names = [f"Mary {letter}" for letter in "ABCDEFGHIJ"][: GAMES[game].players[-1]]
    app.press(app.window.start.play_buttons[game])
    app.type("".join(f"{name}\n" for name in names))
    app.type("One too many\n")
    assert f"seats {len(names)} players at most" in app.window.setup.problem.text()
    app.key(Key.Key_Return)
    assert (app.story.players, app.story.step) == (names, 0)


@pytest.mark.parametrize("game", GAMES)
def test_enter_on_an_empty_seat_starts_the_story(app, game):
    app.press(app.window.start.play_buttons[game])
    app.type("Mara\nInes\nTom")
    app.hold(*ENTER)
    assert not app.screen
    app.hold(*ENTER)
    assert (app.story.players, app.story.step) == (["Mara", "Ines", "Tom"], 0)
