"""Writing in the journal, and never losing a word."""

from random import Random

import pytest
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QApplication, QFileDialog

from coldopen.demo import play_out
from coldopen.journal.scenes import passages
from coldopen.service import LAPTOP
from coldopen.story.record import Record
from coldopen_ui.journal.panel import JournalPanel
from tests.storage.faults import vanish
from tests.ui.driver import CONTROL, Key

AWKWARD = "<b>Q</b> & *x* {{y}}\n\n  \tשלום\u00a0東京 🕵️‍♀️"


@pytest.fixture
def playing(app):
    app.set_up("agent-down", ["Mara", "Ines", "Tom", "Yusuf"])
    return app


def told(story):
    return [(p.speaker, p.text) for p in passages(story.journal(None).scenes())]


def on_disk(app):
    with Record.read(app.story.path) as record:
        return record.file.value(
            "SELECT body FROM texts JOIN drafts ON id = text WHERE key = ?", LAPTOP.key
        )


def test_text_stays_exactly_as_typed(playing):
    playing.screen.composer.box.insertPlainText(AWKWARD)
    playing.press(playing.button("Add"))
    assert told(playing.story) == [("Mara", AWKWARD)]
    assert AWKWARD in playing.screen.journal.page.document().toRawText().replace("\u2029", "\n")


def test_a_draft_reaches_the_disk_unasked(playing):
    playing.type("Half a thou")
    playing.qtbot.waitUntil(lambda: on_disk(playing) == "Half a thou")


def test_a_draft_and_its_speaker_outlive_moves_undo_and_closing(playing):
    app, path = playing, playing.story.path
    app.key(Key.Key_L, CONTROL)
    app.key(Key.Key_L, CONTROL)
    app.type("Not finished")
    app.make(0, "fall")
    app.screen.controller.service.undo()
    app.make(0, "fall")
    app.quit()
    app.launch()
    app.window.open_story(path)
    assert told(app.story) == [("Tom", "Not finished")]
    assert [len(passages([scene])) for scene in app.story.journal(None).scenes()] == [1, 0]
    app.window.go_home()
    app.window.open_story(path)
    assert app.screen.composer.box.text() == ""


def test_words_begun_in_a_scene_that_was_undone_go_in_the_open_one(playing):
    playing.make(0, "fall")
    playing.screen.composer.box.setText("Begun in limbo")
    playing.screen.controller.service.undo()
    playing.press(playing.button("Add"))
    assert told(playing.story) == [("Ines", "Begun in limbo")]


def test_words_in_a_form_outlive_closing_it(playing):
    app = playing
    rename = next(pair for pair in app.screen.controller.offers() if pair[1].id == "rename")
    app.screen.dispatcher.choose(*rename)
    app.fill_in(app.screen.dispatcher.form.fields["name"].box, "Moneypenny")
    app.key(Key.Key_Escape)
    app.screen.dispatcher.choose(*rename)
    assert app.screen.dispatcher.form.values()["name"] == "Moneypenny"


def test_an_entry_over_the_limit_is_refused_and_stays_in_the_box(playing):
    composer = playing.screen.composer
    composer.box.setText("word " * 4001)
    playing.press(playing.button("Add"))
    assert "the limit is 20,000" in composer.problem.text()
    assert len(composer.box.text()) == 20_005


def test_the_speaker_moves_round_the_memories_and_each_gets_an_idea_for_their_card(playing):
    app = playing
    app.make(0, "fall")
    app.make(1, "deal")
    for seat in (2, 3, 1):
        app.key(Key.Key_F9)
        assert app.screen.composer.idea.text() in app.story.view(None).seats[seat].ideas
        app.tell("An image")
    assert [speaker for speaker, _ in told(app.story)] == ["Tom", "Yusuf", "Ines"]


