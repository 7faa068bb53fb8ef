"""The table of what has arrived from phones, by the names that they gave it."""

from coldopen.storage.file import StoryFile


class Receipts:
    """A receipt outlasts an undo of its move, so that a late resend cannot make it again."""

    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(self, receipt: str | None) -> None:
        if receipt is not None:
            self._file.write("INSERT INTO receipts (receipt) VALUES (?)", receipt)

    def __contains__(self, receipt: str | None) -> bool:
        return bool(self._file.value("SELECT 1 FROM receipts WHERE receipt = ?", receipt))
