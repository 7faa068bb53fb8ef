"""A press acts on what its maker saw, or does nothing and says so: on the laptop and on phones."""

from random import Random

import pytest
from playwright.sync_api import expect
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from coldopen.bots import sensible_move
from coldopen.games import GAMES
from coldopen.service import Press
from coldopen.service.presses import OVERTAKEN
from tests.remote.rig import Handset
from tests.ui.driver import CONTROL, NOTHING, Key
from tests.ui.test_card_entry import dealing  # noqa: F401
from tests.ui.test_gestures import offering, spot

GAPS = (0, 0.05, 0.15, 0.25, 0.4, 0.6)
LATER = 1.0
A_PHONE = Press("phone:1", 5)


def seated(app, *seats):
    """Phones that are plain objects, in the window's own room."""
    host, phones = app.window.phones(), []
    host.start("127.0.0.1:0")
    for seat in seats:
        phones.append(phone := Handset(host.room))
        phone.ask_for(seat)
        host.room.approve(host.room.requests[-1])
    app.activate()
    return phones


def after(app, gap):
    app.clock.running = False
    app.clock.now += gap


def labels(story, since):
    return [story.step_label(step) for step in range(since + 1, story.step + 1)]


def test_two_phones_choose_the_length_together(app, new_story):
    app.open(offering(new_story("hangover", 3), "length:4"))
    one, other = seated(app, 1, 0)
    step, unseen = app.story.step, other.move("length:4")
    assert not one.say(one.move("length:4"))
    assert "moved on" in other.say(unseen)
    now_there = other.screen["moves"][0]["offer"]["id"]
    for gap in GAPS:
        assert other.say(other.move(now_there, shown_for=gap)) == OVERTAKEN
    assert labels(app.story, step) == ["4 rounds"]
    assert not other.say(other.move(now_there, shown_for=LATER))


@pytest.mark.parametrize("gap", [0, 0.15, 0.6, LATER])
def test_a_real_page_whose_button_is_replaced_under_the_finger(evening, new_story, gap):
    """The laptop and the Agent's phone both press Follow."""

    def script():
        phone = evening.seated(0)
        follow = phone['[data-offers="follow:2"]']
        follow.tap(trial=True)
        place = phone._centre('[data-offers="follow:2"]')
        phone.page.evaluate("stopwatch.stoppedAt = performance.now() + 5000")
        evening.laptop(lambda: evening.app.move_key("2"))
        phone['[data-offers="keep"]'].wait_for()
        phone.page.evaluate(f"stopwatch.stoppedAt += {gap * 1000}")
        phone.page.touchscreen.tap(place[0], phone._centre('[data-offers="keep"]')[1])
        phone.settle()
        phone.page.evaluate("stopwatch.stoppedAt = null")
        if gap < LATER:
            expect(phone.page.get_by_text(OVERTAKEN)).to_be_visible()
        assert evening.laptop(lambda: evening.app.story.step) == (5 if gap == LATER else 3)

    evening.carry_on(offering(new_story("agent-down"), "follow:2"))
    evening.run(script)


@pytest.mark.parametrize("how", ["key", "gold", "bar", "table"])
def test_the_laptop_just_after_a_phone(app, new_story, how):
    app.open(offering(new_story("agent-down"), "pay"))
    (phone,), step = seated(app, 0), app.story.step
    app.screen.controller.service.undo()
    press = {
        "key": lambda: app.move_key("0"),
        "gold": app.go_on,
        "bar": lambda: app.press(app.screen.bar.buttons[1]),
        "table": lambda: app.click_table(next(iter(app.screen.dispatcher.targets()))),
    }[how]
    after(app, 0)
    assert not phone.say(phone.move("follow:2"))
    for gap in GAPS:  # each that is turned away starts the time again
        after(app, gap)
        app.screen.notice.withdraw()
        press()
        assert (app.story.step, app.screen.notice.text()) == (step, OVERTAKEN)
    after(app, LATER)
    app.move_key("0")
    assert app.story.state.step == "outcome"


def test_someone_who_presses_on_steadily_is_not_kept_out(app, new_story):
    app.open(offering(new_story("agent-down"), "follow:2"))
    after(app, 0)
    app.screen.controller.service.play(0, "follow:2", press=A_PHONE)
    steps = []
    for _ in range(4):
        after(app, 0.6)
        app.move_key("0")
        steps.append(app.story.state.step)
    assert steps == ["scene", "scene", "scene", "outcome"]


def test_two_phones_mark_the_same_clue(app, new_story):
    story = offering(new_story("hangover", 3, options={"holiday_rounds": 2}), "explain")
    app.open(story)
    one, other = seated(app, 0, 1)
    offer = next(offer for offer in app.story.offers(None) if offer.id == "explain")
    values = {wanted.name: wanted.choices[0].name for wanted in offer.inputs}
    unseen = other.move("explain", values)
    assert not one.say(one.move("explain", values))
    assert other.say(unseen)
    for gap in GAPS:
        assert other.say(other.move("explain", values, shown_for=gap)) == OVERTAKEN
    other.say(other.move("explain", values, shown_for=LATER))
    assert len(app.story.state.marks) == 1


