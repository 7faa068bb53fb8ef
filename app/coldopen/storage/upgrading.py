"""Bring a story up to date: its tables first, then the parts that its game stores."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from coldopen.engine.upgrades import PARTS, StepUpgrade, StoredStep, Upgrade, versions_after
from coldopen.errors import DamagedStory, NewerStory, log_fault
from coldopen.games import GAMES
from coldopen.storage import schema
from coldopen.storage.compression import packed, unpacked


def current_versions(game: str) -> str:
    """As they are stored."""
    return json.dumps(versions_after(GAMES[game].upgrades))


def upgrades_due(database: sqlite3.Connection, name: str) -> list[Upgrade]:
    """For a story of any format. Raises if one of its parts is newer than this build's."""
    game, found = _stored_versions(database, name)
    if game not in GAMES:
        return []
    upgrades = GAMES[game].upgrades
    latest = versions_after(upgrades)
    if found == latest:
        return []
    if any(version > latest.get(part, 0) for part, version in found.items()):
        raise NewerStory(name)
    return [
        upgrade
        for count, upgrade in enumerate(upgrades, 1)
        if versions_after(upgrades[:count])[upgrade.part] > found[upgrade.part]
    ]


def _stored_versions(database: sqlite3.Connection, name: str) -> tuple[str, dict[str, int]]:
    with suppress(ValueError, TypeError, RecursionError):
        row = dict(database.execute("SELECT * FROM story").fetchone())
        found = {**dict.fromkeys(PARTS, 1), **json.loads(row.get("versions", "{}"))}
        if all(type(version) is int and version > 0 for version in found.values()):
            return row["game"], found
    raise DamagedStory(f"{name} is damaged: part of it is missing or garbled.")


def upgrade(database: sqlite3.Connection, name: str) -> None:
    """For a copy in memory, which is thrown away if this fails."""
    due = upgrades_due(database, name)
    try:
        schema.migrate(database, database.execute("PRAGMA user_version").fetchone()[0])
        _run(database, due)
    except Exception as error:
        # Old rows have no model left to be checked against, so there is no telling which it is.
        cause = f"it is damaged, or Cold Open is at fault ({log_fault(error)})"
        raise DamagedStory(f"{name} could not be brought up to date: {cause}.") from None


def _run(database: sqlite3.Connection, upgrades: list[Upgrade]) -> None:
    for upgrade in upgrades:
        story = database.execute("SELECT game, options, pack FROM story").fetchone()
        parts = {
            "options": json.loads(story["options"]),
            "pack": json.loads(story["pack"] or "null"),
        }
        if isinstance(upgrade, StepUpgrade):
            _upgrade_steps(database, upgrade, **parts)
        else:
            upgrade.change(parts[upgrade.part])
            database.execute(f"UPDATE story SET {upgrade.part} = ?", [_json(parts[upgrade.part])])
        database.execute("UPDATE story SET versions = ?", [current_versions(story["game"])])


def _upgrade_steps(
    database: sqlite3.Connection, upgrade: StepUpgrade, options: Any, pack: Any
) -> None:
    # A step is always written after its parent, so by id the parent has been upgraded already.
    for (step_id,) in database.execute("SELECT id FROM steps ORDER BY id").fetchall():
        row = database.execute(
            "SELECT steps.*, parents.state AS before FROM steps"
            " LEFT JOIN steps AS parents ON parents.id = steps.parent WHERE steps.id = ?",
            [step_id],
        ).fetchone()
        step = StoredStep(
            state=json.loads(unpacked(row["state"])),
            events=json.loads(row["events"]),
            parent=json.loads(unpacked(row["before"])) if row["before"] else None,
            options=options,
            pack=pack,
            seat=row["seat"],
            offer=row["offer"],
            inputs=json.loads(row["inputs"]),
        )
        upgrade.change(step)
        changed = packed(_json(step.state)) if upgrade.part == "state" else _json(step.events)
        database.execute(f"UPDATE steps SET {upgrade.part} = ? WHERE id = ?", [changed, step_id])


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
