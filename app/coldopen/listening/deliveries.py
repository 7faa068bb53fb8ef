"""Each clip's way into the story: its place, its words, and what a crash or a pause leaves."""

from contextlib import suppress
from typing import NamedTuple

from pydantic import ValidationError

from coldopen.errors import ColdOpenError
from coldopen.listening.naming import Judgement
from coldopen.service import Destination, StoryService
from coldopen.speech.clips import Clip
from coldopen.speech.voice import Voice
from coldopen.words import GUESS, TABLE, TextId, with_dots
from coldopen.words.merge import spaced

UNCLEAR = "[unclear]"
"""Stands for a recording that could not be transcribed, so that it can be played and typed."""


class Unwritten(NamedTuple):
    """What a pause is keeping from one passage, or from one box."""

    clips: tuple[str, ...]
    text: TextId | None
    """The passage's, or None for a box."""
    speaker: str
    words: str
    """The whole of the passage, as it will read, with dots for what is still being recognised."""


class Deliveries:
    """A write that fails has raised the story's own warning, and is tried again with `retry`."""

    def __init__(self, service: StoryService, voice: Voice) -> None:
        self._service, self._dictation, self._voice = service, service.dictation, voice
        self._unsaved: dict[Clip, str] = {}
        self._judged: dict[Clip, Judgement] = {}
        self.vacated: TextId | None = None
        """A move's text, which the next clip is to fill."""

    def expect(self, clip: Clip, after: str = "", to: Destination | None = None) -> None:
        text, self.vacated = self.vacated, None
        if not self._dictation.knows(clip.id):
            with suppress(ColdOpenError):
                self._dictation.expect(clip.id, to or self.destination(clip), after, text)

    def attribute(self, clip: Clip, judgement: Judgement, interrupted: bool) -> None:
        self._judged[clip], verdict = judgement, judgement.verdict
        with suppress(ColdOpenError):
            if verdict.speaker and verdict.sure:
                self.vacated = self._dictation.give_back(clip.id, verdict.speaker, interrupted)
            self._write_speaker(clip)

    def place(self, clip: Clip, judgement: Judgement) -> None:
        """A file's clip, which has no part in what the table's moves take."""
        self._judged[clip] = judgement
        with suppress(ColdOpenError):
            self._write_speaker(clip)

    def _write_speaker(self, clip: Clip) -> None:
        if clip in self._judged:
            (speaker, likely, _), after = self._judged[clip]
            self._dictation.attribute(clip.id, self.destination(clip), speaker, likely, after)
            self._judged.pop(clip, None)

    def deliver(self, clip: Clip, words: str) -> None:
        """A name has no recording to check a guess by, and the mark would become part of it."""
        checked = self.destination(clip).is_checked_later
        self._unsaved[clip] = words if checked else words.replace(GUESS, "")
        self.retry()

    def deliver_unclear(self, clip: Clip) -> None:
        playable = self.destination(clip).is_checked_later and self._voice.store.has(clip.id)
        self.deliver(clip, UNCLEAR if playable else "")

    def retry(self) -> None:
        """In the order spoken. A pause holds them, so that they can be struck before they show."""
        if self._service.paused:
            return
        with suppress(ColdOpenError):
            for clip, words in list(self._unsaved.items()):
                self._write_speaker(clip)
                words = self._service.heard.respelt(words)
                self._dictation.arrive(clip.id, self.destination(clip), words)
                self._unsaved.pop(clip, None)
                self._voice.store.mark_delivered(clip.id)
        self._service.heard.sweep()

    def unwritten(self) -> tuple[Unwritten, ...]:
        """The latest first. Secrets are left out, since the room reads this."""
        story, places = self._service.story, dict[TextId | str, list[Clip]]()
        for clip in sorted({*self._unsaved, *self._voice.unfinished()}, key=lambda c: c.id):
            noise = self._unsaved.get(clip) == ""
            if not (noise or clip.context.secret) and self._dictation.wants(clip.id):
                places.setdefault(self._dictation.place_of(clip.id) or clip.id, []).append(clip)
        reader, found = story.reader(None), []
        for place, clips in places.items():
            text = None if isinstance(place, str) else place
            if text and not reader.may_read(text):  # its box has gone with a secret move
                continue
            words = story.texts.body(text) if text else ""
            for clip in filter(self._unsaved.__contains__, clips):
                words = spaced(words, self._unsaved[clip])
            words = with_dots(words, any(clip not in self._unsaved for clip in clips))
            person = self._dictation.speaker_of(self.destination(clips[0]))
            speaker = TABLE if person is None else reader.name(person)
            if text and (named := self._dictation.name_on(text)) is not None:
                speaker = named
            found.append(Unwritten(tuple(clip.id for clip in clips), text, speaker, words))
        return tuple(reversed(found))

    def discard(self, *clips: str) -> None:
        """Their words go, wherever they have got to on their way, and so does their sound."""
        self._dictation.give_up(*clips)
        self._unsaved = {c: words for c, words in self._unsaved.items() if c.id not in clips}
        self._voice.discard(*clips)

    def recover(self) -> None:
        """Queue what was being transcribed when the story last closed."""
        story, store = self._service.story.uuid, self._voice.store
        for clip in store.waiting(story):
            if not self._dictation.wants(clip.id):
                store.mark_delivered(clip.id)
        self._voice.recover(story)
        coming = {clip.id for clip in self._voice.unfinished()}
        with suppress(ColdOpenError):
            self._dictation.give_up(*(c for c in self._dictation.awaited() if c not in coming))
            # A story that went back to a backup knows nothing of the recordings made since.
            strays = (c for c in store.ids(story) if c not in coming)
            store.remove(*(clip for clip in strays if not self._dictation.knows(clip)))

    def drop(self) -> None:
        """Delete whatever has not been written down."""
        unsaved, self._unsaved = self._unsaved, {}
        try:
            self._voice.drop()
            self._voice.store.remove(*(clip.id for clip in unsaved))
        finally:
            self._dictation.give_up(*self._dictation.awaited())

    def drop_struck(self) -> None:
        coming = (clip.id for clip in (*self._unsaved, *self._voice.unfinished()))
        with suppress(ColdOpenError):
            self.discard(*(clip for clip in coming if not self._dictation.wants(clip)))

    def destination(self, clip: Clip) -> Destination:
        """The tags were read from a file, which another version may have written."""
        try:
            return Destination.model_validate(clip.context.tags)
        except ValidationError:
            unknown = {"secret": True, "draft": "voice"} if clip.context.secret else {}
            return self._dictation.to_journal(None).model_copy(update=unknown)
