"""What a form starts with, what is kept of it, and what its move takes along.

Nothing here knows which forms are open, so every front end gets the same answers.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from coldopen.engine.inputs import Values
from coldopen.engine.offers import Offer, Preview
from coldopen.engine.real_cards import asks_for_cards, cards_by_target
from coldopen.errors import IllegalMove
from coldopen.service import last_told, sheets
from coldopen.service.box import JournalBox
from coldopen.service.drafts import Drafts
from coldopen.service.form_draft import FormDraft, form_key
from coldopen.service.sheets import OWN, Form, Sheet
from coldopen.service.writer import Writer
from coldopen.story.story import Story
from coldopen.words import EVERYONE, TextId, Who
from coldopen.words.awaited import AWAITED


@dataclass(frozen=True)
class Submission:
    """A move, and all that happens in its transaction."""

    who: Who
    offer_id: str
    values: Values | None
    token: str | None
    receipt: str | None
    texts: Mapping[str, TextId] = field(default_factory=dict)
    """Inputs that were filled from a passage which is in the story already."""
    drafts: Sequence[str] = ()
    """The drafts that it uses up."""
    typed_in: Mapping[str, str] = field(default_factory=dict)
    """The draft behind each input of words, whose clips go where its words do."""
    unsaid: JournalBox | None = None
    """A box whose words go in the journal first."""


class Forms:
    """`box` is the journal's box on the device that shows the form."""

    def __init__(
        self, story: Story, writer: Writer, drafts: Drafts, make: Callable[[Submission], None]
    ) -> None:
        self._story, self._writer, self._drafts, self._make = story, writer, drafts, make
        self._discarded: set[tuple[str, int]] = set()
        """Each form whose words from an undone step were turned down, with that step."""
        self._cards: dict[str, tuple[str, Values]] = {}
        """Each half-filled form of real cards, with its token. They are for this deal alone."""

    def key(self, who: Who, offer: Offer) -> str:
        return form_key(self._owner(who, None), offer)

    def open(self, who: Who, offer: Offer, box: JournalBox | None = None) -> Form:
        selector, own = sheets.selector_of(offer), sheets.written_instead(offer)
        names = [choice.name for choice in selector.choices] if selector else [""]
        undone = own and own.name in self._undone(who, offer)
        return Form(
            key=self.key(who, offer),
            inputs=tuple(
                selector if selector and w.name == selector.name else w for w in offer.inputs
            ),
            selector=selector.name if selector else "",
            selected=OWN if undone else sheets.selected_in(offer, {}),
            sheets={name: self._sheet(who, offer, name, box) for name in names},
        )

    def preview(self, who: Who, offer: Offer, values: Values) -> Preview:
        """It never suggests words, which would replace typing, nor what a sheet already has.

        A form that is merely unfinished is refused only when it is sent.
        """
        cards = cards_by_target(offer, values)
        if sheets.unfinished(offer, values):
            return Preview(marks=cards)
        preview = self._story.preview(who, offer.id, sheets.for_the_move(offer, values))
        words, selector = sheets.words_in(offer), sheets.selector_of(offer)
        rest = {n: v for n, v in preview.suggested.items() if n not in words and not selector}
        return preview.model_copy(update={"suggested": rest, "marks": cards | preview.marks})

    def keep(self, who: Who, offer: Offer, values: Values, box: JournalBox | None = None) -> None:
        """Keep the selected sheet's draft. The offer need not be open any more."""
        selected = sheets.selected_in(offer, values)
        draft = self.draft(who, offer, selected, box)
        if asks_for_cards(offer):
            chosen = {name: value for name, value in values.items() if name not in draft.words}
            self._cards[draft.choices_key] = offer.token, chosen
        if draft.words:
            values = draft.caught_up(values)
            given = self._given(who, offer, selected)
            start = given | self._refills(who, offer, draft)
            typed = {name: values.get(name, start[name]) for name in draft.words}
            # A stray space or Enter must not stand in for what is said next.
            words = {n: v if v.strip() else "" for n, v in typed.items() if isinstance(v, str)}
            changed = {name: text for name, text in words.items() if text != start[name]}
            draft.write(changed, values, given)

    def has_draft(
        self, who: Who, offer: Offer, selected: str, box: JournalBox | None = None
    ) -> bool:
        """Whether the form has words that are nowhere else."""
        return self.draft(who, offer, selected, box).has_words

    def discard(
        self, who: Who, offer: Offer, selected: str = "", box: JournalBox | None = None
    ) -> None:
        for key in self.draft(who, offer, selected, box).keys:
            self._drafts.set(key, "")
        if ahead := self._story.steps.ahead:
            self._discarded.add((self.key(who, offer), ahead.id))

    def needs_showing(self, who: Who, offer: Offer, box: JournalBox | None = None) -> bool:
        """Whether one press would be refused, or would leave behind words that its form has."""
        draft = self.draft(who, offer, "", box)
        taken = self._at_one_press(who, draft)
        kept = self._sheet(who, offer, "", box).kept
        left = any(kept.get(name) != taken.get(name) for name in draft.words)
        return left or bool(self._story.preview(who, offer.id, taken).refusal)

    def submit(
        self,
        who: Who,
        offer_id: str,
        values: Values | None,
        token: str,
        *,
        receipt: str | None = None,
        box: JournalBox | None = None,
    ) -> None:
        """Make a form's move, or with no values a move of one press."""
        move = Submission(who, offer_id, values, token, receipt)
        offer = next((offer for offer in self._story.offers(who) if offer.id == offer_id), None)
        # The story refuses what is stale, unless its receipt shows that it has been made.
        self._make(self._filled(move, offer, box) if offer and token == offer.token else move)

    def add_to_journal(
        self,
        who: Who,
        offer: Offer,
        values: Values,
        box: JournalBox | None = None,
        receipt: str | None = None,
    ) -> None:
        """Save the public words of a form whose move has gone, as an entry."""
        draft = self.draft(who, offer, sheets.selected_in(offer, values), box)
        public = [name for name, wanted in draft.words.items() if wanted.audience == EVERYONE]
        text = "\n".join(filter(None, (str(values.get(name) or "").strip() for name in public)))
        with self._writer.journal():
            with self._story.file.transaction():
                speaker, entries = self._story.person(who), self._story.entries
                entry = entries.add(speaker, "" if offer.secret else text, receipt=receipt)
                for name in public:
                    entries.hand_on_clips(draft.key_of(name), entries.text_of(entry))
                self._drafts.write_empty(draft.keys)
            self._drafts.forget(draft.keys)

    def _filled(self, move: Submission, offer: Offer, box: JournalBox | None) -> Submission:
        who, values = move.who, move.values
        draft = self.draft(who, offer, sheets.selected_in(offer, values or {}), box)
        used = [draft.box.key] if draft.box else []
        if values is None:
            values = self._at_one_press(who, draft)
        elif refusal := sheets.missing_words(offer, values):
            raise IllegalMove(refusal)
        else:
            used, values = draft.keys, draft.caught_up(values)
            if sheets.written_instead(offer):  # whichever was chosen, they have had their chance
                used += self.draft(who, offer, OWN, box).keys
        typed, texts = values.get(draft.passage), {}
        if draft.box and not typed:  # they were not sent, so they must not be used up
            used = [key for key in used if key != draft.box.key]
        if typed and not draft.box and (line := self._last_told(who, offer)):
            own = self._drafts.get(draft.key_of(draft.passage))
            if own != AWAITED:  # those dots would be another clip's
                texts = {draft.passage: line.text}
            if not own:
                values = {**values, draft.passage: last_told.caught_up(typed, line)}
        # Nobody else types on a phone, so words can wait there. The room must not notice an aside.
        stays = not box or not box.shared or (offer.secret and offer.kind == "aside")
        unsaid = box if box and box.waiting and not stays and box.key not in used else None
        drafts = [*used, unsaid.key] if unsaid else used
        values = sheets.for_the_move(offer, values)
        typed_in = {name: draft.key_of(name) for name in draft.words if draft.key_of(name) in used}
        return replace(
            move, values=values, texts=texts, drafts=drafts, typed_in=typed_in, unsaid=unsaid
        )

    def _at_one_press(self, who: Who, draft: FormDraft) -> dict[str, str]:
        if draft.box:
            return {draft.passage: draft.box.text}
        line = draft.passage and last_told.just_added(self._story, who)
        return {draft.passage: line.words} if line else {}

    def _sheet(self, who: Who, offer: Offer, selected: str, box: JournalBox | None) -> Sheet:
        draft = self.draft(who, offer, selected, box)
        token, cards = self._cards.get(draft.choices_key, ("", {}))
        found = self._refills(who, offer, draft) | draft.read()
        found |= cards if token == offer.token else {}
        kept = {
            wanted.name: value if wanted.name in draft.words else sheets.fitted(wanted, value)
            for wanted in draft.inputs
            if (value := found.get(wanted.name, ...)) is not ...
            and (wanted.name in draft.words or sheets.remembered(wanted))
        }
        return Sheet(given=self._given(who, offer, selected), kept=kept)

    def _given(self, who: Who, offer: Offer, selected: str) -> dict[str, Any]:
        selector, suggested = sheets.selector_of(offer), {}
        if selector and selector.selects:
            suggested = self._story.preview(who, offer.id, {selector.name: selected}).suggested
        inputs = sheets.inputs_on(offer, selected)
        return {w.name: suggested.get(w.name, sheets.default_of(w)) for w in inputs}

    def _refills(self, who: Who, offer: Offer, draft: FormDraft) -> dict[str, Any]:
        """What the story itself can put in the form."""
        refills = self._undone(who, offer)
        if line := draft.passage and self._last_told(who, offer):
            refills[draft.passage] = line.words
        return refills

    def _undone(self, who: Who, offer: Offer) -> dict[str, Any]:
        """The words or cards of this move, if it has just been undone, and its other choices."""
        if self._turned_down(who, offer):
            return {}
        words = self._story.undone_words(who, offer)
        worth_keeping = words or asks_for_cards(offer)
        inputs = self._story.steps.inputs_ahead(who, offer.id) if worth_keeping else {}
        return {n: v for n, v in inputs.items() if n not in sheets.words_in(offer)} | words

    def _last_told(self, who: Who, offer: Offer) -> last_told.LastTold | None:
        line = last_told.just_added(self._story, who)
        return line or (
            None if self._turned_down(who, offer) else last_told.just_undone(self._story, who)
        )

    def _turned_down(self, who: Who, offer: Offer) -> bool:
        ahead = self._story.steps.ahead
        return bool(ahead and (self.key(who, offer), ahead.id) in self._discarded)

    def draft(self, who: Who, offer: Offer, selected: str, box: JournalBox | None) -> FormDraft:
        return FormDraft(self._drafts, self._owner(who, box), who, offer, selected, box)

    def _owner(self, who: Who, box: JournalBox | None) -> object:
        """Every phone may make the table's moves, and each has its own draft of them."""
        if who is None:
            return box.key if box and not box.shared else None
        return self._story.state.cast.seats[who]
