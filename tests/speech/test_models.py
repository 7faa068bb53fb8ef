"""The real Hugging Face client, against a stand-in for its server."""

import hashlib
import os
import shutil
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from coldopen.speech import models
from coldopen.speech.child import Child
from coldopen.speech.errors import Cancelled, SpeechError
from coldopen.speech.folders import models_folder
from coldopen.speech.languages import LANGUAGES
from tests.speech.hub import MATRIX, REVISION, model_files, serving
from tests.speech.processes import jobs_of

BLOCKS = MATRIX.size // 32
CONVERTED_BYTES = 120 + 34 * BLOCKS


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with serving() as hub:
        files = {n: (len(body), hashlib.sha256(body).hexdigest()) for n, body in hub.files.items()}
        made_up = models.Model("made-up", "", "", REVISION, files, CONVERTED_BYTES)
        monkeypatch.setitem(models.MODELS, "made-up", made_up)
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        monkeypatch.setenv("HF_TOKEN", "made-up")
        yield hub


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Zoë’s model").mkdir()
    for name, body in model_files().items():
        (folder / name).write_bytes(body)
    return folder


def left_behind():
    return [path.name for path in models_folder().rglob("*") if path.suffix != ".lock"]


def test_a_download_that_drops_goes_on_with_progress_and_asks_for_nothing_else(hub):
    hub.fault, reports = "drops once", []
    (crashed := models_folder() / ".whisper-made-up").mkdir(parents=True)
    (crashed / "config.json").write_text("left by a crash")
    assert models.installed("made-up") is None
    assert not hub.requests
    path = models.install("made-up", lambda *report: reports.append(report))
    total = models.MODELS["made-up"].download_bytes
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == ((0, total), (total, total))
    assert [done for done, _ in reports if total / 4 < done < total * 3 / 4]
    assert left_behind() == [path.name]
    wanted = {f"/openai/whisper-made-up/resolve/{REVISION}/{name}" for name in hub.files}
    assert {address for _, address, _ in hub.requests} == wanted
    assert "authorization" not in {name.lower() for *_, sent in hub.requests for name in sent}

    hub.requests.clear()
    assert models.install("made-up") == models.installed("openai/whisper-made-up") == path
    assert not hub.requests
    os.truncate(path, 99)
    assert models.installed("made-up") is None


@pytest.mark.parametrize(
    ("fault", "says"),
    [("corrupt", "damaged on its way"), ("drops for good", "Check the network")],
)
def test_a_broken_download_says_so_and_leaves_nothing(hub, fault, says):
    hub.fault = fault
    with pytest.raises(SpeechError, match=says):
        models.install("made-up")
    assert (models.installed("made-up"), left_behind()) == (None, [])


def test_no_network_says_so(hub):
    hub.shutdown()
    hub.socket.close()
    with pytest.raises(SpeechError, match=r"Check the network.*already on this computer"):
        models.install("made-up")
    assert left_behind() == []


def test_a_download_that_has_stalled_can_be_cancelled(hub):
    hub.fault, cancel = "stalls", threading.Event()
    with pytest.raises(Cancelled):
        models.install("made-up", lambda done, total: done > total / 4 and cancel.set(), cancel)
    assert (left_behind(), jobs_of(os.getpid())) == ([], [])


def test_a_disk_without_room_is_refused_before_the_download(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100e6))
    with pytest.raises(SpeechError, match="takes 373 MB, and 100 MB are free"):
        models.install("base")
    assert not hub.requests


@pytest.mark.only_on("linux")  # for /dev/full
def test_a_disk_that_fills_meanwhile_says_so(folder, tmp_path):
    (tmp_path / "converted").symlink_to("/dev/full")
    job = Child("install", scratch=str(tmp_path), folder=str(folder))
    with job, pytest.raises(SpeechError, match="the disk is full"):
        list(job)


def test_a_chosen_folder_is_converted_once_with_no_network(hub, folder):
    assert models.installed(folder) is None
    path = models.install(str(folder))
    assert models.installed(folder / "model.safetensors") == path
    assert not hub.requests
    assert len(list(folder.iterdir())) == 4
    blocks = np.frombuffer(path.read_bytes()[-34 * BLOCKS :], [("d", "<f2"), ("q", "i1", 32)])
    restored = (blocks["d"].astype("f4")[:, None] * blocks["q"]).reshape(MATRIX.shape)
    assert np.abs(restored - MATRIX).max() < np.abs(MATRIX).max() / 200

    os.truncate(folder / "model.safetensors", 5000)
    with pytest.raises(SpeechError, match="Zoë’s model is damaged"):
        models.install(folder)
    assert left_behind() == [path.name]


def test_a_chosen_file_is_used_where_it_is(tmp_path):
    (file := tmp_path / "ggml-mine.bin").write_bytes(b"lmgg and the rest")
    (tmp_path / "other.bin").write_bytes(b"something else")
    assert models.install(file) == models.install(tmp_path) == file
    for choice, says in (
        ("other.bin", "not a Whisper model"),
        ("huge", "Choose tiny, base, small"),
    ):
        with pytest.raises(SpeechError, match=says):
            models.install(tmp_path / choice)
    shutil.copy(file, tmp_path / "second.bin")
    with pytest.raises(SpeechError, match="several models"):
        models.install(tmp_path)


def test_the_languages_are_those_of_the_recognisers_library():
    import _pywhispercpp as whisper

    assert set(LANGUAGES) == {whisper.whisper_lang_str(number) for number in range(99)}
