"""A story that is double-clicked while the app is open goes to that window."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtNetwork import QLocalSocket
from PySide6.QtWidgets import QApplication

from coldopen_ui.shell.incoming_files import DoubleClickedStories
from coldopen_ui.system import instances
from coldopen_ui.system.instances import StoryInbox, hand_over, socket_name
from coldopen_ui.widgets.dialogs import tell

PATIENCE = 60_000
ON_A_MAC = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
from coldopen_ui.shell import main

def play(app):
    (window,) = [w for w in app.topLevelWidgets() if isinstance(w, main.MainWindow)]
    window.changed.connect(lambda: window.controller and app.exit(7))
    for url in (QUrl.fromLocalFile(sys.argv[1]), QUrl("mailto:q")):
        app.sendEvent(app, QFileOpenEvent(url))
    status = main.QApplication.exec()
    window.close()
    return status

main.sys = type(sys)("sys")
main.sys.platform = "darwin"
main._MacApplication.exec = play
sys.exit(main.run(None, None))
"""


@pytest.fixture
def path(new_story):
    with new_story("agent-down") as story:
        pass
    return story.path.rename(story.path.with_name("Nuit à 100% 日本.coldopen"))


@pytest.fixture
def clicks(app):
    clicks = DoubleClickedStories(app.window)
    clicks.listen()
    yield clicks
    clicks.close()


def opened(app, path):
    app.qtbot.waitUntil(
        lambda: bool(app.window.controller) and app.story.path == path, timeout=PATIENCE
    )


def send(qtbot, *pieces):
    """As a starter would, but without holding up this thread, which is also the window's."""
    starter = QLocalSocket()
    starter.connectToServer(socket_name())
    qtbot.waitUntil(lambda: bool(starter.bytesAvailable()), timeout=PATIENCE)
    for piece in pieces:
        starter.write(piece)
        qtbot.wait(10)
    closed = QLocalSocket.LocalSocketState.UnconnectedState
    qtbot.waitUntil(lambda: starter.state() == closed, timeout=PATIENCE)


def test_a_second_start_hands_over_its_story_and_the_first_story_is_kept(app, clicks, path):
    app.set_up("hangover", 3)
    first = app.story.path
    app.type("Half a thou")
    app.window.showMinimized()
    command = [sys.executable, "-m", "coldopen_ui", path.name]
    with subprocess.Popen(command, cwd=path.parent, stderr=subprocess.PIPE) as second:
        try:
            app.qtbot.waitUntil(lambda: second.poll() is not None, timeout=PATIENCE)
        finally:
            second.kill()
        assert second.returncode == 0, second.stderr.read()
    opened(app, path)
    assert not app.window.isMinimized()
    clicks.take(first)
    opened(app, first)
    assert app.screen.composer.box.text() == "Half a thou"


def test_it_waits_for_an_open_dialog_and_the_open_story_is_not_opened_twice(app, clicks, path):
    tell(app.window, "Busy", "With something else")
    dialog = app.dialog()
    send(app.qtbot, os.fsencode(path)[:9], os.fsencode(path)[9:] + b"\0")
    clicks._later.timeout.emit()
    assert not app.window.controller
    dialog.reject()
    opened(app, path)
    controller = app.window.controller
    clicks.take(path)
    clicks._later.timeout.emit()
    assert (app.window.controller, app.dialogs()) == (controller, [])


def test_nonsense_is_dropped_and_a_missing_file_is_named(app, clicks, tmp_path):
    for nonsense in (b"\0", b"x" * 100_000):
        send(app.qtbot, nonsense)
    assert not clicks._later.isActive()
    send(app.qtbot, os.fsencode(tmp_path / "gone.coldopen") + b"\0")
    app.qtbot.waitUntil(lambda: bool(app.dialogs()))
    assert "There is no file called" in app.dialog().text


def test_with_no_window_or_one_that_hangs_the_story_is_not_handed_over(qtbot, path, monkeypatch):
    assert not hand_over(path)
    owner = QObject()
    inbox = StoryInbox(owner)
    inbox.open()
    monkeypatch.setattr(instances, "_PATIENCE", 50)
    assert not hand_over(path)  # this thread is the window's, so it cannot answer
    with qtbot.assertNotEmitted(inbox.received, wait=50):
        pass
    inbox.close()


def test_a_second_window_takes_over_only_once_the_first_has_gone(app, path):
    owner = QObject()
    first = StoryInbox(owner)
    first.open()
    second = DoubleClickedStories(app.window)
    second.listen()
    with app.qtbot.waitSignal(first.received):
        send(app.qtbot, os.fsencode(path) + b"\0")
    first.close()
    QApplication.sendEvent(app.window, QEvent(QEvent.Type.WindowActivate))
    send(app.qtbot, os.fsencode(path) + b"\0")
    opened(app, path)
    second.close()


@pytest.mark.only_on("linux", "darwin")
def test_a_crashs_socket_is_replaced_by_one_for_this_user_alone(qapp, monkeypatch):
    with socket.socket(socket.AF_UNIX) as crashed:
        crashed.bind(socket_name())
    owner = QObject()
    StoryInbox(owner).open()
    assert instances._connect()
    assert not Path(socket_name()).stat().st_mode & 0o077
    monkeypatch.setattr(os, "getuid", lambda: -1)
    assert not instances._connect()


def test_the_finders_event_opens_the_story(path):
    done = subprocess.run([sys.executable, "-c", ON_A_MAC, path], capture_output=True, timeout=120)
    assert done.returncode == 7, done.stderr
