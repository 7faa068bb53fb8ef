"""Who is offered a recap, and for how long."""

from functools import cached_property

from coldopen.engine.state import Person
from coldopen.service.writer import Change
from coldopen.story.recap import Recap, recap_of
from coldopen.story.story import Story


class Recaps:
    """After a resume, everyone is until the next step.

    A newcomer is until their own first move, or the next chapter.
    """

    def __init__(self, story: Story) -> None:
        self._story = story
        self._present = self._at_the_table()
        self._resumed = story.step > 0
        self._newcomers: set[Person] = set()
        self._occasion = story.steps.head.id
        self._position = story.step

    @cached_property
    def now(self) -> Recap:
        return recap_of(self._story)

    def offer(self, seat: int | None = None) -> int | None:
        """A number that differs with each occasion. Without a seat, anyone's will do."""
        people = self._story.state.cast.seats
        new = bool(self._newcomers) if seat is None else people[seat] in self._newcomers
        wanted = (self._resumed or new) and not self._story.finished
        return self._occasion if wanted and self.now.begun else None

    def catch_up(self, change: Change) -> None:
        if change.kind in ("forward", "back", "journal", "strike"):
            vars(self).pop("now", None)
        if change.kind in ("forward", "back"):
            present, steps = self._at_the_table(), self._story.steps
            made = (steps[n] for n in range(self._position + 1, self._story.step + 1))
            moved = {step.seats[step.seat] for step in made if step.seat is not None}
            waiting = set() if change.chapter else self._newcomers & present - moved
            arrived = present - self._present if change.kind == "forward" else set()
            if arrived:
                self._occasion = steps.head.id
            self._newcomers, self._present = waiting | arrived, present
            self._resumed, self._position = False, self._story.step

    def _at_the_table(self) -> set[Person]:
        state = self._story.state
        return {person for seat, person in enumerate(state.cast.seats) if seat not in state.away}
