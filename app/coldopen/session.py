"""The public interface for playing a story from Python."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from coldopen.engine.inputs import Values
from coldopen.engine.offers import Offer, Preview
from coldopen.engine.views import View
from coldopen.service import StoryService
from coldopen.story.setup import Setup
from coldopen.story.story import Story

__all__ = ["Session"]

FilePath = str | os.PathLike[str]


class Session:
    """An open story. Every change is on the disk when its method returns.

    A seat is a number from 0, clockwise, or None for the table as a whole.
    """

    def __init__(self, _story: Story) -> None:
        """Use `create` or `open`."""
        self._story = _story
        self._service = StoryService(_story, heed_pause=False)

    @classmethod
    def create(
        cls,
        path: FilePath,
        game: str,
        players: Sequence[str],
        options: Mapping[str, object] | None = None,
        seed: int | None = None,
        *,
        pack: FilePath | None = None,
    ) -> Session:
        """Start a story in a new file. The same seed gives the same cards and dice."""
        setup = Setup(game, players, options or {}, seed, pack=Path(pack) if pack else None)
        return cls(Story.create(Path(path), setup, isolating=False))

    @classmethod
    def open(cls, path: FilePath) -> Session:
        return cls(Story.open(Path(path), isolating=False))

    @property
    def players(self) -> list[str]:
        return self._story.players

    @property
    def step(self) -> int:
        """How many steps have been made and not undone."""
        return self._story.step

    @property
    def finished(self) -> bool:
        return self._story.finished

    def view(self, seat: int | None) -> View:
        return self._story.view(seat)

    def offers(self, seat: int | None) -> list[Offer]:
        return self._story.offers(seat)

    def preview(self, seat: int | None, offer_id: str, values: Values | None = None) -> Preview:
        """What a move would cost, or its `refusal`. Nothing changes."""
        return self._story.preview(seat, offer_id, values)

    def play(self, seat: int | None, offer_id: str, values: Values | None = None) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        self._service.play(seat, offer_id, values)

    def narrate(self, seat: int | None, text: str) -> None:
        self._service.narrate(seat, text)

    def add_picture(self, seat: int | None, path: FilePath, caption: str = "") -> None:
        """Put a JPEG, PNG, WebP or HEIC file in the journal, as a handout that everyone sees."""
        from coldopen.pictures import photos

        self._service.pictures.add_handout(seat, photos.read(Path(path)).made(), caption)

    def undo(self) -> None:
        """Take back the last step. One that used chance or showed a secret raises IllegalMove."""
        self._service.undo()

    def redo(self) -> None:
        self._service.redo()

    def rewind(self, step: int, *, fresh: bool = False) -> None:
        """Go back to an earlier step. The same cards and dice follow, unless `fresh`."""
        self._service.rewind(step, fresh)

    def close(self) -> None:
        self._story.close()

    def __enter__(self) -> Session:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
