"""A pack reads the same however it was saved, or the message has the file, place and cause."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path

import pytest

from coldopen import InvalidInput, Session
from coldopen.games import GAMES
from coldopen.games.hangover.pack import HangoverPack
from coldopen.packs.reading import describe_pack, read_any_pack, read_pack
from coldopen.packs.shelf import write_pack
from coldopen.packs.workshop import PackDraft

STOCK = GAMES["hangover"].packs[0]
RELEASED = Path(__file__).with_name("released")
CLEAN = STOCK.read_text(encoding="utf-8").replace("Blackpool", "Zürich’s café")


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "ours.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def keys(change):
    return re.sub(r"(?m)^\[?[a-z_]+", lambda key: change(key[0]), CLEAN)


SAVED_AS = {
    "clean": CLEAN,
    "BOM": codecs.BOM_UTF8 + CLEAN.encode(),
    "two BOMs": codecs.BOM_UTF8 * 2 + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CRCRLF": CLEAN.replace("\n", "\r\r\n"),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "UTF-32": CLEAN.encode("utf-32"),
    "UTF-16 big-endian with no mark": CLEAN.encode("utf-16-be"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "upper-case keys": keys(str.upper),
    "title-case keys with dashes": keys(lambda key: key.title().replace("_", "-")),
    "the game in capitals": CLEAN.replace('"hangover"', '"Hangover"'),
    "the game in full width": CLEAN.replace('"hangover"', '"ｈａｎｇｏｖｅｒ"'),
    "no-break indents": CLEAN.replace("\n    ", "\n\xa0\xa0"),
    "no-break spaces round keys": CLEAN.replace(" = ", "\xa0=\xa0"),
    "in a code fence": f"```toml\n{CLEAN}```\n",
    "a number in quotes": CLEAN.replace("twist = 8", 'twist = "8"'),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_it_reads_the_same_however_it_was_saved(saved, way):
    expected = tomllib.loads(CLEAN)
    del expected["game"]
    assert read_pack(saved(SAVED_AS[way]), HangoverPack).model_dump(mode="json") == expected


def line_of(words):
    return f"line {CLEAN[: CLEAN.index(words)].count(chr(10)) + 1}"


FAULTS = [
    ("twist = 8", "twsit = 8", "“costs”, “twsit”", "Did you mean “twist”?"),
    ("twist = 8", "", "“costs”, “twist”", "missing"),
    ("twist = 8", "twist = 0", "“costs”, “twist”", "1 or more"),
    ("twist = 8", "twist = 1.5", "“costs”, “twist”", "whole number"),
    ("twist = 8", "twist = true", "“costs”, “twist”", "whole number"),
    ("twist = 8", "twist = 8\nTWIST = 9", "“costs”, “twist”", "twice"),
    ("twist = 8", "twist = eight", line_of("twist =") + ", column 9", "not TOML"),
    ("twist = 8", "twist: 8", line_of("twist ="), "not TOML"),
    ("twist = 8", "twist = " + "9" * 5000, "", "too long"),
    ("twist = 8", "twist = " + "[" * 5000, "", "too long"),
    ('"The diplomatic bag",', "", "“tables”, “transport”", "13 entries, ace to king, and has 12"),
    ('"The diplomatic bag"', '" "', "“transport”, entry 13", "empty"),
    ('"The diplomatic bag"', "7", "“transport”, entry 13", "text"),
    ("The diplomatic bag", "x" * 201, "“transport”, entry 13", "limit is 200"),
    ('"The diplomatic bag"', "“The bag”", line_of("The diplomatic bag"), "curly"),
    ("twist = 8", "twist = 0x" + "f" * 9000, line_of("twist ="), "too long"),
    ("twist = 8", f'twist = "{"9" * 9000}"', "“twist”", "too long"),
    ("twist = 8", 'twist = 8\nabout = "Us"', "“costs”, “about”", "above the first heading"),
    ("[costs]", "[[costs]]", "“costs”", "as [costs], in one pair"),
    ("[tables]", "[[costs]]", line_of("[tables]"), "as [costs], in one pair"),
    ("[tables]", "[costs]", line_of("[tables]"), "twice"),
    ('bus",', "bus”,", line_of("A rail"), "closing quotation mark is curly"),
    ('bus",', "bus“, # ours", line_of("A rail"), "closing quotation mark is curly"),
    ('bus",', 'bus”, "A van",', line_of("A rail"), "closing quotation mark is curly"),
    ('bus",', "“bus””,", line_of("A rail"), "closing quotation mark is curly"),
    ('bus",', "“bus”,", line_of("A rail"), "closing quotation mark is missing"),
    ('"Annual Leave"', "'Annual Leave’", line_of("title ="), "closing quotation mark is curly"),
    ('"Annual Leave"', '"""Annual Leave”””', line_of("title ="), "closing quotation mark is curly"),
    ('"Annual Leave"', '"""Annual Leave', line_of("title ="), "no closing"),
    ('"hangover"', '"hang\\nover"', "", "for the game “hang over”"),
    ('bus",', 'bus"', line_of("A submarine"), "not TOML"),
    ('bus",', "bus,", line_of("A rail"), "closing quotation mark"),
    ('game = "hangover"', 'game = "dtyb"', "", "for the game “dtyb”"),
    ('game = "hangover"', "", "", 'game = "hangover"'),
]


