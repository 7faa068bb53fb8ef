"""The group's own pictures, in the window and on a phone."""

import re
import threading

import pytest
from playwright.sync_api import expect
from PySide6.QtCore import QMimeData, QPoint, QPointF, QSize, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QLabel, QMenu

from coldopen.journal.scenes import passages
from coldopen.pictures import photos
from coldopen.remote.server import TEST_NAME
from coldopen_ui.boards.picture import Album, CardPicture
from coldopen_ui.screens.pause import StrikeDialog
from coldopen_ui.widgets import pictures
from tests.pictures.samples import QUARTERS, card, near, noise, quarters_of, saved, tagged
from tests.remote.relay import relay
from tests.systems.needs import WINDOWS

MAP = noise()


@pytest.fixture
def table(app, new_story):
    app.open(new_story("agent-down"))
    yield app
    QApplication.clipboard().clear()


def handouts(story, who=None):
    return [p for p in passages(story.journal(who).scenes()) if p.picture]


def drop(app, *paths):
    held = QMimeData()
    held.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, held, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(app.window.windowHandle(), QDropEvent(QPointF(9, 9), *how))


def paste(app):
    key = Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier
    app.key_down(*key)
    app.key_up(*key)


def test_dropped_files_are_read_while_their_captions_are_typed(table, tmp_path, monkeypatch):
    files = [tmp_path / "a.JPG", tmp_path / "b.png"]
    for file in files:
        file.write_bytes(saved(card()))
    let_it_read, read = threading.Event(), photos.read
    monkeypatch.setattr(photos, "read", lambda file: let_it_read.wait(20) and read(file))
    drop(table, *files)
    first = table.dialog()
    table.type("The lair")
    table.key(Qt.Key.Key_Return)
    table.key(Qt.Key.Key_Return)
    assert not handouts(table.story)
    let_it_read.set()
    table.qtbot.waitUntil(lambda: bool(handouts(table.story)))
    second = table.dialog()
    assert second is not first
    table.qtbot.waitUntil(lambda: not second.preview.pixmap().isNull())
    second.reject()
    (handout,) = handouts(table.story)
    assert table.window.controller.service.pictures.shown == (handout.picture, "The lair")


def test_a_file_that_is_no_picture_says_why(table, tmp_path):
    name = "&lt;b.png" if WINDOWS else "<b>.png"  # Windows allows no < in a name
    (file := tmp_path / name).write_text("Not really.")
    drop(table, file)
    dialog = table.dialog()
    table.qtbot.waitUntil(lambda: f"{name} is not a JPEG" in dialog.problem.text())
    assert not dialog.add.isEnabled()


def test_a_portrait_is_added_by_enter_and_outlasts_a_click(table, tmp_path):
    (file := tmp_path / "a.jpg").write_bytes(saved(card()))
    drop(table, file)
    dialog, service = table.dialog(), table.window.controller.service
    dialog.use.setFocus()
    table.key(Qt.Key.Key_Down)
    table.key(Qt.Key.Key_Return)
    table.qtbot.waitUntil(lambda: service.whos_who.people[0].picture.startswith("photo:"))
    assert "portrait" in table.window.play.notice.text()
    face, chosen = CardPicture("person", Album.of(service, None), None), []
    table.qtbot.addWidget(face)
    face.chosen.connect(chosen.append)
    face.show_card(service.figures.board().sections[0].cards[0], "The Agent")
    face.click()
    assert not chosen
    (menu := face.findChild(QMenu)).actions()[-1].trigger()
    menu.close()
    assert chosen == [""]


def test_a_pasted_picture_is_added_and_pasted_words_stay_words(table):
    image, both = QImage.fromData(saved(card(), "PNG")), QMimeData()
    both.setImageData(image)
    both.setText("From a word processor")
    QApplication.clipboard().setMimeData(both)
    paste(table)
    assert (table.dialogs(), QApplication.focusWidget().text()) == ([], "From a word processor")
    QApplication.clipboard().setImage(image)
    paste(table)
    table.press(table.dialog().add)
    table.qtbot.waitUntil(lambda: bool(handouts(table.story)))
    made = table.story.picture(handouts(table.story)[0].picture, None)
    assert near(quarters_of(made.data), QUARTERS)


def test_the_cache_keeps_to_the_audience_and_to_its_size(table, monkeypatch):
    story, service, size = table.story, table.window.controller.service, QSize(320, 320)
    photo = service.pictures.add_handout(0, MAP, audience=(1,))
    assert pictures.pixmap(story, photo, size, 1).size() == QSize(320, 240)
    assert pictures.pixmap(story, photo, size, 1, crop=True).size() == size
    assert pictures.pixmap(story, photo, size).isNull()
    assert pictures.pixmap(story, photo, size, fallback="portrait:1").height() == 320
    service.strike(handouts(story, 1)[0].text_id)
    assert pictures.pixmap(story, photo, size, 1).isNull()
    monkeypatch.setattr(pictures, "_MOST_PIXELS", 250_000)
    for seed in range(9):
        pictures.pixmap(story, f"backdrop:city:{seed}:dusk", size, crop=True)
    assert len(pictures._cache) == 4


