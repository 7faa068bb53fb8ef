"""Rolling backups, in a hidden folder beside the story.

They go by the story's file name, because nothing can be read from a damaged file.
"""

from pathlib import Path

from coldopen.storage.whole import whole_file

KEPT = 3


def folder_for(story: Path) -> Path:
    return story.parent / ".coldopen-backups" / story.name


def backups_of(story: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder_for(story).glob("[0-9]*.backup"), reverse=True)


def keep(story: Path, contents: bytes) -> None:
    folder = folder_for(story)
    for level in (folder.parent, folder):  # never brings a vanished story folder back
        level.mkdir(exist_ok=True)
    older = backups_of(story)
    number = int(older[0].stem) + 1 if older else 1
    with whole_file(folder / f"{number:08}.backup") as scratch:
        scratch.write_bytes(contents)
    for old in older[KEPT - 1 :]:
        old.unlink()


def discard(story: Path) -> None:
    for backup in folder_for(story).glob("*"):
        backup.unlink()
