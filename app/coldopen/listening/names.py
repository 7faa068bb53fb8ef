"""The names that the recogniser is given, so that it spells them right."""

from coldopen.journal.reader import Gone
from coldopen.service import StoryService
from coldopen.words import NAME_LIMIT


def public_names(service: StoryService) -> tuple[str, ...]:
    """All from the public view, because the recogniser sometimes writes down what it was given."""
    known = service.whos_who
    figures = (*known.now.people, known.now.place, *reversed(known.all))
    reader = service.story.reader(None)

    def is_settled(name: int | None) -> bool:
        return not name or (reader.may_read(name) and not reader.stored(name).awaited)

    players = (seat.name for seat in service.view.seats)
    names = [
        *players,
        *service.heard.spellings(),
        *service.story.rules.terms,
        *(one.name for one in figures if one.named and is_settled(one.name_id)),
    ]
    usable = (
        " ".join(name.split())
        for name in names
        if len(name) <= NAME_LIMIT and not isinstance(name, Gone)
    )
    return tuple(dict.fromkeys(filter(None, usable)))
