"""The phone page in real Chromium, against the running window. See tests/remote/browser.py."""

import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

import coldopen_resources
from coldopen.bots import sensible_move
from coldopen.service import StoryService
from tests.contract.games import (
    EVERY_GAME,
    fourth_game,  # noqa: F401
    knowledge,
    long_ones_if_thorough,
)
from tests.service.stories import offer_of

NAMES = ["Ann", "Bo", "Cy"]


def next_tap(direct, rng):
    """Make a bot's move and give it. In a tray each tap is a move, so that is its first change."""
    twin = direct.story
    move = sensible_move(twin, [*twin.state.seats, None], rng)
    if move and (tray := offer_of(twin, move.seat, move.offer_id)).place == "tray":
        for wanted in tray.inputs:
            if (value := move.values.get(wanted.name, wanted.default)) != wanted.default:
                if wanted.kind == "amount":
                    value = wanted.default + (1 if value > wanted.default else -1)
                move = replace(move, values={wanted.name: value})
                break
        else:
            return next_tap(direct, rng)
    if move:
        direct.play(move.seat, move.offer_id, move.values, and_forced=True)
    return move


@pytest.mark.usefixtures("fourth_game")
@pytest.mark.parametrize("game", long_ones_if_thorough(EVERY_GAME))
def test_each_game_is_played_to_its_case_file_from_phones(evening, new_story, game):
    """A twin story, played directly, shows that the taps made exactly the moves meant."""
    players, options = EVERY_GAME[game].players[0], knowledge(game).OPTIONS[-1]
    evening.open(game, players, options=options)
    twin, rng, story = new_story(game, players, options=options), Random(3), evening.app.story
    direct = StoryService(twin)

    def script():
        phones = [evening.join(seat) for seat in range(players)]
        while move := evening.laptop(lambda: next_tap(direct, rng)):
            phone = phones[rng.randrange(players) if move.seat is None else move.seat]
            phone.make(evening.offer(move.seat, move.offer_id), move.values)
            evening.wait_for(lambda: story.step == twin.step)
            assert evening.laptop(lambda: story.view(move.seat) == twin.view(move.seat)), move
        for phone in phones:
            expect(phone["#cue h1"]).to_have_text(evening.laptop(lambda: story.view(None).cue))
            expect(phone["#dock"]).to_have_text("The story is over. The journal stays open.")
        phone.touch("#to-journal")
        phone["#passage"].fill("The last word.")
        phone.touch("#add")
        phone.settle()
        expect(phone["#read"].locator("..")).to_contain_text("The book")
        phone.touch("#read")
        case_file = phone.page.frame_locator("#reader iframe").locator("body")
        for words in {"The last word.", *evening.told()[-3:]}:
            expect(case_file).to_contain_text(words)

    evening.run(script)
    assert story.finished


def test_a_typed_code_joins_and_the_hand_shows_only_while_held(evening):
    evening.open("agent-down", NAMES)
    card = evening.app.story.view(0).secrets[0].cards[0]

    def script():
        phone = evening.phone()
        phone.open(evening.port)
        assert phone.page.evaluate("isSecureContext") is False
        phone[".code"].fill("AAAAA")
        phone.tap("Join")
        expect(phone["#join .problem"]).to_contain_text("not the code")
        phone[".code"].fill(evening.code.lower())
        phone.tap("Join")
        evening.choose(phone, 0)

        faces, touch = phone[".card:not(.back)"], phone.context.new_cdp_session(phone.page)
        box = phone["#peek"].bounding_box()

        def finger(action, up=0):
            points = [{"x": box["x"] + 20, "y": box["y"] + 20 - up}] * (action != "End")
            touch.send(
                "Input.dispatchTouchEvent", {"type": f"touch{action}", "touchPoints": points}
            )

        expect(faces).to_have_count(0)
        finger("Start")
        expect(faces).to_have_text(card.corner)
        expect(faces).to_have_attribute("aria-label", re.compile(f"of {card.suit.name.lower()}"))
        finger("End")
        expect(faces).to_have_count(0)
        for step in (("Start",), ("Move", 90), ("End",)):
            finger(*step)
        expect(phone["#peek"]).to_have_text("Hide")
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(faces).to_have_count(0)
        phone["#peek"].press("Enter")
        expect(faces).to_have_count(1)

        evening.laptop(lambda: evening.host.room.release(0))
        expect(phone["#join"]).to_contain_text("no longer has a seat")
        expect(faces).to_have_count(0)

    evening.run(script)


