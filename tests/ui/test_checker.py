"""Checking what was heard at the laptop, by keys and by mouse."""

from random import Random

import pytest
from PySide6.QtCore import Qt, QUrl

from coldopen.service.checking import loose_ends
from coldopen_ui.exporting.dialog import ExportDialog
from tests.service.stories import hangover_at, play_until, told
from tests.service.test_editing import BOTH, FIRST, SECOND, buy, heard, said, slips
from tests.service.test_heard import hear
from tests.ui.driver import CONTROL, Key
from tests.ui.voices import mouth  # noqa: F401

SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def service(app, new_story):
    app.open(new_story("agent-down", ["Ann", "Bo", "Cy"]))
    return app.window.controller.service


@pytest.fixture
def narrating(app, new_story):
    story, who = hangover_at(new_story, "buy:detail")
    app.open(story)
    return app.window.controller.service, who


@pytest.mark.parametrize("mouse", [False, True], ids=["keys", "mouse"])
def test_one_press_does_each_thing(app, service, monkeypatch, mouse):
    clips = [hear(service, 0, words) for words in (FIRST, SECOND, "Crisps?", "Mine.", "A carot.")]
    checker, played = app.screen.foot.checker, []
    monkeypatch.setattr(app.screen.voice, "play", played.append)

    def press(words, key):
        app.press(app.button(f"{words} (Ctrl+{key})")) if mouse else app.move_key(key)

    assert app.screen.journal.page.toPlainText().count("Ann · heard") == 5
    if mouse:
        entry = service.heard.unchecked()[-1].entry
        app.screen.journal.page.anchorClicked.emit(QUrl(f"heard/{entry}"))
    else:
        app.key(Key.Key_R, CONTROL)
    assert checker.accessibleDescription() == "5 of 5. Ann, The death: A carot."
    press("Mend", "2")
    app.key(Key.Key_A, CONTROL)
    app.type("kdj, a carrot.")
    app.press(app.button("Save (Enter)")) if mouse else app.key(Key.Key_Return)
    press("Speaker", "4")
    press("Keep", "1")
    press("Drop", "6")
    assert "Crisps?" not in said(service)
    press("Join", "5")
    press("Play", "3")
    assert played == [clips[:2]]
    press("Keep", "1")
    press("Bring back", "7")
    assert told(app.story) == [
        ("Ann", BOTH),
        ("Ann", "Crisps?"),
        ("Bo", "Mine."),
        ("Ann", "kdj, a carrot."),
    ]
    assert service.heard.recordings() == []
    assert "heard" not in app.screen.journal.page.toPlainText()


def test_its_digits_make_no_move_until_it_is_left_and_a_sentence_drops_nothing(app, service):
    app.play_out(Random(1), steps=2)
    hear(service)
    app.key(Key.Key_R, CONTROL)
    app.type("Drop dead, Jack\n\n")
    assert (len(service.heard.unchecked()), said(service)[-1]) == (1, "Drop dead, Jack")
    for _ in range(2):
        app.move_key("1")
    assert (app.story.step, service.heard.unchecked()) == (2, [])
    app.key(Key.Key_Escape)
    app.move_key("1")
    assert app.story.step == 3


def test_what_arrives_or_is_played_during_a_mend_leaves_the_typing_alone(app, narrating):
    service, who = narrating
    clip, to = hear(service, who, "A carot"), service.dictation.to_journal(who)
    app.key(Key.Key_R, CONTROL)
    app.move_key("2")
    app.key(Key.Key_Backspace)
    service.dictation.expect("more", to, after=clip)
    app.key(Key.Key_Backspace)
    buy(service, who)
    service.dictation.arrive("more", to, "in a hat.")
    hear(service, who, "Something else.")
    app.type("ro")
    service.undo()
    app.type("t\n")
    assert said(service)[-2:] == ["A carrot in a hat.", "Something else."]


