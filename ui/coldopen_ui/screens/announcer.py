"""What a screen reader says when the table has settled."""

from collections.abc import Iterable

from coldopen.journal.scenes import Line
from coldopen.story.story import Story

_MOST = 8  # the journal has the rest


class Announcer:
    """What happened, and then the cue if it is new. It reads only what is public."""

    def __init__(self) -> None:
        self._step: int | None = None
        self._cue = ""
        self._lines: set[tuple[object, int]] = set()
        self._things: set[str] = set()

    def news(self, story: Story, cue: str, things: Iterable[str]) -> str:
        """`things` are the names of what lies on the table."""
        lines = {
            (scene.id, place): item.text
            for scene in story.journal(None).scenes(last=2)
            for place, item in enumerate(i for i in scene.items if isinstance(i, Line))
        }
        things = list(things)
        said = []
        if self._step is not None and story.step > self._step:
            said = [text for key, text in lines.items() if key not in self._lines]
            if not said and cue == self._cue:
                said = [name for name in things if name not in self._things]
        said = said[-_MOST:] + [cue] * (cue != self._cue)
        self._step, self._cue, self._lines, self._things = story.step, cue, set(lines), set(things)
        return " ".join(part if part.endswith((".", "?", "!")) else f"{part}." for part in said)
