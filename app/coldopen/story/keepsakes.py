"""What the earlier stories in a folder have left for a new one."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from coldopen.engine.rules import Keepsake, Rules
from coldopen.errors import StoryError
from coldopen.games import Game
from coldopen.storage.library import list_stories
from coldopen.story.record import Record

_MOST_STORIES = 40


def keepsakes_in(folder: Path, game: Game) -> list[Keepsake]:
    """The latest story's word on each counts. Practice stories leave nothing."""
    if game.rules.keepsakes is Rules.keepsakes:
        return []
    left: list[tuple[datetime, list[Keepsake]]] = []
    stories = [listing for listing in list_stories(folder) if listing.game == game.id]
    for listing in stories[:_MOST_STORIES]:
        with suppress(StoryError), Record.read(listing.path) as record:
            left.append((record.created, [] if record.practice else record.keepsakes()))
    latest: dict[str, Keepsake] = {}
    # By when it was begun, since mending an old story's journal counts as playing it.
    for _, keepsakes in sorted(left, key=lambda story: story[0], reverse=True):
        for keepsake in keepsakes:
            latest.setdefault(keepsake.key, keepsake)
    return [keepsake for keepsake in latest.values() if not keepsake.gone]
