"""An open form: what it shows, what is kept of it, and what its move takes along."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import JsonValue

from coldopen.engine.events import Told
from coldopen.engine.inputs import Values
from coldopen.engine.model import Frozen
from coldopen.engine.offers import Input, Offer, Pick, Preview, Words
from coldopen.engine.real_cards import asks_for_cards, cards_by_target
from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError, IllegalMove
from coldopen.journal.steps import Step
from coldopen.service import form_values
from coldopen.service.drafts import CHOICES, Drafts, JournalBox, Typing
from coldopen.service.form_values import OWN, default_of, fitted, words_in, written_instead
from coldopen.service.presses import Press
from coldopen.storage.drafts import Draft
from coldopen.story.story import Story
from coldopen.words import EVERYONE, TextId, Who, with_dots
from coldopen.words.merge import spaced


@dataclass(frozen=True)
class Submission:
    """A move, and all that happens in its transaction. `Story.play` explains `keep` and `along`."""

    who: Who
    offer_id: str
    values: Values | None
    token: str | None
    receipt: str | None
    keep: Callable[[Words, str], TextId | None] = lambda *_: None
    along: Callable[[], None] = lambda: None
    press: Press | None = None


class Form(Frozen):
    """All that a front end draws."""

    inputs: tuple[Input, ...]
    values: dict[str, JsonValue]
    """Of every input but the boxes."""
    boxes: dict[str, Draft]
    """Less any whose words are written instead of a choice that has not been made."""
    preview: Preview
    unfinished: bool
    """Something has yet to be filled in, which is no mistake until it is sent."""


class Forms:
    def __init__(self, story: Story, drafts: Drafts, make: Callable[[Submission], None]) -> None:
        self.story, self.drafts, self.make = story, drafts, make
        self.cards: dict[str, tuple[str, Values]] = {}
        """Each half-filled form of real cards, with its token. They are for this deal alone."""

    def key(self, who: Who, offer: Offer, box: JournalBox | None = None) -> str:
        """While an open offer has this key, its form still means what it did.

        Every phone may make the table's moves, and each has its own form for them.
        """
        owner = self.story.person(who) or (box.key if box and box.owner else None)
        hidden = offer.secret or any(w.audience != EVERYONE for w in words_in(offer).values())
        return (
            f"{'secret' if hidden else 'form'}/{owner}/{offer.id}{offer.about and '@'}{offer.about}"
        )

    def open(self, who: Who, offer: Offer, box: JournalBox) -> "FormSession":
        """`box` is the journal's box on the device that shows the form."""
        return FormSession(self, who, offer, box)

    def box_keys(self, box: JournalBox) -> set[str]:
        """Those of the forms that are on offer, to the owner of a phone or to anyone."""
        seats = [n for n, one in enumerate(self.story.state.cast.seats) if box.owner in (one, None)]
        return {
            f"{self.key(who, offer, box)}/{name}"
            for who in (*seats, None)
            for offer in self.story.offers(who)
            if not offer.blocked
            for name in words_in(offer)
        }


