"""Control’s desk: secret asides that change the plan, at any moment of play."""

from collections.abc import Iterator
from typing import ClassVar

from pydantic import JsonValue

from coldopen.engine.model import reused
from coldopen.engine.offers import Amount, Choice, Group, Input, Offer, Pick, Preview, Toggle, Words
from coldopen.games.dtyb import case_board, plan
from coldopen.games.dtyb.mission import GOAL_LIMIT, HIGHEST_RISE, MOST_ENTRIES, NOTES_LIMIT
from coldopen.games.dtyb.state import CONTROL, Entry, EntryKind, Move
from coldopen.words import NAME_LIMIT, TextId, only, quote

_GROUP = Group(id=case_board.GROUP, label="Control’s desk")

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


@reused
def _words(name: str, label: str, limit: int, example: str = "", default: str = "") -> Words:
    needed, audience = name == "text" and bool(example), only(CONTROL)
    return Words(
        name=name,
        label=label,
        audience=audience,
        limit=limit,
        required=needed,
        example=example,
        default=default,
    )


class DeskMove(Move, by=CONTROL):
    def offer(self, label: str, detail: str, *inputs: Input, blocked: str | None = None) -> Offer:
        return Offer(
            id=self.id,
            label=label,
            detail=detail,
            inputs=inputs,
            blocked=blocked,
            kind="aside",
            secret=True,
            group=_GROUP,
        )


class _Filing(DeskMove):
    """A form for one entry of the plan."""

    KIND: ClassVar[EntryKind]
    text: TextId | None
    notes: TextId | None = None
    twist: TextId | None = None
    level: int = 0
    place: int = 1

    def too_soon(self) -> str | None:
        why = "Events hang on Opposition, which is set once the agents are made."
        return why if self.KIND == "event" and not self.state.opposition else None

    def position(self, spare: int) -> Amount:
        if self.KIND == "event":
            least, most = self.state.opening + 1, self.state.opening + HIGHEST_RISE
            soonest = min(max(least, self.state.opposition + 1), most)
            label = "When Opposition reaches"
            return Amount(name="level", label=label, least=least, most=most, default=soonest)
        most = max(1, len(self.state.unused(self.KIND)) + spare)
        return Amount(name="place", label="Its place (1 comes next)", least=1, most=most, default=1)

    def preview(self) -> Preview:
        late = self.KIND == "event" and self.level <= self.state.opposition
        warning = "Opposition is that high already, so this waits for its next rise."
        return Preview(warnings=(warning,) * late)

    def file(self, entry: Entry) -> None:
        """Fill an entry in from the form and, unless it is in play, put it where the form says."""
        entry.text, entry.notes, entry.twist = self.text or entry.text, self.notes, self.twist
        entries = self.state.plan.entries
        if entry.kind == "event":
            entry.rise = self.level - self.state.opening
            entries.append(entry)
        elif entry.key not in self.state.used:
            after = self.state.unused(entry.kind)[self.place - 1 :]
            entries.insert(entries.index(after[0]) if after else len(entries), entry)


class _Add(_Filing):
    def offers(self) -> Iterator[Offer]:
        noun, detail, boxes = _KINDS[self.KIND]
        full = sum(entry.kind == self.KIND for entry in self.state.plan.entries) >= MOST_ENTRIES
        blocked = f"A plan holds {MOST_ENTRIES} of those at most." if full else self.too_soon()
        inputs: list[Input] = [*(_words(*box) for box in boxes), self.position(spare=1)]
        yield self.offer(f"Add {noun}", detail, *inputs, blocked=blocked)

    def play(self) -> None:
        assert self.text
        self.file(Entry(key=self.text, kind=self.KIND, text=self.text))


class _Revise(_Filing):
    entry: int
    remove: bool

    def offers(self) -> Iterator[Offer]:
        (noun, _, boxes), current = _KINDS[self.KIND], self.state.current_entry
        entries = [current] if current and self.KIND == "objective" else []
        entries += self.state.unused(self.KIND)
        if choices := [Choice(name=str(entry.key), label=quote(entry.text)) for entry in entries]:
            yield self.offer(
                f"Change {noun}",
                "Reword it, move it or drop it.",
                Pick.first("entry", "Which one?", choices, selects=True),
                *(_words(name, label, limit) for name, label, limit, _ in boxes),
                self.position(spare=0),
                Toggle(name="remove", label="Take it out of the plan", destructive=True),
                blocked=self.too_soon(),
            )

    def _chosen(self) -> Entry:
        return next(entry for entry in self.state.plan.entries if entry.key == self.entry)

    def preview(self) -> Preview:
        entry, boxes = self._chosen(), _KINDS[self.KIND][2]
        written: dict[str, JsonValue] = {name: quote(getattr(entry, name)) for name, *_ in boxes}
        if entry.kind == "event":
            written["level"] = plan.level(self.state, entry)
        elif entry.key in self.state.used:
            line = "The table has heard this objective, and keeps the wording that it heard."
            return Preview(suggested=written, lines=(line,))
        else:
            written["place"] = self.state.unused(entry.kind).index(entry) + 1
        return Preview(suggested=written, warnings=super().preview().warnings)

    def play(self) -> None:
        entry = self._chosen()
        if self.remove:
            case_board.drop(self.state, entry)
            return
        if entry.key not in self.state.used:
            self.state.plan.entries.remove(entry)
        self.file(entry)


class AddObjective(_Add, id="plan:objective"):
    KIND = "objective"


class ReviseObjective(_Revise, id="revise:objective"):
    KIND = "objective"


class AddEvent(_Add, id="plan:event"):
    KIND = "event"


class ReviseEvent(_Revise, id="revise:event"):
    KIND = "event"


class AddHenchman(_Add, id="plan:henchman"):
    KIND = "henchman"


class ReviseHenchman(_Revise, id="revise:henchman"):
    KIND = "henchman"


class WriteNotes(DeskMove, id="notes"):
    notes: TextId | None
    title: TextId | None
    about: TextId | None
    briefing: TextId | None

    def offers(self) -> Iterator[Offer]:
        boxes = (_words(*box, default=quote(getattr(self.state.plan, box[0]))) for box in _NOTES)
        yield self.offer("Change the notes", "The title is used if you save the mission.", *boxes)

    def play(self) -> None:
        for name, *_ in _NOTES:
            setattr(self.state.plan, name, getattr(self, name))
