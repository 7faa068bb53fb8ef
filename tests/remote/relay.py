"""Stands where a listener on the Wi-Fi would, between a test's own pages and its own server."""

import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress


class Recording:
    def __init__(self):
        self.up, self.down = [], []
        """All that each connection has carried to the laptop, and from it."""
        self.port = 0
        self.weak = False
        """Then the relay passes on about 3 KB a second."""

    @property
    def everything(self):
        return b"\n".join(self.up + self.down)

    def requests(self):
        """The head and the body of each, connection by connection."""
        for stream in self.up:
            rest = bytes(stream)
            while rest:
                head, _, rest = rest.partition(b"\r\n\r\n")
                size = int(head.lower().partition(b"content-length: ")[2].split(b"\r")[0] or 0)
                yield head, rest[:size]
                rest = rest[size:]

    def found(self, secrets):
        """Those that can be read. Nothing may be masked or compressed, which would hide them."""
        heard = self.everything
        assert not any(word in heard.lower() for word in (b"\nupgrade:", b"\ncontent-encoding:"))
        return {secret for secret in secrets if secret in heard}


@contextmanager
def relay(port):
    """To this port of loopback. Clients use it as their proxy, so their requests are unchanged."""
    recording = Recording()

    def carry(source, sink, streams):
        streams.append(kept := bytearray())
        with suppress(OSError):
            while more := source.recv(1024 if recording.weak else 65536):
                kept += more
                time.sleep(0.3 * recording.weak * (len(more) >= 1024))
                sink.sendall(more)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def pass_on(page, *_):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as laptop:
            for end in (page, laptop):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=carry, args=(laptop, page, recording.down), daemon=True).start()
            carry(page, laptop, recording.up)

    class Relay(socketserver.ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 64

    with Relay(("127.0.0.1", 0), pass_on) as server:
        recording.port = server.server_address[1]
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield recording
        finally:
            server.shutdown()
