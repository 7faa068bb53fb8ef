"""The overrides that every game has: renaming, handing a seat on, and ending early."""

from coldopen.engine.events import Ruled
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Choice, Offer, Pick, Words
from coldopen.engine.rules import Turn
from coldopen.engine.state import GameState
from coldopen.words import EVERYONE, NAME_LIMIT, name_of, quote

ENDED_EARLY = "The table ended the story here."
LAST_STAGE = "The end"
VERBS = ("rename", "hand_over", "end_story")


def seat_pick(seats: range | list[int], label: str = "Player", name: str = "seat") -> Pick:
    choices = tuple(Choice(name=str(seat), label=name_of(seat)) for seat in seats)
    return Pick(name=name, label=label, choices=choices)


def player_name(label: str) -> Words:
    return Words(name="name", label=label, audience=EVERYONE, limit=NAME_LIMIT, player_name=True)


def offers(state: GameState) -> list[Offer]:
    return [
        Offer(
            id="rename",
            label="Rename a player",
            detail="The new name is used throughout the story.",
            kind="override",
            inputs=(seat_pick(state.seats), player_name("New name")),
        ),
        Offer(
            id="hand_over",
            label="Hand a seat to someone else",
            detail="They take over the seat as it stands. Earlier passages keep their teller.",
            kind="override",
            inputs=(seat_pick(state.seats, "Whose seat"), player_name("Who takes it")),
        ),
        Offer(
            id="end_story",
            label="End the story here",
            detail="The journal stays open for last words, and Undo takes the ending back.",
            kind="override",
        ),
    ]


def play(draft: GameState, move: MoveRequest, turn: Turn) -> None:
    if move.verb == "end_story":
        draft.ended_early = True
        turn.emit(Ruled(audience=EVERYONE, line=ENDED_EARLY, weight="ending"))
        return
    seat, name = int(move.pick("seat")), move.required_text("name")
    person = draft.cast.seats[seat]
    before = quote(draft.cast.name(person))
    if move.verb == "rename":
        draft.cast.renamed[person] = name
        turn.say(f"{before} is now called {quote(name)}.")
    else:
        draft.cast.seats[seat] = name
        turn.say(f"{quote(name)} takes over from {before}.")
