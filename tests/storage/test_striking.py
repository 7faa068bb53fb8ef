"""A struck passage is gone from every byte that the app keeps."""

import shutil
from pathlib import Path
from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.service import LAPTOP, StoryService, Typing
from coldopen.speech.clips import Clip, ClipStore, Context
from coldopen.speech.sound import Speech
from coldopen.storage import backups, copies, folders, library, striking
from coldopen.storage.filesystem import atomic_write, data_folder
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen.words import STRUCK
from coldopen_ui.cli import main
from tests.export.campaign import begin, campaign, finish
from tests.saves.records import old_library
from tests.service.hands import delete_entry, edit_entry, type_in
from tests.service.stories import play_until, told
from tests.storage.faults import files_in, strike_entry
from tests.systems.needs import windows_lacks


def holders(folder, words):
    return sorted(path.name for path, held in files_in(folder).items() if words.encode() in held)


def holds(story, words):
    return any(words.encode() in held for held in files_in(story.path.parent).values())


def text_of(story, entry):
    return story.file.value("SELECT text FROM entries WHERE id = ?", entry)


@pytest.mark.parametrize("length", [1, 60, 1500], ids=["a line", "a paragraph", "many pages"])
def test_a_struck_passage_leaves_the_file_its_revisions_its_draft_and_the_backups(
    new_story, length
):
    story, first, second = new_story("agent-down"), "FIRSTWORDS ", "LATERWORDS "
    for typed in range(1, 4):
        type_in(story, "laptop", first * (length * typed // 3))
    older = Path(shutil.copy(story.path, story.path.with_stem("While it was a draft")))
    StoryService(story).box(LAPTOP).add()
    entry = story.file.value("SELECT max(id) FROM entries")
    story.file.back_up()
    play_out(story, Random(1), 12)
    edit_entry(story, entry, second * length)
    editing = (service := StoryService(story)).editing
    editing.type(entry, Typing(editing.box(entry), f"{second * length} half edi"), "laptop")
    service.flush()
    story.narrate(0, "INNOCENT")
    story.file.back_up()
    (backups.folder_for(story.path) / ".left-by-a-crash.part").write_bytes(story.path.read_bytes())
    crashed = atomic_write(story.path)  # entered and never left
    crashed.__enter__().write_text(first)
    assert holds(story, first)
    assert holds(story, second)

    story.strike(text_of(story, entry))
    assert not holds(story, first)
    assert not holds(story, second)
    (backup,) = backups.backups_of(story.path)
    assert StoryService(story).editing.box(entry).text in ("", STRUCK)
    Story.open(older).close()
    play_out(story, Random(1))
    for path in (story.path, backup):
        with Record.read(path) as record:
            told = passages(record.journal(None).scenes())
        assert [passage.entry for passage in told if passage.struck] == [entry]
        assert "INNOCENT" in [passage.text for passage in told]


def test_a_strike_takes_no_other_passage_however_like_it(new_story):
    story, other = new_story("agent-down"), new_story("agent-down")
    other.narrate(0, "No")
    delete_entry(story, story.narrate(0, "No"))
    edit_entry(story, mended := story.narrate(1, "No"), "Yes")
    type_in(story, "laptop", "no money")
    story.strike(text_of(story, story.narrate(0, "No")))
    assert [passage.text for passage in story.journal(None).set_aside()] == ["No"]
    assert story.texts.wordings(text_of(story, mended)) == ["No", "Yes"]
    assert b"no money" in story.path.read_bytes()
    with Record.read(other.path) as record:
        assert told(record) == [("Alfa", "No")]


@pytest.mark.parametrize("game", [game.id for game in GAMES.values() if game.pack_noun])
def test_a_packs_entry_goes_from_that_storys_pack_and_copies_alone(new_story, game):
    story, same_pack = new_story(game), new_story(game)
    before_it_was_drawn = library.duplicate(story.path)
    if game == "hangover":
        story.play(play_until(story, "draw"), "draw")
    text = story.state.threat if game == "dtyb" else story.state.premise["holiday"].text
    words, pack = story.texts.body(text), story.rules.pack.model_dump_json()
    story.strike(text)
    assert set(holders(story.path.parent, words)) == {same_pack.path.name}
    for path in (story.path, before_it_was_drawn):
        with Record.read(path) as record:
            assert record.rules.pack.model_dump_json() == pack.replace(words, STRUCK)


@pytest.fixture
def regret():
    """A closed story in the library."""
    path = folders.new_story_path("Lisbon")
    with Story.create(path, Setup("agent-down", ["Mara", "Ines", "Tom"], title="Lisbon")) as story:
        story.narrate(0, "REGRET")
    return path


def strike_in(path, words):
    with Story.open(path) as story:
        return strike_entry(story, words)


def test_a_story_that_was_moved_to_another_folder_leaves_no_words_behind(regret, tmp_path):
    strike_in(regret.rename(tmp_path / "Moved.coldopen"), "REGRET")
    assert holders(tmp_path, "REGRET") == []


def test_older_and_duplicated_stories_are_shown_first_and_keep_all_else(regret, tmp_path):
    (tmp_path / "desk").mkdir()
    older, twin = Path(shutil.copy(regret, tmp_path / "desk")), library.duplicate(regret)
    Story.open(older).close()
    with Story.open(twin) as story:
        edit_entry(story, 1, "REGRET, reworded")
        story.narrate(0, "Only in the duplicate")
    (gone := library.duplicate(regret, "gone")).unlink()
    with Story.open(regret) as story:
        before = files_in(tmp_path)
        reach = striking.reach_of(story.file, text_of(story, 1))
        assert files_in(tmp_path) == before
        assert set(reach.stories) == {older, twin, gone}
        assert set(reach.wordings) == {"REGRET", "REGRET, reworded"}
        assert not story.strike(text_of(story, 1)).problems
    assert holders(tmp_path, "REGRET") == []
    assert b"Only in the duplicate" in twin.read_bytes()
    assert copies.last_good_backup(gone, Record.read)
    assert not copies.rivals_of(older, Record.read).ours.extra  # being cleaned is no change


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("how", ["read", "searched", "exported", "played", "restored", "copied"])
def test_a_copy_that_turns_up_later_is_cleaned_first(regret, tmp_path, how):
    unplugged = regret.read_bytes()
    strike_in(regret, "REGRET")
    library.remove(regret, lambda path: not path.unlink())  # so that no story remembers it
    (late := tmp_path / "Late.coldopen").write_bytes(unplugged)
    match how:
        case "read":
            with Record.read(late) as record:
                assert told(record) == [("Mara", STRUCK)]
        case "searched":
            assert "regret" not in library.searchable(library.describe(late))
        case "exported":
            assert main(["export", str(late), "--secrets", "-o", str(tmp_path / "out.md")]) == 0
        case "played":
            Story.open(late).close()
        case "restored":
            copies.restore(regret, late)
        case "copied":
            library.duplicate(late)
    assert holders(tmp_path, "REGRET") == ([] if how == "played" else [late.name])


def test_a_strike_made_on_another_computer_comes_with_its_story(regret, tmp_path, monkeypatch):
    unplugged = regret.read_bytes()
    strike_in(regret, "REGRET")
    monkeypatch.setenv("COLDOPEN_DATA", str(tmp_path / "another computer"))
    (late := tmp_path / "Late.coldopen").write_bytes(unplugged)
    Record.read(regret).close()
    Story.open(late).close()
    assert holders(tmp_path, "REGRET") == []


def test_a_copy_that_is_open_elsewhere_is_reported_and_cleaned_when_it_is_next_opened(regret):
    with Story.open(twin := library.duplicate(regret)):
        (problem,) = strike_in(regret, "REGRET").problems
    assert "Lisbon (copy).coldopen is already open" in problem
    Story.open(twin).close()
    assert holders(regret.parent, "REGRET") == []


def test_damaged_copies_are_offered_for_deletion_and_other_damaged_files_are_not(regret, new_story):
    whole = regret.read_bytes()
    torn = {"Lisbon 2.damaged": whole[:100], "Renamed.coldopen": whole[:-9], "Other.damaged": whole}
    for name, held in {
        **torn,
        "Stranger.coldopen": new_story("agent-down").path.read_bytes()[:-9],
    }.items():
        regret.with_name(name).write_bytes(held)
    damaged = strike_in(regret, "REGRET").damaged
    assert {path.name for path in damaged} == set(torn)
    assert holders(regret.parent, "REGRET") == ["Other.damaged", "Renamed.coldopen"]
    striking.delete_damaged(damaged)
    assert holders(regret.parent, "REGRET") == []


def test_recordings_go_and_the_others_lose_their_lists_of_names(regret):
    def record(path, words):
        with Story.open(path) as story:
            clip = Clip.new(Context(story.uuid, {"scene": "1.0"}, ("Mara", "REGRET")))
            store.save(clip, Speech(b"\1\2" * 800, 0.05))
            StoryService(story).heard.add(0, {clip.id: words})
        return clip.id

    store = ClipStore()
    struck, kept = record(regret, "Heard aloud"), record(regret, "Innocent")
    twin = library.duplicate(regret)
    strike_in(twin, "Heard aloud")
    assert (store.has(struck), store.speech(kept).sound) == (False, b"\1\2" * 800)
    assert holders(data_folder(), "REGRET") == []
    with Record.read(regret) as story:
        assert [clip.context.tags for clip in store.waiting(story.uuid)] == [{"scene": "1.0"}]


@pytest.mark.parametrize("where", [0, 1, 2], ids=["mission 1", "mission 2", "mission 3"])
def test_a_dossier_answer_goes_from_every_mission(tmp_path, where):
    missions = [*campaign()]
    with Record.read(missions[1]) as second, finish(begin("Third", second)) as third:
        missions.append(third.path)
    finish(begin("Strangers")).close()  # whose agent has the same cover
    assert set(strike_in(missions[where], "Auctioneer").stories) == {*missions} - {missions[where]}
    found = {path for path, held in files_in(tmp_path).items() if b"Auctioneer" in held}
    assert {backups.story_of(path).stem for path in found} == {"Strangers"}


def test_an_earlier_missions_title_goes_from_its_pack_too():
    first, second = campaign()
    strike_in(second, "Deep Water")
    with Record.read(first) as record:
        assert record.rules.pack.title == STRUCK


def test_a_players_name_outlasts_the_agent_who_went_by_it(new_story):
    first = new_story("dtyb", 2)
    first.play(1, "enlist")
    first.play(None, "end_story")
    kept = first.carry_overs()
    second = new_story("dtyb", ["Una", "Kit"], 2, carry_overs=kept)
    assert strike_entry(second, "Bravo").stories == []


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    "words", ["Auctioneer", "Vesna", "Luka", "A ferryman", "He owes", "Odile", "HUSHhenchman"]
)
@pytest.mark.parametrize("where", ["Deep Water", "Thin Ice"])
def test_a_format_2_campaign_is_linked_by_its_structure(where, words):
    folder = old_library()
    for name in folder.glob("*.coldopen"):  # whose agents have the same names
        if name.stem in ("A guard", "The desk"):
            name.rename(folder.parent / name.name)
    with Story.open(folder / f"{where}.coldopen") as story:
        public = story.journal(None).typed()
        story.strike(next(text for text, body in public if body.startswith(words)))
    assert holders(folder, words) == []


@pytest.mark.usefixtures("qapp")
def test_what_format_2_struck_in_one_mission_is_in_no_book(tmp_path):
    first, book = old_library() / "Deep Water.coldopen", tmp_path / "book.md"
    assert main(["export", str(first), "--campaign", "-o", str(book)]) == 0
    said = book.read_text("utf-8")
    assert ("Told in Thin Ice" in said, "Auctioneer" in said, "Piano tuner" in said) == (
        True,
        True,
        False,
    )


def test_words_typed_where_struck_ones_were_outlast_the_strike(new_story):
    story = new_story("dtyb")
    story.strike(story.state.threat)
    story.play(None, "reword_threat", {"threat": "A new threat"})
    twin = library.duplicate(story.path)
    story.strike(story.state.briefing)
    for path in (story.path, twin):
        with Record.read(path) as record:
            assert record.texts.body(record.state.threat) == "A new threat"
    strike_entry(story, "A new threat")
    assert holders(story.path.parent, "A new threat") == []


def test_a_strike_of_joined_passages_takes_both_from_a_copy_made_before(regret):
    with Story.open(regret) as story:
        second = text_of(story, story.narrate(0, "and its SECOND half"))
        library.duplicate(regret)
        story.texts.join(text_of(story, 1), second)
        strike_entry(story, "REGRET")
    assert holders(regret.parent, "SECOND") == []


def test_a_private_story_stays_private(new_story):
    windows_lacks("file modes")
    story = new_story("agent-down")
    story.path.chmod(0o600)
    story.strike(text_of(story, story.narrate(0, "REGRET")))
    for path in (story.path, *backups.backups_of(story.path)):
        assert path.stat().st_mode & 0o777 == 0o600
