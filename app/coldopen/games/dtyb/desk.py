"""Control’s desk: secret asides that change the plan, at any moment of play."""

from collections.abc import Iterator, Sequence
from typing import Final, cast

from pydantic import JsonValue

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Amount, Choice, Group, Input, Offer, Pick, Preview, Toggle, Words
from coldopen.games.dtyb import plan
from coldopen.games.dtyb.mission import GOAL_LIMIT, HIGHEST_RISE, MOST_ENTRIES, NOTES_LIMIT
from coldopen.games.dtyb.play import Handler, Play, Previewer
from coldopen.games.dtyb.state import CONTROL, Entry, EntryKind, Options, State
from coldopen.words import NAME_LIMIT, Who, only, quote

GROUP: Final = Group(id="desk", label="Control’s desk")

# For each kind: its article, what it is for, and each box’s name, label, limit and example.
_KINDS: dict[EntryKind, tuple[str, str, list[tuple[str, str, int, str]]]] = {
    "objective": (
        "an objective",
        "Work backwards from the end: how do they get there?",
        [
            ("text", "The objective", GOAL_LIMIT, "Get aboard the yacht"),
            ("notes", "Your notes", NOTES_LIMIT, "The cook can be bribed. The captain cannot."),
            ("twist", "A twist, to be read out", NOTES_LIMIT, "The yacht is a decoy."),
        ],
    ),
    "event": (
        "an event",
        "It is read out when Opposition reaches its level.",
        [("text", "What happens", NOTES_LIMIT, "The safe house is on fire.")],
    ),
    "henchman": (
        "a henchman",
        "Someone to have ready when you spend Menace.",
        [
            ("text", "Name", NAME_LIMIT, "The Florist"),
            ("notes", "Who they are", GOAL_LIMIT, "a killer who sends the wreath first"),
        ],
    ),
}
_NOTES = [
    ("notes", "What is really going on", NOTES_LIMIT, "Who is behind it, and why?"),
    ("title", "The mission’s title", NAME_LIMIT, "Deep Water"),
    ("about", "A blurb for setup, with no spoilers", NOTES_LIMIT, "Yachts and bad manners."),
    ("briefing", "A briefing to open with next time", NOTES_LIMIT, "Sit down. This is bad."),
]


def offers(state: State, options: Options, who: Who) -> Iterator[Offer]:
    if who != CONTROL:
        return
    for kind in _KINDS:
        yield _adding(state, kind)
        if editable := _editable(state, kind):
            yield _revising(state, kind, editable)
    boxes = [_words(*box, default=quote(getattr(state.plan, box[0]))) for box in _NOTES]
    yield _offer("notes", "Change the notes", "The title is used if you save the mission.", boxes)


def _adding(state: State, kind: EntryKind) -> Offer:
    noun, detail, boxes = _KINDS[kind]
    inputs = [_words(*box, required=box[0] == "text") for box in boxes]
    full = sum(entry.kind == kind for entry in state.plan.entries) >= MOST_ENTRIES
    return _offer(
        f"plan:{kind}",
        f"Add {noun}",
        detail,
        [*inputs, _position(state, kind, spare=1)],
        f"A plan holds {MOST_ENTRIES} of those at most." if full else _too_soon(state, kind),
    )


def _revising(state: State, kind: EntryKind, editable: list[Entry]) -> Offer:
    noun, _, boxes = _KINDS[kind]
    choices = tuple(Choice(name=str(entry.key), label=quote(entry.text)) for entry in editable)
    inputs: list[Input] = [
        Pick(
            name="entry", label="Which one?", choices=choices, default=choices[0].name, selects=True
        ),
        *(_words(name, label, limit) for name, label, limit, _ in boxes),
        _position(state, kind, spare=0),
        Toggle(name="remove", label="Take it out of the plan", destructive=True),
    ]
    detail = "Reword it, move it or drop it."
    return _offer(f"revise:{kind}", f"Change {noun}", detail, inputs, _too_soon(state, kind))


