"""Dossiers, helpers and prices, on the laptop, the display and a phone."""

import pytest
from playwright.sync_api import expect

from coldopen.service import Press
from coldopen_ui.games.table_drawing import TableDrawing
from tests.games.dtyb.mission import Mission
from tests.ui.driver import Key
from tests.ui.games.test_dtyb import shown, words
from tests.ui.layouts import ROOMS, laid_out, problems

LONG = "My late sister Wilhelmina in Marrakesh, "
LONG += "who somehow imagines that I market marmalade to women abroad"
NAME = "Maximiliana Wolfeschlegelsteinhausen-Montgomery of Warmemunde"[:60]
QUESTIONS = ("control", "cover", "line", "missed")


def team(new_story, agents, name="Agent", answer="", **options):
    mission = Mission(new_story("dtyb", agents + 1, options=options))
    for seat in range(1, agents + 1):
        said = {asked: answer or f"The {asked} of {seat}" for asked in QUESTIONS}
        mission.play(seat, "enlist", {"name": f"{name[:58]} {seat}", **said})
    mission.play(0, "orders")
    return mission


@pytest.mark.parametrize("agents", [pytest.param(1, marks=pytest.mark.thorough), 4])
def test_the_longest_answers_and_names_fit_every_room(themed, new_story, agents):
    assert len(LONG) == 100
    mission = team(new_story, agents, NAME, LONG, helpers_share=True, most_helpers=2)
    story, helpers = mission.story, {"helpers": ["2", "3"]} if agents > 1 else {}

    def fits(looking=""):
        table = TableDrawing(story.game, story.view(None), looking=looking)
        assert not [(room, found) for room in ROOMS for found in problems(table, room)]
        return [" ".join(words(laid_out(table, room)[0].sprites.values())) for room in ROOMS]

    fits()
    assert all(text.count(LONG) >= 4 and "Dead Air" in text for text in fits("dossier:1"))
    mission.recruit(NAME)
    mission.tracks(converted=2, exhaustion=4)
    mission.play(0, "call", {"obstacle": LONG * 5})
    before = story.step - 1
    for seat in helpers.get("helpers", ()):
        mission.play(int(seat), "help", {"how": LONG})
    mission.play(1, "gather", {"support": 6, "push": True, "asset": "0"})
    fits()
    story.rewind(before)
    mission.throw("support", support=1, **helpers)
    assert all(f"“{LONG}”" in text for text in fits())
    mission.close()
    mission.play(1, "sacrifice", {"gain": "nothing"})
    assert all(f"“{LONG}”" in text for text in fits())
    mission.play(1, "fall:come_in")
    assert all(f"“{LONG}”" in text for text in fits())


def test_a_dossier_opens_by_click_or_key_and_the_display_follows(app, new_story):
    app.open(team(new_story, 4).story)
    app.key(Key.Key_F5)
    app.activate()
    assert any("Cover: The cover of 3" in line for line in shown(app))
    app.click_table("look:dossier:3")
    display = app.window.display.window.table.canvas.sprites.values()
    assert {"The missed of 3", "SERVICE RECORD"} <= set(shown(app)) & set(words(display))
    app.key(Key.Key_Escape)
    assert "SERVICE RECORD" not in shown(app)
    app.screen.table.spots.buttons[0].setFocus()
    while app.window.focusWidget().spot.target != "look:dossier:2":
        app.key(Key.Key_Right)
    app.key(Key.Key_Return)
    assert "The line of 2" in shown(app)
    app.key(Key.Key_Return)
    assert "The line of 2" not in shown(app)


def test_a_click_to_help_leaves_the_leaders_dice_as_it_was(app, new_story):
    mission = team(new_story, 3)
    mission.play(0, "call", {"obstacle": "A guard."})
    app.open(mission.story)
    assert "In the way: A guard." in shown(app)
    for target in ("pool:support", "help:2", "help:3", "pool:support", "help:2"):
        app.click_table(target)
    stake = app.story.view(None).tray.stake
    assert (stake.support, stake.helpers) == (2, [3])


