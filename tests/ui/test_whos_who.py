"""Who's who, on the laptop and on a phone."""

from playwright.sync_api import expect
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from coldopen.games.dtyb.mission import Mission
from tests.pictures.samples import card, noise, saved
from tests.service.stories import hangover_at
from tests.ui.driver import NOTHING, Key
from tests.ui.test_workshop import begin
from tests.ui.test_workshop import saved as saved_pack

TOLD = "I ask Boris Karl to wait at the old mill."


def listed(service):
    return {one.name: one for one in service.whos_who.all}


def drop_photo(app, widget, path):
    path.write_bytes(saved(card()))
    held, window = QMimeData(), widget.window()
    held.setUrls([QUrl.fromLocalFile(path)])
    app.qtbot.waitUntil(lambda: widget.visibleRegion().contains(widget.rect().center()))
    at = QPointF(widget.mapTo(window, widget.rect().center()))
    how = Qt.DropAction.CopyAction, held, Qt.MouseButton.LeftButton, NOTHING
    QApplication.sendEvent(window.windowHandle(), QDropEvent(at, *how))
    dialog = QApplication.activeModalWidget()
    assert not dialog.use.isVisible()  # it is no handout
    dialog.add.click()


def test_a_stranger_is_named_from_the_journal_and_edited_on_their_card(app, new_story, tmp_path):
    story, who = hangover_at(new_story, "buy:character")
    story.play(who, "buy:character", {"words": TOLD})
    app.open(story)
    service, journal = app.screen.controller.service, app.screen.journal
    page, buttons = journal.page, journal.mending.naming
    key = next(row.key for row in page.rows if row.passage and row.passage.text == TOLD)
    assert not buttons.isVisible()
    for words, button in (("Boris Karl", buttons.rename), ("old mill", buttons.place)):
        page.setTextCursor(page.selection(key, at := TOLD.index(words), at + len(words)))
        app.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        assert not buttons.isVisible()
    place, people = service.whos_who.now
    assert (place.name, [one.name for one in people]) == ("old mill", ["007", "Boris Karl"])

    app.screen.show_whos_who()
    dialog, boris = app.dialog(), people[1]
    app.type("Olga\n")
    shown = dialog.board.sections["figures.person"].cards[boris.key]
    app.press(shown.picture)
    assert listed(service)["Boris Karl"].picture != boris.picture
    drop_photo(app, shown.boxes["line"], tmp_path / "me.jpg")
    app.qtbot.waitUntil(lambda: listed(service)["Boris Karl"].picture.startswith("photo:"))
    app.activate(dialog)
    app.press(shown.cue)
    app.fill_in(shown.boxes["name"], "Boris")
    app.key(Key.Key_Escape)
    assert [one.name for one in service.whos_who.now.people] == ["007", "Olga"]
    assert service.view.characters[-1].name == "Boris"


def test_a_photo_on_controls_desk_is_secret_until_its_person_comes_on(app, new_story, tmp_path):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    app.open(story)
    shown = next(iter(app.open_board().sections["people"].cards.values()))
    app.press(shown.picture)
    drop_photo(app, shown.picture, tmp_path / "quill.jpg")
    app.qtbot.waitUntil(lambda: app.story.own_pack(0).people[0].picture.startswith("photo:"))
    photo = app.story.own_pack(0).people[0].picture
    assert app.story.picture(photo, 0) and not app.story.picture(photo, 1)
    curtain = app.screen.dispatcher.curtain
    curtain._open()  # it closes whenever a dialog takes the focus
    next(iter(curtain.desk.board.sections["people"].cards.values())).cue.click()
    assert app.story.whos_who().now.people[-1].picture == photo and app.story.picture(photo, 1)


def test_controls_phone_puts_a_photo_on_a_secret_card_and_comes_back_to_it(evening):
    evening.open("dtyb", 2)
    evening.service.play(1, "enlist")
    evening.service.play(0, "orders")
    photo = {"name": "quill.jpg", "mimeType": "image/jpeg", "buffer": saved(card())}

    def script():
        phone = evening.seated(0)
        phone.tap("Control’s desk")
        shown = phone['[data-section="people"] .index'].first
        phone.wait_for_taps()
        with phone.page.expect_file_chooser() as choosing:
            shown.get_by_role("button", name="Photo…").tap()
        choosing.value.set_files(photo)
        phone.tap("Add it")
        expect(shown.locator('img[data-value^="photo:"][src]')).to_be_in_viewport()

    evening.run(script)
    story = evening.app.story
    value = story.own_pack(0).people[0].picture
    assert story.picture(value, 0) and not (story.picture(value, 1) or story.picture(value, None))


def test_the_workshop_saves_a_person_with_the_face_that_was_chosen(app):
    editor = begin(app, "Write a mission")
    people = editor.board.sections["people"]
    app.fill_in(people.answer, "Lady Orme\n")
    (shown,), faces = people.cards.values(), set()
    for _ in range(2):
        app.press(shown.picture)
        shown.picture.grab()
        assert editor.save()
        faces.add(saved_pack(Mission).people[0].picture)
    assert len(faces) == 2 and all(face.startswith("portrait:") for face in faces)


def test_a_phone_adds_a_name_from_the_journal_and_edits_the_list(evening):
    evening.open("agent-down")
    evening.service.narrate(2, TOLD)

    def script():
        phone = evening.seated(1)
        phone.page.set_viewport_size({"width": 320, "height": 568})
        phone.touch("#to-journal")
        phone.settle()  # a journal that is drawn again loses its selection
        phone[".passage > p:last-of-type"].evaluate(
            "({ firstChild }) => getSelection().setBaseAndExtent(firstChild, 6, firstChild, 16)"
        )
        phone.tap("+ Person")
        evening.wait_for(lambda: "Boris Karl" in listed(evening.service))
        boris = evening.laptop(lambda: listed(evening.service)["Boris Karl"])
        expect(phone[f'#setting img[data-value="{boris.picture}"]']).to_be_attached()
        phone.touch("#setting .scene")
        expect(phone["#sheet"]).to_contain_text("Tap a picture for another.")
        shown = phone[f'[data-key="{boris.key}"]']
        expect(shown.locator("img")).to_have_attribute("data-value", boris.picture)
        assert phone.spills() == []
        shown.locator('[data-cell="line"]').fill("A dentist")
        phone.wait_for_taps()
        shown.locator(".person").tap()
        expect(shown.locator("img")).not_to_have_attribute("data-value", boris.picture)
        evening.laptop(lambda: evening.service.pictures.give(boris.key, noise()))
        expect(shown.locator(".person")).to_be_disabled()  # or one tap would discard the photo
        assert phone.spills() == []
        phone.wait_for_taps()
        shown.get_by_text("A drawing").tap()
        expect(shown.locator(".person")).to_be_enabled()
        phone['[data-key="death"] select'].select_option("casino")
        evening.wait_for(lambda: ":casino:" in evening.service.whos_who.now.place.picture)
        evening.wait_for(lambda: listed(evening.service)["Boris Karl"].line == "A dentist")
        evening.laptop(lambda: evening.service.strike(boris.name_id))
        expect(shown).to_have_count(0)

    evening.run(script)
