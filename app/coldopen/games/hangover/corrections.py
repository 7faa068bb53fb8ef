"""Where the table outranks the rules: chips, comings and goings, and cutting a phase short."""

from collections.abc import Iterator
from typing import Final, Literal

from coldopen.engine import seating
from coldopen.engine.model import reused
from coldopen.engine.moves import By
from coldopen.engine.offers import Amount, Choice, Offer, Pick, Preview
from coldopen.engine.overrides import override, seat_pick
from coldopen.games.hangover import clues, elements, rounds
from coldopen.games.hangover.betting import Betting
from coldopen.games.hangover.options import Options
from coldopen.games.hangover.pack import HangoverPack
from coldopen.games.hangover.rounds import too_soon
from coldopen.games.hangover.sentences import FROM_NOW, stacks
from coldopen.games.hangover.state import (
    AFTERMATH,
    BLACKOUT,
    MOST_CHIPS,
    MOST_PLAYERS,
    Element,
    Hand,
    Mode,
    Move,
    State,
    Telling,
)
from coldopen.words import count, name_of, quote


class WrapUp(Move, id="wrap_up", by=By.TABLE):
    def offers(self) -> Iterator[Offer]:
        state, last = self.state, "This is its last round already."
        if state.step == "between" and state.round > 1:
            detail = "Its other rounds are not played."
            yield override(self.id, "Wrap this phase up now", detail=detail, ordinary=True)
        elif state.step == "between" or isinstance(state.stage, Hand | Telling):
            detail, done = "This round is its last.", state.round == state.last_round
            yield override(
                self.id,
                "Wrap this phase up",
                detail=detail,
                blocked=last * done or None,
                ordinary=True,
            )

    def preview(self) -> Preview:
        state = self.state
        if state.phase == AFTERMATH:
            return Preview(
                lines=(f"M’s task is to be done by then: {quote(state.premise['task'].text)}",)
            )
        if state.phase != BLACKOUT or not (unexplained := clues.still_open(state)):
            return Preview()
        lines = (f"Still open: {elements.words(state.elements[clue])}" for clue in unexplained)
        warning = f"Nothing explains {count(len(unexplained), 'clue')} yet. You may wrap up anyway."
        return Preview(lines=tuple(lines), warnings=(warning,))

    def play(self) -> None:
        self.game.say("wraps_up", phase=self.state.phase)
        self.state.wrapping_up = True
        if self.state.step == "between" and self.state.round > 1:
            self.state.round -= 1
            rounds.end_phase(self.game)


class SetChips(Move, id="set_chips", by=By.TABLE):
    seat: int
    chips: int

    def offers(self) -> Iterator[Offer]:
        usual, detail = self.game.options.stack, "Chips that are in the pot stay there."
        chips = Amount(name="chips", label="Chips", least=0, most=MOST_CHIPS, default=usual)
        whose = seat_pick(self.state.seats)
        if not self.state.real_chips:
            yield override(self.id, "Correct a player’s chips", whose, chips, detail=detail)

    def preview(self) -> Preview:
        now = count(self.state.stacks[self.seat], "chip")
        return Preview(lines=(f"{name_of(self.seat)} has {now} now.",))

    def play(self) -> None:
        state, before = self.state, self.state.stacks[self.seat]
        state.stacks[self.seat] = self.chips
        state.bank += self.chips - before
        moved, player = abs(self.chips - before), name_of(self.seat)
        self.game.pay("chips_corrected", moved, player=player, before=before, now=self.chips)
        if state.step == "betting":
            Betting(self.game).resume()


class SitOut(seating.SitOut[State, Options, HangoverPack], id="sit_out"):
    def offers(self) -> Iterator[Offer]:
        state, detail = (
            self.state,
            "They keep their chips. If 007 must go, hand that seat to someone else.",
        )
        blocked = too_soon(state) or (
            "The game needs two players." if len(state.others) < 2 else None
        )
        yield self.offer("Let a player sit out", detail, state.others, blocked)

    def play(self) -> None:
        super().play()
        if self.state.button == self.seat:
            self.state.button = self.state.left_of(self.seat)[0]


class SitIn(seating.ComeBack[State, Options, HangoverPack], id="sit_in"):
    def offers(self) -> Iterator[Offer]:
        detail = "They are dealt into the next hand."
        if self.state.away:
            yield self.offer("Bring a player back", detail, self.state.away, too_soon(self.state))


class Join(seating.Join[State, Options, HangoverPack], id="join"):
    def offers(self) -> Iterator[Offer]:
        detail = f"They sit on 007’s right, with {count(self.game.options.stack, 'chip')}."
        full = "All ten seats are taken. Hand one to the newcomer instead."
        no_room = full if len(self.state.seats) == MOST_PLAYERS else None
        yield self.offer("Add a player", detail, no_room, too_soon(self.state))

    def play(self) -> None:
        super().play()
        self.state.stacks.append(self.game.options.stack)
        self.state.bank += self.game.options.stack


@reused
def _character(index: int, element: Element, name: str) -> Choice:
    return Choice(name=str(index + 1), label=name, detail=quote(element.text))


class Reassign(Move, id="reassign", by=By.TABLE):
    element: elements.Numbered
    owner: int | Literal["nobody"]

    def offers(self) -> Iterator[Offer]:
        state, told = self.state, self.state.elements
        cast = elements.cast_names(state).items()
        if names := tuple(_character(n, told[n], name) for n, name in cast if not told[n].fallen):
            owners = (Choice(name="nobody", label="Nobody"), *seat_pick(state.seats).choices)
            yield override(
                self.id,
                "Change whose a character is",
                Pick(name="element", label="Character", choices=names),
                Pick.first("owner", "Belongs to", owners),
                detail="Only its player says what a claimed character does.",
            )

    def play(self) -> None:
        elements.claim(self.game, self.element, None if self.owner == "nobody" else self.owner)


_LABELS: Final[dict[Mode, str]] = {
    "dealt": "Let the app deal",
    "cards": "Play with real cards",
    "chips": "Play with real cards and chips",
}


class ChangeMode(Move, id="play_with:{mode}", by=By.TABLE):
    """Whose cards and chips the table plays with, which it may change between hands."""

    mode: Mode

    def offers(self) -> Iterator[Offer]:
        state, counts, more = self.state, list[Amount](), ""
        blocked = too_soon(state)
        if state.real_chips and not blocked:
            more = " Count each player’s real chips, or keep the last stacks that the app knew."
            counts = [
                Amount(name=f"chips_{n}", label=name_of(n), least=0, most=most, default=chips)
                for n, chips in enumerate(state.stacks)
                for most in [max(chips, MOST_CHIPS)]
            ]
        for mode, label in _LABELS.items():
            if mode != state.mode:
                detail = FROM_NOW[mode] + more
                yield override(
                    self.id_for(mode), label, *counts, detail=detail, blocked=blocked, ordinary=True
                )

    def preview(self) -> Preview:
        if self.state.real_chips:
            return Preview()
        what = "Hand out real chips to match" if self.mode == "chips" else "The stacks carry on"
        held = stacks(tuple(map(name_of, self.state.seats)), self.state.stacks)
        return Preview(lines=(f"{what}: {held}.",))

    def play(self) -> None:
        state = self.state
        if state.real_chips:
            state.stacks = [self.game.answers[f"chips_{seat}"] for seat in state.seats]
            state.bank = sum(state.stacks)
        state.mode = self.mode
        players = tuple(map(name_of, state.seats))
        self.game.say("mode", mode=self.mode, players=players, chips=tuple(state.stacks))
