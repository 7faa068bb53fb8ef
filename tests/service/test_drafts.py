"""A form's draft belongs to one thing."""

import pytest

from coldopen import IllegalMove
from coldopen.service import StoryService, phone_of
from coldopen.service.form_values import OWN
from tests.service.stories import hangover_at, offer_of


def test_other_orders_must_be_written_and_go_once_any_are_given(new_story):
    service = StoryService(new_story("dtyb", 2))
    service.play(1, "enlist")
    forms, offer = service.forms, offer_of(service.story, 0, "orders")
    with pytest.raises(IllegalMove, match="Write"):
        forms.submit(0, "orders", {"entry": OWN, "goal": " "}, offer.token)
    forms.keep(0, offer, {"entry": OWN, "goal": "Abandoned"})
    form = forms.open(0, offer)
    assert form.sheets[OWN].kept == {"goal": "Abandoned"}
    forms.submit(0, "orders", {"entry": form.selected, "goal": "Abandoned"}, offer.token)
    service.flush()
    assert b"Abandoned" not in service.story.path.read_bytes()


def test_two_phones_do_not_share_a_draft_of_the_tables_move(new_story):
    story, seat = hangover_at(new_story, "buy:detail")
    service = StoryService(story)
    service.play(seat, "buy:detail")
    offer, boxes = (
        offer_of(story, None, "caption"),
        [service.box(phone_of(p)) for p in service.people],
    )
    service.forms.keep(None, offer, {"words": "Mine"}, boxes[0])
    kept = [service.forms.open(None, offer, box).sheets[""].kept for box in boxes]
    assert kept == [{"words": "Mine"}, {}, {}]
