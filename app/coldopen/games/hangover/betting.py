"""Fixed-limit betting: whose turn it is, and what each bet comes to."""

from typing import Final

from coldopen.games.hangover.options import Options
from coldopen.games.hangover.rounds import meter
from coldopen.games.hangover.state import BOND, PREFLOP, RIVER, TURN, Context, Did, Hand, State
from coldopen.words import name_of

MOST_BETS: Final = 4


def blinds(state: State) -> tuple[int, int]:
    """Who posts the small one, and who the big."""
    first, second, *rest = state.left_of(state.button)
    return (first, second) if rest else (second, first)


def bet_size(options: Options, street: int) -> int:
    return options.small_blind * (4 if street >= TURN else 2)


def flood_price(options: Options, street: int) -> int:
    return options.small_blind * (1, 1, 2, 4)[street]


class Betting:
    """Who may act follows from the chips alone, so a corrected stack cannot strand a hand."""

    def __init__(self, game: Context) -> None:
        self.game, self.hand = game, game.state.at(Hand)
        self.stacks, self.small_blind = game.state.stacks, game.options.small_blind

    @property
    def size(self) -> int:
        return bet_size(self.game.options, self.hand.street)

    @property
    def live(self) -> list[int]:
        return [seat for seat, hole in self.hand.holes.items() if hole.folded is None]

    @property
    def contested(self) -> bool:
        """Two or more players still have cards and chips."""
        return sum(self.stacks[seat] > 0 for seat in self.live) > 1

    @property
    def high(self) -> int:
        """The bet to match. A short big blind counts in full while anyone could still raise."""
        most = max(hole.bet for hole in self.hand.holes.values())
        return max(most, self.hand.level) if self.contested else most

    @property
    def pot(self) -> int:
        return self.hand.pot + sum(hole.bet for hole in self.hand.holes.values())

    @property
    def to_act(self) -> list[int]:
        """Who will act in this round if nobody raises or folds."""
        return [seat for seat in self.hand.holes if self._must_act(seat)]

    def reach(self, seat: int) -> int:
        return self.hand.holes[seat].bet + self.stacks[seat]

    def to_call(self, seat: int) -> int:
        return max(0, min(self.high, self.reach(seat)) - self.hand.holes[seat].bet)

    def raise_to(self, seat: int) -> int:
        """After an all-in of under half a bet, this completes the bet."""
        return min(self.hand.level + self.size, self.reach(seat))

    def raise_blocked(self, seat: int) -> str | None:
        high = self.high
        if self.reach(seat) <= high:
            return "Calling takes every chip already."
        if self.hand.bets >= MOST_BETS:
            return "A bet and three raises is the limit."
        if seat in self.hand.acted:
            return "That all-in was less than half a bet, so you cannot raise again."
        if all(self.reach(other) <= high for other in self.live if other != seat):
            return "Nobody has the chips to answer a raise."
        return None

    @property
    def flood_price(self) -> int:
        return flood_price(self.game.options, self.hand.street)

    def floods_left(self, seat: int) -> int:
        allowance = meter(self.game)[seat != BOND]
        used = self.hand.holes[seat].floods if self.game.options.flood_limit == "per hand" else 0
        return allowance - used

    def floods_now(self, seat: int) -> int:
        return 0 if self.hand.flooded else self.floods_left(seat)

    def post_blinds(self) -> None:
        small, big = blinds(self.game.state)
        for seat, blind in ((small, 1), (big, 2)):
            hole = self.hand.holes[seat]
            self._put_in(seat, min(blind * self.small_blind, self.stacks[seat]))
            hole.blind, hole.did = hole.bet, "small" if seat == small else "big"
        self.hand.level, self.hand.bets = self.size, 1
        self.pass_on(big)

    def fold(self) -> None:
        self.hand.holes[self.hand.turn].folded = self.hand.street
        self._acted("fold")

    def call(self) -> None:
        self._put_in(self.hand.turn, chips := self.to_call(self.hand.turn))
        self._acted("call" if chips else "check")

    def raise_(self) -> None:
        hand, hole, raised = self.hand, self.hand.holes[self.hand.turn], self.high > 0
        self._put_in(hand.turn, self.raise_to(hand.turn) - hole.bet)
        if 2 * (hole.bet - hand.level) >= self.size:
            hand.level, hand.bets, hand.acted = hole.bet, hand.bets + 1, []
        self._acted("raise" if raised else "bet")

    def _acted(self, did: Did) -> None:
        self.hand.holes[self.hand.turn].did = did
        self.hand.acted.append(self.hand.turn)
        self.pass_on(self.hand.turn)

    def resume(self) -> None:
        """Carry on after a stack has changed in the middle of someone's turn."""
        self.hand.name = "betting"
        if not self._must_act(self.hand.turn):
            self.pass_on(self.hand.turn)

    def pass_on(self, after: int) -> None:
        hand = self.hand
        hand.flooded = 0
        for seat in self.game.state.left_of(after):
            if self._must_act(seat):
                hand.name, hand.turn = "betting", seat
                return
        self._gather()
        more = self.contested and hand.street < RIVER and not self.game.options.quick_hand
        hand.name = "dealing" if more else "showdown"

    def _must_act(self, seat: int) -> bool:
        live = self.live
        if seat not in live or len(live) == 1 or not self.stacks[seat]:
            return False
        return self.to_call(seat) > 0 or (self.contested and seat not in self.hand.acted)

    def _put_in(self, seat: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.hand.holes[seat].bet += chips

    def _gather(self) -> None:
        hand, holes = self.hand, self.hand.holes
        *_, second, top = sorted(holes, key=lambda seat: holes[seat].bet)
        posted = holes[top].blind if hand.street == PREFLOP else 0
        if uncalled := holes[top].bet - max(holes[second].bet, posted):
            self._put_in(top, -uncalled)
            self.game.say("uncalled", player=name_of(top), chips=uncalled)
        hand.pot, hand.level, hand.bets, hand.acted = self.pot, 0, 0, []
        for hole in holes.values():
            hole.bet = 0
