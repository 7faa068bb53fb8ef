"""What Qt tells a screen reader. test_at_spi.py reads it from outside."""

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QWidget

from coldopen.journal.journal import strikable
from coldopen_ui.screens.announcer import Announcer
from tests.ui import tour

Text = QAccessible.Text


def toggle(button):
    """As a screen reader does it, which Qt does not count as a click."""
    QAccessible.queryAccessibleInterface(button).actionInterface().doAction("Toggle")


def test_a_screen_readers_toggle_does_what_the_button_then_shows(app, new_story):
    app.open(new_story("agent-down"))
    phones = app.window.phones()
    phones.start("127.0.0.1:0")
    phones.show_dialog()
    was = phones.inviting
    toggle(phones.dialog.on_display)
    assert phones.inviting != was


def all_told(window):
    """Hidden widgets are in the tree too."""
    for widget in window.findChildren(QWidget):
        told = QAccessible.queryAccessibleInterface(widget)
        yield from (told.text(kind) for kind in (Text.Name, Text.Description, Text.Value))


@pytest.mark.parametrize("game", ["hangover", "dtyb"])
@pytest.mark.thorough
def test_no_hidden_button_keeps_struck_words(app, new_story, game):
    for _ in tour.in_play(app, new_story, game, -1):
        pass
    service = app.window.controller.service
    service.pause()
    struck = {t: w for t, w in strikable(app.story.journal(None)).items() if len(w) > 30}
    for text in struck:
        if text in strikable(app.story.journal(None)):  # or it went with its family
            service.strike(text)
    app.idle()
    told = "\n".join(all_told(app.window))
    assert struck
    assert [words for words in struck.values() if words[:30] in told] == []


def test_what_happened_is_announced_once_before_the_cue_and_undo_repeats_none_of_it(new_story):
    story, announcer = new_story("agent-down", ["Ann", "Bo", "Cy"]), Announcer()

    def news():
        return announcer.news(story, story.view(None).cue, ())

    assert (news(), news()) == ("Ann, tell how the Agent dies.", "")
    story.play(0, "fall")
    news()
    story.play(1, "deal")
    said = news()
    assert said.startswith("Dealt: ") and said.endswith("Ann, which pulls you in?")
    story.play(0, "follow:1")
    assert "Dealt" not in news()
    story.undo()
    assert news() == story.view(None).cue
