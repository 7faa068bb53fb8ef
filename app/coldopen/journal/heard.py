"""Heard passages in their places, with what each could be joined to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from coldopen.engine.state import Person
from coldopen.journal.scenes import Passage, Scene, passages
from coldopen.words import ENTRY_LIMIT


@dataclass(frozen=True)
class Placed:
    passage: Passage
    scene_step: int
    heading: str
    last: Passage | None
    """The passage before it, in its scene or the one before."""
    last_heading: str
    """Empty if that is in the same scene."""

    @property
    def joined(self) -> str:
        assert self.last
        return f"{self.last.text.rstrip()} {self.passage.text.lstrip()}"

    def join_blocked(self, by: Person | None = None) -> str:
        """Why it cannot be joined to the last. `by` may touch only their own."""
        this, last = self.passage, self.last
        if not last:
            return "There is no passage just before it."
        if by and last.person != by:
            return "The passage before it is someone else’s."
        if last.struck:
            return "The passage before it has been struck."
        if last.cancelled or this.cancelled:
            return "A cancelled passage cannot be joined."
        if last.awaited or this.awaited:
            return "Some of the words are still on their way."
        if last.of_a_move and this.of_a_move:
            return "Each was told with a move of its own."
        if len(self.joined) > ENTRY_LIMIT:
            return f"Together they would be over {ENTRY_LIMIT:,} characters long."
        return ""


def placed(scenes: Sequence[Scene]) -> Iterator[Placed]:
    last, last_heading = None, ""
    for scene in scenes:
        told = passages([scene])
        for passage in told:
            yield Placed(passage, scene.step, scene.heading, last, last_heading)
            last, last_heading = passage, ""
        last, last_heading = last if told else None, scene.heading


def to_check(scenes: Sequence[Scene]) -> list[Placed]:
    """One whose words are still coming is not ready for it."""
    return [one for one in placed(scenes) if one.passage.unchecked and not one.passage.awaited]
