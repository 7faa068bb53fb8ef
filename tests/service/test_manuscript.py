"""Rearranging, splitting, replacing and correcting: each can be undone, and none is a move."""

import shutil
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.errors import ColdOpenError, InvalidInput
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.journal.scenes import passages
from coldopen.listening.names import public_names
from coldopen.service import StoryService
from coldopen.service.editing import Seen
from coldopen.service.manuscript import BLURB_KEY, Manuscript
from coldopen.storage import struck
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen.words.search import matches
from coldopen.words.spelling import respellings
from tests.export.readers import export
from tests.service.hands import edit_entry, press, write
from tests.service.ledger import markers
from tests.service.stories import hangover_at, journal_text, told
from tests.service.test_editing import said, slips
from tests.service.test_heard import hear
from tests.storage.faults import files_in


@pytest.fixture
def service(new_story):
    return StoryService(new_story("agent-down", ["Ann", "Okafor", "Cy"]))


def scenes(service, last=None):
    return service.story.journal(None).scenes(last)


def shown(service):
    return passages(scenes(service))


def layout(service, last=None):
    return [[p.text for p in passages([scene])] for scene in scenes(service, last)]


def test_passages_go_where_a_list_would_put_them_and_come_back(service, restart):
    rng, words = Random(1), count()
    for move in ((0, "fall"), (1, "deal"), None):
        for _ in range(3):
            service.narrate(0, str(next(words)))
        move and service.play(*move)
    model, step = layout(service), service.story.step
    history = [layout(service)]
    for _ in range(30):
        chosen = sorted(rng.sample(shown(service), rng.randint(1, 3)), key=shown(service).index)
        to = rng.choice([0, *range(len(model))])
        model = [[one for one in scene if one not in [p.text for p in chosen]] for scene in model]
        at = rng.randint(0, len(model[to]))
        after = next((p.place for p in shown(service) if [p.text] == model[to][:at][-1:]), None)
        model[to][at:at] = [p.text for p in chosen]
        service.editing.move([p.entry for p in chosen], scenes(service)[to].id, after)
        assert (layout(service), layout(service, 1)) == (model, model[-1:])
        history.append(layout(service))
    while service.editing.edits.done[None]:
        service.editing.undo()
    assert layout(service) == history[0]
    while service.editing.edits.undone[None]:
        service.editing.undo(redo=True)
    service = restart(service)
    assert (layout(service), service.story.step) == (model, step)


def test_a_moved_passage_outlasts_an_undo_of_either_scene(service):
    service.narrate(0, "Early.")
    service.play(0, "fall")
    service.narrate(0, "Late.")
    (early, late), (first, second) = shown(service), scenes(service)
    service.editing.move([early.entry], second.id, None)
    service.editing.move([late.entry], first.id, None)
    service.undo()
    assert layout(service) == [["Late.", "Early."]]


def test_a_moved_element_keeps_its_label_its_place_on_the_table_and_its_step(new_story):
    story, who = hangover_at(new_story, "buy:detail")
    service = StoryService(story)
    press(service, who, "buy:detail", {"words": "A wig."})
    service.editing.move([shown(service)[-1].entry], scenes(service)[0].id, None)
    first = scenes(service)[0].items[0]
    assert (first.text, first.label, slips(service)[-1]) == ("A wig.", "Detail", "A wig.")
    for order in ("story", "play"):
        assert "A wig." in str(gather(story, Choices(order=order)).scenes[:2])
    service.undo()
    assert "A wig." not in journal_text(story)


def test_every_edit_is_undone_and_redone(service):
    for words in ("One cat. Two cats.", "Three.", "Four."):
        service.narrate(0, words)
    editing, scene = service.editing, scenes(service)[0].id
    contents = service.manuscript.read()
    edits = [
        lambda: editing.split(shown(service)[0].entry, 8),
        lambda: editing.join(*map(Seen.of, shown(service)[1:])),
        lambda: editing.give_to(shown(service)[0].entry, service.people[2]),
        lambda: write(service, shown(service)[0].key, "One black cat."),
        lambda: service.manuscript.replace("CAT", "dog", exact=False),
        lambda: write(service, f"title/{scene}", "The  bridge"),
        lambda: write(service, BLURB_KEY, "A spy falls."),
        lambda: write(service, contents.title_key, "Falling"),
        lambda: write(service, contents.answers[0].key, "Anne"),
        lambda: write(service, f"scene/{scene}", "An afterthought."),
        lambda: editing.delete(*(p.entry for p in shown(service)[:2])),
        lambda: editing.restore(service.manuscript.read().aside[0].entry),
    ]

    def state():
        journal = service.story.journal(None)
        now = service.manuscript.read()
        earlier = [journal.other_wordings(p.text_id) for p in shown(service)]
        return now.aside, now.words(), shown(service), earlier

    states = [state()]
    for edit in edits:
        edit()
        assert state() != states[-1]
        states.append(state())
    assert told(service.story) == [("Cy", "One black dog."), ("", "An afterthought.")]
    assert states[-1][0][0].text == "Two dogs. Three. Four."
    assert (service.story.title, service.story.blurb) == ("Falling", "A spy falls.")
    for before in states[-2::-1]:
        editing.undo()
        assert state() == before
    for after in states[1:]:
        editing.undo(redo=True)
        assert state() == after
    assert service.story.step == 0
    editing.undo()
    write(service, BLURB_KEY, "A spy rises.")
    with pytest.raises(InvalidInput, match="no edit to redo"):
        editing.undo(redo=True)


