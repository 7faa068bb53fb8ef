"""faster-whisper in a process of its own, at its quickest, with the weights of one of our models.

That is 8-bit products, no beams, no times and our number of threads.
"""

import json
import os
import shutil
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import numpy as np

from coldopen.speech import child, jobs, models
from coldopen.speech.cleaning import without_ums
from coldopen.speech.jobs.recognise import MANNER, levelled, threads
from coldopen.speech.jobs.weights import Weights
from coldopen.speech.recogniser import Recogniser

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # for the runtime that it installs


def peer(name):
    """It is asked as our recogniser is, and its sound is levelled and its text cleaned alike."""
    from tests.speech.fixtures import MODELS_KEPT_IN, fetch

    if not (folder := MODELS_KEPT_IN.with_name(f"peer-{name}")).exists():
        convert(fetch(name), models.MODELS[name], scratch := folder.with_suffix(".part"))
        scratch.rename(folder)
    with patch.object(child, "command", lambda: [sys.executable, "-P", __file__]):
        return Recogniser(folder)


def convert(ours, model, folder):
    """Its own converter would need PyTorch and Transformers."""
    from ctranslate2.specs import WhisperSpec
    from huggingface_hub import hf_hub_download

    def published(name):
        return Path(hf_hub_download(model.repository, name, revision=model.revision, token=False))

    def fill(part, *names, keys=("weight", "bias")):
        """Several are stacked. A key has no bias."""
        weight = np.concatenate([read(f"{name}.weight") for name in names])
        none = np.zeros(len(weight) // len(names), "f4")
        bias = [none if name.endswith(".key") else read(f"{name}.bias").ravel() for name in names]
        setattr(part, keys[0], weight)
        setattr(part, keys[1], np.concatenate(bias))

    def norm(part, name):
        fill(part, name, keys=("gamma", "beta"))

    def attention(part, name, *groups):
        norm(part.layer_norm, f"{name}_ln")
        for linear, group in zip(part.linear, (*groups, "out"), strict=True):
            fill(linear, *(f"{name}.{each}" for each in group.split()))

    with closing(Weights(ours)) as weights:
        read, sizes = weights.read, weights.sizes
        spec = WhisperSpec(
            sizes.audio_layers, sizes.audio_heads, sizes.text_layers, sizes.text_heads
        )
        for side, last in (("encoder", "ln_post"), ("decoder", "ln")):
            half = getattr(spec, side)
            half.position_encodings.encodings = read(f"{side}.positional_embedding")
            norm(half.layer_norm, f"{side}.{last}")
            for number, layer in enumerate(half.layer):
                block = f"{side}.blocks.{number}"
                attention(layer.self_attention, f"{block}.attn", "query key value")
                if side == "decoder":
                    attention(layer.attention, f"{block}.cross_attn", "query", "key value")
                norm(layer.ffn.layer_norm, f"{block}.mlp_ln")
                fill(layer.ffn.linear_0, f"{block}.mlp.0")
                fill(layer.ffn.linear_1, f"{block}.mlp.2")
        fill(spec.encoder.conv1, "encoder.conv1")
        fill(spec.encoder.conv2, "encoder.conv2")
        embedding = read("decoder.token_embedding.weight")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embedding
    tokenizer = json.loads(published("tokenizer.json").read_bytes())
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    numbers = tokenizer["model"]["vocab"] | added
    spec.register_vocabulary(sorted(numbers, key=numbers.get))
    config = json.loads(published("config.json").read_bytes())
    spec.config.suppress_ids = config["suppress_tokens"]
    spec.config.suppress_ids_begin = config["begin_suppress_tokens"]
    spec.validate()
    spec.optimize("int8")
    folder.mkdir(exist_ok=True)
    spec.save(str(folder))
    shutil.copy(published("tokenizer.json"), folder)


def answer(parent, model):
    from faster_whisper import WhisperModel

    whisper = WhisperModel(model, "cpu", compute_type="int8", cpu_threads=threads())
    parent.send({"loaded": True})
    while True:
        asked, sound = parent.receive()
        segments, _ = whisper.transcribe(
            levelled(sound),
            asked["language"],
            beam_size=1,
            temperature=0,
            without_timestamps=True,
            initial_prompt=f"{', '.join(asked['names'])}.{MANNER}" if asked["prompted"] else None,
        )
        text = without_ums("".join(segment.text for segment in segments))
        parent.send({"text": text, "sureness": 1})


if __name__ == "__main__":
    sys.modules["coldopen.speech.jobs.recognise"].run = answer
    jobs.main(sys.argv[1])
