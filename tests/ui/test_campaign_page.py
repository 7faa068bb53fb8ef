"""A campaign in the library, and its page."""

import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtWidgets import QAbstractButton, QLabel

from coldopen.engine.boards import Edit
from coldopen.export.book import bind, gather_file
from coldopen.export.document import Choices
from coldopen.storage import library
from coldopen.storage.folders import stories_folder
from coldopen.story.story import Story
from coldopen_ui.exporting.dialog import ExportDialog
from tests.export.campaign import MARK, begin, finish
from tests.games.dtyb.mission import campaign_in
from tests.ui.driver import Key

FORMAT_2 = Path(__file__).parents[1] / "saves/format-2-more/library"


def shelf(app):
    stories = app.window.start.story_list
    stories.refresh()
    app.qtbot.waitUntil(lambda: not stories.catalogue.reading, timeout=30_000)
    return stories.rows.listings


def settled(app):
    page, catalogue = app.window.campaign, app.window.start.story_list.catalogue
    app.qtbot.waitUntil(lambda: not (catalogue.reading or page.reading), timeout=30_000)
    app.idle()
    return page


def page_of(app):
    assert len(shelf(app)) == 1
    app.press(app.button("Open the campaign"))
    return settled(app)


def said(page):
    parts = *page.findChildren(QLabel), *page.findChildren(QAbstractButton)
    return "\n".join(f"{part.text()}\n{part.toolTip()}" for part in parts if part.isVisible())


def pick(page, path, words):
    (story,) = (story for story in page.campaign.stories if story.path == path)
    (action,) = (a for a in page.menu(story).actions() if a.text().startswith(words))
    action.trigger()


def test_the_page_tells_what_the_table_knows_and_resumes_the_mission_in_hand(app):
    first = begin("Deep Water")
    first.bowls(menace=1)
    first.play(0, "hire", {"name": "The Gondolier"})
    first.recruit("<b>Luka</b>")
    with finish(first) as story:
        story.retitle("Deep Water")
        with begin("Thin Ice", story).story as second:
            second.retitle("Thin Ice")
    assert [each.progress for each in shelf(app)] == ["Now: Thin Ice, objective 1"]
    words = said(page := page_of(app))
    for line in (
        "1. Deep Water. The Threat was averted",
        "Deep Water: the Threat was averted. 1 slip of cover.\nThin Ice: under way.",
        "The orders, in Thin Ice\n\nFind the broker",
        "The Gondolier\n\nStill at large",
        "<b>Luka</b>. Asset",
    ):
        assert line in words
    assert MARK not in words and words.count("Played by Mara") == 1
    assert app.window.focusWidget() is page.go_on
    app.key(Key.Key_Return)
    assert (app.story.title, app.window.campaign) == ("Thin Ice", None)


def test_control_prepares_the_next_mission_and_starts_it_with_the_same_agents(app):
    campaign_in(stories_folder(), 2, objectives=2)
    page = page_of(app)
    assert "Lisbon" in said(page) and "Ostend" not in said(page)  # its third objective's
    app.press(page.prepare)
    editor = app.window.workshop.editor
    (section, *_) = editor._draft.board().sections
    place = {"section": section.name, "card": section.cards[0].key}
    editor._edit(Edit(kind="write", cell="title", text="High Water", **place))
    editor._edit(Edit(kind="write", cell="notes", text=f"{MARK} mole", **place))
    editor._edit(Edit(kind="add", section="objectives", text=f"{MARK} goal"))
    app.press(app.button("Done"))
    assert page.isVisible() and MARK not in said(page)
    app.key(Key.Key_Escape)
    page = page_of(app)
    assert "Next: “High Water”" in said(page)
    app.press(page.go_on)
    app.press(app.button("Back"))
    app.press(page.go_on)
    app.window.setup.start.click()  # before the library has been read
    agents = {agent.player: agent.name for agent in app.story.view(None).pieces.agents}
    assert (app.story.title, agents) == ("High Water", {"Mara": "Vesna Kral", "Ivo": "Jonah Pike"})
    assert app.window.controller.service.recaps.now.title == "The Glass Orchard"
    app.window.go_home()
    assert "Next:" not in said(page_of(app))


