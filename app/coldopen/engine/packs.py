"""Packs: TOML files that a group may edit, read however they were saved."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import Field, ValidationError

from coldopen.engine.boards import Board, BoardCard
from coldopen.engine.model import Frozen
from coldopen.engine.pack_faults import Place, brief, explain, headings, worded_place
from coldopen.engine.pack_syntax import key_of, parse
from coldopen.engine.pack_text import Unreadable, read_text
from coldopen.errors import InvalidInput
from coldopen.words import NAME_LIMIT, clean, listed

_DEEPEST = 8
_MOST_ACCENTS = 200
_EXAMPLES = 6


class Pack(Frozen):
    """What every pack has. Field names are lower case, since a file's keys are made so."""

    GAME: ClassVar[str]
    """The id that the file's `game` key must give."""
    PUBLIC: ClassVar[set[str]] = {"title", "about"}
    """The keys whose words the whole table may see at setup."""

    title: Annotated[str, Field(min_length=1, max_length=NAME_LIMIT)]
    about: Annotated[str, Field(max_length=2000)] = ""

    @property
    def blank(self) -> bool:
        """It leaves everything to the table, so no two stories of it are alike."""
        return False

    @classmethod
    def board(cls, cards: Mapping[str, Sequence[BoardCard]]) -> Board:
        """How the workshop lays it out, given each section's cards.

        A section is named for its key, such as "tables.task". The one named "top" has the keys
        that come before any heading.
        """
        raise NotImplementedError

    @classmethod
    def fresh(cls) -> Self | None:
        """What a new one starts as. With none, a new one is a copy of another."""
        return None


Model = TypeVar("Model", bound=Frozen)


@dataclass(frozen=True)
class PackFile:
    pack: Pack
    guess: str
    """The name of the code page that it was taken to be in. Empty if it is Unicode."""

    def warning(self, *, secrets: bool = False) -> str:
        """Says that the encoding is a guess, if it is, and how the words came out."""
        words = _guessed_words(self.pack.model_dump()) if self.guess else []
        if not words:
            return ""
        shown = words if secrets else _guessed_words(self.pack.model_dump(include=self.pack.PUBLIC))
        if shown:
            result = f"Its words came out as {_examples(shown)}"
        else:
            letters = sorted({letter for letter in "".join(words) if not letter.isascii()})
            result = f"Its secret words came out with the letters {_examples(letters)}"
        return f"{_guessing(self.guess)} {result}. If that is wrong, save the file as UTF-8."


def read_pack(path: Path, model: type[Model]) -> Model:
    """The pack, or InvalidInput with the file, the place and the cause."""
    assert issubclass(model, Pack)
    pack = open_pack(path, [model]).pack
    assert isinstance(pack, model)
    return pack


def open_pack(path: Path, models: Sequence[type[Frozen]]) -> PackFile:
    """Read a pack for any of these models' games, and say how it was read."""
    games, guess = {model.GAME: model for model in models if issubclass(model, Pack)}, ""
    try:
        text, guess = read_text(path)
        table = _tidied(parse(text, *headings(*models)), ())
        model = games[_game(table.pop("game", None), list(games))]
        try:
            return PackFile(model.model_validate(table), guess)
        except ValidationError as error:
            raise explain(error, model) from None
    except Unreadable as fault:
        where = ", ".join(filter(None, (path.name, fault.place)))
        doubt = f" {_guessing(guess)}" if guess else ""
        raise InvalidInput(f"{where}: {fault.cause}{doubt}") from None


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


def tidied_text(text: str) -> str:
    """As it is read from a file."""
    return composed(clean(text)).strip()


def composed(text: str) -> str:
    """A heap of accents on one letter is left alone, since sorting it takes quadratic time."""
    runs = groupby(text, lambda letter: unicodedata.category(letter).startswith("M"))
    heaped = any(accents and len(list(run)) > _MOST_ACCENTS for accents, run in runs)
    return text if heaped else unicodedata.normalize("NFC", text)


def _guessing(code_page: str) -> str:
    return f"The file is not Unicode, so its encoding is a guess: {code_page}."


def _guessed_words(values: dict[str, Any]) -> list[str]:
    words = (word.strip('.,:;!?()"') for text in _strings(values) for word in text.split())
    guessed = dict.fromkeys(word for word in words if not word.isascii())
    # An apostrophe is the same in most code pages, and so shows little.
    return sorted(guessed, key=lambda word: re.sub("[‘’“”–—…]", "", word).isascii())


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _examples(words: Sequence[str]) -> str:
    return listed(f"“{brief(word)}”" for word in words[:_EXAMPLES])
