"""What the earlier stories in a folder have left for a new one."""

from contextlib import suppress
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
    latest: dict[str, Keepsake] = {}
    stories = [listing for listing in list_stories(folder) if listing.game == game.id]
    for listing in stories[:_MOST_STORIES]:
        with suppress(StoryError), Record.read(listing.path) as record:
            for keepsake in () if record.bots else record.keepsakes():
                latest.setdefault(keepsake.key, keepsake)
    return [keepsake for keepsake in latest.values() if not keepsake.gone]
