"""What is kept of the recogniser's text, and whose it is."""

import pytest

from coldopen.speech import packing
from coldopen.speech.cleaning import Segment, clean, repeats
from coldopen.speech.jobs import recognise
from coldopen.speech.sound import BYTES_A_SECOND, Speech, frames_in

NAMES = ("Ada", "Bram", "Cleo Voss", "Dmitri")
LINE = "The courier never reached the bridge."


def cleaned(voiced_seconds, *segments):
    voiced = ("1" * frames_in(voiced_seconds)).ljust(frames_in(10), "0")
    return clean([Segment(*each) for each in segments], Speech(b"", voiced), NAMES)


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
    assert cleaned(2.5, (0, 2.5, f" {LINE}"), (2.5, 3, f" {invented}")) == LINE


@pytest.mark.parametrize("invented", ["Thank you.", "Ada, Bram, Cleo Voss.", LINE, "(coughs)"])
def test_what_it_makes_of_a_cough_is_dropped(invented):
    assert cleaned(0.2, (0, 1, invented)) == ""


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
    assert cleaned(seconds, (0, seconds, f" {said}")) == said


def test_a_loop_inside_one_segment_is_said_once():
    assert cleaned(2.5, (0, 3, f" {LINE}" * 2)) == LINE
    assert cleaned(2.5, (0, 3, f" {LINE}" * 9)) == LINE
    assert cleaned(1.5, (0, 2, " He ran" + " and ran" * 30)) == "He ran and ran"


def test_repeats_are_noticed():
    assert all(map(repeats, [LINE * 2, "ten of clubs ten of clubs", "go go go go"]))
    assert not any(map(repeats, [LINE, "", "Yes.", "five five", "to be or not to be"]))


@pytest.fixture
def whisper_model(model):
    context = recognise._load(str(model))
    yield context
    recognise.whisper.whisper_free(context)


def test_the_prompt_has_each_name_once_and_nothing_unprintable(whisper_model):
    names = ["Ada", " Bram\n\0Voss", "Ada", "", "\udc80"]
    assert recognise.prompt_of(whisper_model, names) == "Ada, Bram Voss."
    assert recognise.prompt_of(whisper_model, []) == ""


def test_the_prompt_is_full_at_223_tokens_and_keeps_the_first_names(whisper_model):
    """Whisper has one token for each number here and for each mark, and two for a Georgian letter
    at the least, where UTF-8 has three bytes."""
    numbers = [str(number) for number in range(100)] + list("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    assert recognise.prompt_of(whisper_model, numbers) == ", ".join(numbers[:111]) + "."
    georgian = [f"გიორგი{letter}" for letter in "აბგდევზთიკლმნოპჟრსტუ"]
    prompt = recognise.prompt_of(whisper_model, [*georgian, "M"])
    assert prompt.startswith(", ".join(georgian[:8]))
    assert prompt.endswith(", M.")
    assert prompt.count(",") <= 223 // (2 * 7 + 1)


@pytest.mark.parametrize(
    ("spans", "owned"),
    [
        ([(0, 2), (3.5, 5.5), (7, 9), (10.5, 12.5)], [1, 1, 1, 1]),
        ([(0, 1), (1, 3.5), (3.5, 7), (7, 10), (10, 14)], [2, 1, 1, 1]),
        ([(0, 3.9), (3.9, 7.3), (7.3, 8.9), (8.9, 9), (10.5, 12.5)], [1, 1, 2, 1]),
        ([(0, 4.2), (4.2, 5.5), (7, 9), (10.5, 12.5)], [None, None, 1, 1]),  # it took a word
        ([(0, 5.5), (7, 9), (10.5, 12.5)], [None, None, 1, 1]),  # one runs across two
        ([(0, 2), (7, 9), (10.5, 12.5)], [None, None, None, 1]),  # one was passed over
        ([(0, 2), (2.2, 3.2), (3.5, 5.5), (7, 9), (10.5, 12.5)], [None, None, 1, 1]),  # in a gap
        ([], [None] * 4),
    ],
)
def test_packed_clips_get_only_words_that_are_surely_theirs(spans, owned):
    sounds = [bytes(2 * BYTES_A_SECOND)] * 4
    assert len(packing.pack(sounds)) == 12.5 * BYTES_A_SECOND
    shares = packing.unpack(sounds, [Segment(*span, "words") for span in spans])
    assert [share and len(share) for share in shares] == owned
    assert all(-0.5 <= share[0].start < 0.5 for share in shares if share)
