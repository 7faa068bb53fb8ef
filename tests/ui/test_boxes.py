"""Words in the laptop's boxes: which passage they are, and what may happen while they are typed."""

from random import Random

import pytest
from PySide6.QtGui import QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from coldopen.journal.scenes import passages
from coldopen.service import Typing
from coldopen.service.drafts import phone_of
from coldopen.service.editing import Seen
from coldopen.service.form_values import OWN
from coldopen.storage import library
from coldopen_ui.widgets.textbox import LineBox, TextBox
from tests.service.hands import delete_entry, edit_entry
from tests.service.stories import hangover_at, journal_text, offer_of, told
from tests.service.test_heard import hear
from tests.ui.driver import CONTROL, Key
from tests.ui.test_case_board import held, open_desk

LINE = "The lobby is empty. A guard blocks the stairs."


@pytest.fixture
def briefed(app, new_story):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    app.open(story)
    return app.window.controller.service


@pytest.fixture
def service(app, briefed):
    briefed.play(0, "orders")
    return briefed


def form(app, who, offer_id):
    app.screen.dispatcher.open_form(who, offer_of(app.story, who, offer_id))
    app.idle()
    return app.screen.dispatcher.form


def obstacle(app):
    box = form(app, 0, "call").fields["obstacle"].box
    app.reach(box)
    return box


def type_over(app, words):
    app.key(Key.Key_A, CONTROL)
    app.type(words)


def restart(app):
    path = app.story.path
    app.quit()
    app.launch()
    app.window.open_story(path)
    app.screen.controller.skipped.emit()
    app.idle()
    return app.window.controller.service


def on_a_phone(service, box, text):
    person = service.people[0]
    service.drafts.type(Typing(box, text), phone_of(person).key, person)


def last(app):
    return passages(app.story.journal(None).scenes())[-1]


# Typing over words makes another passage. Mending them does not.


def test_typing_over_a_line_in_a_form_leaves_both_standing(app, service):
    app.tell(LINE)
    assert obstacle(app).text() == LINE
    type_over(app, "A guard")
    app.go_on()
    assert told(app.story) == [("Alfa", LINE), ("Alfa", "A guard")]


@pytest.mark.parametrize("added", [True, False], ids=["a line", "words that wait"])
@pytest.mark.parametrize("undone", [False, True])
def test_typing_over_without_clicking_the_box_or_adding_the_line(app, service, added, undone):
    app.type(LINE + "\n" * added)
    opened = form(app, 0, "call")
    app.reach(opened.fields["dice"].box if undone else opened.cancel)
    if undone:  # a field of its own keeps Select All
        app.key(Key.Key_A, CONTROL)
        assert not opened.fields["obstacle"].box.hasFocus()
        app.reach(opened.cancel)
    type_over(app, "A" if undone else "A guard")
    if undone:
        app.key(Key.Key_Z, CONTROL)
    app.go_on()
    assert [text for _, text in told(app.story)] == [LINE] + ["A guard"] * (not undone)


def test_what_is_typed_over_a_draft_is_not_the_passage_that_a_duplicate_still_has(app, service):
    app.type("Half a thought")
    service.flush()
    twin = library.duplicate(app.story.path)
    type_over(app, "Another matter\n")
    assert service.strike(last(app).text_id).stories == []
    assert b"Half a thought" in twin.read_bytes()


@pytest.mark.parametrize("selected_first", [False, True])
def test_mending_a_line_in_a_form_leaves_one_passage_in_its_place(app, service, selected_first):
    app.tell(LINE)
    service.narrate(1, "I wave.")
    obstacle(app)
    if selected_first:
        app.key(Key.Key_A, CONTROL)
        app.key(Key.Key_End)
    app.key(Key.Key_Backspace)
    app.type(", asleep.")
    app.go_on()
    assert told(app.story) == [("Alfa", f"{LINE[:-1]}, asleep."), ("Bravo", "I wave.")]


@pytest.mark.parametrize("again", [False, True])
def test_undoing_the_typing_over_makes_it_the_same_line_again(app, service, again):
    app.tell(LINE)
    box = obstacle(app)
    type_over(app, "Oops")
    for _ in "Oops":
        if box.text() != LINE:
            app.key(Key.Key_Z, CONTROL)
    type_over(app, "A dog") if again else (app.key(Key.Key_End, CONTROL), app.type(" Asleep."))
    app.go_on()
    words = [text for _, text in told(app.story)]
    assert words == ([LINE, "A dog"] if again else [f"{LINE} Asleep."])


