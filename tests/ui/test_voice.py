"""Voice in the window: consent, the keys, and where the words appear."""

import math
import subprocess
import sys
import threading
from pathlib import Path
from unittest.mock import patch

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPlainTextEdit

from coldopen.service.form_values import OWN
from coldopen.speech import devices, events, models, speaker_models
from coldopen.speech.clips import Clip
from coldopen.speech.errors import Cancelled, SpeechError
from coldopen.speech.voiceprints import KeptVoices
from coldopen_ui.voice import control
from coldopen_ui.widgets.basic import column
from coldopen_ui.widgets.dialogs import Dialog
from tests.service.stories import hangover_at, offer_of, play_until
from tests.speech.test_unused import LIBRARIES
from tests.ui.driver import CONTROL, Key

SAID = "A parrot knows the combination."


def hold(app, mouth, *key):
    app.key_down(*key)
    app.repeat(*key)
    assert mouth.voice.speaking and len(mouth.voice.unfinished()) == 1
    app.key_up(*key)
    app.qtbot.waitUntil(lambda: not mouth.voice.speaking)


def test_a_story_that_is_not_spoken_to_loads_nothing_of_speech(new_story):
    story = new_story("agent-down")
    story.close()
    script = """if True:
        import sys, pathlib
        from PySide6.QtWidgets import QApplication
        from coldopen_ui.shell.window import MainWindow
        from coldopen_ui.system.settings import Settings
        app = QApplication()
        window = MainWindow(Settings())
        window.open_story(pathlib.Path(sys.argv[1]))
        window.controller.service.narrate(0, "Typed.")
        window.controller.service.pause()
        window.close()
        print(*sys.modules)
    """
    loaded = subprocess.check_output([sys.executable, "-c", script, story.path], text=True)
    assert "coldopen.service" in loaded
    assert "coldopen.speech" not in loaded and "coldopen.listening" not in loaded
    assert not set(LIBRARIES.split()) & set(loaded.split())


def test_it_asks_once_shows_everywhere_and_closes_with_the_pause_and_the_story(
    app, mouth, new_story
):
    app.open(new_story("agent-down"))
    app.window.projector().switch(True)
    app.activate()
    sign = app.window.display.window.microphone
    app.key(Key.Key_F10)
    app.dialog()
    app.key(Key.Key_Return)  # meant for the game
    assert not app.dialogs() and not mouth.voices and sign.isHidden()
    app.activate()
    mouth.switch_on()
    caption = f"● Listening to {app.story.players[0]}"
    assert (mouth.strip.caption.text(), sign.text(), sign.isVisible()) == (caption, caption, True)
    assert mouth.voice.model == Path("small")  # the best that is installed
    app.key(Key.Key_F8)
    assert not mouth.voice.microphone_open and sign.isHidden()
    app.press(app.screen.pause.go_on)
    app.qtbot.waitUntil(mouth.strip.on.isVisible)
    assert not mouth.voice.microphone_open and not mouth.voice.model
    app.press(mouth.strip.on)
    assert mouth.voice.microphone_open and not app.dialogs()
    app.window.go_home()
    assert not mouth.voice.microphone_open and sign.isHidden() and not mouth.strip


def test_the_pause_offers_the_words_that_it_holds_for_striking(app, mouth, new_story):
    app.open(new_story("agent-down"))
    mouth.switch_on()
    first, second = app.story.players[:2]
    mouth.speak()
    app.key(Key.Key_L, CONTROL)
    mouth.speak()
    app.key_down(Key.Key_F10)
    app.key(Key.Key_F8)
    app.key_up(Key.Key_F10)
    app.qtbot.waitUntil(app.screen.pause.held.isVisible)
    app.press(app.button("Strike a passage…"))
    dialog = app.dialog()
    dialog.passages.setCurrentRow(1)
    for words in ("Harmless.", "Something awful.", "Awful too."):
        mouth.transcribe(words)
    assert "wful" not in repr((mouth.told(), app.screen.composer.box.text()))
    for words in ("Something awful.", "Awful too."):
        assert second in (row := dialog.passages.currentItem().text()) and words in row
        app.press(dialog.strike)
        assert app.dialog().wordings.item(0).text() == words
        app.press(app.button("Strike it for good"))
    assert "Harmless." in dialog.passages.currentItem().text()
    app.press(app.button("Done", dialog))
    app.press(app.screen.pause.go_on)
    assert mouth.told() == [(first, "Harmless."), (second, "[struck]")]
    assert app.screen.composer.box.text() == ""
    app.key(Key.Key_F8)
    mouth.catch_up()
    assert not app.screen.pause.held.isVisible()


