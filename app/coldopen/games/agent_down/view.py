"""What one viewer knows of an Agent Down table."""

from functools import cache

from coldopen.engine.model import Frozen
from coldopen.engine.views import Outline, Panel, Quote, SeatView, View, players
from coldopen.games.agent_down import themes
from coldopen.games.agent_down.fate import fate_of, has_fewest
from coldopen.games.agent_down.memories import chosen_in_the_open
from coldopen.games.agent_down.state import (
    AGENT,
    DEALER,
    ROUNDS,
    Context,
    Memory,
    Showdown,
    Waiting,
    given_name,
    the_agent,
)
from coldopen.games.agent_down.themes import PROMPTS, moment
from coldopen.pieces.cards import UNSEEN, Card
from coldopen.pieces.poker import hand_so_far
from coldopen.words import Who, count, name_of, sentence


class Held(Frozen):
    """A card, known by the round and seat it was dealt to. Face down, it has no `card`."""

    round: int
    seat: int
    card: Card | None
    theme: str = ""
    period: str = ""


class AgentDownView(View):
    step: str
    agent: str
    """The character's name, or "the Agent"."""
    real: bool
    """The table has its own deck, so nobody can peek at a face-down card here."""
    round: int
    chips: tuple[int, ...]
    hand: tuple[Held, ...]
    memories: tuple[Held, ...]
    widow: tuple[Card | None, ...]
    followed: int | None = None
    open_choice: bool
    """The Widow's cards are picked on the table, with no curtain."""
    choosing: bool
    """One is being picked so now."""
    holder: int | None = None
    fewest: bool
    hand_name: str = ""
    widow_name: str = ""
    winning: tuple[Card, ...] = ()
    """The cards that make the better hand, once both are shown."""
    lives: bool | None = None


