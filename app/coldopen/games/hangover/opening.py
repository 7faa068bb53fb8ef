"""The set-up scenes: the phases' lengths, the holiday and M's call."""

from collections.abc import Iterator, Sequence
from typing import Final

from coldopen.engine.chance import Draw
from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Group, Offer, Pick, public_words
from coldopen.games.hangover import options
from coldopen.games.hangover.pack import ENTRY_LENGTH, RANKS, row_of
from coldopen.games.hangover.ranking import name_place
from coldopen.games.hangover.rounds import PROLOGUE, onward
from coldopen.games.hangover.state import (
    BLACKOUT,
    FACTS,
    HOLIDAY,
    Contest,
    Context,
    Fact,
    Move,
    State,
    Waiting,
)
from coldopen.pieces.cards import DECK, Card
from coldopen.words import STRUCK, TextId, name_of, quote

_SETTLING: Final = ("holiday", "task")


def start(game: Context) -> None:
    game.open_scene("holiday", (PROLOGUE, 0))
    if game.options.holiday_rounds:
        _set_length(game, game.options.holiday_rounds)


def _set_length(game: Context, rounds: int) -> None:
    state = game.state
    state.rounds.append(rounds)
    if len(state.rounds) == 1 and game.options.blackout_rounds:
        state.rounds.append(game.options.blackout_rounds)
    if len(state.rounds) == 1:
        state.stage = Waiting(name="blackout_length")
        return
    state.rounds = options.phase_lengths(state.rounds[HOLIDAY], state.rounds[BLACKOUT])
    state.stage = Waiting(name="holiday")
    game.say("rounds", rounds=tuple(state.rounds))


def _draw(game: Context, purpose: str, wanted: Sequence[Card] = DECK) -> Card:
    drawn = {*game.state.length_cards.values(), *(f.card for f in game.state.premise.values())}
    left = [card for card in DECK if card not in drawn]
    return game.answer(Draw([card for card in left if card in wanted] or left, 1, (purpose,)))[0]


def durations(game: Context) -> dict[int, str]:
    """How long the whole story would take, for each length of blackout."""
    first, players = game.state.rounds[HOLIDAY], len(game.state.playing)
    in_all = {rounds: sum(options.phase_lengths(first, rounds)) for rounds in options.BLACKOUTS}
    return {rounds: game.options.duration(total, players) for rounds, total in in_all.items()}


class ChooseLength(Move, id="length:{rounds}", at="blackout_length"):
    rounds: int

    def offers(self) -> Iterator[Offer]:
        for rounds, time in durations(self.game).items():
            yield Offer(
                id=self.id_for(rounds),
                label=f"{rounds} rounds",
                cost=f"{time} in all",
                primary=rounds == options.USUAL_BLACKOUT,
                place="table",
                target=self.id_for(rounds),
            )

    def play(self) -> None:
        _set_length(self.game, self.rounds)


class DrawLength(Move, id="draw_length", at=("length", "blackout_length")):
    def offers(self) -> Iterator[Offer]:
        offer = onward(self.id, "Draw a card", "Its suit gives 2 to 5 rounds", "deck")
        yield _app_draw(self, offer.model_copy(update={"primary": not self.state.rounds}))

    def play(self) -> None:
        length_from(self.game, _draw(self.game, f"length {len(self.state.rounds)}"))


def _app_draw(move: Move, offer: Offer) -> Offer:
    second_best = {"label": "Let the app draw", "primary": False, "target": ""}
    return offer.model_copy(update=second_best) if move.state.real_cards else offer


def length_from(game: Context, card: Card) -> None:
    phase = len(game.state.rounds)
    game.state.length_cards[phase] = card
    rounds = options.ROUNDS_BY_SUIT[card.suit]
    game.show("length_drawn", card, rounds=rounds, phase=phase)
    _set_length(game, rounds)


def next_fact(state: State) -> str:
    return next(name for name in FACTS if name not in state.premise)