@pytest.mark.parametrize("key", [(Key.Key_F10,), (Key.Key_T, CONTROL)])
def test_held_words_land_in_the_box_while_someone_types(app, mouth, new_story, key):
    app.open(new_story("agent-down"))
    mouth.switch_on("Hold to talk")
    app.type("😀 Typed")
    hold(app, mouth, *key)
    app.type(" then")
    mouth.transcribe("spoken")
    app.type(" more")
    assert app.screen.composer.box.text() == "😀 Typed spoken then more"


def test_a_tap_and_the_button_and_a_window_that_loses_the_keyboard(app, mouth, new_story):
    app.open(new_story("agent-down"))
    mouth.switch_on("Hold to talk")
    with patch.object(control, "TAP", math.inf):
        app.key(Key.Key_F10)
        assert mouth.voice.speaking and mouth.strip.talk.text() == "Tap to stop"
        app.press(mouth.strip.talk)
    assert not mouth.voice.speaking
    app.press(mouth.strip.talk)
    app.key_down(Key.Key_F10)
    QApplication.sendEvent(app.window, QEvent(QEvent.Type.WindowDeactivate))
    assert not mouth.voice.speaking
    app.press(app.screen.bar.buttons[0])  # which puts the box in the journal
    for words in ("One.", "Two.", "Three."):
        mouth.transcribe(words)
    assert mouth.told() == [(app.story.players[0], "One. Two. Three.")]


@pytest.mark.parametrize("tapped", [False, True])
def test_behind_the_curtain_words_go_to_the_field_or_nowhere(app, mouth, new_story, tapped):
    story = new_story("dtyb", 2)
    story.play(1, "enlist", {"name": "Natasha"})
    app.open(story)
    mouth.switch_on()
    offer = next(offer for offer in app.story.offers(0) if offer.id == "orders")
    app.screen.dispatcher.choose(0, offer)
    assert not mouth.speak()
    app.key(Key.Key_F10)
    assert not mouth.voice.unfinished() and "no box" in mouth.strip.message.text()
    app.key(Key.Key_Escape)
    form = app._behind_the_curtain(0, offer)
    form.fields["entry"].set_value(OWN)
    app.fill_in(form.fields["goal"].box, "Really,")
    hold(app, mouth, Key.Key_F10)
    mouth.transcribe("the ambassador is the mole.")
    assert form.values()["goal"] == "Really, the ambassador is the mole."
    with patch.object(control, "TAP", math.inf if tapped else 0):
        (app.key if tapped else app.key_down)(Key.Key_F10)
    app.screen.dispatcher.curtain.lift()
    mouth.catch_up()
    if not tapped:  # whoever still holds the key is still telling a secret
        assert mouth.voice.speaking.context.secret
        app.key_up(Key.Key_F10)
    app.qtbot.waitUntil(lambda: not mouth.voice.speaking)
    mouth.transcribe("Truly.")
    assert (mouth.told(), app.screen.composer.box.text()) == ([], "")


def test_a_peek_a_recap_and_a_replay_are_not_listened_to(app, mouth, new_story):
    app.open(new_story("agent-down"))
    mouth.switch_on()
    for begin, end in (
        (lambda: app.screen.peek.begin(0), app.screen.peek.end),
        (app.window.controller.show_recap, app.window.controller.skipped.emit),
        (app.window.replay_open_story, app.window.leave_replay),
    ):
        begin()
        assert not mouth.speak()
        assert mouth.strip.isVisible()
        end()
        assert mouth.speak()


def test_the_teller_is_heard_while_the_host_is_busy_in_a_dialog(app, mouth, new_story):
    app.open(new_story("agent-down"))
    mouth.switch_on()
    app.screen.edit_journal()
    assert mouth.speak()
    mouth.transcribe("She falls.")
    app.qtbot.waitUntil(lambda: "She falls." in app.dialog().page.toPlainText())


def test_no_teller_is_named_until_a_reveal_has_ended(app, mouth, new_story):
    app.settings.set(reduced_motion=False)
    app.open(new_story("agent-down"))
    mouth.switch_on()
    controller = app.window.controller
    while app.story.view(None).step != "images":
        controller.skipped.emit()
        app.go_on()
    assert controller.moving and controller.service.microphone.caption == "Microphone on"
    controller.skipped.emit()
    assert mouth.speak()


