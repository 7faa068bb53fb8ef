"""Rule help, colours, a reader's place and asking for a seat back, on the page in Chromium."""

from random import Random

import pytest
from playwright.sync_api import expect

from coldopen import rule_help
from coldopen.bots import sensible_move
from coldopen.journal.scenes import passages
from coldopen.pieces.cards import Suit
from coldopen_ui.table.look import Look
from tests.remote.page_checks import FAINT_WORDS
from tests.remote.rig import Handset
from tests.remote.test_reading import play_to_scene
from tests.service.hands import edit_entry

# A suit is drawn in the card's fill, and a court figure in its colour.
INKS = """() => [...document.querySelectorAll(".help .card")].map((card) => {
    const { fill, color } = getComputedStyle(card);
    return [card.ariaLabel.split(" ").pop(), fill, color];
})"""
TOP = "(part) => Math.round(part.getBoundingClientRect().top)"


def test_the_rules_open_at_this_step_and_every_topic_fits_the_narrowest_phone(evening):
    evening.open("hangover", 3)
    titles = {topic.id: topic.title for topic in rule_help.topics("hangover")}
    now = titles[evening.app.story.view(0).topic]

    def script():
        phone = evening.seated(0)
        phone.page.set_viewport_size({"width": 320, "height": 568})
        phone.tap("Rules")
        expect(phone["#sheet-title"]).to_have_text(now)
        expect(phone[".help"]).to_contain_text("[ours]")
        phone.tap("All topics")
        expect(phone["#sheet button:has(small)"]).to_have_text(f"{now}The table is here")
        phone.tap(titles["betting"])
        expect(phone[".help tr"].nth(2)).to_have_text("The flopThree cards4Left of the button")
        assert not phone.spills()
        phone.tap("Back")
        phone.network.lose_everything()
        phone.tap("Rules")
        expect(phone["#sheet-title"]).to_have_text(now)

    evening.run(script)


def test_a_phone_follows_the_colour_settings_at_once_and_after_being_away(evening):
    evening.open("hangover", 3)

    def check(phone, **chosen):
        for suit, fill, colour in phone.page.evaluate(INKS):
            wanted = Look(**chosen).suit(Suit[suit.upper()])
            assert fill == colour == "rgb({}, {}, {})".format(*wanted.getRgb())

    def choose(phone, **chosen):
        evening.laptop(lambda: evening.app.settings.set(**chosen))
        phone.settle()
        check(phone, **chosen)

    def script():
        phone = evening.seated(0)
        for name in ("Rules", "All topics", "Poker hands"):
            phone.tap(name)
        expect(phone[".help .card"]).to_have_count(50)
        choose(phone, four_colours=True, high_contrast=False)
        choose(phone, four_colours=True, high_contrast=True)
        expect(phone["body"]).to_have_css("background-color", "rgb(255, 255, 255)")
        for name in ("Back", "Journal"):
            phone.tap(name)
            assert phone.page.evaluate(FAINT_WORDS, 6) == []
        phone.network.lose_everything()
        evening.laptop(lambda: evening.app.settings.set(four_colours=False, high_contrast=False))
        phone.network.mend()
        expect(phone["html"]).to_have_class("")

    evening.run(script)


def test_an_older_scene_stays_put_while_scenes_open_and_the_link_drops(evening):
    evening.open("agent-down", 3)
    service, rng = evening.service, Random(1)
    service.narrate(0, "Before it.")
    (early,) = passages(service.story.journal(None).scenes())
    for number in range(12):
        service.narrate(number % 3, f"Passage {number}. " + "And so it went on. " * 8)
    play_to_scene(service, 2, rng)

    def script():
        phone = evening.seated(0)
        phone.tap("Journal")
        read = phone[".passage:has-text('Passage 3.')"]
        read.evaluate("""(part) => new Promise((scrolled) => {
            part.closest("#scenes").addEventListener("scroll", scrolled, { once: true });
            part.scrollIntoView();
        })""")
        phone.settle()
        place = read.evaluate(TOP)
        for happening in (
            lambda: evening.laptop(lambda: play_to_scene(service, 5, rng)),
            lambda: evening.laptop(lambda: edit_entry(service, early.entry, "More. " * 90, None)),
            phone.network.mend,
        ):
            happening()
            phone.settle()
            assert abs(read.evaluate(TOP) - place) <= 1
        expect(phone["#scenes article"]).to_have_count(5)

        phone.touch("#to-journal")
        evening.laptop(lambda: service.narrate(0, "The latest. " * 40))
        expect(phone[".passage"].last).to_contain_text("The latest.")
        expect(phone[".passage"].last).to_be_in_viewport(ratio=0.9)

    evening.run(script)


@pytest.mark.thorough
def test_a_player_in_a_second_browser_asks_for_their_seat_back(evening):
    evening.open("agent-down", ["Ann", "Bo", "Cy"])
    host, invitations = evening.host, []
    scanners = [Handset(host.room) for _ in range(3)]
    for seat, scanner in enumerate(scanners):
        scanner.ask_for(seat)
        host.room.approve(host.room.requests[0])
    host.invitation_changed.connect(invitations.append)

    def script():
        phone = evening.phone()
        phone.open(evening.port, evening.code)
        expect(phone["#join button"].first).to_be_disabled()
        evening.laptop(scanners[0].hang_up)
        phone.tap("Ann Its phone is away: ask for it back")
        evening.wait_for(lambda: bool(host.requests_corner.rows))
        (row,) = host.requests_corner.rows.values()
        assert evening.laptop(row.asks.text).endswith("in place of a phone that is away")
        assert invitations == []
        evening.laptop(lambda: host.keep_inviting(True))
        assert invitations == [host.invitation]
        evening.laptop(lambda: evening.app.press(row.approve))
        expect(phone["#me"]).to_contain_text("Ann")

    evening.run(script)


def test_an_agent_who_owes_a_price_is_told_so(evening):
    evening.open("dtyb", 2)
    story, rng = evening.app.story, Random(1)
    while not (story.state.roll and story.view(1).speaker == 1 and story.view(1).acting == (0,)):
        move = sensible_move(story, [0, 1, None], rng)
        evening.service.play(move.seat, move.offer_id, move.values)

    def script():
        phone = evening.seated(1)
        expect(phone["#to-journal"]).to_have_text("You tell")
        expect(phone.page).to_have_title("You tell · Cold Open")

    evening.run(script)
