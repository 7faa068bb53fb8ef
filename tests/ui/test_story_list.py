import shutil
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QLabel, QListWidget, QPushButton, QWidget

from coldopen.demo import play_out
from coldopen.storage import backups, folders, library
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen_ui.exporting.dialog import ExportDialog
from coldopen_ui.library import catalogue, recent
from coldopen_ui.library.opening import open_story
from coldopen_ui.library.story_actions import RenameDialog
from coldopen_ui.library.story_list import StoryList
from coldopen_ui.system import settings
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.dialogs import Message
from tests.service.hands import type_in
from tests.storage.faults import as_a_user, edit, open_folder
from tests.systems.needs import WINDOWS

SLOW = 30_000


def start(path, title, year, words="Nothing much."):
    with Story.create(path, Setup("agent-down", ["Zoë", "<b>Q", "Tom"], title=title)) as story:
        play_out(story, Random(1), 2)
        story.narrate(0, words)
    edit(path, f"UPDATE story SET played = '{year}-05-15T12:00:00+00:00'")
    return path


@pytest.fixture
def lisbon():
    start(folders.new_story_path("Vienna"), "Vienna", 2020, "The zither was a radio.")
    return start(folders.new_story_path("Lisbon"), "Lisbon", 2021)


@pytest.fixture
def story_list(qtbot, lisbon):
    theme.apply()
    qtbot.addWidget(story_list := StoryList())
    story_list.show()
    story_list.titles = lambda: titles(qtbot, story_list)
    story_list.titles()
    return story_list


@pytest.fixture
def window(qtbot):
    qtbot.addWidget(window := QWidget())
    return window


def titles(qtbot, story_list):
    qtbot.waitUntil(lambda: not story_list.catalogue.reading, timeout=SLOW)
    return [story.title for story in story_list.rows.listings]


def press(parent, text):
    (button,) = (each for each in parent.findChildren(QPushButton) if each.text() == text)
    button.click()


def pick(story_list, text):
    (action,) = (each for each in story_list.menu().actions() if each.text() == text)
    action.trigger()


def answer(window, text):
    """Press a button in the question that is about to be asked."""
    QTimer.singleShot(0, lambda: press(window.findChild(Message), text))


def test_the_list_has_game_cast_date_and_progress_the_latest_first(story_list):
    assert story_list.titles() == ["Lisbon", "Vienna"]
    stage = story_list.chosen.stage
    assert (
        story_list.rows.index(0).data()
        == f"Lisbon, Agent Down, {stage}, Zoë, <b>Q, Tom, 15 May 2021"
    )


