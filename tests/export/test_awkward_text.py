"""What people typed comes back whole from every format, and is never markup."""

import io
import json
import re
from random import Random

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coldopen.export import markdown
from coldopen.export.formats import FORMATS
from coldopen.words import clean
from tests.export.readers import (
    Page,
    export,
    markdown_page,
    pdf_text,
    poppler,
    read_back,
    squeezed,
    word_paragraphs,
)

NAMES = ["<Q>", "<b>Q</b> & *M*", "# a|b {{x}} `c`"]
TITLE = "</title><i>_The_ [drop](x) #"
MARKUP = [
    "<script>alert(1)</script> <img src=x onerror=y> <!-- c --> ]]> &amp; &#65; &",
    "# Heading\n===\n- item\n+ item\n1. one\n2) two\n> quote\n---\n```\ncode\n```",
    "| a | b |\n|---|---|\n| *c* | __d__ |\n\n[e]: http://f.example\n![g](h) [[wiki]] [^1]",
    "    indented\n\ttabbed  \n\n\n\nspaced \\\nend\\",
    "{{ 7 * 7 }} {% raw %} ==mark== %%hidden%% $x^2$ ~~gone~~ :smile: @someone www.a_b.example",
    '#panic() #read("main.typ") $x$ @ref <label> // note /* c */ -- --- ~ "q" \'r\' \\u{41}',
    "\n  starts and ends with space \n",
]
ARABIC, HEBREW = "وصل الجاسوس إلى طنجة ليلاً", "המרגל הגיע בלילה"
JAPANESE, EMOJI = "スパイは日本の夜に一人で着いた。", "🕵️‍♀️ 🍸 👩🏽‍🚀 🇵🇹"
SCRIPTS = [ARABIC, HEBREW, JAPANESE, EMOJI, f"Then {ARABIC}, 007 (twice).", "e\u0301\u00a0x"]
UNBROKEN = "".join(Random(1).choices("bdfhkmnpqvwxz", k=20_000))


@pytest.fixture
def story(new_story):
    story = new_story("agent-down", NAMES, title=TITLE)
    story.entries.name_scene(story.entries.open_scene(), "<h1>**Scene**</h1> ##")
    return story


def tell(story, *passages):
    for seat, passage in enumerate(passages):
        story.narrate(seat % len(NAMES), passage)
    return story


@pytest.mark.parametrize("suffix", [suffix for suffix in FORMATS if suffix != ".pdf"])
def test_awkward_text_comes_back_exactly(story, suffix):
    text = read_back(tell(story, *MARKUP, *SCRIPTS, UNBROKEN), suffix)
    for typed in (TITLE, *NAMES, "<h1>**Scene**</h1> ##", *MARKUP, *SCRIPTS, UNBROKEN):
        assert typed in text


def test_typed_text_adds_no_markup(story, new_story):
    plain = new_story("agent-down", 3)
    for each, passages in ((story, MARKUP), (plain, ["Plain\nwords"] * len(MARKUP))):
        tell(each, *passages)
        for verb in ("fall", "deal"):  # so that names reach the lines of mechanics too
            each.play(next(w for w in (None, 0, 1) if verb in [o.id for o in each.offers(w)]), verb)
    typed, safe = (Page(export(each, ".html").decode()) for each in (story, plain))
    assert typed.tags == safe.tags
    assert [name for name, _ in typed.attributes] == [name for name, _ in safe.attributes]
    typed, safe = (markdown_page(export(each, ".md")) for each in (story, plain))
    assert typed.tags == safe.tags
    # What only GitHub or Obsidian would act on.
    source = export(story, ".md").decode().partition("\n[picture-1")[0]
    assert not re.search(r"==|%%|\[\[|\{\{|(?<!\\)(\$|@|:smile|://)|www\.", source)


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(
    st.text(
        st.sampled_from("a1 \n\t\\`*_[]()<>&#|~!-+=.:;\"'é\u00a0\u3000") | st.characters(),
        max_size=14,
    ),
    st.sampled_from(["", "*", "**", "~~"]),
)
def test_any_text_survives_markdown(typed, emphasis):
    if (typed := clean(typed)).strip():
        page = markdown_page("\n\n".join(markdown._paragraphs(typed, emphasis)).encode())
        assert page.text == f"{typed}\n\n"
        assert page.tags - {"p", "br"} == {
            {"": "p", "*": "em", "**": "strong", "~~": "s"}[emphasis]
        } - {"p"}


def test_word_is_told_which_way_a_passage_runs(story):
    contents = export(tell(story, ARABIC, f"Then {HEBREW}"), ".docx")
    told = [p for p in docx.Document(io.BytesIO(contents)).paragraphs if p.style.name == "Passage"][
        1:
    ]
    assert [bool(p._p.xpath("w:pPr/w:bidi")) for p in told] == [True, False]
    assert [(run.text, run.font.rtl) for run in told[1].runs[1:]] == [
        ("Then ", None),
        (HEBREW, True),
    ]
    assert ("Title", TITLE) in word_paragraphs(contents)


def test_json_is_utf8_and_not_escaped(story):
    contents = export(tell(story, JAPANESE), ".json")
    assert JAPANESE.encode() in contents
    assert json.loads(contents)["scenes"][0]["items"][0]["text"] == JAPANESE


def test_word_keeps_a_quotation_that_mixes_directions_in_one_piece(new_story):
    story = new_story("agent-down", hero="דנה Smith כהן")
    (line,) = (
        p
        for p in docx.Document(io.BytesIO(export(story, ".docx"))).paragraphs
        if "Agent is" in p.text
    )
    (embedding,) = line._p.xpath("w:dir[@w:val='rtl']")
    assert [(run.text, bool(run.xpath("w:rPr/w:rtl"))) for run in embedding] == [
        ("\u202bדנה ", True),
        ("Smith ", False),
        ("כהן\u202c", True),
    ]


def test_the_pdf_has_every_character_on_the_page(story):
    copied = *MARKUP, JAPANESE, "हिन्दी में लिखा", "ภาษาไทย น้ำ", "Привет, Ελλάδα", EMOJI, UNBROKEN
    pdf = export(tell(story, *copied, ARABIC, HEBREW), ".pdf")
    text = pdf_text(pdf)
    for typed in (TITLE, *NAMES, *copied):
        assert squeezed(typed) in squeezed(text)
    in_reading_order = poppler("pdftotext", "-", "-", pdf=pdf).decode()
    assert HEBREW in in_reading_order and ARABIC[:20] in in_reading_order
    # Poppler is told to read only what lies within the margins.
    area = ("-x", "100", "-y", "60", "-W", "395", "-H", "705")
    within = poppler("pdftotext", "-raw", *area, "-", "-", pdf=pdf).decode()
    assert UNBROKEN in squeezed(within).replace("\xad", "")
    assert (
        b"NotoSansDevanagari" in (fonts := poppler("pdffonts", "-", pdf=pdf))
        or b"SerifDevanagari" in fonts
    )
