"""Hebrew and Arabic names keep their places in every case file, and the JSON has no marks."""

import html
import io
import json
import re
from dataclasses import replace
from functools import cache

import docx
import pytest

from coldopen import Session
from coldopen.export import book
from coldopen.export import json as json_writer
from coldopen.export.document import Choices
from coldopen.export.formats import unwatched
from coldopen.export.gather import gather
from coldopen.games import GAMES
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.contract.games import knowledge
from tests.export.readers import Page, export, markdown_page, poppler, word_paragraphs
from tests.right_to_left import (
    BACKWARDS,
    MARKS,
    NAMES,
    PIECES,
    SAMPLED_GAMES,
    WORDS,
    lefts,
    moves,
    scrambled,
    strings,
)
from tests.ui.conftest import chromium  # noqa: F401

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture(scope="module")
def told(tmp_path_factory, request):
    @cache
    def play(game):
        path, names = tmp_path_factory.mktemp("told") / "a.coldopen", NAMES[:4]
        setup = Setup(game, names, knowledge(game).OPTIONS[-1], 1, title=WORDS[0])
        with Story.create(path, setup) as story:
            for move in moves(story, request.config.getoption("--thorough")):
                story.play(*move)
            story.narrate(1, WORDS[1])
            story.entries.name_scene(story.entries.open_scene(), WORDS[2])
            return story.copy()

    return play


@pytest.mark.parametrize("game", SAMPLED_GAMES)
def test_markdown_and_word_read_in_order(told, game):
    word = export(told(game), ".docx", secrets=True)
    lines = [text for _, text in word_paragraphs(word)]
    assert not re.search("[\u2066-\u2069]", "".join(lines))
    lines += markdown_page(export(told(game), ".md", secrets=True)).text.split("\n")
    assert len(list(filter(MARKS.search, lines))) > 10
    assert list(filter(scrambled, lines)) == []
    runs = (
        run for paragraph in docx.Document(io.BytesIO(word)).paragraphs for run in paragraph.runs
    )
    assert all(run.font.rtl for run in runs if BACKWARDS.search(run.text))
    teller = docx.Document(io.BytesIO(word)).styles["Teller"]
    assert (teller.font.cs_bold, teller.element.xpath("w:rPr/w:szCs/@w:val")) == (True, ["19"])


@pytest.mark.parametrize("game", SAMPLED_GAMES)
def test_the_json_has_no_marks_even_in_a_book_or_from_an_open_story(told, game):
    with Story.open(told(game).path) as story:
        document = gather(story, Choices(secrets=True))
        assert story.isolating
    other = replace(gather(told(game), Choices()), uuid="another")
    for each in (document, book.bind([document, other])):
        read = list(strings(json.loads(json_writer.write(each, unwatched))))
        assert len(list(filter(BACKWARDS.search, read))) > 10
        assert list(filter(MARKS.search, read)) == []


def test_the_json_keeps_marks_that_were_typed(new_story):
    name = "\u200e\u2067דנה\u2069"
    story = new_story("agent-down", ["ليلى", name, "C"])
    Session(story).play(0, "fall")
    Session(story).play(1, "deal")
    read = "\n".join(strings(json.loads(export(story, ".json"))))
    assert read.count(name) > 1
    assert not MARKS.search(read.replace(name, ""))


# Each block's text, with the pieces on any one of its rows that are not in the order written.
OUT_OF_ORDER = """(pattern) => {
    const faults = [];
    for (const block of document.querySelectorAll("h1, h2, h3, p, li")) {
        const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
        let last = null;
        for (let node; (node = walker.nextNode());) {
            for (const piece of node.data.matchAll(new RegExp(pattern, "g"))) {
                const range = new Range();
                range.setStart(node, piece.index);
                range.setEnd(node, piece.index + 1);
                const box = range.getBoundingClientRect();
                const sameRow = last && box.width && Math.abs(box.bottom - last.bottom) < 6;
                if (sameRow && box.left <= last.left) faults.push(block.textContent);
                last = box.width ? box : last;
            }
        }
    }
    return [...new Set(faults)];
}"""


@pytest.mark.thorough
@pytest.mark.parametrize("game", GAMES)
def test_chromium_sets_the_web_page_in_order(told, game, chromium):  # noqa: F811
    source = export(told(game), ".html", secrets=True).decode()

    def faults(content):
        page = chromium.browser.new_page()
        page.set_content(content)
        found = page.evaluate(OUT_OF_ORDER, PIECES.pattern)
        page.close()
        return list(filter(BACKWARDS.search, found))

    assert chromium.run(lambda: faults(source)) == []
    if game == "hangover":  # whose lines have names beside numbers
        assert chromium.run(lambda: faults(MARKS.sub("", source)))


def test_an_english_question_before_a_hebrew_answer_keeps_its_mark_at_its_end(new_story):
    story = new_story("dtyb")
    story.play(1, "enlist", {"name": "Liat", "cover": f"007 {WORDS[0]}"})
    lines = [text for _, text in word_paragraphs(export(story, ".docx"))]
    lines += Page(export(story, ".html").decode()).text.split("\n")
    asked = [f"\u200f{line}" for line in lines if "cover?" in line and WORDS[0] in line]
    for line in asked:  # which runs from the right
        seven, what, cover, mark = lefts(line, map(line.index, ("7", "What", "cover", "?")))
        assert seven < what < cover < mark
    assert len(asked) == 2


def test_the_web_page_fences_in_the_names_in_its_lines(told):
    source = html.unescape(export(told("dtyb"), ".html").decode())
    lines = [re.sub("<.*?>", "", line) for line in re.findall("<p [^>]*>(.*?)</p>", source, re.S)]
    assert len(list(filter(MARKS.search, lines))) > 3
    assert list(filter(scrambled, lines)) == []


def test_poppler_finds_a_name_before_its_card_in_the_pdf(new_story):
    """Left alone, the 10 would join the name's run, and stand before it without its heart."""
    story = new_story("hangover", NAMES[:4])
    for move in moves(story, thorough=False, sample=9):
        story.play(*move)
    boxes = poppler("pdftotext", "-bbox", "-", "-", pdf=export(story, ".pdf")).decode()
    found = re.findall(r'xMin="([\d.]+)" .*? yMax="([\d.]+)">(.*?)<', boxes)
    words = [(float(x), float(y), word) for x, y, word in found]
    ten = next(word for word in words if word[2].startswith("10♥"))
    row = sorted(word for word in words if abs(word[1] - ten[1]) < 5 and word[0] < ten[0])
    assert re.search(f"1st:.*{BACKWARDS.pattern}", " ".join(word for *_, word in row))


def test_an_override_that_was_pasted_with_a_name_ends_with_it_in_word(new_story):
    story = new_story("hangover", ["\u202eMara", "Tom"])
    lines = [text for _, text in word_paragraphs(export(story, ".docx")) if "Mara" in text]
    assert lines
    assert all(re.search("\u202eMara\u202c", line) for line in lines)
