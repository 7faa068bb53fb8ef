"""The journal folds a hand or a roll into one line that opens."""

from random import Random

import pytest
from playwright.sync_api import expect
from PySide6.QtCore import Qt

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.journal.scenes import Fold, Line, folded
from coldopen.pieces.poker import best_hand
from tests.contract.games import knowledge
from tests.ui.driver import Key
from tests.ui.test_gestures import offering

ONE_EACH = {"agent-down": {"verdict"}, "hangover": {"deals"}, "dtyb": {"rolls"}}


@pytest.mark.parametrize("game", GAMES)
def test_each_hand_or_roll_is_one_fold_and_no_line_is_lost(new_story, game):
    story, rules = new_story(game, 3, options=knowledge(game).OPTIONS[-1]), GAMES[game].rules
    play_out(story, Random(1))
    assert {key for kind in rules.folds for key in (*kind.starts, *kind.others)} <= set(
        rules.sentences
    )
    folds = []
    for scene in story.journal(None).scenes():
        items = folded(scene, rules.folds)
        opened = [line for item in items for line in getattr(item, "lines", [item])]
        assert sorted(map(id, opened)) == sorted(map(id, scene.items))
        assert not [item for item in items if isinstance(item, Line) and item.key in ONE_EACH[game]]
        folds += [item for item in items if isinstance(item, Fold)]
    assert max(sum(line.key in ONE_EACH[game] for line in fold.lines) for fold in folds) == 1
    assert len({fold.id for fold in folds}) == len(folds)


def a_hand(new_story):
    """With words told in the middle of it, and the line that sums it up."""
    story = offering(new_story("hangover", 3), "call")
    story.narrate(0, "Table talk")
    view = offering(story, "narrate").view(None)
    seat = next(seat for seat, player in enumerate(view.players) if player.place == 1)
    hand = best_hand([*view.players[seat].cards, *view.board]).name
    return story, f"{story.players[seat]} wins with {hand}."


def test_on_the_laptop_a_click_opens_it_and_it_stays_open(app, new_story):
    story, line = a_hand(new_story)
    app.open(story)
    page = app.screen.journal.page
    assert page.toPlainText().endswith(f"Table talk\n▸ {line}")
    app.idle()
    cursor = page.document().find(line)
    cursor.setPosition(cursor.selectionStart() + 4)
    at = page.cursorRect(cursor).center()
    app.qtbot.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=at)
    cursor.movePosition(cursor.MoveOperation.End)
    assert page.viewport().rect().contains(page.cursorRect(cursor).center())
    app.go_on()
    assert f"▾ {line}" in page.toPlainText() and "The board is" in page.toPlainText()
    page.setFocus()
    app.key(Key.Key_Return)
    app.key(Key.Key_Return)
    assert "▾" not in page.toPlainText() and "The board is" not in page.toPlainText()


def test_on_a_phone_a_tap_opens_it_and_it_stays_open(evening, new_story):
    def script():
        phone = evening.seated(0)
        phone.tap("Journal")
        board = phone["#scenes"].get_by_text("The board is")
        expect(board).to_be_hidden()
        phone.wait_for_taps()
        phone["#scenes"].get_by_text(line).tap()
        evening.laptop(lambda: evening.service.narrate(1, "And then"))
        expect(phone["#scenes"].get_by_text("And then")).to_be_visible()
        expect(board).to_be_visible()

    story, line = a_hand(new_story)
    evening.carry_on(story)
    evening.run(script)
