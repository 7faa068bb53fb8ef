"""Fill in phrases for one viewer."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import Any

from coldopen.engine.events import Arg
from coldopen.engine.state import Cast, GameState, Person
from coldopen.journal.filling import Filler, Model
from coldopen.storage.texts import Texts
from coldopen.words import STRUCK, Audience, TextId, Who, fill, may_know
from coldopen.words.direction import SelfIsolating, isolated

HIDDEN = "[secret]"
REMOVED = "[removed]"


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
        reader._removed = frozenset(text for text in removed if not self.struck(text))
        reader._filler, reader._views = Filler(reader.phrase), Filler(reader._shown)
        reader.forget()
        return reader

    def may_know(self, audience: Audience) -> bool:
        return self._secrets or may_know(self._who, audience)

    def may_read(self, text: TextId) -> bool:
        return self._may_read(text, self._texts.get(text)[1])

    def _may_read(self, text: TextId, audience: Audience) -> bool:
        return self.may_know(audience) or text in self._disclosed

    def text(self, text: TextId) -> str:
        self._keep_up()
        if text not in self._read:
            body, audience = self._texts.get(text)
            words = STRUCK if body is None else body
            self._read[text] = words if self._may_read(text, audience) else HIDDEN
        return self._read[text]

    def struck(self, text: TextId) -> bool:
        return self.text(text) == STRUCK and self._texts.get(text)[0] is None

    def name(self, person: Person) -> str:
        return self.text(self._cast.name(person))

    def names(self) -> set[TextId]:
        """The ids of the names that players have been given since they sat down."""
        return set(self._cast.renamed.values())

    def phrase(self, phrase: str, seats: Sequence[Person] = ()) -> str:
        """`seats` says who sat where when the phrase was written, if that was earlier."""
        people = seats or self._cast.seats
        return fill(phrase, lambda seat: self.name(people[seat]), self.text, self._isolating)

    def args(self, args: Mapping[str, Arg], seats: Sequence[Person]) -> dict[str, Arg]:
        def filled(arg: Any) -> Any:
            if isinstance(arg, tuple):
                return tuple(map(filled, arg))
            return self.phrase(arg, seats) if isinstance(arg, str) else arg

        return {name: filled(arg) for name, arg in args.items()}

    def model(self, model: Model) -> Model:
        """An offer, a preview or any other model, with every phrase in it filled in."""
        self._keep_up()
        return self._filler.model(model)

    def view(self, view: Model) -> Model:
        """The same for what is only shown, so that a layout may put its words in any sentence."""
        self._keep_up()
        return self._views.model(view)

    def _shown(self, phrase: str) -> str:
        words = self.phrase(phrase)
        return SelfIsolating(words) if self._isolating and isolated(words) != words else words

    def forget(self) -> None:
        self._rewordings = self._texts.rewordings
        self._read = dict.fromkeys(self._removed, REMOVED)
        self._filler.clear()
        self._views.clear()

    def _keep_up(self) -> None:
        if self._rewordings != self._texts.rewordings:
            self.forget()
