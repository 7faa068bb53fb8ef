"""What a search takes for the same letter."""

import unicodedata

import pytest

from coldopen.storage import library
from coldopen.words.search import folded

FINDS = {
    "ışık": "Işık",
    "ISIK": "ışık",
    "istanbul": "İSTANBUL",
    "lodz": "Łódź",
    "ŁÓDŹ": "lodz",
    "tromso": "TROMSØ",
    "dakovo": "Đakovo",
    "hamrun": "Ħamrun",
    "aero": "Ærø",
    "coeur": "Cœur",
    "strasse": "STRAẞE",
    "thingvellir": "Þingvellir",
    "ha noi": "Hà Nội",
    "seki": "Şəki",
    "οδος": "ΟΔΌΣ",
    "елка": "Ёлка",
    "замок": "за́мок",
    "ガス": "ｶﾞｽ",
    "mi6": "ＭＩ６",
    "שלום": "שָׁלוֹם",
    "احمد": "أَحْمَد",
    "hawai'i": "Hawaiʻi",
    '"m"': "“M”",
    "safe": "sa\xadfe",
}
MISSES = {
    "мои": "мой",
    "іхати": "їхати",
    "か": "が",
    "ハン": "パン",
    "하": "한",
    "कल": "काल",
    "ปา": "ป่า",
}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_word_is_found_as_a_plain_keyboard_types_it(form):
    for query, told in FINDS.items():
        assert folded(query) == folded(unicodedata.normalize(form, told))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_mark_that_makes_another_letter_is_kept(form):
    for query, told in MISSES.items():
        words = folded(unicodedata.normalize(form, told))
        assert folded(told) == words
        assert folded(query) not in words


def test_the_library_finds_them(new_story):
    story = new_story("agent-down")
    story.narrate(0, "Işık waits in Łódź.")
    story.close()
    assert folded("ışık waits in lodz") in library.searchable(library.describe(story.path))
