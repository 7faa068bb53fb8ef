"""What `coldopen check` says of a story."""

from pathlib import Path

from coldopen.errors import DamagedStory
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.journal.scenes import Passage
from coldopen.storage import backups, reading
from coldopen.storage.copies import last_good_backup
from coldopen.story.record import Record
from coldopen.words import count, listed


def is_story(path: Path) -> bool:
    """Otherwise it is taken for a pack."""
    return not path.name.lower().endswith((".toml", ".toml.txt")) or reading.claims_to_be_story(
        path
    )


def describe_story(path: Path) -> list[str]:
    """Read every step, so that what passes here can be replayed and exported. Tells no secret."""
    try:
        with Record.read(path, afresh=True) as record:
            for step in range(record.step):
                record.state_at(step)
            document, steps = gather(record, Choices()), record.step
    except DamagedStory as error:
        if backup := last_good_backup(path, Record.read):
            offer = f"Open it in Cold Open to restore its last good backup, {backup.path}."
            raise DamagedStory(f"{error} {offer}") from error
        raise
    document = document.plain or document
    told = sum(isinstance(item, Passage) for scene in document.scenes for item in scene.items)
    changed = [f"{rule.title}: {rule.setting}" for rule in document.house_rules if rule.changed]
    holds = count(steps, "step"), count(len(document.scenes), "scene")
    return [
        f"{path.name} is a sound story, in format {reading.format_version(path)}.",
        f"Title: {document.title}",
        f"Game: {document.game.title} ({document.game.id})",
        f"Cast: {', '.join(member.name for member in document.cast)}",
        f"Begun: {document.date}",
        f"Progress: {'finished' if document.finished else document.stage}",
        f"Holds: {listed([*holds, count(told, 'entry', 'entries')])}",
        f"House rules: {'; '.join(changed) or 'the usual'}",
        f"Backups: {len(backups.backups_of(path))}",
    ]
