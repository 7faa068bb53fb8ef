"""Spoil stories at random, and put each through check, export and open.

It runs as a process of its own, so that memory and time can be capped:
`python -m tests.storage.fuzz FOLDER SEED TRIES`. It prints how each try ended.
"""

import io
import json
import shutil
import sqlite3
import sys
import zlib
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random

from coldopen.errors import ColdOpenError
from coldopen.storage import library
from coldopen.story.story import Story
from coldopen_ui.cli import main

MOST_BYTES, MOST_CPU_SECONDS = 1500 * 2**20, 10
_DEEP = "\0deep\0"
NESTS = [opening * depth + "1" + end * depth
    for opening, end in (("[", "]"), ('{"a":', "}")) for depth in (300, 990, 100_000)]  # fmt: skip
_NUMBERS = [-1, 0, 1, 2, 7, 99, 10**6, 2**31, 2**63 - 1, -(2**63), 1.5]
_WORDS = [
    *(
        "",
        " ",
        "null",
        "[]",
        "{}",
        "[-1]",
        "[99]",
        '"x"',
        "NaN",
        "9" * 9000,
        "x" * 300,
        "x" * 10**6,
    ),
    *(
        "a\0b",
        "a\x01\x0b\x1bb",
        "\ufffe",
        "\x02s99\x03",
        "\x02t99999\x03",
        "0001-01-01T00:00+23:00",
    ),
]
_IN_JSON = [*_NUMBERS, *_WORDS, None, True, [], {}, [[]], 10**30, "\ud800", _DEEP]


def flip_bits(path, rng):
    spoilt = bytearray(path.read_bytes())
    for _ in range(rng.choice((1, 1, 2, 20))):
        while not spoilt[place := rng.randrange(len(spoilt))]:
            pass
        spoilt[place] ^= 1 << rng.randrange(8)
    path.write_bytes(spoilt)


def move_bytes(path, rng):
    spoilt = bytearray(path.read_bytes())
    size, start, source = rng.choice((4, 100, 4096)), *rng.choices(range(len(spoilt)), k=2)
    spoilt[start : start + size] = rng.choice((b"", bytes(size), spoilt[source : source + size]))
    path.write_bytes(spoilt)


def columns_of(database):
    return database.execute(
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
        " WHERE t.type = 'table' ORDER BY 1, 2"
    ).fetchall()


def swap_a_value(path, rng):
    with closing(sqlite3.connect(path)) as database:
        table, column = rng.choice(columns_of(database))

    def other(value):
        fitting = _NUMBERS if isinstance(value, int) else [*_WORDS, *NESTS]
        return rng.choice(fitting if rng.random() < 0.9 else [None, b"\xff", 7, "7"])

    _change(path, rng, table, column, other)


def change_some_json(path, rng):
    """States are packed again, so that their checksums do not save the reader."""
    table, column = rng.choice(
        [("steps", name) for name in ("state", "state", "events", "events", "inputs", "seats")]
        + [("story", name) for name in ("options", "pack", "summary")]
    )

    def other(value):
        packed = isinstance(value, bytes)
        top = [json.loads(zlib.decompress(value) if packed else value or "null")]
        holder, key = rng.choice(list(_places(top)))
        if holder is not top and rng.random() < 0.15:
            del holder[key]
        else:
            alike = {int: _NUMBERS, str: _WORDS}.get(type(holder[key]), _IN_JSON)
            holder[key] = rng.choice(rng.choice((alike, alike, _IN_JSON)))
        text = json.dumps(top[0], separators=rng.choice(((",", ":"), None)))
        text = text.replace(json.dumps(_DEEP), rng.choice(NESTS))
        return zlib.compress(text.encode()) if packed else text

    _change(path, rng, table, column, other)


def _places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _places(value)


def _change(path, rng, table, column, other):
    with closing(sqlite3.connect(path)) as database, database:
        if rows := database.execute(f"SELECT rowid, {column} FROM {table}").fetchall():
            (head,) = database.execute("SELECT head FROM story").fetchone()
            row, value = rng.choice((rows[0], rows[:head][-1], rows[:head][-1], rng.choice(rows)))
            update = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE rowid = ?"
            try:
                database.execute(update, (other(value), row))
            except sqlite3.IntegrityError:  # an id has to be a number
                return


def command(*words):
    """Its exit status. Anything but a result or one short line of refusal raises."""
    with redirect_stdout(io.StringIO()), redirect_stderr(said := io.StringIO()):
        status = main(list(map(str, words)))
    assert len(said.getvalue().splitlines()) == status, said.getvalue()
    assert len(said.getvalue()) < 600, said.getvalue()
    return status


def use(path, export):
    listed = library.describe(path)
    library.searchable(listed).encode()
    assert (
        len("".join((listed.title, listed.progress, listed.game_title, *listed.cast)).encode())
        < 9999
    )
    refused = command("check", path)
    if not refused:
        command("export", path, "--secrets", "-o", path.with_suffix(export))
    try:
        with Story.open(path) as story:
            story.journal(None).set_aside()
            story.step_label(story.step)
    except ColdOpenError as error:
        return type(error).__name__
    return "refused by check" if refused else "read"


def cap():
    """Only Linux enforces both."""
    if sys.platform == "linux":
        import resource
        import signal

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        signal.setitimer(signal.ITIMER_PROF, MOST_CPU_SECONDS)  # which kills, even inside SQLite


def run(folder, seed, tries):
    sound = sorted(folder.glob("*.coldopen"))
    for number in range(seed, seed + tries):
        rng, work = Random(number), folder / "work"
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        path = Path(shutil.copy(rng.choice(sound), work))
        spoil = rng.choice(
            (flip_bits, move_bytes, swap_a_value, change_some_json, change_some_json)
        )
        print(number, spoil.__name__, end=" ", flush=True)
        spoil(path, rng)
        cap()
        print(use(path, rng.choice((".html", ".md", ".json", ".docx"))), flush=True)


if __name__ == "__main__":
    run(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
