"""Remove words for good, from the file's bytes and its backups."""

import json
from contextlib import suppress

from coldopen.games import GAMES
from coldopen.storage.file import StoryFile
from coldopen.storage.story_row import StoryRow
from coldopen.storage.texts import Texts
from coldopen.words import STRUCK, TextId


def strike(file: StoryFile, text: TextId) -> None:
    """Erase every wording of a passage. Tombstones are left, since steps still point at them."""
    texts = Texts(file)
    members = texts.of_passage(texts.passage(text))
    wordings = {words for member in members for words in texts.wordings(member)}
    with file.rewriting(forget=True):
        for member in members:
            file.write("UPDATE texts SET body = NULL WHERE id = ?", member)
            file.write("DELETE FROM revisions WHERE text = ?", member)
            file.write(
                "UPDATE clips SET state = 'done'"
                " WHERE text = ?1 OR draft IN (SELECT key FROM drafts WHERE text = ?1)",
                member,
            )
        file.rewordings += 1
        _strike_from_pack(StoryRow(file), wordings)


def _strike_from_pack(row: StoryRow, wordings: set[str]) -> None:
    if model := GAMES[row.game].rules.pack_type:
        for words in wordings:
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
