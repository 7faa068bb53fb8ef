"""A Word document with real styles, to go on writing in."""

import io
import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import Any, assert_never

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.shape import CT_Inline
from docx.shared import Pt, RGBColor
from docx.text import paragraph as word
from docx.text.font import Font
from docx.text.run import Run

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
    Style,
)
from coldopen.export.formats import Paper, Progress
from coldopen.words.direction import LRM, RLI, isolated, runs_backwards, stretches, with_marks_only

_SERIF, _SANS = "Georgia", "Calibri"
_WITH_SUITS = "Arial"
"""Neither of the others has them, and what LibreOffice falls back on may draw nothing."""
_ABOVE_A_PROFILE = 12
_INK, _RED, _GREY, _BRONZE = "0B1118", "8E1F2A", "5F5A4B", "7D5A12"
# A style's typeface, size, colour, the space before and after it, and its manner.
_STYLES = {
    "Normal": (_SERIF, 11, _INK, 0, 8, ""),
    "Title": (_SERIF, 34, _INK, 0, 10, "bold"),
    "Subtitle": (_SERIF, 13, _GREY, 0, 10, "italic"),
    "Heading 1": (_SERIF, 19, _INK, 26, 10, "bold"),
    "Heading 2": (_SERIF, 14, _INK, 16, 6, "bold"),
    "Heading 3": (_SERIF, 11.5, _INK, 10, 2, "bold"),
    "Eyebrow": (_SANS, 10, _BRONZE, 12, 0, "bold caps keep"),
    "Picture": (_SERIF, 11, _INK, 6, 6, "centred keep"),
    "Caption": (_SANS, 9.5, _GREY, 0, 12, "centred italic"),
    "Name": (_SERIF, 14, _INK, _ABOVE_A_PROFILE, 2, "bold"),
    "Dossier": (_SERIF, 10.5, _INK, 0, 5, ""),
    "Footer": (_SANS, 9, _GREY, 0, 0, "centred"),
    "Passage": (_SERIF, 11, _INK, 0, 8, ""),
    "Story Line": (_SERIF, 11, _INK, 0, 8, "italic"),
    "Quiet Line": (_SANS, 9.5, _GREY, 2, 10, "centred"),
    "Scene Break": (_SANS, 10, _BRONZE, 14, 12, "centred bold caps keep"),
    "Ending": (_SERIF, 14, _RED, 0, 10, "italic"),
    "Mechanics": (_SANS, 9, _GREY, 0, 4, ""),
    "Note": (_SANS, 9.5, _GREY, 2, 6, ""),
}
_RUN_STYLES = {"Teller": (_SANS, 9.5, _RED, "bold caps"), "Aside": (_SANS, 9.5, _GREY, "")}
_PARAGRAPHS: dict[Style, str] = {
    "prose": "Passage",
    "opening": "Passage",
    "line": "Story Line",
    "quiet": "Quiet Line",
    "break": "Scene Break",
    "ending": "Ending",
    "entry": "Dossier",
    "log": "Mechanics",
    "note": "Note",
}
_EMBED, _POP = "\N{RIGHT-TO-LEFT EMBEDDING}", "\N{POP DIRECTIONAL FORMATTING}"
"""What `dir` says to Word, for LibreOffice."""
_SUIT = re.compile("([♠♥♦♣])")
_LONGEST_PROPERTY = 255
_PORTRAIT_WIDTH = 72


def write(book: Book, progress: Progress, paper: Paper) -> bytes:
    writer = _Writer(book, {**book.files, **pdf.drawings_as_png(book, progress)}, paper)
    for block in book.each(progress):
        writer.block(block)
    return writer.contents()


