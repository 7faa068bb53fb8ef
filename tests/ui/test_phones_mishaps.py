"""The phone page when a link drops, a finger slips or the table strikes something."""

import pytest
from playwright.sync_api import expect

from coldopen.journal.scenes import passages
from tests.remote.browser import SUBMIT
from tests.service.stories import hangover_at, play_until, times_told

NAMES = ["Ann", "Bo", "Cy"]


@pytest.fixture
def narrator(evening, new_story):
    story, seat = hangover_at(new_story, "buy:event")
    evening.carry_on(story)
    return seat


def open_form(evening, phone, seat, offer_id):
    phone.reach(evening.offer(seat, offer_id))
    phone.settle()


def test_a_pause_is_sent_until_it_is_answered_and_pauses_once(evening):
    evening.open("agent-down", NAMES)
    service = evening.service

    def script():
        phone = evening.seated(0)
        phone.network.lose_everything()
        phone.tap("Pause")
        expect(phone["#pause"]).to_have_text("Pausing")
        assert not service.paused
        phone.network.mend()
        expect(phone["#paused"]).to_be_visible()
        evening.laptop(lambda: service.pause(False))
        expect(phone["#paused"]).to_be_hidden()
        expect(phone["#pause"]).to_have_text("Pause")

        phone.network.lose_replies()
        phone.tap("Pause")
        phone.network.wait_for_reply()
        assert service.paused
        # The table takes its minute, and goes on.
        evening.laptop(lambda: service.pause(False))
        phone.page.evaluate("{ const { now } = Date; Date.now = () => now() + 60_000 }")
        phone.network.mend()
        phone.settle()
        assert (service.paused, phone["#pause"].inner_text()) == (False, "Pause")

    evening.run(script)


def test_a_move_whose_reply_is_lost_shows_as_sent_after_a_restart_or_a_reload(evening, narrator):
    before = evening.app.story.step

    def script():
        phone = evening.seated(narrator)

        def restart():
            evening.laptop(evening.restart)
            phone.network.mend()

        for words, mishap in (("First", restart), ("Then another", phone.page.reload)):
            open_form(evening, phone, narrator, "buy:detail")
            phone.box("words").fill(words)
            phone.settle()
            phone.network.lose_replies()
            phone.touch(SUBMIT)
            phone.network.wait_for_reply()
            expect(phone[SUBMIT]).to_contain_text("Sending…")
            mishap()
            expect(phone["#notice"]).to_have_text("That was sent.")
            expect(phone["#sheet"]).to_be_hidden()
            assert evening.laptop(lambda words=words: times_told(evening.app.story, words)) == 1
            assert words not in phone.stored()

    evening.run(script)
    assert evening.app.story.step == before + 2


def test_struck_words_leave_the_forms_the_box_and_the_storage_and_others_stay(evening, narrator):
    service = evening.service

    def strike(words):
        journal = service.story.journal(None)
        told = (*passages(journal.scenes()), *journal.set_aside())
        service.strike(next(passage.text_id for passage in told if passage.text == words))

    def script():
        phone = evening.seated(narrator)
        phone.make(evening.offer(narrator, "buy:event"), {"words": "a nest of spiders"})
        phone.tap("Undo")
        phone.settle()
        open_form(evening, phone, narrator, "buy:event")
        expect(phone.box("words")).to_have_value("a nest of spiders")
        evening.laptop(lambda: strike("a nest of spiders"))
        expect(phone.box("words")).to_have_value("")
        phone.settle()
        assert "spiders" not in phone.everything_held()

        # Typed while the link is down, so that only the phone has them.
        phone.tap("Back")
        evening.laptop(lambda: service.narrate(narrator, "a pit of vipers"))
        open_form(evening, phone, narrator, "buy:character")
        phone.network.lose_everything()
        phone.type_at_the_end(phone.box("words"), " and a goat")
        phone.tap("Back")
        assert "vipers" in phone.stored()
        evening.laptop(lambda: strike("a pit of vipers"))
        phone.network.mend()
        phone.settle()
        open_form(evening, phone, narrator, "buy:character")
        expect(phone.box("words")).to_have_value("and a goat")
        assert "vipers" not in phone.everything_held()

    evening.run(script)
    assert b"vipers" not in service.story.path.read_bytes()


