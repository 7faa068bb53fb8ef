"""Typed text on its way in, and telling a new wording from a new telling."""

from itertools import combinations
from random import Random

import pytest
from coldopen.words.rewording import reworded

from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from tests.service.hands import draft_in, type_in

BREAKS = ["\r\n", *(c for c in map(chr, range(0x3000)) if len(f"a{c}b".splitlines()) == 2)]


@pytest.mark.parametrize("line_break", BREAKS, ids=ascii)
def test_any_kind_of_line_break_stays_a_break(new_story, tmp_path, line_break):
    escaped = "".join(f"\\u{ord(c):04x}" for c in line_break)
    pack = tmp_path / "pack.toml"
    pack.write_text(f'game = "dtyb"\ntitle = "T"\nthreat = "safe{escaped}is"\n')
    story = new_story("dtyb", [f"Ann{line_break}Lee", "Bo"], pack=pack)
    story.narrate(0, f"safe{line_break}is")
    type_in(story, "box", f"safe{line_break}is")
    story.entries.name_scene(story.entries.open_scene(), f"safe{line_break}is")
    (scene,) = story.journal(None).scenes()
    assert passages([scene])[0].text == draft_in(story, "box") == "safe\nis"
    assert story.view(None).threat == "safe\nis"
    assert (story.players[0], scene.name) == ("Ann Lee", "safe is"), "a name is one line"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("M", "M"),
        ("A gaot", "A goat"),
        ("Zebdee", "zebedee"),
        ("A goat", "A goat in a dinner jacket eats the microfilm, and then the ambassador’s hat."),
        ("He hides the key. She burns the map.", "She burns the map. He hides the key."),
        ("金庫は空っぽだった。誰かが先に来ていた。", "金庫は空だった。誰かが先に来ていた。"),
        (
            "The dog was left on the night train to Riga. Nobody had bought it a ticket or a meal.",
            "It snows for a week, so we all stay indoors. The dog was left on the night train.",
        ),
    ],
)
def test_mended_cut_or_extended_words_are_a_rewording(before, after):
    assert reworded(before, after)
    assert reworded(after, before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        ("M", "Mia says so"),
        ("A cat", "A dog"),
        ("The bar is on fire", "The car is stolen"),
    ],
)
def test_words_that_were_typed_over_are_not(before, after):
    assert not reworded(before, after)


def prose():
    text = "\n".join(pack.read_text(encoding="utf-8") for pack in GAMES["dtyb"].packs)
    return sorted({line.split('"')[1] for line in text.splitlines() if line.count('"') == 2})


def test_among_the_missions_lines_none_rewords_another_and_each_survives_typos():
    lines, rng = [line for line in prose() if len(line) > 15], Random(1)
    assert len(lines) > 40
    pairs = combinations(sorted(map(str.lower, lines), key=len), 2)
    apart = [(shorter, longer) for shorter, longer in pairs if shorter not in longer]
    assert [pair for pair in apart if reworded(*pair)] == []
    for line in lines:
        letters = list(line)
        for _ in range(1 + len(line) // 40):
            letters[rng.randrange(len(letters))] = "#"
        assert reworded("".join(letters), line)
