"""Forms and waiting words on the laptop. What phones share is in test_form_scenarios.py."""

from PySide6.QtWidgets import QLabel

from coldopen.journal.scenes import passages
from tests.service.stories import add_to_plan, hangover_at, play_until, times_told, told
from tests.ui.driver import Key


def bar_button(app, offer_id):
    return next(b for b in app.screen.bar.buttons if b.entry.ids and b.entry.ids[1] == offer_id)


def test_the_gold_button_files_the_death_and_leaves_the_box_to_the_dealer(app):
    app.set_up("agent-down", ["Mara", "Ines", "Theo"])
    app.type("Shot on the bridge")
    app.press(bar_button(app, "fall"))
    composer = app.screen.composer
    assert told(app.story) == [("Mara", "Shot on the bridge")]
    assert (composer.box.text(), composer.speaker.currentText()) == ("", "Ines")


def test_a_line_added_with_the_keys_becomes_the_card(app, new_story):
    app.open(hangover_at(new_story, "buy:event")[0])
    app.tell("The lift falls")
    app.press(bar_button(app, "buy:event"))
    last = passages(app.story.journal(None).scenes())[-1]
    assert (last.text, last.label, times_told(app.story, "lift falls")) == (
        "The lift falls",
        "Event",
        1,
    )


def test_a_cancelled_clue_form_gives_the_words_back_to_the_box(app, new_story):
    app.open(hangover_at(new_story, "clue:place")[0])
    app.type("In a lift")
    app.press(bar_button(app, "clue:place"))
    app.type(", stuck")
    app.key(Key.Key_Escape)
    assert app.screen.composer.box.text() == "In a lift, stuck"
    app.press(bar_button(app, "clue:place"))
    app.press(app.screen.dispatcher.form.confirm)
    assert (told(app.story)[-1][1], app.screen.composer.box.text()) == ("In a lift, stuck", "")


def test_a_form_that_has_lapsed_can_put_its_words_in_the_journal(app, new_story):
    story, who = hangover_at(new_story, "write")
    app.open(story)
    app.press(bar_button(app, "write"))
    app.type("Knitting in Oslo")
    app.screen.controller.service.play(who, "draw")
    app.idle()
    app.press(app.button("Add to the journal"))
    assert (told(app.story)[-1][1], app.screen.dispatcher.form) == ("Knitting in Oslo", None)


def test_a_struck_flashback_leaves_its_form_and_is_not_written_back(app, new_story):
    story = new_story("dtyb", 2)
    story.play(play_until(story, "gather"), "gather", {"support": 1})
    app.open(story)
    service = app.screen.controller.service
    app.make(1, "flashback", {"flashback": "A regrettable xylophone"})
    app.window.commands.undo.trigger()
    app.move_key("7")
    box = app.screen.dispatcher.form.fields["flashback"].box
    box.insertPlainText(" again")
    assert box.text() == "A regrettable xylophone again"
    service.strike(app.story.journal(None).set_aside()[-1].text_id)
    box.undo()
    assert box.text() == ""
    app.press(app.screen.dispatcher.form.confirm)
    service.flush()
    assert b"xylophone" not in app.story.path.read_bytes()


def test_the_gold_button_does_not_enlist_a_blank_agent(app):
    app.set_up("dtyb", 3)
    app.make(1, "enlist")
    for _ in range(2):
        app.press(bar_button(app, "enlist"))
        assert (app.story.step, app.screen.dispatcher.form.who) == (1, 2)
    app.type("Vesper")
    app.press(bar_button(app, "enlist"))
    assert app.story.step == 2


def test_a_form_quotes_the_card_that_was_clicked(app, new_story):
    story, seat = hangover_at(new_story, "clue:place")
    story.play(seat, "clue:place", {"words": "In a lift"})
    seat = play_until(story, "buy:event")
    story.play(seat, "buy:detail", {"words": "The first passage"})
    story.play(seat, "buy:detail", {"words": "The latest passage"})
    app.open(story)
    app.click_table(f"look:element:{len(story.state.elements) - 1}")
    app.click_table("explain")
    form = app.screen.dispatcher.form
    app.press(next(iter(form.fields["clue"].buttons.values())))
    form.quote("The latest passage", "Alfa")
    assert form.context.text() == "“The first passage”"


