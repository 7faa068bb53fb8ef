"""What a story reads as, in the form in which it is written down beside a fixture."""

import json
import os
import shutil
from hashlib import sha256
from pathlib import Path

from coldopen.journal.scenes import Passage, passages

MORE = Path(__file__).with_name("format-2-more")
_PUBLIC = ("stage", "progress", "cue", "hint", "topic", "acting", "speaker", "finished")


def old_library():
    """Make the library that format 2 left this test's own. Git ignores its backups' real name."""
    folder = Path(os.environ["COLDOPEN_STORIES"])
    shutil.copytree(MORE / "library", folder, ignore=shutil.ignore_patterns("*.json", "*.views"))
    (folder / "backups").rename(folder / ".coldopen-backups")
    return folder


def contents(record):
    journal = record.journal(None, secrets=True)
    told, known = list(passages(journal.scenes())), record.whos_who()
    return {
        "title": record.title,
        "players": record.players,
        "steps": record.step,
        "finished": record.finished,
        "journal": [
            [
                scene.title,
                *(
                    f"{i.speaker}: {i.drawn}" if isinstance(i, Passage) else i.text
                    for i in scene.items
                ),
            ]
            for scene in journal.scenes()
        ],
        "set aside": [passage.text for passage in journal.set_aside()],
        "blurb": record.blurb,
        "doubtful": [passage.text for passage in told if passage.doubtful],
        "handouts": [[p.text, _digest(record, p.picture)] for p in told if p.picture],
        "who is who": [[f.name, f.line, f.player, _digest(record, f.picture)] for f in known.all],
        "places": [known.setting(scene.id).place.name for scene in journal.scenes()],
    }


def _digest(record, picture):
    return sha256(record.picture(picture, None, secrets=True).data).hexdigest()[:16]


def shown_at(record, step):
    """The part of a view that every game has: the public table, and each seat's secrets."""
    view = record.view(None, step)
    shown = {name: getattr(view, name) for name in _PUBLIC}
    shown["seats"] = [(seat.name, seat.role, seat.status, seat.has_secret) for seat in view.seats]
    shown["panels"] = list(map(_panel, view.panels))
    for seat in range(len(view.seats)):
        shown[f"secrets-{seat}"] = list(map(_panel, record.view(seat, step).secrets))
    return {name: json.dumps(value, ensure_ascii=False) for name, value in shown.items()}


def _panel(panel):
    dice = [(pool.label, pool.faces, pool.successes, pool.dominant) for pool in panel.dice]
    return [panel.title, *panel.cards, *dice, *panel.lines]


def views_text(record):
    """A line for each thing that a step changed: the step, its name and its value."""
    lines, before = [], {}
    for step in range(record.step + 1):
        shown = shown_at(record, step)
        lines += (f"{step} {k} {value}\n" for k, value in shown.items() if before.get(k) != value)
        before = shown
    return "".join(lines)


def views_in(text, steps):
    """What `shown_at` gave for each step."""
    changes = [{} for _ in range(steps + 1)]
    for line in text.removesuffix("\n").split("\n"):
        step, name, value = line.split(" ", 2)
        changes[int(step)][name] = value
    shown = {}
    return [shown := shown | changed for changed in changes]
