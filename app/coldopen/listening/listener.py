"""One open story's use of the microphone."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from coldopen.errors import IllegalMove
from coldopen.listening.deliveries import Deliveries, Unwritten
from coldopen.listening.enrolment import Enrolment
from coldopen.listening.names import public_names
from coldopen.listening.naming import Naming
from coldopen.listening.passwords import is_a_password
from coldopen.listening.recordings import Recordings
from coldopen.service import Change, Destination, StoryService
from coldopen.speech import events
from coldopen.speech.clips import Clip, Context
from coldopen.speech.sound import Voiceprint
from coldopen.speech.speakers import SpeakerModels
from coldopen.speech.voice import Voice
from coldopen.words import TABLE, Who, isolated

Mode = Literal["off", "hold", "listen"]
_ALL_CLEARED = "Password accepted. To have a voice kept for another evening: The room › Voices."
PAUSE_CLOSED_IT = "The pause switched voice off."


Box = Callable[[str], object]
"""Takes words that are not for the story, or not yet."""


class _Held(NamedTuple):
    holder: object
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
        self._passing = ""
        """A message that needs no answer, and goes with the next move."""
        self.stalled = False
        """The recogniser has given up, and the clips wait for it."""
        self.speakers_problem = ""
        self.revealing = False
        """Until a reveal has ended, even the next speaker's name would give it away."""
        self._service, self._voice = service, voice
        self._naming, self._deliveries = Naming(service, clock), Deliveries(service, voice)
        self.enrolment = Enrolment(service, self._naming)
        self.recordings = Recordings(voice, self._deliveries, self._tell)
        self._chosen: tuple[Who] | None = None
        """Whom the table has named as the teller, until the next move."""
        self._boxes: dict[int, Box] = {}
        self._password_prints: dict[Clip, Voiceprint | None] = {}
        self._held: _Held | None = None
        self._hushed = False
        self._listening: Context | None = None
        self._finishing: Clip | None = None
        """A move came in mid-sentence, and took its words or ended the telling: it is heard out."""
        self._interrupted: Clip | None = None
        service.listen(self._changed)
        service.heard.on_named.append(self._naming.learn)
        self._deliveries.recover()

    @property
    def tellers(self) -> list[int]:
        """The people whom the game, or the table, has asked to tell."""
        view, bots = self._service.view, self._service.story.bots
        seats = self._chosen or (view.speaker, *view.next_speakers)
        return [seat for seat in seats if seat is not None and seat not in bots]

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
        if mode == "listen":
            self.enrolment.ask_newcomers()
        else:
            self.enrolment.put_off()
        self._aim()  # so the screens show it before it opens
        if mode != "off":
            self._voice.open_microphone(microphone)

    def use_speakers(self, models: SpeakerModels) -> None:
        self._voice.use_speakers(models)
        if models.prints:
            self.speakers_problem = ""
            self.enrolment.use_model(models.identity)
            if self.mode == "listen":
                self.enrolment.ask_newcomers()
                self._aim()

    def choose_speaker(self, speaker: Who) -> None:
        """In place of the game's cue, so a voice that is known still decides."""
        if [speaker] != self.tellers:
            self._chosen, self._finishing = (speaker,), None
            self._aim()

    def hush(self, hushed: bool) -> None:
        """For a peek, the curtain and the like. Someone who holds a button is still heard."""
        if hushed != self._hushed:
            self._hushed, self._finishing = hushed, None
            self._aim()

    def hold(self, holder: object, to: Destination | Box) -> None:
        if self.mode == "off":
            raise IllegalMove("Voice is off. It is switched on at the laptop.")
        if self._held and self._held.holder != holder:
            raise IllegalMove("Someone else is talking.")
        self._let_go()
        if isinstance(to, Destination):
            context = self._context(to)
        else:
            awaited = {clip.context.tags.get("box") for clip in self._voice.unfinished()}
            key = max(self._boxes, default=0) + 1
            self._boxes = {k: box for k, box in self._boxes.items() if k in awaited} | {key: to}
            context = Context("", {"box": key}, public_names(self._service), self.language, True)
        clip = self._voice.hold(context)
        self._held = _Held(holder, context, clip.id)
        if context.story:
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

    def read(self, paths: Iterable[Path]) -> None:
        """What is said in these files joins the open scene, as `read_on` is called."""
        self.recordings.add(paths, self._service.dictation.to_voices(()))
        self.message = ""

    def read_on(self) -> None:
        if not (self._service.paused or self._service.save_problem):
            self.recordings.go_on(self._context)

    def discard_recordings(self) -> None:
        """All of the story's, with those that have yet to be written down. It goes on listening."""
        self._let_go()
        self.recordings.cancel()
        self._deliveries.drop()
        self._service.heard.discard_recordings()

    def catch_up(self) -> None:
        for event in self._voice.events():
            self._answer(event)
        self._voice.know(self._naming.voices.prints)
        self._aim()

    def close(self) -> None:
        """Clips that have no words yet stay on the disk, for the next opening."""
        self._service.unlisten(self._changed)
        self._service.heard.on_named.remove(self._naming.learn)
        for event in self._voice.close():  # so that the last clip has its speaker
            self._answer(event)
        self.recordings.cancel()
        self.switch("off")

    def _tell(self, message: str, lasting: bool) -> None:
        self.message, self._passing = message, "" if lasting else message

    def _answer(self, event: events.Event) -> None:
        if isinstance(event, events.Recorded) and "password" in event.clip.context.tags:
            self._password_prints[event.clip] = event.voiceprint
        match event:
            case events.Heard(clip, words) if "password" in clip.context.tags:
                self._hear_password(clip, words)
            case events.ClipEvent(clip) if not clip.context.story:
                self._answer_outside_the_story(event)
            case events.Speaking(clip) if self.recordings.owns(clip):
                self._naming.began_alone(clip.id, self._deliveries.destination(clip))
            case events.Recorded(clip) if self.recordings.owns(clip):
                if judgement := self._naming.judge(event):
                    self._deliveries.place(clip, judgement)
            case events.Speaking(clip):
                self._begin(clip)
            case events.Recorded(clip):
                self._interrupted = clip if event.interrupted else None
                if judgement := self._naming.judge(event):
                    self._deliveries.attribute(clip, judgement, event.interrupted)
            case events.Heard(clip, words):
                if not words:
                    self._naming.was_noise(clip.id)
                self.recordings.heard(clip, words)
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
            case events.SpeakersStopped(problem):
                self.speakers_problem = problem
                self.enrolment.ask()
                self.message = problem
            case events.Problem(message):
                self.message = message
            case events.ProblemGone(message) if message == self.message:
                self.message = ""

    def _answer_outside_the_story(self, event: events.ClipEvent) -> None:
        match event:
            case events.Heard(clip, words) if words:
                self._boxes[clip.context.tags["box"]](self._service.heard.respelt(words))
            case events.Unheard(_, problem):
                self.message = problem

    def _hear_password(self, clip: Clip, words: str) -> None:
        """It has been heard in English. Anything else that was said is a clip like any other."""
        cleared = self.enrolment.hear(words, self._password_prints.pop(clip, None))
        if cleared and not self.enrolment.password:
            self._tell(_ALL_CLEARED, lasting=False)
        if not clip.context.story:
            return
        told = Clip(clip.id, self._context(self._deliveries.destination(clip)))
        words = "" if is_a_password(words) else words
        if words and self._voice.store.has(clip.id):
            self._voice.hear_again(told)
        else:
            self._answer(events.Heard(told, words))

    def _begin(self, clip: Clip) -> None:
        to, after = self._deliveries.destination(clip), ""
        if (held := self._held) and clip.context == held.context:
            self._held, after = held._replace(last_clip=clip.id), held.last_clip
        elif to.tellers is not None:
            interrupted, self._interrupted, step = self._interrupted, None, None
            if interrupted and interrupted == self._finishing:
                # Another voice has come straight in, and what it says belongs after the move.
                wanted = self._wanted()
                self._finishing = clip if wanted or self._deliveries.vacated else None
                to = wanted or to
            elif interrupted and clip.context != self._listening:  # a move has ended it since
                step = self._service.dictation.step_of(interrupted.id)
            self._naming.began(clip.id, to)
            to = to.model_copy(update={"step": step})
        self._deliveries.expect(clip, after, to)

    def _changed(self, change: Change) -> None:
        match change.kind:
            case "forward" | "back":
                self._chosen, story, speaking = None, self._service.story, self._voice.speaking
                taken = speaking and self._service.dictation.was_just_taken(speaking.id)
                goes_on = (taken or not self._wanted()) and not (self._held or self._hushed)
                self._finishing = speaking if goes_on else None
                if story.steps.head.seat not in story.bots:  # the table would rather play
                    self.enrolment.ask()
                    self.message = "" if self.message == self._passing else self.message
                if self.mode == "listen":
                    self.enrolment.ask_newcomers()
                self._aim()
            case "strike":
                self._deliveries.drop_struck()
                self._naming.drop_withdrawn()
                self._aim()
            case "journal":
                self._naming.drop_withdrawn()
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

    def _let_go(self) -> None:
        if self._held:
            self._held = None
            self._voice.release()
            self._service.microphone.changed()

    def _aim(self) -> None:
        """Tell the voice whom to listen to, and the screens what it is doing."""
        password = self.enrolment.password
        if self._service.microphone.password and not (password or self._hushed):
            self._finishing = self._voice.speaking  # or the rest of the line would be a passage
        if self._finishing != self._voice.speaking or self.mode == "off" or password:
            self._finishing = None
        if not self._finishing:
            to = self._wanted()
            context = self._context(to) if to else None
            if password:  # which is in English, and whose words are not hinted at
                tags = self._service.dictation.to_voices(()).model_dump(mode="json")
                context = Context(context.story if context else "", tags | {"password": True})
            if not (self._voice.speaking and _same_but_for_names(context, self._listening)):
                self._listening = context
            self._voice.listen(self._listening)
        self._service.microphone.ask_for(password)
        self._service.microphone.show(self, self._caption())

    def _wanted(self) -> Destination | None:
        """Where hands-free talk should go now, if anywhere."""
        story, tellers = self._service.story, self.tellers
        bots_turn = not (tellers or self._chosen) and self._service.view.speaker is not None
        asked = story.rules.asks_for_telling(story.state) and not bots_turn
        wanted = self.mode == "listen" and asked and not (self._hushed or self.revealing)
        return self._service.dictation.to_voices(tellers) if wanted else None

    def _context(self, to: Destination) -> Context:
        names, story = public_names(self._service), self._service.story.uuid
        return Context(story, to.model_dump(mode="json"), names, self.language, to.secret)

    def _caption(self) -> str:
        if self.mode == "off":
            return ""
        context = self._held.context if self._held else self._listening
        if (password := self.enrolment.password) and not self._held:
            return f"Listening for {isolated(password.name)}’s password"
        if not context or context.secret:  # the room is not told who writes a secret, or when
            return "Microphone on"
        people, reader = (
            context.tags["tellers"] or [context.tags["speaker"]],
            self._service.story.reader(None),
        )
        by_voice = context.tags["tellers"] and self._naming.voices.prints
        person = people[0] if len(people) == 1 and not by_voice else None
        return f"Listening to {TABLE.lower() if person is None else isolated(reader.name(person))}"


def _same_but_for_names(one: Context | None, other: Context | None) -> bool:
    """Any change of context cuts the sentence, and a new name is no reason to."""
    return bool(one and other and replace(one, names=other.names) == other)
