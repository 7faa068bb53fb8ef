"""The phone page's talk button, in Chromium."""

from playwright.sync_api import expect

from tests.service.stories import hangover_at

SAID = "A parrot knows the combination."


def test_the_button_is_held_or_latched_and_its_words_fill_a_form(evening, mouth, new_story):
    story, seat = hangover_at(new_story, "buy:character")
    evening.carry_on(story)
    mouth.switch_on("Hold to talk")
    laptop, name = evening.laptop, evening.app.story.players[seat]

    def script():
        phone = evening.seated(seat)
        talk, mouse = phone["#talk"], phone.page.mouse

        def hold():
            talk.hover()
            mouse.down()
            evening.wait_for(lambda: bool(mouth.voice.speaking))

        def let_go():
            mouse.up()
            evening.wait_for(lambda: not mouth.voice.speaking)

        phone["#me"].click()  # a sheet that is no form
        phone.wait_for_taps()
        talk.click()
        expect(phone["#notice"]).to_contain_text("no box here")
        assert not laptop(mouth.voice.unfinished)
        phone.tap("Back")
        hold()
        expect(phone["#microphone-sign"]).to_have_text(f"Listening to {name}")
        let_go()
        phone.reach(evening.offer(seat, "buy:character"))
        expect(phone.box("words")).to_have_class("awaited")
        laptop(lambda: mouth.transcribe(SAID))
        expect(phone.box("words")).to_have_value(SAID)

        phone.box("name").fill("Captain")
        hold()
        mouse.move(200, 200)
        mouse.up()
        expect(talk).to_have_text("Tap to stop")
        expect(phone.box("name")).to_have_class("awaited")
        expect(phone.box("name")).to_have_value("Captain")
        expect(phone.box("name")).to_be_focused()
        talk.click()
        evening.wait_for(lambda: not mouth.voice.speaking)
        laptop(lambda: mouth.transcribe("Flint."))
        expect(phone.box("name")).to_have_value("Captain Flint")
        assert not phone.spills()
        phone.tap("Tell it")
        evening.wait_for(lambda: bool(evening.service.view.characters))
        laptop(lambda: mouth.strip.off.click())
        expect(phone["#microphone"]).to_be_hidden()

    evening.run(script)
    assert evening.service.view.characters[-1].name == "Captain Flint"
    assert [text for _, text in mouth.told()].count(SAID) == 1
