"""The play screen: keys, motion, secrets, undo, the pause and the overrides."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPixmap, QPixmapCache
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QWidget

from coldopen.bots import sensible_move
from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.service import Change
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.screens.help import RuleHelp
from coldopen_ui.table import pixmaps
from tests.contract.games import disguised
from tests.ui.conftest import paint
from tests.ui.driver import ALT, CONTROL, Key


@pytest.fixture
def at_images(app):
    app.set_up("agent-down", ["Mara", "Ines", "Tom", "Yusuf"])
    app.make(0, "fall")
    app.make(1, "deal")
    return app


def everything_written(window):
    """All that the widgets say, to the eye or to a screen reader, whether shown or not."""
    words = [window.play.journal.page.toPlainText()]
    for widget in window.findChildren(QWidget):
        words += widget.accessibleName(), widget.accessibleDescription(), widget.toolTip()
        if isinstance(widget, QLabel | QAbstractButton):
            words.append(widget.text())
    return "\n".join(words)


def shows_the_secret(app):
    app.idle()
    return app.story.state.cards[0].name in everything_written(app.window)


def test_nothing_tells_a_result_before_the_motion_ends_and_a_key_only_skips_it(app):
    app.set_up("agent-down", 4)
    app.make(0, "fall")
    app.settings.set(reduced_motion=False)
    app.screen.controller.service.play(1, "deal")
    cards = app.story.state.memories.values()
    assert app.screen.table.pieces.moving
    assert not any(card.name in everything_written(app.window) for card in cards)
    assert "Memory 1" not in app.screen.journal.page.toPlainText()
    app.move_key("2")
    assert (app.story.step, app.screen.table.pieces.moving) == (2, False)
    assert "only skipped the motion" in app.screen.notice.text()
    assert all(card.name in everything_written(app.window) for card in cards)


@pytest.mark.parametrize("game", GAMES)
def test_motion_ends_on_the_picture_that_no_motion_gives(app, new_story, game):
    story = new_story(game, 3)
    play_out(story, Random(4), steps=4)
    app.open(story)
    stage, rng, moved = app.screen.table.pieces, Random(4), 0
    for _ in range(16):
        app.settings.set(reduced_motion=False)
        move = sensible_move(app.story, [*app.story.state.seats, None], rng)
        app.screen.controller.service.play(move.seat, move.offer_id, move.values)
        moved += stage.moving
        there = [stage._items[key] for key in stage._sprites if key in stage._items]
        lying = [item.zValue() for item in there if item.zValue() < 5000]
        assert lying == sorted(lying), "something lies under what it should cover"
        for time in range(0, 9000, 150):
            stage.seek(time)
        assert not stage.moving
        after_motion = app.screen.table.grab().toImage()
        drawing = TableDrawing(app.story.game, app.story.view(None), app.screen.controller.pending)
        app.screen.table.present(lambda _: None)
        app.screen.table.present(drawing)
        assert app.screen.table.grab().toImage() == after_motion
    assert moved > 2


def test_an_idle_table_is_not_repainted(at_images):
    class Counter(QObject):
        paints = 0

        def eventFilter(self, watched, event):
            self.paints += event.type() == QEvent.Type.Paint
            return False

    app, counter = at_images, Counter()
    app.qtbot.wait(50)
    app.lay_out()  # a busy machine may have done little in that time
    app.screen.table.viewport().installEventFilter(counter)
    app.qtbot.wait(300)
    assert counter.paints == 0
    app.make(0, "follow:2")
    app.qtbot.waitUntil(lambda: counter.paints > 0)


@pytest.mark.parametrize(("key", "held"), [(Key.Key_F2, None), (Key.Key_1, ALT)])
def test_a_peek_lasts_while_its_key_is_held_even_in_a_text_box(at_images, key, held):
    app, box = at_images, at_images.screen.composer.box
    assert not shows_the_secret(app)
    app.qtbot.keyPress(box, key, held or Qt.KeyboardModifier.NoModifier)
    assert shows_the_secret(app)
    assert "For Mara’s eyes only" in everything_written(app.window)
    app.qtbot.keyRelease(box, key, held or Qt.KeyboardModifier.NoModifier)
    assert not shows_the_secret(app)
    assert box.text() == ""


def test_holding_the_card_peeks_until_the_window_loses_the_focus(at_images):
    app = at_images
    card = next(spot for spot in app.screen.table.spots.buttons if spot.spot.peek == 0)
    app.qtbot.mousePress(card, Qt.MouseButton.LeftButton)
    assert shows_the_secret(app)
    other = QWidget()
    app.qtbot.addWidget(other)
    other.show()
    app.activate(other)
    assert not shows_the_secret(app)
    app.qtbot.mouseRelease(card, Qt.MouseButton.LeftButton)


def test_on_a_mirrored_screen_the_table_is_told_to_look_away_first(at_images):
    app = at_images
    app.settings.set(mirrored=True)
    app.qtbot.keyPress(app.screen, Key.Key_F2)
    assert "Everyone but Mara: look away" in everything_written(app.window)
    assert not shows_the_secret(app)
    app.qtbot.waitUntil(lambda: shows_the_secret(app))


@pytest.fixture
def at_the_discard(app, new_story):
    story = new_story("agent-down")
    while story.view(None).step != "discard":
        play_out(story, Random(1), steps=story.step + 1)
    app.open(story)
    return app


def test_the_curtain_asks_for_a_hand_over_and_drops_again_when_the_focus_goes(at_the_discard):
    app = at_the_discard
    app.go_on()
    assert "Pass the laptop to Alfa" in everything_written(app.window)
    assert not shows_the_secret(app)
    app.key(Key.Key_Return)
    assert shows_the_secret(app)
    app.key(Key.Key_F1)
    assert isinstance(app.dialog(), RuleHelp)
    assert not shows_the_secret(app)


def test_a_mirrored_curtain_warns_before_it_shows_anything(at_the_discard):
    app = at_the_discard
    app.settings.set(mirrored=True)
    app.go_on()
    app.key(Key.Key_Return)
    assert not shows_the_secret(app)
    app.qtbot.waitUntil(lambda: shows_the_secret(app))
    app.key(Key.Key_F8)
    assert not shows_the_secret(app)


@pytest.mark.parametrize("game", GAMES)
def test_the_control_window_says_the_same_when_only_secrets_differ(app, new_story, game):
    story = new_story(game, 3)
    app.open(story)
    controller, rng = app.screen.controller, Random(6)
    for _ in range(24):
        move = sensible_move(app.story, [*app.story.state.seats, None], rng)
        controller.service.play(move.seat, move.offer_id, move.values)
        app.idle()
        real = everything_written(app.window)
        with disguised(app.story, None, rng):
            controller.service._writer.announce(Change("forward"))
            app.idle()
            assert everything_written(app.window) == real


def test_undo_takes_a_move_back_and_at_a_deal_asks_for_a_rewind(at_images):
    app = at_images
    app.make(0, "follow:2")
    app.key(Key.Key_Z, CONTROL)
    assert app.story.step == 2
    app.key(Key.Key_Z, CONTROL)
    assert app.story.step == 2
    app.press(app.dialog().confirm)
    assert app.story.step == 1
    assert "The table rewound 1 step" in app.screen.journal.page.toPlainText()


def rows_on_disk(story):
    """All but the count and time of writes."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(story.path.read_bytes())
        database.execute("UPDATE story SET revision = 0, played = ''")
        return list(database.iterdump())


