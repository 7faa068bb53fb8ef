"""The Start menu entry and the file type, as Windows' own shell reads them."""

import ctypes
import os
import sys
from pathlib import Path
from uuid import uuid4

import pytest

from coldopen.errors import ColdOpenError
from coldopen_ui.system import desktop, own_command
from tests.packaging.xserver import until

pytestmark = pytest.mark.only_on("win32")


@pytest.fixture
def windows(qapp, tmp_path, monkeypatch):
    """With a file type and a menu of its own, so that the user's real ones are left alone."""
    from coldopen_ui.system import windows_desktop as windows

    if hasattr(ctypes.windll.ntdll, "wine_get_version"):  # whose shell ignores a user's own types
        monkeypatch.setattr(windows, "_USER", windows.winreg.HKEY_LOCAL_MACHINE)
    mark = uuid4().hex[:8]
    monkeypatch.setattr(windows, "SUFFIX", f".coldopen{mark}")
    monkeypatch.setattr(windows, "_FILE_TYPE", f"ColdOpen.Test{mark}")
    monkeypatch.setattr(windows, "_shortcut", lambda: tmp_path / "Programs" / "Cold Open.lnk")
    yield windows
    windows._delete_tree(rf"{windows._CLASSES}\{windows.SUFFIX}")
    windows._forget_the_file_type()


@pytest.fixture
def started(windows, tmp_path, monkeypatch):
    """Put a stand-in in the app's place. Gives the arguments that it was next started with."""
    script, heard = tmp_path / "stand_in.py", tmp_path / "heard"
    script.write_text(
        "import sys, pathlib\n"
        f"said = pathlib.Path({str(tmp_path / 'said')!a})\n"
        "said.write_text('|'.join(sys.argv[1:]), 'utf-8')\n"
        "said.replace(said.with_name('heard'))\n"
    )
    program = own_command.own_command()[0]
    monkeypatch.setattr(windows, "own_command", lambda: [program, str(script), "app"])

    def arguments():
        until(heard.exists, "the shell to start it")
        return heard.read_text("utf-8").split("|")

    return arguments


def keys(windows):
    import winreg

    with winreg.OpenKey(windows._USER, windows._CLASSES) as classes:
        names = {winreg.EnumKey(classes, n) for n in range(winreg.QueryInfoKey(classes)[0])}
    return names & {windows.SUFFIX, windows._FILE_TYPE}


def test_a_double_clicked_story_reaches_the_program(windows, started, tmp_path):
    (story := tmp_path / f"Nuit à 100% 'Q' & 日本{windows.SUFFIX}").touch()
    desktop.install()
    os.startfile(story)
    assert started() == ["app", str(story)]


def test_the_start_menu_entry_starts_the_program(windows, started):
    desktop.install()
    os.startfile(windows._shortcut())
    assert started() == ["app"]


def test_the_help_menu_adds_it_and_removing_leaves_nothing(windows, app, tmp_path):
    action = app.window.commands.desktop
    for words, files in (("Add to", {".lnk", ".ico"}), ("Remove from", set())):
        action.parent().aboutToShow.emit()
        assert action.text() == f"{words} the Start menu"
        action.trigger()
        app.dialog().reject()
        assert {path.suffix for path in tmp_path.rglob("*.*")} - {".json"} == files
        assert len(keys(windows)) == len(files)
    desktop.remove()


def test_a_copy_that_has_moved_is_offered_again_and_opens_no_console(windows, monkeypatch):
    desktop.install()
    assert own_command.own_command()[0].endswith("pythonw.exe")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", r"C:\Jeux d’été\coldopen.com")
    assert not desktop.installed()
    desktop.install()
    assert desktop.installed()
    command = windows._read(rf"{windows._FILE_TYPE}\shell\open\command")
    assert command == r'"C:\Jeux d’été\coldopen.exe" "%1"'


def test_removing_spares_a_program_that_has_taken_the_file_type(windows):
    import winreg

    desktop.install()
    key = rf"{windows._CLASSES}\{windows.SUFFIX}"
    winreg.SetValue(windows._USER, key, winreg.REG_SZ, "Another")
    desktop.remove()
    assert keys(windows) == {windows.SUFFIX}


def test_a_failure_is_explained_and_leaves_no_half(windows):
    Path(windows._shortcut().parent).touch()
    with pytest.raises(ColdOpenError, match="was not added to the menu"):
        desktop.install()
    assert not keys(windows)
