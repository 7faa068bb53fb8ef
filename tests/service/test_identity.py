"""Ordinary play that loses or leaks words if the app guesses which passage is meant."""

from contextlib import suppress
from unittest.mock import MagicMock

import pytest

from coldopen import transcribe
from coldopen.errors import SaveFailed
from coldopen.journal.journal import wordings
from coldopen.journal.scenes import passages
from coldopen.service import LAPTOP, StoryService, phone_of
from coldopen.service.form_values import OWN
from coldopen.speech.sound import Speech
from coldopen.storage import library
from coldopen.story.record import Record
from tests.export.readers import export
from tests.games.dtyb.mission import Mission
from tests.remote.rig import Rig
from tests.service.hands import (
    add_to_scene,
    delete_entry,
    edit_entry,
    fill,
    form_of,
    press,
    shown,
    type_as,
)
from tests.service.stories import hangover_at, play_until, told
from tests.storage.faults import at_each_write, failures, files_in

PARAGRAPH = "Rain runs down the embassy’s windows. A guard blocks the stairs."
LOBBY = "In the lobby of the Hotel Splendide, "


@pytest.fixture
def mission(new_story):
    """Control may call for a roll."""
    story = new_story("dtyb", ["Cato", "Ines"])
    story.play(1, "enlist")
    story.play(0, "orders")
    return StoryService(story)


@pytest.fixture
def telling(new_story):
    story, seat = hangover_at(new_story, "buy:detail")
    return StoryService(story), seat


def said(service):
    return [text for _, text in told(service.story)]


def passage(service, words):
    journal = service.story.journal(None)
    (found,) = (p for p in (*passages(journal.scenes()), *journal.set_aside()) if words in p.text)
    return found


def on_disk(service, words):
    service.flush()
    return any(words.encode() in held for held in files_in(service.story.path.parent).values())


def test_a_paragraph_and_the_words_typed_over_it_in_the_form_both_stand(mission):
    mission.narrate(0, PARAGRAPH)
    assert shown(form_of(mission, 0, "call"))["obstacle"] == PARAGRAPH
    press(mission, 0, "call", {"obstacle": "A guard"}, afresh=True)
    assert said(mission)[-2:] == [PARAGRAPH, "A guard"]
    assert PARAGRAPH in export(mission.story, ".html").decode()


def test_a_line_and_its_reply_keep_the_order_told_when_control_calls_for_a_roll(mission):
    mission.narrate(0, PARAGRAPH)
    mission.narrate(1, "I straighten my tie.")
    press(mission, 0, "call", shown(form_of(mission, 0, "call")))
    assert said(mission)[-2:] == [PARAGRAPH, "I straighten my tie."]


@pytest.mark.parametrize("draft", ["no money", "No"])
def test_a_strike_of_the_entry_no_leaves_another_players_draft(mission, draft):
    box = mission.box(phone_of(mission.people[1]))
    mission.narrate(0, "No")
    box.type(draft)
    mission.strike(passage(mission, "No").text_id)
    assert (said(mission)[-1], box.text) == ("[struck]", draft)


def test_a_retelling_with_the_same_opening_stays_when_the_first_is_struck(telling):
    service, seat = telling
    first, second = f"{LOBBY}a porter faints.", f"{LOBBY}a swan is loose."
    press(service, seat, "buy:detail", {"words": first})
    struck = passage(service, first).text_id
    service.undo()
    press(service, seat, "buy:detail", {"words": second}, afresh=True)
    service.strike(struck)
    assert said(service)[-1] == second
    assert not on_disk(service, "porter faints")


def test_the_first_wording_of_a_half_rewritten_element_is_listed_and_goes(telling):
    service, seat = telling
    first, second = "Xanthe eats the microfilm", "Xanthe sells our only boat to a passing bishop"
    press(service, seat, "buy:detail", {"words": first})
    service.undo()
    press(service, seat, "buy:detail", {"words": second})
    story, text = service.story, passage(service, second).text_id
    assert wordings(story.journal(None), text, story.reach_of_strike(text)) == [second, first]
    service.strike(text)
    assert not on_disk(service, "Xanthe")


def test_an_edit_of_a_line_that_was_bought_is_kept_through_undo_and_buying_again(telling):
    service, seat = telling
    service.narrate(seat, "A gaot in a fez")
    press(service, seat, "buy:detail")
    edit_entry(service, passage(service, "fez").entry, "A goat in a fez")
    service.undo()
    press(service, seat, "buy:detail")
    assert (passage(service, "fez").text, passage(service, "fez").label) == (
        "A goat in a fez",
        "Detail",
    )


