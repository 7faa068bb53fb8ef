import shutil

from playwright.sync_api import sync_playwright

from coldopen.games import GAMES
from tests.export.readers import export
from tests.export.test_awkward_text import ARABIC, MARKUP, SCRIPTS, UNBROKEN
from tests.systems.needs import need_linux_program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
STICKING_OUT = """() => [...document.querySelectorAll('main *, h1')]
    .filter(e => e.getBoundingClientRect().right > innerWidth).length
    + document.documentElement.scrollWidth - innerWidth"""


def test_the_page_fits_a_phone_shows_text_as_typed_and_asks_for_nothing(
    played, new_story, tmp_path
):
    need_linux_program("chromium-headless-shell")
    awkward = new_story("agent-down", ["W" * 60, "<b>Q", ARABIC], title="M" * 60)
    typed = [*MARKUP, *SCRIPTS, UNBROKEN]
    for passage in typed:
        awkward.narrate(0, passage)
    chromium = shutil.which("chromium-headless-shell")
    assert chromium, "These tests need chromium-headless-shell on the PATH."
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()
        asked, complaints = [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        file = tmp_path / "case.html"
        for story in (*map(played, GAMES), awkward):
            file.write_bytes(export(story, ".html", secrets=True))
            page.goto(file.as_uri())
            for width in (320, 700):
                page.set_viewport_size({"width": width, "height": 700})
                assert page.evaluate(STICKING_OUT) == 0
        words = page.locator(".prose:has(b)")
        shown = [text.replace("W\u200e\u200f ", "W ", 1) for text in words.all_inner_texts()]
        assert shown == [f"{'W' * 60} {passage}" for passage in typed]
        direction = words.nth(typed.index(ARABIC)).evaluate("e => getComputedStyle(e).direction")
    assert direction == "rtl"
    assert (set(asked), complaints) == ({file.as_uri()}, [])
