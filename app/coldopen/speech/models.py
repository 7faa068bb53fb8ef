"""The models on offer, and getting one ready: by download, or from a folder or file."""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

from coldopen.errors import SaveFailed, StoryInUse
from coldopen.speech.child import Child, why_absent
from coldopen.speech.errors import Cancelled, SpeechError
from coldopen.speech.folders import models_folder
from coldopen.storage import filesystem
from coldopen.storage.filesystem import cause_of
from coldopen.storage.lock import WriterLock

MAGIC: Final = b"lmgg"
"""How whisper.cpp's files begin."""
WEIGHTS: Final = "model.safetensors"
SOURCE_FILES: Final = ("config.json", "preprocessor_config.json", "vocab.json", WEIGHTS)
_CONVERTED = "converted"

Progress = Callable[[int, int, bool], object]
"""Told the bytes that have arrived, their total, and whether the network is being waited for."""


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    about: str
    revision: str
    files: Mapping[str, tuple[int, str]]
    """The size and SHA-256 of each."""
    disk_bytes: int
    """Its size once it is converted."""
    work: float
    """Its time for a passage, as a multiple of that of `base`."""

    @property
    def repository(self) -> str:
        return f"openai/whisper-{self.name}"

    @property
    def download_bytes(self) -> int:
        return sum(size for size, _ in self.files.values())

    @property
    def path(self) -> Path:
        return models_folder() / f"whisper-{self.name}.bin"

    def arrived_bytes(self) -> int:
        """How much of an unfinished download is on the disk."""
        scratch = _scratch_of(self.path)
        return sum(min(size, _size_of(scratch / name)) for name, (size, _) in self.files.items())

    def downloads(self) -> list[tuple[str, str, int, str]]:
        """The URL, name, size and SHA-256 of each file."""
        folder = _address_of(self.repository, self.revision)
        return [(f"{folder}/{name}", name, *facts) for name, facts in self.files.items()]


def _files(config: tuple[int, str], weights: tuple[int, str]) -> dict[str, tuple[int, str]]:
    filters = 184_990, "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666"
    vocabulary = 835_550, "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9"
    return dict(zip(SOURCE_FILES, (config, filters, vocabulary, weights), strict=True))