def test_a_selection_that_a_phone_has_overtaken_is_not_typing_over(app, service):
    app.tell(LINE)
    obstacle(app)
    app.key(Key.Key_A, CONTROL)
    edit_entry(service, last(app).entry, f"{LINE} Two")
    app.key(Key.Key_End, CONTROL)
    app.type(" dogs.")
    app.go_on()
    assert told(app.story) == [("Alfa", f"{LINE} Two dogs.")]


@pytest.mark.parametrize("over", [False, True])
def test_a_strike_follows_a_mend_in_a_box_of_one_line(app, new_story, over):
    app.open(new_story("dtyb", 2))
    service = app.window.controller.service
    app.make(1, "enlist", {"name": "Vesper"})
    first = app.story.state.agents[1].name
    service.undo()
    app.reach(form(app, 1, "enlist").fields["name"].box)
    type_over(app, "Vesper Lynd") if over else (app.key(Key.Key_End), app.type(" Lynd"))
    app.go_on()
    assert "Vesper Lynd" in journal_text(app.story)
    service.strike(first)
    assert ("Vesper Lynd" in journal_text(app.story)) == over


@pytest.mark.parametrize("over", [False, True])
def test_a_strike_follows_a_mend_on_the_board(app, service, over):
    box = next(iter(open_desk(app).cards.values())).boxes["goal"]
    words = f"{box.text()}, Xanthe"
    app.reach(box)
    type_over(app, words) if over else (app.key(Key.Key_End, CONTROL), app.type(", Xanthe"))
    app.key(Key.Key_Tab)
    service.strike(app.story.state.objective.goal)
    assert box.text() == (words if over else "[struck]")


def test_words_keep_their_speaker_when_the_taking_of_a_seat_is_undone(app, new_story):
    app.open(new_story("agent-down", ["Ann", "Bo", "Cy"]))
    app.make(None, "hand_over", {"seat": "0", "name": "Dee"})
    app.type("Shot on the bridge")
    app.window.commands.undo.trigger()
    assert app.screen.composer.speaker.currentText() == "Dee"
    app.type(", twice\n")
    assert told(app.story) == [("Dee", "Shot on the bridge, twice")]
    assert app.screen.composer.speaker.findText("Dee") == -1


def write_orders(app):
    orders = app._behind_the_curtain(0, offer_of(app.story, 0, "orders"))
    app._set(orders.fields["entry"], OWN)
    app.fill_in(orders.fields["goal"].box, "Trust no zither")
    app.key(Key.Key_Escape)


def test_words_typed_after_ticking_other_orders_are_the_orders(app, briefed):
    orders = app._behind_the_curtain(0, offer_of(app.story, 0, "orders"))
    app.press(orders.fields["entry"].buttons[OWN])
    app.type("Sink 2 ships")
    assert orders.values() == {"entry": OWN, "goal": "Sink 2 ships"}
    assert not briefed.boards.loose_words(0).text


def test_giving_orders_opens_on_the_orders_that_were_typed(app, briefed):
    write_orders(app)
    restart(app)
    orders = app._behind_the_curtain(0, offer_of(app.story, 0, "orders"))
    assert orders.values() == {"entry": OWN, "goal": "Trust no zither"}
    app.press(orders.confirm)
    assert app.story.view(None).objectives[0].text == "Trust no zither"


# Words whose move has gone.


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("button", ["Add to the journal", "Discard"])
def test_words_whose_move_has_gone_can_be_added_or_discarded(app, new_story, button, restarted):
    story, who = hangover_at(new_story, "write")
    app.open(story)
    form(app, who, "write")
    app.type("Knitting in")
    assert app.screen.journal.unsent.isHidden()
    app.window.controller.service.play(who, "draw")
    app.type(" Oslo")
    app.key(Key.Key_Escape)
    if restarted:
        restart(app)
    unsent = app.screen.journal.unsent
    assert unsent.words.text() == "Knitting in Oslo"
    app.press(app.button(button, unsent))
    assert ("Knitting in Oslo" in journal_text(app.story)) == (button != "Discard")
    assert unsent.isHidden()
    restart(app)
    assert app.screen.journal.unsent.isHidden()


def test_a_double_click_discards_only_the_words_that_were_read(app, new_story):
    app.open(new_story("dtyb", 2))
    enlist = form(app, 1, "enlist")
    app.fill_in(enlist.fields["name"].box, "Vesper")
    app.fill_in(enlist.fields["cover"].box, "Piano tuner")
    app.key(Key.Key_Escape)
    app.window.controller.service.play(None, "end_story")
    app.idle()
    unsent = app.screen.journal.unsent
    assert unsent.words.text() == "Vesper"
    app.lay_out()
    app.double_click(unsent.discard)
    assert (unsent.isVisible(), unsent.words.text()) == (True, "Piano tuner")