def settle(game: Context, text: TextId, card: Card | None = None) -> None:
    name = next_fact(game.state)
    game.state.premise[name] = Fact(text=text, card=card)
    game.narrate("fact", fact=name, words=quote(text))
    if name in ("transport", "task"):
        game.state.stage = Waiting(name="packing" if name == "transport" else "call")


def settle_from_pack(game: Context, row: int, card: Card | None = None) -> None:
    name = next_fact(game.state)
    text = game.from_pack("tables", name, row)
    assert text
    settle(game, text, card)
    if name == "destination" and (place := game.pack.place_of(row)) is not None:
        fact = game.state.premise[name]
        fact.name = game.from_pack("places", place, "name")
        fact.picture = game.pack.places[place].picture


class DrawFact(Move, id="draw", at=_SETTLING):
    def offers(self) -> Iterator[Offer]:
        name = next_fact(self.state)
        offer = onward(self.id, f"Draw the {name}", target="deck")
        yield _app_draw(self, offer.model_copy(update={"about": name}))

    def play(self) -> None:
        name = next_fact(self.state)
        unstruck = [card for card in DECK if self.game.pack.entry(name, card) != STRUCK]
        card = _draw(self.game, name, unstruck)
        settle_from_pack(self.game, row_of(card), card)


def _own_choice(state: State) -> Group | None:
    """A real deck brings its own controls, so these two share a button."""
    return Group(id="own", label="Choose or write") if state.real_cards else None


class ChooseFact(Move, id="choose", at=_SETTLING):
    entry: str

    def offers(self) -> Iterator[Offer]:
        name = next_fact(self.state)
        ranked = zip(RANKS, self.game.pack.table(name), strict=True)
        choices = tuple(Choice(name=n, label=entry, target=f"entry:{n}") for n, entry in ranked)
        yield Offer(
            id=self.id,
            about=name,
            label="Choose one",
            confirm="Settle it",
            inputs=(Pick(name="entry", label=FACTS[name], choices=choices),),
            group=_own_choice(self.state),
            target=f"fact:{name}",
        )

    def play(self) -> None:
        settle_from_pack(self.game, RANKS.index(self.entry))


class WriteFact(Move, id="write", at=_SETTLING):
    words: TextId

    def offers(self) -> Iterator[Offer]:
        name = next_fact(self.state)
        example = self.game.pack.table(name)[0]
        own = (public_words("words", FACTS[name], ENTRY_LENGTH, example, required=True),)
        yield Offer(
            id=self.id,
            about=name,
            label="Write your own",
            confirm="Settle it",
            inputs=own,
            group=_own_choice(self.state),
        )

    def play(self) -> None:
        settle(self.game, self.words)


class Ring(Move, id="ring", at="packing"):
    def offers(self) -> Iterator[Offer]:
        yield onward(self.id, "The phone rings")

    def play(self) -> None:
        self.game.open_scene("call", (PROLOGUE, 1))
        self.state.stage = Waiting(name="part")
        if len(self.state.others) == 1:
            appoint(self.game, Contest(name="task"), self.state.others[0])


class Appoint(Move, id="appoint:{seat}", at="part", by=By.TABLE):
    seat: int

    def offers(self) -> Iterator[Offer]:
        group = None if self.state.real_cards else Group(id=self.id, label="Just agree")
        place = "bar" if group else name_place(len(self.state.others))
        for seat in self.state.others:
            label = f"{name_of(seat)} plays M"
            name, target = self.id_for(seat), f"seat:{seat}"
            yield Offer(id=name, label=label, group=group, place=place, target=target)

    def play(self) -> None:
        appoint(self.game, Contest(name="task"), self.seat)


def appoint(game: Context, stage: Contest, seat: int) -> None:
    game.state.m, game.state.stage = seat, stage
    stage.name, stage.waiting = "task", [seat]
    game.say("plays_m", player=name_of(seat))
