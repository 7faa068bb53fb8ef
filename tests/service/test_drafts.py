"""A form's draft belongs to one thing."""

import pytest

from coldopen import IllegalMove
from coldopen.service import LAPTOP, StoryService, Typing, phone_of
from coldopen.service.form_values import OWN
from tests.service.hands import fill, form_of, press, shown
from tests.service.stories import hangover_at, journal_text, told


def test_other_orders_must_be_written_and_are_kept_unpublished_if_planned_ones_are_given(new_story):
    service = StoryService(new_story("dtyb", 2))
    service.play(1, "enlist")
    first = shown(form_of(service, 0, "orders"))["entry"]
    with pytest.raises(IllegalMove, match="Write"):
        press(service, 0, "orders", {"entry": OWN, "goal": " "})
    fill(form_of(service, 0, "orders"), {"entry": OWN, "goal": "Abandoned"})
    service.flush()
    press(service, 0, "orders", {"entry": first})
    assert "Abandoned" not in journal_text(service.story)
    assert [(draft.text, draft.secret) for draft in service.unsent(LAPTOP)] == [("Abandoned", True)]


def test_two_phones_do_not_share_a_draft_of_the_tables_move(new_story):
    story, seat = hangover_at(new_story, "buy:detail")
    service = StoryService(story)
    service.play(seat, "buy:detail")
    phones = [phone_of(person) for person in service.people]
    form_of(service, None, "rename", phones[0]).type("name", "Mine")
    words = [shown(form_of(service, None, "rename", phone))["name"] for phone in phones]
    assert words == ["Mine", "", ""]


def test_a_phones_move_leaves_words_that_it_never_showed(new_story):
    story, seat = hangover_at(new_story, "buy:detail")
    service = StoryService(story)
    phone = phone_of(service.people[seat])
    service.box(phone).type("From the phone")
    form = form_of(service, seat, "buy:detail", phone)
    seen = form.boxes()
    form_of(service, seat, "buy:detail").type("words", "From the laptop")
    form.send(seen=seen)
    assert told(story)[-1][1] == "From the phone"
    assert shown(form_of(service, seat, "buy:detail")) == {"words": "From the laptop"}


def test_words_typed_over_a_box_that_has_since_been_sent_are_whole(new_story):
    service = StoryService(new_story("agent-down"))
    box = service.box(LAPTOP)
    box.type("The cat sat")
    seen = box.draft
    box.add()
    service.drafts.type(Typing(seen, "The dog sat", afresh=True), LAPTOP.key, None)
    assert box.text == "The dog sat"
