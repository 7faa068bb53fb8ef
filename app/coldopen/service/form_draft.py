"""Where the draft of one sheet of one form is kept."""

import json
from contextlib import suppress
from typing import Any

from coldopen.engine.inputs import Values
from coldopen.engine.offers import Offer, Pick, Words
from coldopen.service.box import JournalBox
from coldopen.service.drafts import Drafts
from coldopen.service.sheets import OWN, inputs_on, remembered
from coldopen.words import Who


def form_key(owner: object, offer: Offer) -> str:
    return f"form/{owner}/{offer.id}{'@' * bool(offer.about)}{offer.about}"


class FormDraft:
    """Each box has a draft of its own, as plain text, so that a strike can find it."""

    def __init__(
        self,
        drafts: Drafts,
        owner: object,
        who: Who,
        offer: Offer,
        selected: str,
        box: JournalBox | None,
    ) -> None:
        self._drafts = drafts
        self.inputs = inputs_on(offer, selected)
        self.words = {wanted.name: wanted for wanted in self.inputs if isinstance(wanted, Words)}
        form, sheet = form_key(owner, offer), "" if selected in ("", OWN) else f"/{selected}"
        self.choices_key = f"{form}/(choices){sheet}"
        self._own = {name: f"{form}/{name}{sheet}" for name in self.words}
        # Format 1 knew nothing of what an offer is about.
        self._old = {name: f"form/{owner}/{offer.id}/{name}" for name in self.words if offer.about}
        self.passage = next((name for name, wanted in self.words.items() if wanted.passage), "")
        theirs = box and box.waiting and who in (box.speaker, None)
        self.box = box if theirs and self.passage and not self._saved(self.passage) else None
        """The journal's box, if its words are the passage. Typing in the form then goes there."""

    @property
    def keys(self) -> list[str]:
        """Every draft that the move uses up."""
        taken = [self.box.key] if self.box else []
        return [*self._own.values(), *self._old.values(), self.choices_key, *taken]

    @property
    def has_words(self) -> bool:
        return any(self._saved(name).strip() for name in self.words)

    def key_of(self, name: str) -> str:
        return self.box.key if self.box and name == self.passage else self._own[name]

    def caught_up(self, values: Values) -> Values:
        typed = {n: v for n, v in values.items() if n in self.words and isinstance(v, str)}
        return {**values, **{n: self._drafts.caught_up(self.key_of(n), typed[n]) for n in typed}}

    def read(self) -> dict[str, Any]:
        typed = {name: words for name in self.words if (words := self._saved(name))}
        if self.box:
            typed[self.passage] = self.box.text
        return {**self._choices(), **typed} if typed else {}

    def write(self, typed: dict[str, str], values: Values, given: Values) -> None:
        """`typed` has only the words that would not be there without a draft."""
        for name, key in self._own.items():
            if self.box and name == self.passage:
                self.box.type(str(values.get(name, self.box.text)), self.box.speaker)
            else:
                self._drafts.set(key, typed.get(name, ""))
        for key in self._old.values():
            self._drafts.set(key, "")
        # A choice is kept even at its default, which may move. A number that was left alone is not.
        others = (w for w in self.inputs if remembered(w) and w.name in values)
        chosen = {
            w.name: values[w.name]
            for w in others
            if isinstance(w, Pick) or values[w.name] != given[w.name]
        }
        keep = chosen and typed.keys() - {self.passage if self.box else ""}
        self._drafts.set(self.choices_key, json.dumps(chosen) if keep else "")

    def _saved(self, name: str) -> str:
        old = self._old.get(name)
        return self._drafts.get(self._own[name]) or (self._drafts.get(old) if old else "")

    def _choices(self) -> dict[str, Any]:
        with suppress(ValueError, TypeError, RecursionError):
            return dict(json.loads(self._drafts.get(self.choices_key)))
        return {}
