"""Words land where their teller meant."""

import pytest

from coldopen import IllegalMove, InvalidInput
from coldopen.errors import SaveFailed
from coldopen.journal.scenes import passages
from coldopen.service import LAPTOP, StoryService, phone_of
from tests.service.hands import fill, form_of, press, shown
from tests.service.stories import add_to_plan, hangover_at, times_told, told
from tests.storage.faults import contents, full_disk


def values_of(service, who, offer_id):
    return shown(form_of(service, who, offer_id))


def last(service):
    return passages(service.story.journal(None).scenes())[-1]


@pytest.fixture
def telling(new_story):
    story, seat = hangover_at(new_story, "buy:event")
    return StoryService(story), seat


def test_a_move_without_words_files_them_under_their_own_speaker_and_scene(new_story, restart):
    service = StoryService(new_story("agent-down"))
    service.box(LAPTOP).type("The death", service.people[0])
    service.play(0, "fall")  # from elsewhere
    assert (service.box(LAPTOP).text, told(service.story)) == ("The death", [])
    service.flush()
    press(service, 1, "deal")
    service = restart(service)
    first = service.story.journal(None).scenes()[0]
    assert [(p.speaker, p.text) for p in passages([first])] == [("Alfa", "The death")]
    assert service.box(LAPTOP).text == ""


def test_a_move_that_takes_words_takes_its_tellers_and_files_anothers(telling):
    service, seat = telling
    box, other = service.box(LAPTOP), (seat + 1) % 3
    box.type("Mine", service.people[seat])
    press(service, seat, "buy:detail")
    assert (last(service).text, last(service).label, box.text) == ("Mine", "Detail", "")
    box.type("Theirs", service.people[other])
    press(service, seat, "buy:detail")
    assert (told(service.story)[-1], last(service).label) == (
        (service.story.players[other], "Theirs"),
        "",
    )


def test_a_clue_form_has_the_waiting_words_and_leaves_its_changes_in_the_box(new_story):
    story, seat = hangover_at(new_story, "clue:place")
    service = StoryService(story)
    box = service.box(LAPTOP)
    box.type("In a lift", service.people[seat])
    values = values_of(service, seat, "clue:place")
    assert values == {"words": "In a lift", "name": ""}
    form_of(service, seat, "clue:place").type("words", "In a skip")
    assert box.text == "In a skip"
    press(service, seat, "clue:place", {"words": "In a skip"})
    assert (last(service).label, times_told(story, "In a "), box.text) == (
        "Clue: the location",
        1,
        "",
    )


def test_nothing_is_lost_or_filed_when_the_move_is_refused(telling):
    service, seat = telling
    box = service.box(LAPTOP)
    box.type("Waiting", None)
    form = fill(form_of(service, seat, "buy:character"), {"name": "x" * 99})
    service.flush()
    before = contents(service.story.file)
    with pytest.raises(IllegalMove):
        form.send()
    with pytest.raises(SaveFailed), full_disk():
        press(service, seat, "done")
    assert (contents(service.story.file), box.text) == (before, "Waiting")
    box.type("x" * 20_001, None)
    with pytest.raises(InvalidInput, match="limit"):
        press(service, seat, "done")
    assert (contents(service.story.file), len(box.text)) == (before, 20_001)


def test_a_phones_move_and_a_secret_aside_file_no_words(new_story):
    service = StoryService(new_story("dtyb", 2))
    phone = phone_of(service.people[1])
    service.box(LAPTOP).type("On the laptop", service.people[1])
    service.box(phone).type("On the phone")
    press(service, 1, "enlist", {}, phone)
    add_to_plan(service, "Unseen")
    assert (service.box(LAPTOP).text, service.box(phone).text) == ("On the laptop", "On the phone")
    assert told(service.story) == []


def test_a_line_just_added_becomes_the_element_and_undo_gives_it_back(telling):
    service, seat = telling
    service.narrate(seat, "The lift falls")
    service.narrate((seat + 1) % 3, "No!")
    line = next(p for p in passages(service.story.journal(None).scenes()) if "lift falls" in p.text)
    press(service, seat, "buy:detail")
    bought = passages(service.story.journal(None).scenes())[-2]
    assert (bought.text, bought.label, last(service).text) == ("The lift falls", "Detail", "No!")
    assert times_told(service.story, "The lift falls") == 1
    service.undo()
    assert line in passages(service.story.journal(None).scenes())
    assert times_told(service.story, "The lift falls") == 1
    press(service, seat, "buy:event")
    bought = passages(service.story.journal(None).scenes())[-2]
    assert (bought.label, times_told(service.story, "The lift falls")) == ("Event", 1)
    service.strike(bought.text_id)
    service.undo()
    assert b"lift falls" not in service.story.path.read_bytes()


def test_a_line_is_taken_once_and_only_by_its_teller_at_once(telling):
    service, seat = telling
    service.narrate(seat, "Mine")
    press(service, seat, "buy:detail")
    service.narrate((seat + 1) % 3, "Theirs")
    assert values_of(service, seat, "buy:detail")["words"] == ""


def test_other_words_typed_over_a_line_leave_it_in_the_journal(telling):
    service, seat = telling
    service.narrate(seat, "The lift falls")
    press(service, seat, "buy:detail", {"words": "A monkey in a fez"}, afresh=True)
    assert [text for _, text in told(service.story)[-2:]] == ["The lift falls", "A monkey in a fez"]


def test_words_of_an_undone_element_are_shown_before_another_takes_them(telling):
    service, seat = telling
    press(service, seat, "buy:event", {"words": "Only a detail"})
    service.undo()
    form = form_of(service, seat, "buy:detail")
    assert form.needs_showing()
    assert values_of(service, seat, "buy:detail") == {"words": "Only a detail"}
    form.discard()
    assert not form.needs_showing()
    press(service, seat, "buy:character")
    assert (last(service).label, times_told(service.story, "Only a detail")) == ("Character", 1)


def test_a_strike_empties_drafts_that_were_never_saved_and_no_others(telling):
    service, seat = telling
    service.narrate(seat, "A regrettable xylophone")
    typed = {"words": "A regrettable xylophone, too", "name": "Zebedee"}
    fill(form_of(service, seat, "buy:character"), typed)
    service.strike(last(service).text_id)
    service.flush()
    assert b"xylophone" not in service.story.path.read_bytes()
    assert values_of(service, seat, "buy:character") == {
        "words": "",
        "name": "Zebedee",
        "claim": False,
    }