def test_a_half_composed_word_outlasts_anothers_move_and_back_closes_only_the_form(evening):
    evening.open("dtyb", NAMES)
    service = evening.service

    def script():
        phone = evening.seated(2)
        keyboard = phone.context.new_cdp_session(phone.page)
        open_form(evening, phone, 2, "enlist")
        offered = evening.offer(2, "enlist")
        phone.box("cover").focus()
        keyboard.send(
            "Input.imeSetComposition", {"text": "にほ", "selectionStart": 2, "selectionEnd": 2}
        )
        evening.laptop(lambda: service.play(1, "enlist"))
        evening.laptop(lambda: service.play(None, "rename", {"seat": "2", "name": "Cyrus"}))
        phone.settle()
        assert evening.offer(2, "enlist") != offered
        keyboard.send("Input.insertText", {"text": "日本"})
        expect(phone.box("cover")).to_have_value("日本")

        phone.page.evaluate("history.back()")
        expect(phone["#sheet"]).to_be_hidden()
        open_form(evening, phone, 2, "enlist")
        expect(phone.box("cover")).to_have_value("日本")

    evening.run(script)


@pytest.mark.parametrize(
    ("game", "offer_id"), [("hangover", "keep"), ("agent-down", "discard"), ("dtyb", "orders")]
)
def test_a_double_tap_opens_a_secret_form_and_does_not_send_it(evening, new_story, game, offer_id):
    story = new_story(game, 3)
    if game == "hangover":
        story.play(play_until(story, "flood:1"), "flood:1")
    seat, step = play_until(story, offer_id), story.step
    evening.carry_on(story)

    def script():
        phone = evening.seated(seat)
        a_move = "#sheet .big:not(.back):visible >> nth=-1"
        phone.double_tap(f'#dock [data-offers~="{offer_id}"]', then=a_move)
        expect(phone[a_move]).to_be_enabled()

    evening.run(script)
    assert evening.app.story.step == step


def test_the_second_tap_on_what_closes_a_cover_makes_no_move_under_it(evening):
    evening.open("agent-down", NAMES)

    def script():
        phone, fall = evening.seated(0), '[data-offers="fall"]'
        phone["#peek"].press("Enter")
        phone.double_tap("#hand button", then=fall)
        phone["#me"].tap()
        phone.double_tap("#sheet .back", then=fall)
        phone.double_tap("#me", then=SUBMIT)
        expect(phone["#me"]).to_be_visible()

    evening.run(script)
    assert evening.app.story.step == 0


def test_a_qr_code_that_is_out_of_date_says_so(evening):
    evening.open("agent-down", NAMES)

    def script():
        phone = evening.phone()
        phone.open(evening.port, "AAAAA")
        expect(phone["#join .problem"]).to_contain_text("That QR code is out of date")
        phone.open(evening.port, evening.code)
        expect(phone["#join h1"]).to_have_text("Who are you?")

    evening.run(script)


def test_the_peek_shows_a_whole_board_on_the_smallest_screen(evening, new_story):
    story = new_story("hangover", 3)
    play_until(story, "check")
    while len(story.view(0).secrets[-1].cards) < 5:
        moves = [(who, offer.id) for who in (0, 1, 2, None) for offer in story.offers(who)]
        story.play(*next(move for move in moves if move[1] in ("check", "call", "deal")))
    evening.carry_on(story)

    def script():
        phone = evening.seated(0)
        phone.page.set_viewport_size({"width": 320, "height": 568})
        phone["#peek"].press("Enter")
        expect(phone["#hand .card"]).to_have_count(7)
        for card in phone["#hand .card"].all():
            expect(card).to_be_in_viewport(ratio=0.999)

    evening.run(script)
