"""Where the table outranks the rules: chips, comings and goings, and cutting a phase short."""

from collections.abc import Iterator
from typing import Final

from coldopen.engine.events import ChipsMoved
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Amount, Choice, Input, Offer, Pick, Preview
from coldopen.engine.overrides import player_name, seat_pick
from coldopen.engine.rules import Turn
from coldopen.games.hangover import elements, rounds
from coldopen.games.hangover.betting import Betting
from coldopen.games.hangover.state import MOST_PLAYERS, PHASES, Hand, State, Telling, Waiting
from coldopen.games.hangover.table import Table
from coldopen.words import EVERYONE, count, name_of

VERBS: Final = ("set_chips", "sit_out", "sit_in", "join", "reassign", "wrap_up")
_MOST_CHIPS: Final = 100_000
_NOBODY: Final = "nobody"


def _override(
    verb: str, label: str, detail: str, *inputs: Input, blocked: str | None = None
) -> Offer:
    inputs = () if blocked else inputs
    return Offer(
        id=verb, label=label, detail=detail, kind="override", inputs=inputs, blocked=blocked
    )


def offers(table: Table) -> Iterator[Offer]:
    state = table.state
    yield from _wrap_up(state)
    yield _override(
        "set_chips",
        "Correct a player’s chips",
        "Chips that are in the pot stay there.",
        seat_pick(state.seats),
        Amount(name="chips", label="Chips", least=0, most=_MOST_CHIPS, default=table.options.stack),
    )
    yield from _comings_and_goings(table)
    if cast := [index for index in elements.characters(state) if not state.elements[index].fallen]:
        names = (Choice(name=str(i + 1), label=elements.cast_name(state, i)) for i in cast)
        owners = (Choice(name=_NOBODY, label="Nobody"), *seat_pick(state.seats).choices)
        yield _override(
            "reassign",
            "Change whose a character is",
            "Only its player says what a claimed character does.",
            Pick(name="element", label="Character", choices=tuple(names)),
            Pick(name="owner", label="Belongs to", choices=owners, default=_NOBODY),
        )


def _wrap_up(state: State) -> Iterator[Offer]:
    if state.stage.name == "between" and state.round > 1:
        yield _override("wrap_up", "Wrap this phase up now", "Its other rounds are not played.")
    elif state.stage.name == "between" or isinstance(state.stage, Hand | Telling):
        blocked = "This is its last round already." if state.round == state.last_round else None
        yield _override("wrap_up", "Wrap this phase up", "This round is its last.", blocked=blocked)


def _comings_and_goings(table: Table) -> Iterator[Offer]:
    state = table.state
    wait = None if isinstance(state.stage, Waiting) else "Wait until this round is over."
    yield _override(
        "sit_out",
        "Let a player sit out",
        "They keep their chips. If 007 must go, hand that seat to someone else.",
        seat_pick(state.others),
        blocked=wait or ("The game needs two players." if len(state.others) < 2 else None),
    )
    if state.away:
        detail = "They are dealt into the next hand."
        yield _override(
            "sit_in", "Bring a player back", detail, seat_pick(state.away), blocked=wait
        )
    full = "All ten seats are taken. Hand one to the newcomer instead."
    yield _override(
        "join",
        "Add a player",
        f"They sit on 007’s right, with {count(table.options.stack, 'chip')}.",
        player_name("Their name"),
        blocked=wait or (full if len(state.seats) == MOST_PLAYERS else None),
    )


def preview_chips(state: State, move: MoveRequest) -> Preview:
    seat = int(move.pick("seat"))
    return Preview(lines=(f"{name_of(seat)} has {count(state.stacks[seat], 'chip')} now.",))


def play(table: Table, move: MoveRequest, turn: Turn) -> None:
    state = table.state
    match move.verb:
        case "set_chips":
            _set_chips(table, int(move.pick("seat")), move.amount("chips"), turn)
        case "sit_out":
            seat = int(move.pick("seat"))
            state.away = sorted([*state.away, seat])
            if state.button == seat:
                state.button = state.left_of(seat)[0]
            turn.say(f"{name_of(seat)} sits out.")
        case "sit_in":
            seat = int(move.pick("seat"))
            state.away.remove(seat)
            turn.say(f"{name_of(seat)} is back.")
        case "join":
            seat = state.cast.add_seat(move.required_text("name"))
            state.stacks.append(table.options.stack)
            state.bank += table.options.stack
            turn.say(f"{name_of(seat)} joins the table.")
        case "reassign":
            owner = None if move.pick("owner") == _NOBODY else int(move.pick("owner"))
            elements.claim(state, elements.picked(move.pick("element")), owner, turn)
        case "wrap_up":
            turn.say(f"The table wraps up “{PHASES[state.phase]}” early.")
            state.wrapping_up = True
            if state.stage.name == "between" and state.round > 1:
                state.round -= 1
                rounds.end_phase(state, turn)


def _set_chips(table: Table, seat: int, chips: int, turn: Turn) -> None:
    state, before = table.state, table.state.stacks[seat]
    state.stacks[seat] = chips
    state.bank += chips - before
    line = f"{name_of(seat)}’s chips are corrected from {before} to {chips}."
    turn.emit(ChipsMoved(audience=EVERYONE, amount=abs(chips - before), line=line))
    if isinstance(state.stage, Hand) and state.stage.name == "betting":
        Betting(table, state.stage).resume(turn)
