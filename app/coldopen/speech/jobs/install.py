"""Download a model, convert it, or both."""

import struct
from collections.abc import Sequence
from pathlib import Path

from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs import Parent
from coldopen.speech.jobs.convert import convert
from coldopen.speech.jobs.download import Downloader
from coldopen.storage.filesystem import cause_of, flush_to_drive


def run(
    parent: Parent, source: str, out: str = "", downloads: Sequence[tuple[str, str, int, str]] = ()
) -> None:
    """Each download is a URL, a name in the folder `source`, a size and a SHA-256."""
    folder = Path(source)
    try:
        downloader = Downloader(lambda waiting: parent.send({"waiting": waiting}))
        for url, name, size, sha256 in downloads:
            downloader.fetch(url, folder / name, size, sha256)
        with Path(out or folder / downloads[0][1]).open("wb" if out else "ab") as file:
            if out:
                convert(folder, file)
            file.flush()
            flush_to_drive(file.fileno())
    except OSError as error:
        raise SpeechError(f"The model was not installed: {cause_of(error)}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, struct.error) as error:
        raise SpeechError(f"{folder.name} is damaged, or is not a Whisper model.") from error
