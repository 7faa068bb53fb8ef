"""The set-up scenes: the phases' lengths, the holiday and M's call."""

from collections.abc import Iterator
from typing import Final

from coldopen.engine.events import CardsMoved, Ruled, SceneOpened
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Choice, Offer, Pick, Words
from coldopen.engine.rules import Turn
from coldopen.engine.state import Cast
from coldopen.games.hangover.options import (
    BLACKOUTS,
    ROUNDS_BY_SUIT,
    USUAL_BLACKOUT,
    Options,
    duration,
    phase_lengths,
)
from coldopen.games.hangover.pack import ENTRY_LENGTH, RANKS, HangoverPack
from coldopen.games.hangover.rounds import PROLOGUE
from coldopen.games.hangover.state import BLACKOUT, HOLIDAY, Contest, Fact, State, Waiting
from coldopen.games.hangover.table import Table
from coldopen.pieces.cards import DECK, Card
from coldopen.words import EVERYONE, name_of, quote

FACTS: Final = {
    "holiday": "The holiday",
    "destination": "The destination",
    "transport": "The transport",
    "task": "M’s task",
}


def start(cast: Cast, options: Options, pack: HangoverPack, turn: Turn) -> State:
    stacks = [options.stack] * len(cast.seats)
    state = State(cast=cast, stage=Waiting(name="length"), stacks=stacks, bank=sum(stacks))
    turn.emit(SceneOpened(audience=EVERYONE, heading="The holiday", order=(PROLOGUE, 0)))
    if options.holiday_rounds:
        set_length(Table(state, options, pack), options.holiday_rounds, turn)
    return state


def length_offers(state: State) -> Iterator[Offer]:
    first = not state.rounds
    if not first:
        for rounds in BLACKOUTS:
            in_all = sum(phase_lengths(state.rounds[HOLIDAY], rounds))
            yield Offer(
                id=f"length:{rounds}",
                label=f"{rounds} rounds",
                cost=f"{duration(in_all, len(state.playing))} in all",
                primary=rounds == USUAL_BLACKOUT,
                key=str(rounds),
            )
    detail = "Its suit gives 2 to 5 rounds"
    yield Offer(
        id="draw_length", label="Draw a card", detail=detail, primary=first, key="D", target="deck"
    )


def draw_length(table: Table, turn: Turn) -> None:
    phase = len(table.state.rounds)
    card = table.state.length_cards[phase] = _draw(table.state, turn, f"length {phase}")
    rounds = ROUNDS_BY_SUIT[card.suit]
    line = f"The {card.name} gives {rounds} rounds {('before the', 'of')[phase]} blackout."
    turn.emit(CardsMoved(audience=EVERYONE, cards=(card,), line=line))
    set_length(table, rounds, turn)


def set_length(table: Table, rounds: int, turn: Turn) -> None:
    state = table.state
    state.rounds.append(rounds)
    if len(state.rounds) == 1 and table.options.blackout_rounds:
        state.rounds.append(table.options.blackout_rounds)
    if len(state.rounds) == 1:
        state.stage = Waiting(name="blackout_length")
        return
    state.rounds = phase_lengths(state.rounds[HOLIDAY], state.rounds[BLACKOUT])
    state.stage = Waiting(name="holiday")
    turn.say("Rounds: {} going sideways, {} of blackout and {} of aftermath.".format(*state.rounds))


def _draw(state: State, turn: Turn, purpose: str) -> Card:
    drawn = {*state.length_cards.values(), *(fact.card for fact in state.premise.values())}
    return next(card for card in turn.chance.shuffled(DECK, purpose) if card not in drawn)


def next_fact(state: State) -> str:
    return next(name for name in FACTS if name not in state.premise)


def fact_offers(table: Table) -> Iterator[Offer]:
    name = next_fact(table.state)
    label, entries = FACTS[name], table.pack.table(name)
    choices = tuple(
        Choice(name=rank, label=entry, target=f"entry:{rank}")
        for rank, entry in zip(RANKS, entries, strict=True)
    )
    own = Words(
        name="words",
        label=label,
        audience=EVERYONE,
        example=entries[0],
        limit=ENTRY_LENGTH,
        required=True,
    )
    yield Offer(
        id="draw", about=name, label=f"Draw the {name}", primary=True, key="D", target="deck"
    )
    yield Offer(
        id="choose",
        about=name,
        label="Choose one",
        confirm="Settle it",
        inputs=(Pick(name="entry", label=label, choices=choices),),
        target=f"fact:{name}",
    )
    yield Offer(id="write", about=name, label="Write your own", confirm="Settle it", inputs=(own,))


def settle_fact(table: Table, move: MoveRequest, turn: Turn) -> None:
    state, name = table.state, next_fact(table.state)
    if move.verb == "draw":
        card = _draw(state, turn, name)
        fact = Fact(turn.store(table.pack.entry(name, card), EVERYONE), card)
    elif move.verb == "choose":
        fact = Fact(turn.store(table.pack.table(name)[RANKS.index(move.pick("entry"))], EVERYONE))
    else:
        fact = Fact(move.required_text("words"))
    state.premise[name] = fact
    turn.emit(Ruled(audience=EVERYONE, line=f"{FACTS[name]}: {quote(fact.text)}", weight="story"))
    if name in ("transport", "task"):
        state.stage = Waiting(name="packing" if name == "transport" else "call")


def ring(state: State, turn: Turn) -> None:
    turn.emit(SceneOpened(audience=EVERYONE, heading="M’s call", order=(PROLOGUE, 1)))
    state.stage = Waiting(name="part")
    if len(state.others) == 1:
        appoint(state, state.others[0], turn)


def appoint(state: State, seat: int, turn: Turn) -> None:
    state.m = seat
    state.stage = Contest(name="task", waiting=[seat])
    turn.say(f"{name_of(seat)} plays M.")
