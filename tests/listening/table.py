"""A table that talks to a story, on a clock of its own."""

from coldopen.journal.scenes import passages
from coldopen.listening.listener import Listener
from coldopen.listening.turns import PASSAGE_GAP
from coldopen.service import LAPTOP, StoryService
from coldopen.story.story import Story
from tests.listening.fake_voice import FakeVoice
from tests.service.stories import offer_of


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

    def say(self, words, quiet=PASSAGE_GAP):
        if clip := self.speak(quiet):
            self.transcribe(words)
        return clip

    def dictate(self, to):
        self.listener.hold(self, to)
        self.listener.release(self)
        self.listener.catch_up()

    def field(self, who, offer_id, name, selected=""):
        offer = offer_of(self.story, who, offer_id)
        shown = self.shown(who, offer_id, selected).get(name, "") if who is not None else ""
        return self.service.dictation.to_field(who, offer, selected, name, shown, self.box)

    def shown(self, who, offer_id, selected=""):
        sheet = self.forms.open(who, offer_of(self.story, who, offer_id), self.box).sheets[selected]
        return sheet.given | sheet.kept

    def press(self, who, offer_id, values=None):
        token = offer_of(self.story, who, offer_id).token
        self.forms.submit(who, offer_id, values, token, box=self.box)

    def told(self):
        scenes = self.story.journal(None).scenes()
        return [(self.story.players.index(p.speaker), p.text) for p in passages(scenes)]

    def set_aside(self):
        return [passage.text for passage in self.story.journal(None).set_aside()]

    def crash(self):
        self.story.close()
        return Table(Story.open(self.story.path), "off")
