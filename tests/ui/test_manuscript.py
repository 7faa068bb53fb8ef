"""Mending the journal where it stands, beside the table and in the manuscript."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from coldopen_ui.exporting.dialog import ExportDialog
from tests.service.stories import hangover_at, told
from tests.service.test_editing import buy, said, slips
from tests.service.test_heard import hear
from tests.service.test_manuscript import layout
from tests.ui.driver import ALT, CONTROL, NOTHING, Key

SHIFT, LEFT = Qt.KeyboardModifier.ShiftModifier, Qt.MouseButton.LeftButton


@pytest.fixture
def service(app, new_story):
    app.open(new_story("agent-down", ["Ann", "Bo", "Cy"]))
    return app.window.controller.service


@pytest.fixture
def whole(app, service):
    for words in ("The café in Lisbon.", "Crisps?", "No thanks."):
        service.narrate(0, words)
    service.play(0, "fall")
    service.narrate(1, "A cafe, a wig.")
    app.key(Key.Key_F, CONTROL)
    return app.dialog()


def point(page, words, into=1):
    """So many letters into some words on the page."""
    cursor = page.document().find(words)
    cursor.setPosition(cursor.selectionStart() + into)
    page.bring_into_sight(page.cursorRect(cursor))
    return page.cursorRect(cursor).center()


def click(app, page, words, into=1):
    app.idle()
    QTest.mouseClick(page.viewport(), LEFT, NOTHING, point(page, words, into))
    app.idle()


def drag(app, page, start, end):
    QTest.mousePress(page.viewport(), LEFT, NOTHING, start)
    QTest.mouseMove(page.viewport(), end)
    QTest.mouseRelease(page.viewport(), LEFT, NOTHING, end)
    app.idle()


def handle(page, words, name):
    return page._handles(page.number_at(point(page, words)))[name].center()


def test_one_click_names_a_doubtful_speaker_and_a_double_click_only_one(app, service):
    for words in ("Mine.", "Whose?"):
        service.heard.add(None, {words: words}, likely=service.people[:0:-1])
    page = app.screen.journal.page
    app.idle()
    assert page.toPlainText().count("Who said this?") == 2
    assert page.toPlainText().count("Ann") == 2  # who is unlikely, and one click away all the same
    app.double_click(page.viewport(), at=point(page, "Bo"))
    assert told(app.story) == [("Bo", "Mine."), ("", "Whose?")]
    app.press(app.button("Undo that"))
    assert service.heard.unsure() == ["Mine.", "Whose?"]


def test_a_click_mends_at_that_letter_and_undo_is_for_the_mend_until_play_goes_on(
    app, service, monkeypatch
):
    service.play(0, "fall")
    clip, played = hear(service, 0, "A carot in a hat."), []
    monkeypatch.setattr(app.screen.voice, "play", played.append)
    click(app, app.screen.journal.page, "carot", 3)
    app.press(app.button("Hear it"))
    app.type("r")
    hear(service, 1, "Meanwhile.")
    app.type("\n")
    assert (said(service)[0], played) == ("A carrot in a hat.", [[clip]])
    app.key(Key.Key_Z, CONTROL)
    assert (said(service)[0], app.story.step) == ("A carot in a hat.", 1)
    app.type("Typing goes to the box\n")
    assert said(service)[-1] == "Typing goes to the box"


def test_a_double_click_selects_the_word_though_its_box_wraps_otherwise(app, service):
    hear(service, 0, words := "She sits down on the wet deck. " * 4 + "Then Kaulksik walks away.")
    page = app.screen.journal.page
    app.idle()
    app.double_click(page.viewport(), at=point(page, "Kaulksik", 3))
    app.type("Kowalczyk")
    box = app.screen.journal.mending.box
    app.double_click(box.viewport(), at=box.cursorRect(box.document().find("sit")).center())
    app.type("lies\n")
    assert said(service) == [words.replace("Kaulksik", "Kowalczyk").replace("sits", "lies", 1)]
    app.double_click(page.viewport(), at=point(page, "The death"))  # whose box opens below it
    assert box.hasFocus()


def test_one_sweep_leaves_out_a_run_of_chatter(app, service):
    for words in ("Story.", "Crisps?", "Salted.", "Thanks.", "More story."):
        hear(service, 0, words)
    page = app.screen.journal.page
    app.idle()
    drag(app, page, handle(page, "Crisps?", "cross"), point(page, "Thanks."))
    assert said(service) == ["Story.", "More story."]
    app.key(Key.Key_Z, CONTROL)
    assert len(said(service)) == 5


def test_keys_alone_choose_split_join_move_and_leave_out(app, service):
    for words in ("One 😀. Two.", "Three.", "Four."):
        service.narrate(0, words)
    service.play(0, "fall")
    app.key(Key.Key_R, CONTROL)
    for _ in range(4):
        app.key(Key.Key_Down, ALT)
    assert layout(service) == [["One 😀. Two.", "Three."], ["Four."]]
    app.screen.journal.page.choose(["entry/1"])
    app.key(Key.Key_Return)
    for _ in "Two.":
        app.key(Key.Key_Left)
    app.key(Key.Key_Return, CONTROL)
    assert layout(service)[0] == ["One 😀.", "Two.", "Three."]
    for key in (Key.Key_Down, Key.Key_Return, Key.Key_Home, Key.Key_Backspace):
        app.key(key)
    assert layout(service)[0] == ["One 😀.", "Two. Three."]
    app.key(Key.Key_Down, SHIFT)
    app.key(Key.Key_Delete)
    assert (layout(service), app.story.step) == ([["One 😀."], []], 1)


def test_passages_are_dragged_between_scenes_and_onto_the_contents(app, service, whole):
    page = whole.page
    drag(app, page, point(page, "Crisps?"), point(page, "No thanks.", 4))
    drag(app, page, handle(page, "Crisps?", "grip"), point(page, "a wig") + QPoint(0, 6))
    assert layout(service) == [["The café in Lisbon."], ["A cafe, a wig.", "Crisps?", "No thanks."]]
    listed = whole.contents
    title = listed.viewport().mapToGlobal(listed.visualItemRect(listed.item(1)).center())
    drag(app, page, handle(page, "a wig", "grip"), page.viewport().mapFromGlobal(title))
    assert layout(service)[0] == ["The café in Lisbon.", "A cafe, a wig."]


def test_find_ignores_case_and_accents_and_replaces_one_or_all(app, service, whole):
    app.type("CAFE\n")
    assert [one.cursor.selectedText() for one in whole.page.extraSelections()] == ["café", "cafe"]
    assert whole.found.text() == "2 of 2"
    app.fill_in(whole.words, "cafeteria\n")
    assert (said(service)[-1], whole.found.text()) == ("A cafeteria, a wig.", "1 of 2")
    app.press(whole.undo)
    app.fill_in(whole.words, "bar")
    app.press(whole.replace_all)
    assert said(service)[::3] == ["The bar in Lisbon.", "A bar, a wig."]


def test_titles_the_blurb_a_name_and_a_new_passage_are_typed_in_place(app, service, whole):
    for words, typed in (
        ("Cy", "Cyd"),
        ("Write a blurb", "A spy falls."),
        ("The death", "<i>Bridge</i>"),
        ("Add a passage", "An afterthought"),
        (app.story.title, "Falling"),
    ):
        click(app, whole.page, words)
        app.key(Key.Key_A, CONTROL)
        app.type(typed)
    app.press(app.button("Done", whole))
    story, scene = app.story, app.story.journal(None).scenes()[0]
    assert (story.title, story.blurb, story.players[2]) == ("Falling", "A spy falls.", "Cyd")
    assert (scene.title, scene.items[-1].text) == ("The death · <i>Bridge</i>", "An afterthought")
    assert app.screen.composer.speaker.itemText(2) == "Cyd"


def test_an_edit_that_cannot_be_saved_is_kept_as_a_draft(app, whole):
    click(app, whole.page, "Lisbon")
    whole.mending.box.setText("x" * 20_001)
    whole.reject()
    assert "limit" in whole.mending.said.text()
    whole.reject()
    app.idle()
    assert len(app.screen.edit_journal("entry/1").mending.box.text()) == 20_001


def test_an_export_offers_the_elements_without_words_and_comes_back(app, new_story):
    story, who = hangover_at(new_story, "buy:detail")
    app.open(story)
    service = app.window.controller.service
    for _ in range(2):
        buy(service, who)
    assert app.screen.journal.page.toPlainText().count("Add its words") >= 2
    app.key(Key.Key_E, CONTROL)
    app.press(app.button("Go through them", app.dialog()))
    whole = app.dialog()
    app.type("A flare gun.\n")
    assert "A flare gun." in slips(service)
    app.press(app.button("Done", whole))
    app.idle()
    assert isinstance(app.dialog(), ExportDialog)


def test_a_click_on_a_name_in_a_line_corrects_it_and_the_pages_follow(app, new_story):
    story = new_story("dtyb", 2)
    story.play(1, "enlist", {"name": "1Kit Okafor"})
    app.open(story)
    click(app, app.screen.journal.page, "1Kit", 3)
    whole = app.dialog()
    whole.printed.click()
    for key in (Key.Key_Home, Key.Key_Delete, Key.Key_Return):
        app.key(key)
    app.type(" II\n")
    assert "1Kit" not in app.screen.journal.page.toPlainText()
    app.qtbot.waitUntil(lambda: "Kit Okafor II" in str(whole.pages.document), timeout=60_000)
