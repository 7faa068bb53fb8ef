"""For any conftest.py to import: the smallest real model, and a virtual microphone."""

import mmap
import os
import time
from functools import cache
from pathlib import Path

import pytest
from platformdirs import user_cache_path

from coldopen.speech import models, speaker_models
from coldopen.speech.errors import SpeechError
from tests.speech.hub import serving
from tests.speech.room import virtual_room

MODELS_KEPT_IN = user_cache_path("coldopen-tests", appauthor=False) / "models"


def published(name):
    """A model's own files, by Hugging Face's client. They are kept between runs."""
    from huggingface_hub import hf_hub_download

    model, files = models.MODELS[name], {}
    place = {"revision": model.revision, "cache_dir": MODELS_KEPT_IN.with_name("hub")}
    for each in model.files:
        for pause in (2, 10, None):
            try:
                path = hf_hub_download(model.repository, each, token=False, **place)
                break
            except Exception as error:  # the client raises many kinds
                if not pause:
                    raise SpeechError(str(error)) from error
                time.sleep(pause)
        with Path(path).open("rb") as file:
            files[each] = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return files


def fetch(name):
    """A model's file, which is kept between runs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COLDOPEN_MODELS", str(MODELS_KEPT_IN))
        if ready := models.installed(name):
            return ready
        with serving(published(name)) as hub:
            patch.setenv("HF_ENDPOINT", hub.address)
            return models.install(name)


def fetch_published(model):
    """One of `speaker_models`, which is kept between runs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COLDOPEN_MODELS", str(MODELS_KEPT_IN))
        return model.fetch()


def speaker_model():
    """For benchmarks and the longest tests. No other needs it."""
    own = os.environ.get("COLDOPEN_BENCH_SPEAKER_MODEL")
    return Path(own) if own else fetch_published(speaker_models.PRINTS)


@cache
def _tiny():
    try:
        return fetch("tiny")
    except SpeechError as error:
        return error


@pytest.fixture
def model(monkeypatch):
    """The path of `tiny`, which `models.installed` now finds too."""
    if isinstance(found := _tiny(), SpeechError):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"This needs the model openai/whisper-tiny. {found}")
    monkeypatch.setenv("COLDOPEN_MODELS", str(MODELS_KEPT_IN))
    monkeypatch.setenv("COLDOPEN_SPEECH_THREADS", "1")
    return found


@pytest.fixture
def changes_model():
    """The path of the model that finds changes of voice."""
    try:
        return fetch_published(speaker_models.CHANGES)
    except SpeechError as error:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"This needs the model {speaker_models.CHANGES.repository}. {error}")


@pytest.fixture
def room(monkeypatch):
    with virtual_room() as room:
        for name, value in room.variables.items():
            monkeypatch.setenv(name, value)
        yield room
