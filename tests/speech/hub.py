"""A stand-in for Hugging Face on this machine, and a made-up model small enough to serve."""

import hashlib
import json
import struct
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

REVISION = "a" * 40
MATRIX = np.random.default_rng(1).normal(size=(5000, 64)).astype("<f4")


def model_files():
    sizes = """vocab_size max_source_positions d_model encoder_attention_heads encoder_layers
        max_target_positions decoder_attention_heads decoder_layers num_mel_bins"""
    place = {"dtype": "F32", "shape": MATRIX.shape, "data_offsets": [0, MATRIX.nbytes]}
    index = json.dumps({"model.decoder.embed_tokens.weight": place}).encode()
    return {
        "config.json": json.dumps(dict.fromkeys(sizes.split(), 1)).encode(),
        "preprocessor_config.json": b'{"mel_filters": [[0.5]]}',
        "vocab.json": '{"Ġa": 0}'.encode(),
        "model.safetensors": struct.pack("<Q", len(index)) + index + MATRIX.tobytes(),
    }


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._answer()

    def do_GET(self):
        with suppress(ConnectionError):
            self.wfile.write(self._answer())

    def _answer(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.requests.append((self.command, self.path, dict(self.headers)))
        body = hub.files.get(name)
        fault = hub.fault if name == "model.safetensors" else None
        if body is None or fault == "refused":
            self.send_error(403)
            return b""
        start = int(self.headers.get("Range", "bytes=0-")[6:].partition("-")[0])
        self.send_response(206 if start else 200)
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("Content-Length", len(body) - start)
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(body) - 1}/{len(body)}")
        self.end_headers()
        if self.command == "GET" and fault in ("drops once", "drops for good", "stalls"):
            self.wfile.write(body[: len(body) // 2])
            hub.fault = "refused" if fault == "drops for good" else None
            if fault == "stalls":
                hub.closing.wait()
            return b""
        return body[start:-1] + b"!" if fault == "corrupt" else body[start:]

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as hub:
        hub.files, hub.requests, hub.fault = model_files(), [], None
        hub.closing = threading.Event()
        hub.address = f"http://127.0.0.1:{hub.server_port}"
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.closing.set()
            hub.shutdown()
