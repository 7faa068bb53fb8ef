"""The Hangover through the real widgets, and its table when the story is crowded."""

from itertools import combinations
from random import Random

from coldopen.bots import random_move
from coldopen.demo import play_out
from coldopen.journal.scenes import passages
from coldopen_ui.games.hangover.art import SlipArt
from coldopen_ui.games.table_drawing import TableDrawing
from tests.ui.controls import MOST, at_each_step, in_sight
from tests.ui.driver import CONTROL, Key
from tests.ui.layouts import ROOMS, laid_out, overlap, problems
from tests.ui.test_gestures import offering

SHORT = {"holiday_rounds": 2, "blackout_rounds": 2}


def reach(story, step, phase=0):
    rng = Random(1)
    while (story.state.stage.name, story.state.phase) != (step, phase):
        play_out(story, rng, story.step + 1)
    return story


def slips(canvas):
    """Each slip's number, with its place and whether its words are struck through."""
    return {
        int(key.split()[1]): (sprite.box, sprite.art.words[-1][0].struck)
        for key, sprite in canvas.sprites.items()
        if isinstance(sprite.art, SlipArt)
    }


def struck(app):
    return {number for number, (_, line) in slips(app.screen.table.canvas).items() if line}


def test_a_whole_game_by_clicks_on_the_table_and_one_key_for_each_bet(app):
    app.set_up("hangover", ["Mara", "<Q>"], {"holiday_rounds": 2})
    app.move_key("2")
    app.click_table("fact:holiday")
    app.click_table("entry:K")
    app.go_on()
    assert app.story.view(None).premise[0].text.startswith("A week of doing nothing")
    while not app.story.finished:
        view, step = app.story.view(None), app.story.step
        if view.step == "betting":
            app.move_key("1")
        elif view.step == "clues":
            app.type("Up a <i>tree</i>")
            app.key(Key.Key_Return, CONTROL)
        elif view.step == "telling" and view.left == view.players[view.speaker].budget:
            app.move_key("2")
        elif view.step in ("between", "dealing", "showdown"):
            app.click_table("board")
        else:
            app.move_key("0") if view.step == "telling" else app.go_on()
        assert app.story.step == step + 1, view.cue
    assert [scene.size for scene in app.story.view(None).timeline] == [2, 2, 2, 2, 1, 2]
    assert passages(app.story.journal(None).scenes())[0].text == "Up a <i>tree</i>"


def test_floods_are_bought_at_the_meter_and_kept_behind_the_curtain(app, new_story):
    app.open(reach(new_story("hangover", 2, options=SHORT), "betting"))
    app.click_table("flood:1")
    held = app.story.view(0).players[0].cards
    app.key(Key.Key_Escape)  # the curtain came down by itself, and the bar can bring it back
    app.make(0, "keep", {"cards": ["0", "2"]})
    assert app.story.view(0).players[0].cards == (held[0], held[2])
    named = " ".join(spot.name for spot in app.screen.table.canvas.spots)
    assert not any(card.name in named for card in held)


def test_an_element_is_typed_claimed_built_on_and_cancelled_on_its_card(app, new_story):
    app.open(
        reach(
            new_story("hangover", 2, options=SHORT | {"min_budget": 20, "pot_prices": False}),
            "telling",
        )
    )
    teller = app.story.view(None).speaker
    app.type("The Contessa")
    app.move_key("3")
    app.go_on()
    app.click_table("cast:1")
    assert [(c.name, c.line, c.owner) for c in app.story.view(None).characters] == [
        ("Stranger no. 1", "The Contessa", teller)
    ]
    app.move_key("1")
    app.type("She lands on the buffet.\n")
    app.click_table("look:element:1")
    app.click_table("answer:and")
    app.move_key("2")
    built = app.story.view(None).elements[3]
    assert (built.text, built.parents) == ("She lands on the buffet.", (1,))
    app.make(teller, "done")
    app.type("There is no ")
    app.click_table("look:element:1")
    app.move_key("9")
    assert struck(app) == {1, 3}
    app.click_table("look:element:2")
    app.click_table("weigh:falls")
    assert app.story.view(None).answer.extra == 2 * (3 + 1 + 2)
    app.type("Contessa.")
    app.move_key("1")
    assert (struck(app), app.screen.dispatcher.form) == ({1, 2, 3}, None)
    told = [passage.text for passage in passages(app.story.journal(None).scenes(last=1))]
    assert told[-3:] == ["The Contessa", "She lands on the buffet.", "There is no Contessa."]


def test_at_most_twelve_controls_are_in_sight_at_any_step(app, new_story, thorough):
    options = {"holiday_rounds": 2} | ({} if thorough else {"blackout_rounds": 2})
    most = at_each_step(app, new_story("hangover", 3, options=options))
    assert {step: names for step, names in most.items() if len(names) > MOST} == {}


def test_a_crowded_scene_keeps_the_slip_in_question_among_its_neighbours(themed, new_story):
    options = SHORT | {"min_budget": 20, "pot_prices": False}
    story = reach(new_story("hangover", 2, options=options | {"pot_prices": False}), "telling")
    for turn in range(2):
        seat = story.view(None).speaker
        for number in range(20):
            story.play(seat, "buy:detail", {"words": f"{number} " + "東京 word " * number**2})
        if not turn:
            story.play(seat, "done")
    story.undo()
    story.play(seat, "answer:and", {"element": "2"})
    table = TableDrawing(story.game, story.view(None))
    for room in ROOMS:
        shown = slips(laid_out(table, room)[0])
        assert {1, 2, 3} <= set(shown)
        assert not any(overlap(a, b) for (a, _), (b, _) in combinations(shown.values(), 2))
        assert not problems(table, room)


def test_nothing_overlaps_in_a_story_of_random_moves(themed, new_story, thorough):
    """Sensible bots seldom buy a scene, flood deeply or tie anything back."""
    for players in range(2, 11) if thorough else [3]:
        story, rng = new_story("hangover", players, options=SHORT), Random(players)
        while not story.finished:
            move = random_move(story, rng)
            story.play(move.seat, move.offer_id, move.values)
            table = TableDrawing(story.game, story.view(None))
            assert not problems(table, ROOMS[story.step % len(ROOMS)]), story.step


def test_the_narration_keeps_to_the_limit_with_a_recap_or_while_it_listens(app, new_story, mouth):
    app.open(offering(new_story("hangover", 3), "done"))
    assert "Previously…" in in_sight(app.window) and len(in_sight(app.window)) <= MOST
    app.press(app.button("Previously…"))
    assert len(in_sight(app.window)) <= MOST
    app.key(Key.Key_Escape)
    assert "Stuck?" in in_sight(app.window)
    mouth.switch_on()
    assert len(in_sight(app.window)) <= MOST
    app.key(Key.Key_F9)
    assert app.screen.composer.idea.isVisible()
