"""Read each format back with something other than what wrote it."""

import io
import json
import subprocess
import zipfile
from html.parser import HTMLParser
from xml.etree import ElementTree

from markdown_it import MarkdownIt

from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS, PAPERS
from coldopen.export.gather import gather
from coldopen_ui.exporting.render import render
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
            paragraph.find(f".//{WORD}pStyle").get(f"{WORD}val"),
            "".join(spelt.get(node.tag, node.text or "") for node in paragraph.iter()),
        )
        for paragraph in body.iter(f"{WORD}p")
    ]


def poppler(*command, pdf):
    need_linux_program(command[0])
    done = subprocess.run(command, input=pdf, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def pdf_text(contents):
    return poppler("pdftotext", "-raw", "-enc", "UTF-8", "-", "-", pdf=contents).decode()


def strings_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(map(strings_in, value))
    return value if isinstance(value, str) else ""


READERS = {
    ".html": lambda contents: Page(contents.decode()).text,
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
