"""The death, and the five rounds of memories."""

from collections.abc import Iterator

from coldopen.engine.chance import Draw
from coldopen.engine.events import ScenePlaced, Tagged
from coldopen.engine.offers import Choice, Group, Offer, Pick
from coldopen.games.agent_down import showdown, themes
from coldopen.games.agent_down.state import (
    AGENT,
    FRAME,
    MEMORIES,
    ROUNDS,
    Context,
    Memory,
    Move,
    Taken,
    Waiting,
    the_agent,
)
from coldopen.pieces.cards import UNSEEN, Card
from coldopen.words import EVERYONE, NOBODY, name_of, only, sentence

_UNPLACED = 99


def start(game: Context) -> None:
    real = game.options.real_cards
    (secret,) = game.answer(Draw(game.state.deck, 1, ("round", 0), real=real))
    game.state.hand.append(Taken(round=0, seat=AGENT, card=secret))
    game.open_scene("death", (FRAME, 0))
    if not real:
        game.show("secret_card", secret, to=only(AGENT))


class Fall(Move, id="fall", at="death"):
    def offers(self) -> Iterator[Offer]:
        label, detail = f"{sentence(the_agent(self.game))} is down", "Once it has been told."
        yield Offer(id=self.id, label=label, detail=detail, primary=True)

    def play(self) -> None:
        self.state.stage = Waiting(name="limbo")
        self.game.open_scene("limbo", (FRAME, 1))


class Deal(Move, id="deal", at=("limbo", "between")):
    def offers(self) -> Iterator[Offer]:
        label = f"Deal memory {self.state.round + 1}"
        if self.state.step == "limbo" or not self._to_be_entered():
            yield Offer(id=self.id, label=label, primary=True, target="deck")

    def play(self) -> None:
        game, state = self.game, self.state
        if self._to_be_entered():
            state.stage = Waiting(name="between")
            return
        count, key = len(state.witnesses), ("round", state.round + 1)
        lay_out(game, game.answer(Draw(state.deck, count, key, real=game.options.real_cards)))

    def _to_be_entered(self) -> bool:
        return self.game.options.real_cards and not self.game.options.blind_memories


def lay_out(game: Context, dealt: list[Card]) -> None:
    state = game.state
    state.round += 1
    state.memories = dict(zip(state.witnesses, dealt, strict=True))
    state.stage = Waiting(name="images")
    order = MEMORIES, _UNPLACED, state.round
    game.open_scene("memory", order, chapter=f"Memory {state.round}", round=state.round)
    if blind := game.options.blind_memories:
        game.say("dealt_blind")
    else:
        game.show("dealt", *dealt, players=tuple(map(name_of, state.memories)))
    for seat, card in state.memories.items():
        if card == UNSEEN:
            continue
        if blind:
            game.show("holds", card, to=only(seat), player=name_of(seat))
        game.emit(Tagged(audience=only(seat) if blind else EVERYONE, seat=seat, card=card))


class Follow(Move, id="follow:{player}", at="images"):
    player: int

    def offers(self) -> Iterator[Offer]:
        for seat in self.state.witnesses:
            label = f"Follow {name_of(seat)}"
            detail = f"Play out the scene behind {name_of(seat)}’s image."
            yield Offer(id=self.id_for(seat), label=label, detail=detail, target=f"seat:{seat}")

    def play(self) -> None:
        if self.state.memories[self.player] == UNSEEN:
            self.state.stage = Memory(name="reveal", player=self.player)
        else:
            begin_scene(self.game, self.player)


def begin_scene(game: Context, player: int) -> None:
    card = game.state.memories[player]
    game.state.stage = Memory(name="scene", player=player)
    hidden = game.options.blind_memories and not game.options.real_cards
    game.say("follows", reveals=hidden, player=name_of(player), card=card)
    place_scene(game, player)


def place_scene(game: Context, player: int) -> None:
    card = game.state.followed[game.state.round] = game.state.memories[player]
    order = MEMORIES, themes.age(card), game.state.round
    game.emit(
        Tagged(audience=EVERYONE, seat=player, card=card),
        ScenePlaced(audience=EVERYONE, subtitle=themes.meaning(card), order=order),
    )


class Pay(Move, id="pay", at="scene"):
    def offers(self) -> Iterator[Offer]:
        player = name_of(self.state.at(Memory).player)
        yield Offer(
            id=self.id,
            label="Pay a chip: grow as a spy",
            detail=f"{player} gets the chip, and {name_of(AGENT)} tells the outcome.",
            blocked=None if self.state.chips[AGENT] else "The Agent has no chip left to pay.",
            target="chips",
        )

    def play(self) -> None:
        memory = self.state.at(Memory)
        memory.name, memory.paid = "outcome", True
        showdown.pass_chip(self.game, AGENT, memory.player, "pays")


