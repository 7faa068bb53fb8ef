"""Remove words for good, from the file's bytes and its backups."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field

from coldopen.games import GAMES
from coldopen.storage.clip_rows import ClipRows
from coldopen.storage.drafts import Drafts
from coldopen.storage.families import Families
from coldopen.storage.file import StoryFile
from coldopen.storage.story_row import StoryRow
from coldopen.storage.texts import Texts
from coldopen.words import EVERYONE, NAME_LIMIT, STRUCK, TextId
from coldopen.words.rewording import reworded

_OUT_OF_SIGHT = """
WITH RECURSIVE line (id) AS (
    SELECT head FROM story UNION SELECT parent FROM steps JOIN line USING (id) WHERE parent NOT NULL
)
SELECT id FROM texts WHERE body = ? AND id NOT IN (SELECT text FROM drafts) AND (
    audience != ? OR id IN (
        SELECT text FROM entries GROUP BY text HAVING min(
            deleted OR CAST(scene AS INTEGER) NOT IN line OR (event NOT NULL AND step NOT IN line)
        )
    )
)
"""
_EDITS_UNDER_WAY = "SELECT 'entry/' || id FROM entries WHERE text = ?"


@dataclass(frozen=True)
class Struck:
    """What a strike took, so that boxes still in memory can be emptied. It is never stored."""

    wordings: frozenset[str] = field(repr=False)

    def holds(self, words: str) -> bool:
        return any(reworded(said, words) or _names(said, words) for said in self.wordings)


def _names(said: str, words: str) -> bool:
    """Too short to count as reworded, it may still stand there as a word of its own."""
    name = said.strip()
    alone = rf"(?<!\w){re.escape(name)}(?!\w)"
    return 0 < len(name) <= NAME_LIMIT and bool(re.search(alone, words, re.IGNORECASE))


def strike(file: StoryFile, text: TextId) -> Struck:
    """Erase a text's whole family. Tombstones are left, since steps still point at them."""
    texts, drafts, family = Texts(file), Drafts(file), Families(file).of(text)
    clips = ClipRows(file)
    struck = Struck(frozenset(words for member in family for words in texts.wordings(member)))
    with file.rewriting(forget=True):
        for member in (*family, *_retyped_out_of_sight(file, struck)):
            texts.erase(member)
            for (key,) in file.rows(_EDITS_UNDER_WAY, member):
                drafts.save(key, "")
                clips.finish(clips.in_draft(key))  # a mend that is still being spoken
        for said in struck.wordings:
            file.write("DELETE FROM revisions WHERE body = ?", said)
        for key, words in drafts.all().items():
            if struck.holds(words):
                drafts.save(key, "")
        _strike_from_pack(StoryRow(file), struck)
    return struck


def _retyped_out_of_sight(file: StoryFile, struck: Struck) -> list[TextId]:
    """What a person typed twice is no family, but the table may not see the twin to strike it."""
    public = json.dumps(EVERYONE)
    return [twin for said in struck.wordings for (twin,) in file.rows(_OUT_OF_SIGHT, said, public)]


def _strike_from_pack(row: StoryRow, struck: Struck) -> None:
    if model := GAMES[row.game].rules.pack_type:
        for words in struck.wordings:
            pack = json.dumps(_without(json.loads(row.pack), words), ensure_ascii=False)
            with suppress(ValueError):  # a keyword, without which the story would not open
                model.model_validate_json(pack)
                row.write_pack(pack)


def _without(value: object, words: str) -> object:
    if isinstance(value, dict):
        return {key: _without(item, words) for key, item in value.items()}
    if isinstance(value, list):
        return [_without(item, words) for item in value]
    return STRUCK if value == words else value
