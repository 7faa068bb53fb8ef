"""Open a file that claims to be a story, trusting nothing in it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from coldopen.errors import DamagedStory, StoryError
from coldopen.storage import schema

_MAGIC = b"SQLite format 3\x00"
_HEADER_SIZE = 100


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """A connection to a file, or to a new database in memory."""
    address = f"{path.absolute().as_uri()}?mode={mode}" if path else ":memory:"
    # A story has one user at a time, but an export reads its copy on another thread.
    database = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    database.row_factory = sqlite3.Row
    try:
        for pragma in ("trusted_schema = OFF", "secure_delete = ON", "synchronous = FULL"):
            database.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _is_ours(header: bytes) -> bool:
    return header.startswith(_MAGIC) and int.from_bytes(header[68:72]) == schema.APPLICATION_ID


def claims_to_be_story(path: Path) -> bool:
    """Whatever its name, and however old, new or damaged."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _is_ours(file.read(_HEADER_SIZE))


def format_version(path: Path) -> int:
    """Read the header by hand, so that SQLite never touches a file that is not ours."""
    try:
        if path.exists() and not path.is_file():
            raise StoryError(f"{path.name} is not a story: it is a folder or a device.")
        with path.open("rb") as file:
            header = file.read(_HEADER_SIZE)
    except FileNotFoundError:
        raise StoryError(f"There is no file called {path}.") from None
    except OSError as error:
        raise StoryError(f"{path.name} cannot be read: {error.strerror}.") from error
    if not header:
        raise DamagedStory(f"{path.name} is empty.")
    if len(header) < _HEADER_SIZE and header.startswith(_MAGIC[: len(header)]):
        raise DamagedStory(f"{path.name} is damaged: it is cut short.")
    if not _is_ours(header):
        raise DamagedStory(f"{path.name} is not a Cold Open story.")
    found = int.from_bytes(header[60:64])
    if found > schema.version():
        raise StoryError(f"{path.name} is from a newer Cold Open. Update the app to open it.")
    if found < 1:
        raise DamagedStory(f"{path.name} is damaged: it has no format version.")
    return found


@contextmanager
def peek(path: Path) -> Iterator[sqlite3.Connection]:
    """Read from a story file in place."""
    format_version(path)
    # After a crash in mid-write, SQLite needs to write in order to take that write back.
    interrupted = path.with_name(path.name + "-journal").exists()
    try:
        with closing(connect(path, "rw" if interrupted else "ro")) as database:
            if any(
                kind not in ("table", "index") or "VIRTUAL" in (sql or "").upper()
                for kind, _, sql in schema.outline(database)
            ):
                raise DamagedStory(f"{path.name} holds things that no story has.")
            yield database
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise StoryError(f"{path.name} is locked by another program.") from error
        raise DamagedStory(f"{path.name} is damaged or cut short ({error}).") from error


def load(path: Path) -> sqlite3.Connection:
    """A checked copy of a story in memory, in the current format."""
    copy = connect(None)
    try:
        with peek(path) as database, closing(connect(None)) as blank:
            database.execute("BEGIN")  # holds the writer off while its file is measured
            pages, size, found = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "page_size", "user_version")
            )
            if path.stat().st_size < pages * size:
                raise DamagedStory(f"{path.name} is damaged: it is cut short.")
            database.backup(copy)
            schema.migrate(copy, found)
            schema.create(blank)
            if schema.outline(copy) != schema.outline(blank):
                raise DamagedStory(f"{path.name} is damaged: its tables are not a story’s.")
            if copy.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise DamagedStory(f"{path.name} is damaged: its pages do not agree.")
    except BaseException:
        copy.close()
        raise
    return copy
