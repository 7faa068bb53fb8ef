"""Whose words they are: the voice decides, the cue hints, and the rest is doubt."""

from pathlib import Path

import pytest

from coldopen.journal.scenes import passages
from coldopen.listening.passwords import LINES, _long_words
from coldopen.speech.clips import ClipStore
from coldopen.speech.speakers import SpeakerModels
from coldopen.speech.turns import SAME
from coldopen.speech.voiceprints import KeptVoices
from coldopen.storage.filesystem import data_folder
from tests.listening.fake_voice import print_of
from tests.listening.table import Table
from tests.listening.test_elements import elements
from tests.listening.test_listen import advance, at_the_images
from tests.service.stories import hangover_at

EVERYONE = range(4)


def passage(table, words):
    (found,) = (p for p in passages(table.story.journal(None).scenes()) if p.text == words)
    return found


def name(table, words, seat):
    table.service.editing.give_to(passage(table, words).entry, table.service.people[seat])


def test_known_voices_decide_whatever_the_order_or_the_cue(new_story):
    table, (first, _, third) = at_the_images(new_story)
    table.enrol(*EVERYONE)
    table.voice_of(third)
    table.start()
    table.voice.interrupt(table.story.players[0])
    table.stop(quiet=0.5)
    table.transcribe("Champagne.", "Really?")
    table.say("A key,", quiet=0.5, by=first)
    table.say("on a rail.", by=first)
    assert table.told() == [(third, "Champagne."), (0, "Really?"), (first, "A key, on a rail.")]


def test_a_silence_passes_nothing_on(new_story):
    table, order = at_the_images(new_story)
    table.say("One.", by=order[0])
    table.say("Two.", by=order[1])
    assert table.told() == [("?", "One."), ("?", "Two.")]
    assert passage(table, "Two.").likely[:3] == tuple(table.service.people[n] for n in order)


@pytest.mark.parametrize("has_a_model", [False, True])
def test_with_nobody_known_a_lone_teller_has_the_words_until_the_voice_changes(table, has_a_model):
    if has_a_model:
        table.enrol()
    for words, by in (("One.", 0), ("Two.", 0), ("Pizza?", 2), ("Three.", 0)):
        table.say(words, by=by)
    assert table.told() == [(0, "One."), (0, "Two."), ("?", "Pizza?"), ("?", "Three.")]


def test_with_no_model_at_all_only_the_first_passage_is_named(table):
    table.voice.sounds_like = lambda: (None, None)
    table.say("One,", quiet=0.5)
    table.say("two.")
    table.say("Three.")
    assert table.told() == [(0, "One, two."), ("?", "Three.")]


def test_a_stranger_and_a_voice_between_two_are_doubtful_and_the_cue_cannot_tip_it(table):
    table.enrol(*EVERYONE)
    table.say("Pizza!", by="the courier")
    table.say("Mumble.", by=print_of(*table.story.players[2:]))
    assert table.told() == [("?", "Pizza!"), ("?", "Mumble.")]
    assert set(passage(table, "Mumble.").likely[:2]) == set(table.service.people[2:])


@pytest.mark.parametrize("enrolled", [EVERYONE, (1, 2), (2,)])
def test_a_stranger_who_sounds_like_a_player_is_not_taken_for_them(table, enrolled):
    """Not even for what was said before that player had told anything."""
    table.enrol(*enrolled)
    known = table.story.players[1]
    alike = print_of(known, "a sister", "a cousin", "an aunt", "a niece")
    assert 0.44 < alike.likeness(print_of(known)) < 0.5
    table.say("Cued.", by=2)
    if 1 not in enrolled:
        table.say("First.", by=1)
        name(table, "First.", 1)
    for words, by in (("Not me.", alike), ("Me.", 1), ("Nor this.", alike), ("Me again.", 1)):
        table.say(words, by=by)
    assert [who for who, _ in table.told()[-4:]] == ["?", 1, "?", 1]


