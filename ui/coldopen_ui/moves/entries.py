"""Turn every seat's offers into the action bar's buttons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from coldopen.engine.offers import Offer, Words
from coldopen.engine.views import View
from coldopen.words import Who, isolated
from coldopen_ui.moves.bar import BarItem
from coldopen_ui.widgets.long_text import Shortener

BOARD = "board"
"""Stands for an offer's id on the button that opens a seat's board."""
Offered = tuple[Who, Offer]
Chooser = Callable[[Who, Offer, bool], None]
"""Called with a seat, its offer, and whether the form was asked for."""


def on_the_table(offers: Sequence[Offered]) -> list[Offered]:
    """Moves that advance come first. One that several seats share is shown once."""
    distinct: dict[object, Offered] = {}
    for who, offer in offers:
        if offer.kind != "override" and offer.place != "menu":
            shared = offer.kind == "aside" and not offer.secret
            distinct.setdefault(offer if shared else (who, offer.id), (who, offer))
    return sorted(distinct.values(), key=lambda offered: _rank(offered[1]))


def _rank(offer: Offer) -> int:
    if offer.secret:  # its kind is a secret too
        return 0 if offer.primary else 3
    return 2 if offer.kind == "aside" else offer.hands_over


def entries_for(
    view: View, offers: Sequence[Offered], choose: Chooser, boards: Mapping[int, Callable[[], None]]
) -> list[BarItem]:
    """`boards` has what opens each seat's."""
    short = Shortener(seat.name for seat in view.seats)
    several = len({who for who, _ in offers} - {None}) > 1

    def eyes_only(seat: int) -> str:
        return f"For {short(view.seats[seat].name)}’s eyes only"

    def entry(who: Who, offer: Offer) -> BarItem:
        name = "" if who is None else isolated(short(view.seats[who].name))
        job, ids = partial(choose, who, offer, False), (who, offer.id)
        if offer.secret:
            return BarItem(
                (offer.group or offer).label,
                job,
                eyes_only(who or 0),
                primary=offer.primary,
                ids=ids,
            )
        under = " · ".join(
            filter(None, (name * several, offer.cost or offer.blocked or offer.detail))
        )
        # Words that may be left out can be given in the journal, and need no control here.
        more = any(not isinstance(wanted, Words) or wanted.required for wanted in offer.inputs)
        return BarItem(
            short(offer.label),
            job,
            short(under),
            offer.blocked or offer.detail,
            primary=offer.primary,
            blocked=bool(offer.blocked),
            with_form=partial(choose, who, offer, True) if offer.quick and offer.inputs else None,
            dots=offer.quick and more,
            ids=ids,
            on_the_table=offer.place != "bar",
        )

    groups: dict[object, list[Offered]] = {}
    for who, offer in offers:
        group = offer.group and offer.group.id
        key = (who, group) if offer.secret else group or (who, offer.id, None)
        groups.setdefault(key, []).append((who, offer))
    entries = []
    for members in groups.values():
        first, children = members[0][1], tuple(entry(*member) for member in members)
        if first.secret or len(members) == 1 or not first.group:
            entries.append(children[0])
        else:
            primary = any(child.primary for child in children)
            words, ids = short(first.group.label), (None, first.group.id)
            item = BarItem(words, primary=primary, children=children, ids=ids)
            entries.append(replace(item, on_the_table=all(c.on_the_table for c in children)))
    entries += (
        BarItem(view.seats[seat].board, job, eyes_only(seat), ids=(seat, BOARD))
        for seat, job in boards.items()
    )
    # Several seats may each have a usual move, and only the first is gold.
    later = [entry for entry in entries if entry.primary and not entry.blocked][1:]
    return [replace(entry, primary=False) if entry in later else entry for entry in entries]


def with_keys(entries: Sequence[BarItem], keys: Mapping[str, str]) -> list[BarItem]:
    """Each gets its game's digit for it. Where several seats have one move, the first does."""
    given: set[str] = set()

    def keyed(entry: BarItem) -> BarItem:
        name = str(entry.ids[1])
        key = keys.get(name) or keys.get(name.partition(":")[0], "")
        key = "" if key in given else key
        given.add(key)
        return replace(entry, key=key, children=tuple(map(keyed, entry.children)))

    return list(map(keyed, entries))
