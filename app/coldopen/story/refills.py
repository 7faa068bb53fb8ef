"""Words that the app put in a box are the same text when they come back, in a new wording."""

from collections.abc import Iterator, Mapping

from coldopen.engine.events import Told
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Offer, Preview, Words
from coldopen.journal.reader import Reader
from coldopen.journal.steps import Steps
from coldopen.storage.families import Families
from coldopen.storage.file import StoryFile
from coldopen.storage.texts import Texts
from coldopen.words import TextId, Who, quoted_in
from coldopen.words.awaited import AWAITED
from coldopen.words.rewording import reworded

_UNDONE_STEPS = 50
"""How far back to look. A form can stay open on undone words while others play on."""


class Refills:
    """It needs no word from a front end, so it holds for the laptop, phones and scripts alike."""

    def __init__(self, file: StoryFile, steps: Steps) -> None:
        self._steps = steps
        self._texts = Texts(file)
        self._families = Families(file)

    def undone_words(self, who: Who, offer: Offer, reader: Reader) -> dict[str, str]:
        inputs = self._steps.inputs_ahead(who, offer.id)
        typed = {w.name: inputs.get(w.name) for w in offer.inputs if isinstance(w, Words)}
        return {
            name: reader.text(text)
            for name, text in typed.items()
            if text and not reader.struck(text) and not self._families.deleted(text)
        }

    def link(
        self, offer: Offer, move: MoveRequest, preview: Preview, taken: Mapping[str, TextId]
    ) -> None:
        """The offer and the preview are as the rules wrote them, with their phrases unfilled."""
        for wanted in offer.inputs:
            if not isinstance(wanted, Words) or wanted.player_name:
                continue
            if (text := move.values.get(wanted.name)) is None:
                continue
            shown = quoted_in(f"{wanted.default}{preview.suggested.get(wanted.name)}")
            given = [taken[wanted.name]] if wanted.name in taken else []
            sent = self._texts.get(text)[0] or ""
            for source in {*shown, *given, *self._undone(move, wanted)}:
                awaited = source in given and sent == AWAITED == self._texts.get(source)[0]
                if awaited or any(reworded(said, sent) for said in self._texts.wordings(source)):
                    self._families.join(source, text)

    def _undone(self, move: MoveRequest, wanted: Words) -> Iterator[TextId]:
        """What this seat typed in steps that were taken back, and has not told again since."""
        for step in self._steps.undone(_UNDONE_STEPS):
            if step.seat == move.seat:
                typed = [self._steps.inputs_of(step, move.seat, move.offer_id).get(wanted.name)]
                if wanted.passage:  # which may be told again by another kind of move
                    typed += (event.text for event in step.events if isinstance(event, Told))
                just_undone = step is self._steps.ahead
                for text in filter(None, typed):
                    if just_undone or self._families.of(text)[-1] == text:
                        yield text
