"""Phones on the networks and sockets of Windows and macOS. Only loopback is ever bound."""

import asyncio
import socket
import struct
import sys
from http.client import HTTPConnection

import pytest

from coldopen.errors import InvalidInput
from coldopen.remote import server
from coldopen.remote.addresses import Address, Interface, best_first, choose

HOTSPOT = Interface("en0", "192.0.0.2", "wifi")
CABLE = Interface("en5", "10.0.0.5", "ethernet")


def test_an_ipv6_only_hotspots_address_is_marked_and_never_chosen():
    assert "phones cannot reach it" in HOTSPOT.label
    assert not Interface("en0", "192.0.0.8", "wifi").drawback.startswith("IPv6")
    assert best_first([HOTSPOT, CABLE]) == [CABLE, HOTSPOT]
    for last in (None, Address(HOTSPOT.host, 7007)):
        assert choose([HOTSPOT, CABLE], last).host == CABLE.host
        with pytest.raises(InvalidInput, match="IPv6 only"):
            choose([HOTSPOT, Interface("lo0", "127.0.0.1")], last)


def test_connections_that_are_reset_before_they_are_accepted_do_not_stop_the_server(
    rig, monkeypatch
):
    listen = server._listen
    at_once = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)

    def listen_and_be_reset(address):
        listener = listen(address)
        for _ in range(20):
            with socket.create_connection(listener.getsockname()) as phone:
                phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
        return listener

    monkeypatch.setattr(server, "_listen", listen_and_be_reset)
    # Only Windows' usual loop has the fault, so elsewhere see that the usual one is not asked for.
    monkeypatch.setattr(asyncio.get_event_loop_policy(), "new_event_loop", pytest.fail)
    serving = server.Server(Address("127.0.0.1", 0), rig().room, lambda job: None)
    try:
        phone = HTTPConnection("127.0.0.1", serving.address.port, timeout=30)
        phone.request("GET", "/")
        assert phone.getresponse().status == 200
        phone.close()
    finally:
        serving.stop()