class Viewer:
    def __init__(self, game: Context, who: Who) -> None:
        self.game, self.state, self.who = game, game.state, who
        stage = game.state.stage
        self.followed = stage.player if isinstance(stage, Memory) else None
        self.showdown = stage if isinstance(stage, Showdown) else None
        self.hand_shown = self.showdown is not None and stage.name not in ("secret", "discard")
        self.fate = fate_of(game.state)

    def view(self) -> AgentDownView:
        state = self.state
        hand, memories, widow = self.hand(self.who), self.memories(self.who), self.widow()
        turned = [card for card in widow if card]
        return AgentDownView(
            progress=(state.round, ROUNDS),
            seats=tuple(map(self.seat, state.seats)),
            panels=self.panels(),
            secrets=self.secrets(),
            step=state.stage.name,
            agent=the_agent(self.game),
            real=self.game.options.real_cards,
            round=state.round,
            chips=tuple(state.chips),
            hand=hand,
            memories=memories,
            widow=widow,
            followed=self.followed,
            open_choice=chosen_in_the_open(self.game),
            choosing=chosen_in_the_open(self.game) and self.followed is not None and state.taken,
            holder=self.showdown.holder if self.showdown else None,
            fewest=self.fate.value[1] if self.fate else has_fewest(self.game),
            hand_name=sentence(hand_so_far(state.cards).name) if self.hand_shown else "",
            widow_name=sentence(hand_so_far(turned).name) if turned else "",
            winning=self.winning(),
            lives=self.fate.lives if self.fate else None,
        )

    def hand(self, who: Who) -> tuple[Held, ...]:
        known = self.hand_shown or who == AGENT or self.game.options.real_cards
        return tuple(
            held_as(t.round, t.seat, t.card if t.round or known else None) for t in self.state.hand
        )

    def memories(self, who: Who) -> tuple[Held, ...]:
        state = self.state
        choosing = state.stage.name == "widow" and who == self.followed
        face_up = choosing or not self.game.options.blind_memories
        return tuple(
            held_as(state.round, seat, card if face_up or seat in (who, self.followed) else None)
            for seat, card in state.memories.items()
        )

    def widow(self) -> tuple[Card | None, ...]:
        turned = self.showdown.turned if self.showdown else 0
        return tuple(card if n < turned else None for n, card in enumerate(self.state.widow))

    def winning(self) -> tuple[Card, ...]:
        if not self.fate:
            return ()
        hand = hand_so_far(self.state.cards if self.fate.lives else self.state.widow)
        return hand.cards[: hand.making]

    def seat(self, seat: int) -> SeatView:
        return SeatView(
            name=name_of(seat),
            role={AGENT: given_name(self.game) or "Agent", DEALER: "Dealer"}.get(seat, ""),
            status=count(self.state.chips[seat], "chip"),
            has_secret=bool(self.unshown(seat)),
            ideas=self.ideas(seat),
        )

    def ideas(self, seat: int) -> tuple[str, ...]:
        known = {held.seat: held.card for held in self.memories(self.who)}
        match self.state.stage:
            case Waiting(name="images"):
                if self.state.memories.get(seat) == UNSEEN:
                    return PROMPTS.ideas("unseen")
                card = known.get(seat)
                return PROMPTS.ideas(moment(card)) if card else ()
            case Memory(name="scene", player=player):
                return PROMPTS.ideas(moment(self.state.memories[player])) + PROMPTS.ideas("scene")
            case Memory(name="outcome", paid=paid):
                return PROMPTS.ideas("growth" if paid else "failing")
            case Waiting(name="death" | "limbo" as name):
                return PROMPTS.ideas(name)
        return PROMPTS.ideas(self.fate.name.lower()) if self.fate else ()

    def unshown(self, seat: int) -> list[Held]:
        """The cards that this seat may see and the table may not."""
        public = {*self.hand(None), *self.memories(None)}
        return [held for held in (*self.hand(seat), *self.memories(seat)) if held not in public]

    def secrets(self) -> tuple[Panel, ...]:
        cards = [] if self.who is None else [h.card for h in self.unshown(self.who) if h.card]
        if not cards:
            return ()
        if self.who == AGENT:
            so_far = f"Your best so far: {hand_so_far(self.state.cards).name}."
            return (Panel(title="Your secret card", cards=tuple(cards), lines=(so_far,)),)
        if len(cards) > 1:
            return (Panel(title="The cards left over", cards=tuple(cards)),)
        lines = (f"{themes.meaning(cards[0])}.", *PROMPTS.ideas(moment(cards[0]))[:2])
        return (Panel(title="Your card", cards=tuple(cards), lines=lines),)

    def panels(self) -> tuple[Panel, ...]:
        shuffled = self.state.step == "widow"
        memories = (
            Panel(
                title=f"{name_of(held.seat)}’s card",
                cards=(held.card,),
                lines=(f"{held.theme} {held.period}",) if held.card else (),
                quote=None if shuffled else Quote(seat=held.seat, step="images"),
            )
            for held in self.memories(None)
        )
        held, against = tuple(h.card for h in self.hand(None)), self.widow()
        if self.showdown:
            held, against = _best_first(held), _best_first(against)
        hand = Panel(title=f"{sentence(the_agent(self.game))}’s hand", cards=held)
        widow = [Panel(title="The Widow", cards=against)] if against else []
        unread = self.state.step == "images" and UNSEEN in self.state.memories.values()
        key = [Panel(title="What a card means", lines=themes.KEY)] if unread else []
        return (*key, *memories, hand, *widow)


def _best_first(cards: tuple[Card | None, ...]) -> tuple[Card | None, ...]:
    """Only once all are face up, or their order would give the others away."""
    known = [card for card in cards if card and card != UNSEEN]
    best = hand_so_far(known).cards if known and len(known) == len(cards) else ()
    return (*best, *(card for card in cards if card not in best))


@cache
def held_as(round_: int, seat: int, card: Card | None) -> Held:
    if card is None or card == UNSEEN:
        return Held(round=round_, seat=seat, card=None)
    theme, period = themes.theme(card), themes.period(card).value
    return Held(round=round_, seat=seat, card=card, theme=theme, period=period)


def outline(view: AgentDownView) -> Outline:
    memories = (
        f"Memory {held.round}, with {name_of(held.seat)}: {held.theme.lower()} {held.period}"
        for held in view.hand
        if held.round and held.card
    )
    chips = f"{sentence(view.agent)} has {count(view.chips[AGENT], 'chip')} left"
    return Outline(cast=players(view), standing=(chips, *memories))
