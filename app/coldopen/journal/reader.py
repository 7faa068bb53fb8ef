"""Fill in phrases for one viewer."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import Any

from coldopen.engine.events import Arg
from coldopen.engine.state import Cast, GameState, Person
from coldopen.journal.filling import Filler, Model
from coldopen.storage.texts import Text, Texts
from coldopen.words import STRUCK, Audience, TextId, Who, fill, may_know, with_dots
from coldopen.words.direction import SelfIsolating, isolated


class Gone(str):
    """What is read in place of a text that has gone. Typed words never are, whatever they say."""

    __slots__ = ()


HIDDEN = "[secret]"
REMOVED, _STRUCK = Gone("[removed]"), Gone(STRUCK)


class Reader:
    """The last guard of secret text: whatever a phrase points at, the audience is checked here.

    It remembers what it has read, and forgets it all as soon as any text has been reworded.
    """

    def __init__(
        self,
        texts: Texts,
        state: GameState,
        who: Who,
        secrets: bool = False,
        isolating: bool = True,
    ) -> None:
        self._texts = texts
        self._cast = Cast(**dict(state.cast))
        self._disclosed = frozenset(state.disclosed)
        self._who = who
        self._secrets = secrets
        self._isolating = isolating
        self._removed = frozenset[TextId]()
        self._filler, self._views = Filler(self.phrase), Filler(self._shown)
        self.forget()

    def suits(self, state: GameState) -> bool:
        """Whether a reader made for that state would read everything as this one does."""
        return state.cast == self._cast and set(state.disclosed) == self._disclosed

    def without(self, removed: Collection[TextId]) -> "Reader":
        """The same reader, but for some texts that are blanked wherever a phrase quotes them."""
        reader = copy(self)
        reader._removed = frozenset(removed)
        reader._filler, reader._views = Filler(reader.phrase), Filler(reader._shown)
        reader.forget()
        return reader

    def may_know(self, audience: Audience) -> bool:
        return self._secrets or may_know(self._who, audience)

    def may_read(self, text: TextId) -> bool:
        return self.may_know(self.stored(text).audience) or text in self._disclosed

    def stored(self, text: TextId) -> Text:
        self._keep_up()
        if text not in self._read:
            self._read[text] = self._texts.get(text)
        return self._read[text]

    def read_ahead(self, texts: Sequence[TextId]) -> None:
        """One query, in place of one for each."""
        self._keep_up()
        if unread := [text for text in texts if text not in self._read]:
            self._read |= self._texts.get_all(unread)

    def texts_read(self) -> list[TextId]:
        """Since it last forgot."""
        return list(self._read)

    def words(self, text: TextId) -> str:
        """As its entry has them, deleted or not."""
        body = self.stored(text).body
        if not self.may_read(text):
            return HIDDEN
        if body is None or body == STRUCK:  # which is how a pack stores what was struck from it
            return _STRUCK
        return REMOVED if text in self._removed else body

    def text(self, text: TextId) -> str:
        """As a phrase quotes it."""
        stored, words = self.stored(text), self.words(text)
        if stored.body is None or not self.may_read(text):
            return words
        return REMOVED if stored.deleted else with_dots(words, stored.awaited or not words)

    def picture(self, text: TextId) -> str:
        return (
            self.stored(text).picture if self.may_read(text) and text not in self._removed else ""
        )

    def struck(self, text: TextId) -> bool:
        return self.stored(text).body is None and self.may_read(text)

    def gone(self, text: TextId) -> bool:
        return self.stored(text).withdrawn or text in self._removed

    def name(self, person: Person) -> str:
        return self.text(self._cast.name(person))

    def names(self) -> set[TextId]:
        """The ids of the names that players have been given since they sat down."""
        return set(self._cast.renamed.values())

    def phrase(self, phrase: str, seats: Sequence[Person] = ()) -> str:
        """`seats` says who sat where when the phrase was written, if that was earlier."""
        if phrase == STRUCK:  # it came from a pack
            return _STRUCK
        people = seats or self._cast.seats
        return fill(phrase, lambda seat: self.name(people[seat]), self.text, self._isolating)

    def args(self, args: Mapping[str, Arg], seats: Sequence[Person]) -> dict[str, Arg]:
        def filled(arg: Any) -> Any:
            if isinstance(arg, tuple):
                return tuple(map(filled, arg))
            return self._shown(arg, seats) if isinstance(arg, str) else arg

        return {name: filled(arg) for name, arg in args.items()}

    def model(self, model: Model) -> Model:
        """An offer, a preview or any other model, with every phrase in it filled in."""
        self._keep_up()
        return self._filler.model(model)

    def view(self, view: Model) -> Model:
        """The same for what is only shown, so that a layout may put its words in any sentence."""
        self._keep_up()
        return self._views.model(view)

    def _shown(self, phrase: str, seats: Sequence[Person] = ()) -> str:
        words = self.phrase(phrase, seats)
        return SelfIsolating(words) if self._isolating and isolated(words) != words else words

    def forget(self) -> None:
        self._rewordings = self._texts.rewordings
        self._read: dict[TextId, Text] = {}
        self._filler.clear()
        self._views.clear()

    def _keep_up(self) -> None:
        if self._rewordings != self._texts.rewordings:
            self.forget()
