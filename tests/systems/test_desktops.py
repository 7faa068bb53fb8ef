"""What differs between desktops, with the system faked where it is not this one."""

import os
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtGui import QFont, QGuiApplication, QInputMethodEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListView, QMenu, QWidget

from coldopen.storage.folders import stories_folder
from coldopen_ui.exporting import form
from coldopen_ui.library import story_list
from coldopen_ui.system import full_screen, input_method
from coldopen_ui.widgets.theme import SANS

MAC = SimpleNamespace(platform="darwin")


@pytest.mark.parametrize("kind", [QMenu, QListView])
def test_menus_and_lists_keep_our_font_where_the_system_gives_them_its_own(themed, qtbot, kind):
    QApplication.setFont(QFont("Source Serif Pro"), kind.__name__)
    try:
        qtbot.addWidget(widget := kind())
        widget.ensurePolished()
        assert widget.font().family() == SANS
    finally:
        QApplication.setFont(QApplication.font())


@pytest.mark.parametrize("separate", [True, False])
def test_a_mac_whose_displays_share_a_space_gets_a_bare_window(qtbot, monkeypatch, separate):
    monkeypatch.setattr(full_screen, "sys", MAC)
    monkeypatch.setattr(full_screen, "_displays_have_separate_spaces", lambda: separate)
    qtbot.addWidget(window := QWidget())
    full_screen.fill(window, screen := QGuiApplication.primaryScreen())
    window.show()
    bare = bool(window.windowFlags() & Qt.WindowType.FramelessWindowHint)
    assert (window.isFullScreen(), bare) == (separate, not separate)
    assert window.geometry() == screen.geometry()


@pytest.mark.parametrize(("region", "paper"), [("en_US", "letter"), ("en_DE", "a4")])
def test_with_no_locale_the_paper_follows_the_desktops_region(qtbot, monkeypatch, region, paper):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(name, raising=False)
    desktop = SimpleNamespace(
        system=lambda: QLocale(region), territoryToCode=QLocale.territoryToCode
    )
    monkeypatch.setattr("coldopen_ui.exporting.paper.QLocale", desktop)
    qtbot.addWidget(choices := form.ExportForm(()))
    assert choices.papers.currentData() == paper


def test_a_library_that_a_mac_keeps_us_out_of_does_not_look_empty(app, monkeypatch):
    def refuse(folder):
        raise PermissionError(1, "Operation not permitted")

    stories = app.window.start.story_list
    assert "saved here" in stories.notice.text()
    with monkeypatch.context() as mac:
        mac.setattr(story_list, "sys", MAC)
        mac.setattr(os, "scandir", refuse)
        stories.refresh()
    assert f"may not read {stories_folder()}" in stories.notice.text()
    assert "Privacy & Security" in stories.notice.text()


def test_the_laptop_stays_awake_while_phones_are_on_with_no_display(app):
    app.set_up("agent-down", 3)
    assert not app.window.awake
    app.window.phones().start("127.0.0.1:0")
    awake = app.window.awake
    app.qtbot.waitUntil(awake.held.is_set)
    app.window.phones().switch_off()
    app.qtbot.waitUntil(lambda: not awake.held.is_set())


def test_the_laptop_stays_awake_while_it_listens(app, mouth, new_story):
    app.open(new_story("agent-down"))
    mouth.switch_on("Listen")
    assert app.window.awake
    app.window.go_home()
    assert not app.window.awake


@pytest.mark.parametrize(
    ("desktop", "tried"),
    [
        ({"QT_IM_MODULE": "fcitx"}, "fcitx;ibus"),
        ({"QT_IM_MODULE": "fcitx", "QT_IM_MODULES": "wayland;fcitx"}, "wayland;fcitx;ibus"),
        ({"QT_IM_MODULE": "ibus"}, None),
        ({}, None),
    ],
)
def test_fcitx_is_reached_as_ibus_and_other_programs_see_no_change(monkeypatch, desktop, tried):
    monkeypatch.setattr(input_method, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(input_method, "os", SimpleNamespace(environ=(now := dict(desktop))))
    monkeypatch.setattr(input_method, "KeysInOrder", lambda app: None)
    with input_method.reaching_fcitx():
        assert (now.get("QT_IM_MODULES"), "IBUS_USE_PORTAL" in now) == (tried, bool(tried))
    assert now == desktop


def test_a_key_that_ends_a_syllable_lands_after_it(qtbot):
    class Desktop(QWidget):
        focusObjectChanged = Signal(QWidget)

    desktop, box = Desktop(), QLineEdit()
    input_method.KeysInOrder(desktop)
    desktop.focusObjectChanged.emit(box)
    for syllable, key in ("아 ", "세."):  # in the order that fcitx 5.0.21 sends them
        QApplication.sendEvent(box, QInputMethodEvent(syllable, []))
        qtbot.keyClicks(box, key)
        (commit := QInputMethodEvent()).setCommitString(syllable)
        QApplication.sendEvent(box, commit)
    qtbot.keyClicks(box, " ok")
    assert box.text() == "아 세. ok"
