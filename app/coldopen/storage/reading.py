"""Open a file that claims to be a story, trusting nothing in it."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath

from coldopen.errors import DamagedStory, MissingStory, NewerStory, StoryError
from coldopen.storage import filesystem, owed, schema, sound, struck, upgrading
from coldopen.storage.checks import (
    has_photos,
    has_tables_of,
    is_only_tables,
    rows_are_sound,
    states_are_whole,
    tidy_texts,
)
from coldopen.storage.filesystem import journal_of

_MAGIC = b"SQLite format 3\x00"
_HEADER_SIZE = 100
_PRAGMAS = ("trusted_schema = OFF", "secure_delete = ON", "synchronous = EXTRA", "fullfsync = ON")
GARBLED = (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error)
_NOT_THE_FILES_FAULT = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN)


def connect(path: Path | None, mode: str = "rw") -> sqlite3.Connection:
    """A connection to a file, or to a new database in memory."""
    address = f"{uri_of(path.absolute())}?mode={mode}" if path else ":memory:"
    # A story has one user at a time, but an export reads its copy on another thread.
    database = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    database.row_factory = sqlite3.Row
    try:
        for pragma in _PRAGMAS:
            database.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        database.close()
        raise
    return database


def uri_of(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so a network share's goes in the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


def _is_ours(header: bytes) -> bool:
    return header.startswith(_MAGIC) and int.from_bytes(header[68:72]) == schema.APPLICATION_ID


def claims_to_be_story(path: Path) -> bool:
    """Whatever its name, and however old, new or damaged."""
    return path.is_file() and _is_ours(filesystem.read_start(path, _HEADER_SIZE))


def format_version(path: Path) -> int:
    """Read the header by hand, so that SQLite never touches a file that is not ours."""
    try:
        if path.exists() and not path.is_file():
            raise StoryError(f"{path.name} is not a story: it is a folder or a device.")
        header = filesystem.read_start(path, _HEADER_SIZE)
    except FileNotFoundError:
        raise MissingStory(f"There is no file called {path}.") from None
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
        raise NewerStory(path.name)
    if found < 1:
        raise DamagedStory(f"{path.name} is damaged: it has no format version.")
    return found


@contextmanager
def peek(path: Path) -> Iterator[sqlite3.Connection]:
    """Read from a story file in place, in one transaction, so that no writer gets in between."""
    format_version(path)
    try:
        with _settled(path) as (file, mode), closing(connect(file, mode)) as database:
            database.execute("BEGIN")
            if not is_only_tables(database):
                raise DamagedStory(f"{path.name} holds things that no story has.")
            if file.stat().st_size < _pragma(database, "page_count") * _pragma(
                database, "page_size"
            ):
                raise DamagedStory(f"{path.name} is damaged: it is cut short.")
            if not has_tables_of(database, _pragma(database, "user_version")):
                raise DamagedStory(f"{path.name} is damaged: its tables are not a story’s.")
            upgrading.upgrades_due(database, path.name)  # raises if a part is newer
            yield database
    except OSError as error:
        raise StoryError(f"{path.name} cannot be read: {error.strerror}.") from error
    except (sqlite3.Error, UnicodeDecodeError) as error:
        # SQLite's own words are left out, since they may quote what somebody typed.
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise StoryError(f"{path.name} is locked by another program.") from None
        if code in _NOT_THE_FILES_FAULT:
            raise StoryError(f"{path.name} cannot be read: the disk failed or is full.") from None
        raise DamagedStory(f"{path.name} is damaged or cut short.") from None


@contextmanager
def tables_of(path: Path, *, cleaned: bool = True) -> Iterator[sqlite3.Connection]:
    """A quick look: today's tables, without struck words, and in place if they are so already.

    The game's parts are not upgraded. Nothing has been checked either, so whatever cannot be made
    sense of in the block is damage.
    """
    try:
        with peek(path) as database:
            version, due = _pragma(database, "user_version"), owed.to(path)
            if version == schema.version() and not (due or (cleaned and struck.overdue(database))):
                yield database
                return
            with closing(connect(None)) as copy:
                _copy(database, copy)
                schema.migrate(copy, version)
                copy.executemany(owed.CORRECT, due)
                if cleaned:
                    struck.clean(copy)
                yield copy
    except (*GARBLED, AttributeError):
        raise DamagedStory(f"{path.name} is damaged.") from None


@contextmanager
def _settled(path: Path) -> Iterator[tuple[Path, str]]:
    """After a crash in mid-write, SQLite needs to write in order to take that write back."""
    journal = journal_of(path)
    if not journal.exists():
        yield path, "ro"
    elif os.access(path, os.W_OK) and os.access(journal.parent, os.W_OK):
        yield path, "rw"
    else:
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder:
            copy = Path(folder, "story")
            copy.write_bytes(path.read_bytes())
            journal_of(copy).write_bytes(journal.read_bytes())
            yield copy, "rw"


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])


def is_current(path: Path) -> bool:
    """Whether the file needs no upgrade, of its tables or of its game's parts."""
    with peek(path) as database:
        return has_our_versions(database)


def has_our_versions(database: sqlite3.Connection) -> bool:
    """Neither older nor newer than this build's."""
    with suppress(StoryError):
        same_tables = _pragma(database, "user_version") == schema.version()
        return same_tables and not upgrading.upgrades_due(database, "")
    return False


def load(
    path: Path, every_state: bool = True, afresh: bool = False
) -> tuple[sqlite3.Connection, bool]:
    """A checked copy of a story in memory, in the current format. `struck.clean` it next.

    With it comes whether it was known to be sound already, which `afresh` ignores.
    """
    copy = connect(None)
    try:
        with peek(path) as database:
            _copy(database, copy)
        if not (known := not afresh and sound.is_known(copy)):
            _check(copy, path.name, every_state)
            tidy_texts(copy)
        upgrading.upgrade(copy, path.name)
    except BaseException:
        copy.close()
        raise
    return copy, known


def _copy(database: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """Everything but the bytes of its photos, which are neither read nor checked."""
    if not has_photos(database):
        database.backup(copy)
        return
    for pragma in ("application_id", "user_version"):
        copy.execute(f"PRAGMA {pragma} = {_pragma(database, pragma)}")
    (file,) = database.execute("SELECT CAST(file AS BLOB) FROM pragma_database_list").fetchone()
    copy.execute("ATTACH ? AS stored", [f"{uri_of(Path(os.fsdecode(file)))}?mode=ro"])
    copy.execute("BEGIN")
    made = "SELECT CAST(sql AS TEXT) FROM sqlite_master WHERE name NOT LIKE 'sqlite_%'"
    for (sql,) in database.execute(f"{made} ORDER BY type DESC"):
        copy.execute(sql)
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'photo_data'"
    for (table,) in database.execute(f"{tables} ORDER BY name = 'sqlite_sequence'"):
        if table == "sqlite_sequence":  # it has been filling itself
            copy.execute("DELETE FROM main.sqlite_sequence")
        copy.execute(f"INSERT INTO main.{table} SELECT * FROM stored.{table}")
    copy.execute("COMMIT")
    copy.execute("DETACH stored")


def _check(copy: sqlite3.Connection, name: str, every_state: bool) -> None:
    try:
        whole = copy.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
    except sqlite3.Error:
        whole = False
    if not whole:
        raise DamagedStory(f"{name} is damaged: its pages do not agree.")
    if not rows_are_sound(copy) or (every_state and not states_are_whole(copy)):
        raise DamagedStory(f"{name} is damaged: part of it is missing or garbled.")
