"""Words typed on a phone, in Chromium: they stay within reach, and overwrite nobody's."""

import json

import pytest
from playwright.sync_api import expect

from coldopen.errors import SaveFailed
from coldopen.journal.scenes import passages
from coldopen.service.form_values import OWN
from coldopen.storage.drafts import DraftRows
from coldopen.story.story import Story
from tests.remote.browser import SUBMIT
from tests.service.hands import form_of
from tests.service.stories import hangover_at, journal_text, told

NAMES = ["Ann", "Bo", "Cy"]
LINE = "A guard blocks the stairs."
SLIP = "#unsent .slip"


@pytest.fixture
def narrator(evening, new_story):
    story, seat = hangover_at(new_story, "buy:event")
    evening.carry_on(story)
    return seat


def open_form(evening, seat, offer_id="buy:event", phone=None):
    phone = phone or evening.seated(seat)
    phone.settle()
    phone.reach(evening.offer(seat, offer_id))
    phone.settle()
    return phone


def strike(evening, words):
    def job():
        found = passages(evening.app.story.journal(None).scenes())
        evening.service.strike(next(one.text_id for one in found if one.text == words))

    evening.laptop(job)


def compose(phone, text):
    caret = {"selectionStart": len(text), "selectionEnd": len(text)}
    keyboard = phone.context.new_cdp_session(phone.page)
    keyboard.send("Input.imeSetComposition", {"text": text, **caret})
    return keyboard


@pytest.mark.parametrize("over", [True, False])
def test_typing_over_a_line_makes_another_passage_and_mending_it_does_not(evening, narrator, over):
    evening.service.narrate(narrator, LINE)

    def script():
        phone = open_form(evening, narrator)
        expect(phone.box("words")).to_have_value(LINE)
        phone.type_at_the_end(phone.box("words"), "")
        for key in ["Control+a", *"A guard"] if over else ["Backspace"] * 19:
            phone.page.keyboard.press(key)
        phone.tap("Tell it")
        expect(phone["#sheet"]).to_be_hidden()
        guards = [text for text in evening.told() if "guard" in text]
        assert guards == [LINE] * over + ["A guard"]

    evening.run(script)


@pytest.mark.parametrize("stalled", [False, True])
def test_waiting_words_that_are_typed_over_in_a_form_go_in_the_journal(evening, narrator, stalled):
    def script():
        phone = evening.seated(narrator)
        phone.tap("Journal")
        phone["#passage"].fill(LINE)
        phone.touch("#to-table")
        open_form(evening, narrator, phone=phone)
        expect(phone.box("words")).to_have_value(LINE)
        phone.type_at_the_end(phone.box("words"), "")
        if stalled:
            phone.network.lose_everything()
        for key in ["Control+a", *"A guard"]:
            phone.page.keyboard.press(key)
        phone.network.mend(cut=stalled)
        phone.settle()
        phone.tap("Tell it")
        expect(phone["#sheet"]).to_be_hidden()
        assert [text for text in evening.told() if "guard" in text] == [LINE, "A guard"]

    evening.run(script)


def test_the_laptop_and_a_phone_type_in_one_box_at_once(evening, narrator):
    def add_at_the_start(words):
        form = form_of(evening.service, narrator, "buy:event")
        form.type("words", words + form.boxes()["words"].text)

    def script():
        phone = open_form(evening, narrator)
        box = phone.box("words")
        box.fill("a parrot")
        phone.settle()
        phone.network.hold_replies()
        phone.page.keyboard.type(" lands on")
        evening.laptop(lambda: add_at_the_start("Suddenly "))
        phone.page.keyboard.type(" the bar")
        phone.network.release_replies()
        expect(box).to_have_value("Suddenly a parrot lands on the bar")
        for _ in "the bar":
            phone.page.keyboard.press("ArrowLeft")
        evening.laptop(lambda: add_at_the_start("Midnight. "))
        expect(box).to_have_value("Midnight. Suddenly a parrot lands on the bar")
        phone.page.keyboard.type("top of ")  # the caret has kept its place
        phone.tap("Tell it")
        expect(phone["#sheet"]).to_be_hidden()
        assert evening.told()[-1] == "Midnight. Suddenly a parrot lands on top of the bar"

    evening.run(script)


