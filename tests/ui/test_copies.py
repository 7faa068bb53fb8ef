"""The window, where a strike or a campaign meets more than one copy of a story."""

import os
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel

from coldopen.storage import library
from coldopen.story.story import Story
from coldopen.words import only
from coldopen_ui.exporting.dialog import ExportDialog
from coldopen_ui.library.catalogue import Catalogue
from tests.export.campaign import begin, campaign, finish
from tests.games.dtyb.mission import Mission
from tests.saves.records import old_library
from tests.storage.faults import files_in
from tests.storage.test_older_strikes import in_format_2
from tests.ui.test_campaign import again, read
from tests.ui.test_campaign_page import page_of, pick, said, settled


def items(listing):
    return [listing.item(row).text() for row in range(listing.count())]


def ask_to_strike(app, words):
    app.screen.controller.service.pause()
    app.press(app.button("Strike a passage…"))
    passages = app.dialog().passages
    passages.setCurrentRow(next(n for n, text in enumerate(items(passages)) if words in text))
    app.press(app.dialog().strike)
    return app.dialog()


def test_a_strike_shows_each_public_wording_and_story_and_then_offers_the_damaged(app):
    first, second = campaign()
    first.with_suffix(".damaged").write_bytes(first.read_bytes()[:-9])
    with Story.open(first) as story:
        (cover,) = (text for text, body in story.texts.typed() if body == "Auctioneer")
        story.texts.revise(cover, "Auctioneer of <b>forged</b> icons")
        story.texts.add("Auctioneer, and the HUSHmole", only(0), story.texts.passage(cover))
    with Story.open(second) as story:
        app.open(story)
    question = ask_to_strike(app, "Auctioneer")
    assert items(question.wordings) == ["Auctioneer", "Auctioneer of <b>forged</b> icons"]
    damaged = "Deep Water.damaged: damaged, so you will be asked"
    assert items(question.stories) == ["This story", "Deep Water", damaged]

    def holders():
        return {p.name for p, held in files_in(first.parent).items() if b"Auctioneer" in held}

    assert first.name in holders()
    app.press(app.button("Strike it for good"))
    assert holders() == {"Deep Water.damaged"}
    app.press(app.button("Delete for good"))
    assert holders() == set()


def test_what_an_earlier_release_struck_in_one_file_is_read_before_it_goes_from_another(app):
    folder = old_library()
    app.window.open_story(folder / "Thin Ice.coldopen")
    question = ask_to_strike(app, "perhaps still in")
    assert items(question.wordings) == ["Piano tuner"]
    app.press(app.button("Strike it for good"))
    assert not any(b"Piano tuner" in held for held in files_in(folder).values())
    assert not any("perhaps" in row for row in items(app.dialog().passages))


@pytest.mark.parametrize("how", ["open_story", "replay_file"])
def test_a_file_loses_what_was_struck_elsewhere_as_it_is_opened(app, new_story, tmp_path, how):
    with new_story("agent-down", 3) as story:
        story.narrate(0, "The HUSHmole")
        away = story.path.read_bytes()
        story.strike(story.texts.typed()[0][0])
    late = tmp_path / "stick" / "Late.coldopen"
    late.parent.mkdir()
    late.write_bytes(away)
    shutil.rmtree(story.path.parent / ".coldopen-backups")
    story.path.unlink()
    assert b"HUSHmole" in away
    getattr(app.window, how)(late)
    assert b"HUSHmole" not in late.read_bytes()


def test_the_search_forgets_words_when_a_later_file_says_that_they_were_struck(qtbot):
    folder = old_library()
    older = Path(shutil.copy(folder / "Deep Water.coldopen", folder / "Read first.coldopen"))
    in_format_2(folder / "Deep Water.coldopen", "Told in Deep Water", None)
    os.utime(older, (2**32, 2**32))
    catalogue = Catalogue(None)
    catalogue.refresh()
    for query, found in (("told deep", []), ("told thin", ["Thin Ice"])):
        catalogue.search(query)
        qtbot.waitUntil(lambda: not catalogue.reading)
        assert [listing.title for listing in catalogue.found()] == found


def two_endings():
    """Luka is recruited only in the duplicate."""
    first = begin("Deep Water")
    twin = library.duplicate(first.story.path)
    with Story.open(twin) as other:
        Mission(other).recruit("Luka")
        finish(Mission(other))
    with finish(first) as story, finish(begin("Thin Ice", story)) as second:
        return second, twin


def test_setup_says_which_ending_it_goes_on_from_and_the_page_offers_the_other(app):
    second, twin = two_endings()
    chooser = again(app, second).campaign
    assert [tick.text() for tick in chooser.ticks.values()] == []
    assert "You go on from “Deep Water”" in chooser.in_use.text()
    app.window.go_home()
    page = page_of(app)
    assert "Another copy" in page.tiles[twin].text() and "Luka" not in said(page)
    pick(page, twin, "Go on from this copy, which alone has")
    assert "Luka" in said(settled(app))
    app.press(page.go_on)
    chooser = read(app).campaign
    assert len(chooser.ticks) == 1
    assert twin.stem in chooser.in_use.text()


def test_a_book_offers_both_endings_and_takes_one(qtbot, themed):
    second, twin = two_endings()
    with Story.open(second.path) as story:
        dialog = ExportDialog(story)
        qtbot.waitUntil(lambda: bool(dialog.book.ticks), timeout=30_000)
    book = dialog.book
    book.whole.setChecked(True)
    assert list(book.missions) == [twin.with_stem("Deep Water"), None]
    said = [label.text() for label in book.findChildren(QLabel)]
    assert len([text for text in said if text.startswith("Only this copy has")]) == 2
    book.ticks[twin].click()
    assert list(book.missions) == [twin, None]
    dialog.reject()
