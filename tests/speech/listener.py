"""A `Voice`, used as the app uses it, with a record of its news."""

import time

from coldopen.speech.clips import Clip, Context
from coldopen.speech.events import Heard, MicrophoneClosed, MicrophoneOpened
from coldopen.speech.sound import FRAME_BYTES, Speech
from coldopen.speech.voice import Voice

PATIENCE_SECONDS = 300


class Listener(Voice):
    def __init__(self):
        super().__init__()
        self.news = []

    def wait_for(self, kind, count=1):
        """Every event of a kind so far, once there are that many."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while len(found := self.seen(kind)) < count:
            assert time.monotonic() < deadline, f"No {kind} among {self.news}"
            time.sleep(0.01)
            self.news += self.events()
        return found

    def seen(self, kind):
        return [event for event in self.news if isinstance(event, kind)]

    def texts(self, count):
        return [event.text for event in self.wait_for(Heard, count)]

    def open(self, name=""):
        answers = MicrophoneOpened | MicrophoneClosed
        before = len(self.seen(answers))
        self.open_microphone(name)
        assert self.wait_for(answers, before + 1)[-1] == MicrophoneOpened()

    def leave_on_disk(self, sound, story="story", **context):
        """A clip as a crash would leave it."""
        clip = Clip.new(Context(story, **context))
        self.store.save(clip, Speech(sound, "1" * (len(sound) // FRAME_BYTES)))
        return clip