def test_two_unknown_voices_that_are_a_little_alike_are_not_named_or_learnt_as_one(table):
    table.enrol(0, 1)
    third = table.story.players[2]
    neighbour = print_of(third, *"abcde")
    assert SAME < neighbour.match(print_of(third)) < 0.5
    table.say("Told.", by=1)
    table.voice.sounds_like = lambda: (table.voice.talker, False)
    for words, by in (("Cruel,", print_of(third)), ("so cruel.", print_of(third))):
        table.say(words, quiet=0.5, by=by)
    table.say("Is that your car?", by=neighbour)
    name(table, "Cruel, so cruel.", 2)
    table.say("Pizza?", by=neighbour)
    assert table.told()[1:] == [
        (2, "Cruel, so cruel."),
        ("?", "Is that your car?"),
        ("?", "Pizza?"),
    ]


@pytest.mark.parametrize("learnt_by", ["password", "click"])
def test_words_that_passed_for_anothers_go_to_their_speaker_once_known(table, learnt_by):
    table.enrol(0, 1)
    sister = print_of(table.story.players[1], "a", "b", "c", "d", seconds=2)
    for words in ("One.", "Two."):
        table.say(words, by=sister)
    assert table.told() == [(1, "One."), (1, "Two.")]
    if learnt_by == "click":
        name(table, "Two.", 2)
    else:
        table.listener.enrolment.ask(table.service.people[2])
        table.listener.catch_up()
        table.say(table.service.microphone.password.line, by=sister._replace(seconds=6))
    assert table.told() == [(2, "One."), (2, "Two.")]


def test_a_name_that_someone_gave_is_not_taken_back(table):
    table.enrol(*EVERYONE)
    table.say("Hoarse.", by=print_of(table.story.players[1], "a cold", "a cough", "flu", seconds=1))
    name(table, "Hoarse.", 3)
    table.say("Me.", by=1)
    assert [who for who, _ in table.told()] == [3, 1]


def test_crosstalk_is_doubtful_stays_so_and_teaches_nothing(table):
    table.enrol(*EVERYONE)
    both = print_of(table.story.players[1], "a guest", "a radio")
    for words, voice in (("Both.", both), ("Again.", print_of("the courier"))):
        table.say(words, by=voice._replace(crosstalk=0.6))
    assert passage(table, "Both.").likely[0] == table.service.people[1]
    name(table, "Again.", 2)
    table.say("Pizza!", by="the courier")
    assert table.told() == [("?", "Both."), (2, "Again."), ("?", "Pizza!")]


def test_a_voice_like_none_that_is_known_is_offered_first_to_whoever_is_not(table):
    table.enrol(0, 1, 2)
    table.say("Crisps?", by=3)
    assert passage(table, "Crisps?").likely[0] == table.service.people[3]


@pytest.fixture
def asked(table):
    """The last player's password is showing, at a table that speaks French."""
    table.enrol(0, 1, 2).listener.language = "fr"
    table.listener.enrolment.ask(table.service.people[3])
    table.listener.catch_up()
    return table.service.microphone.password.line


@pytest.mark.parametrize("crashes", [False, True])
@pytest.mark.parametrize("in_english", ["Viktor crossed Prague", "I do.", "Only when he came"])
def test_what_is_told_while_a_password_is_awaited_is_heard_again_in_the_tables_language(
    table, asked, crash, crashes, in_english
):
    table.voice_of(1)
    clip = table.speak()
    if crashes:
        table = crash(table)
        table.listener.language = "fr"
    for language, words in (("en", in_english), ("fr", "Il neige.")):
        assert table.voice.transcribe(words).context.language == language
        table.listener.catch_up()
    assert (table.told(), ClipStore().has(clip.id)) == ([(1, "Il neige.")], True)
    assert crashes or table.service.microphone.password.missed


def test_a_password_waits_as_long_as_it_takes_and_leaves_nothing(table, asked):
    table.now += 600
    table.listener.catch_up()
    table.say(asked, by=3)
    assert table.listener.enrolment.players[3].enrolled
    assert table.told() == ClipStore().ids(table.story.uuid) == []


