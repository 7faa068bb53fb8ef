"""Writing packs: nothing is changed by accident, and nothing typed is lost."""

import errno
import os
import tomllib
from random import Random

import pytest

from coldopen.engine.boards import Edit
from coldopen.errors import SaveFailed
from coldopen.games import GAMES
from coldopen.games.dtyb.mission import Mission
from coldopen.games.hangover.pack import Costs, HangoverPack, Tables
from coldopen.packs import shelf
from coldopen.packs.reading import read_pack, tidied_text
from coldopen.packs.shelf import write_pack
from coldopen.packs.workshop import PackDraft, pasted_column
from coldopen.storage.folders import stories_folder

DTYB = GAMES["dtyb"]
STOCK = [(game, path) for game in GAMES.values() for path in game.packs]
BITS = [*"ab \"'\\#=[]\t\n\xa0é島😀‘“", '"""', "```", "\n\xa0x = ", "\\u00a0", "e\u0301", "<b>"]
BY_HAND = '# Ask Ola about the ending\ngame = "dtyb"\ntitle = "Głęboka woda"\n'
BY_HAND += '[[objectives]]\ngoal = "Zatopić łódź"\n'


def words(rng, most, least=0):
    text = tidied_text("".join(rng.choices(BITS, k=rng.choice([0, 3, 12, most])))[:most])
    return text or "x" * least


def any_mission(rng):
    def some(make):
        return [make() for _ in range(rng.choice([0, 1, 4]))]

    return Mission(
        title=words(rng, 60, 1),
        threat=words(rng, 240),
        **{name: words(rng, 300) for name in ("about", "briefing", "notes")},
        objectives=some(lambda: {"goal": words(rng, 100, 1), "twist": words(rng, 200)}),
        events=some(lambda: {"rise": rng.randint(1, 30), "text": words(rng, 200, 1)}),
        henchmen=some(lambda: {"name": words(rng, 60, 1), "role": words(rng, 100)}),
    )


def any_hangover_pack(rng):
    return HangoverPack(
        title=words(rng, 60, 1),
        costs={name: rng.choice([1, 7, 1000]) for name in Costs.model_fields},
        tables={name: [words(rng, 200, 1) for _ in range(13)] for name in Tables.model_fields},
    )


def retyped(pack):
    """Through the workshop, with every cell written over and then written back."""
    draft = PackDraft(pack)
    for edit in list(draft.board().writes()):
        draft.edit(edit.model_copy(update={"text": "9"}))
        draft.edit(edit)
    draft.save()
    return draft.files.path


def write(draft, section, at, cell, text, kind="write"):
    card = draft.board().section(section).cards[at].key
    draft.edit(Edit(kind=kind, section=section, card=card, cell=cell, text=text))


def on_file(draft):
    return read_pack(draft.files.path, Mission)


@pytest.mark.parametrize(("game", "path"), STOCK, ids=[path.stem for _, path in STOCK])
def test_a_stock_pack_survives(game, path):
    saved = retyped(pack := read_pack(path, game.rules.pack_type))
    assert read_pack(saved, type(pack)) == pack
    original, copy = (tomllib.loads(each.read_text("utf-8")) for each in (path, saved))
    assert [key for key in original if key not in copy] == []


@pytest.mark.parametrize(("make", "rounds"), [(any_mission, 15), (any_hangover_pack, 2)])
def test_any_pack_survives(make, rounds, thorough):
    for seed in range(rounds * (20 if thorough else 1)):
        pack = make(Random(seed))
        assert PackDraft.open(retyped(pack), GAMES[pack.GAME]).pack() == pack, seed


def test_a_mission_is_written_backwards_rearranged_and_saved_as_typed():
    draft = PackDraft(Mission.fresh())
    draft.save()
    assert not list(stories_folder().glob("*.toml"))
    for goal in ("Take it", "Reach it", "Find it"):
        before = draft.board().section("objectives").asks_before
        draft.edit(Edit(kind="add", section="objectives", text=goal, before=before))
    find, reach, take = (card.key for card in draft.board().section("objectives").cards)
    write(draft, "objectives", 1, "notes", "By boa", "type")
    for kind, card, before in (("drop", reach, ""), ("restore", reach, ""), ("move", find, take)):
        draft.edit(Edit(kind=kind, section="objectives", card=card, before=before))
    draft.save()
    saved = [(each.goal, each.notes) for each in on_file(draft).objectives]
    assert saved == [("Reach it", "By boa"), ("Find it", ""), ("Take it", "")]


