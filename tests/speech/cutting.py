"""Which stretches of a sound become clips, by the app's own child process and its cutting."""

import soundfile

from coldopen.speech.child import Child
from coldopen.speech.clips import Context
from coldopen.speech.segmenter import Segmenter
from coldopen.speech.sound import BYTES_A_SECOND, Frame
from tests.speech.recordings import RATE


def frames_of(sound, folder):
    soundfile.write(path := folder / "sound.wav", sound.clip(-1, 1), RATE)
    with Child("read_file", path=str(path)) as child:
        child.receive()
        return [Frame(frame, fields["voice"]) for fields, frame in child]


def utterances_in(frames, speakers=None):
    """As hands-free talk is cut."""
    ended = []
    segmenter = Segmenter(lambda _: None, lambda _, speech: ended.append(speech), speakers=speakers)
    segmenter.listen(Context("story"))
    for frame in frames:
        segmenter.feed(frame)
    segmenter.finish()
    return list(filter(None, ended))


def clips_in(frames):
    """The seconds at which each starts and ends."""
    spans, at = [], 0
    whole = b"".join(frame.sound for frame in frames)
    for speech in utterances_in(frames):
        start = whole.index(speech.sound, at)
        at = start + len(speech.sound)
        spans.append((start / BYTES_A_SECOND, at / BYTES_A_SECOND))
    return spans


def reached(moments, clips):
    return sum(any(start <= moment <= end for start, end in clips) for moment in moments)
