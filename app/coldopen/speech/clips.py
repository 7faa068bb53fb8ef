"""Clips of speech, and the folder that holds them until their passages have been checked."""

import hashlib
import itertools
import json
import os
import re
import struct
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from coldopen.errors import InvalidInput
from coldopen.speech.errors import SpeechError
from coldopen.speech.folders import clips_folder
from coldopen.speech.languages import check_language
from coldopen.speech.sound import BYTES_A_SECOND, RATE, Speech
from coldopen.storage import filesystem
from coldopen.storage.filesystem import atomic_write, cause_of

_ID = re.compile(r"[0-9a-f]+-[0-9a-f]+-[0-9a-f]+")
_WAITING, _DELIVERED = ".waiting.wav", ".delivered.wav"
_WAV_FORMAT = b"WAVEfmt " + struct.pack("<I2H2I2H", 16, 1, 1, RATE, BYTES_A_SECOND, 2, 16)
_NOTES_AT = 16 + len(_WAV_FORMAT)
_UNREADABLE = (OSError, ValueError, TypeError, KeyError)
_SECONDS_TO_WRITE = 60
_serial = itertools.count()
_writing = threading.Lock()  # or a strike might put back an earlier part of a clip


@dataclass(frozen=True)
class Context:
    """What was so when a clip was spoken."""

    story: str
    """Empty for words that are not on their way to one. Such a clip never reaches the disk."""
    tags: Mapping[str, Any] = field(default_factory=dict)
    """The caller's own JSON, such as the speaker and the scene."""
    names: tuple[str, ...] = ()
    """Public names to spell right, the most important first."""
    language: str = "en"
    secret: bool = False
    """It is transcribed alone, so that its words cannot colour another clip's."""

    def __post_init__(self) -> None:
        check_language(self.language)
        try:  # a copy, in the form that it will have when it is read back
            tags = json.loads(json.dumps(dict(self.tags)))
        except (TypeError, ValueError) as error:
            raise InvalidInput("A clip’s tags must be plain JSON.") from error
        object.__setattr__(self, "tags", tags)
        object.__setattr__(self, "names", tuple(self.names))


@dataclass(frozen=True)
class Clip:
    id: str
    """Ids sort in the order spoken."""
    context: Context = field(hash=False)

    @classmethod
    def new(cls, context: Context) -> Self:
        unique = f"{next(_serial):06x}{os.urandom(3).hex()}"
        return cls(f"{time.time_ns():016x}-{unique}-{_key(context.story)}", context)


class ClipStore:
    """Each clip is one WAV file that only its owner can read, with its context in a chunk."""

    def __init__(self) -> None:
        self.folder = clips_folder()

    def save(self, clip: Clip, speech: Speech) -> None:
        with _writing:
            self._write(self.folder / f"{clip.id}{_WAITING}", clip.context, speech)

    def _write(self, path: Path, context: Context, speech: Speech) -> None:
        notes = json.dumps({"context": asdict(context), "voiced": speech.voiced}).encode()
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            with atomic_write(path) as scratch:
                scratch.touch(0o600)
                scratch.write_bytes(_wav(notes + b" " * (len(notes) % 2), speech.sound))
        except OSError as error:
            raise SpeechError(f"A recording was not saved: {cause_of(error)}.") from error

    def speech(self, clip_id: str) -> Speech:
        for path in self._paths(clip_id):
            with suppress(*_UNREADABLE):
                return _read(path)[1]
        raise SpeechError("That recording has gone, or has been damaged.")

    def has(self, clip_id: str) -> bool:
        return any(map(os.path.exists, self._paths(clip_id)))

    def belongs_to(self, story: str, clip_id: str) -> bool:
        """Not to a duplicate, though that knows its id."""
        return clip_id.endswith(f"-{_key(story)}")

    def ids(self, story: str) -> list[str]:
        return sorted(path.name.partition(".")[0] for path in self._of(story, ".*.wav"))

    def waiting(self, story: str) -> list[Clip]:
        """The clips whose words have not reached the story, in the order spoken."""
        self._remove_scraps()
        clips = []
        for path in sorted(self._of(story, _WAITING)):
            with suppress(*_UNREADABLE):
                clips.append(Clip(path.name.removesuffix(_WAITING), _read(path)[0]))
        return clips

    def mark_delivered(self, clip_id: str) -> None:
        """If this fails the clip is delivered again, as it would be after a crash."""
        with suppress(OSError, ValueError):
            waiting, delivered = self._paths(clip_id)
            filesystem.replace(waiting, delivered)

    def remove(self, *clip_ids: str) -> None:
        _remove(path for clip_id in clip_ids for path in self._paths(clip_id))

    def strike(self, clip_ids: Iterable[str]) -> None:
        """These go, and the rest lose their lists of names, which may hold the struck words."""
        self.remove(*clip_ids)
        for path in self.folder.glob("*-*-*.*.wav"):
            with _writing, suppress(*_UNREADABLE):
                context, speech = _read(path)
                if context.names:
                    self._write(path, replace(context, names=()), speech)

    def remove_story(self, story: str) -> None:
        self._remove_scraps()
        _remove(self._of(story, ".*.wav"))

    def everything(self) -> list[Path]:
        return [*self.folder.glob("*-*-*.*.wav"), *self.folder.glob(".*.part")]

    def remove_all(self) -> None:
        _remove(self.everything())

    def _paths(self, clip_id: str) -> list[Path]:
        """None for an id that is not ours: it may have come from a story file."""
        ends = (_WAITING, _DELIVERED) if _ID.fullmatch(clip_id) else ()
        return [self.folder / f"{clip_id}{end}" for end in ends]

    def _of(self, story: str, ending: str) -> list[Path]:
        return list(self.folder.glob(f"*-{_key(story)}{ending}"))

    def _remove_scraps(self) -> None:
        """A crash while saving leaves sound that belongs to no clip."""
        for scrap in self.folder.glob(".*.part"):
            with suppress(OSError):
                if time.time() - scrap.stat().st_mtime > _SECONDS_TO_WRITE:
                    scrap.unlink()


def _key(story: str) -> str:
    return hashlib.sha256(story.encode(errors="surrogatepass")).hexdigest()[:16]


def _wav(notes: bytes, sound: bytes) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + len(body).to_bytes(4, "little") + body

    return chunk(b"RIFF", _WAV_FORMAT + chunk(b"clip", notes) + chunk(b"data", sound))


def _read(path: Path) -> tuple[Context, Speech]:
    whole = path.read_bytes()
    end = _NOTES_AT + int.from_bytes(whole[_NOTES_AT - 4 : _NOTES_AT], "little")
    notes, sound = whole[_NOTES_AT:end], whole[end + 8 :]
    if whole != _wav(notes, sound):
        raise ValueError("not a whole clip")
    noted = json.loads(notes)
    return Context(**noted["context"]), Speech(sound, noted["voiced"])


def _remove(paths: Iterable[Path]) -> None:
    """One that will not go does not spare the rest."""
    failure = None
    for path in paths:
        try:
            filesystem.delete(path)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            failure = error
    if failure:
        raise SpeechError(f"A recording was not deleted: {cause_of(failure)}.") from failure