def test_secret_words_whose_move_has_gone_show_only_behind_the_curtain(app, briefed):
    write_orders(app)
    briefed.play(0, "orders")
    restart(app)
    assert "zither" not in held(app)
    open_desk(app)
    unsent = app.screen.dispatcher.curtain.desk.unsent
    app.press(app.button("Copy", unsent))
    assert QApplication.clipboard().text() == unsent.words.text() == "Trust no zither"
    app.key(Key.Key_Escape)
    assert "zither" not in held(app)
    open_desk(app)
    app.press(app.button("Discard"))
    assert "zither" not in held(app)


@pytest.mark.parametrize("restarted", [False, True])
def test_the_desk_outlasts_the_story_while_it_has_words_that_were_not_sent(app, briefed, restarted):
    write_orders(app)
    briefed.play(None, "end_story")
    restart(app) if restarted else app.screen.controller.skipped.emit()
    assert "zither" not in held(app)
    open_desk(app)
    app.screen.controller.secret_changed.emit()
    app.idle()
    assert app.screen.dispatcher.curtain.desk.unsent.words.text() == "Trust no zither"
    app.press(app.button("Discard"))
    app.key(Key.Key_Escape)
    assert "Control’s desk" not in held(app)


# Each kind of box, with the focus in it.


def journals_box(app):
    return app.screen.composer.box


def forms_line(app):
    app.window.controller.service.play(None, "correct_bowls", {"bowl": 1})
    return form(app, 1, "recruit").fields["role"].box


def boards_cell(app):
    return next(iter(open_desk(app).cards.values())).boxes["notes"]


def boards_question(app):
    return open_desk(app).answer


def passages_box(app):
    hear(app.window.controller.service, 0, "Heard.")
    app.key(Key.Key_R, CONTROL)
    app.key(Key.Key_Return)
    return app.screen.mending.box


@pytest.fixture(
    params=[journals_box, obstacle, forms_line, boards_cell, boards_question, passages_box]
)
def box(request, app, service, mouth):
    mouth.switch_on("Hold to talk")
    box = request.param(app)
    app.reach(box)
    return box


def speak(app, mouth):
    app.screen.voice.talk()
    app.screen.voice.let_go()
    mouth.catch_up()


def picture(box):
    blink = QApplication.cursorFlashTime()
    QApplication.setCursorFlashTime(0)
    image = box.grab().toImage()
    QApplication.setCursorFlashTime(blink)
    return image


def stored(app):
    app.window.controller.service.flush()
    return [row["body"] or "" for row in app.story.file.rows("SELECT body FROM texts")]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("typed", ["", "Typed"])
def test_dots_are_drawn_while_words_are_awaited_and_are_never_stored(app, mouth, box, typed):
    app.fill_in(box, typed)
    app.lay_out()
    before = picture(box)
    speak(app, mouth)
    assert (box.text(), picture(box) != before) == (typed, True)
    assert not any("…" in body for body in stored(app))
    mouth.transcribe("")
    assert picture(box) == before or not typed  # a cell that is left empty may fill again


def test_speech_goes_where_it_was_spoken_and_typing_goes_on(app, mouth, box):
    app.fill_in(box, "Typed")
    speak(app, mouth)
    app.type(" th")
    mouth.transcribe("spoken")
    app.type("en")
    speak(app, mouth)
    mouth.transcribe("again")
    app.type(" more")
    assert (box.text(), box.hasFocus()) == ("Typed spoken then again more", True)


def test_a_phone_changes_both_ends_of_a_box_that_is_being_typed_in(app, service, box):
    app.fill_in(box, "one 😀 two three")
    for _ in " three":
        app.key(Key.Key_Left)
    app.type(" an")
    draft = next(d for d in service.drafts.with_words() if "😀" in d.text)
    on_a_phone(service, draft, "ZERO one 😀 two an three FOUR")
    app.type("d a half")
    assert box.text() == "ZERO one 😀 two and a half three FOUR"


def test_what_is_spoken_on_the_board_joins_the_plan_and_no_journal(app, service, mouth):
    mouth.switch_on("Hold to talk")
    objectives = open_desk(app)
    app.fill_in(next(iter(objectives.cards.values())).boxes["twist"], "")
    speak(app, mouth)
    app.fill_in(objectives.answer, "Buy")
    speak(app, mouth)
    app.key(Key.Key_Return)
    mouth.transcribe("It is a trap.")
    added = list(objectives.cards.values())[1].boxes["goal"]
    assert added.text() == "Buy"
    app.reach(added)
    app.key(Key.Key_End)
    app.type(" quickly")
    mouth.transcribe("a hat")
    app.key(Key.Key_Escape)
    first, second, *_ = app.story.own_pack(0).objectives
    assert (first.twist, second.goal) == ("It is a trap.", "Buy quickly a hat")
    assert (told(app.story), service.heard.recordings()) == ([], [])
    assert not any("…" in body for body in stored(app))