@pytest.mark.parametrize("real_cards", [False, True])
def test_a_move_that_deals_lets_the_teller_finish_the_sentence(app, mouth, new_story, real_cards):
    app.settings.set(reduced_motion=False)
    app.open(new_story("agent-down", options={"real_cards": real_cards}))
    mouth.switch_on()
    app.go_on()
    app.window.controller.skipped.emit()
    mouth.catch_up()
    clip = mouth.voice.start_talking()
    app.go_on()
    mouth.catch_up()
    assert clip and mouth.voice.speaking == clip
    mouth.voice.stop_talking()
    mouth.catch_up()
    assert not mouth.speak()


def test_a_round_is_doubtful_unless_the_table_says_who_is_telling(app, mouth, new_story):
    story = new_story("agent-down")
    play_until(story, "follow:1")
    app.open(story)
    mouth.switch_on()
    assert mouth.strip.caption.text() == "● Listening to the table"
    mouth.speak()
    app.key(Key.Key_L, CONTROL)
    mouth.speak()
    mouth.transcribe("One.")
    mouth.transcribe("Two.")
    assert mouth.told()[-2:] == [("", "One."), (app.story.players[app.screen.composer.who], "Two.")]


def test_held_words_go_to_the_cursor_of_a_box_in_a_dialog(app, mouth, new_story):
    app.open(new_story("agent-down"))
    mouth.switch_on()
    dialog = Dialog(app.window, "Any")
    column(line := QLineEdit("The Affair"), prose := QPlainTextEdit(), on=dialog)
    dialog.open()
    dialog.activateWindow()
    line.setCursorPosition(3)
    for box, words in ((line, "Lisbon."), (prose, "One."), (prose, "Two."), (line, "Late.")):
        box.setFocus()
        app.qtbot.waitUntil(box.hasFocus)
        hold(app, mouth, Key.Key_F10)
        assert not mouth.voice.store.folder.exists()
        if words == "Late.":
            assert (line.text(), prose.toPlainText()) == ("The Lisbon Affair", "One. Two.")
            dialog.reject()
        mouth.transcribe(words)
    assert app.screen.composer.box.text() == "Late."


def test_held_words_go_to_a_box_with_no_story_open(app, mouth, new_story):
    dialog = Dialog(app.window, "Any")
    column(line := QLineEdit(), on=dialog)
    mouth.switch_on("Hold to talk")
    assert mouth.strip.isVisible() and mouth.voice.microphone_open
    dialog.open()
    dialog.activateWindow()
    line.setFocus()
    app.qtbot.waitUntil(line.hasFocus)
    hold(app, mouth, Key.Key_F10)
    mouth.voice.transcribe("Mara.")
    app.qtbot.waitUntil(lambda: line.text() == "Mara")
    hold(app, mouth, Key.Key_F10)
    dialog.reject()
    mouth.voice.transcribe("Too late.")
    app.qtbot.waitUntil(lambda: "Too late." in mouth.strip.message.text())
    assert not mouth.voice.store.folder.exists()
    app.open(new_story("agent-down"))
    assert not (mouth.voice.microphone_open or mouth.voice.model or mouth.strip)


def test_passwords_are_read_off_the_display_and_a_voice_is_kept_and_forgotten(
    app, mouth, new_story
):
    app.settings.set(speaker_model=__file__)
    app.open(new_story("agent-down", ["Ada", "Bram", "Cy"]))
    app.window.projector().switch(True)
    app.activate()
    mouth.switch_on()
    card = app.window.display.window.password

    def read_it_out(name):
        assert card.isVisible() and card.password.name == name
        assert card.password.line in mouth.strip.password.text()
        table = app.screen.table
        assert table.childAt(table.rect().center()).password == card.password
        mouth.voice.talker = name
        mouth.speak()
        mouth.transcribe(card.password.line)

    def press(name):
        buttons = app.dialog().findChildren(QAbstractButton)
        app.press(next(b for b in buttons if b.accessibleName() == name and b.isVisible()))

    read_it_out("Ada")
    app.press(mouth.strip.skip)
    app.press(mouth.strip.skip_all)
    assert not card.isVisible() and not app.screen.password.isVisible()
    app.window.commands.voice.voices.trigger()
    press("Cy’s password")
    app.activate()
    read_it_out("Cy")
    mouth.speak()
    mouth.transcribe(SAID)
    assert mouth.told() == [("Cy", SAID)]
    app.window.commands.voice.voices.trigger()
    press("Keep Cy’s voice for next time")
    app.dialog().accept()
    app.window.go_home()
    assert KeptVoices().names() == ["Cy"]
    app.window.commands.voice.voices.trigger()
    press("Forget Cy’s voice")
    assert KeptVoices().names() == []


