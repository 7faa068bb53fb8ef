"""The public table in words, for phones and screen readers."""

from collections.abc import Iterator

from coldopen.engine.views import Panel
from coldopen.games.hangover import crib, story_panels
from coldopen.games.hangover.payout import ordinal
from coldopen.games.hangover.view import HangoverView
from coldopen.words import count, name_of

_HOLDEM = ("betting", "flood", "dealing", "showdown")


def panels(view: HangoverView) -> tuple[Panel, ...]:
    shown = story_panels.ending(view) if view.looks_back else _all(view)
    return tuple(panel for panel in shown if panel.lines or panel.cards)


def _all(view: HangoverView) -> Iterator[Panel]:
    """A phone has room for one or two, so whatever the cue asks about comes first."""
    story = story_panels.story(view)
    if view.crib:
        yield from crib.panels(view.crib, view.button)
    elif view.step in _HOLDEM:
        yield from _betting(view)
    elif view.step in ("ranking", "placing"):
        yield _ranking(view)
    elif view.step == "split":
        yield from _split(view)
    elif view.narrators:
        yield from _narration(view, next(story))
    else:
        if view.step == "clues" and view.clues:
            yield next(story)
        for seat, player in enumerate(view.players):
            if player.cards:
                place = f"{ordinal(player.place)}: " if player.place else ""
                yield Panel(title=place + name_of(seat), cards=player.cards, lines=(player.reason,))
    if view.step in (*_HOLDEM, "between", "counting") and any(view.meter):
        yield _martini_meter(view)
    yield from story


def _martini_meter(view: HangoverView) -> Panel:
    buyers = zip(("007", "Each of the others"), view.meter, strict=True)
    lines = [f"{who} may buy {count(most, 'Flood')}." for who, most in buyers if most]
    price = "" if view.crib else f", and costs {view.flood_price}"
    return Panel(title="The Martini Meter", lines=(*lines, f"A Flood is an extra card{price}."))


def _betting(view: HangoverView) -> Iterator[Panel]:
    pot = view.pot + sum(player.bet for player in view.players)
    bets = ", ".join(f"{name_of(seat)} {p.bet}" for seat, p in enumerate(view.players) if p.bet)
    lines = (f"The pot is {pot}. {name_of(view.button)} has the button.", *_listing("Bets", bets))
    yield Panel(title="The board", cards=view.board, lines=lines)


def _ranking(view: HangoverView) -> Panel:
    places = sorted((p.place, seat) for seat, p in enumerate(view.players) if p.place)
    lines = [f"{ordinal(place)}: {name_of(seat)}" for place, seat in places]
    pot = [f"The pot is {view.pot}."] if view.pot else []
    return Panel(title="The order so far", lines=(*pot, *lines))


def _split(view: HangoverView) -> Iterator[Panel]:
    yield Panel(title="The board", cards=view.board)
    for seat in sorted(view.narrators, key=lambda seat: view.players[seat].place):
        player = view.players[seat]
        why = [f"{player.reason}."] if player.reason else []
        lines = (*why, f"Wins {player.share}: {player.working}.")
        title = f"{ordinal(player.place)}: {name_of(seat)}"
        yield Panel(title=title, cards=player.cards, lines=lines)


def _narration(view: HangoverView, scene: Panel) -> Iterator[Panel]:
    narrator, *waiting = view.narrators[view.told :]
    if (answer := view.answer) and answer.bill:
        told = [f"Instead: {answer.text}"] if answer.text else []
        yield Panel(title=f"No, but: {answer.extra} more", lines=(*told, *answer.bill))
    yield scene
    now = f"{name_of(narrator)} has {view.left} of {view.players[narrator].budget} left."
    later = ", ".join(f"{name_of(seat)} {view.players[seat].budget}" for seat in waiting)
    yield Panel(title="Narrators", lines=(now, *_listing("Then", later)))


def _listing(label: str, items: str) -> tuple[str, ...]:
    return (f"{label}: {items}.",) if items else ()
