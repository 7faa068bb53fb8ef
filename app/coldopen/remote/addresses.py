"""Where phones can reach this computer."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import Literal, Self

from coldopen.errors import InvalidInput

USUAL_PORT = 7007
Kind = Literal["wifi", "ethernet", "virtual", "other"]

_EVERYWHERE = "0.0.0.0"
# On a network with IPv6 alone, the system makes up an address here for its own use (RFC 7335).
_TRANSLATED = IPv4Network("192.0.0.0/29")
_WRITTEN = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]{1,253})):([0-9]{1,5})")
# Containers, virtual machines and VPNs often call themselves Ethernet.
_MADE_UP = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vbox|tun|tap|utun|wg|zt|ppp|bridge|awdl)"
    r"|virtual|vmware|vpn|tailscale|zerotier|wireguard|hamachi|bluetooth",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @classmethod
    def parse(cls, written: str) -> Self:
        match = _WRITTEN.fullmatch(written.strip().lower())
        if not match or int(match[3]) > 65535:
            raise InvalidInput(
                f"“{written[:80]}” is not an address for phones. "
                f"Write HOST:PORT, as in 192.168.1.20:{USUAL_PORT}."
            )
        host = match[1] or match[2]
        return cls(_EVERYWHERE if host == "::" else host, int(match[3]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def everywhere(self) -> bool:
        """It stands for every address that the computer has."""
        return self.host == _EVERYWHERE

    @property
    def loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"


@dataclass(frozen=True)
class Interface:
    """One IPv4 address of a network adapter that is up."""

    name: str
    host: str
    kind: Kind = "other"

    @property
    def drawback(self) -> str:
        """Why phones in the room are unlikely to reach it."""
        return _DRAWBACKS[self._distance]

    @property
    def label(self) -> str:
        usual = {"wifi": "Wi-Fi", "ethernet": "cable"}.get(self.kind)
        return f"{self.host} ({', '.join(filter(None, (self.name, self.drawback or usual)))})"

    @property
    def _distance(self) -> int:
        address = IPv4Address(self.host)
        if address.is_loopback:
            return 5
        if _is_translated(self.host):
            return 4
        if address.is_link_local:
            return 3
        if self.kind == "virtual" or _MADE_UP.search(self.name):
            return 2
        return 0 if address.is_private else 1


_DRAWBACKS = (
    "",
    "not a home network",
    "virtual or VPN",
    "no router found",
    "IPv6 only: phones cannot reach it",
    "this computer only",
)


def _is_translated(host: str) -> bool:
    return IPv4Address(host) in _TRANSLATED


def best_first(interfaces: Iterable[Interface]) -> list[Interface]:
    kinds = ("wifi", "ethernet", "other", "virtual")
    return sorted(interfaces, key=lambda i: (i._distance, kinds.index(i.kind)))


def _has_gone(address: Address, interfaces: Iterable[Interface]) -> bool:
    try:
        IPv4Address(address.host)
    except ValueError:  # names and IPv6 addresses are never among the interfaces
        return False
    listed = address.host in {interface.host for interface in interfaces}
    return _is_translated(address.host) or not (listed or address.everywhere or address.loopback)


def choose(interfaces: Iterable[Interface], last: Address | None) -> Address:
    """The last address unless its network has gone.

    Someone chose how far it reaches, and a phone keeps its token by address.
    """
    ranked = best_first(interfaces)
    if last and not _has_gone(last, ranked):
        return last
    port = last.port if last else USUAL_PORT
    if not ranked or Address(ranked[0].host, port).loopback:
        raise InvalidInput(
            "This computer is not on a network. Join the room’s Wi-Fi, or a phone’s hotspot, "
            "and try again."
        )
    if _is_translated(ranked[0].host):
        raise InvalidInput(
            "This network has IPv6 only, as some phones’ hotspots do, so phones cannot reach this "
            "computer. Join another Wi-Fi network, or another phone’s hotspot, and try again."
        )
    return Address(ranked[0].host, port)
