"""Read a pack's file: bytes to text, text to tables, and tables to its game's model."""

import base64
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import Any, Final, TypeVar

import tomli
from pydantic import ValidationError

from coldopen.engine.model import Frozen
from coldopen.engine.packs import Pack
from coldopen.errors import InvalidInput
from coldopen.games import GAMES
from coldopen.packs.errors import (
    STRING_OR_NOTE,
    Place,
    Unreadable,
    brief,
    explain_syntax,
    explain_values,
    key_of,
    worded_place,
)
from coldopen.pictures import is_named
from coldopen.words import clean, listed

PACK_LIMIT: Final = 1_000_000
PHOTOS_LIMIT: Final = 50_000_000
"""Besides its words."""
_PHOTO = re.compile(r'\n([0-9a-f]{32}) = "([^"\n]*)"')
_TOO_LARGE = "it is larger than 1 MB, the limit for a pack, or has over 50 MB of photos."

_DEEPEST = 8
_MOST_ACCENTS = 200
_MOST_VALUES = 10_000
# The time that these take to read grows with the square of their length.
_TOO_LONG = (
    (re.compile(r"(?:\.[ \t]*[\w-]+[ \t]*){32}"), "this key has far too many dots."),
    (re.compile(r"(?<!\w)[0-9]\w{200}"), "this number is far too long."),
)
_NOT_TEXT = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"SQLite format")
_RESAVE = "Open it in a text editor, choose Save As, and save it as plain text in UTF-8."

Model = TypeVar("Model", bound=Frozen)


def read_pack(path: Path, model: type[Model]) -> Model:
    """The pack, or InvalidInput with the file, the place and the cause."""
    pack = _read(path, [model])
    assert isinstance(pack, model)
    return pack


def read_any_pack(path: Path) -> Pack:
    """For whichever game it names."""
    return _read(path, [model for game in GAMES.values() if (model := game.rules.pack_type)])


def read_photos(path: Path) -> dict[str, bytes]:
    """By name. They end the file, in base64, so that a pack with photos is still one file."""
    with _explaining(path):
        return _contents(path)[1]


def describe_pack(path: Path) -> list[str]:
    """Every value as it was read, for `coldopen check`."""
    pack = read_any_pack(path)
    game = GAMES[pack.GAME]
    return [f"A {game.pack_noun} for {game.title}", *_lines(pack.model_dump(mode="json"), "")]


def tidied_text(text: str) -> str:
    """As it is read from a file."""
    return composed(clean(text)).strip()


def composed(text: str) -> str:
    """A heap of accents on one letter is left alone, since sorting it takes quadratic time."""
    runs = groupby(text, lambda letter: unicodedata.category(letter).startswith("M"))
    heaped = any(accents and len(list(run)) > _MOST_ACCENTS for accents, run in runs)
    return text if heaped else unicodedata.normalize("NFC", text)


def _read(path: Path, models: Sequence[type[Frozen]]) -> Pack:
    games = {model.GAME: model for model in models if issubclass(model, Pack)}
    with _explaining(path):
        table = _tidied(_parsed(_contents(path)[0], models), ())
        if table.pop("photos", None):
            raise Unreadable("photos", "only the workshop can write these.")
        model = games[_game(table.pop("game", None), list(games))]
        try:
            return model.model_validate(table)
        except ValidationError as error:
            raise explain_values(error, model) from None


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except Unreadable as fault:
        where = ", ".join(filter(None, (path.name, fault.place)))
        raise InvalidInput(f"{where}: {fault.cause}") from None


