"""Feed the pack reader bad files: `fuzzer.py FOLDER ROUNDS`. A cap or a traceback ends it."""

import signal
import sys
from pathlib import Path
from random import Random

from coldopen import InvalidInput
from coldopen.games import GAMES
from coldopen.packs.reading import describe_pack

CPU_SECONDS, MEMORY = 5, 600_000_000
"""For one file. The slowest takes a fraction of this, and a quadratic one takes minutes."""

HEAD = 'game = "dtyb"\ntitle = "T"\n'
RISE = HEAD + '[[events]]\ntext = "T"\nrise = '
MONSTERS = {
    "carriage returns": HEAD + "\r" * 200_000 + "#",
    "a dotted key": HEAD + "a." * 400_000 + "a = 1",
    "a dotted key in quotes": HEAD + '"a" . ' * 150_000 + "a = 1",
    "a dotted heading": HEAD + "[" + "a." * 400_000 + "a]",
    "a dotted key in a table": HEAD + "x = {" + "a." * 400_000 + "a = 1}",
    "digits": RISE + "9" * 9000,
    "digits in quotes": RISE + f'"{"9" * 4000}"',
    "hexadecimal": RISE + "0x" + "f" * 900_000,
    "binary for a title": 'game = "dtyb"\ntitle = 0b' + "1" * 20_000,
    "a fraction": RISE + "1." + "1" * 900_000,
    "infinity": RISE + "1e999",
    "accents": HEAD + 'about = "a' + "\u0301" * 200_000 + "\u0316" * 200_000 + '"',
    "entries": HEAD + "objectives = [" + "1," * 450_000 + "]",
    "keys": HEAD + "".join(f"k{number}=1\n" for number in range(90_000)),
    "brackets": HEAD + "x = " + "[" * 9000,
    "braces": HEAD + "x = " + "{a=" * 3000,
    "a long key twice": HEAD + "x = {" + f"{'k' * 400_000} = 1," * 2 + "}",
    "spaces": HEAD + "about = 1" + " \xa0" * 300_000 + "x",
    "code fences": HEAD + "```\n \n" * 150_000 + "x",
    "escapes": HEAD + 'about = "' + '\\"' * 450_000,
    "curly marks": HEAD + 'about = "' + "“, ‘„«" * 60_000,
}
PIECES = [
    *"\"'[]{}=,.#\\\n\r\t\0\x1a\xa0“”’é\u0301\u2028\ufeff東",
    *('"""', "'''", "[[", "]]", "\\u", "\\ud800", "\\n", "0x", "9", "_", "nan", "-inf", "true"),
    *("1979-05-27T07:32:00Z", "a.", "[objectives]\n", "[[costs]]\n", "game = ", "```\n"),
]
ENCODINGS = ["utf-8"] * 6 + ["utf-16", "utf-16-be", "cp1252", "cp1250", "cp932"]


def damaged(rng, text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        if rng.random() < 0.3:  # in place of a value
            at = text.find("= ", at) + 2
            end = max(at, text.find("\n", at))
        else:
            end = at + rng.choice([0, 1, 3, 200])
        piece = "".join(rng.choices(PIECES, k=rng.randrange(3)))
        text = text[:at] + piece * rng.choices([1, 3, 40, 20_000], [30, 5, 4, 1])[0] + text[end:]
    raw = bytearray(text.encode(rng.choice(ENCODINGS), "replace"))
    if rng.random() < 0.2:
        at = rng.randrange(len(raw) + 1)
        raw[at : at + rng.randrange(4)] = rng.randbytes(rng.randrange(4))
    return bytes(raw)


def files(rounds):
    for name, text in MONSTERS.items():
        yield name, text.encode()
    yield "noise", HEAD.encode() + bytes(byte | 0x80 for byte in Random(0).randbytes(900_000))
    stock = [path.read_text("utf-8") for game in GAMES.values() for path in game.packs]
    for seed in range(rounds):
        yield f"seed {seed}", damaged(Random(seed), stock[seed % len(stock)])


def cap(seconds):
    """Only Linux enforces both. Elsewhere the test's own timeout has to do."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        signal.setitimer(signal.ITIMER_PROF, seconds)  # it kills even inside C code


if __name__ == "__main__":
    path = Path(sys.argv[1], "bad.toml")
    for name, raw in files(int(sys.argv[2])):
        print(name, end=": ", flush=True)
        path.write_bytes(raw)
        cap(CPU_SECONDS)
        try:
            describe_pack(path)
            print("read")
        except InvalidInput as error:
            message = str(error)
            assert message.startswith("bad.toml") and len(message.splitlines()) == 1, message
            assert len(message) < 400, message[:400]
            print("refused")