@pytest.mark.parametrize("how", ["skip", "move", "accepted"])
def test_a_password_that_goes_in_mid_sentence_stays_out_of_the_journal(table, asked, how):
    table.voice_of(3)
    if how == "accepted":
        table.speak()
    clip = table.start()
    if how == "accepted":
        table.transcribe(asked[:50])
    table.listener.enrolment.ask() if how == "skip" else advance(table) if how == "move" else None
    table.listener.catch_up()
    assert (table.service.microphone.password, table.voice.speaking) == (None, clip)
    table.stop()
    table.transcribe(asked[50:])
    table.say("Told.", by=1)
    assert table.told() == [(1, "Told.")]


def test_a_teller_who_skipped_the_password_has_what_is_nobody_elses(table):
    table.enrol(1, 2)
    table.say("Mine.", by=0)
    table.say("Not his.", by=2)
    assert table.told() == [(0, "Mine."), (2, "Not his.")]


def test_a_correction_teaches_an_accent_and_looks_again(table):
    table.enrol(*EVERYONE)
    for words, by in (("Da.", "a Russian"), ("Pizza!", "the courier"), ("Nyet.", "a Russian")):
        table.say(words, by=by)
    name(table, "Da.", 2)
    table.say("Spasibo.", by="a Russian")
    table.say("Myself again.", by=2)
    assert [who for who, _ in table.told()] == [2, "?", 2, 2, 2]


@pytest.mark.parametrize("how", ["strike", "delete"])
def test_a_passage_that_is_withdrawn_takes_its_lesson_with_it(table, how):
    table.enrol(*EVERYONE)
    clip = table.say("Da.", by="a Russian")
    name(table, "Da.", 2)
    told = passage(table, "Da.")
    if how == "strike":
        table.service.strike(told.text_id)
    else:
        table.service.editing.delete(told.entry)
    table.say("Nyet.", by="a Russian")
    assert table.told()[-1] == ("?", "Nyet.")
    assert clip.id not in table.listener._naming._prints


def test_words_on_a_held_key_are_the_holders_in_any_voice(table):
    table.enrol(*EVERYONE).voice_of(3)
    table.dictate(table.service.dictation.to_journal(1))
    table.transcribe("Held.")
    assert table.told() == [(1, "Held.")]


@pytest.fixture
def buying(new_story):
    story, who = hangover_at(new_story, "buy:detail")
    table = Table(story).enrol(*EVERYONE)
    return table, who, (who + 1) % len(story.players)


def test_a_move_makes_a_doubtful_line_its_tellers(buying):
    table, who, _ = buying
    table.say("A parrot.", by="a pirate")
    table.press(who, "buy:detail")
    table.say("Arr.", by="a pirate")
    assert (elements(table)[-1], table.told()[-2:]) == (
        "A parrot.",
        [(who, "A parrot."), (who, "Arr.")],
    )


def test_a_move_in_a_passages_second_breath_takes_the_whole(buying):
    table, who, _ = buying
    table.say("A parrot,", quiet=0.5, by=who)
    table.start()
    table.press(who, "buy:detail")
    table.stop()
    table.transcribe("in a hat.")
    assert (elements(table)[-1], table.told()[-1]) == (
        "A parrot, in a hat.",
        (who, "A parrot, in a hat."),
    )


def test_a_move_made_over_someone_elses_chatter_gets_its_tellers_line(buying):
    table, who, other = buying
    table.say("A parrot.", by=who)
    table.voice_of(other)
    table.start()
    table.press(who, "buy:detail")
    table.stop()
    table.transcribe("Ha!")
    assert elements(table)[-1] == "A parrot."
    assert sorted(table.told()[-2:]) == sorted([(who, "A parrot."), (other, "Ha!")])


def test_a_move_made_before_the_change_of_voice_was_found_gets_its_tellers_words(buying):
    table, who, other = buying
    table.voice_of(other)
    table.start()
    table.press(who, "buy:detail")
    table.voice.interrupt(table.story.players[who])
    table.stop()
    table.transcribe("Go on.", "A parrot.")
    assert (elements(table)[-1], table.told()[-2:]) == (
        "A parrot.",
        [(other, "Go on."), (who, "A parrot.")],
    )