def test_the_pause_works_from_a_dialog_stops_play_and_leaves_no_trace(at_images):
    app, before = at_images, rows_on_disk(at_images.story)
    app.window.commands.display.trigger()
    app.key(Key.Key_F3)
    app.dialog()
    app.key(Key.Key_F8)
    app.activate()
    assert app.screen.pause.isVisible()
    assert not app.dialogs()
    assert not app.window.display.window.table.isVisible()
    app.move_key("2")
    app.go_on()
    for key in (Key.Key_Return, Key.Key_Space):
        app.key(key)
    assert app.screen.controller.paused
    app.press(app.screen.pause.go_on)
    assert app.window.display.window.table.isVisible()
    assert rows_on_disk(app.story) == before
    app.move_key("2")
    assert app.story.step == 3


def test_a_struck_passage_is_gone_from_the_screens_the_file_and_its_backups(at_images):
    app = at_images
    app.window.commands.display.trigger()
    app.activate()
    app.tell("A regrettable xylophone")
    app.story.file.back_up()

    def files():
        return b"".join(f.read_bytes() for f in app.story.path.parent.rglob("*") if f.is_file())

    assert files().count(b"xylophone") >= 2
    app.key(Key.Key_F8)
    app.press(app.button("Strike a passage…"))
    app.press(app.dialog().strike)
    app.press(app.button("Strike it for good"))
    app.screen.controller.service.flush()
    assert b"xylophone" not in files()
    assert "xylophone" not in everything_written(app.window)
    assert "xylophone" not in repr(app.window.display.window.table.canvas.sprites)


