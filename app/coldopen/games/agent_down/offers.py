"""What each seat may do in Agent Down."""

from collections.abc import Iterator

from coldopen.engine.offers import Choice, Group, Offer, Pick
from coldopen.engine.overrides import seat_pick
from coldopen.games.agent_down.fate import spare_card
from coldopen.games.agent_down.state import AGENT, DEALER, Memory, Showdown, State, Waiting
from coldopen.games.agent_down.themes import meaning
from coldopen.pieces.poker import best_hand
from coldopen.words import Who, name_of, sentence


def actor(state: State) -> int | None:
    """The one seat whose move it is."""
    match state.stage:
        case Waiting(name="limbo" | "between" | "tie"):
            return DEALER
        case Memory(name="widow", player=player):
            return player
        case Showdown(name="closed"):
            return None
        case Showdown(name="showdown" | "fate", holder=holder):
            return holder
    return AGENT


def offers_to(state: State, who: Who) -> list[Offer]:
    if who is None:
        return [] if state.stage.name in ("fate", "closed") else [_correction(state)]
    return list(_moves(state)) if who == actor(state) else []


def _moves(state: State) -> Iterator[Offer]:
    match state.stage:
        case Waiting(name="death"):
            yield Offer(
                id="fall", label="The Agent is down", detail="Once it has been told.", primary=True
            )
        case Waiting(name="limbo" | "between"):
            label = f"Deal memory {state.round + 1}"
            yield Offer(id="deal", label=label, primary=True, target="deck")
        case Waiting(name="images"):
            for seat in state.memory_players:
                label = f"Follow {name_of(seat)}"
                detail = f"Play out the scene behind {name_of(seat)}’s image."
                yield Offer(id=f"follow:{seat}", label=label, detail=detail, target=f"seat:{seat}")
        case Memory(name="scene", player=player):
            yield from _outcomes(state, player)
        case Memory(name="outcome", player=player):
            label = f"Take the {state.memories[player].name}"
            yield Offer(id="take", label=label, primary=True, target=f"seat:{player}")
        case Memory(name="widow"):
            yield _widow_choice(state)
        case Waiting(name="tie"):
            for seat in state.richest:
                label = f"{name_of(seat)} holds the Widow"
                yield Offer(id=f"appoint:{seat}", label=label, target=f"seat:{seat}")
        case Showdown(name="discard"):
            yield _last_discard(state)
        case Showdown(name="showdown"):
            yield Offer(id="turn", label="Turn a card", primary=True, target="widow")
            yield Offer(id="turn_all", label="Turn them all")
        case Showdown(name="fate"):
            detail = "The journal stays open afterwards."
            yield Offer(id="close", label="Close the file", detail=detail, primary=True)


def _outcomes(state: State, player: int) -> Iterator[Offer]:
    yield Offer(
        id="pay",
        label="Pay a chip: grow as a spy",
        detail=f"{name_of(player)} gets the chip, and {name_of(AGENT)} tells the outcome.",
        blocked=None if state.chips[AGENT] else "The Agent has no chip left to pay.",
        target="chips",
    )
    yield Offer(
        id="keep",
        label="Keep it: fail as a person",
        detail=f"{name_of(AGENT)} keeps the chip, and {name_of(player)} tells the outcome.",
    )


def _widow_choice(state: State) -> Offer:
    # Sorted, so that the order says nothing of who held what in a blind game.
    cards = sorted(state.memories.values(), key=lambda card: (card.rank, card.suit))
    choices = tuple(Choice(name=c, label=c.name, detail=meaning(c), card=c) for c in cards)
    return Offer(
        id="widow",
        label="Put it in the Widow",
        detail="The Agent lives only by beating the Widow’s five cards at poker. "
        "The cards that you leave are discarded unseen.",
        inputs=(Pick(name="card", label="Which card goes in the Widow?", choices=choices),),
        secret=True,
        group=Group(id="widow", label="Choose a card for the Widow"),
        primary=True,
        target="widow",
    )


def _last_discard(state: State) -> Offer:
    cards = state.cards
    choices = tuple(
        Choice(
            name=card,
            label=card.name,
            detail=sentence(f"leaves {best_hand(c for c in cards if c != card).name}"),
            card=card,
        )
        for card in cards
    )
    return Offer(
        id="discard",
        label="Discard it and show the hand",
        confirm="Discard it",
        detail="The card marked at first leaves your best hand, but you may discard any.",
        inputs=(
            Pick(name="card", label="Which card goes?", choices=choices, default=spare_card(cards)),
        ),
        secret=True,
        group=Group(id="discard", label="Discard one card"),
        primary=True,
        target="hand",
    )


def _correction(state: State) -> Offer:
    givers = [seat for seat in state.seats if state.chips[seat]]
    return Offer(
        id="move_chip",
        label="Move a chip",
        detail="Put right a chip that went to the wrong player.",
        kind="override",
        inputs=(seat_pick(givers, "From", "giver"), seat_pick(state.seats, "To", "taker")),
    )