def test_an_undo_overwrites_nobodys_work_and_brings_back_nothing_struck(service):
    ann = service.people[0]
    service.narrate(0, "One. Two.")
    service.editing.split(shown(service)[0].entry, 4)
    service.manuscript.type(key := shown(service)[1].key, "Two, mended.")
    service.manuscript.save(key, ann)
    with pytest.raises(InvalidInput, match="changed again"):
        service.editing.undo()
    assert said(service) == ["One.", "Two, mended."]
    service.strike(shown(service)[1].text_id)
    with pytest.raises(InvalidInput, match="no edit"):
        service.editing.undo(ann)


@pytest.mark.parametrize("how", ["split", "join", "delete"])
def test_an_undo_keeps_the_mend_that_was_under_way(service, how):
    for words in ("One.", "Two."):
        service.narrate(0, words)
    last = shown(service)[-1]
    service.manuscript.type(last.key, "Two. And a half.")
    values = {"split": (last.entry, 4), "join": [Seen.of(last)], "delete": [last.entry]}
    getattr(service.editing, how)(*values[how])
    service.editing.undo()
    assert said(service) == ["One.", "Two. And a half."]


def test_a_secret_that_was_disclosed_is_never_split_or_joined(service):
    service.narrate(0, "In the open.")
    story = service.story
    secret = story.texts.add("Was hidden. Is shown.", (0,))
    entry = story.entries.add(service.people[0], secret)
    story.state.disclosed = [secret]
    seen = Seen.of(shown(service)[-1])
    for job in (lambda: service.editing.split(entry, 11), lambda: service.editing.join(seen)):
        with pytest.raises(InvalidInput, match="began as a secret"):
            job()


def scramble(service, rng, copies, folder):
    """Split, join and undo at random, leaving copies behind."""
    for _ in range(8):
        editing, told = service.editing, shown(service)
        passage, how = rng.choice(told), rng.choice(["split", "split", "join", "undo"])
        if how == "split" and " " in passage.text:
            editing.split(passage.entry, rng.choice(matches(passage.text, " "))[0])
        elif how == "join" and len(told) > 1:
            editing.join(*map(Seen.of, rng.sample(told, 2)))
        elif editing.edits.done[None]:
            editing.undo()
        if rng.random() < 0.3:
            copies.append(shutil.copy(service.story.path, folder / f"copy {len(copies)}.coldopen"))


@pytest.mark.parametrize("away", [False, True], ids=["beside it", "on another computer"])
def test_a_strike_takes_its_words_from_every_copy_and_no_others_from_this(
    new_story, tmp_path, thorough, away
):
    for seed in range(40 if thorough else 3):
        rng, story, copies = Random(seed), new_story("agent-down"), []
        words = iter(f"Qz{away:d}{seed:02}{n:02}z" for n in range(99))
        for _ in range(3):
            story.narrate(0, " ".join(next(words) for _ in range(4)))
        (folder := tmp_path / f"stick {seed}" if away else story.path.parent).mkdir(exist_ok=True)
        copies.append(shutil.copy(story.path, folder / f"first {seed}.coldopen"))
        scramble(StoryService(story), rng, copies, folder)
        story.close()
        with Story.open(rng.choice(copies)) as other:  # it goes its own way
            scramble(StoryService(other), rng, copies, folder)
        with Story.open(rng.choice([story.path, *copies])) as story:
            before = said(service := StoryService(story))
            passage = rng.choice(shown(service))
            service.strike(passage.text_id)
        if away:  # all that it knows is what travels with the story
            (struck.data_folder() / "struck.txt").unlink()
            struck._known.clear()
        for path in [story.path, *copies] * 2:  # what the copies pass back must be no more
            Story.open(path).close()
        with Record.read(story.path) as record:
            after = [text for _, text in told(record)]
        assert after == ["[struck]" if text == passage.text else text for text in before], seed
        left = markers(str(list(files_in(folder).values())))
        assert not left & markers(passage.text), seed


