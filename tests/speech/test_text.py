"""What is kept of the recogniser's text."""

from unittest.mock import MagicMock

import pytest

from coldopen.speech.cleaning import clean, repeats, without_ums
from coldopen.speech.clips import Context
from coldopen.speech.recogniser import Recogniser
from coldopen.speech.sound import Speech, frames_in
from coldopen.words import GUESS

NAMES = ("Ada", "Bram", "Cleo Voss", "Dmitri")
LINE = "The courier never reached the bridge."


def cleaned(voiced_seconds, text):
    voiced = ("1" * frames_in(voiced_seconds)).ljust(frames_in(10), "0")
    return clean(text, Speech(b"", voiced), NAMES)


@pytest.mark.parametrize(
    "invented",
    [
        "(water splashing)",
        "[BLANK_AUDIO]",
        "*door slams*",
        "♪ ♪",
        "...",
        "(upbeat music",
        "Thank you.",
        "Thanks for watching!",
        "you",
        "Sous-titres réalisés par la communauté d'Amara.org",
        "ご視聴ありがとうございました",
        LINE,
        "the bridge.",
        "Ada, Bram, Cleo Voss, Dmitri.",
    ],
)
def test_what_it_makes_of_a_quiet_moment_is_dropped(invented):
    assert cleaned(1.3, f" {LINE} {invented}") == LINE


@pytest.mark.parametrize("invented", ["Thank you.", "Ada, Bram, Cleo Voss.", LINE, "(coughs)"])
def test_what_it_makes_of_a_cough_is_dropped(invented):
    assert cleaned(0.2, invented) == ""


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        (0.5, "Thank you."),
        (0.3, "No."),
        (0.5, "Dmitri!"),
        (2, "Ada, Bram, Cleo Voss."),
        (1.2, "No, no, no, no!"),
        (5, f"{LINE} {LINE}"),
        (3, "-5 degrees, and Mr. Voss owes $3.50 or 2*3*4."),
        (2, "橋を渡った。誰もいない。"),
    ],
)
def test_the_same_words_are_kept_when_there_was_voice_to_hold_them(seconds, said):
    assert cleaned(seconds, f" {said}") == said


def test_a_loop_is_said_once():
    assert cleaned(2.5, f" {LINE}" * 2) == LINE
    assert cleaned(2.5, f" {LINE}" * 9) == LINE
    assert cleaned(1.5, " He ran" + " and ran" * 30) == "He ran and ran"


def test_the_dashes_of_subtitles_are_dropped():
    assert (
        cleaned(3, " - Is it far? - Not - I think - today.") == "Is it far? Not - I think - today."
    )


def test_ums_go_and_words_like_them_stay():
    assert without_ums(" Um, uh, she, um, ran. Uh... so? Um.").split() == ["She,", "ran.", "So?"]
    assert without_ums(kept := "Uh-oh, Uma's umbrella, a drum. Uh-huh, Umm Qasr.") == kept
    assert without_ums("Uh I ran, um. He fell, uh...") == "I ran. He fell..."


def test_repeats_are_noticed():
    assert all(map(repeats, [LINE * 2, "ten of clubs ten of clubs", "go go go go"]))
    assert not any(map(repeats, [LINE, "", "Yes.", "five five", "to be or not to be"]))


@pytest.mark.parametrize(
    ("seconds", "answers", "kept"),
    [
        (3, ["Sure.", LINE], LINE),
        (3, ["Ask Siobhan.", "Ask Shivon."], "Ask Siobhan."),
        (3, [LINE], LINE),
        (0.7, ["No."], "No."),
        (3, ["(laughs)", LINE], LINE),
        (3, ["(music)", "Thank you."], ""),
        (3, ["(music)", f"Thank you.{GUESS}"], ""),
        (3, ["Ask Siobhan.", f"Ask your boy.{GUESS}"], "Ask Siobhan."),
        (3, ["(laughs)", "我们明天去北京。"], "我们明天去北京。"),
        (3, ["(music)", "감사합니다."], ""),
    ],
)
def test_a_clip_with_too_few_words_for_its_voice_is_heard_again_with_no_prompt(
    monkeypatch, seconds, answers, kept
):
    child = MagicMock()
    child.receive.side_effect = [
        [{"text": text.removesuffix(GUESS), "sureness": GUESS not in text}] for text in answers
    ]
    monkeypatch.setattr("coldopen.speech.recogniser.Child", lambda *_, **__: child)
    speech = Speech(b"", "1" * frames_in(seconds))
    assert Recogniser("a model").transcribe(speech, Context("")) == kept
    asked = [call.args[0]["prompted"] for call in child.send.call_args_list]
    assert asked == [True, False][: len(answers)]


@pytest.mark.parametrize(
    ("prompted", "unprompted", "kept"),
    [("Yes.", "Yes.", f"{LINE} Yes."), ("Yes.", LINE * 2, LINE * 2), ("", "", "")],
)
def test_a_clip_that_still_has_too_few_words_is_heard_in_parts(
    monkeypatch, prompted, unprompted, kept
):
    first, second = "1" * frames_in(3) + "0" * 8, "0" * 8 + "1" * frames_in(2)
    whole = {True: prompted, False: unprompted}

    def call(_, speech, context, prompted=True):
        return {first: LINE, second: "Yes."}.get(speech.voiced, whole[prompted])

    monkeypatch.setattr(Recogniser, "__init__", lambda _: None)
    monkeypatch.setattr(Recogniser, "_call", call)
    assert Recogniser().transcribe(Speech(b"", first + second), None) == kept


@pytest.mark.parametrize(("voiced", "quiet_first"), [("11", True), ("01", False)])
def test_a_clip_that_begins_in_mid_word_is_heard_after_a_silence(monkeypatch, voiced, quiet_first):
    child = MagicMock(**{"receive.return_value": [{"text": "", "sureness": 1}]})
    monkeypatch.setattr("coldopen.speech.recogniser.Child", lambda *_, **__: child)
    Recogniser("a model").transcribe(Speech(b"sound", voiced), Context(""))
    sent = child.send.call_args.args[1]
    assert (sent.lstrip(b"\0"), len(sent) > 4000) == (b"sound", quiet_first)