def test_a_word_is_composed_undisturbed_but_struck_words_go_at_once(evening, narrator):
    evening.service.narrate(narrator, LINE)

    def script():
        phone = open_form(evening, narrator)
        box = phone.box("words")
        phone.type_at_the_end(box, " ")
        keyboard = compose(phone, "にほ")
        phone.settle()
        form = evening.laptop(lambda: form_of(evening.service, narrator, "buy:event"))
        evening.laptop(lambda: form.type("words", f"Now: {LINE} にほ"))
        phone.settle()
        expect(box).to_have_value(f"{LINE} にほ")
        keyboard.send("Input.insertText", {"text": "日本"})
        expect(box).to_have_value(f"Now: {LINE} 日本")

        phone.page.keyboard.type(" ")
        compose(phone, "ご")
        phone.settle()
        strike(evening, LINE)
        expect(box).to_have_value("")
        phone.page.keyboard.type("x")
        phone.settle()
        assert "guard" not in phone.everything_held()

    evening.run(script)
    assert b"guard blocks" not in evening.app.story.path.read_bytes()


def test_orders_that_were_typed_are_there_when_the_form_is_reopened(evening):
    evening.open("dtyb", 2)
    evening.service.play(1, "enlist")

    def script():
        phone = open_form(evening, 0, "orders")
        phone.choice("entry", OWN).check()
        phone.box("goal").fill("Buy a hat")
        for leave in (lambda: phone.tap("Back"), phone.page.reload):
            leave()
            open_form(evening, 0, "orders", phone)
            expect(phone.choice("entry", OWN)).to_be_checked()
            expect(phone.box("goal")).to_have_value("Buy a hat")
        phone.touch(SUBMIT)
        phone.settle()
        assert "Buy a hat" in evening.laptop(lambda: journal_text(evening.app.story))

    evening.run(script)


def test_a_secret_whose_move_has_gone_is_shown_only_when_asked_for(evening):
    evening.open("dtyb", 2)
    evening.service.play(1, "enlist")

    def script():
        phone = open_form(evening, 0, "orders")
        phone.choice("entry", OWN).check()
        phone.box("goal").fill("Buy a hat")
        phone.tap("Back")
        phone.settle()
        evening.laptop(lambda: evening.service.play(0, "orders"))
        expect(phone[f"{SLIP} button"]).to_have_text(["Read them", "Discard"])
        assert "Buy a hat" not in phone.everything_held()
        phone.tap("Read them")
        expect(phone["#sheet-body"]).to_have_text("Buy a hat")
        phone.tap("Back")
        phone.tap("Discard")
        phone.settle()
        expect(phone[SLIP]).to_have_count(0)
        assert b"Buy a hat" not in evening.app.story.path.read_bytes()

    evening.run(script)


def test_the_words_of_a_move_that_has_gone_outlast_a_reload(evening, narrator):
    def script():
        phone = open_form(evening, narrator)
        phone.box("words").fill("The lift")
        evening.laptop(lambda: evening.service.play(narrator, "done"))
        expect(phone["#sheet"]).to_contain_text("moved on")
        phone.page.keyboard.type(" stops.")
        expect(phone[SLIP]).to_be_hidden()  # the form has them
        phone.page.reload()
        expect(phone[f"{SLIP} .said"]).to_have_text("The lift stops.")
        phone.settle()
        phone.double_tap(f"{SLIP} .act")
        expect(phone[SLIP]).to_have_count(0)
        assert evening.told().count("The lift stops.") == 1

    evening.run(script)


