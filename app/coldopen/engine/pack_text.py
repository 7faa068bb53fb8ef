"""Get a pack's text from its bytes, and say in plain words why it is not TOML."""

import codecs
import re
from pathlib import Path
from typing import Final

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
# Western text has an accent here and there. Whole words of them are some other alphabet.
_OTHER_ALPHABET = re.compile(rb"[\xc0-\xff]{4}")
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")


class Unreadable(Exception):
    def __init__(self, place: str, cause: str) -> None:
        self.place = place
        self.cause = cause


def read_text(path: Path) -> str:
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
    text = _decoded(raw).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise Unreadable("", "it is empty.")
    text = re.sub(r"\r*\n|\r", "\n", text)
    # What is pasted from a web page may keep its code fence, and has no-break spaces for spaces.
    text = re.sub(r"\A```\w*$|^```\s*\Z", "", text, flags=re.MULTILINE)
    return re.sub(r"(?m)^[\w \t\xa0=\[\]-]+|(?<![ \t\xa0])[ \t\xa0]+$", _plain_spaces, text)


def _plain_spaces(run: re.Match[str]) -> str:
    return run[0].replace("\xa0", " ")


def _decoded(raw: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None)
    if not encoding and b"\0" in raw[:200]:
        encoding = "utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"
    try:
        return raw.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        fault = error.start
    if not (encoding or _OTHER_ALPHABET.search(raw) or _UTF8_LETTER.search(raw)):
        try:
            return raw.decode("cp1252")
        except UnicodeDecodeError as error:
            fault = error.start
    line = raw[:fault].count(b"\n") + 1
    raise Unreadable(f"line {line}", f"its letters are in an encoding that is unclear. {_RESAVE}")


_HINTS = (
    ("Cannot overwrite", "this key is given twice."),
    ("Cannot declare", "this heading is given twice."),
    ("Unclosed array", "a comma is missing before this, or the list’s closing ]."),
    ("Illegal character '\\n'", "the closing quotation mark is missing."),
    ("Unterminated string", "the closing quotation mark is missing."),
    ("Unescaped '\\'", "write a backslash twice, as \\\\."),
    ("Invalid value", "text needs quotation marks around it, and a number only digits."),
    ("Expected '='", "a line must read key = value, and a note must start with #."),
    ("Invalid statement", "a line must read key = value, and a note must start with #."),
    ("Expected newline", 'something follows the value. Inside text, write " as \\".'),
)


def explain_syntax(text: str, message: str) -> Unreadable:
    """Turn one of tomllib's messages into a place and a cause."""
    lines = text.rstrip("\n").split("\n")
    found = re.search(r"at line (\d+), column (\d+)", message)
    line, column = (int(found[1]), int(found[2])) if found else (len(lines), 1)
    place = f"line {line}" + (f", column {column}" if found else "")
    rest = "".join(lines[line - 1 : line])[column - 1 :]
    if found and rest.startswith(tuple("“”‘’„«")):
        return Unreadable(place, 'put straight quotation marks (") around text, not curly ones.')
    if found and rest.startswith("\xa0"):
        return Unreadable(place, "this is a no-break space. Type an ordinary one.")
    plain = f"this is not TOML ({message.partition(' (at ')[0]})."
    return Unreadable(place, next((hint for sign, hint in _HINTS if sign in message), plain))
