"""A player who works the phone page with a mouse and keys, through any of the drivers."""

from coldopen.service.form_values import OWN
from tests.packaging.xserver import until
from tests.remote.browser import SPILLS, SUBMIT

DOUBLE_TAP_MS = 420
# Where a click would land on it, if it is there and nothing is in the way.
SPOT = """([selector, words]) => {
    const all = [...document.querySelectorAll(selector)];
    const it = all.find((each) => each.textContent.includes(words));
    if (!it || it.disabled || it.closest("[inert]")) return null;
    it.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = it.getBoundingClientRect();
    const at = [Math.round(left + width / 2), Math.round(top + height / 2)];
    return it.contains(document.elementFromPoint(...at)) ? at : null;
}"""
READ = """([selector, name]) => [...document.querySelectorAll(selector)]
    .filter((each) => each.getClientRects().length).map((each) => each[name])"""
HAS_OFFER = """async (token) => {
    const { seat } = await import(`${location.origin}/seat.js`);
    return seat.online && !seat.revealing && seat.moves.some(({ offer }) => offer.token === token);
}"""
WATCH = """() => {
    window.faults = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, (e) => faults.push(`${e.message ?? e.reason ?? e.blockedURI}`));
    }
}"""


class Player:
    def __init__(self, browser):
        self.browser, self.ask = browser, browser.evaluate

    def open(self, port, code=""):
        self.browser.open("about:blank")
        self.browser.open(f"http://{self.browser.host}:{port}/{code and '#'}{code}")
        self.ask(WATCH)

    def read(self, selector, name="textContent"):
        """From each such element that is on show."""
        return self.ask(READ, [selector, name])

    def sees(self, selector, words=""):
        until(lambda: any(words in text for text in self.read(selector)), f"{selector} {words}")

    def mouse(self, *steps):
        pointer = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.browser.act(pointer | {"actions": list(steps)})

    def hold(self, selector, words=""):
        def spot():
            return self.ask(SPOT, [selector, words])

        until(spot, f"{selector} {words}")
        self.mouse({"type": "pause", "duration": DOUBLE_TAP_MS})
        x, y = until(spot, f"{selector} {words}")
        self.mouse({"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0})

    def let_go(self):
        self.mouse({"type": "pointerUp", "button": 0})

    def click(self, selector, words=""):
        self.hold(selector, words)
        self.let_go()

    def type(self, selector, words):
        self.click(selector)
        self.ask("() => document.activeElement.select()")
        keys = [{"type": kind, "value": key} for key in words for kind in ("keyDown", "keyUp")]
        self.browser.act({"type": "key", "id": "keys", "actions": keys})

    def check(self):
        wrong = self.ask(SPILLS) + self.ask("() => faults")
        assert not wrong, wrong

    def make(self, offer, values):
        until(lambda: self.ask(HAS_OFFER, offer.token), offer.id)
        self.check()
        if offer.place == "tray":
            for wanted in (wanted for wanted in offer.inputs if wanted.name in values):
                self._set(wanted, values[wanted.name])
            return
        for within in ("#dock", "#sheet"):
            button = f'{within} [data-offers~="{offer.id}"]'
            until(lambda button=button: self.read(button), button)
            alone = (
                self.ask("(it) => document.querySelector(it).dataset.offers", button) == offer.id
            )
            self.click(button)
            if alone:
                break
        if self.read("#sheet"):
            for wanted in offer.inputs:
                if values.get(wanted.name) is not None:
                    until(
                        lambda: self.ask("() => !document.querySelector('[aria-busy=true]')"),
                        "a form",
                    )
                    self._set(wanted, values[wanted.name])
            self.check()
            self.click(SUBMIT)

    def _set(self, wanted, value):
        control = f'[data-input="{wanted.name}"]'
        if instead_of := getattr(wanted, "instead_of", ""):
            if not value:
                return
            self.click(f'[data-input="{instead_of}"] [value="{OWN}"]')
        match wanted.kind:
            case "pick":
                self.click(f'{control} [value="{value}"]')
            case "pick_some":
                for choice in wanted.choices:
                    self._tick(f'{control} [value="{choice.name}"]', choice.name in value)
            case "toggle":
                self._tick(f"{control} input", value)
            case "amount" if self.read(f"{control} output"):
                short = value - int(*self.read(f"{control} output"))
                for _ in range(abs(short)):
                    self.click(f"{control} button", "+" if short > 0 else "−")
            case "amount" | "words":
                if value != "":
                    self.type(f"{control} :is(input, textarea)", str(value))
            case other:
                raise NotImplementedError(other)

    def _tick(self, selector, wanted):
        if self.read(selector, "checked") != [wanted]:
            self.click(selector)
