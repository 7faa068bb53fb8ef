"""The speech jobs with a toy in place of Whisper, for tests of queues, deaths and order.

A long run of the sample 7 is heard as "word7". `POISON` kills it, `HANG` stalls it, and a
model named `broken` kills it as it loads. It counts its calls in a file beside the model.
"""

import os
import sys
import time
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace

from coldopen.speech import jobs
from coldopen.speech.sound import RATE

POISON, HANG = 666, 777


def sound_of(value, seconds=1):
    return value.to_bytes(2, "little") * int(seconds * RATE)


def run(parent, model):
    if Path(model).name == "broken":
        os._exit(1)
    parent.send({"loaded": True})
    while True:
        runs = groupby(memoryview(parent.receive()[1]).cast("h"))
        words = "".join(f" word{n}" for n, same in runs if n and len(list(same)) > RATE / 10)
        with Path(model).with_name("calls").open("a") as calls:
            print(words.strip(), file=calls)
        if f"word{POISON}" in words:
            os._exit(1)
        if f"word{HANG}" in words:
            time.sleep(3600)
        parent.send({"text": words, "sureness": 1})


if __name__ == "__main__":
    sys.modules["coldopen.speech.jobs.recognise"] = SimpleNamespace(run=run)
    jobs.main(sys.argv[1])
