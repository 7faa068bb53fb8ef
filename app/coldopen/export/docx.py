"""A Word document with real styles, to go on writing in."""

import io
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import assert_never

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from docx.text.font import Font
from docx.text.paragraph import Paragraph

from coldopen.export import document as model
from coldopen.export import sections as kinds
from coldopen.export.document import Document, Dossier, Log, PrintedScene, Progress
from coldopen.export.formats import Paper
from coldopen.export.sections import Section, sections
from coldopen.journal.scenes import Line, Passage
from coldopen.words.direction import isolated, runs_backwards, with_marks_only

_SERIF, _SANS = "Georgia", "Calibri"
_INK, _RED, _GREY = "0B1118", "8E1F2A", "5C5847"
# A style's typeface, size, colour, and the space before and after it.
_STYLES = {
    "Normal": (_SERIF, 11, _INK, 0, 8),
    "Title": (_SERIF, 34, _INK, 48, 10),
    "Subtitle": (_SERIF, 13, _GREY, 0, 10),
    "Heading 1": (_SERIF, 17, _INK, 26, 6),
    "Heading 2": (_SERIF, 13, _INK, 14, 4),
    "Heading 3": (_SERIF, 11.5, _INK, 10, 2),
    "Dossier": (_SERIF, 10.5, _INK, 0, 2),
    "List Bullet": (_SERIF, 11, _INK, 0, 4),
    "Footer": (_SANS, 9, _GREY, 0, 0),
    "Teller": (_SANS, 10, _RED, 8, 1),
    "Passage": (_SERIF, 11, _INK, 0, 8),
    "Story Line": (_SERIF, 11, _INK, 4, 8),
    "Ending": (_SERIF, 14, _RED, 6, 10),
    "Mechanics": (_SANS, 9, _GREY, 0, 4),
}
_LONGEST_PROPERTY = 255


def write(document: Document, progress: Progress, paper: Paper) -> bytes:
    writer = _Writer(document, paper)
    for section in sections(document, progress):
        writer.section(section)
    return writer.contents()