@pytest.mark.parametrize("gap", GAPS)
def test_a_phone_raises_just_before_the_laptop_undoes_its_own_call(app, new_story, gap):
    app.open(offering(new_story("hangover", 4), "call"))
    step, phones = app.story.step, seated(app, 0, 1, 2, 3)
    app.move_key("1")
    after(app, LATER)
    phone = phones[app.story.view(None).acting[0]]
    assert not phone.say(phone.move("raise"))
    after(app, gap)
    app.key(Key.Key_Z, CONTROL)
    assert app.screen.notice.text() == OVERTAKEN
    after(app, 0.6)
    app.move_key("3")
    assert [label.split()[1] for label in labels(app.story, step)] == ["Call", "Raise"]


@pytest.mark.parametrize(("gap", "typed"), [*zip(GAPS, ["q", "qh", "qh 3s 4"] * 2, strict=True)])
def test_the_rest_of_the_cards_that_a_phone_entered_first_do_nothing(
    app,
    dealing,  # noqa: F811
    gap,
    typed,
):
    app.open(dealing)
    after(app, LATER)
    app.type(typed)
    service = app.screen.controller.service
    service.play(None, "enter", {"cards": "qh 3s 4d"}, press=A_PHONE)
    step = app.story.step
    for key in "qh 3s 4d\n".removeprefix(typed):
        after(app, gap)
        app.type(key)
    assert (app.story.step, app.screen.composer.box.text()) == (step, "")
    assert "3s" not in app.screen.journal.page.toPlainText()
    assert app.screen.notice.text() == OVERTAKEN


def test_a_sentence_that_starts_like_a_card_outlasts_the_phones_cards(app, dealing):  # noqa: F811
    app.open(dealing)
    after(app, LATER)
    app.type("Th")
    app.screen.controller.service.play(None, "enter", {"cards": "qh 3s 4d"}, press=A_PHONE)
    app.type("e bride")
    assert app.screen.composer.box.text() == "The bride"


@pytest.mark.sampled(2)
@pytest.mark.parametrize("gap", [20, 150, 250, 400, 600])
def test_two_clicks_on_support_are_two_dice(app, new_story, gap):
    app.settings.set(reduced_motion=False)  # the first die is still on its way
    app.open(offering(new_story("dtyb", 2), "gather"))
    app.idle()
    support = spot(app, "pool:support")
    place = support.mapTo(app.window, support.rect().center())
    for pause in (1000, gap):
        click = app.window.windowHandle(), Qt.MouseButton.LeftButton, NOTHING, place
        QTest.mousePress(*click, pause)
        QTest.mouseRelease(*click, 10)
        app.idle()
    assert app.story.view(None).tray.stake.support == 2


@pytest.mark.parametrize("moved_on", [False, True])
def test_a_phones_move_that_is_on_its_way_during_a_restart(app, new_story, moved_on):
    app.open(offering(new_story("hangover", 2), "call"))
    path, seat = app.story.path, app.story.view(None).acting[0]
    (phone,) = seated(app, seat)
    call, step = phone.move("call"), app.story.step
    app.quit()
    app.launch()
    app.window.open_story(path)
    if moved_on:
        app.move_key("1")
        app.key(Key.Key_Z, CONTROL)
    refusal = Handset(app.window.phones().room, phone.token).say(call)
    assert (bool(refusal), app.story.step) == (moved_on, step + (not moved_on))


@pytest.mark.parametrize("players", [3, 4])
def test_a_form_that_another_move_leaves_as_it_was_can_be_sent_at_once(app, new_story, players):
    """Even the last dossier."""
    app.open(new_story("dtyb", players))
    dispatcher = app.screen.dispatcher
    dispatcher.open_form(1, next(offer for offer in app.story.offers(1) if offer.id == "enlist"))
    after(app, LATER)
    app.screen.controller.service.play(2, "enlist", press=A_PHONE)
    after(app, 0.1)
    app.go_on()
    assert app.story.state.agents.keys() == {1, 2}


@pytest.mark.parametrize("game", GAMES)
def test_no_press_at_the_laptop_follows_a_phones_move_within_the_gap(app, new_story, game):
    app.open(new_story(game))
    story, rng = app.story, Random(1)
    presses = [app.go_on, lambda: app.move_key("1"), lambda: app.key(Key.Key_Z, CONTROL)]
    while story.step < 40 and (move := sensible_move(story, [*story.state.seats, None], rng)):
        app.screen.dispatcher.close_form()
        after(app, LATER)
        app.screen.controller.service.play(move.seat, move.offer_id, move.values, press=A_PHONE)
        made = story.state
        after(app, rng.choice(GAPS))
        rng.choice(presses)()
        assert story.state is made and not app.dialogs()
    assert story.step > 20


def test_rank_them_with_no_hand_entered_records_no_tie(app, new_story):
    story = new_story("hangover", 3, options={"real_cards": True})
    app.open(offering(story, "cards"))
    step = app.story.step
    app.press(app.button("Enter the cards"))
    app.type("qh 10s 7d 7c 2s\n")
    form = app.screen.dispatcher.form
    assert app.story.step == step and form.refusal.text()
