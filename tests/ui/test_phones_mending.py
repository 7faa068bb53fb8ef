"""A phone's page mends what was heard from its own player."""

import re
from functools import partial

from playwright.sync_api import expect

from coldopen.remote import messages
from coldopen.remote.link import Link
from tests.remote.rig import Rig
from tests.service.test_editing import BOTH, FIRST, SECOND, said
from tests.service.test_heard import hear


def refuse_one_reading(monkeypatch):
    """As the laptop does when a page has been asking too much."""
    admit = Link._admit

    def refuse(link, line):
        number, message = messages.read(line)
        if not isinstance(message, messages.ReadBoxes):
            return admit(link, line)
        monkeypatch.setattr(Link, "_admit", admit)
        return link._refuse(number, "Too fast.", retry=True)

    monkeypatch.setattr(Link, "_admit", refuse)


def test_a_phone_mends_its_own_and_shows_the_images(evening, monkeypatch):
    evening.open("agent-down", ["Ann", "Bo", "Cy"])
    service = evening.service
    for who, words in ((1, "Bo’s."), (0, FIRST), (0, SECOND), (0, "Pass the crisps.")):
        hear(service, who, words)
    service.heard.add(None, {"unsure": "Whose?"}, likely=[service.people[2]])

    def script():
        phone = evening.seated(0)
        phone.tap("Journal")

        def press(words, button=None):
            passage = phone[".passage"].filter(has_text=words)
            expect(passage).to_be_visible()
            phone.settle()  # a passage that has just moved takes no tap
            phone.wait_for_taps()
            passage.get_by_role("button", name=button).tap() if button else passage.tap()

        expect(phone[".passage .mending button"]).to_have_text(["Cy", "Ann", "Bo", "Leave out"])
        assert not phone.spills()
        press("Whose", "Ann")
        expect(phone[".passage .byline"]).to_have_text(["Bo", *["Ann"] * 4])
        press("crisps")
        phone.tap("Leave out this and 1 more")
        evening.wait_until_told(3)
        phone.tap("Undo")
        evening.wait_until_told(5)
        press("olives")
        phone.tap("Join to last")
        press(BOTH)
        phone["#sheet textarea"].fill("A <b>carrot</b>.")
        evening.laptop(lambda: hear(service, 0, "Later."))
        expect(phone[".passage"]).to_have_count(5)
        phone.tap("Save")
        expect(phone["#sheet"]).to_be_hidden()
        assert evening.told()[:3] == ["Bo’s.", "A <b>carrot</b>.", "Pass the crisps."]

        evening.laptop(lambda: hear(service, 0, "Too far."))
        press("Too far")
        phone.type_at_the_end(phone["#sheet textarea:enabled"], " By half.")
        phone.settle()
        refuse_one_reading(monkeypatch)
        evening.laptop(lambda: service.strike(service.heard.unchecked()[-1].text_id))
        expect(phone["#sheet"]).to_be_hidden()
        assert "Too far" not in str(phone.everything_held())

        for who, move in ((0, "fall"), (1, "deal")):
            evening.laptop(partial(service.play, who, move))
        evening.laptop(lambda: hear(service, 2, "A wet <i>key</i>."))
        panel = phone[".panel"].filter(has=phone[".quote"])
        expect(panel).to_have_text(re.compile("^Cy’s card.*A wet <i>key</i>.$"))

    evening.run(script)


def test_the_laptop_refuses_a_phone_anothers_passage(new_story, tmp_path):
    rig = Rig(new_story("agent-down"), tmp_path)
    clip, bo = hear(rig.laptop, 0, FIRST), rig.seat(1)
    shown = bo.latest["journal"]["scenes"][0]["items"][-1]
    for action in ("save", "name", "drop"):
        message = bo.seated("check", action=action, entry=shown["entry"], seen=FIRST)
        assert "someone else’s" in bo.say(message)
    assert "no longer" in bo.say(bo.seated("check", action="drop", entry=999, seen="\ud800"))
    assert said(rig.laptop) == [FIRST]
    assert rig.laptop.heard.recordings() == [clip]