def test_a_speaker_model_that_cannot_be_fetched_is_told_of_and_listening_goes_on(
    app, mouth, new_story, monkeypatch
):
    def refuse(*_):
        raise SpeechError("The server refused.")

    monkeypatch.setattr(speaker_models, "missing", lambda own: [speaker_models.PRINTS])
    monkeypatch.setattr(models, "fetch", refuse)
    app.open(new_story("agent-down"))
    app.window.commands.voice.switch.trigger()
    app.press(app.button("Download 28 MB and listen", app.dialog()))
    app.qtbot.waitUntil(lambda: "The room › Voices" in mouth.strip.message.text())
    assert mouth.speak()
    app.window.commands.voice.voices.trigger()
    assert "The server refused." in app.dialog().model.text()
    app.dialog().use(__file__)
    assert not mouth.strip.message.text()


def test_an_element_bought_before_its_words_came_is_quoted_once_they_do(app, mouth, new_story):
    story, who = hangover_at(new_story, "buy:detail")
    while not offer_of(story, who, "buy:place"):  # a teller who can still answer the element
        story.play(who, "done")
        who = play_until(story, "buy:detail")
    app.open(story)
    mouth.switch_on()
    mouth.speak()
    app.make(who, "buy:detail")
    assert not app.screen.dispatcher.form
    mouth.transcribe(SAID)
    assert SAID in repr(offer_of(app.story, who, "answer:and"))
    assert any(SAID in button.accessibleName() for button in app.screen.table.spots.buttons)
    assert [text for _, text in mouth.told()].count(SAID) == 1
    app.key(Key.Key_Z, CONTROL)
    mouth.speak()
    app.make(who, "buy:detail")
    mouth.transcribe("")
    assert mouth.told()[-1][1] == SAID


@pytest.mark.parametrize("stray", ["", "\n\n"])
def test_a_clue_spoken_into_its_open_form_fills_it(app, mouth, new_story, stray):
    story, who = hangover_at(new_story, "clue:place")
    app.open(story)
    mouth.switch_on()
    app.screen.dispatcher.open_form(who, app.story.offers(who)[0])
    form = app.screen.dispatcher.form
    app.type(stray)
    assert not form.discard.isVisible()
    mouth.speak()
    assert (form.values()["words"], form.discard.isVisible()) == ("", True)
    mouth.transcribe(SAID)
    assert form.values()["words"] == SAID
    app.press(form.confirm)
    assert [text for _, text in mouth.told()].count(SAID) == 1


def test_clips_left_by_closing_are_written_down_at_the_next_opening(app, mouth, new_story):
    app.open(story := new_story("agent-down"))
    mouth.switch_on()
    mouth.speak()
    app.window.go_home()
    app.open(story)
    assert not mouth.voice.microphone_open and "Writing down 1" in mouth.strip.message.text()
    mouth.transcribe(SAID)
    assert mouth.told()[0][1] == SAID
    assert mouth.strip.isHidden() and not mouth.voice.model


def test_a_clip_that_the_story_never_learnt_of_is_written_down_too(app, mouth, new_story):
    app.open(story := new_story("agent-down"))
    mouth.switch_on()
    mouth.speak()
    mouth.transcribe("The first.")
    mouth.voice.start_talking()
    app.window.go_home()
    app.open(story)
    mouth.transcribe(SAID)
    assert [text for _, text in mouth.told()] == [f"The first. {SAID}"]


def test_a_last_clip_that_is_still_being_cut_at_switching_off_is_written_down(
    app, mouth, new_story
):
    app.open(new_story("agent-down"))
    mouth.switch_on()
    microphone = mouth.voice._microphone
    clip = Clip.new(microphone.listening)
    microphone.finished = lambda seconds=0: False
    app.press(mouth.strip.off)
    microphone.begin(clip)
    microphone.cut()
    del microphone.finished
    app.qtbot.waitUntil(lambda: bool(app.window.controller.service.dictation.awaited()))
    assert mouth.voice.model


