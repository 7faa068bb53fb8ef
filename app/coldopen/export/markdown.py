"""Markdown that reads the same on GitHub and in Obsidian."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import assert_never

from coldopen.export import pdf
from coldopen.export.blocks import (
    Block,
    Book,
    Contents,
    Cover,
    Heading,
    Paragraph,
    Picture,
    Plate,
    Profile,
    media_type,
)
from coldopen.export.formats import Progress

_EMPHASIS = {"line": "*", "ending": "**", "note": "*", "break": "**"}
_PICTURE_SCALE = 0.4
"""Markdown shows a picture at its own size."""
_MARKUP = re.compile(
    r"""
    (?=[^\w\s]|_) (?:              # only to pass quickly over letters
    [\\`*_\[\]<>&\#|~$^@]          # CommonMark, tables, maths, tags, block ids and mentions
    | (?<=[=%{])[=%{] | [=%{](?=[=%{])  # ==highlights==, %%comments%% and {{templates}}
    | :(?=\S) | (?<=www)\.         # bare links and :emoji: codes
    | ^[-+=:]                      # lists, rules and underlined headings
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])")
_PARAGRAPH_BREAK = re.compile(r"(?<=[^\n])\n\n(?=[^\n])")
_LINE_BREAK = re.compile(r"(?<=[^\n])\n(?=[^\n])")


def write(book: Book, progress: Progress) -> bytes:
    """The pictures are defined at the foot, out of the way of the words."""
    drawn = pdf.drawings_as_png(book, progress, _PICTURE_SCALE)
    parts = [part for block in book.each(progress) for part in _block(block)]
    for name, contents in book.files.items():
        media = "image/png" if name in drawn else media_type(name)
        parts.append(
            f"[{name}]: data:{media};base64,{b64encode(drawn.get(name, contents)).decode()}"
        )
    return ("\n\n".join(parts) + "\n").encode()


def _block(block: Block) -> Iterator[str]:
    match block:
        case Cover():
            yield from (f"# {_inline(block.title)}", f"**{block.eyebrow}**")
            yield from _paragraphs(block.subtitle, "*")
            yield from (*_pictures([block.picture]), *_pictures(block.faces), _inline(block.byline))
        case Heading():
            yield f"#{'#' * block.level} {_inline(block.text)}"
            yield from _paragraphs(block.eyebrow, "*")
            yield from _pictures([block.picture] if block.picture else [])
        case Paragraph():
            yield from _paragraph(block)
        case Plate():
            yield from (*_pictures([block.picture]), *_paragraphs(block.caption, "*"))
        case Profile():
            yield from (f"### {_inline(block.name)}", *_pictures([block.picture]))
            yield from _paragraphs(block.note, "*")
            yield from (part for each in block.paragraphs for part in _paragraph(each))
        case Contents():
            pass  # GitHub and Obsidian make their own from the headings
        case _:
            assert_never(block)


def _pictures(pictures: Sequence[Picture]) -> Iterator[str]:
    if pictures:
        yield " ".join(f"![{_escaped(' '.join(p.alt.split()))}][{p.file}]" for p in pictures)


def _paragraph(block: Paragraph) -> Iterator[str]:
    parts = list(_paragraphs(block.text, "~~" if block.struck else _EMPHASIS.get(block.style, "")))
    lead = [f"**{_inline(block.lead)}**"] * bool(block.lead)
    if opening := " · ".join(lead + [_inline(block.aside)] * bool(block.aside)):
        # Apart, words that run from the right choose their own direction.
        parts[:1] = (
            [opening, *parts[:1]] if block.backwards else [" · ".join([opening, *parts[:1]])]
        )
    if block.style in ("quiet", "log"):
        rows = "\n\n".join([*_pictures(block.icons), *parts]).split("\n")
        yield "\n".join(f"> {row}".rstrip(" " * (not row)) for row in rows)
    else:
        yield from ["---"] * (block.style == "break") + parts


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
