"""Televisions for tests: one that is a plain object, and one that is a page in Chromium."""

import json
from base64 import b64decode
from itertools import count

from coldopen.remote.messages import JoinTelevision, Watch
from coldopen.remote.server import TEST_NAME
from coldopen.remote.televisions import Patch
from tests.remote.browser import PATIENCE
from tests.remote.rig import Inbox

_IDS = count()


class Still:
    """A picture."""

    def __init__(self, content):
        self.id, self.content, self.encoded = str(next(_IDS)), content, 0

    def patch(self, seen):
        self.encoded += 1
        return Patch(self.content, [])


class Screen(Inbox):
    """It does what the page does, with no network."""

    device = "127.0.0.1"

    def __init__(self, room, token=None):
        super().__init__()
        self.televisions, self.pictures = room.televisions, []
        self.state, self._seen, self._asked = "", "", False
        if token:
            self.send(json.dumps({"type": "token", "token": token}))
            self.listen()
        else:
            self.televisions.received(self, JoinTelevision(type="television", code=room.code.text))

    def approved(self):
        self.televisions.approve(self.televisions.requests[-1])
        self.catch_up()
        return self

    def listen(self):
        self._asked = True
        self.televisions.received(self, Watch(type="watch", token=self.token, seen=self._seen))

    def catch_up(self):
        while not self._asked and self.state in ("token", "dark", "picture"):
            self.listen()

    def hang_up(self):
        self.televisions.closed(self)
        self._asked = False

    def send(self, text, topic=None):
        message = self.take(text)
        self.state, self._seen, self._asked = message["type"], message.get("id", ""), False

    def send_when_made(self, make, topic):
        picture, _ = make.args
        self.pictures.append(picture)
        self.send(json.dumps({"type": "picture", "id": picture.id}))


# What a browser of 2013 lacks, and storage that refuses, as some televisions' does.
OLD_BROWSER = """{
    for (const name of [
        "fetch", "WebSocket", "EventSource", "requestAnimationFrame", "TextDecoder", "TextEncoder",
        "Blob", "MessageChannel",
    ]) window[name] = undefined;
    for (const name of ["slice", "indexOf", "fill", "map", "forEach", "join"]) {
        delete Object.getPrototypeOf(Uint8Array.prototype)[name];
    }
    Object.defineProperty(window, "localStorage", { get() { throw new Error("Refused") } });
}"""


class Television:
    def __init__(self, browser, size=(1280, 720), old=False, **more):
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **more)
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
