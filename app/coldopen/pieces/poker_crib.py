"""The poker hands, best first: the name, the meaning and an example of each."""

from typing import Final

HANDS: Final = (
    ("Five of a kind", "Only with two decks", "9s 9s 9h 9d 9c"),
    ("Straight flush", "Five in a row, in one suit", "Qh Jh Th 9h 8h"),
    ("Four of a kind", "Four of one rank", "7s 7h 7d 7c Kd"),
    ("Full house", "Three of one rank, two of another", "Ks Kh Kc 4d 4s"),
    ("Flush", "Five of one suit", "Ac Jc 8c 6c 2c"),
    ("Straight", "Five in a row; an ace may start or end it", "8d 7s 6h 5c 4s"),
    ("Three of a kind", "Three of one rank", "Qs Qd Qc 9h 3s"),
    ("Two pair", "Two of one rank, two of another", "Jh Js 5d 5c Ad"),
    ("A pair", "Two of one rank", "Th Tc Ks 6d 2h"),
    ("High card", "Nothing matches: the top card counts", "As Qd 9c 5h 3d"),
)


def hands_with(decks: int) -> tuple[tuple[str, str, str], ...]:
    return HANDS if decks > 1 else HANDS[1:]
