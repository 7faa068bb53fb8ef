"""One open story's use of the microphone."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from coldopen.errors import IllegalMove
from coldopen.listening.deliveries import Deliveries, Unwritten
from coldopen.listening.names import public_names
from coldopen.listening.turns import Turns
from coldopen.service import Change, Destination, StoryService
from coldopen.speech import events
from coldopen.speech.clips import Clip, Context
from coldopen.speech.voice import Voice
from coldopen.words import TABLE, Who, isolated

Mode = Literal["off", "hold", "listen"]
PAUSE_CLOSED_IT = "The pause switched voice off."


class _Held(NamedTuple):
    holder: object
    to: Destination
    context: Context
    last_clip: str


class Listener:
    """Its owner calls `catch_up` many times a second, for as long as anything is going on."""

    def __init__(
        self, service: StoryService, voice: Voice, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.mode: Mode = "off"
        self.language = "en"
        self.message = ""
        """Something to tell the table, until its reader empties it."""
        self.stalled = False
        """The recogniser has given up, and the clips wait for it."""
        self._service, self._voice, self._clock = service, voice, clock
        self._turns, self._deliveries = Turns(service), Deliveries(service, voice)
        self._held: _Held | None = None
        self._hushed = False
        self._listening: Context | None = None
        self._finishing: Clip | None = None
        """A move took its words in mid-sentence, so it is heard to its end."""
        service.listen(self._changed)
        self._deliveries.recover()

    @property
    def speaker(self) -> Who:
        return self._turns.speaker

    @property
    def waiting(self) -> int:
        """How many clips have ended, and have no words yet."""
        return sum(clip != self._voice.speaking for clip in self._voice.unfinished())

    @property
    def unwritten(self) -> tuple[Unwritten, ...]:
        """What the pause is holding. It is written down when the table goes on."""
        return self._deliveries.unwritten() if self._service.paused else ()

    def strike_from_box(self, unwritten: Unwritten) -> None:
        """Words that are bound for a passage are struck with it, by the service."""
        self._deliveries.discard(*unwritten.clips)

    def switch(self, mode: Mode, microphone: str = "") -> None:
        """What has been said is still written down after it is switched off."""
        if mode != "off" and self._service.paused:
            raise IllegalMove("The table has paused.")
        self._let_go()
        self.mode, self.message = mode, ""
        self._service.microphone.button = None if mode == "off" else self
        if mode == "off":
            self._voice.close_microphone()
        self._aim()  # so the screens show it before it opens
        if mode != "off":
            self._voice.open_microphone(microphone)

    def choose_speaker(self, speaker: Who) -> None:
        if speaker != self.speaker:
            self._turns.choose(speaker)
            self._finishing = None
            self._aim()

    def hush(self, hushed: bool) -> None:
        """For a peek, the curtain and the like. Someone who holds a button is still heard."""
        if hushed != self._hushed:
            self._hushed, self._finishing = hushed, None
            self._aim()

    def hold(self, holder: object, to: Destination) -> None:
        if self.mode == "off":
            raise IllegalMove("Voice is off. It is switched on at the laptop.")
        if self._held and self._held.holder != holder:
            raise IllegalMove("Someone else is talking.")
        self._let_go()
        context = self._context(to)
        clip = self._voice.hold(context)
        self._held = _Held(holder, to, context, clip.id)
        self._turns.choose(self.speaker)
        self._deliveries.expect(clip)
        self._aim()
        self._service.microphone.changed()

    def release(self, holder: object) -> None:
        if self.is_held_by(holder):
            self._let_go()
            self._aim()

    def is_held_by(self, holder: object) -> bool:
        return bool(self._held and self._held.holder == holder)

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def discard_recordings(self) -> None:
        """All of the story's, with those that have yet to be written down. It goes on listening."""
        self._let_go()
        self._turns.choose(self.speaker)
        self._deliveries.drop()
        self._service.heard.discard_recordings()

    def catch_up(self) -> None:
        for event in self._voice.events():
            self._answer(event)
        self._turns.tick(self._clock())
        self._aim()

    def close(self) -> None:
        """Clips that have no words yet stay on the disk, for the next opening."""
        self._service.unlisten(self._changed)
        self._voice.close()
        self.switch("off")

    def _answer(self, event: events.Event) -> None:
        match event:
            case events.Speaking(clip):
                self._deliveries.expect(clip, self._clip_before(clip))
            case events.Recorded(clip):
                self._turns.ended(clip.id, self._clock())
            case events.Heard(clip, words):
                if not words:
                    self._turns.was_noise(clip.id, self._clock())
                self._deliveries.deliver(clip, words)
            case events.Unheard(clip, problem):
                self._deliveries.deliver_unclear(clip)
                self.message = problem
            case events.MicrophoneClosed(problem):
                self.switch("off")
                self.message = problem
            case events.RecogniserStopped(problem):
                self.stalled, self.message = True, problem
            case events.RecogniserReady():
                self.stalled = False
            case events.Problem(message):
                self.message = message
            case events.ProblemGone(message) if message == self.message:
                self.message = ""

    def _clip_before(self, clip: Clip) -> str:
        if (held := self._held) and clip.context == held.context:
            self._held = held._replace(last_clip=clip.id)
            return held.last_clip
        return self._turns.began(clip.id) if clip.context == self._listening else ""

    def _changed(self, change: Change) -> None:
        match change.kind:
            case "forward" | "back":
                speaking = self._voice.speaking
                taken = speaking and self._service.dictation.was_just_taken(speaking.id)
                self._finishing = speaking if taken and not self._held else None
                self._turns.follow_the_cue()
                self._aim()
            case "strike":
                self._deliveries.drop_struck()
                self._aim()
            case "pause" if self._service.paused:
                self._pause()
            case "pause":
                self._deliveries.retry()
            case "saving" if not self._service.save_problem:
                self._deliveries.retry()

    def _pause(self) -> None:
        if self.mode != "off":
            self.switch("off")
            self.message = PAUSE_CLOSED_IT
        self._turns.choose(self.speaker)

    def _let_go(self) -> None:
        if self._held:
            self._held = None
            self._voice.release()
            self._service.microphone.changed()

    def _aim(self) -> None:
        """Tell the voice whom to listen to, and the screens what it is doing."""
        story = self._service.story
        if self._finishing != self._voice.speaking or self.mode == "off":
            self._finishing = None
        if not self._finishing:
            asked = story.rules.asks_for_telling(story.state) and self.speaker not in story.bots
            wanted = self.mode == "listen" and asked and not self._hushed
            to = self._service.dictation.to_journal(self.speaker) if wanted else None
            context = self._context(to) if to else None
            if not (self._voice.speaking and _same_but_for_names(context, self._listening)):
                self._listening = context
            self._voice.listen(self._listening)
        self._service.microphone.show(self, self._caption())

    def _context(self, to: Destination) -> Context:
        names, story = public_names(self._service), self._service.story.uuid
        return Context(story, to.model_dump(mode="json"), names, self.language, to.secret)

    def _caption(self) -> str:
        if self.mode == "off":
            return ""
        context = self._held.context if self._held else self._listening
        if not context or context.secret:  # the room is not told who writes a secret, or when
            return "Microphone on"
        person, reader = context.tags["speaker"], self._service.story.reader(None)
        return f"Listening to {TABLE.lower() if person is None else isolated(reader.name(person))}"


def _same_but_for_names(one: Context | None, other: Context | None) -> bool:
    """Any change of context cuts the sentence, and a new name is no reason to."""
    return bool(one and other and replace(one, names=other.names) == other)
