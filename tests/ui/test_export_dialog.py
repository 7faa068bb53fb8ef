import shutil
import threading
from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton, QScrollArea

from coldopen.demo import play_out
from coldopen.export.formats import FORMATS
from coldopen.story.record import Record
from coldopen_ui.exporting import dialog as module
from coldopen_ui.exporting.dialog import ExportDialog
from coldopen_ui.exporting.preview import Preview
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.dialogs import Message
from tests.export.campaign import campaign
from tests.export.readers import READERS, pdf_text, poppler
from tests.saves.records import old_library
from tests.storage.test_older_strikes import in_format_2

SLOW = 30_000


@pytest.fixture
def story(new_story):
    story = new_story("agent-down", title="Lisbon")
    play_out(story, Random(1), 12)
    return story


@pytest.fixture
def dialog(qtbot, story):
    theme.apply()
    dialog = ExportDialog(story)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    qtbot.addWidget(dialog)
    with qtbot.waitSignal(dialog.previewed, timeout=SLOW), qtbot.waitActive(dialog):
        dialog.show()
        dialog.activateWindow()
    return dialog


@pytest.fixture
def held(monkeypatch):
    """Holds an export half way, for as long as a test likes."""
    go_on, render = threading.Event(), module.render

    def slow(document, kind, paper, progress):
        progress(1, 2)
        assert go_on.wait(SLOW / 1000)
        return render(document, kind, paper, progress)

    monkeypatch.setattr(module, "render", slow)
    yield go_on
    go_on.set()


def test_a_story_is_exported_by_keyboard_alone(qtbot, dialog, tmp_path, monkeypatch):
    offered = []

    def chooser(parent, title, start, kinds):
        offered.append(start)
        return str(tmp_path / "typed with no ending"), kinds

    def press(key):
        qtbot.keyClick(QApplication.focusWidget(), key)

    def tab_to(text):
        for _ in range(12):
            if getattr(QApplication.focusWidget(), "text", str)() == text:
                return
            press(Qt.Key.Key_Tab)
        pytest.fail(f"Tab never reaches “{text}”.")

    monkeypatch.setattr(QFileDialog, "getSaveFileName", chooser)
    press(Qt.Key.Key_Tab)
    press(Qt.Key.Key_End)
    for tick in (dialog.form.story_only, dialog.form.story_order):
        tab_to(tick.text())
        press(Qt.Key.Key_Space)
    tab_to("Secrets: none")
    tab_to("Export…")
    with qtbot.waitSignal(dialog.exported, timeout=SLOW):
        press(Qt.Key.Key_Return)
    assert offered == [str(tmp_path / "Lisbon.pdf")]
    pdf = (tmp_path / "typed with no ending.pdf").read_bytes()
    assert "In story order, story only. Played" in pdf_text(pdf)
    assert b"792 x 612" in poppler("pdfinfo", "-", pdf=pdf)
    assert dialog.status.text() == "Saved as typed with no ending.pdf"


@pytest.mark.parametrize("suffix", [suffix for suffix in FORMATS if suffix != ".pdf"])
def test_each_format_is_written_though_the_story_has_closed(qtbot, dialog, story, tmp_path, suffix):
    story.close()
    dialog.form.choose(suffix)
    with qtbot.waitSignal(dialog.exported, timeout=SLOW):
        dialog.export_to(out := tmp_path / f"out{suffix}")
    assert "Lisbon" in READERS[suffix](out.read_bytes())


def test_a_secret_is_previewed_only_while_it_is_ticked(qtbot, dialog, story):
    secret, everything = story.state.hand[0].card.name, dialog.form.secrets.everything

    def previewed():
        return secret in " ".join(pdf_text(dialog.pages.pages.pdf).split())

    assert not previewed()
    with qtbot.waitSignal(dialog.previewed, timeout=SLOW):
        everything.trigger()
    assert previewed()
    with qtbot.waitSignal(dialog.previewed, timeout=SLOW):
        everything.trigger()
        assert dialog.pages.pages is None  # without waiting for the next preview
    assert not previewed()


def test_the_pages_follow_an_edit_and_keep_the_readers_place(qtbot, story):
    qtbot.addWidget(preview := Preview())
    preview.resize(400, 600)
    preview.show()
    heard = []
    preview.presented.connect(lambda: heard.append("presented"))
    preview.drawn.connect(lambda: heard.append("drawn"))

    def shown():
        heard.clear()
        preview.show_story(story)
        qtbot.waitUntil(lambda: "presented" in heard[:-1])  # the old pages may be drawn first
        return preview.grab().toImage()

    cover = shown()
    assert cover.pixelColor(30, 30).name() == "#0b1118" != cover.pixelColor(200, 280).name()
    preview.verticalScrollBar().setValue(place := 100)
    story.retitle("Porto")
    assert shown().copy(0, 0, 350, 100) != cover.copy(0, 37, 350, 100)
    assert (preview.verticalScrollBar().value(), preview.document.title) == (place, "Porto")


