"""The story so far, in the order in which it happened to 007."""

from collections import Counter
from itertools import starmap

from coldopen.engine.model import reused
from coldopen.games.hangover import clues, elements, order
from coldopen.games.hangover.sentences import scene_title
from coldopen.games.hangover.state import (
    AFTERMATH,
    BLACKOUT,
    HOLIDAY,
    WAKING,
    Element,
    Fate,
    Hand,
    State,
    Telling,
)
from coldopen.games.hangover.view import CharacterView, ClueView, ElementView, SceneView
from coldopen.words import quote

_MORNING = ("waking", "blackjack", "placing", "clues", "awake")


def looks_back(state: State) -> bool:
    cut_short = state.ended_early and state.phase > HOLIDAY
    return cut_short or state.step in ("epilogue", "closed")


def is_morning(state: State) -> bool:
    return state.stage.name in _MORNING and state.round > 0


def timeline(state: State) -> tuple[SceneView, ...]:
    told = order.as_it_happened(state)
    morning = is_morning(state)
    now = WAKING if morning else len(state.scenes) - 1
    over = looks_back(state)
    playing_cards = isinstance(state.stage, Hand) and not over

    proposal = state.stage.proposal if isinstance(state.stage, Telling) else None
    fates, explains = proposal.fates if proposal else {}, clues.explained_by_each(state)
    every, fresh = state.elements, state.fresh

    def scene(key: int, phase: int | None, round_: int, number: int) -> SceneView:
        indices = told.get(key, [])
        shown = [
            (index, every[index], explains.get(index, ()), fates.get(index), index >= fresh)
            for index in (indices if key == WAKING or not playing_cards else ())
        ]
        is_open = key == now and bool(state.scenes) and not over
        return _scene(key, phase, round_, number, len(indices), is_open, tuple(shown))

    numbers: Counter[int] = Counter()
    phases: dict[int, list[SceneView]] = {HOLIDAY: [], BLACKOUT: [], AFTERMATH: []}
    for key, told_in in enumerate(state.scenes):
        phase, round_ = told_in.phase, told_in.round
        numbers[phase] += 1
        phases[phase].append(scene(key, phase, round_, numbers[phase]))
    waking = [scene(WAKING, None, 0, 0)] if morning or state.phase > HOLIDAY else []
    return (*phases[HOLIDAY], *phases[BLACKOUT][::-1], *waking, *phases[AFTERMATH])


@reused
def _scene(
    key: int,
    phase: int | None,
    round_: int,
    number: int,
    size: int,
    is_open: bool,
    shown: tuple[tuple[int, Element, tuple[int, ...], Fate | None, bool], ...],
) -> SceneView:
    return SceneView(
        key=key,
        phase=phase,
        round=round_,
        number=number,
        title="He wakes" if phase is None else scene_title(phase, number),
        size=size,
        open=is_open,
        elements=tuple(starmap(_element, shown)),
    )


@reused
def _element(
    index: int, element: Element, explains: tuple[int, ...], fate: Fate | None, fresh: bool
) -> ElementView:
    return ElementView(
        number=index + 1,
        kind=element.kind,
        seat=element.seat,
        text=quote(element.text or element.name),
        noun=elements.noun(element),
        clue=element.scene == WAKING,
        link=element.link,
        parents=tuple(parent + 1 for parent in element.parents),
        explains=tuple(clue + 1 for clue in explains),
        fate="fallen" if element.fallen else fate or "",
        fresh=fresh,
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


def characters(state: State) -> tuple[CharacterView, ...]:
    claimable, told = elements.claimable(state), state.elements
    names = elements.cast_names(state).items()
    return tuple(_character(n, told[n], name, n in claimable) for n, name in names)


@reused
def _character(index: int, element: Element, name: str, claimable: bool) -> CharacterView:
    return CharacterView(
        number=index + 1,
        name=name,
        line=quote(element.text),
        owner=element.owner,
        fallen=element.fallen,
        claimable=claimable,
        named=bool(element.name),
    )
