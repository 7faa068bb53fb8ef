"""Control’s plan: read from a mission, shown to Control alone, and written back."""

from collections.abc import Iterator

from coldopen.engine.views import Panel
from coldopen.games.dtyb import news
from coldopen.games.dtyb.mission import (
    MOST_ENTRIES,
    UNTITLED,
    Mission,
    MissionEvent,
    MissionHenchman,
    MissionObjective,
    MissionPerson,
    MissionPlace,
)
from coldopen.games.dtyb.sentences import described
from coldopen.games.dtyb.state import CONTROL, Context, Entry, EntryKind, News, State
from coldopen.words import TextId, only, quote

_FIGURES: tuple[tuple[EntryKind, str, str], ...] = (
    ("henchman", "henchmen", "role"),
    ("person", "people", "line"),
    ("place", "places", "line"),
)


def adopt(game: Context) -> None:
    def secret(*place: str | int) -> TextId | None:
        return game.from_pack(*place, audience=only(CONTROL))

    def enter(kind: EntryKind, *texts: TextId | None, rise: int = 0, picture: str = "") -> None:
        key, notes, twist, place, *_ = *texts, None, None, None
        assert key
        words = {"text": key, "notes": notes, "twist": twist, "place": place}
        plan.entries.append(Entry(key=key, kind=kind, rise=rise, picture=picture, **words))

    plan, mission = game.state.plan, game.pack
    if mission.threat or mission.objectives:  # a blank plan’s title is no name for a mission
        plan.title, plan.about = secret("title"), secret("about")
    game.state.threat = game.from_pack("threat")
    plan.briefing = game.state.briefing = game.from_pack("briefing")
    plan.notes = secret("notes")
    if plan.notes:
        game.say("truth", to=only(CONTROL), words=quote(plan.notes))
    for n, objective in enumerate(mission.objectives):
        texts = (secret("objectives", n, part) for part in ("goal", "notes", "twist", "place"))
        enter("objective", *texts, picture=objective.picture)
    for n, event in enumerate(mission.events):
        enter("event", secret("events", n, "text"), rise=event.rise)
    for kind, section, line in _FIGURES:
        for n, one in enumerate(getattr(mission, section)):
            enter(kind, secret(section, n, "name"), secret(section, n, line), picture=one.picture)


def as_mission(state: State) -> Mission:
    """The whole plan, with the parts that have been played or were made up in play."""

    def every(kind: EntryKind) -> list[Entry]:
        return [entry for entry in plan.entries if entry.kind == kind and not entry.was]

    plan = state.plan
    return Mission(
        title=quote(plan.title, UNTITLED),
        about=quote(plan.about),
        threat=quote(state.threat),
        briefing=quote(plan.briefing),
        notes=quote(plan.notes),
        objectives=tuple(
            MissionObjective(
                goal=quote(e.text),
                notes=quote(e.notes),
                twist=quote(e.twist),
                place=quote(e.place),
                picture=e.picture,
            )
            for e in _with_the_made_up(state, every("objective"))
        ),
        events=tuple(MissionEvent(rise=e.rise, text=quote(e.text)) for e in every("event")),
        henchmen=tuple(
            MissionHenchman(name=quote(e.text), role=quote(e.notes), picture=e.picture)
            for e in every("henchman")
        ),
        people=tuple(
            MissionPerson(name=quote(e.text), line=quote(e.notes), picture=e.picture)
            for e in every("person")
        ),
        places=tuple(
            MissionPlace(name=quote(e.text), line=quote(e.notes), picture=e.picture)
            for e in every("place")
        ),
    )


def _with_the_made_up(state: State, planned: list[Entry]) -> list[Entry]:
    """Each follows the objective that it followed in play, for as long as a mission has room."""
    entries, at = list(planned), 0
    for objective in state.objectives:
        if entry := state.entry(objective.entry):
            at = entries.index(entry) + 1
        elif objective.entry is None and len(entries) < MOST_ENTRIES:
            entries.insert(at, Entry(key=objective.goal, kind="objective", text=objective.goal))
            at += 1
    return entries


