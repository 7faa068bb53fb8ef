"""A name that is corrected in one mission is corrected in all that have it."""

import os
import shutil
from contextlib import nullcontext

import pytest

from coldopen.engine.boards import Edit
from coldopen.errors import SaveFailed
from coldopen.games import GAMES
from coldopen.service import StoryService
from coldopen.storage import library
from coldopen.storage.filesystem import data_folder
from coldopen.storage.history import history_at
from coldopen.story.campaigns import Reading
from coldopen.story.record import Record
from coldopen.story.story import Story
from tests.export.campaign import begin, campaign, finish
from tests.export.readers import export
from tests.saves.records import old_library
from tests.service.hands import write
from tests.service.test_manuscript import answer
from tests.storage.faults import strike_entry
from tests.storage.test_striking import holders


def covers(*paths):
    found = []
    for path in paths:
        with Record.read(path) as record:
            book = export(record, ".json").decode()
        found += ["/".join(cover for cover in ("Auctioneer", "Valuer") if cover in book)]
    return found


@pytest.mark.parametrize("where", [0, 1])
def test_it_reaches_the_other_missions_and_so_does_its_undo(where):
    missions = campaign()
    with finish(begin("Strangers")) as strangers:  # whose agent has the same cover
        apart = strangers.path, library.duplicate(missions[where])
    history = history_at(missions[1 - where])
    with Story.open(missions[where]) as story:
        service = StoryService(story)
        write(service, answer(service, "Auctioneer"), "Valuer")
        assert covers(*missions, *apart) == ["Valuer", "Valuer", "Auctioneer", "Auctioneer"]
        service.editing.undo()
        assert covers(*missions) == ["Auctioneer", "Auctioneer"]
    assert history_at(missions[1 - where]) == history  # so that its copies have not diverged


def test_a_name_in_whos_who_reaches_them_too():
    first, second = campaign()
    with Story.open(second) as story:
        service = StoryService(story)
        (key,) = (one.key for one in service.whos_who.all if one.name == "Jonah")
        service.figures.name(key, "Jonas")
    told = library.describe(first).instalment
    assert {"Jonas", "Jonah"} & {career.label for career in told.careers} == {"Jonas"}


def test_a_line_in_whos_who_is_news_and_leaves_the_past_alone(new_story):
    def line_of_nadia(service, words):
        key = service.figures.add("person", "Nadia")
        section = next(s.name for s in service.figures.board().sections if s.pictured == "person")
        edit = Edit(kind="write", section=section, card=key, cell="line", text=words)
        service.figures.apply(edit, lambda text: service.story.texts.add(text, "everyone"), None)

    mission = begin("Deep Water")
    line_of_nadia(StoryService(mission.story), "owns the yacht")
    with finish(mission) as first:
        second = new_story("dtyb", carry_overs=[c for c in first.carry_overs() if c.background])
    assert "owns the yacht" in [one.line for one in second.whos_who().all]
    line_of_nadia(StoryService(second), "works for us now")
    with Record.read(first.path) as record:
        assert "owns the yacht" in [one.line for one in record.whos_who().all]


def test_it_reaches_a_mission_of_format_2():
    folder = old_library()
    with Story.open(folder / "Thin Ice.coldopen") as story:
        service = StoryService(story)
        write(service, answer(service, "Auctioneer"), "Valuer")
    assert covers(folder / "Deep Water.coldopen") == ["Valuer"]


@pytest.fixture(params=["open elsewhere", "read-only"])
def owed(request, monkeypatch):
    """The last mission, which could not be written when its agent was corrected in the first."""
    first, last = campaign()
    access, elsewhere = os.access, request.param == "open elsewhere"
    with Story.open(last) if elsewhere else nullcontext(), monkeypatch.context() as patch:
        if not elsewhere:  # a file's mode does not bind root
            patch.setattr(os, "access", lambda path, mode: path != last and access(path, mode))
        with Story.open(first) as story:
            service = StoryService(story)
            for old, new in (("Auctioneer", "Valour"), ("Valour", "Valuer"), ("Jonah", "Jonas")):
                write(service, answer(service, old), new)
            assert not service.save_problem
    assert b"Valuer" not in last.read_bytes()
    return last


def test_a_mission_that_cannot_be_written_is_read_as_corrected_and_mended_when_it_can_be(owed):
    assert covers(owed) == ["Valuer"]
    past = Reading(GAMES["dtyb"], [owed]).finish()
    assert [career.label for career in past.own("Ivo")] == ["Jonas"]
    assert "Valuer" in repr([kept.model_dump() for kept in past.carry_overs(past.own("Mara"))])
    Story.open(owed).close()
    assert (covers(owed), holders(data_folder(), "Valuer")) == (["Valuer"], [])


def test_a_strike_takes_a_correction_that_is_still_waiting(owed):
    with Story.open(owed), Story.open(owed.with_stem("Deep Water")) as story:
        service = StoryService(story)
        write(service, answer(service, "Valuer"), "Pawnbroker")
        assert holders(data_folder(), "Pawnbroker")
        strike_entry(story, "Pawnbroker")
        assert not holders(data_folder(), "Pawnbroker") + holders(data_folder(), "Valuer")


def test_a_strike_takes_one_whose_record_is_damaged(owed):
    for record in data_folder().rglob("*.json"):
        if b"Valuer" in (whole := record.read_bytes()):
            record.write_bytes(whole[:-1])
    with Story.open(owed.with_stem("Deep Water")) as story:
        strike_entry(story, "Valuer")
    assert not holders(data_folder(), "Valuer") + holders(data_folder(), "Valour")


def test_it_waits_until_its_story_has_really_gone_to_the_trash(owed):
    with pytest.raises(SaveFailed):
        library.remove(owed, lambda _: False)
    assert covers(owed) == ["Valuer"]
    library.remove(owed, lambda path: not path.unlink())
    assert not holders(data_folder(), "Valuer")


def test_a_mission_that_can_be_written_needs_no_data_folder():
    first, last = campaign()
    shutil.rmtree(data_folder(), ignore_errors=True)
    data_folder().touch()
    with Story.open(first) as story:
        write(service := StoryService(story), answer(service, "Auctioneer"), "Valuer")
    assert covers(last) == ["Valuer"]