@pytest.mark.parametrize(("old", "new", "place", "cause"), FAULTS, ids=lambda text: text[:20])
def test_a_mistake_is_named_with_its_file_and_place(saved, old, new, place, cause):
    with pytest.raises(InvalidInput) as refusal:
        read_pack(saved(CLEAN.replace(old, new)), HangoverPack)
    message = str(refusal.value)
    assert message.startswith("ours.toml")
    assert place in message
    assert cause in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"#" * 1_000_001, "1 MB"),
        (b"{\\rtf1 game}", "not plain text"),
        ('title = "東京の夜"\nabout = "'.encode() + b'\xe9"', "line 2: .* UTF-8"),
        ('title = "é"\n'.encode() + 'about = "Głęboka"'.encode("cp1250"), "line 2: .* UTF-8"),
        ('title = "é"\nabout = "'.encode() + b'\xe9"', "line 2: .* UTF-8"),
        (CLEAN.encode("utf-16")[:-1], "UTF-8"),
        ('game = "dtyb"\r\rtitle = "Café"'.encode("mac_roman"), "line 3: .* UTF-8"),
    ],
    ids=[
        "empty",
        "huge",
        "rich text",
        "a stray byte",
        "half converted",
        "mixed encodings",
        "cut short",
        "from an old Mac",
    ],
)
def test_a_file_that_is_not_a_packs_text_is_refused(saved, content, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_pack(saved(content), HangoverPack)


@pytest.mark.parametrize(
    ("title", "code_page"),
    [("Işık", "cp1254"), ("Café", "cp1252"), ("Похмелье", "cp1251"), ("ソ連の暗号表", "cp932")],
)
def test_a_code_page_is_never_guessed(saved, tmp_path, title, code_page):
    path = saved(f'game = "dtyb"\r\ntitle = "{title}"'.encode(code_page))
    with pytest.raises(InvalidInput, match=r"ours\.toml, line 2: .*not .*Unicode.*Save As.*UTF-8"):
        Session.create(tmp_path / "story.coldopen", "dtyb", ["A", "B"], pack=path)
    assert read_any_pack(saved(path.read_bytes().decode(code_page))).title == title


@pytest.mark.parametrize("name", ["workshop.toml", "saved-mission.toml"])
def test_a_pack_that_the_first_release_wrote_opens_whole(name):
    written = tomllib.loads((RELEASED / name).read_text("utf-8"))
    pack = read_any_pack(RELEASED / name)
    assert {"game": pack.GAME, **pack.model_dump(mode="json", exclude_unset=True)} == written


def test_so_do_the_unfinished_words_beside_it():
    draft = PackDraft.open(RELEASED / "workshop.toml", GAMES["hangover"])
    assert draft.board().section("top").cards[0].values["title"] == "x" * 61


@pytest.mark.parametrize(
    ("plan", "place"),
    [
        ('[objectives]\ngoal = "A"', "“objectives”"),
        ('[objectives]\ngoal = "A"\n[objectives]\ngoal = "B"', "line 3"),
        ('[objectives]\ngoal = "A"\n[[objectives]]\ngoal = "B"', "line 3"),
        ('[[objectives]]\ngoal = "A"\n[objectives]\ngoal = "B"', "line 5"),
        ('[[objectives]\ngoal = "A"', "line 3"),
        ('objectives = ["A", "B"]', "“objectives”, entry 1"),
    ],
)
def test_a_repeated_heading_needs_two_brackets(saved, plan, place):
    with pytest.raises(InvalidInput) as refusal:
        describe_pack(saved(f'game = "dtyb"\ntitle = "T"\n{plan}'))
    assert f"{place}: start each entry with the line [[objectives]]" in str(refusal.value)


def test_dots_digits_and_commas_in_text_are_not_held_to_the_limits_on_syntax(saved):
    words = "a." * 50 + " " + "9" * 300
    pack = f'game = "dtyb"\ntitle = "T" # {words}{"," * 20_000}\nabout = """\\""\n{words}"""'
    assert describe_pack(saved(pack))[2] == f'about: ""\n    {words}'


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "gone.toml", tmp_path):
        with pytest.raises(InvalidInput, match=re.escape(path.name)):
            describe_pack(path)


def test_a_packs_text_cannot_carry_control_characters(saved):
    pack = read_pack(saved(CLEAN.replace("Annual Leave", "\\u0002t1\\u0003")), HangoverPack)
    assert pack.title == "\ufffdt1\ufffd"


@pytest.mark.parametrize(
    "path", [p for game in GAMES.values() for p in game.packs], ids=lambda p: p.stem
)
def test_every_pack_that_we_ship_survives_being_written_and_read(path, tmp_path):
    model = GAMES[path.parent.name].rules.pack_type
    write_pack(tmp_path / "copy.toml", read_pack(path, model))
    assert read_pack(tmp_path / "copy.toml", model) == read_pack(path, model)


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken.toml").mkdir()
    with pytest.raises(InvalidInput, match=r"taken\.toml"):
        write_pack(tmp_path / "taken.toml", read_pack(STOCK, HangoverPack))
    assert [path.name for path in tmp_path.iterdir()] == ["taken.toml"]


def test_check_prints_what_was_read(saved):
    lines = [line.strip() for line in describe_pack(saved(SAVED_AS["UTF-16"]))]
    assert lines[:2] == ["A pack for The Hangover", "title: Annual Leave"]
    assert {"twist: 8", "4: Zürich’s café in February"} <= set(lines)
    with pytest.raises(InvalidInput, match="“hangover” or “dtyb”"):
        describe_pack(saved('game = "agent-down"'))


def test_a_story_uses_the_groups_pack_and_keeps_its_own_copy(saved, tmp_path):
    pack, path = saved(CLEAN.replace("twist = 8", "twist = 11")), tmp_path / "story.coldopen"
    Session.create(path, "hangover", ["A", "B"], pack=pack).close()
    pack.unlink()
    with Session.open(path) as story:
        assert story.view(None).prices["twist"] == 11
