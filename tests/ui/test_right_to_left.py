"""Hebrew and Arabic names and words keep their places on the laptop and the display."""

from functools import partial

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QImage, QPainter, QRawFont, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QListWidget, QTextBrowser, QWidget

from coldopen.games import GAMES
from coldopen.games.dtyb.careers import Career
from coldopen.games.dtyb.service_record import ToldTour
from coldopen.words import isolated
from coldopen.words.direction import LRI, LRM, PDI, standing_alone
from coldopen_ui.games.captions import caption_of
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.table.art.text import LEADING, Align, Face, Fitted, TextArt
from coldopen_ui.table.look import Ink, Look
from coldopen_ui.widgets import theme
from tests.contract.games import knowledge
from tests.right_to_left import MARKS, NAMES, SAMPLED_GAMES, WORDS, moves, scrambled, strings
from tests.ui.driver import Key
from tests.ui.layouts import ROOMS, laid_out


def on_the_table(story, room):
    drawing = TableDrawing(story.game, story.view(None), caption=caption_of(story))
    canvas, _ = laid_out(drawing, room)
    for sprite in canvas.sprites.values():
        if isinstance(sprite.art, TextArt):
            yield from standing_alone([line for line, _ in sprite.art.fitted.lines])
    yield from (spot.name for spot in canvas.spots)  # which are tooltips too


def in_widgets(window):
    yield window.windowTitle()
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        yield QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QTextBrowser):
            yield widget.toPlainText()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QListWidget):
            yield from (widget.item(row).text() for row in range(widget.count()))


def start(new_story, game):
    names = NAMES[: GAMES[game].usual_players]
    return new_story(game, names, options=knowledge(game).OPTIONS[-1], title=WORDS[0])


def assert_in_order(shown):
    assert len(list(filter(MARKS.search, shown))) > 5
    assert not (faults := sorted(filter(scrambled, shown))), "\n".join(faults)


@pytest.mark.parametrize("game", GAMES)
def test_every_line_on_the_table_is_in_order(themed, new_story, game, thorough):
    story, shown, met = start(new_story, game), set(), set()
    for move in moves(story, thorough):
        story.play(*move)
        if thorough or story.state.step not in met:
            met.add(story.state.step)
            rooms = ROOMS if thorough else ROOMS[2:3]
            shown.update(text for room in rooms for text in on_the_table(story, room))
    assert_in_order(shown)


@pytest.mark.parametrize("game", SAMPLED_GAMES)
def test_the_bar_forms_journal_and_dialogs_are_in_order(app, new_story, game, thorough):
    app.open(start(new_story, game))
    shown, service = set(), app.window.controller.service

    def look():
        app.idle()
        shown.update(in_widgets(app.window))

    for move in moves(app.story, thorough, sample=4):
        who, offer_id, _ = move
        look()
        offer = next(offer for offer in app.story.offers(who) if offer.id == offer_id)
        if offer.inputs:
            app.screen.dispatcher.choose(who, offer, True)
            look()
            if offer.secret:
                app.key(Key.Key_Return)
                look()
                app.key(Key.Key_Escape)
        service.play(*move)
    service.narrate(1, WORDS[1])
    rewind, replay = app.window.commands.rewind, app.window.commands.replay
    recap = partial(app.window.controller.show_recap, True)
    for show in (recap, rewind.trigger, app.screen.edit_journal, replay.trigger, service.pause):
        show()
        look()
        for dialog in app.dialogs():
            dialog.reject()
    assert_in_order(shown)


def test_a_career_from_earlier_stories_is_in_order_and_carries_no_marks_on(themed):
    tour = ToldTour(title=WORDS[0], ending="averted", lost=dict(zip("123", NAMES, strict=False)))
    for missions in ({}, {"1": tour}):
        career = Career(last_seen="survived", name="A", rating=2, role=WORDS[1], missions=missions)
        kept = career.carried("key", {})
        assert MARKS.search(kept.detail + "".join(kept.record))
        assert not list(filter(scrambled, (kept.detail, *kept.record)))
        assert not list(filter(MARKS.search, strings(kept.data)))


def inked(lines, number):
    """One line of a text, as the table paints it."""
    image = QImage(400, 100, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    fitted = Fitted(40, tuple((line, 0) for line in lines), False)
    with QPainter(image) as painter:
        painter.translate(0, 25 - number * 40 * LEADING)
        TextArt(fitted, Face.SANS, Ink.TEXT, Align.LEFT, False).paint(painter, QRectF(), Look())
    return image.copy(0, 33, 400, 30)


def test_the_marks_draw_nothing_even_if_no_font_has_them(themed):
    font, images = theme.font(30), []
    font.setStyleStrategy(QFont.StyleStrategy.NoFontMerging)
    assert not QRawFont.fromFont(font).supportsCharacter(ord(LRI))
    for text in ("a b c", f"a {LRM}{LRI}b{PDI} c"):
        images.append(QImage(200, 50, QImage.Format.Format_RGB32))
        images[-1].fill(Qt.GlobalColor.white)
        with QPainter(images[-1]) as painter:
            painter.setFont(font)
            painter.drawText(5, 35, text)
    assert images[0] == images[1]


def test_a_sentence_that_wraps_keeps_its_direction_on_every_line(themed):
    wrapped = f"Deal, {isolated('יוסי כהן')} now.".split(" ", 2)
    lines = [" ".join(wrapped[:2]), wrapped[2]]
    # An override draws the letters from the left as they are written, so these are reversed.
    assert inked(lines, 1) == inked(["\u202dןהכ now."], 0)
    assert inked(["שלום", "MI6 שם."], 1) == inked(["\u202d.םש MI6"], 0)
