"""Right-to-left words are fenced in for people to read, and for nobody else."""

import json
import sys
import unicodedata
from random import Random

import pytest

from coldopen import IllegalMove, Session
from coldopen.games import GAMES
from coldopen.words import fill, isolated, name_of, quote
from tests.contract.games import knowledge
from tests.remote.rig import Rig
from tests.right_to_left import (
    BACKWARDS,
    MARKS,
    NAMES,
    SAMPLED_GAMES,
    WORDS,
    lefts,
    moves,
    scrambled,
    strings,
)


def filled(phrase, words):
    return fill(phrase, lambda _: words, lambda _: words)


@pytest.mark.parametrize(
    "phrase",
    [
        "{} deals.",
        "{} to act: call 2, raise to 8 or fold",
        "{} · 10♥",
        "Then {} 12, {} 8",
        "{}, {}",
    ],
)
@pytest.mark.parametrize("name", NAMES[:3])
def test_a_name_keeps_its_place_in_a_sentence(qapp, phrase, name):
    assert scrambled(phrase.format(name, name))
    assert not scrambled(filled(phrase.format(name_of(0), name_of(1)), name))


def test_a_quotation_keeps_its_own_full_stop(qapp):
    said = filled(f"Says {quote(1)} twice", "לא!")
    assert (places := lefts(said, map(said.index, "S!אלt"))) == sorted(places)


def test_nothing_that_can_be_typed_or_pasted_moves_the_words_round_it(qapp):
    rng, keys = Random(1), "אب٣a1 .(\n\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    for _ in range(300):
        words = "".join(rng.choices(keys, k=rng.randint(1, 8)))
        lines = filled(f"{quote(1)} X7, {quote(1)}; 8Y?", words).split("\n")
        for line in lines:
            ours = [at for at, character in enumerate(line) if character in "X7,;8Y?"]
            assert (places := lefts(line, ours)) == sorted(places), ascii(words)


def test_every_right_to_left_character_is_isolated_and_other_text_is_left_alone():
    every = map(chr, range(sys.maxunicode // 8))  # which takes in the planes that have any
    backwards = [c for c in every if unicodedata.bidirectional(c) in ("R", "AL")]
    assert len(backwards) > 2000
    assert [c for c in backwards if isolated(c) == c] == []
    for text in ("", "Zoë", "Дана", "花子 “1”", "🕵️"):
        assert isolated(text) == text


def test_a_phrase_that_is_only_a_reference_is_the_words_as_typed(new_story):
    story = new_story("agent-down", NAMES[:3])
    view = story.view(None)
    assert [seat.name for seat in view.seats] == story.players == NAMES[:3]
    assert view.cue.startswith(isolated(NAMES[0]))
    phrase = f'\\"{name_of(0)}'
    read = story.reader(None).model(view.model_copy(update={"cue": phrase}))
    assert read.cue == '\\"' + isolated(NAMES[0])


def table(new_story, game):
    names = NAMES[: GAMES[game].usual_players]
    return new_story(game, names, options=knowledge(game).OPTIONS[-1])


@pytest.mark.parametrize("game", SAMPLED_GAMES)
def test_scripts_read_no_marks(new_story, game, thorough, request):
    (story := table(new_story, game)).close()
    session, read = Session.open(story.path), set()
    request.addfinalizer(session.close)
    story = session._story
    for move in moves(story, thorough):
        if thorough or story.step % 5 == 0:
            seat = move[0]
            for model in (session.view(seat), session.preview(*move), *session.offers(seat)):
                read |= set(strings(model.model_dump()))
            with pytest.raises(IllegalMove) as refusal:
                session.play(0, "dance")
            read.add(str(refusal.value))
        session.play(*move)
    assert len(list(filter(BACKWARDS.search, read))) > 5
    assert list(filter(MARKS.search, read)) == []


def boxed(story):
    """All that may be put in a box, and so come back as typed words."""
    for seat in (*story.state.seats, None):
        for offer in story.offers(seat):
            yield from (wanted.default for wanted in offer.inputs if wanted.kind == "words")
            yield from strings(story.preview(seat, offer.id).suggested)


@pytest.mark.parametrize("game", GAMES)
def test_phones_get_sentences_in_order_and_no_mark_reaches_a_box_or_the_file(
    qapp, new_story, tmp_path, game, thorough
):
    rig = Rig(table(new_story, game), tmp_path)
    story, phone, kept = rig.story, rig.seat(0), []
    for move in moves(story, thorough):
        rig.laptop.play(*move)
        if thorough or story.step % 10 == 0:
            kept += boxed(story)
    sent = {text for raw in phone.raw for text in strings(json.loads(raw))}
    assert len(list(filter(MARKS.search, sent))) > 5
    assert list(filter(scrambled, sent)) == []
    board, pack = rig.laptop.boards.of(0), story.own_pack(0)
    kept += [edit.text for edit in board.writes()] if board else []
    kept += strings([pack and pack.model_dump(), [each.data for each in story.carry_overs()]])
    kept += [body for _, body in story.texts.typed()]
    assert list(filter(MARKS.search, kept)) == []


def test_a_views_words_isolate_themselves_in_a_sentence_and_an_offers_never_do(new_story):
    """An offer's words may go back in a box, where a mark would be stored."""
    story = new_story("dtyb", [NAMES[0], "Bo"], pack=GAMES["dtyb"].packs[-1])
    story.play(1, "enlist")
    story.play(0, "threat", {"threat": WORDS[0]})
    name = story.view(None).seats[0].name
    assert name == NAMES[0]
    assert f"{name}: 12 chips" == isolated(NAMES[0]) + ": 12 chips" != NAMES[0] + ": 12 chips"
    (offer,) = (offer for offer in story.offers(None) if offer.id == "reword_threat")
    assert f"{offer.inputs[0].default}!" == WORDS[0] + "!"
