"""The picture that stands for each game: pieces, each with its place and its tilt in degrees."""

from coldopen.pieces.cards import Card
from coldopen_ui.table.art import Art
from coldopen_ui.table.art.pieces import CardArt, ChipArt, DieArt
from coldopen_ui.table.box import Box
from coldopen_ui.table.look import Ink

SIZE = 250, 160
"""The places are measured from its centre."""


def _card(code: str, x: float, y: float, tilt: float) -> tuple[Art, Box, float]:
    return CardArt(Card(code) if code else None), Box.around(x, y, 92, 129), tilt


_EMBLEMS: dict[str, list[tuple[Art, Box, float]]] = {
    "agent-down": [_card("", -56, 5, -14), _card("Ah", -4, -3, -2), _card("Js", 54, 4, 12)],
    "hangover": [
        _card("7c", -52, 0, -10),
        _card("Qh", 6, -2, 7),
        (ChipArt(Ink.BLACK), Box.around(84, 6, 52), 0),
        (ChipArt(Ink.BLUE), Box.around(92, 38, 52), 20),
        (ChipArt(Ink.RED), Box.around(62, 48, 52), 40),
    ],
    "dtyb": [
        (DieArt(3, "white"), Box.around(-68, -18, 66), -14),
        (DieArt(2, "red"), Box.around(-24, 40, 58), 12),
        (DieArt(6, "black"), Box.around(14, -30, 70), 9),
        (DieArt(5, "purple"), Box.around(68, 26, 64), -18),
    ],
}


def emblem_of(game_id: str) -> list[tuple[Art, Box, float]]:
    return _EMBLEMS.get(game_id) or [_card("", -26, 0, -8), _card("", 26, 0, 8)]
