"""Hands free: when it listens, to whom, and where the words go."""

from pathlib import Path
from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.errors import IllegalMove, SaveFailed
from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.listening.deliveries import UNCLEAR
from coldopen.service import Destination, StoryService
from coldopen.speech import events
from coldopen.speech.clips import Clip, ClipStore, Context
from coldopen.speech.sound import Speech
from coldopen.storage.disk import Disk
from tests.listening.table import Table
from tests.service.stories import add_to_plan, offer_of, play_until


def advance(table):
    move = sensible_move(table.story, [*table.service.seats, None], Random(1))
    table.service.play(move.seat, move.offer_id, move.values)


def at_the_images(new_story, **more):
    story = new_story("agent-down", **more)
    play_until(story, "follow:1")
    return Table(story), [story.view(None).speaker, *story.view(None).next_speakers]


def test_it_is_off_until_switched_on_and_after_every_opening(table, crash):
    assert table.service.microphone.caption == f"Listening to {table.story.players[0]}"
    table = crash(table)
    assert not table.voice.microphone_open
    assert (table.service.microphone.caption, table.service.microphone.button) == ("", None)
    table.listener.switch("hold")
    assert table.service.microphone.caption == "Microphone on"
    assert not table.say("Chatter.")


def test_late_words_go_to_the_speaker_and_scene_that_they_were_spoken_in(table):
    scene = table.story.entries.open_scene()
    table.speak()
    table.service.narrate(2, "Typed afterwards.")
    assert table.told() == [(2, "Typed afterwards.")]
    while table.story.entries.open_scene() == scene:
        advance(table)
    table.transcribe("I am shot on a bridge.")
    first = table.story.journal(None).scenes()[0]
    assert [(p.text, p.unchecked) for p in passages([first])] == [
        ("I am shot on a bridge.", True),
        ("Typed afterwards.", False),
    ]
    assert table.told()[0][0] == 0


def test_words_spoken_before_a_rewind_or_an_undo_share_their_scenes_fate(new_story):
    table, order = at_the_images(new_story)
    table.press(0, f"follow:{order[0]}")
    table.speak()
    table.service.undo()
    table.transcribe("In the same memory.")
    table.service.redo()
    assert table.told()[-1] == ("?", "In the same memory.")
    table.speak()
    table.service.rewind(0)
    assert table.set_aside() == ["In the same memory."]
    table.transcribe("Too late.")
    assert (table.told(), table.set_aside()) == ([], ["In the same memory.", "Too late."])


def test_a_breath_continues_a_passage_and_a_silence_begins_another(table):
    table.speak(quiet=0.5)
    table.speak()
    table.speak()
    table.transcribe("A hotel key,")
    assert table.told() == [(0, "A hotel key, …")]
    table.transcribe("on a wet rail.", "A broken watch.")
    assert table.told() == [(0, "A hotel key, on a wet rail."), (0, "A broken watch.")]
    assert len(table.service.heard.unchecked()[0].clips) == 2


def test_a_cough_writes_nothing_and_is_not_taken_for_the_tellers_voice(table):
    table.say("", by="a cough")
    assert table.told() == table.set_aside() == table.service.heard.recordings() == []
    table.say("Mine.", by=0)
    assert table.told() == [(0, "Mine.")]


def test_a_rename_does_not_cut_a_sentence(table):
    clip = table.start()
    table.service.play(None, "rename", {"seat": "1", "name": "Zofia"})
    assert table.voice.speaking == clip
    table.stop()
    assert "Zofia" in table.start().context.names


def test_the_speaker_can_be_changed_in_mid_talk(table):
    table.start()
    table.listener.choose_speaker(2)
    table.listener.catch_up()
    table.speak()
    table.transcribe("One.", "Two.")
    assert table.told() == [(0, "One."), (2, "Two.")]


def test_bots_are_passed_over_and_nothing_is_heard_in_their_turn(new_story):
    table = Table(new_story("agent-down", bots=(0, 1, 3)))
    assert not table.say("Chatter.")
    table, _ = at_the_images(new_story, bots=(0, 1, 3))
    table.say("Mine.")
    assert table.told() == [(2, "Mine.")]


