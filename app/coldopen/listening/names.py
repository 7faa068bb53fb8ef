"""The names that the recogniser is given, so that it spells them right."""

from coldopen.journal.reader import HIDDEN, REMOVED
from coldopen.service import StoryService
from coldopen.words import DOTS, NAME_LIMIT, STRUCK


def public_names(service: StoryService) -> tuple[str, ...]:
    """All from the public view, because the recogniser sometimes writes down what it was given."""
    known = service.whos_who
    figures = (*known.now.people, known.now.place, *reversed(known.all))
    players = (seat.name for seat in service.view.seats)
    names = [
        *players,
        *service.heard.spellings(),
        *service.story.rules.terms,
        *(one.name for one in figures if one.named),
    ]
    usable = (
        " ".join(name.split())
        for name in names
        if len(name) <= NAME_LIMIT
        and not any(odd in name for odd in (HIDDEN, REMOVED, STRUCK, DOTS))
    )
    return tuple(dict.fromkeys(filter(None, usable)))
