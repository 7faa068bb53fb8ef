"""Linux's menu entry and the file type, as the desktop's own tools read them."""

import os
import subprocess
import sys

import pytest

from coldopen.errors import ColdOpenError
from coldopen_ui.system import desktop

pytestmark = pytest.mark.only_on("linux")
ODD_NAMES = ["plain", "Zoë’s 日本 games", "100% %f %% a=b", 'it\'s "x" $HOME `id` \\n;#']
TYPE = "application/x-coldopen"


def tool(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=60)
    return done.stdout


@pytest.fixture
def move_in(tmp_path, monkeypatch):
    """Make a home and a stand-in for the bundle, which prints its arguments, in one folder."""

    def move(name):
        folder = tmp_path / name
        folder.mkdir()
        program = folder / "coldopen"
        program.write_text("#!/bin/sh\nprintf '%s\\n' \"$@\"\n")
        program.chmod(0o755)
        monkeypatch.setattr(sys, "executable", str(program))
        return folder

    def home(name):
        folder = move(name)
        for variable in [name for name in os.environ if name.startswith(("XDG_", "DBUS_"))]:
            monkeypatch.delenv(variable)
        monkeypatch.setenv("HOME", str(folder))
        monkeypatch.setenv("LC_ALL", "C.UTF-8")
        return folder

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    home.program_to = move
    return home


@pytest.fixture
def story(new_story):
    made = new_story("agent-down")
    made.close()
    return made.path.rename(made.path.with_name("Nuit à 100% 'Q' \"x\".coldopen"))


def ours_in(home):
    return [path for path in home.glob(".local/**/*coldopen*") if path.is_file()]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_double_clicked_story_reaches_the_program(move_in, story, name):
    home = move_in(name)
    assert not desktop.installed()
    desktop.install()
    assert desktop.installed()
    assert not tool("desktop-file-validate", home / ".local/share/applications/coldopen.desktop")
    assert TYPE in tool("gio", "info", "-a", "standard::content-type", story)
    assert tool("gio", "open", story) == f"{story}\n"


def test_removing_leaves_nothing_and_spares_the_neighbours(move_in, story):
    home = move_in("home")
    neighbour = home / ".local/share/coldopen/kept.txt"
    neighbour.parent.mkdir(parents=True)
    neighbour.touch()
    desktop.install()
    assert "coldopen.desktop" in tool("gio", "mime", TYPE)
    for _ in range(2):
        desktop.remove()
    assert not desktop.installed()
    assert not ours_in(home)
    assert neighbour.exists()
    assert "coldopen.desktop" not in tool("gio", "mime", TYPE)
    assert TYPE not in tool("gio", "info", "-a", "standard::content-type", story)


def test_a_copy_that_has_moved_is_offered_again(move_in, story):
    first = move_in("home")
    desktop.install()
    (first / "coldopen").unlink()
    move_in.program_to(os.fsdecode(b"not UTF-8 \xe9"))
    assert not desktop.installed()
    desktop.install()
    assert tool("gio", "open", story) == f"{story}\n"


def test_from_source_it_starts_this_python(move_in, story, monkeypatch):
    move_in("home")
    monkeypatch.delattr(sys, "frozen")
    desktop.install()
    assert tool("gio", "open", story).splitlines() == ["-P", "-m", "coldopen_ui", str(story)]


def test_xdg_data_home_is_followed(move_in, monkeypatch):
    home = move_in("home")
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    desktop.install()
    assert "coldopen.desktop" in tool("gio", "mime", TYPE)
    assert not ours_in(home)


def test_a_failure_is_explained_and_leaves_no_half(move_in, monkeypatch):
    home = move_in("home")
    (home / ".local/share").mkdir(parents=True)
    (home / ".local/share/applications").touch()
    with pytest.raises(ColdOpenError, match="applications could not be changed"):
        desktop.install()
    assert not ours_in(home)
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(ColdOpenError, match="shared-mime-info"):
        desktop.install()