def test_typed_text_is_never_markup_and_a_refused_passage_stays_in_its_box(evening):
    name, words = "<b>Q</b>&amp;" + "W" * 47, "<img src=x onerror=alert(1)> {{x}} שלום 🕵\nand so on"
    evening.open("agent-down", [name, "Bo", "Cy"])

    def script():
        phone = evening.join(0)
        expect(phone["#cue h1"]).to_contain_text(name)
        assert not phone.spills()
        phone.tap("Journal")
        phone.tap("Need an idea?")
        expect(phone["#idea"]).to_be_visible()
        phone["#passage"].fill(words)
        phone.tap("Add to the journal")
        expect(phone[".passage"]).to_have_text(name + words)
        expect(phone["#passage"]).to_have_value("")
        expect(phone["img:not(.picture)"]).to_have_count(0)
        assert not phone.spills()
        for long, refusal in (("so " * 6667, "limit is 20,000"), ("— " * 66_000, "too long to")):
            phone["#passage"].fill(long)
            phone.tap("Add to the journal")
            expect(phone["#notice"]).to_contain_text(refusal)
            assert phone["#passage"].input_value() == long
        assert evening.told() == [words]

    evening.run(script)


def test_controls_desk_the_odds_real_dice_undo_and_the_pause(evening):
    evening.open("dtyb", NAMES[:2])
    service = evening.service
    service.play(1, "enlist")
    service.play(0, "orders")

    def script():
        control, agent = evening.join(0), evening.join(1)
        control.tap("Control’s desk")
        control["[data-section=objectives] .current [data-cell=twist]"].fill(
            "The courier is the mole."
        )
        control.tap("Back")
        control["#peek"].press("Enter")
        expect(control["#hand"]).to_contain_text("The courier is the mole.")
        control.tap("Your move")

        control.make(evening.offer(0, "call"), {})
        agent.make(evening.offer(1, "gather"), {"support": 2, "exhaustion": True})
        expect(agent["#panels"]).to_contain_text("95% to win")
        agent.tap("Undo")
        expect(agent["#tray [data-input=exhaustion] input"]).not_to_be_checked()

        offers = evening.laptop(lambda: service.story.offers(1))
        real = next(o for o in offers if any(wanted.kind == "faces" for wanted in o.inputs))
        agent.make(real, {wanted.name: [5] * wanted.count for wanted in real.inputs})
        dice = control["#panels .die[aria-label='5']"]
        expect(dice).to_have_count(sum(wanted.count for wanted in real.inputs))

        agent.tap("Pause")
        expect(control["#paused"]).to_be_visible()
        evening.laptop(lambda: evening.app.press(evening.app.screen.pause.go_on))
        expect(agent["#paused"]).to_be_hidden()

    evening.run(script)


def test_a_double_tap_makes_one_move_though_the_next_button_takes_its_place(evening):
    evening.open("agent-down", NAMES)
    for seat, offer in ((0, "fall"), (1, "deal"), (0, "follow:1")):
        evening.app.make(seat, offer)

    def script():
        phone = evening.join(0)
        phone.double_tap('[data-offers="keep"]', then='[data-offers="take"]')

    evening.run(script)
    assert evening.app.story.step == 4


