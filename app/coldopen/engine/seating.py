"""Players who come and go. A game subclasses these, to say when and to do its own part."""

from collections.abc import Iterable

from coldopen.engine.context import OptionsT, PackT, StateT
from coldopen.engine.moves import By, Move
from coldopen.engine.offers import Offer
from coldopen.engine.overrides import override, player_name, seat_pick
from coldopen.words import TextId, name_of


def seats_a_newcomer(offer: Offer) -> bool:
    return offer.id == "join"


class _OfASeat(Move[StateT, OptionsT, PackT], by=By.TABLE):
    seat: int

    def offer(self, label: str, detail: str, seats: Iterable[int], blocked: str | None) -> Offer:
        inputs = () if blocked else (seat_pick(seats),)
        return override(self.id, label, *inputs, detail=detail, blocked=blocked, ordinary=True)


class SitOut(_OfASeat[StateT, OptionsT, PackT]):
    def play(self) -> None:
        self.state.away = sorted([*self.state.away, self.seat])
        self.game.say("sits_out", player=name_of(self.seat))


class ComeBack(_OfASeat[StateT, OptionsT, PackT]):
    def play(self) -> None:
        self.state.away.remove(self.seat)
        self.game.say("comes_back", player=name_of(self.seat))


class Join(Move[StateT, OptionsT, PackT], by=By.TABLE):
    """The newcomer has the last seat."""

    name: TextId

    def offer(self, label: str, detail: str, no_room: str | None, wait: str | None = None) -> Offer:
        return Offer(
            id=self.id,
            label=label,
            confirm="Join",
            detail=detail,
            blocked=no_room or wait,
            opens_later=bool(wait and not no_room),
            inputs=(player_name("Their name"),),
            kind="aside",
            for_others=True,
            place="menu",
        )

    def play(self) -> None:
        self.game.say("joins", player=name_of(self.state.cast.add_seat(self.name)))
