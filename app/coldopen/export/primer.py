"""A few lines on the game, for a reader who has never played it.

Each game's are in resources/primers/GAME.toml. A term is explained only if its "sign", a regular
expression, is found in what the case file prints around the players' passages.
"""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

import coldopen_resources
from coldopen.export.document import Document, Dossier
from coldopen.journal.scenes import Passage


class Term(NamedTuple):
    term: str
    meaning: str


def primer(document: Document) -> tuple[str, tuple[Term, ...]]:
    """What the game is, and its terms. Both are empty for a game that has no primer."""
    name = f"primers/{document.game.id}.toml"
    if not (coldopen_resources.FOLDER / name).exists():
        return "", ()
    written = tomllib.loads(coldopen_resources.read(name))
    printed = "\n".join(words for story in document.stories for words in _printed(story))
    used = (each for each in written["terms"] if re.search(each["sign"], printed))
    return written["about"], tuple(Term(each["term"], each["meaning"]) for each in used)


def _printed(story: Document) -> Iterator[str]:
    yield from (member.role for member in story.cast)
    for scene in story.scenes:
        yield scene.heading
        for item in scene.items:
            if isinstance(item, Passage):
                yield item.label
            elif isinstance(item, Dossier):
                yield item.rank
            else:
                yield from (item.text, *(pool.label for pool in item.dice))
