"""Two edits of one text, checked against what each typist did and never against a diff."""

from itertools import count
from random import Random

import pytest

from coldopen.words import ENTRY_LIMIT
from coldopen.words.merge import _in_common, merged


@pytest.mark.parametrize(
    ("base", "theirs", "ours", "result"),
    [
        ("Before", "Before spoken", "Before after", "Before spoken after"),
        ("Bef", "Bef spoken", "Before", "Before spoken"),
        ("", "Spoken.", "And", "Spoken. And"),
        ("A door", "A red door", "A gate", "A red gate"),
        ("A door", "A gate", "A red door", "A red gate"),
        ("a b c", "a c", "a b", "a"),
        ("Sent.", "", "Sent. More", "More"),
        ("no", "", "no no", "no"),
        ("A xylophone", "", "A xylophone, too", ", too"),
        ("Tidied ", "Tidied", "Tidied up", "Tidied up"),
        ("One two", "One\ntwo", "One two three", "One\ntwo three"),
        ("A gaot ran", "A goat ran", "A goat ran off", "A goat ran off"),
        ("金庫は空だ", "金庫は空だった", "古い金庫は空だ", "古い金庫は空だった"),
        ("किताब", "किताब है", "किताबें", "किताबें है"),
    ],
)
def test_examples(base, theirs, ours, result):
    assert merged(base, theirs, ours) == result


def edited(words, rng, new):
    words = [word for word in words if rng.random() > 0.2]
    for _ in range(rng.randrange(4)):
        words.insert(rng.randint(0, len(words)), next(new))
    return words


def typed(words, rng):
    return "".join(word + rng.choice([" ", " ", "  ", "\n"]) for word in words)[
        : rng.choice([-1, None])
    ]


def test_what_either_added_stays_and_what_either_cut_goes_and_each_keeps_its_order(thorough):
    rng, new = Random(1), (f"w{n}" for n in count())
    for _ in range(100_000 if thorough else 2000):
        base = [next(new) for _ in range(rng.randrange(9))]
        theirs, ours = edited(base, rng, new), edited(base, rng, new)
        result = merged(*(typed(words, rng) for words in (base, theirs, ours))).split()
        for one, other in ((theirs, ours), (ours, theirs)):
            stay = [word for word in one if word in other or word not in base]
            assert [word for word in result if word in one] == stay
        assert set(result) <= {*theirs, *ours}


def test_an_edit_that_meets_no_other_is_kept_to_the_letter():
    rng = Random(2)
    for _ in range(1000):
        base, ours = ("".join(rng.choices("ab .\n金é’", k=rng.randrange(12))) for _ in "ab")
        assert merged(base, base, ours) == merged(base, ours, base) == ours
        assert merged(f"x ! {base}", f"y ! {base}", f"x ! {ours}").startswith("y !")
        assert merged(f"x {base}", f"y x {base}", f"x {ours}") == f"y x {ours}"


def test_it_finds_as_much_in_common_as_the_textbook_table():
    rng = Random(3)
    for _ in range(500):
        old, new = (rng.choices("abc", k=rng.randrange(14)) for _ in "ab")
        row = [0] * (len(new) + 1)
        for word in old:
            above, row = row, [0]
            for at, other in enumerate(new):
                row.append(above[at] + 1 if word == other else max(row[-1], above[at + 1]))
        pairs = sorted(_in_common(old, new))
        assert [old[was] for was, _ in pairs] == [new[now] for _, now in pairs]
        assert sorted({now for _, now in pairs}) == [now for _, now in pairs]
        assert len({was for was, _ in pairs}) == row[-1]


@pytest.mark.parametrize("word", ["a ", "!", "金"])
def test_a_whole_entry_of_one_word_is_not_doubled(word):
    base = word * (ENTRY_LIMIT // len(word))
    result = merged(base, f"x {base} y", f"z {base} w")
    assert result.split()[:2] + result.split()[-2:] == ["x", "z", "y", "w"]
    assert result.count(word.strip()) == base.count(word.strip())