def test_words_that_another_move_takes_leave_the_open_form(app, new_story):
    app.open(hangover_at(new_story, "buy:event")[0])
    app.screen.composer.box.setText("A fez")
    bar_button(app, "buy:event").entry.with_form()
    app.screen.dispatcher.choose(
        *next(p for p in app.screen.controller.offers() if p[1].id == "buy:detail")
    )
    assert (told(app.story)[-1][1], app.screen.dispatcher.form.values()) == ("A fez", {"words": ""})


def test_a_secret_aside_leaves_the_half_built_move_on_the_table(app, new_story):
    story = new_story("dtyb", 2)
    play_until(story, "call")
    app.open(story)
    controller, heard = app.screen.controller, []
    bar_button(app, "call").entry.with_form()
    app.screen.dispatcher.form.fields["dice"].set_value(2)
    for signal in (controller.changed, controller.settled, controller.pending_changed):
        signal.connect(lambda: heard.append(True))
    add_to_plan(controller.service, "Unseen")
    assert (controller.pending.move.values["dice"], heard) == (2, [])


def test_after_a_secret_aside_the_bar_stays_and_its_moves_still_work(app, new_story):
    story = new_story("dtyb", 2)
    play_until(story, "call")
    app.open(story)
    step, button = app.story.step, bar_button(app, "call")
    add_to_plan(app.screen.controller.service, "Unseen")
    app.idle()
    assert bar_button(app, "call") is button
    app.press(button)
    assert app.story.step == step + 1


def test_a_form_whose_words_are_safe_elsewhere_closes_with_its_move(app, new_story):
    story, seat = hangover_at(new_story, "buy:event")
    story.narrate(seat, "In the journal already")
    app.open(story)
    bar_button(app, "buy:event").entry.with_form()
    assert app.screen.dispatcher.form.values() == {"words": "In the journal already"}
    app.screen.controller.service.play(seat, "done")
    assert app.screen.dispatcher.form is None


def test_a_story_left_in_a_pause_opens_in_it(app):
    app.set_up("agent-down", 3)
    path = app.story.path
    app.key(Key.Key_F8)
    app.quit()
    app.launch()
    app.window.open_story(path)
    app.idle()
    app.go_on()
    assert (app.screen.pause.isVisible(), app.story.step) == (True, 0)
    app.press(app.screen.pause.go_on)
    app.go_on()
    assert app.story.step == 1


def real_dice(app, new_story):
    story = new_story("dtyb", 2)
    story.play(play_until(story, "gather"), "gather", {"support": 1})
    app.open(story)
    app.press(bar_button(app, "real"))
    return app.screen.dispatcher.form


def test_a_roll_of_real_dice_is_one_run_of_digits(app, new_story):
    form = real_dice(app, new_story)
    step, pools = app.story.step, [wanted.count for wanted in form.offer.inputs]
    faces = iter("6543216543216"[: sum(pools)])
    expected = ["".join(next(faces) for _ in range(count)) for count in pools]
    app.type("".join(expected))
    assert [typed.replace(" ", "") for typed in form.values().values()] == expected
    app.key(Key.Key_Return)
    assert app.story.step > step


def test_a_refused_pool_is_ready_to_be_typed_again(app, new_story):
    form = real_dice(app, new_story)
    step, (first, *rest) = app.story.step, form.offer.inputs
    app.type("7" * first.count + "".join("1" * wanted.count for wanted in rest) + "\n")
    assert (app.story.step, form.refusal.isVisible()) == (step, True)
    app.type("6" * first.count + "\n")
    assert app.story.step > step


def test_a_form_asks_its_question_once(app, new_story):
    app.open(hangover_at(new_story, "clue:place")[0])
    app.press(bar_button(app, "clue:place"))
    labels = app.screen.dispatcher.form.findChildren(QLabel)
    assert [each.text() for each in labels if each.isVisible()].count("Where does he wake?") == 1
