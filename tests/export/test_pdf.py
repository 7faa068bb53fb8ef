"""The PDF's emoji and links, as Poppler reads them."""

import html
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter

from coldopen.export.book import bind
from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS, PAPERS
from coldopen.export.gather import gather
from coldopen.export.sections import contents
from coldopen_ui.exporting import styles, typeset
from coldopen_ui.exporting.render import render
from tests.export.readers import export, pdf_text, poppler, squeezed
from tests.systems.needs import need_linux_program

pytestmark = pytest.mark.usefixtures("qapp")


def pictures(pdf):
    """The object that holds each picture, for every place where one is drawn."""
    rows = map(str.split, poppler("pdfimages", "-list", "-", pdf=pdf).decode().splitlines()[2:])
    return [row[10] for row in rows if row[2] == "image"]


def test_every_emoji_is_drawn_and_each_kind_is_stored_once(new_story):
    story = new_story("agent-down")
    story.narrate(0, "😀🍸👍🏽 and 🇵🇹" * 60)
    pdf = export(story, ".pdf")
    assert (len(pictures(pdf)), len(set(pictures(pdf)))) == (240, 4)
    assert pdf_text(pdf).split().count("and") >= 60


@pytest.mark.parametrize(
    ("words", "style"),
    [
        ("Oh 👍🏽 the 👨‍👩‍👧 family ❤️ 1️⃣ 東京\tend", styles.BODY),
        ("مرحبا 😀 بالعالم، שלום 🍸 abc", styles.BODY),
        ("Tom 🐱 turns 10♦ and K♠, and 🐱 has Q♥. " * 3, styles.MECHANICS),
        ("Gone 🍸🍸🍸🍸🍸🍸🍸🍸🍸🍸 for good", styles.cancelled_if(True, styles.BODY)),
    ],
)
def test_a_line_with_emoji_looks_as_qt_would_draw_it(words, style, monkeypatch):
    def drawn():
        image = QImage(1200, 240, QImage.Format.Format_RGB32)
        image.fill(0xFFFFFF)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(4, 4)
            typeset.paint_strips(typeset.text(words, style, 4, 290, told=True), 2, painter)
        smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
        return bytes(image.scaled(100, 20, *smooth).constBits())

    need_linux_program("fc-list")  # and so Noto's fonts
    ours = drawn()
    monkeypatch.setattr(typeset, "FIRST_EMOJI", "\U0010ffff")
    assert max(abs(a - b) for a, b in zip(ours, drawn(), strict=True)) < 32
    assert min(ours) < 160


@pytest.mark.parametrize("book", [False, True])
def test_each_line_of_the_contents_is_a_link_to_its_page(played, new_story, book):
    document = gather(played("hangover"), Choices())
    if book:
        document = bind([gather(new_story("hangover", title="🍸"), Choices()), document])
    pdf = render(document, FORMATS[".pdf"], PAPERS["a4"])
    pages = pdf_text(pdf).split("\f")
    xml = poppler("pdftohtml", "-xml", "-stdout", "-i", "-l", "4", "-", "case", pdf=pdf).decode()
    links = re.findall(r'<a href="[^"#]*#(\d+)">(.*?)</a>', re.sub("</?[bi]>", "", xml))
    numbers = [(page, words) for page, words in links if words.isdigit()]
    assert len(numbers) == len(contents(document).entries) > 10
    assert all(page == words for page, words in numbers)
    for page, words in links:
        title = squeezed(html.unescape(words).rpartition(":")[2]).casefold()
        assert title in squeezed(pages[int(page) - 1]).casefold()
