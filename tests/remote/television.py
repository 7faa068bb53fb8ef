"""Televisions for tests: one that is a plain object, and one that is a page in Chromium."""

from base64 import b64decode
from itertools import count

from coldopen.remote.server import TEST_NAME
from coldopen.remote.televisions import Patch, Poll
from tests.remote.browser import PATIENCE

_IDS = count()


class Still:
    """A picture."""

    def __init__(self, content):
        self.id, self.content, self.encoded = str(next(_IDS)), content, 0

    def patch(self, seen):
        self.encoded += 1
        return Patch(self.content, [])


class Screen:
    """It does what the page does, with no network."""

    def __init__(self, room, token=None):
        self.televisions = room.televisions
        self.token = token or room.televisions.join(room.code.text, "127.0.0.1")
        self.news, self.pictures, self.poll = [], [], None
        self.listen()

    @property
    def state(self):
        return self.news[-1]["state"]

    def approved(self):
        self.televisions.approve(self.televisions.requests[-1])
        self.catch_up()
        return self

    def listen(self):
        self.poll = Poll(self.token, self.news[-1]["id"] if self.news else "", self._answered)
        self.televisions.polled(self.poll)

    def catch_up(self):
        while not self.poll and self.state in ("asking", "dark", "picture"):
            self.listen()

    def hang_up(self):
        self.televisions.hung_up(self.poll)
        self.poll = None

    def _answered(self, news):
        self.poll = None
        if not isinstance(news, dict):
            self.pictures.append(news)
            news = {"id": news.id, "state": "picture"}
        self.news.append(news)


# What a browser of 2012 lacks, and storage that refuses, as some televisions' does.
OLD_BROWSER = """{
    for (const name of ["fetch", "WebSocket", "EventSource", "requestAnimationFrame"]) {
        window[name] = undefined;
    }
    Object.defineProperty(window, "localStorage", { get() { throw new Error("Refused") } });
}"""


class Television:
    def __init__(self, browser, size=(1280, 720), old=False):
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]})
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._logged)
        if old:
            self.page.add_init_script(OLD_BROWSER)

    def _logged(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def picture(self):
        """The canvas as a PNG, or None while it is out of sight."""
        shown = self["canvas"].evaluate("(table) => table.clientWidth && table.toDataURL()")
        return b64decode(shown.partition(",")[2]) if shown else None

    def open(self, port):
        self.page.goto(f"http://{TEST_NAME}:{port}/tv")

    def type(self, code):
        """As a remote control would: the box has the focus, and OK sends it."""
        self["#code"].fill("")
        self.page.keyboard.type(code)
        self.page.keyboard.press("Enter")
