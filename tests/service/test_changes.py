"""What listeners are told, the pause, and receipts."""

from random import Random

import pytest

from coldopen import IllegalMove, Session
from coldopen.bots import random_move
from coldopen.engine.boards import Edit
from coldopen.errors import SaveFailed
from coldopen.games import GAMES
from coldopen.service import Change, StoryService
from tests.service.hands import delete_entry, edit_entry, press, restore_entry, type_in, write
from tests.service.stories import hangover_at, offer_of, plan, times_told
from tests.storage.faults import Failing, at_each_write, contents, full_disk


def listened_to(story):
    service, heard = StoryService(story), []
    service.listen(heard.append)
    return service, heard


@pytest.mark.parametrize("game", GAMES)
def test_each_move_is_announced_as_what_a_reader_would_find(new_story, game):
    story, rng = new_story(game, 3), Random(2)
    service, heard = listened_to(story)
    chapters = []
    for _ in range(45):
        if story.finished:
            break
        move = random_move(story, rng)
        service.play(move.seat, move.offer_id, move.values)
        assert service.view == story.view(None)
        change = heard.pop()
        assert (change.kind, change.reveals) == ("forward", bool(story.undo_blocked))
        chapters += filter(None, [change.chapter])
    assert not heard
    scenes = story.journal(None).scenes()
    assert chapters == [scene.chapter for scene in scenes if scene.chapter and scene.step] != []


def test_the_other_changes_each_say_their_kind(new_story, tmp_path):
    service, heard = listened_to(new_story("agent-down"))
    service.play(0, "fall")
    service.narrate(0, "Words")
    scene = service.story.journal(None).scenes()[-1]
    passage = scene.items[-1]
    for change, kind in (
        (lambda: edit_entry(service, passage.entry, "Other words"), "draft journal"),
        (lambda: delete_entry(service, passage.entry), "journal"),
        (lambda: restore_entry(service, passage.entry), "journal"),
        (lambda: write(service, f"title/{scene.id}", "A name"), "draft journal"),
        (lambda: service.strike(passage.text_id), "strike"),
        (service.undo, "back"),
        (service.redo, "forward"),
        (lambda: service.rewind(0), "back"),
        (service.pause, "pause"),
        (lambda: service.save_as(tmp_path / "other.coldopen"), "saving"),
    ):
        heard.clear()
        change()
        assert [change.kind for change in heard] == kind.split()


def test_a_refusal_is_not_announced_and_typing_names_only_its_box(new_story):
    service, heard = listened_to(new_story("agent-down"))
    with pytest.raises(IllegalMove):
        service.play(1, "fall")
    type_in(service, "somewhere", "Half a")
    assert heard == [Change("draft", key="somewhere")]


def test_a_pause_holds_through_a_restart_until_it_is_ended(new_story, restart):
    service = StoryService(new_story("agent-down"))
    service.pause()
    service = restart(service)
    with pytest.raises(IllegalMove, match="paused"):
        service.play(0, "fall")
    service.pause(False)
    restart(service).play(0, "fall")


def test_a_pause_works_on_a_full_disk_and_is_stored_once_there_is_room(new_story, restart):
    service, heard = listened_to(new_story("agent-down"))
    with full_disk():
        service.pause()
    assert (service.paused, heard[-1].kind) == (True, "pause")
    service.narrate(0, "There is room again")
    service = restart(service)
    assert service.paused
    with full_disk():
        service.pause(False)
    service.play(0, "fall")
    assert not restart(service).paused


def test_a_script_plays_through_a_stored_pause_and_leaves_it(new_story, restart):
    service = StoryService(new_story("agent-down"))
    service.pause()
    service.story.close()
    with Session.open(service.story.path) as session:
        session.play(0, "fall")
        session.undo()
        session.redo()
    service = restart(service)
    assert (service.story.step, service.paused) == (1, True)


def test_a_resent_move_counts_once_after_a_restart_an_undo_and_a_pause(new_story, restart):
    story, seat = hangover_at(new_story, "buy:detail")
    service, step = StoryService(story), story.step
    sent = seat, "buy:detail", {"words": "Once"}, offer_of(story, seat, "buy:detail").token
    press(service, *sent[:3], receipt="r")
    service = restart(service)
    service.play(*sent, receipt="r")
    assert (service.story.step, times_told(service.story, "Once")) == (step + 1, 1)
    service.undo()
    service.pause()
    service.play(*sent, receipt="r")
    assert service.story.step == step


def test_a_receipt_is_stored_exactly_when_its_secret_aside_is(new_story, restart):
    service = StoryService(new_story("dtyb", 2))
    before, planned = contents(service.story.file), len(plan(service.story))
    sent, failures = Edit(kind="add", section="objectives", text="Once"), 0
    while not service.has_receipt("r"):
        assert contents(service.story.file) == before
        with at_each_write(Failing(failures * 3)):
            try:
                service.boards.change(0, sent, "r")
            except SaveFailed:
                failures += 1
    assert failures > 1
    service = restart(service)
    assert service.has_receipt("r")
    assert len(plan(service.story)) == planned + 1
