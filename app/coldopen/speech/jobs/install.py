"""Download a model if asked to, and convert it. Nothing else in the package uses the network."""

import errno
import hashlib
import os
import struct
from pathlib import Path
from typing import Any

from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs import Parent
from coldopen.speech.jobs.convert import convert
from coldopen.storage.filesystem import cause_of, flush_to_drive

_OF_THE_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG)
_ELSE = "or choose a model that is already on this computer."


def run(parent: Parent, scratch: str, folder: str = "", download: Any = None) -> None:
    source = Path(folder or scratch)
    try:
        if download:
            _download(parent, source, *download)
        with Path(scratch, "converted").open("wb") as out:
            convert(source, out)
            out.flush()
            flush_to_drive(out.fileno())
    except OSError as error:
        raise SpeechError(f"The model was not installed: {cause_of(error)}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, struct.error) as error:
        raise SpeechError(f"{source.name} is damaged, or is not a Whisper model.") from error


def _download(
    parent: Parent, folder: Path, repository: str, revision: str, files: dict[str, tuple[int, str]]
) -> None:
    # The client reads these as it is imported. Xet is a second way to download, of 12 MB.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from tqdm import tqdm

    constants.DOWNLOAD_CHUNK_SIZE = 2**19  # progress would otherwise move 10 MB at a time
    done = 0

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, *_: object, initial: int = 0, **__: object) -> None:
            super().__init__(disable=True)
            self._bytes = initial

        def update(self, n: int = 1) -> None:
            self._bytes += n
            parent.send({"bytes": done + min(self._bytes, size)})

    parent.send({"bytes": 0})
    for name, (size, digest) in files.items():
        try:
            if not done:  # with no network, a download would keep trying for half a minute
                get_hf_file_metadata(hf_hub_url(repository, name, revision=revision), token=False)
            hf_hub_download(
                repository,
                name,
                revision=revision,
                local_dir=folder,
                cache_dir=folder / "cache",
                token=False,
                tqdm_class=Reporter,
            )
        except Exception as error:  # the client raises many kinds, its HTTP library's among them
            if isinstance(error, OSError) and error.errno in _OF_THE_DISK:
                raise
            raise SpeechError(
                f"The model could not be downloaded. Check the network and try again, {_ELSE}"
            ) from error
        with (folder / name).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != digest:
                raise SpeechError(f"The model was damaged on its way here. Try again, {_ELSE}")
        done += size
        parent.send({"bytes": done})
