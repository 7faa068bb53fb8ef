"""The coldopen command. Each job imports what it needs, so that the app starts quickly."""

import argparse
import gc
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from coldopen.errors import ColdOpenError, InvalidInput
from coldopen.version import VERSION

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


def _export(parser: _Parser, arguments: Sequence[str]) -> None:
    from coldopen.export.formats import FORMATS, PAPERS, format_of, usual_paper

    kinds = ",".join(suffix[1:] for suffix in FORMATS)
    add = parser.add_argument
    add("stories", metavar="STORY", type=Path, nargs="+", help="several make a book, in that order")
    add("-o", dest="out", metavar=f"OUT.{{{kinds}}}", type=Path, required=True)
    add("--story-only", action="store_true", help="leave out the cards, dice and rules")
    add("--order", choices=("play", "story"), default="play", help="as told, or as it happened")
    add("--secrets", action="store_true", help="include what the table has not been shown")
    add("--not-struck", action="store_true", help="include what 0.2.0 may have struck elsewhere")
    tell = "only one story’s secrets, counting from 1, or only those under that heading"
    add("--tell", metavar="N[:HEADING]", action="append", default=[], help=tell)
    add("--paper", choices=PAPERS, default=usual_paper(), help="for PDF and DOCX; here %(default)s")
    add("--campaign", action="store_true", help="make a book of every mission in STORY’s campaign")
    add("--title", metavar="TITLE", default="", help="for a book")
    given = parser.parse_args(arguments)
    if given.campaign and len(given.stories) > 1:
        parser.error("--campaign takes one story, and finds the others")
    if given.title and not given.campaign and len(given.stories) == 1:
        parser.error("--title is for a book: give several stories, or --campaign")
    from coldopen.export.book import bind, choices_for, gather_file, gather_unasked, missions_of
    from coldopen.export.document import Choices
    from coldopen.export.render import render
    from coldopen.storage.folders import check_output, write_output

    check_output(given.out)
    kind = format_of(given.out)
    choices = Choices(given.story_only, given.order, given.secrets)
    warnings: list[str] = []  # a failure is one line, so they wait for the book
    warn = warnings.append
    paths = missions_of(given.stories[0], warn) if given.campaign else given.stories
    chosen = choices_for(paths, choices, given.tell)
    stories = list(
        map(gather_file, paths, chosen) if given.not_struck else gather_unasked(paths, chosen, warn)
    )
    document = bind(stories, given.title) if given.campaign or len(stories) > 1 else stories[0]
    write_output(given.out, render(document, kind, PAPERS[given.paper]))
    for warning in warnings:
        print("coldopen:", warning, file=sys.stderr)


def _check(parser: _Parser, arguments: Sequence[str]) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a story, or a pack (.toml)")
    path = parser.parse_args(arguments).file
    from coldopen.export.summary import describe_story, is_story

    if is_story(path):
        lines = describe_story(path)
    else:
        from coldopen.packs.reading import describe_pack

        lines = describe_pack(path)
    print(*lines, sep="\n")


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


def _transcribe(parser: _Parser, arguments: Sequence[str]) -> None:
    from coldopen.speech.languages import AUTO
    from coldopen.speech.models import MODELS

    add, known = parser.add_argument, ", ".join(MODELS)
    add("audio", metavar="AUDIO", type=Path, help="a recording or a video")
    add("--language", metavar="CODE", default=AUTO, help="such as en or fr; default: a guess")
    add(
        "--model",
        metavar="NAME_OR_PATH",
        default="",
        help=f"{known}, or a folder or file; default: the best that is installed, or keeps up",
    )
    add("--into", metavar="STORY", type=Path, help="add what is said to this story’s journal")
    add("--seat", metavar="N", type=int, help="who speaks, from 0; default: the table")
    add(
        "--voice",
        metavar="NAME=AUDIO",
        action="append",
        default=[],
        help="a few seconds of one person alone; repeat it for each, and lines begin with names",
    )
    add(
        "--speaker-model",
        metavar="PATH",
        default="",
        help="CAM++ as an ONNX file; default: fetched if need be",
    )
    given = parser.parse_args(arguments)
    from coldopen.transcribe import transcribe

    try:
        transcribe(
            given.audio,
            given.language,
            given.model,
            given.into,
            given.seat,
            given.voice,
            given.speaker_model,
        )
    except KeyboardInterrupt:
        raise ColdOpenError("Interrupted.") from None


_Job = Callable[[_Parser, Sequence[str]], None]
_JOBS: dict[str, tuple[_Job, str]] = {
    "demo": (_demo, "Let bots play a whole story, with stock lines."),
    "export": (_export, "Write a story, or several, as a book."),
    "picture": (_picture, "Draw the table display as an image."),
    "check": (_check, "Say what a story or a pack holds, or what is wrong with it."),
    "transcribe": (_transcribe, "Print what is said in an audio file."),
}


def _open_app(arguments: Sequence[str]) -> int:
    others = "\n".join(f"  coldopen {name:10} {about}" for name, (_, about) in _JOBS.items())
    parser = _Parser("", "Open Cold Open.", f"other commands, which need no screen:\n{others}")
    parser.add_argument("story", metavar="STORY", type=Path, nargs="?", help="a story to resume")
    parser.add_argument("--phones", metavar="HOST:PORT", help="let phones join at this address")
    parser.add_argument("--version", action="version", version=f"Cold Open {VERSION}")
    given = parser.parse_args(arguments)
    gc.disable()  # imports make many objects and next to no garbage
    # What needs no Qt comes first: once loaded, PySide reads the source of every import.
    import coldopen.storage.library  # noqa: F401
    from coldopen_ui.shell.main import run

    gc.freeze()
    return run(given.story, given.phones)


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            # Into a file or a pipe, Windows would write a code page that holds few scripts.
            utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            # Elsewhere, a name may not fit the terminal's encoding.
            reconfigure(encoding="utf-8" if utf8 else None, errors="backslashreplace")
    try:
        if not words or words[0] not in _JOBS:
            return _open_app(words)
        job, about = _JOBS[words[0]]
        job(_Parser(words[0], about), words[1:])
    except (ColdOpenError, OSError) as error:
        print("coldopen:", *str(error).splitlines(), file=sys.stderr)
        return 1
    return 0
