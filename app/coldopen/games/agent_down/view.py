"""What one viewer knows of an Agent Down table."""

from coldopen.engine.model import Frozen
from coldopen.engine.views import Panel, SeatView, View
from coldopen.games.agent_down import themes
from coldopen.games.agent_down.fate import Fate, fate_of, has_fewest
from coldopen.games.agent_down.moves import verdict
from coldopen.games.agent_down.offers import actor
from coldopen.games.agent_down.state import (
    AGENT,
    DEALER,
    ROUNDS,
    Memory,
    Options,
    Showdown,
    State,
    Waiting,
)
from coldopen.pieces.cards import Card
from coldopen.pieces.poker import hand_so_far
from coldopen.words import Who, count, listed, name_of, sentence


class Held(Frozen):
    """A card, known by the round and seat it was dealt to. Face down, it has no `card`."""

    round: int
    seat: int
    card: Card | None
    theme: str = ""
    period: str = ""


class AgentDownView(View):
    step: str
    round: int
    chips: tuple[int, ...]
    hand: tuple[Held, ...]
    memories: tuple[Held, ...]
    widow: tuple[Card | None, ...]
    followed: int | None = None
    holder: int | None = None
    fewest: bool
    hand_name: str = ""
    widow_name: str = ""
    winning: tuple[Card, ...] = ()
    """The cards that make the better hand, once both are shown."""
    lives: bool | None = None


