"""Phone-sized pages in real Chromium, and a player who works them by touch.

Playwright blocks while it waits, so a test's script runs on the browser's thread while the main
thread runs the app. The script reaches the app through `Chromium.on_main_thread`.
"""

import re
import shutil
from functools import cached_property
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from coldopen.engine.real_cards import sends_itself
from coldopen.remote.server import TEST_NAME
from coldopen.service.form_values import OWN
from tests.remote.script_thread import PATIENCE, ScriptThread

# No other name resolves, so nothing can leave this computer.
RULES = f"--host-resolver-rules=MAP {TEST_NAME} 127.0.0.1, MAP * ~NOTFOUND"
# The first six cost CPU for every phone, to draw a toolbar that nobody sees.
# The rest are from Playwright's own list, which this one replaces.
UNUSED = """
    InitialWebUI PreloadTopChromeWebUI WebUILocationBar WebUIOmniboxAimPopup WebUIOmniboxPopup
    WebUIReloadButton AimEnabled DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable
    HttpsUpgrades LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints
    PaintHolding PreconnectToSearch
"""
FLAGS = [
    RULES,
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-features=" + ",".join(UNUSED.split()),
]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

SUBMIT = "#sheet-foot .row .big:not(.back)"
LOST_LINK = "ERR_CONN|ERR_EMPTY_RESPONSE|status of 410"
UNPLUGGED = "network.up = network.down = 'deaf'"
STORED = "JSON.stringify(localStorage)"

SPILLS = """() => [
    ...document.querySelectorAll("body, header, nav, #join, #felt, #dock, #scenes, #sheet-body"),
].filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.id)"""
# Where a finger would land on a button, once the page has this offer and nothing is in the way.
# A locator would do the same for several times the CPU.
SPOT = """async ([selector, token, patience]) => {
    const { seat } = await import("/seat.js");
    const { tapsHeld } = await import("/taps.js");
    for (const end = Date.now() + patience; Date.now() < end;) {
        const button = document.querySelector(selector);
        const ready = button && !button.disabled && !tapsHeld();
        if (ready && seat.moves.some(({ offer }) => offer.token === token)) {
            button.scrollIntoView({ block: "nearest" });
            const { left, top, width, height } = button.getBoundingClientRect();
            const at = [left + width / 2, top + height / 2];
            if (button.contains(document.elementFromPoint(...at))) {
                return { at, height, offers: button.dataset.offers, spills: (SPILLS)() };
            }
        }
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    throw new Error(`${selector} cannot be tapped`);
}""".replace("SPILLS", SPILLS)

# The guard against double taps reads this clock. Running, it is so fast that no test waits for it.
STOPWATCH = """{
    const real = performance.now.bind(performance);
    window.stopwatch = { stoppedAt: null };
    performance.now = () => stopwatch.stoppedAt ?? real() * 999;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
}"""
TAPS_ALLOWED = """async () => {
    const { tapsHeld } = await import("/taps.js");
    while (tapsHeld()) await new Promise((resolve) => setTimeout(resolve, 20));
}"""
# Faults act on the link's requests, or on its messages where a test must see them.
# The page's second between tries is cut short.
NETWORK = """{
    window.network = { up: "pass", down: "pass", caught: [] };
    window.XMLHttpRequest = class extends XMLHttpRequest {
        open(method, url, ...more) {
            for (const kind of url === "/link/wait" ? ["readystatechange", "progress"] : []) {
                this.addEventListener(kind, (event) => {
                    if (network.down === "deaf") event.stopImmediatePropagation();
                });
            }
            super.open(method, url, ...more);
        }
        send(body) {
            if (network.up === "pass") super.send(body);
        }
    };
    const watched = ({ keepLink }) => ({
        keepLink(patience, listener) {
            network.deliver = listener;
            network.link = keepLink(patience, (message) => {
                network.view = message.view ?? network.view;
                const ours = ["opened", "lost"].includes(message.type);
                if (ours || network.down === "pass") listener(message);
                else network.caught.push(message);
            });
            return {
                send(text) {
                    network.lastAsked = JSON.parse(text).id;
                    network.link.send(text);
                },
            };
        },
    });
    let shared;
    Object.defineProperty(window, "coldOpen", {
        get: () => shared,
        set(given) { shared = location.pathname === "/" ? watched(given) : given },
    });
    const later = setTimeout;
    window.setTimeout = (job, wait) => later(job, wait === 1000 ? 50 : wait);
}"""
# Until the laptop has answered all that the page has to say, and the page has shown the answers.
SETTLED = """async (patience) => {
    const { seat, askFromSeat } = await import("/seat.js");
    const { flush } = await import("/outbox.js");
    const due = ({ to }) => [seat.key, seat.lastKey].includes(to);
    const idle = () => seat.online && !JSON.parse(localStorage.outbox ?? "[]").some(due)
        && !document.querySelector("[aria-busy=true]");
    for (const end = Date.now() + patience; Date.now() < end;) {
        flush();
        if (idle() && !(await askFromSeat({ type: "form", form: "" })).retry && idle()) return;
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    throw new Error("The page never settles");
}"""
# Messages come in order, so by the answer to this the page has had all that was sent before it.
CAUGHT_UP = """async () => {
    const { seat, askFromSeat } = await import("/seat.js");
    const sound = network.up === "pass" && network.down === "pass";
    if (sound && seat.online && seat.key) await askFromSeat({ type: "form", form: "" });
}"""
THING = """async (target) => {
    const { seat } = await import("/seat.js");
    const { choosable } = await import("/things.js");
    const every = network.view.panels.flatMap(({ targets }) => targets);
    const lines = every.filter(choosable(seat.moves));
    const at = lines.findIndex((targets) => targets.split(" ").includes(target));
    if (at < 0) throw new Error(`No line stands for ${target}`);
    return at;
}"""
TAKEN = """async ([token, patience]) => {
    const { seat } = await import("/seat.js");
    const open = () => seat.moves.some(({ offer }) => offer.token === token);
    for (const end = Date.now() + patience; open();) {
        if (Date.now() > end) throw new Error("The move is never made");
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
}"""


