"""Texts whose words are still on their way from the recogniser.

A move can be made with such a text, and no step changes when the words come. If none ever do, the
story is left as if the move had been made without them.
"""

from coldopen.storage.clip_rows import ClipRows
from coldopen.storage.entry_rows import EntryRow, EntryRows
from coldopen.storage.families import Families
from coldopen.storage.step_rows import StepRows
from coldopen.story.story import Story
from coldopen.words import TextId
from coldopen.words.awaited import has_place, with_heard, with_place


class AwaitedTexts:
    """Call these inside a transaction, and `Story.reload` after one in which no words came."""

    def __init__(self, story: Story) -> None:
        self._story, self._texts = story, story.texts
        self._families, self._entries = Families(story.file), EntryRows(story.file)
        self._clips, self._steps = ClipRows(story.file), StepRows(story.file)

    def keep_place(self, text: TextId) -> None:
        if not self._clips.of_text(text, "awaited"):
            for member in self._families.of(text):
                self._texts.overwrite(member, with_place(self._texts.body(member)))

    def fill(self, text: TextId, words: str) -> None:
        """After its clip has ceased to be awaited. Every wording that has the place gets them."""
        more, empty = bool(self._clips.of_text(text, "awaited")), []
        for member in self._families.of(text):
            body = self._texts.get(member)[0]
            if body is not None and (member == text or has_place(body)):
                if filled := with_heard(body, words, more):
                    self._texts.overwrite(member, filled)
                else:
                    empty.append(member)
        if empty:
            self._nothing_was_said(empty)

    def _nothing_was_said(self, empty: list[TextId]) -> None:
        """The first is the oldest, and the rest are those that moves made of it."""
        spoken = next((entry for entry in self._entries.of_text(empty[0]) if entry.free), None)
        for text in empty:
            if spoken and text != spoken.text and self._take_the_line_before(spoken, text):
                continue
            # Anything else, such as a name, keeps its dots, which show that it needs correcting.
            if self._leave_out_of_states(text) or self._entries.of_text(text):
                self._texts.overwrite(text, "")
        if spoken:
            self._entries.remove(spoken.id)

    def _take_the_line_before(self, noise: EntryRow, text: TextId) -> bool:
        """A cough came between a line and its move, which gets what it would have had."""
        steps = [self._steps.parents()[told.step] for told in self._entries.of_text(text)]
        line = self._entries.free_before(noise, next(filter(None, steps), noise.step))
        if not (line and (words := self._texts.get(line.text)[0])):
            return False
        self._texts.overwrite(text, words)
        self._families.join(line.text, text)
        return True

    def _leave_out_of_states(self, text: TextId) -> bool:
        rules, found = self._story.rules, False
        for step in self._steps.since_input(text):
            state = rules.state_type.model_validate_json(self._steps.state(step))
            before = state.model_dump_json()
            rules.leave_out(state, text)
            if (after := state.model_dump_json()) != before:
                self._steps.write_state(step, after)
                found = True
        return found
