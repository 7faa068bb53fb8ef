"""Taking the case file away, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.export.campaign import MARK, begin
from tests.export.readers import pdf_text


def test_a_phone_keeps_the_pdf_even_once_the_laptop_has_gone_on_to_setup(evening):
    mission = begin("Deep Water")
    mission.story.narrate(1, "The last word")
    evening.carry_on(mission.story)

    def script():
        phone = evening.seated(0)
        expect(phone["#case-file"]).to_be_hidden()
        evening.laptop(lambda: evening.service.play(None, "end_story"))
        expect(phone["#case-file a"]).to_have_text(["PDF", "Web page"])
        assert not phone.spills()
        evening.laptop(lambda: evening.app.window.play_again("dtyb"))
        expect(phone["#join h1"]).to_have_text(re.compile("Stand by"))
        phone.wait_for_taps()
        with phone.page.expect_download() as download:
            phone["#case-file a"].first.tap()
        return download.value.suggested_filename, download.value.path().read_bytes()

    name, pdf = evening.run(script)
    text = pdf_text(pdf)
    assert (name, "The last word" in text, MARK in text) == ("Deep Water.pdf", True, False)
