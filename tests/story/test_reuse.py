"""What is kept from one step to the next never shows, and is never out of date."""

import json
import re
from contextlib import closing
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import pytest
from pydantic import JsonValue

from coldopen import IllegalMove
from coldopen.bots import random_move, random_values
from coldopen.demo import play_out
from coldopen.engine.model import Frozen
from coldopen.engine.views import Panel
from coldopen.errors import SaveFailed
from coldopen.games import GAMES
from coldopen.games.dtyb import figures
from coldopen.journal.filling import Filler
from coldopen.journal.scenes import scene_id
from coldopen.story import whos_who
from coldopen.words import EVERYONE, STRUCK, may_know, name_of, only, quote
from tests.contract.games import viewers
from tests.service.hands import type_in


def read_afresh(story, who, model):
    """The model as JSON, filled in straight from the tables, with nothing remembered."""
    state = story.state_at(story.step)

    def words(reference):
        text = int(reference[2])
        if reference[1] == "s":
            text = state.cast.name(state.cast.seats[text])
        body, audience, *_ = story.texts.get(text)
        known = may_know(who, audience) or text in state.disclosed
        return json.dumps((STRUCK if body is None else body) if known else "[secret]")[1:-1]

    return json.loads(re.sub(r"\\u0002([st])([0-9]+)\\u0003", words, model.model_dump_json()))


def meddle(story, rng):
    """Something that changes what a phrase says, or takes a move back."""
    text, _ = rng.choice(story.texts.typed())
    match rng.randrange(12):
        case 0 | 1:
            story.texts.revise(text, f"Reworded {rng.random()}")
        case 2 if text not in story.steps.people():
            story.strike(text)
        case 3 if not story.undo_blocked:
            story.undo()
        case 4:
            offer = rng.choice([o for o in story.offers(None) if o.id in ("rename", "hand_over")])
            story.play(None, offer.id, random_values(offer, rng) | {"name": f"N{rng.random()}"})


@pytest.mark.parametrize("game", GAMES)
def test_a_kept_reader_reads_what_a_new_one_would(new_story, game, thorough):
    story, rng = new_story(game, GAMES[game].usual_players), Random(game)
    for _ in range(1000 if thorough else 100):
        before, stored = story.state, story.state.model_dump_json()
        move = random_move(story, rng)
        story.play(move.seat, move.offer_id, move.values)
        assert before.model_dump_json() == stored, "A move changed what its draft shares."
        if story.finished:
            break
        meddle(story, rng)
        state = story.state_at(story.step)
        for who in (None, rng.choice(viewers(story))):
            view = read_afresh(story, who, story.rules.view(state, who))
            assert story.view(who).model_dump(mode="json", exclude={"panels"}) == {
                name: value for name, value in view.items() if name != "panels"
            }
            assert [list(p.lines) for p in story.view(who).panels] == [
                panel["lines"] for panel in view["panels"]
            ]
            assert [o.model_dump(mode="json") | {"token": ""} for o in story.offers(who)] == [
                read_afresh(story, who, offer) for offer in story.rules.offers_to(state, [who])[who]
            ]


def test_kept_figures_and_the_poster_are_those_that_would_be_made_afresh(new_story, monkeypatch):
    story, rng = new_story("dtyb", 3), Random(5)
    for _ in range(60):
        move = random_move(story, rng)
        story.play(move.seat, move.offer_id, move.values)
        if story.finished:
            break
        meddle(story, rng)
        kept = story.whos_who()
        found = kept.phrases, kept.poster
        with monkeypatch.context() as afresh, closing(story.copy()) as copy:
            for module, name in ((figures, "_agent"), (whos_who, "_with_note")):
                afresh.setattr(module, name, getattr(module, name).__wrapped__)
            made = copy.whos_who().phrases
        played = (one for one in made.values() if one.seat is not None)
        assert found == (made, [one.drawn for one in (made[kept.home.key], *played)])
    assert story.step > 20


def test_the_scenes_that_a_rewind_cut_off_are_forgotten(new_story):
    story = new_story("agent-down", 3)

    def check():
        opened = [(scene.step, scene.id) for scene in story.journal(None).scenes()]
        assert [(at, scene_id(*key)) for at, *key in story.steps.openings(story.step)] == opened
        return opened

    play_out(story, Random(1), steps=20)
    first = check()
    story.rewind(2)
    assert len(check()) < len(first)
    play_out(story, Random(1), steps=20)
    assert check() != first


def test_a_secret_is_read_once_it_is_disclosed_and_not_before(new_story):
    story = new_story("dtyb", 2)
    secret = story.texts.add("The mole", only(0))
    panel, hidden = Panel(title=quote(secret)), story.state
    assert story.reader(0).model(panel).title == "The mole"
    assert story.reader(1, secrets=True).model(panel).title == "The mole"
    assert story.reader(1).model(panel).title == "[secret]"
    story.state = hidden.model_copy(update={"disclosed": [secret]})
    assert story.reader(1).model(panel).title == "The mole"
    story.state = hidden
    assert story.reader(1).model(panel).title == "[secret]"


def test_words_that_were_never_saved_are_forgotten_with_their_id(new_story):
    story = new_story("agent-down", 3)
    reader = story.reader(None)

    def fail_to_save():
        with story.file.transaction():
            assert reader.text(story.texts.add("Lost", EVERYONE)) == "Lost"
            raise SaveFailed("The disk is full.")

    with pytest.raises(SaveFailed):
        fail_to_save()
    assert reader.text(story.texts.add("Private", only(1))) == "[secret]"


def test_typing_a_draft_or_making_a_move_does_not_start_a_reader_afresh(new_story):
    story = new_story("agent-down", 3)
    rename = story.offers(None)[0]
    for typed in ("A", "Ab"):
        type_in(story, "box", typed)
    story.play(0, "fall")
    assert story.offers(None)[0] is rename
    with pytest.raises(IllegalMove):
        story.play(None, rename.id, {"seat": "0", "name": ""})
    assert story.offers(None)[0] == rename


class Pair(NamedTuple):
    number: int
    words: str


@dataclass(frozen=True)
class Box:
    pair: Pair


class Shapes(Frozen):
    box: Box
    some: frozenset[str]
    rows: tuple[tuple[str, ...], ...]
    data: dict[str, JsonValue]


def test_every_shape_that_a_view_can_have_is_filled_and_kept():
    def shapes(words):
        data = {"a": [{"b": words}]}
        return Shapes(box=Box(Pair(1, words)), some={words, "b"}, rows=((words,),), data=data)

    filled = Filler(lambda _: "Alfa").model(shapes(name_of(0)))
    assert filled == shapes("Alfa")
    assert (filled.box.pair.words, type(filled.some)) == ("Alfa", frozenset)


class Nest(Frozen):
    words: dict[str, list[tuple[int, Panel | None]]]


def test_a_model_is_filled_at_any_depth_and_forgotten_with_its_original():
    filler = Filler(lambda phrase: phrase.strip("\x02\x03"))
    for seat in range(100):  # each is likely to take the place in memory of the one before
        nest = Nest(words={name_of(seat): [(1, None), (2, Panel(title=name_of(seat)))]})
        assert filler.model(nest).words == {f"s{seat}": [(1, None), (2, Panel(title=f"s{seat}"))]}
        del nest
    assert not filler._copies
    assert not filler._seen
