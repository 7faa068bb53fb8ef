"""The television: what the laptop films for it, and its page in Chromium."""

from random import Random

import pytest
from playwright.sync_api import expect
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel

from coldopen.bots import sensible_move
from coldopen.engine.boards import Edit
from coldopen.games import GAMES
from coldopen_ui.display.camera import Camera
from coldopen_ui.display.frames import SIZE
from coldopen_ui.display.window import DisplayWindow
from coldopen_ui.games.captions import captions_of
from coldopen_ui.story.controller import Controller
from tests.contract.games import disguised, knowledge
from tests.remote.television import Screen, Television
from tests.ui.driver import Key
from tests.ui.test_display import words
from tests.ui.test_television_frames import as_one_jpeg, colours


class Watcher(Screen):
    def __init__(self, app):
        self.app, phones = app, app.window.phones()
        phones.start("127.0.0.1:0")
        phones.invite(False)
        super().__init__(phones.room)
        app.press(app.button("Approve"))
        self.catch_up()

    @property
    def image(self):
        """What it shows, once the laptop has nothing left to do."""
        for _ in range(4):
            self.app.idle()
            self.catch_up()
        return self.pictures[-1].image


@pytest.fixture
def watcher(app, new_story):
    app.settings.set(titles=False)
    app.open(new_story("agent-down", ["Mara", "Ines", "Tom"]))
    return Watcher(app)


