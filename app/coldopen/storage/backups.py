"""Rolling backups, in a hidden folder beside the story.

They go by the story's file name, because nothing can be read from a damaged file.
"""

from contextlib import suppress
from pathlib import Path

from coldopen.storage.atomic import atomic_write, real_path

KEPT = 3
_DIGITS = 8


def folder_for(story: Path) -> Path:
    real = real_path(story)
    return real.parent / ".coldopen-backups" / real.name


def backups_of(story: Path) -> list[Path]:
    """Newest first."""
    with suppress(OSError):
        return sorted(folder_for(story).glob("[0-9]" * _DIGITS + ".backup"), reverse=True)
    return []


def keep(story: Path, contents: bytes) -> None:
    folder = folder_for(story)
    for level in (folder.parent, folder):  # never brings a vanished story folder back
        level.mkdir(exist_ok=True)
    older = backups_of(story)
    number = int(older[0].stem) + 1 if older else 1
    with atomic_write(folder / f"{number:0{_DIGITS}}.backup") as scratch:
        scratch.write_bytes(contents)
        with suppress(OSError):  # as private as its story
            scratch.chmod(story.stat().st_mode | 0o600)
    for old in (*older[KEPT - 1 :], *folder.glob(".*.part")):
        old.unlink()


def discard(story: Path) -> None:
    folder = folder_for(story)
    for backup in (*backups_of(story), *folder.glob(".*.part")):
        backup.unlink()
    with suppress(OSError):
        folder.rmdir()


def move(story: Path, renamed: Path) -> None:
    discard(renamed)
    with suppress(FileNotFoundError):
        folder_for(story).rename(folder_for(renamed))