def test_the_page_makes_the_book_and_follows_what_is_done_to_its_missions(app):
    first, second = campaign_in(stories_folder(), 2, objectives=1)
    page = page_of(app)
    app.press(page.book)
    dialog = page.findChild(ExportDialog)
    app.qtbot.waitUntil(lambda: len(dialog.book.missions) == 2, timeout=30_000)
    dialog.reject()
    pick(page, first, "Replay")
    app.window.leave_replay()
    assert page.isVisible()
    page._changed(library.rename(first, "Porto"))
    assert "1. Porto" in said(settled(app))
    for path in list(page.tiles):
        library.remove(path, lambda path: path.unlink() or True)
    page._changed(None)
    app.qtbot.waitUntil(app.window.start.isVisible)
    assert second not in [each.path for each in shelf(app)]


def test_a_struck_name_leaves_the_page_and_a_search_finds_the_very_mission(app):
    first, second = campaign_in(stories_folder(), 2, objectives=1)
    assert "Friend 1" in said(page_of(app))
    app.window.go_home()
    with Story.open(first) as story:
        for words in ("Friend 1", "The Tuner"):
            story.strike(next(text for text, body in story.texts.typed() if body == words))
    words = said(page_of(app))
    assert "Friend 2" in words and "Friend 1" not in words and "The Tuner" not in words
    app.window.go_home()
    app.window.start.story_list.search.setText("last word glass")
    assert [each.path for each in shelf(app)] == [second]


def test_the_releases_missions_are_one_campaign_and_are_left_as_they_are(app):
    stories_folder().mkdir(exist_ok=True)
    missions = (*FORMAT_2.glob("Deep Water*.coldopen"), FORMAT_2 / "Thin Ice.coldopen")
    files = [Path(shutil.copy(path, stories_folder())) for path in missions]
    page = page_of(app)
    assert set(page.tiles) == set(files) and len(files) > 2
    assert "SERVICE RECORD" in said(page) and page.campaign.cover.startswith("backdrop:office:")
    assert all(file.read_bytes() == (FORMAT_2 / file.name).read_bytes() for file in files)


def test_its_cover_is_drawn_after_the_first_frame_and_without_rules(themed):
    campaign_in(stories_folder(), 1, objectives=1)
    script = """if True:
        import sys, time
        from PySide6.QtWidgets import QApplication
        from coldopen_ui.library.story_list import StoryList
        app, made = QApplication([]), StoryList()
        plain = made.grab().toImage()
        assert "coldopen.art" not in sys.modules
        until = time.monotonic() + 60
        while made.grab().toImage() == plain or "coldopen.art" not in sys.modules:
            assert time.monotonic() < until
            app.processEvents()
            time.sleep(0.01)
        assert "pydantic" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_campaign_is_named_on_its_page_for_the_library_and_its_book(app):
    paths = campaign_in(stories_folder(), 2, objectives=1)
    page, usual = page_of(app), shelf(app)[0].title
    for typed, title, book in (("<b>Lisbon", "<b>Lisbon", "<b>Lisbon"), (" ", usual, "The miss")):
        app.press(app.button("Name it"))
        app.dialog().title.setText(typed)
        app.key(Key.Key_Return)
        assert title in said(settled(app)) and page.campaign.title == title
        assert bind([gather_file(path, Choices()) for path in paths]).title.startswith(book)
    assert [story.title for story in page.campaign.stories] == [path.stem for path in paths]


def test_a_record_calls_each_mission_what_the_library_does(app):
    with finish(begin("Deep Water")) as story, finish(begin("Thin Ice", story)) as second:
        story.retitle("Tuesday")
        second.retitle("Wednesday")
    words = said(page_of(app))
    assert "Tuesday: the Threat was averted. 1 slip of cover.\nWednesday: the Threat" in words
    assert "Deep Water" not in words


def test_control_can_type_as_soon_as_the_next_missions_board_opens(app):
    campaign_in(stories_folder(), 1, objectives=1)
    app.press(page_of(app).prepare)
    app.type("Find the body\n")
    assert "Find the body" in str(app.window.workshop.editor._draft.board())
