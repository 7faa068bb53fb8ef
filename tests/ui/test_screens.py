"""The table display on a second screen: two real X screens, and mixed scales."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.packaging.xserver import running, screen
from tests.ui.two_screens import PLUG_IN, SIZE


def run(scene, folder, **variables):
    search = filter(None, (os.environ.get("PYTHONPATH"), str(Path(__file__).parents[2])))
    variables |= {"WAKEPY_FAKE_SUCCESS": "1", "PYTHONPATH": os.pathsep.join(search)}
    command = [sys.executable, "-m", "tests.ui.two_screens", scene, str(folder)]
    done = subprocess.run(
        command, env=os.environ | variables, cwd=folder, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr


@pytest.fixture
def two_x_screens(tmp_path):
    with screen(tmp_path, 2560, 720) as server:
        variables = {"DISPLAY": server.name, "QT_QPA_PLATFORM": "xcb"}
        inside = os.environ | variables
        for command in (
            ["xrandr", "--setmonitor", "*L", f"{SIZE}+0+0", "screen"],
            PLUG_IN,
        ):
            subprocess.run(command, env=inside, check=True, capture_output=True)
        manager = ["openbox", "--startup", "echo ready"]
        with running(manager, env=inside, stdout=subprocess.PIPE) as started:
            assert b"ready\n" in started.stdout
            yield variables


@pytest.mark.thorough
def test_twenty_unplugs_lose_nothing_and_never_cover_the_control_window(two_x_screens, tmp_path):
    run("unplugging", tmp_path, **two_x_screens)


def test_real_screens_are_identified_swapped_and_remembered(two_x_screens, tmp_path):
    run("swapping", tmp_path, **two_x_screens)


def test_a_shut_lid_shows_the_room_no_secret_and_the_controls_come_home(two_x_screens, tmp_path):
    # The projector takes the server's one output, which would otherwise become a screen itself.
    projector, laptop = [*PLUG_IN[1:-1], "screen"], ["--setmonitor", "*L", f"{SIZE}+0+0", "none"]
    for words in (["--delmonitor", "L"], ["--delmonitor", "R"], projector, laptop):
        inside = os.environ | two_x_screens
        subprocess.run(["xrandr", *words], env=inside, check=True, capture_output=True)
    run("the_lid", tmp_path, **two_x_screens)


def test_held_keys_and_a_double_click_each_act_once_on_a_real_x_server(two_x_screens, tmp_path):
    run("holding", tmp_path, **two_x_screens)


def test_a_projector_on_the_left_at_another_scale(tmp_path):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 3200, "height": 2000, "logicalDpi": 240},
        {"name": "projector", "x": -1024, "y": 0, "width": 1024, "height": 768, "logicalDpi": 96},
    ]
    config = tmp_path / "screens.json"
    config.write_text(
        json.dumps({"screens": [s | {"logicalBaseDpi": 96, "dpr": 1} for s in screens]})
    )
    # By its name alone, since Qt would split a Windows path at its colon.
    run("swapping", tmp_path, QT_QPA_PLATFORM=f"offscreen:configfile={config.name}")
