"""A name that is corrected in one mission is corrected in all that have it."""

import pytest

from coldopen.engine.boards import Edit
from coldopen.service import StoryService
from coldopen.storage import library
from coldopen.storage.history import history_at
from coldopen.story.record import Record
from coldopen.story.story import Story
from tests.export.campaign import begin, campaign, finish
from tests.export.readers import export
from tests.saves.records import old_library
from tests.service.hands import write
from tests.service.test_manuscript import answer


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


def test_a_mission_that_is_open_elsewhere_does_not_stop_it():
    first, second = campaign()
    with Story.open(first), Story.open(second) as story:
        service = StoryService(story)
        write(service, answer(service, "Auctioneer"), "Valuer")
        assert (covers(first, second), service.save_problem) == (["Auctioneer", "Valuer"], "")
