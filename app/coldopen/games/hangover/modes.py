"""Whose cards and chips the table plays with, which it may change between hands."""

from collections.abc import Iterator
from typing import Final

from coldopen.engine.moves import By
from coldopen.engine.offers import Amount, Offer, Preview
from coldopen.engine.overrides import override
from coldopen.games.hangover.rounds import too_soon
from coldopen.games.hangover.sentences import FROM_NOW, stacks
from coldopen.games.hangover.state import MOST_CHIPS, Mode, Move
from coldopen.words import name_of

_LABELS: Final[dict[Mode, str]] = {
    "dealt": "Let the app deal",
    "cards": "Play with real cards",
    "chips": "Play with real cards and chips",
}


class ChangeMode(Move, id="play_with:{mode}", by=By.TABLE):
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
                yield override(self.id_for(mode), label, *counts, detail=detail, blocked=blocked)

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
