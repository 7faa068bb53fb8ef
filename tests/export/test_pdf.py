"""The PDF, as Poppler reads it."""

import io
import re
import subprocess
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import cache
from random import Random
from typing import get_args

import pytest
import typst
from PIL import Image, ImageStat

from coldopen.errors import ColdOpenError
from coldopen.export import pdf, typesetting
from coldopen.export.blocks import Contents, Heading, Paragraph, Style
from coldopen.export.document import Choices
from coldopen.export.formats import PAPERS, unwatched
from coldopen.export.gather import gather
from coldopen.export.layout import lay_out
from coldopen.words import isolated
from tests.export.readers import export, pdf_pages, pdf_text, poppler, squeezed
from tests.export.test_awkward_text import SCRIPTS


@pytest.fixture(scope="module")
def printed(played):
    return cache(lambda paper, game="dtyb": export(played(game), ".pdf", paper))


@pytest.mark.parametrize(
    ("paper", "size"), [("a4", "595.28 x 841.89"), ("letter", "612 x 792"), ("a5", "419.53 x 595")]
)
def test_it_is_tagged_and_on_the_chosen_paper_with_numbered_pages(printed, paper, size):
    about = poppler("pdfinfo", "-", pdf=printed(paper)).decode()
    assert size in about and re.search(r"Tagged: +yes", about)
    _cover, *pages, _ = pdf_text(printed(paper), numbers=True).split("\f")
    assert [page.split()[-1] for page in pages] == [str(n + 2) for n in range(len(pages))]


def test_it_meets_the_standard_for_screen_readers(played, monkeypatch):
    """Typst checks PDF/UA only if it is claimed, and then refuses a letter that no font has."""
    usual = typst.Compiler

    class Strict:
        def __init__(self, *arguments, **options):
            compiler = usual(*arguments, **options)
            self.query = compiler.query
            self.compile = lambda **given: compiler.compile(pdf_standards=["ua-1"], **given)

    monkeypatch.setattr(typst, "Compiler", Strict)
    assert b"pdfuaid" in export(played("dtyb"), ".pdf", secrets=True)


def test_the_contents_and_the_bookmarks_lead_to_each_heading(played, printed):
    listed = lay_out(gather(played("dtyb"), Choices())).listed
    pages = list(map(squeezed, pdf_pages(printed("a5"))))
    xml = poppler("pdftohtml", "-xml", "-stdout", "-i", "-", "book", pdf=printed("a5")).decode()
    marks = {
        title: int(n) for n, title in re.findall(r'<item page="(\d+)">(.*?)</item>', xml)[::-1]
    }
    assert len(listed) > 10
    for heading in listed:
        page = marks[heading.text]
        assert squeezed(heading.text) in pages[page - 1]
        assert squeezed(f"{heading.text}\u2060{page}") in pages[1]
        assert re.search(f'href="[^"]*#{page}"', xml)


@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
def test_no_heading_is_left_at_the_foot_of_a_page(played, printed, paper):
    blocks = lay_out(gather(played("dtyb"), Choices())).blocks
    headings = {block.text for block in blocks if isinstance(block, Heading)}
    last_lines = {page.splitlines()[-1] for page in pdf_pages(printed(paper))}
    assert len(last_lines) > 5 and not last_lines & headings


def test_words_are_hyphenated(new_story):
    story = new_story("agent-down")
    story.narrate(0, "Extraordinarily uncommunicative counterintelligence representatives. " * 9)
    assert re.search(
        "\\w\xad\n\\w",
        poppler("pdftotext", "-raw", "-", "-", pdf=export(story, ".pdf", "a5")).decode(),
    )


def test_a_word_too_long_for_its_line_stays_inside_the_margins(new_story):
    story = new_story("agent-down", ["W" * 60, "B", "C"], title="M" * 60, hero="H" * 60)
    story.entries.name_scene(story.entries.open_scene(), "N" * 60)
    story.narrate(0, "Z" * 300)
    made = export(story, ".pdf", "a5")
    edges = re.findall(rb'xMax="([\d.]+)"', poppler("pdftotext", "-bbox", "-", "-", pdf=made))
    assert max(map(float, edges)) < PAPERS["a5"].width - 30
    assert all(word in squeezed(pdf_text(made)) for word in ("M" * 60, "N" * 60, "Z" * 300))


def test_any_mixture_of_scripts_can_be_set_in_any_style(played):
    """Some of Typst's settings make it panic on some scripts."""
    pieces = [*SCRIPTS, "ليلى", "דָּנָה", "हिन्दी", "ภาษาน้ำ", "1️⃣", "♥️", "ﷺ", "س" * 90, "Tom", " "]
    pieces += "\n", "\n\n", "\t", "\xad", "\u202e", "\u2067", "\u200d", "\u0301", "\u0378"
    rng, book = Random(1), lay_out(gather(played("agent-down"), Choices()))
    blocks = [book.cover, Contents(), Paragraph("opening", "A")]
    for number in range(15):
        words = "".join(rng.choices(pieces, k=rng.randint(1, 5)))
        blocks += Heading(words, 1, "minor", f"a{number}", words), Paragraph("opening", f"A{words}")
        blocks += (Paragraph(style, words, isolated(words[:60])) for style in get_args(Style))
    made = pdf.write(
        replace(book, blocks=(*blocks, Paragraph("prose", "Last"))), unwatched, PAPERS["a5"]
    )
    assert pdf_text(made).split()[-1] == "Last"