def _contents(path: Path) -> tuple[str, dict[str, bytes]]:
    try:
        if path.exists() and not path.is_file():
            raise Unreadable("", "it is not a file.")
        with path.open("rb") as file:
            raw = file.read(PACK_LIMIT + PHOTOS_LIMIT + 1)
    except OSError as error:
        raise Unreadable("", f"it cannot be read ({error.strerror}).") from None
    if len(raw) > PACK_LIMIT + PHOTOS_LIMIT:
        raise Unreadable("", _TOO_LARGE)
    if raw.startswith(_NOT_TEXT):
        raise Unreadable("", f"it is not plain text. {_RESAVE}")
    try:
        text = raw.decode(json.detect_encoding(raw))  # UTF-8, -16 or -32, with a mark or without
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "ignore")
        line = _plain_line_ends(before).count("\n") + 1
        cause = f"a letter here is not saved as Unicode. {_RESAVE}"
        raise Unreadable(f"line {line}", cause) from None
    text, photos = _without_photos(text.lstrip("\ufeff").rstrip("\x1a"))
    if (len(text) if photos else len(raw)) > PACK_LIMIT:
        raise Unreadable("", _TOO_LARGE)
    if not text.strip():
        raise Unreadable("", "it is empty.")
    text = _plain_line_ends(text)
    # What is pasted from a web page may keep its code fence, and has no-break spaces for spaces.
    text = re.sub(r"\A```\w*$|^```\s*\Z", "", text, flags=re.MULTILINE)
    return re.sub(r"(?m)^[\w \t\xa0=\[\]-]+|(?<![ \t\xa0])[ \t\xa0]+$", _plain_spaces, text), photos


def _without_photos(text: str) -> tuple[str, dict[str, bytes]]:
    """Their lines are left empty, so that the others keep their numbers."""
    photos = {}

    def take(found: re.Match[str]) -> str:
        with suppress(ValueError):
            if is_named(data := base64.b64decode(found[2]), name := f"photo:{found[1]}"):
                photos[name] = data
                return "\n"
        line = text.count("\n", 0, found.end()) + 1
        raise Unreadable(f"line {line}", "this photo is damaged. Delete the line to do without it.")

    return _PHOTO.sub(take, text), photos


def _plain_line_ends(text: str) -> str:
    return re.sub(r"(?<!\r)\r+\n", "\n", text).replace("\r", "\n")


def _plain_spaces(run: re.Match[str]) -> str:
    return run[0].replace("\xa0", " ")


def _parsed(text: str, models: Sequence[type[Frozen]]) -> dict[str, Any]:
    bare = STRING_OR_NOTE.sub(lambda found: "x" + "\n" * found[0].count("\n"), text)
    for pattern, cause in _TOO_LONG:
        if found := pattern.search(bare):
            line = bare.count("\n", 0, found.start()) + 1
            raise Unreadable(f"line {line}", cause)
    if sum(map(bare.count, ",=[")) > _MOST_VALUES:
        raise Unreadable("", "it has far more keys and entries than a pack can hold.")
    try:
        return tomli.loads(text)  # tomllib's errors have no position before Python 3.14
    except RecursionError:
        raise Unreadable("", "a nest of brackets in it is far too long.") from None
    except tomli.TOMLDecodeError as error:
        raise explain_syntax(error, *models) from None


def _game(given: object, wanted: Sequence[str]) -> str:
    if not isinstance(given, str) or not given:
        line = f'game = "{wanted[0]}"'
        cause = f"it does not say which game it is for. Start it with a line such as {line}."
        raise Unreadable("", cause)
    if (game := unicodedata.normalize("NFKC", brief(given)).casefold()) not in wanted:
        known = listed((f"“{each}”" for each in wanted), "or")
        raise Unreadable("", f"it is for the game “{game}”, not for {known}.")
    return game


def _tidied(value: Any, place: Place) -> Any:
    """Keys in one spelling, and text cleaned like anything typed."""
    if len(place) > _DEEPEST:
        raise Unreadable(worded_place(place[:2]), "lists and tables are nested too deeply.")
    if isinstance(value, str):
        return tidied_text(value)
    if isinstance(value, list):
        return [_tidied(item, (*place, index)) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    for written, item in value.items():
        key = key_of(clean(written))
        if key in table:
            cause = "it is given twice, in different spellings."
            raise Unreadable(worded_place((*place, key)), cause)
        table[key] = _tidied(item, (*place, key))
    return table


def _lines(values: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, list):
            value = {str(number): item for number, item in enumerate(value, 1)}
        if isinstance(value, dict):
            yield f"{indent}{key}:" + ("" if value else " none")
            yield from _lines(value, indent + "  ")
        elif value not in (None, ""):
            yield f"{indent}{key}: " + str(value).replace("\n", f"\n{indent}    ")
