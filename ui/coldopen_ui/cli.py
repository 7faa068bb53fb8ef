"""The coldopen command. Each job imports what it needs, so that the app starts quickly."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from coldopen.errors import ColdOpenError, InvalidInput

_LARGEST_PICTURE = 8192


class _Parser(argparse.ArgumentParser):
    def __init__(self, name: str, description: str, epilog: str = "") -> None:
        super().__init__(
            f"coldopen {name}".strip(),
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise InvalidInput(f"{message} (see {self.prog} --help)")


def _demo(parser: _Parser, arguments: Sequence[str]) -> None:
    parser.add_argument("game", metavar="GAME", help="agent-down, hangover or dtyb")
    parser.add_argument("-o", dest="story", metavar="STORY", type=Path, required=True)
    parser.add_argument("--players", metavar="N", type=int)
    parser.add_argument("--seed", metavar="N", type=int, help="the same seed tells the same story")
    given = parser.parse_args(arguments)
    from coldopen.demo import play_demo

    play_demo(given.story, given.game, given.players, given.seed)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text)
    if not match or not all(240 <= int(side) <= _LARGEST_PICTURE for side in match.groups()):
        raise argparse.ArgumentTypeError(f"write it as 1920x1080, from 240 to {_LARGEST_PICTURE}")
    return int(match[1]), int(match[2])


def _picture(parser: _Parser, arguments: Sequence[str]) -> None:
    parser.add_argument("story", metavar="STORY", type=Path)
    parser.add_argument("-o", dest="out", metavar="OUT.png", type=Path, required=True)
    parser.add_argument("--step", metavar="N", type=int, help="0 is the start; default: the last")
    parser.add_argument("--size", metavar="WxH", type=_size, default=(1920, 1080))
    given = parser.parse_args(arguments)
    from coldopen_ui.display.picture import save_picture

    save_picture(given.story, given.out, given.step, given.size)


_Job = Callable[[_Parser, Sequence[str]], None]
_JOBS: dict[str, tuple[_Job, str]] = {
    "demo": (_demo, "Let bots play a whole story, with stock lines."),
    "picture": (_picture, "Draw the table display as an image."),
}


def _open_app(arguments: Sequence[str]) -> int:
    others = "\n".join(f"  coldopen {name:8} {about}" for name, (_, about) in _JOBS.items())
    parser = _Parser("", "Open Cold Open.", f"other commands, which need no screen:\n{others}")
    parser.add_argument("story", metavar="STORY", type=Path, nargs="?", help="a story to resume")
    parser.add_argument("--phones", metavar="HOST:PORT", help="let phones join at this address")
    given = parser.parse_args(arguments)
    from coldopen_ui.main import run

    return run(given.story, given.phones)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")  # a name may not fit the terminal's encoding
    try:
        if not words or words[0] not in _JOBS:
            return _open_app(words)
        job, about = _JOBS[words[0]]
        job(_Parser(words[0], about), words[1:])
    except (ColdOpenError, OSError) as error:
        print("coldopen:", *str(error).splitlines(), file=sys.stderr)
        return 1
    return 0
