"""Markdown that reads the same on GitHub and in Obsidian."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from coldopen.export import sections as kinds
from coldopen.export.document import (
    Document,
    Dossier,
    Log,
    PrintedScene,
    Progress,
    byline,
    spoken,
    teller,
)
from coldopen.export.sections import Section, sections
from coldopen.journal.scenes import Line, Passage
from coldopen.words import isolated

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


def write(document: Document, progress: Progress) -> bytes:
    blocks = (block for section in sections(document, progress) for block in _section(section))
    return ("\n\n".join(blocks) + "\n").encode()


def _section(section: Section) -> Iterator[str]:
    match section:
        case kinds.Cover(document):
            yield f"# {_inline(document.headline)}"
            facts = _inline(document.subtitle), document.date, document.status
            yield " · ".join(filter(None, (f"**{document.game.title}**", *facts)))
            yield f"*{document.game.pitch}*"
        case kinds.Primer(about, terms, heading):
            yield from (f"## {heading}", _inline(about), *_bullets(terms))
        case kinds.Cast(members, heading):
            yield from (f"## {heading}", *_bullets((m.name, m.part) for m in members))
        case kinds.Contents():
            pass  # GitHub and Obsidian make their own from the headings
        case kinds.Chapter(note=note):
            yield f"# {_inline(section.heading)}"
            yield from _paragraphs(note, "*")
        case kinds.NumberedScene(scene=scene):
            yield from _scene(scene)
        case kinds.Clues(_, clues, unexplained, heading):
            yield f"## {heading}"
            for clue in clues:
                answers = list(map(_inline, clue.explained_by)) or [f"*{unexplained}*"]
                yield f"**{_inline(clue.text)}**"
                yield "\n".join(f"- {answer}" for answer in answers)
        case kinds.Closing(_, heading, words):
            yield from (f"## {heading}", f"**{_inline(words)}**")
        case kinds.ServiceRecords(_, characters, heading):
            yield f"## {heading}"
            for character in characters:
                yield f"### {_inline(character.name)}"
                yield "\n".join(f"- {_inline(mission)}" for mission in character.record)
        case kinds.UnderSeal(_, secrets, heading, note):
            yield from (f"## {heading}", f"*{note}*")
            for secret in secrets:
                yield f"### {_inline(secret.title)}"
                yield _quoted([line] for line in secret.lines)
        case kinds.SetAside(_, passages, heading, note):
            yield from (f"## {heading}", f"*{note}*")
            for passage in passages:
                yield from _passage(passage)
        case kinds.HouseRules(_, rules, heading):
            yield f"## {heading}"
            yield "\n".join(
                f"- **{_inline(rule.title)}: {_inline(rule.setting)}.** {_inline(rule.explained)}"
                for rule in rules
            )
        case kinds.Colophon(words):
            yield from ("---", _inline(words))
        case _:
            assert_never(section)


def _scene(scene: PrintedScene) -> Iterator[str]:
    yield f"## {_inline(scene.title)}"
    if scene.note:
        yield f"*{_inline(scene.note)}*"
    for block in scene.blocks:
        if isinstance(block, Passage):
            yield from _passage(block)
        elif isinstance(block, Log):
            yield _quoted(block.runs)
        elif isinstance(block, Dossier):
            yield from (f"### {_inline(block.name)}", _inline(block.particulars))
            yield from _bullets(block.entries)
        else:
            yield from _run([block], "**" if block.weight == "ending" else "*")


def _bullets(entries: Iterable[tuple[str, str]]) -> Iterator[str]:
    safe = (map(_inline, map(isolated, entry)) for entry in entries)
    if bullets := [f"- **{lead}**: {rest}" for lead, rest in safe]:
        yield "\n".join(bullets)


def _passage(passage: Passage) -> Iterator[str]:
    # The teller has a paragraph apart, so that the words choose their own direction.
    yield " · ".join([f"**{_inline(teller(passage))}**", *map(_inline, byline(passage))])
    yield from _paragraphs(passage.text, "~~" * passage.cancelled)


def _run(lines: Sequence[Line], emphasis: str = "") -> Iterator[str]:
    yield from _paragraphs(spoken(lines), "~~" if lines[0].cancelled else emphasis)


def _quoted(runs: Iterable[Sequence[Line]]) -> str:
    text = "\n\n".join(block for lines in runs for block in _run(lines))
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