def test_playback_and_the_talk_button_end_each_other(app, mouth, new_story):
    app.open(new_story("agent-down"))
    mouth.switch_on()
    talk, played = app.screen.voice, []
    mouth.voice.play = lambda clip: played.append((clip, bool(mouth.voice.speaking)))
    talk.talk()
    talk.play(["first", "second"])
    assert (played, talk.status.talking) == ([("first", False)], False)
    service = app.window.controller.service
    service.microphone.button.hold("a phone", service.dictation.to_journal(1))
    mouth.catch_up()
    assert (played, talk.playing) == ([("first", False)], False)


def test_the_table_can_discard_recordings_that_still_wait(app, mouth, new_story):
    app.open(new_story("agent-down"))
    mouth.switch_on()
    menu, discard = app.window.commands.room, app.window.commands.voice.discard
    menu.aboutToShow.emit()
    assert not discard.isVisible()
    mouth.speak()
    menu.aboutToShow.emit()
    discard.trigger()
    app.press(app.button("Discard them", app.dialog()))
    service = app.window.controller.service
    assert service.heard.recordings() == service.dictation.awaited() == []
    assert mouth.voice.unfinished() == []


def test_a_failure_is_told_in_the_strip_and_can_be_retried(app, mouth, new_story):
    app.open(new_story("agent-down"))
    mouth.switch_on()
    mouth.voice.model = None
    mouth.voice.post(events.RecogniserStopped("The recogniser stopped."))
    mouth.catch_up()
    assert (mouth.strip.message.text(), app.dialogs()) == ("The recogniser stopped.", [])
    app.press(mouth.strip.retry)
    assert mouth.voice.model
    mouth.voice.unplug()
    mouth.catch_up()
    assert "unplugged" in mouth.strip.message.text() and mouth.strip.on.isVisible()


def test_the_model_is_fetched_only_once_its_size_is_agreed_to(app, mouth, new_story, monkeypatch):
    have, tries, go_on = set(), [], threading.Event()

    def install(choice, progress, cancel):
        tries.append(choice)
        progress(40_000_000, 291_000_000, False)
        if len(tries) == 1:
            raise SpeechError("There is no network.")
        if len(tries) == 2 and cancel.wait(20):
            raise Cancelled("You cancelled it.")
        go_on.wait(20)
        have.add(choice)

    monkeypatch.setattr(models, "install", install)
    monkeypatch.setattr(models, "installed", lambda name: Path(name) if name in have else None)
    app.open(new_story("agent-down"))
    app.window.commands.voice.switch.trigger()
    dialog, wait = app.dialog(), app.qtbot.waitUntil
    wait(lambda: not dialog.picker.busy)
    agree, picker = app.button("Download 291 MB and listen", dialog), dialog.picker
    assert not tries
    app.press(agree)
    wait(lambda: picker.problem.text() == "There is no network.")
    app.press(agree)
    wait(lambda: picker.progress.text() == "40 of 291 MB")
    app.press(picker.cancel)
    wait(agree.isEnabled)
    assert not mouth.voices
    picker.box.setCurrentIndex(0)
    app.press(app.button("Download 152 MB and listen", dialog))
    go_on.set()
    wait(lambda: not app.dialogs())
    assert (mouth.voice.model, app.settings.now.speech_model) == (Path("tiny"), "tiny")


def test_settings_choose_the_microphone_and_language_and_show_a_test(
    app, mouth, new_story, monkeypatch
):
    monkeypatch.setattr(devices, "microphones", lambda: ["Table"])
    app.open(new_story("agent-down"))
    app.key(Key.Key_Comma, CONTROL)
    app.press(app.button("Microphone, language and speech model…", app.dialog()))
    dialog, sign = app.dialog(), app.window.controller.service.microphone
    app.qtbot.waitUntil(lambda: dialog.microphone.count() == 2)
    dialog.microphone.setCurrentIndex(1)
    dialog.picker.language.setCurrentText("French")
    app.press(dialog.test)
    app.qtbot.waitUntil(lambda: dialog.meter.value() == 10)
    assert sign.caption == "Microphone on"
    dialog.reject()
    app.dialog().reject()
    assert not sign.caption and not mouth.voice.microphone_open
    app.activate()
    mouth.switch_on()
    assert (mouth.voice._microphone.name, mouth.voice.start_talking().context.language) == (
        "Table",
        "fr",
    )
