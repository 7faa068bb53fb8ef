"""Steps that have only one answer, which follow a person's move and are undone with it."""

from contextlib import suppress

from coldopen.errors import SaveFailed
from coldopen.service.changes import Writer
from coldopen.story.story import Story


class ForcedSteps:
    """Each is an ordinary step in the file, and an ordinary button whenever play stops before it.

    That happens after a failed save, a crash or a rewind, or an undo that meets a sealed step.
    """

    def __init__(self, story: Story, writer: Writer) -> None:
        self._story, self._writer = story, writer

    def make(self) -> None:
        with suppress(SaveFailed), self._writer.saving():
            while move := self._story.forced_move():
                self._story.play(move.seat, move.offer_id, forced=True)

    def cause(self) -> int:
        """The place on the line of the earliest step that one undo takes back."""
        steps, position = self._story.steps, self._story.step
        while steps[position].forced and not steps[position - 1].sealed:
            position -= 1
        return position

    def undo_to(self, position: int) -> None:
        with suppress(SaveFailed), self._writer.saving():
            while self._story.step > position:
                self._story.undo()

    def redo(self) -> None:
        with suppress(SaveFailed), self._writer.saving():
            while (ahead := self._story.steps.ahead) and ahead.forced:
                self._story.redo()
