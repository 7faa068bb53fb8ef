"""`Voice` with a test in place of its microphone and its recogniser. The rest of it is real."""

from random import Random

from coldopen.speech import events
from coldopen.speech.clips import Clip
from coldopen.speech.sound import Speech, Voiceprint, blend
from coldopen.speech.speakers import SpeakerModels
from coldopen.speech.voice import Voice


def print_of(*names, seconds=4):
    """Each name's is unlike any other's. Several give a voice that is as like one as another."""
    vectors = ([rng.gauss() for _ in range(192)] for rng in map(Random, names))
    return blend([Voiceprint(vector, seconds / len(names)) for vector in vectors])


class FakeMicrophone:
    def __init__(self, voice, name):
        self.voice, self.name, self.is_open, self.level = voice, name, True, 0.5
        self.clip, self.held = None, False
        self.listening = voice._hands_free

    def listen(self, context):
        if context != self.listening:
            self.listening = context
            if not self.held:
                self.cut()

    def begin(self, clip):
        self.cut()
        self.clip = clip
        self.voice._ledger.begin(clip)

    def use(self, speakers):
        pass

    def cut(self, interrupted=False):
        if clip := self.clip:
            self.clip = None
            self.voice._ledger.end(clip)
            self.voice._keep(clip, Speech(bytes(1024), "1", *self.voice.sounds_like(), interrupted))

    def hold(self, clip):
        self.begin(clip)
        self.held = True

    def release(self):
        if self.held:
            self.held = False
            self.cut()

    def close(self):
        self.is_open = False
        self.cut()

    def finished(self, seconds=0):
        return True


class FakeVoice(Voice):
    model = None

    speaker_models = SpeakerModels()
    talker = _last_talker = "the teller"
    """Whose voice the next clip is in: a name, or a voiceprint."""

    def use_speakers(self, models):
        self.speaker_models = models

    def sounds_like(self):
        new, self._last_talker = self.talker != self._last_talker, self.talker
        made = print_of(self.talker) if isinstance(self.talker, str) else self.talker
        return (made if self.speaker_models.prints else None), new

    def use_model(self, model):
        self.model = model
        self.post(events.RecogniserReady())

    def unload_model(self):
        self.model = None

    def open_microphone(self, name=""):
        if not (self._microphone and self._microphone.name == name):
            self.close_microphone()
            self._microphones = [FakeMicrophone(self, name)]

    def post(self, event):
        self._ledger.post(event)

    def start_talking(self):
        """The clip that it begins, if anything is listening. A held key's is split."""
        microphone = self._microphone
        context = microphone and (
            microphone.clip.context if microphone.held else microphone.listening
        )
        if context:
            microphone.begin(Clip.new(context))
        return context and microphone.clip

    def stop_talking(self):
        if self._microphone:
            self._microphone.cut()

    def interrupt(self, talker):
        """Another voice takes over, with no pause."""
        context = self._microphone.clip.context
        self._microphone.cut(interrupted=True)
        self.talker = talker
        self._microphone.begin(Clip.new(context))

    def transcribe(self, words):
        """The oldest clip that has no words."""
        clip = next(c for c in self.unfinished() if c != self.speaking)
        if not words:
            self.store.remove(clip.id)
        self.post(events.Heard(clip, words))
        return clip

    def unplug(self):
        self.close_microphone()
        self.post(events.MicrophoneClosed("The microphone was unplugged."))
