"""A stand-in for Hugging Face on this machine, and a made-up model small enough to serve."""

import json
import ssl
import struct
import subprocess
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
    """As the hub does, it sends a request for the weights on to another address."""

    def do_GET(self):
        hub, name = self.server.hub, self.path.rpartition("/")[2]
        hub.requests.append((self.path, dict(self.headers)))
        with suppress(OSError):
            if name != "model.safetensors":
                self._send(hub, hub.files[name], None)
            elif self.path.startswith("/stored/"):
                self._send(hub, hub.files[name], hub.faults.pop(0) if hub.faults else None)
            else:
                self._begin(302, {"Location": f"/stored/{name}"})

    def _send(self, hub, whole, fault):
        start = int(self.headers.get("Range", "bytes=0-")[6:].partition("-")[0])
        if isinstance(fault, int):
            self._begin(fault, {"Retry-After": hub.retry_after})
            return
        if fault in ("ignores the range", "a sign-in page"):
            body = b"<h1>Welcome, guest</h1>" if fault == "a sign-in page" else whole
            status, headers = 200, {"Content-Length": len(body)}
        else:
            body, span = whole[start:], f"bytes {start}-{len(whole) - 1}/{len(whole)}"
            status, headers = 206, {"Content-Length": len(body), "Content-Range": span}
        if fault in ("drops", "stalls", "goes offline"):
            body = body[: len(body) // 2]
        hub.sent += len(body)  # first, since the headers alone may end the download
        self._begin(status, headers)
        self.wfile.write(body[:-1] + b"!" if fault == "corrupt" else body)
        if fault == "stalls":
            hub.closing.wait()
        elif fault == "goes offline":
            hub.go_offline()

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class Hub:
    """Each request for the weights takes the first of `faults`: a status, or a name from above."""

    def __init__(self, files, certificate):
        self.files, self.certificate = files, certificate
        self.requests, self.faults, self.sent, self.retry_after = [], [], 0, 0
        self.closing, self._port = threading.Event(), 0
        self.go_online()
        self.address = f"{'https' if certificate else 'http'}://127.0.0.1:{self._port}"

    def go_online(self):
        self._server = server = ThreadingHTTPServer(("127.0.0.1", self._port), _Handler)
        server.hub, self._port = self, server.server_port
        if self.certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.certificate, self.certificate.with_suffix(".key"))
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def go_offline(self):
        self._server.shutdown()
        self._server.socket.close()


def certified(folder):
    """A certificate for the hub, which nobody trusts unless told to."""
    path = folder / "hub.pem"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    names = ["-subj", "/CN=hub", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-out", path, "-keyout", path.with_suffix(".key")]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    return path


@contextmanager
def serving(files=None, certificate=None):
    hub = Hub(files or model_files(), certificate)
    try:
        yield hub
    finally:
        hub.closing.set()
        hub.go_offline()
