"""Send a file's sound as a microphone would, as fast as the parent takes it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs import Parent
from coldopen.speech.jobs.detector import Detector
from coldopen.speech.jobs.ffmpeg import Block, Recording
from coldopen.speech.sound import FRAME_BYTES, RATE


def run(parent: Parent, path: str) -> None:
    recording, detector = Recording(Path(path)), Detector()
    parent.send({"seconds": recording.seconds})
    for second in _seconds(recording.blocks()):
        for frame in detector.frames(_mono(second)):
            parent.send({"voice": frame.voice}, frame.sound)


def _seconds(blocks: Iterable[Block]) -> Iterator[Block]:
    """What came before any damage is given too."""
    waiting, failure = list[Block](), None
    try:
        for block in blocks:
            if waiting and (sum(map(len, waiting)) > RATE or block.shape[1] != waiting[0].shape[1]):
                yield np.vstack(waiting)
                waiting = []
            waiting.append(block)
    except SpeechError as error:
        failure = error
    if waiting:
        yield np.vstack(waiting)
    yield np.zeros((FRAME_BYTES // 2 - 1, 1), np.float32)  # completes the last frame
    if failure:
        raise failure


def _mono(block: Block) -> bytes:
    """A channel that is wired backwards would cancel the others, so it is turned over."""
    block = np.nan_to_num(block).clip(-1, 1)
    products = block.T @ block
    powers = products.diagonal()
    # The first that is loud, since two that are alike would take turns as the loudest.
    lead = int((powers >= powers.max() / 4).argmax())
    signs = np.where(products[lead] < -0.5 * np.sqrt(powers * powers[lead]), -1, 1)
    return bytes((block @ signs * (32767 / len(signs))).round().astype("<i2"))
