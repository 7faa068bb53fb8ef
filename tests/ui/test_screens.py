"""The table display on a second screen: two real X screens, and mixed scales."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.ui.two_screens import PLUG_IN


def run(scene, folder, **variables):
    variables |= {"WAKEPY_FAKE_SUCCESS": "1"}
    command = [sys.executable, "-m", "tests.ui.two_screens", scene, str(folder)]
    done = subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr


@pytest.fixture
def two_x_screens():
    with ExitStack() as running:

        def start(*command, **how):
            process = running.enter_context(
                subprocess.Popen(command, stderr=subprocess.DEVNULL, **how)
            )
            running.callback(process.terminate)
            return process

        server = start(
            "Xvfb",
            "-displayfd",
            "1",
            "-screen",
            "0",
            "2560x720x24",
            "-noreset",
            stdout=subprocess.PIPE,
        )
        variables = {"DISPLAY": f":{int(server.stdout.readline())}", "QT_QPA_PLATFORM": "xcb"}
        inside = os.environ | variables
        for command in (
            ["xrandr", "--setmonitor", "*L", "1280/340x720/190+0+0", "screen"],
            PLUG_IN,
        ):
            subprocess.run(command, env=inside, check=True, capture_output=True)
        manager = start("openbox", "--startup", "echo ready", env=inside, stdout=subprocess.PIPE)
        while manager.stdout.readline() not in (b"ready\n", b""):
            pass
        yield variables


def test_twenty_unplugs_lose_nothing_and_never_cover_the_control_window(two_x_screens, tmp_path):
    run("unplugging", tmp_path, **two_x_screens)


def test_real_screens_are_identified_swapped_and_remembered(two_x_screens, tmp_path):
    run("swapping", tmp_path, **two_x_screens)


def test_a_projector_on_the_left_at_another_scale(tmp_path):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 3200, "height": 2000, "logicalDpi": 240},
        {"name": "projector", "x": -1024, "y": 0, "width": 1024, "height": 768, "logicalDpi": 96},
    ]
    config = tmp_path / "screens.json"
    config.write_text(
        json.dumps({"screens": [s | {"logicalBaseDpi": 96, "dpr": 1} for s in screens]})
    )
    run("swapping", tmp_path, QT_QPA_PLATFORM=f"offscreen:configfile={config}")