class Viewer:
    def __init__(self, state: State, options: Options, who: Who) -> None:
        self.state = state
        self.options = options
        self.who = who
        stage = state.stage
        self.followed = stage.player if isinstance(stage, Memory) else None
        self.showdown = stage if isinstance(stage, Showdown) else None
        self.hand_shown = self.showdown is not None and stage.name != "discard"
        self.fate = fate_of(state, options) if stage.name in ("fate", "closed") else None

    def view(self) -> AgentDownView:
        state, acting = self.state, actor(self.state)
        cue, hint, topic, speaker = self.cue()
        hand, memories, widow = self.hand(self.who), self.memories(self.who), self.widow()
        turned = [card for card in widow if card]
        return AgentDownView(
            stage=self.stage(),
            progress=(state.round, ROUNDS),
            cue=cue,
            hint=hint,
            topic=topic,
            acting=() if acting is None else (acting,),
            speaker=speaker,
            next_speakers=self.next_speakers(),
            seats=tuple(map(self.seat, state.seats)),
            panels=self.panels(),
            secrets=self.secrets(),
            step=state.stage.name,
            round=state.round,
            chips=tuple(state.chips),
            hand=hand,
            memories=memories,
            widow=widow,
            followed=self.followed,
            holder=self.showdown.holder if self.showdown else None,
            fewest=has_fewest(state.chips, self.options),
            hand_name=sentence(hand_so_far(state.cards).name) if self.hand_shown else "",
            widow_name=sentence(hand_so_far(turned).name) if turned else "",
            winning=self.winning(),
            lives=self.fate.lives if self.fate else None,
        )

    def next_speakers(self) -> tuple[int, ...]:
        match self.state.stage:
            case Waiting(name="images"):
                return tuple(self.state.memory_players[1:])
            case Memory(name="scene", player=player):
                return (player,)
        return ()

    def hand(self, who: Who) -> tuple[Held, ...]:
        known = self.hand_shown or who == AGENT
        return tuple(
            _held(t.round, t.seat, t.card if t.round or known else None) for t in self.state.hand
        )

    def memories(self, who: Who) -> tuple[Held, ...]:
        state = self.state
        choosing = state.stage.name == "widow" and who == self.followed
        face_up = choosing or not self.options.blind_memories
        return tuple(
            _held(state.round, seat, card if face_up or seat in (who, self.followed) else None)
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

    def stage(self) -> str:
        named = {"death": "The death", "limbo": "Limbo", "fate": "The fate", "closed": "The end"}
        if self.state.stage.name in named:
            return named[self.state.stage.name]
        if self.showdown or self.state.stage.name == "tie":
            return "The showdown"
        return f"Memory {self.state.round} of {ROUNDS}"

    def cue(self) -> tuple[str, str, str, int | None]:
        """The cue, its hint, the help topic and the likely speaker."""
        state, agent, dealer = self.state, name_of(AGENT), name_of(DEALER)
        match state.stage:
            case Waiting(name="death"):
                hint = "On a mission, by the enemy’s hand or a friend’s. Keep it short and vivid."
                return f"{agent}, tell how the Agent dies", hint, "death", AGENT
            case Waiting(name="limbo"):
                hint = "A place made of the Agent’s regrets, like the titles of a spy film."
                return f"{dealer}, tell the Agent’s fall into limbo", hint, "death", DEALER
            case Waiting(name="images"):
                first = state.memory_players[0]
                hint = f"Each memory describes an image from their card, {name_of(first)} first."
                return f"Hear the images. {agent}, which pulls you in?", hint, "images", first
            case Memory(name="scene", player=player):
                hint = f"Make it a turning point. Then {agent} decides who tells how it ends."
                return f"{agent} and {name_of(player)}, play the scene", hint, "scene", AGENT
            case Memory(name="outcome", paid=True):
                hint = "Then take the card: it joins the hand that the Agent’s life depends on."
                return f"{agent}, tell how it made you a better spy", hint, "scene", AGENT
            case Memory(name="outcome", player=player):
                cue = f"{name_of(player)}, tell how the Agent failed as a person"
                return cue, f"Then {agent} takes the card.", "scene", player
            case Memory(name="widow", player=player):
                cue = f"{name_of(player)}, choose a card for the Widow"
                return cue, "It is the hand that the Agent must beat to live.", "widow", player
            case Waiting(name="between"):
                lone = len(state.memory_players) == 2
                hint = "One card was left over, so it went in the Widow." if lone else ""
                return f"{dealer}, deal the next memories", hint, "images", DEALER
            case Showdown(name="discard", holder=holder):
                hint = f"The other five must beat the Widow, which {name_of(holder)} holds."
                return f"{agent}, discard one of your six cards", hint, "showdown", AGENT
            case Showdown(name="showdown", holder=holder):
                hint = f"To live, the Agent must beat it with {hand_so_far(state.cards).name}."
                return f"{name_of(holder)}, turn over the Widow", hint, "showdown", holder
            case Showdown(name="fate", holder=holder) if self.fate:
                cue = f"{name_of(holder)}, tell the ending: {_TASKS[self.fate]}"
                return cue, verdict(state), "fate", holder
            case Showdown(holder=holder) if self.fate:
                return self.fate.sentence, verdict(state), "fate", holder
        hint = (
            f"The most chips: {listed(map(name_of, state.richest))}. The holder tells the ending."
        )
        return f"{dealer}, choose who holds the Widow", hint, "showdown", DEALER

    def seat(self, seat: int) -> SeatView:
        return SeatView(
            name=name_of(seat),
            role={AGENT: "Agent", DEALER: "Dealer"}.get(seat, ""),
            status=count(self.state.chips[seat], "chip"),
            has_secret=bool(self.unshown(seat)),
            ideas=self.ideas(seat),
        )

    def ideas(self, seat: int) -> tuple[str, ...]:
        known = {held.seat: held.card for held in self.memories(self.who)}
        match self.state.stage:
            case Waiting(name="images"):
                card = known.get(seat)
                return themes.prompts(card) if card else ()
            case Memory(name="scene", player=player):
                return themes.prompts(self.state.memories[player]) + themes.prompts("scene")
            case Memory(name="outcome", paid=paid):
                return themes.prompts("growth" if paid else "failing")
            case Waiting(name="death" | "limbo" as name):
                return themes.prompts(name)
        return themes.prompts(self.fate.name.lower()) if self.fate else ()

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
        lines = (f"{themes.meaning(cards[0])}.", *themes.prompts(cards[0])[:2])
        return (Panel(title="Your memory", cards=tuple(cards), lines=lines),)

    def panels(self) -> tuple[Panel, ...]:
        memories = (
            Panel(
                title=f"{name_of(held.seat)}’s memory",
                cards=(held.card,),
                lines=(f"{held.theme} {held.period}",) if held.card else (),
            )
            for held in self.memories(None)
        )
        hand = Panel(title="The Agent’s hand", cards=tuple(h.card for h in self.hand(None)))
        widow = [Panel(title="The Widow", cards=self.widow())] if self.state.widow else []
        return (*memories, hand, *widow)


_TASKS = {
    Fate.SUCCESS: "the Agent lives and succeeds",
    Fate.FAILURE: "the Agent lives, but fails",
    Fate.TORMENT: "the Agent dies in torment",
    Fate.AMENDS: "the Agent dies and atones",
}


def _held(round_: int, seat: int, card: Card | None) -> Held:
    if card is None:
        return Held(round=round_, seat=seat, card=None)
    theme, period = themes.theme(card), themes.period(card).value
    return Held(round=round_, seat=seat, card=card, theme=theme, period=period)
