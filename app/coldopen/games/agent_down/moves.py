"""What each move does in Agent Down."""

from coldopen.engine.events import CardsMoved, ChipsMoved, Ruled, SceneOpened, ScenePlaced, Tagged
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.rules import Turn
from coldopen.engine.state import Cast
from coldopen.games.agent_down import themes
from coldopen.games.agent_down.fate import fate_of, has_fewest
from coldopen.games.agent_down.state import (
    AGENT,
    CHIPS,
    DEALER,
    ROUNDS,
    Memory,
    Options,
    Showdown,
    State,
    Taken,
    Waiting,
)
from coldopen.pieces.cards import DECK, Card, labels
from coldopen.pieces.poker import best_hand, explain
from coldopen.words import EVERYONE, NOBODY, Audience, count, listed, name_of, only

# Story order: the death frames the memories, which run from training to the last mission.
_FRAME, _MEMORIES, _RECKONING = range(3)
_UNPLACED = 99


def start(cast: Cast, turn: Turn) -> State:
    secret = turn.chance.shuffled(DECK, "round", 0)[0]
    line = f"{name_of(AGENT)}’s secret card is the {secret.name}."
    turn.emit(
        SceneOpened(audience=EVERYONE, heading="The death", order=(_FRAME, 0)),
        CardsMoved(audience=only(AGENT), cards=(secret,), line=line),
    )
    return State(
        cast=cast,
        stage=Waiting(name="death"),
        chips=[CHIPS] + [0] * (len(cast.seats) - 1),
        hand=[Taken(round=0, seat=AGENT, card=secret)],
    )


