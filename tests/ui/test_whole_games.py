"""Whole games, through the real widgets."""

import html
from random import Random

import pytest
from markdown_it import MarkdownIt

from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen_ui.cli import main
from tests.contract.games import knowledge, long_ones_if_thorough
from tests.ui.driver import Key

TOLD = ["I fall from the <b>bridge</b> & 1 2 3", "*Vienna* | 東京 🕵"]


def test_agent_down_by_clicks_and_keys_reopened_half_way_and_exported(app, tmp_path):
    app.set_up("agent-down", ["Mara", "<Q>", "Tom", "Yusuf"])
    app.tell(TOLD[0])
    assert app.story.step == 0
    for _ in range(2):
        app.go_on()
    for round_ in range(1, 6):
        app.click_table("seat:2")
        app.move_key("9" if round_ % 2 else "0")
        app.click_table("spare:3")
        assert len(app.story.view(None).widow) == round_
        if round_ == 3:
            path, view = app.story.path, app.story.view(None)
            app.quit()
            app.launch()
            app.window.start.story_list.list.setFocus()
            app.key(Key.Key_Home)
            app.key(Key.Key_Return)
            assert app.story.view(None) == view
            app.tell(TOLD[1])
        if round_ < 5:
            app.click_table("deck")
    assert app.story.view(None).chips == (2, 0, 3, 0)
    while not app.story.finished:
        before = (
            app.story.step,
            app.screen.dispatcher.curtain.seat,
            app.screen.dispatcher.curtain.form,
        )
        app.go_on()
        assert (
            app.story.step,
            app.screen.dispatcher.curtain.seat,
            app.screen.dispatcher.curtain.form,
        ) != before
    assert app.screen.bar.buttons[0].entry.label == "Make the book"
    assert main(["export", str(path), "-o", str(tmp_path / "story.md")]) == 0
    page = MarkdownIt().render((tmp_path / "story.md").read_text(encoding="utf-8"))
    assert all(html.escape(words) in page for words in [*TOLD, "<Q>"])


@pytest.mark.parametrize("game", long_ones_if_thorough(GAMES))
def test_a_whole_game_with_the_keyboard_alone(app, game):
    app.mouse = False
    app.set_up(game, 3, knowledge(game).OPTIONS[-1])
    app.tell("Typed, never played: f c r 1")
    app.play_out(Random(3))
    assert passages(app.story.journal(None).scenes())[0].text == "Typed, never played: f c r 1"
    assert app.story.finished
    assert not app.dialogs()