def test_what_the_format_would_refuse_is_kept_beside_a_pack_that_still_plays():
    stock = read_pack(DTYB.packs[0], Mission)
    draft, long = PackDraft.copy(stock), "Far too long. " * 20
    write(draft, "objectives", 2, "goal", long)
    write(draft, "events", 0, "rise", "soon")
    draft.edit(Edit(kind="type", section="henchmen", text="The Flor"))
    draft.save()
    assert on_file(draft) == stock.model_copy(update={"title": "Dead Air, a copy"})
    again = PackDraft.open(draft.files.path, DTYB)
    assert again.board() == draft.board()
    write(again, "objectives", 2, "goal", "Shorter")
    write(again, "events", 0, "rise", "3")
    again.edit(Edit(kind="add", section="henchmen", text="The Florist"))
    again.save()
    assert list(stories_folder().iterdir()) == [draft.files.path]


def test_a_letter_that_a_file_spells_as_two_counts_as_two():
    draft = PackDraft(Mission.fresh())
    write(draft, "top", 0, "title", "\u095b" + "x" * 59, "type")  # Hindi’s “za”
    draft.save()
    assert "61 characters" in draft.board().section("top").cards[0].problems["title"]


def test_unfinished_words_are_shown_even_if_their_card_was_removed_by_hand():
    draft, long = PackDraft.copy(read_pack(DTYB.packs[0], Mission)), "x" * 2001
    write(draft, "objectives", 0, "notes", long)
    draft.save()
    draft.files.path.write_text(BY_HAND, "utf-8")
    objectives = PackDraft.open(draft.files.path, DTYB).board().section("objectives")
    assert (objectives.cards[0].values["notes"], objectives.answer) == ("", long)


def test_a_file_written_by_hand_is_kept_as_it_was(tmp_path):
    path, written = tmp_path / "ours.toml", BY_HAND.encode("utf-16")
    path.write_bytes(written)
    draft = PackDraft.open(path, DTYB)
    write(draft, "top", 0, "title", "Głęboka woda")
    draft.save()
    assert path.read_bytes() == written
    for about in ("One", "Two"):
        write(draft, "top", 0, "about", about)
        draft.save()
    assert 'goal = "Zatopić łódź"' in path.read_text("utf-8")
    path.write_bytes(b"# changed meanwhile")
    write(draft, "top", 0, "about", "Three")
    draft.save()
    kept = {each.read_bytes() for each in tmp_path.glob("*.original")}
    assert (kept, on_file(draft).about) == ({written, b"# changed meanwhile"}, "Three")


def test_a_full_disk_loses_neither_the_file_nor_the_work(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    draft = PackDraft.copy(Mission.fresh())
    draft.save()
    write(draft, "top", 0, "notes", "It is a whale.")
    with monkeypatch.context() as patch, pytest.raises(SaveFailed, match="disk is full"):
        patch.setattr(os, "fsync", full)
        draft.save()
    assert on_file(draft).notes == ""
    draft.save()
    assert on_file(draft).notes == "It is a whale."


@pytest.mark.parametrize(
    ("copied", "rows"),
    [
        ("one\r\ntwo\r\n\r\n", ["one", "two"]),
        ("A\tA cruise\n2\tA spa\n", ["A cruise", "A spa"]),
        ('"Two\nlines"\n"A ""quiet"" week"\n', ["Two lines", 'A "quiet" week']),
        ('"Quiet" week\n"Loud"', ['"Quiet" week', '"Loud"']),
        ("in\ta\trow", ["in", "a", "row"]),
        ("\t\n", []),
    ],
)
def test_what_a_spreadsheet_copies(copied, rows):
    assert pasted_column(copied) == rows


def to_play_again(story):
    return shelf.pack_to_play_again(story.game, story.rules.pack)


def test_playing_again_finds_the_pack_though_its_file_has_gone(new_story, tmp_path):
    path = tmp_path / "elsewhere" / "ours.toml"
    path.parent.mkdir()
    path.write_text(BY_HAND, "utf-8")
    story, pack = new_story("dtyb", 2, pack=path), read_pack(path, Mission)
    path.unlink()
    found = to_play_again(story)
    assert (read_pack(found, Mission), to_play_again(story)) == (pack, found)
    assert to_play_again(new_story("dtyb", 2)) == DTYB.packs[0]
    assert to_play_again(new_story("agent-down")) is None


def test_playing_again_remembers_an_edited_stock_pack_that_kept_its_title(new_story, tmp_path):
    stock, path = GAMES["hangover"].packs[0], tmp_path / "elsewhere" / "ours.toml"
    pack = read_pack(stock, HangoverPack).model_copy(update={"about": "With our own jokes."})
    path.parent.mkdir()
    write_pack(path, pack)
    found = to_play_again(new_story("hangover", pack=path))
    assert read_pack(found, HangoverPack) == pack
    assert to_play_again(new_story("hangover")) == stock


def test_a_strike_does_not_make_a_new_pack_of_a_stock_one(new_story):
    story = new_story("dtyb", 2)
    story.strike(story.state.threat)
    assert to_play_again(story) == DTYB.packs[0]
    story.strike(story.state.plan.title)
    assert to_play_again(story) is None
