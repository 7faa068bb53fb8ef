"""Get a pack's text from its bytes."""

import codecs
import re
from pathlib import Path
from typing import Final, NamedTuple

from coldopen.engine.code_pages import CODE_PAGES, WESTERN, guess_code_page

PACK_LIMIT: Final = 1_000_000

# UTF-32's marks come first, because one of them begins with one of UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"SQLite format")
_RESAVE = "Save the file as plain text, in UTF-8."
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")


class Unreadable(Exception):
    def __init__(self, place: str, cause: str) -> None:
        self.place = place
        self.cause = cause


class PackText(NamedTuple):
    text: str
    guess: str
    """The name of the code page that it was taken to be in. Empty if it is Unicode."""


def read_text(path: Path) -> PackText:
    try:
        if path.exists() and not path.is_file():
            raise Unreadable("", "it is not a file.")
        with path.open("rb") as file:
            raw = file.read(PACK_LIMIT + 1)
    except OSError as error:
        raise Unreadable("", f"it cannot be read ({error.strerror}).") from None
    if len(raw) > PACK_LIMIT:
        raise Unreadable("", "it is larger than 1 MB, the limit for a pack.")
    if raw.startswith(_NOT_TEXT):
        raise Unreadable("", f"it is not plain text. {_RESAVE}")
    text, guess = _decoded(raw)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise Unreadable("", "it is empty.")
    text = re.sub(r"(?<!\r)\r+\n", "\n", text).replace("\r", "\n")
    # What is pasted from a web page may keep its code fence, and has no-break spaces for spaces.
    text = re.sub(r"\A```\w*$|^```\s*\Z", "", text, flags=re.MULTILINE)
    text = re.sub(r"(?m)^[\w \t\xa0=\[\]-]+|(?<![ \t\xa0])[ \t\xa0]+$", _plain_spaces, text)
    return PackText(text, guess)


def _plain_spaces(run: re.Match[str]) -> str:
    return run[0].replace("\xa0", " ")


def _decoded(raw: bytes) -> PackText:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None)
    if not encoding and b"\0" in raw[:200]:
        encoding = "utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"
    try:
        return PackText(raw.decode(encoding or "utf-8"), "")
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding or "utf-8", "ignore").count("\n") + 1
    code_page = None if encoding else guess_code_page(raw)
    if code_page and not _partly_utf8(raw, code_page):
        return PackText(raw.decode(code_page), CODE_PAGES[code_page])
    raise Unreadable(f"line {line}", f"its letters are in an encoding that is unclear. {_RESAVE}")


def _partly_utf8(raw: bytes, code_page: str) -> bool:
    """No one encoding reads such a file. In other alphabets a few bytes look so by chance."""
    if code_page == WESTERN and _UTF8_LETTER.search(raw):
        return True
    text = raw.decode("utf-8", "replace")
    faults = text.count("\ufffd")
    letters = len(text) - len(text.encode("ascii", "ignore")) - faults
    whole_lines = (line.encode() for line in text.split("\n") if "\ufffd" not in line)
    return letters > 3 * faults or any(map(_UTF8_LETTER.search, whole_lines))