_OFFERED = (
    Model(
        "tiny",
        "Faster",
        "For an old or busy computer. It gets more words wrong.",
        "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        _files(
            (1983, "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98"),
            (151_061_672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395"),
        ),
        43_537_450,
        0.5,
    ),
    Model(
        "base",
        "Standard",
        "For a modest computer.",
        "e37978b90ca9030d5170a5c07aadb050351a65bb",
        _files(
            (1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
            (290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
        ),
        81_768_602,
        1,
    ),
    Model(
        "small",
        "Better",
        "It gets far fewer words wrong across a room, or in a language other than English.",
        "973afd24965f72e36ca33b3055d56a652f456b4d",
        _files(
            (1967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
            (966_995_080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
        ),
        264_464_624,
        3.1,
    ),
)
MODELS: Final = {model.name: model for model in _OFFERED}
DEFAULT: Final = "base"
"""For when there has been no trial."""
_SECONDS_TO_KEEP_UP = 0.9
"""With the quiet that ends a passage, its words then show within 1.5 s."""
_SECONDS_TO_TRY = 60


@cache
def best_here() -> str:
    """The best model that keeps up, by a trial of a second or two that needs no download."""
    try:
        with Child("trial") as child, child.deadline(_SECONDS_TO_TRY):
            seconds = child.receive()[0]["seconds"]
    except SpeechError:
        return DEFAULT
    quick = [model for model in _OFFERED if model.work * seconds <= _SECONDS_TO_KEEP_UP]
    return (quick or _OFFERED[:1])[-1].name


def at_hand() -> str:
    """The best that is installed, or else one whose download has been begun. Empty if none."""
    best_first = list(reversed(MODELS))
    begun = (name for name in best_first if MODELS[name].arrived_bytes())
    return next(filter(installed, best_first), "") or next(begun, "")


def installed(choice: str | Path) -> Path | None:
    """The file for the recogniser, if `install` has nothing to do. It never uses the network."""
    with suppress(OSError, SpeechError):
        if not choice:
            return None
        if model := _named(choice):
            return model.path if model.path.stat().st_size == model.disk_bytes else None
        source = _source_at(Path(choice))
        ready = _conversion_of(source) if source.is_dir() else source
        return ready if ready.is_file() else None
    return None


def install(
    choice: str | Path,
    progress: Progress = lambda done, total, waiting: None,
    cancel: threading.Event | None = None,
) -> Path:
    """Download or convert a model if need be. It is then installed whole, or not at all.

    A download that ends early, for any reason, goes on from there the next time.
    """
    if absent := why_absent():
        raise SpeechError(absent)
    if ready := installed(choice):
        return ready
    cancel, model = cancel or threading.Event(), _named(choice)
    try:
        source = _scratch_of(model.path) if model else _source_at(Path(choice))
        target = model.path if model else _conversion_of(source)
        with _scratch_folder(target, cancel) as scratch:
            if installed(choice):  # another window has done it meanwhile
                return target
            if model:
                arrived = model.arrived_bytes()
                _check_room(scratch, model.download_bytes - arrived + model.disk_bytes)
                progress(arrived, model.download_bytes, False)
            out, downloads = scratch / _CONVERTED, model.downloads() if model else []
            with Child("install", source=str(source), out=str(out), downloads=downloads) as child:
                for waiting in _reports(child, cancel):
                    assert model
                    progress(model.arrived_bytes(), model.download_bytes, waiting)
            filesystem.replace(out, target)
    except OSError as error:
        raise SpeechError(f"The model was not installed: {cause_of(error)}.") from error
    return target


def fetch(
    repository: str,
    revision: str,
    name: str,
    size: int,
    sha256: str,
    target: Path,
    progress: Progress = lambda done, total, waiting: None,
    cancel: threading.Event | None = None,
) -> None:
    """Download one file that needs no converting. It resumes, and is whole or absent."""
    cancel = cancel or threading.Event()
    try:
        with _scratch_folder(target, cancel) as scratch:
            if target.is_file() and target.stat().st_size == size:  # by another window
                return
            part = scratch / Path(name).name
            _check_room(scratch, size - _size_of(part))
            progress(_size_of(part), size, False)
            downloads = [(f"{_address_of(repository, revision)}/{name}", part.name, size, sha256)]
            with Child("install", source=str(scratch), downloads=downloads) as child:
                for waiting in _reports(child, cancel):
                    progress(_size_of(part), size, waiting)
            filesystem.replace(part, target)
    except OSError as error:
        raise SpeechError(f"The model was not installed: {cause_of(error)}.") from error


def _address_of(repository: str, revision: str) -> str:
    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    return f"{hub}/{repository}/resolve/{revision}"


def _size_of(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _named(choice: str | Path) -> Model | None:
    return next((each for each in MODELS.values() if choice in (each.name, each.repository)), None)


def _source_at(path: Path) -> Path:
    """A whisper.cpp file, or a folder to convert."""
    place = path.expanduser().absolute()
    if not place.exists():
        names = ", ".join(MODELS)
        raise SpeechError(f"There is no model “{path}”. Choose {names}, or a folder or file.")
    folder = place.parent if place.name in SOURCE_FILES else place
    if all((folder / name).is_file() for name in SOURCE_FILES):
        return folder
    candidates = sorted(place.glob("*.bin")) if place.is_dir() else [place]
    ready = [file for file in candidates if file.is_file() and _start_of(file) == MAGIC]
    if len(ready) > 1:
        raise SpeechError(f"{place.name} holds several models. Choose one of its files.")
    if not ready:
        raise SpeechError(
            f"{place.name} is not a Whisper model. Choose a whisper.cpp file, "
            f"or a folder with {', '.join(SOURCE_FILES[:-1])} and {WEIGHTS}."
        )
    return ready[0]


def _start_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(len(MAGIC))


def _conversion_of(folder: Path) -> Path:
    """It has a new name if the folder's files change."""
    states = [(folder / name).stat() for name in SOURCE_FILES]
    identity = ascii([folder, *((state.st_size, state.st_mtime_ns) for state in states)])
    return models_folder() / f"own-{hashlib.sha256(identity.encode()).hexdigest()[:12]}.bin"


def _scratch_of(target: Path) -> Path:
    return target.with_name(f".{target.stem}")


@contextmanager
def _scratch_folder(target: Path, cancel: threading.Event) -> Iterator[Path]:
    """One process uses it at a time. Only an unfinished download is left in it."""
    scratch, lock = _scratch_of(target), None
    scratch.parent.mkdir(parents=True, exist_ok=True)
    while not lock:
        _check(cancel)
        try:
            lock = WriterLock(target)
        except StoryInUse:
            cancel.wait(0.1)
        except SaveFailed as error:
            raise SpeechError(str(error)) from error
    with lock:
        scratch.mkdir(exist_ok=True)
        (scratch / _CONVERTED).unlink(missing_ok=True)  # what a crash left
        try:
            yield scratch
        except BaseException:
            with suppress(OSError):
                (scratch / _CONVERTED).unlink(missing_ok=True)
                scratch.rmdir()
            raise
        shutil.rmtree(scratch, ignore_errors=True)


def _check_room(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise SpeechError(
            f"The disk is too full for this model: installing it takes {needed / 1e6:,.0f} MB, "
            f"and {free / 1e6:,.0f} MB are free."
        )


def _check(cancel: threading.Event) -> None:
    if cancel.is_set():
        raise Cancelled("The model was not installed, as you cancelled it.")


def _reports(child: Child, cancel: threading.Event) -> Iterator[bool]:
    over = threading.Event()

    def watch() -> None:
        while not over.wait(0.05):
            if cancel.is_set():
                child.kill()

    threading.Thread(target=watch, daemon=True).start()
    try:
        for fields, _ in child:
            yield fields["waiting"]
    except SpeechError:
        _check(cancel)
        raise
    finally:
        over.set()
    _check(cancel)
