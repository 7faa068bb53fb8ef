"""Load Whisper, and then answer each piece of sound with its words and their times."""

import os
import platform
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import _pywhispercpp as whisper  # its documented C interface, without its own model downloader
import numpy as np
from numpy.typing import NDArray

from coldopen.speech.jobs import Parent
from coldopen.speech.sound import FRAME_BYTES, RATE

Samples = NDArray[np.float32]

_MOST_THREADS = 4
_PLACES_A_SECOND = 50
_LEVEL, _FAINTEST = 10 ** (-20 / 20), 10 ** (-70 / 20)  # of full scale


def run(parent: Parent, model: str) -> None:
    _give_way()
    context = _load(model)
    # A model that cannot work fails here, and no clip gets the blame.
    trial = _parameters("en", "", window=0.32)
    trial.max_tokens, trial.temperature_inc, trial.no_timestamps = 1, 0, True
    _segments(context, trial, np.zeros(RATE // 4, np.float32))
    parent.send({"loaded": True})
    narrowed = True
    while True:
        asked, sound = parent.receive()
        language = asked["language"] if whisper.whisper_is_multilingual(context) else "en"
        # A narrow window leaves its size for the next guess at a language, and its numbers in
        # the padding of the whole window.
        if narrowed and not asked["window"]:
            whisper.whisper_free(context)
            context = _load(model)
        narrowed = bool(asked["window"])
        prompt = prompt_of(context, asked["names"])
        samples = levelled(sound, asked["clips"])
        segments = _segments(context, _parameters(language, prompt, asked["window"]), samples)
        language = whisper.whisper_lang_str(whisper.whisper_full_lang_id(context))
        parent.send({"segments": segments, "language": language})


def _load(model: str) -> Any:
    usual = whisper.whisper_context_default_params()
    # The wheels' one kind of GPU is Metal, which garbles the words or aborts on an Intel Mac.
    usual.use_gpu = (sys.platform, platform.machine()) != ("darwin", "x86_64")
    return whisper.whisper_init_from_file_with_params(model, usual)


def levelled(sound: bytes, clips: Sequence[Sequence[float]]) -> Samples:
    """It gets more of a quiet voice wrong, so each clip is raised, by its loudest tenth."""
    samples, size = np.frombuffer(sound, "<i2").astype(np.float32), FRAME_BYTES // 2
    samples /= 32768
    for start, end in clips:
        clip = samples[round(start * RATE) : round(end * RATE)]
        if count := len(clip) // size:
            powers = np.sort(clip[: count * size].reshape(count, size).var(axis=1))
            loudness = max(float(powers[-count // 10 :].mean()) ** 0.5, _FAINTEST)
            if loudness < _LEVEL:
                clip[:] = (clip - clip.mean()) * (_LEVEL / loudness)
    return samples


def prompt_of(context: Any, names: Sequence[str]) -> str:
    """Text that it takes to have come just before, and whose spellings it then follows.

    Of one that is too long it would drop the start, where the names that matter most are.
    """
    room, listed = whisper.whisper_n_text_ctx(context) // 2 - 1, list[str]()
    for name in names:
        name = " ".join("".join(c if c.isprintable() else " " for c in name).split())
        if name and name not in listed and _tokens(context, _sentence([*listed, name])) <= room:
            listed.append(name)
    return _sentence(listed)


def _sentence(names: Sequence[str]) -> str:
    return f"{', '.join(names)}." if names else ""


def _tokens(context: Any, text: str) -> int:
    """Given room for none, it answers with minus the number that it needs."""
    return -int(whisper.whisper_tokenize(context, text, 0, 0))


def _give_way() -> None:
    """It keeps its share of the processor, since at a low priority any busy program starves it.

    As a batch job it does not interrupt the window. Other systems favour that by themselves.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _threads() -> int:
    with suppress(KeyError, ValueError):
        return max(1, int(os.environ["COLDOPEN_SPEECH_THREADS"]))
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(_MOST_THREADS, cores or 1)


def _parameters(language: str, prompt: str, window: float) -> Any:
    """A window of 0 seconds is the whole 30."""
    greedy = whisper.whisper_sampling_strategy.WHISPER_SAMPLING_GREEDY
    parameters = whisper.whisper_full_default_params(greedy)
    parameters.language, parameters.n_threads = language, _threads()
    parameters.no_context, parameters.print_progress = True, False
    parameters.audio_ctx = round(window * _PLACES_A_SECOND)
    if prompt:
        parameters.initial_prompt = prompt
    return parameters


def _segments(context: Any, parameters: Any, samples: Samples) -> list[tuple[float, float, str]]:
    if whisper.whisper_full(context, parameters, samples, len(samples)):
        raise RuntimeError
    return [
        (
            whisper.whisper_full_get_segment_t0(context, place) / 100,
            whisper.whisper_full_get_segment_t1(context, place) / 100,
            whisper.whisper_full_get_segment_text(context, place).decode(errors="ignore"),
        )
        for place in range(whisper.whisper_full_n_segments(context))
    ]
