"""The table of moves that have arrived, by the names that their senders gave them."""

from coldopen.storage.file import StoryFile


class Receipts:
    """A receipt outlasts an undo of its move, so that a late resend cannot make it again."""

    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(self, receipt: str) -> None:
        self._file.write("INSERT INTO receipts (receipt) VALUES (?)", receipt)

    def __contains__(self, receipt: str | None) -> bool:
        """An entry's receipt counts too."""
        queries = (f"SELECT 1 FROM {table} WHERE receipt = ?" for table in ("receipts", "entries"))
        return any(self._file.value(query, receipt) for query in queries)