def test_the_list_loads_no_rules(lisbon):
    script = """if True:
        import sys
        from PySide6.QtWidgets import QApplication
        from coldopen_ui.library import opening, story_list
        app, made = QApplication([]), story_list.StoryList()
        made.grab()
        sys.exit("pydantic" in sys.modules or not made.rows.listings)"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_searching_then_enter_opens_the_story_that_has_the_words(qtbot, story_list):
    qtbot.keyClicks(story_list.search, "ZITHER zoe")
    assert story_list.titles() == ["Vienna"]
    with qtbot.waitSignal(story_list.open_requested) as asked:
        qtbot.keyClick(story_list.search, Qt.Key.Key_Return)
    assert asked.args[0].name == "Vienna.coldopen"
    qtbot.keyClicks(story_list.search, " <i>")
    assert (story_list.titles(), story_list.notice.text()) == (
        [],
        "No story has “ZITHER zoe <i>” in it.",
    )
    with qtbot.assertNotEmitted(story_list.open_requested):
        qtbot.keyClick(story_list.search, Qt.Key.Key_Return)
    qtbot.keyClick(story_list.search, Qt.Key.Key_Escape)
    assert story_list.titles() == ["Lisbon", "Vienna"]


def test_the_buttons_act_on_the_chosen_story(qtbot, story_list, monkeypatch):
    qtbot.keyClick(story_list.list, Qt.Key.Key_Down)
    for how, text, signal in (
        (press, "Resume", story_list.open_requested),
        (pick, "Replay", story_list.replay_requested),
    ):
        with qtbot.waitSignal(signal) as asked:
            how(story_list, text)
        assert asked.args[0].name == "Vienna.coldopen"
    shown = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not shown.append(url))
    press(story_list, "Show the folder")
    assert [Path(url.toLocalFile()) for url in shown] == [folders.stories_folder()]
    press(story_list, "Make the book")
    dialog = story_list.findChild(ExportDialog)
    qtbot.waitUntil(lambda: dialog.pages.document is not None, timeout=SLOW)
    assert dialog.pages.document.title == "Vienna"
    dialog.reject()


def test_renaming_refuses_a_bad_title_and_keeps_what_was_typed(qtbot, story_list):
    pick(story_list, "Rename…")
    dialog = story_list.findChild(RenameDialog)
    qtbot.keyClicks(dialog.title, "x" * 61 + "\r")
    assert "the limit is 60" in dialog.problem.text()
    assert dialog.title.text() == "x" * 61
    dialog.title.setText("Porto")
    press(dialog, "Rename")
    assert story_list.titles() == ["Porto", "Vienna"]
    assert story_list.chosen.path.name == "Porto.coldopen"


def test_a_duplicate_is_listed_and_chosen(qtbot, story_list):
    qtbot.keyClick(story_list.list, Qt.Key.Key_Down)
    pick(story_list, "Duplicate")
    assert story_list.titles() == ["Vienna (copy)", "Lisbon", "Vienna"]
    assert story_list.chosen.title == "Vienna (copy)"


def test_the_trash_asks_first(qtbot, story_list, lisbon, tmp_path, monkeypatch):
    (tmp_path / "share").mkdir()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))  # where a Linux trash is kept
    trashed = tmp_path / "share/Trash/files" / lisbon.name
    if sys.platform != "linux":  # where only the user's real trash could be used
        trashed = tmp_path / "share" / lisbon.name
        file = SimpleNamespace(moveToTrash=lambda: lisbon.rename(trashed))
        monkeypatch.setattr("PySide6.QtCore.QFile", lambda _: file)
    for button, left in (("Cancel", ["Lisbon", "Vienna"]), ("Move to the trash", ["Vienna"])):
        qtbot.keyClick(story_list.list, Qt.Key.Key_Delete)
        press(story_list.findChildren(Message)[-1], button)
        assert story_list.titles() == left
    assert library.describe(trashed).title == "Lisbon"


def test_a_story_from_elsewhere_is_remembered_while_it_is_there(
    qtbot, story_list, tmp_path, monkeypatch, lisbon
):
    sent = start(tmp_path / "Sent.coldopen", "Sent", 2022)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(sent), ""))
    story_list.open_requested.connect(
        lambda path: open_story(path, story_list, Record.read).close()
    )
    press(story_list, "Open a file…")
    recent.remember(lisbon)
    for change, listed in (
        (lambda: None, True),
        (lambda: sent.rename(tmp_path / "unplugged"), False),
        (lambda: (tmp_path / "unplugged").rename(sent), True),
        (lambda: pick(story_list, "Take off this list"), False),
    ):
        change()
        story_list.refresh()
        assert story_list.titles() == ["Sent"] * listed + ["Lisbon", "Vienna"]
    assert sent.exists()


@pytest.mark.parametrize("stored", [b"", b"\xff{", b"7", b'[1, null, "\\u0000", "/nowhere"]'])
def test_a_spoilt_list_of_recent_stories_is_ignored(stored, tmp_path):
    settings.folder().mkdir()
    (settings.folder() / "recent.json").write_bytes(stored)
    (sent := tmp_path / "Sent.coldopen").touch()
    recent.remember(sent)
    assert recent.remembered() == [sent]


def test_many_stories_are_read_a_few_at_a_time_and_only_once(story_list, lisbon, monkeypatch):
    for number in range(30):
        shutil.copy(lisbon, lisbon.with_name(f"{number}.coldopen"))
    read, describe = [], library.describe
    monkeypatch.setattr(library, "describe", lambda path: read.append(path) or describe(path))
    monkeypatch.setattr(catalogue, "_SECONDS_AT_A_TIME", -1)
    story_list.refresh()
    assert len(read) == 1
    assert len(story_list.titles()) == 32
    story_list.refresh()
    assert (len(story_list.titles()), len(read)) == (32, 30)


def test_an_empty_library_says_what_will_come(qtbot):
    qtbot.addWidget(story_list := StoryList())
    assert "saved here" in story_list.notice.text()
    assert not folders.stories_folder().exists()


def test_a_damaged_story_is_listed_and_its_backup_is_offered(story_list, lisbon, window):
    lisbon.write_bytes(damaged := lisbon.read_bytes()[:5000])
    story_list.refresh()
    assert story_list.titles() == ["Lisbon", "Vienna"]
    assert "cut short" in story_list.chosen.problem
    answer(window, "Cancel")
    assert open_story(lisbon, window, Story.open) is None
    assert lisbon.read_bytes() == damaged
    answer(window, "Restore the backup")
    with open_story(lisbon, window, Story.open) as story:
        assert (story.title, story.step) == ("Lisbon", 2)
    assert lisbon.with_suffix(".damaged").read_bytes() == damaged


def test_a_backup_that_contains_its_story_is_opened_with_a_word_of_why(lisbon, window):
    older = lisbon.read_bytes()
    with Story.open(lisbon) as story:
        play_out(story, Random(1), 9)
    lisbon.write_bytes(older)
    with open_story(lisbon, window, Story.open) as story:
        assert story.step == 9
    assert "Its backup has all that it had, and 7 moves" in window.findChild(Message).text


@pytest.mark.parametrize(
    ("choice", "steps"), [("Open its backup", [9, 2]), ("Open this file", [2, 9]), ("Cancel", [2])]
)
def test_between_copies_that_have_diverged_the_person_chooses(
    lisbon, window, tmp_path, choice, steps
):
    def choose():
        dialog = window.findChild(QDialog)
        shown.extend(each.text() for each in dialog.findChildren(QLabel))
        shown.append(dialog.findChild(QListWidget).item(0).text())
        press(dialog, choice)

    copy, shown = Path(shutil.copy(lisbon, tmp_path)), []
    with Story.open(lisbon) as story:
        play_out(story, Random(1), 9)
    with Story.open(copy) as story:
        story.narrate(0, "<b>Only</b> here")
        for typed in range(40):
            type_in(story, "laptop", "UNSENT" + "!" * typed)
    shutil.move(copy, lisbon)
    QTimer.singleShot(0, choose)
    with open_story(lisbon, window, Story.open) or nullcontext() as story:
        assert bool(story) == (choice != "Cancel")
    assert {"It alone has 1 passage and 1 unsent draft.", "<b>Only</b> here"} <= set(shown)
    assert [text for text in shown if text.startswith("It alone has 7 moves")]
    for path, step in zip(sorted(lisbon.parent.glob("Lisbon*"), reverse=True), steps, strict=True):
        with Record.read(path) as record:
            assert record.step == step


def test_a_story_whose_file_has_gone_is_listed_and_offered_from_its_backup(
    story_list, lisbon, window
):
    lisbon.unlink()
    story_list.refresh()
    assert story_list.titles() == ["Lisbon", "Vienna"]
    assert "file has gone" in story_list.chosen.problem
    answer(window, "Restore the backup")
    with open_story(story_list.chosen.path, window, Story.open) as story:
        assert (story.title, story.step) == ("Lisbon", 2)


def test_the_backups_of_a_story_whose_file_has_gone_can_be_deleted(story_list, lisbon):
    lisbon.unlink()
    story_list.refresh()
    story_list.titles()
    pick(story_list, "Move to the trash…")
    press(story_list.findChildren(Message)[-1], "Delete the backups")
    assert (story_list.titles(), backups.backups_of(lisbon)) == (["Vienna"], [])


def test_a_story_that_cannot_be_opened_is_explained(lisbon, window):
    def refusal():
        assert open_story(lisbon, window, Story.open) is None
        return window.findChildren(Message)[-1].text

    with Story.open(lisbon):
        assert "already open" in refusal()
    edit(lisbon, "PRAGMA user_version = 99")
    assert "newer" in refusal()
    lisbon.write_bytes(b"")
    backups.discard(lisbon)
    assert (
        refusal() == "Lisbon.coldopen is empty. It has no good backup, and has been left as it is."
    )


def test_a_story_in_a_read_only_place_is_played_from_a_copy(lisbon, window, monkeypatch):
    def opener(path):
        with as_a_user():
            if path == original:
                return Story.open(path)
        return Story.open(path)

    with open_folder() as disc:
        original = disc / "Sent.coldopen"
        shutil.copy(lisbon, original)
        (original if WINDOWS else disc).chmod(0o555)
        answer(window, "Use a copy")
        with open_story(original, window, opener) as story:
            story.narrate(0, "And on we go.")
        assert original.read_bytes() == lisbon.read_bytes()
    assert story.path == folders.stories_folder() / "Sent.coldopen"
