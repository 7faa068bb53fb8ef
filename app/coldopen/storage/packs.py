"""Save a pack as a file that a group can edit."""

from pathlib import Path

from coldopen.engine.model import Frozen
from coldopen.engine.pack_text import PACK_LIMIT
from coldopen.engine.packs import Pack
from coldopen.errors import InvalidInput, SaveFailed
from coldopen.storage.atomic import atomic_write


def pack_bytes(pack: Frozen, path: Path) -> bytes:
    import tomli_w

    assert isinstance(pack, Pack)
    table = {"game": pack.GAME, **pack.model_dump(mode="json", exclude_none=True)}
    # Written as they are, some no-break spaces would be read as a web page's, and made plain.
    written = tomli_w.dumps(table, multiline_strings=True).replace("\xa0", "\\u00A0").encode()
    if len(written) > PACK_LIMIT:
        raise InvalidInput(f"{path.name} would be larger than 1 MB, the limit for a pack.")
    return written


def write_pack(path: Path, pack: Frozen) -> None:
    """Write it whole, or leave whatever was there."""
    written = pack_bytes(pack, path)
    try:
        with atomic_write(path) as scratch:
            scratch.write_bytes(written)
    except OSError as error:
        raise SaveFailed(f"{path.name} could not be saved ({error.strerror}).") from None
