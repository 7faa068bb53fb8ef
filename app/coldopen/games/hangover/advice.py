"""What a bot does: passable poker, and a story told from the script."""

from collections.abc import Sequence
from random import Random

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Offer
from coldopen.games.hangover import script
from coldopen.games.hangover.script import Beat
from coldopen.games.hangover.state import BLACKOUT, BOND
from coldopen.games.hangover.view import ElementView, HangoverView
from coldopen.pieces import blackjack
from coldopen.pieces.cards import JACK, Card
from coldopen.pieces.poker import hand_so_far
from coldopen.words import Who

_STANDS_ON = 17
_WEAK, _FAIR, _STRONG = range(3)


def advise(
    view: HangoverView, who: Who, offers: Sequence[Offer], rng: Random
) -> MoveRequest | None:
    open_ids = [offer.id for offer in offers]
    if view.step == "counting":
        blind = view.flood_price
        return MoveRequest(who, "pot", {"chips": blind * rng.randint(3, 10 * len(view.players))})
    if view.step in ("ranking", "placing"):
        return MoveRequest(who, rng.choice([name for name in open_ids if name.startswith("rank:")]))
    if who is not None:
        cards = [card for card in view.players[who].cards if card]
        match view.step:
            case "holiday" | "task":
                return MoveRequest(who, "draw")
            case "blackjack":
                return MoveRequest(who, "hit" if blackjack.total(cards) < _STANDS_ON else "stand")
            case "betting":
                wishes = _wishes(view, cards, view.players[who].chips, rng)
                return MoveRequest(who, next(wish for wish in wishes if wish in open_ids))
            case "clues":
                given = next(scene.size for scene in view.timeline if scene.phase is None)
                beat = script.clue(given)
                return MoveRequest(who, f"clue:{beat.kind}", _words(beat))
            case "telling":
                return _mark(view) or _tell(view, who, open_ids)
            case "weighing":
                return _tell(view, who, open_ids)
    return next((MoveRequest(who, offer.id) for offer in offers if offer.primary), None)


def _mark(view: HangoverView) -> MoveRequest | None:
    """The table marks each clue that the script says the newest element explains."""
    told = view.elements.get(view.current or 0)
    beats = (beat for beat in script.scene(view)[0] if told and beat.text == told.text)
    explained = {script.clue(place).text for beat in beats for place in beat.explains}
    for clue in view.clues:
        if clue.text in explained and view.current not in clue.explained_by:
            return MoveRequest(None, "explain", {"clue": str(clue.number)})
    return None


def _strength(cards: Sequence[Card], board: Sequence[Card]) -> int:
    """How much the hole cards add to what everyone has."""
    if not board:
        paired, pictures = cards[0].rank == cards[1].rank, sum(c.rank >= JACK for c in cards)
        return _STRONG if paired else max(pictures, cards[0].suit == cards[1].suit)
    gain = hand_so_far([*cards, *board]).category - hand_so_far(board).category
    return min(gain, _STRONG)


def _wishes(view: HangoverView, cards: Sequence[Card], chips: int, rng: Random) -> list[str]:
    """Moves in order of liking. A check or a call is always open, so both come last."""
    board = [card for card in view.board if card]
    # A bot cannot pick up real cards, so it imagines some.
    strength, luck = _strength(cards, board) if cards else rng.randrange(3), rng.random()
    wishes = []
    if strength == _STRONG and luck < 0.7:
        wishes = ["bet", "raise"] if luck < 0.35 else ["bet"]
    elif strength == _FAIR and luck < 0.35:
        wishes = ["bet"]
    elif strength == _WEAK:
        if len(view.board) == 3 and luck > 0.4 and chips > 5 * view.flood_price:
            wishes = ["flood:2", "flood:1"]
        elif luck < (0.75 if view.board else 0.2):
            wishes = ["fold"]
    return [*wishes, "check", "call"]


def _words(beat: Beat) -> dict[str, object]:
    return {"words": beat.text} | ({"name": beat.name, "claim": True} if beat.name else {})


def _told(view: HangoverView) -> list[ElementView]:
    return sorted(view.elements.values(), key=lambda element: element.number)


def _next_beat(view: HangoverView, who: int) -> Beat | None:
    """Each narrator takes a fair part of the scene, and the winner finishes it."""
    told = _told(view)
    said, mine = {element.text for element in told}, sum(element.fresh for element in told)
    beats, own = script.scene(view)
    beats = [beat for beat in beats if beat.text not in said]
    waiting = len(view.narrators) - view.told - 1
    owed = own if who == BOND and own and own.text not in said else None
    fair = len(beats) > waiting * max(mine, 1)
    if beats and beats[0].how == "no" and mine and waiting:
        fair = False  # nobody cancels their own
    unset = not any(scene.open and scene.size for scene in view.timeline)
    if owed and len(beats) == 1:
        return owed  # the scene's last line is its best
    if beats and (unset or (fair and view.left > 2 * bool(owed) + 1)):
        return beats[0]
    if owed or mine:
        return owed
    return next((beat for beat in script.extras() if beat.text not in said), None)


def _tell(view: HangoverView, who: int, open_ids: Sequence[str]) -> MoveRequest:
    beat = _next_beat(view, who)
    kinds = (beat.kind, "event", "detail") if beat else ()
    kind = next((kind for kind in kinds if f"buy:{kind}" in open_ids), None)
    if beat is None or kind is None:
        return MoveRequest(who, "withdraw" if view.answer else "done")
    if not view.answer and (answer := _answer(view, who, beat, kind)):
        return answer
    values = _words(beat) if kind == "character" else {"words": beat.text}
    return MoveRequest(who, f"buy:{kind}", values)


def _answer(view: HangoverView, who: int, beat: Beat, kind: str) -> MoveRequest | None:
    """The script's scenes are written forwards, so a turn of the blackout begins “Yes, and”."""
    beats, told = script.scene(view)[0], [one for one in _told(view) if not one.fate]
    earlier = [one.text for one in beats[: beats.index(beat) if beat in beats else None]]
    before = next((one for one in told[::-1] if one.text in earlier), None)
    how = beat.how or "and" * (view.phase == BLACKOUT and not any(one.fresh for one in told))
    if before is None or not how:
        return None
    spare = view.left - {str(name): cost for name, cost in view.prices.items()}[kind]
    if how == "no":
        alone = before.seat != who and not any(before.number in one.parents for one in told)
        how = "no" if alone and spare >= view.no_but_times * view.prices[before.kind] else "and"
    elif spare < view.but_price:
        how = "and"
    return MoveRequest(who, f"answer:{how}", {"element": str(before.number)})
