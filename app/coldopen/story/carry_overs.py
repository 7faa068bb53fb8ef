"""What the earlier stories in a folder have left for a new one."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from coldopen.engine.rules import CarryOver, Rules
from coldopen.errors import StoryError
from coldopen.games import Game
from coldopen.storage.library import list_stories
from coldopen.story.record import Record

_MOST_STORIES = 40


def carry_overs_in(folder: Path, game: Game) -> list[CarryOver]:
    """The latest story's word on each counts. Practice stories leave nothing."""
    if game.rules.carry_overs is Rules.carry_overs:
        return []
    left: list[tuple[datetime, list[CarryOver]]] = []
    stories = [listing for listing in list_stories(folder) if listing.game == game.id]
    for listing in stories[:_MOST_STORIES]:
        with suppress(StoryError), Record.read(listing.path) as record:
            left.append((record.created, [] if record.practice else record.carry_overs()))
    latest: dict[str, CarryOver] = {}
    # By when it was begun, since mending an old story's journal counts as playing it.
    for _, carry_overs in sorted(left, key=lambda story: story[0], reverse=True):
        for carry_over in carry_overs:
            latest.setdefault(carry_over.key, carry_over)
    return [carry_over for carry_over in latest.values() if not carry_over.gone]