def test_a_handout_is_drawn_in_the_journal_where_a_click_shows_it_or_puts_it_away(table):
    pictures, page = table.window.controller.service.pictures, table.screen.journal.page
    pictures.add_handout(1, photos.read(saved(card())).made(), "The lair")
    table.idle()
    drawn = page.viewport().grab().toImage()
    points = (QPoint(x, y) for y in range(0, drawn.height(), 8) for x in range(0, 300, 8))
    green = next(at for at in points if near([drawn.pixelColor(at).getRgb()[:3]], QUARTERS[1:2]))
    for shown in (True, False, True):
        assert bool(pictures.shown) == table.screen.picture.isVisible() == shown
        table.double_click(page.viewport(), clicks=1, at=green)
    table.double_click(page.viewport(), clicks=1, at=green)
    table.window.projector().switch(True)
    assert pictures.shown and not table.screen.picture.isVisible()
    table.window.go_home()
    page.grab()  # its story has closed


def test_a_private_handout_is_in_its_players_peek_alone(table):
    table.window.controller.service.pictures.add_handout(None, MAP, "Burn this", (2,))
    peek = table.screen.peek
    for seat in (1, 2):
        peek.begin(seat)
        table.idle()
        labels = [each for each in peek.findChildren(QLabel) if each.isVisible()]
        assert any(not each.pixmap().isNull() for each in labels) == (seat == 2)
        assert ("Burn this" in [each.text() for each in labels]) == (seat == 2)
        peek.end()


def test_any_picture_can_be_struck_and_a_private_one_is_not_shown_for_it(table):
    controller = table.window.controller
    controller.service.pictures.add_handout(0, MAP)
    controller.service.pictures.add_handout(1, MAP, "Secret words", (2,))
    controller.service.pause()
    table.press(table.button("Strike a passage…"))
    dialog = table.dialog()
    assert isinstance(dialog, StrikeDialog)
    rows = [dialog.passages.item(row) for row in range(2)]
    assert [row.icon().isNull() for row in rows] == [True, False]
    assert "Secret" not in rows[0].text()
    for _ in rows:
        table.press(table.dialog().strike)
        assert "Secret" not in table.dialog().wordings.item(0).text()
        table.press(table.button("Strike it for good"))
    assert handouts(table.story, 2) == []


def test_a_phones_photo_travels_encrypted_and_is_forgotten_when_it_is_struck(evening):
    evening.open("agent-down")
    file = saved(card((900, 600)), exif=tagged(6)) + bytes(400_000)  # it takes three parts

    def script():
        phone = evening.phone(proxy={"server": f"http://{TEST_NAME}:{recording.port}"})
        evening.join(0, phone).tap("Journal")
        with phone.page.expect_file_chooser() as chooser:
            phone.tap("Add a picture")
        chooser.value.set_files({"name": "IMG.jpg", "mimeType": "image/jpeg", "buffer": file})
        phone.page.get_by_label("Caption").fill("<b>The lair")
        phone.tap("Add it")
        expect(phone[".passage"]).to_contain_text("<b>The lair")
        expect(phone[".handout img"]).to_have_js_property("naturalHeight", 900)
        phone.settle()
        phone.touch(".handout")
        phone.tap("Put it away")
        evening.wait_for(lambda: not evening.service.pictures.shown)
        expect(phone[".handout img"]).to_have_attribute("src", re.compile("^blob:"))
        (handout,) = evening.laptop(lambda: handouts(evening.app.story))
        evening.laptop(lambda: evening.service.strike(handout.text_id))
        expect(phone["#scenes img.picture, #sheet img.picture"]).to_have_count(0)

    with relay(evening.port) as recording:
        evening.run(script)
    assert not recording.found([b"JFIF\0\1", b"SpyPhone", b"/9j/4AAQ", b"The lair"])


@pytest.mark.parametrize("open_desk", [True, False], ids=["beside a card", "on the curtain"])
def test_a_photo_dropped_behind_the_curtain_stays_its_players(app, new_story, tmp_path, open_desk):
    """Fetching a file takes the focus, so the desk has often closed before the drop."""
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    app.open(story)
    app.open_board()
    if not open_desk:
        app.screen.dispatcher.curtain.hand_over()
    (file := tmp_path / "villain.jpg").write_bytes(saved(card()))
    drop(app, file)
    app.dialog().add.click()
    app.qtbot.waitUntil(lambda: bool(app.story.photos.all()))
    ((_, photo),) = app.story.photos.all()
    assert [bool(app.story.picture(photo, who)) for who in (0, 1, None)] == [True, False, False]