class Chromium(ScriptThread):
    def __init__(self):
        super().__init__()
        self._thread.submit(self._launch).result()

    def _launch(self):
        program = shutil.which("chromium-headless-shell")
        assert program, "Install Debian's chromium-headless-shell."
        expect.set_options(timeout=PATIENCE)
        self._playwright = sync_playwright().start()
        self.browser = self._playwright.chromium.launch(executable_path=program, args=FLAGS)

    @cached_property
    def shared_phone(self):
        return Phone(self.browser)

    def close(self):
        self._thread.submit(self.browser.close).result()
        self._thread.submit(self._playwright.stop).result()
        super().close()


class Phone:
    def __init__(self, browser, stopwatch=True, network=NETWORK, **device):
        """Playwright's own clock would race with the stopwatch, so its tests go without."""
        self.context = browser.new_context(**PHONE | device, reduced_motion="reduce")
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._logged)
        self.page.add_init_script(STOPWATCH * stopwatch + network)
        self.network = Network(self.page)

    def _logged(self, message):
        if message.type == "error" and not re.search(LOST_LINK, message.text):
            self.faults.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def open(self, port, code=""):
        self.page.goto(f"http://{TEST_NAME}:{port}/{code and '#'}{code}")

    @property
    def port(self):
        return urlsplit(self.page.url).port

    def sit(self, port, token):
        """Take a seat by its token. The page is loaded only if it is from another port."""
        if port != self.port:
            self.open(port)
        self.page.evaluate("(token) => { localStorage.token = JSON.stringify(token) }", token)
        self.network.mend()
        self.settle()

    def put_away(self):
        """Keep the page off the network until it is next given a seat."""
        self.page.evaluate(UNPLUGGED)
        self.network.cut()
        self.page.evaluate("localStorage.clear()")
        self.page.set_viewport_size(PHONE["viewport"])

    def tap(self, name):
        self.wait_for_taps()
        if name == "Journal":  # which reads "You tell" on that seat's turn
            self["#to-journal"].tap()
        else:
            self.page.get_by_role("button", name=name).tap()

    def touch(self, selector):
        """Put a finger on it, whether or not it is enabled."""
        self.wait_for_taps()
        self.page.touchscreen.tap(*self._centre(selector))

    def wait_for_taps(self):
        self.page.evaluate(TAPS_ALLOWED)

    def double_tap(self, selector, then=None):
        """Two taps 150 ms apart by the page's clock, however long it takes to answer the first.

        The second lands on the same spot, or on whatever the selector `then` has come to mean.
        """
        self[selector].tap(trial=True)
        spot = self._centre(selector)
        self.page.evaluate("stopwatch.stoppedAt = performance.now() + 1000")
        self.page.touchscreen.tap(*spot)
        self.settle()
        self.page.evaluate("stopwatch.stoppedAt += 150")
        self.page.touchscreen.tap(*(self._centre(then) if then else spot))
        self.settle()
        self.page.evaluate("stopwatch.stoppedAt = null")

    def _centre(self, selector):
        while not (box := self[selector].bounding_box()):  # it is hidden, or has just been redrawn
            self[selector].wait_for()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def settle(self):
        self.page.evaluate(SETTLED, PATIENCE)

    def box(self, name):
        return self[f'[data-input="{name}"]'].get_by_role("textbox")

    def type_at_the_end(self, box, words):
        box.evaluate("(box) => { box.focus(); box.selectionStart = box.value.length }")
        self.page.keyboard.insert_text(words)

    def choice(self, name, value):
        return self[f'[data-input="{name}"] [value="{value}"]']

    def everything_held(self):
        """All the words that are in the page, in its boxes or in its storage."""
        boxes = "[...document.querySelectorAll('input, textarea')].map((box) => box.value)"
        return self.page.evaluate(f"document.body.textContent + {boxes} + {STORED}")

    def stored(self):
        return self.page.evaluate(STORED)

    def reach(self, offer):
        """Tap through to an offer. It is played if it needs no form, and otherwise left open."""
        for within in ("#dock", "#sheet"):
            if self._touch_offer(f'{within} [data-offers~="{offer.id}"]', offer) == offer.id:
                return
            if offer.secret and within == "#dock":
                self["#sheet"].wait_for()

    def _touch_offer(self, selector, offer):
        spot = self.page.evaluate(SPOT, [selector, offer.token, PATIENCE])
        assert (spot["height"] >= 44, spot["spills"]) == (True, [])
        self.page.touchscreen.tap(*spot["at"])
        return spot["offers"]

    def spills(self):
        """The parts of the page that would have to be scrolled sideways."""
        return self.page.evaluate(SPILLS)

    def make(self, offer, values):
        if sends_itself(offer):
            self._enter_cards(offer, values)
            return
        if offer.place == "tray":
            self.wait_for_taps()
            for wanted in (wanted for wanted in offer.inputs if wanted.name in values):
                self._set(wanted, values[wanted.name])
            return
        points = offer.inputs and all(getattr(wanted, "sends", False) for wanted in offer.inputs)
        if points and offer.place == "table" and not offer.secret:
            self._make_on_a_thing(offer, values)
            return
        self.reach(offer)
        if self.page.evaluate("!document.getElementById('sheet').hidden"):
            self.fill(offer, values)
            self._touch_offer(SUBMIT, offer)
            expect(self["#sheet"]).to_be_hidden()

    def _make_on_a_thing(self, offer, values):
        thing, *rest = (
            next(c for c in pick.choices if c.name == values.get(pick.name, pick.default))
            for pick in offer.inputs
        )
        self.settle()
        self.wait_for_taps()
        self["#panels .thing"].nth(self.page.evaluate(THING, thing.target)).tap()
        self.wait_for_taps()
        words = self.page.get_by_text((rest[0] if rest else offer).label, exact=True)
        self["#sheet .big"].filter(has=words).first.tap()

    def _enter_cards(self, offer, values):
        self.settle()
        if self["#sheet"].is_visible():  # a form for cards has opened by itself
            self.touch("#sheet-foot .back")
        self.reach(offer)
        self.fill(offer, values)
        self.page.evaluate(TAKEN, [offer.token, PATIENCE])

    def tap_cards(self, cards):
        for card in cards:
            self.wait_for_taps()
            self[f'[data-card="{card}"]'].tap(force=True)

    def fill(self, offer, values):
        for wanted in offer.inputs:
            if values.get(wanted.name) is not None:
                self['.notes[aria-busy="false"]'].wait_for(state="attached")
                if instead_of := getattr(wanted, "instead_of", ""):
                    if not values[wanted.name]:
                        continue
                    self.choice(instead_of, OWN).check()
                self._set(wanted, values[wanted.name])

    def _set(self, wanted, value):
        control = self[f'[data-input="{wanted.name}"]']
        match wanted.kind:
            case "pick":
                control.locator(f'[value="{value}"]').check()
            case "pick_some":
                for choice in wanted.choices:
                    control.locator(f'[value="{choice.name}"]').set_checked(choice.name in value)
            case "amount" if control.locator("input").count():
                control.locator("input").tap()
                self.page.keyboard.type(str(value))
            case "amount":
                short = value - int(control.locator("output").inner_text())
                for _ in range(abs(short)):
                    control.get_by_role("button", name="More" if short > 0 else "Fewer").tap()
            case "toggle":
                control.locator("input").set_checked(value)
            case "words":
                control.get_by_role("textbox").fill(value)
            case "cards":
                self.tap_cards(value) if value else self.tap("Skip")
            case "faces":
                for face in value:
                    control.get_by_role("button", name=str(face), exact=True).tap()


