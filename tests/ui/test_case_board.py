"""Control’s case board and pinned notes, on the laptop."""

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QPlainTextEdit

from coldopen.engine.boards import Edit
from coldopen.games.dtyb.mission import Mission
from coldopen.packs.reading import read_pack
from coldopen.service import LAPTOP
from tests.games.dtyb.test_desk import FIRST
from tests.ui.driver import CONTROL, Key
from tests.ui.test_play import everything_written

ALT, LEFT = Qt.KeyboardModifier.AltModifier, Qt.MouseButton.LeftButton
GOALS = [objective.goal for objective in FIRST.objectives]
NOW = FIRST.objectives[0]
PINNED = [NOW.notes, NOW.twist, FIRST.events[0].text]


@pytest.fixture
def playing(app, new_story):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    story.play(0, "orders")
    app.open(story)
    return app


def open_desk(app):
    return app.open_board().sections["objectives"]


def goals(app):
    return [objective.goal for objective in app.story.own_pack(0).objectives]


def held(app):
    app.idle()
    boxes = app.window.findChildren(QPlainTextEdit)
    return everything_written(app.window) + "".join(box.toPlainText() for box in boxes)


def test_a_mission_is_saved_as_typed_under_a_name_with_a_dot(playing, monkeypatch, tmp_path):
    app, objectives = playing, open_desk(playing)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Dr. No"), ""))
    app.fill_in(list(objectives.cards.values())[1].boxes["goal"], "Run")
    app.press(app.button("Save this mission…"))
    assert read_pack(tmp_path / "Dr. No.toml", Mission).objectives[1].goal == "Run"


def test_the_plan_is_read_reworded_rearranged_and_put_back(playing):
    app, objectives = playing, open_desk(playing)
    words = (each.model_dump(exclude={"picture"}).values() for each in FIRST.objectives)
    assert all(text in held(app) for texts in words for text in texts)
    _, second, third, fourth, _ = objectives.cards.values()
    app.fill_in(third.boxes["goal"], "Ru")
    app.key(Key.Key_Up, ALT)
    app.type("n")
    assert list(objectives.cards.values())[1:3] == [third, second]
    app.press(second.drop)
    assert goals(app) == [GOALS[0], "Run", *GOALS[3:]]
    step = app.story.step
    app.key(Key.Key_Z, CONTROL)
    assert (goals(app), app.story.step) == ([GOALS[0], "Run", GOALS[1], *GOALS[3:]], step)

    app.press(objectives.fold)
    assert not fourth.boxes["notes"].isVisible()
    for _ in range(8):  # each nested layout takes a turn of the event loop
        app.idle()
    app.qtbot.mousePress(fourth.grip, LEFT)
    above = fourth.grip.mapFromGlobal(third.mapToGlobal(QPoint(40, 4)))
    app.qtbot.mouseMove(fourth.grip, above)
    app.qtbot.mouseRelease(fourth.grip, LEFT, pos=above)
    app.press(objectives.fold)
    app.fill_in(objectives.answer, "Buy a hat\n")
    app.fill_in(fourth.boxes["twist"], "Half a thou")
    app.key(Key.Key_Escape)
    assert goals(app) == [GOALS[0], "Buy a hat", GOALS[3], "Run", GOALS[1], GOALS[4]]
    assert app.story.own_pack(0).objectives[2].twist == "Half a thou"
    assert NOW.notes not in held(app)


def test_typing_outlasts_a_phones_edits_and_the_pause_but_not_a_strike(playing):
    app, objectives = playing, open_desk(playing)
    service, (now, second, third, fourth, _) = (
        app.screen.controller.service,
        objectives.cards.values(),
    )
    app.fill_in(second.boxes["notes"], "Mine ")
    service.boards.edit(0, Edit(kind="move", section="objectives", card=second.key))
    service.boards.edit(0, Edit(kind="drop", section="objectives", card=third.key))
    service.play(0, "call")
    app.idle()
    app.type("alone")
    assert QApplication.focusWidget().text() == "Mine alone"
    app.fill_in(fourth.boxes["notes"], "Going")
    service.boards.edit(0, Edit(kind="drop", section="objectives", card=fourth.key))
    app.type("ZZ")
    assert "ZZ" not in repr(service.boards.of(0))
    assert [(draft.text, draft.secret) for draft in service.unsent(LAPTOP)] == [("ZZ", True)]
    assert service.boards.of(0).section("objectives").dropped[-1].values["notes"] == "Going"
    app.reach(now.boxes["goal"])
    app.key(Key.Key_End, CONTROL)
    app.type(", Xanthe")
    service.strike(app.story.state.objective.goal)
    app.key(Key.Key_Z, CONTROL)
    assert "Xanthe" not in held(app)
    app.fill_in(now.boxes["twist"], "Typed as the pause came")
    service.pause()
    assert "pause came" not in held(app)
    first, *_, last = app.story.own_pack(0).objectives
    assert (first.goal, first.twist) == ("[struck]", "Typed as the pause came")
    assert (last.goal, last.notes) == (GOALS[1], "Mine alone")


