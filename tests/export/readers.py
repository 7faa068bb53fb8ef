"""Read each format back with something other than what wrote it."""

import io
import json
import re
import subprocess
import zipfile
from html.parser import HTMLParser
from xml.etree import ElementTree

from markdown_it import MarkdownIt

from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS, PAPERS
from coldopen.export.gather import gather
from coldopen.export.render import render
from tests.systems.needs import need_linux_program

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def export(story, suffix, paper="a4", **choices):
    return render(gather(story, Choices(**choices)), FORMATS[suffix], PAPERS[paper])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.attributes = "", set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes
        self.text += "\n" * (tag == "br")

    def handle_endtag(self, tag):
        self.text += "\n" * (tag == "p")

    def handle_data(self, data):
        self.text += data


def markdown_page(contents):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return Page(parser.render(contents.decode()).replace("<br />\n", "<br>"))


def word_paragraphs(contents, part="word/document.xml"):
    """Each paragraph's style and its text."""
    with zipfile.ZipFile(io.BytesIO(contents)) as package:
        body = ElementTree.fromstring(package.read(part))
    spelt = {f"{WORD}br": "\n", f"{WORD}tab": "\t"}
    return [
        (
            next((style.get(f"{WORD}val") for style in paragraph.iter(f"{WORD}pStyle")), ""),
            "".join(
                spelt.get(n.tag, n.text or "") for n in paragraph.iter() if n.tag.startswith(WORD)
            ),
        )
        for paragraph in body.iter(f"{WORD}p")
    ]


def poppler(*command, pdf):
    need_linux_program(command[0])
    done = subprocess.run(command, input=pdf, capture_output=True, check=True)
    # Poppler 22 misreads a correct flag of tagged files.
    assert not re.sub(rb".*Suspects object is wrong type.*\n", b"", done.stderr)
    return done.stdout


def pdf_text(contents, numbers=False):
    """With hyphenated words made whole, and without the pages' `numbers` unless asked."""
    text = poppler("pdftotext", "-raw", "-enc", "UTF-8", "-", "-", pdf=contents).decode()
    text = text if numbers else re.sub(r"\n\d+\n?\f", "\n\f", text)
    return re.sub("\xad\\s*", "", text)


def pdf_pages(contents):
    return pdf_text(contents).split("\f")[:-1]


def epub_page(contents):
    with zipfile.ZipFile(io.BytesIO(contents)) as package:
        texts = (name for name in package.namelist() if "/text-" in name)
        return Page("".join(package.read(name).decode() for name in texts))


def strings_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(map(strings_in, value))
    return value if isinstance(value, str) else ""


READERS = {
    ".html": lambda contents: Page(contents.decode()).text,
    ".epub": lambda contents: epub_page(contents).text,
    ".md": lambda contents: markdown_page(contents).text,
    ".docx": lambda contents: "\n".join(text for _, text in word_paragraphs(contents)),
    ".json": lambda contents: strings_in(json.loads(contents)),
    ".pdf": pdf_text,
}


def read_back(story, suffix, **choices):
    return READERS[suffix](export(story, suffix, **choices))


def squeezed(text):
    """A PDF breaks lines where it must, so its text is compared without any space."""
    return "".join(text.split())