@pytest.mark.parametrize("length", [1, 4, 5, 17, 48, 49, 131])
def test_the_sheets_fold_into_the_pages_in_order(length):
    """Each bundle's sheets are stacked, folded, and leafed through."""
    sides, read, right_half = pdf.sides(length), [], []
    for (outer_left, outer_right), (inner_left, inner_right) in zip(
        sides[::2], sides[1::2], strict=True
    ):
        read += [outer_right, inner_left]
        right_half[:0] = [inner_right, outer_left]
        if inner_right == inner_left + 1:
            assert len(right_half) <= 24
            read, right_half = read + right_half, []
    assert read == list(range(1, 4 * -(-length // 4) + 1))


def ink(contents):
    page = poppler("pdftoppm", "-r", "8", "-gray", "-l", "1", "-", pdf=contents)
    return 1 - ImageStat.Stat(Image.open(io.BytesIO(page))).mean[0] / 255


def test_a_booklet_has_two_pages_to_a_side_and_a_cover_that_spares_the_ink(printed):
    booklet = printed("a4-booklet")
    assert b"841.89 x 595.28" in poppler("pdfinfo", "-", pdf=booklet)
    sides = pdf_pages(booklet)
    assert len(sides) % 2 == 0
    assert "Told by" in sides[0] and "Contents" in sides[1]
    assert 2 * ink(booklet) < 0.5 < ink(printed("a5"))


def test_stopping_ends_the_typesetter(played, monkeypatch):
    children, start = [], subprocess.Popen

    def stop(done, total):
        raise CancelledError

    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[-1]
    )
    with pytest.raises(CancelledError):
        pdf.write(lay_out(gather(played("hangover"), Choices())), stop, PAPERS["a4"])
    assert [child.returncode not in (0, None) for child in children] == [True]


def test_without_typst_the_pdf_says_why_and_the_rest_are_written(played, monkeypatch):
    monkeypatch.setattr("coldopen.export.formats.find_spec", lambda name: None)
    with pytest.raises(ColdOpenError, match="Typst"):
        export(played("agent-down"), ".pdf")
    assert all(export(played("agent-down"), suffix) for suffix in (".docx", ".epub", ".md"))


def test_every_letter_that_is_set_without_the_computers_fonts_is_in_ours():
    letters = "".join(c for c in map(chr, range(33, 0x2700)) if not pdf._BEYOND_OUR_FONTS.match(c))
    source = b'#set text(font: "Source Serif Pro")\n#set document(title: "A")\n#sys.inputs.letters'
    fonts = typesetting._fonts(False)
    assert len(letters) > 190
    assert typst.compile(
        source, font_paths=fonts, sys_inputs={"letters": letters}, pdf_standards=["ua-1"]
    )


def test_the_verdict_is_never_alone_on_a_page(new_story):
    book = lay_out(gather(new_story("agent-down"), Choices()))
    blocks = [book.cover]
    for lines in range(18, 28):
        blocks += [Heading("Part", 1, "part", f"a{lines}", new_page=True)]
        blocks += [Paragraph("prose", "Told.")] * lines
        blocks += Heading("The ending", 1, "section", f"b{lines}"), Paragraph("ending", "Over.")
    pages = pdf_pages(pdf.write(replace(book, blocks=tuple(blocks)), unwatched, PAPERS["a5"]))
    turned = [page for page in pages if "Over." in page and "Part" not in page]
    assert turned and all("Told." in page for page in turned)


@pytest.mark.parametrize("game", ["Agent Down", "The Hangover"])
def test_a_cover_keeps_a_date_on_one_line(new_story, game):
    story = new_story("agent-down")
    for date in ("1 January 2027", "30 September 2027", "5 May 2026"):
        story.retitle(f"{game}, {date}")
        book = lay_out(gather(story, Choices()))
        cover = pdf.write(replace(book, blocks=book.blocks[:2]), unwatched, PAPERS["a4"])
        assert any(date in line for line in pdf_pages(cover)[0].replace("\xa0", " ").splitlines())


def test_body_text_is_kerned(new_story):
    book = lay_out(gather(new_story("agent-down"), Choices()))
    blocks = book.cover, Paragraph("prose", "AVAVAV AAAVVV")
    made = pdf.write(replace(book, blocks=blocks), unwatched, PAPERS["a5"])
    boxes = poppler("pdftotext", "-bbox", "-", "-", pdf=made).decode()
    found = re.findall(r'xMin="(\S+)".*xMax="(\S+)".*>[AV]{6}<', boxes)
    kerned, plain = (float(right) - float(left) for left, right in found)
    assert kerned < plain - 2