def spring_events(game: Context) -> None:
    """Bring up every event whose level Opposition has reached."""
    state = game.state
    due = [event for event in _events(state) if level(state, event) <= state.opposition]
    for event in due:
        state.used.append(event.key)
        game.disclose(event.text)
        game.narrate("event", reveals=True, words=quote(event.text))
    if due:
        news.announce(
            state, News(kind="event", level=state.opposition, texts=[e.text for e in due])
        )


def level(state: State, event: Entry) -> int:
    return state.opening + event.rise


def notes_on(entry: Entry | None) -> tuple[str, ...]:
    if not entry:
        return ()
    twist = entry.twist and f"Twist: {quote(entry.twist)}"
    return tuple(line for line in (quote(entry.notes), twist) if line)


def panels(state: State) -> tuple[Panel, ...]:
    """The desk, with what Control needs soonest on top. It is never empty."""
    current, ahead = state.current_entry, state.unused("objective")
    line = [f"{place}. {quote(entry.text)}" for place, entry in enumerate(ahead, 1)]
    events = [f"At Opposition {level(state, e)}: {quote(e.text)}" for e in _events(state)]
    henchmen = [_described(entry) for entry in state.unused("henchman")]
    sections = [
        *([(f"Now: {quote(current.text)}", notes_on(current))] if current else []),
        ("What is really going on", [quote(state.plan.notes)] if state.plan.notes else []),
        ("The throughline ahead", line or [_nothing_ahead(state)]),
        ("Events", events),
        ("Henchmen, in the order they come", henchmen),
    ]
    return tuple(Panel(title=title, lines=tuple(lines)) for title, lines in sections if lines)


def whole(state: State) -> tuple[Panel, ...]:
    """Each part of the plan, as it stands, that holds something the table has not heard."""
    plan, heard = state.plan, {None, state.briefing, *state.disclosed}

    def listed(kind: EntryKind) -> Iterator[tuple[Entry, str]]:
        entries = (e for e in plan.entries if e.kind == kind and {e.text, e.notes, e.twist} - heard)
        return ((entry, "" if entry.key in state.used else " (not played)") for entry in entries)

    def titled(**texts: TextId | None) -> list[str]:
        return [f"{title}: {quote(text)}" for title, text in texts.items() if text not in heard]

    events = sorted(listed("event"), key=lambda pair: pair[0].rise)
    sections = [
        ("The mission", titled(Title=plan.title, Blurb=plan.about, Briefing=plan.briefing)),
        ("What is really going on", [quote(plan.notes)] if plan.notes else []),
        *((f"Objective{mark}", [quote(e.text), *notes_on(e)]) for e, mark in listed("objective")),
        (
            "Events",
            [f"At Opposition {level(state, e)}{mark}: {quote(e.text)}" for e, mark in events],
        ),
        ("Henchmen", [_described(e) + mark for e, mark in listed("henchman")]),
        ("People and places that did not appear", list(map(_described, _unmet(state)))),
    ]
    return tuple(Panel(title=title, lines=tuple(lines)) for title, lines in sections if lines)


def _described(henchman: Entry) -> str:
    old = f", an old enemy of value {henchman.was.value}" if henchman.was else ""
    return described(quote(henchman.text), quote(henchman.notes)) + old


def has_appeared(state: State, entry: Entry) -> bool:
    return any(note.card == str(entry.key) and not note.dropped for note in state.notes)


def _unmet(state: State) -> list[Entry]:
    prepared = *state.unused("person"), *state.unused("place")
    return [entry for entry in prepared if not has_appeared(state, entry)]


def _events(state: State) -> list[Entry]:
    return sorted(state.unused("event"), key=lambda event: event.rise)


def _nothing_ahead(state: State) -> str:
    if state.current_entry:
        how = "If it goes well, close it with “The Threat is averted”."
        return f"This is the last objective that you planned. {how}"
    if state.plan_is_played:
        return "Every objective that you planned has been played."
    return (
        "Nothing is planned. Write the last objective first, then the one that leads to "
        "it, and so on back to the start. Four or five make a mission."
    )