def test_an_override_is_chosen_from_the_menu_and_refuses_a_repeated_name(at_images):
    app = at_images
    app.from_the_menu("rename")
    form = app.screen.dispatcher.form
    app.press(form.fields["seat"].buttons["2"])
    app.fill_in(form.fields["name"].box, "mara")
    app.go_on()
    assert "cannot both be called" in form.refusal.text()
    app.fill_in(form.fields["name"].box, "<b>Q</b> & co")
    app.go_on()
    assert app.screen.bar.buttons[0].accessibleName() == "Follow <b>Q</b> & co"
    assert "Follow &lt;b&gt;Q&lt;/b&gt; &amp; co" in app.screen.bar.buttons[0].toolTip()
    assert "<b>Q</b> & co" in app.story.players
    assert "Tom" not in app.screen.journal.page.toPlainText()


def test_the_things_on_the_table_have_names_and_the_arrows_go_round_them(at_images):
    app, heard = at_images, []
    app.key(Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    for _ in app.screen.table.spots.buttons:
        heard.append(QApplication.focusWidget().accessibleName())
        app.key(Key.Key_Right)
    assert f"Tom’s card: {app.story.state.memories[2].name}" in heard
    assert {"The Agent’s hand: a face-down card", "Ines · Dealer, 0 chips"} <= set(heard)
    assert app.screen.table.accessibleName() == app.story.view(None).cue


def test_the_rules_open_at_this_step(at_images):
    at_images.key(Key.Key_F1)
    assert at_images.dialog().page.toPlainText().startswith("The images")


def test_playing_again_moves_the_roles_on(app, new_story):
    story = new_story("agent-down", 3, keep_out="spiders")
    play_out(story, Random(1))
    app.open(story)
    app.move_key("1")
    assert isinstance(QApplication.activePopupWidget(), QMenu)
    app.key(Key.Key_Down)
    app.key(Key.Key_Return)
    app.activate()
    app.press(app.window.setup.start)
    assert (app.story.game.id, app.story.players) == ("hangover", ["Bravo", "Charlie", "Alfa"])
    assert app.story.keep_out == "spiders"


@pytest.mark.sampled(2)
@pytest.mark.parametrize(("game", "seat"), [(g, seat) for g in GAMES for seat in (0, 1)])
def test_a_practice_story_gets_on_with_bots_in_the_other_seats(app, game, seat):
    app.press(app.button(f"Practise {GAMES[game].title} alone"))
    app.fill_in(app.window.setup.names[seat], "Me")
    app.key(Key.Key_Return)
    story, rng, movers = app.story, Random(1), set()
    while story.step < 22 and not story.finished:
        assert {who for who, _ in app.screen.controller.offers()} <= {seat, None}
        state = story.state
        app.screen.bots.timer.timeout.emit()
        if app.screen.bots.waiting:
            app.press(app.button("Go on"))
        if story.state is state:
            move = sensible_move(story, [seat, None], rng)
            app.screen.controller.service.play(move.seat, move.offer_id, move.values)
        movers.add(story.steps.head.seat)
    assert seat in movers
    assert movers & set(story.bots)


def test_bots_wait_while_a_person_has_an_image_to_describe(app, new_story):
    story = new_story("agent-down", bots=[0, 1, 3])
    play_out(story, Random(1), steps=2)
    app.open(story)
    for _ in range(3):
        app.screen.bots.timer.timeout.emit()
    assert app.story.step == 2
    app.go_on()
    assert app.story.step == 3


def test_a_peek_at_a_long_plan_shows_whole_panels_and_says_that_there_is_more(app, new_story):
    story = new_story("dtyb", 2)
    play_out(story, Random(1), steps=2)
    app.open(story)
    app.qtbot.keyPress(app.screen, Key.Key_F2)
    app.idle()
    app.idle()
    labels = [label for label in app.screen.peek.findChildren(QLabel) if label.isVisible()]
    assert app.story.view(0).secrets[0].lines[-1] in [label.text() for label in labels]
    assert all(label.height() >= label.heightForWidth(label.width()) for label in labels)
    assert "There is more" in labels[1].text()


def test_a_table_is_painted_at_its_own_size_alone_and_keeps_no_other(app, new_story, monkeypatch):
    monkeypatch.setattr(pixmaps, "pixmap", paint)
    painted, insert = [], QPixmapCache.insert
    monkeypatch.setattr(
        QPixmapCache, "insert", lambda *kept: painted.append(kept[0]) or insert(*kept)
    )
    app.open(new_story("agent-down"))
    cards = [key for key in painted if key.startswith("CardArt")]
    assert len({key.partition(" Look(")[0].split()[-2] for key in cards}) == 1  # the scale
    assert QPixmapCache.find(cards[-1], QPixmap())
    app.window.resize(app.window.width() - 200, app.window.height() - 100)
    app.qtbot.waitUntil(lambda: not QPixmapCache.find(cards[-1], QPixmap()))
