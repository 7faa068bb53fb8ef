"""Words that the app refills are the same text in a new wording, and share its fate."""

import json
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.journal.journal import strikable
from coldopen.journal.scenes import passages
from coldopen.service import LAPTOP, StoryService, Typing
from tests.export.readers import export
from tests.service.hands import delete_entry, edit_entry, fill, form_of, press, shown
from tests.service.stories import write_on_plan
from tests.storage.faults import files_in

FIRST, MENDED = "Xanthe the gaot eats the microfilm", "Xanthe the goat eats the microfilm"
OTHER = "A piano falls down the stairs"


def on_disk(story, words):
    return any(words.encode() in held for held in files_in(story.path.parent).values())


def exported(story, **choices):
    return json.loads(export(story, ".json", **choices))


def set_aside(story):
    return [passage["text"] for passage in exported(story)["set_aside"]]


def told(story):
    return passages(story.journal(None).scenes())


def strike(story, words):
    """As the pause screen does: by the one line of its list that has these words."""
    (text,) = (text for text, line in strikable(story.journal(None)).items() if words in line)
    return story.strike(text)


def play_until(story, offer_id):
    """Returns the seat that has this move."""
    rng = Random(1)
    while not story.finished:
        for who in (*story.state.seats, None):
            if any(offer.id == offer_id and not offer.blocked for offer in story.offers(who)):
                return who
        play_out(story, rng, story.step + 1)
    raise AssertionError(f"{offer_id} was never offered")


def offer_of(story, who, offer_id):
    return next(offer for offer in story.offers(who) if offer.id == offer_id)


@pytest.fixture
def hangover(new_story):
    story = new_story("hangover", ["Mia", "Ben", "Cy"])
    return story, play_until(story, "buy:character")


@pytest.fixture
def mission(new_story):
    story = new_story("dtyb", 2)
    play_until(story, "orders")
    return story


@pytest.mark.parametrize("again", ["buy:detail", "buy:event"])
def test_an_element_that_was_taken_back_to_mend_a_typo_is_struck_with_it(hangover, again):
    story, seat = hangover
    story.play(seat, "buy:detail", {"words": FIRST})
    story.undo()
    assert set_aside(story) == [FIRST]
    press(StoryService(story), seat, again, {"words": MENDED})
    assert set_aside(story) == story.journal(None).set_aside() == []
    assert story.journal(None).other_wordings(told(story)[-1].text_id) == [FIRST]
    strike(story, MENDED)
    assert not on_disk(story, "Xanthe")


@pytest.mark.parametrize("afterwards", ["delete", "reword", "undo"])
def test_the_old_wording_of_an_element_told_again_is_never_set_aside(hangover, afterwards):
    story, seat = hangover
    story.play(seat, "buy:detail", {"words": FIRST})
    story.undo()
    press(StoryService(story), seat, "buy:detail", {"words": MENDED})
    entry = told(story)[-1].entry
    if afterwards == "delete":
        delete_entry(story, entry)
    elif afterwards == "reword":
        edit_entry(story, entry, OTHER, None)
    else:
        story.undo()
    assert set_aside(story) == [MENDED] * (afterwards == "undo")
    assert FIRST not in str(exported(story, secrets=True))


def test_words_typed_over_a_refill_are_another_telling(hangover):
    story, seat = hangover
    story.play(seat, "buy:detail", {"words": FIRST})
    story.undo()
    press(StoryService(story), seat, "buy:detail", {"words": OTHER}, afresh=True)
    assert set_aside(story) == [FIRST]
    strike(story, FIRST)
    assert told(story)[-1].text == OTHER
    assert not on_disk(story, "Xanthe")


def test_two_tellings_that_both_stand_stay_apart_however_alike(hangover):
    story, seat = hangover
    story.play(seat, "buy:detail", {"words": FIRST})
    story.undo()
    story.play(seat, "buy:detail", {"words": FIRST})
    story.play(seat, "buy:detail", {"words": MENDED})
    strike(story, MENDED)
    assert [passage.text for passage in told(story)[-2:]] == [FIRST, "[struck]"]


def test_a_form_left_open_on_undone_words_is_still_their_refill(new_story):
    story = new_story("dtyb", 3)
    story.play(1, "enlist", {"cover": FIRST})
    story.undo()
    service = StoryService(story)
    form = form_of(service, 1, "enlist")
    assert shown(form)["cover"] == FIRST
    service.play(2, "enlist")
    form.offer = offer_of(story, 1, "enlist")
    fill(form, {"cover": MENDED}).send()
    strike(story, MENDED)
    assert not on_disk(story, "Xanthe")


def test_deleted_words_are_not_given_back_by_undo(hangover):
    story, seat = hangover
    story.play(seat, "buy:detail", {"words": FIRST})
    delete_entry(story, told(story)[-1].entry)
    story.undo()
    assert shown(form_of(StoryService(story), seat, "buy:detail")) == {"words": ""}


