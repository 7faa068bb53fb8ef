"""More that format 2 stored, written by its release: rare values, and a library in use.

`rare` has the values of the stored models that `format-2` lacks. In `library`:

| Story | Has |
|---|---|
| Drafts | A draft in each kind of box, and clips in each state |
| The desk | Drafts in Control's forms and board, and one whose move has gone |
| A guard, The lobby | Passages that were linked because their words were alike |
| Deep Water, its copy, Thin Ice | A campaign. "Piano tuner" was struck in Thin Ice alone |
| Backups, Gone | A backup for each reason, and one whose story has no file |
"""

import json
import re
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.journal.scenes import passages
from coldopen.remote.seats import SeatBook, digest
from coldopen.service import LAPTOP, StoryService
from coldopen.service.drafts import phone_of
from coldopen.story.record import Record
from coldopen.story.story import Story
from tests.saves.records import MORE, old_library
from tests.saves.structures import PINS
from tests.saves.test_saves import (
    assert_shown_alike,
    assert_told_alike,
    each,
    journal_beside,
    views_beside,
)
from tests.service.hands import form_of, shown, to_box
from tests.service.stories import told

STORIES = sorted(MORE.glob("*/*.coldopen"))


def rows(path, query):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as database:
        return database.execute(query).fetchall()


def values_in(node, name=""):
    """Each string in some JSON, keys too, with the name of its field."""
    if isinstance(node, dict):
        for key, child in node.items():
            yield name, key
            yield from values_in(child, key)
    elif isinstance(node, list):
        for child in node:
            yield from values_in(child, name)
    else:
        yield name, node


def test_the_fixtures_hold_every_value_that_a_game_can_store():
    found, wanted = set(), set()
    for saved in (*STORIES, *MORE.with_name("format-2").glob("*.coldopen")):
        stored = [options for (options,) in rows(saved, "SELECT options FROM story")]
        for events, state in rows(saved, "SELECT events, state FROM steps"):
            stored += events, zlib.decompress(state)
        found.update(pair for text in stored for pair in values_in(json.loads(text)))
    for pin in PINS.glob("released/*-2.txt"):
        for name, values in re.findall(r"(\w+)(?::key)? .*enum=(.*])", pin.read_text("utf-8")):
            wanted.update((name, value) for value in json.loads(values))
    assert len(wanted) > 100
    assert wanted - found == {("colour", "gold")}  # no game has gold dice


@each(STORIES)
def test_it_reads_as_it_did_at_every_step_and_can_be_finished(saved, tmp_path):
    copy = Path(shutil.copy(saved, tmp_path))
    with Record.read(copy) as record:
        told = journal_beside(saved)
        assert_told_alike(record, told)
        for step, view in enumerate(views_beside(saved)):
            assert_shown_alike(record, step, view)
    with Story.open(copy) as story:
        if story.game.id != "hangover":  # which is long, and is played on in test_saves.py
            play_out(story, Random(1))
            assert story.finished


@pytest.mark.parametrize("name", ["Drafts", "The desk", "A guard", "The lobby", "Thin Ice"])
def test_upgrading_keeps_every_text(name):
    saved = MORE / "library" / f"{name}.coldopen"
    copy = old_library() / saved.name
    Story.open(copy).close()
    query = "SELECT body FROM texts WHERE id NOT IN (SELECT text FROM drafts WHERE {})"
    notes = "key LIKE '%(choices)%' OR key LIKE '%/scene' OR key LIKE '%/speaker'"
    before = {
        body.removesuffix("…").strip() for (body,) in rows(saved, query.format(notes)) if body
    }
    after = "\n".join(body for (body,) in rows(copy, "SELECT body FROM texts") if body)
    assert len(before) > 5
    assert [body for body in before if body not in after] == []