class Play:
    """One step, made on a draft of the state."""

    def __init__(self, state: State, options: Options, turn: Turn) -> None:
        self.state = state
        self.options = options
        self.turn = turn

    def make(self, move: MoveRequest) -> None:
        match move.verb, self.state.stage:
            case "move_chip", _:
                self.move_chip(int(move.pick("giver")), int(move.pick("taker")), "passes")
            case "fall", _:
                self.state.stage = Waiting(name="limbo")
                self.turn.emit(SceneOpened(audience=EVERYONE, heading="Limbo", order=(_FRAME, 1)))
            case "deal", _:
                self.deal()
            case "follow", _:
                self.follow(int(move.subject))
            case "pay" | "keep", Memory(player=player):
                self.settle(player, paid=move.verb == "pay")
            case "take", Memory(player=player):
                self.take(player)
            case "widow", Memory(player=player):
                self.turn.say(f"{name_of(player)} puts a card face down in the Widow.")
                self.feed_widow(Card(move.pick("card")))
            case "appoint", _:
                self.appoint(int(move.subject), f"by {name_of(DEALER)}’s choice as Dealer")
            case "discard", Showdown() as stage:
                self.discard(stage, Card(move.pick("card")))
            case "turn" | "turn_all", Showdown() as stage:
                self.turn_widow(stage, stage.turned + 1 if move.verb == "turn" else ROUNDS)
            case "close", Showdown() as stage:
                stage.name = "closed"

    def deal(self) -> None:
        state = self.state
        state.round += 1
        dealt = self.turn.chance.shuffled(state.deck, "round", state.round)
        state.memories = dict(zip(state.memory_players, dealt, strict=False))
        state.stage = Waiting(name="images")
        heading, order = f"Memory {state.round}", (_MEMORIES, _UNPLACED, state.round)
        self.turn.emit(
            SceneOpened(audience=EVERYONE, heading=heading, order=order, chapter=heading)
        )
        if self.options.blind_memories:
            self.turn.say("Each memory gets a card, face down.")
            for seat, card in state.memories.items():
                self.show(only(seat), f"{name_of(seat)} holds the {card.name}.", card)
                self.turn.emit(Tagged(audience=only(seat), seat=seat, card=card))
            return
        held = (f"{card.label} to {name_of(seat)}" for seat, card in state.memories.items())
        self.show(EVERYONE, f"Dealt: {listed(held)}.", *state.memories.values())
        self.turn.emit(
            *(Tagged(audience=EVERYONE, seat=s, card=c) for s, c in state.memories.items())
        )

    def follow(self, player: int) -> None:
        state, blind = self.state, self.options.blind_memories
        card = state.memories[player]
        state.stage = Memory(name="scene", player=player)
        line = f"{name_of(AGENT)} follows {name_of(player)}’s image, from the {card.name}."
        order = _MEMORIES, themes.age(card), state.round
        self.turn.emit(
            Ruled(audience=EVERYONE, line=line, reveals=blind),
            Tagged(audience=EVERYONE, seat=player, card=card),
            ScenePlaced(audience=EVERYONE, subtitle=themes.meaning(card), order=order),
        )

    def settle(self, player: int, paid: bool) -> None:
        self.state.stage = Memory(name="outcome", player=player, paid=paid)
        if paid:
            self.move_chip(AGENT, player, "pays")
        else:
            self.turn.say(
                f"{name_of(AGENT)} keeps the chip, so {name_of(player)} tells the outcome."
            )

    def move_chip(self, giver: int, taker: int, verb: str) -> None:
        self.state.chips[giver] -= 1
        self.state.chips[taker] += 1
        line = f"{name_of(giver)} {verb} {name_of(taker)} a chip."
        self.turn.emit(ChipsMoved(audience=EVERYONE, amount=1, line=line))

    def take(self, player: int) -> None:
        state = self.state
        card = state.memories.pop(player)
        state.hand.append(Taken(round=state.round, seat=player, card=card))
        self.show(EVERYONE, f"{name_of(AGENT)} takes the {card.name}.", card)
        left = sorted(state.memories.values())
        if len(left) == 1:
            self.turn.say("Only one card is left over, so it goes in the Widow.")
        if self.options.blind_memories:
            self.show(only(player), f"{name_of(player)} sees what is left: {labels(left)}.", *left)
        if len(left) == 1:
            self.feed_widow(left[0])
        else:
            state.stage = Memory(name="widow", player=player)

    def feed_widow(self, card: Card) -> None:
        state = self.state
        if len(state.memories) > 1 or self.options.blind_memories:
            self.show(NOBODY, f"The card in the Widow is the {card.name}.", card)
        state.widow.append(card)
        state.discards += [other for other in state.memories.values() if other != card]
        state.memories = {}
        if state.round < ROUNDS:
            state.stage = Waiting(name="between")
            return
        title, order = "The showdown", (_RECKONING, 0)
        self.turn.emit(SceneOpened(audience=EVERYONE, heading=title, order=order, chapter=title))
        if len(state.richest) > 1:
            state.stage = Waiting(name="tie")
        else:
            self.appoint(state.richest[0], "having the most chips of any memory")

    def appoint(self, holder: int, why: str) -> None:
        self.state.stage = Showdown(name="discard", holder=holder)
        self.turn.say(f"{name_of(holder)} holds the Widow, {why}.")

    def discard(self, stage: Showdown, card: Card) -> None:
        state = self.state
        state.hand = [taken for taken in state.hand if taken.card != card]
        state.discards.append(card)
        stage.name = "showdown"
        hand = best_hand(state.cards)
        self.show(EVERYONE, f"{name_of(AGENT)} shows {hand.name}.", *hand.cards, reveals=True)

    def turn_widow(self, stage: Showdown, turned: int) -> None:
        state, stage.turned = self.state, turned
        if turned < ROUNDS:
            self.show(EVERYONE, "", state.widow[turned - 1], reveals=True)
            return
        stage.name = "fate"
        widow = best_hand(state.widow)
        self.show(EVERYONE, f"The Widow holds {widow.name}.", *widow.cards, reveals=True)
        self.turn.say(verdict(state))
        fewest = "the fewest" if has_fewest(state.chips, self.options) else "not the fewest"
        self.turn.say(f"{name_of(AGENT)} has {count(state.chips[AGENT], 'chip')}: {fewest}.")
        self.turn.emit(
            SceneOpened(audience=EVERYONE, heading="The Agent’s fate", order=(_RECKONING, 1)),
            Ruled(audience=EVERYONE, line=fate_of(state, self.options).sentence, weight="ending"),
        )

    def show(self, audience: Audience, line: str, *cards: Card, reveals: bool = False) -> None:
        self.turn.emit(CardsMoved(audience=audience, line=line, cards=cards, reveals=reveals))


def verdict(state: State) -> str:
    """Why one hand wins the showdown."""
    worse, better = sorted((best_hand(state.cards), best_hand(state.widow)))
    return explain(better, worse) + (", and a tie goes to the Widow." if better == worse else ".")
