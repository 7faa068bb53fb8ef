"""Don’t Turn Your Back, through the real widgets and on its table."""

from itertools import combinations

import pytest
from PySide6.QtCore import Qt

from coldopen.journal.scenes import passages
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.table import motion
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.art.text import TextArt
from tests.games.dtyb.mission import Mission
from tests.service.stories import add_to_plan
from tests.ui.controls import MOST, in_sight
from tests.ui.layouts import ROOMS, laid_out, overlap, problems


def in_tray(canvas):
    return [sprite for key, sprite in canvas.sprites.items() if str(key).startswith("die ")]


def words(sprites):
    texts = (sprite.art for sprite in sprites if isinstance(sprite.art, TextArt))
    return [" ".join(line for line, _ in art.fitted.lines) for art in texts]


def shown(app):
    return words(app.screen.table.canvas.sprites.values())


def drawn(story):
    return TableDrawing(story.game, story.view(None))


@pytest.mark.thorough  # test_from_workshop_to_book.py plays two short ones
def test_a_whole_mission_and_its_agents_return_in_the_next(app):
    app.set_up("dtyb", ["Tom", "Mara"], {"starting_menace": 2})
    app.make(1, "enlist", {"name": "<b>Vesna</b>"})
    add_to_plan(app.screen.controller.service, "Buy a hat", twist="It is ticking.")
    assert "Buy a hat" not in shown(app)
    app.make(0, "orders")
    assert "Buy a hat" in shown(app)
    app.click_table("opposition")
    assert "OPPOSITION REACHES 4" in shown(app)
    app.click_table("bowl")
    app.type("Luka")
    app.go_on()

    app.go_on()
    for target in ("pool:support", "pool:support", "pool:exhaustion", "asset:0"):
        app.click_table(target)
    app.click_table("pool:support", Qt.MouseButton.RightButton)
    assert len(in_tray(app.screen.table.canvas)) == 3 + 1 + 2 + 1 + 4
    assert "89% to win" in shown(app)  # 1,816 of the 2,048 ways that 11 dice can fall
    faces = {"experience": "521", "support": "4", "exhaustion": "33", "asset": "2"}
    app.make(1, "real", faces | {"opposition": "4441"})
    assert "5 successes against 1" in shown(app)
    app.click_table("pool:support")
    assert any("Support would dominate" in line for line in shown(app))
    app.go_on()
    assert "Experience 2 of 3" in shown(app)
    app.make(0, "close", {"outcome": "twist"})
    assert "It is ticking." in shown(app)
    app.make(1, "sacrifice", {"gain": "rest"})

    app.make(1, "contact")
    for _ in range(2):
        app.go_on()
        sizes = Mission(app.story).inputs(1, "real")
        app.make(
            1, "real", {n: ("6" if n == "support" else "4") * f.count for n, f in sizes.items()}
        )
    assert "Cover blown" in shown(app)
    app.make(0, "close", {"outcome": "averted"})
    app.click_table("fall:come_in")
    app.go_on()
    assert app.story.finished

    app.quit()
    app.launch()
    app.press(app.window.start.play_buttons["dtyb"])
    for box, name in zip(app.window.setup.names, ("Mara", "Tom"), strict=False):
        app.fill_in(box, name)
    app.qtbot.waitUntil(lambda: not app.window.setup.campaign.reading)
    app.press(app.window.setup.start)
    app.make(1, "recall")  # Mara is Control now, so her agent was left out
    assert {"<b>Vesna</b>", "Experience 2", "Exhaustion 1"} <= set(shown(app))


@pytest.fixture
def called(app, new_story):
    mission = Mission(new_story("dtyb", 3))
    for move in ((1, "enlist"), (2, "enlist"), (0, "orders")):
        mission.play(*move)
    mission.recruit("Luka")
    mission.recruit("Odile", 2)
    mission.play(0, "call")
    app.open(mission.story)
    return lambda: {row.name: len(row.dice) for row in app.story.view(None).tray.rows if row.dice}


def test_the_tray_is_the_only_control_and_one_press_rolls_it(app, called):
    for target in ("pool:support", "pool:support", "push", "asset:1", "asset:0", "help:2"):
        app.click_table(target)
    app.click_table("pool:support", Qt.MouseButton.RightButton)
    base = {"experience": 3, "support": 1, "helper_2": 3, "opposition": 4}
    assert called() == base | {"exhaustion": 3, "asset": 1}
    for target in ("pool:exhaustion", "asset:0"):
        app.click_table(target)
    assert (called(), app.screen.dispatcher.form) == (base, None)
    assert len(in_sight(app.window)) <= MOST
    app.go_on()
    assert (called(), app.story.view(None).tray.rolled) == (base, True)


