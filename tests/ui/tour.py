"""Walks that stop at every screen, form and dialog, for checks that must hold on them all.

Each yields a name for the place, and the window that shows it.
"""

from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.demo import BOT_NAMES
from coldopen.games import GAMES
from coldopen.storage.folders import stories_folder
from coldopen_ui.screens.pause import StrikeDialog
from coldopen_ui.voice.settings_dialog import VoiceSettings
from coldopen_ui.widgets.dialogs import ask
from tests.contract.games import knowledge
from tests.games.dtyb.mission import campaign_in
from tests.ui.driver import Key

_MORE = [("agent-down", -1), ("hangover", -1), ("agent-down", 3), ("hangover", 4)]
STORIES = [("dtyb", -1), *(pytest.param(*story, marks=pytest.mark.thorough) for story in _MORE)]
"""A game, and which of its sets of house rules: the last two have real cards."""


def _dialog(app, name, opener):
    opener()
    dialog = app.dialog()
    yield name, dialog
    dialog.reject()
    app.activate()


def before_play(app):
    window, commands = app.window, app.window.commands
    yield "start", window
    yield from _dialog(app, "settings", commands._settings)
    yield from _dialog(app, "voice settings", VoiceSettings(window, app.settings, None).open)
    yield from _dialog(app, "keys", commands._keys)
    yield from _dialog(app, "poker hands", commands._crib)
    yield from _dialog(app, "about", commands._about)
    six = dict.fromkeys(BOT_NAMES[:6], print)
    yield from _dialog(app, "a question", lambda: ask(window, "Who does this?", "Spend it", six))
    for game in GAMES:
        app.press(window.start.play_buttons[game])
        yield f"setup of {game}", window
        window.setup.names[-1].setText("Last")
        window.setup.unfold.click()
        yield f"full setup of {game}", window
        window.setup.names[-1].clear()
        yield from _dialog(app, f"rules of {game}", commands.rules.trigger)
        window.go_home()
    window.open_workshop()
    yield "workshop", window
    for number in (0, -1):
        buttons = window.workshop.findChildren(type(window.start.workshop))
        [b for b in buttons if b.isVisible() and b.text() == "Edit a copy"][number].click()
        yield f"workshop board {number}", window
        app.key(Key.Key_Escape)
    campaign_in(stories_folder(), 2, objectives=1)
    window.go_home()
    app.qtbot.waitUntil(lambda: not window.start.story_list.catalogue.reading, timeout=30_000)
    yield "a campaign’s cover", window
    app.press(app.button("Open the campaign"))
    app.qtbot.waitUntil(lambda: not window.campaign.reading, timeout=30_000)
    yield "a campaign’s page", window


def beside_play(app, story, mouth):
    """The story is the Hangover, at its start."""
    window, commands = app.window, app.window.commands
    app.open(story)
    app.tell("We wake in a bath, in a hotel that none of us has ever seen.")
    app.play_out(Random(1), 3)
    play = app.screen
    yield from _dialog(app, "journal", play.edit_journal)
    yield from _dialog(app, "who’s who", play.show_whos_who)
    yield from _dialog(app, "rewind", commands.rewind.trigger)
    yield from _dialog(app, "export", window.export)
    yield from _dialog(app, "phones off", window.phones().show_dialog)
    window.phones().start("127.0.0.1:0")
    yield from _dialog(app, "phones on", window.phones().show_dialog)
    window.phones().switch_off()
    yield from _dialog(app, "voice consent", commands.voice.switch_on)
    play.dispatcher.close_form()
    play.voice.switch("hold")
    play.voice.talk()
    mouth.catch_up()
    play.voice.let_go()
    mouth.catch_up()
    mouth.transcribe("There is a tiger in the bathroom.")
    yield "voice on", window
    play.journal.enter()
    yield "a passage chosen", window
    play.journal.leave()
    yield from _dialog(app, "voices", commands.voice.voices.trigger)
    play.voice.switch("off")
    commands.pause.trigger()
    yield "pause", window
    yield from _dialog(app, "strike", StrikeDialog(play, play.controller, play.voice).open)
    play.pause.go_on.click()
    window.replay_open_story()
    yield "replay", window
    window.go_home()
    yield "library", window


def in_play(app, new_story, game, options, steps=None):
    """Each kind of step, form and curtain that one story meets, once."""
    options = knowledge(game).OPTIONS[options]
    app.open(new_story(game, GAMES[game].usual_players, options=options))
    play, story, rng, met = app.screen, app.story, Random(1), set()
    for seat in (seat for seat in story.state.seats if story.view(None).seats[seat].board):
        play.dispatcher.open_board(seat)
        play.dispatcher.curtain._open()
        yield f"{game} board", app.window
        play.dispatcher.curtain.desk.mine.setChecked(True)
        play.dispatcher.curtain.lift()
        yield f"{game} pinned notes", app.window
        play.pinned.unpin.click()
    while story.step != steps:
        if (kind := story.view(None).step) not in met:
            met.add(kind)
            yield f"{game} at {kind}", app.window
            if play.peek_button.seat is not None:
                play.peek.begin(play.peek_button.seat)
                yield f"{game} peek at {kind}", app.window
                play.peek.end()
        for who, offer in play.controller.offers():
            name = offer.id.partition(":")[0]
            if ("offer", name) not in met and not offer.blocked and (offer.inputs or offer.secret):
                met.add(("offer", name))
                for place in _opened(play, who, offer):
                    yield f"{game} {place} {name}", app.window
        if not (move := sensible_move(story, [*story.state.seats, None], rng)):
            return
        play.controller.service.play(move.seat, move.offer_id, move.values)


def _opened(play, who, offer):
    dispatcher, curtain = play.dispatcher, play.dispatcher.curtain
    if not offer.secret:
        dispatcher.open_form(who, offer)
        yield "form"
        dispatcher.close_form()
        return
    dispatcher.choose(who, offer)
    yield "hand-over"
    curtain._open()
    curtain._go_behind(offer if offer.inputs else None)
    yield "curtain"
    curtain.lift()
