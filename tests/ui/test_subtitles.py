"""The display shows all of a passage, and lets go of what has gone."""

from dataclasses import replace
from itertools import product

import pytest

from coldopen.journal.scenes import passages
from coldopen.service import LAPTOP
from coldopen.service.drafts import phone_of
from coldopen.words import ENTRY_LIMIT, EVERYONE
from coldopen_ui.display.shots import still_of
from coldopen_ui.display.window import DisplayWindow
from coldopen_ui.games.captions import caption_of
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import Settings
from tests.service.hands import delete_entry, edit_entry
from tests.ui.layouts import ROOMS, problems
from tests.ui.test_display import words
from tests.ui.test_tables import LONG_NAMES

LONG = " ".join(f"word{n}" for n in range(70))


@pytest.fixture
def watching(qtbot, themed, new_story):
    settings, controller = Settings(), Controller(new_story("agent-down"))
    settings.set(reduced_motion=True, titles=False)
    display = DisplayWindow(settings)
    qtbot.addWidget(display)
    display.resize(640, 360)
    display.show()
    display.attach(controller)
    yield controller.service, display
    controller.close()


def without_dots(text):
    return text.replace("…", "").replace("\N{WORD JOINER}", "").replace("\N{ZERO WIDTH SPACE}", "")


def read_on(display):
    """All that it shows until it stops turning pages."""
    seen = [words(display)]
    while display.subtitles.timer.isActive():
        display.subtitles.timer.timeout.emit()
        seen.append(words(display))
    return list(map(without_dots, seen))


@pytest.mark.parametrize("text", [LONG, "雨の夜、橋の上で。" * 24, "W" * 220, "Ünï 😀 a\n" * 40])
def test_every_letter_is_on_a_page_that_fits(themed, new_story, text):
    story = new_story("agent-down", LONG_NAMES[:3])
    story.narrate(0, text)
    tables = TableDrawing(story.game, story.view(None), caption=caption_of(story)), still_of(story)
    for table, room in product(tables, ROOMS[:2]):
        pages = table.caption.pages
        assert len(pages) > 1
        assert "".join(without_dots("".join(pages)).split()) == "".join(text.split())
        for page in range(len(pages)):
            assert not problems(replace(table, caption=replace(table.caption, page=page)), room)


def test_a_long_passage_is_read_to_its_end_before_the_next(watching):
    service, display = watching
    service.narrate(0, LONG)
    service.narrate(1, "Quite so.")
    *pages, last = read_on(display)
    assert set(LONG.split()) <= set(" ".join(pages).split())
    assert "Quite so." in last


def test_the_longest_passage_does_not_hold_up_the_next(watching):
    service, display = watching
    service.narrate(0, (LONG * 50)[:ENTRY_LIMIT])
    service.narrate(1, "Quite so.")
    assert ["Quite so." in page for page in read_on(display)] == [False] * 4 + [True]


def test_a_passage_that_grows_is_read_on_from_where_it_was(watching):
    service, display = watching
    service.narrate(0, LONG)
    read_on(display)
    (told,) = passages(service.story.journal(None).scenes())
    edit_entry(service, told.entry, f"{LONG} {LONG.replace('word', 'more')}", told.person)
    seen = " ".join(read_on(display)).split()
    assert "more69" in seen
    assert "word0" not in seen


def test_a_late_passage_is_no_caption_for_the_next_scene(watching):
    service, display = watching
    shot, echo = service.box(LAPTOP), service.box(phone_of(service.people[0]))
    shot.type("The shot.", service.people[0])
    echo.type("The echo.")
    service.play(0, "fall")
    shot.add()
    assert "The shot." not in words(display)
    service.narrate(1, "The fall.")
    echo.add()
    assert "The fall." in words(display)


def test_a_doubtful_speaker_is_not_named(watching):
    service, display = watching
    story = service.story
    text = story.texts.add("Who goes there?", EVERYONE)
    story.entries.add(None, text, likely=(service.people[1],))
    display._controller.journal_changed.emit()
    assert "Who goes there?" in words(display)
    assert display.subtitles.caption.speaker == ""


@pytest.mark.parametrize("how", ["delete", "strike"])
def test_words_that_have_gone_are_never_drawn_again(watching, monkeypatch, how):
    service, display = watching
    service.narrate(0, LONG)
    (told,) = passages(service.story.journal(None).scenes())
    display.replay(lambda canvas: None, False)  # the table is covered meanwhile
    delete_entry(service, told.entry) if how == "delete" else service.strike(told.text_id)
    drawn, present = [], display.table.present
    monkeypatch.setattr(
        display.table, "present", lambda *a, **k: (present(*a, **k), drawn.append(words(display)))
    )
    display.replay(None, False)
    assert drawn
    assert "word" not in " ".join(drawn + read_on(display))
