"""The story so far, in the order in which it happened to 007."""

from collections import Counter

from coldopen.games.hangover import clues, elements, order
from coldopen.games.hangover.rounds import scene_title
from coldopen.games.hangover.state import (
    AFTERMATH,
    BLACKOUT,
    HOLIDAY,
    WAKING,
    Hand,
    State,
    Telling,
)
from coldopen.games.hangover.view import Character, ClueView, ElementView, SceneView
from coldopen.words import quote

_MORNING = ("waking", "blackjack", "placing", "clues", "awake")


def looks_back(state: State) -> bool:
    cut_short = state.ended_early and state.phase > HOLIDAY and state.marks_clues
    return cut_short or state.step in ("epilogue", "closed")


def timeline(state: State) -> tuple[SceneView, ...]:
    told = order.as_it_happened(state)
    morning = state.stage.name in _MORNING and state.round > 0
    now = WAKING if morning else len(state.scenes) - 1
    over = looks_back(state)
    playing_cards = isinstance(state.stage, Hand) and not over

    def scene(key: int, phase: int | None, round_: int, number: int) -> SceneView:
        indices = told.get(key, [])
        shown = indices if key == WAKING or not playing_cards else []
        return SceneView(
            key=key,
            phase=phase,
            round=round_,
            number=number,
            title="He wakes" if phase is None else scene_title(phase, number),
            size=len(indices),
            open=key == now and bool(state.scenes) and not over,
            elements=tuple(_element(state, index) for index in shown),
        )

    numbers: Counter[int] = Counter()
    phases: dict[int, list[SceneView]] = {HOLIDAY: [], BLACKOUT: [], AFTERMATH: []}
    for key, told_in in enumerate(state.scenes):
        phase, round_ = told_in.phase, told_in.round
        numbers[phase] += 1
        phases[phase].append(scene(key, phase, round_, numbers[phase]))
    waking = [scene(WAKING, None, 0, 0)] if morning or state.phase > HOLIDAY else []
    return (*phases[HOLIDAY], *phases[BLACKOUT][::-1], *waking, *phases[AFTERMATH])


def _element(state: State, index: int) -> ElementView:
    element = state.elements[index]
    proposal = state.stage.proposal if isinstance(state.stage, Telling) else None
    return ElementView(
        number=index + 1,
        kind=element.kind,
        seat=element.seat,
        text=quote(element.text or element.name),
        noun=elements.noun(element),
        clue=element.scene == WAKING,
        link=element.link,
        parents=tuple(parent + 1 for parent in element.parents),
        follows=element.after + 1 if element.after is not None and not element.link else None,
        explains=()
        if element.fallen
        else tuple(c + 1 for c, n in sorted(state.marks) if n == index),
        fate="fallen" if element.fallen else proposal.fates.get(index, "") if proposal else "",
        fresh=index >= state.fresh,
    )


def clue_views(state: State) -> tuple[ClueView, ...]:
    return tuple(
        ClueView(
            number=clue + 1,
            text=elements.words(state.elements[clue]),
            explained_by=tuple(index + 1 for index in explained_by),
        )
        for clue, explained_by in clues.explanations(state).items()
    )


def characters(state: State) -> tuple[Character, ...]:
    claimable = elements.claimable(state)
    return tuple(
        Character(
            number=index + 1,
            name=elements.cast_name(state, index),
            owner=state.elements[index].owner,
            fallen=state.elements[index].fallen,
            claimable=index in claimable,
        )
        for index in elements.characters(state)
    )
