"""A quotation ends at a sentence."""

from random import Random

import pytest

from coldopen.words.sentences import opening

SENTENCES = [
    "Dr. Amari met Mr. J. Quill at No. 7 by 9 p.m. sharp. ",
    "“Is it 3.5 million?” she asked, e.g. in francs. ",
    "He said, “Run!” ",
    "Il a dit « non. » ",
    "彼は「逃げろ！」",
    "钥匙是假的。",
    "चाबी नकली है। ",
    "هل المفتاح مزيف؟ ",
    "چابی نقلی ہے۔ ",
    "Ключ поддельный. ",
    "Բանալին կե՞ղծ է։ ",
    "ቁልፉ የውሸት ነው። ",
    "သော့ကအတု။ ",
    "กุญแจเป็นของปลอม ",
    "¿Es falsa? ",
    "A line with no stop\n",
]


@pytest.mark.parametrize("sentence", SENTENCES)
def test_it_keeps_as_many_whole_sentences_as_fit(sentence):
    rng = Random(1)
    for most in (rng.randrange(60, 300) for _ in range(40)):
        whole = max(n for n in range(1, 99) if len((sentence * n).strip()) <= most)
        assert opening(sentence * 99, most) == " ".join((sentence * whole).split())


def test_a_first_sentence_may_run_over_and_one_that_runs_on_is_cut_between_letters():
    assert opening("word " * 24 + "end. Another one.", 100).endswith("end.")
    assert opening("word " * 99, 100) == "word " * 19 + "word…"
    assert opening("क्षि" * 99, 101) == "क्षि" * 25 + "…"