@pytest.fixture
def enlisted(new_story):
    service = StoryService(new_story("dtyb", ["Ann", "Bo"]))
    press(service, 1, "enlist", {"name": "Kit Okaford", "cover": "Piano tunner"})
    service.narrate(0, "Okaford’s piano is in Okafordshire.")
    return service


def answer(service, words):
    return next(one for one in service.manuscript.read().answers if one.text == words).key


def test_a_correction_leaves_no_trace(enlisted):
    service, step = enlisted, enlisted.story.step
    write(service, answer(service, "Piano tunner"), "Piano tuner")
    write(service, answer(service, "Bo"), "Beau")
    write(service, answer(service, "Kit Okaford"), "Kit Okafor")
    assert str(service.manuscript.offer) == "Write “Okafor” for “Okaford” in 1 other place?"
    service.manuscript.accept_offer()
    assert said(service) == ["Okafor’s piano is in Okafordshire."]
    for suffix in (".json", ".md"):
        book = export(service.story, suffix).decode().replace("Okafordshire", "")
        assert all(right in book for right in ("Kit Okafor", "Piano tuner", "Beau"))
        assert not any(wrong in book for wrong in ("Okaford", "tunner", "goes by"))
    assert (service.story.step, service.story.players) == (step, ["Ann", "Beau"])


def test_correcting_a_name_that_a_move_had_changed_takes_that_line_away(enlisted):
    press(enlisted, None, "correct_agent:1", {"name": "Kit Okafor"})
    assert "goes by" in journal_text(enlisted.story)
    write(enlisted, answer(enlisted, "Kit Okaford"), "Kit Okafor")
    assert "goes by" not in journal_text(enlisted.story)


@pytest.mark.parametrize(
    ("words", "why"), [("ann", "both be called"), (" ", "empty"), ("x" * 61, "60")]
)
def test_a_bad_name_is_refused_and_stays_in_its_box(enlisted, words, why):
    with pytest.raises(InvalidInput, match=why):
        write(enlisted, key := answer(enlisted, "Bo"), words)
    assert enlisted.story.players == ["Ann", "Bo"]
    assert enlisted.manuscript.box(key).text == words


def test_no_secret_is_listed_found_or_replaced(enlisted):
    story = enlisted.story
    secret = story.texts.add("The piano is a bomb.", (0,))
    assert enlisted.manuscript.replace("piano", "harp", exact=False) == 2
    assert story.texts.body(secret) == "The piano is a bomb."
    assert "Harp tunner" in enlisted.manuscript.read().words().values()
    with pytest.raises(InvalidInput, match="no longer"):
        write(enlisted, f"text/{secret}", "A harp.")


def test_the_book_has_the_blurb_and_titles_and_no_name_for_a_doubtful_voice(service):
    service.heard.add(None, {"clip": "Who knows?"}, likely=[service.people[2]])
    write(service, BLURB_KEY, "A spy falls.")
    write(service, f"title/{scenes(service)[0].id}", "The bridge")
    book = export(service.story, ".md").decode()
    before = book[book.rindex("The bridge") : book.index("Who knows?")]
    assert "A spy falls." in book
    assert not any(name in before for name in (*service.story.players, "The table"))


def test_a_players_misheard_name_is_spelt_right_from_then_on_until_it_is_struck(service, restart):
    hear(service, 0, "Then Ocafor ran.")
    write(service, shown(service)[0].key, "Then Okafor ran.")
    assert service.manuscript.offer is None
    service = restart(service)
    assert service.heard.respelt("Ocafor’s Ocaforte") == "Okafor’s Ocaforte"
    assert service.heard.spellings() == ["Okafor"]
    service.strike(shown(service)[0].text_id)
    assert service.heard.spellings() == []


