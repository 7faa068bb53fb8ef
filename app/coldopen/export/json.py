"""JSON for other programs. docs/exports.md gives the shape, which later releases only add to."""

import json
from collections.abc import Iterable, Iterator
from itertools import count

from coldopen.engine.views import Character
from coldopen.export.document import Document, PrintedScene, Secret
from coldopen.export.formats import Progress
from coldopen.journal.scenes import Line, Passage

VERSION = 1
Object = dict[str, object]


def write(document: Document, progress: Progress) -> bytes:
    done, total = count(1), sum(len(story.scenes) for story in document.stories)

    def scenes(story: Document) -> Iterator[PrintedScene]:
        for scene in story.scenes:
            yield scene
            progress(next(done), total)

    plain = (story.plain or story for story in document.stories)
    stories = [_story(story, scenes(story)) for story in plain]
    shape = _book(document, stories) if document.missions else stories[0]
    return (json.dumps(shape, ensure_ascii=False, indent=2) + "\n").encode()


def _book(book: Document, stories: list[Object]) -> Object:
    return {"format": "coldopen-book", "version": VERSION, "title": book.title, "stories": stories}


def _story(document: Document, scenes: Iterable[PrintedScene]) -> Object:
    choices = document.choices
    return {
        "format": "coldopen-case-file",
        "version": VERSION,
        "uuid": document.uuid,
        "title": document.title,
        "blurb": document.blurb,
        "game": {"id": document.game.id, "title": document.game.title},
        "pack": document.pack or None,
        "created": document.created.isoformat(),
        "finished": document.finished,
        "stage": document.stage,
        "choices": _fields(choices, "story_only", "order", "secrets"),
        "cast": [_fields(member, "name", "seat", "role", "seated") for member in document.cast],
        "characters": list(map(_character, document.characters)),
        "people": [
            _fields(one, "name", "line", "role", "player", "fate") for one in document.people
        ],
        "scenes": list(map(_scene, scenes)),
        "clues": [_fields(clue, "text", "explained_by") for clue in document.clues],
        "ending": document.ending or None,
        "house_rules": [
            _fields(rule, "name", "title", "value", "changed") for rule in document.house_rules
        ],
        "set_aside": list(map(_item, document.set_aside)),
        "secrets": list(map(_secret, document.secrets)),
    }


def _fields(source: object, *names: str) -> Object:
    """Named one by one, so that a new field inside the app never slips into the format."""
    return {name: getattr(source, name) for name in names}


def _scene(scene: PrintedScene) -> Object:
    title = " · ".join(filter(None, (scene.heading, scene.name or scene.subtitle)))
    named = {"title": title, **_fields(scene, "heading", "name", "subtitle")}
    place = scene.place.name if scene.place and scene.place.named else None
    return named | {"place": place, "items": list(map(_item, scene.items))}


def _character(character: Character) -> Object:
    answers = [{"heading": heading, "text": text} for heading, text in character.answers]
    return _fields(character, "name", "player", "seat", "record") | {"answers": answers}


def _item(item: Passage | Line) -> Object:
    common = _fields(item, "text", "cancelled", "secret")
    if isinstance(item, Passage):
        told: Object = {"kind": "passage", "speaker": item.speaker or None}
        told["character"] = item.character or None
        told["picture"] = item.picture or None
        return told | common | _fields(item, "label", "card")
    dice = [_fields(p, "label", "faces", "colour", "successes", "dominant") for p in item.dice]
    return {"kind": item.weight, **common, "cards": item.cards, "dice": dice}


def _secret(secret: Secret) -> Object:
    items = list(map(_item, secret.lines))
    return {"holder": secret.holder, "title": secret.panel.title, "items": items}