def test_drafts_come_back_in_their_boxes():
    with Story.open(old_library() / "Drafts.coldopen") as story:
        service = StoryService(story)
        laptop, phone = service.box(LAPTOP), service.box(phone_of(service.people[2]))
        assert laptop.text.startswith("Typed at the laptop in the first scene")
        assert (laptop.draft.speaker, laptop.earlier_scene().id) == (service.people[1], "1.0")
        assert phone.text == "Typed on a phone, and not se"

        barman = {"words": "A barman who knows too mu", "name": "Gustav", "claim": True}
        assert barman.items() <= shown(form_of(service, 0, "buy:character")).items()
        assert shown(form_of(service, None, "rename")) == {"seat": "1", "name": "Laptop’s new na"}
        on_the_phone = form_of(service, None, "rename", phone_of(service.people[2]))
        assert shown(on_the_phone) == {"seat": "2", "name": "Phone’s new na"}
        assert service.editing.box(1).text == "A line that is half edi"
        assert service.editing.box(6).text == "Heard and half mend"


def test_the_drafts_of_forms_that_have_gone_can_still_be_reached():
    saved = MORE / "library" / "The desk.coldopen"
    query = "SELECT body FROM drafts JOIN texts ON texts.id = text WHERE body LIKE 'Half of %'"
    typed = {body for (body,) in rows(saved, query)}
    with Story.open(old_library() / saved.name) as story:
        service = StoryService(story)
        unsent = [draft for draft in service.unsent(LAPTOP) if draft.text in typed]
        assert len(unsent) == len(typed) == 16
        assert all(draft.secret for draft in unsent)
        assert shown(form_of(service, 0, "orders"))["goal"] == "Orders of Control’s ow"


@pytest.mark.parametrize(
    ("name", "words"), [("A guard", "The embassy is dark"), ("The lobby", "a tray of knives")]
)
def test_a_passage_that_was_wrongly_linked_can_still_be_read(name, words):
    with Record.read(MORE / "library" / f"{name}.coldopen") as record:
        journal = record.journal(None)
        every = (*passages(journal.scenes()), *journal.set_aside())
        wordings = [w for p in every for w in (p.text, *journal.other_wordings(p.text_id))]
    assert [wording for wording in wordings if words in wording]


def test_the_board_has_its_drafts():
    with Story.open(old_library() / "The desk.coldopen") as story:
        board = StoryService(story).boards.of(0)
        assert board.section("objectives").card("22").values["goal"] == "A goal that is half rewri"
        assert board.section("events").answer == "An event that is half ad"


def test_awaited_words_arrive_where_they_were_expected():
    with Story.open(old_library() / "Drafts.coldopen") as story:
        service = StoryService(story)
        for clip in ("taken by a move", "after a passage", "in a passage"):
            service.dictation.arrive(clip, service.dictation.to_journal(None), f"({clip})")
        service.dictation.arrive("in the box", to_box(service, 1), "(in the box)")
        assert {
            ("Tom", "(taken by a move)"),
            ("Ivo", "The door opens (after a passage)"),
            ("Mara", "(in a passage)"),
            ("Mara", "Typed with dots … in it …"),
        } <= set(told(story))
        assert service.box(LAPTOP).text == "Typed at the laptop in the first scene (in the box)"


def test_every_backup_can_be_read():
    kept = sorted(MORE.glob("library/backups/*/*.backup"))
    assert len(kept) == 11
    for backup in kept:
        with Record.read(backup) as record:
            assert told(record) or record.step


def test_phones_json_opens_with_the_tokens_that_travelled_in_the_clear_void(tmp_path):
    shutil.copy(MORE / "phones.json", tmp_path)
    assert all(digest(token) in (tmp_path / "phones.json").read_text() for token in ("Mara", "Ivo"))
    book = SeatBook(tmp_path)
    with Record.read(MORE / "library" / "Drafts.coldopen") as record:
        assert book.was_on(record.uuid)
        seating = book.open(record.uuid)
    assert (seating.phones, seating.carried_on) == ({}, 1790000000.5)
    assert (book.address, book.televisions) == ("127.0.0.1", {})
    book.televisions[digest("new")] = 10
    seating.phones[3] = digest("given since")
    book.save()
    again = SeatBook(tmp_path)
    assert (again.open(record.uuid), again.televisions) == (seating, book.televisions)
