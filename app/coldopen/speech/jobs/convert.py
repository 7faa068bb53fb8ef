"""Turn a Whisper model as Hugging Face keeps it into one file, in whisper.cpp's format."""

import json
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from coldopen.speech.jobs.weights import BLOCKS, FLOAT16, FLOAT32, Q8_0, Floats
from coldopen.speech.models import MAGIC

_SIZES = """
    vocab_size max_source_positions d_model encoder_attention_heads encoder_layers
    max_target_positions d_model decoder_attention_heads decoder_layers num_mel_bins
"""
_MOSTLY_Q8_0 = 2007  # the format's version, in thousands, and then the kind
_ROWS_AT_ONCE = 4096
_ORIGINAL_NAMES = {
    r"^model\.": "",
    r"\.layers\.": ".blocks.",
    r"\.fc1\.": ".mlp.0.",
    r"\.fc2\.": ".mlp.2.",
    r"\.final_layer_norm\.": ".mlp_ln.",
    r"\.self_attn": ".attn",
    r"\.encoder_attn": ".cross_attn",
    r"attn_layer_norm": "attn_ln",
    r"q_proj": "query",
    r"k_proj": "key",
    r"v_proj": "value",
    r"out_proj": "out",
    r"^encoder\.layer_norm": "encoder.ln_post",
    r"^decoder\.layer_norm": "decoder.ln",
    r"embed_tokens": "token_embedding",
    r"embed_positions\.weight": "positional_embedding",
}


def convert(folder: Path, out: BinaryIO) -> None:
    def read(name: str) -> Any:
        return json.loads((folder / name).read_bytes())

    config = read("config.json")
    out.write(MAGIC + _integers(*(config[size] for size in _SIZES.split()), _MOSTLY_Q8_0))
    filters = np.array(read("preprocessor_config.json")["mel_filters"], "<f4")
    out.write(_integers(*filters.shape) + filters.tobytes())
    tokens = _tokens(read("vocab.json"))
    out.write(_integers(len(tokens)) + b"".join(_integers(len(each)) + each for each in tokens))
    for name, tensor in _tensors(folder / "model.safetensors"):
        if name != "proj_out.weight":  # a copy of the token embedding
            for pattern, original in _ORIGINAL_NAMES.items():
                name = re.sub(pattern, original, name)
            _write_tensor(out, name, tensor)


def _integers(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}i", *numbers)


def _tokens(vocabulary: dict[str, int]) -> list[bytes]:
    """The vocabulary writes each unprintable byte as a letter from U+0100 on."""
    plain = [*range(33, 127), *range(161, 173), *range(174, 256)]
    moved = [byte for byte in range(256) if byte not in plain]
    byte_of = {chr(b): b for b in plain} | {chr(256 + i): b for i, b in enumerate(moved)}
    ordered = sorted(vocabulary, key=vocabulary.__getitem__)
    return [bytes(byte_of[letter] for letter in token) for token in ordered]


def _tensors(path: Path) -> Iterator[tuple[str, Floats]]:
    with path.open("rb") as file:
        (length,) = struct.unpack("<Q", file.read(8))
        index = json.loads(file.read(min(length, path.stat().st_size)))
        index.pop("__metadata__", None)
        for name, entry in index.items():
            start, end = entry["data_offsets"]
            file.seek(8 + length + start)
            kind = {"F32": "<f4", "F16": "<f2"}[entry["dtype"]]
            numbers = np.frombuffer(file.read(end - start), kind).reshape(entry["shape"])
            yield name, numbers.astype("<f4", copy=False)


def _write_tensor(out: BinaryIO, name: str, tensor: Floats) -> None:
    if ".conv" in name and name.endswith(".bias"):
        tensor, kind = tensor.reshape(-1, 1), FLOAT32
    elif tensor.ndim == 1 or "positional" in name:
        kind = FLOAT32
    else:
        kind = FLOAT16 if tensor.ndim == 3 else Q8_0
    out.write(_integers(tensor.ndim, len(name), kind, *reversed(tensor.shape)) + name.encode())
    if kind != Q8_0:
        out.write(tensor.astype("<f2" if kind == FLOAT16 else "<f4").tobytes())
        return
    for row in range(0, len(tensor), _ROWS_AT_ONCE):
        out.write(_quantised(tensor[row : row + _ROWS_AT_ONCE]))


def _quantised(rows: Floats) -> bytes:
    """Every 32 numbers become one scale, and a signed byte each."""
    numbers = rows.reshape(-1, 32)
    scales = np.abs(numbers).max(axis=1) / 127
    blocks = np.empty(len(numbers), BLOCKS[Q8_0])
    blocks["scale"] = scales
    blocks["steps"] = np.rint(numbers / np.where(scales, scales, 1)[:, None])
    return blocks.tobytes()