def test_in_a_practice_a_bot_helps_and_then_waits_for_the_leader(app, new_story):
    mission = Mission(new_story("dtyb", 3, bots=[0, 2]))
    for move in ((1, "enlist"), (2, "enlist"), (0, "orders"), (0, "call")):
        mission.play(*move)
    app.open(mission.story)
    for _ in range(3):
        app.screen.bots.timer.timeout.emit()
    view = app.story.view(None)
    assert (view.tray.stake.helpers, view.cue) == (
        [2],
        "Bravo, choose your dice, say what you do, and roll",
    )


def test_a_click_on_the_bowl_asks_who_makes_the_asset(app, new_story):
    mission = team(new_story, 3)
    mission.bowls(bowl=1)
    app.open(mission.story)
    app.click_table("bowl")
    app.press(app.button("Delta", app.dialog()))
    app.activate()
    app.type("Luka")
    app.go_on()
    assert app.story.view(None).pieces.assets[0].maker == "Agent 3"


def test_the_menu_lets_a_player_join_or_says_why_not(app, new_story):
    app.open(new_story("hangover", 10))
    app.from_the_menu("join")
    (join,) = [offer for offer in app.story.offers(None) if offer.id == "join"]
    assert (join.kind, app.dialog().text) == ("aside", join.blocked)
    app.dialog().reject()
    app.open(team(new_story, 1).story)
    app.activate()
    app.from_the_menu("join")
    app.type("Zed")
    app.go_on()
    assert (app.story.players[-1], app.story.view(None).acting) == ("Zed", (0,))


def test_a_phone_shows_the_obstacle_and_dossiers_and_keeps_a_helpers_choice(evening, new_story):
    mission = team(new_story, 4)
    mission.recruit()
    mission.play(0, "call", {"obstacle": "A guard."})
    evening.carry_on(mission.story)

    def script():
        phone = evening.seated(1)
        dossier = phone["#panels details"].nth(1)
        dossier.locator("summary").tap()
        evening.laptop(lambda: evening.service.play(3, "help"))
        expect(phone["#cue h1"]).to_have_text("Delta, say how you help")
        expect(dossier.get_by_text("Dead Air: under way.")).to_be_visible()
        expect(phone["#panels"]).to_contain_text("A guard.")
        phone.wait_for_taps()
        # Faster than the laptop answers, and none is lost.
        phone['#tray [aria-label^="More"]'].evaluate("(more) => [1, 2].map(() => more.click())")
        expect(phone["#panels"]).to_contain_text("Support: 2 dice")
        evening.laptop(lambda: evening.service.play(2, "help"))
        expect(phone["#panels"]).to_contain_text("Help (Agent 2)")
        phone.make(evening.offer(1, "roll"), {})
        expect(phone["#tray"]).to_be_hidden()

    evening.run(script)
    roll = evening.app.story.state.roll
    assert (len(roll.faces["support"]), list(roll.helpers)) == (2, [2, 3])


def test_a_phones_tray_stays_under_the_finger_and_others_may_help_meanwhile(evening, new_story):
    mission = team(new_story, 2)
    mission.play(0, "call")
    evening.carry_on(mission.story)

    def script():
        phone = evening.seated(1)
        phone.wait_for_taps()
        place = phone._centre('#tray [aria-label^="More"]')
        phone.page.evaluate("stopwatch.stoppedAt = performance.now() + 5000")
        evening.laptop(lambda: evening.service.play(2, "help", press=Press("another", 5)))
        expect(phone["#panels"]).to_contain_text("Help (Agent 2)")
        for dice in ("1 die", "2 dice", "3 dice"):
            phone.page.evaluate("stopwatch.stoppedAt += 250")
            phone.page.touchscreen.tap(*place)
            expect(phone["#panels"]).to_contain_text(f"Support: {dice}")
        phone.page.evaluate("stopwatch.stoppedAt = null")

    evening.run(script)


def test_each_dossier_is_gold_for_its_player_and_only_the_first_on_the_laptop(app, new_story):
    app.open(new_story("dtyb", 3))
    for seat in (1, 2):
        assert [offer.id for offer in app.story.offers(seat) if offer.primary] == ["enlist"]
    entries = [button.entry for button in app.screen.bar.buttons]
    assert [entry.ids for entry in entries if entry.primary] == [(1, "enlist")]