class Keep(Move, id="keep", at="scene"):
    def offers(self) -> Iterator[Offer]:
        player = name_of(self.state.at(Memory).player)
        detail = f"{name_of(AGENT)} keeps the chip, and {player} tells the outcome."
        yield Offer(id=self.id, label="Keep it: fail as a person", detail=detail)

    def play(self) -> None:
        memory = self.state.at(Memory)
        memory.name = "outcome"
        self.game.say("keeps_chip", player=name_of(memory.player))


def chosen_in_the_open(game: Context) -> bool:
    """The Widow's card is picked here from spares that all can see. Only the pick is a secret."""
    options = game.options
    return len(game.state.witnesses) > 2 and not (options.real_cards or options.blind_memories)


class Take(Move, id="take", at="outcome"):
    """Where a card for the Widow is chosen in the open, that choice is what ends the outcome."""

    def offers(self) -> Iterator[Offer]:
        state, options, player = self.state, self.game.options, self.state.at(Memory).player
        if not state.taken:
            yield Offer(
                id=self.id,
                label=f"Take the {state.memories[player].name}",
                primary=True,
                hands_over=options.blind_memories
                and not options.real_cards
                and len(state.memories) > 2,
                target=f"seat:{player}",
            )

    def forced(self) -> bool:
        return chosen_in_the_open(self.game)

    def play(self) -> None:
        game, state, player = self.game, self.state, self.state.at(Memory).player
        card = state.memories.pop(player)
        state.hand.append(Taken(round=state.round, seat=player, card=card))
        game.show("takes", card)
        if chosen_in_the_open(game):
            return
        state.stage = Memory(name="widow", player=player)
        left = sorted(state.memories.values())
        if len(left) == 1:
            game.say("one_left")
        if game.options.real_cards:
            _feed_widow_unseen(game, player, left)
            return
        if game.options.blind_memories:
            game.show("sees_the_rest", *left, to=only(player), player=name_of(player))
        if len(left) == 1:
            _feed_widow(game, left[0])


class FeedWidow(Move, id="widow", at=("outcome", "widow")):
    card: Card

    def offers(self) -> Iterator[Offer]:
        if not self.state.taken:
            return
        spares, face_up = self.state.memories, chosen_in_the_open(self.game)
        places = {card: f"spare:{seat}" * face_up for seat, card in spares.items()}
        # Sorted, so that the order says nothing of who held what in a blind game.
        among = tuple(
            Choice(name=c, label=c.name, detail=themes.meaning(c), card=c, target=places[c])
            for c in sorted(places, key=lambda card: (card.rank, card.suit))
        )
        pick = Pick(
            name="card", label="Which card goes in the Widow?", choices=among, sends=face_up
        )
        button = "Choose behind the curtain" if face_up else "Choose a card for the Widow"
        yield Offer(
            id=self.id,
            label="Put it in the Widow",
            detail="The Agent lives only by beating the Widow’s five cards at poker. "
            "The cards that you leave are discarded unseen.",
            inputs=(pick,),
            secret=True,
            group=Group(id=self.id, label=button),
            primary=not face_up,
            place="table" if face_up else "bar",
            target="widow",
        )

    def play(self) -> None:
        self.game.say("feeds_widow", player=name_of(self.mover))
        _feed_widow(self.game, self.card)


def _feed_widow(game: Context, card: Card) -> None:
    state = game.state
    if len(state.memories) > 1 or game.options.blind_memories:
        game.show("widow_fed", card, to=NOBODY)
    _end_round(game, card, [other for other in state.memories.values() if other != card])


def _feed_widow_unseen(game: Context, player: int, left: list[Card]) -> None:
    """The next cue asks for it. The app has nothing to learn, so it needs no press."""
    if len(left) > 1:
        game.say("feeds_widow", player=name_of(player))
    if not game.options.blind_memories:
        game.state.spares.append(left)
    _end_round(game, UNSEEN, [UNSEEN] * (len(left) - 1))


def _end_round(game: Context, for_widow: Card, discards: list[Card]) -> None:
    state = game.state
    state.widow.append(for_widow)
    state.discards += discards
    state.memories, state.stage = {}, Waiting(name="between")
    if state.round == ROUNDS:
        showdown.begin(game)
