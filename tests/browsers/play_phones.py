"""The phone page in Firefox and WebKit. Run by `python3 packaging/bootstrap.py browsers`."""

import time
from contextlib import ExitStack
from random import Random

import pytest

from coldopen.games import GAMES
from coldopen.service import StoryService
from tests.browsers import drivers
from tests.browsers.player import Player
from tests.contract.games import knowledge
from tests.packaging.xserver import until
from tests.remote.evening import Evening
from tests.remote.page_checks import LEFT_TO_RIGHT
from tests.remote.script_thread import ScriptThread
from tests.remote.test_reading import play_to_scene
from tests.ui.conftest import app, themed  # noqa: F401
from tests.ui.test_phones_page import next_tap

MOVES_BY_PHONE = 12
READER = """() => {
    const page = document.querySelector("iframe")?.contentDocument?.documentElement;
    return page ? [page.textContent, getComputedStyle(page).backgroundColor] : [""];
}"""
CHOOSE_A_PHOTO = """async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 900, height: 600 });
    canvas.getContext("2d").fillRect(0, 0, 450, 600);
    const chosen = new DataTransfer(), input = document.getElementById("photo-file");
    const photo = await new Promise((done) => canvas.toBlob(done, "image/jpeg"));
    chosen.items.add(new File([photo], "IMG.jpg", { type: "image/jpeg" }));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
}"""
TOP_OF = """(words) => [...document.querySelectorAll(".passage")]
    .find((each) => each.textContent.includes(words)).getBoundingClientRect().top"""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def browser(request, qapp, tmp_path_factory):
    thread, stack = ScriptThread(), ExitStack()
    start = getattr(drivers, request.param)(tmp_path_factory.mktemp(request.param))
    thread.driver = thread.run(lambda: stack.enter_context(start))
    print(request.param, thread.driver.version)
    yield thread
    thread.run(stack.close)
    thread.close()


@pytest.fixture
def evening(app, browser, new_story):  # noqa: F811
    browser.last_port = 0  # a new port is a new site, with nothing stored
    yield Evening(app, browser, new_story)
    browser.run(lambda: browser.driver.open("about:blank"))


@pytest.fixture
def player(browser):
    return Player(browser.driver)


def join(evening, player, seat):
    player.open(evening.port, evening.code)
    player.click(f"#join .stack button:nth-child({seat + 1})")
    player.sees("#join h1", "Phone ")
    evening.laptop(lambda: evening.app.press(evening.app.button("Approve")))
    player.sees("#cue h1")


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_joins_plays_peeks_and_comes_back(evening, player, new_story, game):
    """The laptop plays the other seats. A twin story shows that the clicks made the moves meant."""
    seat, options = int(game == "dtyb"), knowledge(game).OPTIONS[-1]
    evening.open(game, 3, options=options)
    twin, rng, story = new_story(game, 3, options=options), Random(3), evening.app.story
    direct, laptop = StoryService(twin), evening.service

    def next_move():
        """The next that is the phone's to make."""
        while move := next_tap(direct, rng):
            if move.seat in (seat, None):
                return move
            laptop.play(move.seat, move.offer_id, move.values, and_forced=True)
        return None

    def script():
        join(evening, player, seat)
        made = peeked = 0
        while made < MOVES_BY_PHONE and (move := evening.laptop(next_move)):
            player.make(evening.offer(move.seat, move.offer_id), move.values)
            evening.wait_for(lambda: story.step == twin.step)
            view = evening.laptop(lambda: story.view(seat))
            assert view == evening.laptop(lambda: twin.view(seat)), move
            made += 1
            if view.secrets and not peeked:
                player.hold("#peek")
                player.sees("#hand", view.secrets[0].title)
                player.let_go()
                until(lambda: not player.read("#hand"), "the hand to close")
                peeked += 1
        assert (made, peeked) == (MOVES_BY_PHONE, int(game != "dtyb"))

        player.click("#rules")
        player.sees(".help", "[ours]")
        player.check()
        player.click("#to-journal")
        player.type("#passage", "Over a reload.")
        player.open(evening.port)
        player.click("#to-journal")
        player.click("#add")
        player.sees(".passage", "Over a reload.")
        assert evening.told().count("Over a reload.") == 1
        player.check()

    evening.run(script)


