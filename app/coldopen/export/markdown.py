"""Markdown that reads the same on GitHub and in Obsidian."""

import re
from collections.abc import Iterable, Iterator

from coldopen.export.document import (
    SEALED,
    SET_ASIDE,
    Document,
    Log,
    Progress,
    Scene,
    byline,
    spoken,
    teller,
    worded,
)
from coldopen.journal.scenes import Line, Passage

_MARKUP = re.compile(
    r"""
    [\\`*_\[\]<>&\#|~$^@]          # CommonMark, tables, maths, tags, block ids and mentions
    | (?<=[=%{])[=%{] | [=%{](?=[=%{])  # ==highlights==, %%comments%% and {{templates}}
    | :(?=\S) | (?<=www)\.         # bare links and :emoji: codes
    | ^[-+=:]                      # lists, rules and underlined headings
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")
_PARAGRAPH_BREAK = re.compile(r"(?<=[^\n])\n\n(?=[^\n])")
_LINE_BREAK = re.compile(r"(?<=[^\n])\n(?=[^\n])")


def write(document: Document, progress: Progress) -> bytes:
    return ("\n\n".join(_blocks(document, progress)) + "\n").encode()


def _blocks(document: Document, progress: Progress) -> Iterator[str]:
    yield f"# {_inline(document.title)}"
    yield f"**{document.game.title}** · {document.date} · {document.status}"
    yield f"*{document.game.pitch}*"
    yield "## The cast"
    yield "\n".join(f"- **{_inline(member.name)}**: {member.part}" for member in document.cast)
    for _, scene in document.each_scene(progress):
        yield from _scene(scene)
    heading, words = document.closing
    yield from (f"## {heading}", f"**{_inline(words)}**")
    if document.secrets:
        yield from ("## Under seal", f"*{SEALED}*")
        for secret in document.secrets:
            yield from (f"### {_inline(secret.title)}", _quoted(secret.lines))
    if document.set_aside:
        yield from ("## Set aside", f"*{SET_ASIDE}*")
        for passage in document.set_aside:
            yield from _passage(passage)
    yield "## House rules"
    yield "\n".join(
        f"- **{_inline(rule.title)}: {_inline(rule.setting)}.** {_inline(rule.description)}"
        for rule in document.house_rules
    )
    yield "---"
    yield _inline(document.colophon)


def _scene(scene: Scene) -> Iterator[str]:
    yield f"## {_inline(scene.title)}"
    if scene.note:
        yield f"*{_inline(scene.note)}*"
    for block in scene.blocks:
        if isinstance(block, Passage):
            yield from _passage(block)
        elif isinstance(block, Log):
            yield _quoted(block.lines)
        else:
            yield from _line(block, "**" if block.weight == "ending" else "*")


def _passage(passage: Passage) -> Iterator[str]:
    # The teller has a paragraph apart, so that the words choose their own direction.
    yield " · ".join([f"**{_inline(teller(passage))}**", *map(_inline, byline(passage))])
    yield from _paragraphs(passage.text, "~~" * passage.cancelled)


def _line(line: Line, emphasis: str = "") -> Iterator[str]:
    yield from _paragraphs(worded(line), "~~" if line.cancelled else emphasis)
    if line.dice:
        yield "\n".join(f"- {_inline(spoken(pool))}" for pool in line.dice)


def _quoted(lines: Iterable[Line]) -> str:
    text = "\n\n".join(block for line in lines for block in _line(line))
    return "\n".join(f"> {row}" if row else ">" for row in text.split("\n"))


def _paragraphs(text: str, emphasis: str) -> Iterator[str]:
    for paragraph in filter(None, _PARAGRAPH_BREAK.split(text)):
        yield emphasis + "  \n".join(map(_inline, _LINE_BREAK.split(paragraph))) + emphasis


def _inline(text: str) -> str:
    return "<br>".join(map(_escaped, text.split("\n")))


def _escaped(line: str) -> str:
    """Space at either end is spelt as numbers, or it would be dropped or make a code block."""
    words = line.strip()
    before = line[: len(line) - len(line.lstrip())]
    after = line[len(before) + len(words) :]
    words = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))
    return _numbered(before) + words + _numbered(after)


def _numbered(space: str) -> str:
    return "".join(f"&#{ord(character)};" for character in space)