@pytest.mark.parametrize("kind", [TextBox, LineBox])
def test_a_box_becomes_any_text_with_the_caret_beside_the_word_that_stayed(qtbot, kind):
    rng, box = Random(1), kind("Words")
    qtbot.addWidget(box)

    def some(words):
        return " ".join(word for word in words.split() if rng.random() < 0.5)

    sides = "a an 😀 東京 é, the", "then 🕵 א to, on one"
    for _ in range(200):
        head, after = f"{some(sides[0])} CAR", list(map(some, sides))
        box.start_again(f"{head}ET {some(sides[1])}")
        place = len(head.encode("utf-16-le")) // 2
        if kind is LineBox:
            box.setCursorPosition(place)
        else:
            box.setTextCursor(box.document().find("CAR"))
            box.moveCursor(QTextCursor.MoveOperation.Right)
        box.show_words(" CARET ".join(after))
        qtbot.keyClick(box, "|")
        assert box.text() == " CAR|ET ".join(after)


# Strikes.


def test_a_strike_leaves_nothing_in_any_box_or_its_undo(app, service):
    app.tell("A regrettable xylophone")
    line = last(app)
    obstacle(app)
    app.type(" again")
    app.screen.edit_journal(f"entry/{line.entry}")
    app.dialog()
    app.type(" and again")
    service.strike(line.text_id)
    app.idle()
    seen = [held(app)]
    for box in (*app.window.findChildren(QPlainTextEdit), *app.window.findChildren(QLineEdit)):
        for step in [box.undo] * 12 + [box.redo] * 12:
            step()
            seen.append(box.toPlainText() if isinstance(box, QPlainTextEdit) else box.text())
    assert "xylophone" not in "".join(seen + stored(app))


def test_a_strike_empties_the_words_that_were_not_sent(app, service):
    app.tell("A regrettable xylophone")
    line = last(app)
    obstacle(app)
    app.type(" again")
    service.play(0, "call")
    app.key(Key.Key_Escape)
    assert app.screen.journal.unsent.words.text() == "A regrettable xylophone again"
    service.strike(line.text_id)
    assert "xylophone" not in held(app)


# The manuscript, beside phones that play on.


@pytest.fixture
def editor(app, service):
    for words in ("The first.", "A carot in a hat."):
        hear(service, 1, words)
    app.screen.edit_journal(last(app).key)
    return app.dialog()


def test_the_editor_merges_a_phones_mend_with_its_own(app, service, editor):
    app.key(Key.Key_Backspace)
    app.type(" and a ti")
    entry, person = last(app).entry, service.people[1]
    box = service.editing.box(entry)
    mended = Typing(box, box.text.replace("carot", "carrot"))
    service.editing.type(entry, mended, phone_of(person).key, person)
    service.editing.save(entry, person)
    service.editing.give_to(entry, service.people[0])
    service.narrate(1, "Meanwhile.")
    assert "Meanwhile." in editor.page.toPlainText()
    app.type("e.")
    app.press(app.button("Done", editor))
    assert told(app.story)[1] == ("Alfa", "A carrot in a hat and a tie.")


def test_the_editor_offers_to_bring_back_what_a_phone_has_dropped(app, service, editor):
    app.type(" An")
    delete_entry(service, last(app).entry)
    app.type("d a tie.")
    app.press(app.button("Bring back", editor))
    assert told(app.story)[-1] == ("Bravo", "A carot in a hat. And a tie.")


def test_the_editor_goes_on_in_the_passage_that_a_phone_has_joined_it_to(app, service, editor):
    app.type(" An")
    service.editing.join(Seen.of(last(app)))
    app.type("d a tie.")
    app.press(app.button("Done", editor))
    assert told(app.story) == [("Bravo", "The first. A carot in a hat. And a tie.")]


def test_the_hint_does_not_show_through_a_word_that_is_being_composed(themed):
    hinted, plain = TextBox("Words", "Type what was told"), TextBox("Words")
    for composing, alike in (("n", True), ("ni hao", True), ("", False)):
        for box in (hinted, plain):
            QApplication.sendEvent(box, QInputMethodEvent(composing, []))
        assert (hinted.grab().toImage() == plain.grab().toImage()) == alike
