"""The plan in play as a case board, and the notes that stay pinned on Control’s own laptop."""

from typing import cast

from coldopen.engine.boards import Board, BoardCard, Edit
from coldopen.engine.views import Panel
from coldopen.games.dtyb import plan
from coldopen.games.dtyb.mission import HIGHEST_RISE, Mission
from coldopen.games.dtyb.state import Dropped, Entry, EntryKind, State
from coldopen.words import TextId, listed, quote

_MOST_DROPPED = 10
_KINDS: dict[str, EntryKind] = {
    "objectives": "objective",
    "events": "event",
    "henchmen": "henchman",
    "people": "person",
    "places": "place",
}
_HEADING = ("title", "about", "briefing", "notes")
_LABELS = {"briefing": "A briefing to open with next time"}
# Each of a mission’s keys, with the attribute of an entry that holds it.
_KEYS: dict[EntryKind, dict[str, str]] = {
    "objective": {"goal": "text", "notes": "notes", "twist": "twist", "place": "place"},
    "event": {"text": "text"},
    "henchman": {"name": "text", "role": "notes"},
    "person": {"name": "text", "line": "notes"},
    "place": {"name": "text", "line": "notes"},
}


def board_of(state: State) -> Board:
    heading = BoardCard(key="top", values={n: quote(getattr(state.plan, n)) for n in _HEADING})
    cards = {name: [_card(state, e) for e in _shown(state, kind)] for name, kind in _KINDS.items()}
    board = Mission.board({"top": [heading], **cards})
    top, *lists = board.sections
    # The Threat has been told, so it is no longer Control’s alone to change.
    cells = tuple(
        cell.model_copy(update={"label": _LABELS.get(cell.name, cell.label)})
        for cell in top.cells
        if cell.name in _HEADING
    )
    threat = f"The Threat: {quote(state.threat)}" if state.threat else ""
    enemies = listed(quote(entry.text) for entry in state.unused("henchman") if entry.was)
    hint = f"{enemies and f'Old enemies wait under Henchmen: {enemies}. '}{threat}".strip()
    sections = [top.model_copy(update={"cells": cells, "hint": hint})]
    for section in lists:
        gone = (d.entry for d in state.plan.dropped if d.entry.kind == _KINDS[section.name])
        sections.append(
            section.model_copy(update={"dropped": tuple(_card(state, e) for e in gone)})
        )
    return Board(lanes=board.lanes, sections=tuple(sections))


def _shown(state: State, kind: EntryKind) -> list[Entry]:
    played = (entry for key in state.used if (entry := state.entry(key)) and entry.kind == kind)
    return [*played, *state.unused(kind)]


def _card(state: State, entry: Entry) -> BoardCard:
    values = {key: quote(getattr(entry, name)) for key, name in _KEYS[entry.kind].items()}
    ahead, current = entry.key not in state.used, entry is state.current_entry
    mark = "" if ahead else "Now" if current else "Played"
    if entry.kind == "event":
        values["rise"] = str(entry.rise)
        mark = mark or (f"At Opposition {plan.level(state, entry)}" if state.opposition else "")
    else:
        values["picture"] = entry.picture
    if entry.was:
        mark = mark or f"An old enemy, value {entry.was.value}"
    card = BoardCard(key=str(entry.key), values=values, mark=mark, current=current, droppable=ahead)
    if entry.kind not in ("person", "place"):
        return card.model_copy(update={"movable": ahead and entry.kind != "event"})
    if plan.has_appeared(state, entry):
        return card.model_copy(update={"mark": "In who’s who"})
    return card.cued(entry.kind, here=False)


def apply(state: State, edit: Edit, value: TextId | int | str | None) -> None:
    if edit.section == "top":
        setattr(state.plan, edit.cell, value)
        return
    kind, entries, dropped = _KINDS[edit.section], state.plan.entries, state.plan.dropped
    known = [*entries, *(gone.entry for gone in dropped)]
    before = next((entry.key for entry in known if str(entry.key) == edit.before), None)
    if edit.kind == "add":
        soonest = min(max(1, state.opposition + 1 - state.opening), HIGHEST_RISE)
        text, rise = cast(TextId, value), soonest if kind == "event" else 0
        _place(state, Entry(key=text, kind=kind, text=text, rise=rise), before)
        return
    entry = next(e for e in known if str(e.key) == edit.card)
    if edit.kind == "picture":
        entry.picture = str(value)
    elif edit.kind == "write":
        setattr(entry, _KEYS[kind].get(edit.cell, edit.cell), value)
    elif edit.kind == "move":
        entries.remove(entry)
        _place(state, entry, before)
    elif edit.kind == "drop":
        _drop(state, entry)
    else:
        gone = next(gone for gone in dropped if gone.entry is entry)
        dropped.remove(gone)
        _place(state, entry, gone.before)


def _drop(state: State, entry: Entry) -> None:
    entries, dropped = state.plan.entries, state.plan.dropped
    after = (e.key for e in entries[entries.index(entry) + 1 :] if e.kind == entry.kind)
    dropped.append(Dropped(entry=entry, before=next(after, None)))
    entries.remove(entry)
    del dropped[:-_MOST_DROPPED]


def _place(state: State, entry: Entry, before: int | None) -> None:
    for gone in state.plan.dropped:  # it takes the place of a card that has been dropped
        before = gone.before if gone.entry.key == before else before
    entries, follower = state.plan.entries, state.entry(before)
    entries.insert(entries.index(follower) if follower else len(entries), entry)


def pinned(state: State) -> tuple[Panel, ...]:
    if state.step in ("debrief", "closed"):  # nothing is ahead, but there is much to explain
        notes = quote(state.plan.notes, "No notes.")
        return (Panel(title="What was really going on", lines=(notes,)),)
    now, ahead = state.current_entry, state.unused("objective")
    if entry := now or next(iter(ahead), None):
        title, notes = f"{'Now' if now else 'Next'}: {quote(entry.text)}", quote(entry.notes)
        twist = quote(entry.twist)
    else:
        title, notes, twist = "Nothing is planned", quote(state.plan.notes), ""
    event = min(state.unused("event"), key=lambda event: event.rise, default=None)
    level = f", at Opposition {plan.level(state, event)}" if event and state.opposition else ""
    return (
        Panel(title=title, lines=(notes or "No notes.",)),
        Panel(title="Its twist", lines=(twist or "None is planned.",)),
        Panel(title=f"Next event{level}", lines=(quote(event.text) if event else "None is left.",)),
    )