def test_pinned_notes_show_only_on_controls_own_unwatched_laptop(playing, monkeypatch):
    app, service = playing, playing.screen.controller.service

    def shown():
        return [text in held(app) for text in PINNED]

    def displayed():
        app.idle()
        return app.window.display.window.grab().toImage()

    app.window.projector().switch(True)
    app.activate()
    app.screen.controller.skipped.emit()  # the recap that a resumed story opens with
    before = displayed()
    assert not any(shown())
    open_desk(app)
    app.press(app.button("This laptop is mine"))
    app.key(Key.Key_Escape)
    assert all(shown())
    assert app.screen.pinned.isVisible()
    assert displayed() == before

    monkeypatch.setattr(type(app.window.screen()), "name", lambda _: "here")
    for hide, show in (
        (service.pause, lambda: service.pause(False)),
        (lambda: app.settings.set(mirrored=True), lambda: app.settings.set(mirrored=False)),
        (lambda: app.settings.set(room_screen="here"), lambda: app.settings.set(room_screen="")),
    ):
        hide()
        assert not any(shown())
        show()
        assert all(shown())

    curtain = app.screen.dispatcher.curtain
    curtain.drop(0)
    QApplication.sendEvent(app.screen, QEvent(QEvent.Type.WindowDeactivate))
    assert curtain.desk
    app.settings.set(mirrored=True)
    assert not any(shown())
    app.settings.set(mirrored=False)
    curtain.lift()
    app.window.replay_open_story()
    app.settings.set(mirrored=True)
    app.window.leave_replay()
    curtain.drop(0)
    assert not any(shown())
    curtain.lift()
    app.settings.set(mirrored=False)
    app.press(app.button("Unpin the notes"))
    assert not any(shown())


def test_short_pinned_notes_leave_more_room_for_the_table(playing):
    app, pinned = playing, playing.screen.pinned
    now, *_ = open_desk(app).cards.values()
    app.press(app.button("This laptop is mine"))
    for cell in ("notes", "twist"):
        app.fill_in(now.boxes[cell], "Short.")
    app.key(Key.Key_Escape)
    app.qtbot.waitUntil(lambda: pinned.height() < 120)
    edit = Edit(kind="write", section="objectives", card=now.key, cell="notes", text="Long. " * 200)
    app.screen.controller.service.boards.edit(0, edit)
    app.qtbot.waitUntil(lambda: pinned.height() == 132)


def test_giving_orders_is_one_form_with_the_board_a_press_away(app, new_story):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    app.open(story)
    app._choose(lambda _, offer: offer.id == "orders")
    app.key(Key.Key_Return)
    curtain = app.screen.dispatcher.curtain
    assert curtain.form.offer.id == "orders"
    app.press(app.button("Control’s desk", curtain))
    first = next(iter(curtain.desk.board.sections["objectives"].cards.values()))
    app.fill_in(first.boxes["goal"], "Run")
    app.press(app.button("Give orders", curtain))
    app.press(curtain.form.confirm)
    assert (curtain.seat, app.story.view(None).objectives[0].text) == (None, "Run")


def test_emptying_a_box_that_the_plan_needs_says_why_it_fills_again(playing):
    app, objectives = playing, open_desk(playing)
    box = list(objectives.cards.values())[1].boxes["goal"]
    app.reach(box)
    box.selectAll()
    app.key(Key.Key_Backspace)
    app.key(Key.Key_Tab)
    problem = app.screen.dispatcher.curtain.desk.board.problem
    assert problem.isVisible()
    assert problem.text() == "“The objective” cannot be empty, so it keeps what it had."
    assert (box.text(), goals(app)) == (GOALS[1], GOALS)