def test_the_rest_of_a_sentence_does_nothing_once_a_phone_has_dropped_its_passage(app, service):
    hear(service, 0, FIRST)
    seen = heard(service, 0, SECOND)
    app.key(Key.Key_R, CONTROL)
    app.move_key("2")
    service.editing.drop(seen)
    hear(service, 1, "Another.")
    for key in "skjd":
        app.key(key)
    assert [(p.speaker, p.text) for p in service.heard.unchecked()] == [
        ("Ann", FIRST),
        ("Bo", "Another."),
    ]
    app.screen.foot.checker.setFocus()
    app.key(Key.Key_Down)
    app.move_key("1")
    assert len(service.heard.unchecked()) == 1


def test_a_mend_is_kept_as_a_draft_until_its_passage_is_struck(app, service):
    hear(service, 0, FIRST)
    box = app.screen.foot.checker.box
    for _ in range(2):
        app.key(Key.Key_R, CONTROL)
        app.move_key("2")
        app.type("!")
    app.key(Key.Key_R, CONTROL)
    assert box.text() == f"{FIRST}!!"
    service.strike(service.heard.unchecked()[0].text_id)
    box.undo()
    assert (box.text(), app.screen.foot.checker.accessibleDescription().count("parrot")) == ("", 0)


def test_a_break_offers_without_taking_a_key_or_a_move(app, service):
    note = app.screen.foot.note
    hear(service)
    app.go_on()
    assert note.isHidden()
    app.go_on()
    assert note.words.text() == "1 heard passage to check."
    assert note.isVisible()
    app.move_key("2")
    assert (app.story.step, note.isHidden()) == (3, True)
    hear(service)
    play_until(app.story, "deal")
    service.play(1, "deal")
    app.mouse = False
    app.press(note.keep)
    assert (loose_ends(app.story), note.isHidden(), app.screen.hasFocus()) == ([], True, True)


def test_an_export_offers_the_elements_without_words_and_comes_back(app, narrating):
    service, who = narrating
    for _ in range(3):
        buy(service, who)
    app.key(Key.Key_E, CONTROL)
    app.press(app.button("Go through them", app.dialog()))
    app.activate()
    app.type("A flare gun.\n\nA wig.\n")
    assert slips(service) == ["A flare gun.", "", "A wig."]
    app.press(app.screen.foot.checker.buttons["done"])
    assert isinstance(app.dialog(), ExportDialog)


def test_an_elements_words_can_be_spoken(app, narrating, mouth):  # noqa: F811
    service, who = narrating
    buy(service, who)
    mouth.switch_on("Hold to talk")
    app.key(Key.Key_R, CONTROL)
    app.screen.voice.talk()
    app.screen.voice.stop_talking()
    mouth.catch_up()
    app.key(Key.Key_Return)
    mouth.transcribe("A flare gun.")
    assert slips(service) == ["A flare gun."]
    assert [passage.label for passage in service.heard.unchecked()] == ["Detail"]


def test_the_journal_goes_back_to_an_old_scene_and_returns(app, service):
    hear(service, 0, FIRST)
    play_until(app.story, "close")
    hear(service, 0, SECOND)
    page = app.screen.journal.page

    def in_sight():
        app.idle()
        (shade,) = page.extraSelections()
        assert page.viewport().rect().contains(page.cursorRect(shade.cursor))
        return shade.cursor.selectedText()

    app.key(Key.Key_R, CONTROL)
    assert SECOND in in_sight()
    assert FIRST not in page.toPlainText()
    app.key(Key.Key_Left)
    assert FIRST in in_sight()
    page.verticalScrollBar().triggerAction(page.verticalScrollBar().SliderAction.SliderPageStepAdd)
    app.key(Key.Key_Right)
    assert SECOND in in_sight(), "though the page was scrolled by hand"
    app.key(Key.Key_Escape)
    assert FIRST not in page.toPlainText()