def test_a_strike_empties_a_form_whose_move_has_gone(evening, narrator):
    evening.service.narrate(narrator, LINE)

    def script():
        phone = open_form(evening, narrator)
        phone.type_at_the_end(phone.box("words"), " He yawns.")
        evening.laptop(lambda: evening.service.play(narrator, "done"))
        expect(phone["#sheet"]).to_contain_text("moved on")
        phone.settle()
        strike(evening, LINE)
        expect(phone["#sheet"]).to_be_hidden()
        phone.settle()
        assert "guard" not in phone.everything_held()

    evening.run(script)


@pytest.mark.parametrize(
    ("next_players", "stalled"),
    [(["Cy", "Ann", "Bo"], False), (["Cy", "Ann", "Bo"], True), (["Di", "Ed", "Flo"], True)],
)
def test_words_typed_as_play_again_is_pressed_go_in_their_own_story(
    evening, new_story, next_players, stalled
):
    evening.open("agent-down", NAMES)
    path = evening.app.story.path
    following = new_story("agent-down", next_players)

    def script():
        phone = evening.seated(0)
        phone.tap("Journal")
        phone["#passage"].fill("And so")
        phone.settle()
        phone.network.lose_everything() if stalled else phone.network.hold_replies()
        phone.page.keyboard.type(" it ended.")
        evening.laptop(lambda: evening.app.window.play_again("agent-down"))
        if not stalled:
            phone.network.release_replies()
            expect(phone[f"{SLIP} .said"]).to_have_text("And so it ended.")
        evening.laptop(lambda: evening.app.open(following))
        phone.network.mend(cut=stalled)
        expect(phone[f"{SLIP} .said"]).to_have_text("And so it ended.")
        phone.tap("Add to that story")
        expect(phone[SLIP]).to_have_count(0)
        assert evening.told() == []
        if "Ann" in next_players:
            expect(phone["#passage"]).to_have_value("")

    evening.run(script)
    with Story.open(path) as story:
        assert told(story) == [("Ann", "And so it ended.")]


@pytest.mark.parametrize("refused", [False, True])
def test_words_typed_for_a_seat_that_was_taken_away_wait_for_its_return(evening, refused):
    evening.open("agent-down", NAMES)

    def script():
        phone = evening.seated(0)
        phone.tap("Journal")
        phone.network.hold_replies() if refused else phone.network.lose_everything()
        evening.laptop(lambda: evening.host.room.release(0))
        phone["#passage"].fill("Half a thought")
        phone.tap("Pause")
        phone.network.release_replies() if refused else phone.network.mend()
        expect(phone[f"{SLIP} .said"]).to_have_text("Half a thought")
        evening.seated(0)
        expect(phone[SLIP]).to_have_count(0)
        expect(phone["#passage"]).to_have_value("Half a thought")
        assert not evening.service.paused

    evening.run(script)


@pytest.mark.parametrize("refused", [False, True])
def test_a_phone_away_during_a_strike_shows_only_what_it_typed(evening, narrator, refused):
    evening.service.narrate(narrator, LINE)

    def script():
        phone = open_form(evening, narrator)
        expect(phone.box("words")).to_have_value(LINE)
        phone.network.hold_replies() if refused else phone.network.lose_everything()
        strike(evening, LINE)
        evening.laptop(lambda: evening.host.room.release(narrator))
        phone.type_at_the_end(phone.box("words"), " He sneezes.")
        if refused:
            phone.network.wait_for_reply()
        phone.network.release_replies() if refused else phone.network.mend()
        expect(phone[f"{SLIP} .said"]).to_have_text("He sneezes.")

    evening.run(script)


def test_a_slip_goes_from_a_phone_that_lost_its_seat_while_it_was_away(evening, narrator):
    def script():
        phone = open_form(evening, narrator)
        phone.box("words").fill("The lift stops.")
        phone.tap("Back")
        phone.settle()
        evening.laptop(lambda: evening.service.play(narrator, "done"))
        expect(phone[SLIP]).to_have_count(1)
        phone.network.lose_everything()
        evening.laptop(lambda: evening.host.room.release(narrator))
        phone.network.mend()
        expect(phone["#join"]).to_be_visible()
        expect(phone[SLIP]).to_have_count(0)

    evening.run(script)