class FormSession:
    """It outlasts its offer, so that typing can go on until the words have somewhere to go."""

    def __init__(self, forms: Forms, who: Who, offer: Offer, box: JournalBox) -> None:
        self.who, self.offer, self.key = who, offer, forms.key(who, offer, box)
        self._forms, self._story, self._drafts, self._box = forms, forms.story, forms.drafts, box
        self._person: Person | None = box.owner if who is None else forms.story.person(who)
        self._ahead = forms.story.steps.ahead
        self.chosen = self._kept_choices()
        """The values that no longer follow the story."""

    # Drawing.

    def boxes(self) -> dict[str, Draft]:
        return {name: self._box_of(wanted) for name, wanted in words_in(self.offer).items()}

    def own_words(self) -> list[Draft]:
        """The boxes whose words are nowhere else."""
        boxes = self.boxes().values()
        return [box for box in boxes if box.live and box.has_words and box.key != self._box.key]

    @property
    def has_words(self) -> bool:
        """Whether it has any that a new form of this move would lack."""
        boxes = self.boxes()
        return any(
            boxes[name].has_words and (boxes[name].live or self._refill(wanted))
            for name, wanted in words_in(self.offer).items()
        )

    def show(self) -> Form:
        """What is picked stays picked from now on, even if its default moves."""
        offer, boxes = self.offer, self.boxes()
        values, preview = self._as_suggested(boxes)
        inputs = form_values.inputs_of(offer)
        self.chosen = {w.name: values[w.name] for w in inputs if isinstance(w, Pick)} | self.chosen
        marks = cards_by_target(offer, values) | preview.marks
        return Form(
            inputs=tuple(inputs),
            values={name: value for name, value in values.items() if name not in boxes},
            boxes={name: box for name, box in boxes.items() if self._in_use(name, values)},
            preview=preview.model_copy(update={"marks": marks}),
            unfinished=self._waits(values),
        )

    def needs_showing(self) -> bool:
        """Whether one press would be refused, or would send words that nobody has looked at."""
        boxes, line = self.boxes(), self._line()
        refilled = any(box.edits not in (None, line) for box in boxes.values())
        return bool(self.own_words() or refilled or self._preview(self._values(boxes)).refusal)

    # Editing.

    def choose(self, values: Values) -> None:
        """For every input but the boxes. Selecting another thing to edit starts the rest afresh."""
        inputs = {w.name: w for w in self.offer.inputs if not isinstance(w, Words)}
        for name in values.keys() & inputs.keys():
            wanted = inputs[name]
            if (
                isinstance(wanted, Pick)
                and wanted.selects
                and self.chosen.get(name) != values[name]
            ):
                self.chosen = {}
        self.chosen |= {name: value for name, value in values.items() if name in inputs}
        self._keep_choices()

    def type(self, name: str, text: str, afresh: bool = False) -> None:
        """For a front end that always has the form as it is."""
        box = self.boxes()[name]
        speaker = self._speaker_of(box)
        if afresh and text.strip() and box.key == self._box.key:  # they have been told all the same
            with suppress(ColdOpenError):
                self._box.add()
            box, afresh = self._box.draft, False
            text = spaced(box.text, text)
        self._drafts.type(Typing(box, text, afresh), self._box.key, speaker, box)
        self._keep_choices()

    def put_back(self, name: str) -> None:
        """Typing over a box has been undone, so it is again the passage that filled it."""
        self._drafts.clear(self.boxes()[name].key)

    def discard(self) -> None:
        """A line that it was filled from stays in the journal, and fills it no more."""
        for name, box in self.boxes().items():
            self._drafts.discard(box.key, self._refill(words_in(self.offer)[name]))
        self.chosen = {}
        self._keep_choices()

    def send(
        self,
        receipt: str | None = None,
        seen: Mapping[str, Draft] | None = None,
        press: Press | None = None,
    ) -> None:
        """`seen` says which boxes a phone showed, and what each was filled from."""
        boxes = self.boxes()
        for name in boxes.keys() & (seen or {}).keys():
            box = (seen or {})[name]
            if box.key in (self._box.key, f"{self.key}/{name}"):
                boxes[name] = box
        values = self._as_suggested(boxes)[0] if self.offer.inputs else {}
        if refusal := form_values.missing_words(self.offer, values):
            raise IllegalMove(refusal)

        def keep(wanted: Words, words: str) -> TextId:
            box = boxes[wanted.name]
            box = replace(box, speaker=self._speaker_of(box))
            words = box.text if box.awaited else words.strip()  # a phone's Enter ends a line
            return self._drafts.take(box, words, wanted.audience)

        move = form_values.for_the_move(self.offer, values)
        token = self.offer.token
        self._forms.make(
            Submission(self.who, self.offer.id, move, token, receipt, keep, self._along, press)
        )

    def _along(self) -> None:
        for name in (*words_in(self.offer), CHOICES):
            box = self._drafts.get(f"{self.key}/{name}")
            if box.live and (name == CHOICES or not box.has_words):  # words that were not sent stay
                self._drafts.clear(box.key)
        # Nobody else types on a phone, so words can wait there.
        stay = self._box.owner or self._story.steps.is_lead_in(self.offer.id)
        if self._box.waiting and not stay:
            self._drafts.add_to_journal(self._box.draft)

    # What fills it.

    def _box_of(self, wanted: Words) -> Draft:
        """Words that wait in the journal's box are its speaker's passage, and stay there."""
        source = self._refill(wanted)
        quoted, literal = self._story.default_words(self.who, self.offer.id, wanted.name)
        own = self._drafts.get(f"{self.key}/{wanted.name}", source or quoted, literal)
        if wanted.passage and not (own.live and own.has_words):
            waiting = self._box.draft
            if waiting.has_words and (self.who is None or waiting.speaker == self._person):
                return waiting
        return own

    def _refill(self, wanted: Words) -> TextId | None:
        """The line that its teller has just added, or else what an undo has just taken back."""
        story, step = self._story, self._undone()
        texts = [story.steps.inputs_of(step, self.who, self.offer.id).get(wanted.name)]
        if wanted.passage:  # which may be told again by another kind of move
            events = step.events if step and step.seat == self.who else ()
            told = (e.text for e in events if isinstance(e, Told) and e.seat == self.who)
            texts = [self._line(), *texts, *told]
        return next((text for text in texts if text and not story.texts.withdrawn(text)), None)

    def _undone(self) -> Step | None:
        """An open form keeps that step's words though someone else plays on."""
        steps, first = self._story.steps, self._ahead
        return steps.ahead or (first if first and not steps.standing(first.id) else None)

    def _line(self) -> TextId | None:
        story = self._story
        if self.who is None or not any(w.passage for w in words_in(self.offer).values()):
            return None
        line = story.entries.last_line(self._person, story.entries.now())
        return line.text if line else None

    def _speaker_of(self, box: Draft) -> Person | None:
        return box.speaker if box.key == self._box.key else self._person

    def _kept_choices(self) -> dict[str, Any]:
        """Those made beside its words, or with its real cards, or in the step that was undone."""
        offer, boxes, chosen = self.offer, self.boxes(), {}
        undone = self._story.steps.inputs_of(self._undone(), self.who, offer.id)
        if asks_for_cards(offer) or any(
            b.edits and b.edits == undone.get(n) for n, b in boxes.items()
        ):
            chosen = {name: value for name, value in undone.items() if name not in boxes}
        if self.own_words():
            with suppress(ValueError, TypeError, RecursionError):
                chosen |= dict(json.loads(self._drafts.get(f"{self.key}/{CHOICES}").text))
        token, cards = self._forms.cards.get(self.key, ("", {}))
        chosen |= cards if token == offer.token else {}
        if (own := written_instead(offer)) and boxes[own.name].has_words:
            chosen[own.instead_of] = OWN
        return chosen

    def _keep_choices(self) -> None:
        if asks_for_cards(self.offer):
            self._forms.cards[self.key] = self.offer.token, self.chosen
        kept = self._drafts.get(f"{self.key}/{CHOICES}")
        text = json.dumps(self.chosen) if self.chosen and self.own_words() else ""
        if text != kept.text:
            self._drafts.put(replace(kept, text=text, live=bool(text)))

    def _values(
        self, boxes: Mapping[str, Draft], suggested: Values | None = None
    ) -> dict[str, Any]:
        """Dots stand in for words that are awaited, so that the move can be made without them."""
        given = {**(suggested or {}), **self.chosen}
        return {
            w.name: with_dots(boxes[w.name].text, boxes[w.name].awaited and not boxes[w.name].text)
            if w.name in boxes
            else fitted(w, given.get(w.name, default_of(w)))
            for w in form_values.inputs_of(self.offer)
        }

    def _as_suggested(self, boxes: Mapping[str, Draft]) -> tuple[dict[str, Any], Preview]:
        """What is shown and what is sent: the rules' suggestions stand for what nobody chose."""
        values = self._values(boxes)
        preview = Preview() if self._waits(values) else self._preview(values)
        if any(values.get(name) != value for name, value in preview.suggested.items()):
            values = self._values(boxes, preview.suggested)
            preview = Preview() if self._waits(values) else self._preview(values)
        return values, preview

    def _in_use(self, name: str, values: Values) -> bool:
        choice = words_in(self.offer)[name].instead_of
        return not choice or values[choice] == OWN

    def _waits(self, values: Values) -> bool:
        return form_values.unfinished(self.offer, values)

    def _preview(self, values: Values) -> Preview:
        move = form_values.for_the_move(self.offer, values)
        return self._story.preview(self.who, self.offer.id, move)