def _too_soon(state: State, kind: EntryKind) -> str | None:
    waits = kind == "event" and not state.opposition
    return "Events hang on Opposition, which is set once the agents are made." if waits else None


def _passed(state: State, move: MoveRequest) -> tuple[str, ...]:
    late = move.subject == "event" and move.amount("level") <= state.opposition
    return ("Opposition is that high already, so this waits for its next rise.",) * late


def _preview_addition(state: State, options: Options, move: MoveRequest) -> Preview:
    return Preview(warnings=_passed(state, move))


def _position(state: State, kind: EntryKind, spare: int) -> Amount:
    if kind == "event":
        least, most = state.opening + 1, state.opening + HIGHEST_RISE
        soonest = min(max(least, state.opposition + 1), most)
        label = "When Opposition reaches"
        return Amount(name="level", label=label, least=least, most=most, default=soonest)
    most = max(1, len(state.unused(kind)) + spare)
    return Amount(name="place", label="Its place (1 comes next)", least=1, most=most, default=1)


def _words(
    name: str, label: str, limit: int, example: str = "", default: str = "", required: bool = False
) -> Words:
    return Words(
        name=name,
        label=label,
        audience=only(CONTROL),
        limit=limit,
        example=example,
        default=default,
        required=required,
    )


def _offer(
    name: str,
    label: str,
    detail: str,
    inputs: Sequence[Input],
    blocked: str | None = None,
) -> Offer:
    return Offer(
        id=name,
        label=label,
        detail=detail,
        inputs=tuple(inputs),
        blocked=blocked,
        kind="aside",
        secret=True,
        group=GROUP,
    )


def _editable(state: State, kind: EntryKind) -> list[Entry]:
    current = state.current_entry
    return [*([current] if current and kind == "objective" else []), *state.unused(kind)]


def _chosen(state: State, move: MoveRequest) -> Entry:
    return next(entry for entry in state.plan.entries if entry.key == int(move.pick("entry")))


def _preview_revision(state: State, options: Options, move: MoveRequest) -> Preview:
    entry = _chosen(state, move)
    boxes = _KINDS[entry.kind][2]
    written: dict[str, JsonValue] = {name: quote(getattr(entry, name)) for name, *_ in boxes}
    if entry.kind == "event":
        written["level"] = plan.level(state, entry)
    elif entry.key in state.used:
        line = "The table has heard this objective, and keeps the wording that it heard."
        return Preview(suggested=written, lines=(line,))
    else:
        written["place"] = state.unused(entry.kind).index(entry) + 1
    return Preview(suggested=written, warnings=_passed(state, move))


def _add(play: Play, move: MoveRequest) -> None:
    text = move.required_text("text")
    _file(play.state, Entry(key=text, kind=cast(EntryKind, move.subject), text=text), move)


def _revise(play: Play, move: MoveRequest) -> None:
    entry = _chosen(play.state, move)
    if move.toggle("remove") or entry.key not in play.state.used:
        play.state.plan.entries.remove(entry)
    if not move.toggle("remove"):
        _file(play.state, entry, move)


def _file(state: State, entry: Entry, move: MoveRequest) -> None:
    """Fill an entry in from a form and, unless it is in play, put it where the form says."""
    entry.text = move.text("text") or entry.text
    entry.notes, entry.twist = move.text("notes"), move.text("twist")
    entries = state.plan.entries
    if entry.kind == "event":
        entry.rise = move.amount("level") - state.opening
        entries.append(entry)
    elif entry.key not in state.used:
        after = state.unused(entry.kind)[move.amount("place") - 1 :]
        entries.insert(entries.index(after[0]) if after else len(entries), entry)


def _write_notes(play: Play, move: MoveRequest) -> None:
    for name, *_ in _NOTES:
        setattr(play.state.plan, name, move.text(name))


MOVES: dict[str, Handler] = {"plan": _add, "revise": _revise, "notes": _write_notes}
PREVIEWS: dict[str, Previewer] = {"plan": _preview_addition, "revise": _preview_revision}
