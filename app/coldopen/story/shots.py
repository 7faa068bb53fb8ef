"""What the display shows, worked out from what is public: a scene, its caption, and moments."""

import re
from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from coldopen.engine.events import Event
from coldopen.engine.figures import Figure
from coldopen.engine.shots import Fact, Moment, Slate
from coldopen.engine.views import View
from coldopen.journal.scenes import Line, Passage
from coldopen.story.record import Record
from coldopen.story.whos_who import WhosWho
from coldopen.words import EVERYONE, isolated, joined, quoted_in
from coldopen.words.sentences import opening

MOST_WORDS: Final = 40
"""In a scene, besides its caption."""
_LONGEST_CUE, _LONGEST_TITLE, _LONGEST_PLACE = 18, 14, 7
_FIRST_PEOPLE, _MOST_PEOPLE = 2, 5
_SHORTEST_LINE, _MOST_LINES = 4, 4
_DANGLING = frozenset(
    "a an the and or but of in on at to for with by from his her their its that who".split()  # noqa: SIM905
)


class Billed(NamedTuple):
    figure: Figure
    player: str
    """Empty if nobody plays them, or if that would say their name twice."""
    telling: bool
    plate: bool = True
    """False if there are no words left for their name, and only their face is seen."""

    @property
    def rank(self) -> tuple[bool, bool]:
        """The teller is the last to lose their name. Among equals, the newest keeps it longest."""
        return self.telling, self.figure.seat is not None


class SceneShot(NamedTuple):
    place: Figure
    eyebrow: str
    title: str
    turn: str
    people: tuple[Billed, ...]
    facts: tuple[Fact, ...]


class MomentShot(NamedTuple):
    moment: Moment
    """With its words filled in."""
    figures: tuple[Figure, ...]
    """Whom it is about. A fate that names nobody is that of all who are played."""


def count_words(*texts: str) -> int:
    return sum(any(map(str.isalnum, word)) for text in texts for word in text.split())


def _opening(text: str, most: int, names: Sequence[str]) -> str:
    """Its first sentences, or else its first words, if it has too many. No name is cut."""
    if count_words(text) <= most:
        return text
    words = text.split()
    whole, room = " ".join(words), len(" ".join(words[:most]))
    spans = [
        found.span()
        for name in names
        if " " in name and name.casefold() in whole.casefold()
        for found in re.finditer(re.escape(name), whole, re.IGNORECASE)
    ]
    sentences = opening(whole, room, room) if room else ""
    for kept in range(most, 0, -1):
        start, last = " ".join(words[:kept]), words[kept - 1]
        if any(first < len(start) < end for first, end in spans):
            continue
        if not sentences.endswith("…") and room < 3 * len(sentences) <= 3 * len(start):
            return type(text)(sentences)
        # Two capitals running are a name that nobody has listed.
        if last not in _DANGLING and not (kept > 1 and last.istitle() and words[kept].istitle()):
            return type(text)(start.rstrip(",;:.") + "…")
    return ""