def test_each_line_runs_its_own_way_and_an_older_scene_stays_put(evening, player):
    evening.open("agent-down", ["Ann", "ليلى", "Cy"])
    service = evening.service
    service.play(0, "fall")
    service.narrate(0, "مرحبا بالعالم!\nThen he left.")
    for number in range(12):
        service.narrate(1, f"Passage {number}. " + "And so it went on. " * 8)

    def script():
        join(evening, player, 0)
        assert player.ask(LEFT_TO_RIGHT, ["#cue h1", ["tell", "ليلى"]]) == ["ليلى", "tell"]
        player.click("#to-journal")
        for words in (["Then", "left", "."], ["!", "بالعالم", "مرحبا"]):
            assert player.ask(LEFT_TO_RIGHT, [".passage > :last-child", words]) == words
        player.ask("() => { document.getElementById('scenes').scrollTop = 400 }")
        player.mouse({"type": "pause", "duration": 500})
        place = player.ask(TOP_OF, "Passage 3.")
        evening.laptop(lambda: play_to_scene(service, 4, Random(1)))
        until(lambda: len(player.read("#scenes article")) == 4, "the new scenes")
        assert player.ask(TOP_OF, "Passage 3.") == pytest.approx(place, abs=1)

    evening.run(script)


def test_the_deck_for_real_cards_fits_and_takes_a_card(evening, player):
    evening.open("agent-down", 3, options={"real_cards": True})
    evening.service.play(0, "fall")

    def script():
        join(evening, player, 1)
        player.click('[data-offers="deal"]')
        player.click('[data-card="Qd"]')
        player.sees(".slot", "Q")
        player.check()

    evening.run(script)


def test_a_photo_is_handed_out_and_a_portrait_is_changed(evening, player):
    evening.open("agent-down", 3)
    service = evening.service

    def script():
        join(evening, player, 0)
        player.click("#to-journal")
        player.ask(CHOOSE_A_PHOTO)
        player.type("#sheet input[type=text]", "The lair")
        player.check()
        player.click("#sheet button", "Add it")
        player.sees(".passage", "The lair")
        until(lambda: player.read(".handout img", "naturalWidth") == [900], "the photo")

        before = evening.laptop(lambda: service.whos_who.people[0].picture)
        player.click("#setting .scene")
        until(lambda: any(player.read("#sheet .person img", "naturalWidth")), "a portrait")
        player.click("#sheet .person")
        evening.wait_for(lambda: service.whos_who.people[0].picture != before)
        player.check()

    evening.run(script)


def test_the_case_file_is_read_in_the_page_and_offered_to_save(evening, player):
    evening.open("agent-down", 3)
    evening.service.narrate(0, "The last word, 🕵.")
    evening.service.play(None, "end_story")

    def script():
        join(evening, player, 0)
        player.click("#read")
        until(lambda: "The last word, 🕵." in player.ask(READER)[0], "the case file")
        assert player.ask(READER)[1] == "rgb(11, 17, 24)"  # its own styles apply
        player.click("#save")
        until(lambda: len(player.read("#sheet a[download]")) == 2, "both files")
        player.check()

    evening.run(script)


def test_after_a_long_outage_it_comes_back(evening, player, thorough):
    evening.open("agent-down", 3)

    def script():
        join(evening, player, 0)
        evening.laptop(evening.host.stop)
        player.sees("#lost")
        time.sleep(100 if thorough else 10)
        evening.laptop(lambda: evening.host.start(f"127.0.0.1:{evening.port}"))
        started = time.monotonic()
        until(lambda: not player.read("#lost"), "the link")
        print(f"Back after {time.monotonic() - started:.1f} s.")

    evening.run(script)
