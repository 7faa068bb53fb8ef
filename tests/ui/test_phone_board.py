"""Control’s case board on a phone, over a link that is slow or drops."""

from playwright.sync_api import expect

from coldopen.engine.boards import Edit
from tests.games.dtyb.test_desk import FIRST
from tests.service.stories import write_on_plan

GOALS = [objective.goal for objective in FIRST.objectives]
CARDS = '[data-section="objectives"] .index'


def at_the_desk(evening):
    phone = evening.seated(0)
    phone.page.set_viewport_size({"width": 320, "height": 568})
    phone.tap("Control’s desk")
    keys = [card.get_attribute("data-key") for card in phone[CARDS].all()]
    phone.wait_for_taps()
    return phone, [phone[f'[data-key="{key}"]'] for key in keys]


def begin(evening):
    evening.open("dtyb", 2)
    evening.service.play(1, "enlist")
    evening.service.play(0, "orders")


def plan(evening):
    return evening.laptop(lambda: evening.app.story.own_pack(0).objectives)


def test_typing_stays_on_its_own_card_while_the_board_changes_on_a_slow_link(evening):
    begin(evening)

    def script():
        phone, (_, second, third, fourth, fifth) = at_the_desk(evening)
        assert phone.spills() == []
        phone.network.hold_replies()
        third.get_by_role("button", name="Move up").tap()
        phone.network.wait_for_reply()
        second.locator('[data-cell="notes"]').fill("For the")
        phone.network.release_replies()
        expect(phone[CARDS].nth(1).locator('[data-cell="goal"]')).to_have_value(GOALS[2])
        phone.page.keyboard.type(" second")

        phone.network.lose_replies()
        phone['[data-section="objectives"] [data-cell="answer"]'].fill("Buy a hat")
        phone.page.keyboard.press("Enter")
        phone.network.wait_for_reply()
        phone.network.mend()
        phone.settle()
        fourth.get_by_role("button", name="Drop").tap()
        expect(fourth).to_have_count(0)
        phone.tap("Undo")
        expect(fourth).to_have_count(1)

        phone.tap("Titles only")
        fifth.locator(".grip").hover()
        phone.page.mouse.down()
        phone.page.mouse.move(160, phone["#sheet-body"].bounding_box()["y"] + 5)
        expect(phone[CARDS].nth(1)).to_contain_class("lands-above")
        phone.page.mouse.up()
        phone.settle()
        phone.tap("Back")
        assert FIRST.notes not in phone.everything_held()
        order = [GOALS[0], GOALS[4], "Buy a hat", GOALS[2], GOALS[1], GOALS[3]]
        assert [each.goal for each in plan(evening)] == order
        notes = {each.goal: each.notes for each in plan(evening)}
        assert (notes[GOALS[1]], notes[GOALS[2]]) == ("For the second", FIRST.objectives[2].notes)

    evening.run(script)


def test_what_was_half_typed_when_the_story_ended_can_still_be_read(evening):
    begin(evening)

    def script():
        phone, _ = at_the_desk(evening)
        phone['[data-section="objectives"] [data-cell="answer"]'].fill("Sell the h")
        phone.settle()
        evening.laptop(lambda: evening.service.play(None, "end_story"))
        expect(phone["#sheet"]).to_be_hidden()
        phone.settle()
        assert phone["#unsent .slip"].count() == 1
        assert "Sell the h" not in phone.everything_held()
        phone.tap("Read them")
        expect(phone["#sheet-body"]).to_have_text("Sell the h")

    evening.run(script)


