"""What other phones do to the page, acted out in Chromium, and text that runs right to left."""

import pytest

from tests.remote.browser import SUBMIT
from tests.remote.page_checks import LEFT_TO_RIGHT

PRESS = """(button, [kinds, pointer]) => kinds.forEach((kind) => {
    const buttons = kind === "pointerup" ? 0 : pointer.buttons;
    button.dispatchEvent(new PointerEvent(kind, { ...pointer, buttons, bubbles: true }));
})"""
WHOLE = ["pointerdown", "pointerup", "click"]
TALKBACK = {"pointerType": "mouse", "buttons": 1, "detail": 1}
SCREEN_READERS = [
    (WHOLE, TALKBACK),
    (["click"], TALKBACK),
    (WHOLE, {"pointerType": "touch", "width": 1 / 3, "height": 1 / 3, "buttons": 0, "detail": 1}),
]
# As in Safari: the page keeps its size, and less of it is seen.
KEYBOARD = """(seen) => {
    for (const [name, value] of Object.entries(seen)) {
        Object.defineProperty(visualViewport, name, { value, configurable: true });
    }
    if (!seen.height) for (const it of ["height", "offsetTop", "scale"]) delete visualViewport[it];
    visualViewport.dispatchEvent(new Event("resize"));
}"""


def test_a_screen_readers_press_opens_and_closes_the_hand_and_a_real_one_only_holds(evening):
    evening.open("agent-down", 3)

    def script():
        phone = evening.seated(0)
        for press in SCREEN_READERS:
            for shown in (True, False):
                phone["#peek"].evaluate(PRESS, list(press))
                assert phone["#hand"].is_visible() == shown, press
        for real in (phone["#peek"].tap, phone["#peek"].click):
            real()
            assert phone["#hand"].is_hidden()

    evening.run(script)


@pytest.mark.thorough
def test_a_forms_buttons_stay_above_a_keyboard_that_lies_over_the_page(evening):
    evening.open("dtyb", 2)
    evening.service.play(1, "enlist")
    evening.service.play(0, "orders")

    def edges(part):
        box = part.bounding_box()
        return box["y"], box["y"] + box["height"]

    def script():
        phone = evening.seated(1)
        phone.reach(evening.offer(1, "enlist"))
        box = phone["#sheet textarea"].last
        box.focus()
        try:
            for panned in (0, 120):
                phone.page.evaluate(KEYBOARD, {"height": 400, "offsetTop": panned})
                for top, bottom in map(edges, (phone[SUBMIT], box, phone["header"])):
                    assert panned <= top < bottom <= panned + 400
            phone.page.evaluate(KEYBOARD, {"height": 370, "scale": 2})
            assert edges(phone["body"]) == (0, 740)
        finally:
            phone.page.evaluate(KEYBOARD, {})

    evening.run(script)


def test_a_line_runs_its_own_way_whatever_line_or_name_comes_before_it(evening):
    name = "ليلى"
    evening.open("agent-down", ["Ann", name, "Cy"])
    evening.service.play(0, "fall")
    evening.service.narrate(0, "مرحبا بالعالم!\nThen he left.")

    def script():
        phone = evening.seated(0)

        def stand(selector, *words):
            assert phone.page.evaluate(LEFT_TO_RIGHT, [selector, list(words)]) == list(words)

        stand("#cue h1", name, ",", "tell")
        phone.tap("Journal")
        stand(".passage > :last-child", "Then", "left", ".")
        stand(".passage > :last-child", "!", "بالعالم", "مرحبا")

    evening.run(script)
