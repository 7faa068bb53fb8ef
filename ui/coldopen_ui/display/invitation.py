"""How phones are asked to join."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Invitation:
    address: str
    code: str
    qr: tuple[tuple[bool, ...], ...]
    """Rows of modules, dark ones true, without the quiet border."""
