"""Where dice come from and go to."""

from dataclasses import dataclass, field

from coldopen_ui.table.box import Box


@dataclass
class Places:
    """Each part of the table notes its own as it is drawn."""

    middle: Box
    assets: Box
    opposition: Box
    menace: Box
    bowl: Box
    experience: dict[int, Box] = field(default_factory=dict)
    exhaustion: dict[int, Box] = field(default_factory=dict)
    cards: dict[int, Box] = field(default_factory=dict)
