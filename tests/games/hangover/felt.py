"""The Hangover's rules with no story file under them, so that thousands of hands are quick."""

from functools import cache
from itertools import count

from coldopen import IllegalMove
from coldopen.engine.chance import Seed
from coldopen.engine.inputs import MoveRequest, checked
from coldopen.engine.state import Cast
from coldopen.games import GAMES
from coldopen.games.hangover.options import Options
from coldopen.games.hangover.pack import HangoverPack
from coldopen.games.hangover.rules import Hangover
from coldopen.packs.reading import read_pack
from coldopen.pieces.cards import DECK, parse_cards
from tests.contract.secrets.hangover import check_state

COMMON = ("rename", "hand_over", "end_story")
ONWARD = ("check", "call", "deal", "show", "keep", "narrate", "done", "stand", "draw", "ring")
ONWARD += ("blackjack", "set_off", "clue:place", "clue:detail", "recall", "close")


@cache
def stock_pack():
    return read_pack(GAMES["hangover"].packs[0], HangoverPack)


class Felt:
    """Every move is checked as a story would check it, and so are the chips and cards after it."""

    def __init__(self, players=4, seed=0, **options):
        options = {"holiday_rounds": 3, "blackout_rounds": 4, "pot_prices": False} | options
        self.rules = Hangover(Options(**options), stock_pack())
        self.seed, self.ids, self.events = str(seed).encode(), count(100), []
        self.state = self.rules.first_state(Cast(seats=list(range(players))))
        self.rules.start(self.context(), ())

    def context(self):
        game = self.rules.context(self.state, Seed(self.seed), lambda *_: next(self.ids))
        game.events = self.events
        return game

    @property
    def stage(self):
        return self.state.stage

    @property
    def view(self):
        return self.rules.view(self.state, None)

    @property
    def actor(self):
        return next(iter(self.rules.cue(self.context()).acting), None)

    def is_forced(self, offer_id):
        return self.rules.forced_move(self.state) == MoveRequest(self.actor, offer_id)

    def offers(self, who="actor"):
        seat = self.actor if who == "actor" else who
        offered = self.rules.offers_to(self.state, [seat])[seat]
        return {
            offer.id: offer for offer in offered if not offer.blocked and offer.id not in COMMON
        }

    def move(self, offer_id, values):
        who = self.actor if offer_id in self.offers() else None
        if offer_id not in self.offers(who):
            raise IllegalMove(offer_id)
        offer = self.offers(who)[offer_id]
        return MoveRequest(who, offer_id, checked(offer, values, lambda *_: next(self.ids)))

    def preview(self, offer_id, **values):
        return self.rules.preview(self.state, self.move(offer_id, values))

    def play(self, *offer_ids, **values):
        for offer_id in offer_ids:
            move = self.move(offer_id, values)
            if refusal := self.rules.preview(self.state, move).refusal:
                raise IllegalMove(refusal)
            self.rules.play(self.context(), move)
            check_state(self.state, self.rules.options)
        return self

    def answer(self, link, element, kind="detail", **weights):
        """Make a move on a card, weigh others by their numbers, and pay."""
        self.play(f"answer:{link}", element=str(element))
        for how, numbers in weights.items():
            for number in numbers:
                self.play(how if how == "also" else f"weigh:{how}", element=str(number))
        return self.play(f"buy:{kind}") if kind else self

    def until(self, step, phase=None, round=None):
        """Check, call and say nothing as far as this step."""
        state = self.state
        while not (
            self.stage.name == step
            and phase in (None, state.phase)
            and round in (None, state.round)
        ):
            self.onward()
        return self

    def onward(self):
        offers = self.offers()
        if "pot" in offers:
            return self.play("pot", chips=20)
        names = (*ONWARD, *(name for name in offers if name.startswith("rank:")))
        return self.play(next(offer_id for offer_id in names if offer_id in offers))

    def stack(self, *stacks):
        for seat, chips in enumerate(stacks):
            self.play("set_chips", seat=str(seat), chips=chips)
        return self

    def rig(self, board, *holes):
        """Give a hand that has just been dealt these cards, seat by seat."""
        hand, five = self.stage, parse_cards(board)
        rest = list(DECK * self.rules.options.decks)
        for card in parse_cards(" ".join((board, *holes))):
            rest.remove(card)
        for seat, cards in enumerate(holes):
            hand.holes[seat].cards = parse_cards(cards)
        hand.deck = [rest[0], *five[:3], rest[1], five[3], rest[2], five[4], *rest[3:]]
        return self


def dealt(players=4, stacks=(), round=1, seed=0, **options):
    felt = Felt(players, seed, **options).until("between", round=round)
    return felt.stack(*stacks).play("deal")