class _Writer:
    def __init__(self, book: Book, files: dict[str, bytes], paper: Paper) -> None:
        self._file, self._files = docx.Document(), files
        self._images: dict[str, str] = {}
        self._pictures = 0
        self._styles = {name: self._define(name) for name in (*_STYLES, *_RUN_STYLES)}
        # Adding before a known paragraph costs the same however long the document has grown.
        self._end = self._file.add_paragraph()
        self._new_page = False
        about = self._file.core_properties
        about.title, about.subject = book.cover.title[:_LONGEST_PROPERTY], book.cover.eyebrow
        about.author = about.last_modified_by = "Cold Open"
        about.comments, about.created, about.modified = "", book.created, book.created
        section, side = self._file.sections[0], paper.width * 0.14
        section.page_width, section.page_height = Pt(paper.width), Pt(paper.height)
        section.left_margin = section.right_margin = Pt(side)
        section.top_margin = section.bottom_margin = Pt(paper.height * 0.09)
        section.different_first_page_header_footer = True
        self._measure, self._tallest = paper.width - 2 * side, paper.height * 0.45
        _number_pages(section.footer.paragraphs[0])

    def block(self, block: Block) -> None:
        match block:
            case Cover():
                self._add("Eyebrow", block.eyebrow)
                self._add("Title", block.shown)
                if block.subtitle:
                    self._add("Subtitle", block.subtitle)
                self._show([block.picture], self._tallest)
                self._show(block.faces, self._measure / 6)
                self._add("Quiet Line", block.byline)
                self._new_page = True
            case Heading():
                self._new_page |= block.new_page
                self._show([block.picture] if block.picture else [], self._tallest)
                if block.eyebrow:
                    self._add("Eyebrow", block.eyebrow)
                heading = self._add(f"Heading {block.level}", block.text)
                if block.eyebrow:
                    heading.paragraph_format.space_before = Pt(2)
            case Paragraph():
                self._show(block.icons, 22 if any(each.shape < 1 for each in block.icons) else 15)
                self._paragraph(block, self._end)
            case Plate():
                self._show([block.picture], self._tallest)
                self._add("Caption", block.caption)
            case Profile():
                self._profile(block)
            case Contents():
                pass  # Word makes its own from the headings
            case _:
                assert_never(block)

    def contents(self) -> bytes:
        self._file.element.body.remove(self._end._p)
        written = io.BytesIO()
        self._file.save(written)
        return written.getvalue()

    def _profile(self, profile: Profile) -> None:
        table = self._file.add_table(1, 2)
        table.autofit = False
        self._end._p.addprevious(table._tbl)
        table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        cells, narrow = table.rows[0].cells, _PORTRAIT_WIDTH + 16
        for column, cell, width in zip(
            table.columns, cells, (narrow, self._measure - narrow), strict=True
        ):
            column.width = cell.width = Pt(width)
        face, end = (cell.paragraphs[0] for cell in cells)
        face.paragraph_format.space_before = Pt(_ABOVE_A_PROFILE)
        self._draw(face, profile.picture, _PORTRAIT_WIDTH / profile.picture.shape)
        self._add("Name", profile.name, end)
        if profile.note:
            self._add("Note", profile.note, end)
        for paragraph in profile.paragraphs:
            self._paragraph(paragraph, end)
        cells[1]._tc.remove(end._p)

    def _paragraph(self, block: Paragraph, before: word.Paragraph) -> None:
        paragraph = self._add(_PARAGRAPHS[block.style], "", before)
        if block.backwards:
            paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
        for style, words in (("Teller", block.lead), ("Aside", block.aside)):
            for run in _write(paragraph, f"{words} ") if words else ():
                run._r.style = self._styles[style]
        for run in _write(paragraph, block.text or "*  *  *" * (block.style == "break")):
            if block.struck:
                run.font.strike = True

    def _add(self, style: str, text: str, before: word.Paragraph | None = None) -> word.Paragraph:
        paragraph = (before or self._end).insert_paragraph_before()
        paragraph._p.style = self._styles[style]  # by id: looking a name up is slow
        if self._new_page:
            paragraph.paragraph_format.page_break_before, self._new_page = True, False
        _write(paragraph, isolated(text))
        return paragraph

    def _show(self, pictures: Iterable[Picture], tallest: float) -> None:
        if pictures := list(pictures):
            paragraph = self._add("Picture", "")
            for picture in pictures:
                self._draw(paragraph, picture, min(tallest, self._measure / picture.shape))

    def _draw(self, paragraph: word.Paragraph, picture: Picture, height: float) -> None:
        """Not by `add_picture`, which searches the whole document for a free id."""
        contents = self._files[picture.file]
        if contents.startswith(b"<"):  # a drawing, and no Typst to make a PNG of it
            return
        if picture.file not in self._images:
            self._images[picture.file] = self._file.part.get_or_add_image(io.BytesIO(contents))[0]
        self._pictures += 1
        size = Pt(height * picture.shape), Pt(height)
        inline = CT_Inline.new_pic_inline(
            self._pictures, self._images[picture.file], picture.file, *size
        )
        inline.docPr.set("descr", picture.alt)
        gap = Pt(1.5 if picture.shape <= 1 else 0)  # between those of a row
        inline.attrib.update({"distL": str(gap), "distR": str(gap)})
        paragraph.add_run()._r.add_drawing(inline)

    def _define(self, name: str) -> str:
        styles = self._file.styles
        if name in _RUN_STYLES:
            style = styles.add_style(name, WD_STYLE_TYPE.CHARACTER)
            _set_type(style.font, *_RUN_STYLES[name])
            return str(style.style_id)
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style, (typeface, size, colour, before, after, manner) = styles[name], _STYLES[name]
        _set_type(style.font, typeface, size, colour, manner)
        for border in style.element.xpath(".//w:pBdr"):
            border.getparent().remove(border)
        layout = style.paragraph_format
        layout.space_before, layout.space_after = Pt(before), Pt(after)
        if "keep" in manner:
            layout.keep_with_next = True
        if "centred" in manner:
            layout.alignment = WD_ALIGN_PARAGRAPH.CENTER
        return str(style.style_id)


