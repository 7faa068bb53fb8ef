"""Turn every seat's offers into the action bar's buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from coldopen.engine.offers import Offer
from coldopen.engine.views import View
from coldopen.words import Who
from coldopen_ui.moves.bar import Entry
from coldopen_ui.names import Shortener

Offered = tuple[Who, Offer]
Chooser = Callable[[Who, Offer, bool], None]
"""Called with a seat, its offer, and whether the form was asked for."""


def on_the_table(offers: Sequence[Offered]) -> list[Offered]:
    """Moves that advance come first. One that several seats share is shown once."""
    distinct: dict[object, Offered] = {}
    for who, offer in offers:
        if offer.kind != "override":
            shared = offer.kind == "aside" and not offer.secret
            distinct.setdefault(offer if shared else (who, offer.id), (who, offer))
    # A secret offer's kind is a secret too, so all of those go last.
    return sorted(distinct.values(), key=lambda o: 2 if o[1].secret else o[1].kind == "aside")


def entries_for(view: View, offers: Sequence[Offered], choose: Chooser) -> list[Entry]:
    short = Shortener(seat.name for seat in view.seats)
    public = [offer for _, offer in offers if not offer.secret]
    several = len({who for who, _ in offers} - {None}) > 1

    def entry(who: Who, offer: Offer) -> Entry:
        name = "" if who is None else short(view.seats[who].name)
        job, ids = partial(choose, who, offer, False), (who, offer.id)
        if offer.secret:
            alone = who in view.acting and not any(o.kind == "advance" for o in public)
            return Entry(offer.group, job, f"For {name}’s eyes only", primary=alone, ids=ids)
        under = (name * several, offer.blocked or offer.cost or offer.detail)
        return Entry(
            short(offer.label),
            job,
            short(" · ".join(filter(None, under))),
            offer.detail,
            offer.key,
            offer.primary,
            bool(offer.blocked),
            partial(choose, who, offer, True) if offer.quick and offer.inputs else None,
            ids=ids,
        )

    groups: dict[object, list[Offered]] = {}
    for who, offer in offers:
        key = (who, offer.group) if offer.secret else offer.group or (who, offer.id, None)
        groups.setdefault(key, []).append((who, offer))
    entries = []
    for members in groups.values():
        first, children = members[0][1], tuple(entry(*member) for member in members)
        if first.secret or len(members) == 1:
            entries.append(children[0])
        else:
            primary = any(child.primary for child in children)
            entries.append(Entry(short(first.group), primary=primary, children=children))
    return entries