def test_the_tray_by_keyboard_with_a_flashback_and_real_dice(app, called):
    app.type("I left a van")
    for digit in "111244":
        app.move_key(digit)
    app.type(" here.")
    app.move_key("7")
    app.go_on()
    app.move_key("6")
    sizes = {"experience": 3, "support": 3, "exhaustion": 2, "asset": 2, "helper_2": 3}
    assert called() == sizes | {"opposition": 4}
    (flashback,) = passages(app.story.journal(None).scenes(last=1))
    assert (flashback.text, flashback.label) == ("I left a van here.", "Flashback")
    app.move_key("8")
    app.type("1" * 17 + "\n")
    assert app.story.view(None).tray.score == "13 successes against 4"


@pytest.fixture
def crowded(new_story):
    """Four agents with long names, a dozen assets, and 40 dice in the tray."""
    mission = Mission(new_story("dtyb", 5, options={"starting_menace": 12}))
    for seat in range(1, 5):
        mission.play(seat, "enlist", {"name": f"Agent {seat} Wolfeschlegel {'Wm' * 19}"})
    mission.play(0, "orders")
    mission.play(0, "hire", {"name": "Henchman " + "Wm" * 25})
    mission.bowls(opposition=12)
    for number in range(12):
        mission.recruit(f"Asset {number} {'Wm' * 25}", 3 if number == 11 else 1)
    mission.tracks(converted=2, exhaustion=4)
    mission.gather(support=6, push=True, asset="11", helpers=["2", "3", "4"])
    return mission


@pytest.mark.parametrize("room", ROOMS, ids=str)
def test_forty_dice_and_four_agents_stay_readable(themed, crowded, room):
    for move in (None, "roll"):
        if move:
            crowded.play(1, move)
        table = drawn(crowded.story)
        assert not problems(table, room)
        canvas, _ = laid_out(table, room)
        dice = [sprite.box for sprite in in_tray(canvas)]
        assert len(dice) == 40
        assert min(die.w for die in dice) >= canvas.least * (1.8 if move else 1.3)
        assert not any(overlap(a, b) for a, b in combinations(dice, 2))
        assert "asset:11" in [spot.target for spot in canvas.spots]


def test_every_die_tumbles_and_nothing_shown_meanwhile_tells_the_result(themed, new_story):
    meanwhile = []
    for dominant in ("experience", "support", "exhaustion", "opposition"):
        mission = Mission(new_story("dtyb", 2))
        mission.play(1, "enlist")
        mission.play(0, "orders")
        sizes = mission.gather(support=2, exhaustion=True)
        before, _ = laid_out(drawn(mission.story), ROOMS[0])
        mission.play(1, "real", {n: [6 if n == dominant else 1] * k for n, k in sizes.items()})
        after, _ = laid_out(drawn(mission.story), ROOMS[0])
        tracks = motion.plan(before.sprites, after.sprites)
        first = [track for track in tracks if track.start < motion.TUMBLE]
        assert [track.duration for track in first] == [motion.TUMBLE] * 10
        assert all(isinstance(track.pose(0.3).art, DieArt) for track in first)
        early = [sprite for sprite in after.sprites.values() if sprite.early]
        meanwhile.append((early, before.sprites.keys() & after.sprites.keys()))
    assert all(seen == meanwhile[0] for seen in meanwhile)


@pytest.mark.parametrize("closing", ["achieved", "twist"])
def test_falls_and_a_failed_mission_fit_the_table(themed, crowded, closing):
    crowded.story.rewind(crowded.story.step - 5)  # to before the call
    for seat in range(1, 5):
        crowded.tracks(seat, rating=2, converted=2, exhaustion=6)
    crowded.close(closing)
    fates = ("come_in", "hardened", "retired", "retired")
    moves = [(seat, f"fall:{fate}") for seat, fate in enumerate(fates, 1)]
    for seat, move in [*moves, *((seat, "stand_down") for seat in range(1, 5)), (0, "file")]:
        assert not [found for room in ROOMS for found in problems(drawn(crowded.story), room)]
        crowded.play(seat, move)
    assert crowded.story.view(None).averted is False