def test_nothing_is_heard_while_it_is_hushed(table):
    table.start()
    table.listener.hush(True)
    assert not table.voice.speaking
    assert not table.start()
    table.listener.hush(False)
    assert table.start()


@pytest.mark.parametrize("game", GAMES)
def test_each_game_listens_to_its_telling_and_never_to_its_cards(new_story, thorough, game):
    short = {"holiday_rounds": 2, "blackout_rounds": 3} if game == "hangover" else {}
    story, rng, heard, unheard = new_story(game, 3, options=short), Random(1), set(), set()
    while not story.finished and (thorough or story.step < 70):
        if story.rules.asks_for_telling(story.state):
            helper = getattr(story.state.stage, "asked_how", None) is not None
            heard.add("a helper says how" if helper else story.state.step)
            assert story.view(None).speaker is not None
        else:
            unheard.add(story.state.step)
            offers = [o for who in (0, 1, 2) for o in story.offers(who) if o.kind == "advance"]
            assert not any(getattr(w, "passage", False) for o in offers for w in o.inputs)
        move = sensible_move(story, [0, 1, 2, None], rng)
        story.play(move.seat, move.offer_id, move.values)
    assert not (story.finished and story.rules.asks_for_telling(story.state))
    assert len(heard) >= 4
    cards = {"betting", "flood", "dealing", "showdown", "blackjack", "widow", "discard"}
    assert not heard & cards
    assert unheard & {*cards, "effect"}


def test_only_public_names_reach_the_recogniser(new_story):
    story = new_story("dtyb", ["Inès", "Tom"])
    story.play(1, "enlist", {"name": "Natasha Orlova"})
    add_to_plan(StoryService(story), "Herr Zwiebel", "henchmen")
    table = Table(story)
    assert table.say("Sit down.").context.names[:4] == ("Inès", "Tom", "Control", "Natasha Orlova")
    table.listener.hold(table, table.field(0, "orders", "goal"))
    assert "Zwiebel" not in repr(table.voice.unfinished())


def held(table):
    return [each.words for each in table.listener.unwritten]


def test_the_pause_holds_what_has_not_been_written_and_going_on_stays_deaf(table):
    table.say("Written,", quiet=0)
    table.speak()
    table.start()
    table.service.pause()
    assert (table.voice.microphone_open, table.service.microphone.caption) == (False, "")
    with pytest.raises(IllegalMove):
        table.listener.switch("listen")
    assert held(table) == ["…", "Written, …"]
    table.transcribe("and late.", "Cut off in")
    assert held(table) == ["Cut off in", "Written, and late."]
    assert [each.speaker for each in table.listener.unwritten] == [table.story.players[0]] * 2
    assert table.told() == [(0, "Written, …")]
    table.service.pause(False)
    assert not table.say("Chatter.")
    assert "pause" in table.listener.message
    assert table.told() == [(0, "Written, and late."), (0, "Cut off in")]
    assert held(table) == table.service.dictation.awaited() == []


@pytest.mark.parametrize("recognised", [False, True])
def test_held_words_that_are_struck_never_reach_the_disk(table, recognised):
    kept = table.speak()
    table.start()
    table.service.pause()
    table.transcribe("Harmless.", *["Something awful."] * recognised)
    table.service.strike(table.listener.unwritten[0].text)
    assert held(table) == ["Harmless."]
    table.service.pause(False)
    assert table.told() == [(0, "Harmless."), (0, "[struck]")]
    assert (table.voice.unfinished(), ClipStore().ids(table.story.uuid)) == ([], [kept.id])
    files = filter(Path.is_file, table.story.path.parent.rglob("*"))
    assert not any(b"awful" in file.read_bytes() for file in files)


def test_the_pause_offers_no_noise(table):
    table.speak()
    table.service.pause()
    table.transcribe("")
    assert held(table) == []
    table.service.pause(False)
    assert table.told() == table.service.dictation.awaited() == []


