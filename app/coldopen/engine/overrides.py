"""The overrides that every game has: renaming, handing a seat on, and ending early."""

from collections.abc import Iterable, Iterator
from typing import Any

from coldopen.engine import moves
from coldopen.engine.events import Sentences
from coldopen.engine.model import reused
from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Input, Offer, Pick, Words
from coldopen.engine.state import GameState
from coldopen.words import EVERYONE, NAME_LIMIT, TextId, name_of, quote

ENDED_EARLY = "The table ended the story here."
LAST_STAGE = "The end"
SENTENCES: Sentences = {
    "takes_over": "{player} takes over from {before}.",
    "ended_early": ENDED_EARLY,
    "sits_out": "{player} sits out.",
    "comes_back": "{player} is back.",
    "joins": "{player} joins the table.",
}
"""Every game's own table starts with these."""
Move = moves.Move[GameState, Any, Any]


def override(
    offer_id: str,
    label: str,
    *inputs: Input,
    detail: str = "",
    blocked: str | None = None,
    ordinary: bool = False,
) -> Offer:
    """An `ordinary` one is part of any evening, and is not listed with the corrections."""
    return Offer(
        id=offer_id,
        label=label,
        detail=detail,
        kind="override",
        inputs=inputs,
        blocked=blocked,
        place="menu" if ordinary else "bar",
    )


def seat_pick(seats: Iterable[int], label: str = "Player", name: str = "seat") -> Pick:
    return _seat_pick(tuple(seats), label, name)


@reused
def _seat_pick(seats: tuple[int, ...], label: str, name: str) -> Pick:
    choices = tuple(Choice(name=str(seat), label=name_of(seat)) for seat in seats)
    return Pick(name=name, label=label, choices=choices)


@reused
def player_name(label: str) -> Words:
    return Words(name="name", label=label, audience=EVERYONE, limit=NAME_LIMIT, player_name=True)


class Rename(Move, id="rename", by=By.TABLE):
    seat: int
    name: TextId

    def offers(self) -> Iterator[Offer]:
        inputs = seat_pick(self.state.seats), player_name("New name")
        detail = "The new name is used throughout the story."
        yield override(self.id, "Rename a player", *inputs, detail=detail, ordinary=True)

    def play(self) -> None:
        cast = self.state.cast
        cast.renamed[cast.seats[self.seat]] = self.name


class HandOver(Move, id="hand_over", by=By.TABLE):
    seat: int
    name: TextId

    def offers(self) -> Iterator[Offer]:
        inputs = seat_pick(self.state.seats, "Whose seat"), player_name("Who takes it")
        detail = "They take over the seat as it stands. Earlier passages keep their teller."
        yield override(
            self.id, "Hand a seat to someone else", *inputs, detail=detail, ordinary=True
        )

    def play(self) -> None:
        cast = self.state.cast
        before = cast.name(cast.seats[self.seat])
        self.game.say("takes_over", before=quote(before), player=quote(self.name))
        cast.seats[self.seat] = self.name


class EndStory(Move, id="end_story", by=By.TABLE):
    def offers(self) -> Iterator[Offer]:
        detail = "The journal stays open for last words, and Undo takes the ending back."
        yield override(self.id, "End the story here", detail=detail, ordinary=True)

    def play(self) -> None:
        self.state.ended_early = True
        self.game.conclude("ended_early")
