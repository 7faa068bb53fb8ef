"""When orders take effect, on a clock of the test's own and frames that carry their numbers."""

from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from coldopen.speech import microphone
from coldopen.speech.clips import Clip, Context
from coldopen.speech.ledger import Ledger
from coldopen.speech.sound import BYTES_A_SECOND, FRAME_BYTES, frames_in

ADA, BRAM = (Context("story", {"speaker": seat}) for seat in (0, 1))


class Talk:
    """It stands for the microphone's process. Someone talks without a pause."""

    def __init__(self):
        self.frames, self.ended, self._messages = 0, [], SimpleQueue()

    def now(self):
        return self.frames * FRAME_BYTES / BYTES_A_SECOND

    def go_on(self, seconds):
        first = self.frames + 1
        for self.frames in range(first, first + frames_in(seconds)):
            sound = self.frames.to_bytes(FRAME_BYTES, "little")
            self._messages.put(({"at": self.now(), "voice": 0.9}, sound))
        return list(range(first, self.frames + 1))

    def clips(self):
        self.microphone.close()
        assert self.microphone.finished(60)
        return [
            list(memoryview(speech.sound).cast("H")[:: FRAME_BYTES // 2]) for speech in self.ended
        ]

    def __iter__(self):
        return iter(self._messages.get, None)

    def kill(self):
        self._messages.put(None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass


@pytest.fixture
def talk(monkeypatch):
    talk = Talk()
    monkeypatch.setattr(microphone, "Child", lambda *_, **__: talk)
    monkeypatch.setattr(microphone, "time", SimpleNamespace(monotonic=talk.now))
    talk.microphone = microphone.Microphone(
        "", None, Ledger(), lambda _, speech: talk.ended.append(speech), lambda *_: None
    )
    return talk


@pytest.mark.parametrize("then", [None, BRAM])
def test_the_last_syllable_is_kept_whatever_listen_is_told_as_the_key_comes_up(talk, then):
    talk.microphone.hold(Clip.new(ADA))
    said = talk.go_on(1)
    talk.microphone.release()
    talk.microphone.listen(then)
    tail, rest = talk.go_on(0.2), talk.go_on(1)
    assert talk.clips() == ([said + tail, rest] if then else [said + tail])


def test_a_key_pressed_again_at_once_is_not_ended_by_its_last_release(talk):
    talk.microphone.hold(Clip.new(ADA))
    first = talk.go_on(1)
    talk.microphone.release()
    first += talk.go_on(0.1)
    talk.microphone.hold(Clip.new(BRAM))
    second = talk.go_on(1)
    assert talk.clips() == [first, second]