def is_black(image):
    return {image.pixel(x, x // 2) for x in range(0, image.width(), 9)} == {0xFF000000}


def test_it_has_the_pixels_of_a_cabled_display_whatever_that_shows(app, new_story):
    app.open(new_story("agent-down", ["Mara", "Ines", "Tom"]))
    app.key(Key.Key_F5)
    app.activate()
    cabled, seen = app.window.display.window, []
    cabled.resize(SIZE)
    watcher, commands, phones = Watcher(app), app.window.commands, app.window.phones()
    for change in (
        lambda: None,  # the titles
        lambda: app.key(Key.Key_Escape),
        lambda: phones.invite(True),
        lambda: app.make(0, "fall"),
        lambda: app.key(Key.Key_Escape),  # from the moment to the scene
        lambda: app.tell("Down and down"),
        lambda: app.settings.set(high_contrast=True),
        lambda: app.window.controller.show_recap(True),
        commands.replay.trigger,
        app.window.go_home,
    ):
        change()
        assert watcher.image == cabled.grab().toImage(), words(cabled)
        assert watcher.image not in seen
        seen.append(watcher.image)


def test_whatever_is_added_to_the_display_reaches_it(app, watcher):
    before = watcher.image
    QLabel("Anything", app.window.display.unseen).show()
    assert watcher.image != before


def test_it_goes_black_for_the_pause_and_the_blanking(app, watcher):
    table, display = watcher.image, app.window.commands.top_bar.switched_on
    assert (is_black(table), display.text()) == (False, "Display: television · Phones: on")
    app.key(Key.Key_F7)
    assert (is_black(watcher.image), display.text()) == (True, "Display: blank (F7) · Phones: on")
    app.key(Key.Key_F7)
    assert watcher.image == table
    app.key(Key.Key_F8)
    assert is_black(watcher.image)


def test_a_still_table_sends_nothing_and_nor_does_a_peek_or_a_repaint(app, watcher):
    app.play_out(Random(1), steps=3)
    app.window.display.unseen.skip()
    assert watcher.image
    sent = len(watcher.raw)
    app.key_down(Key.Key_2, Qt.KeyboardModifier.AltModifier)
    app.window.display.unseen.update()
    app.qtbot.wait(200)
    assert watcher.image
    assert len(watcher.raw) == sent


def test_motion_is_filmed_only_for_one_that_keeps_up_and_the_settled_table_for_all(app, watcher):
    app.make(0, "fall")
    assert watcher.image
    app.settings.set(reduced_motion=False)
    window, taken = app.window.display.unseen, []
    window.findChild(Camera).taken.connect(taken.append)
    watcher.hang_up()
    app.window.controller.service.play(1, "deal")
    window.table.pieces._timer.stop()  # the test moves the pieces
    for time in (50, 100):
        window.table.pieces.seek(time)
        app.qtbot.wait(20)
    assert (window.table.pieces.moving, taken) == (True, [])
    watcher.listen()
    app.qtbot.waitUntil(lambda: len(taken) == 1)
    window.table.pieces.finish()
    app.qtbot.waitUntil(lambda: len(taken) == 2)
    assert watcher.image is taken[1].image


def test_nothing_is_drawn_until_one_is_approved_or_after_it_is_released(app, watcher):
    phones, projector = app.window.phones(), app.window.display
    phones.show_dialog()
    (release,) = app.dialog().televisions.releases.values()
    app.press(release)
    watcher.catch_up()
    assert (watcher.state, projector.unseen) == ("released", None)
    asking = Screen(phones.room)
    app.press(app.button("Decline", app.dialog()))
    asking.catch_up()
    assert (asking.state, projector.unseen) == ("declined", None)


@pytest.mark.parametrize(
    "game", [pytest.param(g, marks=[] if g == "hangover" else pytest.mark.thorough) for g in GAMES]
)
def test_its_pictures_do_not_depend_on_secrets(app, new_story, game, thorough):
    """It follows a story, beside a window that is opened on the same story with other secrets."""
    app.settings.set(titles=False)
    app.open(new_story(game, GAMES[game].usual_players, options=knowledge(game).OPTIONS[-1]))
    watcher, story, rng = Watcher(app), app.story, Random(2)
    other, unseen = DisplayWindow(app.settings), app.window.display.unseen
    app.qtbot.addWidget(other)
    other.resize(SIZE)
    other.show()
    while (thorough or story.step < 22) and (
        move := sensible_move(story, [*story.state.seats, None], rng)
    ):
        app.window.controller.service.play(move.seat, move.offer_id, move.values)
        if thorough or story.step % 7 == 0:
            unseen.skip()
            if unseen.subtitles.caption != next(reversed(captions_of(story)), None):
                unseen.subtitles.follow([])  # a window just opened has no pages to finish
                app.window.controller.journal_changed.emit()
            image = watcher.image
            with disguised(story, None, rng):
                twin = Controller(story)
                twin.pending = app.window.controller.pending
                other.attach(twin)
                assert other.grab().toImage() == image, f"step {story.step}"
                other.attach(None)
    assert len(watcher.pictures) > 2


def test_a_secret_aside_sends_nothing(app, new_story):
    app.settings.set(titles=False)
    app.open(new_story("dtyb"))
    watcher, service = Watcher(app), app.window.controller.service
    assert watcher.image
    sent, before = len(watcher.raw), app.story.state
    service.boards.edit(0, Edit(kind="add", section="objectives", text="The mole"))
    assert app.story.state != before
    assert watcher.image
    assert len(watcher.raw) == sent


def difference(one, other):
    """The mean, in levels of grey, of two pictures made small."""
    smooth = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    small = [
        image.scaled(160, 90, *smooth).convertToFormat(QImage.Format.Format_Grayscale8)
        for image in (one, other)
    ]
    pairs = zip(*(bytes(image.constBits()) for image in small), strict=True)
    return sum(abs(a - b) for a, b in pairs) / (160 * 90)


def test_an_old_browser_joins_follows_the_table_and_comes_back_by_itself(app, evening, chromium):
    app.settings.set(titles=False)
    evening.open("agent-down", ["Mara", "Ines", "Tom"])
    evening.host.invite(False)
    laptop = evening.laptop

    def shows_the_display(television):
        """A 4:3 screen has the picture between black bars."""
        for _ in range(300):
            wanted = laptop(lambda: app.window.display.unseen.findChild(Camera).take())
            shot = QImage.fromData(television.page.screenshot())
            if difference(shot.copy(0, 90, 960, 540), wanted) < 1:
                assert is_black(shot.copy(0, 0, 170, 90))
                return wanted
            television.page.wait_for_timeout(100)
        raise AssertionError("The page never shows the display.")

    def script():
        television = Television(chromium.browser, (960, 720), old=True)
        try:
            television.open(evening.port)
            television.type("AAAAA")
            expect(television["#advice"]).to_contain_text("That is not the code")
            television.type(evening.code.lower())
            expect(television["h1"]).to_contain_text("Television ")
            asks = f"{television['h1'].inner_text()} asks to show the table"
            assert laptop(lambda: app.button("Approve").accessibleDescription()) == asks
            laptop(lambda: app.press(app.button("Approve")))
            expect(television["canvas"]).to_be_visible()
            first = shows_the_display(television)
            laptop(lambda: app.play_out(Random(1), steps=3))
            assert difference(first, shows_the_display(television)) > 2

            laptop(evening.host.stop)
            expect(television["h1"]).to_have_text("No link to the laptop")
            assert television.picture() is None
            laptop(evening.restart)
            expect(television["canvas"]).to_be_visible()
            laptop(evening.service.pause)
            assert is_black(shows_the_display(television))
            laptop(lambda: evening.service.pause(False))
            expect(television["canvas"]).to_be_visible()
            television.page.route("**/link/*", lambda _: None)  # the network goes silent
            expect(television["canvas"]).to_be_hidden(timeout=15_000)  # the link waits for 20 s
            assert not television.faults
        finally:
            television.context.close()

    evening.run(script)


def test_the_patched_page_equals_the_display_after_moves_skips_and_lost_links(
    app, evening, chromium, thorough
):
    app.settings.set(titles=False)
    evening.open("hangover")
    evening.host.invite(False)
    laptop, rng, held = evening.laptop, Random(3), []

    def play(moves):
        for _ in range(moves):
            if move := sensible_move(app.story, [*app.story.state.seats, None], rng):
                evening.service.play(move.seat, move.offer_id, move.values)
            app.idle()

    def catches_up(television):
        """Chromium decodes with the same library, so not one level of one pixel may differ."""
        expect(television["canvas"]).to_be_visible()
        for _ in range(300):
            wanted = laptop(lambda: app.window.display.unseen.findChild(Camera).take())
            shown = television.picture()
            if shown and (colours(QImage.fromData(shown)) == as_one_jpeg(wanted)).all():
                return
            television.page.wait_for_timeout(100)
        raise AssertionError("The page is not the display.")

    def hold_back(page, moves):
        """Its next question is kept from the laptop while the table goes on."""
        page.route("**/link/send", lambda route: held.append(route), times=1)
        while not held:
            laptop(lambda: play(1))
            page.wait_for_timeout(50)
        laptop(lambda: play(moves))
        return held.pop()

    def script():
        television = Television(chromium.browser)
        page = television.page
        try:
            television.open(evening.port)
            television.type(evening.code)
            expect(television["h1"]).to_contain_text("Television ")
            laptop(lambda: app.press(app.button("Approve")))
            for _ in range(6 if thorough else 1):
                laptop(lambda: play(6))
                catches_up(television)
                hold_back(page, 4).continue_()
                catches_up(television)
                hold_back(page, 2).abort()
                catches_up(television)
            page.evaluate("""() => {
                const table = document.querySelector("canvas");
                table.getContext("2d").reset();
                table.dispatchEvent(new Event("contextrestored"));
            }""")
            catches_up(television)
            laptop(evening.host.stop)
            expect(television["h1"]).to_have_text("No link to the laptop")
            laptop(lambda: play(2))
            laptop(evening.restart)
            catches_up(television)
            assert not television.faults
        finally:
            television.context.close()

    evening.run(script)