class _Allowance:
    """The scene's words are given out in order of need. A name is given whole or not at all."""

    def __init__(self, names: Sequence[str]) -> None:
        self.left, self._names = MOST_WORDS, names

    def grants(self, *texts: str) -> bool:
        wanted = count_words(*texts)
        if wanted > self.left:
            return False
        self.left -= wanted
        return True

    def whole(self, text: str) -> str:
        return text if self.grants(text) else ""

    def part(self, text: str, most: int) -> str:
        return self.whole(_opening(text, min(most, self.left), self._names))

    def fact(self, fact: Fact) -> Fact | None:
        room = self.left - count_words(fact.label, fact.figure)
        lines = list(filter(None, fact.lines))[: min(_MOST_LINES, max(room, 0) // _SHORTEST_LINE)]
        if fact.lines and not lines:
            return None
        if len(lines) < len(fact.lines):
            fact = fact.model_copy(update={"figure": str(len(fact.lines))})
        if not self.grants(fact.label, fact.figure):
            return None
        # The short lines go first, and leave what they do not need to the long ones.
        by_length = sorted(range(len(lines)), key=lambda n: count_words(lines[n]))
        for done, n in enumerate(by_length):
            lines[n] = self.part(lines[n], self.left // (len(lines) - done))
        return fact.model_copy(update={"lines": tuple(filter(None, lines))})


def scene_shot(record: Record, view: View, whos_who: WhosWho) -> SceneShot | None:
    """None while the table is to be shown. The view is the public one."""
    slate: Slate | None = record.game.director.slate(view)
    if not slate:
        return None
    names = [one.name for one in whos_who.all] + [seat.name for seat in view.seats]
    words, place = _Allowance(names), whos_who.now.place
    turn = words.whole(slate.turn or _turn(view))
    stage = words.whole(slate.stage)
    described = "" if place.named or slate.title else place.line  # it says more than a stand-in
    where = words.part(described, _LONGEST_PLACE) or words.whole(place.name)
    title = words.part(slate.title, _LONGEST_TITLE) or where
    eyebrow = stage if title.casefold() == where.casefold() else joined(" · ", (where, stage))

    teller = None if view.speaker is None or view.finished else whos_who.played_by(view.speaker)
    cast = [_billed(figure, teller) for figure in whos_who.now.people]
    need = sorted(cast, key=lambda one: one.rank)[::-1]

    def let_in(people: Sequence[Billed]) -> list[Billed]:
        return [one for one in people if words.grants(one.figure.name, one.player)]

    shown = let_in(need[:_FIRST_PEOPLE])
    later = need[_FIRST_PEOPLE:_MOST_PEOPLE]
    kept = min(sum(count_words(one.figure.name, one.player) for one in later), words.left // 4)
    words.left -= kept
    facts = tuple(filter(None, map(words.fact, slate.facts)))
    words.left += kept
    shown += let_in(later)
    people = tuple(one._replace(plate=one in shown) for one in cast)
    return SceneShot(place, eyebrow, title, turn, people, facts)


def _turn(view: View) -> str:
    if view.finished:
        return ""
    if count_words(view.cue) <= _LONGEST_CUE:
        return view.cue
    return "" if view.speaker is None else f"{isolated(view.seats[view.speaker].name)} tells"


def _billed(figure: Figure, teller: Figure | None) -> Billed:
    player = figure.player if figure.player != figure.name else ""
    return Billed(figure, player, teller is not None and figure.key == teller.key)


def captioned(record: Record, view: View, step: int | None = None) -> list[Passage]:
    """What has been told in the open scene and stands, in order."""
    (scene,) = record.journal(None, step).scenes(last=1)
    pitches = record.game.director.pitches(view)
    seats = record.steps[record.step if step is None else step].seats
    told = []
    for item in scene.items:
        if isinstance(item, Line):
            pitches = None if pitches and item.key == pitches.until else pitches
        elif not pitches or item.person in [seats[seat] for seat in pitches.taken]:
            told.append(item)
    return [one for one in told if one.text and not (one.struck or one.cancelled or one.picture)]


def _public_events(record: Record, first: int) -> list[Event]:
    steps = (record.steps[position] for position in range(first, record.step + 1))
    return [event for step in steps for event in step.events if event.audience == EVERYONE]


def shows_a_result(record: Record, first: int) -> bool:
    """Whether the steps from this one on left something on the table for the room to see."""
    return any(event.key in record.game.director.results for event in _public_events(record, first))


def moments_since(
    record: Record, first: int, whos_who: WhosWho, met: Collection[str]
) -> list[Moment]:
    """Those of the steps from this one on, and an entrance for anyone else not yet `met`."""
    makers, found = record.game.director.moments, dict[tuple[str, str], Moment]()
    for event in _public_events(record, first):
        if event.key in makers and (moment := makers[event.key](record.state, **event.args)):
            figure = _subject(moment, whos_who)
            found.setdefault((moment.kind, figure.key if figure else moment.title), moment)
    newcomers = (one.key for one in whos_who.people if one.key not in met and not one.fate)
    for key in newcomers:
        found.setdefault(("entrance", key), Moment(kind="entrance", label="Enter", who=key))
    return list(found.values())


def moment_shot(record: Record, moment: Moment, whos_who: WhosWho) -> MomentShot:
    """As its words stand now."""
    figure, filled = _subject(moment, whos_who), record.reader(None).view(moment)
    title = filled.title or (figure.name if figure else filled.who)
    line = filled.line or (figure.line if figure and moment.kind == "entrance" else "")
    played = (one for one in whos_who.people if one.seat is not None and moment.kind == "fate")
    figures = (figure,) if figure else tuple(played)[-_MOST_PEOPLE:]
    return MomentShot(filled.model_copy(update={"title": title, "line": line}), figures)


def _subject(moment: Moment, whos_who: WhosWho) -> Figure | None:
    named = (whos_who.named(text) for text in quoted_in(moment.who))
    return whos_who.get(moment.who) or next(named, None)
