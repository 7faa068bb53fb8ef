"""JSON for other programs. docs/journal.md gives the shape, which later releases only add to."""

import json

from coldopen.export.document import Document, Progress, Scene, Secret
from coldopen.journal.scenes import Line, Passage

VERSION = 1
Object = dict[str, object]


def write(document: Document, progress: Progress) -> bytes:
    choices = document.choices
    shape = {
        "format": "coldopen-case-file",
        "version": VERSION,
        "uuid": document.uuid,
        "title": document.title,
        "game": {"id": document.game.id, "title": document.game.title},
        "created": document.created.isoformat(),
        "finished": document.finished,
        "stage": document.stage,
        "choices": _fields(choices, "story_only", "order", "secrets"),
        "cast": [_fields(member, "name", "seat", "role", "seated") for member in document.cast],
        "scenes": [_scene(scene) for _, scene in document.each_scene(progress)],
        "clues": [_fields(clue, "text", "explained_by") for clue in document.clues],
        "ending": document.ending or None,
        "house_rules": [
            _fields(rule, "name", "title", "value", "changed") for rule in document.house_rules
        ],
        "set_aside": list(map(_item, document.set_aside)),
        "secrets": list(map(_secret, document.secrets)),
    }
    return (json.dumps(shape, ensure_ascii=False, indent=2) + "\n").encode()


def _fields(source: object, *names: str) -> Object:
    """Named one by one, so that a new field inside the app never slips into the format."""
    return {name: getattr(source, name) for name in names}


def _scene(scene: Scene) -> Object:
    named = _fields(scene, "title", "heading", "name", "subtitle")
    return named | {"items": list(map(_item, scene.items))}


def _item(item: Passage | Line) -> Object:
    common = _fields(item, "text", "cancelled", "secret")
    if isinstance(item, Passage):
        told: Object = {"kind": "passage", "speaker": item.speaker or None}
        return told | common | _fields(item, "label", "card")
    dice = [_fields(p, "label", "faces", "colour", "successes", "dominant") for p in item.dice]
    return {"kind": item.weight, **common, "cards": item.cards, "dice": dice}


def _secret(secret: Secret) -> Object:
    items = list(map(_item, secret.lines))
    return {"holder": secret.holder, "title": secret.panel.title, "items": items}