def test_any_other_name_is_asked_about_and_a_wrong_person_is_not(service):
    hear(service, 0, "We flew to Iran with Ann.")
    write(service, shown(service)[0].key, "We flew to Iraq with Anna.")
    assert str(service.manuscript.offer) == "Write “Iraq” for “Iran” from now on?"
    assert service.heard.respelt("Iran") == "Iran"
    service.manuscript.accept_offer()
    assert service.heard.respelt("Iran") == "Iraq"
    assert "Iraq" in public_names(service)
    edit_entry(service, shown(service)[0].entry, "So, to Iraq.")
    write(service, shown(service)[0].key, "So, to Iran.")
    assert service.heard.respelt("Iran and Iraq") == "Iran and Iraq"


@pytest.mark.parametrize(("heard", "meant"), [("Kaulksik", "Kowalczyk"), ("Ucaver", "Okafor")])
def test_a_name_that_was_badly_misheard_is_asked_about(service, heard, meant):
    service.narrate(0, "We met in Paris.")
    write(service, shown(service)[0].key, "We met in Lisbon.")
    assert service.manuscript.offer is None
    hear(service, 0, f"She watches {heard} go.")
    write(service, shown(service)[1].key, f"She watches {meant} go.")
    assert str(service.manuscript.offer) == f"Write “{meant}” for “{heard}” from now on?"


@pytest.mark.parametrize(
    ("before", "after", "found"),
    [
        ("It was oak a for, again.", "It was Okafor, again.", [("oak a for", "Okafor")]),
        ("at O’Neal's flat", "at O’Neill's flat", [("O’Neal", "O’Neill")]),
        ("a carot in Prague", "a carrot in Lisbon", []),
    ],
)
def test_which_mends_are_respellings(before, after, found):
    assert [one[:2] for one in respellings(before, after)] == found


def test_a_search_finds_the_letters_themselves_whatever_their_case_and_accents():
    text = "Straße, cafe\u0301 😀 CAFÉ’s Łódź"
    for wanted, found in {
        "cafe": ["cafe\u0301", "CAFÉ"],
        "ss": ["ß"],
        "'s lodz": ["’s Łódź"],
    }.items():
        assert [text[start:end] for start, end in matches(text, wanted)] == found


def test_an_edit_reads_again_only_the_scenes_that_it_changes(service):
    for move in ((0, "fall"), (1, "deal")):
        service.narrate(0, "Rain.")
        service.play(*move)
    service.narrate(0, "Snow.")
    before = service.manuscript.read()
    service.editing.delete(shown(service)[-1].entry)
    after = service.manuscript.read()
    kept = [old is new for old, new in zip(before.scenes, after.scenes, strict=True)]
    assert kept[1:]
    assert kept == [True] * (len(kept) - 1) + [False]
    assert after.answers is before.answers


@pytest.mark.parametrize("game", ["hangover", "dtyb"])
def test_what_is_kept_between_edits_is_what_a_fresh_reading_gives(new_story, game):
    service, rng = StoryService(new_story(game, ["Ann", "Bo", "Cy"])), Random(3)
    story, editing, manuscript = service.story, service.editing, service.manuscript

    def play():
        move = sensible_move(story, [*story.state.seats, None], rng)
        service.play(move.seat, move.offer_id, move.values)

    def mend(key):
        manuscript.type(key, f"Mended by Okafor {rng.random():.3f}")
        manuscript.save(key)

    def fail():
        with editing.edit("Never", rows=[]):
            editing.reword(one.text_id, "Never saved.")
            manuscript.read()
            raise InvalidInput("The disk is full.")

    for step in range(30):
        play()
        service.narrate(step % 3, f"Passage number {step}.")
    jobs = [
        *(play, fail, editing.undo, lambda: editing.undo(redo=True), service.undo),
        lambda: editing.delete(one.entry),
        lambda: editing.restore(*(aside.entry for aside in now.aside[:1])),
        lambda: editing.move([one.entry], rng.choice(now.scenes).id, None),
        lambda: editing.give_to(one.entry, rng.choice(service.people)),
        lambda: editing.join(Seen.of(one)),
        lambda: editing.split(one.entry, 4),
        lambda: mend(one.key),
        lambda: mend(rng.choice(now.answers).key),
        lambda: mend(f"title/{rng.choice(now.scenes).id}"),
        lambda: mend(f"scene/{rng.choice(now.scenes).id}"),
        lambda: service.heard.add(0, {f"clip {rng.random()}": "Heard."}),
        lambda: story.strike(one.text_id),
    ]
    now = manuscript.read()
    for job in rng.sample(jobs * 3, len(jobs) * 3):
        one = rng.choice([told for told in passages(now.scenes) if not told.struck])
        with suppress(ColdOpenError):
            job()
        now = manuscript.read()
        assert now.scenes == scenes(service)
        assert now == Manuscript(story, service.drafts, editing).read()
