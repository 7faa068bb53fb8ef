"""The phone page's hands for test_form_scenarios.py, which says what each method is for."""

from contextlib import contextmanager
from functools import wraps

from tests.remote.browser import SUBMIT

VALUE = """(name) => {
    const control = document.querySelector(`[data-input="${name}"]`);
    const box = control.querySelector("textarea, input");
    if (box.type === "radio") return control.querySelector(":checked")?.value ?? null;
    return box.type === "checkbox" ? box.checked : box.value;
}"""


def in_the_browser(method):
    @wraps(method)
    def run(self, *arguments):
        return self._evening.run(lambda: method(self, *arguments))

    return run


class PhoneForms:
    def __init__(self, evening):
        self._evening = evening

    @property
    def service(self):
        return self._evening.service

    def sit(self, story, seat):
        self._seat = seat
        self._evening.carry_on(story)
        self._phone = self._evening.run(lambda: self._evening.seated(seat))

    @in_the_browser
    def open(self, offer_id):
        self._phone.settle()
        if self._phone["#sheet"].is_visible():
            self._phone.tap("Back")
        self._phone.reach(self._offered(offer_id))
        self._phone.settle()
        assert self._phone[SUBMIT].is_enabled()

    @in_the_browser
    def double_tap_offer(self, offer_id):
        """The second tap lands on the form's own button, the worst place for it."""
        self._phone.double_tap(f'#dock [data-offers="{offer_id}"]', then=SUBMIT)

    @in_the_browser
    def is_open(self):
        return self._phone["#sheet"].is_visible()

    @in_the_browser
    def value(self, name):
        return self._phone.page.evaluate(VALUE, name)

    @in_the_browser
    def says(self):
        return self._phone["#sheet"].inner_text()

    @in_the_browser
    def complaint(self):
        return "".join(self._phone["#sheet :is(.refusal, .problem)"].all_inner_texts())

    @in_the_browser
    def choose(self, name, value):
        self._phone.wait_for_taps()
        if isinstance(value, bool):
            self._phone[f'[data-input="{name}"] input'].set_checked(value)
        else:
            self._phone.choice(name, value).check()

    @in_the_browser
    def type(self, name, text):
        self._phone.box(name).fill(text)

    @in_the_browser
    def type_on(self, text):
        self._phone.page.keyboard.type(text)

    @in_the_browser
    def send(self):
        self._phone.touch(SUBMIT)

    @in_the_browser
    def double_tap_send(self):
        self._phone.double_tap(SUBMIT)

    @in_the_browser
    def cancel(self):
        self._phone.tap("Back")

    @in_the_browser
    def discard(self):
        self._phone.tap("Discard draft")

    @in_the_browser
    def undo(self):
        self._phone.tap("Undo")

    @in_the_browser
    def catch_up(self):
        self._phone.settle()

    @contextmanager
    def slow_link(self):
        self._evening.run(self._phone.network.hold_replies)
        yield
        self._evening.run(self._phone.network.release_replies)
        self.catch_up()

    @in_the_browser
    def send_and_lose_the_reply(self):
        phone = self._phone
        phone.settle()
        phone.network.lose_replies()
        phone.touch(SUBMIT)
        phone.network.wait_for_reply()
        self._evening.laptop(self._evening.restart)
        phone.page.reload()
        phone.settle()

    def _offered(self, offer_id):
        def find():
            offers = (o for who in (self._seat, None) for o in self.service.story.offers(who))
            return next(offer for offer in offers if offer.id == offer_id)

        return self._evening.laptop(find)
