"""Name the microphones."""

from coldopen.speech.jobs import Parent, audio


def run(parent: Parent) -> None:
    parent.send({"names": list(audio.microphones())})
