"""Families of texts: the wordings of one thing that was said.

A step keeps the wording that it was made with, so that undo is honest, and each wording keeps its
own audience. What they share is their fate: a strike takes them all.
"""

from coldopen.storage.entry_rows import EntryRow
from coldopen.storage.file import StoryFile
from coldopen.words import TextId

FAMILY = """
SELECT kin.id FROM texts JOIN texts AS kin ON kin.passage = texts.passage
WHERE texts.id = ?
"""


class Families:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def of(self, text: TextId) -> list[TextId]:
        """A text and its other wordings, oldest first."""
        return sorted(member for (member,) in self._file.rows(FAMILY, text))

    def join(self, one: TextId, other: TextId) -> None:
        first, second = sorted((self.of(one)[0], self.of(other)[0]))
        of = "(SELECT passage FROM texts WHERE id = ?)"
        self._file.write(f"UPDATE texts SET passage = {of} WHERE passage = {of}", first, second)

    def deleted(self, text: TextId) -> bool:
        """Whether its entry, in any wording, has been deleted."""
        query = f"SELECT 1 FROM entries WHERE deleted AND text IN ({FAMILY})"
        return bool(self._file.rows(query, text))

    def retellings(self, entry: EntryRow) -> list[EntryRow]:
        """The later entries of an entry's text, in any wording."""
        query = f"SELECT {', '.join(EntryRow._fields)} FROM entries WHERE text IN ({FAMILY})"
        rows = (EntryRow(*row) for row in self._file.rows(query, entry.text))
        return [row for row in rows if row.id > entry.id]
