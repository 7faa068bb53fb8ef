"""A memory on the laptop and on phones: its presses, its secret, and who is in it."""

import pytest
from playwright.sync_api import expect

from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.moves.curtain import Curtain
from tests.service.stories import play_until
from tests.ui.driver import CONTROL, Key
from tests.ui.layouts import ROOMS, laid_out
from tests.ui.presses import Table, Tally


def at_the_outcome(new_story):
    story = new_story("agent-down")
    for who, move in ((0, "fall"), (1, "deal"), (0, "follow:2"), (0, "pay"), (0, "take")):
        story.play(who, move)
    return story


@pytest.mark.parametrize(
    ("players", "options", "tally"),
    [
        (3, {}, Tally(4)),
        (5, {}, Tally(4)),
        (4, {"real_cards": True}, Tally(4)),
        (4, {"blind_memories": True}, Tally(7, hand_overs=1)),
    ],
)
def test_the_presses_for_a_memory(app, new_story, players, options, tally):
    assert Table(app, new_story("agent-down", players, options=options)).memory() == tally


def test_the_window_looks_the_same_whichever_key_chose_the_widows_card(app, new_story):
    app.open(at_the_outcome(new_story))
    spares, pictures = dict(app.story.state.memories), []
    for seat, card in spares.items():
        app.move_key(str(seat + 4))
        assert app.story.state.widow == [card]
        app.screen.composer.box.clearFocus()  # its caret blinks
        app.idle()
        pictures.append(app.window.grab().toImage())
        app.screen.setFocus()
        app.key(Key.Key_Z, CONTROL)
        assert app.story.state.memories == spares
    assert pictures[0] == pictures[1]
    app.click_table("widow")
    app.key(Key.Key_Return)
    assert not app.screen.dispatcher.curtain.form.values().get("card")


@pytest.mark.parametrize("seat", [1, 2, 3, 4])
def test_a_second_press_of_follow_neither_pays_nor_keeps_the_chip(app, new_story, seat):
    story = new_story("agent-down", 5)
    play_until(story, "follow:1")
    app.open(story)
    step = app.story.step
    for _ in range(2):
        app.move_key(str(seat))
    assert app.story.step == step + 1


def test_a_second_press_of_pay_chooses_no_card_and_one_undo_takes_it_back(app, new_story):
    story = new_story("agent-down")
    play_until(story, "pay")
    app.open(story)
    before = app.story.state
    for _ in range(2):
        app.move_key("9")
    assert (app.story.state.taken, app.story.state.widow) == (True, [])
    app.key(Key.Key_Z, CONTROL)
    assert app.story.state == before


def test_where_the_room_sees_the_pointer_a_click_chooses_nothing(app, new_story, monkeypatch):
    app.open(at_the_outcome(new_story))
    monkeypatch.setattr(Curtain, "exposed", True)
    app.click_table("spare:1")
    assert (app.screen.dispatcher.curtain.seat, app.story.state.widow) == (2, [])
    app.key(Key.Key_Escape)
    app.move_key("5")
    assert len(app.story.state.widow) == 1


def test_the_widow_and_the_fates_wait_until_they_matter(themed, new_story):
    story = new_story("agent-down")

    def shown():
        canvas, _ = laid_out(TableDrawing(story.game, story.view(None)), ROOMS[0])
        names = " ".join(spot.name for spot in canvas.spots)
        return "The Widow:" in names, "mission fails" in names

    assert shown() == (False, False)
    play_until(story, "pay")
    assert shown() == (False, False)
    play_until(story, "widow")
    assert shown() == (True, False)
    play_until(story, "discard")
    assert shown()[1]


def test_a_real_card_is_discarded_by_a_click_on_it_or_as_suggested(app, new_story):
    story = new_story("agent-down", options={"real_cards": True})
    play_until(story, "discard_unseen")
    story.play(None, "show", {"cards": story.state.deck[:1]})
    app.open(story)
    suggested = app.story.offers(0)[0].inputs[0].default
    other = next(card for card in app.story.state.cards if card != suggested)
    assert not app.screen.dispatcher.form
    app.click_table(f"hand:{other}")
    assert app.story.state.discards[-1] == other
    app.key(Key.Key_Z, CONTROL)
    app.key(Key.Key_Escape)
    app.make(0, "discard", {"card": suggested})
    assert app.story.state.discards[-1] == suggested


def test_setup_asks_for_the_agents_name(app):
    app.press(app.window.start.play_buttons["agent-down"])
    setup = app.window.setup
    app.fill_in(setup.hero, " Ilse  Marlowe\n")
    app.type("Mara\nTom\nYusuf\n\n")
    assert app.story.view(None).cue == "Mara, tell how Ilse Marlowe dies"


def test_a_phone_chooses_the_widows_card_with_one_tap(evening, new_story):
    story = at_the_outcome(new_story)
    card = story.state.memories[3]

    def script():
        chooser = evening.seated(2)
        chooser.wait_for_taps()
        chooser["#dock"].get_by_role("button", name=card.name).tap()
        evening.wait_for(lambda: evening.app.story.state.widow == [card])

    evening.carry_on(story)
    evening.run(script)


def test_a_latecomers_phone_asks_once_and_is_seated_when_the_memory_ends(evening, new_story):
    app = evening.app

    def script():
        phone = evening.phone()
        phone.open(evening.port, evening.code)
        phone.page.get_by_label("Your name").fill("<b>Zed")
        phone.tap("Ask for a new seat")
        expect(phone["#join"]).to_contain_text("Asking for a new seat, as \u2068<b>Zed")
        evening.laptop(lambda: app.press(app.button("Approve")))
        expect(phone["#join"]).to_contain_text("Wait until this memory is over.")
        phone.page.reload()
        expect(phone["#join"]).to_contain_text("You will be seated then")
        evening.laptop(lambda: app.click_table("spare:1"))
        expect(phone["#me"]).to_have_text("<b>Zed")
        assert evening.laptop(lambda: app.screen.bar.gold.label) == "Deal memory 2"

    evening.carry_on(at_the_outcome(new_story))
    evening.run(script)