def test_a_move_that_was_not_saved_is_not_shown_and_the_story_goes_on_elsewhere(
    playing, tmp_path, monkeypatch
):
    app, cue = playing, playing.screen.table.accessibleName()
    vanish(app.story, folder=True)
    app.screen.composer.box.setText("Still here")
    app.press(app.screen.bar.buttons[0])
    assert "not saved" in app.dialog().text
    app.dialog().reject()
    assert (app.story.step, app.screen.table.accessibleName()) == (0, cue)
    assert app.window.warning.isVisible()
    assert not app.window.close()
    app.dialog().reject()
    elsewhere = tmp_path / "rescued"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(elsewhere), ""))
    app.press(app.button("Save it somewhere else…"))
    assert not app.window.warning.isVisible()
    assert app.story.path == elsewhere.with_suffix(".coldopen")
    assert on_disk(app) == "Still here"
    app.make(0, "fall")
    assert (told(app.story), on_disk(app)) == ([("Mara", "Still here")], "")


def test_exporting_asks_about_words_that_are_still_in_the_box(playing):
    playing.screen.composer.box.setText("The last line")
    playing.key(Key.Key_E, CONTROL)
    playing.press(playing.button("Add them, and export", playing.dialog()))
    assert told(playing.story) == [("Mara", "The last line")]
    assert playing.dialog().windowTitle() == "Make the book"


def test_a_one_click_move_files_another_speakers_words_under_them(app):
    app.set_up("dtyb", 2)
    app.make(1, "enlist")
    app.make(0, "orders")
    app.screen.composer.speaker.setCurrentIndex(1)
    app.screen.composer.box.setText("I pick the lock")
    app.make(0, "call")
    assert (told(app.story), app.screen.composer.box.text()) == ([("Bravo", "I pick the lock")], "")


def test_undoing_a_form_brings_its_words_back(app):
    app.set_up("dtyb", 2)
    app.make(1, "enlist", {"cover": "Piano tuner"})
    app.screen.controller.service.undo()
    app.go_on()
    assert app.screen.dispatcher.form.values()["cover"] == "Piano tuner"


def typeset(page):
    """Each paragraph's words and the room above it."""
    document = page.document()
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return [(block.text(), block.blockFormat().topMargin()) for block in blocks]


def test_a_page_that_follows_a_story_is_the_same_as_one_set_afresh(themed, new_story):
    story, rng = new_story("hangover", 3), Random(1)
    following = JournalPanel(story, lambda: story.journal(None))
    while len(story.journal(None).scenes()) < 9:
        play_out(story, rng, story.step + 12)
        following.refresh()
        fresh = JournalPanel(story, lambda: story.journal(None))
        fresh.refresh()
        assert typeset(following.page) == typeset(fresh.page)
    assert typeset(following.page)[1][0] == "Show earlier scenes"


def test_an_endless_word_is_kept_as_pasted_and_is_all_on_the_page(playing):
    word, box = "a\N{ARABIC LETTER BEH}" * 1500, playing.screen.composer.box
    QApplication.clipboard().setText(word)
    box.paste()
    assert box.wordWrapMode() == QTextOption.WrapMode.WrapAnywhere
    playing.press(playing.button("Add"))
    assert told(playing.story) == [("Mara", word)]
    assert box.wordWrapMode() == QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere
    pieces = typeset(playing.screen.journal.page)[-1][0].split("\N{ZERO WIDTH SPACE}")
    assert "".join(pieces) == word
    assert max(map(len, pieces)) <= 200


def test_what_is_copied_is_what_was_typed(playing):
    words = f"{'x' * 450} a typed\N{ZERO WIDTH SPACE}break"
    playing.screen.controller.service.narrate(0, words)
    for who, move in ((0, "fall"), (1, "deal")):
        playing.make(who, move)
    page = playing.screen.journal.page
    page.selectAll()
    page.copy()
    copied = QApplication.clipboard().text()
    assert f"\n{words}\n" in copied
    assert copied.count("\N{ZERO WIDTH SPACE}") == 1
    assert "\N{OBJECT REPLACEMENT CHARACTER}" in page.document().toRawText()
    assert "\N{OBJECT REPLACEMENT CHARACTER}" not in copied


def test_the_box_of_the_last_passage_on_a_full_page_is_in_sight(playing):
    for number in range(30):
        playing.screen.controller.service.narrate(0, f"Passage {number}")
    journal = playing.screen.journal
    page, mending = journal.page, journal.mending
    playing.qtbot.waitUntil(lambda: "Passage 29" in page.toPlainText())
    mending.open(page.rows[-1].key)
    playing.qtbot.waitUntil(lambda: page.viewport().rect().contains(mending.box.geometry()))