def test_a_line_that_a_move_takes_up_is_told_once_and_undo_gives_it_back(hangover):
    story, seat = hangover
    entry = story.narrate(seat, FIRST)
    press(StoryService(story), seat, "buy:event", {"words": MENDED})
    assert [(p.text, p.label) for p in told(story) if "Xanthe" in p.text] == [(MENDED, "Event")]
    assert story.journal(None).set_aside() == []
    story.undo()
    assert (told(story)[-1].entry, told(story)[-1].text, set_aside(story)) == (entry, MENDED, [])
    delete_entry(story, entry)
    assert "Xanthe" not in str(exported(story))


def test_orders_undone_and_given_again_leave_no_twin(mission):
    mission.play(0, "orders", {"goal": FIRST})
    mission.undo()
    press(StoryService(mission), 0, "orders")
    assert mission.journal(None).scenes()[-1].subtitle == FIRST
    strike(mission, FIRST)
    assert not on_disk(mission, "Xanthe")


def test_the_threat_confirmed_unchanged_leaves_no_twin(mission):
    threat = mission.view(None).threat
    mission.play(None, "reword_threat")
    strike(mission, threat)
    assert not on_disk(mission, threat)
    mission.play(None, "reword_threat")
    assert "[struck]" not in strikable(mission.journal(None)).values()


def test_undoing_a_rewording_of_the_threat_brings_the_old_wording_back(mission):
    threat = mission.view(None).threat
    mission.play(None, "reword_threat", {"threat": f"{threat} Xanthe knows."})
    mission.undo()
    assert mission.view(None).threat == threat
    mission.redo()
    strike(mission, "Xanthe")
    assert not on_disk(mission, threat)


def test_a_secret_rewording_stays_secret_and_goes_with_what_the_table_heard(mission):
    entry = mission.state.unused("objective")[0]
    heard = mission.texts.body(entry.text)
    mission.play(0, "orders")
    write_on_plan(StoryService(mission), entry.key, "objectives", goal=f"{heard}, Xanthe")
    public = mission.journal(None)
    assert public.scenes()[-1].subtitle == heard
    seen = [
        exported(mission),
        mission.view(1),
        strikable(public),
        public.other_wordings(entry.text),
    ]
    assert "Xanthe" not in str(seen)
    assert "Xanthe" in str(mission.view(0).secrets)
    strike(mission, heard)
    assert not on_disk(mission, "Xanthe")
    assert not on_disk(mission, heard)


def test_a_struck_holiday_is_not_drawn_again(new_story):
    story = new_story("hangover")
    seat = play_until(story, "draw")
    for _ in range(2):
        story.play(seat, "draw")
        holiday = story.texts.body(story.state.premise["holiday"].text)
        story.rewind(story.step - 1)
    story.offers(seat)
    strike(story, holiday)
    assert holiday not in str([story.offers(seat), story.view(None)])
    story.play(seat, "draw")
    assert story.texts.body(story.state.premise["holiday"].text) not in (holiday, "[struck]")
    assert not on_disk(story, holiday)


def test_a_strike_empties_the_boxes_that_it_filled_and_no_others(mission):
    seat, service = play_until(mission, "gather"), StoryService(mission)
    press(service, seat, "gather", {"support": 1})
    press(service, seat, "flashback", {"flashback": FIRST})
    entry = told(mission)[-1].entry
    service.undo()
    form = fill(form_of(service, seat, "flashback"), {"flashback": f"{MENDED}, twice"})
    typing = Typing(service.editing.box(entry), "Or so he says")
    service.editing.type(entry, typing, LAPTOP.key)
    service.box(LAPTOP).type(OTHER)
    service.strike(mission.entries.get(entry).text)
    assert (service.box(LAPTOP).text, service.unsent(LAPTOP)) == (OTHER, [])
    assert shown(form_of(service, seat, "flashback"))["flashback"] == ""
    assert offer_of(mission, seat, "flashback").token != form.offer.token
    assert not on_disk(mission, "Xanthe")
    assert not on_disk(mission, "Or so")


def test_deleted_words_are_blanked_where_they_are_quoted_and_nowhere_else(new_story):
    options = {"min_budget": 20, "pot_prices": False}
    story = new_story("hangover", ["Mia", "Max", "Mo"], options=options)
    seat = play_until(story, "buy:character")
    story.play(seat, "buy:character", {"words": "M"})
    entry, character = told(story)[-1].entry, len(story.state.elements)
    story.play(seat, "buy:detail")
    story.play(seat, f"claim:{character}")
    delete_entry(story, entry)
    last = exported(story)["scenes"][-1]["items"][-1]["text"]
    assert last == f"Only {story.players[seat]} says what “[removed]” does."
