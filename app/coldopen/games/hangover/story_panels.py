"""The story in words, for phones, screen readers and a recap: its scenes, clues and cast."""

from collections.abc import Iterator

from coldopen.engine.model import reused
from coldopen.engine.views import Outline, Panel
from coldopen.games.hangover.elements import LINKS
from coldopen.games.hangover.state import BLACKOUT, BOND, HOLIDAY, PHASES
from coldopen.games.hangover.view import ClueView, ElementView, HangoverView, SceneView
from coldopen.words import count, listed, name_of, sentence

FATES = {"fallen": "Cancelled", "falling": "Would fall", "tied": "Tied back in"}
_RECENT_SCENES = 3
TASK = {None: "Was it done?", True: "Done", False: "Never done"}
UNEXPLAINED = "Nothing explained it."


def clue_tally(view: HangoverView) -> str:
    unexplained = sum(not clue.explained_by for clue in view.clues)
    return f"{unexplained} of {len(view.clues)} open" if unexplained else "all explained"


def task_verdict(view: HangoverView) -> str:
    return "Left open" if view.finished and view.task_done is None else TASK[view.task_done]


def story(view: HangoverView) -> Iterator[Panel]:
    """The newest scene first. A narrator may answer any element, and so is shown them all."""
    scenes = sorted(view.timeline, key=lambda scene: (not scene.open, -scene.key))
    tracked = view.phase > HOLIDAY
    told = [scene for scene in scenes if scene.phase is not None or not tracked]
    yield from map(_scene, told[:1])
    if view.phase > BLACKOUT:
        yield Panel(title="M’s task", lines=(view.premise[-1].text,))
    if tracked:
        yield Panel(
            title=f"The clues: {clue_tally(view)}",
            lines=tuple(map(_clue_line, view.clues)),
            targets=tuple(f"clue:{clue.number} element:{clue.number}" for clue in view.clues),
        )
    yield from map(_scene, told[1 : None if view.narrators else _RECENT_SCENES + 1])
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
            title="He woke up to",
            lines=(clue.text, *(answers or [UNEXPLAINED])),
            targets=(f"clue:{clue.number}", *(f"element:{n}" for n in clue.explained_by)),
        )
    yield _cast(view)
    richest = sorted(enumerate(view.last_stacks), key=lambda stack: -stack[1])
    lines = (f"{name_of(seat)}: {count(chips, 'chip')}" for seat, chips in richest)
    yield Panel(title="The stacks", lines=tuple(lines))


def _cast(view: HangoverView) -> Panel:
    cast = [one for one in view.characters if not one.fallen]
    lines = (f"{c.name} ({'anyone' if c.owner is None else name_of(c.owner)}’s)" for c in cast)
    return Panel(title="The cast", lines=tuple(lines))


@reused
def _scene(scene: SceneView) -> Panel:
    targets = tuple(f"element:{element.number}" for element in scene.elements)
    return Panel(title=scene_name(scene), lines=tuple(map(_line, scene.elements)), targets=targets)


def scene_name(scene: SceneView) -> str:
    return scene.title if scene.phase is None else f"{PHASES[scene.phase]}, {scene.title.lower()}"


def _clue_line(clue: ClueView) -> str:
    return f"{clue.text} ({'explained' if clue.explained_by else 'open'})"


def _said(element: ElementView) -> str:
    return f"{name_of(element.seat)} · {element.text or sentence(element.noun)}"


def notes(element: ElementView) -> list[str]:
    explains = len(element.explains)
    clues = f"Explains {'a clue' if explains == 1 else count(explains, 'clue')}" * bool(explains)
    return list(filter(None, (FATES.get(element.fate), LINKS[element.link], clues)))


def _line(element: ElementView) -> str:
    noted = " · ".join(notes(element))
    return _said(element) + f" ({noted})" * bool(noted)


_MOST_CHARACTERS = 5


def outline(view: HangoverView) -> Outline:
    facts = tuple(f"{fact.label}: {fact.text}" for fact in view.premise if fact.text)
    others = listed(name_of(seat) for seat in range(len(view.seats)) if seat != BOND)
    # One who was only spoken of tells a newcomer nothing.
    known = (one.name if one.named else one.line for one in view.characters if not one.fallen)
    met = list(filter(None, known))
    cast = f"007: {name_of(BOND)}", f"Everyone Else: {others}", *met[::-1][:_MOST_CHARACTERS]
    return Outline(premise=facts, cast=cast, standing=_standing(view))


def _standing(view: HangoverView) -> tuple[str, ...]:
    task = [] if view.task_done is None else [f"M’s task: {TASK[view.task_done].lower()}"]
    if view.phase == HOLIDAY:
        return ("007 is still on his holiday, and remembers all of it",) * bool(view.round)
    tally = [f"The clues: {clue_tally(view)}"] if view.clues else []
    clues = (f"Unexplained: {clue.text}" for clue in view.clues if not clue.explained_by)
    return (*task, *tally, *clues)
