"""Events are stored as data, and every one has words."""

import ast
import json
from pathlib import Path
from random import Random

import pytest

import coldopen.games
from coldopen.demo import play_out
from coldopen.engine.events import load_events
from coldopen.games import GAMES
from coldopen.story.record import Record
from tests.saves.structures import arguments_of

EMITTERS = {"say": (), "narrate": (), "conclude": (), "tell": (), "open_scene": ()}
EMITTERS |= {"show": ("cards",), "pay": ("chips",)}
"""Each method of a Context, with the arguments that it adds."""
NOT_ARGUMENTS = {"to", "reveals", "chapter", "subtitle"}


def calls(game):
    for path in (Path(coldopen.games.__file__).parent / game.package).rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            method = getattr(call, "func", None)
            if getattr(method, "attr", "") in EMITTERS and ast.unparse(method.value).endswith(
                "game"
            ):
                given = {word.arg for word in call.keywords} - NOT_ARGUMENTS
                first = call.args[0]
                for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else [first]:
                    if not isinstance(key, ast.Name | ast.Attribute | ast.Subscript | ast.Call):
                        yield ast.literal_eval(key), given | set(EMITTERS[method.attr])


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_each_key_in_the_rules_has_a_sentence_that_takes_its_arguments(game):
    """Read from the source, since play seldom meets the rare ones."""
    found = list(calls(game))
    assert len(found) > 15
    for key, given in found:
        sentence = game.rules.sentences[key]
        needed = arguments_of(sentence)
        assert needed == given if callable(sentence) else needed <= given, key


@pytest.mark.parametrize("game", GAMES)
def test_no_sentence_is_stored_so_a_new_wording_reaches_a_finished_story(
    new_story, game, monkeypatch
):
    story = new_story(game, 3)
    play_out(story, Random(1), steps=40)
    stored = [e for (row,) in story.file.rows("SELECT events FROM steps") for e in json.loads(row)]
    assert not [event for event in stored if event["line"] or event.get("heading")]
    told = story.journal(None, secrets=True).scenes()
    with Record.read(story.path) as again:
        assert again.journal(None, secrets=True).scenes() == told
    monkeypatch.setitem(story.rules.sentences, stored[0]["key"], "Reworded")
    with Record.read(story.path) as again:
        assert again.journal(None).scenes()[0].heading == "Reworded"


@pytest.mark.parametrize(
    ("key", "args"),
    [("no_such_key", {}), ("deals", {}), ("wraps_up", {"phase": 9}), ("wraps_up", {"phase": "x"})],
)
def test_an_event_that_does_not_fit_its_sentence_is_refused_as_damage(key, args):
    stored = json.dumps([{"kind": "ruled", "audience": "everyone", "key": key, "args": args}])
    with pytest.raises(ValueError, match="does not fit"):
        load_events(stored, GAMES["hangover"].rules.sentences)
