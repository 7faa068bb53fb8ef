"""Nothing that is read at the start can stop the window opening, or a story after it."""

import json
import os
import sys
from dataclasses import asdict
from functools import partial

import pytest

from coldopen.remote.seats import SeatBook
from coldopen.storage.folders import stories_folder
from coldopen_ui.library import recent
from coldopen_ui.system import settings
from coldopen_ui.system.settings import SettingValues
from tests.systems.needs import WINDOWS

ODD_TEXT = ["\ud800", "a\udc80", "\0", "", "/", "x" * 5000, "A\n\udfff\nB"]


def write(name, contents):
    settings.folder().mkdir(exist_ok=True)
    (settings.folder() / name).write_text(contents)


def play_a_little(app):
    app.quit()
    app.launch()
    app.window.start.story_list.search.setText("a")
    app.window.start.story_list.search.clear()
    app.qtbot.waitUntil(lambda: not app.window.start.story_list.catalogue.reading)
    app.window.grab()
    app.set_up("agent-down", 3)
    app.window.commands.display.trigger()
    app.window.phones().suggested_address()
    assert app.story.step == 0


def test_odd_paths_among_the_recent_stories_cost_no_good_one(app, new_story, tmp_path):
    good = new_story("dtyb", 2).path
    if not WINDOWS:
        (tmp_path / "loop").symlink_to(tmp_path / "loop")
        os.mkfifo(tmp_path / "pipe")
    odd = [*ODD_TEXT, 7, None, *(str(tmp_path / name) for name in ("loop", "loop/a", "pipe"))]
    write("recent.json", json.dumps([*odd, str(good)]))
    play_a_little(app)
    listed = app.window.start.story_list.rows.listings
    assert [story.path for story in listed if not story.problem] == [good]


def test_odd_text_in_every_setting_costs_no_good_one(app):
    text = "".join(ODD_TEXT)
    values = {name: text for name, value in asdict(SettingValues()).items() if value == ""}
    app.quit()
    write("settings.json", json.dumps(values | {text: text, "margin": 3}))
    write("phones.json", json.dumps({"address": text, "stories": {text: {}}}))
    app.launch()
    play_a_little(app)
    assert app.settings.now.margin == 3


def from_deep_in_the_stack(depth, job):
    return from_deep_in_the_stack(depth - 1, job) if depth else job()


@pytest.mark.parametrize("name", ["settings.json", "recent.json", "phones.json"])
def test_json_of_any_depth_is_harmless(qapp, name, tmp_path):
    for depth in (*range(900, 1000, 30), 100_000):
        write(name, f'{{"later": {"[" * depth}{"]" * depth}}}')
        read = settings.Settings()
        from_deep_in_the_stack(50, partial(read.set, margin=3))
        recent.remember(tmp_path / "a.coldopen")
        SeatBook(settings.folder()).save()
        assert read.now.margin == 3


def test_odd_files_in_the_library_are_listed_as_problems(app):
    folder = stories_folder()
    folder.mkdir()
    odd = os.fsdecode(b"\xff") if sys.platform == "linux" else "ÿ"
    (folder / f"{odd}.coldopen").write_text("junk")
    (folder / "folder.coldopen").mkdir()
    if not WINDOWS:
        (folder / "loop.coldopen").symlink_to(folder / "loop.coldopen")
        os.mkfifo(folder / "pipe.coldopen")
    play_a_little(app)
    listed = app.window.start.story_list.rows.listings
    assert [bool(story.problem) for story in listed] == [True] * (2 if WINDOWS else 4)
