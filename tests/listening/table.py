"""A table that talks to a story, on a clock of its own."""

from pathlib import Path

from coldopen.journal.scenes import passages
from coldopen.listening.listener import Listener
from coldopen.listening.naming import PASSAGE_GAP
from coldopen.service import LAPTOP, StoryService
from coldopen.service.form_values import words_in
from coldopen.speech.speakers import SpeakerModels
from coldopen.story.story import Story
from coldopen.words import with_dots
from tests.listening.fake_voice import FakeVoice
from tests.service.hands import form_of, press


class Table:
    def __init__(self, story, mode="listen"):
        self.story, self.now = story, 0
        self.service, self.voice = StoryService(story), FakeVoice()
        self.box, self.forms = self.service.box(LAPTOP), self.service.forms
        self.listener = Listener(self.service, self.voice, lambda: self.now)
        self.listener.switch(mode)

    def start(self):
        clip = self.voice.start_talking()
        self.listener.catch_up()
        return clip

    def stop(self, quiet=PASSAGE_GAP):
        self.voice.stop_talking()
        self.listener.catch_up()
        self.now += quiet
        self.listener.catch_up()

    def speak(self, quiet=PASSAGE_GAP):
        """Its words have yet to be transcribed."""
        clip = self.start()
        self.stop(quiet)
        return clip

    def transcribe(self, *texts):
        for words in texts:
            self.voice.transcribe(words)
            self.listener.catch_up()

    def enrol(self, *seats):
        """These say their passwords, and the rest are skipped. A voice goes by its seat's name."""
        self.listener.use_speakers(SpeakerModels(prints=Path(__file__)))
        self.listener.catch_up()
        while password := self.service.microphone.password:
            if (seat := self.story.players.index(password.name)) in seats:
                self.say(password.line, by=seat)
            else:
                self.listener.enrolment.passwords.skip()
                self.listener.catch_up()
        return self

    def voice_of(self, by):
        self.voice.talker = self.story.players[by] if isinstance(by, int) else by

    def say(self, words, quiet=PASSAGE_GAP, by=None):
        if by is not None:
            self.voice_of(by)
        if clip := self.speak(quiet):
            self.transcribe(words)
        return clip

    def dictate(self, to):
        self.listener.hold(self, to)
        self.listener.release(self)
        self.listener.catch_up()

    def field(self, who, offer_id, name):
        form = form_of(self.service, who, offer_id)
        box, limit = form.boxes()[name], words_in(form.offer)[name].limit
        return self.service.dictation.to_box(box, LAPTOP.key, self.story.person(who), limit)

    def shown(self, who, offer_id):
        """With the dots that a front end draws."""
        form = form_of(self.service, who, offer_id)
        drawn = {name: with_dots(box.text, box.awaited) for name, box in form.boxes().items()}
        return form.show().values | drawn

    def press(self, who, offer_id, values=None):
        press(self.service, who, offer_id, values)

    def told(self):
        scenes = self.story.journal(None).scenes()
        seat = self.story.players.index
        return [("?" if p.doubtful else seat(p.speaker), p.drawn) for p in passages(scenes)]

    def set_aside(self):
        return [passage.text for passage in self.story.journal(None).set_aside()]

    def crash(self):
        self.story.close()
        return Table(Story.open(self.story.path), "off")
