"""Downloads, against a stand-in for Hugging Face, and models of the user's own."""

import hashlib
import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

from coldopen.speech import child, models
from coldopen.speech.child import Child
from coldopen.speech.errors import Cancelled, SpeechError
from coldopen.speech.folders import models_folder
from tests.packaging.xserver import until
from tests.speech.hub import MATRIX, REVISION, certified, model_files, serving
from tests.speech.processes import jobs_of

BLOCKS = MATRIX.size // 32
TOTAL = sum(map(len, model_files().values()))
CONVERTED_BYTES = 120 + 34 * BLOCKS


@pytest.fixture(autouse=True)
def hub(monkeypatch):
    with serving() as hub:
        files = {n: (len(body), hashlib.sha256(body).hexdigest()) for n, body in hub.files.items()}
        made_up = models.Model("made-up", "", "", REVISION, files, CONVERTED_BYTES, 1)
        monkeypatch.setitem(models.MODELS, "made-up", made_up)
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        monkeypatch.delenv("HF_HUB_DOWNLOAD_TIMEOUT", raising=False)
        monkeypatch.setenv("HF_TOKEN", "made-up")
        yield hub


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "Zoë’s model").mkdir()
    for name, body in model_files().items():
        (folder / name).write_bytes(body)
    return folder


def left_behind():
    return [path.name for path in models_folder().rglob("*")]


def arrived():
    return models.MODELS["made-up"].arrived_bytes()


def finishes_with_no_byte_sent_twice(hub, *told):
    path = models.install("made-up", *told)
    assert (left_behind(), hub.sent) == ([path.name], TOTAL)
    assert path.stat().st_size == CONVERTED_BYTES


def test_a_download_reports_its_progress_and_asks_for_nothing_else(hub):
    hub.faults, reports = ["drops"], []
    assert models.installed("made-up") is None
    assert not hub.requests
    finishes_with_no_byte_sent_twice(hub, lambda *report: reports.append(report))
    done = [done for done, _, _ in reports]
    assert done == sorted(done)
    assert (reports[0], reports[-1]) == ((0, TOTAL, False), (TOTAL, TOTAL, False))
    assert [done for done, _, waiting in reports if waiting and TOTAL / 4 < done < TOTAL * 3 / 4]
    wanted = {f"/openai/whisper-made-up/resolve/{REVISION}/{name}" for name in hub.files}
    assert {address for address, _ in hub.requests} == {*wanted, "/stored/model.safetensors"}
    assert "authorization" not in {name.lower() for _, sent in hub.requests for name in sent}

    hub.requests.clear()
    path = models.install("made-up")
    assert models.installed("openai/whisper-made-up") == path
    assert not hub.requests
    os.truncate(path, 99)
    assert models.installed("made-up") is None


@pytest.mark.parametrize("faults", [[503], ["drops", 503, 429, "drops", 500], ["drops"] * 8])
def test_it_goes_on_by_itself_after_a_failure_that_passes(hub, faults):
    hub.faults = list(faults)
    finishes_with_no_byte_sent_twice(hub)
    assert not hub.faults


def test_it_waits_out_an_outage(hub, thorough):
    hub.faults = ["goes offline"]
    back = threading.Timer(40 if thorough else 8, hub.go_online)
    finishes_with_no_byte_sent_twice(hub, lambda *told: told[2] and not back.ident and back.start())


def test_it_leaves_a_connection_that_has_gone_silent(hub, monkeypatch):
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "2")
    hub.faults = ["stalls"]
    finishes_with_no_byte_sent_twice(hub)


def test_it_stays_away_for_as_long_as_the_server_asks(hub):
    hub.faults, hub.retry_after, began = [503], 3, time.monotonic()
    finishes_with_no_byte_sent_twice(hub)
    assert time.monotonic() - began >= 3


def test_a_server_that_cannot_resume_still_gives_the_right_file(hub):
    hub.faults = ["drops", "ignores the range"]
    models.install("made-up")
    assert TOTAL < hub.sent < 1.6 * TOTAL


@pytest.mark.parametrize(
    ("fault", "says"), [(403, "status 403"), ("a sign-in page", "want you to sign in")]
)
def test_a_refusal_is_named_and_keeps_what_has_arrived(hub, fault, says):
    hub.faults = ["drops", fault]
    with pytest.raises(SpeechError, match=says):
        models.install("made-up")
    hub.sent = arrived()
    assert TOTAL / 2 <= hub.sent < TOTAL
    finishes_with_no_byte_sent_twice(hub)


