"""What a form must do, whichever front end shows it.

A front end takes part through a driver, whose methods block until they are done:

- `sit(story, seat)` carries on with a story as that seat, and `service` is then the app's.
- `open(offer_id)` opens the form of the seat's move, or the table's. `is_open()` says if any is.
- `choose(name, value)` works a pick or a tick. `type(name, text)` replaces a box's words and
  leaves the caret at their end. `type_on(text)` types wherever the focus is.
- `value(name)`, `says()` and `complaint()` read a field, all the form's words, and its red error.
- `send()` tries to send the form, and `cancel()`, `discard()` and `undo()` press those buttons.
- `double_tap_offer(offer_id)` and `double_tap_send()` tap one spot twice, quickly.
- `catch_up()` waits until the front end has heard all that has happened, and been heard.
- Inside `with slow_link():` it hears nothing. It has caught up afterwards.
- `send_and_lose_the_reply()` sends, never hears the answer, and starts up again.
"""

import pytest

from tests.service.stories import hangover_at, journal_text, offer_of, play_until, times_told
from tests.ui.laptop_forms import LaptopForms
from tests.ui.phone_forms import PhoneForms


@pytest.fixture(params=["laptop", "phone"])
def front(request, app):
    if request.param == "phone":
        return PhoneForms(request.getfixturevalue("evening"))
    return LaptopForms(app)


@pytest.fixture
def narrator(front, new_story):
    story, seat = hangover_at(new_story, "buy:event")
    front.sit(story, seat)
    return seat


def test_a_draft_can_be_discarded(front, narrator):
    front.open("buy:event")
    front.type("words", "A false start")
    front.discard()
    front.open("buy:event")
    assert front.value("words") == ""


def test_abandoned_orders_are_not_published(front, new_story):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    planned = offer_of(story, 0, "orders").inputs[0].choices[1]
    front.sit(story, 0)
    front.open("orders")
    front.choose("entry", "(own)")
    front.type("goal", "Abandoned")
    front.cancel()
    front.open("orders")
    front.choose("entry", planned.name)
    front.send()
    front.catch_up()
    assert planned.label in journal_text(front.service.story)
    assert "Abandoned" not in journal_text(front.service.story)


def test_another_players_move_keeps_typing_and_focus(front, new_story):
    front.sit(new_story("dtyb", 3), 2)
    front.open("enlist")
    front.type("name", "Vesper")
    front.type("cover", "Piano")
    front.service.play(1, "enlist")
    front.catch_up()
    front.type_on(" tuner")
    front.send()
    front.catch_up()
    assert "Vesper, played by Charlie" in journal_text(front.service.story)
    assert "Cover: Piano tuner" in journal_text(front.service.story)


@pytest.mark.parametrize("slow", [False, True])
def test_a_holiday_never_becomes_the_destination(front, new_story, slow):
    story, who = hangover_at(new_story, "write")
    front.sit(story, who or 0)
    front.open("write")
    front.type("words", "My own holiday")
    if slow:
        with front.slow_link():
            front.service.play(who, "draw")
            front.send()
    else:
        front.service.play(who, "draw")
        front.catch_up()
        front.send()
    front.catch_up()
    assert "The destination" not in journal_text(front.service.story)
    assert front.value("words") == "My own holiday"
    assert "moved on" in front.says()
    front.cancel()
    front.open("write")
    assert front.value("words") == ""


def test_a_move_whose_reply_is_lost_counts_once(front, narrator):
    before = front.service.story.step
    front.open("buy:event")
    front.type("words", "Told once")
    front.send_and_lose_the_reply()
    if front.is_open():
        front.send()
    front.catch_up()
    story = front.service.story
    assert (story.step, times_told(story, "Told once")) == (before + 1, 1)
    front.open("buy:event")
    assert front.value("words") == ""


def test_undo_gives_back_the_words_and_their_choices(front, narrator):
    front.open("buy:character")
    front.type("words", "With a tpyo")
    front.choose("claim", True)
    front.send()
    front.catch_up()
    front.undo()
    front.catch_up()
    front.open("buy:character")
    assert (front.value("words"), front.value("claim")) == ("With a tpyo", True)


def test_a_double_tap_on_send_makes_one_move(front, narrator):
    before = front.service.story.step
    front.open("buy:event")
    front.type("words", "Just the one")
    front.double_tap_send()
    front.catch_up()
    assert front.service.story.step == before + 1


def test_a_double_tap_on_an_offer_only_opens_its_form(front, narrator):
    before = front.service.story.step
    front.double_tap_offer("buy:character")
    front.catch_up()
    assert (front.is_open(), front.service.story.step) == (True, before)


def test_a_form_complains_only_once_it_is_sent(front, new_story):
    front.sit(story := new_story("hangover", 3), play_until(story, "write"))
    front.open("write")
    front.catch_up()
    assert front.complaint() == ""
    front.type("words", " ")
    front.catch_up()
    assert front.complaint() == ""
    front.send()
    front.catch_up()
    assert "cannot be empty" in front.complaint()
