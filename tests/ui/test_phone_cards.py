"""Entering real cards on a phone."""

from playwright.sync_api import expect

from tests.games.agent_down.test_real_deck import DEALS, remember, to_the_widow

NARROW = {"width": 320, "height": 640}
STATUS = ".entered [role=status]"
SMALLEST = """() => Math.min(...[...document.querySelectorAll(".card-entry button:not([hidden])")]
    .flatMap((button) => [button.offsetWidth, button.offsetHeight]))"""
# As in test_card_entry.py: a board, and three hands that need not be shown, from two decks.
HANDS = """async () => {
    const { CardEntry } = await import("/cards.js");
    const input = (name, count, optional) =>
        ({ name, label: name, count, optional, slots: [], out: ["As"], out_as: "", decks: 2 });
    const inputs = [input("Board", 3, false), ...[..."ABC"].map((name) => input(name, 2, true))];
    const entry = new CardEntry(inputs, (values, done) => (window.entered = [values, done]));
    const { openSheet } = await import("/sheet.js");
    openSheet({ title: "Enter the cards", body: entry.element });
}"""


def dealing(new_story):
    story = new_story("agent-down", options={"real_cards": True})
    story.play(0, "fall")
    story.play(1, "deal")
    return story


def test_the_dealers_phone_asks_for_the_cards_and_the_last_tap_sends_them(evening, new_story):
    def memories():
        return [held.card for held in evening.app.story.view(None).memories]

    def script():
        phone = evening.seated(1)
        phone.page.set_viewport_size(NARROW)
        expect(phone[STATUS]).to_have_text("Next: Charlie")
        assert (phone.page.evaluate(SMALLEST), phone.spills()) == (44, [])
        expect(phone['[data-card="Kd"]']).to_be_in_viewport(ratio=0.9)
        phone.tap_cards(["2c"])
        expect(phone[STATUS]).to_have_text("The two of clubs is already out.")
        phone.tap_cards(["Qh", "9s"])
        phone.settle()
        phone.network.hold_replies()  # so that Back comes before the last tap has been sent
        phone.tap("Take back the last card")
        expect(phone.page.get_by_role("button", name="Charlie: queen of hearts")).to_be_visible()
        expect(
            phone.page.get_by_role("button", name="queen of hearts", exact=True)
        ).to_be_disabled()
        phone.tap_cards(["Ts"])
        phone.touch("#sheet-foot .back")
        phone.network.release_replies()
        phone.tap("Enter memory 2")
        expect(phone[STATUS]).to_have_text("Next: Bravo")
        phone.tap_cards(["Kd"])
        evening.wait_for(lambda: memories() == ["Qh", "Ts", "Kd"])

        phone.tap("Undo")
        phone.tap("Delta: ten of spades")
        phone.tap_cards(["Tc"])
        evening.wait_for(lambda: memories() == ["Qh", "Tc", "Kd"])
        expect(phone["#sheet"]).to_be_hidden()

        phone.tap("Undo")
        phone.tap("Charlie: queen of hearts")
        phone.tap_cards(["Kd"])
        evening.wait_for(lambda: memories() == ["Kd", "Tc", "Qh"])

    story = dealing(new_story)
    remember(story, DEALS[0])
    evening.carry_on(story)
    evening.run(script)


def test_any_phone_may_turn_the_widow_and_is_then_asked_for_the_next_card(evening, new_story):
    def script():
        phone = evening.seated(3)
        expect(phone["#sheet"]).to_be_hidden()
        phone.make(evening.offer(None, "turn"), {"cards": ["7h"]})
        expect(phone[STATUS]).to_have_text("Next: Card 2 of 5")
        phone.tap_cards(["6h"])
        expect(phone[STATUS]).to_contain_text("The six of hearts cannot be in the Widow")
        evening.laptop(lambda: evening.app.type("2c\n"))
        expect(phone["#sheet"]).to_be_hidden()
        phone.make(evening.offer(None, "turn_all"), {"cards": ["Jc", "4d", "9s"]})
        widow = evening.laptop(lambda: evening.app.story.view(None).widow)
        assert widow == ("7h", "2c", "Jc", "4d", "9s")

    evening.carry_on(to_the_widow(dealing(new_story)))
    evening.run(script)


def test_taps_run_on_through_the_inputs_and_allow_for_two_decks(evening):
    def script():
        phone = evening.seated(0)
        phone.page.set_viewport_size(NARROW)
        phone.page.evaluate(HANDS)
        phone.wait_for_taps()
        phone.double_tap('[data-card="Qh"]')
        expect(phone[STATUS]).to_have_text("Next: Board, card 2")
        phone.tap_cards(["As", "Qh", "As"])
        expect(phone[STATUS]).to_have_text("The ace of spades is already out, from both decks.")
        phone.tap_cards(["2c", "3c"])
        phone.tap("Skip")
        phone.tap_cards(["4c"])
        assert (phone.page.evaluate("entered[1]"), phone.spills()) == (False, [])
        phone.tap_cards(["5c"])
        cards = {"Board": ["Qh", "As", "Qh"], "A": ["2c", "3c"], "B": [], "C": ["4c", "5c"]}
        assert phone.page.evaluate("entered") == [cards, True]

    evening.open("agent-down", 3)
    evening.run(script)