class Network:
    """The faults of a home's Wi-Fi. A reload mends them."""

    def __init__(self, page):
        self._page = page

    def _begin(self, fault):
        """Only what follows is lost, and not whatever happens to be on its way."""
        self._page.evaluate(CAUGHT_UP)
        self._page.evaluate(fault)

    def lose_replies(self):
        self._begin("network.down = 'lose'")

    def go_deaf(self):
        """Not even a beat arrives."""
        self._begin("network.down = 'deaf'")

    def lose_everything(self):
        """The link has dropped, and the page does not know yet."""
        self._begin(UNPLUGGED)

    def hold_replies(self):
        self._begin("network.down = 'hold'")

    def release_replies(self):
        self._page.evaluate("""() => {
            network.down = "pass";
            for (const message of network.caught.splice(0)) network.deliver(message);
        }""")

    def wait_for_reply(self):
        """Until the laptop has answered the last message, though the page does not hear it."""
        waiting = """async (patience) => {
            const last = (message) => message.id === network.lastAsked;
            for (const end = Date.now() + patience; !network.caught.some(last);) {
                if (Date.now() > end) throw new Error("The laptop never answers");
                await new Promise((resolve) => setTimeout(resolve, 20));
            }
        }"""
        self._page.evaluate(waiting, PATIENCE)

    def cut(self):
        """The page finds out."""
        self._page.evaluate("network.link.lose()")

    def mend(self, cut=True):
        self._page.evaluate("Object.assign(network, { up: 'pass', down: 'pass', caught: [] }), 0")
        if cut:
            self.cut()
