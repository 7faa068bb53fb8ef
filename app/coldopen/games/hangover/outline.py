"""The Hangover so far, for a recap."""

from coldopen.engine.outlines import Outline
from coldopen.games.hangover.state import BOND, HOLIDAY
from coldopen.games.hangover.story_panels import TASK, clue_tally
from coldopen.games.hangover.view import HangoverView
from coldopen.words import listed, name_of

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