def test_discarding_the_recordings_takes_those_that_wait_and_listening_goes_on(table):
    table.say("Written.")
    table.speak()
    table.start()
    table.listener.discard_recordings()
    table.stop()
    assert ClipStore().ids(table.story.uuid) == table.service.dictation.awaited() == []
    table.say("Afterwards.")
    assert table.told() == [(0, "Written."), (0, "Afterwards.")]


def test_a_strike_takes_the_rest_of_its_passage_too(table):
    table.say("Something awful,", quiet=0)
    table.speak()
    table.service.strike(table.service.heard.unchecked()[0].text_id)
    assert table.voice.unfinished() == ClipStore().ids(table.story.uuid) == []
    assert table.told() == [(0, "[struck]")]


def test_after_a_crash_waiting_clips_find_their_places_once(table, crash, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ClipStore, "mark_delivered", lambda *_: None)
        table.say("Written just before.")
    table.speak()
    advance(table)
    table.start()  # never said to its end
    table = crash(table)
    assert len(table.voice.unfinished()) == 1
    table.transcribe("Recovered.")
    assert table.told() == [(0, "Written just before."), (0, "Recovered.")]
    assert table.service.dictation.awaited() == table.set_aside() == []


def test_a_clip_from_after_the_backup_that_was_restored_goes_to_the_table(table, crash):
    later = Destination(speaker=9999, scene="500.0").model_dump(mode="json")
    table.voice.store.save(Clip.new(Context(table.story.uuid, later)), Speech(bytes(1024), "1"))
    table = crash(table)
    table.transcribe("Said by a newcomer.")
    table = crash(table)
    (passage,) = table.service.heard.unchecked()
    assert (passage.person, passage.text) == (None, "Said by a newcomer.")


def test_after_a_crash_the_pause_still_holds_its_words(table, crash):
    table.speak()
    table.service.pause()
    table.transcribe("Held.")
    table = crash(table)
    table.transcribe("Held.")
    assert (held(table), table.told()) == (["Held."], [])
    table.service.pause(False)
    assert table.told() == [(0, "Held.")]


def test_closing_keeps_a_half_spoken_clip_for_the_next_opening(table, crash):
    table.start()
    table.listener.close()
    assert (table.voice.microphone_open, table.service.microphone.caption) == (False, "")
    table = crash(table)
    table.transcribe("Half a")
    assert table.told() == [(0, "Half a")]


@pytest.mark.parametrize("before_the_first_sound", [True, False])
def test_words_wait_while_the_story_cannot_be_saved(table, monkeypatch, before_the_first_sound):
    def full(*_):
        raise SaveFailed("The disk is full.")

    if not before_the_first_sound:
        table.speak()
    with monkeypatch.context() as patch:
        patch.setattr(Disk, "commit", full)
        if before_the_first_sound:
            table.speak()
        table.transcribe("Patient words.")
        assert (table.service.save_problem, table.told()) == ("The disk is full.", [])
    advance(table)
    assert table.told() == [(0, "Patient words.")]


def test_failures_are_told_and_play_goes_on(table):
    clip = table.speak()
    table.voice.post(events.Unheard(clip, "One recording could not be turned into text."))
    table.voice.post(events.RecogniserStopped("It died."))
    table.start()
    assert (table.listener.stalled, table.listener.message) == (True, "It died.")
    table.voice.unplug()
    table.listener.catch_up()
    assert (table.listener.mode, table.service.microphone.caption) == ("off", "")
    assert "unplugged" in table.listener.message
    table.transcribe("Cut short")
    assert table.told() == [(0, UNCLEAR), (0, "Cut short")]
    assert clip.id in table.service.heard.recordings()
    assert any(offer_of(table.story, 0, offer.id) for offer in table.story.offers(0))


def test_a_warning_goes_with_its_cause_and_takes_no_other_with_it(table):
    def after(event):
        table.voice.post(event)
        table.listener.catch_up()
        return table.listener.message

    assert after(events.Problem("No sound.")) == "No sound."
    assert after(events.ProblemGone("No sound.")) == ""
    assert after(events.Problem("The disk is full.")) == "The disk is full."
    assert after(events.ProblemGone("No sound.")) == "The disk is full."
