"""A pack that is not Unicode is read as well as can be, and said to be a guess."""

import subprocess
import sys

import pytest

from coldopen import Session
from coldopen.engine.packs import open_pack
from coldopen.games import GAMES
from coldopen.games.dtyb.mission import Mission
from coldopen.pack_check import describe_pack

OTHERS = [
    ("Głęboka", "cp1250", "Windows-1250"),
    ("Łódź nocą", "cp1250", "Windows-1250"),
    ("Příliš žluťoučký kůň", "cp1250", "Windows-1250"),
    ("Похмелье", "cp1251", "Windows-1251"),
    ("Ο κατάσκοπος", "cp1253", "Windows-1253"),
    ("Güneş doğmadan önce", "cp1254", "Windows-1254"),
    ("המרגל הגיע בלילה", "cp1255", "Windows-1255"),
    ("وصل الجاسوس إلى طنجة", "cp1256", "Windows-1256"),
    ("東京", "cp932", "Shift-JIS"),
    ("二日酔い", "cp932", "Shift-JIS"),
    ("ソ連の暗号表", "cp932", "Shift-JIS"),  # ソ and 表 end in the byte of a backslash
    ("间谍在夜里到达", "gbk", "GBK"),
    ("間諜在夜裡到達", "cp950", "Big5"),
    ("서울의 밤", "cp949", "Windows-949"),
]
WESTERN = [
    *("Zürich’s café", "Tromsø, Genève, São Paulo, Málaga, Ærø", "Però è così", "Alþingi"),
    *("«\xa0Déjà vu\xa0»", "„Gruß“", "¿Él? ¡Sí!", "£5, €6, ½ m³ at 20°C", "Operações", "Õhtu"),
    *("Ninh Bình", "Škoda™", "Müller–Lefèvre", "“É…” nº 1", "Col·lecció", "Œuvre"),
]


@pytest.fixture
def mission(tmp_path):
    def save(title, encoding, more=""):
        path = tmp_path / "ours.toml"
        path.write_bytes(f'game = "dtyb"\ntitle = "{title}"\n{more}'.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(("title", "encoding", "name"), OTHERS)
def test_a_short_title_is_read_right_and_called_a_guess(mission, title, encoding, name):
    _, read, *_, warning = describe_pack(mission(title, encoding))
    assert read == f"title: {title}"
    assert all(part in warning for part in ("a guess", name, f"“{title.split()[0]}”"))


@pytest.mark.parametrize("title", WESTERN)
def test_western_text_stays_western(mission, title):
    read = open_pack(mission(title, "cp1252"), [Mission])
    assert read.pack.title == title
    assert "a guess: Western" in read.warning()


def test_one_word_among_much_english_is_enough(tmp_path):
    stock, path = GAMES["hangover"].packs[0].read_text("utf-8"), tmp_path / "ours.toml"
    path.write_bytes(stock.replace("Blackpool", "Głęboka").encode("cp1250"))
    assert "came out as “Głęboka”" in describe_pack(path)[-1]
    Session.create(tmp_path / "story.coldopen", "hangover", ["A", "B"], pack=path).close()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_is_no_guess(mission, encoding):
    assert "guess" not in "".join(describe_pack(mission("Głęboka", encoding)))


def test_the_table_is_shown_the_letters_of_a_secret_and_not_its_words(mission):
    read = open_pack(mission("Deep", "cp1250", '[[objectives]]\ngoal = "Głęboka"'), [Mission])
    assert "the letters “ę” and “ł”" in read.warning()
    assert "boka" not in read.warning()
    assert "“Głęboka”" in read.warning(secrets=True)


def test_the_detector_is_not_loaded_for_unicode(mission):
    script = (
        "import sys, pathlib, coldopen.pack_check as check\n"
        "check.describe_pack(pathlib.Path(sys.argv[1]))\n"
        "sys.exit('chardet' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, mission("Głęboka", "utf-8")], check=True)
