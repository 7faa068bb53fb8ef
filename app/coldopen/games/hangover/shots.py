"""What the display shows of The Hangover."""

from functools import partial

from coldopen.engine.shots import Director, Fact, Moment, Slate
from coldopen.games.hangover import elements
from coldopen.games.hangover.state import BLACKOUT, PHASES, State
from coldopen.games.hangover.view import ElementView, HangoverView
from coldopen.words import name_of, quote, sentence


def _slate(view: HangoverView) -> Slate | None:
    task = Fact(label="M’s task", lines=(view.premise[-1].text,))
    match view.step:
        case "packing":
            holiday = Fact(label="The plan", lines=(view.premise[0].text,))
            return Slate(stage=view.stage, facts=(holiday,))
        case "task":
            return Slate(stage=view.stage)
        case "call" | "waking":
            return Slate(stage=view.stage, facts=(task,))
        case "clues" | "awake":
            return Slate(stage=view.stage, facts=_open_clues(view, "The clues"))
        case "epilogue":
            return Slate(stage=view.stage, facts=(task, *_open_clues(view, "Never explained")))
        case "telling" | "weighing" | "verdict" if not view.finished:
            left = Fact(label="Left to spend", figure=str(view.left))
            clues = _open_clues(view, "Unexplained") if view.phase == BLACKOUT else ()
            needed = _answered(view) or clues or (task,)
            return Slate(stage=f"{PHASES[view.phase]} · round {view.round}", facts=(left, *needed))
    return None


def _open_clues(view: HangoverView, label: str) -> tuple[Fact, ...]:
    told = view.elements
    clues = tuple(_words(told[clue.number]) for clue in view.clues if not clue.explained_by)
    return (Fact(label=label, lines=clues),) if clues else ()


def _answered(view: HangoverView) -> tuple[Fact, ...]:
    if not view.answer:
        return ()
    target = view.elements[view.answer.target]
    return (Fact(label=elements.LINKS[view.answer.link], lines=(_words(target),)),)


def _words(element: ElementView) -> str:
    return element.text or sentence(element.noun)


def _told(state: State, player: str, kind: str, number: int = 0, **_: object) -> Moment | None:
    index = (number or len(state.elements)) - 1  # a clue is always the newest
    told = state.elements[index]
    if kind == "twist":
        return Moment(
            kind="twist", label="A twist", title=quote(told.text, "All is not as it seemed")
        )
    if kind == "character":
        foot = "" if told.owner is None else f"played by {name_of(told.owner)}"
        return Moment(kind="entrance", label="Enter", who=elements.key(index), foot=foot)
    return None


def _plays_m(state: State, player: str) -> Moment:
    return Moment(kind="entrance", label="Enter", who="M", foot=f"played by {player}")


def _blacks_out(state: State) -> Moment:
    line = "And that is the last thing he remembers."
    return Moment(kind="fall", label="007", title="Lights out", line=line, who="007")


def _explains(state: State, clue: str, element: str) -> Moment:
    why = state.elements[state.marks[-1][1]]
    return Moment(kind="clue", label="Explained", title=clue, line=elements.words(why))


def _no_but(state: State, player: str, cost: int, fallen: tuple[int, ...]) -> Moment:
    was, now = state.elements[fallen[0] - 1], state.elements[-1]
    return Moment(
        kind="no_but", label=player, title=elements.words(was), line=quote(now.text or now.name)
    )


def _closed(done: bool, state: State) -> Moment:
    title = "Done" if done else "Never done"
    line = "And 007 needs a holiday."
    return Moment(kind="fate", label="M’s task", title=title, line=line, who="007", happy=done)


DIRECTOR = Director(
    _slate,
    {
        "element": _told,
        "clue": _told,
        "plays_m": _plays_m,
        "waking": _blacks_out,
        "explains": _explains,
        "no_but": _no_but,
        "task_done": partial(_closed, True),
        "task_undone": partial(_closed, False),
    },
    results=("blackjack_place", "fact"),
    shared=("choose",),
)