def test_an_outage_that_outlasts_its_patience_keeps_what_has_arrived(hub, monkeypatch):
    script = (
        "from coldopen.speech.jobs import download, main; download.PATIENCE = 1; main('install')"
    )
    monkeypatch.setattr(child, "command", lambda: [sys.executable, "-P", "-c", script])
    hub.faults = ["goes offline"]
    with pytest.raises(SpeechError, match="Check the network"):
        models.install("made-up")
    hub.go_online()
    finishes_with_no_byte_sent_twice(hub)


def test_no_network_at_all_is_said_without_waiting(hub):
    hub.go_offline()
    with pytest.raises(SpeechError, match=r"Check the network.*already on this computer"):
        models.install("made-up", lambda *told: told[2] and pytest.fail("It waited."))
    assert arrived() == 0


def test_it_goes_on_after_a_cancel(hub):
    hub.faults, cancel = ["stalls"], threading.Event()
    with ThreadPoolExecutor() as beside:
        installing = beside.submit(models.install, "made-up", cancel=cancel)
        try:
            until(lambda: arrived() == hub.sent > TOTAL / 4, "half of it")
        finally:
            cancel.set()
    assert isinstance(installing.exception(), Cancelled)
    assert (models.installed("made-up"), jobs_of(os.getpid())) == (None, [])
    finishes_with_no_byte_sent_twice(hub)


def test_it_goes_on_after_the_app_is_killed(hub):
    hub.faults = ["stalls"]
    script = f"""
from coldopen.speech.models import MODELS, Model, install
MODELS["made-up"] = {models.MODELS["made-up"]!r}
install("made-up")
"""
    with subprocess.Popen([sys.executable, "-c", script]) as app:
        try:
            until(lambda: arrived() == hub.sent > TOTAL / 4, "half of it")
        finally:
            app.kill()
    finishes_with_no_byte_sent_twice(hub)


def test_two_windows_download_it_once(hub):
    with ThreadPoolExecutor() as beside:
        first, second = beside.map(models.install, ["made-up"] * 2)
    assert (first, left_behind(), hub.sent) == (second, [first.name], TOTAL)


@pytest.mark.parametrize("length", [1000, 2 * TOTAL])
def test_what_a_power_cut_has_spoilt_is_fetched_again(hub, length):
    (crashed := models_folder() / ".whisper-made-up").mkdir(parents=True)
    for name in ("model.safetensors", "converted"):
        (crashed / name).write_bytes(bytes(length))
    assert [models.install("made-up").name] == left_behind()
    assert models.installed("made-up")


def test_a_damaged_download_is_not_installed_or_kept(hub):
    hub.faults = ["corrupt"]
    with pytest.raises(SpeechError, match="damaged on its way"):
        models.install("made-up")
    assert models.installed("made-up") is None
    assert "model.safetensors" not in left_behind()


@pytest.mark.only_on("linux")  # the others keep their certificates in no file
def test_a_server_must_have_a_certificate_that_the_system_trusts(tmp_path, monkeypatch):
    with serving(certificate=certified(tmp_path)) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.address)
        with pytest.raises(SpeechError, match="could not prove who it is"):
            models.install("made-up")
        monkeypatch.setenv("SSL_CERT_FILE", str(hub.certificate))
        hub.faults = ["drops"]
        finishes_with_no_byte_sent_twice(hub)


def test_only_the_rest_of_a_download_needs_room(hub, monkeypatch):
    hub.faults = ["drops", 403]
    with pytest.raises(SpeechError):
        models.install("made-up")
    free = TOTAL - arrived() + CONVERTED_BYTES
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    finishes_with_no_byte_sent_twice(hub)


def test_a_disk_without_room_is_refused_before_the_download(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100e6))
    with pytest.raises(SpeechError, match="takes 373 MB, and 100 MB are free"):
        models.install("base")
    assert not hub.requests


@pytest.mark.only_on("linux")  # for /dev/full
def test_a_disk_that_fills_meanwhile_says_so(folder, tmp_path):
    (tmp_path / "converted").symlink_to("/dev/full")
    job = Child("install", source=str(folder), out=str(tmp_path / "converted"))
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