def test_a_long_export_shows_progress_and_the_story_can_go_on(qtbot, dialog, story, held, tmp_path):
    dialog.form.choose(".html")
    dialog.export_to(out := tmp_path / "out.html")
    qtbot.waitUntil(lambda: dialog.progress.text() == "50%", timeout=SLOW)
    assert dialog.progress.isVisible()
    story.narrate(0, "MEANWHILE")
    with qtbot.waitSignal(dialog.exported, timeout=SLOW):
        held.set()
    assert b"MEANWHILE" not in out.read_bytes()
    assert not dialog.progress.isVisible()


def test_escape_stops_an_export_and_nothing_is_written(qtbot, dialog, held, tmp_path):
    dialog.export_to(out := tmp_path / "out.html")
    qtbot.waitUntil(lambda: dialog.progress.text() == "50%", timeout=SLOW)
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    held.set()
    qtbot.waitUntil(dialog.form.isEnabled, timeout=SLOW)
    assert dialog.isVisible()
    assert "Nothing was written" in dialog.status.text()
    assert not out.exists()


def test_a_failure_is_told_and_another_try_works(qtbot, dialog, story, tmp_path):
    dialog.export_to(story.path)
    qtbot.waitUntil(dialog.problem.isVisible, timeout=SLOW)
    assert "is a story" in dialog.problem.text()
    with qtbot.waitSignal(dialog.exported, timeout=SLOW):
        dialog.export_to(tmp_path / "out.html")
    assert not dialog.problem.isVisible()


def test_everything_fits_a_small_laptop(qtbot, dialog):
    dialog.resize(1060, 650)
    QApplication.processEvents()
    assert (dialog.width(), dialog.height()) == (1060, 650)
    assert dialog.findChild(QScrollArea).verticalScrollBar().maximum() == 0
    for button in dialog.findChildren(QPushButton):
        assert not button.isVisible() or dialog.rect().contains(button.geometry())


def test_secrets_that_are_unticked_in_mid_export_leave_the_preview_and_the_export_ends(
    qtbot, dialog, held, tmp_path
):
    with qtbot.waitSignal(dialog.previewed, timeout=SLOW):
        dialog.form.secrets.everything.trigger()
    dialog.export_to(tmp_path / "all.pdf")
    dialog.form.secrets._exposure.began.emit()
    assert (dialog.form.secrets.text(), dialog.pages.document) == ("Secrets: none", None)
    with qtbot.waitSignals([dialog.exported, dialog.previewed], timeout=SLOW):
        held.set()
    assert "Under seal" in pdf_text((tmp_path / "all.pdf").read_bytes())
    assert (dialog.form.isEnabled(), dialog.pages.document.choices.secrets) == (True, False)


def test_a_game_that_is_told_in_order_offers_no_other(qtbot, new_story):
    qtbot.addWidget(dialog := ExportDialog(new_story("dtyb")))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
    assert dialog.form.story_order.isHidden() and not dialog.form.story_only.isHidden()
    dialog.reject()


def test_it_asks_about_words_that_stand_where_format_2_struck_some(qtbot, tmp_path):
    folder, out = old_library(), tmp_path / "book.md"
    copy = shutil.copy(folder / "Deep Water.coldopen", folder / "Copy.coldopen")
    in_format_2(folder / "Deep Water.coldopen", "Told in Deep Water", None)
    in_format_2(copy, "Told in Deep Water", "Typed in this copy alone")
    with Record.read(copy) as record:
        dialog = ExportDialog(record)
    dialog.form.choose(".md")
    dialog.export_to(out)
    answers = {"Piano tuner": "Leave them out", "Typed in this copy alone": "Put them in"}
    with qtbot.waitSignal(dialog.exported, timeout=SLOW):
        while answers:
            qtbot.waitUntil(lambda: any(m.isVisible() for m in dialog.findChildren(Message)))
            question = next(m for m in dialog.findChildren(Message) if m.isVisible())
            answer = answers.pop(next(words for words in answers if words in question.text))
            assert not out.exists()
            next(b for b in question.findChildren(QPushButton) if b.text() == answer).click()
    text = out.read_text("utf-8")
    assert ("Typed in this copy alone" in text, "Piano tuner" in text) == (True, False)
    dialog.reject()


def test_it_names_a_file_that_may_be_a_lost_mission(qtbot):
    first, second = campaign()
    shutil.rmtree(first.with_name(".coldopen-backups"))
    first.write_bytes(b"ruined")
    with Record.read(second) as record:
        dialog = ExportDialog(record, campaign=True)
    dialog.show()
    qtbot.waitUntil(dialog.book.unread.isVisible, timeout=SLOW)
    assert first.name in dialog.book.unread.text()
    dialog.reject()
