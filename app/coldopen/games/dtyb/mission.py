"""A mission, as its pack file has it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Final, Self

from pydantic import Field

from coldopen.engine.boards import Board, BoardCard, Cell, Section, picture_cell
from coldopen.engine.figures import LINE_LIMIT, Backdrop, Kind, Portrait
from coldopen.engine.model import Frozen
from coldopen.engine.packs import Pack
from coldopen.words import NAME_LIMIT

GOAL_LIMIT: Final = 100
THREAT_LIMIT: Final = 240
NOTES_LIMIT: Final = 2000
UNTITLED: Final = "Untitled mission"
MOST_ENTRIES: Final = 30
HIGHEST_RISE: Final = 30

Notes = Annotated[str, Field(max_length=NOTES_LIMIT)]
Name = Annotated[str, Field(min_length=1, max_length=NAME_LIMIT)]
Line = Annotated[str, Field(max_length=LINE_LIMIT)]


class MissionObjective(Frozen):
    goal: Annotated[str, Field(min_length=1, max_length=GOAL_LIMIT)]
    notes: Notes = ""
    twist: Notes = ""
    place: Annotated[str, Field(max_length=NAME_LIMIT)] = ""
    picture: Backdrop = ""


class MissionEvent(Frozen):
    rise: Annotated[int, Field(ge=1, le=HIGHEST_RISE)]
    """Counted from where Opposition starts, so that a mission suits any number of agents."""
    text: Annotated[Notes, Field(min_length=1)]


class MissionHenchman(Frozen):
    name: Name
    role: Annotated[str, Field(max_length=GOAL_LIMIT)] = ""
    picture: Portrait = ""


class MissionPerson(Frozen):
    name: Name
    line: Line = ""
    picture: Portrait = ""


class MissionPlace(Frozen):
    name: Name
    line: Line = ""
    picture: Backdrop = ""


def _prose(name: str, label: str, example: str, limit: int = NOTES_LIMIT) -> Cell:
    return Cell(name=name, label=label, example=example, limit=limit, prose=True)


def _line(name: str, label: str, example: str, limit: int, *, required: bool = True) -> Cell:
    return Cell(name=name, label=label, example=example, limit=limit, required=required)


_TOP = Section(
    name="top",
    title="The mission",
    cells=(
        _line("title", "Title", "Deep Water", NAME_LIMIT).model_copy(update={"stand_in": UNTITLED}),
        _prose(
            "threat", "The Threat, told at the start", "A launch key is for sale.", THREAT_LIMIT
        ),
        _prose("notes", "What is really going on", "Who is behind it, and why?"),
        _prose("briefing", "A briefing to open with", "Sit down. This is bad."),
        _prose("about", "A blurb for setup, with no spoilers", "Yachts and bad manners."),
    ),
)
_OBJECTIVES = Section(
    name="objectives",
    title="Objectives",
    hint="In the order of play. Four or five fill an evening.",
    lane=1,
    cells=(
        _line("goal", "The objective", "Get aboard the yacht", GOAL_LIMIT),
        _prose("notes", "Your notes", "Who or what stands in the way?"),
        _prose("twist", "A twist, to be read out", "What is not as it seemed?"),
        _line("place", "Where, if they move on", "Monte Carlo", NAME_LIMIT, required=False),
        picture_cell("place"),
    ),
    question="Start at the end. What must the agents do last, to avert the Threat?",
)
_EVENTS = Section(
    name="events",
    title="Events",
    lane=2,
    cells=(
        Cell(
            name="text",
            label="What happens",
            example="The hotel is on fire.",
            limit=NOTES_LIMIT,
            required=True,
            prose=True,
        ),
        Cell(name="rise", label="Once Opposition is up by", span=(1, HIGHEST_RISE)),
    ),
    question="What happens as Opposition grows?",
)
_HENCHMEN = Section(
    name="henchmen",
    title="Henchmen",
    lane=2,
    cells=(
        _line("name", "Name", "The Florist", NAME_LIMIT),
        _line(
            "role",
            "Who they are",
            "a killer who sends the wreath first",
            GOAL_LIMIT,
            required=False,
        ),
        picture_cell("person"),
    ),
    question="Who might be sent after them?",
)


def _prepared(name: str, kind: Kind, lane: int, question: str, *examples: str) -> Section:
    return Section(
        name=name,
        title=name.title(),
        hint="Secret until you bring them into a scene.",
        lane=lane,
        cells=(
            _line("name", "Name", examples[0], NAME_LIMIT),
            _line("line", "What the table is told", examples[1], LINE_LIMIT, required=False),
            picture_cell(kind),
        ),
        question=question,
    )


_PEOPLE = _prepared("people", "person", 0, "Who will they meet?", "Lady Orme", "owns the yacht")
_PLACES = _prepared("places", "place", 2, "Where else might they go?", "The marina", "all glass")


def _leading_back(objectives: Section) -> Section:
    """As the game’s text advises: set an objective, then ask how they get there."""
    if not (first := next((card for card in objectives.cards if card.movable), None)):
        played = "Nothing more is planned. What must the agents do last?"
        return objectives.model_copy(update={"question": played} if objectives.cards else {})
    question = f"How do the agents get to “{first.values['goal']}”? What must they do first?"
    return objectives.model_copy(update={"question": question, "asks_before": first.key})


class Mission(Pack):
    GAME: ClassVar[str] = "dtyb"

    threat: Annotated[str, Field(max_length=THREAT_LIMIT)] = ""
    briefing: Notes = ""
    notes: Notes = ""
    objectives: Annotated[tuple[MissionObjective, ...], Field(max_length=MOST_ENTRIES)] = ()
    events: Annotated[tuple[MissionEvent, ...], Field(max_length=MOST_ENTRIES)] = ()
    henchmen: Annotated[tuple[MissionHenchman, ...], Field(max_length=MOST_ENTRIES)] = ()
    people: Annotated[tuple[MissionPerson, ...], Field(max_length=MOST_ENTRIES)] = ()
    places: Annotated[tuple[MissionPlace, ...], Field(max_length=MOST_ENTRIES)] = ()

    @property
    def blank(self) -> bool:
        return not (self.threat or self.objectives)

    @classmethod
    def board(cls, cards: Mapping[str, Sequence[BoardCard]]) -> Board:
        def filled(section: Section, **more: object) -> Section:
            return section.model_copy(update={"cards": tuple(cards.get(section.name, ())), **more})

        objectives, *others = (
            filled(section, shape="list", most=MOST_ENTRIES)
            for section in (_OBJECTIVES, _EVENTS, _HENCHMEN, _PEOPLE, _PLACES)
        )
        return Board(lanes=(3, 5, 3), sections=(filled(_TOP), _leading_back(objectives), *others))

    @classmethod
    def fresh(cls) -> Self:
        return cls(title=UNTITLED)
