"""The story in words, for phones, screen readers and a recap: its scenes, clues and cast."""

from collections.abc import Iterator

from coldopen.engine.views import Outline, Panel
from coldopen.games.hangover.elements import LINKS
from coldopen.games.hangover.state import BOND, HOLIDAY, PHASES
from coldopen.games.hangover.view import ClueView, ElementView, HangoverView, SceneView
from coldopen.words import count, listed, name_of, sentence

_FATES = {"fallen": " (cancelled)", "falling": " (would fall)", "tied": " (tied back in)", "": ""}
_RECENT_SCENES = 3
TASK = {None: "Was it done?", True: "Done", False: "Never done"}
UNEXPLAINED = "Nothing explained it."


def numbers(elements: tuple[int, ...]) -> str:
    return listed(f"#{number}" for number in elements)


def clue_tally(view: HangoverView) -> str:
    unexplained = sum(not clue.explained_by for clue in view.clues)
    return f"{unexplained} of {len(view.clues)} open" if unexplained else "all explained"


def task_verdict(view: HangoverView) -> str:
    return "Left open" if view.finished and view.task_done is None else TASK[view.task_done]


def story(view: HangoverView) -> Iterator[Panel]:
    """The latest scenes, in story order. The journal has the rest."""
    tracked = view.phase > HOLIDAY
    if tracked:
        yield Panel(
            title=f"The clues: {clue_tally(view)}",
            lines=tuple(map(_clue_line, view.clues)),
            targets=tuple(f"clue:{clue.number}" for clue in view.clues),
        )
    newest = max((scene.key for scene in view.timeline), default=0)
    for scene in view.timeline:
        # A “No, but” may have put something new in an old scene.
        changed = any(element.fresh for element in scene.elements)
        if not tracked if scene.phase is None else changed or scene.key > newest - _RECENT_SCENES:
            yield Panel(
                title=scene_name(scene),
                lines=tuple(map(_line, scene.elements)),
                targets=tuple(f"element:{element.number}" for element in scene.elements),
            )
    yield _cast(view)
    facts = (f"{fact.label}: {fact.text}" for fact in view.premise if fact.text)
    yield Panel(title="The plan", lines=tuple(facts))


def ending(view: HangoverView) -> Iterator[Panel]:
    verdict = "" if view.task_done is None else f": {TASK[view.task_done].lower()}"
    yield Panel(title=f"M’s task{verdict}", lines=(view.premise[-1].text,))
    told = view.elements
    for clue in view.clues:
        answers = [f"→ {_said(told[number])}" for number in clue.explained_by]
        yield Panel(
            title=f"Clue #{clue.number}",
            lines=(clue.text, *(answers or [UNEXPLAINED])),
            targets=(f"clue:{clue.number}",),
        )
    yield _cast(view)
    richest = sorted(enumerate(view.last_stacks), key=lambda stack: -stack[1])
    lines = (f"{name_of(seat)}: {count(chips, 'chip')}" for seat, chips in richest)
    yield Panel(title="The stacks", lines=tuple(lines))


def _cast(view: HangoverView) -> Panel:
    cast = (
        f"{one.name} ({'anyone' if one.owner is None else name_of(one.owner)}’s)"
        for one in view.characters
        if not one.fallen
    )
    return Panel(title="The cast", lines=tuple(cast))


def scene_name(scene: SceneView) -> str:
    return scene.title if scene.phase is None else f"{PHASES[scene.phase]}, {scene.title.lower()}"


def _clue_line(clue: ClueView) -> str:
    state = f"explained by {numbers(clue.explained_by)}" if clue.explained_by else "open"
    return f"#{clue.number} {clue.text} ({state})"


def _said(element: ElementView) -> str:
    return f"#{element.number} {name_of(element.seat)} · {element.text or sentence(element.noun)}"


def _line(element: ElementView) -> str:
    link = LINKS[element.link] or "And then" * bool(element.follows)
    link += f" (on {numbers(element.parents)})" if element.parents else ""
    said = ": ".join(filter(None, (link, element.text or sentence(element.noun))))
    explains = f" (explains {numbers(element.explains)})" if element.explains else ""
    return f"#{element.number} {name_of(element.seat)} · {said}{explains}{_FATES[element.fate]}"


_MOST_CHARACTERS = 5


def outline(view: HangoverView) -> Outline:
    facts = tuple(f"{fact.label}: {fact.text}" for fact in view.premise if fact.text)
    others = listed(name_of(seat) for seat in range(len(view.seats)) if seat != BOND)
    # One who was only spoken of goes by a number, which tells a newcomer nothing.
    met = [one.name for one in view.characters if not one.fallen and one.worded]
    cast = f"007: {name_of(BOND)}", f"Everyone Else: {others}", *met[::-1][:_MOST_CHARACTERS]
    return Outline(premise=facts, cast=cast, standing=_standing(view))


def _standing(view: HangoverView) -> tuple[str, ...]:
    task = [] if view.task_done is None else [f"M’s task: {TASK[view.task_done].lower()}"]
    if view.phase == HOLIDAY:
        return ("007 is still on his holiday, and remembers all of it",) * bool(view.round)
    tally = [f"The clues: {clue_tally(view)}"] if view.clues else []
    clues = (f"Unexplained: {clue.text}" for clue in view.clues if not clue.explained_by)
    return (*task, *tally, *clues)
