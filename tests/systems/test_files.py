"""Files as Windows and macOS treat them. What can be faked is also tested on Linux."""

import errno
import os
import sqlite3
import stat
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from coldopen.errors import SaveFailed
from coldopen.storage import backups, filesystem, folders, library, reading
from coldopen.storage.folders import write_output
from coldopen.story.record import Record
from coldopen.story.story import Story
from tests.storage.faults import files_in, strike_entry

DENIED, SHARING_VIOLATION = 5, 32


@pytest.fixture
def story(new_story):
    story = new_story("agent-down", title="Lisbon")
    story.file.save_as(folders.new_story_path("Lisbon"))
    story.narrate(0, "REGRET")
    story.file.back_up()
    return story


@pytest.fixture
def out(tmp_path):
    (path := tmp_path / "case.md").write_bytes(b"old")
    return path


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(filesystem, "_SECONDS_BETWEEN", 0)


@pytest.fixture
def refuse(monkeypatch, hasty):
    """Make a method of Path fail so many times, as it does on Windows."""

    def refuse(method, code, times):
        real, left = getattr(Path, method), [code] * times

        def call(*values):
            if left:
                error = PermissionError(errno.EACCES, "Access is denied")
                error.winerror = left.pop()
                raise error
            return real(*values)

        monkeypatch.setattr(Path, method, call)
        return left

    return refuse


@pytest.mark.parametrize("code", [DENIED, SHARING_VIOLATION])
def test_an_export_waits_for_a_scanner_and_names_a_program_that_stays(out, refuse, code):
    refuse("replace", code, 3)
    write_output(out, b"new")
    refuse("replace", code, 1000)
    with pytest.raises(SaveFailed, match=r"case\.md was not written: another program has it open"):
        write_output(out, b"newer")
    assert files_in(out.parent) == {out: b"new"}


@pytest.mark.parametrize("method", ["replace", "unlink"])
def test_a_strike_waits_for_a_scanner_that_has_the_story_or_a_backup(story, refuse, method):
    left = refuse(method, SHARING_VIOLATION, 6)
    strike_entry(story, "REGRET")
    assert not left
    assert not any(b"REGRET" in held for held in files_in(story.path.parent).values())


def test_a_refusal_for_another_reason_is_not_tried_again(out, refuse):
    left = refuse("replace", 1314, 2)
    with pytest.raises(SaveFailed, match="read-only"):
        write_output(out, b"new")
    assert len(left) == 1


@contextmanager
def held_by_another_program(path, share):
    import _winapi

    how = (_winapi.GENERIC_READ, share, 0, _winapi.OPEN_EXISTING, 0, 0)
    handle = _winapi.CreateFile(str(path), *how)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@pytest.mark.only_on("win32")
@pytest.mark.parametrize("share", [0, 1], ids=["with nobody", "with readers"])
def test_a_file_that_windows_really_holds(out, share):
    with held_by_another_program(out, share), pytest.raises(SaveFailed, match="has it open"):
        write_output(out, b"new")
    (holder := held_by_another_program(out, share)).__enter__()
    threading.Timer(0.1, holder.__exit__, (None, None, None)).start()
    write_output(out, b"new")
    assert files_in(out.parent) == {out: b"new"}


def test_a_read_only_file_is_called_so_at_once_and_leaves_no_scrap(out, refuse, monkeypatch):
    out.chmod(0o444)
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anything
    left = refuse("replace", DENIED, 2)
    with pytest.raises(SaveFailed, match="read-only"):
        write_output(out, b"new")
    assert (len(left), files_in(out.parent)) == (1, {out: b"old"})


@pytest.mark.only_on("win32")
def test_the_lock_and_the_backups_are_hidden_and_the_story_is_not(story):
    hidden = {
        path.name: bool(path.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
        for path in story.path.parent.iterdir()
    }
    assert hidden == {
        "Lisbon.coldopen": False,
        ".Lisbon.coldopen.lock": True,
        ".coldopen-backups": True,
    }


@pytest.mark.only_on("linux", "darwin")
def test_sqlite_takes_our_uri_for_a_network_share(story):
    """Here //tmp/x is /tmp/x, which Windows would read as the host “tmp”."""
    share = PureWindowsPath(f"/{story.path}")
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(share.as_uri(), uri=True)
    with closing(sqlite3.connect(f"{reading.uri_of(share)}?mode=ro", uri=True)) as database:
        assert database.execute("SELECT uuid FROM story").fetchone() == (story.uuid,)
    assert reading.uri_of(PureWindowsPath("C:/a b#?.coldopen")) == "file:///C:/a%20b%23%3F.coldopen"


@pytest.mark.only_on("win32")
def test_a_story_is_played_at_a_path_that_starts_with_two_backslashes(story):
    story.close()
    with Story.open(Path(rf"\\?\{story.path}")) as there:
        there.narrate(0, "Afar")
        strike_entry(there, "REGRET")
    assert b"Afar" in story.path.read_bytes()


def test_a_rename_that_changes_only_the_case_keeps_the_name_and_the_backups(story, monkeypatch):
    def exists_in_any_case(path):
        return path.name.lower() in [other.name.lower() for other in path.parent.iterdir()]

    story.close()
    monkeypatch.setattr(os.path, "lexists", exists_in_any_case)
    renamed = library.rename(story.path, "LISBON")
    assert {path.name for path in renamed.parent.iterdir()} == {renamed.name, ".coldopen-backups"}
    assert renamed.name == "LISBON.coldopen"
    assert [kept.name for kept in backups.folder_for(renamed).parent.iterdir()] == [renamed.name]
    assert len(backups.backups_of(renamed)) == 2
    with Record.read(renamed) as record:
        assert record.title == "LISBON"


@pytest.mark.parametrize("able", [True, False])
def test_on_a_mac_a_file_is_flushed_through_the_drives_cache_if_it_can_be(out, monkeypatch, able):
    calls = []

    def fcntl(handle, command):
        calls.append((command, out.read_bytes()))
        if not able:
            raise OSError(errno.EINVAL, "Not on this drive")

    monkeypatch.setattr(filesystem, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append(("plain", out.read_bytes())))
    write_output(out, b"new")
    before_the_move = [how for how, there in calls if there == b"old"]
    assert before_the_move == (["full"] if able else ["full", "plain"])


def test_sqlite_is_told_to_flush_through_the_drives_cache(story):
    with closing(reading.connect(story.path)) as database:
        assert database.execute("PRAGMA fullfsync").fetchone()[0] == 1