def test_words_typed_with_no_link_arrive_without_those_that_were_struck(evening):
    begin(evening)

    def script():
        phone, (now, second, *_) = at_the_desk(evening)
        phone.network.lose_everything()
        second.locator('[data-cell="twist"]').fill("It was the dog.")
        phone.type_at_the_end(now.locator('[data-cell="goal"]'), " Xanthe")
        phone.page.keyboard.press("Enter")
        evening.laptop(lambda: evening.service.strike(evening.app.story.state.objective.goal))
        phone.network.mend()
        phone.settle()
        expect(now.locator('[data-cell="goal"]')).to_have_value("Xanthe")
        assert GOALS[0] not in phone.everything_held()
        phone.tap("Back")
        phone.settle()
        first, then, *_ = plan(evening)
        assert (first.goal, then.twist) == ("Xanthe", "It was the dog.")

    evening.run(script)


def test_a_stale_draft_never_overwrites_newer_words(evening):
    begin(evening)
    newer = "The courier is the mole."

    def script():
        phone, _ = at_the_desk(evening)
        notes = phone['[data-section="top"] [data-cell="notes"]']
        phone.network.lose_everything()
        phone.type_at_the_end(notes, " Half typ")
        phone.tap("Back")
        evening.laptop(lambda: write_on_plan(evening.service, notes=newer))
        phone.page.reload()
        phone.settle()
        assert evening.laptop(lambda: evening.app.story.own_pack(0).notes) == f"{newer} Half typ"
        phone.tap("Control’s desk")
        typing = Edit(kind="type", section="top", card="top", cell="notes", text="Not written yet")
        evening.laptop(lambda: evening.service.boards.edit(0, typing))
        expect(notes).to_have_value(typing.text)

    evening.run(script)


def test_on_a_stalled_link_a_new_objective_shows_as_pending_and_arrives(evening):
    begin(evening)

    def script():
        phone, (_, second, *_) = at_the_desk(evening)
        answer = phone['[data-section="objectives"] [data-cell="answer"]']
        phone.network.lose_everything()
        second.get_by_role("button", name="Drop").tap()
        expect(second).to_contain_text("Dropping…")
        answer.fill("Buy a hat")
        phone.page.keyboard.press("Enter")
        phone.page.keyboard.type("Find the")
        phone.network.cut()
        expect(phone["#lost"]).to_be_visible()
        expect(phone[".pending p"]).to_have_text(["Buy a hat"])
        phone.network.mend()
        phone.settle()
        expect(phone[".pending"]).to_have_count(0)
        phone.page.keyboard.type(" vault")
        phone.settle()
        expect(answer).to_have_value("Find the vault")
        assert [each.goal for each in plan(evening)] == [GOALS[0], "Buy a hat", *GOALS[2:]]

    evening.run(script)


def test_speech_goes_into_the_cell_that_has_the_caret(evening, mouth):
    begin(evening)
    mouth.switch_on("Hold to talk")

    def script():
        phone, (_, second, *_) = at_the_desk(evening)
        twist = second.locator('[data-cell="twist"]')
        phone["#talk"].hover()
        phone.network.hold_replies()
        twist.fill("Real")
        phone.page.keyboard.insert_text("ly,")  # which waits in the outbox
        phone.page.mouse.down()
        phone.network.release_replies()
        evening.wait_for(lambda: bool(mouth.voice.speaking))
        phone.page.mouse.up()
        evening.wait_for(lambda: not mouth.voice.speaking)
        expect(twist).to_have_class("awaited")
        evening.laptop(lambda: mouth.transcribe("it was the dog."))
        expect(twist).to_have_value("Really, it was the dog.")
        expect(twist).not_to_have_class("awaited")
        assert plan(evening)[1].twist == "Really, it was the dog."
        assert not any("dog" in text for text in evening.told())

    evening.run(script)


def test_a_new_event_or_henchman_is_brought_into_sight(evening):
    begin(evening)

    def script():
        phone, _ = at_the_desk(evening)
        for section in ("events", "henchmen"):
            phone[f'[data-section="{section}"] [data-cell="answer"]'].fill(f"More {section}")
            phone.page.keyboard.press("Enter")
            card = phone[f'[data-section="{section}"] .index:has([data-words="More {section}"])']
            expect(card).to_be_in_viewport(ratio=0.99)

    evening.run(script)