def test_words_too_many_to_send_stay_and_hold_up_nothing_else(evening):
    evening.open("agent-down", NAMES)
    long = "— " * 66_000

    def script():
        phone = evening.seated(0)
        phone.tap("Journal")
        phone["#passage"].fill(long)
        phone.page.reload()
        expect(phone[f"{SLIP} .why"]).to_contain_text("too long to send")
        phone.reach(evening.offer(0, "fall"))
        evening.wait_for(lambda: evening.app.story.step == 1)
        phone.tap("Journal")
        assert phone["#passage"].input_value() == long
        phone["#passage"].fill("Shorter.")
        phone.tap("Add to the journal")
        phone.settle()
        expect(phone[SLIP]).to_have_count(0)
        assert evening.told() == ["Shorter."]

    evening.run(script)


def test_on_a_full_disk_the_phone_keeps_its_words_and_its_pause_goes_first(evening, monkeypatch):
    evening.open("agent-down", NAMES)

    def full(*_):
        raise SaveFailed("The disk is full.")

    def script():
        phone = evening.seated(0)
        phone.tap("Journal")
        with monkeypatch.context() as failing:
            failing.setattr(DraftRows, "write", full)
            phone["#passage"].press_sequentially("Half a thought")
            phone.tap("Add to the journal")
            expect(phone["#notice"]).to_have_text("The disk is full.")
            phone.tap("Pause")
            expect(phone["#paused"]).to_be_visible()
            assert "Half a thought" in phone.stored()
        phone.settle()
        assert evening.told() == ["Half a thought"]

    evening.run(script)


def test_a_pause_overtakes_an_edit_that_is_unanswered(evening):
    evening.open("agent-down", NAMES)

    def script():
        phone = evening.seated(0)
        phone.tap("Journal")
        phone.network.hold_replies()
        phone["#passage"].press_sequentially("Wait")
        phone.tap("Pause")
        evening.wait_for(lambda: evening.service.paused)

    evening.run(script)


def test_the_words_in_the_first_releases_outbox_come_back_as_slips(evening):
    evening.open("dtyb", 2)
    evening.service.play(1, "enlist")
    person = evening.service.people[0]
    call = {"form": f"form/{person}/call", "typed": ["words"], "strikes": 0}
    orders = {"form": f"form/{person}/orders", "typed": ["goal"], "strikes": 0}
    cell = {"kind": "type", "section": "top", "card": "top", "cell": "notes", "text": "The mole"}
    left = [
        {"type": "pause"},
        {"type": "draft", "text": "Half a thought", "scene": "0.0", "strikes": 0},
        {"type": "play", "offer": "call", "values": {"words": "A door", "lead": "1"}, **call},
        {"type": "keep", "values": {"goal": "Buy a hat", "entry": OWN}, **orders},
        {"type": "board", "edit": cell, "strikes": 0},
        {"type": "discard", "form": call["form"], "selected": ""},
    ]
    letters = [
        {"slot": f"slot {n}", "message": message, "draft": False, "id": f"a-{n}", "posted": 1}
        for n, message in enumerate(left)
    ]
    stored = [f"outbox {evening.app.story.uuid}_{person}", json.dumps(letters)]

    def script():
        phone = evening.seated(0)
        phone.page.evaluate("([key, letters]) => localStorage.setItem(key, letters)", stored)
        for _ in range(2):
            phone.page.reload()
            phone.settle()
            expect(phone[f"{SLIP} .said"]).to_have_text(["Half a thought", "A door"])
            expect(phone[SLIP]).to_have_count(4)
        assert not {"mole", "hat"} & set(phone.everything_held().split())
        phone.touch(f"{SLIP} .act >> nth=0")
        phone.make(evening.offer(0, "orders"), {})
        assert "Half a thought" in evening.told()
        assert not evening.service.paused

    evening.run(script)