def test_a_silent_link_shows_within_five_seconds_and_nothing_resent_counts_twice(evening):
    evening.open("agent-down", NAMES)
    story = evening.app.story

    def script():
        phone = evening.phone(stopwatch=False)
        phone.page.clock.install()
        evening.join(0, phone)
        phone.network.go_deaf()
        phone.reach(evening.offer(0, "fall"))
        phone.tap("Journal")
        phone["#passage"].fill("Once only.")
        phone.tap("Add to the journal")
        evening.wait_for(lambda: story.step == 1)
        phone.page.clock.run_for(4900)
        assert phone["#lost"].is_visible()
        expect(phone["#passage"]).to_have_value("Once only.")

        phone.network.mend()
        expect(phone["#lost"]).to_be_hidden()
        expect(phone["#passage"]).to_have_value("")
        expect(phone["#notice"]).to_be_hidden()
        assert (evening.laptop(lambda: story.step), evening.told()) == (1, ["Once only."])

        phone["#passage"].fill("Across a reload.")
        phone.settle()
        phone.network.lose_replies()
        phone.tap("Add to the journal")
        expect(phone["#passage"]).not_to_be_editable()
        evening.wait_until_told(2)
        phone.page.reload()
        expect(phone[".passage"]).to_have_count(2)
        expect(phone["#passage"]).to_be_editable()
        expect(phone["#passage"]).to_have_value("")
        assert evening.told() == ["Once only.", "Across a reload."]

    evening.run(script)


def test_a_phone_that_wakes_from_sleep_catches_up_without_waiting_for_a_timer(evening):
    evening.open("agent-down", NAMES)

    def script():
        phone = evening.phone(stopwatch=False)
        phone.page.clock.install(time=0)
        evening.join(1, phone)
        phone.network.go_deaf()
        phone.page.clock.pause_at(3600)
        evening.laptop(lambda: evening.app.make(0, "fall"))
        phone.page.clock.set_system_time(7200)
        phone.network.mend(cut=False)
        phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(phone["#dock"]).to_have_text("Deal memory 1")
        expect(phone["#lost"]).to_be_hidden()

    evening.run(script)


def test_seat_and_draft_outlast_a_reload_and_restarts_of_the_app(evening):
    evening.open("agent-down", NAMES)
    app, path = evening.app, evening.app.story.path

    def relaunch():
        app.launch()
        app.window.open_story(path)

    def script():
        phone = evening.join(0)
        phone.tap("Journal")
        phone["#passage"].fill("Half")
        phone.page.reload()
        expect(phone["#me"]).to_contain_text("Ann")
        expect(phone["#passage"]).to_have_value("Half")

        evening.laptop(app.quit)
        expect(phone["#lost"]).to_be_visible()
        # The real command, in a process of its own.
        command = ["-m", "coldopen_ui", path, "--phones", f"127.0.0.1:{evening.port}"]
        with subprocess.Popen([sys.executable, *command]) as process:
            try:
                expect(phone["#lost"]).to_be_hidden()
                phone.tap("The Agent is down")
                expect(phone["#cue h1"]).to_contain_text("Bo,")
            finally:
                process.kill()
        expect(phone["#lost"]).to_be_visible()
        phone.tap("Journal")
        phone["#passage"].press_sequentially(" a thought")
        typed = phone["#passage"].input_value()

        evening.laptop(relaunch)  # with no flag: phones come back on with the story
        expect(phone["#lost"]).to_be_hidden()
        expect(phone["#passage"]).to_have_value(typed)
        phone.tap("Add to the journal")
        expect(phone["#passage"]).to_have_value("")
        assert evening.told() == [typed]
        assert "Half" in typed

    evening.run(script)


def test_chromium_understands_every_declaration_of_the_style_sheets(evening):
    sheets = "".join(f.read_text() for f in (coldopen_resources.FOLDER / "phone").glob("*.css"))
    declarations = re.findall(r"^ +([a-z][a-z-]*):\s([^;{!]+)[;!]", sheets, re.MULTILINE)
    declarations = [pair for pair in declarations if pair[0] not in ("src", "font-display")]
    assert len(declarations) > 300

    def script():
        unknown = "(all) => all.filter((pair) => !CSS.supports(...pair))"
        assert evening.phone().page.evaluate(unknown, list(map(list, declarations))) == []

    evening.run(script)
