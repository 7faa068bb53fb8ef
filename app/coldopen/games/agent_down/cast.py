"""Who is in the story: the Agent's name, and a player who comes late."""

from collections.abc import Iterator

from coldopen.engine import seating
from coldopen.engine.moves import By
from coldopen.engine.offers import Offer, public_words
from coldopen.engine.overrides import override
from coldopen.games.agent_down.state import MOST_PLAYERS, ROUNDS, Context, Move, Options, State
from coldopen.words import NAME_LIMIT, TextId, quote


def name_the_agent(game: Context, name: TextId) -> None:
    game.state.agent_name = name
    game.narrate("named", name=quote(name))


class NameAgent(Move, id="name_agent", by=By.TABLE):
    name: TextId

    def offers(self) -> Iterator[Offer]:
        name = public_words("name", "The Agent’s name", NAME_LIMIT, "Ilse Marlowe", required=True)
        detail = "The cues and the ending use it."
        if self.state.step != "fate":
            yield override(self.id, "Name the Agent", name, detail=detail, ordinary=True)

    def play(self) -> None:
        name_the_agent(self.game, self.name)


class Join(seating.Join[State, Options, None], id="join"):
    def offers(self) -> Iterator[Offer]:
        state, no_room = self.state, ""
        if len(state.seats) == MOST_PLAYERS:
            no_room = "All five seats are taken. Hand one to the newcomer instead."
        elif state.round == ROUNDS:
            no_room = "The last memory has been dealt, so there is no card left to join for."
        between = state.step in ("death", "limbo", "between")
        wait = None if between else "Wait until this memory is over."
        detail = "They are a witness from the next memory on, with no chips."
        yield self.offer("Add a player", detail, no_room or None, wait)

    def play(self) -> None:
        super().play()
        self.state.chips.append(0)