def test_a_story_that_is_ended_in_mid_fall_is_still_drawn(themed, crowded):
    crowded.story.rewind(crowded.story.step - 5)  # to before the call
    crowded.tracks(exhaustion=6)
    crowded.close()
    crowded.play(None, "end_story")
    assert not problems(drawn(crowded.story), ROOMS[0])


def test_no_asset_is_suggested_once_the_mission_is_over(app, new_story):
    mission = Mission(new_story("dtyb", 2, options={"starting_menace": 1}))
    mission.play(1, "enlist")
    mission.play(0, "orders")
    mission.play(0, "hire")
    app.open(mission.story)
    assert "Click the Asset bowl to make one." in shown(app)
    app.make(0, "close", {"outcome": "averted"})
    assert app.story.view(None).pieces.bowl
    assert "Nobody." in shown(app)


def test_an_agent_who_could_have_helped_keeps_their_name_while_the_dice_tumble(themed, new_story):
    mission = Mission(new_story("dtyb", 3))
    mission.play(1, "enlist")
    mission.play(2, "enlist", {"name": "Wren"})
    mission.play(0, "orders")
    mission.gather()
    before, _ = laid_out(drawn(mission.story), ROOMS[2])
    mission.play(1, "roll")
    after, _ = laid_out(drawn(mission.story), ROOMS[2])
    meanwhile = [s for key, s in after.sprites.items() if s.early or key in before.sprites]
    assert "Wren" in words(meanwhile)


def test_every_dossier_takes_the_same_presses_and_enter_goes_from_box_to_box(app, new_story):
    app.open(new_story("dtyb", 3))
    for name in ("Vesna", "Jonah"):
        assert len(in_sight(app.window)) <= MOST
        app.go_on()
        app.type(f"{name}\nThe Navy\nA cook\n")
        app.go_on()
    dossiers = [(one.name, dict(one.answers)) for one in app.story.view(None).pieces.agents]
    said = {"Answers to": "The Navy", "Cover": "A cook"}
    assert dossiers == [("Vesna", said), ("Jonah", said)]
    app.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert "Undone: Make" in app.screen.notice.text()
    assert "Charlie" in app.screen.notice.text()


def test_words_typed_at_a_call_follow_its_line_and_a_rewind_lists_the_tray_once(app, new_story):
    story = new_story("dtyb", 3)
    for seat, move in ((1, "enlist"), (2, "enlist"), (0, "orders")):
        story.play(seat, move)
    app.open(story)
    app.tell("It rains.")
    app.go_on()
    app.type("A guard smokes.")
    app.go_on()
    assert app.story.view(None).obstacle == "It rains. A guard smokes."
    for _ in range(3):
        app.move_key("1")
    app.window.commands.rewind.trigger()
    steps = app.dialog().steps
    assert [steps.item(n).text().split(": ")[1] for n in (0, 1)] == [
        "Choose the dice",
        "Call for a roll",
    ]


@pytest.mark.parametrize("changed", [False, True])
def test_only_a_mission_that_has_changed_is_offered_for_saving(app, new_story, changed):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    story.play(0, "orders", {"goal": "Buy a hat"} if changed else {})
    story.play(0, "close", {"outcome": "averted"})
    story.play(0, "file")
    app.open(story)
    assert ("Save the mission…" in in_sight(app.window)) == changed
    assert app.screen.bar.with_key("1").children[0].label == "Don’t Turn Your Back"


def test_enter_shows_the_desk_after_another_window_has_had_the_focus(app, new_story):
    app.open(new_story("dtyb", 2))
    app.open_board()
    app.window.commands._about()
    app.dialog().reject()
    app.activate()
    assert not app.screen.dispatcher.curtain.desk
    app.key(Qt.Key.Key_Return)
    assert app.screen.dispatcher.curtain.desk


def test_a_warning_leaves_the_players_name_on_their_card(themed, new_story):
    story = new_story("dtyb", 4)
    for seat in (1, 2, 3):
        story.play(seat, "enlist", {"name": f"Agent no. {seat}", "experience": 1})
    story.play(0, "orders")
    room = 1000, 540, False, 100
    assert {"Bravo", "Cover is thin"} <= set(
        words(laid_out(drawn(story), room)[0].sprites.values())
    )
    assert not problems(drawn(story), room)