class _Writer:
    def __init__(self, document: Document, paper: Paper) -> None:
        self._file = docx.Document()
        self._depth = 0
        """A book's chapters push the other headings down a level."""
        self._styles = {name: self._define(name) for name in _STYLES}
        # Adding before a known paragraph costs the same however long the document has grown.
        self._end = self._file.add_paragraph()
        about = self._file.core_properties
        about.title, about.subject = document.headline[:_LONGEST_PROPERTY], document.game.title
        about.author = about.last_modified_by = "Cold Open"
        about.comments, about.created, about.modified = "", document.created, document.created
        section = self._file.sections[0]
        section.page_width, section.page_height = Pt(paper.width), Pt(paper.height)
        _number_pages(section.footer.paragraphs[0])

    def section(self, section: Section) -> None:
        match section:
            case kinds.Cover(document):
                facts = document.game.title, document.subtitle, document.date, document.status
                self._add("Title", document.cover_title)
                self._add("Subtitle", " · ".join(filter(None, facts)))
                self._add("Story Line", document.game.pitch)
            case kinds.Primer(about, terms, heading):
                self._heading(heading)
                self._add("Normal", about)
                for term, meaning in terms:
                    self._bullet(term, f": {meaning}")
            case kinds.Cast(members, heading):
                self._heading(heading)
                for member in members:
                    self._bullet(member.name, f": {isolated(member.part)}")
            case kinds.Contents():
                pass  # Word makes its own from the headings
            case kinds.Chapter(note=note):
                self._add("Heading 1", section.heading).paragraph_format.page_break_before = True
                if note:
                    self._add("Subtitle", note)
                self._depth = 1
            case kinds.NumberedScene(scene=scene):
                self._scene(scene)
            case kinds.Clues(_, clues, unexplained, heading):
                self._heading(heading)
                for clue in clues:
                    self._heading(clue.text, 2)
                    for answer in clue.explained_by or [unexplained]:
                        self._add("List Bullet" if clue.explained_by else "Story Line", answer)
            case kinds.Closing(_, heading, words):
                self._heading(heading)
                self._add("Ending", words)
            case kinds.ServiceRecords(_, characters, heading):
                self._heading(heading)
                for character in characters:
                    self._heading(character.name, 2)
                    for mission in character.record:
                        self._add("List Bullet", mission)
            case kinds.UnderSeal(_, secrets, heading, note):
                self._heading(heading)
                self._add("Story Line", note)
                for secret in secrets:
                    self._heading(secret.title, 2)
                    self._runs("Mechanics", ([line] for line in secret.lines))
            case kinds.SetAside(_, passages, heading, note):
                self._heading(heading)
                self._add("Story Line", note)
                for passage in passages:
                    self._passage(passage)
            case kinds.HouseRules(_, rules, heading):
                self._heading(heading)
                for rule in rules:
                    self._bullet(f"{rule.title}: {rule.setting}.", f" {rule.explained}")
            case kinds.Colophon(words):
                self._add("Footer", words)
            case _:
                assert_never(section)

    def contents(self) -> bytes:
        self._file.element.body.remove(self._end._p)
        written = io.BytesIO()
        self._file.save(written)
        return written.getvalue()

    def _scene(self, scene: PrintedScene) -> None:
        self._heading(scene.title)
        if scene.note:
            self._add("Subtitle", scene.note)
        for block in scene.blocks:
            if isinstance(block, Passage):
                self._passage(block)
            elif isinstance(block, Log):
                self._runs("Mechanics", block.runs)
            elif isinstance(block, Dossier):
                self._dossier(block)
            else:
                self._runs("Ending" if block.weight == "ending" else "Story Line", [[block]])

    def _heading(self, words: str, level: int = 1) -> None:
        self._add(f"Heading {level + self._depth}", words)

    def _dossier(self, dossier: Dossier) -> None:
        self._heading(dossier.name, 2)
        self._add("Teller", dossier.particulars)
        for heading, answer in dossier.entries:
            self._bullet(heading, f"\t{isolated(answer)}", "Dossier")

    def _passage(self, passage: Passage) -> None:
        self._add("Teller", " · ".join([model.teller(passage), *model.byline(passage)]))
        paragraph = self._add("Passage", passage.text, passage.cancelled)
        if runs_backwards(passage.text):
            paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))

    def _runs(self, style: str, runs: Iterable[Sequence[Line]]) -> None:
        for lines in runs:
            if words := model.spoken(lines):
                self._add(style, words, lines[0].cancelled)

    def _bullet(self, lead: str, rest: str, style: str = "List Bullet") -> None:
        paragraph = self._add(style, isolated(lead))
        for run in paragraph.runs:
            run.bold = run.font.cs_bold = True
        self._write(paragraph, style, rest)

    def _add(self, style: str, text: str, cancelled: bool = False) -> Paragraph:
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = self._styles[style]  # by id: looking a name up is slow
        self._write(paragraph, style, text, cancelled)
        return paragraph

    def _write(self, paragraph: Paragraph, style: str, text: str, cancelled: bool = False) -> None:
        if style != "Passage" and not text.isascii():  # a passage has a direction of its own
            text = with_marks_only(isolated(text))
        pieces = model.CARD_LABEL.split(text) if style == "Mechanics" else [text]
        for place, piece in enumerate(pieces):
            for backwards, words in _by_direction(piece):
                run = paragraph.add_run(words)
                if cancelled:
                    run.font.strike = True
                if backwards:
                    run.font.rtl = True
                if place % 2 and piece.endswith(model.RED_SUITS):
                    run.font.color.rgb = RGBColor.from_string(_RED)

    def _define(self, name: str) -> str:
        styles = self._file.styles
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style, (typeface, size, colour, before, after) = styles[name], _STYLES[name]
        font, layout = style.font, style.paragraph_format
        font.name, font.size, font.color.rgb = typeface, Pt(size), RGBColor.from_string(colour)
        for themed in ("w:asciiTheme", "w:hAnsiTheme"):  # these would outrank the typeface
            style.element.rPr.rFonts.attrib.pop(qn(themed), None)
        for border in style.element.xpath(".//w:pBdr/w:bottom"):
            border.attrib.pop(qn("w:themeColor"), None)
            border.set(qn("w:color"), _RED)
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        if name == "Teller":
            font.bold = layout.keep_with_next = True
        elif name in ("Story Line", "Ending"):
            font.italic = True
        elif name == "Mechanics":
            layout.left_indent = Pt(18)
        elif name == "Dossier":
            layout.left_indent, layout.first_line_indent = Pt(80), Pt(-80)
        _style_other_scripts_alike(style.font, size)
        return str(style.style_id)


def _style_other_scripts_alike(font: Font, size: float) -> None:
    """Hebrew and Arabic have a size, a bold and an italic of their own in Word."""
    font.cs_bold, font.cs_italic = font.bold, font.italic
    for old in font.element.xpath("w:rPr/w:szCs"):
        old.getparent().remove(old)
    (latin,) = font.element.xpath("w:rPr/w:sz")
    latin.addnext(OxmlElement("w:szCs", {qn("w:val"): str(round(size * 2))}))


def _number_pages(footer: Paragraph) -> None:
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    field = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    field.append(footer.add_run("1")._r)
    footer._p.append(field)


def _by_direction(text: str) -> Iterable[tuple[bool, str]]:
    """Word must be told which stretches run right to left. Spaces go with what came before."""
    backwards = False

    def direction(character: str) -> bool:
        nonlocal backwards
        backwards = runs_backwards(character, backwards)
        return backwards

    if text.isascii():
        return [(False, text)] if text else []
    return [(way, "".join(stretch)) for way, stretch in groupby(text, direction)]
