"""Reading the case file on a phone, and saving it from Chromium in a real window."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from coldopen.remote.server import TEST_NAME
from tests.export.campaign import MARK, begin
from tests.export.readers import Page, pdf_text
from tests.packaging.xserver import screen, until
from tests.remote.browser import FLAGS, TAPS_ALLOWED


def finished_mission(evening):
    mission = begin("Deep Water")
    mission.story.narrate(1, "The last word")
    mission.story.narrate(1, "REGRETTED")
    evening.carry_on(mission.story)


def test_one_tap_reads_it_and_it_follows_a_strike_and_outlasts_its_story(evening):
    finished_mission(evening)
    service = evening.service

    def strike():
        typed = service.story.journal(None).typed()
        service.strike(next(text for text, words in typed if words == "REGRETTED"))

    def script():
        phone = evening.seated(0)
        page = phone.page.frame_locator("#reader iframe")
        expect(phone["#case-file"]).to_be_hidden()
        evening.laptop(lambda: service.play(None, "end_story"))
        phone.tap("Read")
        expect(page.locator("h1")).to_have_text("Deep Water")
        expect(page.locator("html")).to_have_css("background-color", "rgb(11, 17, 24)")
        expect(page.locator("body")).not_to_contain_text(MARK)
        expect(phone["#table"]).to_be_hidden()
        assert not phone.spills()
        page.get_by_text("REGRETTED").scroll_into_view_if_needed()
        evening.laptop(strike)
        expect(page.get_by_text("REGRETTED")).to_have_count(0)
        expect(page.get_by_text("The last word")).to_be_in_viewport()

        evening.laptop(lambda: evening.app.window.play_again("dtyb"))
        expect(phone["#join h1"]).to_have_text(re.compile("Stand by"))
        expect(page.get_by_text("The last word")).to_be_in_viewport()
        phone.page.evaluate("history.back()")
        expect(phone["#join h1"]).to_be_visible()

        phone.network.lose_everything()
        phone.network.cut()
        phone.tap("Read")
        expect(phone["#reader"]).to_contain_text("There is no link")
        phone.network.mend()
        expect(page.locator("h1")).to_have_text("Deep Water")
        phone.tap("Close")
        assert "The last word" not in phone["#reader"].inner_html()

    evening.run(script)


@contextmanager
def in_a_window(chromium, home):
    """Playwright would take downloads over, and with them the check that stops a player's."""
    with screen(home, 700, 900) as desk:
        context = chromium.browser.browser_type.launch_persistent_context(
            home / "profile",
            executable_path=shutil.which("chromium"),
            args=[*FLAGS, "--window-position=0,0", "--window-size=700,900"],
            env={"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": desk.name},
            headless=False,
            no_viewport=True,
        )
        try:
            page = context.pages[0]
            tools = context.new_cdp_session(page)
            tools.send("Browser.setDownloadBehavior", {"behavior": "default"})
            yield page, desk
        finally:
            context.close()


def keep_button(desk):
    """It is the only blue in the strip where Chromium's question drops down, at the right."""
    for y, row in enumerate(desk.rows()[92:140], 92):
        for x in range(desk.width // 2, desk.width):
            blue, _, red = row[4 * x : 4 * x + 3]
            if blue - red > 150:
                return x + 8, y + 4
    return None


@pytest.mark.parametrize("kind", ["PDF", pytest.param("Web page", marks=pytest.mark.thorough)])
def test_a_real_window_asks_what_the_page_says_it_will_and_then_saves(
    evening, chromium, tmp_path, kind
):
    finished_mission(evening)
    evening.service.play(None, "end_story")
    (tmp_path / "Downloads").mkdir()
    file = tmp_path / "Downloads" / ("Deep Water.pdf" if kind == "PDF" else "Deep Water.html")

    def script():
        with in_a_window(chromium, tmp_path) as (page, desk):

            def click(selector):
                page.locator(selector).wait_for()
                page.evaluate(TAPS_ALLOWED)
                page.locator(selector).click()

            def kept():
                if spot := keep_button(desk):  # which ignores a click for its first moments
                    desk.xdotool("mousemove", *spot, "click", 1)
                return file.exists()

            page.goto(f"http://{TEST_NAME}:{evening.port}/#{evening.code}")
            click("#join .stack button:first-child")
            expect(page.locator("#join h1")).to_contain_text("Phone ")
            evening.laptop(lambda: evening.app.press(evening.app.button("Approve")))
            click("#save")
            expect(page.locator("#sheet")).to_contain_text(re.compile("Tap Keep.*Downloads"))
            assert not keep_button(desk)
            click(f'#sheet a[href]:has-text("{kind}")')
            until(lambda: keep_button(desk), "Chromium’s question")
            assert not file.exists()
            until(kept, "the file", every=0.6)

    evening.run(script)
    text = pdf_text(file.read_bytes()) if kind == "PDF" else Page(file.read_text("utf-8")).text
    assert ("The last word" in text, MARK in text) == (True, False)
