"""Three synthetic voices that are as unlike as people: Piper's, with eSpeak's phonemes."""

import json
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import soxr

from coldopen.speech.jobs.onnx import Network
from tests.speech.fixtures import MODELS_KEPT_IN
from tests.speech.recordings import RATE, at_level

ACTORS = "en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high"


@cache
def _actor(name):
    from huggingface_hub import hf_hub_download

    file, place = f"en/{name.replace('-', '/')}/{name}.onnx", MODELS_KEPT_IN.with_name("hub")
    model, about = (
        Path(hf_hub_download("rhasspy/piper-voices", file + end, token=False, cache_dir=place))
        for end in ("", ".json")
    )
    return Network(model), json.loads(about.read_text("utf-8"))


@cache
def spoken(words, actor):
    """With no silence at either end."""
    network, about = _actor(ACTORS[actor])
    command = ["espeak-ng", "-q", "--ipa", "-v", about["espeak"]["voice"], words]
    phonemes = ", ".join(subprocess.check_output(command, encoding="utf-8").strip().splitlines())
    codes = about["phoneme_id_map"]
    ids = [code for sign in f"^{phonemes}.$" if sign in codes for code in codes[sign] + codes["_"]]
    scales = np.array([0, 1, 0], "f4")  # no randomness
    given = {"input": np.array([ids]), "input_lengths": np.array([len(ids)]), "scales": scales}
    sound = soxr.resample(network.run(given)[0].ravel(), about["audio"]["sample_rate"], RATE)
    loud = np.flatnonzero(abs(sound) > abs(sound).max() / 50)
    return at_level(sound[loud[0] : loud[-1]], -22)
