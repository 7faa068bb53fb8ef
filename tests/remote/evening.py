"""The running window with phones switched on, and pages in Chromium to join it."""

from playwright.sync_api import expect

from coldopen.errors import ColdOpenError
from coldopen.journal.scenes import passages
from tests.remote.browser import Phone
from tests.remote.rig import Handset


class Evening:
    """`open`, `carry_on` and `restart` are for the main thread, and the rest for a script."""

    def __init__(self, app, chromium, new_story):
        self.app, self._chromium, self._new_story = app, chromium, new_story
        self.laptop, self._phones = chromium.on_main_thread, []
        self._shared = None

    def open(self, *setup, **more):
        self.carry_on(self._new_story(*setup, **more))

    def carry_on(self, story):
        self.app.window.resize(900, 560)  # less to paint
        self.app.open(story)
        try:  # loading the page is most of a test's cost, and from the same port there is no need
            self.host.start(f"127.0.0.1:{self._chromium.last_port}")
        except ColdOpenError:
            self.host.start("127.0.0.1:0")
        self._chromium.last_port = self.host.address.port
        self.port, self.code = self.host.address.port, self.host.invitation.code

    @property
    def host(self):
        return self.app.window.phones()

    @property
    def service(self):
        return self.app.window.controller.service

    def restart(self):
        """Phones come back on with the story."""
        path = self.app.story.path
        self.app.quit()
        self.app.launch()
        self.app.window.open_story(path)

    def run(self, script):
        return self._chromium.run(script)

    def close(self):
        def tidy():
            for phone in self._phones:
                phone.put_away() if phone is self._shared else phone.context.close()

        self.run(tidy)
        faults = [fault for phone in self._phones for fault in phone.faults]
        if self._shared:
            self._shared.faults.clear()
        assert not faults

    def seated(self, seat):
        """One phone, in its seat already. It costs far less than `join`."""

        def approved():
            joining = Handset(self.host.room)
            joining.ask_for(seat)
            self.host.room.approve(self.host.room.requests[-1])
            joining.hang_up()
            return joining.token

        self._shared = self._chromium.shared_phone
        self._phones.append(self._shared)
        self._shared.sit(self.port, self.laptop(approved))
        return self._shared

    def phone(self, **device):
        self._phones.append(Phone(self._chromium.browser, **device))
        return self._phones[-1]

    def join(self, seat, phone=None):
        phone = phone or self.phone()
        phone.open(self.port, self.code)
        self.choose(phone, seat)
        return phone

    def choose(self, phone, seat):
        phone.wait_for_taps()
        phone["#join .stack button"].nth(seat).tap()
        expect(phone["#join h1"]).to_contain_text("Phone ")
        self.laptop(lambda: self.app.press(self.app.button("Approve")))
        expect(phone["#table"]).to_be_visible()

    def offer(self, who, offer_id):
        return self.laptop(lambda: next(o for o in self.app.story.offers(who) if o.id == offer_id))

    def told(self):
        return self.laptop(self._told)

    def wait_until_told(self, count):
        self.wait_for(lambda: len(self._told()) == count)

    def _told(self):
        return [passage.text for passage in passages(self.app.story.journal(None).scenes())]

    def wait_for(self, condition):
        self.laptop(lambda: self.app.qtbot.waitUntil(condition, timeout=25_000))
