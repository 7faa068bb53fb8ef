"""The two hands of Blackjack, for the part of M and for the clues, and the clues themselves."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, cast

from coldopen.engine.events import CardsMoved, Told
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Offer, Words
from coldopen.engine.rules import Turn
from coldopen.games.hangover import elements
from coldopen.games.hangover.payout import ordinal
from coldopen.games.hangover.state import WAKING, Contest, Element, Kind, State, Waiting
from coldopen.games.hangover.table import Table
from coldopen.pieces import blackjack
from coldopen.pieces.cards import ACE, Card, labels, rank_name
from coldopen.words import EVERYONE, name_of, sentence

_CLUE_PROMPTS: Final[dict[Kind, tuple[str, str, str]]] = {
    "place": ("The location", "Where does he wake?", "In a lift, between floors"),
    "character": ("A person", "Who is with him?", "A dentist, holding his shoes"),
    "detail": ("An object", "What is on him, or near him?", "Half a chandelier"),
}


def deal(table: Table, turn: Turn) -> None:
    state = table.state
    state.fresh = len(state.elements)
    if len(state.others) == 1:
        state.stage = Contest(name="clues", waiting=state.others)
        return
    hands: dict[int, list[Card]] = {seat: [] for seat in state.others}
    state.stage = Contest(name="blackjack", hands=hands, waiting=state.others)
    for seat in state.others * 2:
        _hit(table, state.stage, seat, turn)
    _pass_on(state, state.stage, turn)


def blackjack_offers(stage: Contest) -> Iterator[Offer]:
    points = blackjack.total(stage.hands[stage.waiting[0]])
    yield Offer(id="hit", label="Hit", detail="Take another card", key="H", target="deck")
    yield Offer(id="stand", label="Stand", detail=f"Stay on {points}", key="S")


def play_blackjack(table: Table, stage: Contest, move: MoveRequest, turn: Turn) -> None:
    if move.verb == "hit":
        _hit(table, stage, stage.waiting[0], turn)
    else:
        del stage.waiting[0]
    _pass_on(table.state, stage, turn)


def _hit(table: Table, stage: Contest, seat: int, turn: Turn) -> None:
    # Nine bust hands come to 270 at most, and a deck holds 340, so it cannot run out.
    dealt = Counter(card for hand in stage.hands.values() for card in hand)
    deck = list((Counter(table.cards) - dealt).elements())
    key = "blackjack", table.state.hands, dealt.total()
    stage.hands[seat].append(deck[turn.chance.below(len(deck), *key)])


def _pass_on(state: State, stage: Contest, turn: Turn) -> None:
    stage.waiting = [s for s in stage.waiting if blackjack.total(stage.hands[s]) < blackjack.BEST]
    if stage.waiting:
        return
    standing = {seat: blackjack.standing(cards) for seat, cards in stage.hands.items()}
    if tied := [seat for seat in standing if list(standing.values()).count(standing[seat]) > 1]:
        ranks = turn.chance.shuffled(range(2, ACE + 1), "cut", state.hands)
        stage.cuts = dict(zip(tied, ranks, strict=False))
    stage.ranking = sorted(standing, key=lambda seat: (standing[seat], -stage.cuts.get(seat, 0)))
    for place, seat in enumerate(stage.ranking, 1):
        cards = tuple(stage.hands[seat])
        line = f"{ordinal(place)}: {name_of(seat)}, {labels(cards)}. {verdict(stage, seat)}."
        turn.emit(CardsMoved(audience=EVERYONE, cards=cards, line=line))
    if state.m is None:
        state.m = stage.ranking[0]
        stage.name, stage.waiting = "task", [state.m]
        turn.say(f"{name_of(state.m)} plays M.")
    else:
        stage.name, stage.waiting = "clues", list(stage.ranking)


def verdict(stage: Contest, seat: int) -> str:
    """A hand's total, and whatever broke a tie."""
    cards = stage.hands[seat]
    said = sentence(blackjack.describe(cards))
    if seat in stage.cuts:
        return f"{said}, cut the {rank_name(stage.cuts[seat])}"
    level = sum(blackjack.total(other) == blackjack.total(cards) for other in stage.hands.values())
    shared = stage.ranking and level > 1 and said != "Blackjack"
    return f"{said} in {len(cards)} cards" if shared else said


def located(state: State) -> bool:
    return any(told.scene == WAKING and told.kind == "place" for told in state.elements)


def clue_offers(state: State, stage: Contest) -> Iterator[Offer]:
    for kind, (label, question, example) in _CLUE_PROMPTS.items():
        blocked = None
        if kind == "place" and located(state):
            blocked = "He can wake in only one place."
        elif kind != "place" and len(stage.waiting) == 1 and not located(state):
            blocked = "Nobody has said where he is, so the last clue must."
        words = Words(
            name="words", label=question, audience=EVERYONE, example=example, passage=True
        )
        yield Offer(
            id=f"clue:{kind}",
            label=label,
            detail=question,
            confirm="Add the clue",
            blocked=blocked,
            inputs=(words, *elements.character_inputs(kind)),
        )


def give_clue(state: State, stage: Contest, move: MoveRequest, turn: Turn) -> None:
    seat, kind, text = stage.waiting.pop(0), cast("Kind", move.subject), move.text("words")
    owner = seat if move.toggle("claim") else None
    state.elements.append(Element(kind, seat, WAKING, text, name=move.text("name"), owner=owner))
    label = f"Clue: {elements.CLUES[kind]}"
    line = "" if text else f"{name_of(seat)} gives a clue: {elements.CLUES[kind]}."
    turn.emit(Told(audience=EVERYONE, seat=seat, text=text, label=label, line=line))
    if owner is not None:
        elements.claim(state, len(state.elements) - 1, owner, turn)
    if not stage.waiting:
        state.stage = Waiting(name="awake")
