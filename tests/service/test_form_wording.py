"""What a form says to someone who has not read the rules."""

import pytest

from coldopen.errors import UnfitValue
from coldopen.service import StoryService
from coldopen.service.drafts import LAPTOP
from tests.service.hands import write
from tests.service.stories import hangover_at, offer_of, play_until


def test_a_price_that_cannot_be_met_still_reads_as_a_price(new_story):
    story, who = hangover_at(new_story, "buy:event")
    twist = next(offer for offer in story.offers(who) if offer.id == "buy:twist")
    assert twist.blocked.startswith(f"{twist.cost}, with only")


def test_a_refusal_follows_a_question_as_a_sentence_and_names_its_input(new_story):
    story = new_story("dtyb", 2)
    who = play_until(story, "close")
    with pytest.raises(UnfitValue) as refused:
        story.play(who, "close", {"outcome": "in tears"})
    assert str(refused.value) == "How does it close? Choose one of those on offer."
    assert refused.value.input_name == offer_of(story, who, "close").inputs[0].name


def test_a_form_that_nobody_has_typed_in_has_no_words_of_its_own(new_story):
    service = StoryService(new_story("dtyb", 2))
    story = service.story
    form = service.forms.open(None, offer_of(story, None, "reword_threat"), service.box(LAPTOP))
    write(service, f"text/{story.state.threat}", "A corrected threat")
    assert (form.boxes()["threat"].text, form.has_words) == ("A corrected threat", False)
    form.type("threat", "A corrected threat, and more")
    assert form.has_words
