"""The pages' half of the link, in Chromium: what a listener hears, and what a player is told."""

import time
from random import Random

import pytest
from playwright.sync_api import expect

from coldopen.demo import play_out
from coldopen.remote import link
from coldopen.remote.server import TEST_NAME
from tests.remote.relay import relay
from tests.remote.television import Television

NAMES = ["Wilhelmina", "Bartholomew", "Ximena-Paz"]
CUT_OFF = """() => [...document.querySelectorAll("#seats li")].filter((tile) => {
    const { left, right } = tile.getBoundingClientRect();
    const name = tile.querySelector("b").getBoundingClientRect();
    const wraps = tile.lastChild.getBoundingClientRect().height > 1.5 * name.height;
    return left < 0 || right > innerWidth || name.right > right || (wraps && innerWidth >= 360);
}).map((tile) => tile.textContent)"""


def through(recording):
    return {"server": f"http://{TEST_NAME}:{recording.port}"}


def test_a_listener_gets_nothing_from_the_real_pages_but_their_own_files(evening, chromium):
    evening.app.settings.set(titles=False)
    evening.open("agent-down", NAMES)
    words = "Grüße, 🕵, in\ntwo lines."

    def script():
        proxy = through(recording)
        phone = evening.join(0, evening.phone(proxy=proxy))
        phone.reach(evening.offer(0, "fall"))
        phone.tap("Journal")
        phone["#passage"].fill(words)
        phone.tap("Add to the journal")
        expect(phone[".passage > :last-child"]).to_have_text(words)
        television = Television(chromium.browser, proxy=proxy)
        with television.context:
            television.open(evening.port)
            television.type(evening.code)
            expect(television["h1"]).to_contain_text("Television ")
            evening.laptop(lambda: evening.app.press(evening.app.button("Approve")))
            expect(television["canvas"]).to_be_visible()
            tokens = [television.page.evaluate("localStorage.television")]
        evening.laptop(lambda: evening.service.play(None, "end_story"))
        phone.tap("Read")
        expect(phone.page.frame_locator("iframe").locator("main")).to_contain_text("two lines")
        phone.network.lose_everything()
        return [*tokens, phone.page.evaluate("JSON.parse(localStorage.token)")]

    with relay(evening.port) as recording:
        secrets = [*evening.run(script), *NAMES, evening.code, "Grüße", "JFIF\0\1", "Case closed"]
    assert recording.found([b"keepLink"])
    assert not recording.found(secret.encode() for secret in secrets)
    posted = [(head, body) for head, body in recording.requests() if head.startswith(b"POST")]
    assert {len(body) % 256 for head, body in posted if b"/link/open" not in head} == {16}
    assert len(recording.everything) > 300_000


def test_a_peek_fetches_no_file_even_on_a_phone_that_has_kept_none(evening):
    """Files are asked for in the clear, so a card's own picture would name the card."""
    evening.open("hangover", NAMES)
    draw_the_deck = """async () => {
        const { card, RANKS, SUITS } = await import("/pieces.js");
        for (const rank of RANKS) for (const suit in SUITS) document.body.append(card(rank + suit));
    }"""

    def script():
        phone, fetched = evening.join(0), []
        tools = phone.context.new_cdp_session(phone.page)
        tools.send("Network.enable")
        tools.send("Network.setCacheDisabled", {"cacheDisabled": True})
        tools.send("HeapProfiler.collectGarbage")
        phone.page.on("request", lambda request: fetched.append(request.url))
        phone.page.evaluate(draw_the_deck)
        phone.page.screenshot()
        phone.settle()
        assert [url for url in fetched if "/link/" not in url] == []

    evening.run(script)