@pytest.mark.parametrize("overtaken_by", ["buy:detail", "done", "a deletion"])
def test_the_mend_of_a_line_whose_move_has_gone_is_added_as_that_line(telling, overtaken_by):
    service, seat = telling
    service.narrate(seat, "A gaot in a fez")
    form = fill(form_of(service, seat, "buy:event"), {"words": "A goat in a fez"})
    (mend,) = form.own_words()
    if overtaken_by == "a deletion":
        delete_entry(service, passage(service, "fez").entry)
    else:
        press(service, seat, overtaken_by)
        play_until(service.story, "deal")
    service.box(LAPTOP).add(mend.key)
    assert [text for text in said(service) if "fez" in text] == ["A goat in a fez"]
    assert "a goat in a fez" in library.searchable(library.describe(service.story.path))


def test_a_price_typed_while_the_next_roll_is_made_is_filed_under_its_own(mission):
    box, rolls = mission.box(phone_of(mission.people[1])), Mission(mission.story)
    rolls.throw("exhaustion", exhaustion=True)
    box.type("My hands")
    rolls.throw("exhaustion", exhaustion=True)
    box.type("My hands will not stop shaking.")
    box.add()
    items = [item for scene in mission.story.journal(None).scenes() for item in scene.items]
    marks = (item for item in items if "My hands" in item.text or getattr(item, "dice", ()))
    assert ["My hands" in item.text for item in marks] == [False, True, False]


def test_an_entry_added_to_an_earlier_scene_never_leaves_it_in_a_rewind(new_story):
    service = StoryService(new_story("agent-down"))
    play_until(service.story, "discard")
    scene = service.story.journal(None).scenes()[0].id
    service.play(None, "rename", {"seat": "1", "name": "Zed"})
    add_to_scene(service, scene, "It was raining.")
    service.rewind(service.story.step - 1)
    journal = service.story.journal(None)
    assert [p.text for p in passages(journal.scenes()[:1])][-1:] == ["It was raining."]
    assert journal.set_aside() == []


def test_words_keep_their_speaker_when_the_handing_on_of_a_seat_is_undone(mission):
    mission.play(None, "hand_over", {"seat": "1", "name": "Newt"})
    type_as(mission, 1, "I have only just arrived.")
    mission.undo()
    mission.box(LAPTOP).add()
    assert told(mission.story)[-1] == ("Newt", "I have only just arrived.")


def test_give_orders_reopens_with_the_typed_orders_and_no_secret_objective(new_story):
    service = StoryService(new_story("dtyb", 2))
    service.play(1, "enlist")
    fill(form_of(service, 0, "orders"), {"entry": OWN, "goal": "Find the tuner"})
    values = shown(form_of(service, 0, "orders"))
    assert (values["entry"], values.get("goal")) == (OWN, "Find the tuner")


@pytest.mark.parametrize("move", ["buy:detail", "buy:character", "clue:place", "clue:character"])
def test_an_element_or_a_clue_whose_entry_is_deleted_shows_nowhere(new_story, tmp_path, move):
    story, seat = hangover_at(new_story, move)
    rig = Rig(story, tmp_path)
    service, phones = rig.laptop, rig.seat_everyone()
    press(service, seat, move, {"words": "Xanthe is in the lift"})
    entry = passage(service, "Xanthe").entry

    def places():
        seats = (*service.seats, None)
        seen = {
            "table": [service.view, [(story.view(who), story.offers(who)) for who in seats]],
            "recap": service.recaps.now,
            "phones": [phone.latest for phone in phones],
            "export": [export(story, kind, secrets=True) for kind in (".html", ".md", ".json")],
            "search": library.searchable(library.describe(story.path)).title(),
        }
        return {place for place, held in seen.items() if "Xanthe" in str(held)}

    assert places() == {"table", "recap", "phones", "export", "search"}
    delete_entry(service, entry)
    assert places() == set()
    service.play(None, "rename", {"seat": "1", "name": "Zed"})
    service.undo()
    assert places() == set()


def test_transcribe_into_keeps_all_or_none_when_the_disk_fills(new_story, tmp_path, monkeypatch):
    story, heard = new_story("agent-down"), [f"Passage {n}." for n in range(40)]
    story.close()
    audio, recogniser = MagicMock(), MagicMock()
    file = audio.return_value.__enter__.return_value
    file.position = file.seconds = 0
    file.utterances.return_value = [Speech(words.encode(), "1") for words in heard]
    recogniser.return_value.__enter__.return_value.transcribe = lambda said, _: said.sound.decode()
    monkeypatch.setattr(transcribe, "Recogniser", recogniser)
    monkeypatch.setattr(transcribe, "AudioFile", audio)
    monkeypatch.setattr(transcribe.models, "install", MagicMock())
    for failing in failures(lasting=True):
        saved = False
        with suppress(SaveFailed), at_each_write(failing):
            transcribe.transcribe(tmp_path / "talk.wav", "en", "any", story.path, 0)
            saved = True
        with Record.read(story.path) as record:
            assert [text for _, text in told(record)] == heard * saved
        if saved:
            break
    assert saved and failing.write > 3
