"""Read what a spreadsheet puts on the clipboard."""

import csv
import io
import re

from coldopen.words import clean

# A spreadsheet quotes a cell only if it must. Other quotation marks are the writer's own.
_QUOTED = re.compile(r'(?:^|\t)"(?:[^"]|"")*?(?:\n|\t|"")(?:[^"]|"")*"(?:\t|$)', re.MULTILINE)


def pasted_column(text: str) -> list[str]:
    """The cells that have words. Of several columns, the wordiest, since the rest number it."""
    text = clean(text)
    rows = [line.split("\t") for line in text.split("\n")]
    if len(text) < csv.field_size_limit() and _QUOTED.search(text):
        rows = list(csv.reader(io.StringIO(text), "excel-tab"))
    rows = [row for row in rows if "".join(row).strip()]
    columns = [rows[0]] if len(rows) == 1 else _columns(rows)
    wordiest = max(columns, key=lambda cells: len("".join(cells)), default=[])
    return [" ".join(cell.split()) for cell in wordiest if cell.strip()]


def _columns(rows: list[list[str]]) -> list[list[str]]:
    widest = max(map(len, rows), default=0)
    return [[row[at] for row in rows if at < len(row)] for at in range(widest)]