def test_an_answer_that_was_altered_on_its_way_is_not_shown_and_the_link_mends(
    evening, monkeypatch
):
    evening.open("agent-down", NAMES)
    seal, spoiled = link.Cipher.seal, []

    def altered(cipher, kind, plain):
        sealed = seal(cipher, kind, plain)
        if (at := plain.find(b"Sent once")) < 0 or spoiled:
            return sealed
        spoiled.append(cipher)
        return sealed[: 16 + at] + bytes([sealed[16 + at] ^ 1]) + sealed[17 + at :]  # "Rent once"

    monkeypatch.setattr(link.Cipher, "seal", altered)

    def script():
        phone = evening.seated(0)
        phone.tap("Journal")
        evening.laptop(lambda: evening.service.narrate(1, "Sent once"))
        expect(phone[".passage"]).to_contain_text("Sent once")

    evening.run(script)
    assert spoiled


@pytest.mark.thorough
def test_an_answer_that_takes_longer_than_a_silence_to_arrive_keeps_the_link(evening):
    evening.open("agent-down", NAMES)

    def script():
        phone = evening.join(0, evening.phone(proxy=through(recording)))
        (before,) = evening.laptop(lambda: list(evening.host.room._phones))
        phone.tap("Journal")
        recording.weak = True
        phone.page.wait_for_timeout(1200)  # for the read that has begun
        started = time.monotonic()
        evening.laptop(lambda: evening.service.narrate(1, "Slowly. " * 2400))
        expect(phone[".passage"]).to_contain_text("Slowly.")
        assert time.monotonic() - started > 5  # or the test shows nothing
        assert evening.laptop(lambda: list(evening.host.room._phones)) == [before]
        phone.network.lose_everything()

    with relay(evening.port) as recording:
        evening.run(script)


def test_words_about_a_lost_link_go_when_it_is_back(evening):
    evening.open("agent-down", NAMES)

    def while_it_is_down(phone, do):
        phone.network.lose_everything()
        phone.network.cut()
        do()
        expect(phone.page.get_by_text("There is no link")).to_be_visible()
        phone.network.mend()
        expect(phone["#lost"]).to_be_hidden()
        assert "no link" not in phone["body"].inner_text()

    def script():
        phone = evening.phone()
        phone.open(evening.port)
        phone[".code"].fill(evening.code)
        while_it_is_down(phone, lambda: phone.tap("Join"))
        phone.tap("Join")
        evening.choose(phone, 0)
        while_it_is_down(phone, lambda: phone.tap("Rules"))

    evening.run(script)


def test_a_phone_is_told_that_its_seat_has_gone_even_if_it_was_away_at_the_time(evening):
    evening.open("agent-down", NAMES)

    def script():
        phone = evening.phone()
        phone.open(evening.port, evening.code)
        expect(phone["#join h1"]).to_have_text("Who are you?")
        told = phone.page.get_by_text("This phone no longer has a seat.")
        assert told.is_hidden()
        evening.choose(phone, 0)
        phone.page.goto("about:blank")
        evening.laptop(lambda: evening.host.room.release(0))
        phone.open(evening.port)
        expect(phone["#join h1"]).to_have_text("Who are you?")
        expect(told).to_be_visible()

    evening.run(script)


@pytest.mark.parametrize("game", ["agent-down", "hangover", "dtyb"])
def test_five_seats_are_all_in_sight(evening, new_story, game):
    story = new_story(game, ["Mara", "Ines", "Tom", "Ivo", "Charlotte"])
    play_out(story, Random(1), steps=14)
    evening.carry_on(story)

    def script():
        phone = evening.seated(4)
        for width in (360, 320):
            phone.page.set_viewport_size({"width": width, "height": 600})
            assert phone.page.evaluate(CUT_OFF) == []

    evening.run(script)


def test_a_television_that_cannot_encrypt_says_so_and_sends_nothing(evening, chromium):
    evening.open("agent-down", NAMES)

    def script():
        television = Television(chromium.browser, old=True)
        with television.context:
            television.page.add_init_script("delete Crypto.prototype.getRandomValues")
            television.open(evening.port)
            expect(television["h1"]).to_have_text("This browser is too old")
            expect(television["#form"]).to_be_hidden()

    evening.run(script)
    assert not evening.host.room.visited