def test_a_change_of_voice_that_a_move_brings_to_light_stays_before_that_move(new_story):
    table, (first, second, _) = at_the_images(new_story)
    table.enrol(*EVERYONE).voice_of(first)
    table.start()
    microphone = table.voice._microphone

    def listen(context):
        del microphone.listen
        table.voice.interrupt(table.story.players[second])
        microphone.listen(context)

    microphone.listen = listen
    table.service.play(0, f"follow:{first}")
    table.listener.catch_up()
    table.transcribe("A key.", "A watch.")
    rows = [table.story.entries.get(passage(table, w).entry) for w in ("A key.", "A watch.")]
    assert (table.told(), rows[1].step) == ([(first, "A key."), (second, "A watch.")], rows[0].step)


def test_a_latecomer_is_asked_for_a_password_once(table):
    table.enrol(*EVERYONE)
    table.service.play(None, "join", {"name": "Zofia"})
    assert table.service.microphone.password.name == "Zofia"
    advance(table)
    assert table.service.microphone.password is None


def test_passwords_that_switching_off_cut_short_are_asked_for_again(table):
    sign = table.service.microphone
    table.listener.use_speakers(SpeakerModels(prints=Path(__file__)))
    table.say(sign.password.line, by=0)
    table.listener.enrolment.passwords.skip()
    table.listener.switch("off")
    assert not sign.password
    table.listener.switch("listen")
    assert sign.password.name == table.story.players[2]


def test_a_clip_that_ends_as_the_story_closes_keeps_its_speaker(table, crash):
    table.enrol(*EVERYONE).voice_of(2)
    table.start()
    table.listener.close()
    table = crash(table)
    table.transcribe("Goodnight.")
    assert table.told() == [(2, "Goodnight.")]


def test_chatter_is_no_password_and_one_can_be_read_in_parts(table):
    enrolment, sign = table.listener.enrolment, table.service.microphone
    enrolment.use_model("a model")
    table.voice.speaker_models = table.voice.speaker_models._replace(prints="a model")
    enrolment.ask_newcomers()
    table.listener.catch_up()
    first, chatter = sign.password, "What am I meant to do at midnight?"
    table.say(chatter, by=3)
    table.transcribe(chatter)
    assert sign.password == first._replace(missed=True)
    table.say("The herring flies at midnight,", by=print_of(first.name, seconds=1.5))
    assert sign.password == first
    table.say("when the baker forgot his umbrella")
    second = sign.password
    assert (second.name, second.cleared) == (table.story.players[1], first.name)
    table.say("his yellow umbrella")
    assert sign.password == second
    advance(table)
    assert (sign.password, table.told()) == (None, [("?", chatter)])
    assert [player.known for player in enrolment.players] == [True, False, False, False]


def test_no_two_passwords_could_be_taken_for_each_other():
    words = [_long_words(line) for line in LINES]
    assert all(len(one & other) < 2 for n, one in enumerate(words) for other in words[:n])


def test_a_voice_is_kept_only_if_its_player_agrees_and_until_it_is_forgotten(table, crash):
    table.enrol(*EVERYONE)
    assert not (data_folder() / "voiceprints").exists()
    table.listener.enrolment.keep(table.listener.enrolment.players[2])
    table = crash(table)
    table.listener.switch("listen")
    table.enrol()
    table.say("Back again.", by=2)
    table.say("And me.", by=3)
    kept = table.listener.enrolment.players[2]
    table.listener.enrolment.forget(kept)
    table.say("Forgotten.", by=2)
    assert [who for who, _ in table.told()] == [2, "?", "?"]
    assert list((data_folder() / "voiceprints").iterdir()) == []


def test_a_kept_voice_is_no_use_to_another_model_and_a_damaged_one_is_none():
    kept = KeptVoices()
    kept.keep("Inès", "one", print_of("Inès"))
    assert kept.get("INÈS", "one").likeness(print_of("Inès")) == pytest.approx(1)
    assert (kept.get("Inès", "another"), kept.names()) == (None, ["Inès"])
    (file,) = (data_folder() / "voiceprints").iterdir()
    file.write_text("[")
    assert (kept.get("Inès", "one"), kept.names()) == (None, [])
    kept.forget()
    assert not file.exists()
