"""Fill in phrases for one viewer."""

import json
import re
from collections.abc import Collection, Sequence
from typing import TypeVar

from pydantic import BaseModel

from coldopen.engine.state import GameState, Person
from coldopen.storage.texts import Texts
from coldopen.words import STRUCK, Audience, TextId, Who, fill, isolated, may_know

HIDDEN = "[secret]"
REMOVED = "[removed]"
Model = TypeVar("Model", bound=BaseModel)

# A reference as JSON spells it. An escaped backslash is matched too, so it cannot start one.
_IN_JSON = re.compile(r"\\\\|\\u0002([st])([0-9]+)\\u0003")


class Reader:
    """The last guard of secret text: whatever a phrase points at, the audience is checked here."""

    def __init__(
        self,
        texts: Texts,
        state: GameState,
        who: Who,
        secrets: bool = False,
        isolating: bool = True,
    ) -> None:
        self._texts = texts
        self._state = state
        self._who = who
        self._secrets = secrets
        self._isolating = isolating
        self._read: dict[TextId, str] = {}
        self._in_json: dict[tuple[str, bool], str] = {}

    def without(self, removed: Collection[TextId]) -> "Reader":
        """The same reader, but for some texts that are blanked wherever a phrase quotes them."""
        reader = Reader(self._texts, self._state, self._who, self._secrets, self._isolating)
        reader._read = {text: REMOVED for text in removed if not self.struck(text)}
        return reader

    def may_know(self, audience: Audience) -> bool:
        return self._secrets or may_know(self._who, audience)

    def may_read(self, text: TextId) -> bool:
        return self._may_read(text, self._texts.get(text)[1])

    def _may_read(self, text: TextId, audience: Audience) -> bool:
        return self.may_know(audience) or text in self._state.disclosed

    def text(self, text: TextId) -> str:
        if text not in self._read:
            body, audience = self._texts.get(text)
            words = STRUCK if body is None else body
            self._read[text] = words if self._may_read(text, audience) else HIDDEN
        return self._read[text]

    def struck(self, text: TextId) -> bool:
        return self.text(text) == STRUCK and self._texts.get(text)[0] is None

    def name(self, person: Person) -> str:
        return self.text(self._state.cast.name(person))

    def names(self) -> set[TextId]:
        """The ids of the names that players have been given since they sat down."""
        return set(self._state.cast.renamed.values())

    def phrase(self, phrase: str, seats: Sequence[Person] = ()) -> str:
        """`seats` says who sat where when the phrase was written, if that was earlier."""
        people = seats or self._state.cast.seats
        return fill(phrase, lambda seat: self.name(people[seat]), self.text, self._isolating)

    def model(self, model: Model) -> Model:
        """A copy of a view, offer or preview with every phrase in it filled in."""

        def filled(match: re.Match[str]) -> str:
            if not match[1]:
                return match[0]
            key = match[0], self._isolating and not _whole_string(match)
            if key not in self._in_json:
                words = self.phrase(f"\x02{match[1]}{match[2]}\x03")
                self._in_json[key] = json.dumps(isolated(words) if key[1] else words)[1:-1]
            return self._in_json[key]

        written, found = _IN_JSON.subn(filled, model.model_dump_json())
        return model.model_validate_json(written) if found else model


def _whole_string(match: re.Match[str]) -> bool:
    """Whether a reference in JSON has its string to itself."""
    text, (start, end) = match.string, match.span()
    return text[start - 1] == text[end] == '"' and text[start - 2] != "\\"