def _set_type(font: Font, typeface: str, size: float, colour: str, manner: str) -> None:
    """Hebrew and Arabic have a size, a bold and an italic of their own in Word."""
    font.name, font.size, font.color.rgb = typeface, Pt(size), RGBColor.from_string(colour)
    font.bold = font.cs_bold = "bold" in manner
    font.italic = font.cs_italic = "italic" in manner
    font.all_caps = "caps" in manner or None
    for themed in ("w:asciiTheme", "w:hAnsiTheme"):  # these would outrank the typeface
        font.element.rPr.rFonts.attrib.pop(qn(themed), None)
    for old in font.element.xpath("w:rPr/w:szCs"):
        old.getparent().remove(old)
    (latin,) = font.element.xpath("w:rPr/w:sz")
    latin.addnext(OxmlElement("w:szCs", {qn("w:val"): str(round(size * 2))}))


def _number_pages(footer: word.Paragraph) -> None:
    field = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    field.append(footer.add_run("1")._r)
    footer._p.append(field)


def _write(paragraph: word.Paragraph, text: str) -> list[Run]:
    """Word knows no isolates. Marks keep a name in its place, and a `dir` a whole quotation."""
    if text.isascii():
        return [paragraph.add_run(text)] if text else []
    runs: list[Run] = []
    for stretch in stretches(text):
        if stretch.startswith(RLI) and _mixed(stretch):
            inside = _runs(
                paragraph, f"{_EMBED}{with_marks_only(stretch[1:-1])}{_POP}", backwards=True
            )
            embedding: Any = OxmlElement("w:dir", {qn("w:val"): "rtl"})
            embedding.extend(run._r for run in inside)
            paragraph._p.append(embedding)
            runs += [*inside, *_runs(paragraph, LRM)]
        else:
            runs += _runs(paragraph, with_marks_only(stretch))
    return runs


def _mixed(text: str) -> bool:
    return not {"L", "EN", "AN"}.isdisjoint(map(unicodedata.bidirectional, text))


def _runs(paragraph: word.Paragraph, text: str, backwards: bool = False) -> list[Run]:
    """Word must be told which stretches run right to left. Spaces go with what came before."""

    def direction(character: str) -> bool:
        nonlocal backwards
        backwards = runs_backwards(character, backwards)
        return backwards

    runs = []
    for piece in filter(None, _SUIT.split(text)):
        one_way = not backwards and isolated(piece) == piece
        for way, letters in [(False, piece)] if one_way else groupby(piece, direction):
            runs.append(run := paragraph.add_run("".join(letters)))
            if way:
                run.font.rtl = True
        if _SUIT.fullmatch(piece):
            run.font.name = _WITH_SUITS
            if piece in "♥♦":
                run.font.color.rgb = RGBColor.from_string(_RED)
    return runs
